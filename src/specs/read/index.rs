//! Finds what a specification's words name in the registry.

use foldhash::{HashMap, HashSet};

use super::{Encoding, Operand, Specification};
use crate::model::grammar::{CAPABILITY, Category, Entry, Kind, Quantifier};
use crate::model::registry::{List, Registry, Unit};

pub struct Indexes<'a> {
    pub core: Index<'a>,
    sets: Vec<Index<'a>>,
}

/// The names of core or of one set.
pub struct Index<'a> {
    pub unit: &'a Unit,
    by_name: HashMap<&'a str, Vec<(List<'a>, &'a Entry)>>,
    enums: HashMap<&'a str, List<'a>>,
    /// The kinds, by `title_key`.
    by_title: HashMap<String, List<'a>>,
}

impl<'a> Indexes<'a> {
    pub fn of(registry: &'a Registry) -> Self {
        let edition = registry.current();
        let mut core = Index::of(edition.core());
        // spir-v.xml and the specifications share some older names for kinds.
        for (space, kind) in &registry.manifest.core.spaces {
            if let Some(&list) = core.by_title.get(&title_key(kind)) {
                core.by_title.entry(title_key(space)).or_insert(list);
            }
        }
        Self {
            core,
            sets: edition.sets().map(|(_, unit)| Index::of(unit)).collect(),
        }
    }

    /// The set that a specification defines. Of several versions, it is the live one if the
    /// specification imports that, and else the one with most of its names.
    pub fn set_of(&self, specification: &Specification) -> Option<&Index<'a>> {
        let titles = specification.imports.iter().map(String::as_str);
        let titles: HashSet<String> = titles
            .chain([specification.name.as_str()])
            .map(set_key)
            .collect();
        let is_meant = |index: &&Index| {
            index
                .unit
                .set
                .as_ref()
                .is_some_and(|set| titles.contains(&set_key(&set.name)))
        };
        let names_known = |index: &&Index| {
            let definitions = specification
                .groups
                .iter()
                .flat_map(|group| &group.definitions);
            definitions
                .filter(|definition| !index.named(&definition.name).is_empty())
                .count()
        };
        let is_live = |index: &&Index| {
            index.unit.set.as_ref().is_some_and(|set| {
                let import = set.import_string(index.unit.merged.import_version());
                set.snapshot_of.is_none() && specification.imports.contains(&import)
            })
        };
        self.sets.iter().filter(is_meant).max_by_key(|index| {
            (
                is_live(index),
                names_known(index),
                index.unit.merged.import_version(),
            )
        })
    }
}

impl<'a> Index<'a> {
    fn of(unit: &'a Unit) -> Self {
        let mut index = Self {
            unit,
            by_name: HashMap::default(),
            enums: HashMap::default(),
            by_title: HashMap::default(),
        };
        for list in unit.merged_lists() {
            if let Some(kind) = list.kind {
                index.by_title.entry(title_key(&kind.name)).or_insert(list);
                if kind.is_enum() {
                    index.enums.insert(&kind.name, list);
                }
            }
            for entry in list.table.entries.iter() {
                entry.names().for_each(|name| {
                    index
                        .by_name
                        .entry(name.as_str())
                        .or_default()
                        .push((list, entry))
                });
            }
        }
        index
    }

