//! Changes as release notes.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::base::source::Span;
use crate::diagnostic::report::markdown::escape;

use crate::diagnostic::{Finding, Level};

/// Each change comes with its waiver's reason, if it has one: an intended break is still news.
/// `origins` has the extension or set of a change, by the place of its finding.
pub fn page(changes: &[(&Finding, Option<&str>)], origins: &HashMap<Span, String>) -> String {
    let body = if changes.is_empty() {
        "\nNo changes.\n".to_owned()
    } else {
        sections(changes, origins)
    };
    format!("## SPIR-V registry changes\n{body}")
}

/// A heading for each level, with the conventions last, and under it one for each origin.
pub fn sections(changes: &[(&Finding, Option<&str>)], origins: &HashMap<Span, String>) -> String {
    let mut sections: BTreeMap<_, BTreeMap<Option<&String>, String>> = BTreeMap::new();
    for (change, reason) in changes.iter().filter(|(change, _)| !change.rule.is_advice) {
        // Breaks are listed by themselves, not under the extension that brought them.
        let is_grouped = change.rule.level >= Some(Level::Text) && !change.rule.is_convention();
        let origin = origins.get(&change.span).filter(|_| is_grouped);
        let section = sections
            .entry((change.rule.level, change.rule.is_convention()))
            .or_default();
        *section.entry(origin).or_default() += &item(change, *reason);
    }
    let mut notes = String::new();
    for ((level, is_convention), groups) in sections {
        notes += match level {
            _ if is_convention => "\n### Against the conventions\n",
            Some(Level::Binary) => "\n### Breaking for compiled modules (binary)\n",
            Some(Level::Source) => "\n### Breaking for source code (source)\n",
            Some(Level::Text) => "\n### Renamed, with the old name kept (text)\n",
            Some(Level::Schema) => "\n### For tools that read the JSON (schema)\n",
            _ => "\n### Additions\n",
        };
        for (origin, items) in groups {
            if let Some(origin) = origin {
                notes += &format!("\n#### {}\n", escape(origin));
            }
            notes += &format!("\n{items}");
        }
    }
    notes
}

fn item(change: &Finding, reason: Option<&str>) -> String {
    let mut line = match change.message.strip_prefix("the ") {
        Some(rest) => format!("The {rest}"),
        None => change.message.clone(),
    };
    if change.rule.is_convention()
        && let Some(help) = &change.detail.help
    {
        line += &format!(": {help}");
    }
    if let Some(reason) = reason {
        line += &format!(" (intended: {reason})");
    }
    format!("- {}\n", escape(&line))
}
