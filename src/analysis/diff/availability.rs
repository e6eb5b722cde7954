//! Whether every module that could use an entry still can.
//!
//! A module needs one of the entry's capabilities, if it lists any. It also needs the entry's
//! version or one of its extensions, unless the version is `None` and no extension is listed.

use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::base::source::Name;
use crate::base::text::join;
use crate::model::grammar::{CAPABILITY, Entry, Version};
use crate::model::registry::Edition;

type Names<'a> = BTreeSet<&'a str>;

pub struct Capabilities<'a> {
    /// What each old capability is called now.
    renamed: HashMap<&'a str, &'a str>,
    new: HashMap<&'a str, &'a Entry>,
}

pub struct Shift {
    pub narrows: bool,
    pub description: String,
}

impl<'a> Capabilities<'a> {
    pub fn new(old: &'a Edition, new: &'a Edition) -> Self {
        let (entries, kind) = (new.capabilities(), new.core().merged.kind(CAPABILITY));
        let new: HashMap<&str, &Entry> = entries
            .iter()
            .flat_map(|entry| entry.names().map(move |name| (name.as_str(), entry)))
            .collect();
        let successor = |old: &'a Entry| {
            let by_number = || kind?.enumerants.numbered(old.number.value);
            Some((
                old.name.as_str(),
                &*new.get(old.name.as_str()).copied().or_else(by_number)?.name,
            ))
        };
        Self {
            renamed: old.capabilities().iter().filter_map(successor).collect(),
            new,
        }
    }

    /// `None` if nothing differs. A capability's own list is what it implies.
    pub fn compare(&self, old: &Entry, new: &Entry, is_capability: bool) -> Option<Shift> {
        let old_capabilities: Names = old
            .capabilities
            .iter()
            .map(|name| self.renamed.get(name.as_str()).copied().unwrap_or(name))
            .collect();
        let (new_capabilities, old_extensions, new_extensions) = (
            names(&new.capabilities),
            names(&old.extensions),
            names(&new.extensions),
        );
        let version = |entry: &Entry| entry.first_version().unwrap_or(Version::FIRST);
        let last = |entry: &Entry| entry.final_version().unwrap_or(Version::Reserved);

        let mut differences = Vec::new();
        for (key, before, after) in [
            ("version", version(old), version(new)),
            ("lastVersion", last(old), last(new)),
        ] {
            differences
                .extend((before != after).then(|| format!("{key} {before} becomes {after}")));
        }
        for (key, before, after) in [
            ("capabilities", &old_capabilities, &new_capabilities),
            ("extensions", &old_extensions, &new_extensions),
        ] {
            differences.extend((before != after).then(|| {
                format!(
                    "{key} [{}] become [{}]",
                    join(before, ", "),
                    join(after, ", ")
                )
            }));
        }
        if differences.is_empty() {
            return None;
        }

        let loses_capability = if is_capability {
            !old_capabilities.is_subset(&self.implied_by(new_capabilities.clone()))
        } else {
            let still_enables = |old: &&str| {
                !self
                    .implied_by([*old].into())
                    .is_disjoint(&new_capabilities)
            };
            !new_capabilities.is_empty()
                && (old_capabilities.is_empty() || !old_capabilities.iter().all(still_enables))
        };
        let is_open =
            |entry: &Entry| version(entry) == Version::Reserved && entry.extensions.is_empty();
        // The entry's own version and extensions ask nothing that its capabilities do not.
        let follows_capabilities = !is_capability
            && !old_capabilities.is_empty()
            && old_capabilities.iter().all(|name| {
                let covers = |capability: &&Entry| {
                    version(capability) >= version(new)
                        && (is_open(new)
                            || names(&capability.extensions).is_subset(&new_extensions))
                };
                self.new.get(name).is_some_and(covers)
            });
        let loses_extension = !old_extensions.is_subset(&new_extensions)
            && (!is_open(new) || is_capability || new_capabilities.is_empty());
        let loses_version = if is_open(old) {
            !is_open(new)
        } else {
            version(new) > version(old)
        };
        let narrows = loses_capability
            || last(new) < last(old)
            || (!follows_capabilities && (loses_extension || loses_version));
        Some(Shift {
            narrows,
            description: differences.join("; "),
        })
    }

    fn implied_by<'n>(&'n self, mut all: Names<'n>) -> Names<'n> {
        let mut pending: Vec<&str> = all.iter().copied().collect();
        while let Some(name) = pending.pop() {
            let direct = self
                .new
                .get(name)
                .into_iter()
                .flat_map(|entry| &entry.capabilities);
            pending.extend(
                direct
                    .map(|name| name.as_str())
                    .filter(|name| all.insert(name)),
            );
        }
        all
    }
}

fn names(list: &[Name]) -> Names<'_> {
    list.iter().map(|name| name.as_str()).collect()
}
