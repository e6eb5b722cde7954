//! Which enumerants' parameters can have other words after them in an instruction.
//!
//! A decoder takes an optional or variadic parameter for as long as words are left, so it is
//! sound only where nothing can follow.

use foldhash::HashMap;

use super::{Edition, List};
use crate::base::source::{Name, Span};
use crate::model::grammar::{Entry, Kind, Quantifier};

/// For each kind whose operand can have more words after it: the name of an entry or a composite
/// kind in which it does.
pub struct Followers<'a>(HashMap<Span, &'a Name>);

impl<'a> Followers<'a> {
    pub fn of(edition: &'a Edition) -> Self {
        let mut followed = HashMap::default();
        // For each kind, the kinds that its operand may end with.
        let mut tails: HashMap<Span, Vec<&Kind>> = HashMap::default();
        let mut pending: Vec<(&Kind, &Name)> = Vec::new();

        for list in edition.lists() {
            for (user, name, is_last) in uses(list) {
                match (edition.kind(list.unit, name), list.kind()) {
                    (Some(used), _) if !is_last => pending.push((used, user)),
                    (Some(used), Some(kind)) => tails.entry(kind.span).or_default().push(used),
                    _ => {}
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

/// Each use of a kind in the list: the entry or composite that uses it, the kind's name, and
/// whether the use is the last word of its user.
fn uses(list: List<'_>) -> Vec<(&Name, &Name, bool)> {
    let mut uses = Vec::new();
    if let Some(kind) = list.kind() {
        let bases = kind.bases.iter().enumerate();
        uses.extend(bases.map(|(index, base)| (&kind.name, base, index + 1 == kind.bases.len())));
    }
    for entry in list.table.iter() {
        for (index, operand) in entry.operands.iter().enumerate() {
            let is_last = index + 1 == entry.operands.len()
                && operand.quantifier != Quantifier::Variadic
                && later_bit(list, entry).is_none();
            uses.push((&entry.name, &operand.kind, is_last));
        }
    }
    uses
}

/// The highest bit of the same mask that has parameters, if they come after the entry's.
fn later_bit<'a>(list: List<'a>, entry: &Entry) -> Option<&'a Entry> {
    list.kind().filter(|kind| kind.is_mask())?;
    let last = list.table.iter().rfind(|bit| !bit.operands.is_empty())?;
    (last.number.value > entry.number.value).then_some(last)
}
