use std::collections::BTreeSet;

use pretty_assertions::assert_eq;

use crate::base::source::Sources;
use crate::base::text;
use crate::check::check;
use crate::diagnostic::catalogue::{FAMILIES, all, is_about_specifications};
use crate::diagnostic::{ExampleSite, Rule, Severity, explain};
use crate::diff;
use crate::disk::TemplateFiles;
use crate::fuzz::sample::{CORE, OVERLAY, Sample, XML, core};
use crate::generate::{Plan, Request, Targets};
use crate::specs;

fn sample(rule: &Rule, example: &str) -> Sample {
    let sample = Sample::new();
    match rule.example_site {
        ExampleSite::Instructions => sample.with(CORE, core(example, "")),
        ExampleSite::Kinds => sample.with(CORE, core("", example)),
        ExampleSite::File(path) if is_about_specifications(rule) => {
            sample.with_extensions().with(path, example)
        }
        ExampleSite::File(path) => sample.with(path, example),
        ExampleSite::NonSemanticInstructions => sample.with(
            "unified1/extinst.nonsemantic.x.grammar.json",
            format!(r#"{{ "instructions" : [ {example} ] }}"#),
        ),
        ExampleSite::Reservations => sample.with(XML, format!("<registry>{example}</registry>")),
        ExampleSite::RollingSet => sample.with_rolling_set(example),
        ExampleSite::OverlayInstructions => {
            sample.with(OVERLAY, format!(r#"{{ "instructions" : [ {example} ] }}"#))
        }
        ExampleSite::OverlayKinds => {
            sample.with(OVERLAY, format!(r#"{{ "operand_kinds" : [ {example} ] }}"#))
        }
        ExampleSite::Template => sample,
    }
}

/// What stands in the example's place on the old side of a comparison.
fn before(rule: &Rule) -> &'static str {
    match rule.example_site {
        _ if !rule.is_convention() => rule.good,
        ExampleSite::File(_) => r#"{ "revision" : 1, "instructions" : [] }"#,
        _ => "",
    }
}

/// The rules that an example sets off.
fn findings(rule: &Rule, example: &str) -> Vec<&'static str> {
    let mut sources = Sources::default();
    let (before, input) = (
        sample(rule, before(rule)).load(&mut sources),
        sample(rule, example).load(&mut sources),
    );
    let outputs = r#"{ "outputs" : [ { "template" : "t", "path" : "t" } ] }"#;
    let templates = [("t/target.json", outputs), ("t/t", example)]
        .map(|(name, text)| (name.to_owned(), sources.add(name.into(), None, text.into())));
    let templates = TemplateFiles::from(templates);
    let verdict = check(&sources, &input);
    let mut findings = verdict.findings().to_vec();
    let specifications = sample(rule, example).specifications(&mut sources);
    findings.extend(specs::compare(&verdict, &specifications, &sources));
    if rule.is_convention() {
        let old = check(&sources, &before).registry;
        findings =
            diff::conventions::review(&diff::compare(&old, &verdict.registry), &verdict.registry);
    } else if rule.level.is_some() {
        findings = diff::findings(&diff::compare(
            &check(&sources, &before).registry,
            &verdict.registry,
        ));
        // Some changes come only in the company of another.
        let companion = match rule.name {
            "numbers-skipped" => "entry-added",
            "printed-name-changed" => "alias-added",
            "name-lost" => "version-changed",
            "set-removed" | "set-added" | "import-changed" | "header-changed" => "fact-changed",
            _ => "",
        };
        findings.retain(|change| change.rule.name != companion);
    } else if rule.example_site == ExampleSite::Template {
        let (targets, request) = (
            Targets::read(&sources, &templates).unwrap(),
            Request {
                targets: vec!["t"],
                ..Request::default()
            },
        );
        findings.extend(Plan::new(&verdict.into_checked().unwrap(), &targets, &request).err());
    }
    findings.iter().map(|finding| finding.rule.name).collect()
}

#[test]
fn each_bad_example_gives_its_rule_once_and_nothing_else() {
    let found: Vec<_> = all().map(|rule| findings(rule, rule.bad)).collect();
    assert_eq!(found, all().map(|rule| vec![rule.name]).collect::<Vec<_>>());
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
    assert!(all().all(|rule| rule.explanation.ends_with('.') && text::is_plain(rule.name, "-")));
}

#[test]
fn the_rules_page_is_fresh() {
    let mut page = String::from(
        "# Rules\n\n<!-- Made from the rule table by `UPDATE_DOCS=1 cargo test`. -->\n\n\
         `spvreg explain RULE` prints one of these. Each example runs as a test.\n",
    );
    for family in FAMILIES {
        page += &format!(
            "\n## {}\n\n{}",
            family.title,
            text::join(family.rules.iter().map(|rule| explain::rule(rule)), "\n")
        );
    }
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
    use crate::model::grammar::keys::{CLASS, ENUMERANT, FILE, INSTRUCTION, KIND, OPERAND};
    let text = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/schemas/grammar.schema.json"
    ))
    .unwrap();
    let schema: serde_json::Value = serde_json::from_str(&text).unwrap();
    let tables = [
        ("", &FILE[..]),
        ("class", &CLASS),
        ("instruction", &INSTRUCTION),
        ("enumerant", &ENUMERANT),
        ("operand", &OPERAND),
        ("kind", &KIND),
    ];
    for (name, keys) in tables {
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
    let waivable = all().filter(|rule| {
        rule.is_waivable && rule.level.is_none() && rule.severity == Severity::Error
    });
    for rule in waivable {
        let mut sources = Sources::default();
        let mut input = sample(rule, rule.bad).load(&mut sources);
        // A waived error may uncover the next, as a huge opcode is in no block either.
        let mut waivers = Vec::new();
        for _ in 0..2 {
            for error in check(&sources, &input).findings() {
                let entry = error.detail.entry.as_ref().unwrap().to_string();
                waivers.push(serde_json::json!({ "rule": error.rule.name, "entry": entry, "reason": "test" }));
            }
            let manifest = serde_json::json!({ "waivers": waivers }).to_string();
            input.overlays[0].manifest = Some(sources.add("waivers".into(), None, manifest.into()));
        }
        let registry = check(&sources, &input).into_checked().expect(rule.name);

        let templates = crate::disk::load_templates(None, &mut sources).unwrap();
        let targets = Targets::read(&sources, &templates).unwrap();
        let request = Request {
            targets: vec!["c", "cpp", "cpp11", "rust"],
            ..Request::default()
        };
        let folder = tempfile::tempdir().unwrap();
        for file in Plan::new(&registry, &targets, &request).unwrap().files {
            let path = folder.path().join(file.path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, file.text.as_bytes()).unwrap();
        }
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/compile-outputs");
        let status = std::process::Command::new(script)
            .arg(folder.path())
            .status();
        assert!(status.unwrap().success(), "{}", rule.name);
    }
}
