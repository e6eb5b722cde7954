//! The extensions that a project's names come from.

use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::model::grammar::{CAPABILITY, Entry, Version, extension_tag};
use crate::model::naming::Owner;
use crate::model::registry::{List, Registry};
use crate::pin::symbols::{self, EXTENSION_MACROS};
use crate::query::symbols::Symbol;

pub fn used(registry: &Registry, is_used: impl Fn(&Symbol) -> bool) -> BTreeSet<String> {
    let capabilities = registry.current().capabilities().iter();
    let capabilities = HashMap::from_iter(capabilities.map(|it| (it.name.as_str(), it)));
    let facts = registry.manifest.extensions.iter();
    let shown = facts.filter_map(|(name, facts)| Some((facts.shown_by.as_deref()?, &**name)));
    let shown = Vec::from_iter(shown);

    let mut used = BTreeSet::new();
    for symbol in symbols::of(registry).iter().filter(|it| is_used(it)) {
        if let Owner::Entry {
            list, entry, name, ..
        } = symbol.owner
        {
            let extensions = of_entry(list, entry, name, &capabilities);
            used.extend(extensions.into_iter().map(str::to_owned));
            let path = list.path(name).to_string();
            let shown = shown.iter().filter(|(entry, _)| *entry == path);
            used.extend(shown.map(|(_, extension)| extension.to_string()));
        } else {
            let prefixes = EXTENSION_MACROS.iter();
            let named = prefixes.filter_map(|prefix| symbol.path[0].strip_prefix(prefix));
            used.extend(named.map(str::to_owned));
        }
    }
    used
}

/// Of several vendors' extensions, those whose suffix `name` has. An entry that core has taken in
/// needs none, unless it goes by its old name.
fn of_entry<'a>(
    list: List,
    entry: &'a Entry,
    name: &str,
    capabilities: &HashMap<&str, &'a Entry>,
) -> Vec<&'a str> {
    let mut bringers = vec![entry];
    // What a capability implies was there before it.
    if entry.extensions.is_empty() && list.kind_name() != Some(CAPABILITY) {
        let enablers = entry.capabilities.iter();
        bringers.extend(enablers.filter_map(|name| capabilities.get(name.as_str())));
    }
    let all = bringers.iter().flat_map(|entry| &entry.extensions);
    let all = Vec::from_iter(all.map(|extension| extension.as_str()));
    let is_its_vendors = |extension: &&str| name.ends_with(extension_tag(extension));
    let own = Vec::from_iter(all.iter().copied().filter(is_its_vendors));
    let is_in_core = matches!(entry.first_version(), Some(Version::Release(..)));
    if own.is_empty() && !is_in_core {
        all
    } else {
        own
    }
}
