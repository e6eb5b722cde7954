//! `spvreg add`: inserts what an extension's specification defines and the registry lacks.

mod compose;
mod destination;
mod existing;
mod kinds;

use std::collections::BTreeMap;
use std::path::Path;

use foldhash::HashMap;

use super::grammar_editor::GrammarEditor;
use super::{Draft, reserve};
use crate::base::error::{Result, bail};
use crate::base::source::{Sources, Span, Spanned};
use crate::base::text::{clip, count};
use crate::diagnostic::EntryPath;
use crate::model::grammar::{Entry, spell_number};
use crate::model::registry::{List, Registry};
use crate::model::reservations::{Block, slot};
use crate::query::gaps::block_step;
use crate::specs::read::{self, Indexes, Specification, Statement, Subject};
use compose::Composer;
use destination::Destination;
pub use destination::overlay_folder;

/// `overlay` is a folder, or a `.json` file in one.
pub fn add(draft: &mut Draft, specification: &Specification, overlay: Option<&Path>) -> Result<()> {
    let destination = Destination::new(specification, overlay);
    let mut notes = Notes::default();
    for fault in &specification.unread {
        notes.left_out(fault.span, &fault.value);
    }
    // Each step reads the registry again, so that it can name what the last one added.
    destination.add_missing_set(draft, &mut notes)?;
    kinds::add_missing(draft, specification, &destination, &mut notes)?;
    existing::add_names(draft, specification, &destination, &mut notes)?;
    let mut added = Vec::new();
    for of_instructions in [false, true] {
        let tables = compose(draft.registry(), specification, of_instructions, &mut notes)?;
        for table in &tables {
            insert(draft, table, &destination)?;
        }
        added.extend(tables);
    }
    existing::add_guards(draft, specification, &added, &destination, &mut notes)?;
    reserve_numbers(draft, specification, &added, &destination, &mut notes)?;
    note_undefined_names(draft.registry(), specification, &mut notes);
    let entries: usize = added.iter().map(|table| table.entries.len()).sum();
    let lines = notes.lines(&draft.sources);
    draft.caveats.extend(lines);
    if entries > 0 {
        draft.remarks.push(format!(
            "added {} of {}",
            count(entries, "definition"),
            clip(&specification.name)
        ));
    }
    Ok(())
}

/// A specification may announce a name and never give its number.
fn note_undefined_names(registry: &Registry, specification: &Specification, notes: &mut Notes) {
    let core = Indexes::of(registry).core;
    for name in &specification.announced {
        let is_own = specification
            .suffix()
            .is_some_and(|suffix| name.ends_with(suffix));
        let bare = core
            .split_prefix(name)
            .map_or(name.as_str(), |(_, bare)| bare);
        let is_known =
            |name: &str| specification.names.contains(name) || !core.named(name).is_empty();
        if is_own && !is_known(name) && !is_known(bare) {
            notes.left_out(
                name.span,
                format!("{} is announced, but no table gives its number", clip(name)),
            );
        }
    }
}

/// What the user must look at: each guess, and all that is left out.
#[derive(Default)]
struct Notes(Vec<(Span, &'static str, String)>);

impl Notes {
    fn guess(&mut self, span: Span, what: impl Into<String>) {
        self.0.push((span, "guessed", what.into()));
    }

    fn left_out(&mut self, span: Span, why: impl Into<String>) {
        self.0.push((span, "left out", why.into()));
    }

    fn lines(mut self, sources: &Sources) -> Vec<String> {
        self.0.sort();
        self.0.dedup();
        let line = |(span, label, text): (Span, &str, String)| {
            let source = &sources[span.file];
            format!(
                "{}:{}: {label}: {text}",
                source.name,
                source.line_at(span.start as usize).0
            )
        };
        self.0.into_iter().map(line).collect()
    }
}

/// New entries of one table.
struct NewEntries {
    /// `None` for core.
    set: Option<String>,
    /// `None` for instructions.
    kind: Option<String>,
    entries: Vec<Entry>,
}

impl NewEntries {
    fn of(list: List) -> Self {
        Self {
            set: list.unit.scope.set.clone(),
            kind: list.kind_name().map(str::to_owned),
            entries: Vec::new(),
        }
    }

    fn list<'r>(&self, registry: &'r Registry) -> Option<List<'r>> {
        let unit = registry
            .current()
            .units
            .iter()
            .find(|unit| unit.scope.set == self.set)?;
        unit.merged_lists()
            .find(|list| list.kind_name() == self.kind.as_deref())
    }
}

fn compose(
    registry: &Registry,
    specification: &Specification,
    of_instructions: bool,
    notes: &mut Notes,
) -> Result<Vec<NewEntries>> {
    let indexes = Indexes::of(registry);
    let statements = read::link(specification, &indexes);
    let composer = Composer::new(registry, &indexes, &statements);
    let mut tables: BTreeMap<EntryPath, NewEntries> = BTreeMap::new();
    for Missing {
        list,
        statement,
        number,
    } in missing(&statements, notes)
    {
        if list.kind.is_none() != of_instructions {
            continue;
        } else if let Some(holder) = list.table.numbered(number.value) {
            bail!(
                "{} gives {} to {}, but the registry gives it to {}; nothing is changed",
                clip(&specification.name),
                list.number(holder),
                list.show(statement.name),
                list.show(&holder.name)
            );
        }
        let table = tables
            .entry(list.path(""))
            .or_insert_with(|| NewEntries::of(list));
        table.entries.push(Entry {
            number,
            ..composer.entry(list, statement, notes)
        });
    }
    Ok(tables.into_values().collect())
}

