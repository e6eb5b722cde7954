use foldhash::{HashMap, HashMapExt};

use super::Checker;
use crate::base::source::{Name, Sources};
use crate::base::text::clip;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{
    ALIAS_CLASH, DUPLICATE_ENTRY, DUPLICATE_KIND, DUPLICATE_NAME, DUPLICATE_OPCODE,
    DUPLICATE_VALUE, OLD_STYLE_ALIAS,
};
use crate::json;
use crate::model::grammar::{Damage, Entry, Kind};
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
    let file_lists_aliases = unit.files[0].lists_aliases();
    let lists_aliases = file_lists_aliases || edition.core().files[0].lists_aliases();
    let damage = checker.damage(unit);
    for space in number_spaces(checker, unit) {
        let mut entries: Vec<Placed> = space
            .iter()
            .flat_map(|list| place(&list.table.entries))
            .collect();
        let mut holders: HashMap<u32, usize> = HashMap::with_capacity(entries.len());
        for index in 0..entries.len() {
            let holder = holders
                .entry(entries[index].entry.number.value)
                .or_insert(index);
            if *holder == index {
                continue;
            }
            // The one that is out of order has the wrong number.
            let (owner, intruder) = if entries[index].is_in_order && !entries[*holder].is_in_order {
                (index, *holder)
            } else {
                (*holder, index)
            };
            *holder = owner;
            let pair = Pair {
                list: space[0],
                owner: entries[owner].entry,
                intruder: entries[intruder].entry,
                sources: &checker.registry.sources,
                damage,
            };
            let is_alias = pair.owner.same_operands(pair.intruder)
                || damage.has_faulty_operands(pair.owner)
                || damage.has_faulty_operands(pair.intruder);
            let finding = if *pair.owner.name == *pair.intruder.name {
                pair.doubled()
            } else if is_alias && !lists_aliases {
                continue;
            } else if is_alias && entries[intruder].repeats_previous {
                pair.old_style_alias(file_lists_aliases)
            } else {
                pair.clash()
            };
            entries[intruder].is_a_copy =
                pair.owner.is_called(&pair.intruder.name) || finding.rule == &OLD_STYLE_ALIAS;
            checker.report(finding.entry(pair.list.path(&pair.intruder.name)));
        }
        check_names(
            checker,
            &space,
            entries
                .iter()
                .filter(|placed| !placed.is_a_copy)
                .map(|placed| placed.entry)
                .collect(),
        );
    }
}

/// Groups the tables of the unit's files by the kind that they fill.
fn number_spaces<'a>(checker: &mut Checker, unit: &'a Unit) -> Vec<Vec<List<'a>>> {
    let mut spaces: Vec<Vec<List>> = Vec::new();
    let mut places: HashMap<Option<&str>, usize> = HashMap::new();
    for list in unit.lists() {
        let place = *places
            .entry(list.kind.map(|kind| kind.name.as_str()))
            .or_insert(spaces.len());
        let Some(space) = spaces.get_mut(place) else {
            spaces.push(vec![list]);
            continue;
        };
        let in_same_file = |(first, again): &(&Kind, &Kind)| first.span.file == again.span.file;
        match space
            .last()
            .and_then(|last| last.kind)
            .zip(list.kind)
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

/// Two entries with one number.
struct Pair<'a> {
    list: List<'a>,
    owner: &'a Entry,
    intruder: &'a Entry,
    sources: &'a Sources,
    damage: &'a Damage,
}

impl Pair<'_> {
    fn doubled(&self) -> Finding {
        let Self {
            list,
            owner,
            intruder,
            sources,
            ..
        } = *self;
        let fields = |entry: &Entry| {
            serde_json::from_str::<serde_json::Value>(sources.text(entry.span)).ok()
        };
        let stands_twice = format!(
            "{} ({}) stands twice",
            list.show(&intruder.name),
            list.number(intruder)
        );
        let finding = if fields(owner).is_some() && fields(owner) == fields(intruder) {
            DUPLICATE_ENTRY
                .at(
                    intruder.number.span,
                    format!("{stands_twice}, alike in every field"),
                )
                .help("delete the copy; `spvreg check --fix` does that")
                .fix(
                    (owner.span.file == intruder.span.file)
                        .then(|| json::edit::remove_item(sources, intruder.span)),
                )
        } else {
            DUPLICATE_NAME
                .at(
                    intruder.number.span,
                    format!("{stands_twice}, and the two differ"),
                )
                .help("merge them into one entry")
        };
        finding.related(owner.number.span, "it also stands here")
    }

    fn old_style_alias(&self, may_fix: bool) -> Finding {
        let Self {
            list,
            owner,
            intruder,
            sources,
            ..
        } = *self;
        let message = format!(
            "{} repeats the {} and the operands of {}, as an alias of the old dialect does",
            list.show(&intruder.name),
            list.number(intruder),
            list.show(&owner.name)
        );
        let finding = OLD_STYLE_ALIAS
            .at(intruder.number.span, message)
            .related(owner.number.span, "the entry that it repeats")
            .help(format!(
                "if it is an alias, delete it and add \"{}\" to the `aliases` of {}; if not, give it a free number",
                clip(&intruder.name),
                clip(&owner.name)
            ));
        let class = |entry: &Entry| entry.class.as_ref().map(Name::to_string);
        let loses_nothing = !self.damage.is_partly_read(list.kind, owner)
            && owner.span.file == intruder.span.file
            && owner.first_version() <= intruder.first_version()
            && owner.capabilities.is_empty() <= intruder.capabilities.is_empty()
            && (class(owner), owner.final_version(), owner.provisional)
                == (
                    class(intruder),
                    intruder.final_version(),
                    intruder.provisional,
                );
        if !may_fix || !loses_nothing {
            return finding;
        }
        let unite = |key: &str, known: Vec<&Name>, more: Vec<&Name>| {
            let missing: Vec<&str> = more
                .into_iter()
                .map(|name| name.as_str())
                .filter(|name| !known.iter().any(|known| known.as_str() == *name))
                .collect();
            json::edit::extend_list(sources, owner.span, key, &missing)
        };
        let edits = [
            unite(
                "aliases",
                owner.names().collect(),
                intruder.names().collect(),
            ),
            unite(
                "capabilities",
                owner.capabilities.iter().collect(),
                intruder.capabilities.iter().collect(),
            ),
            unite(
                "extensions",
                owner.extensions.iter().collect(),
                intruder.extensions.iter().collect(),
            ),
            Some(json::edit::remove_item(sources, intruder.span)),
        ];
        finding.fix(edits.into_iter().flatten())
    }

    fn clash(&self) -> Finding {
        let Self {
            list,
            owner,
            intruder,
            ..
        } = *self;
        let rule = if list.kind.is_some() {
            &DUPLICATE_VALUE
        } else {
            &DUPLICATE_OPCODE
        };
        let help = if owner.same_operands(intruder) {
            format!(
                "give it a free number (`spvreg gaps`); if it is an alias, list it in the `aliases` of {}",
                clip(&owner.name)
            )
        } else {
            format!(
                "give it a free number (`spvreg gaps`); it is no alias, as it takes {} and not {}",
                intruder.signature(),
                owner.signature()
            )
        };
        rule.at(
            intruder.number.span,
            format!(
                "{} takes {}, which belongs to {}",
                list.show(&intruder.name),
                list.number(intruder),
                list.show(&owner.name)
            ),
        )
        .related(
            owner.number.span,
            format!("{} is defined here", list.show(&owner.name)),
        )
        .help(help)
    }
}
