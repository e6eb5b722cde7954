//! From a module's words to instructions and typed operands, in either byte order, on packed
//! tables. An opcode or an enumerant comes as its number, which a [`Table`] can name.
//!
//! [`Module::instructions`] yields each [`Instruction`], and [`Instruction::operands`] its
//! operands. Both yield an [`Error`] in place of what they cannot decode, and neither panics. After
//! an error in one instruction, the walk goes on with the next.

#![allow(dead_code, unreachable_code, unused_variables, long_running_const_eval)]

extern crate alloc;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::imports::{Import, Set, Support};
use super::packed::{self, Candidates, Encoding, Found, Item, List, Quantifier, Role, ROW_COUNT};
use super::{Op, MAGIC_NUMBER};

pub use super::packed::{OperandKind, Table};

const HEADER_WORDS: usize = 5;

/// The words of a file, ready for [`Module::new`].
pub fn words(bytes: &[u8]) -> Result<Vec<u32>, Error> {
    let chunks = bytes.chunks_exact(4);
    if !chunks.remainder().is_empty() {
        return Err(Error { offset: chunks.len(), fault: Fault::CutShort });
    }
    Ok(chunks.map(|word| u32::from_le_bytes([word[0], word[1], word[2], word[3]])).collect())
}

/// A module's header and its words.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Module<'a> {
    /// The SPIR-V version, as major and minor.
    pub version: (u8, u8),
    /// The registered id of the tool that made it.
    pub generator: u16,
    /// That tool's own version.
    pub generator_version: u16,
    /// The header's claim that all ids are below this.
    pub bound: u32,
    /// The header's last word.
    pub schema: u32,
    body: Words<'a>,
}

impl<'a> Module<'a> {
    /// Reads the header. Its magic number tells the byte order.
    pub fn new(words: &'a [u32]) -> Result<Self, Error> {
        let is_swapped = match words.first() {
            Some(&MAGIC_NUMBER) => false,
            Some(word) if word.swap_bytes() == MAGIC_NUMBER => true,
            _ => return Err(Error { offset: 0, fault: Fault::NoMagicNumber }),
        };
        let mut body = Words { raw: words, offset: 0, is_swapped };
        let header = body.take(HEADER_WORDS).ok_or(Error { offset: words.len(), fault: Fault::CutShort })?;
        let word = |index| header.get(index).unwrap_or_default();
        Ok(Self {
            version: ((word(1) >> 16) as u8, (word(1) >> 8) as u8),
            generator: (word(2) >> 16) as u16,
            generator_version: word(2) as u16,
            bound: word(3),
            schema: word(4),
            body,
        })
    }

    /// Each instruction in turn. Only a word count that is zero or too large ends the walk early.
    pub fn instructions(&self) -> Instructions<'a> {
        // The bound is only a claim, so the module's length limits what is allocated for it.
        let dense = alloc::vec![Meaning::Unknown; self.body.len().min(self.bound as usize)];
        Instructions { rest: self.body, ids: Ids { dense, sparse: Vec::new() } }
    }

    /// The words of the instruction that starts at this offset, if its word count is sound. With
    /// the offset of an error from [`Self::instructions`], that is an unknown instruction.
    pub fn instruction_at(&self, offset: usize) -> Option<Words<'a>> {
        let mut rest = self.body;
        rest.take(offset.checked_sub(HEADER_WORDS)?)?;
        rest.take_instruction()
    }
}

/// Some words of a module, read in its byte order.
#[derive(Clone, Copy, Debug)]
pub struct Words<'a> {
    raw: &'a [u32],
    offset: usize,
    is_swapped: bool,
}

impl<'a> Words<'a> {
    /// Where they start, in words from the start of the module.
    pub const fn offset(&self) -> usize {
        self.offset
    }

    /// How many there are.
    pub const fn len(&self) -> usize {
        self.raw.len()
    }

    /// Whether there are none.
    pub const fn is_empty(&self) -> bool {
        self.raw.is_empty()
    }

    /// The word at this index.
    #[inline]
    pub fn get(&self, index: usize) -> Option<u32> {
        self.raw.get(index).map(|word| if self.is_swapped { word.swap_bytes() } else { *word })
    }

    /// Each word in turn.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = u32> + 'a {
        let is_swapped = self.is_swapped;
        self.raw.iter().map(move |word| if is_swapped { word.swap_bytes() } else { *word })
    }

    #[inline]
    fn take(&mut self, count: usize) -> Option<Self> {
        let (raw, rest) = self.raw.split_at_checked(count)?;
        let taken = Self { raw, ..*self };
        *self = Self { raw: rest, offset: self.offset + count, ..*self };
        Some(taken)
    }

    #[inline]
    fn take_word(&mut self) -> Option<u32> {
        self.take(1)?.get(0)
    }

    #[inline]
    fn take_instruction(&mut self) -> Option<Self> {
        let count = self.get(0)? as usize >> 16;
        self.take(count).filter(|_| count > 0)
    }

    #[inline]
    fn take_text(&mut self) -> Option<Text<'a>> {
        // Only a zero byte can be the first to borrow while its own top bit is clear.
        let last = self.raw.iter().position(|word| word.wrapping_sub(0x0101_0101) & !word & 0x8080_8080 != 0)?;
        self.take(last + 1).map(Text)
    }
}
