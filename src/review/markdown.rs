//! A review as a comment on a pull request.

use super::Review;
use crate::base::source::Sources;
use crate::base::text::capitalise;
use crate::diagnostic::report::markdown::escape;
use crate::diagnostic::report::{headline, within_limit};
use crate::diagnostic::{Finding, Level};
use crate::diff::release_notes::sections;

pub fn render(review: &Review, sources: &Sources, file_of: impl Fn(&Finding) -> String) -> String {
    let item = |finding: &Finding, rest: &str| {
        let (line, _) = sources[finding.span.file].position(finding.span.start as usize);
        let place = escape(&format!("{}:{line}", file_of(finding)));
        format!(
            "- **{}**: {} ({place}){}\n",
            finding.rule.name,
            escape(&headline(finding)),
            escape(rest)
        )
    };
    let with_help = |finding: &&Finding| {
        let help = finding.detail.help.as_deref();
        item(
            finding,
            &help.map_or(String::new(), |help| format!(". {}", capitalise(help))),
        )
    };
    let is_news =
        |finding: &&Finding| finding.rule.level >= Some(Level::Text) && !finding.rule.is_advice;
    let (errors, rest): (Vec<_>, Vec<_>) = within_limit(review.open())
        .into_iter()
        .partition(|it| it.is_error());
    let (news, remarks): (Vec<_>, Vec<_>) = rest.into_iter().partition(is_news);

    let mut must_change: String = errors.iter().map(with_help).collect();
    if review.has_acceptable() {
        must_change += "\nIf an edit, a break or a breach of a convention is intended, `spvreg review BASE --accept REASON` records that.\n";
    }
    let accepted = review
        .accepted()
        .map(|(finding, reason)| item(finding, &format!(". Intended: {reason}")));
    let mut text = format!(
        "## SPIR-V registry review\n\n**{}.**\n\n{}.\n",
        capitalise(&review.verdict("this change")),
        escape(&capitalise(&review.base_line()))
    );
    for (title, items) in [
        ("What must change", must_change),
        ("Accepted as intended", accepted.collect()),
        ("Worth a look", remarks.iter().map(with_help).collect()),
    ] {
        if !items.is_empty() {
            text += &format!("\n### {title}\n\n{items}");
        }
    }
    let news = Vec::from_iter(news.into_iter().map(|finding| (finding, None)));
    text + &sections(&news, &review.origins)
        + &format!("\n{}.\n", escape(&capitalise(&review.closing_line())))
}
