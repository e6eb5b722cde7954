//! What was compared, counted from the grammar's side.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use crate::base::text::count;
use crate::diagnostic::EntryPath;
use crate::model::grammar::Entry;
use crate::model::registry::List;
use crate::specs::link::{Linked, Linking, Pair, title_of};

/// Which fields of an entry were held against a specification.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub struct Compared {
    pub number: bool,
    pub operands: bool,
    pub capabilities: bool,
}

/// It prints as one line. Its JSON is part of the public contract.
#[derive(Default, Serialize)]
pub struct Coverage {
    #[serde(skip)]
    compared: HashMap<EntryPath, Compared>,
    specifications: Vec<OfSpecification>,
    /// The extensions and sets of the grammar that none of the specifications is about.
    without_specification: Vec<String>,
}

#[derive(Serialize)]
struct OfSpecification {
    name: String,
    entries: Vec<OfEntry>,
    /// How many places could not be read.
    unread: usize,
    /// The titles of the tables that are no operand kind.
    other_tables: Vec<String>,
}

#[derive(Serialize)]
struct OfEntry {
    entry: String,
    #[serde(flatten)]
    compared: Compared,
}

/// For each extension, the entries of core that name it or that one of its capabilities enables.
pub struct Members<'a>(BTreeMap<&'a str, Vec<(List<'a>, &'a Entry)>>);

impl<'a> Members<'a> {
    pub fn of(linking: &Linking<'a>) -> Self {
        let mut members: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        let edition = linking.registry.current();
        for (list, entry) in edition.core().merged_entries() {
            let extensions = edition.extensions_of(list, entry, |_| true).into_iter();
            for name in BTreeSet::from_iter(extensions.map(|name| name.as_str())) {
                members.entry(name).or_default().push((list, entry));
            }
        }
        Self(members)
    }

    /// With all entries of the set that it defines.
    pub fn of_specification(&self, linked: &Linked<'a>) -> Vec<(List<'a>, &'a Entry)> {
        let in_core = self
            .0
            .get(linked.specification.name.as_str())
            .into_iter()
            .flatten();
        let set = linked.set.filter(|_| linked.specification.may_define_set());
        let in_set = set.into_iter().flat_map(|set| set.merged_entries());
        in_core.copied().chain(in_set).collect()
    }
}

impl Coverage {
    /// `entry` has its primary name. Of one that no specification defines, nothing was compared.
    pub fn of(&self, entry: &EntryPath) -> Compared {
        self.compared.get(entry).copied().unwrap_or_default()
    }

    /// The specifications that have one of these entries, and a place that could not be read.
    pub fn partly_unread(&self, entries: &BTreeSet<EntryPath>) -> Vec<&str> {
        let entries = HashSet::from_iter(entries.iter().map(EntryPath::to_string));
        let has_entry =
            |it: &OfSpecification| it.entries.iter().any(|own| entries.contains(&own.entry));
        let found = self
            .specifications
            .iter()
            .filter(|it| it.unread > 0 && has_entry(it));
        found.map(|it| it.name.as_str()).collect()
    }

    pub(super) fn record(&mut self, entry: EntryPath, compared: Compared) {
        self.compared.insert(entry, compared);
    }

    /// Sorts what is recorded by specification, among the entries of which nothing is.
    pub(super) fn count<'a>(&mut self, linking: &Linking<'a>, members: &Members<'a>) {
        let mut given = HashSet::default();
        for linked in &linking.documents {
            given.insert(linked.specification.name.as_str());
            given.extend(linked.set.map(|set| set.name()));
            let paired = Pair::all_of(linked).map(|pair| (pair.list, pair.entry));
            let entries = paired.chain(members.of_specification(linked));
            let paths: BTreeSet<_> = entries
                .map(|(list, entry)| list.path(&entry.name))
                .collect();
            let of_entry = |path| OfEntry {
                compared: self.of(path),
                entry: path.to_string(),
            };
            let titles = linked
                .other_tables
                .iter()
                .map(|table| title_of(table).to_owned());
            self.specifications.push(OfSpecification {
                name: linked.specification.name.to_string(),
                entries: paths.iter().map(of_entry).collect(),
                unread: linked.unread.len(),
                other_tables: titles.collect(),
            });
        }
        let sets = linking
            .registry
            .current()
            .sets()
            .filter(|(set, _)| set.snapshot_of.is_none());
        let all = members
            .0
            .keys()
            .copied()
            .chain(sets.map(|(_, unit)| unit.name()));
        self.without_specification = all
            .filter(|name| !given.contains(name))
            .map(str::to_owned)
            .collect();
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let entries = self
            .specifications
            .iter()
            .flat_map(|specification| &specification.entries);
        let entries: HashMap<&str, Compared> = entries
            .map(|own| (own.entry.as_str(), own.compared))
            .collect();
        let with = |field: fn(&Compared) -> bool| entries.values().filter(|own| field(own)).count();
        let unread = self
            .specifications
            .iter()
            .map(|specification| specification.unread);
        write!(
            f,
            "the grammar has {} {} of {}; compared the number of {}, the operands of {} and the capabilities of {}; {} could not be read",
            entries.len(),
            if entries.len() == 1 {
                "entry"
            } else {
                "entries"
            },
            count(self.specifications.len(), "specification"),
            with(|own| own.number),
            with(|own| own.operands),
            with(|own| own.capabilities),
            count(unread.sum(), "place"),
        )
    }
}
