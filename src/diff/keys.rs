//! Keys that a tree's grammars did not have, and that their readers may therefore not know.

use std::collections::BTreeSet;

use crate::base::source::{Name, Span};
use crate::model::grammar::Entry;
use crate::model::registry::{Edition, Unit};

pub struct NewKey<'a> {
    pub unit: &'a Unit,
    pub key: &'a str,
    /// Its first use.
    pub span: Span,
}

/// The keys that the format does not have, and that are new to this file.
pub fn stray<'a>(old: &Unit, new: &'a Unit) -> Vec<NewKey<'a>> {
    // A lock file has no files as written, and so no keys to compare with.
    if old.files.is_empty() {
        return Vec::new();
    }
    let mut known: BTreeSet<&str> = old.merged.stray_keys.iter().map(Name::as_str).collect();
    let keys = new.merged.stray_keys.iter().filter(|key| known.insert(key));
    keys.map(|key| NewKey {
        unit: new,
        key,
        span: key.span,
    })
    .collect()
}

/// The keys that the format gained over the years, where no old grammar has them yet.
pub fn first_used<'a>(old: &Edition, new: &'a Edition) -> Vec<NewKey<'a>> {
    if old.core().files.is_empty() {
        return Vec::new();
    }
    let mut known: BTreeSet<&str> = uses(old).map(|it| it.key).collect();
    uses(new).filter(|it| known.insert(it.key)).collect()
}

/// An overlay takes the dialect of the file that it is laid into, so it does not count.
fn uses(edition: &Edition) -> impl Iterator<Item = NewKey<'_>> {
    edition.units.iter().flat_map(|unit| {
        let keys = unit.files[0].entries().flat_map(later_keys);
        keys.map(move |(key, span)| NewKey { unit, key, span })
    })
}

fn later_keys(entry: &Entry) -> impl Iterator<Item = (&'static str, Span)> {
    let Entry {
        aliases,
        class,
        last_version,
        provisional,
        name,
        // Every dialect has these, or they are no keys.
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
