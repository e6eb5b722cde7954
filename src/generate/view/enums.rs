//! The enums of a header, for core and for the sets.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde::Serialize;

use super::order;
use crate::model::grammar::{Grammar, RESULT_ID, RESULT_TYPE};
use crate::model::manifest::CoreFacts;
use crate::model::naming::c::{self, Enum, Form, Member};
use crate::model::naming::{self, is_platform_macro};
use crate::model::registry::Unit;

/// The enums of a header. A list of editions or sets leaves them empty.
#[derive(Default, Serialize)]
pub struct Enums<'a> {
    pub enums: Vec<EnumView<'a>>,
    /// The names that a platform header defines as macros.
    pub macro_clashes: BTreeSet<String>,
}

#[derive(Serialize)]
pub struct EnumView<'a> {
    name: String,
    kind: Option<&'a str>,
    form: Form,
    max: String,
    /// It uses bit 31, which a C `int` does not hold.
    wide: bool,
    members: Vec<MemberView<'a>>,
}

#[derive(Serialize)]
struct MemberView<'a> {
    name: &'a str,
    flat: String,
    starts_with_digit: bool,
    scoped: Cow<'a, str>,
    value: u32,
    literal: String,
    first: bool,
    results: usize,
}

/// The instructions stay last.
fn ordered_enums<'a>(core: &'a Grammar, facts: &CoreFacts) -> Vec<Enum<'a>> {
    let places = order::places(&core.kinds, &facts.enum_order);
    let mut enums = c::core_enums(core);
    enums.sort_by_key(|item| {
        (
            item.of.is_instructions(),
            item.of.kind().map(|kind| places[kind.name.as_str()]),
        )
    });
    enums
}

/// The enums of one unit's header.
pub fn of<'a>(unit: &'a Unit, facts: &CoreFacts) -> Enums<'a> {
    let enums = match unit.set() {
        Some(set) => c::set_enums(set, &unit.merged),
        None => ordered_enums(&unit.merged, facts),
    };
    let members = enums.iter().flat_map(|item| &item.members);
    let macro_clashes = members
        .flat_map(|member| [member.name.as_str(), &member.flat])
        .chain(enums.iter().map(|item| item.name.as_str()))
        .filter(|name| is_platform_macro(name));
    let view = |item: &Enum<'a>| EnumView {
        name: item.name.clone(),
        kind: item.of.kind().map(|kind| kind.name.as_str()),
        form: item.form,
        max: item.max(),
        wide: item
            .members
            .last()
            .is_some_and(|last| last.value > i32::MAX as u32),
        members: item.members.iter().map(|it| member(item, it)).collect(),
    };
    Enums {
        enums: enums.iter().map(view).collect(),
        macro_clashes: macro_clashes.map(str::to_owned).collect(),
    }
}

fn member<'a>(item: &Enum, member: &Member<'a>) -> MemberView<'a> {
    let Member {
        name, entry, value, ..
    } = *member;
    let scoped = naming::scoped(item.of.kind().map_or("", |kind| &kind.name), name);
    MemberView {
        name,
        flat: member.flat.clone(),
        starts_with_digit: scoped != name.as_str(),
        scoped,
        value,
        literal: if item.form == Form::Mask {
            format!("{value:#010x}")
        } else {
            value.to_string()
        },
        first: name.span == entry.printed_name().span,
        results: [RESULT_ID, RESULT_TYPE]
            .iter()
            .filter(|kind| entry.has_operand(kind))
            .count(),
    }
}