    /// The entries of any kind that have this name or alias.
    pub fn named(&self, name: &str) -> &[(List<'a>, &'a Entry)] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn entry(&self, list: List, name: &str) -> Option<&'a Entry> {
        self.named(name)
            .iter()
            .find(|(own, _)| std::ptr::eq(own.table, list.table))
            .map(|(_, entry)| *entry)
    }

    /// Specifications also write `CapabilityShader` and `shader` for `Shader`.
    pub fn capability(&self, name: &str) -> Option<&'a Entry> {
        let list = self.enum_named(CAPABILITY)?;
        let bare = name.strip_prefix(CAPABILITY).unwrap_or(name);
        self.entry(list, name)
            .or_else(|| self.entry(list, &crate::base::text::capitalise(bare)))
    }

    pub fn enum_named(&self, name: &str) -> Option<List<'a>> {
        self.enums.get(name).copied()
    }

    /// The enum that a title such as `Memory Semantics <id>` or `Fragment Shading Rate Flags` names.
    pub fn enum_titled(&self, title: &str) -> Option<List<'a>> {
        let title = title.replace("<id>", "");
        let shortened = ["Flags", "Mode", "Table"]
            .iter()
            .find_map(|word| title.trim_end().strip_suffix(word));
        let find = |title: &str| self.by_title.get(&title_key(title)).copied();
        find(&title)
            .or_else(|| find(shortened?))
            .filter(|list| list.kind.is_some_and(Kind::is_enum))
    }

    /// In a set: the one enum whose name ends with the title, as `DebugCompositeType` does with
    /// `Composite Types`.
    pub fn own_enum_about(&self, title: &str) -> Option<List<'a>> {
        let key = title_key(title);
        if self.unit.set.is_none() || key.is_empty() {
            return None;
        }
        let mut enums = self.enums.iter().filter(|(name, _)| {
            let mut humps = name.match_indices(char::is_uppercase);
            humps.any(|(at, _)| title_key(&name[at..]) == key)
        });
        match (enums.next(), enums.next()) {
            (Some((_, list)), None) => Some(*list),
            _ => None,
        }
    }

    /// The enum whose name, as in `BuiltInPosition`, stands before an enumerant's; and that enumerant's name.
    pub fn split_prefix<'n>(&self, name: &'n str) -> Option<(List<'a>, &'n str)> {
        let mut humps = name
            .rmatch_indices(char::is_uppercase)
            .map(|(at, _)| name.split_at(at));
        humps.find_map(|(prefix, rest)| {
            let list = self.enum_named(prefix)?;
            if stem(rest).is_empty() {
                None
            } else {
                Some((list, rest))
            }
        })
    }

    /// Without the cells that only stand for the parameters of the enumerant before them.
    pub fn own_operands<'o>(&self, cells: &'o [Operand]) -> Vec<&'o Operand> {
        let takes_parameters = |operand: &Operand| {
            let kind = self.kind_of(operand).map(|(kind, _)| kind);
            kind.is_some_and(|kind| {
                kind.enumerants
                    .entries
                    .iter()
                    .any(|entry| !entry.operands.is_empty())
            })
        };
        let stands_for_parameters = |index: usize| {
            let cell = &cells[index];
            let is_open = cell.quantifier == Quantifier::Variadic || cell.name.starts_with("See ");
            index > 0 && is_open && takes_parameters(&cells[index - 1])
        };
        (0..cells.len())
            .filter(|&index| !stands_for_parameters(index))
            .map(|index| &cells[index])
            .collect()
    }

    /// The kind that an operand's cell names, if any, and the words that are left for its name.
    pub fn kind_of(&self, operand: &Operand) -> Option<(&'a Kind, String)> {
        let id_kind = |words: &str| {
            let kind = self.by_title.get(&title_key(&format!("Id{words}")))?.kind?;
            if kind.category == Category::Id {
                Some(kind)
            } else {
                None
            }
        };
        match operand.encoding {
            Encoding::Id => Some((id_kind(&operand.kind)?, operand.name.clone())),
            Encoding::Literal if id_kind(&operand.name).is_none() => {
                Some((self.enum_titled(&operand.name)?.kind?, String::new()))
            }
            Encoding::Unstated => {
                let words: Vec<&str> = operand
                    .kind
                    .split(' ')
                    .chain(operand.name.split(' '))
                    .take(12)
                    .collect();
                let prefixes = (1..=words.len()).rev().map(|end| words.split_at(end));
                let suffixes = (1..words.len()).map(|start| (&words[start..], &words[..start]));
                prefixes.chain(suffixes).find_map(|(kind, name)| {
                    let kind = kind.join(" ");
                    let kind =
                        id_kind(&kind).or_else(|| self.by_title.get(&title_key(&kind))?.kind)?;
                    Some((kind, name.join(" ").trim().to_owned()))
                })
            }
            _ => None,
        }
    }
}

/// The same for `Storage Classes` and `StorageClass`.
pub fn title_key(title: &str) -> String {
    let letters: String = title.chars().filter(char::is_ascii_alphanumeric).collect();
    let key = letters.to_ascii_lowercase();
    if let Some(root) = key.strip_suffix("ies") {
        return format!("{root}y");
    }
    let singular = if key.ends_with("sses") {
        &key[..key.len() - 2]
    } else {
        &key
    };
    singular.trim_end_matches('s').to_owned()
}

/// The same for a set's name and for its import strings, whatever the version.
pub fn set_key(title: &str) -> String {
    let is_version =
        |part: &&str| part.starts_with(|c: char| !c.is_ascii_alphabetic()) || *part == "N";
    title_key(
        &title
            .split('.')
            .take_while(|part| !is_version(part))
            .collect::<String>(),
    )
}

/// A name without its vendor's suffix, which a promotion changes.
pub fn stem(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_uppercase() || c == '_')
}
