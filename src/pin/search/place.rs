//! Where a word stands. A macro can bring it in from another file.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// An index of the files that are read.
    pub file: usize,
    start: u32,
    end: u32,
}

impl Place {
    pub fn new(file: usize, range: Range<usize>) -> Self {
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

    /// The two as one, if there is just room for a `::` between them.
    pub fn joined_to(self, next: Self) -> Option<Self> {
        let is_next = self.file == next.file && self.end + 2 == next.start;
        is_next.then_some(Self {
            end: next.end,
            ..self
        })
    }
}
