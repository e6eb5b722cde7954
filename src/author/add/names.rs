//! The names that a specification gives to entries which the registry has.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use foldhash::HashMap;

use super::destination::{Destination, refuse_frozen};
use super::notes::Notes;
use crate::author::grammar_editor::{Editors, GrammarEditor};
use crate::author::{Draft, rename};
use crate::base::edit::Edit;
use crate::base::error::Result;
use crate::json::{self, Node};
use crate::model::grammar::extension_tag;
use crate::model::registry::Registry;
use crate::specs::link::{Linking, Pair};

/// What one entry gains.
struct NewNames<'a> {
    pair: Pair<'a>,
    /// It may be an alias so far.
    primary: Option<&'a str>,
    aliases: Vec<&'a str>,
}

/// A name that differs from an entry's only in its suffix, or that is given as a synonym, becomes an
/// alias. One that promotes the entry becomes its name. Any other may be a typo, and is not written.
pub fn add(draft: &mut Draft, destination: &Destination, notes: &mut Notes) -> Result<()> {
    let (registry, request) = (draft.shared_registry(), destination.request);
    let linking = Linking::new(&registry, [destination.specification]);
    let (mut own, mut foreign) = (Vec::new(), Vec::new());
    for mut pairs in linking.pairs_by_entry() {
        pairs.retain(|it| it.statement.agrees_in_number() && request.selects(it.statement));
        if let Some(change) = new_names(&registry, &pairs, request.update, notes) {
            refuse_frozen(change.pair.list.unit)?;
            match destination.may_edit(&registry, change.pair.entry.span.file) {
                true => own.push(change),
                false => foreign.push(change),
            }
        }
    }
    change_in_place(draft, &registry, &own)?;
    add_private_aliases(draft, destination, &foreign, notes)
}

fn new_names<'a>(
    registry: &Registry,
    pairs: &[Pair<'a>],
    update: bool,
    notes: &mut Notes,
) -> Option<NewNames<'a>> {
    let pair = *pairs.iter().find(|pair| !pair.statement.is_restated)?;
    let (statement, entry, suffixes) = (pair.statement, pair.entry, pair.linked.suffixes);
    let is_synonym = statement.is_synonym_of(entry) || pair.is_certain();
    // The names that the entry lacks, but for one that only has its suffix left off.
    let names = statement.names().map(|name| name.value);
    let new = Vec::from_iter(names.filter(|name| {
        !entry.is_called(name) && !entry.names().any(|own| suffixes.drops_suffix(name, own))
    }));
    let is_alias = |name: &&str| {
        entry.names().all(|own| !is_experimental_form(name, own))
            && (is_synonym
                || entry
                    .names()
                    .any(|own| suffixes.differ_by_suffix(own, name)))
    };
    let mut aliases = Vec::from_iter(new.iter().copied().filter(is_alias));

    let mut stated = pairs.iter().flat_map(|pair| pair.statement.names());
    let may_replace = update && !stated.any(|name| entry.name.value == name.value);
    let is_promotion = |name: &&str| {
        suffixes.differ_by_suffix(&entry.name, name)
            && match suffixes.rank(name).cmp(&suffixes.rank(&entry.name)) {
                Ordering::Less => true,
                Ordering::Equal if may_replace => {
                    is_experimental_form(&entry.name, name) || is_vendor_renamed(registry, pair)
                }
                _ => false,
            }
    };
    let known = Some(statement.name)
        .filter(|name| update && entry.is_called(name) && !entry.overlay_aliases.contains(*name));
    let candidates = known.into_iter().chain(aliases.iter().copied());
    let primary = candidates
        .filter(is_promotion)
        .min_by_key(|it| suffixes.rank(it));
    aliases.retain(|name| Some(*name) != primary);

    if let (None, Some(name)) = (primary, new.iter().find(|it| **it == statement.name)) {
        let path = pair.list.path(&entry.name);
        let command = format!("if that is its new name, run `spvreg rename {path} {name}`");
        if pair.is_doubtful() {
            let why = format!("{name}, as {path} has its number; {command}");
            notes.left_out(statement.span(), why);
        } else if may_replace && suffixes.rank(name) <= suffixes.rank(&entry.name) {
            let what = format!("{path} keeps its name, as {name} is no promotion of it; {command}");
            notes.declined(statement.span(), what);
        }
    }
    (primary.is_some() || !aliases.is_empty()).then_some(NewNames {
        pair,
        primary,
        aliases,
    })
}

