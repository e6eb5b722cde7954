//! What a module must declare to use an entry, a set or an extension, as lines of assembly.

use serde::Serialize;

use super::enabling::Listed;
use super::guide::Guide;
use super::ways::{Way, both};
use crate::base::text::join;
use crate::model::grammar::Version;
use crate::model::manifest::final_capitals;
use crate::model::registry::Unit;

#[derive(Serialize)]
pub struct Declaration<'a> {
    pub state: State,
    /// Any one of them will do.
    pub ways: Vec<Lines<'a>>,
    /// Why there is no way, or what the ways leave open.
    pub remark: String,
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
    /// The way is only for a module that declares these capabilities.
    pub only_with: Vec<&'a str>,
    /// The way is only for a module that does not declare these.
    pub only_without: Vec<&'a str>,
    /// All of the above in words.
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
            return unstated(
                "The grammar does not say. Declare what the instruction that takes it needs; the specification may ask for more.",
            );
        } else {
            self.ways.to_entry(entry)
        };
        if self.looks_like_core(listed) && ways.iter().all(|way| way.extensions.is_empty()) {
            return unstated(
                "The grammar does not say which extension brings this vendor's entry. Declare what its specification asks for.",
            );
        }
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
        let mut declaration = self.declaration(vec![self.ways.by_extension(name)], None, None);
        if let Some(new_name) = self.ways.new_name(name) {
            declaration
                .remark
                .insert_str(0, &format!("It has been renamed to {new_name}. "));
        }
        declaration
    }

    /// Whether it is a vendor's entry of core to which the grammar gives the version 1.0.
    fn looks_like_core(&self, Listed { list, entry }: Listed) -> bool {
        let space = self
            .registry
            .space_of(list)
            .zip(list.of.slot(entry.number.value));
        let is_in_a_later_block = space
            .and_then(|(space, slot)| space.block_at(slot))
            .is_some_and(|block| block.start > 0);
        let has_a_suffix = self
            .registry
            .manifest
            .vendors
            .suffix_of(&entry.name)
            .is_some()
            || (is_in_a_later_block && !final_capitals(&entry.name).is_empty());
        list.unit.is_core()
            && has_a_suffix
            && entry.first_version().is_none_or(|it| it == Version::FIRST)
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
        ways: Vec<Way<'a>>,
        last: Option<Version>,
        unit: Option<&Unit>,
    ) -> Declaration<'a> {
        let mut ways = self.ways.completed(ways);
        let last = last.filter(|&last| last != Version::Reserved);
        ways.retain(|way| last.is_none_or(|last| way.version <= last));
        if ways.is_empty() {
            return Declaration {
                state: State::Reserved,
                ways: Vec::new(),
                remark:
                    "It is reserved: by the grammar, no version has it and no extension brings it."
                        .into(),
            };
        }
        let import = unit.and_then(|unit| self.import_line(unit));
        let ways = ways.into_iter();
        Declaration {
            state: State::Stated,
            ways: Vec::from_iter(ways.map(|way| self.lines(way, last, import.clone()))),
            remark: "The specification may ask for more.".into(),
        }
    }

    fn lines(&self, way: Way<'a>, last: Option<Version>, import: Option<String>) -> Lines<'a> {
        let Way {
            version,
            capability,
            extensions,
            companions,
            reasons,
            conditions,
        } = way;
        let mut unknown = extensions.clone();
        unknown.retain(|name| self.ways.least_version(name).is_none());
        let explained =
            |line: String, name: &str| match reasons.iter().find(|(own, _)| *own == name) {
                Some((_, reason)) => format!("{line} ; {reason}"),
                None => line,
            };
        let capabilities = capability.iter().chain(&companions);
        let mut lines = Vec::from_iter(
            capabilities.map(|name| explained(format!("OpCapability {name}"), name)),
        );
        lines.extend(
            extensions
                .iter()
                .map(|name| explained(format!("OpExtension \"{name}\""), name)),
        );
        lines.extend(import);
        let mut versions = versions_in_words(version, last, &unknown);
        let [only_with, only_without] =
            [(true, "with"), (false, "without")].map(|(holds, word)| {
                let names =
                    Vec::from_iter(conditions.iter().filter(|it| it.1 == holds).map(|it| it.0));
                if !names.is_empty() {
                    versions += &format!(", in a module {word} {}", join(&names, " and "));
                }
                names
            });
        Lines {
            version: version.to_string(),
            last_version: last.map(|last| last.to_string()),
            versions,
            only_with,
            only_without,
            unknown_version_of: unknown,
            capability,
            extensions,
            lines,
        }
    }
}

fn unstated<'a>(remark: &str) -> Declaration<'a> {
    Declaration {
        state: State::Unstated,
        ways: Vec::new(),
        remark: remark.into(),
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
