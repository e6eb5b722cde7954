//! Finds the set that a specification defines.

use super::titles::title_key;
use crate::model::manifest::{Set, VERSION_MARK};
use crate::model::registry::{Edition, Unit};
use crate::specs::definitions::Specification;

/// The one with its import string, or else another version of it: the live one before a frozen copy.
/// A set whose import string has a fixed version, as `Name.100` has, is not that of `Name.200`.
pub fn set_of<'a>(specification: &Specification, edition: &'a Edition) -> Option<&'a Unit> {
    let imports = &specification.front.imports;
    let titles = imports
        .iter()
        .map(String::as_str)
        .chain([specification.name.as_str()]);
    let titles: Vec<_> = titles.map(name_and_version).collect();
    let is_meant = |set: &Set| {
        let (name, version) = name_and_version(&set.import);
        let file_name = name_and_version(&set.name).0;
        let is_other_version = |own: &str| {
            set.snapshot_of.is_none() && !own.is_empty() && !version.is_empty() && own != version
        };
        titles
            .iter()
            .any(|(own, _)| *own == name || *own == file_name)
            && !titles.iter().any(|(_, own)| is_other_version(own))
    };
    let sets = edition.sets().filter(|(set, _)| is_meant(set));
    let best = sets.max_by_key(|(set, unit)| {
        let version = unit.merged.import_version();
        (
            imports.contains(&set.import),
            set.snapshot_of.is_none(),
            version,
        )
    });
    best.map(|(_, unit)| unit)
}

/// The key of the name in an import string or a file's name, and the version if it is a fixed one.
fn name_and_version(title: &str) -> (String, &str) {
    let title = title.trim_end_matches(VERSION_MARK).trim_end_matches(".N");
    let mut dots = title
        .match_indices('.')
        .map(|(at, _)| title.split_at(at + 1));
    let split = dots.find(|(_, rest)| rest.starts_with(|c: char| c.is_ascii_digit()));
    let (name, version) = split.unwrap_or((title, ""));
    (title_key(name), version)
}
