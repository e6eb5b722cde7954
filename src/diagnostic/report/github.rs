//! Workflow commands, which GitHub shows as annotations on a pull request.

use super::{headline, place};
use crate::base::source::Sources;
use crate::base::text::printable;
use crate::diagnostic::{Finding, Severity};

/// `file` is the path of the finding's file from the root of the checkout.
pub fn render(sources: &Sources, finding: &Finding, file: &str) -> String {
    let command = match finding.severity {
        Severity::Note => "notice".to_owned(),
        severity => severity.to_string(),
    };
    let (line, column) = sources[finding.span.file].position(finding.span.start as usize);
    let (rule, headline) = (finding.rule.name, headline(finding));
    // GitHub shows only ten annotations of each severity for a step. The others appear only in
    // the log, so the text repeats the rule and the place.
    let mut text = format!("{headline} [{rule}] at {}:{line}", printable(file));
    for (span, message) in &finding.detail.related {
        text += &format!("\n{}: {}", place(sources, *span), printable(message));
    }
    if let Some(help) = &finding.detail.help {
        text += &format!("\nhelp: {}", printable(help));
    }
    let file = escape(file).replace(':', "%3A").replace(',', "%2C");
    let text = escape(&text);
    format!("::{command} file={file},line={line},col={column},title={rule}::{text}\n")
}

/// An annotation that is about no file.
pub fn notice(title: &str, text: &str) -> String {
    format!("::notice title={title}::{}\n", escape(text.trim_end()))
}

fn escape(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}
