//! A set's names, its header's enums and its versions.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Serialize;

use super::enums::Enums;
use super::object::{list, object};
use crate::model::manifest::{CoreFacts, Set, VERSION_MARK};
use crate::model::naming::rust;
use crate::model::notice::notice;
use crate::model::registry::history::{self, Arrival};
use crate::model::registry::{Edition, Unit};

pub fn include_path(edition: &Edition, file_name: &str) -> String {
    format!("include/spirv/{}/{file_name}", edition.name)
}

/// The edition's sets, without their enums.
pub fn all(facts: &CoreFacts, edition: &Edition) -> impl Serialize {
    list(
        edition
            .sets()
            .map(|(names, unit)| set(facts, edition, names, unit, Enums::default())),
    )
}

pub fn set(
    facts: &CoreFacts,
    edition: &Edition,
    set: &Set,
    unit: &Unit,
    header: Enums,
) -> impl Serialize {
    let grammar = &unit.merged;
    let current = grammar.import_version();
    let revision = grammar.revision.map(|revision| revision.value);
    let rolling = set.rolling.as_ref();
    let first_version = rolling.map_or(current, |rolling| rolling.first.min(current));
    let arrivals = history::arrivals(edition, unit);
    let mut versions = BTreeSet::from([first_version, current]);
    versions.extend(arrivals.iter().map(|arrival| arrival.version));
    let import = |version| object! { version: version, string: set.import_string(version) };
    let mapped = rolling.into_iter().flat_map(|rolling| &rolling.mapped);
    // Some published sets state no copyright of their own; a private one is not Khronos'.
    let copyright = if grammar.copyright.is_empty() && !unit.is_private {
        &edition.core().merged.copyright
    } else {
        &grammar.copyright
    };

    object! {
        name: set.name.as_str(),
        grammar_path: include_path(edition, &unit.file_name()),
        header: set.header.as_str(),
        header_path: include_path(edition, &set.header),
        guard: set.guard.as_str(),
        prefix: set.prefix.as_str(),
        namespace: set.namespace.as_str(),
        style: set.style,
        label: set.label.replace("{edition}", &edition.name),
        notice: notice(copyright, facts),
        version: grammar.version.map(|version| version.value),
        revision: revision,
        header_revision: revision.max(set.header_revision),
        rust_module: rust::module(&set.name),
        rust_enum: rust::opcode_enum(&set.name),
        rust_variant: rust::set_variant(&set.name),
        import: set.import_string(current),
        import_version: current,
        import_stem: set.import.strip_suffix(VERSION_MARK),
        imports: list(versions.into_iter().map(import)),
        superseded: is_superseded(edition, set),
        rolling: rolling.is_some(),
        first_version: first_version,
        outside: rolling.map_or(Vec::new(), |rolling| rolling.outside.clone()),
        mapped: list(mapped.map(|(&from, &to)| object! { from: from, to: to })),
        arrivals: instruction_arrivals(arrivals),
        enums: header.enums,
        macro_clashes: header.macro_clashes,
    }
}

/// Whether this is a frozen copy whose import string is parsed as a version of its rolling set.
fn is_superseded(edition: &Edition, copy: &Set) -> bool {
    let Some((parent, version)) = &copy.snapshot_of else {
        return false;
    };
    let mut sets = edition.sets().map(|(set, _)| set);
    sets.any(|set| set.name == *parent && set.import_string(*version) == copy.import)
}

/// Newest first, so that the first row that applies gives the least version.
fn instruction_arrivals(mut arrivals: Vec<Arrival>) -> impl Serialize {
    arrivals.retain(|arrival| arrival.of.is_instructions());
    arrivals.sort_by_key(|arrival| Reverse(arrival.version));
    list(arrivals.iter().map(|arrival| {
        object! {
            name: arrival.entry.name.as_str(),
            opcode: arrival.entry.number.value,
            operands: arrival.operand.unwrap_or(0),
            version: arrival.version,
        }
    }))
}
