//! Pairs up the entries of two tables and compares them.

use foldhash::{HashMap, HashSet};

use super::Comparison;
use crate::base::source::{Name, Span};
use crate::base::text::{clip, join};
use crate::diagnostic::catalogue::*;
use crate::diagnostic::{Finding, Rule};
use crate::model::grammar::{CAPABILITY, Entry, Quantifier, spell_number};
use crate::model::registry::List;

/// Finds the place of an old entry's partner among the new ones.
type Clue<'a> = &'a dyn Fn(&Entry) -> Option<usize>;

/// One entry before and after.
#[derive(Clone, Copy)]
struct Pair<'a> {
    list: List<'a>,
    old: &'a Entry,
    new: &'a Entry,
}

impl Pair<'_> {
    /// A change that names the entry as it is called now, and as it was.
    fn change(&self, rule: &'static Rule, span: Span, what: String) -> Finding {
        let formerly = if *self.old.name == *self.new.name {
            String::new()
        } else {
            format!(" (formerly {})", clip(&self.old.name))
        };
        self.finding(
            rule,
            span,
            format!("{}{formerly} {what}", self.list.show(&self.new.name)),
            &self.old.name,
        )
    }

    fn finding(
        &self,
        rule: &'static Rule,
        span: Span,
        message: String,
        old_name: &Name,
    ) -> Finding {
        let finding = rule
            .at(span, message)
            .entry(self.list.path(old_name))
            .related(old_name.span, "as it was");
        finding.names(Some(old_name), Some(&self.new.name))
    }

    fn line_to_add(&self, lost: &str) -> String {
        let aliases = self
            .new
            .aliases
            .iter()
            .map(|alias| alias.as_str())
            .chain([lost])
            .map(|alias| format!("\"{}\"", clip(alias)));
        format!(
            "to keep the old name, give {} this line: \"aliases\" : [ {} ],",
            clip(&self.new.name),
            join(aliases, ", ")
        )
    }
}

impl<'a> Comparison<'a> {
    pub(super) fn tables(&mut self, old: List<'a>, new: List<'a>) {
        let (before, after) = (&old.table.entries, &new.table.entries);
        let by_name: HashMap<&str, usize> = after
            .iter()
            .enumerate()
            .flat_map(|(place, entry)| entry.names().map(move |name| (name.as_str(), place)))
            .collect();
        let by_number = |entry: &Entry| new.table.search(entry.number.value);
        // The strongest evidence claims its partner first.
        let clues: [Clue; 3] = [
            &|entry| {
                by_number(entry)
                    .ok()
                    .filter(|&place| entry.names().any(|name| after[place].is_called(name)))
            },
            &|entry| {
                entry
                    .names()
                    .find_map(|name| by_name.get(name.as_str()).copied())
            },
            &|entry| by_number(entry).ok(),
        ];
        let mut partners = vec![None; before.len()];
        let mut is_taken = vec![false; after.len()];
        for clue in clues {
            for (entry, partner) in before
                .iter()
                .zip(&mut partners)
                .filter(|(_, partner)| partner.is_none())
            {
                *partner =
                    clue(entry).filter(|&place| !std::mem::replace(&mut is_taken[place], true));
            }
        }

        let unreadable: HashSet<&str> = old
            .table
            .unnumbered
            .iter()
            .chain(&new.table.unnumbered)
            .map(|name| name.as_str())
            .collect();
        let old_names: HashSet<&str> = before
            .iter()
            .flat_map(Entry::names)
            .map(|name| name.as_str())
            .collect();
        for (entry, partner) in before.iter().zip(partners) {
            let moved_to = |name: &str| {
                by_name.get(name).map(|&place| Pair {
                    list: new,
                    old: entry,
                    new: &after[place],
                })
            };
            if let Some(pair) = partner.map(|place| Pair {
                list: new,
                old: entry,
                new: &after[place],
            }) {
                self.names(pair, &moved_to, &old_names);
                self.operands(pair);
                self.availability(pair);
                self.details(pair);
            } else if let Some(pair) = moved_to(&entry.name) {
                self.renumbered(pair, &entry.name);
            } else if !unreadable.contains(entry.name.as_str()) {
                let (Ok(place) | Err(place)) = by_number(entry);
                let near = after
                    .get(place)
                    .or(after.last())
                    .map(|entry| entry.name.span);
                let reuse = by_number(entry).map_or(String::new(), |place| {
                    format!(", and {} reuses its number", clip(&after[place].name))
                });
                let change = ENTRY_REMOVED.at(
                    near.unwrap_or(new.unit.merged.head()),
                    format!(
                        "{} ({}) is removed{reuse}",
                        old.show(&entry.name),
                        old.number(entry)
                    ),
                );
                self.report(
                    change
                        .entry(new.path(&entry.name))
                        .related(entry.name.span, "it stood here")
                        .names(Some(&entry.name), None),
                );
            }
        }
        for (entry, _) in after
            .iter()
            .zip(is_taken)
            .filter(|(entry, is_taken)| !is_taken && !unreadable.contains(entry.name.as_str()))
        {
            let aliases = if entry.aliases.is_empty() {
                String::new()
            } else {
                format!(", also as {}", join(&entry.aliases, " and "))
            };
            let change = ENTRY_ADDED.at(
                entry.number.span,
                format!(
                    "{} ({}) is new{aliases}",
                    new.show(&entry.name),
                    new.number(entry)
                ),
            );
            self.report(
                change
                    .entry(new.path(&entry.name))
                    .names(None, Some(&entry.name)),
            );
        }
    }

