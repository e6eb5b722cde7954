//! What a new extension adds to the lists of entries that the registry has.

use foldhash::HashSet;

use super::destination::Destination;
use super::notes::Notes;
use crate::author::Draft;
use crate::author::grammar_editor::Editors;
use crate::base::error::Result;
use crate::model::registry::Registry;
use crate::specs::compare::extensions::lacks_extension;
use crate::specs::link::{Linking, Pair};

/// Lets the capabilities that are new since `before` enable the entries that the specification
/// restates, and names the extension on a capability that it shares with another.
pub fn add(
    draft: &mut Draft,
    destination: &Destination,
    before: &Registry,
    notes: &mut Notes,
) -> Result<()> {
    let old: HashSet<u32> = before
        .current()
        .capabilities
        .all()
        .iter()
        .map(|entry| entry.number.value)
        .collect();
    let (registry, specification) = (draft.registry(), destination.specification);
    let linking = Linking::new(registry, [specification]);
    let mut editors = Editors::of(registry);
    let (mut edits, mut remarks) = (Vec::new(), Vec::new());
    for pair in linking.pairs_by_entry().into_iter().map(|pairs| pairs[0]) {
        let Pair {
            linked,
            statement,
            list,
            entry,
        } = pair;
        if !statement.agrees_in_number() || pair.is_doubtful() {
            continue;
        }
        let stated = statement
            .capability_words()
            .filter_map(|word| linking.core.capability(word));
        let new = stated.filter(|capability| !old.contains(&capability.number.value));
        let is_listed = |name: &&str| entry.capabilities.iter().any(|own| own.as_str() == *name);
        let mut capabilities: Vec<&str> = new.map(|capability| capability.name.as_str()).collect();
        // An entry that no capability guards is available anyway.
        capabilities.retain(|name| {
            !statement.is_capability() && !entry.capabilities.is_empty() && !is_listed(name)
        });
        capabilities.sort_unstable();
        capabilities.dedup();
        let extensions =
            Vec::from_iter(lacks_extension(&linking, pair).then_some(specification.name.as_str()));
        for (key, names) in [("capabilities", capabilities), ("extensions", extensions)] {
            let (path, listed) = (list.path(&entry.name), names.join(", "));
            if names.is_empty() {
                continue;
            } else if !destination.may_edit(registry, entry.span.file) {
                notes.left_out(
                    statement.span(),
                    format!("an overlay cannot add {listed} to the {key} of {path}"),
                );
                continue;
            }
            let editor = editors.editor(entry.span.file)?;
            // Khronos lists first the extension that gives an entry its name.
            let comes_first = key == "extensions"
                && linked.suffixes.is_own(&entry.name)
                && !entry.aliases.is_empty();
            edits.extend(editor.insert_names(entry, key, &names, comes_first));
            remarks.push(format!("added {listed} to the {key} of {path}"));
        }
    }
    draft.remarks.extend(remarks);
    draft.apply(edits)
}
