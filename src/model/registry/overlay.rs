//! Compares an overlay's fragment with what upstream has published since.

use foldhash::{HashMap, HashSet};

use super::{List, Unit};
use crate::base::source::Name;
use crate::base::text::clip;
use crate::diagnostic::catalogue::{
    OVERLAY_CLASH, OVERLAY_PUBLISHED, OVERLAY_RENAMED, UNUSED_INPUT,
};
use crate::diagnostic::{Finding, Harm};
use crate::model::grammar::keys::NAME;
use crate::model::grammar::{Damage, Entry, ExtraAliases, Grammar, Kind, Table, TableOf, Version};

/// Takes out of `fragment` what upstream has too, and says what to do about each.
pub fn reconcile(
    unit: &Unit,
    known: &HashMap<&str, &Kind>,
    fragment: &mut Grammar,
    damage: &mut Damage,
) -> Vec<Finding> {
    let upstream = &unit.files[0];
    let instructions = unit.list(TableOf::Instructions, &upstream.instructions);
    let mut findings = Upstream::new(instructions).reconcile(&mut fragment.instructions, damage);
    for kind in &mut fragment.kinds {
        let Some(&theirs) = known.get(kind.name.as_str()) else {
            continue;
        };
        let adds_enumerants = !kind.enumerants.entries.is_empty();
        if kind.category != theirs.category || (adds_enumerants && !theirs.is_enum()) {
            let message = format!(
                "{} is a {} upstream, but not in the overlay",
                clip(&kind.name),
                theirs.category.name()
            );
            let finding = OVERLAY_CLASH.at(kind.name.span, message);
            findings.push(
                finding
                    .related(theirs.name.span, "published here")
                    .help("rename your kind"),
            );
            kind.enumerants = Table::default();
            kind.category = theirs.category;
        }
        if theirs.span.file == upstream.span.file {
            let enumerants = List::of_kind(unit, theirs);
            findings.extend(Upstream::new(enumerants).reconcile(&mut kind.enumerants, damage));
        }
    }
    findings
}

/// One published table.
struct Upstream<'a> {
    list: List<'a>,
    by_number: HashMap<u32, &'a Entry>,
    by_name: HashMap<&'a str, &'a Entry>,
}

impl<'a> Upstream<'a> {
    fn new(list: List<'a>) -> Self {
        // In reverse, so that the first of a repeated number or name counts.
        let entries = || list.table.entries.iter().rev();
        let names =
            entries().flat_map(|entry| entry.names().map(move |name| (name.as_str(), entry)));
        Self {
            list,
            by_number: entries().map(|entry| (entry.number.value, entry)).collect(),
            by_name: names.collect(),
        }
    }

    fn reconcile(&self, ours: &mut Table, damage: &mut Damage) -> Vec<Finding> {
        let mut findings = Vec::new();
        for entry in std::mem::take(ours.entries_mut()) {
            let namesake = self.by_name.get(entry.name.as_str());
            let Some(&theirs) = namesake.or(self.by_number.get(&entry.number.value)) else {
                ours.entries_mut().push(entry);
                continue;
            };
            let is_same = namesake.is_some() && theirs.number.value == entry.number.value;
            if is_same
                && !entry.aliases.is_empty()
                && (entry.operands.is_empty() || entry.same_operands(theirs))
            {
                findings.extend(self.unused_fields(&entry, theirs));
                ours.extra_aliases.push(ExtraAliases {
                    name: entry.name,
                    aliases: entry.aliases,
                });
                continue;
            }
            // A private header gives names and numbers only, so no operands are not other operands.
            let is_bare = entry.operands.is_empty();
            if namesake.is_none() && is_bare && self.has_an_alias_of(&entry) {
                // The alias is reported as published below, and the other names stay.
                ours.extra_aliases.push(ExtraAliases {
                    name: theirs.name.clone(),
                    aliases: entry.names().cloned().collect(),
                });
                continue;
            }
            let fits = is_bare || entry.same_operands(theirs) || damage.has_faulty_operands(&entry);
            let finding = match namesake {
                Some(_) if !is_same => self.renumbered(&entry, theirs),
                Some(_) if fits => self.published(&entry, theirs),
                None if entry.same_operands(theirs) => self.renamed(&entry, theirs),
                _ => self.clash(&entry, theirs),
            };
            findings.push(self.about(finding, &entry.name, theirs));
            let private_names = entry
                .names()
                .filter(|name| !self.by_name.contains_key(name.as_str()));

            damage
                .table_mut(self.list.of.name())
                .unnumbered
                .extend(private_names.cloned());
        }
        for extra in &mut ours.extra_aliases {
            findings.extend(self.drop_published_aliases(extra));
        }
        findings
    }

    fn has_an_alias_of(&self, ours: &Entry) -> bool {
        let mut namesakes = ours
            .aliases
            .iter()
            .filter_map(|alias| self.by_name.get(alias.as_str()));
        namesakes.any(|theirs| theirs.number.value == ours.number.value)
    }

