//! Reads the outputs word by word, and holds them against the names that `naming` lists.

use std::collections::BTreeSet;

use std::fs;
use std::path::Path;

use super::{Class, Language, Namespace, Owner, Symbol};
use crate::base::source::Sources;
use crate::disk::{self, Location, ledger};
use crate::model::registry::link;

struct Listed {
    language: Language,
    namespace: String,
    name: String,
    /// If not, the outputs only use it.
    is_declared: bool,
}

/// The names that `naming` lists for the built-in registry.
fn listed() -> Vec<Listed> {
    let mut sources = Sources::default();
    let input = disk::load(&Location::builtin(), &[], &mut sources).unwrap();
    let (registry, _) = link(&sources, &input);
    let mut listed = Vec::new();
    for namespace in super::namespaces(&registry.editions, &registry.manifest.core) {
        listed.extend(namespace.symbols.iter().map(|symbol| Listed {
            language: namespace.language,
            namespace: namespace.path.join("::"),
            name: symbol.name.to_string(),
            is_declared: !matches!(symbol.owner, Owner::Taken),
        }));
    }
    listed
}

/// Whether no registry may declare the name in the language's outermost scope.
fn is_kept_free(language: Language, name: &str) -> bool {
    let namespace = Namespace {
        language,
        edition: None,
        path: Vec::new(),
        symbols: Vec::new(),
    };
    let symbol = Symbol {
        name: name.into(),
        class: Class::Both,
        owner: Owner::MadeUp,
    };
    namespace.forbids(&symbol).is_some()
}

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

/// The path and text of each committed output of these targets. Another test keeps them fresh.
fn outputs(targets: &[&str]) -> Vec<(String, String)> {
    let out = Path::new(env!("CARGO_MANIFEST_DIR")).join("generated");
    let mut paths = ledger::read(&out).unwrap().unwrap().0;
    paths.retain(|_, target| targets.contains(&target.as_str()));
    let read = |path: String| {
        let text = fs::read_to_string(out.join(&path)).unwrap();
        (path, text)
    };
    paths.into_keys().map(read).collect()
}

/// The names in one of the namespaces of the build files.
fn build_names(namespace: &str) -> BTreeSet<String> {
    let listed = listed().into_iter();
    let wanted = listed.filter(|it| it.language == Language::Build && it.namespace == namespace);
    wanted.map(|it| it.name).collect()
}

/// Fails on a name that is emitted and not known, or known and not emitted.
#[track_caller]
fn assert_agree(languages: &[Language], emitted: BTreeSet<&str>, all_text: BTreeSet<&str>) {
    let mut listed = listed();
    listed.retain(|it| languages.contains(&it.language));
    let known: BTreeSet<&str> = listed.iter().map(|it| it.name.as_str()).collect();
    let unknown: Vec<_> = emitted
        .difference(&known)
        .filter(|name| !is_kept_free(languages[0], name))
        .collect();
    assert!(
        emitted.len() > 1000 && unknown.is_empty(),
        "`naming` does not know {unknown:?}"
    );
    let declared = listed.iter().filter(|it| it.is_declared);
    let absent: Vec<_> = declared
        .map(|it| it.name.as_str())
        .filter(|name| !all_text.contains(name))
        .collect();
    assert!(absent.is_empty(), "no output has {absent:?}");
}

#[test]
fn naming_knows_the_names_of_the_headers() {
    let files = outputs(&["c", "cpp", "cpp11"]);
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
    let all_text = files.iter().flat_map(|(_, text)| self::words(text));
    assert_agree(
        &languages,
        emitted,
        all_text.map(|(_, word)| word).collect(),
    );

    let headers = build_names("headers");
    for (path, _) in files
        .iter()
        .filter(|(path, _)| path.ends_with(".h") && path.contains("unified1"))
    {
        let name = path.rsplit('/').next().unwrap().to_lowercase();
        assert!(headers.contains(&name), "{path}");
    }
}

#[test]
fn naming_knows_the_names_of_the_crate() {
    let files = outputs(&["rust"]);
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
    assert_agree(&[Language::Rust], emitted, all_text);
}

#[test]
#[cfg(feature = "cli")]
fn usable_has_the_names_that_our_own_headers_make_of_sets_kinds_and_extensions() {
    let mut sources = Sources::default();
    let input = disk::load(&Location::builtin(), &[], &mut sources).unwrap();
    let (registry, _) = link(&sources, &input);
    let usable = super::usable(&registry)
        .into_iter()
        .flat_map(|it| it.symbols);
    let mut usable = BTreeSet::from_iter(usable.map(|symbol| symbol.name.into_owned()));
    usable.retain(|name| {
        name.starts_with("SPVREG_")
            || name.starts_with("SpvregSet_")
            || name.starts_with("SpvregKind_")
    });

    let mut parts = Vec::from_iter(registry.offered_extensions().into_keys());
    parts.extend(
        registry
            .current()
            .sets()
            .map(|(set, _)| set.prefix.as_str()),
    );
    let mut emitted = BTreeSet::new();
    for (path, text) in outputs(&["c"]) {
        let is_all_public =
            path.ends_with("/spirv_imports.h") || path.ends_with("/spirv_extensions.h");
        for (_, word) in words(&text) {
            let has_part = || parts.iter().any(|part| word.ends_with(part));
            let is_kind = word.starts_with("SpvregKind_") && !word.ends_with('_');
            if is_kind || (is_all_public && has_part() && !word.starts_with(super::HAS_EXTENSION)) {
                emitted.insert(word.to_owned());
            }
        }
    }
    assert!(emitted.len() > 300);
    assert_eq!(
        Vec::from_iter(emitted.symmetric_difference(&usable)),
        [""; 0]
    );
}

#[test]
fn naming_knows_the_labels() {
    let files = outputs(&["bazel"]);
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
    assert!(emitted.iter().eq(&build_names("labels")), "{emitted:?}");
}
