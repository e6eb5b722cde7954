//! Which enumerants' parameters can have other words after them in an instruction.
//!
//! A decoder takes an optional or variadic parameter for as long as words are left, so it is
//! sound only where nothing can follow.

use foldhash::HashMap;

use super::{Edition, List};
use crate::base::source::{Name, Span};
use crate::model::grammar::{Entry, Kind, Quantifier};

/// For each kind that something can follow, an entry or kind in which that happens.
pub struct Followers<'a>(HashMap<Span, &'a Name>);

impl<'a> Followers<'a> {
    pub fn of(edition: &'a Edition) -> Self {
        let mut followed = HashMap::default();
        // For each kind, those that its own words may end with.
        let mut tails: HashMap<Span, Vec<&Kind>> = HashMap::default();
        let mut pending: Vec<(&Kind, &Name)> = Vec::new();

        for unit in &edition.units {
            for list in unit.merged_lists() {
                for (user, name, is_last) in uses(list) {
                    let Some(used) = edition.kind(unit, name) else {
                        continue;
                    };
                    match list.kind() {
                        _ if !is_last => pending.push((used, user)),
                        Some(kind) => tails.entry(kind.span).or_default().push(used),
                        None => {}
                    }
                }
            }
        }
        while let Some((kind, user)) = pending.pop() {
            followed.entry(kind.span).or_insert(user);
            let ends = tails.remove(&kind.span).unwrap_or_default();
            pending.extend(ends.into_iter().map(|end| (end, user)));
        }
        Self(followed)
    }

    /// If a word can follow the entry's parameters: the name of what puts it there.
    pub fn follower_of(&self, list: List<'a>, entry: &Entry) -> Option<&'a Name> {
        let user = self.0.get(&list.kind()?.span).copied();
        user.or_else(|| Some(&later_bit(list, entry)?.name))
    }
}

/// Each kind that the list names: who names it, and whether nothing else of that user follows.
fn uses(list: List<'_>) -> Vec<(&Name, &Name, bool)> {
    let mut uses = Vec::new();
    if let Some(kind) = list.kind() {
        let bases = kind.bases.iter().enumerate();
        uses.extend(bases.map(|(index, base)| (&kind.name, base, index + 1 == kind.bases.len())));
    }
    let last_bit = last_bit_with_parameters(list);
    for entry in list.table.entries.iter() {
        let precedes_a_bit = last_bit.is_some_and(|bit| bit.number.value > entry.number.value);
        for (index, operand) in entry.operands.iter().enumerate() {
            let ends_entry =
                index + 1 == entry.operands.len() && operand.quantifier != Quantifier::Variadic;
            uses.push((&entry.name, &operand.kind, ends_entry && !precedes_a_bit));
        }
    }
    uses
}

/// A higher bit of the same mask, whose parameters come after the entry's.
fn later_bit<'a>(list: List<'a>, entry: &Entry) -> Option<&'a Entry> {
    last_bit_with_parameters(list).filter(|bit| bit.number.value > entry.number.value)
}

fn last_bit_with_parameters(list: List<'_>) -> Option<&Entry> {
    if !list.kind()?.is_mask() {
        return None;
    }
    list.table
        .entries
        .iter()
        .rfind(|entry| !entry.operands.is_empty())
}