    /// Of an entry that repeats upstream's to give it aliases: what else it says, and upstream does not.
    fn unused_fields(&self, ours: &Entry, theirs: &Entry) -> Option<Finding> {
        let adds = |ours: &[Name], theirs: &[Name]| {
            let known: HashSet<&str> = theirs.iter().map(Name::as_str).collect();
            ours.iter().any(|name| !known.contains(name.as_str()))
        };
        let Entry {
            capabilities,
            extensions,
            class,
            version,
            last_version,
            provisional,
            // These are upstream's, but for the aliases, which count.
            name: _,
            number: _,
            operands: _,
            aliases: _,
            span: _,
            overlay_aliases: _,
        } = ours;
        let their_version = theirs.first_version().unwrap_or(Version::FIRST);
        let fields = [
            ("`capabilities`", adds(capabilities, &theirs.capabilities)),
            ("`extensions`", adds(extensions, &theirs.extensions)),
            (
                "`class`",
                class.is_some() && class.as_deref() != theirs.class.as_deref(),
            ),
            (
                "`version`",
                version.is_some_and(|it| it.value != their_version),
            ),
            (
                "`lastVersion`",
                last_version.is_some_and(|it| Some(it.value) != theirs.final_version()),
            ),
            ("`provisional`", *provisional && !theirs.provisional),
        ];
        let keys: Vec<&str> = fields
            .into_iter()
            .filter(|(_, differs)| *differs)
            .map(|(key, _)| key)
            .collect();
        if keys.is_empty() {
            return None;
        }
        let message = format!(
            "an overlay adds only aliases to {}, so what it says under {} has no effect",
            self.list.show(&ours.name),
            keys.join(" and ")
        );
        let finding = UNUSED_INPUT
            .at(ours.name.span, message)
            .help("keep only the name and `aliases`");
        Some(self.about(finding, &ours.name, theirs))
    }

    fn drop_published_aliases(&self, extra: &mut ExtraAliases) -> Vec<Finding> {
        let Some(target) = self.by_name.get(extra.name.as_str()) else {
            return Vec::new();
        };
        let is_published = |alias: &mut Name| {
            self.by_name
                .get(alias.as_str())
                .is_some_and(|theirs| theirs.number.value == target.number.value)
        };
        let report = |alias: Name| {
            let message = format!(
                "the alias {} is now published upstream",
                self.list.show(&alias)
            );
            let finding = OVERLAY_PUBLISHED
                .at(alias.span, message)
                .help("delete yours from the overlay");
            self.about(finding, &alias, target)
        };
        extra
            .aliases
            .extract_if(.., is_published)
            .map(report)
            .collect()
    }

    fn about(&self, finding: Finding, name: &str, theirs: &Entry) -> Finding {
        finding
            .entry(self.list.path(name))
            .related(theirs.name.span, "published here")
    }

    fn renumbered(&self, ours: &Entry, theirs: &Entry) -> Finding {
        let message = format!(
            "{} has {} in the overlay, but upstream gives that name {}",
            self.list.show(&ours.name),
            self.list.number(ours),
            self.list.number(theirs)
        );
        OVERLAY_CLASH
            .at(ours.number.span, message)
            .help("delete yours and rebuild the modules that use it, or rename it")
    }

    fn published(&self, ours: &Entry, theirs: &Entry) -> Finding {
        let shared = if ours.same_operands(theirs) {
            "name, number and operands"
        } else {
            "name and number"
        };
        let message = format!(
            "{} is now published upstream, identical in {shared}",
            self.list.show(&ours.name)
        );
        OVERLAY_PUBLISHED
            .at(ours.name.span, message)
            .help("delete yours from the overlay")
    }

    /// What keeps our name as an alias of their entry.
    fn alias_record(&self, ours: &Entry, theirs: &Entry) -> String {
        let key = self.list.of.keys()[NAME].0;
        let (old_name, new_name) = (clip(&ours.name), clip(&theirs.name));
        format!("{{ \"{key}\" : \"{new_name}\", \"aliases\" : [ \"{old_name}\" ] }}")
    }

    fn renamed(&self, ours: &Entry, theirs: &Entry) -> Finding {
        let message = format!(
            "{} is now published upstream, renamed to {}: both have {} and the same operands",
            self.list.show(&ours.name),
            clip(&theirs.name),
            self.list.number(ours)
        );
        let help = format!(
            "keep your name as an alias, by replacing the entry with {}; \
             if the two mean different things, renumber yours",
            self.alias_record(ours, theirs)
        );
        OVERLAY_RENAMED
            .at(ours.name.span, message)
            .help(help)
            .harm(Harm::Omission)
    }

    fn clash(&self, ours: &Entry, theirs: &Entry) -> Finding {
        let message = format!(
            "{} clashes with upstream's {}: both have {}, but yours takes {} and theirs {}",
            self.list.show(&ours.name),
            clip(&theirs.name),
            self.list.number(ours),
            ours.signature(),
            theirs.signature()
        );
        let mut help = "move yours to a free number in your own block (`spvreg gaps --vendor NAME`), or delete it".to_owned();
        if ours.operands.is_empty() {
            let record = self.alias_record(ours, theirs);
            help = format!(
                "if it is the same entry with its operands left out, replace it with {record}; if not, {help}"
            );
        }
        OVERLAY_CLASH.at(ours.number.span, message).help(help)
    }
}
