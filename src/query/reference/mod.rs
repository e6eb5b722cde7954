//! The data of the reference page. templates/html/reference.d.ts declares its shape.

mod grammars;
mod numbers;
mod pools;

use serde::Serialize;
use serde_json::{Value, json};

use grammars::{capability_paths, paths};
use pools::Pools;

use crate::base::text::printable;
use crate::model::grammar::Entry;
use crate::model::registry::{Registry, Unit};
use crate::query::guide::Guide;
use crate::query::versions::Changes;

#[derive(Serialize)]
pub struct Reference {
    json: String,
    has_private: bool,
}

pub fn of(registry: &Registry) -> Reference {
    let guide = Guide::of(registry);
    let pools = Pools::default();
    let grammars = grammars::all(&guide, &pools);
    let extensions = guide.extensions();
    let extensions = Value::from_iter(extensions.map(|name| extension(&guide, &pools, name)));
    let suffixes = registry.manifest.vendors.suffixes.iter();
    let json = json!({
        "grammars": grammars,
        "extensions": extensions,
        "versions": Value::from_iter(guide.versions.iter().map(version)),
        "spaces": numbers::spaces(&guide),
        "generators": numbers::generators(&guide),
        "suffixes": Value::from_iter(suffixes.map(|(suffix, owner)| json!([suffix.to_string(), printable(owner)]))),
        "magic_number": registry.current().core().merged.magic_number.map(|magic| magic.value),
        "importer": guide.importer(),
        "declarations": pools.declarations.into_list(),
        "links": pools.links.into_list(),
    });
    Reference {
        json: json.to_string(),
        has_private: has_private(&guide),
    }
}

/// An overlay whose every entry has been published adds nothing.
fn has_private(guide: &Guide) -> bool {
    let units = &guide.registry.current().units;
    let names = units.iter().flat_map(Unit::merged_lists).flat_map(|list| {
        let entries = list.table.entries.iter().flat_map(Entry::names);
        entries.chain(list.kind().map(|kind| &kind.name))
    });
    let blocks = guide.registry.reservations.spaces.values().flatten();
    let mut spans = names
        .map(|name| name.span)
        .chain(blocks.map(|block| block.span));
    units.iter().any(|unit| unit.is_private)
        || spans.any(|span| guide.private.holds(span))
        || guide
            .extensions()
            .any(|name| guide.is_private_extension(name))
}

fn extension<'a>(guide: &Guide<'a>, pools: &Pools, name: &'a str) -> Value {
    let additions = guide.enabling.added_by(name);
    let entries = additions.entries.iter().map(|addition| {
        json!({
            "path": addition.listed.path(),
            "through": capability_paths(addition.through.iter().copied()),
        })
    });
    json!({
        "name": name,
        "private": guide.is_private_extension(name),
        "entries": Value::from_iter(entries),
        "kinds": additions.kinds,
        "declaration": pools.declaration(guide.extension_declaration(name)),
        "links": pools.links(guide.extension_link(name)),
    })
}

fn version(changes: &Changes) -> Value {
    json!({
        "name": changes.version.to_string(),
        "word": changes.version.word(),
        "added": paths(changes.added.iter().copied()),
        "removed": paths(changes.removed.iter().copied()),
    })
}
