//! The steps of `add`. Each reads the registry again, so that it can name what the last one added.

use foldhash::HashSet;

use super::destination::Destination;
use super::entries::{self, Stage};
use super::notes::Notes;
use super::request::Request;
use super::{facts, guards, kinds, names, reservations, sets, update};
use crate::author::Draft;
use crate::base::error::{Result, bail};
use crate::base::source::Name;
use crate::base::text::{clip, count};
use crate::model::registry::Registry;
use crate::specs::definitions::{Sort, Specification};
use crate::specs::link::{Linked, Linking, kind_name, title_of};

pub fn add(draft: &mut Draft, specifications: &[Specification], request: &Request) -> Result<()> {
    let specifications = sources_first(specifications);
    // One that could not be read at all has no name to go by, and is only reported.
    let is_read = |it: &&&Specification| !it.groups.is_empty() || it.unread.is_empty();
    let read = specifications.iter().filter(is_read);
    let destinations = Vec::from_iter(read.map(|&specification| Destination {
        specification,
        request,
    }));
    let before = draft.shared_registry();
    let mut notes = Notes::default();
    kinds::refuse_unknown(&specifications, request)?;
    refuse_unknown_entries(&before, &specifications, request)?;

    // Any specification's entries may need another's capabilities.
    let mut added = Vec::new();
    for destination in &destinations {
        refuse_nameless(destination.specification)?;
        sets::start(draft, destination, &mut notes)?;
        kinds::add(draft, destination, &mut notes)?;
        let stage = Stage::Capabilities;
        added.push(entries::add(draft, destination, stage, &mut notes)?);
    }
    for (destination, added) in destinations.iter().zip(&mut added) {
        let stage = Stage::Instructions;
        added.extend(entries::add(draft, destination, stage, &mut notes)?);
        names::add(draft, destination, &mut notes)?;
        guards::add(draft, destination, &before, &mut notes)?;
        reservations::add(draft, destination, &before, &mut notes)?;
    }
    if request.update && !destinations.is_empty() {
        update::correct(draft, &destinations, &mut notes)?;
    }
    for (destination, added) in destinations.iter().zip(&added) {
        sets::raise_version(draft, destination, &before, &mut notes)?;
        if request.only.is_empty() {
            facts::record_extension(draft, destination, added)?;
        }
        let entries: usize = added.iter().map(|table| table.entries.len()).sum();
        if entries > 0 {
            let name = clip(&destination.specification.name);
            let remark = format!("added {} of {name}", count(entries, "definition"));
            draft.remarks.push(remark);
        }
    }
    if request.overlay.is_none()
        && let Some(error) = draft.new_error_without_given_overlays(&before)
    {
        bail!(
            "the registry would need an overlay that is only given here, for without it {}; add to that overlay with --into",
            error.message
        );
    }

    if request.only.is_empty() {
        let linking = Linking::new(draft.registry(), specifications);
        for linked in &linking.documents {
            note_the_rest(&linking, linked, &mut notes);
        }
    }
    draft.is_incomplete = notes.is_incomplete;
    draft.caveats.extend(notes.lines(&draft.sources));
    Ok(())
}

/// Puts each before those that mention it, since they may quote its rows or take its kinds.
fn sources_first(specifications: &[Specification]) -> Vec<&Specification> {
    let (mut ordered, mut seen) = (Vec::new(), HashSet::default());
    let mut open = Vec::from_iter(specifications.iter().rev().map(|own| (own, false)));
    while let Some((specification, is_ready)) = open.pop() {
        if is_ready {
            ordered.push(specification);
        } else if seen.insert(specification.file) {
            open.push((specification, true));
            let sources = specifications
                .iter()
                .filter(|other| specification.mentions(&other.name));
            open.extend(sources.map(|source| (source, false)));
        }
    }
    ordered
}

fn refuse_unknown_entries(
    registry: &Registry,
    specifications: &[&Specification],
    request: &Request,
) -> Result<()> {
    if request.only.is_empty() {
        return Ok(());
    }
    let linking = Linking::new(registry, specifications.iter().copied());
    let mut words = request.only.iter();
    match words.find(|word| !linking.statements().any(|it| it.is_called(word))) {
        Some(word) => bail!(
            "--only {} is no entry that these specifications define",
            clip(word)
        ),
        None => Ok(()),
    }
}

fn refuse_nameless(specification: &Specification) -> Result<()> {
    let has = |sort| specification.has_table(sort);
    let is_set = has(Sort::SetInstructions) || !specification.front.imports.is_empty();
    if !specification.is_extension() && (!is_set || has(Sort::Instructions)) {
        bail!(
            "`{}` is no extension's name; give one under `Name Strings`, as the title, or as the name of the file",
            clip(&specification.name)
        );
    }
    Ok(())
}

/// All that the specification has, and that is no statement.
fn note_the_rest(linking: &Linking, linked: &Linked, notes: &mut Notes) {
    let specification = linked.specification;
    for unread in &linked.unread {
        match linked.placeholders.contains(&unread.span) {
            true => notes.passed_over(unread.span, &unread.value),
            false => notes.left_out(unread.span, &unread.value),
        }
    }
    for unread in &specification.front.requirements.unread {
        notes.passed_over(unread.span, &unread.value);
    }
    for table in &linked.other_tables {
        let mut why = "this table is no kind, as no operand takes it".to_owned();
        let name = clip(&kind_name(title_of(table)));
        if !name.is_empty() {
            why += &format!("; `--kind {name}` adds it");
        }
        notes.passed_over(table.span, why);
    }
    let in_set = linked.set.iter().flat_map(|set| set.merged.entries());
    let defined = specification.definitions().map(|own| &own.name);
    let known = HashSet::from_iter(
        defined
            .chain(in_set.flat_map(|it| it.names()))
            .map(Name::as_str),
    );
    let is_known = |name| known.contains(name) || !linking.core.named(name).is_empty();
    for (name, _) in &specification.announced {
        let bare = linking
            .core
            .split_prefix(name)
            .map_or(name.as_str(), |it| it.1);
        if linked.suffixes.is_own(name) && !is_known(name) && !is_known(bare) {
            let why = format!("{} is announced, but no table gives its number", clip(name));
            notes.left_out(name.span, why);
        }
    }
    if specification.groups.is_empty() && linked.unread.is_empty() {
        let why = "all of it, as it has no table of entries and names no new one";
        notes.passed_over(specification.name.span, why);
    }
}
