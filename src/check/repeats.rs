//! Two entries with one number: a copy, an alias of the old dialect, or a clash.

use foldhash::HashSet;

use crate::base::edit::Edit;
use crate::base::source::Name;
use crate::base::text::clip;
use crate::diagnostic::catalogue::{
    DUPLICATE_ENTRY, DUPLICATE_NAME, DUPLICATE_OPCODE, DUPLICATE_VALUE, OLD_STYLE_ALIAS,
};
use crate::diagnostic::{Finding, Fix, Outputs, Rule};
use crate::json::edit::{extend_list, remove_item};
use crate::model::grammar::{Entry, TableOf, Unread, Version};
use crate::model::registry::{Edition, List, Registry, Unit};

pub struct Repeat<'a> {
    pub list: List<'a>,
    /// The entry that the number is taken to belong to.
    pub owner: &'a Entry,
    pub intruder: &'a Entry,
    pub registry: &'a Registry,
    pub unread: &'a Unread,
}

impl Repeat<'_> {
    /// A finding whose message goes on from the intruder's name. `None` for an alias in the dialect
    /// that writes them so. `is_adjacent`: the intruder follows an entry with its number.
    pub fn judge(&self, edition: &Edition, is_adjacent: bool) -> Option<Finding> {
        let (owner, intruder) = (self.owner, self.intruder);
        let is_unread = |entry: &Entry| self.unread.faulty_operands.contains(&entry.span);
        let may_be_alias = owner.same_operands(intruder) || is_unread(owner) || is_unread(intruder);
        let lists_aliases = |unit: &Unit| unit.files[0].lists_aliases();
        if owner.name.value == intruder.name.value {
            Some(self.doubled())
        } else if may_be_alias && !lists_aliases(self.list.unit) && !lists_aliases(edition.core()) {
            None
        } else if may_be_alias && is_adjacent {
            Some(self.old_style_alias())
        } else {
            Some(self.clash())
        }
    }

    /// `remark` is shown at the owner's number.
    fn finding(&self, rule: &'static Rule, what: String, remark: &str) -> Finding {
        let finding = rule.at(self.intruder.number.span, what);
        finding.related(self.owner.number.span, remark)
    }

    fn is_in_one_file(&self) -> bool {
        self.owner.span.file == self.intruder.span.file
    }

    fn doubled(&self) -> Finding {
        let sources = &self.registry.sources;
        let [first, second] = [self.owner, self.intruder]
            .map(|entry| serde_json::from_str::<serde_json::Value>(sources.text(entry.span)).ok());
        let about = |rule, how: &str| {
            let what = format!("({}) stands twice, {how}", self.list.number(self.intruder));
            self.finding(rule, what, "it also stands here")
        };
        if first.is_none() || first != second {
            about(&DUPLICATE_NAME, "and the two differ").help("merge them into one entry")
        } else if self.is_in_one_file() {
            about(&DUPLICATE_ENTRY, "alike in every field")
                .help("delete the copy; `spvreg check --fix` does that")
                .fix([remove_item(sources, self.intruder.span)])
        } else {
            about(&DUPLICATE_ENTRY, "alike in every field").help("delete the copy")
        }
    }

    fn old_style_alias(&self) -> Finding {
        let what = format!(
            "repeats the {} and the operands of {}, as an alias of the old dialect does",
            self.list.number(self.intruder),
            self.list.show(&self.owner.name)
        );
        let [owner, intruder] = [self.owner, self.intruder].map(|entry| clip(&entry.name));
        let help = format!(
            "if it is an alias, delete it and add \"{intruder}\" to the `aliases` of {owner}; if not, give it a free number"
        );
        let mut finding = self.finding(&OLD_STYLE_ALIAS, what, "the entry that it repeats");
        let can_fold = self.list.unit.files[0].lists_aliases() && self.folds_without_loss();
        finding.detail.fix = Fix {
            edits: if can_fold { self.fold() } else { Vec::new() },
            #[cfg(feature = "cli")]
            is_unsafe: !self.is_surely_an_alias(),
        };
        finding.help(help)
    }

    /// Two capabilities that imply different things may well be two capabilities.
    #[cfg(feature = "cli")]
    fn is_surely_an_alias(&self) -> bool {
        let [first, second] = [self.owner, self.intruder]
            .map(|entry| HashSet::from_iter(entry.capabilities.iter().map(Name::as_str)));
        let suffixes = self.registry.manifest.vendors.known_suffixes();
        suffixes.differ_by_suffix(&self.owner.name, &self.intruder.name)
            && (!self.list.is_capabilities() || first == second)
    }

    /// Whether the two capabilities, taken as one, would imply themselves.
    fn would_make_a_cycle(&self) -> bool {
        let capabilities = &self.registry.current().capabilities;
        capabilities.named(&self.owner.name).is_some_and(|merged| {
            let implied = capabilities.implied_by(merged);
            implied.iter().any(|other| other.span == merged.span)
        })
    }

    /// Whether one entry with the lists of both says all that the two said, and nothing wrong.
    fn folds_without_loss(&self) -> bool {
        let (list, owner) = (self.list, self.owner);
        let Entry {
            span,
            capabilities,
            class,
            version,
            last_version,
            provisional,
            // `fold` merges these lists.
            name: _,
            aliases: _,
            extensions: _,
            // The two entries agree in these, or one would not be a repeat of the other.
            number: _,
            operands: _,
            overlay_aliases: _,
        } = self.intruder;
        let keeps_capabilities = if list.is_capabilities() {
            !self.would_make_a_cycle()
        } else {
            owner.capabilities.is_empty() == capabilities.is_empty()
        };
        self.is_in_one_file()
            && owner.span < *span
            && !self.unread.is_partly_read(list.of, owner)
            && keeps_capabilities
            && owner.first_version().unwrap_or(Version::FIRST)
                <= version.map_or(Version::FIRST, |version| version.value)
            && owner.class.as_deref() == class.as_deref()
            && owner.final_version() == last_version.map(|version| version.value)
            && owner.provisional == *provisional
    }

    /// Gives the owner the intruder's names, capabilities and extensions, and removes the intruder.
    fn fold(&self) -> Vec<Edit> {
        let (sources, entries) = (&self.registry.sources, [self.owner, self.intruder]);
        let lists: [(&str, [Vec<&Name>; 2]); 3] = [
            ("aliases", entries.map(|it| it.names().collect())),
            (
                "capabilities",
                entries.map(|it| it.capabilities.iter().collect()),
            ),
            (
                "extensions",
                entries.map(|it| it.extensions.iter().collect()),
            ),
        ];
        let mut edits = Vec::new();
        for (key, [known, more]) in lists {
            let known = HashSet::from_iter(known.into_iter().map(Name::as_str));
            let mut missing = Vec::from_iter(more.into_iter().map(Name::as_str));
            missing.retain(|name| !known.contains(name));
            edits.extend(extend_list(sources, self.owner.span, key, &missing));
        }
        edits.push(remove_item(sources, self.intruder.span));
        edits
    }

    fn clash(&self) -> Finding {
        let (list, owner, intruder) = (self.list, self.owner, self.intruder);
        let rule = match list.of {
            TableOf::Instructions => &DUPLICATE_OPCODE,
            TableOf::Kind(_) => &DUPLICATE_VALUE,
        };
        let (number, name) = (list.number(intruder), list.show(&owner.name));
        let what = format!("takes {number}, which belongs to {name}");
        let finding = self.finding(rule, what, &format!("{name} is defined here"));
        let advice = "give it a free number (`spvreg gaps`)";
        if owner.same_operands(intruder) {
            let name = clip(&owner.name);
            let help = format!("{advice}; if it is an alias, list it in the `aliases` of {name}");
            return finding.help(help).leaves(Outputs::Sound);
        }
        let [own, other] = [intruder, owner].map(Entry::signature);
        let help = format!("{advice}; it is no alias, as it takes {own} and not {other}");
        finding.help(help)
    }
}
