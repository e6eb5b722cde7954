//! Changes to what surrounds the entries: editions, sets and their facts.

use super::Change;
use super::skipped::Skip;
use crate::base::source::Name;
use crate::base::text::{clip, count, join};
use crate::diagnostic::catalogue::*;
use crate::diagnostic::{Finding, Rule};
use crate::model::grammar::Grammar;
use crate::model::registry::{Edition, Unit};

pub enum OuterChange<'a> {
    EditionAdded(&'a Edition),
    EditionRemoved(&'a Edition),
    SetAdded(&'a Unit),
    SetRemoved(&'a Unit),
    Fact {
        old: &'a Unit,
        new: &'a Unit,
        fact: Fact,
    },
    KeyAdded(&'a Unit, &'a Name),
    /// A rolling set grows without a new version.
    RollingAddition {
        old: &'a Unit,
        new: &'a Unit,
        addition: Box<Change<'a>>,
    },
    NumbersSkipped(Skip<'a>),
}

/// Something that holds for core or a set as a whole.
#[derive(Clone, Copy)]
pub enum Fact {
    Version,
    FileName,
    Import,
    Header,
}

impl<'a> From<OuterChange<'a>> for Change<'a> {
    fn from(change: OuterChange<'a>) -> Self {
        Self::Outer(change)
    }
}

impl OuterChange<'_> {
    pub fn rule(&self) -> &'static Rule {
        match self {
            Self::EditionAdded(_) | Self::SetAdded(_) => &SET_ADDED,
            Self::EditionRemoved(_) | Self::SetRemoved(_) => &SET_REMOVED,
            Self::Fact { fact, .. } => fact.rule(),
            Self::KeyAdded(..) => &KEY_ADDED,
            Self::RollingAddition { .. } => &ROLLING_ADDITION,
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
                about(
                    unit,
                    format!("the set {} is new, with {size}", unit.scope.whole()),
                )
                .names(None, Some(unit.name()))
            }
            Self::SetRemoved(unit) => {
                let header = unit.set.as_ref().map_or("", |set| &set.header);
                let message = format!(
                    "the set {} is removed, and its header {header} is gone",
                    unit.scope.whole()
                );
                about(unit, message).names(Some(unit.name()), None)
            }
            Self::Fact { old, new, fact } => fact.finding(old, new),
            Self::KeyAdded(unit, key) => {
                let message = format!("the key `{}` is new in {}", clip(key), unit.scope.whole());
                Finding {
                    span: key.span,
                    ..about(unit, message)
                }
                .names(None, Some(key))
            }
            Self::RollingAddition { old, new, addition } => {
                let mut finding = Finding {
                    rule,
                    ..addition.finding()
                };
                finding.message += &format!(
                    ", but the rolling set stays at version {}",
                    new.merged.import_version()
                );
                finding.help(format!(
                    "an addition needs a new version: raise `version` above {}",
                    old.merged.import_version()
                ))
            }
            Self::NumbersSkipped(skip) => skip.finding(),
        }
    }
}

impl Fact {
    pub const ALL: [Self; 4] = [Self::Version, Self::FileName, Self::Import, Self::Header];

    pub fn of(self, unit: &Unit) -> Option<String> {
        let set = unit.set.as_ref();
        Some(match self {
            Self::Version => spell_version(&unit.merged),
            Self::FileName => set?.name.clone(),
            Self::Import => set?.import.clone(),
            Self::Header => format!("{} (prefix {})", set?.header, set?.prefix),
        })
    }

    fn rule(self) -> &'static Rule {
        match self {
            Self::Version => &VERSION_CHANGED,
            Self::FileName => &SET_ADDED,
            Self::Import => &IMPORT_CHANGED,
            Self::Header => &HEADER_CHANGED,
        }
    }

    fn finding(self, old: &Unit, new: &Unit) -> Finding {
        let in_manifest = new.set.as_ref().and_then(|set| set.span);
        let (noun, span) = match self {
            Self::Version => (
                "version",
                new.merged
                    .revision
                    .or(new.merged.version)
                    .map(|number| number.span),
            ),
            Self::FileName => ("file name", None),
            Self::Import => ("import string", in_manifest),
            Self::Header => ("header", in_manifest),
        };
        let [before, after] = [old, new].map(|unit| self.of(unit).unwrap_or_default());
        let message = format!(
            "the {noun} of {} changed from {before} to {after}",
            new.scope.whole()
        );
        self.rule()
            .at(span.unwrap_or(new.merged.head()), message)
            .entry(new.scope.whole())
            .names(Some(&before), Some(&after))
    }
}

fn spell_version(grammar: &Grammar) -> String {
    let numbers = [
        grammar.major_version,
        grammar.minor_version,
        grammar.version,
    ];
    match (
        join(numbers.into_iter().flatten(), ".").as_str(),
        grammar.revision,
    ) {
        ("", None) => "none".to_owned(),
        ("", Some(revision)) => format!("revision {revision}"),
        (version, None) => version.to_owned(),
        (version, Some(revision)) => format!("{version} revision {revision}"),
    }
}
