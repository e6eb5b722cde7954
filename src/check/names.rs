use super::Checker;
use crate::base::text::{clip, is_identifier, is_plain};
use crate::diagnostic::catalogue::INVALID_NAME;
use crate::model::manifest::words::is_word;
use crate::model::naming;
use crate::model::registry::{Edition, List, Unit};

pub fn check(checker: &mut Checker, _: &Edition, unit: &Unit) {
    if !unit.is_core() && !is_word(unit.name()) {
        let finding = INVALID_NAME.at(
            unit.merged.head(),
            format!(
                "the set name `{}` cannot be used in build files",
                clip(unit.name())
            ),
        );
        checker.report(
            finding.help("rename the file; a set's name is made of letters, digits and . _ -"),
        );
    }
    for list in unit.lists() {
        if let Some(kind) = list.kind().filter(|kind| {
            !is_identifier(&kind.name) || !kind.name.starts_with(|c: char| c.is_ascii_uppercase())
        }) {
            let finding = INVALID_NAME.at(
                kind.name.span,
                format!(
                    "the kind name `{}` is not an identifier that starts with a capital",
                    clip(&kind.name)
                ),
            );
            checker.report(
                finding
                    .entry(unit.scope.kind(&kind.name))
                    .help("use ASCII letters, digits and underscores"),
            );
        }
        let extra = list
            .table
            .extra_aliases
            .iter()
            .flat_map(|extra| &extra.aliases);
        for name in list
            .table
            .entries
            .iter()
            .flat_map(|entry| entry.names())
            .chain(extra)
        {
            if let Some((what, help)) = fault(list, name) {
                checker.report(
                    INVALID_NAME
                        .at(name.span, format!("the name `{}` {what}", list.show(name)))
                        .entry(list.path(name))
                        .help(help),
                );
            }
        }
    }
}

fn fault(list: List, name: &str) -> Option<(&'static str, &'static str)> {
    let is_core = list.unit.is_core();
    let is_spelt_well = if !list.of.is_instructions() {
        is_plain(name, "_") && !name.starts_with('_')
    } else {
        is_identifier(name)
    };
    if !is_spelt_well {
        Some((
            "is not an identifier",
            "start with a letter, and use at most 200 ASCII letters, digits and underscores",
        ))
    } else if is_core
        && list.of.is_instructions()
        && name.strip_prefix("Op").is_none_or(str::is_empty)
    {
        Some((
            "does not have the form Op<Name>",
            "start a core instruction's name with `Op`",
        ))
    } else if is_core && naming::is_keyword(name) {
        Some((
            "is a keyword in a target language",
            "start it with a capital",
        ))
    } else {
        None
    }
}
