//! What `show` says of each thing that it finds, in the shape of its JSON.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::base::source::Name;
use crate::model::grammar::Entry;
use crate::query::declaration::Declaration;
use crate::query::links::Link;
use crate::query::word_count::WordCount;

#[derive(Serialize)]
pub struct Match<'a> {
    pub(super) name: String,
    /// `None` for core, an extension and a version.
    pub(super) set: Option<&'a str>,
    pub(super) file: &'a str,
    pub(super) line: usize,
    #[serde(flatten)]
    pub(super) facts: Facts<'a>,
    /// `None` for a kind and a version.
    pub(super) declare: Option<Declaration<'a>>,
    pub(super) specifications: Vec<Link>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Facts<'a> {
    Instruction(EntryFacts<'a>),
    Enumerant(EntryFacts<'a>),
    Kind {
        category: &'a str,
        bases: &'a [Name],
        enumerants: Vec<Member<'a>>,
        /// `IdScope`, for `Scope`.
        id_kind: Option<&'a str>,
        /// `Scope`, for `IdScope`.
        value_kind: Option<&'a str>,
        /// The paths of the entries that take it.
        operand_of: Vec<String>,
    },
    Extension {
        groups: Vec<Group<'a>>,
        kinds: BTreeSet<&'a str>,
    },
    Set {
        import: String,
        instructions: Vec<Member<'a>>,
    },
    Version {
        added: Vec<Group<'a>>,
        removed: Vec<Group<'a>>,
    },
}

#[derive(Serialize)]
pub struct EntryFacts<'a> {
    pub kind: Option<&'a str>,
    #[serde(flatten)]
    pub entry: &'a Entry,
    #[serde(skip)]
    pub spelt: String,
    /// `None` for all but core's instructions.
    pub word_count: Option<WordCount>,
    pub reservation: Option<Reservation<'a>>,
}

#[derive(Serialize)]
pub struct Reservation<'a> {
    pub vendor: &'a str,
    pub start: u32,
    pub end: u32,
}

#[derive(Serialize)]
pub struct Member<'a> {
    pub name: &'a str,
    pub number: u32,
    #[serde(skip)]
    pub spelt: String,
}

/// What an extension or a version does to one list.
#[derive(Serialize)]
pub struct Group<'a> {
    pub set: Option<&'a str>,
    /// `None` for instructions.
    pub kind: Option<&'a str>,
    pub entries: Vec<Added<'a>>,
}

#[derive(Serialize)]
pub struct Added<'a> {
    #[serde(flatten)]
    pub member: Member<'a>,
    pub through: Vec<&'a str>,
}
