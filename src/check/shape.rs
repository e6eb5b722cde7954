//! Lists that repeat an item, and keys that the file's dialect asks for.

use foldhash::HashMap;

use super::Checker;
use crate::base::source::Name;
use crate::base::text::clip;
use crate::diagnostic::catalogue::{DUPLICATE_ITEM, MISSING_KEY};
use crate::json;
use crate::model::grammar::{Entry, Version};
use crate::model::registry::{Edition, Unit};

pub fn check(checker: &mut Checker, edition: &Edition, unit: &Unit) {
    for (first, again) in unit.files.iter().flat_map(|file| repeats(&file.classes)) {
        let message = format!("the class {} is declared twice", clip(again));
        let finding = DUPLICATE_ITEM.at(again.span, message).help("delete one");
        let finding = finding.related(first.span, "first declared here");
        checker.report(finding.entry(unit.scope.other(again)));
    }
    for (list, entry) in unit.written_entries() {
        for (first, again) in repeats(&entry.capabilities).chain(repeats(&entry.extensions)) {
            let fix = json::edit::remove_item(&checker.registry.sources, again.span);
            let finding = DUPLICATE_ITEM
                .at(again.span, format!("lists {} twice", clip(again)))
                .about(list, &entry.name)
                .related(first.span, "first listed here");
            checker.report(finding.help("delete one").fix([fix]));
        }
    }
    if unit.is_core() && !edition.is_frozen() {
        check_dialect_keys(checker, unit);
    }
}

/// Each name that stands again, with its previous use.
fn repeats(names: &[Name]) -> impl Iterator<Item = (&Name, &Name)> {
    let mut seen = HashMap::default();
    let names = names.iter().filter(|_| names.len() > 1);
    names.filter_map(move |name| Some((seen.insert(&name.value, name)?, name)))
}

/// Older dialects leave out `class`, and a `version` of 1.0. So each is required only if most of
/// the file's instructions have it.
fn check_dialect_keys(checker: &mut Checker, unit: &Unit) {
    let (unread, own) = (checker.unread(unit), &unit.files[0].instructions);
    let count = |is_so: fn(&Entry) -> bool| own.iter().filter(|entry| is_so(entry)).count();
    let needs_version = count(|entry| entry.first_version() == Some(Version::FIRST))
        > count(|entry| entry.version.is_none());
    let needs_class = count(|entry| entry.class.is_some()) > count(|entry| entry.class.is_none());
    if needs_class && unit.merged.classes.is_empty() && unread.nameless_classes == 0 {
        let message =
            "the grammar lacks `instruction_printing_class`, though its instructions have classes";
        let finding = MISSING_KEY.at(unit.merged.head(), message);
        let help = "list each class as { \"tag\" : \"Name\" }";
        checker.report(finding.entry(unit.scope.grammar()).help(help));
    }
    for (list, entry) in unit.written_entries() {
        let is_empty_mask = entry.number.value == 0 && list.of.is_mask();
        let lacks_version = needs_version && entry.version.is_none() && !is_empty_mask;
        let lacks_class = needs_class && entry.class.is_none() && list.of.is_instructions();
        let (keys, help) = match (lacks_version, lacks_class) {
            (false, false) => continue,
            _ if unread.is_partly_read(list.of, entry) => continue,
            (true, false) => (
                "`version`",
                "add \"version\" : \"None\", or the first SPIR-V version that has it",
            ),
            (false, true) => ("`class`", "add a `class` from `instruction_printing_class`"),
            (true, true) => (
                "`class` and `version`",
                "add a `class` from `instruction_printing_class`, and \"version\" : \"None\" or a SPIR-V version",
            ),
        };
        let finding = MISSING_KEY.at(entry.name.span, format!("lacks {keys}"));
        checker.report(finding.about(list, &entry.name).help(help));
    }
}