    fn renumbered(&mut self, pair: Pair, name: &Name) {
        let Pair { list, old, new } = pair;
        let holder = if **name == *new.name {
            String::new()
        } else {
            format!(", which is {}", clip(&new.name))
        };
        let message = format!(
            "{} is renumbered from {} to {}{holder}",
            list.show(name),
            spell_number(list.kind, old.number.value),
            spell_number(list.kind, new.number.value)
        );
        self.report(pair.finding(&ENTRY_RENUMBERED, new.number.span, message, name));
    }

    fn names(
        &mut self,
        pair: Pair<'a>,
        moved_to: &dyn Fn(&str) -> Option<Pair<'a>>,
        old_names: &HashSet<&str>,
    ) {
        let Pair { list, old, new } = pair;
        if old.number.value != new.number.value {
            self.renumbered(pair, &old.name);
        }
        let kept: HashSet<&str> = new.names().map(|name| name.as_str()).collect();
        let renamed = || format!("{} is renamed to {}", list.show(&old.name), clip(&new.name));
        if *old.name != *new.name && kept.contains(old.name.as_str()) {
            self.report(pair.finding(
                &PRIMARY_NAME_CHANGED,
                new.name.span,
                renamed() + ", and the old name stays as an alias",
                &old.name,
            ));
        }
        for name in old.names().filter(|name| !kept.contains(name.as_str())) {
            if let Some(elsewhere) = moved_to(name) {
                self.renumbered(elsewhere, name);
                continue;
            }
            let change = if name.span == old.name.span {
                pair.finding(
                    &ENTRY_RENAMED,
                    new.name.span,
                    renamed() + ", and no alias keeps the old name",
                    name,
                )
            } else {
                pair.finding(
                    &ALIAS_DROPPED,
                    new.name.span,
                    format!("{} loses its alias {}", list.show(&new.name), clip(name)),
                    name,
                )
            };
            self.report(change.help(pair.line_to_add(name)));
        }
        for alias in new
            .aliases
            .iter()
            .filter(|alias| !old_names.contains(alias.as_str()))
        {
            let change = ALIAS_ADDED.at(
                alias.span,
                format!("{} gains the alias {}", list.show(&new.name), clip(alias)),
            );
            self.report(change.entry(list.path(alias)).names(None, Some(alias)));
        }
    }

    fn operands(&mut self, pair: Pair<'a>) {
        let Pair { list, old, new } = pair;
        let common = || old.operands.iter().zip(&new.operands);
        let keeps_kinds = old.operands.len() <= new.operands.len()
            && common().all(|(old, new)| self.kind_names.now(&old.kind) == new.kind.as_str());
        let keeps_quantifiers = common().all(|(old, new)| old.quantifier == new.quantifier);
        if keeps_kinds && keeps_quantifiers && old.operands.len() == new.operands.len() {
            return;
        }
        // A reader of a rolling set's older version relies on its required operands being there.
        let only_relaxes =
            !self.is_rolling() && common().all(|(old, new)| old.quantifier <= new.quantifier);
        let adds_only_optional = new
            .operands
            .iter()
            .skip(old.operands.len())
            .all(|operand| operand.quantifier != Quantifier::One);
        let is_extension = keeps_kinds && (keeps_quantifiers || only_relaxes) && adds_only_optional;
        let (rule, verb) = if is_extension {
            (&OPERANDS_EXTENDED, "extends")
        } else {
            (&OPERANDS_CHANGED, "changes")
        };
        let noun = if list.kind.is_some() {
            "parameters"
        } else {
            "operands"
        };
        self.report(pair.change(
            rule,
            new.name.span,
            format!(
                "{verb} its {noun} from {} to {}",
                old.signature(),
                new.signature()
            ),
        ));
    }

    fn availability(&mut self, pair: Pair) {
        let is_capability = pair
            .list
            .kind
            .is_some_and(|kind| kind.name.as_str() == CAPABILITY);
        if let Some(shift) = self.capabilities.compare(pair.old, pair.new, is_capability) {
            let (rule, verb) = if shift.narrows {
                (&AVAILABILITY_NARROWED, "is less available")
            } else {
                (&AVAILABILITY_WIDENED, "is enabled differently")
            };
            self.report(pair.change(
                rule,
                pair.new.name.span,
                format!("{verb}: {}", shift.description),
            ));
        }
    }

    fn details(&mut self, pair: Pair) {
        let Pair { old, new, .. } = pair;
        let mut details = Vec::new();
        // The oldest dialect has no classes.
        if let Some((before, after)) = old
            .class
            .as_ref()
            .zip(new.class.as_ref())
            .filter(|(before, after)| before.value != after.value)
        {
            details.push(format!(
                "moves from class {} to {}",
                clip(before),
                clip(after)
            ));
        }
        if old.provisional != new.provisional {
            details.push(format!(
                "is {} provisional",
                if new.provisional { "now" } else { "no longer" }
            ));
        }
        for (index, (before, after)) in old
            .operands
            .iter()
            .zip(&new.operands)
            .enumerate()
            .filter(|(_, (old, new))| old.name != new.name)
        {
            let label = |name: &Option<String>| {
                name.as_deref()
                    .map_or("nothing".to_owned(), |name| format!("`{}`", clip(name)))
            };
            details.extend(old.same_operands(new).then(|| {
                format!(
                    "calls operand {} {} instead of {}",
                    index + 1,
                    label(&after.name),
                    label(&before.name)
                )
            }));
        }
        if !details.is_empty() {
            self.report(pair.change(&DETAIL_CHANGED, new.name.span, details.join(", and ")));
        }
    }
}
