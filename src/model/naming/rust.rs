//! Rust names, as the `spirv` crate spells them.

use std::borrow::Cow;

use heck::{ToShoutySnakeCase, ToUpperCamelCase};

use super::scoped;
use super::words::is_rust_keyword;
use crate::model::grammar::{Kind, Table, TableOf};
use crate::model::manifest::CoreFacts;

/// A variant, an alias constant or a flag. `core` is `None` in a set.
pub fn member<'a>(core: Option<&'a CoreFacts>, of: TableOf<&Kind>, name: &'a str) -> Cow<'a, str> {
    let TableOf::Kind(kind) = of else {
        let short = name
            .strip_prefix("Op")
            .filter(|rest| core.is_some() && rest.starts_with(|c: char| c.is_ascii_alphabetic()));
        return escaped(short.unwrap_or(name).into());
    };
    let is_this = |key: &str| {
        key.strip_suffix(name)
            .and_then(|rest| rest.strip_suffix('.'))
            == Some(kind.name.as_str())
    };
    if let Some((_, irregular)) = core
        .into_iter()
        .flat_map(|core| &core.rust_names)
        .find(|(key, _)| is_this(key))
    {
        escaped(Cow::Borrowed(irregular))
    } else if kind.is_mask() {
        scoped("_", &name.to_shouty_snake_case())
            .into_owned()
            .into()
    } else if core.is_some_and(|core| {
        core.rust_prefixed
            .iter()
            .any(|name| *name == kind.name.value)
    }) {
        [&kind.name, name].concat().into()
    } else {
        escaped(scoped(&kind.name, name))
    }
}

/// Whether an enum gets the method `name`, which yields to a member or a predicate so called.
pub fn has_name_method(core: Option<&CoreFacts>, of: TableOf<&Kind>, table: &Table) -> bool {
    let is_predicate =
        of.is_instructions() && core.is_some_and(|core| core.all_predicates().contains_key("name"));
    let mut names = table.names();
    !is_predicate && !of.is_mask() && names.all(|name| member(core, of, name) != "name")
}

pub fn module(set: &str) -> String {
    let name = set
        .replace(|c: char| !c.is_ascii_alphanumeric(), "_")
        .to_lowercase();
    escaped(scoped("set_", &name)).into_owned()
}

pub fn set_variant(set: &str) -> String {
    escaped(scoped("Set", &set.to_upper_camel_case())).into_owned()
}

pub fn opcode_enum(set: &str) -> String {
    scoped("Set", &set.to_upper_camel_case()).into_owned() + "Op"
}

/// A variant of `OperandKind`.
pub fn kind_variant(table_id: &str) -> Cow<'_, str> {
    escaped(table_id.into())
}

/// A raw identifier would not do for `self` or `crate`.
fn escaped(name: Cow<str>) -> Cow<str> {
    if is_rust_keyword(&name) {
        name + "_"
    } else {
        name
    }
}
