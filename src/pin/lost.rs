//! The entry names that a change takes away, and which entry each may stand for now.
//! `--uses` and `--emit-overlay` both use this, so they agree on what is a rename.

use foldhash::HashMap;

use crate::base::source::Name;
use crate::base::text::clip;
use crate::diagnostic::Rule;
use crate::diagnostic::catalogue::{
    ALIAS_DROPPED, ENTRY_REMOVED, ENTRY_RENAMED, OPERANDS_CHANGED, OPERANDS_EXTENDED,
};
use crate::diff::{Change, EntryChange, Pair};
use crate::model::grammar::Entry;
use crate::model::registry::List;

pub struct LostName<'a> {
    pub rule: &'static Rule,
    /// The list, the entry and the name are the old side's.
    pub list: List<'a>,
    pub entry: &'a Entry,
    pub name: &'a Name,
    pub replacement: Replacement<'a>,
}

pub enum Replacement<'a> {
    /// As far as the files can tell, the name stands for the new entry of this pair.
    Successor(Pair<'a>),
    /// This entry has the number now, but may be something else.
    OtherOperands(&'a Entry),
    Removed,
}

/// Leaves out the frozen editions.
pub fn lost_names<'a>(changes: &[Change<'a>]) -> Vec<LostName<'a>> {
    let is_of_operands = |rule| [&OPERANDS_CHANGED, &OPERANDS_EXTENDED].contains(&rule);
    let operand_changes = HashMap::from_iter(changes.iter().filter_map(|change| match change {
        Change::Entry(pair, what) if is_of_operands(change.rule()) => Some((pair.old.span, what)),
        _ => None,
    }));
    let of_pair = |pair: Pair<'a>, name: &'a Name, rule: &'static Rule| {
        let shares_a_name = || pair.old.names().any(|name| pair.new.is_called(name));
        let (rule, replacement) = match operand_changes.get(&pair.old.span) {
            None => (rule, Replacement::Successor(pair)),
            // A name that both have shows that this is one entry, which has only grown.
            Some(EntryChange::OperandsExtended) if shares_a_name() => {
                (rule, Replacement::Successor(pair))
            }
            Some(EntryChange::OperandsExtended) => (rule, Replacement::OtherOperands(pair.new)),
            Some(_) => (&ENTRY_REMOVED, Replacement::OtherOperands(pair.new)),
        };
        LostName {
            rule,
            list: pair.old_list,
            entry: pair.old,
            name,
            replacement,
        }
    };
    let mut lost = Vec::new();
    for change in changes {
        match *change {
            Change::Entry(pair, EntryChange::Renamed) => {
                lost.push(of_pair(pair, &pair.old.name, &ENTRY_RENAMED));
            }
            Change::Entry(pair, EntryChange::AliasDropped(alias)) => {
                lost.push(of_pair(pair, alias, &ALIAS_DROPPED));
            }
            Change::EntryRemoved {
                old_list, entry, ..
            } => {
                lost.extend(entry.names().map(|name| LostName {
                    rule: &ENTRY_REMOVED,
                    list: old_list,
                    entry,
                    name,
                    replacement: Replacement::Removed,
                }));
            }
            _ => {}
        }
    }
    lost.retain(|lost| lost.list.unit.scope.frozen_edition.is_none());
    lost
}

impl LostName<'_> {
    /// What became of the name. If an entry that may be unrelated has its number, that entry is not
    /// named, so that nobody takes it for the replacement.
    pub fn describe(&self) -> String {
        let (name, number) = (self.list.path(self.name), self.list.number(self.entry));
        match self.replacement {
            Replacement::Successor(pair) => {
                format!("{name} ({number}) is called {}", clip(&pair.new.name))
            }
            Replacement::OtherOperands(new) => format!(
                "{name} ({number}) took {}, and the entry in its place takes {}",
                self.entry.signature(),
                new.signature()
            ),
            Replacement::Removed => format!("{name} ({number}) is not on the new side"),
        }
    }
}
