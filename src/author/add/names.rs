//! The names that a specification gives to entries which the registry has.

use foldhash::{HashMap, HashSet};

use super::destination::{Destination, refuse_frozen};
use super::notes::Notes;
use crate::author::grammar_editor::{Editors, GrammarEditor};
use crate::author::{Draft, rename};
use crate::base::edit::Edit;
use crate::base::error::Result;
use crate::json::{self, Node};
use crate::model::registry::Registry;
use crate::specs::link::{Linking, Pair};

/// What one entry gains.
struct NewNames<'a> {
    pair: Pair<'a>,
    /// It may be an alias so far.
    primary: Option<&'a str>,
    aliases: Vec<&'a str>,
}

/// A name that differs from an entry's only in its suffix becomes an alias or, if it is the more
/// official one, the entry's name. With `--update`, so does any name that is no less official.
pub fn add(draft: &mut Draft, destination: &Destination, notes: &mut Notes) -> Result<()> {
    let registry = draft.shared_registry();
    let linking = Linking::new(&registry, [destination.specification]);
    let mut changes = Vec::new();
    for pairs in linking.pairs_by_entry() {
        let pairs: Vec<Pair> = pairs
            .into_iter()
            .filter(|pair| pair.statement.agrees_in_number())
            .collect();
        changes.extend(new_names(&linking, &pairs, destination.request.update));
    }
    changes
        .iter()
        .try_for_each(|change| refuse_frozen(change.pair.list.unit))?;
    let (own, foreign): (Vec<_>, Vec<_>) = changes
        .into_iter()
        .partition(|change| destination.may_edit(&registry, change.pair.entry.span.file));
    change_in_place(draft, &registry, &own)?;
    add_private_aliases(draft, destination, &foreign, notes)
}

fn new_names<'a>(linking: &Linking, pairs: &[Pair<'a>], update: bool) -> Option<NewNames<'a>> {
    let pair = *pairs.iter().find(|pair| !pair.statement.is_restated)?;
    let Pair {
        linked,
        statement,
        entry,
        ..
    } = pair;
    let suffixes = linked.suffixes;
    // A row that names an unknown capability may have its cells mixed up.
    let may_rename = update
        && statement
            .capability_words()
            .all(|word| linking.capability(word).is_some());
    let is_synonym =
        statement.is_synonym_of(entry) || statement.names().any(|name| entry.is_called(name.value));
    let is_welcome = |name: &&str| {
        let is_promotion = entry
            .names()
            .any(|own| suffixes.differ_by_suffix(own, name));
        !entry.is_called(name)
            && !entry.names().any(|own| suffixes.drops_suffix(name, own))
            && (is_promotion || is_synonym || may_rename)
    };
    let mut aliases: Vec<&str> = statement
        .names()
        .map(|name| name.value)
        .filter(is_welcome)
        .collect();

    let states_primary = pairs
        .iter()
        .flat_map(|pair| pair.statement.names())
        .any(|name| entry.name.value == name.value);
    let may_tie = may_rename && !states_primary && !statement.is_synonym_of(entry);
    let old_rank = suffixes.rank(&entry.name);
    let is_better = |name: &&str| {
        suffixes.rank(name) < old_rank || (may_tie && suffixes.rank(name) == old_rank)
    };
    let known = Some(statement.name)
        .filter(|name| update && entry.is_called(name) && !entry.overlay_aliases.contains(*name));
    let candidates = known.into_iter().chain(aliases.iter().copied());
    let primary = candidates
        .filter(is_better)
        .min_by_key(|name| suffixes.rank(name));
    aliases.retain(|name| Some(*name) != primary);
    (primary.is_some() || !aliases.is_empty()).then_some(NewNames {
        pair,
        primary,
        aliases,
    })
}

