//! Editions, sets and hand-kept files that come or go.

use super::change::{Change, Topic};
use crate::base::text::{clip, count};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{HEADER_CHANGED, SET_ADDED, SET_REMOVED};
use crate::model::manifest::Set;
use crate::model::registry::{Edition, Unit};

pub fn edition_added(edition: &Edition) -> Change<'_> {
    let message = format!("the {} grammars are new", edition.name);
    let finding = edition.core().finding(&SET_ADDED, message);
    Topic::Other.change(finding.names(None, Some(&edition.name)))
}

pub fn edition_removed(edition: &Edition) -> Change<'_> {
    let name = &edition.name;
    let message = format!("the {name} grammars are removed, with their headers");
    let finding = edition.core().finding(&SET_REMOVED, message);
    Topic::Other.change(finding.names(Some(name), None))
}

pub fn set_added(unit: &Unit) -> Finding {
    let size = count(unit.merged.instructions.entries.len(), "instruction");
    let message = format!("the set {} is new, with {size}", unit.scope.whole());
    let mut finding = unit.finding(&SET_ADDED, message);
    if let Some(Set { import, .. }) = unit.set().filter(|set| set.is_import_guessed) {
        let advice = "state it under `sets` in the manifest";
        finding = finding.help(format!("its import string {import} is a guess; {advice}"));
    }
    finding.names(None, Some(unit.name()))
}

pub fn set_removed(unit: &Unit) -> Change<'_> {
    let (name, header) = (unit.scope.whole(), unit.set().map_or("", |set| &set.header));
    let message = format!("the set {name} is removed, and its header {header} is gone");
    let finding = unit.finding(&SET_REMOVED, message);
    Topic::Other.change(finding.names(Some(unit.name()), None))
}

/// `core` is that of the new side.
pub fn kept_file_lost<'a>(core: &Unit, path: &str) -> Change<'a> {
    let message = format!("the hand-kept file {} is gone", clip(path));
    let finding = HEADER_CHANGED.at(core.merged.head(), message);
    Topic::Other.change(
        finding
            .entry(core.scope.other(path))
            .names(Some(path), None),
    )
}
