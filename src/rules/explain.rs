//! The rules in words, for `spvreg explain` and docs/rules.md.

use super::{FAMILIES, Grade, Place, Rule};
use crate::text::{join, printable};

/// One line for each rule.
pub fn index() -> String {
    let family = |family: &&super::Family| {
        let first_sentence =
            |rule: &Rule| rule.explanation.split(". ").next().unwrap_or_default().trim_end_matches('.');
        let lines = family.rules.iter().map(|rule| format!("  {:<24} {}.\n", rule.name, first_sentence(rule)));
        format!("{}\n{}", family.title, join(lines, ""))
    };
    join(FAMILIES.iter().map(family), "\n")
}

/// Markdown that reads well as plain text too.
pub fn rule(rule: &Rule) -> String {
    let grade = match rule.grade {
        Grade::Fatal => "Error; cannot be waived".to_owned(),
        Grade::Error => "Error".to_owned(),
        Grade::Warning => "Warning".to_owned(),
        Grade::Change(level) => format!("Level `{}`", level.name()),
    };
    let place = match rule.place {
        Place::Instructions => "core's instructions",
        Place::Kinds => "core's kinds",
        Place::File(path) => path,
        Place::NonSemanticInstructions => "a NonSemantic set",
        Place::Reservations => "spir-v.xml",
        Place::RollingSet => "a rolling set whose version 1 holds only `A`",
        Place::OverlayInstructions => "an overlay, where upstream has `OpUpstream` as 7",
        Place::OverlayKinds => "an overlay's kinds",
        Place::Template => "a template",
    };
    let block = |text: &str| {
        let text = if text.is_empty() { "(nothing)" } else { text };
        join(text.lines().map(|line| format!("    {}\n", printable(line))), "")
    };
    let [(first, first_text), (second, second_text)] = match rule.level() {
        Some(_) => [("Before", rule.good), ("After", rule.bad)],
        None => [("Bad", rule.bad), ("Good", rule.good)],
    };
    format!(
        "### {}\n\n{grade}. {}\n\n{first}, in {place}:\n\n{}\n{second}:\n\n{}",
        rule.name,
        rule.explanation,
        block(first_text),
        block(second_text)
    )
}
