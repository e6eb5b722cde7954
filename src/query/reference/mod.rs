//! The data of the reference page. templates/html/reference.d.ts declares its shape.

mod grammars;
mod numbers;
mod pool;

use serde::Serialize;
use serde_json::{Value, json};

use grammars::{Writer, paths};

use crate::base::text::printable;
use crate::model::registry::Registry;
use crate::query::guide::Guide;
use crate::query::versions::Changes;

#[derive(Serialize)]
pub struct Reference {
    json: String,
    has_private: bool,
}

pub fn of(registry: &Registry) -> Reference {
    let guide = Guide::of(registry);
    let writer = Writer::new(&guide);
    let units = registry.current().units.iter();
    let grammars = Value::from_iter(units.map(|unit| writer.grammar(unit)));
    let extensions = Value::from_iter(guide.extensions().map(|name| writer.extension(name)));
    let suffixes = registry.manifest.vendors.suffixes.iter();
    let json = json!({
        "grammars": grammars,
        "extensions": extensions,
        "versions": Value::from_iter(guide.versions.iter().map(version)),
        "spaces": numbers::spaces(&guide),
        "generators": numbers::generators(&guide),
        "suffixes": Value::from_iter(suffixes.map(|(suffix, owner)| json!([suffix.to_string(), printable(owner)]))),
        "magic_number": guide.magic_number(),
        "importer": guide.importer(),
        "declarations": writer.declarations.into_list(),
        "links": writer.links.into_list(),
    });
    Reference {
        json: json.to_string(),
        has_private: has_private(&guide),
    }
}

/// An overlay whose every entry has been published adds nothing.
fn has_private(guide: &Guide) -> bool {
    let (edition, mut extensions) = (guide.registry.current(), guide.extensions());
    let entries = edition.entries().flat_map(|(_, entry)| entry.names());
    let kinds = edition.lists().filter_map(|list| Some(&list.kind()?.name));
    let mut blocks = guide.registry.reservations.spaces.values().flatten();
    edition.units.iter().any(|unit| unit.is_private)
        || entries.chain(kinds).any(|name| guide.is_private(name.span))
        || blocks.any(|block| guide.is_private(block.span))
        || extensions.any(|name| guide.is_private_extension(name))
}

fn version(changes: &Changes) -> Value {
    json!({
        "name": changes.version.to_string(),
        "word": changes.version.word(),
        "added": paths(&changes.added),
        "removed": paths(&changes.removed),
    })
}
