//! Finds what a specification's words name in core, or in one set.

use foldhash::{HashMap, HashSet};

use super::titles::{shortened, title_key};
use crate::base::text::capitalise;
use crate::model::grammar::{CAPABILITY, Entry, Kind};
use crate::model::registry::{Capabilities, List, Registry, Unit};

pub struct Index<'a> {
    pub unit: &'a Unit,
    pub capabilities: &'a Capabilities,
    by_name: HashMap<&'a str, Vec<(List<'a>, &'a Entry)>>,
    /// The kinds, by `title_key`.
    by_title: HashMap<String, List<'a>>,
    /// The kind and the name of each operand.
    pub(super) operand_names: HashSet<(&'a str, &'a str)>,
}

impl<'a> Index<'a> {
    pub fn of(unit: &'a Unit, registry: &'a Registry) -> Self {
        let mut index = Self {
            unit,
            capabilities: &registry.current().capabilities,
            by_name: HashMap::default(),
            by_title: HashMap::default(),
            operand_names: HashSet::default(),
        };
        for list in unit.merged_lists() {
            if let Some(kind) = list.kind() {
                index.by_title.entry(title_key(&kind.name)).or_insert(list);
            }
            for entry in list.table.iter() {
                for name in entry.names() {
                    index.by_name.entry(name).or_default().push((list, entry));
                }
                let operands = entry.operands.iter();
                let named = operands.filter_map(|it| Some((it.kind.as_str(), it.name.as_deref()?)));
                index.operand_names.extend(named);
            }
        }
        // spir-v.xml and the specifications share some older names for kinds.
        for (space, kind) in &registry.manifest.core.spaces {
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
        Some(self.named(name).iter().find(|(own, _)| *own == list)?.1)
    }

    /// Specifications also write `CapabilityShader` and `shader` for `Shader`.
    pub fn capability(&self, name: &str) -> Option<&'a Entry> {
        let bare = name.strip_prefix(CAPABILITY).unwrap_or(name);
        let named = |name: &str| self.capabilities.named(name);
        named(name).or_else(|| named(&capitalise(bare)))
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
