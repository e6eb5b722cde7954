//! The JSON object of `--format json`. Its keys are part of the public contract.

use serde::Serialize;

use crate::base::source::{Sources, Span};
use crate::diagnostic::{Finding, Level, Severity};

#[derive(Serialize)]
struct Report<'a> {
    findings: Vec<Item<'a>>,
    /// How many findings are left out for the limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    omitted: Option<usize>,
}

#[derive(Serialize)]
pub struct Item<'a> {
    rule: &'a str,
    severity: Severity,
    #[serde(flatten)]
    place: Mention<'a>,
    entry: Option<String>,
    /// Every entry that the finding is about, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    entries: Option<Vec<String>>,
    help: &'a str,
    related: Vec<Mention<'a>>,
    #[serde(flatten)]
    change: Option<Change<'a>>,
}

#[derive(Serialize)]
struct Mention<'a> {
    message: &'a str,
    file: &'a str,
    line: usize,
    column: usize,
}

#[derive(Serialize)]
struct Change<'a> {
    level: Level,
    old_name: Option<&'a str>,
    new_name: Option<&'a str>,
}

pub fn item<'a>(sources: &'a Sources, finding: &'a Finding) -> Item<'a> {
    let place = |span: Span, message: &'a str| {
        let (line, column) = sources[span.file].position(span.start as usize);
        Mention {
            message,
            file: &sources[span.file].name,
            line,
            column,
        }
    };

    let detail = &finding.detail;
    Item {
        rule: finding.rule.name,
        severity: finding.severity,
        place: place(finding.span, &finding.message),
        entry: detail.entry.as_ref().map(ToString::to_string),
        entries: (!detail.parts.is_empty())
            .then(|| finding.entries().map(ToString::to_string).collect()),
        help: detail.help.as_deref().unwrap_or(finding.rule.explanation),
        related: detail
            .related
            .iter()
            .map(|(span, message)| place(*span, message))
            .collect(),
        change: finding.rule.level.map(|level| Change {
            level,
            old_name: detail.old_name.as_deref(),
            new_name: detail.new_name.as_deref(),
        }),
    }
}

pub fn report<'a>(sources: &'a Sources, findings: &'a [Finding]) -> impl Serialize + 'a {
    let shown: Vec<_> = super::within_limit(findings)
        .into_iter()
        .map(|finding| item(sources, finding))
        .collect();
    Report {
        omitted: Some(findings.len() - shown.len()).filter(|&omitted| omitted > 0),
        findings: shown,
    }
}
