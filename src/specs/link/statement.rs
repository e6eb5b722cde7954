//! All that one specification says of one entry.

use crate::base::source::{Name, Span, Spanned};
use crate::base::text::clip;
use crate::diagnostic::{EntryPath, Scope};
use crate::model::grammar::{Entry, TableOf};
use crate::model::registry::List;
use crate::specs::definitions::{Definition, Field, Group, Operands, Specification};

pub struct Statement<'a> {
    pub specification: &'a Specification,
    /// That of the first definition.
    pub group: &'a Group,
    /// The tables and rows, then the tokens. There is at least one.
    pub definitions: Vec<&'a Definition>,
    /// Without the name of its kind before it.
    pub name: &'a str,
    /// The other names that the specification gives to the entry.
    pub aliases: Vec<&'a Name>,
    /// The tokens that spell its name in another way.
    pub misspellings: Vec<&'a Name>,
    /// Of several, the one that the grammar has, or else that of a token.
    pub number: Spanned<u32>,
    pub table: TableRef<'a>,
    /// The entry of this name, or else the one that has this number under an older or a misspelt name.
    pub entry: Option<&'a Entry>,
    /// The entry is core's or another extension's, and only repeated here.
    pub is_restated: bool,
}

/// The table that a definition belongs in.
#[derive(Clone)]
pub enum TableRef<'a> {
    Known(List<'a>),
    /// A kind that an operand takes and the registry lacks, by the name that the table's titles suggest.
    NewKind(String),
    /// The instructions of a set that the registry lacks.
    NewSet,
    /// A token of which nothing tells the kind.
    Unknown,
}

/// The same for all definitions that belong in one table.
pub type TableKey = (usize, String);

impl TableRef<'_> {
    pub fn key(&self, specification: &Specification) -> TableKey {
        match self {
            Self::Known(list) => (std::ptr::from_ref(list.table).addr(), String::new()),
            Self::NewKind(kind) => (0, kind.clone()),
            Self::NewSet => (std::ptr::from_ref(specification).addr(), String::new()),
            Self::Unknown => (0, String::new()),
        }
    }
}

impl<'a> Statement<'a> {
    /// Where its name stands.
    pub fn span(&self) -> Span {
        self.definitions[0].name.span
    }

    pub fn list(&self) -> Option<List<'a>> {
        match self.table {
            TableRef::Known(list) => Some(list),
            _ => None,
        }
    }

    pub fn is_capability(&self) -> bool {
        self.list().is_some_and(|list| list.is_capabilities())
    }

    pub fn table_key(&self) -> TableKey {
        self.table.key(self.specification)
    }

    /// Its name and its aliases, each with its place.
    pub fn names(&self) -> impl Iterator<Item = Spanned<&'a str>> {
        let aliases = self
            .aliases
            .iter()
            .map(|alias| alias.span.holds(alias.as_str()));
        std::iter::once(self.span().holds(self.name)).chain(aliases)
    }

    pub fn numbers(&self) -> impl Iterator<Item = Spanned<u32>> {
        self.definitions
            .iter()
            .filter_map(|definition| definition.number.stated().copied())
    }

    /// A number that the specification gives it besides `number`.
    pub fn rival_number(&self) -> Option<Spanned<u32>> {
        self.numbers()
            .find(|number| number.value != self.number.value)
    }

    pub fn wrong_word_counts(&self) -> impl Iterator<Item = (Spanned<u32>, usize)> {
        self.definitions.iter().filter_map(|it| it.wrong_word_count)
    }

    pub fn agrees_in_number(&self) -> bool {
        self.entry
            .is_some_and(|entry| entry.number.value == self.number.value)
    }

    pub fn operands(&self) -> &'a Field<Operands> {
        self.field(|definition| &definition.operands)
    }

    pub fn capabilities(&self) -> &'a Field<Vec<String>> {
        self.field(|definition| &definition.capabilities)
    }

    /// Those of all its rows.
    pub fn capability_words(&self) -> impl Iterator<Item = &'a str> {
        let lists = self
            .definitions
            .iter()
            .filter_map(|definition| definition.capabilities.stated());
        lists.flat_map(|list| &list.value).map(String::as_str)
    }

    /// That of the first definition which is not silent on it.
    fn field<T>(&self, field: fn(&'a Definition) -> &'a Field<T>) -> &'a Field<T> {
        let mut fields = self.definitions.iter().map(|definition| field(definition));
        let found = fields.find(|field| !matches!(field, Field::Silent));
        found.unwrap_or(field(self.definitions[0]))
    }

    /// Whether its description gives it as another name of this entry.
    pub fn is_synonym_of(&self, entry: &Entry) -> bool {
        let mut synonyms = self
            .definitions
            .iter()
            .flat_map(|definition| &definition.synonym);
        synonyms.any(|name| entry.is_called(name))
    }

    /// Its name in a message.
    pub fn shown(&self) -> String {
        match &self.table {
            TableRef::Known(list) => list.show(self.name),
            TableRef::NewKind(kind) => format!("{}.{}", clip(kind), self.name),
            TableRef::NewSet | TableRef::Unknown => self.name.to_owned(),
        }
    }

    /// Whether the word is its name, or one of its entry's, as a waiver may spell it.
    pub fn is_called(&self, word: &str) -> bool {
        let of_entry = self.entry.iter().flat_map(|entry| entry.names());
        let mut names = of_entry.map(Name::as_str).chain([self.name]);
        let path = |name| self.list().map_or(self.path(), |list| list.path(name));
        names.any(|name| word.ends_with(name) && path(name).is_spelt(word))
    }

    /// Its name in a waiver.
    pub fn path(&self) -> EntryPath {
        match &self.table {
            TableRef::Known(list) => list.path(self.entry.map_or(self.name, |entry| &entry.name)),
            TableRef::NewKind(kind) => Scope::default().kind(kind),
            TableRef::NewSet | TableRef::Unknown => {
                Scope::default().entry(TableOf::Instructions, self.name)
            }
        }
    }

    pub fn spell(&self, number: u32) -> String {
        self.list()
            .map_or(TableOf::Instructions, |it| it.of)
            .spell(number)
    }

    /// The specification's name in a message.
    pub fn source(&self) -> String {
        clip(&self.specification.name)
    }
}
