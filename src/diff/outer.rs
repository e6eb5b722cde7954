//! Changes to what surrounds the entries: editions, sets and their facts.

use super::blocks::BlockChange;
use super::extensions::ExtensionChange;
use super::facts::FactChange;
use super::keys::NewKey;
use super::names::LostNames;
use super::skipped::Skip;

use crate::base::text::{clip, count};
use crate::diagnostic::catalogue::*;
use crate::diagnostic::{Finding, Rule};
use crate::model::registry::{Edition, Unit};

pub enum OuterChange<'a> {
    EditionAdded(&'a Edition),
    EditionRemoved(&'a Edition),
    SetAdded(&'a Unit),
    SetRemoved(&'a Unit),
    Fact(FactChange),
    /// A file that is kept by hand is gone. The unit is the new side's core.
    KeptFileLost(&'a Unit, &'a str),
    Extension(ExtensionChange<'a>),
    NamesLost(LostNames<'a>),
    Block(BlockChange<'a>),
    KeyAdded(NewKey<'a>),
    NumbersSkipped(Skip<'a>),
}

impl OuterChange<'_> {
    pub fn rule(&self) -> &'static Rule {
        match self {
            Self::EditionAdded(_) | Self::SetAdded(_) => &SET_ADDED,
            Self::EditionRemoved(_) | Self::SetRemoved(_) => &SET_REMOVED,
            Self::Fact(change) => change.rule,
            Self::Extension(change) => change.rule(),
            Self::KeptFileLost(..) => &HEADER_CHANGED,
            Self::NamesLost(_) => &NAME_LOST,
            Self::Block(change) => change.rule(),
            Self::KeyAdded(..) => &KEY_ADDED,

            Self::NumbersSkipped(_) => &NUMBERS_SKIPPED,
        }
    }

    pub fn finding(&self) -> Finding {
        let rule = self.rule();
        let about = |unit: &Unit, message: String| {
            rule.at(unit.merged.head(), message)
                .entry(unit.scope.whole())
        };
        match self {
            Self::EditionAdded(edition) => about(
                edition.core(),
                format!("the {} grammars are new", edition.name),
            )
            .names(None, Some(&edition.name)),
            Self::EditionRemoved(edition) => {
                let message = format!(
                    "the {} grammars are removed, with their headers",
                    edition.name
                );
                about(edition.core(), message).names(Some(&edition.name), None)
            }
            Self::SetAdded(unit) => {
                let size = count(unit.merged.instructions.entries.len(), "instruction");
                let finding = about(
                    unit,
                    format!("the set {} is new, with {size}", unit.scope.whole()),
                )
                .names(None, Some(unit.name()));
                match unit.set().filter(|set| set.is_import_guessed) {
                    Some(set) => finding.help(format!(
                        "its import string {} is a guess; state it under `sets` in the manifest",
                        set.import
                    )),
                    None => finding,
                }
            }
            Self::SetRemoved(unit) => {
                let header = unit.set().map_or("", |set| &set.header);
                let message = format!(
                    "the set {} is removed, and its header {header} is gone",
                    unit.scope.whole()
                );
                about(unit, message).names(Some(unit.name()), None)
            }
            Self::Fact(change) => change.finding(),
            Self::Extension(change) => change.finding(),
            Self::KeptFileLost(core, path) => {
                about(core, format!("the hand-kept file {} is gone", clip(path)))
                    .entry(core.scope.other(path))
                    .names(Some(path), None)
            }
            Self::NamesLost(lost) => lost.finding(),
            Self::Block(change) => change.finding(),
            Self::KeyAdded(NewKey {
                unit, key, span, ..
            }) => {
                let message = format!("the key `{}` is new in {}", clip(key), unit.scope.whole());
                Finding {
                    span: *span,
                    ..about(unit, message)
                }
                .names(None, Some(key))
            }
            Self::NumbersSkipped(skip) => skip.finding(),
        }
    }
}
