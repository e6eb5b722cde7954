//! Finds the set that a specification defines, or adds instructions to.

use super::titles::title_key;
use crate::model::manifest::{Set, VERSION_MARK};
use crate::model::registry::{Edition, Unit};
use crate::specs::definitions::{Sort, Specification};

pub fn set_of<'a>(specification: &Specification, edition: &'a Edition) -> Option<&'a Unit> {
    if outside_version(specification, edition).is_some() {
        return None;
    }
    let defined = set_called(&titles(specification), edition);
    defined.or_else(|| extended_set(specification, edition))
}

/// The rolling set whose name the specification has, and its version, if the facts put that version
/// outside the set.
pub fn outside_version<'a>(
    specification: &Specification,
    edition: &'a Edition,
) -> Option<(&'a Set, u32)> {
    let version = stated_version(specification)?;
    let (name, _) = name_and_version(titles(specification)[0]);
    let mut sets = edition.sets().map(|(set, _)| set);
    let set = sets.find(|set| is_outside(set, version) && name_and_version(&set.import).0 == name);
    Some((set?, version))
}

/// The version of the set that it defines: the one in its import string, or else its `Revision`.
pub fn stated_version(specification: &Specification) -> Option<u32> {
    let in_title = name_and_version(titles(specification)[0]).1.parse().ok();
    let version = in_title.or(specification.front.revision);
    version.filter(|_| specification.may_define_set())
}

fn is_outside(set: &Set, version: u32) -> bool {
    let rolling = set.rolling.as_ref();
    rolling.is_some_and(|rolling| rolling.outside.contains(&version))
}

/// Its import strings, and then its name.
fn titles(specification: &Specification) -> Vec<&str> {
    let imports = specification.front.imports.iter().map(String::as_str);
    imports.chain([specification.name.as_str()]).collect()
}

/// The set that the text names last before each table of a set's instructions, if it is always the same.
fn extended_set<'a>(specification: &Specification, edition: &'a Edition) -> Option<&'a Unit> {
    if specification.may_define_set() || !specification.has_table(Sort::SetInstructions) {
        return None;
    }
    let named = |(place, text): &(usize, String)| {
        let words = text.split(|c: char| !c.is_alphanumeric() && !"._-".contains(c));
        let mut names = words.filter(|word| word.starts_with(char::is_uppercase));
        let set = names.find_map(|name| set_called(&[name.trim_end_matches('.')], edition));
        Some((*place, set?))
    };
    let mentions = Vec::from_iter(specification.set_mentions.iter().filter_map(named));
    let groups = specification.groups.iter().enumerate();
    let tables = groups.filter(|(_, group)| group.sort == Sort::SetInstructions);
    let mut sets = tables.map(|(place, _)| Some(mentions.iter().rfind(|it| it.0 <= place)?.1));
    let first = sets.next()??;
    sets.all(|set| set.is_some_and(|set| set.scope == first.scope))
        .then_some(first)
}

/// The set with one of these import strings, or else another version of it: the live one before a
/// frozen copy. A set whose import string has a fixed version, as `Name.100` has, is not `Name.200`.
fn set_called<'a>(titles: &[&str], edition: &'a Edition) -> Option<&'a Unit> {
    let keys = Vec::from_iter(titles.iter().map(|title| name_and_version(title)));
    let is_meant = |set: &Set| {
        let (name, version) = name_and_version(&set.import);
        let file_name = name_and_version(&set.name).0;
        let is_other_version = |own: &str| {
            set.snapshot_of.is_none() && !own.is_empty() && !version.is_empty() && own != version
        };
        keys.iter()
            .any(|(own, _)| *own == name || *own == file_name)
            && !keys.iter().any(|(_, own)| is_other_version(own))
    };
    let sets = edition.sets().filter(|(set, _)| is_meant(set));
    let best = sets.max_by_key(|(set, unit)| {
        // The last title is no import string, but a name.
        let is_imported = titles[..titles.len() - 1].contains(&set.import.as_str());
        (
            is_imported,
            set.snapshot_of.is_none(),
            unit.merged.import_version(),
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
