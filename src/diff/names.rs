//! Generated names that go, although what they stand for stays.

use foldhash::{HashMap, HashSet};

use super::Change;
use super::change::Topic;
use super::sides::pair_units;
use crate::base::text::{clip, count, join};
use crate::diagnostic::catalogue::NAME_LOST;
use crate::diagnostic::{Finding, Scope};
use crate::model::manifest::CoreFacts;
use crate::model::naming::{self, Language, Namespace, Owner};
use crate::model::registry::{Edition, Registry, Unit};

const MOST_LISTED: usize = 50;

/// A namespace by its language, edition and path.
type Address<'n> = (Language, Option<&'n str>, String);

/// What the new side still has.
struct Survivors<'a> {
    /// By the scope of their old selves.
    units: HashMap<&'a Scope, &'a Unit>,
    /// By the new scope, kind and name.
    numbers: HashMap<(&'a Scope, Option<&'a str>, &'a str), u32>,
    categories: HashMap<(&'a Scope, &'a str), &'static str>,
}

pub fn lost<'a>(
    old: &'a [Edition],
    old_facts: &'a CoreFacts,
    new: &'a Registry,
) -> Vec<Change<'a>> {
    let survivors = Survivors::new(old, &new.editions);
    let after = naming::namespaces(&new.editions, &new.manifest.core);
    let mut kept = HashSet::default();
    let addresses: Vec<Address> = after.iter().map(address).collect();
    for (namespace, address) in after.iter().zip(&addresses) {
        kept.extend(
            namespace
                .symbols
                .iter()
                .map(|symbol| (address, symbol.name.as_ref(), value(symbol.owner))),
        );
    }
    let mut lost: std::collections::BTreeMap<&Scope, (&Unit, Vec<String>)> = Default::default();
    for namespace in &naming::namespaces(old, old_facts) {
        let address = address(namespace);
        let core = namespace.edition.unwrap_or(&old[0]).core();
        for symbol in &namespace.symbols {
            if !kept.contains(&(&address, symbol.name.as_ref(), value(symbol.owner)))
                && let Some(unit) = survivors.successor(symbol.owner, core, namespace)
            {
                let name = match namespace.language {
                    Language::Build => symbol.name.to_string(),
                    _ => join(namespace.path.iter().chain([&symbol.name]), "::"),
                };
                lost.entry(&unit.scope)
                    .or_insert((unit, Vec::new()))
                    .1
                    .push(name);
            }
        }
    }
    lost.into_values()
        .map(|(unit, names)| Topic::Other.change(loses(unit, &names)))
        .collect()
}

fn address<'n>(namespace: &Namespace<'n>) -> Address<'n> {
    (
        namespace.language,
        namespace.edition.map(|edition| edition.name.as_str()),
        namespace.path.join("::"),
    )
}

fn value(owner: Owner) -> Option<u32> {
    match owner {
        Owner::Entry { value, .. } => Some(value),
        _ => None,
    }
}

impl<'a> Survivors<'a> {
    fn new(old: &'a [Edition], new: &'a [Edition]) -> Self {
        let mut survivors = Self {
            units: HashMap::default(),
            numbers: HashMap::default(),
            categories: HashMap::default(),
        };
        let editions = old
            .iter()
            .filter_map(|old| Some((old, new.iter().find(|new| new.name == old.name)?)));
        for pair in editions.flat_map(|(old, new)| pair_units(old, new)) {
            let (Some(old), Some(new)) = pair else {
                continue;
            };
            survivors.units.insert(&old.scope, new);
            for list in new.merged_lists() {
                let category = list
                    .kind()
                    .map(|kind| ((&new.scope, kind.name.as_str()), kind.category.name()));
                survivors.categories.extend(category);
                for entry in list.table.entries.iter() {
                    let keys = entry
                        .names()
                        .map(|name| (&new.scope, list.kind_name(), name.as_str()));
                    survivors
                        .numbers
                        .extend(keys.map(|key| (key, entry.number.value)));
                }
            }
        }
        survivors
    }

    /// The new unit that has what `owner` stands for. `None` if another change tells of the loss.
    fn successor(
        &self,
        owner: Owner<'a>,
        core: &'a Unit,
        namespace: &Namespace,
    ) -> Option<&'a Unit> {
        let (old, kind) = match owner {
            // Such a name goes only with the edition, set or kind that holds it.
            Owner::Taken | Owner::MadeUp => return None,
            Owner::Fact(_) => (core, None),
            Owner::Set(unit) => (unit, None),
            Owner::Kind(unit, kind) => (unit, Some(kind)),
            Owner::Entry { list, .. } => (list.unit, list.kind()),
        };
        let new = *self.units.get(&old.scope)?;
        if kind.is_some_and(|kind| {
            self.categories.get(&(&new.scope, kind.name.as_str())) != Some(&kind.category.name())
        }) {
            return None;
        }
        if let Owner::Entry {
            list, entry, name, ..
        } = owner
            && self
                .numbers
                .get(&(&new.scope, list.kind_name(), name.as_str()))
                != Some(&entry.number.value)
        {
            return None;
        }
        let is_told = match (old.set(), new.set(), namespace.language) {
            // Of these names, only the labels are shared by the editions and have no rule of their own.
            (_, _, Language::Build) => namespace.edition.is_some(),
            (Some(old), Some(new), Language::C) => {
                old.prefix != new.prefix || old.header != new.header
            }
            _ => false,
        };
        if is_told { None } else { Some(new) }
    }
}

/// `unit` is of the new side.
fn loses(unit: &Unit, names: &[String]) -> Finding {
    let more = if names.len() > MOST_LISTED {
        ", ..."
    } else {
        ""
    };
    let message = format!(
        "the outputs of {} lose {}: {}{more}",
        unit.scope.whole(),
        count(names.len(), "name"),
        join(names.iter().take(MOST_LISTED).map(|name| clip(name)), ", ")
    );
    let span = unit
        .set()
        .and_then(|set| set.span)
        .unwrap_or(unit.merged.head());
    NAME_LOST
            .at(span, message)
            .entry(unit.scope.whole())
            .names(names.first().map(String::as_str), None)
            .help("restore the fact in the manifest, or the key in the grammar, that these names came from")
}
