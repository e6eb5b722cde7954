//! All that was read of one document.

use foldhash::HashSet;

use super::definition::{Definition, Group};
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
