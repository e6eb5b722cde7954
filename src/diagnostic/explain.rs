//! The rules in words, for `spvreg explain` and docs/rules.md.

use super::catalogue::FAMILIES;
use super::{ExampleSite, Rule, Severity};
use crate::base::text::{capitalise, printable};

/// One line for each rule.
pub fn index() -> String {
    let mut sections = Vec::new();
    for family in FAMILIES {
        let mut section = format!("{}\n", family.title);
        for rule in family.rules {
            let sentence = rule.explanation.split(". ").next().unwrap_or_default();
            section += &format!("  {:<24} {}.\n", rule.name, sentence.trim_end_matches('.'));
        }
        sections.push(section);
    }
    sections.join("\n")
}

/// Markdown that reads well as plain text too.
pub fn rule(rule: &Rule) -> String {
    let consequence = match (rule.level, rule.severity) {
        _ if rule.is_convention() => {
            "Warning of level `addition`; an error with `--strict`".to_owned()
        }
        (Some(level), _) => format!("Level `{level}`"),
        (None, Severity::Error) if !rule.is_waivable => "Error; cannot be waived".to_owned(),
        (None, severity) => capitalise(&severity.to_string()),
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

    let ([first, second], examples) = match rule.level {
        Some(_) if !rule.is_convention() => (["Before", "After"], [rule.good, rule.bad]),
        _ => (["Bad", "Good"], [rule.bad, rule.good]),
    };
    let [first_code, second_code] = examples.map(code_block);
    format!(
        "### {}\n\n{consequence}. {}\n\n{first}, in {site}:\n\n{first_code}\n{second}:\n\n{second_code}",
        rule.name, rule.explanation
    )
}

fn code_block(text: &str) -> String {
    let text = if text.is_empty() { "(nothing)" } else { text };
    let indent = |line| format!("    {}\n", printable(line));
    text.lines().map(indent).collect()
}
