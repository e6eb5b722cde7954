//! The identity of what a finding is about.

use std::fmt;

/// Core's grammar, or that of an extended instruction set. `S` is the set, or its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum GrammarOf<S> {
    #[default]
    Core,
    Set(S),
}

/// What a table holds: instructions, or the enumerants of a kind. `K` is the kind, or its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TableOf<K> {
    Instructions,
    Kind(K),
}

impl<S> GrammarOf<S> {
    pub fn set(&self) -> Option<&S> {
        match self {
            Self::Core => None,
            Self::Set(set) => Some(set),
        }
    }

    pub fn map<'a, T>(&'a self, change: impl FnOnce(&'a S) -> T) -> GrammarOf<T> {
        self.set()
            .map(change)
            .map_or(GrammarOf::Core, GrammarOf::Set)
    }
}

impl<K> TableOf<K> {
    pub fn kind(self) -> Option<K> {
        match self {
            Self::Instructions => None,
            Self::Kind(kind) => Some(kind),
        }
    }

    pub fn is_instructions(&self) -> bool {
        matches!(self, Self::Instructions)
    }

    pub fn map<T>(self, change: impl FnOnce(K) -> T) -> TableOf<T> {
        self.kind()
            .map(change)
            .map_or(TableOf::Instructions, TableOf::Kind)
    }
}

/// Core or one set, in one edition.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Scope {
    /// `None` for the current edition.
    pub frozen_edition: Option<String>,
    pub of: GrammarOf<String>,
}

/// What a finding is about. In full it is written as in `1.0/glsl.std.450/Kind.Name`; the current
/// edition and core are left out.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryPath {
    pub scope: Scope,
    pub item: Item,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Item {
    /// A set as a whole, or the core grammar of an edition.
    Whole,
    /// The top-level keys of the grammar.
    Grammar,
    Kind(String),
    /// An instruction or an enumerant, by its name.
    Entry(TableOf<String>, String),
    /// A block of spir-v.xml.
    Block {
        space: String,
        start: u32,
    },
    /// A class, a file, a key of the manifest, or a record with no usable name.
    Other(String),
}

impl Scope {
    pub fn path(&self, item: Item) -> EntryPath {
        EntryPath {
            scope: self.clone(),
            item,
        }
    }

    pub fn set(&self) -> Option<&str> {
        self.of.set().map(String::as_str)
    }

    pub fn entry(&self, table: TableOf<&str>, name: &str) -> EntryPath {
        self.path(Item::Entry(table.map(str::to_owned), name.to_owned()))
    }

    pub fn kind(&self, name: &str) -> EntryPath {
        self.path(Item::Kind(name.to_owned()))
    }

    pub fn grammar(&self) -> EntryPath {
        self.path(Item::Grammar)
    }

    pub fn whole(&self) -> EntryPath {
        self.path(Item::Whole)
    }

    pub fn other(&self, name: &str) -> EntryPath {
        self.path(Item::Other(name.to_owned()))
    }

    pub fn is_current_core(&self) -> bool {
        *self == Self::default()
    }
}

impl EntryPath {
    pub fn block(space: &str, start: u32) -> Self {
        Scope::default().path(Item::Block {
            space: space.to_owned(),
            start,
        })
    }

    /// The ways in which a user may write this path: in full, or from after any `/` or `.` on.
    pub fn spellings(&self) -> Vec<String> {
        let full = self.to_string();
        let starts = full.match_indices(['/', '.']).map(|(at, _)| at + 1);
        let starts = std::iter::once(0).chain(starts);
        starts.map(|start| full[start..].to_owned()).collect()
    }

    pub fn is_spelt(&self, text: &str) -> bool {
        self.spellings().iter().any(|spelling| spelling == text)
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for part in self.frozen_edition.iter().chain(self.of.set()) {
            write!(f, "{part}/")?;
        }
        Ok(())
    }
}

impl fmt::Display for EntryPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let scope = &self.scope;
        match &self.item {
            Item::Whole => f.write_str(scope.to_string().strip_suffix('/').unwrap_or("core")),
            Item::Grammar => write!(f, "{scope}grammar"),
            Item::Entry(TableOf::Kind(kind), name) => write!(f, "{scope}{kind}.{name}"),
            Item::Entry(TableOf::Instructions, name) | Item::Kind(name) | Item::Other(name) => {
                write!(f, "{scope}{name}")
            }
            Item::Block { space, start } => write!(f, "{space}.{start}"),
        }
    }
}
