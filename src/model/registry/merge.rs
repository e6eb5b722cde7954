//! From files as written to their meaning, whatever the dialect, order or number of files.

use foldhash::HashSet;

use super::Capabilities;
use crate::base::source::{Name, Spanned};
use crate::model::grammar::{CAPABILITY, Entry, Grammar, Table, Version};

/// `versions_default`: a missing version means 1.0, as it does in the current core grammar.
pub fn merge(files: &[Grammar], versions_default: bool) -> Grammar {
    let mut merged = files[0].clone();
    // A kind that stands twice in a file is reported; the first one counts.
    let mut seen = HashSet::default();
    merged.kinds.retain(|it| seen.insert(it.name.value.clone()));
    for fragment in &files[1..] {
        // A fragment may raise these, but a stale copy in it must not undo upstream's.
        for (own, stated) in [
            (&mut merged.version, fragment.version),
            (&mut merged.revision, fragment.revision),
        ] {
            *own = stated.into_iter().chain(*own).max_by_key(|it| it.value);
        }
        merged.classes.extend(fragment.classes.iter().cloned());
        append(&mut merged.instructions, &fragment.instructions);
        for kind in &fragment.kinds {
            match merged.kinds.iter_mut().find(|it| it.name() == kind.name()) {
                Some(known) => append(&mut known.enumerants, &kind.enumerants),
                None => merged.kinds.push(kind.clone()),
            }
        }
    }
    normalise(&mut merged.instructions, versions_default, false);
    for kind in &mut merged.kinds {
        let is_capability = kind.name() == CAPABILITY;
        normalise(&mut kind.enumerants, versions_default, is_capability);
    }
    merged
}

fn tables_mut(grammar: &mut Grammar) -> impl Iterator<Item = &mut Table> {
    std::iter::once(&mut grammar.instructions)
        .chain(grammar.kinds.iter_mut().map(|kind| &mut kind.enumerants))
}

fn append(table: &mut Table, more: &Table) {
    table.entries_mut().extend_from_slice(&more.entries);
    table.extra_aliases.extend_from_slice(&more.extra_aliases);
}

/// Sorts the table, and turns each repeat of a number into an alias. A table that needs no change
/// goes on sharing its entries with the file as written.
fn normalise(table: &mut Table, versions_default: bool, is_capability: bool) {
    let lacks_version = |entry: &Entry| versions_default && entry.version.is_none();
    let needs_change =
        |it: &Entry| lacks_version(it) || has_repeats(it.names()) || has_repeats(&it.extensions);
    let ascends = |a: &&Entry, b: &&Entry| a.number.value < b.number.value;
    let is_normal = table.iter().is_sorted_by(ascends) && !table.iter().any(needs_change);
    if is_normal && table.extra_aliases.is_empty() {
        return;
    }
    let extra_aliases = std::mem::take(&mut table.extra_aliases);
    let entries = table.entries_mut();
    for entry in entries.iter_mut().filter(|entry| lacks_version(entry)) {
        entry.version = Some(entry.name.span.holds(Version::FIRST));
    }
    entries.sort_by_cached_key(|entry| entry.number.value);
    entries.dedup_by(|repeat, first| {
        let is_repeat = repeat.number.value == first.number.value;
        if is_repeat {
            fold(first, repeat, is_capability);
        }
        is_repeat
    });
    let (indexes, entries) = (table.indexes_by_name(), table.entries_mut());
    for extra in extra_aliases {
        let Some(entry) = indexes.get(&extra.name.value).map(|&it| &mut entries[it]) else {
            continue;
        };
        for alias in extra.aliases {
            if alias.span.file != entry.span.file && !indexes.contains_key(&alias.value) {
                entry.overlay_aliases.insert(alias.to_string());
            }
            entry.aliases.push(alias);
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
        // For these, the first entry's values count.
        number: _,
        operands: _,
        class: _,
        provisional: _,
        span: _,
        overlay_aliases: _,
    } = repeat;
    first.aliases.push(std::mem::take(name));
    first.aliases.append(aliases);
    // A capability's list is what it implies. Any other entry needs one capability of its list, or
    // none at all if the list is empty.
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

fn has_repeats<'a>(names: impl IntoIterator<Item = &'a Name>) -> bool {
    let (mut names, mut seen) = (names.into_iter(), HashSet::default());
    // The first name stays out of the set, so that a list of one allocates nothing.
    let first = names.next().map(Name::as_str);
    names.any(|name| Some(name.as_str()) == first || !seen.insert(name.as_str()))
}

fn drop_repeats(names: &mut Vec<Name>) {
    let mut seen = HashSet::default();
    names.retain(|name| seen.insert(name.value.clone()));
}

/// Replaces each alias in a list of capabilities with the primary name. The old dialect lists a
/// capability under any of its names.
pub fn use_primary_names(grammar: &mut Grammar, capabilities: &Capabilities) {
    let primary = |name: &Name| {
        let capability = capabilities.named(name)?;
        (capability.name.value != name.value).then_some(&capability.name.value)
    };
    let needs_change = |entry: &Entry| {
        entry.capabilities.iter().any(|it| primary(it).is_some())
            || has_repeats(&entry.capabilities)
    };
    let tables = tables_mut(grammar).filter(|table| table.iter().any(needs_change));
    for entry in tables.flat_map(Table::entries_mut) {
        for name in &mut entry.capabilities {
            if let Some(primary) = primary(name) {
                name.value.clone_from(primary);
            }
        }
        drop_repeats(&mut entry.capabilities);
    }
}
