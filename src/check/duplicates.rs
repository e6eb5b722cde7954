use foldhash::{HashMap, HashMapExt};

use super::Checker;
use super::repeats::{Dialect, Repeat};
use crate::base::source::Name;
use crate::base::text::clip;
use crate::diagnostic::catalogue::{ALIAS_CLASH, DUPLICATE_KIND, DUPLICATE_NAME, OLD_STYLE_ALIAS};
use crate::model::grammar::{Entry, Kind};
use crate::model::registry::{Edition, List, Unit};

/// An entry, and what its neighbours say about it.
#[derive(Clone, Copy)]
struct Placed<'a> {
    entry: &'a Entry,
    is_in_order: bool,
    repeats_previous: bool,
    is_a_copy: bool,
}

pub fn check(checker: &mut Checker, edition: &Edition, unit: &Unit) {
    let dialect = Dialect {
        file_lists_aliases: unit.files[0].lists_aliases(),
        core_lists_aliases: edition.core().files[0].lists_aliases(),
    };
    for space in number_spaces(checker, unit) {
        let mut entries: Vec<Placed> = space
            .iter()
            .flat_map(|list| place(&list.table.entries))
            .collect();
        check_numbers(checker, space[0], &mut entries, dialect);
        let originals = entries.iter().filter(|placed| !placed.is_a_copy);
        check_names(
            checker,
            &space,
            originals.map(|placed| placed.entry).collect(),
        );
    }
}

fn check_numbers(checker: &mut Checker, list: List, entries: &mut [Placed], dialect: Dialect) {
    let mut holders: HashMap<u32, usize> = HashMap::with_capacity(entries.len());
    for index in 0..entries.len() {
        let holder = holders
            .entry(entries[index].entry.number.value)
            .or_insert(index);
        if *holder == index {
            continue;
        }
        // The one that is out of order has the wrong number.
        let is_holder_wrong = entries[index].is_in_order && !entries[*holder].is_in_order;
        let (owner, intruder) = if is_holder_wrong {
            (index, *holder)
        } else {
            (*holder, index)
        };
        *holder = owner;
        let repeat = Repeat {
            list,
            owner: entries[owner].entry,
            intruder: entries[intruder].entry,
            is_adjacent: entries[intruder].repeats_previous,
            registry: checker.registry,
            damage: checker.damage(list.unit),
        };
        if let Some(finding) = repeat.judge(dialect) {
            entries[intruder].is_a_copy =
                repeat.owner.is_called(&repeat.intruder.name) || finding.rule == &OLD_STYLE_ALIAS;
            checker.report(finding.entry(list.path(&repeat.intruder.name)));
        }
    }
}

/// Groups the tables of the unit's files by the kind that they fill.
fn number_spaces<'a>(checker: &mut Checker, unit: &'a Unit) -> Vec<Vec<List<'a>>> {
    let mut spaces: Vec<Vec<List>> = Vec::new();
    let mut places: HashMap<Option<&str>, usize> = HashMap::new();
    for list in unit.lists() {
        let place = *places
            .entry(list.kind().map(|kind| kind.name.as_str()))
            .or_insert(spaces.len());
        let Some(space) = spaces.get_mut(place) else {
            spaces.push(vec![list]);
            continue;
        };
        let in_same_file = |(first, again): &(&Kind, &Kind)| first.span.file == again.span.file;
        match space
            .last()
            .and_then(|last| last.kind())
            .zip(list.kind())
            .filter(in_same_file)
        {
            Some((first, again)) => {
                let message = format!("the kind {} is defined twice", clip(&again.name));
                let finding = DUPLICATE_KIND
                    .at(again.name.span, message)
                    .entry(unit.scope.kind(&again.name));
                checker.report(
                    finding
                        .related(first.name.span, "first defined here")
                        .help("merge the two, or rename one"),
                );
            }
            None => space.push(list),
        }
    }
    spaces
}

fn place(entries: &[Entry]) -> impl Iterator<Item = Placed<'_>> {
    entries.iter().enumerate().map(move |(index, entry)| {
        let previous = index
            .checked_sub(1)
            .map(|previous| entries[previous].number.value);
        let next = entries
            .get(index + 1)
            .map_or(u32::MAX, |next| next.number.value);
        Placed {
            entry,
            is_in_order: (previous.unwrap_or(0)..=next).contains(&entry.number.value),
            repeats_previous: previous == Some(entry.number.value),
            is_a_copy: false,
        }
    })
}

fn check_names(checker: &mut Checker, space: &[List], entries: Vec<&Entry>) {
    let list = space[0];
    // For each name, where it stands and whose it is.
    let mut taken: HashMap<&str, (&Name, &Name)> = HashMap::with_capacity(entries.len());
    for entry in &entries {
        if let Some((first, _)) = taken.insert(&entry.name, (&entry.name, &entry.name)) {
            let finding = DUPLICATE_NAME.at(
                entry.name.span,
                format!(
                    "{} is defined twice, the second time with {}",
                    list.show(&entry.name),
                    list.number(entry)
                ),
            );
            checker.report(
                finding
                    .entry(list.path(&entry.name))
                    .related(first.span, "first defined here")
                    .help("rename one of the two"),
            );
        }
    }
    let extra = space
        .iter()
        .flat_map(|list| &list.table.extra_aliases)
        .map(|extra| (&extra.name, &extra.aliases));
    for (owner, aliases) in entries
        .iter()
        .map(|entry| (&entry.name, &entry.aliases))
        .chain(extra)
    {
        for alias in aliases {
            let (first, first_owner) = *taken.entry(alias).or_insert((alias, owner));
            if first.span != alias.span {
                let role = if first.span == first_owner.span {
                    "the name"
                } else {
                    "already an alias"
                };
                let message = format!(
                    "{} has the alias {}, which is {role} of {}",
                    list.show(owner),
                    clip(alias),
                    list.show(first_owner)
                );
                checker.report(
                    ALIAS_CLASH
                        .at(alias.span, message)
                        .entry(list.path(owner))
                        .related(first.span, "taken here")
                        .help("delete or rename the alias"),
                );
            }
        }
    }
}
