//! A grammar and its kinds, as the tables show them.

use foldhash::HashSet;
use tera::Value;

use super::entries::Entries;
use super::object::{list, object};
use super::store::{Layout, RowType, Store};
use super::{UnitId, core_facts, encoding, order, signature, switches};
use crate::model::grammar::{Entry, Kind, Table};
use crate::model::naming::{c, rust};

pub fn grammar(store: &Store, unit_id: UnitId, layout: Layout) -> Value {
    let builder = Builder {
        store,
        unit_id,
        layout,
        entries: store.entries(unit_id),
    };
    builder.grammar()
}

struct Builder<'a> {
    store: &'a Store,
    unit_id: UnitId,
    layout: Layout,
    entries: &'a Entries,
}

impl Builder<'_> {
    fn grammar(&self) -> Value {
        let (unit, own_facts) = (self.entries.unit(), self.entries.own_facts());
        let grammar = &unit.merged;
        let kinds = grammar.kinds.iter().zip(1..);
        let mut kinds: Vec<(&str, Value)> = kinds
            .map(|(kind, position)| {
                (
                    kind.name.as_str(),
                    self.table(position, Some(kind), &kind.enumerants),
                )
            })
            .collect();
        let enum_order = own_facts.map_or(&[][..], |facts| &facts.enum_order);
        let places = order::places(&grammar.kinds, enum_order);
        kinds.sort_by_key(|(name, _)| places[name]);
        let kinds_in_order = list(kinds.iter().map(|(_, kind)| kind.clone()));
        kinds.sort_by_key(|(name, _)| *name);

        let predicates = self.entries.rust_predicates.iter().map(|predicate| {
            let instructions = grammar.instructions.entries.iter();
            let members = instructions.filter(|entry| predicate.holds(entry));
            let members = members.map(|entry| rust::member(own_facts, None, &entry.name));
            object! { name: predicate.name.as_str(), members: self.unless_packed(|| list(members)) }
        });
        let c_predicates = self.entries.c_predicates.iter();
        let late_c_predicates = self.entries.late_c_predicates.iter().map(|predicate| {
            let members = grammar.instructions.entries.iter().filter(|entry| predicate.holds(entry));
            object! { name: predicate.name.as_str(), opcodes: list(members.map(|entry| entry.number.value)) }
        });
        let no_facts = Default::default();
        let facts = own_facts.unwrap_or(&no_facts);
        let rust_enum = unit.set.as_ref().map(|set| rust::opcode_enum(&set.name));
        object! {
            name: unit.name(),
            scope: unit.scope.to_string(),
            rust_enum: rust_enum.as_deref().unwrap_or("Op"),
            has_capabilities: self.entries.has_capabilities(),
            predicates: list(predicates),
            c_predicates: list(c_predicates.map(|predicate| predicate.name.as_str())),
            late_c_predicates: list(late_c_predicates),
            float_encodings: core_facts::float_encodings(facts, grammar),
            needs_no_capability: core_facts::needs_no_capability(facts, grammar),
            needs_no_version: core_facts::needs_no_version(facts, grammar),
            import_opcode: core_facts::import_opcode(facts, grammar),
            set_opcode: core_facts::set_opcode(facts, grammar),
            shares_a_hash: switches::share_a_hash(kinds.iter().map(|(name, _)| *name)),
            instructions: self.table(0, None, &grammar.instructions),
            kinds: list(kinds.into_iter().map(|(_, kind)| kind)),
            kinds_in_order: kinds_in_order,
        }
    }

    /// `position` is the table's among those of its grammar.
    fn table(&self, position: usize, kind: Option<&Kind>, table: &Table) -> Value {
        let bases = kind.into_iter().flat_map(|kind| &kind.bases).map(|base| {
            object! {
                kind: base.as_str(),
                kind_id: self.entries.kind_id(base),
                local: self.entries.is_local(base),
            }
        });
        let id = c::table_id(
            self.entries.unit().set.as_ref(),
            kind.map(|kind| kind.name.as_str()),
        );
        let rows = self.entries.tables[position].clone();
        let (page_bits, pages) = switches::pages(&table.entries);
        let pages = pages.into_iter().map(|page| {
            object! { high_bits: page.high_bits, start: page.entries.start, end: page.entries.end }
        });
        let names = table.entries.iter().flat_map(Entry::names);
        object! {
            name: kind.map_or("", |kind| &kind.name),
            rust_id: rust::kind_variant(&id),
            id: id.as_ref(),
            category: kind.map_or("", |kind| kind.category.name()),
            encoding: kind.map(|kind| encoding::of_kind(self.entries.facts(), kind)),
            bases: list(bases),
            entries: self.store.list(self.unit_id, RowType::Entries, rows, self.layout),
            page_bits: page_bits,
            pages: list(pages),
            shares_a_hash: switches::share_a_hash(names.map(|name| name.as_str())),
            is_plain: kind.is_none_or(|kind| signature::is_plain(self.entries, kind)),
            has_name_method: rust::has_name_method(self.entries.own_facts(), kind, table),
            by_name: self.unless_packed(|| by_name(&table.entries)),
            modulus: self.unless_packed(|| modulus(&table.entries).into()),
        }
    }

    /// For what is costly, and used by no built-in template.
    fn unless_packed(&self, value: impl FnOnce() -> Value) -> Value {
        match self.layout {
            Layout::Maps => value(),
            Layout::Packed => Value::undefined(),
        }
    }
}

/// Each name and alias with the index of its entry, sorted.
fn by_name(entries: &[Entry]) -> Value {
    let mut names = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        names.extend(entry.names().map(|name| (name.as_str(), index)));
    }
    names.sort_unstable();
    list(
        names
            .into_iter()
            .map(|(name, index)| list([Value::from(name), index.into()])),
    )
}

/// A size by which no two of the numbers leave the same remainder. Steps of a sixteenth find a
/// small one in a few dozen tries.
fn modulus(entries: &[Entry]) -> u32 {
    let mut size = entries.len().max(1) as u32;
    let mut remainders = HashSet::default();
    while !entries
        .iter()
        .all(|entry| remainders.insert(entry.number.value % size))
    {
        remainders.clear();
        size += size / 16 + 1;
    }
    size
}
