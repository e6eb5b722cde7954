//! Inserts the entries that the registry lacks.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::compose::Composer;
use super::destination::{Destination, unit_named};
use super::notes::Notes;
use crate::author::Draft;
use crate::author::grammar_editor::GrammarEditor;
use crate::base::error::{Result, bail};
use crate::diagnostic::{EntryPath, GrammarOf};
use crate::model::grammar::{Entry, Kind, TableOf};
use crate::model::registry::Registry;
use crate::specs::link::{Home, Linking, Statement};

/// An instruction's operands depend on which enumerants take parameters, and both need capabilities.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Capabilities,
    Enumerants,
    Instructions,
}

/// New entries of one table.
pub struct NewEntries {
    pub grammar: GrammarOf<String>,
    pub table: TableOf<String>,
    pub entries: Vec<Entry>,
}

impl NewEntries {
    pub fn table_in<'r>(&self, registry: &'r Registry) -> TableOf<&'r Kind> {
        let kind = self
            .kind_name()
            .and_then(|name| unit_named(registry, &self.grammar)?.kind(name));
        kind.map_or(TableOf::Instructions, TableOf::Kind)
    }

    fn kind_name(&self) -> Option<&str> {
        match &self.table {
            TableOf::Instructions => None,
            TableOf::Kind(name) => Some(name),
        }
    }
}

pub fn add(
    draft: &mut Draft,
    destination: &Destination,
    stage: Stage,
    notes: &mut Notes,
) -> Result<Vec<NewEntries>> {
    let tables = compose(draft.registry(), destination, stage, notes)?;
    for tables in tables.chunk_by(|one, other| one.grammar == other.grammar) {
        let kinds = tables.iter().filter_map(NewEntries::kind_name);
        let file = destination.file_for(draft, &tables[0].grammar, kinds)?;
        let registry = draft.registry();
        let editor = GrammarEditor::of(registry, file)?;
        let edits = tables
            .iter()
            .flat_map(|table| editor.insert_entries(table.table_in(registry), &table.entries));
        draft.apply(edits.collect())?;
    }
    Ok(tables)
}

fn stage_of(statement: &Statement) -> Stage {
    match statement.kind() {
        Some(_) if statement.is_capability() => Stage::Capabilities,
        Some(_) => Stage::Enumerants,
        None => Stage::Instructions,
    }
}

fn compose(
    registry: &Registry,
    destination: &Destination,
    stage: Stage,
    notes: &mut Notes,
) -> Result<Vec<NewEntries>> {
    let linking = Linking::new(registry, [destination.specification]);
    let composer = Composer::new(&linking, &linking.documents[0], destination.request);
    let slot = |statement: &Statement| (statement.table_key(), statement.number.value);
    let mut claims: HashMap<_, usize> = HashMap::default();
    linking
        .statements()
        .for_each(|statement| *claims.entry(slot(statement)).or_default() += 1);

    let mut tables: BTreeMap<EntryPath, NewEntries> = BTreeMap::new();
    for statement in linking
        .statements()
        .filter(|own| own.entry.is_none() && stage_of(own) == stage)
    {
        let (shown, span) = (statement.shown(), statement.span());
        let list = match &statement.home {
            Home::Known(list) => *list,
            Home::NewKind(kind) => {
                let why =
                    format!("the kind {kind}, as no new operand takes it; `--kind {kind}` adds it");
                notes.passed_over(statement.group.span, why);
                continue;
            }
            Home::NewSet | Home::Unknown => {
                notes.left_out(span, format!("nothing tells the kind of {shown}"));
                continue;
            }
        };
        if claims[&slot(statement)] > 1 {
            notes.left_out(
                statement.number.span,
                format!("{shown} shares its number with another definition"),
            );
        } else if let Some(holder) = list.table.numbered(statement.number.value) {
            bail!(
                "{} gives {} to {shown}, but the registry gives it to {}; nothing is changed",
                statement.source(),
                list.number(holder),
                list.show(&holder.name)
            );
        } else if let Some(entry) = composer.entry(list, statement, notes) {
            let table = tables.entry(list.path("")).or_insert_with(|| NewEntries {
                grammar: list.unit.scope.of.clone(),
                table: list.of.name().map(str::to_owned),
                entries: Vec::new(),
            });
            table.entries.push(entry);
        }
    }
    Ok(tables.into_values().collect())
}
