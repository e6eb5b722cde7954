//! spir-v.xml: who has reserved which numbers, and the generator ids.

mod read;
pub mod write;

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::{Deserialize, Serialize};

pub use read::{parse, read};

use crate::base::source::Span;
use crate::base::text::clip;
use crate::diagnostic::{EntryPath, Finding, Rule};
use crate::model::grammar::{Category, Kind, TableOf};
use crate::model::manifest::Manifest;

pub const FILE_NAME: &str = "spir-v.xml";

/// The values of `type` in spir-v.xml. Any other value names a mask kind.
pub const OPCODES: &str = "opcode";
pub const ENUMERANTS: &str = "enumerant";
pub const GENERATORS: &str = "vendor";

/// Vendors reserve opcodes and enumerants in multiples of this.
pub const BLOCK_SIZE: u32 = 64;

/// Blocks of the space start at a multiple of this, and are a multiple of it long.
pub fn block_step(space: &str) -> u32 {
    match space {
        OPCODES | ENUMERANTS => BLOCK_SIZE,
        _ => 1,
    }
}

/// Whether the space's numbers are the indexes of a mask's bits.
pub fn holds_bits(space: &str) -> bool {
    ![OPCODES, ENUMERANTS, GENERATORS].contains(&space)
}

/// A range of one number space. A generator id is a block of one.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    pub space: String,
    pub start: u32,
    /// Inclusive.
    pub end: u32,
    pub vendor: Option<String>,
    pub tool: Option<String>,
    /// The comment's text is not kept, as it holds people's addresses.
    #[serde(skip)]
    #[cfg(feature = "cli")]
    pub has_comment: bool,
    /// The span of the block's XML element.
    #[serde(skip)]
    pub span: Span,
}

impl Block {
    /// A finding about this block. `what` goes on from the block's description.
    pub fn finding(&self, rule: &'static Rule, what: impl Display) -> Finding {
        let finding = rule.at(self.span, format!("{} {what}", self.describe()));
        finding.entry(EntryPath::block(&self.space, self.start))
    }

    /// A part of this block.
    pub fn part(&self, start: u32, end: u32) -> Self {
        Self {
            start,
            end,
            ..self.clone()
        }
    }

    pub fn is_free(&self) -> bool {
        self.vendor.is_none()
    }

    /// `None` for a free block, and for padding that only keeps two spaces aligned.
    pub fn owner(&self) -> Option<&str> {
        self.vendor.as_deref().filter(|vendor| *vendor != "N/A")
    }

    /// The case of vendors' names varies.
    pub fn belongs_to(&self, vendor: &str) -> bool {
        self.owner()
            .is_some_and(|owner| owner.eq_ignore_ascii_case(vendor))
    }

    pub fn contains(&self, number: u32) -> bool {
        (self.start..=self.end).contains(&number)
    }

    /// Cuts the sorted `taken` blocks out of a free block, and returns the parts that are left.
    fn without(self, taken: &[Self]) -> Vec<Self> {
        if !self.is_free() {
            return vec![self];
        }
        let (mut parts, mut next) = (Vec::new(), u64::from(self.start));
        let is_within = |block: &&Self| self.contains(block.start) && self.contains(block.end);
        for block in taken.iter().filter(is_within) {
            if next < block.start.into() {
                parts.push(self.part(next as u32, block.start - 1));
            }
            next = next.max(u64::from(block.end) + 1);
        }
        if next <= self.end.into() {
            parts.push(self.part(next as u32, self.end));
        }
        parts
    }

    /// As in `Intel's opcode block 5568..5631`.
    pub fn describe(&self) -> String {
        let owner = match (self.owner(), self.is_free()) {
            (Some(owner), _) => format!("{}'s", clip(owner)),
            (None, true) => "the free".to_owned(),
            (None, false) => "the padding".to_owned(),
        };
        let Self { start, end, .. } = self;
        match self.space.as_str() {
            GENERATORS if start == end => format!("{owner} generator id {start}"),
            GENERATORS => format!("{owner} generator ids {start}..{end}"),
            space => format!("{owner} {} block {start}..{end}", clip(space)),
        }
    }
}

#[derive(Clone, Default)]
pub struct Reservations {
    /// The blocks of each space, sorted by start.
    pub spaces: BTreeMap<String, Vec<Block>>,
}

impl Reservations {
    /// Adds one file's blocks. An overlay's blocks take their room from the free ones.
    pub fn add(&mut self, mut blocks: Vec<Block>, is_overlay: bool) {
        blocks.sort_by_key(|block| (block.space.clone(), block.start));
        for group in blocks.chunk_by(|a, b| a.space == b.space) {
            let space = self.spaces.entry(group[0].space.clone()).or_default();
            if is_overlay {
                *space = space.drain(..).flat_map(|it| it.without(group)).collect();
            }
            space.extend_from_slice(group);
            space.sort_by_key(|block| (block.start, block.span));
        }
    }

    /// The space in which core's instructions, or a core kind's enumerants, are reserved.
    pub fn space_of(&self, of: TableOf<&Kind>, manifest: &Manifest) -> Option<Space<'_>> {
        let name = match of {
            TableOf::Instructions => OPCODES,
            TableOf::Kind(kind) if kind.is_mask() => {
                let mut names = manifest.core.spaces.iter();
                let renamed = names
                    .find(|(space, own)| *own == kind.name() && self.spaces.contains_key(*space));
                renamed.map_or(kind.name.as_str(), |(space, _)| space)
            }
            TableOf::Kind(kind) if kind.category == Category::ValueEnum => ENUMERANTS,
            TableOf::Kind(_) => return None,
        };
        self.space(name)
    }

    pub fn space(&self, name: &str) -> Option<Space<'_>> {
        let (name, blocks) = self.spaces.get_key_value(name)?;
        Some(Space { name, blocks })
    }

    /// Opcodes, enumerants, the masks, and then the generator ids.
    #[cfg(feature = "cli")]
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let mut names = Vec::from_iter(self.spaces.keys().map(String::as_str));
        names.sort_by_key(|name| (*name != OPCODES, *name != ENUMERANTS, *name == GENERATORS));
        names.into_iter()
    }

    pub fn block_at(&self, space: &str, slot: u32) -> Option<&Block> {
        self.space(space)?.block_at(slot)
    }

    pub fn generators(&self) -> impl Iterator<Item = &Block> {
        let blocks = self.spaces.get(GENERATORS).into_iter().flatten();
        blocks.filter(|block| !block.is_free())
    }
}

#[derive(Clone, Copy)]
pub struct Space<'a> {
    pub name: &'a str,
    pub blocks: &'a [Block],
}

impl<'a> Space<'a> {
    pub fn block_at(self, slot: u32) -> Option<&'a Block> {
        self.blocks_at(slot).min_by_key(|block| block.is_free())
    }

    /// One block, or none. Where a fault makes blocks overlap, the nearest few of them.
    pub fn blocks_at(self, slot: u32) -> impl Iterator<Item = &'a Block> {
        const MOST_OVERLAPS: usize = 8;
        let after = self.blocks.partition_point(|block| block.start <= slot);
        self.blocks[..after]
            .iter()
            .rev()
            .take(MOST_OVERLAPS)
            .filter(move |block| block.contains(slot))
    }
}
