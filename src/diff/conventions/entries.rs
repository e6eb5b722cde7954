//! Conventions for core's new instructions and enumerants.

use foldhash::HashSet;

use crate::base::source::{Name, Span};
use crate::base::text::{clip, join};
use crate::diagnostic::catalogue::*;
use crate::diagnostic::{Finding, Rule};
use crate::diff::change::{Change, KindChange};
use crate::model::grammar::{Entry, Version, extension_tag as tag, write};
use crate::model::manifest::final_capitals;
use crate::model::registry::usage::Usage;
use crate::model::registry::{List, Registry};
use crate::model::reservations::{Block, Space};

/// Below this, an extension's own kind counts from zero. Above, a value comes of a vendor's block.
const FIRST_RESERVED_VALUE: u32 = 4096;

/// What the checks of all new entries share.
pub(super) struct Context<'a> {
    pub registry: &'a Registry,
    usage: Usage<'a>,

    /// The places of the new entries.
    added: HashSet<Span>,
    /// The kinds that have no entry in any SPIR-V version, and so belong to extensions.
    extension_kinds: HashSet<&'a str>,
    /// Those of them in which no name has a suffix.
    plain_kinds: HashSet<&'a str>,
    /// The starts of the blocks that come with the change, by space.
    new_blocks: HashSet<(&'a str, u32)>,
    /// For each block, the capitals that end the names of its old entries.
    old_suffixes: HashSet<(Span, &'a str)>,
}

impl Context<'_> {
    pub fn is_new(&self, entry: &Entry) -> bool {
        self.added.contains(&entry.span)
    }
}

/// A new entry of core.
pub(super) struct Newcomer<'a> {
    pub context: &'a Context<'a>,
    pub list: List<'a>,
    pub entry: &'a Entry,
}

pub fn review(changes: &[Change], registry: &Registry) -> Vec<Finding> {
    let mut added: Vec<(List, &Entry)> = changes.iter().filter_map(Change::core_addition).collect();
    for change in changes {
        if let Change::Kind(unit, KindChange::Added(kind)) = *change
            && unit.scope.is_current_core()
        {
            added.extend(
                kind.enumerants
                    .entries
                    .iter()
                    .map(|entry| (List::of_kind(unit, kind), entry)),
            );
        }
    }
    // The empty mask is there in every kind, and needs nothing.
    added.retain(|(list, entry)| entry.number.value != 0 || !list.of.is_mask());
    if added.is_empty() {
        return Vec::new();
    }
    let edition = registry.current();
    let is_released = |entry: &Entry| {
        entry.number.value != 0 && matches!(entry.first_version(), Some(Version::Release(..)))
    };
    let kinds = edition.core().merged.kinds.iter();
    let extension_kinds = kinds.filter(|kind| !kind.enumerants.entries.iter().any(is_released));
    let has_suffix = |entry: &Entry| registry.manifest.vendors.suffix_of(&entry.name).is_some();
    let plain_kinds = extension_kinds.clone().filter(|kind| {
        let entries = &kind.enumerants.entries;
        entries.len() > 1 && !entries.iter().any(has_suffix)
    });
    let places: HashSet<Span> = added.iter().map(|(_, entry)| entry.span).collect();
    let mut old_suffixes = HashSet::default();
    for list in edition.core().merged_lists() {
        for entry in list
            .table
            .entries
            .iter()
            .filter(|entry| !places.contains(&entry.span))
        {
            old_suffixes.extend(
                place(registry, list, entry)
                    .map(|(_, block)| (block.span, final_capitals(&entry.name))),
            );
        }
    }
    let context = &Context {
        registry,
        usage: Usage::of(registry),

        added: places,
        extension_kinds: extension_kinds.map(|kind| kind.name.as_str()).collect(),
        plain_kinds: plain_kinds.map(|kind| kind.name.as_str()).collect(),
        new_blocks: changes
            .iter()
            .filter_map(Change::new_block)
            .map(|block| (block.space.as_str(), block.start))
            .collect(),
        old_suffixes,
    };
    let findings = added.into_iter().flat_map(|(list, entry)| {
        let new = Newcomer {
            context,
            list,
            entry,
        };
        [
            new.class(),
            new.version(),
            new.guard(),
            new.suffix(),
            new.block(),
            new.capability(),
            new.result(),
            new.operand_kinds(),
            new.parameters(),
        ]
    });
    findings.flatten().collect()
}

impl<'a> Newcomer<'a> {
    pub fn breaks(
        &self,
        rule: &'static Rule,
        span: Span,
        what: &str,
        help: impl Into<String>,
    ) -> Option<Finding> {
        let (list, name) = (self.list, &self.entry.name);
        let mut finding = rule
            .at(span, format!("{} {what}", list.show(name)))
            .help(help);
        finding.detail.values = Some([String::new(), write::line(self.entry, list.of)]);
        Some(finding.entry(list.path(name)).names(None, Some(name)))
    }

