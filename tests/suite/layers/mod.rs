//! The invariants of docs/architecture.md that the source text can show.

mod imports;

use crate::support::*;
use imports::imports;

/// Each may use only those before it.
const LAYERS: [&str; 15] = [
    "base",
    "diagnostic",
    "json",
    "model",
    "disk",
    "diff",
    "query",
    "check",
    "generate",
    "specs",
    "pin",
    "author",
    "review",
    "cargo",
    "cli",
];

/// Each file's path within `src/`, and its code without comments and unit tests.
fn code() -> Vec<(String, String)> {
    let strip = |bytes: Vec<u8>| {
        let text = String::from_utf8(bytes).unwrap();
        text.lines()
            .take_while(|line| *line != "mod tests {")
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let files = files(&repository("src"))
        .into_iter()
        .filter(|(path, _)| path.ends_with(".rs") && !path.ends_with("/tests.rs"));
    files.map(|(path, bytes)| (path, strip(bytes))).collect()
}

fn layer_of(path: &str) -> &str {
    path.split(['/', '.']).next().unwrap()
}

fn breaches(files: &[(String, String)]) -> Vec<String> {
    let rank = |path: &str| {
        let rank = LAYERS.iter().position(|layer| *layer == layer_of(path));
        rank.unwrap_or_else(|| panic!("{path} is in no layer"))
    };
    let imports = imports(files);
    let mut found = Vec::new();
    for &(user, used) in imports.iter().filter(|(user, _)| *user != "lib.rs") {
        if rank(used) > rank(user) {
            found.push(format!("{user} uses {used}"));
        } else if user < used && imports.contains(&(used, user)) {
            found.push(format!("{user} and {used} use each other"));
        }
    }
    found
}

#[test]
fn imports_go_one_way() {
    let mut files = code();
    files.retain(|(path, _)| path != "main.rs");
    assert!(imports(&files).len() > 3 * files.len());
    assert_eq!(breaches(&files), [""; 0]);
}

#[test]
fn a_breach_is_seen_however_it_is_spelt() {
    let breaches_of = |code: &str| {
        let files = [
            ("lib.rs", ""),
            ("check/mod.rs", "pub use verdict::{Checked, load};"),
            ("check/verdict.rs", "pub struct Checked; pub fn load() {}"),
            ("disk/mod.rs", "pub use load::load;"),
            ("disk/store.rs", "pub fn read() { super::load() }"),
            ("disk/load.rs", &format!("{code} pub fn load() {{}}")),
        ];
        breaches(&files.map(|(path, code)| (path.to_owned(), code.to_owned())))
    };
    for code in [
        "use crate::check::Checked;",
        "use crate::{\n    base::{text, edit},\n    check::{self as rules},\n}; rules::load();",
        "let verdict = crate::check::load();",
        "use super::super::check; check::load();",
    ] {
        assert_eq!(breaches_of(code), ["disk/load.rs uses check/verdict.rs"]);
    }
    for code in ["use super::store::*;", "super::store::read();"] {
        let mutual = "disk/load.rs and disk/store.rs use each other";
        assert_eq!(breaches_of(code), [mutual]);
    }
    let harmless = r#"use crate::{model::{check, cli}, json}; "crate::check::load";"#;
    assert_eq!(breaches_of(harmless), [""; 0]);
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

/// Only Cargo wants the system's own separators.
#[test]
fn paths_are_printed_with_forward_slashes() {
    let mut files = code();
    files.retain(|(_, code)| code.contains(".display()"));
    let paths = files.iter().map(|(path, _)| path);
    assert_eq!(Vec::from_iter(paths), ["cargo.rs"]);
}
