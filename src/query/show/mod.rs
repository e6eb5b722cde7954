//! `spvreg show`: looks up a name or a number, and decodes words, masks and lines of assembly.

mod assembly;
mod dump;
mod facts;
mod found;
mod gather;
mod text;
mod values;
mod words;

use foldhash::HashSet;
use serde::Serialize;

use facts::Match;
use found::{Decoded, Found, Meaning, Reading};

use super::enabling::Listed;
use super::guide::Guide;
use crate::base::error::{Result, bail};
use crate::base::text::{advise_choice, join, near_misses};
use crate::model::grammar::{Entry, Version};
use crate::model::registry::{Registry, Unit};
use crate::model::reservations::{Block, ENUMERANTS, OPCODES};

const MOST_SUGGESTIONS: usize = 8;
const MOST_WORDS_CHECKED: usize = 4;

#[derive(Default, Serialize)]
pub struct Answer<'a> {
    pub matches: Vec<Match<'a>>,
    /// Similar names, if nothing matches or a line has an unknown name.
    pub suggestions: Vec<&'a str>,
    /// The part of the query that the suggestions are for.
    #[serde(skip)]
    pub misspelt: String,
    pub readings: Vec<Reading<'a>>,
    /// For a number that nothing has: the blocks that it lies in.
    #[serde(skip)]
    pub blocks: Vec<&'a Block>,
    #[serde(skip)]
    pub is_answered: bool,
}

impl<'a> Answer<'a> {
    /// Finds the names that resemble the whole text, if it `may_be_name`, or else one of its words.
    fn suggest(&mut self, names: &[&'a str], text: &str, may_be_name: bool) {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"_%".contains(c));
        let words = words.filter(|it| it.starts_with(char::is_alphabetic) && !names.contains(it));
        let whole = may_be_name.then_some(text);
        for part in whole.into_iter().chain(words.take(MOST_WORDS_CHECKED)) {
            if self.suggestions.is_empty() {
                self.suggestions = similar_names(kind_and_name(part).1, names);
                self.misspelt = part.to_owned();
            }
        }
    }

    pub fn text(&self) -> String {
        let readings = join(self.readings.iter().map(Reading::lines), "");
        let readings = Some(readings).filter(|text| !text.is_empty());
        let matches = self.matches.iter().map(Match::text);
        join(readings.into_iter().chain(matches), "\n")
    }
}

pub fn look_up<'a>(registry: &'a Registry, query: &str, set: Option<&str>) -> Result<Answer<'a>> {
    let units = units_called(registry, set)?;
    let guide = Guide::of(registry);
    let query = &assembly::without_comments(query);
    let decoded = decode(&guide, &units, query);

    let (is_empty, is_answered) = (decoded.is_empty(), decoded.is_answered());
    let mut seen = HashSet::default();
    let found = decoded.found.into_iter();
    let found = found.filter(|found| seen.insert(found.identity()));
    let matches = Vec::from_iter(found.map(|found| Match::of(&guide, found, &units)));
    let mut answer = Answer {
        is_answered,
        matches,
        readings: decoded.readings,
        ..Answer::default()
    };
    if is_empty {
        // `BF16` is hex, but sooner a part of a name.
        let number = dump::numbers(query).pop();
        match number.filter(|_| !query.starts_with(char::is_alphabetic)) {
            Some(number) if set.is_none() => answer.blocks = blocks_at(registry, number),
            None if version_number(query).is_some() => {}
            _ => answer.suggest(&all_names(&guide, &units), query, true),
        }
    } else if let Some(Meaning::Unknown { words }) = answer.readings.last().map(|it| &it.meaning) {
        answer.suggest(&all_names(&guide, &units), &words.join(" "), false);
    }
    Ok(answer)
}

