//! The enums of a header, for core and for the sets.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use smol_str::{SmolStr, format_smolstr};
use tera::Value;

use super::object::{object, value};
use super::{UnitId, order};
use crate::check::Checked;
use crate::model::grammar::{Grammar, Kind, RESULT_ID, RESULT_TYPE};
use crate::model::manifest::CoreFacts;
use crate::model::naming::c::{self, Enum, Form};
use crate::model::naming::{self, is_platform_macro};

/// The fields `enums` and `macro_clashes`. A list of editions or sets leaves them empty.
pub type EnumFields = (Vec<Value>, BTreeSet<String>);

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

/// The enums of one unit's header.
pub struct Enums {
    heads: Vec<Head>,
    /// Those of all the enums, one after the other.
    pub members: Vec<Member>,
    /// The names that a platform header defines as macros.
    macro_clashes: BTreeSet<String>,
}

struct Head {
    name: String,
    kind: Option<SmolStr>,
    form: Form,
    max: String,
    members: Range<usize>,
}

/// A dozen outputs print these, so they are worked out once.
pub struct Member {
    pub name: SmolStr,
    pub flat: String,
    pub scoped: SmolStr,
    pub value: u32,
    pub literal: SmolStr,
    pub first: bool,
    pub results: u32,
}

impl Enums {
    pub fn of(registry: &Checked, unit_id: UnitId) -> Self {
        let (_, unit) = unit_id.within(registry);
        let enums = match &unit.set {
            Some(set) => c::set_enums(set, &unit.merged),
            None => ordered_enums(&unit.merged, &registry.manifest.core),
        };
        let names = enums.iter().flat_map(|item| &item.members);
        let macro_clashes = names
            .flat_map(|member| [member.name.as_str(), &member.flat])
            .chain(enums.iter().map(|item| item.name.as_str()))
            .filter(|name| is_platform_macro(name))
            .map(str::to_owned)
            .collect();
        let mut heads = Vec::new();
        let mut members = Vec::with_capacity(enums.iter().map(|item| item.members.len()).sum());
        for item in enums {
            heads.push(Head {
                max: item.max(),
                kind: item.kind.map(|kind| kind.name.value.clone()),
                form: item.form,
                members: members.len()..members.len() + item.members.len(),
                name: item.name,
            });
            members.extend(
                item.members
                    .into_iter()
                    .map(|member| Member::new(member, item.kind, item.form)),
            );
        }
        Self {
            heads,
            members,
            macro_clashes,
        }
    }

    /// `members` makes the list of some of the members.
    pub fn fields(&self, members: impl Fn(Range<usize>) -> Value) -> EnumFields {
        let view = |head: &Head| {
            let last = self.members[head.members.clone()].last();
            object! {
                name: head.name.as_str(),
                kind: head.kind.as_deref(),
                form: value(head.form),
                max: head.max.as_str(),
                // A C `int` does not hold bit 31.
                wide: last.is_some_and(|last| last.value > i32::MAX as u32),
                members: members(head.members.clone()),
            }
        };
        (
            self.heads.iter().map(view).collect(),
            self.macro_clashes.clone(),
        )
    }
}

impl Member {
    fn new(member: c::Member, kind: Option<&Kind>, form: Form) -> Self {
        let c::Member {
            name,
            entry,
            flat,
            value,
        } = member;
        let results = [RESULT_ID, RESULT_TYPE].into_iter();
        Self {
            name: name.value.clone(),
            flat,
            scoped: match naming::scoped(kind.map_or("", |kind| &kind.name), name) {
                Cow::Borrowed(_) => name.value.clone(),
                Cow::Owned(prefixed) => prefixed.into(),
            },
            value,
            literal: match form {
                Form::Mask => format_smolstr!("{value:#010x}"),
                Form::Value | Form::Shift => format_smolstr!("{value}"),
            },
            first: name.span == entry.printed_name().span,
            results: results.filter(|kind| entry.has_operand(kind)).count() as u32,
        }
    }
}
