//! Keys that a tree's grammars did not have, and that their readers may therefore not know.

use std::collections::BTreeSet;

use super::Change;
use super::change::Topic;
use crate::base::source::{Name, Span};
use crate::base::text::clip;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::KEY_ADDED;
use crate::model::grammar::Entry;
use crate::model::registry::{Edition, Unit};

/// `span` is the key's first use.
fn new_key(unit: &Unit, key: &str, span: Span) -> Finding {
    let message = format!("the key `{}` is new in {}", clip(key), unit.scope.whole());
    let finding = KEY_ADDED.at(span, message).entry(unit.scope.whole());
    finding.names(None, Some(key))
}

/// The keys that the format does not have, and that are new to this file.
pub fn stray<'a>(old: &Unit, new: &'a Unit) -> Vec<Change<'a>> {
    // A lock file has no files as written, and so no keys to compare with.
    if old.files.is_empty() {
        return Vec::new();
    }
    let mut known: BTreeSet<&str> = old.merged.stray_keys.iter().map(Name::as_str).collect();
    let keys = new.merged.stray_keys.iter().filter(|key| known.insert(key));
    keys.map(|key| Topic::StrayKey.change(new_key(new, key, key.span)))
        .collect()
}

/// The keys that the format gained over the years, where no old grammar has them yet.
pub fn first_used<'a>(old: &Edition, new: &'a Edition) -> Vec<Change<'a>> {
    if old.core().files.is_empty() {
        return Vec::new();
    }
    let mut known: BTreeSet<&str> = uses(old).map(|(_, key, _)| key).collect();
    let first_uses = uses(new).filter(|(_, key, _)| known.insert(key));
    first_uses
        .map(|(unit, key, span)| Topic::Dialect.change(new_key(unit, key, span)))
        .collect()
}

/// An overlay takes the dialect of the file that it is laid into, so it does not count.
fn uses(edition: &Edition) -> impl Iterator<Item = (&Unit, &'static str, Span)> {
    edition.units.iter().flat_map(|unit| {
        let keys = unit.files[0].entries().flat_map(later_keys);
        keys.map(move |(key, span)| (unit, key, span))
    })
}

fn later_keys(entry: &Entry) -> impl Iterator<Item = (&'static str, Span)> {
    let Entry {
        aliases,
        class,
        last_version,
        provisional,
        name,
        // These are keys that every dialect has, or are no keys at all.
        number: _,
        operands: _,
        capabilities: _,
        extensions: _,
        version: _,
        overlay_aliases: _,
        span: _,
    } = entry;
    let places = [
        ("aliases", aliases.first().map(|alias| alias.span)),
        ("class", class.as_ref().map(|class| class.span)),
        ("lastVersion", last_version.map(|version| version.span)),
        ("provisional", provisional.then_some(name.span)),
    ];
    places
        .into_iter()
        .filter_map(|(key, span)| Some((key, span?)))
}
