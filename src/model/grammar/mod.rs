//! One grammar file, in the specification's words.

mod dialect;
pub mod keys;
mod read;
mod read_entry;
mod record;
mod unread;
pub mod write;

use std::collections::BTreeSet;
use std::fmt;
use std::iter::repeat;
use std::sync::Arc;

use foldhash::HashMap;
use serde::{Serialize, Serializer};
use smol_str::SmolStr;

#[cfg(feature = "cli")]
pub use dialect::OldDialect;
pub use read::{read, read_tree};
pub use record::{Role, duplicate_key};
pub use unread::{Unread, WHOLE_LIST};

use crate::base::source::{Name, Span, Spanned};
use crate::base::text::{clip, join};
pub use crate::diagnostic::TableOf;

/// Kinds to which the grammar format itself gives a meaning.
pub const RESULT_TYPE: &str = "IdResultType";
pub const RESULT_ID: &str = "IdResult";
pub const CAPABILITY: &str = "Capability";

#[derive(Clone, Debug, Default)]
pub struct Grammar {
    /// The whole top-level object.
    pub span: Span,

    pub copyright: Vec<String>,
    pub magic_number: Option<Spanned<u32>>,
    pub major_version: Option<Spanned<u32>>,
    pub minor_version: Option<Spanned<u32>>,
    pub version: Option<Spanned<u32>>,
    pub revision: Option<Spanned<u32>>,
    pub classes: Vec<Name>,
    pub instructions: Table,
    pub kinds: Vec<Kind>,

    /// Keys that the format does not have.
    pub stray_keys: Vec<Name>,
}

impl Grammar {
    /// Whether the file is in the dialect that lists aliases, rather than repeats entries.
    pub fn lists_aliases(&self) -> bool {
        self.entries().any(|entry| !entry.aliases.is_empty())
    }

    pub fn head(&self) -> Span {
        self.span.at_start()
    }

    pub fn kind(&self, name: &str) -> Option<&Kind> {
        self.kinds.iter().find(|kind| kind.name.as_str() == name)
    }

    /// The instructions, then each kind's enumerants.
    pub fn tables(&self) -> impl Iterator<Item = (TableOf<&Kind>, &Table)> {
        let kinds = self.kinds.iter();
        let kinds = kinds.map(|kind| (TableOf::Kind(kind), &kind.enumerants));
        std::iter::once((TableOf::Instructions, &self.instructions)).chain(kinds)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.tables().flat_map(|(_, table)| table.iter())
    }

    /// The keys that state a version, most significant first. Core and sets use different ones.
    pub fn version_keys(&self) -> [(&'static str, Option<Spanned<u32>>); 4] {
        [
            ("major_version", self.major_version),
            ("minor_version", self.minor_version),
            ("version", self.version),
            ("revision", self.revision),
        ]
    }

    /// For core: the version of SPIR-V that the grammar describes.
    pub fn spirv_version(&self) -> Option<Version> {
        let (major, minor) = (self.major_version?, self.minor_version?);
        Some(Version::Release(major.value as u8, minor.value as u8))
    }

    /// For core: major.minor.revision.
    pub fn full_version(&self) -> String {
        let numbers = [self.major_version, self.minor_version, self.revision];
        join(numbers.into_iter().flatten(), ".")
    }

    /// The `N` of an import string such as `NonSemantic.Name.N`.
    pub fn import_version(&self) -> u32 {
        self.version
            .or(self.revision)
            .map_or(0, |number| number.value)
    }
}

/// The entries that share one number space.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Behind an `Arc`, since most merged tables are the same as the table that is written.
    pub entries: Arc<Vec<Entry>>,

    /// In an overlay: further aliases for entries of the registry.
    pub extra_aliases: Vec<ExtraAliases>,
}

