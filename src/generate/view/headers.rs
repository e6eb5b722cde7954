//! Core as the C headers and the bindings show it.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use smol_str::{SmolStr, format_smolstr};
use tera::Value;

use super::item::{Item, Row, fields};
use super::notice::notice;
use super::object::{list, object};
use super::store::{Layout, Sort, Store};
use super::{Subject, order, sets};
use crate::check::{Checked, CoreVersion};
use crate::model::grammar::{Grammar, Kind, RESULT_ID, RESULT_TYPE};
use crate::model::manifest::CoreFacts;
use crate::model::naming::c::{self, Enum, Form};
use crate::model::naming::{self, is_platform_macro};

/// The fields `enums` and `macro_clashes`. A list of editions or sets leaves them empty.
pub type EnumFields = (Vec<Value>, BTreeSet<String>);

pub fn edition(registry: &Checked, index: usize, (enums, macro_clashes): EnumFields) -> Value {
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

/// The enums of one unit's header.
pub struct Enums {
    subject: Subject,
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
    name: SmolStr,
    flat: String,
    scoped: SmolStr,
    value: u32,
    literal: SmolStr,
    first: bool,
    results: u32,
}

fields!(member => &'a Member {
    name: member.name.as_str(),
    flat: member.flat.as_str(),
    scoped: member.scoped.as_str(),
    starts_with_digit: member.scoped != member.name,
    value: member.value,
    literal: member.literal.as_str(),
    first: member.first,
    results: member.results,
});

impl Enums {
    pub fn of(registry: &Checked, subject: Subject) -> Self {
        let (_, unit) = subject.within(registry);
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
            subject,
            heads,
            members,
            macro_clashes,
        }
    }

    pub fn fields(&self, store: &Store, layout: Layout) -> EnumFields {
        let view = |head: &Head| {
            let last = self.members[head.members.clone()].last();
            object! {
                name: head.name.as_str(),
                kind: head.kind.as_deref(),
                form: super::value(head.form),
                max: head.max.as_str(),
                // A C `int` does not hold bit 31.
                wide: last.is_some_and(|last| last.value > i32::MAX as u32),
                members: store.list(self.subject, Sort::Members, head.members.clone(), layout),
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
