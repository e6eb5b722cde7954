//! Two entries with one number: a copy, an alias of the old dialect, or a clash.

#[cfg(feature = "cli")]
use std::collections::BTreeSet;

use foldhash::HashSet;

use crate::base::edit::Edit;
use crate::base::source::Name;
use crate::base::text::clip;
use crate::diagnostic::catalogue::{
    DUPLICATE_ENTRY, DUPLICATE_NAME, DUPLICATE_OPCODE, DUPLICATE_VALUE, OLD_STYLE_ALIAS,
};
use crate::diagnostic::{Finding, Fix, Harm};
use crate::json::edit::{extend_list, remove_item};
use crate::model::grammar::{Damage, Entry, Version};
use crate::model::registry::{List, Registry};

#[derive(Clone, Copy)]
pub struct Dialect {
    pub file_lists_aliases: bool,
    pub core_lists_aliases: bool,
}

pub struct Repeat<'a> {
    pub list: List<'a>,
    pub owner: &'a Entry,
    pub intruder: &'a Entry,
    /// The intruder stands right after an entry with its number.
    pub is_adjacent: bool,
    pub registry: &'a Registry,
    pub damage: &'a Damage,
}

impl Repeat<'_> {
    /// `None` for an alias in the dialect that writes them so.
    pub fn judge(&self, dialect: Dialect) -> Option<Finding> {
        let Self {
            owner,
            intruder,
            damage,
            ..
        } = *self;
        let may_be_alias = owner.same_operands(intruder)
            || damage.has_faulty_operands(owner)
            || damage.has_faulty_operands(intruder);
        if owner.name.value == intruder.name.value {
            Some(self.doubled())
        } else if may_be_alias && !dialect.file_lists_aliases && !dialect.core_lists_aliases {
            None
        } else if may_be_alias && self.is_adjacent {
            Some(self.old_style_alias(dialect))
        } else {
            Some(self.clash())
        }
    }

    fn is_in_one_file(&self) -> bool {
        self.owner.span.file == self.intruder.span.file
    }

    fn doubled(&self) -> Finding {
        let Self {
            list,
            owner,
            intruder,
            registry,
            ..
        } = *self;
        let fields = |entry: &Entry| {
            serde_json::from_str::<serde_json::Value>(registry.sources.text(entry.span)).ok()
        };
        let about = |rule: &'static crate::diagnostic::Rule, how: &str| {
            let message = format!(
                "{} ({}) stands twice, {how}",
                list.show(&intruder.name),
                list.number(intruder)
            );
            rule.at(intruder.number.span, message)
                .related(owner.number.span, "it also stands here")
        };
        if fields(owner).is_none() || fields(owner) != fields(intruder) {
            about(&DUPLICATE_NAME, "and the two differ").help("merge them into one entry")
        } else if self.is_in_one_file() {
            about(&DUPLICATE_ENTRY, "alike in every field")
                .help("delete the copy; `spvreg check --fix` does that")
                .fix([remove_item(&registry.sources, intruder.span)])
        } else {
            about(&DUPLICATE_ENTRY, "alike in every field").help("delete the copy")
        }
    }

    fn old_style_alias(&self, dialect: Dialect) -> Finding {
        let Self {
            list,
            owner,
            intruder,
            ..
        } = *self;
        let message = format!(
            "{} repeats the {} and the operands of {}, as an alias of the old dialect does",
            list.show(&intruder.name),
            list.number(intruder),
            list.show(&owner.name)
        );
        let help = format!(
            "if it is an alias, delete it and add \"{}\" to the `aliases` of {}; if not, give it a free number",
            clip(&intruder.name),
            clip(&owner.name)
        );
        let finding = OLD_STYLE_ALIAS.at(intruder.number.span, message).help(help);
        let mut finding = finding.related(owner.number.span, "the entry that it repeats");
        finding.detail.fix = Fix {
            edits: if dialect.file_lists_aliases && self.folds_without_loss() {
                self.fold()
            } else {
                Vec::new()
            },
            #[cfg(feature = "cli")]
            is_unsafe: !self
                .registry
                .manifest
                .vendors
                .known_suffixes()
                .differ_by_suffix(&owner.name, &intruder.name)
                || self.imply_other_things(),
        };
        finding
    }

    /// Two capabilities that do may well be two.
    #[cfg(feature = "cli")]
    fn imply_other_things(&self) -> bool {
        let implied = |entry: &Entry| {
            BTreeSet::from_iter(entry.capabilities.iter().map(|name| name.value.clone()))
        };
        self.list.is_capabilities() && implied(self.owner) != implied(self.intruder)
    }

    /// Whether the two capabilities, taken as one, would imply themselves.
    fn would_make_a_cycle(&self) -> bool {
        let capabilities = &self.registry.current().capabilities;
        let merged = capabilities.named(&self.owner.name);
        merged.is_some_and(|it| {
            capabilities
                .implied_by(it)
                .iter()
                .any(|other| other.span == it.span)
        })
    }

    /// Whether uniting the lists says all that the two entries said, and nothing wrong.
    fn folds_without_loss(&self) -> bool {
        let Self {
            list,
            owner,
            intruder,
            damage,
            ..
        } = *self;
        let Entry {
            span,
            capabilities,
            class,
            version,
            last_version,
            provisional,
            // `fold` unites these.
            name: _,
            aliases: _,
            extensions: _,
            // These are the same, or it would be no repeat.
            number: _,
            operands: _,
            overlay_aliases: _,
        } = intruder;
        let keeps_gate = if list.is_capabilities() {
            !self.would_make_a_cycle()
        } else {
            owner.capabilities.is_empty() == capabilities.is_empty()
        };
        self.is_in_one_file()
            && owner.span < *span
            && !damage.is_partly_read(list.of, owner)
            && keeps_gate
            && owner.first_version().unwrap_or(Version::FIRST)
                <= version.map_or(Version::FIRST, |version| version.value)
            && owner.class.as_deref() == class.as_deref()
            && owner.final_version() == last_version.map(|version| version.value)
            && owner.provisional == *provisional
    }

    fn fold(&self) -> Vec<Edit> {
        let Self {
            owner,
            intruder,
            registry,
            ..
        } = *self;
        let lists: [(&str, Vec<&Name>, Vec<&Name>); 3] = [
            (
                "aliases",
                owner.names().collect(),
                intruder.names().collect(),
            ),
            (
                "capabilities",
                owner.capabilities.iter().collect(),
                intruder.capabilities.iter().collect(),
            ),
            (
                "extensions",
                owner.extensions.iter().collect(),
                intruder.extensions.iter().collect(),
            ),
        ];
        let mut edits = Vec::new();
        for (key, known, more) in lists {
            let known: HashSet<&str> = known.into_iter().map(Name::as_str).collect();
            let missing: Vec<&str> = more
                .into_iter()
                .map(Name::as_str)
                .filter(|name| !known.contains(name))
                .collect();
            edits.extend(extend_list(&registry.sources, owner.span, key, &missing));
        }
        edits.push(remove_item(&registry.sources, intruder.span));
        edits
    }

    fn clash(&self) -> Finding {
        let Self {
            list,
            owner,
            intruder,
            ..
        } = *self;
        let rule = if !list.of.is_instructions() {
            &DUPLICATE_VALUE
        } else {
            &DUPLICATE_OPCODE
        };
        let (harm, rest) = if owner.same_operands(intruder) {
            (
                Harm::None,
                format!(
                    "if it is an alias, list it in the `aliases` of {}",
                    clip(&owner.name)
                ),
            )
        } else {
            (
                Harm::Fatal,
                format!(
                    "it is no alias, as it takes {} and not {}",
                    intruder.signature(),
                    owner.signature()
                ),
            )
        };
        let owner_name = list.show(&owner.name);
        let message = format!(
            "{} takes {}, which belongs to {owner_name}",
            list.show(&intruder.name),
            list.number(intruder)
        );
        rule.at(intruder.number.span, message)
            .related(owner.number.span, format!("{owner_name} is defined here"))
            .help(format!("give it a free number (`spvreg gaps`); {rest}"))
            .harm(harm)
    }
}
