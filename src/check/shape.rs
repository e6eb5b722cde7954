use super::Checker;
use crate::base::source::Name;
use crate::base::text::clip;
use crate::diagnostic::catalogue::{DUPLICATE_ITEM, MISSING_KEY};
use crate::json;
use crate::model::grammar::{Entry, Lost, Version};
use crate::model::registry::{Edition, Unit};

pub fn check(checker: &mut Checker, edition: &Edition, unit: &Unit) {
    for (first, again) in unit.files.iter().flat_map(|file| repeats(&file.classes)) {
        let finding = DUPLICATE_ITEM.at(
            again.span,
            format!("the class {} is declared twice", clip(again)),
        );
        checker.report(
            finding
                .entry(unit.scope.other(again))
                .related(first.span, "first declared here")
                .help("delete one"),
        );
    }
    for list in unit.lists() {
        for entry in list.table.entries.iter() {
            for (first, again) in repeats(&entry.capabilities)
                .into_iter()
                .chain(repeats(&entry.extensions))
            {
                let finding = DUPLICATE_ITEM.at(
                    again.span,
                    format!("{} lists {} twice", list.show(&entry.name), clip(again)),
                );
                let fix = json::edit::remove_item(&checker.registry.sources, again.span);
                checker.report(
                    finding
                        .entry(list.path(&entry.name))
                        .related(first.span, "first listed here")
                        .help("delete one")
                        .fix([fix]),
                );
            }
        }
    }
    if unit.is_core() && !edition.is_frozen() {
        check_dialect_keys(checker, unit);
    }
}

fn repeats(names: &[Name]) -> Vec<(&Name, &Name)> {
    if names.len() < 2 {
        return Vec::new();
    }
    let mut sorted: Vec<&Name> = names.iter().collect();
    sorted.sort_by_key(|name| &name.value);
    sorted
        .windows(2)
        .filter(|pair| pair[0].value == pair[1].value)
        .map(|pair| (pair[0], pair[1]))
        .collect()
}

/// Older dialects leave out `class` and a `version` of 1.0, so the file's own habit decides.
fn check_dialect_keys(checker: &mut Checker, unit: &Unit) {
    let damage = checker.damage(unit);
    let own = &unit.files[0].instructions.entries;
    let count = |is_so: fn(&Entry) -> bool| own.iter().filter(|entry| is_so(entry)).count();
    let needs_version = count(|entry| entry.first_version() == Some(Version::FIRST))
        > count(|entry| entry.version.is_none());
    let needs_class = count(|entry| entry.class.is_some()) > count(|entry| entry.class.is_none());
    if needs_class && unit.merged.classes.is_empty() && damage.classes == Lost::NONE {
        let finding = MISSING_KEY.at(
            unit.merged.head(),
            "the grammar lacks `instruction_printing_class`, though its instructions have classes",
        );
        checker.report(
            finding
                .entry(unit.scope.grammar())
                .help("list each class as { \"tag\" : \"Name\" }"),
        );
    }
    for list in unit.lists() {
        for entry in list
            .table
            .entries
            .iter()
            .filter(|entry| !damage.is_partly_read(list.of, entry))
        {
            let is_empty_mask = entry.number.value == 0 && list.of.is_mask();
            let lacks_version = needs_version && entry.version.is_none() && !is_empty_mask;
            let (keys, help) = match (
                lacks_version,
                needs_class && entry.class.is_none() && list.of.is_instructions(),
            ) {
                (false, false) => continue,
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
            let finding = MISSING_KEY.at(
                entry.name.span,
                format!("{} lacks {keys}", list.show(&entry.name)),
            );
            checker.report(finding.entry(list.path(&entry.name)).help(help));
        }
    }
}
