//! The fields of an entry and of its parts.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use smol_str::SmolStr;

use super::item::{Item, Row, fields};
use super::summary::summary;
use super::{Subject, encoding};
use crate::base::source::{Name, Span};
use crate::base::text::rust_string;
use crate::check::Checked;
use crate::model::grammar::{CAPABILITY, Entry, Kind, Operand, Quantifier, Version, spell_number};
use crate::model::manifest::{CoreFacts, selects};
use crate::model::naming::{c, rust};
use crate::model::registry::{Edition, Unit, history};

/// What the grammars of one edition share.
pub struct EditionIndex {
    capability_kind: Option<Kind>,
    capabilities: HashMap<SmolStr, u32>,
    /// For each extension, the first entry that names it. Capabilities come before all others.
    introducers: HashMap<SmolStr, Span>,
}

impl EditionIndex {
    pub fn of(edition: &Edition) -> Self {
        let mut capabilities = HashMap::default();
        for entry in edition.capabilities() {
            capabilities.extend(
                entry
                    .names()
                    .map(|name| (name.value.clone(), entry.number.value)),
            );
        }
        let mut introducers = HashMap::default();
        let entries = edition.units.iter().flat_map(|unit| unit.merged.entries());
        for entry in edition.capabilities().iter().chain(entries) {
            for extension in &entry.extensions {
                introducers
                    .entry(extension.value.clone())
                    .or_insert(entry.span);
            }
        }
        let capability_kind = edition.core().merged.kind(CAPABILITY);
        Self {
            capability_kind: capability_kind.filter(|kind| kind.is_enum()).cloned(),
            capabilities,
            introducers,
        }
    }
}

/// The entries of one unit, numbered through from its instructions to its last kind. It borrows
/// nothing, since Tera's filters cannot.
pub struct Entries {
    registry: Checked,
    subject: Subject,
    edition: Arc<EditionIndex>,
    /// For each row: the index of its kind, and its own index in that table.
    places: Vec<(Option<usize>, usize)>,
    /// The rows of the instructions, then those of each kind.
    pub tables: Vec<Range<usize>>,
    pub rust_predicates: Vec<Predicate>,
    pub c_predicates: Vec<Predicate>,
    /// The kinds that a set defines itself.
    local_kinds: HashSet<SmolStr>,
    /// For a rolling set: the first version of an entry, or of its operand, if it is a later one.
    since: HashMap<(Span, Option<usize>), u32>,
}

pub struct Predicate {
    pub name: String,
    selectors: Vec<String>,
}

impl Predicate {
    pub fn holds(&self, instruction: &Entry) -> bool {
        self.selectors
            .iter()
            .any(|selector| selects(selector, instruction))
    }
}

impl Entries {
    pub fn of(registry: &Checked, subject: Subject, index: Arc<EditionIndex>) -> Self {
        let (edition, unit) = subject.within(registry);
        let (mut places, mut tables) = (Vec::new(), Vec::new());
        for (position, (_, table)) in unit.merged.tables().enumerate() {
            let (start, kind) = (places.len(), position.checked_sub(1));
            places.extend((0..table.entries.len()).map(|entry| (kind, entry)));
            tables.push(start..places.len());
        }
        let (mut rust_predicates, mut c_predicates) = (Vec::new(), Vec::new());
        if unit.set.is_none() {
            let facts = &registry.manifest.core;
            for (name, selectors) in facts.all_predicates() {
                rust_predicates.push(Predicate {
                    name: name.to_owned(),
                    selectors: selectors.to_vec(),
                });
            }
            for (name, selectors) in &facts.predicates {
                c_predicates.push(Predicate {
                    name: c::predicate(name),
                    selectors: selectors.clone(),
                });
            }
        }
        let set_kinds = unit.set.iter().flat_map(|_| &unit.merged.kinds);
        let arrivals = history::arrivals(edition, unit).into_iter();
        Self {
            registry: registry.clone(),
            subject,
            edition: index,
            places,
            tables,
            rust_predicates,
            c_predicates,
            local_kinds: set_kinds.map(|kind| kind.name.value.clone()).collect(),
            since: arrivals
                .map(|arrival| ((arrival.entry.span, arrival.operand), arrival.version))
                .collect(),
        }
    }

    pub fn row(&self, row: usize) -> Option<EntryRow<'_>> {
        let &(kind, index) = self.places.get(row)?;
        let grammar = &self.unit().merged;
        let kind = kind.map(|kind| &grammar.kinds[kind]);
        let table = kind.map_or(&grammar.instructions, |kind| &kind.enumerants);
        Some(EntryRow {
            all: self,
            kind,
            entry: &table.entries[index],
        })
    }

    pub fn unit(&self) -> &Unit {
        self.subject.within(&self.registry).1
    }

    pub fn facts(&self) -> &CoreFacts {
        &self.registry.manifest.core
    }

    /// Core's facts, if the unit is core.
    pub fn own_facts(&self) -> Option<&CoreFacts> {
        match self.unit().set {
            None => Some(self.facts()),
            Some(_) => None,
        }
    }

    pub fn has_capabilities(&self) -> bool {
        self.edition.capability_kind.is_some()
    }

    pub fn is_local(&self, kind: &str) -> bool {
        self.local_kinds.contains(kind)
    }

    pub fn kind_id<'a>(&self, kind: &'a str) -> Cow<'a, str> {
        if self.is_local(kind) {
            c::table_id(self.unit().set.as_ref(), Some(kind))
        } else {
            kind.into()
        }
    }
}

