//! What must hold for any bytes. The targets in `fuzz/` call these, and so does a seeded test.

use super::sample::{CORE, MANIFEST, OVERLAY, Sample, XML};

use crate::author::{Draft, add, import};
use crate::base::source::Sources;
use crate::check::{self, Verdict};
use crate::diagnostic::report::{github, human, json};
use crate::diagnostic::{Finding, has_errors};
use crate::diff;
use crate::diff::digest::digest;
use crate::disk;
use crate::generate::{Plan, Request, Targets};
use crate::query::gaps;

pub fn grammar(bytes: &[u8]) {
    exercise(Sample::new().with(CORE, bytes));
    exercise(Sample::new().with_rolling_set(bytes));
    exercise(Sample::new().with(OVERLAY, bytes));
}

pub fn xml(bytes: &[u8]) {
    exercise(Sample::new().with(XML, bytes));
    exercise(Sample::new().with("overlay/spir-v.xml", bytes));
}

pub fn manifest(bytes: &[u8]) {
    let rolling = r#"{ "version" : 2, "instructions" : [ { "opname" : "A", "opcode" : 1 }, { "opname" : "B", "opcode" : 2 } ] }"#;
    exercise(
        Sample::new()
            .with_rolling_set(rolling)
            .with(MANIFEST, bytes),
    );
}

pub fn specification(bytes: &[u8]) {
    let sample = Sample::new()
        .with_extensions()
        .with("SPV_EXT_example.asciidoc", bytes);
    let sample = sample.with(
        "rows.asciidoc",
        "| 3 | *IncludedEXT* | {capability}\ninclude::SPV_EXT_example.asciidoc[]",
    );
    let mut sources = Sources::default();
    let input = sample.load(&mut sources);
    let specifications = sample.specifications(&mut sources);
    let verdict = check::check(&sources, &input);
    print(
        &sources,
        &crate::specs::compare(&verdict, &specifications, &sources).findings,
    );
    let (published, _) = crate::specs::published(verdict.registry(), &specifications);
    gaps::svg(
        &gaps::survey_with(verdict.registry(), &published, None, None)
            .expect("nothing is asked for by name"),
    );
    // Whatever the text says, a second `add` changes nothing.
    let mut draft = Draft::new(verdict);
    draft.sources = sources;
    let request = add::Request {
        overlay: Some(add::Overlay {
            folder: "no such overlay".into(),
            core_file: None,
        }),
        update: bytes.len().is_multiple_of(2),
        ..add::Request::default()
    };
    let add = |draft: &mut Draft| add::add(draft, specifications.get(..1)?, &request).ok();
    if add(&mut draft).is_some() && !has_errors(&draft.new_findings()) {
        let texts = |draft: &Draft| -> Vec<String> {
            draft
                .changes()
                .iter()
                .map(|file| file.source.text.clone())
                .collect()
        };
        let once = texts(&draft);
        add(&mut draft);
        assert_eq!(texts(&draft), once);
    }
}

pub fn lock(bytes: &[u8]) {
    let mut sources = Sources::default();
    let input = Sample::new().load(&mut sources);
    let file = sources.add("spvreg.lock".into(), None, bytes.to_vec());
    match crate::diff::lock::read(&sources[file]) {
        Ok(locked) => print(
            &sources,
            &diff::findings(&diff::compare(
                &locked,
                check::check(&sources, &input).registry(),
            )),
        ),
        Err(finding) => print(&sources, &[finding]),
    }
}

/// A fix keeps the file JSON, loses no name, and leaves nothing for a second one.
pub fn fix(bytes: &[u8]) {
    let mut sources = Sources::default();
    let input = Sample::new().with(CORE, bytes).load(&mut sources);
    let names = |sources: &Sources| {
        let registry = check::check(sources, &input).into_registry();
        let core = &registry.current().core().files[0];
        let names = core.entries().flat_map(|entry| {
            entry
                .names()
                .map(|name| (name.to_string(), entry.number.value))
        });
        (
            serde_json::from_str::<serde::de::IgnoredAny>(&sources[core.span.file].text).is_ok(),
            names.collect::<std::collections::BTreeSet<_>>(),
        )
    };
    let before = names(&sources);
    let fix = |sources: &mut Sources| check::fix::fix(sources, check::check(sources, &input), true);
    let fixed = fix(&mut sources);
    print(&sources, fixed.verdict.findings());
    assert_eq!(names(&sources), before);
    assert!(fix(&mut sources).originals.is_empty());
}

/// A registry with no errors renders, equals itself, and survives a lock file and an import.
fn exercise(sample: Sample) {
    let mut sources = Sources::default();
    let input = sample.load(&mut sources);
    let plain = Sample::new().load(&mut sources);
    let verdict = check::check(&sources, &input);
    let findings = verdict.findings().to_vec();
    print(&sources, &findings);
    print(
        &sources,
        &diff::findings(&diff::compare(
            check::check(&sources, &plain).registry(),
            verdict.registry(),
        )),
    );
    gaps::text(
        &gaps::survey(verdict.registry(), None, None).expect("nothing is asked for by name"),
    );
    // Rendering takes a hundred times as long as the rest, so only some inputs get that far.
    if verdict.has_errors() || !sample.size().is_multiple_of(16) {
        return;
    }
    let registry = verdict.into_checked().expect("it has no errors");
    let templates = disk::load_templates(None, &mut sources).expect("they are built in");
    let targets = Targets::read(&sources, &templates).expect("the built-in targets are sound");
    let request = Request {
        targets: vec!["c", "grammar", "html", "rust"],
        ..Request::default()
    };
    let plan = Plan::new(&registry, &targets, &request).expect("a sound registry renders");
    survives_a_round_trip(&sample, &check::check(&sources, &input), &plan);
}

/// Through a lock file, through the copies of its grammars, and through an import.
fn survives_a_round_trip(sample: &Sample, verdict: &Verdict, plan: &Plan) {
    let registry = verdict.registry();
    assert!(diff::compare(registry, registry).is_empty());

    let mut again = Sources::default();
    let lock = again.add(
        "spvreg.lock".into(),
        None,
        crate::diff::lock::text(registry).into(),
    );
    let locked = crate::diff::lock::read(&again[lock]).expect("our own lock file opens");
    let stored = locked.digest.clone();
    assert_eq!(stored, digest(&locked.editions));
    assert!(diff::compare(&locked, registry).is_empty());

    let copies = plan
        .files
        .iter()
        .filter(|file| file.source.is_some())
        .map(|file| {
            (
                file.path.replace("include/spirv/", ""),
                file.text.to_string(),
            )
        });
    let mut trees = vec![copies.collect::<Vec<_>>()];
    if registry.input.overlays[0].grammars.is_empty() {
        trees.push(import::import(verdict, &import::Options::default()).files);
    }
    for files in trees {
        let copy = files
            .into_iter()
            .fold(sample.without_overlay(), |copy, (path, text)| {
                copy.with(&path, text)
            })
            .load(&mut again);
        assert_eq!(
            digest(&check::check(&again, &copy).registry().editions),
            stored
        );
    }
}

fn print(sources: &Sources, findings: &[Finding]) {
    for finding in findings.iter().take(8) {
        human::render(sources, finding);
        assert_eq!(github::render(sources, finding, "file").lines().count(), 1);
    }
    serde_json::to_string(&json::report(sources, findings)).expect("findings are JSON");
}
