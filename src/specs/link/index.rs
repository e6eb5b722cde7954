//! Finds what a specification's words name in core, or in one set.

use foldhash::HashMap;

use super::titles::{shortened, title_key};
use crate::base::text::capitalise;
use crate::model::grammar::{CAPABILITY, Entry, Kind};
use crate::model::manifest::Manifest;
use crate::model::registry::{List, Unit};

pub struct Index<'a> {
    pub unit: &'a Unit,
    by_name: HashMap<&'a str, Vec<(List<'a>, &'a Entry)>>,

    /// The kinds, by `title_key`.
    by_title: HashMap<String, List<'a>>,
}

impl<'a> Index<'a> {
    pub fn of(unit: &'a Unit, manifest: &Manifest) -> Self {
        let mut index = Self {
            unit,
            by_name: HashMap::default(),

            by_title: HashMap::default(),
        };
        for list in unit.merged_lists() {
            if let Some(kind) = list.kind() {
                index.by_title.entry(title_key(&kind.name)).or_insert(list);
            }
            for entry in list.table.entries.iter() {
                for name in entry.names() {
                    index.by_name.entry(name).or_default().push((list, entry));
                }
            }
        }
        // spir-v.xml and the specifications share some older names for kinds.
        for (space, kind) in &manifest.core.spaces {
            if let Some(&list) = index.by_title.get(&title_key(kind)) {
                index.by_title.entry(title_key(space)).or_insert(list);
            }
        }
        index
    }

    /// The entries of any kind that have this name or alias.
    pub fn named(&self, name: &str) -> &[(List<'a>, &'a Entry)] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn entry(&self, list: List, name: &str) -> Option<&'a Entry> {
        let mut namesakes = self.named(name).iter();
        let found = namesakes.find(|(own, _)| std::ptr::eq(own.table, list.table));
        found.map(|(_, entry)| *entry)
    }

    /// Specifications also write `CapabilityShader` and `shader` for `Shader`.
    pub fn capability(&self, name: &str) -> Option<&'a Entry> {
        let list = List::of_kind(self.unit, self.unit.kind(CAPABILITY)?);
        let bare = name.strip_prefix(CAPABILITY).unwrap_or(name);
        self.entry(list, name)
            .or_else(|| self.entry(list, &capitalise(bare)))
    }

    pub fn enablers(&self, entry: &'a Entry) -> impl Iterator<Item = &'a Entry> {
        entry
            .capabilities
            .iter()
            .filter_map(|name| self.capability(name))
    }

    pub fn kind(&self, name: &str) -> Option<&'a Kind> {
        self.unit.kind(name)
    }

    pub fn kind_titled(&self, title: &str) -> Option<&'a Kind> {
        self.by_title.get(&title_key(title))?.kind()
    }

    /// The enum that a title such as `Memory Semantics <id>` or `Fragment Shading Rate Flags` names.
    pub fn enum_titled(&self, title: &str) -> Option<List<'a>> {
        let key = title_key(title);
        let list = self
            .by_title
            .get(&key)
            .or_else(|| self.by_title.get(shortened(&key)));
        list.copied()
            .filter(|list| list.kind().is_some_and(Kind::is_enum))
    }

    /// The enum whose name, as in `BuiltInPosition`, stands before an enumerant's; and that enumerant's name.
    pub fn split_prefix<'n>(&self, name: &'n str) -> Option<(List<'a>, &'n str)> {
        let humps = name.rmatch_indices(char::is_uppercase);
        let mut splits = humps.map(|(at, _)| name.split_at(at));
        splits.find_map(|(prefix, rest)| {
            let is_more_than_suffix = rest.contains(char::is_lowercase);
            let list = List::of_kind(self.unit, self.unit.kind(prefix)?);
            (list.kind()?.is_enum() && is_more_than_suffix).then_some((list, rest))
        })
    }
}
