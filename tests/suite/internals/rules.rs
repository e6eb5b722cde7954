//! Each rule's examples, and the pages that are made from the rules.

use std::collections::BTreeSet;
use std::process::Command;

use pretty_assertions::assert_eq;
use spvreg::probe::rule_examples::*;

use crate::support::*;

#[test]
fn each_bad_example_gives_its_rule_once_and_nothing_else() {
    for rule in all().filter(|rule| !has_commands_as_examples(rule)) {
        assert_eq!(findings(rule, rule.bad), [rule.name]);
    }
}

#[test]
fn so_does_each_example_that_is_a_command() {
    let project = Project::small();
    project.edit(MANIFEST, |manifest| {
        manifest["generate"]["targets"] = serde_json::json!(["c"])
    });
    project.replace(MANIFEST, "\"waivers\": [", "\"waivers\" : [");
    project.run("generate").exits(0);
    project.commit_all();
    for rule in all().filter(|rule| has_commands_as_examples(rule)) {
        for (example, expected) in [(rule.bad, &[rule.name][..]), (rule.good, &[])] {
            project
                .shell(&format!("git checkout -q . && {example}"))
                .exits(0);
            assert_eq!(project.rules("review HEAD"), expected);
        }
    }
}

#[test]
fn no_good_example_gives_a_finding() {
    let alarms: Vec<_> = all()
        .map(|rule| (rule.name, findings(rule, rule.good)))
        .filter(|(_, found)| !found.is_empty())
        .collect();
    assert_eq!(alarms, []);
}

#[test]
fn rules_have_distinct_names_and_an_explanation() {
    assert_eq!(
        all().map(|rule| rule.name).collect::<BTreeSet<_>>().len(),
        all().count()
    );
    assert!(all().all(|rule| {
        rule.explanation.ends_with('.')
            && rule
                .name
                .chars()
                .all(|c| c.is_ascii_lowercase() || c == '-')
    }));
}

#[test]
fn the_rules_page_is_fresh() {
    let page = page();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == page,
        "docs/rules.md is stale; run `UPDATE_DOCS=1 cargo test`"
    );
}

#[test]
fn the_grammar_schema_has_the_keys_that_the_reader_has() {
    let text = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/schemas/grammar.schema.json"
    ))
    .unwrap();
    let schema: serde_json::Value = serde_json::from_str(&text).unwrap();
    for (name, keys) in grammar_keys() {
        let object = if name.is_empty() {
            &schema
        } else {
            &schema["definitions"][name]
        };
        let described = object["properties"]
            .as_object()
            .unwrap()
            .iter()
            .filter(|(_, key)| key["deprecated"] != true);
        assert_eq!(
            described
                .map(|(key, _)| key.as_str())
                .collect::<BTreeSet<_>>(),
            keys.iter().map(|(key, _)| *key).collect()
        );
    }
}

#[test]
#[ignore = "needs gcc and g++"]
fn each_waived_bad_example_compiles() {
    for rule in waivable() {
        let project = Project::empty();
        for (path, text) in waived_outputs(rule) {
            project.write(&path, text);
        }
        println!("{}", rule.name);
        Run::of(Command::new(repository("tests/compile-outputs")).arg(project.path(""))).exits(0);
    }
}
