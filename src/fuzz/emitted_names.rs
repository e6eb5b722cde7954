//! Reads the outputs word by word, and holds them against the names that `naming` lists.

use std::collections::BTreeSet;

use crate::base::source::Sources;
use crate::check::{self, Checked};
use crate::disk::{self, Location};
use crate::generate::{Plan, Request, Targets};
use crate::model::naming::{self, Class, Language, Owner, Symbol};

/// The identifiers of C or Rust text, each with the one token before it.
fn words(mut rest: &str) -> Vec<(&str, &str)> {
    let (mut words, mut previous) = (Vec::new(), "");
    let skipped = [
        ("//", "\n"),
        ("/*", "*/"),
        ("#include", "\n"),
        ("#pragma", "\n"),
        // An associated type, which shares no scope.
        ("type Error", "="),
        ("#[doc = concat!", "\n"),
        ("#[", "]"),
        ("'\"", "'"),
    ];
    while let Some(first) = rest.chars().next() {
        let length =
            if let Some((open, close)) = skipped.iter().find(|(open, _)| rest.starts_with(open)) {
                rest[open.len()..]
                    .find(close)
                    .map_or(rest.len(), |at| open.len() + at + close.len())
            } else if first == '"' {
                let mut ends = rest.match_indices('"').skip(1);
                ends.find(|(at, _)| !rest[..*at].ends_with('\\')).unwrap().0 + 1
            } else {
                let word = rest
                    .find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
                    .unwrap_or(rest.len());
                let token = &rest[..word.max(first.len_utf8())];
                if first.is_ascii_alphabetic() || first == '_' {
                    words.push((previous, token));
                }
                if !first.is_whitespace() {
                    previous = token;
                }
                token.len()
            };
        rest = &rest[length..];
    }
    words
}