/// `rename` reads the registry again for each name, so it gets only those that need all its care:
/// a repeated entry, and one that a manifest speaks of.
fn change_in_place(draft: &mut Draft, registry: &Registry, changes: &[NewNames]) -> Result<()> {
    let manifests = || registry.input.layers().flat_map(|layer| layer.manifests());
    let mut editors = Editors::of(registry);
    let (mut edits, mut left, mut capabilities) = (Vec::new(), Vec::new(), HashMap::default());
    for NewNames {
        pair,
        primary,
        aliases,
    } in changes
    {
        let (entry, path) = (pair.entry, pair.list.path(&pair.entry.name));
        let editor = editors.editor(entry.span.file)?;
        draft.remarks.extend(
            aliases
                .iter()
                .map(|alias| format!("gave {path} the alias {alias}")),
        );
        let mut aliases = aliases.clone();
        let is_in_manifest =
            || manifests().any(|file| registry.sources[file].text.contains(entry.name.as_str()));
        match *primary {
            Some(name) if editor.repeats_entries || is_in_manifest() => left.push((path, name)),
            Some(name) => {
                edits.push(Edit::new(entry.name.span, json::quote(name)));
                match entry.aliases.iter().find(|alias| alias.as_str() == name) {
                    Some(alias) => edits.push(Edit::new(alias.span, json::quote(&entry.name))),
                    None => aliases.insert(0, &entry.name),
                }
                if pair.statement.is_capability() {
                    capabilities.insert(entry.name.as_str(), name);
                }
                draft.remarks.push(format!(
                    "renamed {path} to {name}; the old name is an alias"
                ));
            }
            None => {}
        }
        if editor.repeats_entries {
            edits.extend(
                aliases
                    .iter()
                    .filter_map(|alias| editor.repeat(entry, alias, false)),
            );
        } else if !aliases.is_empty() {
            edits.extend(editor.extend(entry, "aliases", &aliases));
        }
    }
    for (_, record) in registry
        .current()
        .units
        .iter()
        .flat_map(|unit| unit.written_entries())
    {
        let renamed = record
            .capabilities
            .iter()
            .filter_map(|old| Some((old.span, *capabilities.get(old.as_str())?)));
        let renamed =
            renamed.filter(|(_, new)| record.capabilities.iter().all(|own| own.as_str() != *new));
        edits.extend(renamed.map(|(span, new)| Edit::new(span, json::quote(new))));
    }
    draft.apply(edits)?;
    left.into_iter()
        .try_for_each(|(path, name)| rename::rename(draft, &path.to_string(), name))
}

/// An overlay can give an entry of the registry an alias, and no other name.
fn add_private_aliases(
    draft: &mut Draft,
    destination: &Destination,
    changes: &[NewNames],
    notes: &mut Notes,
) -> Result<()> {
    let mut done = HashSet::default();
    for list in changes
        .iter()
        .map(|change| change.pair.list)
        .filter(|list| done.insert(list.path("")))
    {
        let mut records = Vec::new();
        for NewNames {
            pair,
            primary,
            aliases,
        } in changes
            .iter()
            .filter(|own| std::ptr::eq(own.pair.list.table, list.table))
        {
            let (entry, path) = (pair.entry, list.path(&pair.entry.name));
            if let Some(name) = primary.filter(|_| destination.request.update) {
                notes.left_out(
                    pair.statement.span(),
                    format!("an overlay cannot make {name} the name of {path}"),
                );
            }
            let names: Vec<&str> = primary
                .iter()
                .chain(aliases)
                .copied()
                .filter(|name| !entry.is_called(name))
                .collect();
            draft.remarks.extend(
                names
                    .iter()
                    .map(|name| format!("gave {path} the alias {name}")),
            );
            let mut record = Node::object();
            record.set(list.of.name_key(), Node::string(entry.name.as_str()));
            record.set(
                "aliases",
                Node::array(names.iter().map(|name| Node::string(*name))),
            );
            records.extend((!names.is_empty()).then_some(record));
        }
        if !records.is_empty() {
            let file = destination.file_for(draft, &list.unit.scope.of, list.kind_name())?;
            let edit =
                GrammarEditor::of(draft.registry(), file)?.insert_records(list.of, None, records);
            draft.apply(vec![edit])?;
        }
    }
    Ok(())
}
