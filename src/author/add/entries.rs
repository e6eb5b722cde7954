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
use crate::model::registry::{List, Registry};
use crate::specs::link::{Linking, Statement, TableRef};

/// The order in which entries are added. An instruction's operands depend on which enumerants take
/// parameters, and both need capabilities.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Stage {
    Capabilities,
    Enumerants,
    Instructions,
}

/// Each stage may need a second round, as the rows that were added show the kind of a table without a title.
const MOST_ROUNDS: usize = 12;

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

/// Adds the entries up to the stage `last`. The registry is read again after each stage.
pub fn add(
    draft: &mut Draft,
    destination: &Destination,
    last: Stage,
    notes: &mut Notes,
) -> Result<Vec<NewEntries>> {
    let mut added = Vec::new();
    for _ in 0..MOST_ROUNDS {
        let tables = compose_next_stage(draft.registry(), destination, last, notes)?;
        if tables.is_empty() {
            break;
        }
        for tables in tables.chunk_by(|one, other| one.grammar == other.grammar) {
            let kinds = tables.iter().filter_map(NewEntries::kind_name);
            let file = destination.file_for(draft, &tables[0].grammar, kinds)?;
            let registry = draft.registry();
            let editor = GrammarEditor::of(registry, file)?;
            let insert =
                |it: &NewEntries| editor.insert_entries(it.table_in(registry), &it.entries);
            draft.apply(tables.iter().flat_map(insert).collect())?;
        }
        added.extend(tables);
    }
    Ok(added)
}

fn stage_of(statement: &Statement) -> Stage {
    match statement.list().and_then(|list| list.kind()) {
        Some(_) if statement.is_capability() => Stage::Capabilities,
        Some(_) => Stage::Enumerants,
        None => Stage::Instructions,
    }
}

/// The entries of the first stage that still has any. If none has, it notes what is left out.
fn compose_next_stage(
    registry: &Registry,
    destination: &Destination,
    last: Stage,
    notes: &mut Notes,
) -> Result<Vec<NewEntries>> {
    let linking = Linking::new(registry, [destination.specification]);
    let composer = Composer::new(&linking, &linking.documents[0], destination.request);
    let slot = |statement: &Statement| (statement.table_key(), statement.number.value);
    let mut claims: HashMap<_, usize> = HashMap::default();
    for statement in linking.statements() {
        *claims.entry(slot(statement)).or_default() += 1;
    }
    let is_new = |it: &&Statement| it.entry.is_none() && destination.request.selects(it);
    let mut left_out = Vec::new();
    let stages = [Stage::Capabilities, Stage::Enumerants, Stage::Instructions];
    for stage in stages.into_iter().filter(|stage| *stage <= last) {
        let mut tables: BTreeMap<EntryPath, NewEntries> = BTreeMap::new();
        for statement in linking
            .statements()
            .filter(is_new)
            .filter(|it| stage_of(it) == stage)
        {
            let (span, number) = (statement.span(), statement.number);
            let composed = match (&statement.table, statement.list()) {
                (TableRef::NewKind(kind), _) => {
                    let why = format!(
                        "the kind {kind}, as no new operand takes it; `--kind {kind}` adds it"
                    );
                    notes.passed_over(statement.group.span, why);
                    continue;
                }
                (TableRef::NewSet, _) => {
                    Err(span.holds("the text names no set that it belongs to".into()))
                }
                (_, None) => Err(span.holds("nothing tells its kind".into())),
                _ if claims[&slot(statement)] > 1 => Err(number
                    .span
                    .holds("it shares its number with another definition".into())),
                (_, Some(list)) => {
                    refuse_taken_number(list, statement)?;
                    composer.entry(list, statement, notes).map(|it| (list, it))
                }
            };
            match composed {
                Ok((list, entry)) => {
                    let table = tables.entry(list.path("")).or_insert_with(|| NewEntries {
                        grammar: list.unit.scope.of.clone(),
                        table: list.of.name().map(str::to_owned),
                        entries: Vec::new(),
                    });
                    table.entries.push(entry);
                }
                Err(why) => left_out.push((why.span, format!("{}, as {why}", statement.shown()))),
            }
        }
        if !tables.is_empty() {
            return Ok(tables.into_values().collect());
        }
    }
    for (span, why) in left_out.into_iter().filter(|_| last == Stage::Instructions) {
        notes.left_out(span, why);
    }
    Ok(Vec::new())
}

fn refuse_taken_number(list: List, statement: &Statement) -> Result<()> {
    if let Some(owner) = list.table.numbered(statement.number.value) {
        bail!(
            "{} gives {} to {}, but the registry gives it to {}; nothing is changed",
            statement.source(),
            list.number(owner),
            statement.shown(),
            list.show(&owner.name)
        );
    }
    Ok(())
}