/// The path and text of each output of the built-in registry.
fn outputs(target_names: &[&'static str]) -> (Checked, Vec<(String, String)>) {
    let mut sources = Sources::default();
    let registry = check::load(&Location::builtin(), &[], &mut sources)
        .unwrap()
        .into_checked()
        .unwrap();
    let templates = disk::load_templates(None, &mut sources).unwrap();
    let targets = Targets::read(&sources, &templates).unwrap();
    let request = Request {
        targets: target_names.to_vec(),
        ..Request::default()
    };
    let plan = Plan::new(&registry, &targets, &request).unwrap();
    let files = plan
        .files
        .iter()
        .map(|file| (file.path.clone(), file.text.to_string()))
        .collect();
    drop(plan);
    (registry, files)
}

/// Fails on a name that is emitted and not known, or known and not emitted.
#[track_caller]
fn assert_agree(
    registry: &Checked,
    languages: &[Language],
    emitted: BTreeSet<&str>,
    all_text: BTreeSet<&str>,
) {
    let mut namespaces = naming::namespaces(&registry.editions, &registry.manifest.core);
    namespaces.retain(|namespace| languages.contains(&namespace.language));
    let symbols = || namespaces.iter().flat_map(|namespace| &namespace.symbols);
    let known: BTreeSet<&str> = symbols().map(|symbol| symbol.name.as_ref()).collect();
    let is_kept_free = |name: &str| {
        namespaces[0]
            .forbids(&Symbol {
                name: name.into(),
                class: Class::Both,
                owner: Owner::MadeUp,
            })
            .is_some()
    };
    let unknown: Vec<_> = emitted
        .difference(&known)
        .filter(|name| !is_kept_free(name))
        .collect();
    assert!(
        emitted.len() > 1000 && unknown.is_empty(),
        "`naming` does not know {unknown:?}"
    );
    let declared = symbols().filter(|symbol| !matches!(symbol.owner, Owner::Taken));
    let absent: Vec<_> = declared
        .map(|symbol| symbol.name.as_ref())
        .filter(|name| !all_text.contains(name))
        .collect();
    assert!(absent.is_empty(), "no output has {absent:?}");
}

#[test]
fn naming_knows_the_names_of_the_headers() {
    let (registry, files) = outputs(&["c", "cpp", "cpp11"]);
    let words: Vec<_> = files
        .iter()
        .flat_map(|(path, text)| {
            // In these two, registry names are the arguments of macros, which paste or quote them.
            let has_macros =
                path.ends_with("/spirv_tables.h") || path.ends_with("/spirv_lists.inc");
            words(text)
                .into_iter()
                .filter(move |(before, _)| !(has_macros && ["(", ","].contains(before)))
        })
        .collect();
    // Local variables and fields start in lower case, and can hide nothing that matters.
    let is_global = |(before, word): &&(&str, &str)| {
        word.starts_with(char::is_uppercase)
            || ["define", "namespace", "enum", "struct"].contains(before)
    };
    let emitted = words
        .iter()
        .filter(is_global)
        .map(|(_, word)| *word)
        .collect();
    let languages = [Language::C, Language::Cpp, Language::Cpp11];
    assert_agree(
        &registry,
        &languages,
        emitted,
        words.iter().map(|(_, word)| *word).collect(),
    );

    let namespaces = naming::namespaces(&registry.editions, &registry.manifest.core);
    let headers = namespaces
        .iter()
        .find(|namespace| namespace.path == ["headers"])
        .unwrap();
    for (path, _) in files
        .iter()
        .filter(|(path, _)| path.ends_with(".h") && path.contains("unified1"))
    {
        let name = path.rsplit('/').next().unwrap().to_lowercase();
        assert!(
            headers.symbols.iter().any(|symbol| symbol.name == name),
            "{path}"
        );
    }
}

#[test]
fn naming_knows_the_names_of_the_crate() {
    let (registry, files) = outputs(&["rust"]);
    let mut emitted = BTreeSet::new();
    for (path, text) in &files {
        // The code that shares a scope with names from the registry.
        let is_shared = ["src/enums.rs", "src/macros.rs", "src/sets/"]
            .iter()
            .any(|part| path.contains(part));
        if is_shared {
            let bare = words(text).into_iter().filter(|(before, word)| {
                word.starts_with(char::is_uppercase) && ![":", "'", "$"].contains(before)
            });
            emitted.extend(bare.map(|(_, word)| word));
        }
        for (at, opening) in ["impl $name {", "impl Op {", "impl Capability {"]
            .iter()
            .flat_map(|opening| text.match_indices(opening))
        {
            let indent = &text[text[..at].rfind('\n').unwrap()..at];
            let block = text[at + opening.len()..]
                .split(&format!("{indent}}}"))
                .next()
                .unwrap();
            emitted.extend(
                words(block)
                    .into_iter()
                    .filter(|(before, _)| *before == "fn")
                    .map(|(_, word)| word),
            );
        }
    }
    let all_text = files
        .iter()
        .flat_map(|(_, text)| words(text))
        .map(|(_, word)| word)
        .collect();
    assert_agree(&registry, &[Language::Rust], emitted, all_text);
}

#[test]
fn naming_knows_the_labels() {
    let (registry, files) = outputs(&["bazel"]);
    let (_, build) = files
        .iter()
        .find(|(path, _)| path == "BUILD.bazel")
        .unwrap();
    let rules = build
        .split("name = \"")
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap());
    let exported = build
        .split("exports_files([")
        .nth(1)
        .unwrap()
        .split(']')
        .next()
        .unwrap();
    let emitted: BTreeSet<&str> = rules
        .chain(exported.split('"').skip(1).step_by(2))
        .collect();
    let namespaces = naming::namespaces(&registry.editions, &registry.manifest.core);
    assert_eq!(
        emitted,
        namespaces[0]
            .symbols
            .iter()
            .map(|symbol| symbol.name.as_ref())
            .collect()
    );
}
