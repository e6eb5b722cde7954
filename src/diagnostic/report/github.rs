//! Workflow commands, which GitHub shows as annotations on a pull request.

use super::{headline, place};
use crate::base::source::Sources;
use crate::base::text::printable;
use crate::diagnostic::{Finding, Severity};

/// `file` is the path of the finding's file from the root of the checkout.
pub fn render(sources: &Sources, finding: &Finding, file: &str) -> String {
    let command = if finding.severity == Severity::Note {
        "notice"
    } else {
        finding.severity.name()
    };
    let source = &sources[finding.span.file];
    let (line, column) = source.position(finding.span.start as usize);
    // GitHub shows ten annotations of a kind for each step. Of the others, the log has only this text.
    let mut lines = vec![format!(
        "{} [{}] at {}:{line}",
        headline(finding),
        finding.rule.name,
        printable(file)
    )];
    lines.extend(
        finding
            .detail
            .related
            .iter()
            .map(|(span, message)| format!("{}: {}", place(sources, *span), printable(message))),
    );
    lines.extend(
        finding
            .detail
            .help
            .iter()
            .map(|help| format!("help: {}", printable(help))),
    );
    let file = escape(file).replace(':', "%3A").replace(',', "%2C");
    format!(
        "::{command} file={file},line={line},col={column},title={}::{}\n",
        finding.rule.name,
        escape(&lines.join("\n"))
    )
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
