//! A name that an output declares, with what it stands for.

use std::borrow::Cow;

use super::words;
use crate::base::source::{Name, Span};
use crate::model::grammar::{Entry, Kind, TableOf};
use crate::model::registry::{Edition, List, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    /// The global scope of the C and C++ headers.
    C,
    /// The namespaces of spirv.hpp and of the sets' headers.
    Cpp,
    /// spirv.hpp11, whose names the other bindings share.
    Cpp11,
    Rust,
    /// File names, Bazel labels, prefixes and import strings.
    Build,
}

/// The names that are declared side by side.
pub struct Namespace<'a> {
    pub language: Language,
    /// `None` if all editions share it.
    pub edition: Option<&'a Edition>,
    /// As in `["spv", "Capability"]`. Rust's start at the crate's root.
    pub path: Vec<Cow<'a, str>>,
    pub symbols: Vec<Symbol<'a>>,
}

pub struct Symbol<'a> {
    pub name: Cow<'a, str>,
    pub class: Class,
    pub owner: Owner<'a>,
}

/// C and Rust both let a type and a value share a name.
#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Type,
    Value,
    /// A name that no other may share.
    Both,
    /// A C macro, which reaches into every namespace.
    Macro,
}

#[derive(Clone, Copy)]
pub enum Owner<'a> {
    /// The generated code uses this name without declaring it.
    Taken,
    /// Every registry gets this name.
    MadeUp,
    /// A key of the manifest, with its place if the user can edit it.
    Fact(Option<Span>),
    Set(&'a Unit),
    Kind(&'a Unit, &'a Kind),
    /// The entry under its name or one alias. `value` is its number, or for a `Shift` its bit.
    Entry {
        list: List<'a>,
        entry: &'a Entry,
        name: &'a Name,
        value: u32,
    },
}

impl<'a> Namespace<'a> {
    pub(super) fn new(
        language: Language,
        edition: &'a Edition,
        path: impl IntoIterator<Item = impl Into<Cow<'a, str>>>,
    ) -> Self {
        Self {
            language,
            edition: Some(edition),
            path: path.into_iter().map(Into::into).collect(),
            symbols: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, name: impl Into<Cow<'a, str>>, class: Class, owner: Owner<'a>) {
        self.symbols.push(Symbol {
            name: name.into(),
            class,
            owner,
        });
    }

    pub(super) fn add_all(
        &mut self,
        names: impl IntoIterator<Item = impl Into<Cow<'a, str>>>,
        class: Class,
        owner: Owner<'a>,
    ) {
        for name in names {
            self.add(name, class, owner);
        }
    }

    /// Why the language does not let the symbol be declared here, if it does not.
    pub fn forbids(&self, symbol: &Symbol) -> Option<&'static str> {
        let name = symbol.name.as_ref();
        match self.language {
            Language::Build => None,
            Language::Rust if words::is_rust_keyword(name) => Some("a keyword"),
            Language::Rust => None,
            _ if words::is_c_keyword(name) => Some("a keyword"),
            _ if words::is_predefined_macro(name) => Some("a macro that compilers define"),
            // The outputs' own local variables and fields are spelt so.
            _ if symbol.class == Class::Macro
                && name.starts_with(char::is_lowercase)
                && !name.contains("_H") =>
            {
                Some("too plain a word for a macro")
            }
            _ if words::has_own_prefix(name)
                && (self.path.is_empty() || name.starts_with("SPVREG_")) =>
            {
                Some("one of the names that spvreg keeps for itself")
            }
            _ => None,
        }
    }
}

impl<'a> Owner<'a> {
    pub(super) fn of_entry(list: List<'a>, entry: &'a Entry, name: &'a Name, value: u32) -> Self {
        Self::Entry {
            list,
            entry,
            name,
            value,
        }
    }

    /// Of the enum that holds a table's entries.
    pub(super) fn of_table(unit: &'a Unit, of: TableOf<&'a Kind>) -> Self {
        match of.kind() {
            Some(kind) => Self::Kind(unit, kind),
            None if !unit.is_core() => Self::Set(unit),
            None => Self::MadeUp,
        }
    }

    pub fn unit(self) -> Option<&'a Unit> {
        match self {
            Self::Entry { list, .. } => Some(list.unit),
            Self::Kind(unit, _) | Self::Set(unit) => Some(unit),
            Self::Taken | Self::MadeUp | Self::Fact(_) => None,
        }
    }

    /// The kind itself, or the kind of an enumerant.
    pub fn kind(self) -> Option<&'a Kind> {
        match self {
            Self::Entry { list, .. } => list.kind(),
            Self::Kind(_, kind) => Some(kind),
            _ => None,
        }
    }

    pub fn entry_name(self) -> Option<&'a Name> {
        match self {
            Self::Entry { name, .. } => Some(name),
            _ => None,
        }
    }
}

impl Language {
    pub fn name(self) -> &'static str {
        match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Cpp11 => "spirv.hpp11",
            Self::Rust => "Rust",
            Self::Build => "the build files",
        }
    }
}
