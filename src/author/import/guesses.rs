//! What an imported release has, and the facts do not know.

use std::collections::BTreeMap;

use crate::base::text::join;
use crate::model::grammar::extension_tag;
use crate::model::naming::OWN_HEADERS;
use crate::model::registry::Registry;

/// A line for each. `headers` are the source's own, and `before` is what the import replaces.
pub fn guesses(registry: &Registry, headers: &[String], before: Option<&Registry>) -> Vec<String> {
    let mut lines = Vec::new();
    let sets = || registry.current().sets();
    for (set, unit) in sets().filter(|(set, _)| set.is_import_guessed) {
        lines.push(format!(
            "guessed: the set {} has the import string {} and the header {}; state them under `sets`",
            set.name,
            set.import_string(unit.merged.import_version()),
            set.header
        ));
    }
    let is_known = |name: &String| {
        OWN_HEADERS.contains(&name.as_str()) || sets().any(|(set, _)| set.header == *name)
    };
    for name in headers.iter().filter(|name| !is_known(name)) {
        lines.push(format!(
            "unknown: whose header {name} is; it is not generated until a set has it as `header`"
        ));
    }

    let (offered, vendors) = (registry.offered_extensions(), &registry.manifest.vendors);
    let tags = BTreeMap::from_iter(offered.keys().map(|name| (extension_tag(name), name)));
    for (tag, extension) in tags.into_iter().filter(|(tag, _)| !vendors.knows(tag)) {
        lines.push(format!(
            "unknown: whose suffix {tag} is, as in {extension}; state it under `vendors`"
        ));
    }

    // Some were never published, so only a newcomer is worth a word.
    if let Some(earlier) = before.map(Registry::offered_extensions) {
        let bare = offered.iter().filter(|(_, it)| it.facts.is_none());
        let bare = Vec::from_iter(
            bare.map(|(name, _)| name)
                .filter(|name| !earlier.contains_key(*name)),
        );
        if !bare.is_empty() {
            lines.push(format!(
                "unknown: the least version and the address of {}; state them under `extensions`",
                join(bare, ", ")
            ));
        }
    }
    lines
}
