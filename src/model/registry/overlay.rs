//! Compares an overlay's fragment with what upstream has published since.

use foldhash::HashMap;

use super::{List, Unit};
use crate::base::source::Name;
use crate::base::text::{clip, join};
use crate::diagnostic::catalogue::{
    OVERLAY_CLASH, OVERLAY_PUBLISHED, OVERLAY_RENAMED, UNUSED_INPUT,
};
use crate::diagnostic::{Finding, Outputs};
use crate::model::grammar::{Entry, ExtraAliases, Grammar, Kind, Table, TableOf, Unread, Version};

const PUBLISHED_HERE: &str = "published here";
const DELETE_YOURS: &str = "delete yours from the overlay";

/// Takes out of `fragment` what upstream has too, and says what to do about each.
pub fn reconcile(
    unit: &Unit,
    known: &HashMap<&str, &Kind>,
    fragment: &mut Grammar,
    unread: &mut Unread,
) -> Vec<Finding> {
    let upstream = &unit.files[0];
    let instructions = unit.list(TableOf::Instructions, &upstream.instructions);
    let mut findings = Upstream::new(instructions).reconcile(&mut fragment.instructions, unread);
    for kind in &mut fragment.kinds {
        let Some(&theirs) = known.get(kind.name.as_str()) else {
            continue;
        };
        let adds_enumerants = !kind.enumerants.entries.is_empty();
        if kind.category != theirs.category || (adds_enumerants && !theirs.is_enum()) {
            let (name, category) = (clip(&kind.name), theirs.category.name());
            let message = format!("{name} is a {category} upstream, but not in the overlay");
            let finding = OVERLAY_CLASH.at(kind.name.span, message);
            let finding = finding.related(theirs.name.span, PUBLISHED_HERE);
            findings.push(finding.help("rename your kind"));
            kind.enumerants = Table::default();
            kind.category = theirs.category;
        }
        if theirs.span.file == upstream.span.file {
            let enumerants = List::of_kind(unit, theirs);
            findings.extend(Upstream::new(enumerants).reconcile(&mut kind.enumerants, unread));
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
        let entries = || list.table.iter().rev();
        let names =
            entries().flat_map(|entry| entry.names().map(move |name| (name.as_str(), entry)));
        Self {
            list,
            by_number: entries().map(|entry| (entry.number.value, entry)).collect(),
            by_name: names.collect(),
        }
    }

    fn reconcile(&self, ours: &mut Table, unread: &mut Unread) -> Vec<Finding> {
        let mut findings = Vec::new();
        for entry in std::mem::take(ours.entries_mut()) {
            let namesake = self.by_name.get(entry.name.as_str());
            let Some(&theirs) = namesake.or(self.by_number.get(&entry.number.value)) else {
                ours.entries_mut().push(entry);
                continue;
            };
            let is_same = namesake.is_some() && theirs.number.value == entry.number.value;
            // A private header gives only names and numbers, so an entry with no operands may
            // still be upstream's.
            let is_bare = entry.operands.is_empty();
            let fits = is_bare || entry.same_operands(theirs);
            if is_same && fits && !entry.aliases.is_empty() {
                findings.extend(self.unused_fields(&entry, theirs));
                let Entry { name, aliases, .. } = entry;
                ours.extra_aliases.push(ExtraAliases { name, aliases });
                continue;
            } else if namesake.is_none() && is_bare && self.has_an_alias_of(&entry) {
                // The alias is reported as published below, and the other names stay.
                let (name, aliases) = (theirs.name.clone(), entry.names().cloned().collect());
                ours.extra_aliases.push(ExtraAliases { name, aliases });
                continue;
            }
            let may_fit = fits || unread.faulty_operands.contains(&entry.span);
            let finding = match namesake {
                Some(_) if !is_same => self.renumbered(&entry, theirs),
                Some(_) if may_fit => published(&entry, theirs),
                None if entry.same_operands(theirs) => self.renamed(&entry, theirs),
                _ => self.clash(&entry, theirs),
            };
            let finding = finding.about(self.list, &entry.name);
            findings.push(finding.related(theirs.name.span, PUBLISHED_HERE));
            let is_private = |name: &&Name| !self.by_name.contains_key(name.as_str());
            let left_out = &mut unread.table_mut(self.list.of.name()).unnumbered;
            left_out.extend(entry.names().filter(is_private).cloned());
        }
        for extra in &mut ours.extra_aliases {
            findings.extend(self.drop_published_aliases(extra));
        }
        findings
    }

    /// Whether upstream has this name, and for this number.
    fn has(&self, name: &str, number: u32) -> bool {
        let namesake = self.by_name.get(name);
        namesake.is_some_and(|theirs| theirs.number.value == number)
    }

    fn has_an_alias_of(&self, ours: &Entry) -> bool {
        let number = ours.number.value;
        ours.aliases.iter().any(|alias| self.has(alias, number))
    }

    /// An overlay may repeat upstream's entry to give it aliases. Whatever else it changes there
    /// has no effect.
    fn unused_fields(&self, ours: &Entry, theirs: &Entry) -> Option<Finding> {
        let Entry {
            capabilities,
            extensions,
            class,
            version,
            last_version,
            provisional,
            // The first four have been compared already, and the others are not keys.
            name: _,
            number: _,
            operands: _,
            aliases: _,
            span: _,
            overlay_aliases: _,
        } = ours;
        let adds = |ours: &[Name], theirs: &[Name]| {
            let is_theirs = |name: &Name| theirs.iter().any(|it| it.value == name.value);
            !ours.iter().all(is_theirs)
        };
        let their_version = theirs.first_version().unwrap_or(Version::FIRST);
        let moves_class = class.is_some() && class.as_deref() != theirs.class.as_deref();
        let moves_first = version.is_some_and(|it| it.value != their_version);
        let moves_last = last_version.is_some_and(|it| Some(it.value) != theirs.final_version());
        let fields = [
            ("`capabilities`", adds(capabilities, &theirs.capabilities)),
            ("`extensions`", adds(extensions, &theirs.extensions)),
            ("`class`", moves_class),
            ("`version`", moves_first),
            ("`lastVersion`", moves_last),
            ("`provisional`", *provisional && !theirs.provisional),
        ];
        let changed = fields.iter().filter(|(_, differs)| *differs);
        let keys = join(changed.map(|(key, _)| key), " and ");
        if keys.is_empty() {
            return None;
        }
        let name = self.list.show(&ours.name);
        let message = format!(
            "an overlay adds only aliases to {name}, so what it says under {keys} has no effect"
        );
        let finding = UNUSED_INPUT.at(ours.name.span, message);
        let finding = finding.help("keep only the name and `aliases`");
        Some(self.pointing_upstream(finding, &ours.name, theirs))
    }

    fn drop_published_aliases(&self, extra: &mut ExtraAliases) -> Vec<Finding> {
        let Some(target) = self.by_name.get(extra.name.as_str()) else {
            return Vec::new();
        };
        let is_published = |alias: &mut Name| self.has(alias, target.number.value);
        let report = |alias: Name| {
            let name = self.list.show(&alias);
            let message = format!("the alias {name} is now published upstream");
            let finding = OVERLAY_PUBLISHED.at(alias.span, message);
            self.pointing_upstream(finding.help(DELETE_YOURS), &alias, target)
        };
        let published = extra.aliases.extract_if(.., is_published);
        published.map(report).collect()
    }

    fn pointing_upstream(&self, finding: Finding, name: &str, theirs: &Entry) -> Finding {
        let finding = finding.entry(self.list.path(name));
        finding.related(theirs.name.span, PUBLISHED_HERE)
    }

    fn renumbered(&self, ours: &Entry, theirs: &Entry) -> Finding {
        let [own, other] = [ours, theirs].map(|entry| self.list.number(entry));
        let what = format!("has {own} in the overlay, but upstream gives that name {other}");
        let help = "delete yours and rebuild the modules that use it, or rename it";
        OVERLAY_CLASH.at(ours.number.span, what).help(help)
    }

    /// The JSON with which an overlay keeps our name as an alias of their entry.
    fn alias_record(&self, ours: &Entry, theirs: &Entry) -> String {
        let key = self.list.of.name_key();
        let (old_name, new_name) = (clip(&ours.name), clip(&theirs.name));
        format!("{{ \"{key}\" : \"{new_name}\", \"aliases\" : [ \"{old_name}\" ] }}")
    }

    fn renamed(&self, ours: &Entry, theirs: &Entry) -> Finding {
        let (name, number) = (clip(&theirs.name), self.list.number(ours));
        let what = format!(
            "is now published upstream, renamed to {name}: both have {number} and the same operands"
        );
        let help = format!(
            "keep your name as an alias, by replacing the entry with {}; \
             if the two mean different things, renumber yours",
            self.alias_record(ours, theirs)
        );
        let finding = OVERLAY_RENAMED.at(ours.name.span, what);
        finding.help(help).leaves(Outputs::Incomplete)
    }

    fn clash(&self, ours: &Entry, theirs: &Entry) -> Finding {
        let message = format!(
            "clashes with upstream's {}: both have {}, but yours takes {} and theirs {}",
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

fn published(ours: &Entry, theirs: &Entry) -> Finding {
    let shared = match ours.same_operands(theirs) {
        true => "name, number and operands",
        false => "name and number",
    };
    let what = format!("is now published upstream, identical in {shared}");
    let finding = OVERLAY_PUBLISHED.at(ours.name.span, what);
    finding.help(DELETE_YOURS)
}
