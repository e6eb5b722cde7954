//! All that was read of one document.

use foldhash::HashSet;

use super::definition::{Definition, Group, Sort};
use super::front::Front;
use crate::base::source::{FileId, Name, NotText};
use crate::model::grammar::extension_tag;
use crate::specs::asciidoc::Unread;

pub struct Specification {
    pub file: FileId,
    pub included: Vec<FileId>,
    /// The extension's name; for a set, the name of the file.
    pub name: Name,
    pub front: Front,
    pub groups: Vec<Group>,
    /// The names that stand alone under a heading such as `New Decorations`, each with that heading.
    pub announced: Vec<(Name, String)>,
    /// The headings and paragraphs that speak of an instruction set, each with the number of groups
    /// before it.
    pub set_mentions: Vec<(usize, String)>,
    /// The words of the text that could be names.
    pub(super) words: HashSet<String>,
    pub unread: Vec<Unread>,
    /// One of its files is too large or in another encoding, and so nothing is read.
    pub not_text: Option<NotText>,
}

impl Specification {
    /// The document, then what it includes.
    pub fn files(&self) -> impl Iterator<Item = FileId> {
        std::iter::once(self.file).chain(self.included.iter().copied())
    }

    pub fn is_extension(&self) -> bool {
        self.name.starts_with("SPV_")
    }

    /// `KHR` for `SPV_KHR_shader_clock`.
    pub fn suffix(&self) -> Option<&str> {
        let tag = extension_tag(&self.name);
        (self.is_extension() && !tag.is_empty()).then_some(tag)
    }

    pub fn has_table(&self, sort: Sort) -> bool {
        self.groups.iter().any(|group| group.sort == sort)
    }

    /// An extension that shows no import string defines no set. It can only add to one.
    pub fn may_define_set(&self) -> bool {
        !self.is_extension() || !self.front.imports.is_empty()
    }

    /// The names in the text that end in the extension's own suffix.
    pub fn own_names(&self) -> impl Iterator<Item = &str> {
        let is_own = |word: &&str| {
            let stem = self.suffix().and_then(|suffix| word.strip_suffix(suffix));
            stem.is_some_and(|stem| stem.contains(char::is_lowercase) && !stem.contains('_'))
        };
        self.words.iter().map(String::as_str).filter(is_own)
    }

    pub fn definitions(&self) -> impl Iterator<Item = &Definition> {
        self.groups.iter().flat_map(|group| &group.definitions)
    }

    /// Whether the name stands anywhere in the text that is shown, prose included.
    pub fn mentions(&self, name: &str) -> bool {
        self.words.contains(name)
    }

    /// Whether it is some other document, such as a README.
    pub fn is_empty(&self) -> bool {
        !self.is_extension()
            && self.front.imports.is_empty()
            && self.definitions().next().is_none()
            && self.unread.is_empty()
            && self.not_text.is_none()
    }
}
