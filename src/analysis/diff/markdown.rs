//! Changes as release notes.

use crate::base::text::printable;
use crate::diagnostic::catalogue::NUMBERS_SKIPPED;
use crate::diagnostic::{Finding, Level};

/// Each change comes with its waiver's reason, if it has one: an intended break is still news.
pub fn release_notes(changes: &[(&Finding, Option<&str>)]) -> String {
    let sections = [
        (Level::Binary, "Breaking for compiled modules (binary)"),
        (Level::Source, "Breaking for source code (source)"),
        (Level::Text, "Renamed, with the old name kept (text)"),
        (Level::Schema, "For tools that read the JSON (schema)"),
        (Level::Addition, "Additions"),
    ];
    let mut notes = String::from("## SPIR-V registry changes\n");
    for (level, heading) in sections {
        let mut items = changes
            .iter()
            .filter(|(change, _)| {
                change.rule.level == Some(level) && change.rule != &NUMBERS_SKIPPED
            })
            .peekable();
        if items.peek().is_some() {
            notes += &format!("\n### {heading}\n\n");
        }
        for (change, reason) in items {
            let reason = reason.map_or(String::new(), |reason| {
                format!(" (intended: {})", escape(reason))
            });
            let message = change
                .message
                .strip_prefix("the ")
                .map_or(change.message.clone(), |rest| format!("The {rest}"));
            notes += &format!("- {}{reason}\n", escape(&message));
        }
    }
    if changes.is_empty() {
        notes += "\nNo changes.\n";
    }
    notes
}

fn escape(text: &str) -> String {
    let text: Vec<char> = printable(text).chars().collect();
    let mut escaped = String::new();
    for (index, &c) in text.iter().enumerate() {
        // An underscore inside a word starts no emphasis, and names are full of them.
        let is_inside_word = index > 0
            && text[index - 1].is_alphanumeric()
            && text
                .get(index + 1)
                .is_some_and(|next| next.is_alphanumeric());
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '_' if is_inside_word => escaped.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '|' | '~' | '$' | '@' => {
                escaped.extend(['\\', c])
            }
            _ => escaped.push(c),
        }
    }
    escaped
}
