//! What changes for the users of a header when spvreg replaces it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::base::text::{count, join};
use crate::disk;
use crate::model::header::{Declaration, declarations};
use crate::model::notice::{self, LICENSE_TAG};

/// spirv_tables.h does not count: its names are private, or repeat those of the other headers.
pub fn is_header(path: &Path) -> bool {
    !path.ends_with("spirv_tables.h") && disk::is_header(&path.to_string_lossy())
}

/// The value of each name, if it is a plain number. A member of an `enum class` is `Enum::Member`.
fn values(header: &str) -> BTreeMap<String, Option<u32>> {
    let spell = |it: &Declaration| match it.scope {
        "" => it.name.text.to_owned(),
        scope => format!("{scope}::{}", it.name.text),
    };
    let declarations = declarations(header).into_iter();
    declarations
        .map(|it| (spell(&it), it.value.map(|(value, _)| value)))
        .collect()
}

pub fn lost_names(old: &str, new: &str) -> Vec<String> {
    // If the new header only adds lines, as it mostly does, it need not be parsed.
    let mut lines = new.lines();
    if old.lines().all(|line| lines.any(|other| other == line)) {
        return Vec::new();
    }
    let kept = values(new);
    let names = values(old).into_keys();
    names.filter(|name| !kept.contains_key(name)).collect()
}

/// Each change of meaning, in words that go on from the file's name. Of a binding in another
/// language, only the notice and the revision are read.
pub fn changes_of_meaning(path: &Path, old: &str, new: &str) -> Vec<String> {
    let mut changes = Vec::new();
    let mut compare = |what: &str, read: fn(&str) -> BTreeSet<&str>| {
        let [before, after] = [old, new].map(|text| match read(text) {
            found if found.is_empty() => "none".to_owned(),
            found => join(found, " and "),
        });
        if before != after {
            changes.push(format!("the {what} changes from {before} to {after}"));
        }
    };
    compare("copyright", |it| it.lines().filter_map(copyright).collect());
    compare("licence tag", |it| {
        words_after(it, &[LICENSE_TAG, "License:"])
    });
    if !is_header(path) {
        compare("revision", |it| words_after(it, &["Revision"]));
        return changes;
    }
    let (before, after) = (values(old), values(new));
    for (name, value) in &before {
        if let (Some(old), Some(Some(new))) = (value, after.get(name))
            && old != new
        {
            changes.push(format!("{name} changes from {old} to {new}"));
        }
    }
    for (verb, from, to) in [("loses", &before, &after), ("gains", &after, &before)] {
        let names = Vec::from_iter(from.keys().filter(|name| !to.contains_key(*name)));
        if !names.is_empty() {
            let size = count(names.len(), "name");
            changes.push(format!("it {verb} {size}: {}", join(names, ", ")));
        }
    }
    changes
}

/// The word that follows each of the marks, on the mark's line.
fn words_after<'t>(text: &'t str, marks: &[&str]) -> BTreeSet<&'t str> {
    let rest = |line: &'t str| Some(marks.iter().find_map(|mark| line.split_once(mark))?.1);
    let is_gap = |c: char| !c.is_ascii_alphanumeric() && !"-.+".contains(c);
    let word = |line| rest(line)?.split(is_gap).find(|word| !word.is_empty());
    text.lines().filter_map(word).collect()
}

/// The years and the owner in a line of a comment or of a JSON string, without a final stop.
fn copyright(line: &str) -> Option<&str> {
    let owner = notice::owner(&line[line.find("Copyright")?..])?;
    Some(owner.trim_end_matches(['"', ',', '.', ' ', '\r']))
}
