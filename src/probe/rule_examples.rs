//! Runs the examples of the rules.

use super::sample::{CORE, OVERLAY, Sample, XML, core};
use crate::base::source::Sources;
use crate::base::text;
use crate::check::check;
pub use crate::diagnostic::catalogue::all;
use crate::diagnostic::catalogue::{CONTACT_MISSING, FAMILIES, is_about_specifications};
use crate::diagnostic::{ExampleSite, Rule, Severity, explain};
use crate::diff;
use crate::disk::TemplateFiles;
use crate::generate::{Plan, Request, Targets};
use crate::model::grammar::keys::{self, Key};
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
        ExampleSite::Template | ExampleSite::Shell => sample,
    }
}

fn is_about_additions(rule: &Rule) -> bool {
    rule.is_convention() || rule == &CONTACT_MISSING
}

/// What stands in the example's place on the old side of a comparison.
fn before(rule: &Rule) -> &'static str {
    match rule.example_site {
        _ if !is_about_additions(rule) => rule.good,
        ExampleSite::File(_) => r#"{ "revision" : 1, "instructions" : [] }"#,
        _ => "",
    }
}

/// The rules that an example sets off.
pub fn findings(rule: &Rule, example: &str) -> Vec<&'static str> {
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
    findings.extend(specs::compare(&verdict, &specifications, &sources).findings);
    if is_about_additions(rule) {
        let old = check(&sources, &before).into_registry();
        findings =
            diff::conventions::review(&diff::compare(&old, verdict.registry()), verdict.registry());
        // The examples of blocks are shorter without contacts.
        findings.retain(|finding| !finding.rule.is_advice || finding.rule == rule);
    } else if rule.level.is_some() {
        findings = diff::findings(&diff::compare(
            check(&sources, &before).registry(),
            verdict.registry(),
        ));
        // Some changes come only in the company of another.
        let companion = match rule.name {
            "numbers-skipped" => "entry-added",
            "printed-name-changed" => "alias-added",
            "name-lost" => "version-changed",
            "set-removed" | "set-added" | "import-changed" | "header-changed" => "fact-changed",
            _ => "",
        };
        // The sample is so small that most keys are new to it.
        let is_company = |name| name == companion || (name == "key-added" && name != rule.name);
        findings.retain(|change| !is_company(change.rule.name));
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

pub fn has_commands_as_examples(rule: &Rule) -> bool {
    rule.example_site == ExampleSite::Shell
}

/// The text of docs/rules.md.
pub fn page() -> String {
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
    page
}

/// The keys that the reader knows, by the name of their object in the schema.
pub fn grammar_keys() -> [(&'static str, &'static [Key]); 6] {
    [
        ("", &keys::FILE),
        ("class", &keys::CLASS),
        ("instruction", &keys::INSTRUCTION),
        ("enumerant", &keys::ENUMERANT),
        ("operand", &keys::OPERAND),
        ("kind", &keys::KIND),
    ]
}

/// The rules that give an error unless they are waived.
pub fn waivable() -> impl Iterator<Item = &'static Rule> {
    all()
        .filter(|rule| rule.is_waivable && rule.level.is_none() && rule.severity == Severity::Error)
}

/// The paths and texts of the C, C++ and Rust of the rule's bad example, with its errors waived.
pub fn waived_outputs(rule: &Rule) -> Vec<(String, String)> {
    let mut sources = Sources::default();
    let mut input = sample(rule, rule.bad).load(&mut sources);
    // A waived error may uncover the next, as a huge opcode is in no block either.
    let mut waivers = Vec::new();
    for _ in 0..2 {
        for error in check(&sources, &input).findings() {
            let entry = error.detail.entry.as_ref().unwrap().to_string();
            waivers.push(
                serde_json::json!({ "rule": error.rule.name, "entry": entry, "reason": "test" }),
            );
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
    let files = Plan::new(&registry, &targets, &request).unwrap().files;
    files
        .into_iter()
        .map(|file| (file.path, file.text.into_owned()))
        .collect()
}
