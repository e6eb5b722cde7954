//! What an import would undo in the registry that it replaces.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::fingerprint::fingerprint;
use crate::base::source::Span;
use crate::check::Verdict;
use crate::diagnostic::catalogue::*;
use crate::diagnostic::{Finding, Level, report};
use crate::diff::{self, Change, Topic};
use crate::json;
use crate::model::registry::Registry;
use crate::model::reservations;

/// One line for each thing that `existing` says and `source` does not.
pub fn losses(existing: &Verdict, source: &Registry) -> Vec<String> {
    let (registry, mut lines) = (existing.registry(), Vec::new());
    let place = |span| report::place(&registry.sources, span);
    for Finding { span, message, .. } in existing.omissions() {
        lines.push(format!(
            "what cannot be read at {}: {message}",
            place(*span)
        ));
    }
    let is_edited = is_edited(registry);
    let is_a_loss = if is_edited {
        replaces_a_fact
    } else {
        loses_a_name
    };
    let undone = diff::compare(registry, source)
        .into_iter()
        .filter(is_a_loss);
    lines.extend(undone.map(|change| change.finding().message));
    if is_edited {
        // The other way round, a key that the format lacks shows as new.
        let back = diff::compare(source, registry);
        for key in back.iter().filter(|it| it.topic() == Some(Topic::StrayKey)) {
            lines.push(format!("the key at {}", place(key.finding().span)));
        }
        let (mut lost, kept) = (prose(registry), prose(source));
        lost.retain(|words, _| !kept.contains_key(words));
        for span in BTreeSet::from_iter(lost.into_values()) {
            lines.push(format!("the words at {}", place(span)));
        }
    }
    lines
}

/// The notices, `doc` sentences and XML commentary. Digits are left out, as years move on.
fn prose(registry: &Registry) -> HashMap<String, Span> {
    let mut prose = HashMap::default();
    let mut add = |words: Option<&str>, span: Span| {
        let letters = words.unwrap_or_default().matches(char::is_alphabetic);
        prose.insert(letters.collect(), span);
    };
    for (_, unit) in registry.units() {
        let tree = json::parse_or_empty(&registry.sources[unit.merged.span.file]);
        let of_each = |list, key| tree.items_of(list).iter().filter_map(move |it| it.get(key));
        let docs = of_each("operand_kinds", "doc");
        let headings = of_each("instruction_printing_class", "heading");
        for node in tree
            .items_of("copyright")
            .iter()
            .chain(docs)
            .chain(headings)
        {
            add(node.as_str(), node.span);
        }
    }
    if let Some(file) = registry.input.base.reservations
        && let Ok(document) = reservations::parse(&registry.sources[file])
    {
        for node in document.descendants() {
            let comment = node.text().filter(|_| node.is_comment());
            let span = Span::new(file, node.range());
            add(comment.or(node.attribute("comment")), span);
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

/// Whether the change is anything but a pure addition.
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
