//! `diff --emit-overlay`: an overlay for the new side that gives back lost names as aliases.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::lost::{Replacement, lost_names};
use super::symbol_index::SymbolIndex;
use crate::base::source::{Name, Span};
use crate::diagnostic::catalogue::{HEADER_CHANGED, NAME_LOST, SET_REMOVED};
use crate::diff::{Change, KindChange};
use crate::json::Node;
use crate::model::grammar::{TableOf, write};
use crate::model::input::CORE_FILE;
use crate::model::registry::Registry;
use crate::query::symbols;

pub struct Restoration {
    /// The name and the text of each file.
    pub files: Vec<(String, String)>,
    /// A line for each alias.
    pub restored: Vec<String>,
    /// A line for each loss that no alias can restore.
    pub not_restorable: Vec<String>,
}

/// The aliases to add: by table, then by an entry's number and name.
type Fragment<'a> = BTreeMap<TableOf<&'a str>, BTreeMap<(u32, &'a str), Vec<Name>>>;

pub fn restore(old: &Registry, new: &Registry, changes: &[Change]) -> Restoration {
    let taken = names_with_a_taken_spelling(old, new);
    // With nothing to restore, there is still an overlay for a script to name.
    let mut fragments = BTreeMap::from([(CORE_FILE.to_owned(), Fragment::new())]);
    let (mut restored, mut not_restorable) = (Vec::new(), Vec::new());
    for lost in lost_names(changes) {
        let description = lost.describe();
        match lost.replacement {
            Replacement::Successor(pair) if pair.old_list.kind_name() != pair.list.kind_name() => {
                not_restorable.push(description + ", and its kind is renamed too");
            }
            Replacement::Successor(_) if taken.contains(&lost.name.span) => {
                not_restorable.push(
                    description
                        + ", and an alias would collide with a name that is still generated",
                );
            }
            Replacement::Successor(pair) => {
                let fragment = fragments.entry(pair.list.unit.file_name()).or_default();
                let table = fragment.entry(pair.list.of.name()).or_default();
                let key = (pair.new.number.value, pair.new.name.as_str());
                table.entry(key).or_default().push(lost.name.clone());
                restored.push(description);
            }
            Replacement::OtherOperands(_) | Replacement::Removed => {
                not_restorable.push(description)
            }
        }
    }
    not_restorable.extend(changes.iter().filter_map(loss_beyond_entries));
    Restoration {
        files: Vec::from_iter(fragments.into_iter().map(|(name, it)| (name, text(it)))),
        restored,
        not_restorable,
    }
}

/// The old names that the new side still generates in some language. Two names can differ in C and
/// be one in Rust, as `NotNaN` and `NotNan` are.
fn names_with_a_taken_spelling(old: &Registry, new: &Registry) -> HashSet<Span> {
    let new = symbols::usable(new);
    let (symbol_index, mut old) = (SymbolIndex::of(&new), symbols::usable(old));
    old.retain(|symbol| symbol_index.has(symbol));
    let names = old.iter().filter_map(|symbol| symbol.owner.entry_name());
    names.map(|name| name.span).collect()
}

/// Describes a lost kind, set or prefix. These cannot have aliases, so no overlay restores them.
fn loss_beyond_entries(change: &Change) -> Option<String> {
    let loses_names = match change {
        Change::Kind(_, KindChange::Removed(old))
        | Change::Kind(_, KindChange::Renamed { old, .. } | KindChange::Reshaped { old, .. }) => {
            old.is_enum()
        }
        _ => [&SET_REMOVED, &HEADER_CHANGED, &NAME_LOST].contains(&change.rule()),
    };
    let finding = loses_names.then(|| change.finding())?;
    let is_current = finding.detail.entry?.scope.frozen_edition.is_none();
    is_current.then_some(finding.message)
}

fn text(fragment: Fragment) -> String {
    let (mut instructions, mut kinds) = (Node::array([]), Vec::new());
    for (of, table) in &fragment {
        let records = Node::array(table.iter().map(|(&(_, name), aliases)| {
            let name = (of.name_key(), Node::string(name));
            Node::from_members([name, ("aliases", write::strings(aliases))])
        }));
        match *of {
            TableOf::Instructions => instructions = records,
            TableOf::Kind(kind) => {
                let members = [("kind", Node::string(kind)), ("enumerants", records)];
                kinds.push(Node::from_members(members));
            }
        }
    }
    let mut grammar = Node::from_members([("instructions", instructions)]);
    if !kinds.is_empty() {
        grammar.set("operand_kinds", Node::array(kinds));
    }
    write::print(&grammar, 0) + "\n"
}
