//! The enums of the C headers, which the other bindings mirror.

use std::borrow::Cow;

use serde::Serialize;

use crate::base::source::Name;
use crate::base::text::capitalise;
use crate::model::grammar::{Entry, Grammar, Kind, Table, TableOf};
use crate::model::manifest::{Set, Style};
use crate::model::registry::Unit;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    Value,
    /// The bit indexes of a mask.
    Shift,
    Mask,
}

pub struct Enum<'a> {
    /// Without the header's prefix.
    pub name: String,
    pub of: TableOf<&'a Kind>,
    pub form: Form,
    /// By value, then by name.
    pub members: Vec<Member<'a>>,
}

impl Enum<'_> {
    /// The made-up last member. That of a mask's bit indexes is named for the kind alone.
    pub fn max(&self) -> String {
        match (self.form, self.of.kind()) {
            (Form::Shift, Some(kind)) => format!("{}Max", kind.name),
            _ => format!("{}Max", self.name),
        }
    }
}

pub struct Member<'a> {
    pub name: &'a Name,
    pub entry: &'a Entry,
    /// The name in a language without scoped enums, without the header's prefix.
    pub flat: String,
    pub value: u32,
}

/// Each mask gives two enums, and loses its zero members to a made-up `MaskNone`.
pub fn core_enums(core: &Grammar) -> Vec<Enum<'_>> {
    let mut enums = Vec::new();
    for kind in core.kinds.iter().filter(|kind| kind.is_enum()) {
        let forms: &[_] = if kind.is_mask() {
            &[(Form::Shift, "Shift"), (Form::Mask, "Mask")]
        } else {
            &[(Form::Value, "")]
        };
        for &(form, suffix) in forms {
            let value = |number: u32| match form {
                Form::Value => Some(number),
                Form::Shift if number.is_power_of_two() => Some(number.ilog2()),
                Form::Mask if number != 0 => Some(number),
                Form::Shift | Form::Mask => None,
            };
            let members = members(&kind.enumerants, value, |name| {
                [&kind.name, name, suffix].concat()
            });
            enums.push(Enum {
                name: [&kind.name, suffix].concat(),
                of: TableOf::Kind(kind),
                form,
                members,
            });
        }
    }
    enums.push(Enum {
        name: "Op".into(),
        of: TableOf::Instructions,
        form: Form::Value,
        members: members(&core.instructions, Some, str::to_owned),
    });
    enums
}

/// The instructions come first. All of a set's members share one scope.
pub fn set_enums<'a>(set: &Set, grammar: &'a Grammar) -> Vec<Enum<'a>> {
    let tables = grammar
        .tables()
        .filter(|(of, _)| of.kind().is_none_or(Kind::is_enum));
    let build = |(of, table): (TableOf<&'a Kind>, &'a Table)| {
        let kind = of.kind();
        let flat = |name: &str| match set.names.get(name) {
            Some(irregular) => irregular.to_string(),
            None if set.style == Style::Namespaced => {
                super::scoped(kind.map_or("", |kind| &kind.name), &capitalise(name)).into_owned()
            }
            None => name.to_owned(),
        };
        Enum {
            name: kind.map_or("Instructions", |kind| &kind.name).to_owned(),
            of,
            form: if of.is_mask() {
                Form::Mask
            } else {
                Form::Value
            },
            members: members(table, Some, flat),
        }
    };
    tables.map(build).collect()
}

/// What a set's header puts before each name in C.
pub fn set_prefix(set: &Set) -> String {
    format!(
        "{}{}",
        set.prefix,
        if set.style == Style::Namespaced {
            "_"
        } else {
            ""
        }
    )
}

/// What names a list of entries in the tables. For a set's, this is its enum in a standard header.
pub fn table_id<'a>(unit: &Unit, of: TableOf<&'a str>) -> Cow<'a, str> {
    match unit.set() {
        Some(set) => [&set.prefix, of.kind().unwrap_or("Instructions")]
            .concat()
            .into(),
        None => of.kind().unwrap_or("Op").into(),
    }
}

/// A predicate's part of its C names: `is_type` gives `IsType`.
pub fn predicate(name: &str) -> String {
    name.split('_').map(capitalise).collect()
}

/// How many predicates, by name, get a bit of an `int`. The others get only their function.
pub const PREDICATE_BITS: usize = 31;

/// 64-bit FNV-1a. spirv_tables.h looks a name up by the lowest byte.
pub fn name_hash(name: &str) -> u64 {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    name.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}

fn members(
    table: &Table,
    value: impl Fn(u32) -> Option<u32>,
    flat: impl Fn(&str) -> String,
) -> Vec<Member<'_>> {
    let mut members = Vec::with_capacity(table.entries.len());
    for entry in table.iter() {
        if let Some(value) = value(entry.number.value) {
            let start = members.len();
            members.extend(entry.names().map(|name| Member {
                name,
                entry,
                flat: flat(name),
                value,
            }));
            members[start..].sort_by_key(|member| &member.name.value);
        }
    }
    members
}
