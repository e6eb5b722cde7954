//! What a new extension adds to the lists of entries that the registry has.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::destination::Destination;
use super::notes::Notes;
use crate::author::Draft;
use crate::author::grammar_editor::Editors;
use crate::base::error::Result;
use crate::model::registry::Registry;
use crate::specs::compare::extensions::lacks_extension;
use crate::specs::link::Linking;

/// Lets the capabilities that are new since `before` enable the entries that the specification
/// restates, and names the extension on a capability that it shares with another.
pub fn add(
    draft: &mut Draft,
    destination: &Destination,
    before: &Registry,
    notes: &mut Notes,
) -> Result<()> {
    let old = before.current().capabilities.all().iter();
    let old = HashSet::from_iter(old.map(|entry| entry.number.value));
    let (registry, specification) = (draft.registry(), destination.specification);
    let linking = Linking::new(registry, [specification]);
    let mut editors = Editors::of(registry);
    let (mut edits, mut remarks) = (Vec::new(), Vec::new());
    for pair in linking.pairs_by_entry().into_iter().map(|pairs| pairs[0]) {
        let (statement, entry) = (pair.statement, pair.entry);
        if !pair.is_certain() || !destination.request.selects(statement) {
            continue;
        }
        let stated = statement
            .capability_words()
            .filter_map(|word| linking.core.capability(word));
        let new = stated.filter(|capability| !old.contains(&capability.number.value));
        let mut capabilities = BTreeSet::from_iter(new.map(|it| it.name.as_str()));
        capabilities.retain(|name| !entry.lists_capability(name));
        // An entry that no capability guards is available anyway.
        let is_guarded = !statement.is_capability() && !entry.capabilities.is_empty();
        let capabilities = Vec::from_iter(capabilities.into_iter().filter(|_| is_guarded));
        let extensions =
            Vec::from_iter(lacks_extension(&linking, pair).then_some(specification.name.as_str()));
        for (key, names) in [("capabilities", capabilities), ("extensions", extensions)] {
            let (path, listed) = (pair.list.path(&entry.name), names.join(", "));
            if names.is_empty() {
                continue;
            } else if !destination.may_edit(registry, entry.span.file) {
                let why = format!("an overlay cannot add {listed} to the {key} of {path}");
                notes.left_out(statement.span(), why);
                continue;
            }
            let editor = editors.editor(entry.span.file)?;
            // Khronos lists first the extension that gives an entry its name.
            let comes_first = key == "extensions"
                && pair.linked.suffixes.is_own(&entry.name)
                && !entry.aliases.is_empty();
            edits.extend(editor.insert_names(entry, key, &names, comes_first));
            remarks.push(format!("added {listed} to the {key} of {path}"));
        }
    }
    draft.remarks.extend(remarks);
    draft.apply(edits)
}
