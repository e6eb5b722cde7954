//! One difference between two registries, as a fact. `describe` puts it into words.

use super::availability::Shift;
use crate::base::source::Name;
use crate::diagnostic::catalogue::*;
use crate::diagnostic::{Finding, Rule};
use crate::model::grammar::{Entry, Kind};
use crate::model::registry::{List, Unit};
use crate::model::reservations::Block;

/// One difference between two registries.
pub enum Change<'a> {
    Kind(&'a Unit, KindChange<'a>),
    EntryAdded(List<'a>, &'a Entry),
    EntryRemoved {
        old_list: List<'a>,
        new_list: List<'a>,
        entry: &'a Entry,
    },
    Entry(Pair<'a>, EntryChange<'a>),
    /// A rolling set grows without a new version.
    RollingAddition {
        old: &'a Unit,
        new: &'a Unit,
        addition: Box<Change<'a>>,
    },
    SetAdded(&'a Unit),
    /// A block that is new, or has grown. The number is the first that its owner did not have
    /// before.
    BlockAdded(&'a Block, u32),
    /// Any difference that is not in an entry or a kind. It is in words already.
    Outer {
        #[cfg(feature = "cli")]
        topic: Topic,
        finding: Finding,
    },
}

/// What a `Change::Outer` is about.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    /// The list of classes grows, and loses none.
    NewClasses,
    /// A grammar's version or revision rises.
    HigherVersion,
    /// The first use of a key that the format has, such as `aliases`.
    Dialect,
    /// A key that the format does not have.
    StrayKey,
    /// A fact that a manifest states, or that follows from one.
    Manifest,
    /// Any other thing that the files state.
    Other,
}

impl Topic {
    pub fn change<'a>(self, finding: Finding) -> Change<'a> {
        Change::Outer {
            #[cfg(feature = "cli")]
            topic: self,
            finding,
        }
    }
}

pub enum KindChange<'a> {
    Added(&'a Kind),
    Removed(&'a Kind),
    Renamed {
        old: &'a Kind,
        new: &'a Kind,
    },
    /// It has another category or other bases.
    Reshaped {
        old: &'a Kind,
        new: &'a Kind,
    },
}

/// One entry before and after.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub old_list: List<'a>,
    pub list: List<'a>,
    pub old: &'a Entry,
    pub new: &'a Entry,
}

pub enum EntryChange<'a> {
    /// This name of the old entry now stands for the new one's number.
    Renumbered(&'a Name),
    /// The old primary name is gone.
    Renamed,
    /// The old primary name is now an alias.
    PrimaryNameChanged,
    AliasDropped(&'a Name),
    AliasAdded(&'a Name),
    /// `ToString` returns another of its names.
    PrintedNameChanged,
    /// Some old encoding no longer fits.
    OperandsChanged,
    /// An optional parameter would take the word of an operand that follows in this user.
    ParametersAmbiguous(&'a Name),
    OperandsExtended,
    Availability(Shift),
    /// An operand's name, the class or `provisional`.
    Details,
}

impl<'a> Change<'a> {
    /// The entry, if the change adds one to the current core grammar.
    pub fn core_addition(&self) -> Option<(List<'a>, &'a Entry)> {
        let Self::EntryAdded(list, entry) = *self else {
            return None;
        };
        list.unit.scope.is_current_core().then_some((list, entry))
    }

    /// The extensions that the old entry names, if the entry is removed or less available.
    pub fn extensions_losing_an_entry(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let names: &[Name] = match self {
            Self::EntryRemoved { entry, .. } => &entry.extensions,
            Self::Entry(pair, EntryChange::Availability(shift)) if shift.narrows => {
                &pair.old.extensions
            }
            _ => &[],
        };
        names.iter().map(Name::as_str)
    }

    /// Whether it lets a module hold something that it could not hold before.
    pub fn is_growth(&self) -> bool {
        matches!(
            self,
            Self::EntryAdded(..)
                | Self::Kind(_, KindChange::Added(_))
                | Self::Entry(_, EntryChange::OperandsExtended)
        )
    }
}

impl EntryChange<'_> {
    pub(super) fn rule(&self) -> &'static Rule {
        match self {
            Self::Renumbered(_) => &ENTRY_RENUMBERED,
            Self::Renamed => &ENTRY_RENAMED,
            Self::PrimaryNameChanged => &PRIMARY_NAME_CHANGED,
            Self::AliasDropped(_) => &ALIAS_DROPPED,
            Self::PrintedNameChanged => &PRINTED_NAME_CHANGED,
            Self::AliasAdded(_) => &ALIAS_ADDED,
            Self::OperandsChanged | Self::ParametersAmbiguous(_) => &OPERANDS_CHANGED,
            Self::OperandsExtended => &OPERANDS_EXTENDED,
            Self::Availability(shift) if shift.narrows => &AVAILABILITY_NARROWED,
            Self::Availability(_) => &AVAILABILITY_WIDENED,
            Self::Details => &DETAIL_CHANGED,
        }
    }
}

#[cfg(feature = "cli")]
impl<'a> Change<'a> {
    /// Whether an operand that was there becomes optional or variadic.
    pub fn relaxes_an_operand(&self) -> bool {
        let Self::Entry(Pair { old, new, .. }, EntryChange::OperandsExtended) = self else {
            return false;
        };
        let mut operands = old.operands.iter().zip(&new.operands);
        operands.any(|(old, new)| old.quantifier != new.quantifier)
    }

    /// The entries of the new side that the change adds or alters.
    pub fn entries(&self) -> Vec<(List<'a>, &'a Entry)> {
        match *self {
            Self::EntryAdded(list, entry) => vec![(list, entry)],
            Self::Entry(pair, _) => vec![(pair.list, pair.new)],
            Self::Kind(unit, KindChange::Added(kind)) => {
                List::of_kind(unit, kind).entries().collect()
            }
            Self::SetAdded(unit) => unit.merged_entries().collect(),
            Self::RollingAddition { ref addition, .. } => addition.entries(),
            _ => Vec::new(),
        }
    }

    pub fn new_block(&self) -> Option<&'a Block> {
        match *self {
            Self::BlockAdded(block, _) => Some(block),
            _ => None,
        }
    }

    pub fn topic(&self) -> Option<Topic> {
        match self {
            Self::Outer { topic, .. } => Some(*topic),
            _ => None,
        }
    }

    /// Whether the change is to a fact of the manifest or only adds classes, and so leaves every
    /// entry of the grammar files as it was.
    pub fn is_about_manifest(&self) -> bool {
        matches!(self.topic(), Some(Topic::Manifest | Topic::NewClasses))
    }
}
