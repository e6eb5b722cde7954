//! `spvreg show`: looks up instructions, enumerants, kinds and extensions.

mod facts;
mod text;

use serde::Serialize;

pub use facts::Match;

use super::enabling::{Enabling, Listed};
use crate::base::error::{Result, bail};
use crate::base::text::{advise_choice, near_misses};
use crate::model::grammar::Entry;
use crate::model::registry::{Registry, Unit};
use crate::model::reservations::{Block, ENUMERANTS, OPCODES};

const MOST_SUGGESTIONS: usize = 8;

#[derive(Default, Serialize)]
pub struct Answer<'a> {
    pub matches: Vec<Match<'a>>,
    /// Near names, if nothing matches.
    pub suggestions: Vec<&'a str>,
    /// For a number that nothing has: the blocks that it lies in.
    #[serde(skip)]
    pub blocks: Vec<&'a Block>,
}

/// `query` is a name, an alias, `Kind.Name`, an extension, or a decimal or hex number.
pub fn look_up<'a>(registry: &'a Registry, query: &str, set: Option<&str>) -> Result<Answer<'a>> {
    let units = units_called(registry, set)?;
    let number = match query.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => query.parse().ok(),
    };
    let (kind_name, name) = match query.split_once('.') {
        Some((kind, name)) => (Some(kind), name),
        None => (None, query),
    };

    let mut answer = Answer::default();
    for list in units.iter().flat_map(|unit| unit.merged_lists()) {
        if let Some(kind) = list.kind
            && kind.name.as_str() == query
        {
            answer.matches.push(Match::kind(registry, list.unit, kind));
        }
        let is_in_scope = kind_name.is_none() || kind_name == list.kind_name();
        for entry in list.table.entries.iter() {
            if Some(entry.number.value) == number || (is_in_scope && entry.is_called(name)) {
                answer
                    .matches
                    .push(Match::entry(registry, Listed { list, entry }));
            }
        }
    }
    let enabling = Enabling::of(registry.current());
    answer
        .matches
        .extend(Match::extension(registry, &enabling, query, &units));

    if answer.matches.is_empty() {
        match number {
            Some(number) if set.is_none() => answer.blocks = blocks_at(registry, number),
            _ => answer.suggestions = suggestions(name, &units),
        }
    }
    Ok(answer)
}

/// All units, if no set is named.
fn units_called<'a>(registry: &'a Registry, set: Option<&str>) -> Result<Vec<&'a Unit>> {
    let all = &registry.current().units;
    let Some(name) = set else {
        return Ok(all.iter().collect());
    };
    let is_called = |unit: &&Unit| {
        let version = unit.merged.import_version();
        unit.name().eq_ignore_ascii_case(name)
            || unit
                .set
                .as_ref()
                .is_some_and(|set| set.import_string(version) == name)
    };
    let units: Vec<&Unit> = all.iter().filter(is_called).collect();
    if units.is_empty() {
        let advice = advise_choice(name, all.iter().map(Unit::name));
        bail!("there is no set `{name}`; {advice}");
    }
    Ok(units)
}

fn blocks_at(registry: &Registry, number: u32) -> Vec<&Block> {
    let block_in = |name| registry.reservations.space(name)?.block_at(number);
    [OPCODES, ENUMERANTS]
        .into_iter()
        .filter_map(block_in)
        .collect()
}

/// Misspellings of `name`, then the names that hold it.
fn suggestions<'a>(name: &str, units: &[&'a Unit]) -> Vec<&'a str> {
    let mut names = Vec::new();
    for list in units.iter().flat_map(|unit| unit.merged_lists()) {
        let entries = list.table.entries.iter();
        names.extend(entries.flat_map(Entry::names).map(|name| name.as_str()));
        names.extend(list.kind_name());
    }
    let entries = units.iter().flat_map(|unit| unit.merged.entries());
    names.extend(
        entries
            .flat_map(|entry| &entry.extensions)
            .map(|name| name.as_str()),
    );

    let lowercase = name.to_lowercase();
    let holders = names
        .iter()
        .copied()
        .filter(|other| other.to_lowercase().contains(&lowercase));
    let mut suggestions = Vec::new();
    for near in near_misses(name, names.iter().copied())
        .into_iter()
        .chain(holders)
    {
        if suggestions.len() < MOST_SUGGESTIONS && !suggestions.contains(&near) {
            suggestions.push(near);
        }
    }
    suggestions
}
