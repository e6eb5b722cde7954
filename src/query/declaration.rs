//! What a module must declare to use an entry, a set or an extension, as lines of assembly.

use serde::Serialize;

use super::enabling::Listed;
use super::guide::{Guide, import_string};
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
    /// The entry is in no version, and neither it nor its capabilities name an extension.
    Reserved,
}

/// One way to enable an entry, as `show` and the page print it.
#[derive(Serialize)]
pub struct Lines<'a> {
    /// The least version of SPIR-V, as far as it is known.
    pub version: Version,
    pub last_version: Option<Version>,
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
            let remark = "The grammar does not say. Declare what the instruction that takes it needs; the specification may ask for more.";
            return without_ways(State::Unstated, remark);
        } else {
            self.ways.to_entry(entry)
        };
        if self.looks_like_core(listed) && ways.iter().all(|way| way.extensions.is_empty()) {
            let remark = "The grammar does not say which extension brings this vendor's entry. Declare what its specification asks for.";
            return without_ways(State::Unstated, remark);
        }
        let ways = both(&ways, &self.ways_to_import(list.unit));
        self.declaration(ways, entry.final_version(), Some(list.unit))
    }

    /// A set also needs an extension that all its instructions name.
    pub fn set_declaration(&self, unit: &'a Unit) -> Declaration<'a> {
        let instructions = &unit.merged.instructions.entries;
        let shared = instructions.iter().take(1).flat_map(|it| &it.extensions);
        let shared =
            shared.filter(|name| instructions.iter().all(|it| it.mention_of(name).is_some()));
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
            declaration.remark =
                format!("It has been renamed to {new_name}. {}", declaration.remark);
        }
        declaration
    }

    /// Whether it is a vendor's entry of core to which the grammar gives the version 1.0.
    fn looks_like_core(&self, listed @ Listed { list, entry }: Listed) -> bool {
        let is_in_a_later_block = self.block_of(listed).is_some_and(|block| block.start > 0);
        let vendors = &self.registry.manifest.vendors;
        let has_a_suffix = vendors.suffix_of(&entry.name).is_some()
            || (is_in_a_later_block && !final_capitals(&entry.name).is_empty());
        let version = entry.first_version().unwrap_or(Version::FIRST);
        list.unit.is_core() && has_a_suffix && version == Version::FIRST
    }

    /// Whether it is an enumerant that is in no version, and has no capability and no extension.
    fn is_unstated(&self, Listed { list, entry }: Listed) -> bool {
        let is_in_no_version = |kind| match entry.first_version() {
            None => list.unit.is_core() && self.enabling.unreleased_kinds.contains(kind),
            version => version == Some(Version::Reserved),
        };
        entry.capabilities.is_empty()
            && entry.extensions.is_empty()
            && list.kind_name().is_some_and(is_in_no_version)
    }

    /// Some sets can be imported only with an extension, or from the version that took it into core.
    fn ways_to_import(&self, unit: &Unit) -> Vec<Way<'a>> {
        let mut ways = vec![Way::since(Version::FIRST)];
        let is_import = |start: &String| unit.set().is_some_and(|it| it.import.starts_with(start));
        for (name, extension) in &self.ways.extensions {
            if let Some(facts) = extension.facts
                && facts.for_imports.iter().flatten().any(is_import)
            {
                let in_core = facts.core_since.iter().map(|it| Way::since(it.get()));
                let choices = Vec::from_iter(in_core.chain([self.ways.by_extension(name)]));
                ways = both(&ways, &choices);
            }
        }
        ways
    }

    fn import_line(&self, unit: &Unit) -> Option<String> {
        let mut line = format!("%set = {} \"{}\"", self.importer()?, import_string(unit)?);
        if unit.set()?.is_import_guessed {
            line += " ; guessed from the file's name";
        }
        Some(line)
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
            let remark =
                "It is reserved: by the grammar, no version has it and no extension brings it.";
            return without_ways(State::Reserved, remark);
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
        let mut unknown = way.extensions.clone();
        unknown.retain(|name| self.ways.least_version(name).is_none());
        let comment = |name: &str| {
            let reason = way.reasons.iter().find(|(own, _)| *own == name);
            reason.map_or(String::new(), |(_, reason)| format!(" ; {reason}"))
        };
        let capabilities = way.capability.iter().chain(&way.companions);
        let capabilities = capabilities.map(|it| format!("OpCapability {it}{}", comment(it)));
        let extensions = way.extensions.iter();
        let extensions = extensions.map(|it| format!("OpExtension \"{it}\"{}", comment(it)));
        let mut versions = versions_in_words(way.version, last, &unknown);
        let [only_with, only_without] =
            [(true, "with"), (false, "without")].map(|(holds, word)| {
                let conditions = way.conditions.iter().filter(|it| it.1 == holds);
                let names = Vec::from_iter(conditions.map(|it| it.0));
                if !names.is_empty() {
                    versions += &format!(", in a module {word} {}", names.join(" and "));
                }
                names
            });
        Lines {
            version: way.version,
            last_version: last,
            versions,
            only_with,
            only_without,
            unknown_version_of: unknown,
            lines: capabilities.chain(extensions).chain(import).collect(),
            capability: way.capability,
            extensions: way.extensions,
        }
    }
}

fn without_ways<'a>(state: State, remark: &str) -> Declaration<'a> {
    Declaration {
        state,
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
