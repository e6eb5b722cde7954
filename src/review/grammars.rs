//! Edits to what a grammar file states and `diff` does not compare: its notice, the values of
//! unknown keys, and the single repeats of an entry in the old dialect.

use std::collections::{BTreeMap, BTreeSet};

use super::edit::edit;
use crate::base::source::Span;
use crate::base::text::join;
use crate::diagnostic::{EntryPath, Finding};
use crate::diff::pair_units;
use crate::json::{self, Node};
use crate::model::grammar::write;
use crate::model::registry::{Registry, Unit};

/// `touched` has the entries for which `diff` reports a change.
pub fn edits([old, new]: [&Registry; 2], touched: &BTreeSet<EntryPath>) -> Vec<Finding> {
    let twins = old.editions.iter().flat_map(|edition| {
        let twin = new.editions.iter().find(|it| it.name == edition.name);
        twin.map_or(Vec::new(), |twin| pair_units(edition, twin))
    });
    let mut findings = Vec::new();
    for (before, after) in twins.filter_map(|(before, after)| before.zip(after)) {
        let (span, name) = (after.merged.head(), after.scope.whole());
        let mut compare = |what: &str, values: [String; 2]| {
            let values = values
                .each_ref()
                .map(|it| Some(it.as_str()).filter(|it| !it.is_empty()));
            if values[0] != values[1] {
                findings.push(edit(
                    span,
                    name.clone(),
                    &format!("{what} of {name}"),
                    values,
                ));
            }
        };
        compare("the notice", [before, after].map(notice));
        let unknown = [unknown_keys(old, before), unknown_keys(new, after)];
        compare("the content of the unknown keys", unknown);
        if has_classes(before) && !has_classes(after) {
            compare(
                "the use of classes",
                ["on every instruction".into(), String::new()],
            );
        }
        let old_repeats = repeats(before);
        for (path, (span, primary, text)) in repeats(after) {
            if let Some((_, _, old_text)) = old_repeats.get(&path)
                && *old_text != text
                && !touched.contains(&primary)
            {
                let values = [old_text, &text].map(|text| Some(text.as_str()));
                findings.push(edit(span, path.clone(), &path.to_string(), values));
            }
        }
    }
    findings
}

/// Where its lines break is layout.
fn notice(unit: &Unit) -> String {
    let lines = unit.files.iter().flat_map(|file| &file.copyright);
    join(lines.flat_map(|line| line.split_whitespace()), " ")
}

/// `diff` takes a core grammar whose first instructions have no class for the oldest dialect.
fn has_classes(unit: &Unit) -> bool {
    let mut first = unit.merged.instructions.entries.iter().take(2);
    unit.is_core() && !unit.merged.classes.is_empty() && first.any(|it| it.class.is_some())
}

fn unknown_keys(registry: &Registry, unit: &Unit) -> String {
    fn collect(node: &Node, keys: &BTreeSet<Span>, found: &mut Vec<String>) {
        for member in node.members() {
            if keys.contains(&member.key_span) {
                found.push(format!(
                    "{}: {}",
                    member.key,
                    json::print_line(&member.value)
                ));
            }
            collect(&member.value, keys, found);
        }
        node.items()
            .iter()
            .for_each(|item| collect(item, keys, found));
    }
    let mut found = Vec::new();
    for file in unit.files.iter().filter(|file| !file.stray_keys.is_empty()) {
        let tree = json::parse(&registry.sources[file.span.file]).unwrap_or(Node::object());
        collect(
            &tree,
            &file.stray_keys.iter().map(|key| key.span).collect(),
            &mut found,
        );
    }
    found.sort();
    found.join(", ")
}

/// Each written entry that has a twin with its number: its place, the entry that both are folded
/// into, and its JSON. Readers of the old dialect take each by itself.
fn repeats(unit: &Unit) -> BTreeMap<EntryPath, (Span, EntryPath, String)> {
    let mut repeats = BTreeMap::new();
    for (list, entry) in unit
        .written_entries()
        .filter(|(_, it)| it.aliases.is_empty())
    {
        let merged = match list.kind() {
            Some(kind) => unit.kind(&kind.name).map(|kind| &kind.enumerants),
            None => Some(&unit.merged.instructions),
        };
        let merged = merged.and_then(|table| table.numbered(entry.number.value));
        if let Some(merged) = merged.filter(|it| !it.aliases.is_empty()) {
            let text = write::line(entry, list.of);
            repeats.insert(
                list.path(&entry.name),
                (entry.name.span, list.path(&merged.name), text),
            );
        }
    }
    repeats
}