impl Table {
    pub fn iter(&self) -> std::slice::Iter<'_, Entry> {
        self.entries.iter()
    }

    /// The name and the aliases of every entry.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.iter().flat_map(Entry::names)
    }

    /// For each name and alias, the index of its entry. If several have it, the last counts.
    pub fn indexes_by_name(&self) -> HashMap<SmolStr, usize> {
        let names = self
            .iter()
            .enumerate()
            .flat_map(|(at, it)| it.names().zip(repeat(at)));
        names.map(|(name, at)| (name.value.clone(), at)).collect()
    }

    /// Each entry's name with its aliases, and then those that an overlay adds aliases to.
    pub fn alias_lists(&self) -> impl Iterator<Item = (&Name, &Vec<Name>)> {
        let extra = self.extra_aliases.iter().map(|it| (&it.name, &it.aliases));
        self.iter().map(|it| (&it.name, &it.aliases)).chain(extra)
    }
    /// Whether the instructions have classes, as they do in all but the oldest dialect.
    pub fn has_classes(&self) -> bool {
        self.iter().take(2).any(|entry| entry.class.is_some())
    }

    /// In a merged table: the index of the entry with this number, or else where it would stand.
    pub fn search(&self, number: u32) -> Result<usize, usize> {
        self.entries
            .binary_search_by_key(&number, |entry| entry.number.value)
    }

    /// In a merged table: the entry with this number.
    pub fn numbered(&self, number: u32) -> Option<&Entry> {
        self.search(number).ok().map(|index| &self.entries[index])
    }

    pub fn entries_mut(&mut self) -> &mut Vec<Entry> {
        Arc::make_mut(&mut self.entries)
    }
}

#[derive(Clone, Debug)]
pub struct ExtraAliases {
    pub name: Name,
    pub aliases: Vec<Name>,
}

/// An instruction or an enumerant. It has no `Default`, and code that must handle each of its
/// fields names them all, so that a new field fails to compile there.
///
/// Its JSON is what `show` and the reference page say of it.
#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    #[serde(skip)]
    pub span: Span,
    #[serde(skip)]
    pub name: Name,
    pub number: Spanned<u32>,
    pub aliases: Vec<Name>,
    /// Those of `aliases` that an overlay adds to this entry of the registry.
    #[serde(skip)]
    pub overlay_aliases: BTreeSet<String>,
    pub class: Option<Name>,
    /// An instruction's operands, or an enumerant's parameters.
    pub operands: Vec<Operand>,
    pub capabilities: Vec<Name>,
    pub extensions: Vec<Name>,
    pub version: Option<Spanned<Version>>,
    pub last_version: Option<Spanned<Version>>,
    pub provisional: bool,
}

impl Entry {
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        std::iter::once(&self.name).chain(&self.aliases)
    }

    /// What `ToString` returns: as in Khronos' headers, the alphabetically first name. An overlay's
    /// alias is not among them, since it must not change what other code prints.
    pub fn printed_name(&self) -> &Name {
        let is_published = |name: &&Name| !self.overlay_aliases.contains(name.as_str());
        let published = self.names().filter(is_published);
        published.min_by_key(|it| it.as_str()).unwrap_or(&self.name)
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.names().any(|own| own.as_str() == name)
    }

    /// Whether its own list has the capability under this very name.
    pub fn lists_capability(&self, name: &str) -> bool {
        self.capabilities.iter().any(|own| own.as_str() == name)
    }

    /// Where its own list has the extension.
    #[cfg(feature = "cli")]
    pub fn mention_of(&self, extension: &str) -> Option<&Name> {
        self.extensions.iter().find(|own| own.as_str() == extension)
    }

    /// Whether the two are encoded alike, which is what makes a repeated number an alias.
    pub fn same_operands(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|it| it.operands.iter().map(Operand::shape));
        ours.eq(theirs)
    }

    pub fn has_operand(&self, kind: &str) -> bool {
        self.operands
            .iter()
            .any(|operand| operand.kind.as_str() == kind)
    }

    /// The operand kinds, as in `(IdRef, MemoryAccess?)`.
    pub fn signature(&self) -> String {
        format!("({})", join(&self.operands, ", "))
    }

    pub fn first_version(&self) -> Option<Version> {
        self.version.map(|version| version.value)
    }

    pub fn final_version(&self) -> Option<Version> {
        self.last_version.map(|version| version.value)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Operand {
    pub kind: Name,
    pub quantifier: Quantifier,
    /// Without the quotes of older dialects.
    pub name: Option<SmolStr>,
}

impl Operand {
    /// As in `IdRef? "Lod"`.
    pub fn with_name(&self) -> String {
        match &self.name {
            Some(name) => format!("{self} \"{}\"", clip(name)),
            None => self.to_string(),
        }
    }

    pub fn shape(&self) -> (&str, Quantifier) {
        (&self.kind, self.quantifier)
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.kind, self.quantifier.symbol())
    }
}

