//! Edits to the manifests and the facts. They are compared as JSON, value by value, so a key that
//! the format gains is an edit until `is_listed` says otherwise.

use std::collections::{BTreeMap, BTreeSet};

use super::edit::edit;
use crate::base::source::{FileId, Span};
use crate::check::PrimaryNames;
use crate::diagnostic::{Finding, Scope};
use crate::json::{self, Node, Value};
use crate::model::manifest::{FACTS_FILE_NAME, FILE_NAME};
use crate::model::registry::Registry;

/// Lists whose order means nothing. Each item is compared by itself.
const UNORDERED: [&str; 10] = [
    "targets",
    "keep",
    "also",
    "predicates",
    "rust_predicates",
    "rust_prefixed",
    "needs_no_version",
    "plain_kinds",
    "hand_kept_sets",
    "known_faults",
];

/// Where a value stands.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    keys: Vec<String>,
    /// In an unordered list, the item itself.
    item: Option<String>,
    /// Which file it is in, or empty for a value that may move between the files.
    file: String,
}

/// For each place, what the files state there, the lowest layer first.
type Values = BTreeMap<Place, Vec<(String, Span)>>;

pub fn edits(sides: [&Registry; 2], names: &PrimaryNames) -> Vec<Finding> {
    let lone = lone_manifest(sides);
    let [before, after] = sides.map(|side| values(side, lone, names));
    let text = |values: &Values, place: &Place| {
        let texts = values.get(place)?.iter().map(|(text, _)| text);
        Some(crate::base::text::join(texts, ", then "))
    };
    let mut findings = Vec::new();
    if lone.is_some() {
        let text = |side: &Registry| {
            let tree = json::parse(&side.sources[side.input.base.manifest?]);
            Some(json::print_line(&tree.ok()?))
        };
        let (span, entry) = (sides[1].manifest_head(), Scope::default().other(FILE_NAME));
        findings.push(edit(span, entry, FILE_NAME, sides.map(text)));
    }
    for place in BTreeSet::from_iter(before.keys().chain(after.keys())) {
        let texts = [text(&before, place), text(&after, place)];
        let values = texts.each_ref().map(Option::as_deref);
        let [old, new] = values.map(|text| text.map(|text| names.respell(text)));
        if old == new || is_listed(&place.keys, values, sides) {
            continue;
        }
        let key = place.keys.join(".");
        let what = match (&place.item, place.file.as_str()) {
            (None, "") => format!("`{key}`"),
            (None, file) => format!("`{key}` in {file}"),
            (Some(_), file) => format!("an item of `{key}` in {file}"),
        };
        let stated = after.get(place).and_then(|values| values.last());
        let span = stated.map_or(sides[1].manifest_head(), |(_, span)| *span);
        findings.push(edit(span, Scope::default().other(&key), &what, texts));
    }
    findings
}

/// The registry's manifest, if only one side has one. It is then a single edit.
pub fn lone_manifest([old, new]: [&Registry; 2]) -> Option<FileId> {
    old.input.base.manifest.xor(new.input.base.manifest)
}

fn is_listed(
    keys: &[String],
    values: [Option<&str>; 2],
    sides @ [old, new]: [&Registry; 2],
) -> bool {
    let version_of = |side: &Registry, name: &str| {
        let (_, unit) = side.current().sets().find(|(set, _)| set.name == name)?;
        Some(unit.merged.import_version())
    };
    match Vec::from_iter(keys.iter().map(String::as_str))[..] {
        ["extensions", name, ..] => {
            let [was, is] = sides.map(|side| side.offered_extensions().contains_key(name));
            !old.manifest.extensions.contains_key(name) || (!was && is)
        }
        ["sets", name, ..] if version_of(old, name).is_none() => version_of(new, name).is_some(),
        ["sets", name, "rolling", "added", version] => {
            values[0].is_none() && version.parse().ok() > version_of(old, name)
        }
        ["release"] | ["generate", "crate_version"] => rises(values),
        // `import` changes this digest together with `release`.
        ["imported"] => rises(sides.map(|side| side.manifest.named_release())),
        _ => false,
    }
}

/// Whether the second version differs from the first in its numbers alone, and is higher.
fn rises(versions: [Option<&str>; 2]) -> bool {
    let [Some(old), Some(new)] = versions else {
        return false;
    };
    let numbers = |version: &str| {
        let parts = version.split(|c: char| !c.is_ascii_digit());
        Vec::from_iter(parts.filter_map(|part| part.parse::<u64>().ok()))
    };
    let [old_rest, new_rest] = [old, new].map(|it| it.replace(|c: char| c.is_ascii_digit(), ""));
    old_rest == new_rest && numbers(new) > numbers(old)
}

fn values(registry: &Registry, skipped: Option<FileId>, names: &PrimaryNames) -> Values {
    let input = &registry.input;
    let mut files = vec![(input.facts.file, FACTS_FILE_NAME.to_owned())];
    files.extend(input.base.manifests().map(|it| (it, FILE_NAME.to_owned())));
    for (number, overlay) in (1..).zip(&input.overlays) {
        let name = format!("the {FILE_NAME} of overlay {number}");
        files.extend(overlay.manifests().map(|it| (it, name.clone())));
    }
    files.retain(|(file, _)| Some(*file) != skipped);
    let mut values = Values::new();
    for (file, name) in files {
        let tree = json::parse_or_empty(&registry.sources[file]);
        for member in tree.members() {
            let place = |file: &str| Place {
                keys: vec![member.key.to_string()],
                item: None,
                file: file.to_owned(),
            };
            match member.key.as_ref() {
                // `waivers` compares these, and a file of another format is not read.
                "waivers" | "format" => {}
                // Whether the list exists matters: without it, every known fault of every release
                // is excused. `waivers` compares its items.
                "faults_at_adoption" => {
                    let stated = ("a list".to_owned(), member.key_span);
                    values.entry(place(&name)).or_default().push(stated);
                }
                "extensions" | "sets" => collect(&member.value, place(""), names, &mut values),
                _ => collect(&member.value, place(&name), names, &mut values),
            }
        }
    }
    values
}

fn collect(node: &Node, place: Place, names: &PrimaryNames, values: &mut Values) {
    let is_unordered = place.keys.iter().any(|it| UNORDERED.contains(&it.as_str()));
    let mut add = |place, node: &Node| {
        let stated = values.entry(place).or_default();
        stated.push((sorted_text(node), node.span));
    };
    match &node.value {
        Value::Object(members) => {
            for member in members {
                let mut inner = place.clone();
                inner.keys.push(member.key.to_string());
                collect(&member.value, inner, names, values);
            }
        }
        Value::Array(items) if is_unordered && !items.is_empty() => {
            for item in items {
                let mut inner = place.clone();
                inner.item = Some(names.respell(&sorted_text(item)));
                add(inner, item);
            }
        }
        _ => add(place, node),
    }
}

fn sorted_text(node: &Node) -> String {
    fn sort(node: &mut Node) {
        node.members_mut().sort_by(|a, b| a.key.cmp(&b.key));
        node.items_mut().iter_mut().for_each(sort);
    }
    let mut node = node.clone();
    sort(&mut node);
    json::print_line(&node)
}
