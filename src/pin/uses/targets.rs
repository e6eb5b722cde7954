//! The generated names that the changes touch, and what to write instead.

use foldhash::HashMap;

use super::operands;
use crate::base::source::Span;
use crate::diagnostic::catalogue::{HEADER_CHANGED, NAME_LOST, SET_REMOVED};
use crate::diagnostic::{EntryPath, Rule};
use crate::diff::{Change, EntryChange, KindChange, pair_units};
use crate::model::manifest::Set;
use crate::model::naming::Owner;
use crate::model::registry::{Registry, Unit};
use crate::pin::inventory::{Inventory, Referent};
use crate::pin::lost::{Fate, lost_names};
use crate::pin::search::Generated;
use crate::pin::symbols;
use crate::query::symbols::Symbol;

/// A change, as far as a finding needs it.
pub struct Cause {
    /// The same for all causes of one change, as for each name of an entry that is removed.
    pub change: usize,
    pub rule: &'static Rule,
    pub entry: Option<EntryPath>,
    pub description: String,
    /// If not, the name still compiles, and what it stands for has changed.
    pub takes_the_name: bool,
}

pub struct Effect {
    /// An index of the causes.
    pub cause: usize,
    /// The path to write instead.
    pub successor: Option<Vec<String>>,
}

pub struct Targets {
    pub causes: Vec<Cause>,
    /// All of the old side's, and the headers that are gone.
    pub names: Vec<Generated>,
    /// For each name.
    pub effects: Vec<Vec<Effect>>,
}

/// A cause, and the new name of the entry, the kind or the set that it is about.
#[derive(Clone, Copy)]
struct Event<'a> {
    cause: usize,
    successor: Option<&'a str>,
}

/// The changes, by what they are about on the old side. A span is that of a name.
#[derive(Default)]
struct Events<'a> {
    causes: Vec<Cause>,
    lost_entries: HashMap<Span, Event<'a>>,
    changed_entries: HashMap<Span, Vec<Event<'a>>>,
    kinds: HashMap<Span, Event<'a>>,
    /// Every unit has one, for the names that go although what they stand for stays.
    units: HashMap<Option<&'a str>, Event<'a>>,
}

impl Targets {
    pub fn new(old: &Registry, new: &Registry, changes: &[Change]) -> Self {
        let mut events = Events::default();
        events.add_entries(changes);
        events.add_kinds(changes);
        let (mut names, mut effects) = (Vec::new(), Vec::new());
        for (before, after) in pair_units(old.current(), new.current()) {
            let Some(before) = before else { continue };
            let stand_in = after.or_else(|| other_version(before, new));
            let cause = events.add_unit(before, after, stand_in);
            let header = |unit: &Unit| Some(unit.set()?.header.clone());
            let successor = stand_in.and_then(header);
            if let Some(file) = header(before)
                && successor.as_ref() != Some(&file)
            {
                let successor = successor.map(|successor| vec![successor]);
                names.push(Generated::file(&file));
                effects.push(vec![Effect { cause, successor }]);
            }
        }
        let symbols = symbols::of(old);
        let (before, after) = (Inventory::of(&symbols), Inventory::of(&symbols::of(new)));
        for symbol in &symbols {
            names.push(Generated::of(symbol));
            effects.push(events.effects(symbol, &before, &after));
        }
        Self {
            causes: events.causes,
            names,
            effects,
        }
    }
}

/// For a rolling set, its latest frozen copy on the new side; for such a copy, the rolling set.
fn other_version<'a>(old: &Unit, new: &'a Registry) -> Option<&'a Unit> {
    let family = |set: &Set| {
        set.snapshot_of
            .as_ref()
            .map_or(&set.name, |it| &it.0)
            .clone()
    };
    let own = family(old.set()?);
    let kin = new.current().sets().filter(|(set, _)| family(set) == own);
    let version = |set: &Set| set.snapshot_of.as_ref().map_or(u32::MAX, |it| it.1);
    Some(kin.max_by_key(|(set, _)| version(set))?.1)
}

impl<'a> Events<'a> {
    fn add(&mut self, cause: Cause, successor: Option<&'a str>) -> Event<'a> {
        self.causes.push(cause);
        let cause = self.causes.len() - 1;
        Event { cause, successor }
    }

    fn add_change(
        &mut self,
        change: &Change,
        takes_the_name: bool,
        successor: Option<&'a str>,
    ) -> Event<'a> {
        let finding = change.finding();
        let cause = Cause {
            change: self.causes.len(),
            rule: finding.rule,
            entry: finding.detail.entry,
            description: finding.message,
            takes_the_name,
        };
        self.add(cause, successor)
    }

