//! What passes `check` builds, whatever the names are.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use super::*;
use crate::planted_mistakes::rounds;

const NOTES: &str = "registry/unified1/extinst.notes.grammar.json";
const MATH: &str = "registry/unified1/extinst.math.grammar.json";

/// Gives the word to one field. The number is one that nothing else has.
type Field = fn(&Project, &str, u32);

fn add_to(project: &Project, path: &str, pointer: &str, record: Value) {
    project.edit(path, |grammar| {
        list(grammar.pointer_mut(pointer).unwrap()).push(record)
    });
}

fn add_set(project: &Project, name: &str, facts: Value) {
    let grammar = json!({ "version": 1, "instructions": [{ "opname": "t", "opcode": 1 }] });
    project.write_json(
        &format!("registry/unified1/extinst.{name}.grammar.json"),
        &grammar,
    );
    project.edit(MANIFEST, |manifest| manifest["sets"][name] = facts);
}

fn enumerant(name: &str, value: impl Into<Value>) -> Value {
    json!({ "enumerant": name, "value": value.into(), "version": "1.0" })
}

fn add_kind(project: &Project, path: &str, category: &str, name: &str, member: &str) {
    let value = if category == "BitEnum" {
        json!("0x1")
    } else {
        json!(1)
    };
    project.edit(path, |grammar| {
        list(&mut grammar["operand_kinds"]).push(
            json!({ "category": category, "kind": name, "enumerants": [enumerant(member, value)] }),
        );
    });
}

#[rustfmt::skip]
const FIELDS: &[Field] = &[
    |project, word, n| add_to(project, CORE, "/instructions", json!({ "opname": format!("Op{word}"), "opcode": n, "class": "Misc", "version": "1.0" })),
    |project, word, _| add_to(project, CORE, "/instructions/2/aliases", format!("Op{word}").into()),
    |project, word, n| add_to(project, CORE, "/operand_kinds/1/enumerants", enumerant(word, n)),
    |project, word, n| add_to(project, CORE, "/operand_kinds/2/enumerants", enumerant(word, n)),
    |project, word, _| project.edit(CORE, |core| list(&mut entry(core, "Capability.Matrix")["aliases"]).push(word.into())),
    |project, word, n| add_kind(project, CORE, "BitEnum", &format!("Bits{n}"), word),
    |project, word, _| add_kind(project, CORE, "ValueEnum", word, "A"),
    |project, word, _| add_kind(project, CORE, "BitEnum", word, "A"),
    |project, word, _| add_to(project, CORE, "/operand_kinds", json!({ "category": "Literal", "kind": word })),
    |project, word, n| add_to(project, NOTES, "/instructions", json!({ "opname": word, "opcode": n })),
    |project, word, n| add_to(project, MATH, "/instructions", json!({ "opname": word, "opcode": n })),
    |project, word, _| project.edit(NOTES, |set| list(&mut set["instructions"][0]["aliases"]).push(word.into())),
    |project, word, n| add_kind(project, NOTES, "ValueEnum", word, &format!("A{n}")),
    |project, word, n| add_kind(project, MATH, "BitEnum", word, &format!("A{n}")),
    |project, word, _| add_set(project, &word.to_lowercase(), json!({})),
    |project, word, n| add_set(project, &format!("s{n}"), json!({ "prefix": word, "style": "counted" })),
    |project, word, n| add_set(project, &format!("s{n}"), json!({ "prefix": word.strip_suffix('t').unwrap_or(word) })),
    |project, word, n| add_set(project, &format!("s{n}"), json!({ "guard": word })),
    |project, word, n| add_set(project, &format!("s{n}"), json!({ "header": format!("{word}.h"), "label": word, "import": word })),
    |project, word, n| add_set(project, &format!("s{n}"), json!({ "style": "namespaced", "namespace": word })),
    |project, word, n| add_set(project, &format!("s{n}"), json!({ "style": "namespaced", "names": { "t": word } })),
    |project, word, _| project.edit(MANIFEST, |manifest| manifest["core"]["rust_predicates"][word] = json!(["OpNop"])),
    |project, word, n| {
        add_kind(project, CORE, "BitEnum", &format!("Bits{n}"), "A");
        project.edit(MANIFEST, |manifest| manifest["core"]["rust_names"][format!("Bits{n}.A")] = word.into());
    },
];

