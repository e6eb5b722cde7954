//! Mistakes planted in each entry that Khronos' specifications define.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::specifications;
use crate::specs::entries_of;
use crate::support::*;

/// Lenient, since an entry with an error of its own is not compared.
const CHECK: &str = "check --specs specs --lenient --format json";

/// One run has a mistake in one entry of so many, so that the others still give it its place.
const ROUNDS: usize = 4;

/// It gets the entry and a number that is free in its table, and says whether there was room.
type Mistake = fn(&mut Value, Option<u64>) -> bool;

/// Each with its field, which is the end of its rule's name too.
const MISTAKES: [(&str, &str, Mistake); 4] = [
    ("a changed number", "number", |entry, free| {
        let Some(free) = free else { return false };
        let key = keys(entry)[1];
        entry[key] = if entry[key].is_string() {
            json!(format!("{free:#06x}"))
        } else {
            json!(free)
        };
        true
    }),
    ("a dropped operand", "operands", |entry, _| {
        let operands = entry.get_mut(keys(entry)[2]);
        operands.is_some_and(|operands| list(operands).pop().is_some())
    }),
    ("an added operand", "operands", |entry, _| {
        let key = keys(entry)[2];
        let operands = list(&mut entry[key]);
        let required = operands
            .iter()
            .take_while(|own| own.get("quantifier").is_none());
        operands.insert(required.count(), json!({ "kind": "IdRef" }));
        true
    }),
    ("a changed capability", "capabilities", |entry, _| {
        let first = entry
            .get_mut("capabilities")
            .and_then(|names| names.get_mut(0));
        first.map(|first| *first = json!("Vector16")).is_some()
    }),
];

fn coverage(report: &Value) -> BTreeMap<&str, &Value> {
    let specifications = items(&report["coverage"]["specifications"]).iter();
    let entries = specifications.flat_map(|specification| items(&specification["entries"]));
    entries
        .map(|entry| (text(&entry["entry"]), entry))
        .collect()
}

/// Each message, once for each entry that it is about.
fn messages(report: &Value, rule: &str) -> BTreeSet<(String, String)> {
    let findings = items(&report["findings"])
        .iter()
        .filter(|finding| finding["rule"] == rule);
    let about = |finding: &Value| {
        let words = format!(
            "{} {}",
            text(&finding["message"]).split(';').next().unwrap(),
            finding["help"]
        );
        entries_of(finding)
            .into_iter()
            .map(move |entry| (entry, words.clone()))
    };
    findings.flat_map(about).collect()
}

/// Returns the paths of the entries that it changed.
fn plant(
    grammar: &mut Value,
    set: &str,
    mistake: Mistake,
    is_chosen: &mut impl FnMut(&str) -> bool,
) -> Vec<String> {
    let mut planted = Vec::new();
    for table in tables(grammar) {
        let kind = grammar
            .pointer(table.trim_end_matches("/enumerants"))
            .unwrap();
        let prefix = kind["kind"]
            .as_str()
            .map_or(set.to_owned(), |kind| format!("{set}{kind}."));
        let candidates: Vec<u64> = match kind["category"] == "BitEnum" {
            true => (0..31).map(|bit| 1 << bit).collect(),
            false => (2000..4000).collect(),
        };
        let entries = list(grammar.pointer_mut(&table).unwrap());
        let taken: BTreeSet<u64> = entries.iter().map(number).collect();
        let mut free = candidates
            .into_iter()
            .filter(|number| !taken.contains(number));
        for entry in entries.iter_mut() {
            let path = format!("{prefix}{}", name(entry));
            if is_chosen(&path) && mistake(entry, free.next()) {
                planted.push(path);
            }
        }
        entries.sort_by_key(number);
    }
    planted
}

#[test]
#[ignore = "needs Khronos' data"]
fn a_planted_mistake_is_found_or_its_field_is_listed_as_not_compared() {
    let project = specifications();
    project.copy_in(&repository("registry"), "registry");
    let sound = project.run(CHECK).json();
    let defined = coverage(&sound);
    let files = project.files("registry/unified1");
    let (mut total, mut found, mut hidden) = (0, 0, Vec::new());
    for (title, field, mistake) in MISTAKES {
        let (rule, before) = (format!("spec-{field}"), (total, found));
        let known = messages(&sound, &rule);
        for round in 0..ROUNDS {
            let (mut planted, mut seen) = (Vec::new(), 0);
            let mut is_chosen = |path: &str| {
                let is_defined = defined
                    .get(path)
                    .is_some_and(|entry| entry["number"] == true);
                seen += usize::from(is_defined);
                is_defined && seen % ROUNDS == round
            };
            for (file, bytes) in &files {
                let set = file
                    .strip_prefix("extinst.")
                    .map_or(String::new(), |rest| rest.replace(".grammar.json", "/"));
                let mut grammar = serde_json::from_slice(bytes).unwrap();
                planted.extend(plant(&mut grammar, &set, mistake, &mut is_chosen));
                project.write_json(&format!("registry/unified1/{file}"), &grammar);
            }
            let report = project.run(CHECK).json();
            let reported = messages(&report, &rule);
            let reported: BTreeSet<&String> = reported
                .difference(&known)
                .map(|(entry, _)| entry)
                .collect();
            let compared = coverage(&report);
            total += planted.len();
            for path in planted {
                if reported.contains(&path) {
                    found += 1;
                } else if compared
                    .get(path.as_str())
                    .is_some_and(|entry| entry[field] == true)
                {
                    hidden.push(format!("{title} in {path}"));
                } else {
                    println!("not compared: {title} in {path}");
                }
            }
        }
        println!(
            "{title}: {} of {} found",
            found - before.1,
            total - before.0
        );
    }
    pretty_assertions::assert_eq!(hidden, [""; 0]);
    assert!(
        total > 2000 && found * 100 >= total * 95,
        "{found} of {total}"
    );
}
