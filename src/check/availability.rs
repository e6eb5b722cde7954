use std::collections::BTreeMap;

use super::Checker;
use crate::base::source::Name;
use crate::base::text::{clip, is_plain, is_typo_of};
use crate::diagnostic::catalogue::{
    FUTURE_VERSION, MALFORMED_EXTENSION, MISSPELT_EXTENSION, NEVER_ENABLED, VERSION_ORDER,
};
use crate::diagnostic::{Harm, Rule};
use crate::model::grammar::{Entry, Version, extension_tag, is_extension_name};
use crate::model::registry::{Edition, List, Unit};

/// If more entries than this are past the grammar's version, that version is the mistake.
const MOST_FUTURE_ENTRIES: usize = 5;

pub fn check(checker: &mut Checker, edition: &Edition, unit: &Unit) {
    let core = &edition.core().merged;
    let own_version = core
        .major_version
        .zip(core.minor_version)
        .map(|(major, minor)| Version::Release(major.value as u8, minor.value as u8));
    let own_version =
        own_version.filter(|&own| !unit.is_core() || !reports_own_version(checker, unit, own));
    check_spelling(checker, unit);
    for list in unit.lists() {
        for entry in list.table.entries.iter() {
            check_versions(checker, list, entry, own_version);
            for name in entry
                .extensions
                .iter()
                .filter(|name| !is_extension_name(name))
            {
                let finding = MALFORMED_EXTENSION.at(
                    name.span,
                    format!(
                        "{} lists the malformed extension name `{}`",
                        list.show(&entry.name),
                        clip(name)
                    ),
                );
                checker.report(
                    finding
                        .entry(list.path(&entry.name))
                        .help("write SPV_<VENDOR>_<name>; a capability goes in `capabilities`")
                        .harm(if is_plain(name, "_") {
                            Harm::None
                        } else {
                            Harm::Fatal
                        }),
                );
            }
        }
    }
    check_enabled(checker, unit);
}

fn check_enabled(checker: &mut Checker, unit: &Unit) {
    let damage = checker.damage(unit);
    for list in unit
        .merged_lists()
        .filter(|list| list.of.is_instructions() || list.is_capabilities())
    {
        for entry in
            list.table.entries.iter().filter(|entry| {
                !damage.is_partly_read(list.of, entry) && entry.extensions.is_empty()
            })
        {
            // A capability's own list says what it implies, not what enables it.
            let is_guarded = list.of.is_instructions() && !entry.capabilities.is_empty();
            if entry.first_version() == Some(Version::Reserved) && !is_guarded {
                let means = if list.of.is_instructions() {
                    "capability or extension"
                } else {
                    "extension"
                };
                let finding = NEVER_ENABLED.at(
                    entry.name.span,
                    format!(
                        "nothing enables {}: it has version None and no {means}",
                        list.show(&entry.name)
                    ),
                );
                checker.report(
                    finding
                        .entry(list.path(&entry.name))
                        .help(format!("list the {means} that enables it")),
                );
            }
        }
    }
}

fn reports_own_version(checker: &mut Checker, core: &Unit, own: Version) -> bool {
    let later: Vec<_> = core
        .merged
        .entries()
        .filter_map(|entry| entry.version)
        .filter(|version| version.value > own && version.value != Version::Reserved)
        .collect();
    let Some(minor) = core.merged.minor_version else {
        return false;
    };
    if later.len() <= MOST_FUTURE_ENTRIES {
        return false;
    }
    let finding = FUTURE_VERSION.at(
        minor.span,
        format!(
            "the grammar is at version {own}, but {} entries have a later one, such as {}",
            later.len(),
            later[0]
        ),
    );
    let finding = finding
        .entry(core.scope.grammar())
        .related(later[0].span, "one of them");
    checker.report(finding.help("raise `minor_version`, or give the entries the version \"None\""));
    true
}

fn check_spelling(checker: &mut Checker, unit: &Unit) {
    let mut uses: BTreeMap<&str, Vec<(List, &Entry, &Name)>> = BTreeMap::new();
    for list in unit.lists() {
        for entry in list.table.entries.iter() {
            entry
                .extensions
                .iter()
                .for_each(|name| uses.entry(name).or_default().push((list, entry, name)));
        }
    }
    let common: Vec<&Name> = uses
        .values()
        .filter(|uses| uses.len() > 1)
        .map(|uses| uses[0].2)
        .collect();
    for &(list, entry, name) in uses.values().filter(|uses| uses.len() == 1).flatten() {
        if is_extension_name(name)
            && let Some(meant) = common.iter().find(|other| {
                extension_tag(name) == extension_tag(other) && is_typo_of(name, other, 1)
            })
        {
            let finding = MISSPELT_EXTENSION.at(
                name.span,
                format!("only {} lists the extension {name}", list.show(&entry.name)),
            );
            checker.report(
                finding
                    .entry(list.path(&entry.name))
                    .related(meant.span, "a more common one")
                    .help(format!("did you mean `{}`?", clip(meant))),
            );
        }
    }
}

fn check_versions(checker: &mut Checker, list: List, entry: &Entry, own_version: Option<Version>) {
    let mut report = |rule: &'static Rule, span, what: String, help: &str| {
        checker.report(
            rule.at(span, format!("{} {what}", list.show(&entry.name)))
                .entry(list.path(&entry.name))
                .help(help),
        );
    };
    for (key, version) in [
        ("version", entry.version),
        ("lastVersion", entry.last_version),
    ] {
        if let Some((version, own)) = version
            .zip(own_version)
            .filter(|(version, own)| version.value > *own && version.value != Version::Reserved)
        {
            let help =
                "write \"None\" until a release has it, or raise the grammar's `minor_version`";
            return report(
                &FUTURE_VERSION,
                version.span,
                format!("has {key} {version}, but the grammar is only at {own}"),
                help,
            );
        }
    }
    match (entry.first_version(), entry.last_version) {
        (Some(first @ Version::Release(..)), Some(last)) if last.value < first => {
            report(
                &VERSION_ORDER,
                last.span,
                format!("has lastVersion {last}, before its version {first}"),
                "correct one of the two",
            );
        }
        _ => {}
    }
}
