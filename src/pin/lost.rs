//! The entry names that a change takes away, and which entry each may stand for now.
//! `--uses` and `--emit-overlay` both ask here, so they vouch for the same renames.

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
    /// Of the old side, as are the entry and the name.
    pub list: List<'a>,
    pub entry: &'a Entry,
    pub name: &'a Name,
    pub fate: Fate<'a>,
}

pub enum Fate<'a> {
    /// As far as the files can tell, the name stands for the new entry of this pair.
    Successor(Pair<'a>),
    /// This entry has the number now, but may be something else.
    OtherOperands(&'a Entry),
    Removed,
}

/// Those of the current edition.
pub fn lost_names<'a>(changes: &[Change<'a>]) -> Vec<LostName<'a>> {
    let operand_changes = HashMap::from_iter(changes.iter().filter_map(|change| match change {
        Change::Entry(pair, what)
            if [&OPERANDS_CHANGED, &OPERANDS_EXTENDED].contains(&change.rule()) =>
        {
            Some((pair.old.span, what))
        }
        _ => None,
    }));
    let of_pair = |pair: Pair<'a>, name: &'a Name, rule: &'static Rule| {
        let is_kin = || pair.old.names().any(|name| pair.new.is_called(name));
        let (rule, fate) = match operand_changes.get(&pair.old.span) {
            None => (rule, Fate::Successor(pair)),
            // A name that both have shows that this is one entry, which has only grown.
            Some(EntryChange::OperandsExtended) if is_kin() => (rule, Fate::Successor(pair)),
            Some(EntryChange::OperandsExtended) => (rule, Fate::OtherOperands(pair.new)),
            Some(_) => (&ENTRY_REMOVED, Fate::OtherOperands(pair.new)),
        };
        LostName {
            rule,
            list: pair.old_list,
            entry: pair.old,
            name,
            fate,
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
                    fate: Fate::Removed,
                }));
            }
            _ => {}
        }
    }
    lost.retain(|lost| lost.list.unit.scope.frozen_edition.is_none());
    lost
}

impl LostName<'_> {
    /// What became of it. An entry that may be unrelated goes unnamed, so nobody takes it as advice.
    pub fn describe(&self) -> String {
        let (name, number) = (self.list.path(self.name), self.list.number(self.entry));
        match self.fate {
            Fate::Successor(pair) => {
                format!("{name} ({number}) is called {}", clip(&pair.new.name))
            }
            Fate::OtherOperands(new) => format!(
                "{name} ({number}) took {}, and the entry in its place takes {}",
                self.entry.signature(),
                new.signature()
            ),
            Fate::Removed => format!("{name} ({number}) is not on the new side"),
        }
    }
}