/// Ordered so that a later one accepts all that an earlier one does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub enum Quantifier {
    #[serde(rename = "")]
    One,
    #[serde(rename = "?")]
    Optional,
    #[serde(rename = "*")]
    Variadic,
}

impl Quantifier {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::One => "",
            Self::Optional => "?",
            Self::Variadic => "*",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub span: Span,
    pub name: Name,
    pub category: Category,
    pub enumerants: Table,
    pub bases: Vec<Name>,
}

impl Kind {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_mask(&self) -> bool {
        self.category == Category::BitEnum
    }

    pub fn is_enum(&self) -> bool {
        self.is_mask() || self.category == Category::ValueEnum
    }
}

/// Whether the name marks a kind as a literal, as `LiteralFloat` does.
pub fn is_literal_name(name: &str) -> bool {
    name.starts_with("Literal") && crate::base::text::is_identifier(name)
}

pub fn is_extension_name(name: &str) -> bool {
    let mut parts = name.splitn(3, '_');
    let is_tag = |tag: &str| !tag.is_empty() && !tag.contains(char::is_lowercase);
    crate::base::text::is_plain(name, "_")
        && parts.next() == Some("SPV")
        && parts.next().is_some_and(is_tag)
        && parts.next().is_some_and(|rest| !rest.is_empty())
}

/// The `KHR` of `SPV_KHR_name`.
pub fn extension_tag(extension: &str) -> &str {
    extension.split('_').nth(1).unwrap_or_default()
}

impl<'a> TableOf<&'a Kind> {
    pub fn name(self) -> TableOf<&'a str> {
        self.map(Kind::name)
    }

    pub fn is_mask(self) -> bool {
        self.kind().is_some_and(Kind::is_mask)
    }

    /// A number as people write it in this table.
    pub fn spell(self, number: u32) -> String {
        if self.is_mask() {
            format!("{number:#06x}")
        } else {
            number.to_string()
        }
    }

    /// A number with its noun, as in `opcode 128` or `value 0x0004`.
    pub fn spell_with_noun(self, number: u32) -> String {
        format!("{} {}", self.number_key(), self.spell(number))
    }

    /// An entry's name in a message: `OpName` or `Kind.Name`.
    pub fn qualify(self, name: &str) -> String {
        match self {
            Self::Instructions => clip(name),
            Self::Kind(kind) => format!("{}.{}", clip(&kind.name), clip(name)),
        }
    }

    /// What an entry takes up in a space of spir-v.xml: its number, or the index of its one bit.
    pub fn slot(self, number: u32) -> Option<u32> {
        match self.is_mask() {
            true => number.is_power_of_two().then(|| number.ilog2()),
            false => Some(number),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    BitEnum,
    ValueEnum,
    Id,
    Literal,
    Composite,
}

impl Category {
    pub const ALL: [Self; 5] = [
        Self::BitEnum,
        Self::ValueEnum,
        Self::Id,
        Self::Literal,
        Self::Composite,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::BitEnum => "BitEnum",
            Self::ValueEnum => "ValueEnum",
            Self::Id => "Id",
            Self::Literal => "Literal",
            Self::Composite => "Composite",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    Release(u8, u8),
    /// Written `None` in a grammar. The entry is in no release yet, so this sorts after them all.
    Reserved,
}

impl Version {
    pub const FIRST: Self = Self::Release(1, 0);

    /// The version as a word of a module's header, or 0 for `Reserved`.
    pub fn word(self) -> u32 {
        match self {
            Self::Release(major, minor) => u32::from(major) << 16 | u32::from(minor) << 8,
            Self::Reserved => 0,
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        if text == "None" {
            return Some(Self::Reserved);
        }
        let (major, minor) = text.split_once('.')?;
        let version = Self::Release(major.parse().ok()?, minor.parse().ok()?);
        (version >= Self::FIRST && version.to_string() == text).then_some(version)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Release(major, minor) => write!(f, "{major}.{minor}"),
            Self::Reserved => f.write_str("None"),
        }
    }
}

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}
