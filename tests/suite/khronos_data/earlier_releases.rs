//! Each specification, added to the last release that lacks it.

use std::collections::{BTreeMap, BTreeSet};

use pretty_assertions::assert_eq;
use serde_json::Value;

use super::{specification_files, specifications, tags};
use crate::authoring::entries;
use crate::specs::entries_of;
use crate::support::*;

/// A new kind gets the title of its table as its name. Khronos gave these three kinds shorter names.
const NAMED_BY_TITLE: [&str; 3] = [
    "Decoration.CacheControlLoadINTEL: LiteralInteger LoadCacheControls",
    "Decoration.CacheControlStoreINTEL: LiteralInteger StoreCacheControls",
    "OpCooperativeMatrixReduceEXT: IdResultType IdResult IdRef CooperativeMatrixReduceMode IdRef",
];

/// By kind and number, since a later release may have renamed an entry.
fn numbered(grammar: &Value) -> BTreeMap<(String, u64), Value> {
    let key = |path: &str, entry: &Value| {
        let kind = path.strip_suffix(name(entry)).unwrap();
        (kind.to_owned(), number(entry))
    };
    let entries = entries(grammar).into_iter();
    entries.map(|(path, it)| (key(&path, &it), it)).collect()
}

fn kinds(entry: &Value) -> Vec<&str> {
    let operands = items(&entry[keys(entry)[2]]).iter();
    operands.map(|operand| text(&operand["kind"])).collect()
}

/// The predicates that hold for an instruction by its class or by its name.
fn predicates<'a>(facts: &'a Value, entry: &Value) -> BTreeSet<&'a String> {
    let selects = |selector: &Value| match text(selector).strip_suffix('*') {
        Some(start) => name(entry).starts_with(start),
        None => *selector == entry["class"] || selector == name(entry),
    };
    let all = facts["core"]["predicates"].as_object().unwrap().iter();
    let holding = all.filter(|(_, selectors)| items(selectors).iter().any(selects));
    holding.map(|(name, _)| name).collect()
}

/// Oldest first. Tags such as `1.5.4` came before those of the SDK.
fn in_order(releases: &Project) -> Vec<String> {
    let folders = std::fs::read_dir(releases.path("releases")).unwrap();
    let mut tags = Vec::from_iter(folders.map(|it| it.unwrap().file_name().into_string().unwrap()));
    tags.retain(|tag| tag.contains("sdk-") || tag.starts_with("1."));
    tags.sort_by_key(|tag| {
        let numbers = tag
            .split(['.', '-'])
            .filter_map(|it| it.parse::<u32>().ok());
        (tag.contains("sdk-"), Vec::from_iter(numbers), tag.len())
    });
    tags
}

#[test]
#[ignore = "needs Khronos' data"]
fn add_writes_no_predicate_or_operand_kind_that_khronos_lacks() {
    let (releases, project) = (tags(), specifications());
    project.copy_in(&repository("registry"), "registry");
    let facts = project.json(FACTS);
    let findings = project.findings("check --specs specs");
    let disputes = findings.iter().filter(|it| it["rule"] == "spec-operands");
    let disputed = BTreeSet::from_iter(disputes.flat_map(entries_of));
    let tags = in_order(&releases);
    let (mut tried, mut written, mut wrong) = (0, 0, Vec::new());
    for (title, specification) in specification_files(&project) {
        let (file, set) = match title.starts_with("SPV_") {
            true => ("spirv.core.grammar.json".to_owned(), String::new()),
            false => {
                let mut sets = facts["sets"].as_object().unwrap().iter();
                let is_meant =
                    |it: &Value| text(&it["import"]).trim_end_matches(".{version}") == title;
                let set = sets.find(|(_, it)| is_meant(it)).unwrap().0.clone();
                (format!("extinst.{set}.grammar.json"), set + "/")
            }
        };
        let path = format!("include/spirv/unified1/{file}");
        let lacks_it = |tag: &&String| {
            let text = std::fs::read_to_string(releases.path(&format!("releases/{tag}/{path}")));
            !text.is_ok_and(|text| !set.is_empty() || text.contains(&format!("\"{title}\"")))
        };
        let Some(tag) = tags.iter().rfind(lacks_it) else {
            continue;
        };
        let tree = Project::empty();
        tree.copy_in(&releases.path(&format!("releases/{tag}")), ".");
        let read = || match tree.path(&path).exists() {
            true => numbered(&tree.json(&path)),
            false => BTreeMap::new(),
        };
        let before = read();
        tree.run(&format!("add {}", project.path(&specification).display()));
        let khronos = numbered(&project.json(&format!("registry/unified1/{file}")));
        tried += 1;
        for (key, ours) in read().iter().filter(|it| !before.contains_key(it.0)) {
            let Some(theirs) = khronos.get(key) else {
                continue;
            };
            written += 1;
            let entry = format!("{set}{}{}", key.0, name(theirs));
            if !predicates(&facts, ours).is_subset(&predicates(&facts, theirs)) {
                wrong.push(format!("{entry}: the class {}", ours["class"]));
            }
            if kinds(ours) != kinds(theirs) && !disputed.contains(&entry) {
                wrong.push(format!("{entry}: {}", kinds(ours).join(" ")));
            }
        }
    }
    println!("{tried} specifications gave {written} of Khronos' entries");
    assert_eq!(wrong, NAMED_BY_TITLE);
    assert!(tried > 100 && written > 500, "{tried} {written}");
}