    pub fn enablers(&self) -> impl Iterator<Item = &'a Entry> {
        self.context
            .registry
            .current()
            .enablers(self.list, self.entry)
    }

    /// Whether it is numbered within an extension's own kind, and so needs no block and no guard.
    fn counts_from_zero(&self) -> bool {
        self.list.kind().is_some_and(|kind| {
            self.context.extension_kinds.contains(kind.name.as_str())
                && (kind.is_mask() || self.entry.number.value < FIRST_RESERVED_VALUE)
        })
    }

    fn class(&self) -> Option<Finding> {
        let class = self.entry.class.as_ref()?;
        let mut rules = self.context.registry.manifest.conventions.classes.iter();
        let (start, allowed) =
            rules.rfind(|(start, _)| self.entry.name.starts_with(start.as_str()))?;
        if allowed.iter().any(|name| *name == class.value) {
            return None;
        }
        let what = format!(
            "is named {}…, but is in the class {}",
            clip(start),
            clip(class)
        );
        self.breaks(
            &TYPE_CLASS,
            class.span,
            &what,
            format!("use {}", clip(&join(allowed, " or "))),
        )
    }

    fn version(&self) -> Option<Finding> {
        let version = self
            .entry
            .version
            .filter(|version| version.value != Version::Reserved)?;
        let help = "write \"version\" : \"None\"";
        let is_unreleased =
            |capability: &Entry| capability.first_version() == Some(Version::Reserved);
        if self.enablers().next().is_some() && self.enablers().all(is_unreleased) {
            let what =
                format!("has version {version}, but no capability that enables it has a version");
            return self.breaks(&VERSION_WITHOUT_CAPABILITY, version.span, &what, help);
        }
        let what = format!(
            "has the suffix {} and the core version {version}",
            self.known_suffix()?
        );
        self.breaks(
            &SUFFIX_IN_CORE,
            version.span,
            &what,
            format!("{help}, or drop the suffix"),
        )
    }

    fn guard(&self) -> Option<Finding> {
        let entry = self.entry;
        let advice = "guard it with a capability, and name the extension on that capability alone";
        match (entry.extensions.first(), entry.capabilities.is_empty()) {
            _ if self.list.is_capabilities() => None,
            (Some(name), true) => self.breaks(
                &EXTENSION_WITHOUT_CAPABILITY,
                name.span,
                "names an extension and no capability",
                advice,
            ),
            (Some(name), false) => self.breaks(
                &EXTENSION_BESIDE_CAPABILITY,
                name.span,
                "names both a capability and an extension",
                "delete `extensions`, and name the extension on the capability alone",
            ),
            // For an instruction, that is an error of `check`.
            (None, true)
                if !self.list.of.is_instructions()
                    && entry.first_version() == Some(Version::Reserved)
                    && !self.counts_from_zero() =>
            {
                self.breaks(
                    &UNGUARDED_ENUMERANT,
                    entry.name.span,
                    "has version None, and nothing enables it",
                    advice,
                )
            }
            (None, _) => None,
        }
    }

    /// Its own extensions, and those of the capabilities that come with it.
    fn extensions(&self) -> impl Iterator<Item = &'a Name> {
        let is_new = |capability: &Entry| self.context.is_new(capability);
        let edition = self.context.registry.current();
        edition
            .extensions_of(self.list, self.entry, is_new)
            .into_iter()
    }

    /// A suffix that the built-in facts, its extension or the owner of its block makes known.
    pub fn known_suffix(&self) -> Option<String> {
        let name = &self.entry.name;
        let owner = place(self.context.registry, self.list, self.entry)
            .and_then(|(_, block)| block.owner())
            .map(str::to_uppercase);
        let others = self
            .extensions()
            .map(|extension| tag(extension).to_owned())
            .chain(owner);
        let stated = self
            .context
            .registry
            .manifest
            .vendors
            .suffix_of(name)
            .map(str::to_owned);
        stated
            .into_iter()
            .chain(others)
            .find(|suffix| !suffix.is_empty() && name.ends_with(suffix))
    }

    fn suffix(&self) -> Option<Finding> {
        let (name, vendors) = (&self.entry.name, &self.context.registry.manifest.vendors);
        let extension = self.extensions().next();
        let ends_in_capitals = !final_capitals(name).is_empty();
        let is_like_its_kin = self
            .list
            .kind_name()
            .is_some_and(|kind| self.context.plain_kinds.contains(kind));
        let suffix = match self.known_suffix() {
            Some(suffix) => suffix,
            None if self.entry.first_version() != Some(Version::Reserved) => return None,
            None if is_like_its_kin => return None,
            // With no extension to tell, capitals are taken for a vendor's that is not known.
            None if ends_in_capitals && extension.is_none() => return None,
            None => {
                let tag = extension.map_or("the extension's tag", |extension| tag(extension));
                let help = format!(
                    "end the name in {}, or give it the version that has it",
                    clip(tag)
                );
                return self.breaks(
                    &MISSING_SUFFIX,
                    name.span,
                    "has version None and no suffix",
                    help,
                );
            }
        };
        if self
            .extensions()
            .any(|extension| vendors.resolve(tag(extension)) == vendors.resolve(&suffix))
        {
            return None;
        }
        let what = format!(
            "has the suffix {suffix}, but comes from {}",
            clip(extension?)
        );
        let finding = self.breaks(
            &SUFFIX_MISMATCH,
            name.span,
            &what,
            format!("end the name in {}", clip(tag(extension?))),
        )?;
        Some(finding.related(extension?.span, "its extension"))
    }

    /// Whether it takes the next value of a kind that has never had one from a vendor's block.
    fn continues_a_small_kind(&self) -> bool {
        let (table, value) = (self.list.table, self.entry.number.value);
        self.list.kind().is_some_and(|kind| !kind.is_mask())
            && table
                .entries
                .last()
                .is_some_and(|last| last.number.value < FIRST_RESERVED_VALUE)
            && value
                .checked_sub(1)
                .is_some_and(|before| table.numbered(before).is_some())
    }

    /// A suffix that the facts do not know: its extension's tag or, with no extension, any capitals.
    fn unknown_suffix(&self) -> Option<&'a str> {
        let name = self.entry.name.as_str();
        if self.extensions().next().is_none()
            && self.entry.first_version() == Some(Version::Reserved)
        {
            return Some(final_capitals(name)).filter(|capitals| !capitals.is_empty());
        }
        self.extensions()
            .map(|extension| tag(extension))
            .find(|tag| !tag.is_empty() && name.ends_with(tag))
    }

    /// Whether a vendor that is known only by its suffix seems to be the block's owner.
    fn may_own(&self, suffix: &str, block: &Block) -> bool {
        let letters: String = block
            .owner()
            .unwrap_or_default()
            .to_uppercase()
            .matches(char::is_alphanumeric)
            .collect();
        let context = self.context;
        letters.starts_with(suffix)
            || context
                .new_blocks
                .contains(&(block.space.as_str(), block.start))
            || context.old_suffixes.contains(&(block.span, suffix))
    }

    fn block(&self) -> Option<Finding> {
        let (registry, name) = (self.context.registry, &self.entry.name);
        let (space, block) =
            place(registry, self.list, self.entry).filter(|(_, block)| block.owner().is_some())?;
        let vendors = &registry.manifest.vendors;
        let named_after = || {
            space
                .blocks
                .iter()
                .filter_map(Block::owner)
                .find(|owner| name.ends_with(&owner.to_uppercase()))
        };
        let (vendor, is_known) = match vendors.suffix_of(name) {
            Some(_) => (vendors.owner_of(name)?, true),
            None => match named_after() {
                Some(owner) => (owner, true),
                None => (
                    self.unknown_suffix()
                        .filter(|suffix| !self.may_own(suffix, block))?,
                    false,
                ),
            },
        };
        if block.belongs_to(vendor) || self.counts_from_zero() || self.continues_a_small_kind() {
            return None;
        }
        let used = self.context.usage.of_space(space.name);
        let next_free = |own: &Block| {
            let last = used[..used.partition_point(|&slot| slot <= own.end)].last();
            Some(last.map_or(0, |last| last + 1).max(own.start)).filter(|&next| next <= own.end)
        };
        let help = match space
            .blocks
            .iter()
            .filter(|own| own.belongs_to(vendor))
            .find_map(next_free)
        {
            Some(bit) if self.list.of.is_mask() => {
                format!("{}'s next free value is {:#06x}", clip(vendor), 1u64 << bit)
            }
            Some(number) => format!("{}'s next free number is {number}", clip(vendor)),
            None if !is_known => format!(
                "{vendor} has reserved nothing; `spvreg reserve --vendor {vendor}` takes a block. If the suffix is this owner's, say so under `vendors` in the manifest"
            ),
            None => format!(
                "{} has no free number here; `spvreg reserve` takes a block",
                clip(vendor)
            ),
        };
        let what = format!(
            "is {}'s, but its {} lies in {}",
            clip(vendor),
            self.list.number(self.entry),
            block.describe()
        );
        Some(
            self.breaks(&FOREIGN_BLOCK, self.entry.number.span, &what, help)?
                .related(block.span, "reserved here"),
        )
    }
}

fn place<'a>(registry: &'a Registry, list: List, entry: &Entry) -> Option<(Space<'a>, &'a Block)> {
    let space = registry.space_of(list)?;
    Some((space, space.block_at(list.of.slot(entry.number.value)?)?))
}
