//! Names that could not stand in code or in a build file.

use super::Checker;
use crate::base::source::Name;
use crate::base::text::{clip, is_identifier, is_plain};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::INVALID_NAME;
use crate::model::grammar::{Kind, TableOf};
use crate::model::manifest::words::is_word;
use crate::model::naming;
use crate::model::registry::{Edition, List, Unit};

pub fn check(checker: &mut Checker, _: &Edition, unit: &Unit) {
    if !is_word(unit.name()) {
        let name = clip(unit.name());
        let message = format!("the set name `{name}` cannot be used in build files");
        let help = "rename the file; a set's name is made of letters, digits and . _ -";
        checker.report(INVALID_NAME.at(unit.merged.head(), message).help(help));
    }
    for list in unit.lists() {
        if let Some(Kind { name, .. }) = list.kind()
            && !(is_identifier(name) && name.starts_with(char::is_uppercase))
        {
            let what = "is not an identifier that starts with a capital";
            let message = format!("the kind name `{}` {what}", clip(name));
            let finding = INVALID_NAME.at(name.span, message);
            let help = "use ASCII letters, digits and underscores";
            checker.report(finding.entry(unit.scope.kind(name)).help(help));
        }
        let extra = list.table.extra_aliases.iter().flat_map(|it| &it.aliases);
        let names = list.table.names().chain(extra);
        checker.report_all(names.filter_map(|name| invalid_name(list, name)));
    }
}

fn invalid_name(list: List, name: &Name) -> Option<Finding> {
    let fault = |what: &str, help: &str| {
        let message = format!("the name `{}` {what}", list.show(name));
        let finding = INVALID_NAME.at(name.span, message);
        Some(finding.entry(list.path(name)).help(help))
    };
    let is_spelt_well = match list.of {
        TableOf::Instructions => is_identifier(name),
        TableOf::Kind(_) => is_plain(name, "_") && !name.starts_with('_'),
    };
    if !is_spelt_well {
        let help = "start with a letter, and use at most 200 ASCII letters, digits and underscores";
        fault("is not an identifier", help)
    } else if !list.unit.is_core() {
        None
    } else if list.of.is_instructions() && name.strip_prefix("Op").is_none_or(str::is_empty) {
        let help = "start a core instruction's name with `Op`";
        fault("does not have the form Op<Name>", help)
    } else if naming::is_keyword(name) {
        let help = "start it with a capital";
        fault("is a keyword in a target language", help)
    } else {
        None
    }
}
