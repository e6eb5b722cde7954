//! What an import would undo in the registry that it replaces.

use foldhash::HashMap;

use super::fingerprint::fingerprint;
use crate::base::source::Span;
use crate::check::Verdict;
use crate::diagnostic::catalogue::*;
use crate::diagnostic::{Level, report};
use crate::diff::{self, Change};
use crate::json;
use crate::model::registry::Registry;
use crate::model::reservations;

/// One line for each thing that `existing` says and `source` does not.
pub fn losses(existing: &Verdict, source: &Registry) -> Vec<String> {
    let registry = existing.registry();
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
            .filter(|change| change.adds_a_stray_key())
            .map(|change| change.finding());
        lines.extend(
            keys.map(|key| format!("the key at {}", report::place(&registry.sources, key.span))),
        );
        let kept = prose(source);
        let mut lost: Vec<_> = prose(registry)
            .into_iter()
            .filter(|(words, _)| !kept.contains_key(words))
            .collect();
        lost.sort_by_key(|(_, span)| *span);
        lines.extend(
            lost.iter().map(|(_, span)| {
                format!("the words at {}", report::place(&registry.sources, *span))
            }),
        );
    }
    lines
}

/// The notices, `doc` sentences and XML commentary. Digits are left out, as years move on.
fn prose(registry: &Registry) -> HashMap<String, Span> {
    let mut prose = HashMap::default();
    let mut add =
        |words: &str, span: Span| prose.insert(words.matches(char::is_alphabetic).collect(), span);
    for (_, unit) in registry.units() {
        let Some(tree) = json::parse_part(&registry.sources, unit.merged.span) else {
            continue;
        };
        let docs = tree
            .items_of("operand_kinds")
            .iter()
            .filter_map(|kind| kind.get("doc"));
        let headings = tree
            .items_of("instruction_printing_class")
            .iter()
            .filter_map(|class| class.get("heading"));
        for node in tree
            .items_of("copyright")
            .iter()
            .chain(docs)
            .chain(headings)
        {
            add(node.as_str().unwrap_or_default(), node.span);
        }
    }
    if let Some(source) = registry
        .input
        .base
        .reservations
        .map(|file| &registry.sources[file])
        && let Ok(document) = reservations::parse(source)
    {
        for node in document.descendants() {
            let words = if node.is_comment() {
                node.text()
            } else {
                node.attribute("comment")
            };
            add(words.unwrap_or_default(), source.span(node.range()));
        }
    }
    prose.remove("");
    prose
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
