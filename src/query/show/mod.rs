//! `spvreg show`: looks up a name or a number, and decodes words, masks and lines of assembly.

mod assembly;
mod dump;
mod found;
mod matches;
mod rows;
mod values;
mod words;

use foldhash::HashSet;
use serde::Serialize;
use serde_json::Value;

use found::{Decoded, Found};
use matches::Match;

use super::enabling::Listed;
use super::guide::{Guide, import_string};
use crate::base::error::{Result, bail};
use crate::base::text::{advise_choice, join, near_misses};
use crate::model::grammar::Version;
use crate::model::registry::{Registry, Unit};
use crate::model::reservations::{ENUMERANTS, OPCODES};

const MOST_SUGGESTIONS: usize = 8;
const MOST_WORDS_CHECKED: usize = 4;

#[derive(Serialize)]
pub struct Answer<'a> {
    matches: Vec<Match<'a>>,
    /// Similar names, if nothing matches or a line has an unknown name.
    suggestions: Vec<&'a str>,
    readings: Vec<Value>,
    #[serde(skip)]
    pub text: String,
    /// What to tell someone whose query was not understood.
    #[serde(skip)]
    pub advice: Option<String>,
    #[serde(skip)]
    pub is_answered: bool,
}

pub fn look_up<'a>(registry: &'a Registry, query: &str, set: Option<&str>) -> Result<Answer<'a>> {
    let (guide, units) = (Guide::of(registry), units_called(registry, set)?);
    let query = &assembly::without_comments(query);
    let mut decoded = decode(&guide, &units, query);
    let mut seen = HashSet::default();
    decoded.found.retain(|found| seen.insert(found.identity()));
    let matches = Vec::from_iter(
        decoded
            .found
            .iter()
            .map(|&it| Match::of(&guide, it, &units)),
    );
    let texts = [decoded.readings_text.clone()].into_iter();
    let texts = texts.chain(matches.iter().map(Match::text));

    // `BF16` is a hex number, but more likely a part of a name.
    let number = dump::numbers(query).pop();
    let number = number.filter(|_| set.is_none() && !query.starts_with(char::is_alphabetic));
    let (misspelt, suggestions) = match decoded.is_empty() {
        true if number.is_some() || version_number(query).is_some() => Default::default(),
        true => suggest(&guide, &units, Some(query), query),
        false => suggest(&guide, &units, None, &decoded.unknown.join(" ")),
    };
    let block_in = |space| {
        Some(
            registry
                .reservations
                .space(space)?
                .block_at(number?)?
                .describe(),
        )
    };
    let blocks = join(
        [OPCODES, ENUMERANTS].into_iter().filter_map(block_in),
        " and ",
    );
    let advice = match suggestions.join(", ") {
        names if !names.is_empty() => Some(format!(
            "nothing is called `{misspelt}`; did you mean {names}?"
        )),
        _ if !decoded.is_empty() => None,
        _ if !blocks.is_empty() => Some(format!(
            "nothing has the number {query}; it lies in {blocks}"
        )),
        _ => Some(format!(
            "nothing matches `{query}`; `spvreg show --help` lists what you can ask"
        )),
    };
    Ok(Answer {
        text: join(texts.filter(|text| !text.is_empty()), "\n"),
        is_answered: decoded.is_answered(),
        readings: decoded.readings,
        matches,
        suggestions,
        advice,
    })
}

/// Names and numbers come first. The other forms are tried in turn until one gives something.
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
        let mut sets = assembly::sets_imported_as(units, query);
        sets.extend(units.iter().filter(|it| it.scope.set() == Some(query)));
        decoded.found.extend(version.map(Found::Version));
        decoded.found.extend(sets.into_iter().map(Found::Set));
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

/// What has the query as its name, its alias, its `Kind.Name` or its number.
fn plain_matches<'a>(guide: &Guide<'a>, units: &[&'a Unit], query: &str) -> Vec<Found<'a>> {
    let numbers = dump::numbers(query);
    let (kind_name, name) = kind_and_name(query);
    let mut found = Vec::new();
    for list in units.iter().flat_map(|unit| unit.merged_lists()) {
        let kind = list.kind().filter(|kind| kind.name.as_str() == query);
        found.extend(kind.map(|kind| Found::Kind(list.unit, kind)));
        let is_in_scope = kind_name.is_none() || kind_name == list.kind_name();
        let is_meant = |Listed { entry, .. }: &Listed| {
            numbers.contains(&entry.number.value) || (is_in_scope && entry.is_called(name))
        };
        found.extend(Listed::all(list).filter(is_meant).map(Found::Entry));
    }
    // For `0015`, the entries with the number 15 stand before those with 21.
    found.sort_by_key(|found| matches!(found, Found::Entry(listed) if numbers.get(1) == Some(&listed.entry.number.value)));
    let mut extensions = guide.extensions();
    let extension = extensions.find(|&name| name == query && adds_to(guide, name, units));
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

/// Whether the extension adds to one of the units. One that adds no token counts as core's.
fn adds_to(guide: &Guide, extension: &str, units: &[&Unit]) -> bool {
    let additions = guide.enabling.added_by(extension).0;
    units.iter().any(|unit| match &additions[..] {
        [] => unit.is_core(),
        _ => additions.iter().any(|it| it.listed.is_in(unit)),
    })
}

/// All units, if no set is named.
fn units_called<'a>(registry: &'a Registry, set: Option<&str>) -> Result<Vec<&'a Unit>> {
    let all = &registry.current().units;
    let Some(name) = set else {
        return Ok(all.iter().collect());
    };
    let is_called = |unit: &&Unit| {
        unit.name().eq_ignore_ascii_case(name) || import_string(unit).as_deref() == set
    };
    let units: Vec<&Unit> = all.iter().filter(is_called).collect();
    if units.is_empty() {
        let advice = advise_choice(name, all.iter().map(Unit::name));
        bail!("there is no set `{name}`; {advice}");
    }
    Ok(units)
}

/// Finds names like `whole`, or else like the first misspelt word of `text`. Returns what was
/// misspelt, and those names.
fn suggest<'a>(
    guide: &Guide<'a>,
    units: &[&'a Unit],
    whole: Option<&str>,
    text: &str,
) -> (String, Vec<&'a str>) {
    let mut names = Vec::new();
    for list in units.iter().flat_map(|unit| unit.merged_lists()) {
        names.extend(list.table.names().map(|name| name.as_str()));
        names.extend(list.kind_name());
    }
    names.extend(guide.extensions().filter(|it| adds_to(guide, it, units)));
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"_%".contains(c));
    let words = words.filter(|it| it.starts_with(char::is_alphabetic) && !names.contains(it));
    let whole = whole.filter(|it| it.contains(char::is_alphanumeric));
    let parts = whole.into_iter().chain(words.take(MOST_WORDS_CHECKED));
    let mut tries = parts.map(|it| (it.to_owned(), similar_names(kind_and_name(it).1, &names)));
    tries.find(|it| !it.1.is_empty()).unwrap_or_default()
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
