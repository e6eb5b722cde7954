//! The version in which each part of a rolling set first appeared.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::{Edition, Unit, qualify};
use crate::model::grammar::{Entry, Kind, Quantifier};
use crate::model::manifest::Rolling;

/// An entry, or one of its operands, and its first version.
pub struct Arrival<'a> {
    pub kind: Option<&'a Kind>,
    pub entry: &'a Entry,
    /// Counts from 1; `None` for the entry itself.
    pub operand: Option<usize>,
    pub version: u32,
    /// The manifest's record gives this version too.
    pub is_recorded: bool,
}

impl Arrival<'_> {
    /// The name in the manifest's record.
    pub fn key(&self) -> String {
        key(self.kind, &self.entry.name, self.operand)
    }
}

pub fn key(kind: Option<&Kind>, name: &str, operand: Option<usize>) -> String {
    qualify(kind, name) + &operand.map_or(String::new(), |position| format!("#{position}"))
}

/// The frozen copies of a rolling set, oldest first. Versions outside the rule are left out.
pub fn snapshots<'a>(edition: &'a Edition, unit: &Unit, rolling: &Rolling) -> Vec<(u32, &'a Unit)> {
    let copies = edition.sets().filter_map(|(set, copy)| {
        let (parent, version) = set.snapshot_of.as_ref()?;
        (parent == unit.name()
            && !rolling.outside.contains(version)
            && !rolling.mapped.contains_key(version))
        .then_some((*version, copy))
    });
    let mut copies: Vec<_> = copies.collect();
    copies.sort_by_key(|(version, _)| *version);
    copies
}

/// What came after the set's first version: entries, and optional operands.
///
/// A snapshot is proof. The manifest's record fills in the versions that have none, and what
/// neither knows came with the grammar's own version.
pub fn arrivals<'a>(edition: &Edition, unit: &'a Unit) -> Vec<Arrival<'a>> {
    let Some(rolling) = unit.set.as_ref().and_then(|set| set.rolling.as_ref()) else {
        return Vec::new();
    };
    let current = unit.merged.import_version();
    let record = rolling
        .added
        .range(..=current)
        .flat_map(|(&version, keys)| keys.iter().map(move |key| (key.as_str(), version)));
    let record: HashMap<&str, u32> = record.collect();
    let operand_counts = |copy: &Unit| -> HashMap<(Option<String>, u32), usize> {
        let tables = copy.merged.tables();
        tables
            .flat_map(|(kind, table)| {
                table.entries.iter().map(move |entry| {
                    (
                        (kind.map(|kind| kind.name.to_string()), entry.number.value),
                        entry.operands.len(),
                    )
                })
            })
            .collect()
    };
    let copies: Vec<_> = snapshots(edition, unit, rolling)
        .into_iter()
        .map(|(version, copy)| (version, operand_counts(copy)))
        .collect();

    let mut arrivals = Vec::new();
    for (kind, table) in unit.merged.tables() {
        for entry in table.entries.iter() {
            let identity = (kind.map(|kind| kind.name.to_string()), entry.number.value);
            let mut floor = rolling.first;
            for operand in std::iter::once(None).chain((1..=entry.operands.len()).map(Some)) {
                let has_it = |counts: &HashMap<_, usize>| {
                    counts
                        .get(&identity)
                        .is_some_and(|&count| count >= operand.unwrap_or(0))
                };
                let last_without = copies
                    .iter()
                    .rev()
                    .find(|(_, counts)| !has_it(counts))
                    .map(|(version, _)| *version);
                let first_with = copies
                    .iter()
                    .find(|(_, counts)| has_it(counts))
                    .map_or(current, |(version, _)| *version);
                let recorded = entry
                    .names()
                    .find_map(|name| record.get(&*key(kind, name, operand)))
                    .copied();
                let recorded = recorded
                    .filter(|&version| Some(version) > last_without && version <= first_with);
                // Required operands come with their entry. Of a later entry's others, only a record tells.
                let is_optional = operand.is_some_and(|position| {
                    entry.operands[position - 1].quantifier != Quantifier::One
                });
                let needs_record = is_optional && floor > rolling.first;
                let is_new = needs_record || last_without.is_some_and(|version| version >= floor);
                let version = recorded
                    .unwrap_or(if is_new { first_with } else { floor })
                    .max(floor);
                if version > floor || needs_record {
                    arrivals.push(Arrival {
                        kind,
                        entry,
                        operand,
                        version,
                        is_recorded: recorded.is_some(),
                    });
                    floor = version;
                }
            }
        }
    }
    arrivals
}

/// The arrivals as the manifest's `added` lists them.
pub fn record(arrivals: &[Arrival]) -> BTreeMap<u32, Vec<String>> {
    let mut record: BTreeMap<u32, Vec<String>> = BTreeMap::new();
    for arrival in arrivals {
        record
            .entry(arrival.version)
            .or_default()
            .push(arrival.key());
    }
    record
}
