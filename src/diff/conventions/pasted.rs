//! Conventions that catch an entry which was pasted from its neighbour, and not fully adapted.

use super::entries::Newcomer;
use crate::base::text::{clip, join};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{
    BORROWED_CAPABILITY, CAPABILITY_PARAMETER, ENUM_FOR_ID, UNUSUAL_RESULT,
};
use crate::model::grammar::{Entry, RESULT_ID, RESULT_TYPE, Version, extension_tag};
use crate::model::reservations::BLOCK_SIZE;

impl Newcomer<'_> {
    /// An extension's entry is enabled by a capability of that extension.
    pub(super) fn capability(&self) -> Option<Finding> {
        let (entry, context) = (self.entry, self.context);
        let first = self.enablers().next().and(entry.capabilities.first())?;
        if entry.first_version() != Some(Version::Reserved)
            || !entry.extensions.is_empty()
            || self.enablers().any(|it| context.is_new(it))
        {
            return None;
        }
        let vendors = &context.registry.manifest.vendors;
        let owner = self.known_suffix();
        let owner = owner.as_deref().map(|suffix| vendors.resolve(suffix));
        let is_of_its_vendor = |capability: &Entry| {
            let mut tags = capability.extensions.iter().map(|it| extension_tag(it));
            tags.any(|tag| owner.is_none_or(|owner| vendors.resolve(tag) == owner))
        };
        let own = self.capability_of_the_change(is_of_its_vendor);
        if own.is_none() && self.enablers().any(is_of_its_vendor) {
            return None;
        }
        let what = format!(
            "is enabled only by {}, which its extension does not bring",
            clip(&join(&entry.capabilities, " or "))
        );
        let help = match own {
            Some(own) => format!("did you mean the new capability {}?", clip(&own.name)),
            None => "name a capability of the entry's own extension".to_owned(),
        };
        self.breaks(&BORROWED_CAPABILITY, first.span, &what, help)
    }

    /// If the change brings one extension of the entry's vendor, a capability of it. But an entry
    /// that is numbered away from all of that extension is a late addition to an older one.
    fn capability_of_the_change(
        &self,
        is_of_its_vendor: impl Fn(&Entry) -> bool,
    ) -> Option<&Entry> {
        let (context, edition) = (self.context, self.context.registry.current());
        let all = edition.capabilities.all().iter();
        let new = Vec::from_iter(all.filter(|it| context.is_new(it) && is_of_its_vendor(it)));
        let first = new.first()?;
        let is_one_extension = new
            .iter()
            .all(|it| it.extensions[0].value == first.extensions[0].value);
        let siblings = self.list.table.entries.iter().filter(|it| {
            context.is_new(it) && edition.enablers(self.list, it).any(|it| context.is_new(it))
        });
        let block = |entry: &Entry| entry.number.value / BLOCK_SIZE;
        let is_near = self.list.of.is_mask()
            || siblings
                .chain(new.iter().copied())
                .any(|it| block(it) == block(self.entry));
        (is_one_extension && is_near).then_some(first)
    }

    /// The facts name families of instructions, such as `OpType…`, whose results are alike.
    pub(super) fn result(&self) -> Option<Finding> {
        let (name, conventions) = (
            &self.entry.name,
            &self.context.registry.manifest.conventions,
        );
        let start = conventions
            .classes
            .keys()
            .rfind(|start| name.starts_with(*start))?;
        if !self.list.of.is_instructions()
            || conventions.continuations.iter().any(|it| name.contains(it))
        {
            return None;
        }
        let result = |entry: &Entry| match [RESULT_TYPE, RESULT_ID].map(|it| entry.has_operand(it))
        {
            [true, _] => "a result type",
            [false, true] => "a result and no result type",
            [false, false] => "no result",
        };
        let family = self
            .list
            .table
            .entries
            .iter()
            .filter(|it| it.name.starts_with(start));
        let has_old_members = !family.clone().all(|it| self.context.is_new(it));
        let models = family.filter(|it| !(has_old_members && self.context.is_new(it)));
        let results = Vec::from_iter(models.map(result));
        let is_usual =
            |one: &&&str| results.iter().filter(|it| it == one).count() * 2 > results.len();
        let usual = results
            .iter()
            .find(is_usual)
            .filter(|it| **it != result(self.entry))?;
        let what = format!(
            "has {}, but most {}… instructions have {usual}",
            result(self.entry),
            clip(start)
        );
        self.breaks(
            &UNUSUAL_RESULT,
            name.span,
            &what,
            format!("give it {usual}"),
        )
    }

    /// Where the grammar has both `Scope` and `IdScope`, a module gives the value by an id.
    pub(super) fn operand_kinds(&self) -> Option<Finding> {
        let core = self.context.registry.current().core();
        let mut kinds = self.entry.operands.iter().map(|operand| &operand.kind);
        let (kind, by_id) = kinds.find_map(|it| Some((it, core.kind(&format!("Id{it}"))?)))?;
        let what = format!("takes a {} as a literal", clip(kind));
        self.breaks(
            &ENUM_FOR_ID,
            kind.span,
            &what,
            format!("write {}", clip(&by_id.name)),
        )
    }

    pub(super) fn parameters(&self) -> Option<Finding> {
        let first = self
            .entry
            .operands
            .first()
            .filter(|_| self.list.is_capabilities())?;
        let what = "has a parameter, which no other capability has";
        self.breaks(
            &CAPABILITY_PARAMETER,
            first.kind.span,
            what,
            "delete `parameters`",
        )
    }
}
