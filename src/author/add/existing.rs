//! What a specification adds to entries that the registry has: a name, a capability or its extension.

use foldhash::HashSet;

use super::{Destination, NewEntries, Notes};
use crate::author::grammar_editor::GrammarEditor;
use crate::author::{Draft, rename};
use crate::base::error::Result;
use crate::base::source::Span;
use crate::json::Node;
use crate::model::grammar::keys::{self, NAME};
use crate::model::grammar::{CAPABILITY, Entry};
use crate::model::registry::{List, Registry};
use crate::specs::read::{self, Indexes, Specification, Statement, stem};

/// A name that differs from an entry's only in its suffix.
struct NewName {
    table: NewEntries,
    number: u32,
    name: String,
}

/// Such a name becomes an alias or, if it is the more official one, the entry's name.
pub fn add_names(
    draft: &mut Draft,
    specification: &Specification,
    destination: &Destination,
    notes: &mut Notes,
) -> Result<()> {
    for new in new_names(draft.registry(), specification, notes) {
        let registry = draft.registry();
        let Some((list, entry)) = entry_of(registry, &new) else {
            continue;
        };
        let (path, file) = (list.path(&entry.name).to_string(), entry.span.file);
        if !destination.may_edit(draft, file) {
            add_private_alias(draft, &new, destination)?;
        } else if outranks(registry, &new.name, entry) {
            rename::rename(draft, &path, &new.name)?;
            continue;
        } else {
            let edit = {
                let file = GrammarEditor::of(registry, file)?;
                if file.repeats_entries {
                    file.repeat(entry, &new.name, false)
                } else {
                    file.extend(entry, "aliases", &[&new.name])
                }
            };
            draft.apply(edit.into_iter().collect())?;
        }
        draft
            .remarks
            .push(format!("gave {path} the alias {}", new.name));
    }
    Ok(())
}

fn entry_of<'r>(registry: &'r Registry, new: &NewName) -> Option<(List<'r>, &'r Entry)> {
    let list = new.table.list(registry)?;
    Some((
        list,
        list.table
            .numbered(new.number)
            .filter(|entry| !entry.is_called(&new.name))?,
    ))
}

fn new_names(
    registry: &Registry,
    specification: &Specification,
    notes: &mut Notes,
) -> Vec<NewName> {
    let indexes = Indexes::of(registry);
    let mut names = Vec::new();
    for statement in read::link(specification, &indexes) {
        let (Some(list), Some(entry)) = (statement.list(), statement.entry) else {
            continue;
        };
        let Statement {
            name, definition, ..
        } = statement;
        if entry.number.value != statement.number() {
            notes.left_out(
                definition.number.span,
                format!(
                    "the registry has {} with {}",
                    list.show(name),
                    list.number(entry)
                ),
            );
        } else if entry.is_called(name) {
            continue;
        } else if entry
            .names()
            .any(|own| registry.manifest.vendors.differ_by_suffix(own, name))
        {
            names.push(NewName {
                table: NewEntries::of(list),
                number: statement.number(),
                name: name.to_owned(),
            });
        } else {
            notes.left_out(
                definition.name.span,
                format!("the registry has {name} as {}", list.show(&entry.name)),
            );
        }
    }
    names
}

fn outranks(registry: &Registry, name: &str, entry: &Entry) -> bool {
    let aliases = vec![entry.name.span.name(name)];
    let aliased = Entry {
        aliases,
        name: entry.name.clone(),
        ..Entry::default()
    };
    // A name with a vendor's suffix that is not known yet would pass for one with none.
    let vendors = &registry.manifest.vendors;
    let is_unlisted =
        vendors.suffix_of(&entry.name).is_none() && stem(&entry.name).len() + 1 < entry.name.len();
    vendors.outranking(&aliased).is_some()
        || (is_unlisted && vendors.owner_of(name).is_none() && vendors.suffix_of(name).is_some())
}

fn add_private_alias(draft: &mut Draft, new: &NewName, destination: &Destination) -> Result<()> {
    let file = destination.file_for(draft, new.table.set.as_deref(), new.table.kind.as_deref())?;
    let registry = draft.registry();
    let Some((list, entry)) = entry_of(registry, new) else {
        return Ok(());
    };
    let mut record = Node::object();
    record.set(
        keys::of_entry(list.kind.is_some())[NAME].0,
        Node::string(entry.name.as_str()),
    );
    record.set("aliases", Node::array([Node::string(new.name.as_str())]));
    let edit = GrammarEditor::of(registry, file)?.insert_records(list.kind, None, vec![record]);
    draft.apply(vec![edit])
}

/// Lets the new capabilities enable the entries that the specification restates, and names the
/// extension on a capability that it shares with another.
pub fn add_guards(
    draft: &mut Draft,
    specification: &Specification,
    added: &[NewEntries],
    destination: &Destination,
    notes: &mut Notes,
) -> Result<()> {
    let capabilities = added
        .iter()
        .filter(|table| table.kind.as_deref() == Some(CAPABILITY));
    let new: HashSet<&str> = capabilities
        .flat_map(|table| &table.entries)
        .map(|entry| entry.name.as_str())
        .collect();
    let registry = draft.registry();
    let indexes = Indexes::of(registry);
    let (mut edits, mut remarks) = (Vec::new(), Vec::new());
    let mut seen: HashSet<Span> = HashSet::default();
    for statement in read::link(specification, &indexes) {
        let (Some(list), Some(entry)) = (statement.list(), statement.entry) else {
            continue;
        };
        let (key, names) = missing_guards(&statement, entry, &new);
        if names.is_empty() || entry.number.value != statement.number() || !seen.insert(entry.span)
        {
            continue;
        }
        let (path, listed) = (list.path(&entry.name), names.join(", "));
        if destination.may_edit(draft, entry.span.file) {
            edits.extend(GrammarEditor::of(registry, entry.span.file)?.extend(entry, key, &names));
            remarks.push(format!("added {listed} to the {key} of {path}"));
        } else {
            notes.left_out(
                statement.definition.name.span,
                format!("an overlay cannot add {listed} to the {key} of {path}"),
            );
        }
    }
    draft.remarks.extend(remarks);
    draft.apply(edits)
}

/// The key of the entry's list that lacks something, and what it lacks.
fn missing_guards<'s>(
    statement: &Statement<'s>,
    entry: &Entry,
    new: &HashSet<&str>,
) -> (&'static str, Vec<&'s str>) {
    let extension = &statement.specification.name;
    if statement.is_capability() || entry.capabilities.is_empty() {
        // An entry that nothing guards is available anyway.
        let is_due = statement.specification.is_extension()
            && !entry.extensions.is_empty()
            && entry
                .extensions
                .iter()
                .all(|own| own.value != extension.value);
        return (
            "extensions",
            if is_due {
                vec![extension.as_str()]
            } else {
                Vec::new()
            },
        );
    }
    let stated = statement
        .definition
        .capabilities
        .iter()
        .flat_map(|list| &list.value)
        .map(String::as_str);
    let mut names: Vec<&str> = stated.filter(|name| new.contains(name)).collect();
    names.retain(|name| entry.capabilities.iter().all(|own| own.as_str() != *name));
    names.sort_unstable();
    names.dedup();
    ("capabilities", names)
}
