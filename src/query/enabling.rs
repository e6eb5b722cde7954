//! What each capability enables and what each extension adds, for `show` and the reference page.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use crate::base::source::Span;
use crate::model::grammar::{Entry, Kind, Version};
use crate::model::registry::{List, Registry, Unit};

pub const EXCLUDED: &str = "@exclude";

/// An entry, with the list that it stands in.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    pub list: List<'a>,
    pub entry: &'a Entry,
}

impl<'a> Listed<'a> {
    pub fn all(list: List<'a>) -> impl DoubleEndedIterator<Item = Self> {
        list.table.iter().map(move |entry| Self { list, entry })
    }

    pub fn named(list: List<'a>, name: &str) -> Option<Self> {
        list.named(name).map(|entry| Self { list, entry })
    }

    pub fn numbered(list: List<'a>, number: u32) -> Option<Self> {
        list.table
            .numbered(number)
            .map(|entry| Self { list, entry })
    }

    pub fn path(&self) -> String {
        self.list.path(&self.entry.name).to_string()
    }

    /// A capability's own `capabilities` are those that it implies, not those that enable it.
    pub fn is_capability(&self) -> bool {
        self.list.is_capabilities()
    }

    pub fn is_in(&self, unit: &Unit) -> bool {
        self.list.unit.name() == unit.name()
    }

    /// `@exclude` is no class: it tells Khronos' tools to leave the instruction out of core's text.
    pub fn class(&self) -> Option<&'a str> {
        self.entry.class.as_deref().filter(|&tag| tag != EXCLUDED)
    }
}

/// An entry that an extension or a version adds.
pub struct Addition<'a> {
    pub listed: Listed<'a>,
    /// The extension's capabilities that enable the entry. Empty if it names the extension itself.
    pub through: Vec<&'a str>,
}

impl<'a> Addition<'a> {
    /// Puts the capabilities first.
    pub fn sorted(entries: impl Iterator<Item = (Listed<'a>, Vec<&'a str>)>) -> Vec<Self> {
        let mut all = Vec::from_iter(entries.map(|(listed, through)| Self { listed, through }));
        all.sort_by_key(|addition| !addition.listed.is_capability());
        all
    }
}

pub struct Enabling<'a> {
    /// Those of core, then those of each set.
    pub entries: Vec<Listed<'a>>,
    /// For each capability and extension, the indexes of the entries that name it.
    by_capability: HashMap<&'a str, Vec<usize>>,
    by_extension: HashMap<&'a str, Vec<usize>>,
    /// By an entry's span: the extension that the facts say added it, though no grammar does.
    pub unnamed: BTreeMap<Span, &'a str>,
    /// The kinds of core of which no version of SPIR-V has an enumerant.
    pub unreleased_kinds: BTreeSet<&'a str>,
}

impl<'a> Enabling<'a> {
    pub fn of(registry: &'a Registry) -> Self {
        let (edition, unnamed) = (registry.current(), registry.unnamed_extensions());
        let entries = Vec::from_iter(edition.lists().flat_map(Listed::all));
        let mut by_capability: HashMap<&str, Vec<usize>> = HashMap::default();
        let mut by_extension: HashMap<&str, Vec<usize>> = HashMap::default();
        for (index, &Listed { entry, .. }) in entries.iter().enumerate() {
            for capability in &entry.capabilities {
                by_capability.entry(capability).or_default().push(index);
            }
            let named = entry.extensions.iter().map(|name| name.as_str());
            for extension in named.chain(unnamed.get(&entry.span).copied()) {
                by_extension.entry(extension).or_default().push(index);
            }
        }
        let kinds = edition.core().merged.kinds.iter();
        Self {
            entries,
            by_capability,
            by_extension,
            unnamed,
            unreleased_kinds: kinds
                .filter(|it| is_unreleased(it))
                .map(Kind::name)
                .collect(),
        }
    }

    /// The entries that name the extension themselves.
    pub fn naming_extension(&self, name: &str) -> impl Iterator<Item = Listed<'a>> {
        indexes(&self.by_extension, name).map(|index| self.entries[index])
    }

    /// The entries that the capability enables, and the capabilities that directly imply it.
    pub fn naming_capability(&self, name: &str) -> impl Iterator<Item = Listed<'a>> {
        indexes(&self.by_capability, name).map(|index| self.entries[index])
    }

    /// The entries that an extension adds, and the unreleased kinds that those take. What one of
    /// its capabilities implies was there before it, so implications are not followed.
    pub fn added_by(&self, extension: &str) -> (Vec<Addition<'a>>, BTreeSet<&'a str>) {
        let mut through: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
        for capability in self
            .naming_extension(extension)
            .filter(Listed::is_capability)
        {
            let name = capability.entry.name.as_str();
            for index in indexes(&self.by_capability, name) {
                if !self.entries[index].is_capability() {
                    through.entry(index).or_default().push(name);
                }
            }
        }
        through.extend(indexes(&self.by_extension, extension).map(|index| (index, Vec::new())));
        let entries = Addition::sorted(through.into_iter().map(|(at, it)| (self.entries[at], it)));
        let kinds = entries
            .iter()
            .filter(|addition| addition.listed.list.unit.is_core())
            .flat_map(|addition| &addition.listed.entry.operands)
            .filter_map(|operand| self.unreleased_kinds.get(operand.kind.as_str()).copied())
            .collect();
        (entries, kinds)
    }
}

fn indexes(by_name: &HashMap<&str, Vec<usize>>, name: &str) -> impl Iterator<Item = usize> {
    by_name.get(name).into_iter().flatten().copied()
}

/// A mask's zero is the absence of every bit, so its version says nothing.
fn is_unreleased(kind: &Kind) -> bool {
    let mut enumerants = kind.enumerants.iter();
    kind.is_enum()
        && enumerants.all(|entry| {
            entry.first_version() == Some(Version::Reserved)
                || (kind.is_mask() && entry.number.value == 0)
        })
}
