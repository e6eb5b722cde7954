//! The versions and extensions that enable an entry.

use std::collections::BTreeMap;

use super::Checker;
use crate::base::source::Name;
use crate::base::text::{clip, is_plain, is_typo_of};
use crate::diagnostic::catalogue::{
    FUTURE_VERSION, MALFORMED_EXTENSION, MISSPELT_EXTENSION, NEVER_ENABLED, VERSION_ORDER,
};
use crate::diagnostic::{Finding, Outputs};
use crate::model::grammar::{Entry, TableOf, Version, extension_tag, is_extension_name};
use crate::model::registry::{Edition, List, Unit};

/// If more entries than this are past the grammar's version, that version is the mistake.
const MOST_FUTURE_ENTRIES: usize = 5;

pub fn check(checker: &mut Checker, edition: &Edition, unit: &Unit) {
    let lagging = lagging_grammar(unit);
    let newest = edition.core().merged.spirv_version();
    let newest = newest.filter(|_| lagging.is_none());
    checker.report_all(lagging);
    checker.report_all(misspelt_extensions(unit));
    for (list, entry) in unit.written_entries() {
        checker.report_about(list, &entry.name, wrong_version(entry, newest));
        let malformed = entry.extensions.iter().filter_map(malformed_extension);
        checker.report_about(list, &entry.name, malformed);
    }
    for (list, entry) in unit.merged_entries() {
        if !checker.unread(unit).is_partly_read(list.of, entry) {
            checker.report_all(never_enabled(list, entry));
        }
    }
}

fn is_after(version: Version, newest: Version) -> bool {
    version > newest && version != Version::Reserved
}

fn lagging_grammar(unit: &Unit) -> Option<Finding> {
    let own = unit.merged.spirv_version().filter(|_| unit.is_core())?;
    let versions = unit.merged.entries().filter_map(|entry| entry.version);
    let later = Vec::from_iter(versions.filter(|version| is_after(version.value, own)));
    let (number, first) = (later.len(), later.first()?);
    let message = format!(
        "the grammar is at version {own}, but {number} entries have a later one, such as {first}"
    );
    let finding = FUTURE_VERSION
        .at(unit.merged.minor_version?.span, message)
        .entry(unit.scope.grammar())
        .related(first.span, "one of them")
        .help("raise `minor_version`, or give the entries the version \"None\"");
    (number > MOST_FUTURE_ENTRIES).then_some(finding)
}

/// `newest` is the version of core's grammar.
fn wrong_version(entry: &Entry, newest: Option<Version>) -> Option<Finding> {
    let (first, last) = (entry.version, entry.last_version);
    for (key, version) in [("version", first), ("lastVersion", last)] {
        if let (Some(version), Some(newest)) = (version, newest)
            && is_after(version.value, newest)
        {
            let what = format!("has {key} {version}, but the grammar is only at {newest}");
            let help =
                "write \"None\" until a release has it, or raise the grammar's `minor_version`";
            return Some(FUTURE_VERSION.at(version.span, what).help(help));
        }
    }
    let (first, last) = first
        .zip(last)
        .filter(|(a, b)| is_after(a.value, b.value))?;
    let what = format!("has lastVersion {last}, before its version {first}");
    let finding = VERSION_ORDER.at(last.span, what);
    Some(finding.help("correct one of the two"))
}

fn malformed_extension(name: &Name) -> Option<Finding> {
    if is_extension_name(name) {
        return None;
    }
    let what = format!("lists the malformed extension name `{}`", clip(name));
    let help = "write SPV_<VENDOR>_<name>; a capability goes in `capabilities`";
    let finding = MALFORMED_EXTENSION.at(name.span, what).help(help);
    match is_plain(name, "_") {
        true => Some(finding.leaves(Outputs::Sound)),
        false => Some(finding),
    }
}

fn never_enabled(list: List, entry: &Entry) -> Option<Finding> {
    if entry.first_version() != Some(Version::Reserved) || !entry.extensions.is_empty() {
        return None;
    }
    let means = match list.of {
        TableOf::Instructions if entry.capabilities.is_empty() => "capability or extension",
        // A capability's own list says what it implies, not what enables it.
        _ if list.is_capabilities() => "extension",
        _ => return None,
    };
    let name = list.show(&entry.name);
    let message = format!("nothing enables {name}: it has version None and no {means}");
    let finding = NEVER_ENABLED.at(entry.name.span, message);
    let help = format!("list the {means} that enables it");
    Some(finding.entry(list.path(&entry.name)).help(help))
}

/// The extensions that are named once, and are one letter off one that is named more often.
fn misspelt_extensions(unit: &Unit) -> Vec<Finding> {
    let mut uses: BTreeMap<&str, Vec<(List, &Entry, &Name)>> = BTreeMap::new();
    for (list, entry) in unit.written_entries() {
        for name in &entry.extensions {
            uses.entry(name).or_default().push((list, entry, name));
        }
    }
    let (rare, common): (Vec<_>, Vec<_>) = uses.into_values().partition(|uses| uses.len() == 1);
    let mut by_tag: BTreeMap<&str, Vec<&Name>> = BTreeMap::new();
    for name in common.iter().map(|uses| uses[0].2) {
        by_tag.entry(extension_tag(name)).or_default().push(name);
    }
    let misspelt = |(list, entry, name): (List, &Entry, &Name)| {
        let mut same_vendor = by_tag.get(extension_tag(name))?.iter();
        let meant = same_vendor.find(|it| is_typo_of(name, it, 1))?;
        let message = format!("only {} lists the extension {name}", list.show(&entry.name));
        let finding = MISSPELT_EXTENSION
            .at(name.span, message)
            .entry(list.path(&entry.name))
            .related(meant.span, "a more common one")
            .help(format!("did you mean `{}`?", clip(meant)));
        is_extension_name(name).then_some(finding)
    };
    rare.into_iter().flatten().filter_map(misspelt).collect()
}
