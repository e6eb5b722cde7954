//! Conventions that catch an entry which was pasted from its neighbour, and not fully adapted.

use super::entries::NewEntry;
use crate::base::text::{clip, join};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{
    BORROWED_CAPABILITY, CAPABILITY_PARAMETER, ENUM_FOR_ID, UNUSUAL_RESULT,
};
use crate::model::grammar::{Entry, RESULT_ID, RESULT_TYPE, extension_tag};
use crate::model::reservations::BLOCK_SIZE;

impl NewEntry<'_> {
    /// An extension's entry is enabled by a capability of that extension.
    pub(super) fn capability(&self) -> Option<Finding> {
        let entry = self.entry;
        let first = self.enablers().next().and(entry.capabilities.first())?;
        let has_own_means =
            !entry.extensions.is_empty() || self.enablers().any(|it| self.is_new(it));
        if !self.is_unreleased() || has_own_means {
            return None;
        }
        let vendors = &self.registry.manifest.vendors;
        let owner = self.known_suffix();
        let owner = owner.as_deref().map(|suffix| vendors.resolve(suffix));
        let is_of_its_vendor = |capability: &Entry| {
            let mut tags = capability.extensions.iter().map(|it| extension_tag(it));
            tags.any(|tag| owner.is_none_or(|owner| vendors.resolve(tag) == owner))
        };
        let own = self.new_capability(is_of_its_vendor);
        if own.is_none() && self.enablers().any(is_of_its_vendor) {
            return None;
        }
        let listed = clip(&join(&entry.capabilities, " or "));
        let what = format!("is enabled only by {listed}, which its extension does not bring");
        let help = match own {
            Some(own) => format!("did you mean the new capability {}?", clip(&own.name)),
            None => "name a capability of the entry's own extension".to_owned(),
        };
        Some(BORROWED_CAPABILITY.at(first.span, what).help(help))
    }

    /// The capability that the entry most likely should have: a new one, if the change brings just
    /// one extension of the entry's vendor. But an entry that is numbered far from all of that
    /// extension is a late addition to an older one.
    fn new_capability(&self, is_of_its_vendor: impl Fn(&Entry) -> bool) -> Option<&Entry> {
        let edition = self.registry.current();
        let all = edition.capabilities.all().iter();
        let new = Vec::from_iter(all.filter(|it| self.is_new(it) && is_of_its_vendor(it)));
        let first = new.first()?;
        let extension = &first.extensions[0].value;
        let is_one_extension = new.iter().all(|it| it.extensions[0].value == *extension);
        let siblings = self.list.table.iter().filter(|it| {
            self.is_new(it) && edition.enablers(self.list, it).any(|it| self.is_new(it))
        });
        let block = |entry: &Entry| entry.number.value / BLOCK_SIZE;
        let mut of_the_extension = siblings.chain(new.iter().copied());
        let is_near =
            self.list.of.is_mask() || of_the_extension.any(|it| block(it) == block(self.entry));
        (is_one_extension && is_near).then_some(first)
    }

    /// The facts name families of instructions, such as `OpType…`, whose results are alike.
    pub(super) fn result(&self) -> Option<Finding> {
        let (name, conventions) = (&self.entry.name, &self.registry.manifest.conventions);
        let (start, _) = conventions.family_of(name)?;
        if !self.list.of.is_instructions() || conventions.is_continuation(name) {
            return None;
        }
        let result = |entry: &Entry| match [RESULT_TYPE, RESULT_ID].map(|it| entry.has_operand(it))
        {
            [true, _] => "a result type",
            [false, true] => "a result and no result type",
            [false, false] => "no result",
        };
        let instructions = self.list.table.iter();
        let family = instructions.filter(|it| it.name.starts_with(start));
        let has_old_members = !family.clone().all(|it| self.is_new(it));
        let models = family.filter(|it| !(has_old_members && self.is_new(it)));
        let (own, results) = (result(self.entry), Vec::from_iter(models.map(result)));
        let is_usual =
            |one: &&&str| results.iter().filter(|it| it == one).count() * 2 > results.len();
        let usual = results.iter().find(is_usual).filter(|it| **it != own)?;
        let start = clip(start);
        let what = format!("has {own}, but most {start}… instructions have {usual}");
        let help = format!("give it {usual}");
        Some(UNUSUAL_RESULT.at(name.span, what).help(help))
    }

    /// Where the grammar has both `Scope` and `IdScope`, a module gives the value by an id.
    pub(super) fn operand_kinds(&self) -> Option<Finding> {
        let core = self.list.unit;
        let mut kinds = self.entry.operands.iter().map(|operand| &operand.kind);
        let (kind, by_id) = kinds.find_map(|it| Some((it, core.kind(&format!("Id{it}"))?)))?;
        let what = format!("takes a {} as a literal", clip(kind));
        let help = format!("write {}", clip(&by_id.name));
        Some(ENUM_FOR_ID.at(kind.span, what).help(help))
    }

    pub(super) fn parameters(&self) -> Option<Finding> {
        let first = self.entry.operands.first()?;
        let what = "has a parameter, which no other capability has";
        let finding = CAPABILITY_PARAMETER.at(first.kind.span, what);
        let help = "delete `parameters`";
        self.list.is_capabilities().then(|| finding.help(help))
    }
}
