//! Which numbers are used and which are free, block by block.

mod svg;
#[cfg(feature = "cli")]
mod text;

use std::collections::BTreeMap;

use serde::Serialize;

pub use svg::svg;
#[cfg(feature = "cli")]
pub use text::text;

use crate::base::error::{Result, bail};
use crate::base::text::{advise_choice, nearest};
use crate::model::grammar::Kind;
use crate::model::registry::{List, Registry};
use crate::model::reservations::{BLOCK_SIZE, Block, ENUMERANTS, GENERATORS, OPCODES, slot};

/// The sorted slots that core takes in each space of spir-v.xml.
pub struct Usage<'a>(BTreeMap<&'a str, Vec<u32>>);

impl<'a> Usage<'a> {
    pub fn of(registry: &'a Registry) -> Self {
        let mut spaces: BTreeMap<&str, Vec<u32>> = BTreeMap::new();
        for list in registry.current().core().merged_lists() {
            if let Some(space) = registry
                .reservations
                .space_of(list.kind, &registry.manifest)
            {
                spaces.entry(space.name).or_default().extend(slots(list));
            }
        }
        for slots in spaces.values_mut() {
            slots.sort_unstable();
            slots.dedup();
        }
        Self(spaces)
    }

    pub fn of_space(&self, name: &str) -> &[u32] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }
}

pub fn slots(list: List) -> Vec<u32> {
    list.table
        .entries
        .iter()
        .filter_map(|entry| slot(list.kind, entry.number.value))
        .collect()
}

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
    let usage = Usage::of(registry);
    let declared = |name: &str, used: &[u32]| {
        SpaceUse::declared(
            name,
            &registry.reservations.spaces[name],
            used,
            usage.of_space(name),
        )
    };
    let lists = || {
        registry
            .current()
            .units
            .iter()
            .flat_map(|unit| unit.merged_lists())
            .filter(|list| list.kind.is_none_or(Kind::is_enum))
    };
    let space_of = |list: &List| {
        list.unit
            .set
            .is_none()
            .then(|| {
                registry
                    .reservations
                    .space_of(list.kind, &registry.manifest)
            })
            .flatten()
    };
    let mut names: Vec<&str> = registry
        .reservations
        .spaces
        .keys()
        .map(|name| name.as_str())
        .collect();
    names.sort_by_key(|name| (*name != OPCODES, *name != ENUMERANTS, *name == GENERATORS));

    let mut spaces: Vec<SpaceUse> = match kind {
        None => {
            let undeclared = lists()
                .filter(|list| space_of(list).is_none())
                .map(SpaceUse::undeclared);
            let with_holes =
                undeclared.filter(|space| space.blocks.iter().any(|block| !block.holes.is_empty()));
            names
                .iter()
                .map(|name| declared(name, usage.of_space(name)))
                .chain(with_holes)
                .collect()
        }
        Some(kind) if names.contains(&kind) => vec![declared(kind, usage.of_space(kind))],
        Some(kind) => {
            let is_meant = |list: &List| {
                title(*list) == kind
                    || list
                        .kind
                        .map_or(kind == "Op" && list.unit.set.is_none(), |own| {
                            own.name.as_str() == kind
                        })
            };
            let survey = |list: List| match space_of(&list) {
                Some(space) => SpaceUse {
                    name: title(list),
                    ..declared(space.name, &slots(list))
                },
                None => SpaceUse::undeclared(list),
            };
            let spaces: Vec<_> = lists().filter(is_meant).map(survey).collect();
            if spaces.is_empty() {
                let titles: Vec<String> = lists().map(title).collect();
                let near = nearest(kind, titles.iter().map(|title| title.as_str()).chain(names));
                bail!(
                    "there is no number space `{kind}`; {}",
                    near.map_or(
                        "name `opcode`, `enumerant`, a kind or a set".into(),
                        |near| format!("did you mean `{near}`?")
                    )
                );
            }
            spaces
        }
    };
    if let Some(word) = vendor {
        let blocks = registry.reservations.spaces.values().flatten();
        let owners: std::collections::BTreeSet<&str> = blocks.filter_map(Block::owner).collect();
        let is_owner = |name: &&str| owners.iter().any(|owner| owner.eq_ignore_ascii_case(name));
        let Some(vendor) = [word, registry.manifest.vendors.resolve(word)]
            .into_iter()
            .find(is_owner)
        else {
            bail!(
                "`{word}` has no reservation; {}",
                advise_choice(word, owners.iter().copied())
            );
        };
        spaces.iter_mut().for_each(|space| space.narrow_to(vendor));
        spaces.retain(|space| {
            !space.blocks.is_empty() || (space.next_free_block.is_some() && !space.bits)
        });
    }
    Ok(Gaps { spaces })
}

fn title(list: List) -> String {
    match (list.kind, &list.unit.set) {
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
        let size = if name == OPCODES || name == ENUMERANTS {
            BLOCK_SIZE
        } else {
            1
        };
        let room = |block: &Block| {
            let start = block.start.checked_next_multiple_of(size)?;
            start
                .checked_add(size - 1)
                .filter(|&end| end <= block.end)
                .map(|end| Run { start, end })
        };
        Self {
            name: name.to_owned(),
            bits: size == 1 && name != GENERATORS,
            blocks: blocks
                .iter()
                .filter(|block| name != GENERATORS || block.is_free())
                .map(survey)
                .collect(),
            next_free: None,
            next_free_block: blocks.iter().filter(|block| block.is_free()).find_map(room),
        }
    }

    fn undeclared(list: List) -> Self {
        let used = slots(list);
        let bits = list.kind.is_some_and(Kind::is_mask);
        let end = if bits {
            u32::BITS - 1
        } else {
            used.last().map_or(0, |last| last + 1)
        };
        let start = used.first().copied().filter(|_| !bits).unwrap_or(0);
        Self {
            name: title(list),
            bits,
            blocks: vec![BlockUse::new(start, end, State::Undeclared, &used)],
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
            holes.extend((next < slot).then(|| Run {
                start: next,
                end: slot - 1,
            }));
            next = slot + 1;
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
            next_free: (next <= end).then_some(next),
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
