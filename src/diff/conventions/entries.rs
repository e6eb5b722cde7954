//! Conventions for core's new instructions and enumerants.

use foldhash::HashSet;

use crate::base::source::{Name, Span};
use crate::base::text::{clip, join};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::*;
use crate::diff::change::Change;
use crate::model::grammar::{Entry, Version, extension_tag as tag};
use crate::model::manifest::final_capitals;
use crate::model::registry::usage::Usage;
use crate::model::registry::{List, Registry};
use crate::model::reservations::{Block, Space};

/// Below this, an extension's own kind counts from zero. Above, a value comes of a vendor's block.
const FIRST_RESERVED_VALUE: u32 = 4096;

/// A new entry of core. The message of each check goes on from the entry's name.
pub(super) struct NewEntry<'a> {
    pub registry: &'a Registry,
    pub changes: &'a [Change<'a>],
    /// The spans of all new entries.
    pub added: &'a HashSet<Span>,
    pub list: List<'a>,
    pub entry: &'a Entry,
}

impl<'a> NewEntry<'a> {
    pub fn is_new(&self, entry: &Entry) -> bool {
        self.added.contains(&entry.span)
    }

    pub fn enablers(&self) -> impl Iterator<Item = &'a Entry> {
        self.registry.current().enablers(self.list, self.entry)
    }

    pub fn is_unreleased(&self) -> bool {
        self.entry.first_version() == Some(Version::Reserved)
    }

    /// Whether its kind has no entry in any version of SPIR-V, and so belongs to an extension.
    fn is_of_an_extensions_kind(&self) -> bool {
        let is_released = |entry: &Entry| {
            entry.number.value != 0 && matches!(entry.first_version(), Some(Version::Release(..)))
        };
        !self.list.of.is_instructions() && !self.list.table.iter().any(is_released)
    }

    /// Whether it is numbered within an extension's own kind, and so needs no block and no guard.
    fn counts_from_zero(&self) -> bool {
        self.is_of_an_extensions_kind()
            && (self.list.of.is_mask() || self.entry.number.value < FIRST_RESERVED_VALUE)
    }

    pub fn class(&self) -> Option<Finding> {
        let class = self.entry.class.as_ref()?;
        let conventions = &self.registry.manifest.conventions;
        let (start, allowed) = conventions.family_of(&self.entry.name)?;
        let (start, own) = (clip(start), clip(class));
        let what = format!("is named {start}…, but is in the class {own}");
        let help = format!("use {}", clip(&join(allowed, " or ")));
        (!allowed.contains(&class.to_string())).then(|| TYPE_CLASS.at(class.span, what).help(help))
    }

    pub fn version(&self) -> Option<Finding> {
        let version = self.entry.version.filter(|_| !self.is_unreleased())?;
        let help = "write \"version\" : \"None\"";
        let is_unreleased = |it: &Entry| it.first_version() == Some(Version::Reserved);
        if self.enablers().next().is_some() && self.enablers().all(is_unreleased) {
            let what =
                format!("has version {version}, but no capability that enables it has a version");
            return Some(VERSION_WITHOUT_CAPABILITY.at(version.span, what).help(help));
        }
        let suffix = self.known_suffix()?;
        let what = format!("has the suffix {suffix} and the core version {version}");
        let help = format!("{help}, or drop the suffix");
        Some(SUFFIX_IN_CORE.at(version.span, what).help(help))
    }

    pub fn guard(&self) -> Option<Finding> {
        let entry = self.entry;
        let advice = "guard it with a capability, and name the extension on that capability alone";
        match (entry.extensions.first(), entry.capabilities.is_empty()) {
            _ if self.list.is_capabilities() => None,
            (Some(name), true) => {
                let what = "names an extension and no capability";
                Some(
                    EXTENSION_WITHOUT_CAPABILITY
                        .at(name.span, what)
                        .help(advice),
                )
            }
            (Some(name), false) => {
                let what = "names both a capability and an extension";
                let help = "delete `extensions`, and name the extension on the capability alone";
                Some(EXTENSION_BESIDE_CAPABILITY.at(name.span, what).help(help))
            }
            // An instruction that nothing enables is an error of `check`.
            _ if self.list.of.is_instructions() => None,
            (None, true) if self.is_unreleased() && !self.counts_from_zero() => {
                let what = "has version None, and nothing enables it";
                Some(UNGUARDED_ENUMERANT.at(entry.name.span, what).help(advice))
            }
            (None, _) => None,
        }
    }

    /// The entry's own extensions, and those of its capabilities that are new too.
    fn extensions(&self) -> Vec<&'a Name> {
        let edition = self.registry.current();
        edition.extensions_of(self.list, self.entry, |it| self.is_new(it))
    }

    /// The suffix of the name, if the facts know it, or it is the tag of the entry's extension, or
    /// the name of its block's owner.
    pub fn known_suffix(&self) -> Option<String> {
        let name = &self.entry.name;
        let block = self.registry.block_of(self.list, self.entry);
        let owner = block.and_then(|(_, block)| Some(block.owner()?.to_uppercase()));
        let known = self.registry.manifest.vendors.suffix_of(name).into_iter();
        let tags = self.extensions().into_iter().map(|it| tag(it));
        let mut candidates = known.chain(tags).map(str::to_owned).chain(owner);
        candidates.find(|suffix| !suffix.is_empty() && name.ends_with(suffix))
    }

    pub fn suffix(&self) -> Option<Finding> {
        let Some(suffix) = self.known_suffix() else {
            return self.missing_suffix();
        };
        let (extensions, vendors) = (self.extensions(), &self.registry.manifest.vendors);
        let fits = |extension: &&Name| vendors.resolve(tag(extension)) == vendors.resolve(&suffix);
        let extension = extensions
            .first()
            .filter(|_| !extensions.iter().any(fits))?;
        let what = format!(
            "has the suffix {suffix}, but comes from {}",
            clip(extension)
        );
        let help = format!("end the name in {}", clip(tag(extension)));
        let finding = SUFFIX_MISMATCH.at(self.entry.name.span, what).help(help);
        Some(finding.related(extension.span, "its extension"))
    }

    fn missing_suffix(&self) -> Option<Finding> {
        let (name, siblings) = (&self.entry.name, &self.list.table.entries);
        let has_suffix = |it: &Entry| self.registry.manifest.vendors.suffix_of(&it.name).is_some();
        let is_like_its_siblings = self.is_of_an_extensions_kind()
            && siblings.len() > 1
            && !siblings.iter().any(has_suffix);
        let tag = match self.extensions().first() {
            _ if !self.is_unreleased() || is_like_its_siblings => return None,
            Some(extension) => clip(tag(extension)),
            // With no extension to tell, any capitals are taken for an unknown vendor's suffix.
            None if !final_capitals(name).is_empty() => return None,
            None => "the extension's tag".to_owned(),
        };
        let help = format!("end the name in {tag}, or give it the version that has it");
        let finding = MISSING_SUFFIX.at(name.span, "has version None and no suffix");
        Some(finding.help(help))
    }

    /// Whether it takes the next value of a kind that has never had one from a vendor's block.
    fn continues_a_small_kind(&self) -> bool {
        let (table, previous) = (self.list.table, self.entry.number.value.checked_sub(1));
        self.list.kind().is_some_and(|kind| !kind.is_mask())
            && table
                .iter()
                .all(|it| it.number.value < FIRST_RESERVED_VALUE)
            && previous.is_some_and(|value| table.numbered(value).is_some())
    }

    /// A suffix that the facts do not know: its extension's tag or, with no extension, any capitals.
    fn unknown_suffix(&self) -> Option<&'a str> {
        let (name, extensions) = (self.entry.name.as_str(), self.extensions());
        if extensions.is_empty() && self.is_unreleased() {
            return Some(final_capitals(name)).filter(|capitals| !capitals.is_empty());
        }
        let mut tags = extensions.into_iter().map(|extension| tag(extension));
        tags.find(|tag| !tag.is_empty() && name.ends_with(tag))
    }

    /// Whether a vendor that is known only by its suffix seems to be the block's owner: its name
    /// starts so, or the block comes with this change, or an old entry of the block has the suffix.
    fn may_own(&self, suffix: &str, block: &Block) -> bool {
        let owner = block.owner().unwrap_or_default().to_uppercase();
        let mut new_blocks = self.changes.iter().filter_map(Change::new_block);
        let is_a_precedent = |(list, entry): (List, &Entry)| {
            let is_here = |(_, own): (Space, &Block)| own.span == block.span;
            final_capitals(&entry.name) == suffix
                && !self.is_new(entry)
                && self.registry.block_of(list, entry).is_some_and(is_here)
        };
        String::from_iter(owner.matches(char::is_alphanumeric)).starts_with(suffix)
            || new_blocks.any(|new| new.span == block.span)
            || self.list.unit.merged_entries().any(is_a_precedent)
    }

    pub fn block(&self) -> Option<Finding> {
        let (name, vendors) = (&self.entry.name, &self.registry.manifest.vendors);
        let (space, block) = self.registry.block_of(self.list, self.entry)?;
        block.owner()?;
        let mut owners = space.blocks.iter().filter_map(Block::owner);
        let known = match vendors.suffix_of(name) {
            Some(_) => Some(vendors.owner_of(name)?),
            None => owners.find(|owner| name.ends_with(&owner.to_uppercase())),
        };
        let vendor =
            known.or_else(|| self.unknown_suffix().filter(|it| !self.may_own(it, block)))?;
        if block.belongs_to(vendor) || self.counts_from_zero() || self.continues_a_small_kind() {
            return None;
        }
        let shown = clip(vendor);
        let help = match self.next_free(space, vendor) {
            Some(bit) if self.list.of.is_mask() => {
                format!("{shown}'s next free value is {:#06x}", 1u64 << bit)
            }
            Some(number) => format!("{shown}'s next free number is {number}"),
            None if known.is_none() => format!(
                "{vendor} has reserved nothing; `spvreg reserve --vendor {vendor}` takes a block. If the suffix is this owner's, say so under `vendors` in the manifest"
            ),
            None => format!("{shown} has no free number here; `spvreg reserve` takes a block"),
        };
        let (number, place) = (self.list.number(self.entry), block.describe());
        let what = format!("is {shown}'s, but its {number} lies in {place}");
        let finding = FOREIGN_BLOCK.at(self.entry.number.span, what).help(help);
        Some(finding.related(block.span, "reserved here"))
    }

    /// The slot after the last used one, in the first of the vendor's blocks that has room there.
    fn next_free(&self, space: Space, vendor: &str) -> Option<u32> {
        let usage = Usage::of(self.registry);
        let mut blocks = space.blocks.iter().filter(|own| own.belongs_to(vendor));
        blocks.find_map(|own| {
            let mut used = usage.of_space(space.name).iter();
            let last = used.rfind(|&&slot| own.contains(slot));
            Some(last.map_or(own.start, |last| last + 1)).filter(|&next| next <= own.end)
        })
    }
}
