//! Pairs up the entries of two tables and compares them.

use foldhash::{HashMap, HashSet};
use smol_str::SmolStr;

use super::change::{Change, EntryChange, Pair};
use super::comparison::Comparison;
use crate::base::source::Name;
use crate::model::grammar::{Entry, Quantifier};
use crate::model::registry::List;

/// The names of two tables.
struct Names<'a> {
    old: HashSet<&'a str>,
    /// Each name with the index of its entry.
    new: HashMap<SmolStr, usize>,
}

impl<'a> Comparison<'a, '_> {
    pub(super) fn tables(&mut self, old_list: List<'a>, list: List<'a>) {
        let (before, after) = (&old_list.table.entries, &list.table.entries);
        let names = Names {
            old: old_list.table.names().map(Name::as_str).collect(),
            new: list.table.indexes_by_name(),
        };
        let partners = partners(before, list, &names);
        for (old, &partner) in before.iter().zip(&partners) {
            let with = |place: usize| Pair {
                old_list,
                list,
                old,
                new: &after[place],
            };
            if let Some(pair) = partner.map(with) {
                self.names(pair, &names);
                self.operands(pair);
                self.availability(pair);
                if !pair.details().is_empty() {
                    self.note(pair, EntryChange::Details);
                }
            } else if let Some(&place) = names.new.get(old.name.as_str()) {
                self.note(with(place), EntryChange::Renumbered(&old.name));
            } else {
                self.changes.push(Change::EntryRemoved {
                    old_list,
                    new_list: list,
                    entry: old,
                });
            }
        }
        let taken: HashSet<usize> = partners.into_iter().flatten().collect();
        for (place, entry) in after.iter().enumerate() {
            if !taken.contains(&place) {
                self.changes.push(Change::EntryAdded(list, entry));
            }
        }
    }

    fn note(&mut self, pair: Pair<'a>, change: EntryChange<'a>) {
        self.changes.push(Change::Entry(pair, change));
    }

    fn names(&mut self, pair: Pair<'a>, names: &Names) {
        let Pair { list, old, new, .. } = pair;
        let entry_named = |name: &str| Some(&list.table.entries[*names.new.get(name)?]);
        for name in old.names() {
            let is_primary = name.span == old.name.span;
            match entry_named(name) {
                None if is_primary => self.note(pair, EntryChange::Renamed),
                None => self.note(pair, EntryChange::AliasDropped(name)),
                Some(other) if other.span != new.span => {
                    self.note(Pair { new: other, ..pair }, EntryChange::Renumbered(name))
                }
                Some(_) if is_primary && name.value != new.name.value => {
                    self.note(pair, EntryChange::PrimaryNameChanged)
                }
                Some(_) => {}
            }
        }
        if old.number.value != new.number.value {
            self.note(pair, EntryChange::Renumbered(&old.name));
        }
        let is_new = |alias: &&Name| !names.old.contains(alias.as_str());
        for alias in new.aliases.iter().filter(is_new) {
            self.note(pair, EntryChange::AliasAdded(alias));
        }
        let has_to_string = list.unit.scope.is_current_core() && !list.of.is_mask();
        let printed = old.printed_name();
        // A rename or a dropped alias changes the printed name too, but has its own finding.
        let is_news = old.name.value == new.name.value && entry_named(printed).is_some();
        if has_to_string && is_news && printed.value != new.printed_name().value {
            self.note(pair, EntryChange::PrintedNameChanged);
        }
    }

    fn operands(&mut self, pair: Pair<'a>) {
        let (old, new) = (&pair.old.operands, &pair.new.operands);
        let common = || old.iter().zip(new);
        let keeps_kinds = old.len() <= new.len()
            && common().all(|(old, new)| self.is_same_kind(&old.kind, &new.kind));
        let keeps_quantifiers = common().all(|(old, new)| old.quantifier == new.quantifier);
        if keeps_kinds && keeps_quantifiers && old.len() == new.len() {
            return;
        }
        // A reader of a rolling set's older version relies on its required operands being there.
        let only_relaxes =
            !self.new.is_rolling() && common().all(|(old, new)| old.quantifier <= new.quantifier);
        let mut added = new.iter().skip(old.len());
        let adds_only_optional = added.all(|operand| operand.quantifier != Quantifier::One);
        let still_fits = keeps_kinds && (keeps_quantifiers || only_relaxes) && adds_only_optional;
        let change = if !still_fits {
            EntryChange::OperandsChanged
        } else if let Some(user) = self.followers.follower_of(pair.list, pair.new) {
            EntryChange::ParametersAmbiguous(user)
        } else {
            EntryChange::OperandsExtended
        };
        self.note(pair, change);
    }

    fn availability(&mut self, pair: Pair<'a>) {
        let is_capability = pair.list.is_capabilities();
        if let Some(shift) = self.availability.compare(pair.old, pair.new, is_capability) {
            self.note(pair, EntryChange::Availability(shift));
        }
    }
}

/// For each old entry, the place of its partner among the new ones.
fn partners(before: &[Entry], new: List, names: &Names) -> Vec<Option<usize>> {
    let by_number = |entry: &Entry| new.table.search(entry.number.value).ok();
    let by_name = |entry: &Entry| {
        entry
            .names()
            .find_map(|name| names.new.get(name.as_str()).copied())
    };
    let by_both = |entry: &Entry| {
        by_number(entry).filter(|place| {
            entry
                .names()
                .any(|name| names.new.get(name.as_str()) == Some(place))
        })
    };
    let mut partners = vec![None; before.len()];
    let mut is_taken = vec![false; new.table.entries.len()];
    // The strongest evidence claims its partner first.
    for clue in [
        &by_both as &dyn Fn(&Entry) -> Option<usize>,
        &by_name,
        &by_number,
    ] {
        for (entry, partner) in before.iter().zip(&mut partners) {
            if partner.is_none()
                && let Some(place) = clue(entry)
                && !is_taken[place]
            {
                is_taken[place] = true;
                *partner = Some(place);
            }
        }
    }
    partners
}
