//! Uses as findings: one for each change and spelling, with every place that has it.

use std::collections::BTreeMap;

use super::resolve::Use;
use super::targets::Cause;
use crate::base::source::{FileId, Sources, Span};
use crate::base::text::{clip, join};
use crate::diagnostic::Finding;

pub struct Touch {
    pub finding: Finding,
    /// If not, the name still compiles, and what it stands for has changed.
    pub breaks_the_build: bool,
}

pub(super) fn touches(causes: &[Cause], uses: Vec<(FileId, Use)>, sources: &Sources) -> Vec<Touch> {
    let mut groups: BTreeMap<(usize, String, &str), Touch> = BTreeMap::new();
    for (file, found) in uses {
        let span = Span::new(file, found.place.clone());
        let written = sources.text(span);
        groups
            .entry((found.cause, found.name.clone(), written))
            .and_modify(|touch| {
                touch
                    .finding
                    .detail
                    .related
                    .push((span, "and here".to_owned()))
            })
            .or_insert_with(|| touch(&causes[found.cause], &found, span, written));
    }
    let mut touches: Vec<Touch> = groups.into_values().collect();
    touches.sort_by_key(|touch| (touch.finding.rule.level, touch.finding.span));
    touches
}

fn touch(cause: &Cause, found: &Use, span: Span, written: &str) -> Touch {
    let (name, description) = (clip(&found.name), &cause.description);
    let message = if cause.takes_the_name {
        format!("{name} is gone: {description}")
    } else {
        format!("{name} still compiles, but {description}")
    };
    let help = match (&found.successor, &found.replacement) {
        (Some(successor), Some(replacement)) if successor != replacement => {
            format!("write `{replacement}` instead, for `{successor}`")
        }
        (Some(successor), _) => format!("write `{successor}` instead"),
        (None, _) if cause.takes_the_name => {
            "no name on the new side is known to mean the same".to_owned()
        }
        (None, _) => "check that this code, and the modules that it made, still hold".to_owned(),
    };
    let new_name = found.replacement.as_deref();
    let mut finding = cause
        .rule
        .at(span, message)
        .help(help)
        .names(Some(written), new_name);
    finding.detail.entry = cause.entry.clone();
    Touch {
        finding,
        breaks_the_build: cause.takes_the_name,
    }
}

/// For a format that marks only a finding's own place.
pub fn one_for_each_place(findings: Vec<Finding>) -> Vec<Finding> {
    let mut all = Vec::new();
    for mut finding in findings {
        let related = std::mem::take(&mut finding.detail.related);
        let spans = std::iter::once(finding.span).chain(related.into_iter().map(|(span, _)| span));
        all.extend(spans.map(|span| Finding {
            span,
            ..finding.clone()
        }));
    }
    all
}

/// For a format that has only messages.
pub fn with_places_in_message(mut findings: Vec<Finding>, sources: &Sources) -> Vec<Finding> {
    for finding in &mut findings {
        let related = finding.detail.related.iter().map(|(span, _)| *span);
        let places = std::iter::once(finding.span).chain(related).map(|span| {
            let source = &sources[span.file];
            format!("{}:{}", source.name, source.line_at(span.start as usize).0)
        });
        let help = finding
            .detail
            .help
            .as_deref()
            .unwrap_or_default()
            .replace('`', "");
        finding.message += &format!("; {help} ({})", join(places, ", "));
    }
    findings
}
