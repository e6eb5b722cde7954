//! What the AsciiDoc specification of an extension, or of a set, says about names, numbers and operands.

mod document;
mod enumerants;
mod index;
mod inline;
mod instructions;
mod lines;
mod link;
mod operand;
mod table;
mod tokens;

use foldhash::{HashMap, HashSet};

pub use index::{Index, Indexes, set_key, stem, title_key};
pub use lines::include_target;
pub use link::{Home, Statement, link};
pub use operand::{Encoding, Operand};

use crate::base::parallel;
use crate::base::source::{FileId, Name, NotText, Sources, Span, Spanned};

/// The specifications that were loaded, before they are read.
#[derive(Default)]
pub struct Files {
    pub documents: Vec<FileId>,
    /// For a file and the target of one of its `include::` lines: that file, or why it was not loaded.
    pub includes: HashMap<(FileId, String), Result<FileId, String>>,
}

impl Files {
    /// A file that another includes is read as a part of that one.
    pub fn read(&self, sources: &Sources) -> Vec<Specification> {
        let mut specifications =
            parallel::map(&self.documents, |&file| document::read(sources, self, file));
        let mut parts = HashSet::default();
        for specification in &specifications {
            if !parts.contains(&specification.name.span.file) {
                parts.extend(specification.files.iter().skip(1).copied());
            }
        }
        specifications.retain(|specification| {
            !parts.contains(&specification.name.span.file) && !specification.is_empty()
        });
        specifications
    }
}

pub struct Specification {
    /// The extension's name; for a set, the name of the file.
    pub name: Name,
    /// The document, then what it includes.
    pub files: Vec<FileId>,
    /// The import strings that it shows.
    pub imports: Vec<String>,
    pub is_provisional: bool,
    pub revision: Option<u32>,
    pub groups: Vec<Group>,
    /// The names of all its definitions.
    pub names: HashSet<String>,
    /// The names that stand alone under a heading such as `New Decorations`.
    pub announced: Vec<Name>,
    /// What looked like a definition but could not be read, and why.
    pub unread: Vec<Spanned<String>>,
    /// One of its files is too large or in another encoding, and so nothing is read.
    pub not_text: Option<NotText>,
}

impl Specification {
    pub fn is_extension(&self) -> bool {
        self.name.starts_with(EXTENSION_PREFIX)
    }

    /// `KHR` for `SPV_KHR_shader_clock`.
    pub fn suffix(&self) -> Option<&str> {
        self.name.strip_prefix(EXTENSION_PREFIX)?.split('_').next()
    }

    /// Whether it is some other document, such as a README.
    fn is_empty(&self) -> bool {
        !self.is_extension()
            && self.names.is_empty()
            && self.unread.is_empty()
            && self.not_text.is_none()
    }

    /// Whether the word stands anywhere in the text, prose included.
    pub fn mentions(&self, word: &str, sources: &Sources) -> bool {
        self.files.iter().any(|&file| {
            let text = &sources[file].text;
            text.match_indices(word)
                .any(|(at, _)| !text[at + word.len()..].starts_with(char::is_alphanumeric))
        })
    }
}

/// The kind that a table means by `Literal String`.
pub const STRING_KIND: &str = "LiteralString";

const EXTENSION_PREFIX: &str = "SPV_";

/// The definitions of one table.
pub struct Group {
    pub subject: Subject,
    pub titles: Titles,
    pub definitions: Vec<Definition>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Instructions,
    SetInstructions,
    Enumerants,
    /// Bare names and numbers of any sort, as in a table of token assignments.
    Tokens,
}

/// The words round a table that may name its kind, or its instructions' class. Any of them can be wrong.
#[derive(Clone, Default)]
pub struct Titles {
    /// The table's first header cell.
    pub header: String,
    /// The section of the SPIR-V specification that the paragraph before the table modifies.
    pub lead: String,
    /// The last section that was named, in a heading or in a sentence.
    pub section: String,
}

/// An instruction's table or an enumerant's row.
pub struct Definition {
    pub name: Name,
    pub number: Spanned<u32>,
    /// The number is written as masks are.
    pub is_bit_pattern: bool,
    /// Only where it is stated as one fixed number.
    pub word_count: Option<Spanned<u32>>,
    /// `None` where the table has no place for them, and so says nothing.
    pub operands: Option<Vec<Operand>>,
    /// The operands come from sentences, which are sure only of whether there are any.
    pub has_operands_from_prose: bool,
    /// Those that enable it; for a capability, those that it implicitly declares. `None` as above.
    pub capabilities: Option<Spanned<Vec<String>>>,
    /// The row gives capabilities for some uses of the enumerant, and others may need none.
    pub lists_uses: bool,
}

impl Definition {
    fn new(name: Name, number: Spanned<u32>) -> Self {
        Self {
            name,
            number,
            is_bit_pattern: false,
            word_count: None,
            operands: None,
            has_operands_from_prose: false,
            capabilities: None,
            lists_uses: false,
        }
    }
}

fn unread(span: Span, reason: impl Into<String>) -> Spanned<String> {
    span.holds(reason.into())
}
