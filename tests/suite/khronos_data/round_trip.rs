//! `add` on Khronos' specifications: what is taken out of a release must come back.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{specifications, tags};
use crate::authoring::entries;
use crate::support::*;

const RELEASE: &str = "releases/vulkan-sdk-1.4.350.0";
const GRAMMARS: &str = "include/spirv/unified1";

/// What the release ties to an extension whose specification does not say so.
const FROM_ELSEWHERE: [&str; 4] = [
    // These two are only used there.
    "SPV_GOOGLE_hlsl_functionality1: OpDecorateId",
    "SPV_GOOGLE_hlsl_functionality1: OpDecorateString",
    // Only its revision history has this one.
    "SPV_KHR_ray_tracing: Capability.RayTracingProvisionalKHR",
    // SPV_KHR_ray_query makes it imply a second capability.
    "SPV_KHR_ray_tracing: Capability.RayTraversalPrimitiveCullingKHR",
];

type Entries = BTreeMap<String, Value>;

#[test]
#[ignore = "needs Khronos' data"]
fn nine_entries_in_ten_come_back_and_the_others_are_explained() {
    let (specs, releases) = (specifications(), tags());
    let tree = Project::empty();
    tree.copy_in(&releases.path(&format!("{RELEASE}/{GRAMMARS}")), GRAMMARS);
    tree.write(
        "include/spirv/spir-v.xml",
        releases.read(&format!("{RELEASE}/include/spirv/spir-v.xml")),
    );
    let findings = tree.findings(&format!("check --specs {}", specs.path("").display()));
    let disputed: BTreeSet<&str> = findings
        .iter()
        .filter(|finding| text(&finding["rule"]).starts_with("spec-"))
        .filter_map(|finding| finding["entry"].as_str())
        .collect();

    let (mut total, mut missed, mut unexplained) = (0, 0, Vec::new());
    for (path, bytes) in specs.files("") {
        let Some(title) = path.rsplit('/').next().unwrap().strip_suffix(".asciidoc") else {
            continue;
        };
        let Some(file) = grammar_of(title, &tree) else {
            continue;
        };
        let original = tree.read(&file);
        let mut grammar = tree.json(&file);
        let removed = own_entries(&grammar, title, &String::from_utf8_lossy(&bytes));
        if removed.is_empty() {
            continue;
        }
        remove(&mut grammar, &removed);
        tree.write_json(&file, &grammar);
        let run = tree
            .run(&format!("add {}", specs.path(&path).display()))
            .exits(0);
        let after = entries(&tree.json(&file));
        tree.write(&file, original);

        total += removed.len();
        for (path, entry) in removed
            .iter()
            .filter(|(path, _)| !is_back(path, &removed, &after))
        {
            missed += 1;
            let is_listed = names(entry).any(|name| run.err.contains(name));
            if !is_listed && !disputed.contains(path.as_str()) {
                unexplained.push(format!("{title}: {path}"));
            }
        }
    }
    println!("{} of {total} entries came back", total - missed);
    assert!(
        total > 700 && missed * 10 <= total,
        "{missed} of {total} did not come back"
    );
    assert_eq!(unexplained, FROM_ELSEWHERE);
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

/// Under its name or an alias, with the same number, operand kinds, quantifiers and capabilities.
fn is_back(path: &str, removed: &Entries, after: &Entries) -> bool {
    let entry = &removed[path];
    let prefix = path.strip_suffix(name(entry)).unwrap();
    let primary = |capability: &str| {
        let mut capabilities = removed
            .iter()
            .filter(|(path, _)| path.starts_with("Capability."));
        let owner = capabilities.find(|(_, entry)| names(entry).any(|name| name == capability));
        owner
            .map_or(capability, |(_, entry)| name(entry))
            .to_owned()
    };
    let meaning = |entry: &Value| {
        let operands = items(&entry[keys(entry)[2]]).iter();
        let shapes: Vec<_> = operands
            .map(|operand| (operand["kind"].clone(), operand["quantifier"].clone()))
            .collect();
        let capabilities: BTreeSet<String> = strings(&entry["capabilities"]).map(primary).collect();
        (number(entry), shapes, capabilities)
    };
    let namesake = names(entry).find_map(|name| after.get(&format!("{prefix}{name}")));
    namesake.is_some_and(|other| meaning(other) == meaning(entry))
}
