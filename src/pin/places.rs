//! Findings that stand for several places in a project, each as much at fault as the first.

use crate::base::source::{Sources, Span};
use crate::base::text::join;
use crate::diagnostic::Finding;

/// The label of a further place that needs the same edit as the first.
pub const SAME_AGAIN: &str = "and here";

/// The finding's own place, then the further ones, each with its label.
pub fn places(finding: &Finding) -> impl Iterator<Item = (Span, &str)> {
    let related = finding.detail.related.iter();
    std::iter::once((finding.span, SAME_AGAIN)).chain(related.map(|it| (it.0, it.1.as_str())))
}

/// A copy of the finding at each place, for a format that marks only a finding's own place.
pub fn one_for_each_place(finding: &Finding) -> impl Iterator<Item = Finding> {
    let mut alone = finding.clone();
    alone.detail.related.clear();
    places(finding).map(move |(span, _)| Finding {
        span,
        ..alone.clone()
    })
}

/// The message with the help and the places, for a format that has only messages.
pub fn message_with_places(finding: &Finding, sources: &Sources) -> String {
    let places = places(finding).map(|(span, label)| {
        let source = &sources[span.file];
        let place = format!("{}:{}", source.name, source.line_at(span.start as usize).0);
        match label {
            SAME_AGAIN => place,
            _ => format!("{place}: {label}"),
        }
    });
    let help = join(finding.detail.help.iter().map(|it| format!("; {it}")), "");
    finding.message.clone() + &format!("{help} ({})", join(places, ", ")).replace('`', "")
}
