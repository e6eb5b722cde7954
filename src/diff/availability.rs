//! Whether every module that could use an entry still can.
//!
//! A module needs one of the entry's capabilities, if it lists any. It also needs the entry's
//! version or one of its extensions, unless the version is `None` and no extension is listed.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::implications::Implications;
use crate::base::source::Name;
use crate::base::text::join;
use crate::model::grammar::{CAPABILITY, Entry, Version};
use crate::model::registry::Edition;

type Names<'a> = BTreeSet<&'a str>;

pub struct Capabilities<'a> {
    /// What each old capability is called now.
    renamed: HashMap<&'a str, &'a str>,
    new: HashMap<&'a str, &'a Entry>,
    implications: Implications<'a>,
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
                new.get(old.name.as_str())
                    .copied()
                    .or_else(by_number)?
                    .name
                    .as_str(),
            ))
        };
        Self {
            renamed: old.capabilities().iter().filter_map(successor).collect(),
            new,
            implications: Implications::new(entries),
        }
    }

    /// `None` if nothing differs. A capability's own list is what it implies.
    pub fn compare(&self, old: &Entry, new: &Entry, is_capability: bool) -> Option<Shift> {
        let now = |name| self.renamed.get(name).copied().unwrap_or(name);
        let new = Terms::of(new);
        let old = Terms {
            capabilities: names(&old.capabilities).into_iter().map(now).collect(),

            ..Terms::of(old)
        };
        let differences = old.differences(&new);
        if differences.is_empty() {
            return None;
        }
        let implies = |from: &str, to: &str| self.implications.implies(from, to);
        let loses_capability = if is_capability {
            let is_still_implied =
                |old: &&str| new.capabilities.iter().any(|new| implies(new, old));
            !old.capabilities
                .difference(&new.capabilities)
                .all(is_still_implied)
        } else {
            let still_enables = |old: &&str| new.capabilities.iter().any(|new| implies(old, new));
            !new.capabilities.is_empty()
                && (old.capabilities.is_empty()
                    || !old
                        .capabilities
                        .difference(&new.capabilities)
                        .all(still_enables))
        };
        let loses_extension = !old.extensions.is_subset(&new.extensions)
            && (!new.is_open() || is_capability || new.capabilities.is_empty());
        let loses_version = if old.is_open() {
            !new.is_open()
        } else {
            new.first > old.first
        };
        let is_moot = !is_capability && self.ask_as_much(&old.capabilities, &new);
        let narrows = loses_capability
            || new.last < old.last
            || (!is_moot && (loses_extension || loses_version));
        Some(Shift {
            narrows,
            description: differences.join("; "),
        })
    }

    /// Whether an entry's own version and extensions ask nothing that its capabilities do not.
    fn ask_as_much(&self, capabilities: &Names, entry: &Terms) -> bool {
        let covers = |capability: Terms| {
            capability.first >= entry.first
                && (entry.is_open() || capability.extensions.is_subset(&entry.extensions))
        };
        !capabilities.is_empty()
            && capabilities.iter().all(|name| {
                self.new
                    .get(name)
                    .is_some_and(|entry| covers(Terms::of(entry)))
            })
    }
}

/// What enables one entry.
struct Terms<'a> {
    first: Version,
    last: Version,
    capabilities: Names<'a>,
    extensions: Names<'a>,
}

impl<'a> Terms<'a> {
    fn of(entry: &'a Entry) -> Self {
        Self {
            first: entry.first_version().unwrap_or(Version::FIRST),
            last: entry.final_version().unwrap_or(Version::Reserved),
            capabilities: names(&entry.capabilities),
            extensions: names(&entry.extensions),
        }
    }

    /// Whether it asks for no version and no extension.
    fn is_open(&self) -> bool {
        self.first == Version::Reserved && self.extensions.is_empty()
    }

    fn differences(&self, new: &Self) -> Vec<String> {
        let mut differences = Vec::new();
        for (key, before, after) in [
            ("version", self.first, new.first),
            ("lastVersion", self.last, new.last),
        ] {
            if before != after {
                differences.push(format!("{key} {before} becomes {after}"));
            }
        }
        for (key, before, after) in [
            ("capabilities", &self.capabilities, &new.capabilities),
            ("extensions", &self.extensions, &new.extensions),
        ] {
            if before != after {
                differences.push(format!(
                    "{key} [{}] become [{}]",
                    join(before, ", "),
                    join(after, ", ")
                ));
            }
        }
        differences
    }
}

fn names(list: &[Name]) -> Names<'_> {
    list.iter().map(|name| name.as_str()).collect()
}
