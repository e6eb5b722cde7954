//! The versions of SPIR-V, and what each added and removed.

use std::collections::BTreeSet;

use super::enabling::Listed;
use crate::model::grammar::{Grammar, Version};

pub struct Changes<'a> {
    pub version: Version,
    pub added: Vec<Listed<'a>>,
    /// The entries whose `lastVersion` is the version before this one.
    pub removed: Vec<Listed<'a>>,
}

/// Every version up to the core grammar's own, and any other that an entry states. Oldest first.
pub fn all<'a>(core: &Grammar, entries: &[Listed<'a>]) -> Vec<Changes<'a>> {
    let firsts = entries.iter().map(|listed| listed.entry.first_version());
    let mut versions: BTreeSet<Version> = firsts.flatten().collect();
    versions.remove(&Version::Reserved);
    if let Some(Version::Release(major @ 1.., last)) = core.spirv_version() {
        versions.extend((0..=last).map(|minor| Version::Release(major, minor)));
    }
    let mut all = Vec::from_iter(versions.into_iter().map(|version| Changes {
        version,
        added: Vec::new(),
        removed: Vec::new(),
    }));
    for &listed in entries {
        let first = listed.entry.first_version();
        if let Ok(index) = all.binary_search_by_key(&first, |changes| Some(changes.version)) {
            all[index].added.push(listed);
        }
        if let Some(last) = listed.entry.final_version()
            && let Some(next) = all.iter_mut().find(|changes| changes.version > last)
        {
            next.removed.push(listed);
        }
    }
    all
}
