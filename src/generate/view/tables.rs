//! A grammar and its kinds, as the tables show them.

use foldhash::HashSet;
use serde::Serialize;
use tera::Value;

use super::object::{list, object, value};
use super::unit::UnitView;
use super::{core_facts, encoding, order};
use crate::model::grammar::{CAPABILITY, Entry, Kind, TableOf};
use crate::model::naming::{c, encode, rust};
use crate::model::registry::List;

impl<'a> UnitView<'a> {
    pub fn grammar(&self) -> Value {
        let Self {
            unit, own_facts, ..
        } = *self;
        let grammar = &unit.merged;
        let named = |kind| {
            (
                Kind::name(kind),
                value(self.table(List::of_kind(unit, kind))),
            )
        };
        let mut kinds = Vec::from_iter(grammar.kinds.iter().map(named));
        let enum_order = own_facts.map_or(&[][..], |facts| &facts.enum_order);
        let places = order::places(&grammar.kinds, enum_order);
        kinds.sort_by_key(|(name, _)| places[name]);
        let kinds_in_order = list(kinds.iter().map(|(_, kind)| kind.clone()));
        kinds.sort_by_key(|(name, _)| *name);

        let predicates = self.rust_predicates.iter().map(|predicate| {
            let instructions = grammar.instructions.iter();
            let members = instructions.filter(|entry| predicate.holds(entry));
            let members =
                members.map(|entry| rust::member(own_facts, TableOf::Instructions, &entry.name));
            object! { name: predicate.name.as_str(), members: list(members) }
        });
        let c_predicates = self.c_predicates.iter();
        let late_c_predicates = self.late_c_predicates.iter().map(|predicate| {
            let members = grammar.instructions.iter().filter(|entry| predicate.holds(entry));
            object! { name: predicate.name.as_str(), opcodes: list(members.map(|entry| entry.number.value)) }
        });
        let no_facts = Default::default();
        let facts = own_facts.unwrap_or(&no_facts);
        let rust_enum = unit.set().map(|set| rust::opcode_enum(&set.name));
        let grammar = object! {
            name: unit.name(),
            scope: unit.scope.to_string(),
            rust_enum: rust_enum.as_deref().unwrap_or("Op"),
            has_capabilities: self.edition.core().kind(CAPABILITY).is_some_and(Kind::is_enum),
            predicates: list(predicates),
            c_predicates: list(c_predicates.map(|predicate| predicate.name.as_str())),
            late_c_predicates: list(late_c_predicates),
            float_encodings: core_facts::float_encodings(facts, self.edition),
            needs_no_capability: core_facts::needs_no_capability(facts, self.edition),
            needs_no_version: core_facts::needs_no_version(facts, self.edition),
            import_opcode: core_facts::import_opcode(facts, grammar),
            set_opcode: core_facts::set_opcode(facts, grammar),
            instructions: self.table(unit.instructions()),
        };
        // The two lists share their kinds, which serde would copy.
        let mut fields = value(grammar).into_map().unwrap_or_default();
        fields.insert(
            "kinds".into(),
            list(kinds.into_iter().map(|(_, kind)| kind)).into(),
        );
        fields.insert("kinds_in_order".into(), kinds_in_order.into());
        fields.into()
    }

    fn table(&self, own: List<'a>) -> impl Serialize {
        let (table, kind) = (own.table, own.kind());
        let bases = kind.into_iter().flat_map(|kind| &kind.bases).map(|base| {
            object! {
                kind: base.as_str(),
                kind_id: self.kind_id(base),
                rust_id: rust::kind_variant(&self.kind_id(base)).into_owned(),
                local: self.is_local(base),
            }
        });
        let id = c::table_id(self.unit, own.of.name());
        object! {
            name: kind.map_or("", Kind::name),
            rust_id: rust::kind_variant(&id).into_owned(),
            id: id,
            category: kind.map_or("", |kind| kind.category.name()),
            encoding: kind.map(|kind| encoding::of_kind(self.facts(), kind)),
            bases: list(bases),
            entries: list(table.iter().map(|entry| self.entry(own, entry))),
            is_plain: encode::is_plain(self.facts(), own),
            has_parameters: encode::has_parameters(own),
            has_name_method: rust::has_name_method(self.own_facts, own.of, table),
            by_name: by_name(&table.entries),
            modulus: modulus(&table.entries),
        }
    }
}

/// Each name and alias with the index of its entry, sorted.
fn by_name(entries: &[Entry]) -> impl Serialize {
    let mut names = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        names.extend(entry.names().map(|name| (name.as_str(), index)));
    }
    names.sort_unstable();
    names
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
