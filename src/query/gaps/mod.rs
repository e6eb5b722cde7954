//! Which numbers are used and which are free, block by block.

mod svg;
mod text;

use std::collections::BTreeSet;

use serde::Serialize;

pub use svg::svg;
pub use text::text;

use crate::base::error::{Result, bail};
use crate::base::text::{advise_choice, nearest};
use crate::model::grammar::Kind;
use crate::model::registry::usage::{Published, Usage};
use crate::model::registry::{List, Registry};
use crate::model::reservations::{BLOCK_SIZE, Block, ENUMERANTS, GENERATORS, OPCODES, Space};

#[derive(Serialize)]
pub struct Gaps {
    spaces: Vec<SpaceUse>,
}

#[derive(Serialize)]
struct SpaceUse {
    name: String,
    /// The numbers are bit indexes.
    bits: bool,
    blocks: Vec<BlockUse>,
    /// For the vendor that was asked about.
    next_free: Option<u32>,
    next_free_block: Option<Run>,
}

#[derive(Serialize)]
struct BlockUse {
    start: u32,
    end: u32,
    state: State,
    owner: Option<String>,
    used: usize,
    free: u64,
    /// Unused numbers below the block's last used one.
    holes: Vec<Run>,
    /// The number after the last used one, if it is in the block.
    next_free: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Reserved,
    Free,
    Padding,
    /// spir-v.xml has no such space.
    Undeclared,
}

/// Inclusive.
#[derive(Clone, Copy, Serialize)]
struct Run {
    start: u32,
    end: u32,
}

pub fn survey(registry: &Registry, kind: Option<&str>, vendor: Option<&str>) -> Result<Gaps> {
    survey_with(registry, &Published::default(), kind, vendor)
}

pub fn survey_with(
    registry: &Registry,
    published: &Published,
    kind: Option<&str>,
    vendor: Option<&str>,
) -> Result<Gaps> {
    let surveyor = Surveyor {
        registry,
        published,
        usage: Usage::with_published(registry, published),
    };
    let mut spaces = match kind {
        None => surveyor.all(),
        Some(kind) => surveyor.named(kind)?,
    };
    if let Some(word) = vendor {
        let vendor = owner_meant(registry, word)?;
        spaces.iter_mut().for_each(|space| space.narrow_to(vendor));
        spaces.retain(|space| {
            !space.blocks.is_empty() || (space.next_free_block.is_some() && !space.bits)
        });
    }
    Ok(Gaps { spaces })
}

struct Surveyor<'a> {
    registry: &'a Registry,
    published: &'a Published,
    usage: Usage<'a>,
}

impl<'a> Surveyor<'a> {
    /// The spaces of spir-v.xml, then the other tables that have holes.
    fn all(&self) -> Vec<SpaceUse> {
        let declared = self
            .space_names()
            .into_iter()
            .map(|name| self.declared(name, self.usage.of_space(name)));
        let others = self
            .lists()
            .filter(|list| self.registry.space_of(*list).is_none())
            .map(|list| self.table(list));
        declared
            .chain(others.filter(|space| space.blocks.iter().any(|block| !block.holes.is_empty())))
            .collect()
    }

    fn named(&self, name: &str) -> Result<Vec<SpaceUse>> {
        if self.registry.reservations.spaces.contains_key(name) {
            return Ok(vec![self.declared(name, self.usage.of_space(name))]);
        }
        let is_meant = |list: &List| match list.kind_name() {
            Some(kind) => kind == name || title(*list) == name,
            None => title(*list) == name || (name == "Op" && list.unit.is_core()),
        };
        let spaces: Vec<_> = self
            .lists()
            .filter(is_meant)
            .map(|list| self.table(list))
            .collect();
        if spaces.is_empty() {
            let titles: Vec<String> = self.lists().map(title).collect();
            match nearest(
                name,
                titles.iter().map(String::as_str).chain(self.space_names()),
            ) {
                Some(near) => bail!("there is no number space `{name}`; did you mean `{near}`?"),
                None => bail!(
                    "there is no number space `{name}`; name `opcode`, `enumerant`, a kind or a set"
                ),
            }
        }
        Ok(spaces)
    }

    fn space_names(&self) -> Vec<&'a str> {
        let mut names: Vec<&str> = self
            .registry
            .reservations
            .spaces
            .keys()
            .map(String::as_str)
            .collect();
        names.sort_by_key(|name| (*name != OPCODES, *name != ENUMERANTS, *name == GENERATORS));
        names
    }

    fn lists(&self) -> impl Iterator<Item = List<'a>> {
        let lists = self
            .registry
            .current()
            .units
            .iter()
            .flat_map(|unit| unit.merged_lists());
        lists.filter(|list| list.kind().is_none_or(Kind::is_enum))
    }

    fn declared(&self, space: &str, used: &[u32]) -> SpaceUse {
        SpaceUse::declared(
            space,
            &self.registry.reservations.spaces[space],
            used,
            self.usage.of_space(space),
        )
    }

    fn table(&self, list: List) -> SpaceUse {
        let used = self.published.slots(list);
        match self.registry.space_of(list) {
            Some(space) => SpaceUse {
                name: title(list),
                ..self.declared(space.name, &used)
            },
            None => SpaceUse::undeclared(list, &used),
        }
    }
}