/// An `X` after a vendor's suffix marks an experimental name, which comes before the final one.
fn is_experimental_form(name: &str, finished: &str) -> bool {
    name.strip_suffix('X') == Some(finished)
}

/// Whether the facts give the specification as the new name of an extension with the entry's suffix.
fn is_vendor_renamed(registry: &Registry, pair: Pair) -> bool {
    registry.manifest.extensions.iter().any(|(old, facts)| {
        facts.renamed_to.as_deref() == Some(pair.statement.specification.name.as_str())
            && pair.entry.name.ends_with(extension_tag(old))
    })
}

/// `rename` reads the registry again for each name, so it gets only those that need all its care:
/// a repeated entry, and one that a manifest speaks of.
fn change_in_place(draft: &mut Draft, registry: &Registry, changes: &[NewNames]) -> Result<()> {
    let manifests = || registry.input.layers().flat_map(|layer| layer.manifests());
    let mut editors = Editors::of(registry);
    let (mut edits, mut left, mut capabilities) = (Vec::new(), Vec::new(), HashMap::default());
    for change in changes {
        let (pair, mut aliases) = (change.pair, change.aliases.clone());
        let (entry, path) = (pair.entry, pair.list.path(&pair.entry.name));
        let editor = editors.editor(entry.span.file)?;
        let remark = |alias| format!("gave {path} the alias {alias}");
        draft.remarks.extend(aliases.iter().map(remark));
        let is_in_manifest =
            || manifests().any(|file| registry.sources[file].text.contains(entry.name.as_str()));
        match change.primary {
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
                let remark = format!("renamed {path} to {name}; the old name is an alias");
                draft.remarks.push(remark);
            }
            None => {}
        }
        if editor.repeats_entries {
            let repeat = |alias: &&str| editor.repeat(entry, alias, false);
            edits.extend(aliases.iter().filter_map(repeat));
        } else if !aliases.is_empty() {
            edits.extend(editor.extend(entry, "aliases", &aliases));
        }
    }
    let new_name = |old: &str| capabilities.get(old).copied();
    edits.extend(rename::capability_edits(registry, new_name));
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
    let mut tables = BTreeMap::new();
    for change in changes {
        let (list, entry) = (change.pair.list, change.pair.entry);
        let path = list.path(&entry.name);
        if let Some(name) = change.primary.filter(|_| destination.request.update) {
            let why = format!("an overlay cannot make {name} the name of {path}");
            notes.left_out(change.pair.statement.span(), why);
        }
        let names = change.primary.iter().chain(&change.aliases).copied();
        let names = Vec::from_iter(names.filter(|name| !entry.is_called(name)));
        if !names.is_empty() {
            let remark = |name| format!("gave {path} the alias {name}");
            draft.remarks.extend(names.iter().map(remark));
            let (_, records) = tables.entry(list.path("")).or_insert((list, Vec::new()));
            records.push(Node::from_members([
                (list.of.name_key(), Node::string(entry.name.as_str())),
                ("aliases", Node::array(names.into_iter().map(Node::string))),
            ]));
        }
    }
    for (list, records) in tables.into_values() {
        let file = destination.file_for(draft, &list.unit.scope.of, list.kind_name())?;
        let edit =
            GrammarEditor::of(draft.registry(), file)?.insert_records(list.of, None, records);
        draft.apply(vec![edit])?;
    }
    Ok(())
}
