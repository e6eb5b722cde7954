//! The version in which each part of a rolling set first appeared.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::{Edition, Unit};
use crate::base::source::Span;
use crate::model::grammar::{Entry, Kind, Quantifier, TableOf};
use crate::model::manifest::Rolling;

/// An entry, or one of its operands, and its first version.
pub struct Arrival<'a> {
    pub of: TableOf<&'a Kind>,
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
        key(self.of, &self.entry.name, self.operand)
    }
}

pub fn key(of: TableOf<&Kind>, name: &str, operand: Option<usize>) -> String {
    of.qualify(name) + &operand.map_or(String::new(), |position| format!("#{position}"))
}

/// The entry itself and each of its operands, as `Arrival::operand` counts them.
pub fn parts(entry: &Entry) -> impl Iterator<Item = Option<usize>> {
    std::iter::once(None).chain((1..=entry.operands.len()).map(Some))
}

/// The frozen copies of a rolling set, oldest first. Versions outside the rule are left out.
pub fn snapshots<'a>(edition: &'a Edition, unit: &Unit, rolling: &Rolling) -> Vec<(u32, &'a Unit)> {
    let mut copies = Vec::new();
    for (set, copy) in edition.sets() {
        if let Some((parent, version)) = &set.snapshot_of
            && parent == unit.name()
            && !rolling.outside.contains(version)
            && !rolling.mapped.contains_key(version)
        {
            copies.push((*version, copy));
        }
    }
    copies.sort_by_key(|(version, _)| *version);
    copies
}

/// What came after the set's first version: entries, and optional operands.
///
/// A snapshot is proof. The manifest's record fills in the versions that have none, and what
/// neither knows came with the grammar's own version.
pub fn arrivals<'a>(edition: &Edition, unit: &'a Unit) -> Vec<Arrival<'a>> {
    let Some(rolling) = unit.set().and_then(|set| set.rolling.as_ref()) else {
        return Vec::new();
    };
    let current = unit.merged.import_version();
    let mut record = HashMap::default();
    for (&version, keys) in rolling.added.range(..=current) {
        record.extend(keys.iter().map(|key| (key.as_str(), version)));
    }
    let history = History {
        first: rolling.first,
        current,
        record,
        is_first_recorded: rolling.added.contains_key(&rolling.first),
        copies: snapshots(edition, unit, rolling),
    };
    let mut arrivals = Vec::new();
    for (list, entry) in unit.merged_entries() {
        history.trace(list.of, entry, &mut arrivals);
    }
    arrivals
}

/// The first version of an entry, or of its Nth operand, by the entry's place.
pub type Since = HashMap<(Span, Option<usize>), u32>;

/// For the parts of a rolling set that came after its first version.
pub fn since(edition: &Edition, unit: &Unit) -> Since {
    let arrivals = arrivals(edition, unit).into_iter();
    arrivals
        .map(|it| ((it.entry.span, it.operand), it.version))
        .collect()
}

/// The arrivals as the manifest's `added` lists them.
pub fn record(arrivals: &[Arrival]) -> BTreeMap<u32, Vec<String>> {
    let mut record: BTreeMap<u32, Vec<String>> = BTreeMap::new();
    for arrival in arrivals {
        let keys = record.entry(arrival.version).or_default();
        keys.push(arrival.key());
    }
    record
}

/// The evidence about one rolling set.
struct History<'a> {
    first: u32,
    current: u32,
    record: HashMap<&'a str, u32>,
    /// The record lists all of the first version, so whatever it lacks is later.
    is_first_recorded: bool,
    /// The frozen copies, each with its version.
    copies: Vec<(u32, &'a Unit)>,
}

impl History<'_> {
    /// Adds the arrivals of the entry and of its operands. An operand is never older than its
    /// entry, or than the operand before it.
    fn trace<'a>(&self, of: TableOf<&'a Kind>, entry: &'a Entry, arrivals: &mut Vec<Arrival<'a>>) {
        let mut floor = self.first;
        for operand in parts(entry) {
            let (last_without, first_with) = self.bounds(of, entry, operand.unwrap_or(0));
            let recorded = entry
                .names()
                .find_map(|name| self.record.get(key(of, name, operand).as_str()).copied())
                .filter(|&version| Some(version) > last_without && version <= first_with);
            // A required operand is as old as its entry. If the entry came after the first version,
            // only the record can tell how old an optional operand is.
            let is_optional = operand
                .is_some_and(|position| entry.operands[position - 1].quantifier != Quantifier::One);
            let needs_record = is_optional && floor > self.first;
            let would_be_recorded = self.is_first_recorded && (is_optional || operand.is_none());
            let is_new = needs_record || would_be_recorded || last_without >= Some(floor);
            let version = recorded
                .unwrap_or(if is_new { first_with } else { floor })
                .max(floor);
            if version > floor || needs_record {
                arrivals.push(Arrival {
                    of,
                    entry,
                    operand,
                    version,
                    is_recorded: recorded.is_some(),
                });
                floor = version;
            }
        }
    }

    /// The version of the last copy in which the entry is absent or has fewer operands than this,
    /// and the first version in which it has that many.
    fn bounds(&self, of: TableOf<&Kind>, entry: &Entry, operands: usize) -> (Option<u32>, u32) {
        let (mut last_without, mut first_with) = (None, None);
        for (version, copy) in &self.copies {
            let table = copy.table(of.name());
            let twin = table.and_then(|table| table.numbered(entry.number.value));
            if twin.is_some_and(|twin| twin.operands.len() >= operands) {
                first_with.get_or_insert(*version);
            } else {
                last_without = Some(*version);
            }
        }
        (last_without, first_with.unwrap_or(self.current))
    }
}
