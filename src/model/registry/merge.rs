//! From files as written to their meaning, whatever the dialect, order or number of files.

use foldhash::HashMap;

use super::Capabilities;
use crate::base::source::{Name, Spanned};
use crate::model::grammar::{CAPABILITY, Entry, Grammar, Table, Version};

/// `versions_default`: a missing version means 1.0, as it does in the current core grammar.
pub fn merge(files: &[Grammar], versions_default: bool) -> Grammar {
    let mut merged = files[0].clone();
    let mut places: HashMap<String, usize> = HashMap::default();
    // A kind that stands twice in a file is reported; the first one counts.
    merged.kinds.retain(|kind| {
        let next = places.len();
        *places.entry(kind.name.to_string()).or_insert(next) == next
    });
    for fragment in &files[1..] {
        // A fragment may raise these, but a stale copy in it must not undo upstream's.
        for (own, stated) in [
            (&mut merged.version, fragment.version),
            (&mut merged.revision, fragment.revision),
        ] {
            *own = stated
                .into_iter()
                .chain(*own)
                .max_by_key(|number| number.value);
        }
        merged.classes.extend(fragment.classes.iter().cloned());
        append(&mut merged.instructions, &fragment.instructions);
        for kind in &fragment.kinds {
            match places.get(kind.name.as_str()) {
                Some(&place) => append(&mut merged.kinds[place].enumerants, &kind.enumerants),
                None => {
                    places.insert(kind.name.to_string(), merged.kinds.len());
                    merged.kinds.push(kind.clone());
                }
            }
        }
    }
    settle(&mut merged.instructions, versions_default, false);
    for kind in &mut merged.kinds {
        settle(
            &mut kind.enumerants,
            versions_default,
            kind.name.as_str() == CAPABILITY,
        );
    }
    merged
}

fn tables_mut(grammar: &mut Grammar) -> impl Iterator<Item = &mut Table> {
    std::iter::once(&mut grammar.instructions)
        .chain(grammar.kinds.iter_mut().map(|kind| &mut kind.enumerants))
}

fn append(table: &mut Table, more: &Table) {
    table.entries_mut().extend(more.entries.iter().cloned());

    table
        .extra_aliases
        .extend(more.extra_aliases.iter().cloned());
}

fn settle(table: &mut Table, versions_default: bool, is_capability: bool) {
    let is_plain = |entry: &Entry| {
        (entry.version.is_some() || !versions_default)
            && !has_repeats(entry.names())
            && !has_repeats(entry.extensions.iter())
    };
    if table.extra_aliases.is_empty()
        && table
            .entries
            .is_sorted_by(|a, b| a.number.value < b.number.value)
        && table.entries.iter().all(is_plain)
    {
        return;
    }
    let extra_aliases = std::mem::take(&mut table.extra_aliases);
    let entries = table.entries_mut();
    for entry in entries
        .iter_mut()
        .filter(|entry| versions_default && entry.version.is_none())
    {
        entry.version = Some(entry.name.span.holds(Version::FIRST));
    }
    if !entries.is_sorted_by_key(|entry| entry.number.value) {
        entries.sort_by_cached_key(|entry| entry.number.value);
    }
    entries.dedup_by(|repeat, first| {
        let is_repeat = repeat.number.value == first.number.value;
        if is_repeat {
            fold(first, repeat, is_capability);
        }
        is_repeat
    });
    if !extra_aliases.is_empty() {
        let numbered = entries.iter().enumerate();
        let places: HashMap<String, usize> = numbered
            .flat_map(|(place, entry)| entry.names().map(move |name| (name.to_string(), place)))
            .collect();
        for extra in extra_aliases {
            if let Some(&place) = places.get(extra.name.as_str()) {
                let entry = &mut entries[place];
                for alias in extra.aliases {
                    if alias.span.file != entry.span.file && !places.contains_key(alias.as_str()) {
                        entry.overlay_aliases.insert(alias.to_string());
                    }
                    entry.aliases.push(alias);
                }
            }
        }
    }
    for entry in entries.iter_mut().filter(|entry| !entry.aliases.is_empty()) {
        entry.aliases.retain(|alias| **alias != *entry.name);
        drop_repeats(&mut entry.aliases);
        drop_repeats(&mut entry.extensions);
    }
}

/// Makes `repeat` an alias of `first`, which is then available wherever either was.
fn fold(first: &mut Entry, repeat: &mut Entry, is_capability: bool) {
    let Entry {
        name,
        aliases,
        capabilities,
        extensions,
        version,
        last_version,
        // The first one's count.
        number: _,
        operands: _,
        class: _,
        provisional: _,
        span: _,
        overlay_aliases: _,
    } = repeat;
    first.aliases.push(std::mem::take(name));
    first.aliases.append(aliases);
    // A capability's list is what it implies. Any other is a gate, which an empty list leaves open.
    if !is_capability && (first.capabilities.is_empty() || capabilities.is_empty()) {
        first.capabilities.clear();
    } else {
        first.capabilities.append(capabilities);
    }
    first.extensions.append(extensions);
    if version.is_some_and(|version| Some(version.value) < first.first_version()) {
        first.version = *version;
    }
    let last = |version: Option<Spanned<Version>>| version.map_or(Version::Reserved, |it| it.value);
    if last(*last_version) > last(first.last_version) {
        first.last_version = *last_version;
    }
}

fn has_repeats<'a>(mut names: impl Iterator<Item = &'a Name>) -> bool {
    let (Some(first), Some(second)) = (names.next(), names.next()) else {
        return false;
    };
    let mut seen = foldhash::HashSet::default();
    [first, second]
        .into_iter()
        .chain(names)
        .any(|name| !seen.insert(&name.value))
}

fn drop_repeats(names: &mut Vec<Name>) {
    if names.len() > 1 {
        let mut seen = foldhash::HashSet::default();
        names.retain(|name| seen.insert(name.value.clone()));
    }
}

/// The old dialect lists a capability under any of its names.
pub fn use_primary_names(grammar: &mut Grammar, capabilities: &Capabilities) {
    let primary = |name: &Name| {
        let capability = capabilities.named(name)?;
        (capability.name.value != name.value).then_some(&capability.name.value)
    };
    let is_due = |entry: &Entry| {
        entry
            .capabilities
            .iter()
            .any(|name| primary(name).is_some())
            || has_repeats(entry.capabilities.iter())
    };
    for entry in tables_mut(grammar)
        .filter(|table| table.entries.iter().any(is_due))
        .flat_map(Table::entries_mut)
    {
        for name in &mut entry.capabilities {
            if let Some(primary) = primary(name) {
                name.value.clone_from(primary);
            }
        }
        drop_repeats(&mut entry.capabilities);
    }
}