/// A definition that the registry lacks.
struct Missing<'s, 'a> {
    list: List<'a>,
    statement: &'s Statement<'a>,
    number: Spanned<u32>,
}

/// Where the specification contradicts itself, the assignment of a token counts for more than another table.
fn missing<'s, 'a>(statements: &'s [Statement<'a>], notes: &mut Notes) -> Vec<Missing<'s, 'a>> {
    let mut places: HashMap<(String, &str), usize> = HashMap::default();
    let mut missing: Vec<Missing> = Vec::new();
    for statement in statements
        .iter()
        .filter(|statement| statement.entry.is_none())
    {
        let (Some(list), number) = (statement.list(), statement.definition.number) else {
            notes.left_out(
                statement.definition.name.span,
                format!("nothing tells the kind of {}", statement.name),
            );
            continue;
        };
        let place = *places
            .entry((statement.table_key(), statement.name))
            .or_insert(missing.len());
        match missing.get_mut(place) {
            None => missing.push(Missing {
                list,
                statement,
                number,
            }),
            Some(first) if first.number.value != number.value => {
                let mut other = number;
                if statement.group.subject == Subject::Tokens {
                    std::mem::swap(&mut first.number, &mut other);
                }
                let [taken, refused] =
                    [first.number, other].map(|number| spell_number(list.kind, number.value));
                notes.guess(
                    other.span,
                    format!(
                        "{} is {taken}, though here it is {refused}",
                        list.show(statement.name)
                    ),
                );
            }
            Some(_) => {}
        }
    }
    leave_out_shared_numbers(&mut missing, statements, notes);
    missing
}

/// A number with two names goes to neither.
fn leave_out_shared_numbers(
    missing: &mut Vec<Missing>,
    statements: &[Statement],
    notes: &mut Notes,
) {
    let key = |new: &Missing| (new.statement.table_key(), new.number.value);
    let present = statements.iter().filter(|statement| {
        statement
            .entry
            .is_some_and(|entry| entry.is_called(statement.name))
    });
    let mut uses: HashMap<(String, u32), usize> = HashMap::default();
    for key in present
        .map(|statement| (statement.table_key(), statement.number()))
        .chain(missing.iter().map(key))
    {
        *uses.entry(key).or_default() += 1;
    }
    missing.retain(|new| {
        let is_shared = uses[&key(new)] > 1;
        if is_shared {
            let why = format!(
                "{} shares its number with another definition",
                new.list.show(new.statement.name)
            );
            notes.left_out(new.number.span, why);
        }
        !is_shared
    });
}

fn insert(draft: &mut Draft, table: &NewEntries, destination: &Destination) -> Result<()> {
    let file = destination.file_for(draft, table.set.as_deref(), table.kind.as_deref())?;
    let registry = draft.registry();
    let kind = table.list(registry).and_then(|list| list.kind);
    let edits = GrammarEditor::of(registry, file)?.insert_entries(kind, &table.entries);
    draft.apply(edits)
}

/// A number in a free block needs a reservation, which the specification's vendor gets.
fn reserve_numbers(
    draft: &mut Draft,
    specification: &Specification,
    added: &[NewEntries],
    destination: &Destination,
    notes: &mut Notes,
) -> Result<()> {
    for table in added.iter().filter(|table| table.set.is_none()) {
        for entry in &table.entries {
            if let Some(block) = block_needed(draft.registry(), specification, table, entry) {
                notes.guess(
                    entry.number.span,
                    format!("{}, which was free", block.describe()),
                );
                destination.reserve(draft, &block)?;
            }
        }
    }
    Ok(())
}

fn block_needed(
    registry: &Registry,
    specification: &Specification,
    table: &NewEntries,
    entry: &Entry,
) -> Option<Block> {
    let kind = table.list(registry)?.kind;
    let space = registry.reservations.space_of(kind, &registry.manifest)?;
    let slot = slot(kind, entry.number.value)?;
    let free = space.block_at(slot).filter(|block| block.is_free())?;
    let suffix = specification.suffix()?;
    // The first block is that of the body whose suffixes are shared.
    let is_shared = registry
        .manifest
        .vendors
        .shared_suffixes
        .iter()
        .any(|shared| shared.as_ref() == suffix);
    let vendor = if is_shared {
        space.block_at(0)?.owner()?
    } else {
        suffix
    };
    let start = slot - slot % block_step(space.name);
    Some(Block {
        start: start.max(free.start),
        end: (start + (block_step(space.name) - 1)).min(free.end),
        vendor: reserve::vendor_named(registry, vendor).ok(),
        ..free.clone()
    })
}
