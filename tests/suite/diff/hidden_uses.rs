//! `diff --uses` on source that hides its uses. hidden_uses.txt has the cases.

use std::collections::BTreeSet;

use pretty_assertions::assert_eq;
use serde_json::json;

use super::uses::rename;
use crate::support::*;

/// A file, a line and a severity.
pub type Mark = (String, u64, String);

pub struct Case {
    pub title: &'static str,
    /// Each name, with its text.
    files: Vec<(&'static str, &'static str)>,
}

/// The marks of the lines that do not compile.
const REJECTED: [&str; 2] = ["error", "warning"];
const CASES: &str = include_str!("hidden_uses.txt");

pub fn cases(text: &'static str) -> impl Iterator<Item = Case> {
    let cases = text.split("\n== ").skip(1);
    cases.map(|case| {
        let mut parts = case.split("\n-- ");
        Case {
            title: parts.next().unwrap(),
            files: Vec::from_iter(parts.map(|file| file.split_once('\n').unwrap_or((file, "")))),
        }
    })
}

impl Case {
    /// Writes what spvreg gets under `code/`, and returns the rest.
    pub fn write(&self, project: &Project) -> &'static str {
        let _ = std::fs::remove_dir_all(project.path("code"));
        let mut outside = "";
        for (name, text) in &self.files {
            match name.starts_with("outside.") {
                true => outside = text,
                false => project.write(&format!("code/{name}"), format!("{text}\n")),
            }
        }
        outside
    }

    pub fn marks(&self, words: &[&str]) -> BTreeSet<Mark> {
        let mut marks = BTreeSet::new();
        for (name, text) in &self.files {
            for (number, line) in (1..).zip(text.lines()) {
                let marked = words
                    .iter()
                    .copied()
                    .filter(|it| line.contains(&format!("// {it}")));
                marks.extend(marked.map(|it| (format!("code/{name}"), number, it.to_owned())));
            }
        }
        marks
    }
}

/// A registry of a few entries under `old/`, and under `registry/` the same with two renamed.
pub fn with_two_renames() -> Project {
    let project = crate::downstream_crates::bare_registry();
    project.edit(CORE, |core| {
        let opcodes = [("OpIAdd", 128), ("OpCopyLogical", 400)];
        let opcodes = opcodes.map(|(name, opcode)| json!({ "opname": name, "opcode": opcode }));
        core["instructions"] = json!(opcodes);
        let values =
            json!([{ "enumerant": "Shader", "value": 1 }, { "enumerant": "Geometry", "value": 2 }]);
        core["operand_kinds"] =
            json!([{ "category": "ValueEnum", "kind": "Capability", "enumerants": values }]);
    });
    project.copy_in(&project.path("registry"), "old");
    project.edit(CORE, |core| {
        rename(core, "OpCopyLogical", "OpCopyAlike");
        rename(core, "Capability.Geometry", "Geometric");
    });
    project
}

pub fn reported(project: &Project, options: &str) -> BTreeSet<Mark> {
    let mut marks = BTreeSet::new();
    for finding in project.findings(&format!("diff old --uses code {options}")) {
        for place in std::iter::once(&finding).chain(items(&finding["related"])) {
            let (file, line) = (text(&place["file"]), place["line"].as_u64().unwrap());
            marks.insert((file.into(), line, text(&finding["severity"]).into()));
        }
    }
    marks
}

#[test]
fn each_marked_line_is_reported_and_no_other() {
    let project = with_two_renames();
    let (mut found, mut expected) = (Vec::new(), Vec::new());
    for case in cases(CASES) {
        case.write(&project);
        let (reported, marked) = (reported(&project, ""), case.marks(&REJECTED));
        found.extend(
            reported
                .difference(&marked)
                .map(|it| (case.title, it.clone())),
        );
        expected.extend(
            marked
                .difference(&reported)
                .map(|it| (case.title, it.clone())),
        );
    }
    assert!(cases(CASES).count() > 30);
    assert_eq!(found, expected);
}

#[test]
#[ignore = "needs g++ and the crates of the generated crate"]
fn the_compilers_reject_the_marked_lines_and_no_others() {
    hold_against_the_compilers(&with_two_renames(), CASES);
}

/// Each case compiles on `old/`. On `registry/`, the compiler rejects the lines that are marked so.
pub fn hold_against_the_compilers(project: &Project, text: &'static str) {
    for side in ["old", "registry"] {
        let generate = format!("generate --registry {side} --out {side}-out --crate-name spirv");
        project.run(&generate).exits(0);
        let dependency =
            format!("spirv = {{ path = '../{side}-out/rust', features = ['encode'] }}");
        project.write(
            &format!("{side}-user/Cargo.toml"),
            format!("[package]\nname = 'user'\nedition = '2021'\n[lib]\npath = '../code/root.rs'\n[workspace]\n[dependencies]\n{dependency}\n"),
        );
    }
    for case in cases(text) {
        let outside = case.write(project);
        let compiles = |side: &str| compile(project, &case, outside, side);
        let before = compiles("old");
        assert_eq!(before.code, Some(0), "{}: {}", case.title, before.err);
        let after = compiles("registry");
        let marks = case.marks(&REJECTED);
        assert_eq!(after.code == Some(0), marks.is_empty(), "{}", case.title);
        for (file, line, _) in marks {
            let file = file.replace("lib.rs", "root.rs");
            let is_named = after.err.contains(&format!("{file}:{line}:"));
            assert!(is_named, "{}: {file}:{line}\n{}", case.title, after.err);
        }
    }
}

fn compile(project: &Project, case: &Case, outside: &str, side: &str) -> Run {
    let (name, text) = case.files[0];
    if name.ends_with(".rs") {
        // On one line, so that the others keep their numbers.
        let root = format!("{} {text}", outside.replace('\n', " "));
        project.write("code/root.rs", root);
        let folder = project.path(&format!("{side}-user"));
        return Run::of(&mut cargo(&folder, "check --quiet"));
    }
    let header = if name.ends_with(".hpp11") {
        "hpp11"
    } else {
        "hpp"
    };
    project.write("outside.h", format!("{outside}\n"));
    let include = format!("-include {side}-out/include/spirv/unified1/spirv");
    project.shell(&format!(
        "g++ -std=gnu++23 -fsyntax-only -I{side}-out/include {include}.h {include}.{header} -include outside.h -xc++ code/{name}"
    ))
}
