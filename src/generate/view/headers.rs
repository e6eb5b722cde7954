//! Core as the C headers and the bindings show it.

use std::collections::BTreeSet;

use tera::Value;

use super::notice::notice;
use super::object::{Layout, list, object, row};
use super::{order, sets};
use crate::check::{Checked, CoreVersion};
use crate::model::grammar::{Grammar, RESULT_ID, RESULT_TYPE};
use crate::model::manifest::CoreFacts;
use crate::model::naming::c::{self, Enum, Form};
use crate::model::naming::{self, is_platform_macro};

/// With no layout, the edition has no enums.
pub fn edition(registry: &Checked, index: usize, layout: Option<Layout>) -> Value {
    let edition = &registry.editions[index];
    let core = &edition.core().merged;
    let facts = &registry.manifest.core;
    let CoreVersion {
        magic_number,
        major,
        minor,
        revision,
    } = registry.core_version(index);
    let version_word = major << 16 | minor << 8;
    let constants = [
        ("MagicNumber", format!("{magic_number:#010x}")),
        ("Version", format!("{version_word:#010x}")),
        ("Revision", revision.to_string()),
        ("OpCodeMask", "0xffff".to_owned()),
        ("WordCountShift", "16".to_owned()),
    ];
    let (enums, macro_clashes) = match layout {
        Some(layout) => enums(&ordered_enums(core, facts), layout),
        None => Default::default(),
    };
    object! {
        name: edition.name.as_str(),
        frozen: edition.is_frozen(),
        grammar_path: sets::include_path(edition, &edition.core().file_name()),
        notice: notice(&core.copyright, facts),
        magic_number: magic_number,
        major: major,
        minor: minor,
        revision: revision,
        version_word: version_word,
        constants: list(constants.map(|(name, literal)| object! { name: name, literal: literal })),
        sets: sets::all(facts, edition),
        enums: enums,
        macro_clashes: macro_clashes,
    }
}

/// The instructions stay last.
fn ordered_enums<'a>(core: &'a Grammar, facts: &CoreFacts) -> Vec<Enum<'a>> {
    let places = order::places(&core.kinds, &facts.enum_order);
    let mut enums = c::core_enums(core);
    enums.sort_by_key(|item| {
        (
            item.kind.is_none(),
            item.kind.map(|kind| places[kind.name.as_str()]),
        )
    });
    enums
}

/// The enums, and those of their names that a platform header defines as macros.
pub fn enums(enums: &[Enum], layout: Layout) -> (Vec<Value>, BTreeSet<String>) {
    let members = enums.iter().flat_map(|item| &item.members);
    let clashes = members
        .flat_map(|member| [member.name.as_str(), &member.flat])
        .chain(enums.iter().map(|item| item.name.as_str()))
        .filter(|name| is_platform_macro(name))
        .map(str::to_owned);
    let views = enums.iter().map(|item| enum_view(item, layout));
    (views.collect(), clashes.collect())
}

fn enum_view(item: &Enum, layout: Layout) -> Value {
    let kind = item.kind.map(|kind| kind.name.as_str());
    let members = item.members.iter().map(|member| {
        let scoped = naming::scoped(kind.unwrap_or_default(), member.name);
        let literal = match item.form {
            Form::Mask => format!("{:#010x}", member.value),
            Form::Value | Form::Shift => member.value.to_string(),
        };
        let results = [RESULT_ID, RESULT_TYPE].into_iter();
        row! {
            layout,
            name: member.name.as_str(),
            flat: member.flat.as_str(),
            starts_with_digit: scoped != member.name.as_str(),
            scoped: scoped.as_ref(),
            value: member.value,
            literal: literal,
            first: member.name.span == member.entry.printed_name().span,
            results: results.filter(|kind| member.entry.has_operand(kind)).count(),
        }
    });
    object! {
        name: item.name.as_str(),
        kind: kind,
        form: super::value(item.form),
        max: item.max(),
        // A C `int` does not hold bit 31.
        wide: item.members.last().is_some_and(|last| last.value > i32::MAX as u32),
        members: list(members),
    }
}