/// What has the query as its name or number. Only if nothing does, it may be something else.
fn decode<'a>(guide: &Guide<'a>, units: &[&'a Unit], query: &str) -> Decoded<'a> {
    let found = plain_matches(guide, units, query);
    let mut decoded = Decoded::default();
    if units.iter().any(|unit| unit.is_core()) {
        decoded = words::decode(guide, query, !found.is_empty());
    }
    if !found.is_empty() {
        decoded.found = found;
    }
    if decoded.is_empty() {
        let mut versions = guide.versions.iter();
        let version = versions.position(|known| Some(known.version) == version_number(query));
        decoded.found.extend(version.map(Found::Version));
        decoded.found.extend(sets_called(units, query));
    }
    if decoded.is_empty() {
        decoded = assembly::decode(guide, query);
    }
    if decoded.is_empty() {
        decoded = values::decode(units, query);
    }
    decoded
}

fn kind_and_name(query: &str) -> (Option<&str>, &str) {
    let parts = query.split_once('.');
    parts.map_or((None, query), |(kind, name)| (Some(kind), name))
}

/// By a name, an alias, `Kind.Name` or a number.
fn plain_matches<'a>(guide: &Guide<'a>, units: &[&'a Unit], query: &str) -> Vec<Found<'a>> {
    let numbers = dump::numbers(query);
    let (kind_name, name) = kind_and_name(query);
    let mut found = Vec::new();
    for list in units.iter().flat_map(|unit| unit.merged_lists()) {
        let kind = list.kind().filter(|kind| kind.name.as_str() == query);
        found.extend(kind.map(|kind| Found::Kind(list.unit, kind)));
        let is_in_scope = kind_name.is_none() || kind_name == list.kind_name();
        for entry in list.table.entries.iter() {
            if numbers.contains(&entry.number.value) || (is_in_scope && entry.is_called(name)) {
                found.push(Found::Entry(Listed { list, entry }));
            }
        }
    }
    // Those with the decimal number stand before those with the hex one.
    found.sort_by_key(|found| matches!(found, Found::Entry(listed) if numbers.get(1) == Some(&listed.entry.number.value)));
    let mut extensions = guide.extensions();
    let extension = extensions.find(|&name| name == query && gather::adds_to(guide, name, units));
    found.extend(extension.map(Found::Extension));
    found
}

/// As in `1.6`, `SPIR-V 1.6`, `spv1.6` and a disassembly's `; Version: 1.6`.
fn version_number(query: &str) -> Option<Version> {
    let (start, number) = query.split_at(query.find(|c: char| c.is_ascii_digit())?);
    let start = start.to_lowercase().replace([' ', ':'], "");
    let is_meant = ["", "v", "spv", "spirv", "spir-v", "version"].contains(&start.as_str());
    Version::parse(number).filter(|_| is_meant)
}

/// By name or import string.
fn sets_called<'a>(units: &[&'a Unit], query: &str) -> impl Iterator<Item = Found<'a>> {
    let mut sets = assembly::sets_imported_as(units, query);
    let named = units.iter().filter(|unit| unit.name() == query);
    sets.extend(named.filter(|unit| !unit.is_core()));
    sets.into_iter().map(Found::Set)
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
                .set()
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

fn all_names<'a>(guide: &Guide<'a>, units: &[&'a Unit]) -> Vec<&'a str> {
    let mut names = Vec::new();
    for list in units.iter().flat_map(|unit| unit.merged_lists()) {
        let entries = list.table.entries.iter();
        names.extend(entries.flat_map(Entry::names).map(|name| name.as_str()));
        names.extend(list.kind_name());
    }
    let extensions = guide.extensions();
    names.extend(extensions.filter(|name| gather::adds_to(guide, name, units)));
    names
}

/// The names that `word` may be a misspelling of, then those that contain it.
fn similar_names<'a>(word: &str, names: &[&'a str]) -> Vec<&'a str> {
    let lowercase = word.to_lowercase();
    let mut similar = near_misses(word, names.iter().copied());
    similar.extend(
        names
            .iter()
            .filter(|it| it.to_lowercase().contains(&lowercase)),
    );
    let mut seen = HashSet::default();
    similar.retain(|&name| seen.insert(name));
    similar.truncate(MOST_SUGGESTIONS);
    similar
}
