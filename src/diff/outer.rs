//! Changes to what surrounds the entries: editions, sets, reservations and facts.

use super::change::{Change, Topic};
use crate::base::text::{clip, count};
use crate::diagnostic::catalogue::{HEADER_CHANGED, SET_ADDED, SET_REMOVED};
use crate::diagnostic::{Finding, Rule};
use crate::model::registry::{Edition, Unit};

pub fn about(rule: &'static Rule, unit: &Unit, message: String) -> Finding {
    rule.at(unit.merged.head(), message)
        .entry(unit.scope.whole())
}

pub fn edition_added(edition: &Edition) -> Change<'_> {
    let message = format!("the {} grammars are new", edition.name);
    Topic::Other.change(about(&SET_ADDED, edition.core(), message).names(None, Some(&edition.name)))
}

pub fn edition_removed(edition: &Edition) -> Change<'_> {
    let name = &edition.name;
    let message = format!("the {name} grammars are removed, with their headers");
    Topic::Other.change(about(&SET_REMOVED, edition.core(), message).names(Some(name), None))
}

pub fn set_added(unit: &Unit) -> Finding {
    let size = count(unit.merged.instructions.entries.len(), "instruction");
    let message = format!("the set {} is new, with {size}", unit.scope.whole());
    let mut finding = about(&SET_ADDED, unit, message).names(None, Some(unit.name()));
    if let Some(set) = unit.set().filter(|set| set.is_import_guessed) {
        finding = finding.help(format!(
            "its import string {} is a guess; state it under `sets` in the manifest",
            set.import
        ));
    }
    finding
}

pub fn set_removed(unit: &Unit) -> Change<'_> {
    let (name, header) = (unit.scope.whole(), unit.set().map_or("", |set| &set.header));
    let message = format!("the set {name} is removed, and its header {header} is gone");
    Topic::Other.change(about(&SET_REMOVED, unit, message).names(Some(unit.name()), None))
}

/// `core` is that of the new side.
pub fn kept_file_lost<'a>(core: &Unit, path: &str) -> Change<'a> {
    let message = format!("the hand-kept file {} is gone", clip(path));
    let finding = about(&HEADER_CHANGED, core, message).entry(core.scope.other(path));
    Topic::Other.change(finding.names(Some(path), None))
}
