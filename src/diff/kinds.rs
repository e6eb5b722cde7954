//! Pairs up the operand kinds of two grammars and compares them.

use super::change::{Change, KindChange};
use super::comparison::Comparison;
use crate::base::text::nearest;
use crate::model::grammar::{Entry, Kind};
use crate::model::registry::List;

impl<'a> Comparison<'a, '_> {
    pub(super) fn grammars(&mut self) {
        let pairs = self.pair_kinds();
        self.tables(self.old.instructions(), self.new.instructions());
        for (old, new) in pairs {
            let mut bases = old.bases.iter().zip(&new.bases);
            let keeps_bases = old.bases.len() == new.bases.len()
                && bases.all(|(old, new)| self.is_same_kind(old, new));
            if old.category == new.category && keeps_bases {
                self.tables(List::of_kind(self.old, old), List::of_kind(self.new, new));
            } else {
                self.note_kind(KindChange::Reshaped { old, new });
            }
        }
    }

    fn note_kind(&mut self, change: KindChange<'a>) {
        self.changes.push(Change::Kind(self.new, change));
    }

    fn pair_kinds(&mut self) -> Vec<(&'a Kind, &'a Kind)> {
        let (mut added, mut pairs) = (Vec::from_iter(&self.new.merged.kinds), Vec::new());
        added.retain(|kind| self.old.kind(&kind.name).is_none());
        added.sort_by_key(|kind| kind.name());
        for old in &self.old.merged.kinds {
            if let Some(new) = self.new.kind(&old.name) {
                pairs.push((old, new));
            } else if let Some(index) = added.iter().position(|new| is_renamed_to(old, new)) {
                let new = added.remove(index);
                self.renamed_kinds.insert(&old.name, &new.name);
                pairs.push((old, new));
                self.note_kind(KindChange::Renamed { old, new });
            } else {
                self.note_kind(KindChange::Removed(old));
            }
        }
        for kind in added {
            self.note_kind(KindChange::Added(kind));
        }
        pairs
    }
}

/// An enum is the same if most of its enumerants are; a kind with none has only its name to go by.
fn is_renamed_to(old: &Kind, new: &Kind) -> bool {
    let is_kept = |entry: &&Entry| {
        let twin = new.enumerants.numbered(entry.number.value);
        twin.is_some_and(|twin| twin.is_called(&entry.name))
    };
    let (before, after) = (old.name(), new.name());
    old.category == new.category
        && match old.enumerants.entries.len() {
            0 => {
                before.starts_with(after)
                    || after.starts_with(before)
                    || nearest(before, [after]).is_some()
            }
            size => old.enumerants.iter().filter(is_kept).count() * 2 > size,
        }
}
