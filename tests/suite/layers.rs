//! The invariants of docs/architecture.md that the source text can show.

use crate::support::*;

/// Each may use only those before it.
const LAYERS: [&str; 12] = [
    "base",
    "diagnostic",
    "json",
    "model",
    "disk",
    "analysis",
    "check",
    "generate",
    "author",
    "cargo",
    "cli",
    "fuzz",
];

/// Each file's path within `src/`, and its code without comments or tests.
fn code() -> Vec<(String, String)> {
    let strip = |bytes: Vec<u8>| {
        let text = String::from_utf8(bytes).unwrap();
        let lines = text.lines().take_while(|line| !line.starts_with("#[test]"));
        lines
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let files = files(&repository("src"))
        .into_iter()
        .filter(|(path, _)| path.ends_with(".rs"));
    files.map(|(path, bytes)| (path, strip(bytes))).collect()
}

fn layer_of(path: &str) -> &str {
    path.split(['/', '.']).next().unwrap()
}

/// The layers that the code of the file at `path` names, by way of the crate's root.
fn used_layers<'a>(path: &str, code: &'a str) -> Vec<&'a str> {
    let depth = path.trim_end_matches("/mod.rs").split('/').count();
    let mut used = Vec::new();
    for root in ["crate::".to_owned(), "super::".repeat(depth)] {
        for rest in code.split(&root).skip(1) {
            let heads = if rest.starts_with('{') {
                group_items(rest)
            } else {
                vec![rest]
            };
            let words = heads.into_iter().filter_map(|head| {
                head.trim_start()
                    .split(|c: char| !c.is_alphanumeric())
                    .next()
            });
            used.extend(words.filter(|word| LAYERS.contains(word)));
        }
    }
    used
}

/// The text from each item of a `{…}` group on.
fn group_items(group: &str) -> Vec<&str> {
    let (mut items, mut depth) = (Vec::new(), 0);
    for (at, c) in group.char_indices() {
        match c {
            '{' => depth += 1,
            '}' if depth == 1 => break,
            '}' => depth -= 1,
            _ => {}
        }
        if depth == 1 && (c == ',' || at == 0) {
            items.push(&group[at + 1..]);
        }
    }
    items
}

fn breaches(path: &str, code: &str) -> Vec<String> {
    let rank = |layer: &str| {
        LAYERS
            .iter()
            .position(|known| *known == layer)
            .unwrap_or_else(|| panic!("{layer} is no layer"))
    };
    let later = used_layers(path, code)
        .into_iter()
        .filter(|used| rank(used) > rank(layer_of(path)));
    later.map(|used| format!("{path} uses {used}")).collect()
}

#[test]
fn each_layer_uses_only_those_before_it() {
    let files = code()
        .into_iter()
        .filter(|(path, _)| path != "lib.rs" && path != "main.rs");
    let found: Vec<String> = files
        .flat_map(|(path, code)| breaches(&path, &code))
        .collect();
    assert_eq!(found, [""; 0]);
}

#[test]
fn a_breach_is_seen_however_it_is_spelt() {
    for code in [
        "use crate::check::Checked;",
        "use crate::{\n    base::{text, edit},\n    check,\n};",
        "let verdict = crate::check::load();",
        "use super::super::check;",
    ] {
        assert_eq!(breaches("disk/load.rs", code), ["disk/load.rs uses check"]);
    }
    assert_eq!(
        breaches("disk/load.rs", "use crate::{model::{check, cli}, json};"),
        [""; 0]
    );
}

#[test]
fn only_disk_opens_files_and_nothing_prints_or_exits() {
    let opens = [
        "std::fs",
        "File::open",
        "process::Command",
        ".exists()",
        ".is_dir()",
        ".is_file()",
        ".canonicalize()",
    ];
    let prints = [
        "println!",
        " print!",
        "eprint!",
        "dbg!",
        "process::exit",
        "::stdout()",
        "::stderr()",
    ];
    let mut found = Vec::new();
    for (path, code) in code().into_iter().filter(|(path, _)| path != "main.rs") {
        let may_open = layer_of(&path) == "disk";
        for word in prints.iter().chain(if may_open { &[][..] } else { &opens }) {
            if code.contains(word) {
                found.push(format!("{path} has {word}"));
            }
        }
    }
    assert_eq!(found, [""; 0]);
}
