//! A set's names, its header's enums and its versions.

use std::collections::BTreeSet;

use serde::Serialize;

use super::headers::{self, Enum};
use super::notice;
use crate::model::manifest::{Set, VERSION_MARK};
use crate::model::naming::{c, rust};
use crate::model::registry::{Edition, Unit, history};

#[derive(Serialize)]
pub struct SetView<'a> {
    name: &'a str,
    grammar_path: String,
    header: &'a str,
    header_path: String,
    guard: &'a str,
    prefix: &'a str,
    namespace: &'a str,
    style: &'a str,
    label: String,
    notice: Vec<String>,
    version: Option<u32>,
    revision: Option<u32>,
    rust_module: String,
    rust_enum: String,
    rust_variant: String,
    import: String,
    import_version: u32,
    /// What precedes the version, if the import string has one.
    import_stem: Option<&'a str>,
    /// The import strings that a producer may need, oldest first.
    imports: Vec<Import>,
    /// A frozen copy whose import string is parsed as a version of its rolling set.
    superseded: bool,
    rolling: bool,
    first_version: u32,
    outside: &'a [u32],
    mapped: Vec<Mapping>,
    /// Newest first, so that the first row that applies gives the least version.
    arrivals: Vec<Arrival<'a>>,
    enums: Vec<Enum<'a>>,
    macro_clashes: BTreeSet<String>,
}

#[derive(Serialize)]
struct Import {
    version: u32,
    string: String,
}

#[derive(Serialize)]
struct Mapping {
    from: u32,
    to: u32,
}

#[derive(Serialize)]
struct Arrival<'a> {
    name: &'a str,
    opcode: u32,
    /// The row applies from this many operands on.
    operands: usize,
    version: u32,
}

pub fn include_path(edition: &Edition, file_name: &str) -> String {
    format!("include/spirv/{}/{file_name}", edition.name)
}

pub fn set<'a>(edition: &Edition, set: &'a Set, unit: &'a Unit, with_enums: bool) -> SetView<'a> {
    let grammar = &unit.merged;
    let current = grammar.import_version();
    let rolling = set.rolling.as_ref();
    let first_version = rolling.map_or(current, |rolling| rolling.first.min(current));
    let all_arrivals = history::arrivals(edition, unit);
    let versions: BTreeSet<u32> = all_arrivals
        .iter()
        .map(|arrival| arrival.version)
        .chain([first_version, current])
        .collect();
    let arrivals = all_arrivals
        .iter()
        .filter(|arrival| arrival.kind.is_none())
        .map(|arrival| Arrival {
            name: &arrival.entry.name,
            opcode: arrival.entry.number.value,
            operands: arrival.operand.unwrap_or(0),
            version: arrival.version,
        });
    let mut arrivals: Vec<Arrival> = arrivals.collect();
    arrivals.sort_by_key(|arrival| std::cmp::Reverse(arrival.version));
    // Some published sets state no copyright of their own; a private one is not Khronos'.
    let copyright = if grammar.copyright.is_empty() && !unit.is_private {
        &edition.core().merged.copyright
    } else {
        &grammar.copyright
    };
    let enums = if with_enums {
        headers::enums(c::set_enums(set, grammar))
    } else {
        Vec::new()
    };
    let has_parent = |(parent, version): &(String, u32)| {
        edition
            .sets()
            .any(|(other, _)| other.name == *parent && other.import_string(*version) == set.import)
    };
    SetView {
        name: &set.name,
        grammar_path: include_path(edition, &unit.file_name()),
        header: &set.header,
        header_path: include_path(edition, &set.header),
        guard: &set.guard,
        prefix: &set.prefix,
        namespace: &set.namespace,
        style: set.style.name(),
        label: set.label.replace("{edition}", &edition.name),
        notice: notice(copyright),
        version: grammar.version.map(|version| version.value),
        revision: grammar.revision.map(|revision| revision.value),
        rust_module: rust::module(&set.name),
        rust_enum: rust::opcode_enum(&set.name),
        rust_variant: rust::set_variant(&set.name),
        import: set.import_string(current),
        import_version: current,
        import_stem: set.import.strip_suffix(VERSION_MARK),
        imports: versions
            .into_iter()
            .map(|version| Import {
                version,
                string: set.import_string(version),
            })
            .collect(),
        superseded: set.snapshot_of.as_ref().is_some_and(has_parent),
        rolling: rolling.is_some(),
        outside: rolling.map_or(&[], |rolling| &rolling.outside),
        mapped: rolling
            .into_iter()
            .flat_map(|rolling| &rolling.mapped)
            .map(|(&from, &to)| Mapping { from, to })
            .collect(),
        macro_clashes: headers::macro_clashes(&enums),
        first_version,
        arrivals,
        enums,
    }
}
