//! Gathers the facts of what was found.

use super::facts::{Added, EntryFacts, Facts, Group, Match, Member, Reservation};
use super::found::Found;
use crate::base::source::Span;
use crate::model::grammar::{Entry, Kind, TableOf};
use crate::model::registry::{Registry, Unit};
use crate::query::enabling::{Addition, Listed};
use crate::query::guide::Guide;
use crate::query::versions::Changes;

impl<'a> Match<'a> {
    /// Of an extension, only what it adds to `units` is listed.
    pub(super) fn of(guide: &Guide<'a>, found: Found<'a>, units: &[&Unit]) -> Self {
        match found {
            Found::Entry(listed) => Self::entry(guide, listed),
            Found::Kind(unit, kind) => Self::kind(guide, unit, kind),
            Found::Extension(name) => Self::extension(guide, name, units),
            Found::Set(unit) => Self::set(guide, unit),
            Found::Version(index) => Self::version(guide, &guide.versions[index]),
        }
    }

    fn new(guide: &Guide<'a>, name: &str, place: Span, facts: Facts<'a>) -> Self {
        let source = &guide.registry.sources[place.file];
        Self {
            name: name.to_owned(),
            set: None,
            file: &source.name,
            line: source.line_at(place.start as usize).0,
            facts,
            declare: None,
            specifications: Vec::new(),
        }
    }

    fn kind(guide: &Guide<'a>, unit: &'a Unit, kind: &'a Kind) -> Self {
        let entries = kind.enumerants.entries.iter();
        let name_of = |kind: &'a Kind| kind.name.as_str();
        let facts = Facts::Kind {
            category: kind.category.name(),
            bases: &kind.bases,
            enumerants: entries
                .map(|entry| member(TableOf::Kind(kind), entry))
                .collect(),
            id_kind: guide.kinds.id_kind(unit, kind).map(name_of),
            value_kind: guide.kinds.value_kind(unit, kind).map(name_of),
            operand_of: Vec::from_iter(guide.kinds.takers(kind).iter().map(Listed::path)),
        };
        Self {
            set: unit.scope.set(),
            specifications: guide.kind_links(unit, kind),
            ..Self::new(guide, &kind.name, kind.name.span, facts)
        }
    }

    fn entry(guide: &Guide<'a>, listed: Listed<'a>) -> Self {
        let Listed { list, entry } = listed;
        let facts = EntryFacts {
            kind: list.kind_name(),
            entry,
            spelt: list.number(entry),
            word_count: guide.word_count(listed),
            reservation: reservation(guide.registry, listed),
        };
        let facts = match list.kind() {
            Some(_) => Facts::Enumerant(facts),
            None => Facts::Instruction(facts),
        };
        Self {
            set: list.unit.scope.set(),
            declare: Some(guide.entry_declaration(listed)),
            specifications: guide.entry_links(listed),
            ..Self::new(guide, &entry.name, entry.name.span, facts)
        }
    }

    fn extension(guide: &Guide<'a>, name: &'a str, units: &[&Unit]) -> Self {
        let mut additions = guide.enabling.added_by(name);
        let entries = additions.entries.iter();
        let mut mentions = entries.flat_map(|added| &added.listed.entry.extensions);
        let place = match mentions.find(|mention| mention.as_str() == name) {
            Some(mention) => mention.span,
            None => place_in_facts(guide.registry, name),
        };
        let entries = &mut additions.entries;
        entries.retain(|added| is_among(added.listed.list.unit, units));
        if !is_among(guide.registry.current().core(), units) {
            additions.kinds.clear();
        }
        let facts = Facts::Extension {
            groups: groups(&additions.entries),
            kinds: additions.kinds,
        };
        Self {
            declare: Some(guide.extension_declaration(name)),
            specifications: Vec::from_iter(guide.extension_link(name)),
            ..Self::new(guide, name, place, facts)
        }
    }

    fn set(guide: &Guide<'a>, unit: &'a Unit) -> Self {
        let version = unit.merged.import_version();
        let import = unit.set().map(|set| set.import_string(version));
        let instructions = unit.merged.instructions.entries.iter();
        let facts = Facts::Set {
            import: import.unwrap_or_default(),
            instructions: instructions
                .map(|entry| member(TableOf::Instructions, entry))
                .collect(),
        };
        Self {
            set: unit.scope.set(),
            declare: Some(guide.set_declaration(unit)),
            specifications: Vec::from_iter(guide.unit_link(unit)),
            ..Self::new(guide, unit.name(), unit.merged.head(), facts)
        }
    }

    fn version(guide: &Guide<'a>, changes: &Changes<'a>) -> Self {
        let grouped = |entries: &[Listed<'a>]| {
            let addition = |&listed| Addition {
                listed,
                through: Vec::new(),
            };
            let mut additions = Vec::from_iter(entries.iter().map(addition));
            additions.sort_by_key(|addition| !addition.listed.is_capability());
            groups(&additions)
        };
        let facts = Facts::Version {
            added: grouped(&changes.added),
            removed: grouped(&changes.removed),
        };
        let core = guide.registry.current().core();
        let name = changes.version.to_string();
        Self {
            specifications: Vec::from_iter(guide.unit_link(core)),
            ..Self::new(guide, &name, core.merged.head(), facts)
        }
    }
}

/// Whether the extension adds to one of the units. One that adds no token counts as core's.
pub fn adds_to(guide: &Guide, extension: &str, units: &[&Unit]) -> bool {
    let additions = guide.enabling.added_by(extension).entries;
    let mut owners = Vec::from_iter(additions.iter().map(|added| added.listed.list.unit));
    if owners.is_empty() {
        owners.push(guide.registry.current().core());
    }
    owners.into_iter().any(|owner| is_among(owner, units))
}

fn is_among(unit: &Unit, units: &[&Unit]) -> bool {
    units.iter().any(|asked| asked.name() == unit.name())
}

/// The facts in the binary keep no places, so there the name is looked for.
fn place_in_facts(registry: &Registry, extension: &str) -> Span {
    let stated = registry.manifest.extensions.get(extension);
    stated.and_then(|facts| facts.span).unwrap_or_else(|| {
        let file = registry.input.facts.file;
        let at = registry.sources[file]
            .text
            .find(&format!("\"{extension}\""));
        Span::new(file, at.map_or(0..0, |at| at..at))
    })
}

fn groups<'a>(additions: &[Addition<'a>]) -> Vec<Group<'a>> {
    let group = |additions: &[Addition<'a>]| {
        let list = additions[0].listed.list;
        let entries = additions.iter().map(|addition| Added {
            member: member(list.of, addition.listed.entry),
            through: addition.through.clone(),
        });
        Group {
            set: list.unit.scope.set(),
            kind: list.kind_name(),
            entries: entries.collect(),
        }
    };
    let lists = additions.chunk_by(|a, b| std::ptr::eq(a.listed.list.table, b.listed.list.table));
    lists.map(group).collect()
}

fn member<'a>(of: TableOf<&Kind>, entry: &'a Entry) -> Member<'a> {
    Member {
        name: &entry.name,
        number: entry.number.value,
        spelt: of.spell(entry.number.value),
    }
}

fn reservation<'a>(
    registry: &'a Registry,
    Listed { list, entry }: Listed,
) -> Option<Reservation<'a>> {
    let space = registry.space_of(list)?;
    let block = space.block_at(list.of.slot(entry.number.value)?)?;
    Some(Reservation {
        vendor: block.owner()?,
        start: block.start,
        end: block.end,
    })
}
