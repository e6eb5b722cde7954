//! Kinds, numbers and names that are defined twice.

use foldhash::{HashMap, HashSet};

use super::Checker;
use super::repeats::Repeat;
use crate::base::source::{Name, Span};
use crate::base::text::clip;
use crate::diagnostic::catalogue::{ALIAS_CLASH, DUPLICATE_KIND, DUPLICATE_NAME, OLD_STYLE_ALIAS};
use crate::model::grammar::{Entry, Table};
use crate::model::registry::{Edition, List, Unit};

pub fn check(checker: &mut Checker, edition: &Edition, unit: &Unit) {
    for lists in lists_by_kind(checker, unit) {
        let copies = check_numbers(checker, edition, &lists);
        check_names(checker, &lists, &copies);
    }
}

/// Groups the tables of the unit's files, so that an overlay's stands with the one that it adds to.
fn lists_by_kind<'a>(checker: &mut Checker, unit: &'a Unit) -> Vec<Vec<List<'a>>> {
    let mut groups: Vec<Vec<List>> = Vec::new();
    for list in unit.lists() {
        let Some(group) = groups
            .iter_mut()
            .find(|it| it[0].of.name() == list.of.name())
        else {
            groups.push(vec![list]);
            continue;
        };
        match (group.last().and_then(List::kind), list.kind()) {
            (Some(first), Some(again)) if first.span.file == again.span.file => {
                let message = format!("the kind {} is defined twice", clip(&again.name));
                let finding = DUPLICATE_KIND
                    .at(again.name.span, message)
                    .entry(unit.scope.kind(&again.name))
                    .related(first.name.span, "first defined here");
                checker.report(finding.help("merge the two, or rename one"));
            }
            _ => group.push(list),
        }
    }
    groups
}

/// An entry, and how its number compares with its neighbours'.
#[derive(Clone, Copy)]
struct Placed<'a> {
    entry: &'a Entry,
    is_in_order: bool,
    repeats_previous: bool,
}

fn placed(list: List<'_>) -> impl Iterator<Item = Placed<'_>> {
    let number_at = move |index: usize| Some(list.table.entries.get(index)?.number.value);
    list.table.iter().enumerate().map(move |(index, entry)| {
        let previous = index.checked_sub(1).and_then(number_at);
        let fitting = previous.unwrap_or(0)..=number_at(index + 1).unwrap_or(u32::MAX);
        Placed {
            entry,
            is_in_order: fitting.contains(&entry.number.value),
            repeats_previous: previous == Some(entry.number.value),
        }
    })
}

/// Returns the spans of the entries that only repeat another. Their names must not be reported as
/// duplicates too.
fn check_numbers(checker: &mut Checker, edition: &Edition, lists: &[List]) -> HashSet<Span> {
    let (mut owners, mut copies) = (HashMap::default(), HashSet::default());
    for mut intruder in lists.iter().copied().flat_map(placed) {
        let owner = owners
            .entry(intruder.entry.number.value)
            .or_insert(intruder);
        if owner.entry.span == intruder.entry.span {
            continue;
        } else if intruder.is_in_order && !owner.is_in_order {
            // The one that is out of order has the wrong number.
            std::mem::swap(owner, &mut intruder);
        }
        let repeat = Repeat {
            list: lists[0],
            owner: owner.entry,
            intruder: intruder.entry,
            registry: checker.registry,
            unread: checker.unread(lists[0].unit),
        };
        if let Some(finding) = repeat.judge(edition, intruder.repeats_previous) {
            if repeat.owner.is_called(&repeat.intruder.name) || finding.rule == &OLD_STYLE_ALIAS {
                copies.insert(repeat.intruder.span);
            }
            checker.report(finding.about(lists[0], &repeat.intruder.name));
        }
    }
    copies
}

fn check_names(checker: &mut Checker, lists: &[List], copies: &HashSet<Span>) {
    let (list, tables) = (lists[0], lists.iter().map(|list| list.table));
    let entries = tables.clone().flat_map(Table::iter);
    let entries = entries.filter(|entry| !copies.contains(&entry.span));
    // For each name and alias: where it stands, and the name of its entry.
    let mut taken: HashMap<&str, (Span, &Name)> = HashMap::default();
    for entry in entries.clone() {
        let name = &entry.name;
        if let Some((first, _)) = taken.insert(name, (name.span, name)) {
            let number = list.number(entry);
            let what = format!("is defined twice, the second time with {number}");
            let finding = DUPLICATE_NAME.at(name.span, what).about(list, name);
            let finding = finding.related(first, "first defined here");
            checker.report(finding.help("rename one of the two"));
        }
    }
    let extra = tables.flat_map(|table| &table.extra_aliases);
    let own = entries.map(|entry| (&entry.name, &entry.aliases));
    for (name, aliases) in own.chain(extra.map(|it| (&it.name, &it.aliases))) {
        for alias in aliases {
            let (first, owner) = *taken.entry(alias).or_insert((alias.span, name));
            let role = match first {
                _ if first == alias.span => continue,
                _ if first == owner.span => "the name",
                _ => "already an alias",
            };
            let (shown, owner) = (clip(alias), list.show(owner));
            let what = format!("has the alias {shown}, which is {role} of {owner}");
            let finding = ALIAS_CLASH.at(alias.span, what).about(list, name);
            let finding = finding.related(first, "taken here");
            checker.report(finding.help("delete or rename the alias"));
        }
    }
}
