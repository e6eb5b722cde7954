//! The rules in words, for `spvreg explain` and docs/rules.md.

use super::catalogue::{FAMILIES, Family};
use super::{ExampleSite, Rule, Severity};
use crate::base::text::{capitalise, join, printable};

/// One line for each rule.
pub fn index() -> String {
    let family = |family: &&Family| {
        let first_sentence = |rule: &Rule| {
            rule.explanation
                .split(". ")
                .next()
                .unwrap_or_default()
                .trim_end_matches('.')
        };
        let lines = family
            .rules
            .iter()
            .map(|rule| format!("  {:<24} {}.\n", rule.name, first_sentence(rule)));
        format!("{}\n{}", family.title, join(lines, ""))
    };
    join(FAMILIES.iter().map(family), "\n")
}

/// Markdown that reads well as plain text too.
pub fn rule(rule: &Rule) -> String {
    let consequence = match (rule.level, rule.severity) {
        _ if rule.is_convention() => {
            "Warning of level `addition`; an error with `--strict`".to_owned()
        }
        (Some(level), _) => format!("Level `{}`", level.name()),
        (None, Severity::Error) if !rule.is_waivable => "Error; cannot be waived".to_owned(),
        (None, severity) => capitalise(severity.name()),
    };
    let site = match rule.example_site {
        ExampleSite::Instructions => "core's instructions",
        ExampleSite::Kinds => "core's kinds",
        ExampleSite::File(path) => path,
        ExampleSite::NonSemanticInstructions => "a NonSemantic set",
        ExampleSite::Reservations => "spir-v.xml",
        ExampleSite::RollingSet => "a rolling set whose version 1 holds only `A`",
        ExampleSite::OverlayInstructions => "an overlay, where upstream has `OpUpstream` as 7",
        ExampleSite::OverlayKinds => "an overlay's kinds",
        ExampleSite::Shell => "a checkout",
        ExampleSite::Template => "a template",
    };
    let block = |text: &str| {
        let text = if text.is_empty() { "(nothing)" } else { text };
        join(
            text.lines()
                .map(|line| format!("    {}\n", printable(line))),
            "",
        )
    };
    let [(first, first_text), (second, second_text)] = match rule.level {
        Some(_) if !rule.is_convention() => [("Before", rule.good), ("After", rule.bad)],
        _ => [("Bad", rule.bad), ("Good", rule.good)],
    };
    format!(
        "### {}\n\n{consequence}. {}\n\n{first}, in {site}:\n\n{}\n{second}:\n\n{}",
        rule.name,
        rule.explanation,
        block(first_text),
        block(second_text)
    )
}
