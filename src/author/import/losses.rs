//! What an import would undo in the registry that it replaces.

use super::fingerprint;
use crate::analysis::diff::{self, Change};
use crate::check::Verdict;
use crate::diagnostic::catalogue::*;
use crate::diagnostic::{Level, report};
use crate::model::registry::Registry;

/// One line for each thing that `existing` says and `source` does not.
pub fn losses(existing: &Verdict, source: &Registry) -> Vec<String> {
    let registry = &existing.registry;
    let is_edited = is_edited(registry);
    let mut lines = Vec::new();
    for finding in existing.omissions() {
        lines.push(format!(
            "what cannot be read at {}: {}",
            report::place(&registry.sources, finding.span),
            finding.message
        ));
    }
    let changes = diff::compare(registry, source);
    let undone = changes.iter().filter(|change| {
        if is_edited {
            replaces_a_fact(change)
        } else {
            loses_a_name(change)
        }
    });
    lines.extend(undone.map(|change| change.finding().message));
    if is_edited {
        // The other way round, a key that the format lacks shows as new.
        let back = diff::compare(source, registry);
        let keys = back
            .iter()
            .filter(|change| change.rule() == &KEY_ADDED)
            .map(|change| change.finding());
        lines.extend(
            keys.map(|key| format!("the key at {}", report::place(&registry.sources, key.span))),
        );
    }
    lines
}

/// If the files are as the last import wrote them, each difference is upstream's own doing.
fn is_edited(registry: &Registry) -> bool {
    let grammars = registry.units().map(|(_, unit)| unit.merged.span.file);
    let texts = grammars
        .chain(registry.input.base.reservations)
        .map(|file| registry.sources[file].text.as_str());
    registry.manifest.imported != Some(fingerprint(texts))
}

fn loses_a_name(change: &Change) -> bool {
    [
        &ENTRY_REMOVED,
        &ENTRY_RENUMBERED,
        &ENTRY_RENAMED,
        &ALIAS_DROPPED,
        &KIND_REMOVED,
        &KIND_RENAMED,
        &SET_REMOVED,
        &BLOCK_CHANGED,
    ]
    .contains(&change.rule())
}

/// Anything but a pure addition.
fn replaces_a_fact(change: &Change) -> bool {
    let rule = change.rule();
    let adds = [
        &KIND_ADDED,
        &SET_ADDED,
        &KEY_ADDED,
        &ROLLING_ADDITION,
        &PRINTED_NAME_CHANGED,
    ]
    .contains(&rule);
    let is_harmless = rule.level == Some(Level::Addition)
        && rule != &AVAILABILITY_WIDENED
        && !change.relaxes_an_operand();
    !(adds || is_harmless || change.is_about_manifest())
}
