//! Core as the C headers and the bindings show it.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde::Serialize;

use super::{notice, sets};
use crate::check::CoreVersion;
use crate::model::grammar::{RESULT_ID, RESULT_TYPE};
use crate::model::naming::c::{self, Form};
use crate::model::naming::{self, is_platform_macro};
use crate::model::registry::Edition;

#[derive(Serialize)]
pub struct EditionView<'a> {
    name: &'a str,
    frozen: bool,
    grammar_path: String,
    notice: Vec<String>,
    magic_number: u32,
    major: u32,
    minor: u32,
    revision: u32,
    version_word: u32,
    constants: [Constant; 5],
    sets: Vec<sets::SetView<'a>>,
    enums: Vec<Enum<'a>>,
    macro_clashes: BTreeSet<String>,
}

#[derive(Serialize)]
struct Constant {
    name: &'static str,
    literal: String,
}

#[derive(Serialize)]
pub struct Enum<'a> {
    name: String,
    kind: Option<&'a str>,
    form: Form,
    max: String,
    /// A mask that uses bit 31, which a C `int` does not hold.
    wide: bool,
    members: Vec<Member<'a>>,
}

#[derive(Serialize)]
struct Member<'a> {
    name: &'a str,
    flat: String,
    scoped: Cow<'a, str>,
    value: u32,
    literal: String,
    /// The first by name of those that share a value.
    first: bool,
    /// Of an instruction: 0 for no result, 1 for an id, 2 for an id and a type.
    results: u8,
}

pub fn edition(edition: &Edition, version: CoreVersion, with_enums: bool) -> EditionView<'_> {
    let core = &edition.core().merged;
    let CoreVersion {
        magic_number,
        major,
        minor,
        revision,
    } = version;
    let enums = if with_enums {
        enums(c::core_enums(core))
    } else {
        Vec::new()
    };
    let version_word = major << 16 | minor << 8;
    let constants = [
        ("MagicNumber", format!("{magic_number:#010x}")),
        ("Version", format!("{version_word:#010x}")),
        ("Revision", revision.to_string()),
        ("OpCodeMask", "0xffff".to_owned()),
        ("WordCountShift", "16".to_owned()),
    ];
    EditionView {
        name: &edition.name,
        frozen: edition.is_frozen(),
        grammar_path: sets::include_path(edition, &edition.core().file_name()),
        notice: notice(&core.copyright),
        version_word,
        constants: constants.map(|(name, literal)| Constant { name, literal }),
        sets: edition
            .sets()
            .map(|(set, unit)| sets::set(edition, set, unit, false))
            .collect(),
        macro_clashes: macro_clashes(&enums),
        magic_number,
        major,
        minor,
        revision,
        enums,
    }
}

pub fn enums(enums: Vec<c::Enum<'_>>) -> Vec<Enum<'_>> {
    enums.into_iter().map(enum_view).collect()
}

fn enum_view(item: c::Enum<'_>) -> Enum<'_> {
    let kind = item.kind.map(|kind| kind.name.as_str());
    let max = item.max();
    let mut previous = None;
    let members = item.members.into_iter().map(|member| Member {
        name: member.name,
        flat: member.flat,
        scoped: naming::scoped(kind.unwrap_or_default(), member.name),
        value: member.value,
        literal: if item.form == Form::Mask {
            format!("{:#010x}", member.value)
        } else {
            member.value.to_string()
        },
        first: previous.replace(member.value) != Some(member.value),
        results: u8::from(member.entry.has_operand(RESULT_ID))
            + u8::from(member.entry.has_operand(RESULT_TYPE)),
    });
    let members: Vec<Member> = members.collect();
    Enum {
        name: item.name,
        kind,
        form: item.form,
        max,
        wide: previous.is_some_and(|last| last > i32::MAX as u32),
        members,
    }
}

/// The names that stand without a prefix somewhere and that a platform header defines as macros.
pub fn macro_clashes(enums: &[Enum]) -> BTreeSet<String> {
    let members = enums
        .iter()
        .flat_map(|item| &item.members)
        .flat_map(|member| [member.name, &member.flat]);
    members
        .chain(enums.iter().map(|item| item.name.as_str()))
        .filter(|name| is_platform_macro(name))
        .map(str::to_owned)
        .collect()
}
