//! spir-v.xml: who has reserved which numbers, and the generator ids.

mod read;
pub mod write;

use std::collections::BTreeMap;

pub use read::{parse, read};

use crate::base::source::Span;
use crate::diagnostic::EntryPath;
use crate::model::grammar::{Category, Kind};
use crate::model::manifest::Manifest;

pub const FILE_NAME: &str = "spir-v.xml";

/// The `type`s that are not the name of a mask kind.
pub const OPCODES: &str = "opcode";
pub const ENUMERANTS: &str = "enumerant";
pub const GENERATORS: &str = "vendor";

/// Vendors reserve opcodes and enumerants in multiples of this.
pub const BLOCK_SIZE: u32 = 64;

/// A range of one number space. A generator id is a block of one.
#[derive(Clone, Debug)]
pub struct Block {
    pub space: String,
    pub start: u32,
    /// Inclusive.
    pub end: u32,
    pub vendor: Option<String>,
    pub tool: Option<String>,
    /// The whole element.
    pub span: Span,
}

impl Block {
    pub fn path(&self) -> EntryPath {
        EntryPath::block(&self.space, self.start)
    }

    pub fn is_free(&self) -> bool {
        self.vendor.is_none()
    }

    /// `None` for a free block, and for padding that only keeps two spaces aligned.
    pub fn owner(&self) -> Option<&str> {
        self.vendor.as_deref().filter(|vendor| *vendor != "N/A")
    }

    pub fn contains(&self, number: u32) -> bool {
        (self.start..=self.end).contains(&number)
    }

    /// As in `Intel's opcode block 5568..5631`.
    pub fn describe(&self) -> String {
        let owner = match (self.owner(), self.is_free()) {
            (Some(owner), _) => format!("{}'s", crate::base::text::clip(owner)),
            (None, true) => "the free".to_owned(),
            (None, false) => "the padding".to_owned(),
        };
        match self.space.as_str() {
            GENERATORS if self.start == self.end => format!("{owner} generator id {}", self.start),
            GENERATORS => format!("{owner} generator ids {}..{}", self.start, self.end),
            space => format!(
                "{owner} {} block {}..{}",
                crate::base::text::clip(space),
                self.start,
                self.end
            ),
        }
    }
}

#[derive(Default)]
pub struct Reservations {
    /// The blocks of each space, sorted by start.
    pub spaces: BTreeMap<String, Vec<Block>>,
}

impl Reservations {
    /// Adds one file's blocks. An overlay's blocks take their room from the free ones.
    pub fn add(&mut self, blocks: Vec<Block>, is_overlay: bool) {
        for block in blocks {
            let space = self.spaces.entry(block.space.clone()).or_default();
            let room = is_overlay.then(|| {
                space.iter().position(|free| {
                    free.is_free() && free.contains(block.start) && free.contains(block.end)
                })
            });
            if let Some(free) = room.flatten().map(|index| space.swap_remove(index)) {
                if free.start < block.start {
                    space.push(Block {
                        end: block.start - 1,
                        ..free.clone()
                    });
                }
                if block.end < free.end {
                    space.push(Block {
                        start: block.end + 1,
                        ..free
                    });
                }
            }
            space.push(block);
        }
        for space in self.spaces.values_mut() {
            space.sort_by_key(|block| (block.start, block.span));
        }
    }

    /// The space in which core's instructions, or a core kind's enumerants, are reserved.
    pub fn space_of(&self, kind: Option<&Kind>, manifest: &Manifest) -> Option<Space<'_>> {
        let name = match kind {
            None => OPCODES,
            Some(kind) if kind.is_mask() => {
                let renamed =
                    manifest.core.spaces.iter().find(|(space, own)| {
                        **own == *kind.name && self.spaces.contains_key(*space)
                    });
                renamed.map_or(kind.name.as_str(), |(space, _)| space)
            }
            Some(kind) if kind.category == Category::ValueEnum => ENUMERANTS,
            Some(_) => return None,
        };
        self.space(name)
    }

    pub fn space(&self, name: &str) -> Option<Space<'_>> {
        let (name, blocks) = self.spaces.get_key_value(name)?;
        Some(Space { name, blocks })
    }

    pub fn generators(&self) -> impl Iterator<Item = &Block> {
        self.spaces
            .get(GENERATORS)
            .into_iter()
            .flatten()
            .filter(|block| !block.is_free())
    }
}

#[derive(Clone, Copy)]
pub struct Space<'a> {
    pub name: &'a str,
    pub blocks: &'a [Block],
}

impl<'a> Space<'a> {
    pub fn block_at(self, slot: u32) -> Option<&'a Block> {
        let after = self.blocks.partition_point(|block| block.start <= slot);
        self.blocks[..after]
            .last()
            .filter(|block| block.contains(slot))
    }
}

/// What an entry takes up in its space: its number, or for a mask the index of its one bit.
pub fn slot(kind: Option<&Kind>, number: u32) -> Option<u32> {
    if kind.is_some_and(Kind::is_mask) {
        number.is_power_of_two().then(|| number.ilog2())
    } else {
        Some(number)
    }
}
