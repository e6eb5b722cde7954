//! Edits to what a grammar file states and `diff` does not compare: its notice, the values of
//! unknown keys, and the single repeats of an entry in the old dialect.

use std::collections::{BTreeMap, BTreeSet};

use super::edit::edit;
use crate::base::source::Span;
use crate::base::text::join;
use crate::diagnostic::{EntryPath, Finding};
use crate::diff::surviving_units;
use crate::json::{self, Node};
use crate::model::grammar::write;
use crate::model::registry::{Registry, Unit};

/// `touched` has the entries for which `diff` reports a change.
pub fn edits([old, new]: [&Registry; 2], touched: &BTreeSet<EntryPath>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (before, after) in surviving_units(&old.editions, &new.editions) {
        let (span, name) = (after.merged.head(), after.scope.whole());
        let mut compare = |what: &str, values: [String; 2]| {
            if values[0] != values[1] {
                let what = format!("{what} of {name}");
                let values = values.map(|it| Some(it).filter(|it| !it.is_empty()));
                findings.push(edit(span, name.clone(), &what, values));
            }
        };
        compare("the notice", [before, after].map(notice));
        let unknown = [unknown_keys(old, before), unknown_keys(new, after)];
        compare("the content of the unknown keys", unknown);
        if has_classes(before) && !has_classes(after) {
            let uses = ["on every instruction".into(), String::new()];
            compare("the use of classes", uses);
        }
        let old_repeats = repeats(before);
        for (path, (span, primary, text)) in repeats(after) {
            if let Some((_, _, old_text)) = old_repeats.get(&path)
                && *old_text != text
                && !touched.contains(&primary)
            {
                let values = [Some(old_text.clone()), Some(text)];
                findings.push(edit(span, path.clone(), &path.to_string(), values));
            }
        }
    }
    findings
}

/// The words of the copyright notice. Where its lines break does not count.
fn notice(unit: &Unit) -> String {
    let lines = unit.files.iter().flat_map(|file| &file.copyright);
    join(lines.flat_map(|line| line.split_whitespace()), " ")
}

/// `diff` takes a core grammar whose first instructions have no class for the oldest dialect.
fn has_classes(unit: &Unit) -> bool {
    unit.is_core() && !unit.merged.classes.is_empty() && unit.merged.instructions.has_classes()
}

fn unknown_keys(registry: &Registry, unit: &Unit) -> String {
    let mut found = Vec::new();
    for file in unit.files.iter().filter(|file| !file.stray_keys.is_empty()) {
        let keys = BTreeSet::from_iter(file.stray_keys.iter().map(|key| key.span));
        let tree = json::parse_or_empty(&registry.sources[file.span.file]);
        for member in tree.descendants().flat_map(Node::members) {
            if keys.contains(&member.key_span) {
                let value = json::print_line(&member.value);
                found.push(format!("{}: {value}", member.key));
            }
        }
    }
    found.sort();
    found.join(", ")
}

/// Each written entry that has a twin with its number: its place, the entry that both are folded
/// into, and its JSON. Readers of the old dialect take each by itself.
fn repeats(unit: &Unit) -> BTreeMap<EntryPath, (Span, EntryPath, String)> {
    let mut repeats = BTreeMap::new();
    for (list, entry) in unit.written_entries() {
        if entry.aliases.is_empty()
            && let Some(table) = unit.table(list.of.name())
            && let Some(merged) = table.numbered(entry.number.value)
            && !merged.aliases.is_empty()
        {
            let (text, primary) = (write::line(entry, list.of), list.path(&merged.name));
            repeats.insert(list.path(&entry.name), (entry.name.span, primary, text));
        }
    }
    repeats
}
