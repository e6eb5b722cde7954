//! Pairs up the operand kinds of two grammars and compares them.

use foldhash::{HashMap, HashSet};

use super::change::{Change, KindChange};
use super::comparison::Comparison;
use crate::base::source::Name;
use crate::base::text::nearest;
use crate::model::grammar::Kind;
use crate::model::registry::List;

/// A vanished kind is held against at most this many new ones, to tell a rename.
const MOST_CANDIDATES: usize = 16;

impl<'a> Comparison<'a, '_> {
    pub(super) fn grammars(&mut self) {
        let (old, new) = (self.old, self.new);
        let pairs = self.pair_kinds();
        self.tables(old.instructions(), new.instructions());
        for (before, after) in pairs {
            let old_bases = before.bases.iter().map(|base| self.kind_names.now(base));
            if before.category == after.category
                && old_bases.eq(after.bases.iter().map(Name::as_str))
            {
                self.tables(List::of_kind(old, before), List::of_kind(new, after));
            } else {
                self.changes.push(Change::Kind(
                    new,
                    KindChange::Reshaped {
                        old: before,
                        new: after,
                    },
                ));
            }
        }
    }

    fn pair_kinds(&mut self) -> Vec<(&'a Kind, &'a Kind)> {
        let (old_kinds, unit) = (&self.old.merged.kinds, self.new);
        let old_names: HashSet<&str> = old_kinds.iter().map(|kind| kind.name.as_str()).collect();
        let by_name: HashMap<&str, &Kind> = unit
            .merged
            .kinds
            .iter()
            .map(|kind| (kind.name.as_str(), kind))
            .collect();
        let mut added = Newcomers::new(
            unit.merged
                .kinds
                .iter()
                .filter(|kind| !old_names.contains(kind.name.as_str())),
        );
        let mut pairs = Vec::new();
        for old in old_kinds {
            if let Some(&new) = by_name.get(old.name.as_str()) {
                pairs.push((old, new));
            } else if let Some(new) = added.take_successor_of(old) {
                self.kind_names.0.insert(&old.name, &new.name);
                pairs.push((old, new));
                self.changes
                    .push(Change::Kind(unit, KindChange::Renamed { old, new }));
            } else {
                self.changes
                    .push(Change::Kind(unit, KindChange::Removed(old)));
            }
        }
        let added = added.kinds.into_iter().flatten();
        self.changes
            .extend(added.map(|kind| Change::Kind(unit, KindChange::Added(kind))));
        pairs
    }
}

/// The kinds with a new name.
struct Newcomers<'a> {
    /// By name; `None` once it is known as a renamed one.
    kinds: Vec<Option<&'a Kind>>,
    names: Vec<&'a str>,
    /// The places of the kinds that have an enumerant of this name and number.
    holders: HashMap<(&'a str, u32), Vec<usize>>,
}

impl<'a> Newcomers<'a> {
    fn new(kinds: impl Iterator<Item = &'a Kind>) -> Self {
        let mut kinds: Vec<&Kind> = kinds.collect();
        kinds.sort_by_key(|kind| kind.name.as_str());
        let mut holders: HashMap<_, Vec<usize>> = HashMap::default();
        for (place, kind) in kinds.iter().enumerate() {
            for entry in kind.enumerants.entries.iter() {
                for name in entry.names() {
                    holders
                        .entry((name.as_str(), entry.number.value))
                        .or_default()
                        .push(place);
                }
            }
        }
        Self {
            names: kinds.iter().map(|kind| kind.name.as_str()).collect(),
            kinds: kinds.into_iter().map(Some).collect(),
            holders,
        }
    }

    /// An enum is the same if most of its enumerants are; a kind with none has only its name to go by.
    fn take_successor_of(&mut self, old: &Kind) -> Option<&'a Kind> {
        let entries = &old.enumerants.entries;
        let is_free =
            |place: &usize| self.kinds[*place].is_some_and(|kind| kind.category == old.category);
        let place = if entries.is_empty() {
            let first = self
                .names
                .partition_point(|name| *name < old.name.as_str())
                .saturating_sub(MOST_CANDIDATES / 2);
            let neighbours = (first..self.names.len()).take(MOST_CANDIDATES);
            neighbours
                .filter(is_free)
                .find(|&place| is_alike(&old.name, self.names[place]))
        } else {
            let mut kept: HashMap<usize, usize> = HashMap::default();
            for entry in entries.iter() {
                let holders = self.holders.get(&(entry.name.as_str(), entry.number.value));
                for &place in holders.into_iter().flatten().take(MOST_CANDIDATES) {
                    *kept.entry(place).or_default() += 1;
                }
            }
            kept.into_iter()
                .filter(|(_, kept)| kept * 2 > entries.len())
                .map(|(place, _)| place)
                .filter(is_free)
                .min()
        };
        self.kinds[place?].take()
    }
}

fn is_alike(old: &str, new: &str) -> bool {
    old.starts_with(new) || new.starts_with(old) || nearest(old, [new]).is_some()
}
