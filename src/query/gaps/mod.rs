//! Which numbers are used and which are free, block by block.

mod svg;
mod text;

use std::collections::BTreeSet;

use serde::Serialize;

pub use svg::svg;
pub use text::text;

use crate::base::error::{Result, bail};
use crate::base::text::{advise_choice, did_you_mean};
use crate::model::grammar::Kind;
use crate::model::registry::usage::{Published, Usage};
use crate::model::registry::{List, Registry};
use crate::model::reservations::{Block, GENERATORS, OPCODES, Space, block_step, holds_bits};

#[derive(Serialize)]
pub struct Gaps {
    spaces: Vec<SpaceUse>,
}

#[derive(Default, Serialize)]
struct SpaceUse {
    name: String,
    /// The numbers are bit indexes.
    bits: bool,
    blocks: Vec<BlockUse>,
    /// The next number for the vendor that was asked about.
    next_free: Option<u32>,
    next_free_block: Option<Run>,
}

#[derive(Serialize)]
struct BlockUse {
    #[serde(flatten)]
    range: Run,
    state: State,
    owner: Option<String>,
    used: usize,
    #[serde(skip)]
    used_runs: Vec<Run>,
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

/// A range of numbers, which includes its end.
#[derive(Clone, Copy, Serialize)]
struct Run {
    start: u32,
    end: u32,
}

/// `kind` narrows the survey to one number space, and `vendor` to one vendor's blocks.
pub fn survey(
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
        let declared = self.registry.reservations.names().map(|it| self.space(it));
        let others = self
            .lists()
            .filter(|it| self.registry.space_of(*it).is_none());
        let has_holes = |space: &SpaceUse| space.blocks.iter().any(|it| !it.holes.is_empty());
        Vec::from_iter(declared.chain(others.map(|list| self.table(list)).filter(has_holes)))
    }

    fn named(&self, name: &str) -> Result<Vec<SpaceUse>> {
        if self.registry.reservations.spaces.contains_key(name) {
            return Ok(vec![self.space(name)]);
        }
        let is_meant = |list: &List| {
            let of_core = list.unit.is_core().then_some("Op");
            title(*list) == name || list.kind_name().or(of_core) == Some(name)
        };
        let spaces = Vec::from_iter(self.lists().filter(is_meant).map(|list| self.table(list)));
        if spaces.is_empty() {
            let titles = Vec::from_iter(self.lists().map(title));
            let names = self.registry.reservations.names();
            let names = names.chain(titles.iter().map(String::as_str));
            let near = did_you_mean(name, names);
            let advice = near.unwrap_or("name `opcode`, `enumerant`, a kind or a set".into());
            bail!("there is no number space `{name}`; {advice}");
        }
        Ok(spaces)
    }

    fn lists(&self) -> impl Iterator<Item = List<'a>> {
        let lists = self.registry.current().lists();
        lists.filter(|list| list.kind().is_none_or(Kind::is_enum))
    }

    fn space(&self, name: &str) -> SpaceUse {
        self.declared(name, self.usage.of_space(name))
    }

    fn table(&self, list: List) -> SpaceUse {
        let used = self.published.slots(list);
        let space = match self.registry.space_of(list) {
            Some(space) => self.declared(space.name, &used),
            None => SpaceUse::undeclared(list.of.is_mask(), &used),
        };
        let name = title(list);
        SpaceUse { name, ..space }
    }

    /// A space of spir-v.xml, of which one kind or all kinds have the `used` numbers.
    fn declared(&self, name: &str, used: &[u32]) -> SpaceUse {
        let (blocks, taken) = (
            &self.registry.reservations.spaces[name],
            self.usage.of_space(name),
        );
        let survey = |block: &Block| {
            let state = match block.owner() {
                Some(_) => State::Reserved,
                None if block.is_free() => State::Free,
                None => State::Padding,
            };
            let range = Run::new(block.start, block.end);
            // Outside core's block, a new number should be one that no kind of the space has.
            let open = range.after(if block.start == 0 { used } else { taken });
            BlockUse {
                owner: block.owner().map(str::to_owned),
                next_free: open.map(|run| run.start),
                ..BlockUse::new(range, state, used)
            }
        };
        let room = next_free_run(Space { name, blocks }, taken, block_step(name));
        let shown = blocks
            .iter()
            .filter(|it| name != GENERATORS || it.is_free());
        SpaceUse {
            name: name.to_owned(),
            bits: holds_bits(name),
            blocks: shown.map(survey).collect(),
            next_free: None,
            next_free_block: room.map(|(start, end)| Run { start, end }),
        }
    }
}

