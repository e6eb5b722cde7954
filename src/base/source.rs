//! Input files in memory, and places in them.

use std::ops::{Deref, Index, Range};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use smol_str::SmolStr;

use crate::base::limits;

const BOM: &str = "\u{feff}";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        // `limits::FILE_BYTES` keeps offsets within 32 bits.
        Self {
            file,
            start: range.start as u32,
            end: range.end as u32,
        }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn at_start(self) -> Self {
        Self {
            end: self.start,
            ..self
        }
    }

    pub fn at_end(self) -> Self {
        Self {
            start: self.end,
            ..self
        }
    }

    pub fn name(self, text: impl Into<SmolStr>) -> Name {
        self.holds(text.into())
    }

    pub fn holds<T>(self, value: T) -> Spanned<T> {
        Spanned { value, span: self }
    }
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
#[serde(transparent)]
pub struct Spanned<T> {
    pub value: T,
    #[serde(skip)]
    pub span: Span,
}

/// Most names are short, and then need no allocation.
pub type Name = Spanned<SmolStr>;

impl Name {
    pub fn as_str(&self) -> &str {
        &self.value
    }
}

impl Deref for Name {
    type Target = str;
    fn deref(&self) -> &str {
        &self.value
    }
}

impl<T: std::fmt::Display> std::fmt::Display for Spanned<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.value.fmt(f)
    }
}

/// Why a file cannot be read as text. The span is where its readable part ends.
pub type NotText = Spanned<Unreadable>;

#[derive(Clone, Copy)]
pub enum Unreadable {
    TooLarge,
    NotUtf8 { byte: u8 },
}

#[derive(Clone)]
pub struct Source {
    pub id: FileId,
    /// How messages name the file.
    pub name: String,
    /// Absent for built-in files and git revisions.
    pub path: Option<PathBuf>,
    /// Has no byte order mark. If the file is not UTF-8, this is the part before the first bad byte.
    pub text: String,
    /// The byte order mark, or nothing if the file has none.
    #[cfg(feature = "cli")]
    bom: &'static str,
    fault: Option<Unreadable>,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// The text, if the file is text at all.
    pub fn readable(&self) -> Result<&str, NotText> {
        let end = self.text.len();
        match self.fault {
            Some(fault) => Err(self.span(end..end).holds(fault)),
            None => Ok(&self.text),
        }
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.id, range)
    }

    /// The character at `offset`, or the nearest one before it.
    pub fn char_at(&self, offset: usize) -> Span {
        let mut start = offset.min(self.text.len());
        while !self.text.is_char_boundary(start) {
            start -= 1;
        }
        let width = self.text[start..].chars().next().map_or(0, char::len_utf8);
        self.span(start..start + width)
    }

    /// The place for a finding about the file as a whole.
    pub fn head(&self) -> Span {
        self.char_at(0)
    }

    /// The start of the first line that is not the same in `other`.
    #[cfg(feature = "cli")]
    pub fn first_difference(&self, other: &str) -> Span {
        let pairs = self.text.lines().zip(other.lines());
        let same = pairs.take_while(|(own, other)| own == other).count();
        self.char_at(self.line_start(same + 1))
    }

    /// The last part of the name.
    pub fn base_name(&self) -> &str {
        let mut parts = self.name.rsplit(['/', '\\']);
        parts.find(|part| !part.is_empty()).unwrap_or_default()
    }

    /// The bytes to store, so that a byte order mark survives an edit.
    #[cfg(feature = "cli")]
    pub fn saved_form(&self) -> String {
        format!("{}{}", self.bom, self.text)
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let breaks = self.text.match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(breaks).collect()
        })
    }

    /// The number, from 1, and the extent of the line that holds `offset`.
    pub fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = self.line_starts();
        let number = starts.partition_point(|&start| start <= offset);
        let end = starts.get(number).map_or(self.text.len(), |next| next - 1);
        (number, starts[number - 1]..end)
    }

    pub fn line_start(&self, number: usize) -> usize {
        let start = self.line_starts().get(number.saturating_sub(1));
        start.copied().unwrap_or(self.text.len())
    }

    /// The offset of a line, counted from 1, and a column, counted in characters from 0.
    pub fn offset_at(&self, line: usize, column: usize) -> Option<usize> {
        let start = self.line_start(line);
        Some(start + self.text[start..].char_indices().nth(column)?.0)
    }

    /// Line and column, both from 1. Columns count characters.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let (number, line) = self.line_at(offset);
        (number, self.text[line.start..offset].chars().count() + 1)
    }
}

/// A clone shares the texts, and keeps the ids of the files that were added so far.
#[derive(Clone, Default)]
pub struct Sources(Vec<Arc<Source>>);

impl Sources {
    pub fn add(&mut self, name: String, path: Option<PathBuf>, bytes: Vec<u8>) -> FileId {
        let id = FileId(self.0.len() as u32);
        let (mut text, fault) = decode(bytes);
        let bom = if text.starts_with(BOM) { BOM } else { "" };
        text.drain(..bom.len());

        self.0.push(Arc::new(Source {
            id,
            name,
            path,
            text,
            #[cfg(feature = "cli")]
            bom,
            fault,
            line_starts: OnceLock::new(),
        }));
        id
    }

    #[cfg(feature = "cli")]
    pub fn replace_text(&mut self, file: FileId, text: String) {
        let source = Arc::make_mut(&mut self.0[file.0 as usize]);
        source.text = text;
        source.line_starts = OnceLock::new();
    }

    pub fn text(&self, span: Span) -> &str {
        &self[span.file].text[span.range()]
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.iter().filter_map(|source| source.path.as_ref())
    }
}

impl Index<FileId> for Sources {
    type Output = Source;
    fn index(&self, file: FileId) -> &Source {
        &self.0[file.0 as usize]
    }
}

fn decode(bytes: Vec<u8>) -> (String, Option<Unreadable>) {
    if bytes.len() > limits::FILE_BYTES {
        return (String::new(), Some(Unreadable::TooLarge));
    }
    match String::from_utf8(bytes) {
        Ok(text) => (text, None),
        Err(error) => {
            let (valid, rest) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
            (
                String::from_utf8_lossy(valid).into_owned(),
                Some(Unreadable::NotUtf8 { byte: rest[0] }),
            )
        }
    }
}