/// `word` is a vendor's name, in any case, or its suffix.
fn owner_meant<'a>(registry: &'a Registry, word: &'a str) -> Result<&'a str> {
    let owners: BTreeSet<&str> = registry
        .reservations
        .spaces
        .values()
        .flatten()
        .filter_map(Block::owner)
        .collect();
    let is_owner = |name: &&str| owners.iter().any(|owner| owner.eq_ignore_ascii_case(name));
    match [word, registry.manifest.vendors.resolve(word)]
        .into_iter()
        .find(is_owner)
    {
        Some(vendor) => Ok(vendor),
        None => bail!(
            "`{word}` has no reservation; {}",
            advise_choice(word, owners.iter().copied())
        ),
    }
}

/// The lowest `count` numbers in a row that no block and nothing in `taken` has, aligned as the space asks.
pub fn next_free_run(space: Space, taken: &[u32], count: u32) -> Option<(u32, u32)> {
    let step = block_step(space.name);
    space
        .blocks
        .iter()
        .filter(|block| block.is_free())
        .find_map(|block| {
            let mut start = block.start;
            loop {
                start = start.checked_next_multiple_of(step)?;
                let end = start
                    .checked_add(count.checked_sub(1)?)
                    .filter(|&end| end <= block.end)?;
                match taken[..taken.partition_point(|&slot| slot <= end)].last() {
                    Some(&slot) if slot >= start => start = slot.checked_add(1)?,
                    _ => return Some((start, end)),
                }
            }
        })
}

/// Blocks of the space start at a multiple of this, and are a multiple of it long.
pub fn block_step(space: &str) -> u32 {
    if space == OPCODES || space == ENUMERANTS {
        BLOCK_SIZE
    } else {
        1
    }
}

fn title(list: List) -> String {
    match (list.kind(), list.unit.set()) {
        (Some(kind), _) => format!("{}{}", list.unit.scope, kind.name),
        (None, Some(set)) => set.name.clone(),
        (None, None) => OPCODES.to_owned(),
    }
}

impl SpaceUse {
    /// `taken` is what all kinds of the space use, which a vendor's next number should avoid.
    fn declared(name: &str, blocks: &[Block], used: &[u32], taken: &[u32]) -> Self {
        let survey = |block: &Block| {
            let state = if block.owner().is_some() {
                State::Reserved
            } else if block.is_free() {
                State::Free
            } else {
                State::Padding
            };
            let of = |used| BlockUse::new(block.start, block.end, state, used);
            let next_free = of(if block.start == 0 { used } else { taken }).next_free;
            BlockUse {
                owner: block.owner().map(str::to_owned),
                next_free,
                ..of(used)
            }
        };
        let size = block_step(name);
        let room = next_free_run(Space { name, blocks }, taken, size);
        Self {
            name: name.to_owned(),
            bits: size == 1 && name != GENERATORS,
            blocks: blocks
                .iter()
                .filter(|block| name != GENERATORS || block.is_free())
                .map(survey)
                .collect(),
            next_free: None,
            next_free_block: room.map(|(start, end)| Run { start, end }),
        }
    }

    fn undeclared(list: List, used: &[u32]) -> Self {
        let bits = list.of.is_mask();
        let end = if bits {
            u32::BITS - 1
        } else {
            used.last().map_or(0, |last| last.saturating_add(1))
        };
        let start = if bits {
            0
        } else {
            used.first().copied().unwrap_or(0)
        };
        Self {
            name: title(list),
            bits,
            blocks: vec![BlockUse::new(start, end, State::Undeclared, used)],
            next_free: None,
            next_free_block: None,
        }
    }

    fn heading(&self) -> String {
        match self.name.as_str() {
            GENERATORS => "generator id".to_owned(),
            name if self.bits => format!("{name} (bit indexes)"),
            name => name.to_owned(),
        }
    }

    /// A hole may be a number that was withdrawn, so holes are offered last.
    fn narrow_to(&mut self, vendor: &str) {
        self.blocks.retain(|block| {
            block
                .owner
                .as_ref()
                .is_some_and(|owner| owner.eq_ignore_ascii_case(vendor))
        });
        let first_hole = || {
            self.blocks
                .iter()
                .find_map(|block| Some(block.holes.first()?.start))
        };
        self.next_free = self
            .blocks
            .iter()
            .find_map(|block| block.next_free)
            .or_else(first_hole);
    }
}

impl BlockUse {
    fn new(start: u32, end: u32, state: State, used: &[u32]) -> Self {
        let used = &used
            [used.partition_point(|&slot| slot < start)..used.partition_point(|&slot| slot <= end)];
        let mut holes = Vec::new();
        let mut next = start;
        for &slot in used {
            if next < slot {
                holes.push(Run {
                    start: next,
                    end: slot - 1,
                });
            }
            next = slot.saturating_add(1);
        }
        let free = u64::from(end - start) + 1 - used.len() as u64;
        Self {
            start,
            end,
            state,
            owner: None,
            used: used.len(),
            free,
            holes,
            next_free: if used.last() == Some(&end) {
                None
            } else {
                Some(next)
            },
        }
    }

    fn label(&self) -> &str {
        match self.state {
            State::Reserved => self.owner.as_deref().unwrap_or_default(),
            State::Free => "(free)",
            State::Padding => "(padding)",
            State::Undeclared => "(not in spir-v.xml)",
        }
    }
}

impl std::fmt::Display for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&if self.start == self.end {
            self.start.to_string()
        } else {
            format!("{}..{}", self.start, self.end)
        })
    }
}
