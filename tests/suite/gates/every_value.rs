//! Changes one value at a time, and holds `diff` and `lock --check` against the outputs themselves.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::mutation::{mutations, pointers};
use super::*;
use crate::planted_mistakes::rounds;

type Outputs = BTreeMap<String, String>;

/// `None` if the project no longer generates. Comments and the copies of the grammars are left out.
fn outputs(project: &Project) -> Option<Outputs> {
    let sources = project.files("");
    if project.call("generate --registry @registry").code != Some(0) {
        return None;
    }
    let mut outputs = Outputs::new();
    for (path, bytes) in project
        .files("")
        .into_iter()
        .filter(|(path, _)| !sources.contains_key(path))
    {
        project.remove(&path);
        let text = String::from_utf8(bytes).unwrap();
        let is_prose = |line: &&str| {
            ["//", "**", "/*", "# "]
                .iter()
                .any(|mark| line.trim_start().starts_with(mark))
        };
        let mut code = text
            .lines()
            .filter(|line| !is_prose(line))
            .collect::<Vec<_>>()
            .join("\n");
        if let Some((before, rest)) = code.split_once(" comment=\"") {
            code = [before, rest.split_once('"').unwrap().1].concat();
        }
        if !path.ends_with(".grammar.json") {
            outputs.insert(
                path,
                code.split(' ')
                    .filter(|word| !word.is_empty())
                    .collect::<Vec<_>>()
                    .join(" "),
            );
        }
    }
    Some(outputs)
}

/// The names that users' code can refer to, by file and enclosing type, each with its value.
fn names(outputs: &Outputs) -> BTreeMap<String, String> {
    let mut names = BTreeMap::new();
    for (path, code) in outputs.iter().filter(|(path, _)| !path.ends_with(".xml")) {
        names.insert(path.clone(), String::new());
        if path.contains("tables") || path.ends_with(".inc") {
            continue;
        }
        let mut scope = "";
        for line in code.lines() {
            let words = line
                .split([' ', '(', ':', ';', ','])
                .filter(|word| !["", "class", "pub", "const"].contains(word));
            let (name, value) = match words.collect::<Vec<_>>()[..] {
                ["enum" | "struct" | "namespace", name, ..] | ["typedef", "enum", name, ..] => {
                    scope = name;
                    (name, "")
                }
                ["#define" | "fn", name, ..] => (name, ""),
                ["name", "=", label] => (label, ""),
                [name, "=", value] | [name, _, "=", value] | ["static", .., name, "=", value] => {
                    (name, value)
                }
                _ => continue,
            };
            let is_scoped =
                line.starts_with(' ') && !path.ends_with(".h") && !path.ends_with(".hpp");
            // These say how far the grammar has come, and so move with any addition.
            let moves = [
                "count", "last", "revision", "version", "digest", "release", "import",
            ]
            .iter()
            .any(|word| name.to_lowercase().contains(word));
            let is_fact = moves || path.ends_with(".bzl") || path.ends_with(".toml");
            names.insert(
                format!("{path} {} {name}", if is_scoped { scope } else { "" }),
                if is_fact { "" } else { value }.to_owned(),
            );
        }
    }
    names
}

/// Returns how many of the changes took a name away.
fn hold_gates_against_outputs(changes: Vec<(&str, String, String)>) -> usize {
    let project = pinned();
    let before = outputs(&project).unwrap();
    let (old_names, mut breaks) = (names(&before), 0);
    assert!(old_names.len() > 200);
    for (path, what, text) in changes {
        let original = project.read(path);
        project.write(path, text);
        if let Some(after) = outputs(&project)
            && after != before
        {
            let (diff, lock) = (
                project.call("diff @before @registry"),
                project.call("lock --check --registry @registry --file @spvreg.lock"),
            );
            assert!(
                !diff.err.contains("no changes") && lock.code == Some(1),
                "{what}: a gate saw no change"
            );
            let new_names = names(&after);
            if let Some((lost, _)) = old_names
                .iter()
                .find(|(name, value)| new_names.get(*name) != Some(value))
            {
                let is_break = lock.out.contains("[source]") || lock.out.contains("[binary]");
                assert!(
                    diff.code == Some(1) && is_break,
                    "{what}: a gate missed `{lost}`\n{}",
                    diff.out
                );
                breaks += 1;
            }
        }
        project.write(path, original);
    }
    breaks
}

fn changes_of(path: &str) -> Vec<(&str, String, String)> {
    let text = std::fs::read_to_string(repository("tests/fixture").join(path)).unwrap();
    mutations(path, &text)
        .into_iter()
        .map(|(what, text)| (path, what, text))
        .collect()
}

#[test]
fn of_the_manifest() {
    assert!(hold_gates_against_outputs(changes_of(MANIFEST)) > 25);
}

#[test]
fn of_the_grammars_overlay_and_reservations() {
    let files = files(&repository("tests/fixture"));
    let inputs = files
        .keys()
        .filter(|path| path.contains(".grammar.") || path.ends_with(".xml") || *path == FRAGMENT);
    let mut changes: Vec<_> = inputs.flat_map(|path| changes_of(path)).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut changes);
    changes.truncate(rounds(250).count());
    assert!(hold_gates_against_outputs(changes) > 10);
}

/// The reader itself lists its keys when it meets an unknown one.
#[test]
fn the_fixture_has_every_key_of_the_manifest() {
    let project = fixture();
    let manifest = project.json(MANIFEST);
    // By the list of keys that an object may have: those that the fixture gives in any such object.
    let mut given: BTreeMap<Vec<String>, BTreeSet<String>> = BTreeMap::new();
    for (pointer, value) in pointers(&manifest, "")
        .into_iter()
        .chain([(String::new(), &manifest)])
    {
        let Value::Object(object) = value else {
            continue;
        };
        let mut changed = manifest.clone();
        changed.pointer_mut(&pointer).unwrap()["zzz"] = Value::Null;
        project.write_json(MANIFEST, &changed);
        let findings = project.findings("check");
        if let Some(list) = findings
            .iter()
            .find_map(|finding| text(&finding["message"]).strip_prefix("unknown field `zzz`"))
        {
            let keys = list
                .split('`')
                .skip(1)
                .step_by(2)
                .map(str::to_owned)
                .collect();
            given
                .entry(keys)
                .or_default()
                .extend(object.keys().cloned());
        }
    }
    assert!(given.len() >= 7);
    let schema = std::fs::read_to_string(repository("schemas/manifest.schema.json")).unwrap();
    for (keys, given) in given {
        for key in keys {
            assert!(
                given.contains(&key),
                "tests/fixture/registry/registry.json needs a case for `{key}`"
            );
            assert!(
                schema.contains(&format!("\"{key}\"")),
                "the schema lacks `{key}`"
            );
        }
    }
}
