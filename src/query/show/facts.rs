//! What `show` says of each thing that it finds, in the shape of its JSON.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::base::source::Name;
use crate::model::grammar::{Entry, Kind, spell_number};
use crate::model::registry::{Registry, Unit};
use crate::model::reservations::slot;
use crate::query::enabling::{Addition, Enabling, Listed};

#[derive(Serialize)]
pub struct Match<'a> {
    pub(super) name: &'a str,
    /// `None` for core, and for an extension.
    pub(super) set: Option<&'a str>,
    pub(super) file: &'a str,
    pub(super) line: usize,
    #[serde(flatten)]
    pub(super) facts: Facts<'a>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Facts<'a> {
    Instruction(EntryFacts<'a>),
    Enumerant(EntryFacts<'a>),
    Kind {
        category: &'a str,
        bases: Vec<&'a str>,
        enumerants: Vec<Member<'a>>,
    },
    Extension {
        groups: Vec<Group<'a>>,
        kinds: BTreeSet<&'a str>,
    },
}

#[derive(Serialize)]
pub struct EntryFacts<'a> {
    pub kind: Option<&'a str>,
    pub number: u32,
    #[serde(skip)]
    pub spelt: String,
    pub aliases: Vec<&'a str>,
    pub class: Option<&'a str>,
    pub operands: Vec<OperandFacts<'a>>,
    pub capabilities: Vec<&'a str>,
    pub extensions: Vec<&'a str>,
    pub version: Option<String>,
    pub last_version: Option<String>,
    pub provisional: bool,
    pub reservation: Option<Reservation<'a>>,
}

#[derive(Serialize)]
pub struct OperandFacts<'a> {
    pub kind: &'a str,
    pub quantifier: &'a str,
    pub name: Option<&'a str>,
}

#[derive(Serialize)]
pub struct Reservation<'a> {
    pub vendor: &'a str,
    pub start: u32,
    pub end: u32,
}

#[derive(Serialize)]
pub struct Member<'a> {
    pub name: &'a str,
    pub number: u32,
    #[serde(skip)]
    pub spelt: String,
}

/// What an extension adds to one list.
#[derive(Serialize)]
pub struct Group<'a> {
    pub set: Option<&'a str>,
    /// `None` for instructions.
    pub kind: Option<&'a str>,
    pub entries: Vec<Added<'a>>,
}

#[derive(Serialize)]
pub struct Added<'a> {
    #[serde(flatten)]
    pub member: Member<'a>,
    pub through: Vec<&'a str>,
}

impl<'a> Match<'a> {
    fn new(registry: &'a Registry, set: Option<&'a str>, name: &'a Name, facts: Facts<'a>) -> Self {
        let source = &registry.sources[name.span.file];
        Self {
            name,
            set,
            file: &source.name,
            line: source.line_at(name.span.start as usize).0,
            facts,
        }
    }

    pub(super) fn kind(registry: &'a Registry, unit: &'a Unit, kind: &'a Kind) -> Self {
        let entries = kind.enumerants.entries.iter();
        let facts = Facts::Kind {
            category: kind.category.name(),
            bases: names(&kind.bases),
            enumerants: entries.map(|entry| member(Some(kind), entry)).collect(),
        };
        Self::new(registry, set_name(unit), &kind.name, facts)
    }

    pub(super) fn entry(registry: &'a Registry, listed: Listed<'a>) -> Self {
        let Listed { list, entry } = listed;
        let operands = entry.operands.iter().map(|operand| OperandFacts {
            kind: &operand.kind,
            quantifier: operand.quantifier.symbol(),
            name: operand.name.as_deref(),
        });
        let facts = EntryFacts {
            kind: list.kind_name(),
            number: entry.number.value,
            spelt: list.number(entry),
            aliases: names(&entry.aliases),
            class: entry.class.as_deref(),
            operands: operands.collect(),
            capabilities: names(&entry.capabilities),
            extensions: names(&entry.extensions),
            version: entry.version.map(|version| version.to_string()),
            last_version: entry.last_version.map(|version| version.to_string()),
            provisional: entry.provisional,
            reservation: reservation(registry, listed),
        };
        let facts = match list.kind {
            Some(_) => Facts::Enumerant(facts),
            None => Facts::Instruction(facts),
        };
        Self::new(registry, set_name(list.unit), &entry.name, facts)
    }

    /// What the extension adds to these units, if anything. Its place is its first mention.
    pub(super) fn extension(
        registry: &'a Registry,
        enabling: &Enabling<'a>,
        name: &str,
        units: &[&Unit],
    ) -> Option<Self> {
        let mut additions = enabling.added_by(name);
        let mut mentions = additions
            .entries
            .iter()
            .flat_map(|added| &added.listed.entry.extensions);
        let mention = mentions.find(|mention| mention.as_str() == name)?;

        let is_asked = |unit: &Unit| units.iter().any(|asked| asked.name() == unit.name());
        additions
            .entries
            .retain(|added| is_asked(added.listed.list.unit));
        if additions.entries.is_empty() {
            return None;
        }
        if !is_asked(registry.current().core()) {
            additions.kinds.clear();
        }
        let lists = additions
            .entries
            .chunk_by(|a, b| std::ptr::eq(a.listed.list.table, b.listed.list.table));
        let facts = Facts::Extension {
            groups: lists.map(group).collect(),
            kinds: additions.kinds,
        };
        Some(Self::new(registry, None, mention, facts))
    }
}

fn group<'a>(additions: &[Addition<'a>]) -> Group<'a> {
    let list = additions[0].listed.list;
    let entries = additions.iter().map(|addition| Added {
        member: member(list.kind, addition.listed.entry),
        through: addition.through.clone(),
    });
    Group {
        set: set_name(list.unit),
        kind: list.kind_name(),
        entries: entries.collect(),
    }
}

fn member<'a>(kind: Option<&Kind>, entry: &'a Entry) -> Member<'a> {
    Member {
        name: &entry.name,
        number: entry.number.value,
        spelt: spell_number(kind, entry.number.value),
    }
}

fn reservation<'a>(
    registry: &'a Registry,
    Listed { list, entry }: Listed,
) -> Option<Reservation<'a>> {
    if list.unit.set.is_some() {
        return None;
    }
    let space = registry
        .reservations
        .space_of(list.kind, &registry.manifest)?;
    let block = space.block_at(slot(list.kind, entry.number.value)?)?;
    Some(Reservation {
        vendor: block.owner()?,
        start: block.start,
        end: block.end,
    })
}

fn set_name(unit: &Unit) -> Option<&str> {
    unit.set.as_ref().map(|set| set.name.as_str())
}

fn names(list: &[Name]) -> Vec<&str> {
    list.iter().map(|name| name.as_str()).collect()
}
