//! Pairs up the operand kinds of two grammars and compares them.

use foldhash::{HashMap, HashSet};

use super::Comparison;
use crate::base::text::{clip, count, join};
use crate::diagnostic::catalogue::{KIND_ADDED, KIND_CHANGED, KIND_REMOVED, KIND_RENAMED};
use crate::model::grammar::{Entry, Kind};
use crate::model::registry::List;

/// The new names of renamed kinds, so that their users do not count as changed.
#[derive(Clone, Default)]
pub struct KindNames<'a>(HashMap<&'a str, &'a str>);

impl<'a> KindNames<'a> {
    pub fn now(&self, old: &'a str) -> &'a str {
        self.0.get(old).copied().unwrap_or(old)
    }
}

impl<'a> Comparison<'a> {
    pub(super) fn grammars(&mut self) {
        let (old, new) = (self.old, self.new);
        let pairs = self.pair_kinds();
        self.tables(
            List {
                unit: old,
                kind: None,
                table: &old.merged.instructions,
            },
            List {
                unit: new,
                kind: None,
                table: &new.merged.instructions,
            },
        );
        for (before, after) in pairs {
            let same_bases = before
                .bases
                .iter()
                .map(|base| self.kind_names.now(base))
                .eq(after.bases.iter().map(|base| base.as_str()));
            if before.category.is_none()
                || after.category.is_none()
                || (before.category == after.category && same_bases)
            {
                self.tables(
                    List {
                        unit: old,
                        kind: Some(before),
                        table: &before.enumerants,
                    },
                    List {
                        unit: new,
                        kind: Some(after),
                        table: &after.enumerants,
                    },
                );
            } else {
                let describe = |kind: &Kind| {
                    format!("{} {}", kind.category_name(), join(&kind.bases, " "))
                        .trim_end()
                        .to_owned()
                };
                let message = format!(
                    "the kind {} changed from {} to {}",
                    clip(&after.name),
                    describe(before),
                    describe(after)
                );
                let change = KIND_CHANGED
                    .at(after.name.span, message)
                    .related(before.name.span, "as it was");
                self.report(
                    change
                        .entry(format!("{}{}", new.scope, before.name))
                        .names(Some(&before.name), Some(&after.name)),
                );
            }
        }
    }

    fn pair_kinds(&mut self) -> Vec<(&'a Kind, &'a Kind)> {
        let (old, new, scope) = (&self.old.merged, &self.new.merged, &self.new.scope);
        let old_names: HashSet<&str> = old.kinds.iter().map(|kind| kind.name.as_str()).collect();
        let by_name: HashMap<&str, &Kind> = new
            .kinds
            .iter()
            .map(|kind| (kind.name.as_str(), kind))
            .collect();
        let mut added: Vec<&Kind> = new
            .kinds
            .iter()
            .filter(|kind| !old_names.contains(kind.name.as_str()))
            .collect();
        let mut pairs = Vec::new();
        for before in &old.kinds {
            let entry = format!("{scope}{}", before.name);
            if let Some(after) = by_name.get(before.name.as_str()) {
                pairs.push((before, *after));
            } else if let Some(place) = added.iter().position(|after| is_renamed(before, after)) {
                let after = added.remove(place);
                self.kind_names.0.insert(&before.name, &after.name);
                pairs.push((before, after));
                let change = KIND_RENAMED.at(
                    after.name.span,
                    format!(
                        "the kind {} is renamed to {}",
                        clip(&before.name),
                        clip(&after.name)
                    ),
                );
                self.report(
                    change
                        .entry(entry)
                        .related(before.name.span, "the old name")
                        .names(Some(&before.name), Some(&after.name)),
                );
            } else if new.lost_kinds == 0 {
                let change = KIND_REMOVED.at(
                    new.head(),
                    format!("the kind {} is removed", clip(&before.name)),
                );
                self.report(
                    change
                        .entry(entry)
                        .related(before.name.span, "it stood here")
                        .names(Some(&before.name), None),
                );
            }
        }
        for kind in added {
            let names = join(
                kind.enumerants
                    .entries
                    .iter()
                    .take(40)
                    .map(|entry| &entry.name),
                ", ",
            );
            let content = if names.is_empty() {
                String::new()
            } else {
                format!(
                    ", with {}: {names}",
                    count(kind.enumerants.entries.len(), "enumerant")
                )
            };
            let change = KIND_ADDED.at(
                kind.name.span,
                format!("the kind {} is new{content}", clip(&kind.name)),
            );
            self.report(
                change
                    .entry(format!("{scope}{}", kind.name))
                    .names(None, Some(&kind.name)),
            );
        }
        pairs
    }
}

/// An enum is the same if most of its enumerants are; a kind with none has only its name to go by.
fn is_renamed(before: &Kind, after: &Kind) -> bool {
    let old = &before.enumerants.entries;
    let is_kept = |entry: &&Entry| {
        after
            .enumerants
            .numbered(entry.number.value)
            .is_some_and(|new| new.is_called(&entry.name))
    };
    let is_alike = || {
        before.name.starts_with(after.name.as_str())
            || after.name.starts_with(before.name.as_str())
            || crate::base::text::nearest(&before.name, [after.name.as_str()]).is_some()
    };
    before.category == after.category
        && if old.is_empty() {
            is_alike()
        } else {
            old.iter().filter(is_kept).count() * 2 > old.len()
        }
}
