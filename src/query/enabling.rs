//! What each capability enables and what each extension adds, for `show` and the reference page.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use crate::base::source::Span;
use crate::model::grammar::{Entry, Kind, Version};
use crate::model::registry::{List, Registry};

pub const EXCLUDED: &str = "@exclude";

/// An entry, with the list that it stands in.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    pub list: List<'a>,
    pub entry: &'a Entry,
}

impl<'a> Listed<'a> {
    pub fn path(&self) -> String {
        self.list.path(&self.entry.name).to_string()
    }

    /// A capability's own `capabilities` are those that it implies, not those that enable it.
    pub fn is_capability(&self) -> bool {
        self.list.is_capabilities()
    }

    pub fn is_core_instruction(&self) -> bool {
        self.list.unit.is_core() && self.list.of.is_instructions()
    }

    /// `@exclude` is no class: it tells Khronos' tools to leave the instruction out of core's text.
    pub fn class(&self) -> Option<&'a str> {
        self.entry.class.as_deref().filter(|&tag| tag != EXCLUDED)
    }
}

/// All that an extension adds.
pub struct Additions<'a> {
    /// The capabilities, then the rest in the grammars' order.
    pub entries: Vec<Addition<'a>>,
    /// The kinds that these entries take, and of which no core version has an enumerant.
    pub kinds: BTreeSet<&'a str>,
}

pub struct Addition<'a> {
    pub listed: Listed<'a>,
    /// The extension's capabilities that enable it. None, if it names the extension itself.
    pub through: Vec<&'a str>,
}

pub struct Enabling<'a> {
    entries: Vec<Listed<'a>>,
    /// For each capability, the indexes of the entries that name it.
    by_capability: HashMap<&'a str, Vec<usize>>,
    by_extension: HashMap<&'a str, Vec<usize>>,

    pub unnamed: BTreeMap<Span, &'a str>,
    unreleased_kinds: BTreeSet<&'a str>,
}

impl<'a> Enabling<'a> {
    pub fn of(registry: &'a Registry) -> Self {
        let edition = registry.current();
        let mut entries = Vec::new();
        let mut by_capability: HashMap<&str, Vec<usize>> = HashMap::default();
        let mut by_extension: HashMap<&str, Vec<usize>> = HashMap::default();
        let unnamed = registry.unnamed_extensions();
        for (list, entry) in edition.entries() {
            let index = entries.len();
            entries.push(Listed { list, entry });
            for capability in &entry.capabilities {
                by_capability.entry(capability).or_default().push(index);
            }
            let named = entry.extensions.iter().map(|name| name.as_str());
            for extension in named.chain(unnamed.get(&entry.span).copied()) {
                by_extension.entry(extension).or_default().push(index);
            }
        }
        let core_kinds = edition.core().merged.kinds.iter();
        let unreleased_kinds = core_kinds
            .filter(|kind| is_unreleased(kind))
            .map(|kind| kind.name.as_str())
            .collect();
        Self {
            entries,
            by_capability,
            by_extension,
            unnamed,
            unreleased_kinds,
        }
    }

    /// Those of core, then those of each set.
    pub fn entries(&self) -> &[Listed<'a>] {
        &self.entries
    }

    /// Whether no version has an enumerant of this kind of core.
    pub fn is_unreleased(&self, kind: &str) -> bool {
        self.unreleased_kinds.contains(kind)
    }

    /// The entries that name the extension themselves.
    pub fn naming(&self, extension: &str) -> impl Iterator<Item = Listed<'a>> {
        self.at(self.by_extension.get(extension))
    }

    pub fn enabled_by(&self, capability: &str) -> impl Iterator<Item = Listed<'a>> {
        self.at(self.by_capability.get(capability))
            .filter(|listed| !listed.is_capability())
    }

    /// The capabilities that directly imply this one.
    pub fn implying(&self, capability: &str) -> impl Iterator<Item = Listed<'a>> {
        self.at(self.by_capability.get(capability))
            .filter(Listed::is_capability)
    }

    /// What a capability implies was there before it, so implications are not followed.
    pub fn added_by(&self, extension: &str) -> Additions<'a> {
        let mut through: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
        for capability in self.naming(extension).filter(Listed::is_capability) {
            let name = capability.entry.name.as_str();
            for &index in self.by_capability.get(name).into_iter().flatten() {
                if !self.entries[index].is_capability() {
                    through.entry(index).or_default().push(name);
                }
            }
        }
        for &index in self.by_extension.get(extension).into_iter().flatten() {
            through.insert(index, Vec::new());
        }
        let addition = |(index, through)| Addition {
            listed: self.entries[index],
            through,
        };
        let mut entries: Vec<Addition> = through.into_iter().map(addition).collect();
        entries.sort_by_key(|addition| !addition.listed.is_capability());
        let kinds = entries
            .iter()
            .filter(|addition| addition.listed.list.unit.is_core())
            .flat_map(|addition| &addition.listed.entry.operands)
            .filter_map(|operand| self.unreleased_kinds.get(operand.kind.as_str()).copied())
            .collect();
        Additions { entries, kinds }
    }

    fn at<'s>(&'s self, indexes: Option<&'s Vec<usize>>) -> impl Iterator<Item = Listed<'a>> {
        let indexes = indexes.into_iter().flatten();
        indexes.map(|&index| self.entries[index])
    }
}

/// A mask's zero is the absence of every bit, so its version says nothing.
fn is_unreleased(kind: &Kind) -> bool {
    let mut enumerants = kind.enumerants.entries.iter();
    kind.is_enum()
        && enumerants.all(|entry| {
            entry.first_version() == Some(Version::Reserved)
                || (kind.is_mask() && entry.number.value == 0)
        })
}
