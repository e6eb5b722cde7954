//! `check --specs` on Khronos' specifications.

use std::collections::BTreeSet;

use pretty_assertions::assert_eq;

use super::fixed_release_and_specifications;
use crate::specs::entries_of;
use crate::support::*;

/// Each warning's rule and first entry, and how many entries it has. None is a misreading (model-labelled).
const DISAGREEMENTS: &str = include_str!("disagreements.txt");

#[test]
#[ignore = "needs Khronos' data"]
fn the_disagreements_of_a_khronos_release_are_found_and_few_others() {
    let findings = fixed_release_and_specifications().findings("check --specs specs");
    let warnings = findings.iter().filter(|finding| {
        text(&finding["rule"]).starts_with("spec-") && finding["severity"] == "warning"
    });
    let line = |finding: &serde_json::Value| {
        format!(
            "{} {} {}",
            text(&finding["rule"]),
            text(&finding["entry"]),
            entries_of(finding).len()
        )
    };
    let found: BTreeSet<String> = warnings.map(line).collect();
    let known: BTreeSet<String> = DISAGREEMENTS.lines().map(str::to_owned).collect();
    assert_eq!(&known - &found, BTreeSet::new());
    // Further specifications may bring some more.
    assert!(found.len() * 3 <= known.len() * 4, "{:#?}", &found - &known);
}
