//! Whether every module that could use an entry still can.
//!
//! A module needs one of the entry's capabilities, if it lists any. It also needs the entry's
//! version or one of its extensions, unless the version is `None` and no extension is listed.

use std::collections::BTreeSet;

use crate::base::source::Name;
use crate::base::text::join;
use crate::model::grammar::{Entry, Version};
use crate::model::registry::Capabilities;

type Names<'a> = BTreeSet<&'a str>;

/// The capabilities before and after.
#[derive(Clone, Copy)]
pub struct Availability<'a> {
    pub old: &'a Capabilities,
    pub new: &'a Capabilities,
}

/// How the versions, capabilities and extensions that enable an entry have changed.
pub struct Shift {
    /// Some module that could use the entry no longer can.
    pub narrows: bool,
    pub description: String,
}

impl<'a> Availability<'a> {
    /// What an old capability is called now: the one with its name, or else with its number.
    fn renamed(&self, name: &'a str) -> &'a str {
        let by_number = || {
            let number = self.old.named(name)?.number.value;
            self.new.all().iter().find(|it| it.number.value == number)
        };
        let capability = self.new.named(name).or_else(by_number);
        capability.map_or(name, |it| &it.name)
    }

    /// `None` if nothing differs. A capability's own list is what it implies.
    pub fn compare(&self, old: &'a Entry, new: &Entry, is_capability: bool) -> Option<Shift> {
        let (mut old, new) = (Terms::of(old), Terms::of(new));
        old.capabilities = old.capabilities.iter().map(|it| self.renamed(it)).collect();
        let differences = old.differences(&new);
        if differences.is_empty() {
            return None;
        }
        let mut dropped = old.capabilities.difference(&new.capabilities);
        let listed = || new.capabilities.iter();
        let loses_capability = if is_capability {
            !dropped.all(|old| listed().any(|new| self.new.declares(new, old)))
        } else if old.capabilities.is_empty() || new.capabilities.is_empty() {
            !new.capabilities.is_empty()
        } else {
            !dropped.all(|old| listed().any(|new| self.new.declares(old, new)))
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
        let is_covering = |name: &&str| self.new.named(name).map(Terms::of).is_some_and(covers);
        !capabilities.is_empty() && capabilities.iter().all(is_covering)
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
                let [before, after] = [before, after].map(|names| join(names, ", "));
                differences.push(format!("{key} [{before}] become [{after}]"));
            }
        }
        differences
    }
}

fn names(list: &[Name]) -> Names<'_> {
    list.iter().map(|name| name.as_str()).collect()
}
