//! The parts of a registry that a lock file records beside its grammars.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::model::registry::{Registry, Unit};

/// Format 1 lacks the manifest, the reservations, the classes and most facts of the sets.
pub const FORMAT: u32 = 2;

pub fn manifest(registry: &Registry) -> Value {
    let manifest = &registry.manifest;
    let offered = registry.offered_extensions().into_iter();
    let extensions = BTreeMap::from_iter(offered.filter_map(|(name, it)| Some((name, it.facts?))));
    json!({
        "release": manifest.release,
        "generate": manifest.generate,
        "core": manifest.core,
        "extensions": extensions,
    })
}

/// The aliases that overlays add, sorted, each as `OpName` or `Kind.Name`.
pub fn overlay_aliases(unit: &Unit) -> Vec<String> {
    let mut aliases = Vec::new();
    for (list, entry) in unit.merged_entries() {
        aliases.extend(entry.overlay_aliases.iter().map(|alias| list.show(alias)));
    }
    aliases.sort();
    aliases
}