/// With no reservations, so that any number will do.
fn project() -> Project {
    let project = fixture();
    project
        .shell("rm -r registry/spir-v.xml private/*")
        .exits(0);
    project.edit(MANIFEST, |manifest| {
        manifest["generate"] = json!({ "out": "../out" })
    });
    project
}

/// The words that the outputs themselves use, and some that compilers do.
fn words() -> Vec<String> {
    let project = project();
    project
        .run("generate --target c --target cpp --target cpp11 --target rust")
        .exits(0);
    let mut words = BTreeSet::new();
    for bytes in project.files("out").into_values() {
        let text = String::from_utf8(bytes).unwrap();
        let code = text.lines().filter(|line| {
            !["//", "/*", "**"]
                .iter()
                .any(|mark| line.trim_start().starts_with(mark))
        });
        let tokens =
            code.flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
        words.extend(
            tokens
                .filter(|token| token.starts_with(char::is_alphabetic))
                .map(str::to_owned),
        );
    }
    words.extend(
        "linux unix std NULL size_t typeof union async dyn try yield bits all empty Default Box"
            .split(' ')
            .map(str::to_owned),
    );
    words.into_iter().collect()
}

#[test]
#[ignore = "needs gcc and g++"]
fn every_name_that_is_accepted_compiles() {
    let words = words();
    for seed in rounds(3) {
        let (project, mut random, mut accepted) = (project(), Rng::with_seed(seed), 0);
        for number in 1000..1300 {
            let before = project.files("registry");
            random.choice(FIELDS).unwrap()(&project, random.choice(&words).unwrap(), number);
            if project.run("check").code == Some(0) {
                accepted += 1;
                continue;
            }
            for (path, bytes) in project.files("registry") {
                match before.get(&path) {
                    Some(old) if *old == bytes => {}
                    Some(old) => project.write(&format!("registry/{path}"), old),
                    None => project.remove(&format!("registry/{path}")),
                }
            }
        }
        assert!(accepted > 120);
        project.run("generate").exits(0);
        Run::of(
            project
                .command(repository("tests/compile-outputs").to_str().unwrap())
                .arg("out"),
        )
        .exits(0);
    }
}

#[test]
fn a_name_that_would_not_build_is_refused() {
    let cases = [
        (2, "linux"),
        (2, "unix"),
        (2, "SPV_VERSION"),
        (4, "info"),
        (11, "from_u32"),
        (13, "VERSION"),
        (13, "IMPORT"),
        (14, "spv"),
        (15, "class"),
        (16, "int"),
        (17, "Cube"),
        (19, "MathLib"),
        (19, "class"),
        (20, "delete"),
        (21, "type"),
        (21, "info"),
        (22, "bits"),
    ];
    for (field, word) in cases {
        let project = project();
        FIELDS[field](&project, word, 1000);
        project
            .run("check")
            .exits(1)
            .prints("error[name-collision]")
            .says("1 error");
    }
    let project = project();
    project.replace(MANIFEST, "math_{edition}", "math");
    project
        .run("check")
        .exits(1)
        .prints("among the labels")
        .says("1 error");
}

#[test]
fn no_waiver_lets_a_kind_go_without_its_category() {
    let project = project();
    project.edit(CORE, |core| drop(unset(kind(core, "IdRef"), "category")));
    project.edit(
        MANIFEST,
        |manifest| {
            manifest["waivers"] =
                json!([{ "rule": "missing-key", "entry": "IdRef", "reason": "test" }])
        },
    );
    project
        .run("generate")
        .exits(1)
        .prints("no waiver lifts this");
}