/// `word` is a vendor's name, in any case, or its suffix.
fn owner_meant<'a>(registry: &'a Registry, word: &'a str) -> Result<&'a str> {
    let blocks = registry.reservations.spaces.values().flatten();
    let is_owner = |name: &&str| blocks.clone().any(|block| block.belongs_to(name));
    let names = [word, registry.manifest.vendors.resolve(word)];
    let Some(vendor) = names.into_iter().find(is_owner) else {
        let owners = BTreeSet::from_iter(blocks.filter_map(Block::owner));
        bail!(
            "`{word}` has no reservation; {}",
            advise_choice(word, owners)
        );
    };
    Ok(vendor)
}

/// The lowest `count` numbers in a row that no block and nothing in `taken` has, aligned as the
/// space asks.
pub fn next_free_run(space: Space, taken: &[u32], count: u32) -> Option<(u32, u32)> {
    let step = block_step(space.name);
    let mut free = space.blocks.iter().filter(|block| block.is_free());
    free.find_map(|block| {
        let mut start = block.start;
        loop {
            start = start.checked_next_multiple_of(step)?;
            let end = start.checked_add(count.checked_sub(1)?);
            let end = end.filter(|&end| end <= block.end)?;
            match Run::new(start, end).within(taken).last() {
                Some(slot) => start = slot.checked_add(1)?,
                None => return Some((start, end)),
            }
        }
    })
}

fn title(list: List) -> String {
    match (list.kind(), list.unit.set()) {
        (Some(kind), _) => format!("{}{}", list.unit.scope, kind.name),
        (None, Some(set)) => set.name.clone(),
        (None, None) => OPCODES.to_owned(),
    }
}

impl SpaceUse {
    /// A table that has no space in spir-v.xml. One block stands for the numbers in use.
    fn undeclared(bits: bool, used: &[u32]) -> Self {
        let range = match used.first().zip(used.last()) {
            _ if bits => Run::new(0, u32::BITS - 1),
            Some((&first, last)) => Run::new(first, last.saturating_add(1)),
            None => Run::new(0, 0),
        };
        Self {
            bits,
            blocks: vec![BlockUse::new(range, State::Undeclared, used)],
            ..Self::default()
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
        let is_vendor = |owner: &String| owner.eq_ignore_ascii_case(vendor);
        self.blocks.retain(|it| it.owner.iter().any(is_vendor));
        let open = self.blocks.iter().filter_map(|block| block.next_free);
        let holes = self.blocks.iter().flat_map(|block| &block.holes);
        self.next_free = open.chain(holes.map(|hole| hole.start)).next();
    }
}

impl BlockUse {
    fn new(range: Run, state: State, used: &[u32]) -> Self {
        let used = range.within(used);
        let (mut used_runs, mut holes, mut next) = (Vec::new(), Vec::new(), range.start);
        for run in used.chunk_by(|a, b| a + 1 == *b) {
            let run = Run::new(run[0], run[run.len() - 1]);
            holes.extend((next < run.start).then(|| Run::new(next, run.start - 1)));
            used_runs.push(run);
            next = run.end.saturating_add(1);
        }
        Self {
            range,
            state,
            owner: None,
            used: used.len(),
            used_runs,
            free: range.size() - used.len() as u64,
            holes,
            next_free: range.after(used).map(|run| run.start),
        }
    }

    /// The numbers from `next_free` to the block's end.
    fn open(&self) -> Option<Run> {
        Some(Run::new(self.next_free?, self.range.end))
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

impl Run {
    fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    fn size(self) -> u64 {
        u64::from(self.end - self.start) + 1
    }

    /// Those of the sorted numbers that lie in the run.
    fn within(self, numbers: &[u32]) -> &[u32] {
        let start = numbers.partition_point(|&it| it < self.start);
        &numbers[start..numbers.partition_point(|&it| it <= self.end)]
    }

    /// What is left of the run after the last of the sorted numbers that lies in it.
    fn after(self, numbers: &[u32]) -> Option<Self> {
        match self.within(numbers).last() {
            Some(&last) => (last < self.end).then(|| Self::new(last + 1, self.end)),
            None => Some(self),
        }
    }
}

impl std::fmt::Display for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.start == self.end {
            true => f.pad(&self.start.to_string()),
            false => f.pad(&format!("{}..{}", self.start, self.end)),
        }
    }
}
