//! What a module must declare to use an entry, a set or an extension, as lines of assembly.

use serde::Serialize;

use super::enabling::Listed;
use super::guide::Guide;
use super::ways::{Way, both};
use crate::base::text::join;
use crate::model::grammar::Version;
use crate::model::registry::Unit;

#[derive(Serialize)]
pub struct Declaration<'a> {
    pub state: State,
    /// Any one of them will do.
    pub ways: Vec<Lines<'a>>,
    /// Why there is no way, or what the ways leave open.
    pub remark: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Stated,
    /// The grammar gives the entry no version, capability or extension.
    Unstated,
    /// Nothing that it does give leads to a version or an extension.
    Reserved,
}

#[derive(Serialize)]
pub struct Lines<'a> {
    /// The least, as far as it is known.
    pub version: String,
    pub last_version: Option<String>,
    /// The extensions whose least version is unknown, and may be a later one.
    pub unknown_version_of: Vec<&'a str>,
    /// Those three in words.
    pub versions: String,
    pub capability: Option<&'a str>,
    pub extensions: Vec<&'a str>,
    pub lines: Vec<String>,
}

impl<'a> Guide<'a> {
    pub fn entry_declaration(&self, listed: Listed<'a>) -> Declaration<'a> {
        let Listed { list, entry } = listed;
        let ways = if let Some(extension) = self.enabling.unnamed.get(&entry.span).copied() {
            let by_extension = [self.ways.by_extension(extension)];
            both(&self.ways.to_entry(entry), &by_extension)
        } else if listed.is_capability() {
            self.ways.to_capability(entry)
        } else if self.is_unstated(listed) {
            return Declaration {
                state: State::Unstated,
                ways: Vec::new(),
                remark: Some(
                    "The grammar does not say. Declare what the instruction that takes it needs.",
                ),
            };
        } else {
            self.ways.to_entry(entry)
        };
        let ways = both(&ways, &self.ways_to_import(list.unit));
        self.declaration(ways, entry.final_version(), Some(list.unit))
    }

    /// A set also needs an extension that all its instructions name.
    pub fn set_declaration(&self, unit: &'a Unit) -> Declaration<'a> {
        let instructions = &unit.merged.instructions.entries;
        let named = instructions
            .iter()
            .take(1)
            .flat_map(|first| &first.extensions);
        let shared = named.filter(|name| {
            let mut lists = instructions.iter().map(|entry| &entry.extensions);
            lists.all(|list| list.iter().any(|own| own.as_str() == name.as_str()))
        });
        let shared = Vec::from_iter(shared.map(|name| self.ways.by_extension(name)));
        let mut ways = self.ways_to_import(unit);
        if !shared.is_empty() {
            ways = both(&shared, &ways);
        }
        self.declaration(ways, None, Some(unit))
    }

    pub fn extension_declaration(&self, name: &'a str) -> Declaration<'a> {
        self.declaration(vec![self.ways.by_extension(name)], None, None)
    }

    fn is_unstated(&self, Listed { list, entry }: Listed) -> bool {
        let is_in_no_version = |kind| match entry.first_version() {
            None => list.unit.is_core() && self.enabling.is_unreleased(kind),
            version => version == Some(Version::Reserved),
        };
        entry.capabilities.is_empty()
            && entry.extensions.is_empty()
            && list.kind_name().is_some_and(is_in_no_version)
    }

    fn ways_to_import(&self, unit: &Unit) -> Vec<Way<'a>> {
        let mut ways = vec![Way::since(Version::FIRST)];
        let Some(set) = unit.set() else {
            return ways;
        };
        for (name, extension) in &self.ways.extensions {
            if let Some(facts) = extension.facts
                && facts
                    .for_imports
                    .iter()
                    .flatten()
                    .any(|start| set.import.starts_with(start))
            {
                let in_core = facts
                    .core_since
                    .iter()
                    .map(|version| Way::since(version.get()));
                ways = both(
                    &ways,
                    &Vec::from_iter(in_core.chain([self.ways.by_extension(name)])),
                );
            }
        }
        ways
    }

    fn import_line(&self, unit: &Unit) -> Option<String> {
        let set = unit.set()?;
        let import = set.import_string(unit.merged.import_version());
        let doubt = if set.is_import_guessed {
            " ; guessed from the file's name"
        } else {
            ""
        };
        Some(format!("%set = {} \"{import}\"{doubt}", self.importer()?))
    }

    fn declaration(
        &self,
        mut ways: Vec<Way<'a>>,
        last: Option<Version>,
        unit: Option<&Unit>,
    ) -> Declaration<'a> {
        let last = last.filter(|&last| last != Version::Reserved);
        ways.retain(|way| last.is_none_or(|last| way.version <= last));
        if ways.is_empty() {
            return Declaration {
                state: State::Reserved,
                ways: Vec::new(),
                remark: Some("It is reserved: no version has it, and no extension brings it."),
            };
        }
        let import = unit.and_then(|unit| self.import_line(unit));
        let ways = ways.into_iter();
        Declaration {
            state: State::Stated,
            ways: Vec::from_iter(ways.map(|way| self.lines(way, last, import.clone()))),
            remark: import.and(Some(
                "No grammar says what a set builds on, so its specification may ask for more.",
            )),
        }
    }

    fn lines(&self, way: Way<'a>, last: Option<Version>, import: Option<String>) -> Lines<'a> {
        let Way {
            version,
            capability,
            extensions,
            for_implied,
        } = way;
        let mut unknown = extensions.clone();
        unknown.retain(|name| self.ways.least_version(name).is_none());
        let mut lines = Vec::from_iter(capability.map(|name| format!("OpCapability {name}")));
        lines.extend(extensions.iter().map(|name| {
            match for_implied.iter().find(|(own, _)| own == name) {
                Some((_, implied)) => format!("OpExtension \"{name}\" ; for the implied {implied}"),
                None => format!("OpExtension \"{name}\""),
            }
        }));
        lines.extend(import);
        Lines {
            version: version.to_string(),
            last_version: last.map(|last| last.to_string()),
            versions: versions_in_words(version, last, &unknown),
            unknown_version_of: unknown,
            capability,
            extensions,
            lines,
        }
    }
}

fn versions_in_words(least: Version, last: Option<Version>, unknown: &[&str]) -> String {
    let range = match last {
        Some(last) if last == least => format!("SPIR-V {least} only"),
        Some(last) => format!("SPIR-V {least} to {last}"),
        None => format!("SPIR-V {least} or later"),
    };
    let doubt = format!("least version of {} is unknown", join(unknown, " and "));
    if unknown.is_empty() {
        range
    } else if least == Version::FIRST && last.is_none() {
        format!("The {doubt}")
    } else {
        format!("{range}; the {doubt}")
    }
}