#[derive(Clone, Copy)]
pub struct EntryRow<'a> {
    all: &'a Entries,
    kind: Option<&'a Kind>,
    entry: &'a Entry,
}

fields!(row @ EntryRow { all, kind, entry } => EntryRow<'a> {
    name: entry.name.as_str(),
    number: entry.number.value,
    literal: spell_number(kind, entry.number.value),
    wide: entry.number.value > u16::MAX.into(),
    rust: rust::member(all.own_facts(), kind, &entry.name),
    aliases: Item::list(entry.aliases.iter().map(|name| Item::Alias(Alias { all, kind, name }))),
    class: entry.class.as_deref(),
    operands: row.operands(),
    capabilities: Item::list(entry.capabilities.iter().map(|name| row.capability(name))),
    extensions: Item::list(row.extensions()),
    introduces: Item::list(row.extensions().filter(|name| row.introduces(name))),
    version: pair(entry.first_version()),
    last_version: pair(entry.final_version()),
    reserved: entry.first_version() == Some(Version::Reserved),
    provisional: entry.provisional,
    since: all.since.get(&(entry.span, None)).copied(),
    summary: summary(kind, entry),
    stem: row.stem(),
    predicates: row.holding(&all.rust_predicates),
    c_predicates: row.holding(&all.c_predicates),
    role: row.role(),
    context_word: row.context_word(),
});

impl<'a> EntryRow<'a> {
    fn operands(self) -> Item<'a> {
        let Self { all, entry, .. } = self;
        Item::list(
            (0..entry.operands.len()).map(|index| Item::Operand(OperandRow { all, entry, index })),
        )
    }

    fn capability(self, name: &'a Name) -> Item<'a> {
        Item::Capability(Capability {
            all: self.all,
            name,
        })
    }

    fn extensions(self) -> impl Iterator<Item = &'a str> {
        self.entry.extensions.iter().map(Name::as_str)
    }

    fn introduces(self, extension: &str) -> bool {
        self.all.edition.introducers[extension] == self.entry.span
    }

    /// Core's facts, if this is one of its instructions.
    fn instruction_facts(self) -> Option<&'a CoreFacts> {
        match self.kind {
            None => self.all.own_facts(),
            Some(_) => None,
        }
    }

    fn stem(self) -> Option<&'a str> {
        self.instruction_facts()?;
        Some(
            self.entry
                .name
                .strip_prefix("Op")
                .unwrap_or(&self.entry.name),
        )
    }

    fn holding(self, predicates: &'a [Predicate]) -> Item<'a> {
        let holds = |predicate: &&Predicate| self.kind.is_none() && predicate.holds(self.entry);
        Item::list(
            predicates
                .iter()
                .filter(holds)
                .map(|predicate| predicate.name.as_str()),
        )
    }

    fn role(self) -> Option<String> {
        let role = encoding::role(self.instruction_facts()?, self.entry)?;
        Some(format!("{role:?}"))
    }

    fn context_word(self) -> Option<u32> {
        let word = encoding::context_word(self.instruction_facts()?, self.entry)?;
        Some(word as u32)
    }
}

fn pair(version: Option<Version>) -> Item<'static> {
    match version {
        Some(Version::Release(major, minor)) => Item::list([major, minor].map(u32::from)),
        Some(Version::Reserved) | None => Item::None,
    }
}

#[derive(Clone, Copy)]
pub struct OperandRow<'a> {
    all: &'a Entries,
    entry: &'a Entry,
    index: usize,
}

impl<'a> OperandRow<'a> {
    fn operand(self) -> &'a Operand {
        &self.entry.operands[self.index]
    }
}

fields!(row => OperandRow<'a> {
    kind: row.operand().kind.as_str(),
    kind_id: row.all.kind_id(&row.operand().kind),
    local: row.all.is_local(&row.operand().kind),
    quantifier: row.operand().quantifier.symbol(),
    variadic: row.operand().quantifier == Quantifier::Variadic,
    name: row.operand().name.as_deref(),
    rust_name: row.operand().name.as_deref().map(rust_string),
    since: row.all.since.get(&(row.entry.span, Some(row.index + 1))).copied(),
});

#[derive(Clone, Copy)]
pub struct Alias<'a> {
    all: &'a Entries,
    kind: Option<&'a Kind>,
    name: &'a Name,
}

fields!(Alias { all, kind, name } => Alias<'a> {
    name: name.as_str(),
    rust: rust::member(all.own_facts(), kind, name),
});

#[derive(Clone, Copy)]
pub struct Capability<'a> {
    all: &'a Entries,
    name: &'a Name,
}

fields!(Capability { all, name } => Capability<'a> {
    name: name.as_str(),
    rust: rust::member(Some(all.facts()), all.edition.capability_kind.as_ref(), name),
    number: all.edition.capabilities.get(name.as_str()).copied(),
});
