//! Generated names that go, although what they stand for stays.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::Change;
use super::change::Topic;
use super::sides::surviving_units;
use crate::base::text::{clip, count, join};
use crate::diagnostic::catalogue::NAME_LOST;
use crate::diagnostic::{Finding, Scope, TableOf};
use crate::model::grammar::Kind;
use crate::model::manifest::CoreFacts;
use crate::model::naming::{self, Language, Namespace, Owner, Symbol};
use crate::model::registry::{Edition, Registry, Unit};

const MOST_LISTED: usize = 50;

/// Every name and alias of a registry, with the grammar, table and number of its entry.
type EntryNames<'a> = HashSet<(&'a Scope, TableOf<&'a str>, u32, &'a str)>;

pub fn lost<'a>(
    old: &'a [Edition],
    old_facts: &'a CoreFacts,
    new: &'a Registry,
) -> Vec<Change<'a>> {
    let survivors = surviving_units(old, &new.editions).into_iter();
    let survivors = HashMap::from_iter(survivors.map(|(old, new)| (&old.scope, new)));
    let after = naming::namespaces(&new.editions, &new.manifest.core);
    let mut kept: HashMap<_, HashSet<_>> = HashMap::default();
    for namespace in &after {
        let symbols = kept.entry(address(namespace)).or_default();
        symbols.extend(namespace.symbols.iter().map(meaning));
    }
    // Most changes lose no name, and never ask for this.
    let entry_names = LazyCell::new(|| entry_names(new));
    let mut lost: BTreeMap<&Scope, (&Unit, Vec<String>)> = BTreeMap::new();
    for namespace in &naming::namespaces(old, old_facts) {
        let kept = kept.get(&address(namespace));
        for symbol in &namespace.symbols {
            let old_unit = match symbol.owner {
                Owner::Fact(_) => Some(namespace.edition.unwrap_or(&old[0]).core()),
                // A name with no unit goes only with the edition, set or kind that holds it.
                owner => owner.unit(),
            };
            if !kept.is_some_and(|kept| kept.contains(&meaning(symbol)))
                && let Some(old) = old_unit
                && let Some(&new) = survivors.get(&old.scope)
                && survives(symbol.owner, new, &entry_names)
                && !has_its_own_rule(namespace, old, new)
            {
                let (_, names) = lost.entry(&new.scope).or_insert((new, Vec::new()));
                names.push(match namespace.language {
                    Language::Build => symbol.name.to_string(),
                    _ => join(namespace.path.iter().chain([&symbol.name]), "::"),
                });
            }
        }
    }
    let findings = lost.into_values().map(|(unit, names)| loses(unit, &names));
    findings.map(|it| Topic::Other.change(it)).collect()
}

fn entry_names(registry: &Registry) -> EntryNames<'_> {
    let entries = registry.units().flat_map(|(_, unit)| unit.merged_entries());
    EntryNames::from_iter(entries.flat_map(|(list, entry)| {
        let (scope, table, number) = (&list.unit.scope, list.of.name(), entry.number.value);
        let names = entry.names();
        names.map(move |name| (scope, table, number, name.as_str()))
    }))
}

/// What identifies a namespace on both sides.
fn address(namespace: &Namespace) -> (Language, Option<String>, String) {
    let edition = namespace.edition.map(|edition| edition.name.clone());
    (namespace.language, edition, namespace.path.join("::"))
}

/// The name and, for an entry, its value.
fn meaning<'s>(symbol: &'s Symbol) -> (&'s str, Option<u32>) {
    match symbol.owner {
        Owner::Entry { value, .. } => (&symbol.name, Some(value)),
        _ => (&symbol.name, None),
    }
}

/// Whether the new unit still has the kind or the entry. If not, another change reports the loss.
fn survives(owner: Owner, new: &Unit, entry_names: &EntryNames) -> bool {
    let is_same = |old: &Kind| new.kind(&old.name).map(|it| it.category) == Some(old.category);
    let keeps_entry = match owner {
        Owner::Entry {
            list, entry, name, ..
        } => entry_names.contains(&(&new.scope, list.of.name(), entry.number.value, name)),
        _ => true,
    };
    keeps_entry && owner.kind().is_none_or(is_same)
}

/// Whether `header-changed` or `import-changed` reports the loss of this namespace's names.
fn has_its_own_rule(namespace: &Namespace, old: &Unit, new: &Unit) -> bool {
    match (namespace.language, old.set(), new.set()) {
        // Bazel labels have no such rule. They are the only build names that belong to no edition.
        (Language::Build, ..) => namespace.edition.is_some(),
        (Language::C, Some(old), Some(new)) => old.prefix != new.prefix || old.header != new.header,
        _ => false,
    }
}

/// `unit` is of the new side.
fn loses(unit: &Unit, names: &[String]) -> Finding {
    let mut listed = join(names.iter().take(MOST_LISTED).map(|name| clip(name)), ", ");
    if names.len() > MOST_LISTED {
        listed += ", ...";
    }
    let (owner, size) = (unit.scope.whole(), count(names.len(), "name"));
    let message = format!("the outputs of {owner} lose {size}: {listed}");
    let help =
        "restore the fact in the manifest, or the key in the grammar, that these names came from";
    let finding = NAME_LOST.at(unit.facts_span(), message).entry(owner);
    finding.names(Some(&names[0]), None).help(help)
}
