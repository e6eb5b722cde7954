//! `add` on Khronos' specifications: what is taken out of a release must come back.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{fixed_release_and_specifications, specification_files};
use crate::authoring::entries;
use crate::specs::entries_of;
use crate::support::*;

const GRAMMARS: &str = "include/spirv/unified1";

/// What the release ties to an extension whose specification does not say so.
const FROM_ELSEWHERE: [&str; 7] = [
    // These two are only used there.
    "SPV_GOOGLE_hlsl_functionality1: OpDecorateId: left out",
    "SPV_GOOGLE_hlsl_functionality1: OpDecorateString: left out",
    // Only the revision histories have the provisional capabilities, and each of the two
    // specifications gives the other capability a half of its list.
    "SPV_KHR_ray_query: Capability.RayQueryProvisionalKHR: left out",
    "SPV_KHR_ray_query: Capability.RayTraversalPrimitiveCullingKHR: capabilit",
    "SPV_KHR_ray_tracing: Capability.RayTracingProvisionalKHR: left out",
    "SPV_KHR_ray_tracing: Capability.RayTraversalPrimitiveCullingKHR: capabilit",
    // It is only used there.
    "SPV_KHR_variable_pointers: StorageClass.StorageBuffer: left out",
];

type Entries = BTreeMap<String, Value>;

#[test]
#[ignore = "needs Khronos' data"]
fn no_entry_comes_back_different_without_a_line_that_names_it_and_the_field() {
    let tree = fixed_release_and_specifications();
    let mut disputed = BTreeSet::new();
    for finding in tree.findings("check --specs specs") {
        let rule = text(&finding["rule"]).to_owned();
        disputed.extend(
            entries_of(&finding)
                .into_iter()
                .map(|entry| (rule.clone(), entry)),
        );
    }
    let (mut total, mut missed, mut unexplained) = (0, 0, Vec::new());
    for (title, specification) in specification_files(&tree) {
        let Some(file) = grammar_of(&title, &tree) else {
            continue;
        };
        let (original, mut grammar) = (tree.read(&file), tree.json(&file));
        let removed = own_entries(&grammar, &title, &tree.read(&specification));
        if removed.is_empty() {
            continue;
        }
        let before = entries(&grammar);
        remove(&mut grammar, &removed);
        tree.write_json(&file, &grammar);
        let run = tree.run(&format!("add {specification}"));
        let after = entries(&tree.json(&file));
        tree.write(&file, original);

        total += removed.len();
        let set = if title.starts_with("SPV_") {
            String::new()
        } else {
            title.to_lowercase() + "/"
        };
        for (path, entry) in &removed {
            let Some(fields) = differing_fields(path, &before, &after) else {
                continue;
            };
            missed += 1;
            for (rule, word) in fields {
                let is_told = |line: &str| {
                    line.contains(word)
                        && names(entry).any(|name| line.contains(name.trim_end_matches("INTEL")))
                };
                let is_disputed = disputed.contains(&(rule.to_owned(), format!("{set}{path}")));
                if !is_disputed && !run.err.lines().any(is_told) {
                    unexplained.push(format!("{title}: {path}: {word}"));
                }
            }
        }
    }
    println!("{} of {total} entries came back", total - missed);
    assert!(
        total - missed >= 927,
        "{missed} of {total} did not come back"
    );
    pretty_assertions::assert_eq!(unexplained, FROM_ELSEWHERE);
}

fn grammar_of(title: &str, tree: &Project) -> Option<String> {
    if title.starts_with("SPV_") {
        return Some(format!("{GRAMMARS}/spirv.core.grammar.json"));
    }
    let file = format!("{GRAMMARS}/extinst.{}.grammar.json", title.to_lowercase());
    if tree.path(&file).exists() {
        Some(file)
    } else {
        None
    }
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    items(list).iter().map(text)
}

fn names(entry: &Value) -> impl Iterator<Item = &str> {
    std::iter::once(name(entry)).chain(strings(&entry["aliases"]))
}

/// Those that its text names; in core, only if they list the extension or need only its
/// capabilities. Some entries of this release still end in INTEL where the text has ALTERA.
fn own_entries(grammar: &Value, title: &str, specification: &str) -> Entries {
    let mut all = entries(grammar);
    if !title.starts_with("SPV_") {
        let words: BTreeSet<&str> = specification
            .split(|c: char| !c.is_alphanumeric())
            .collect();
        all.retain(|_, entry| words.contains(name(entry)));
        return all;
    }
    let names_it = |entry: &Value| strings(&entry["extensions"]).any(|name| name == title);
    let is_capability = |path: &str| path.starts_with("Capability.");
    let own_capabilities: BTreeSet<String> = all
        .iter()
        .filter(|(path, entry)| is_capability(path) && names_it(entry))
        .map(|(_, entry)| name(entry).to_owned())
        .collect();
    all.retain(|path, entry| {
        let (own, others): (Vec<&str>, Vec<&str>) =
            strings(&entry["capabilities"]).partition(|name| own_capabilities.contains(*name));
        let is_own = if own.is_empty() || is_capability(path) {
            names_it(entry)
        } else {
            others.is_empty()
        };
        is_own && names(entry).any(|name| specification.contains(name.trim_end_matches("INTEL")))
    });
    all
}

fn remove(grammar: &mut Value, removed: &Entries) {
    list(&mut grammar["instructions"]).retain(|entry| !removed.contains_key(name(entry)));
    let kinds = grammar.get_mut("operand_kinds").into_iter().flat_map(list);
    for kind in kinds.filter(|kind| kind.get("enumerants").is_some()) {
        let prefix = text(&kind["kind"]).to_owned();
        list(&mut kind["enumerants"])
            .retain(|entry| !removed.contains_key(&format!("{prefix}.{}", name(entry))));
    }
}

/// For each field that differs: the rule that compares it, and a word by which `add` speaks of it.
fn differing_fields(
    path: &str,
    before: &Entries,
    after: &Entries,
) -> Option<Vec<(&'static str, &'static str)>> {
    let entry = &before[path];
    let prefix = path.strip_suffix(name(entry)).unwrap();
    let namesake = names(entry).find_map(|name| after.get(&format!("{prefix}{name}")));
    let holder = || {
        let table = after
            .iter()
            .filter(|(path, own)| path.strip_suffix(name(own)) == Some(prefix));
        table
            .map(|(_, own)| own)
            .find(|own| number(own) == number(entry))
    };
    let Some(other) = namesake.or_else(holder) else {
        return Some(vec![("spec-name", "left out")]);
    };
    let shapes = |entry: &Value| -> Vec<_> {
        let operands = items(&entry[keys(entry)[2]]).iter();
        operands
            .map(|own| (own["kind"].clone(), own["quantifier"].clone()))
            .collect()
    };
    // By number, since a capability may come back under another of its names.
    let capabilities = |entry: &Value, all: &Entries| -> BTreeSet<_> {
        let names = strings(&entry["capabilities"]);
        names
            .map(|name| all.get(&format!("Capability.{name}")).map(number))
            .collect()
    };
    let fields = [
        (namesake.is_none(), "spec-name", "name"),
        (number(other) != number(entry), "spec-number", "number"),
        (shapes(other) != shapes(entry), "spec-operands", "operand"),
        (
            capabilities(other, after) != capabilities(entry, before),
            "spec-capabilities",
            "capabilit",
        ),
    ];
    let differing = fields.into_iter().filter(|(differs, ..)| *differs);
    Some(
        differing
            .map(|(_, rule, word)| (rule, word))
            .collect::<Vec<_>>(),
    )
    .filter(|fields| !fields.is_empty())
}