    fn add_entries(&mut self, changes: &[Change<'a>]) {
        let mut removals = HashMap::default();
        for lost in lost_names(changes) {
            let cause = Cause {
                change: match lost.fate {
                    Fate::Successor(_) => self.causes.len(),
                    _ => *removals.entry(lost.entry.span).or_insert(self.causes.len()),
                },
                rule: lost.rule,
                entry: Some(lost.list.path(lost.name)),
                description: lost.describe(),
                takes_the_name: true,
            };
            let successor = match lost.fate {
                Fate::Successor(pair) => Some(pair.new.name.as_str()),
                Fate::OtherOperands(_) | Fate::Removed => None,
            };
            let event = self.add(cause, successor);
            self.lost_entries.insert(lost.name.span, event);
        }
        for change in changes {
            let Change::Entry(pair, what) = change else {
                continue;
            };
            let (names, successor) = match what {
                EntryChange::PrimaryNameChanged => {
                    (vec![&pair.old.name], Some(pair.new.name.as_str()))
                }
                EntryChange::Renumbered(name) if name.span != pair.old.name.span => {
                    (vec![*name], None)
                }
                EntryChange::Renumbered(_) => {
                    let names = pair.old.names().filter(|name| pair.new.is_called(name));
                    (names.collect(), None)
                }
                EntryChange::OperandsChanged | EntryChange::ParametersAmbiguous(_) => {
                    (pair.old.names().collect(), None)
                }
                EntryChange::Availability(shift) if shift.narrows => {
                    (pair.old.names().collect(), None)
                }
                _ => continue,
            };
            let event = self.add_change(change, false, successor);
            if matches!(what, EntryChange::OperandsChanged) && !pair.old.same_operands(pair.new) {
                self.causes[event.cause].description = operands::describe(*pair);
            }
            for name in names {
                self.changed_entries
                    .entry(name.span)
                    .or_default()
                    .push(event);
            }
        }
    }

    fn add_kinds(&mut self, changes: &[Change<'a>]) {
        for change in changes {
            let (old, successor) = match *change {
                Change::Kind(_, KindChange::Renamed { old, new }) => (old, Some(new.name.as_str())),
                Change::Kind(_, KindChange::Removed(old) | KindChange::Reshaped { old, .. }) => {
                    (old, None)
                }
                _ => continue,
            };
            let event = self.add_change(change, true, successor);
            self.kinds.insert(old.name.span, event);
        }
    }

    /// Returns the cause. `stand_in` is the new unit, or one that may serve in place of a lost one.
    fn add_unit(
        &mut self,
        old: &'a Unit,
        new: Option<&'a Unit>,
        stand_in: Option<&'a Unit>,
    ) -> usize {
        let whole = old.scope.whole();
        let header = |unit: &'a Unit| unit.set().map(|set| (&set.header, &set.prefix));
        let (rule, description) = match new {
            None => (
                &SET_REMOVED,
                format!("the set {whole} is not on the new side"),
            ),
            Some(new) if header(new) != header(old) => (
                &HEADER_CHANGED,
                format!("{whole} has another header or prefix"),
            ),
            Some(_) => (
                &NAME_LOST,
                format!("the outputs of {whole} no longer declare it"),
            ),
        };
        let cause = Cause {
            change: self.causes.len(),
            rule,
            entry: Some(whole),
            description,
            takes_the_name: true,
        };
        let event = self.add(cause, stand_in.map(Unit::name));
        self.units.insert(old.scope.set(), event);
        event.cause
    }

    fn effects(
        &self,
        symbol: &Symbol<'a>,
        before: &Inventory<'a>,
        after: &Inventory<'a>,
    ) -> Vec<Effect> {
        let referent = Referent::of(symbol.owner);
        let (name, kind) = match symbol.owner {
            Owner::Entry { list, name, .. } => (Some(name.span), list.kind()),
            Owner::Kind(_, kind) => (None, Some(kind)),
            _ => (None, None),
        };
        let of_entry = name.and_then(|name| self.lost_entries.get(&name));
        let of_kind = kind.and_then(|kind| self.kinds.get(&kind.name.span));
        let of_unit = &self.units[&referent.set];

        // The symbol that has the same part to play for the entry of this name, on the new side.
        let counterpart = |name: Option<&'a str>| {
            let set = of_unit.successor?;
            let kind = match of_kind {
                Some(event) => Some(event.successor?),
                None => referent.kind,
            };
            let successor = Referent {
                set: referent.set.and(Some(set)),
                kind,
                name,
            };
            let paths = after.paths_of(symbol.language, successor);
            let old_paths = before.paths_of(symbol.language, referent);
            if paths.len() != old_paths.len() {
                return None;
            }
            let (_, path) = old_paths
                .iter()
                .zip(paths)
                .find(|(old, _)| **old == symbol.path)?;
            Some(path.clone())
        };
        let effect = |event: &Event<'a>| Effect {
            cause: event.cause,
            successor: event.successor.and_then(|name| counterpart(Some(name))),
        };
        match (after.has(symbol), of_entry) {
            (true, None) => {
                let events = name.and_then(|name| self.changed_entries.get(&name));
                events.into_iter().flatten().map(effect).collect()
            }
            // A new name may be spelt like the old one in this language.
            (true, Some(event)) if effect(event).successor.as_ref() == Some(&symbol.path) => {
                Vec::new()
            }
            (_, Some(event)) => vec![effect(event)],
            (false, None) => vec![Effect {
                cause: of_kind.unwrap_or(of_unit).cause,
                successor: counterpart(referent.name),
            }],
        }
    }
}
