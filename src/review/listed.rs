//! The changes to grammars and to spir-v.xml that pass by themselves. Any other one needs
//! `--accept`, so a new sort of change fails until it is listed here and in docs/review.md.

use std::collections::BTreeSet;

use crate::base::source::Name;
use crate::diff::{Change, EntryChange, KindChange, Pair, Topic};
use crate::model::grammar::{Entry, Grammar, Version};
use crate::model::registry::Registry;

pub struct Listed<'a> {
    old: &'a Registry,
    new: &'a Registry,
    /// The extensions that a grammar of the old side names.
    old_extensions: BTreeSet<&'a str>,
}

impl<'a> Listed<'a> {
    pub fn new([old, new]: [&'a Registry; 2]) -> Self {
        let extensions = old.current().entries().flat_map(|(_, it)| &it.extensions);
        Self {
            old,
            new,
            old_extensions: extensions.map(Name::as_str).collect(),
        }
    }

    /// `is_frozen`: the change is to a frozen edition, in which only the dialect may change.
    pub fn passes(&self, change: &Change, is_frozen: bool) -> bool {
        match change {
            Change::Entry(pair, EntryChange::Details) => keeps_details(pair, is_frozen),
            // The manifests are compared key by key, in `manifests`.
            _ if matches!(change.topic(), Some(Topic::Manifest | Topic::Dialect)) => true,
            _ if is_frozen => false,
            Change::EntryAdded(..)
            | Change::Kind(_, KindChange::Added(_))
            | Change::SetAdded(_)
            | Change::BlockAdded(..) => true,
            Change::Entry(pair, change) => self.passes_for_entry(pair, change),
            _ => matches!(
                change.topic(),
                Some(Topic::NewClasses | Topic::HigherVersion)
            ),
        }
    }

    fn passes_for_entry(&self, pair: &Pair, change: &EntryChange) -> bool {
        let (old, new) = (pair.old, pair.new);
        let suffixes = self.new.manifest.vendors.known_suffixes();
        let has_an_old_stem = |name: &str| {
            let mut others = old.names().filter(|other| other.as_str() != name);
            others.any(|other| suffixes.differ_by_suffix(name, other))
        };
        match change {
            EntryChange::AliasAdded(alias) => has_an_old_stem(alias),
            EntryChange::PrimaryNameChanged => {
                let (before, after) = (suffixes.rank(&old.name), suffixes.rank(&new.name));
                (has_an_old_stem(&new.name) && after <= before)
                    || (old.is_called(&new.name) && after < before)
            }
            // The printed name changes only through a new alias, which is judged by itself.
            EntryChange::PrintedNameChanged => true,
            EntryChange::Availability(shift) => {
                !shift.narrows
                    && self.gains_only_new_capabilities(pair)
                    && self.changes_only_new_or_repeated_extensions(pair)
                    && self.joins_only_a_new_version(old, new)
            }
            _ => false,
        }
    }

    /// A capability's own list is what it implies, and no way to enable it.
    fn gains_only_new_capabilities(&self, pair: &Pair) -> bool {
        let [known, all] = [self.old, self.new].map(|side| &side.current().capabilities);
        let number = |capability: &Entry| capability.number.value;
        let before = BTreeSet::from_iter(known.listed_by(pair.old).map(number));
        let after = BTreeSet::from_iter(all.listed_by(pair.new).map(number));
        let is_new = |gained: &u32| known.all().iter().all(|old| number(old) != *gained);
        let is_a_new_way = |gained| !pair.list.is_capabilities() && is_new(gained);
        before.is_subset(&after) && after.difference(&before).all(is_a_new_way)
    }

    /// An extension may go if every capability that enables the entry demands one of the
    /// entry's old extensions anyway.
    fn changes_only_new_or_repeated_extensions(&self, pair: &Pair) -> bool {
        let extensions = |entry: &Entry| {
            BTreeSet::from_iter(entry.extensions.iter().map(|name| name.value.clone()))
        };
        let (before, after) = (extensions(pair.old), extensions(pair.new));
        let enablers = self.old.current().enablers(pair.old_list, pair.old);
        let demands_as_much = |capability: &Entry| {
            !capability.extensions.is_empty()
                && extensions(capability).is_subset(&before)
                && capability.first_version() >= pair.old.first_version()
        };
        let is_repeated = |dropped| {
            enablers.clone().all(demands_as_much)
                && enablers.clone().any(|it| extensions(it).contains(dropped))
        };
        let is_new = |gained: &smol_str::SmolStr| !self.old_extensions.contains(gained.as_str());
        after.difference(&before).all(is_new) && before.difference(&after).all(is_repeated)
    }

    fn joins_only_a_new_version(&self, old: &Entry, new: &Entry) -> bool {
        let cores = [self.old, self.new].map(|side| &side.current().core().merged);
        let [released, coming] = cores.map(Grammar::spirv_version);
        let [before, after] = [old, new].map(|it| it.first_version().or(Some(Version::FIRST)));
        let joins = before == Some(Version::Reserved) && after == coming && coming > released;
        (before == after || joins) && old.final_version() == new.final_version()
    }
}

/// Of the details, only two may change: `provisional` may go, and a version of 1.0 may be stated.
fn keeps_details(Pair { old, new, .. }: &Pair, is_frozen: bool) -> bool {
    let mut operands = old.operands.iter().zip(&new.operands);
    old.class.as_deref() == new.class.as_deref()
        && (old.version.is_none() || new.version.is_some())
        && operands.all(|(old, new)| old.name == new.name)
        && (old.provisional == new.provisional || (old.provisional && !is_frozen))
}
