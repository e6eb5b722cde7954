//! The steps of `add`. Each reads the registry again, so that it can name what the last one added.

use foldhash::HashSet;

use super::destination::Destination;
use super::entries::{self, Stage};
use super::notes::Notes;
use super::request::Request;
use super::{facts, guards, kinds, names, reservations, sets, update};
use crate::author::Draft;
use crate::base::error::{Result, bail};
use crate::base::text::{clip, count};
use crate::specs::definitions::{Sort, Specification};
use crate::specs::link::{Linked, Linking, kind_name, title_of};

const MOST_ROUNDS: usize = 4;

pub fn add(draft: &mut Draft, specifications: &[Specification], request: &Request) -> Result<()> {
    let specifications = sources_first(specifications);
    let destinations: Vec<_> = specifications
        .iter()
        .map(|own| Destination::new(own, request))
        .collect();
    let before = draft.shared_registry();
    let mut notes = Notes::default();
    kinds::refuse_unknown(&specifications, request)?;

    // Any specification's entries may need another's capabilities.
    let mut added = Vec::new();
    for destination in &destinations {
        refuse_nameless(destination.specification)?;
        sets::start(draft, destination, &mut notes)?;
        kinds::add(draft, destination, &mut notes)?;
        added.push(entries::add(
            draft,
            destination,
            Stage::Capabilities,
            &mut notes,
        )?);
    }
    for (destination, added) in destinations.iter().zip(&mut added) {
        // The entries that are added may show the kind of a table that has no title.
        for _ in 0..MOST_ROUNDS {
            let earlier = added.len();
            for stage in [Stage::Capabilities, Stage::Enumerants, Stage::Instructions] {
                added.extend(entries::add(draft, destination, stage, &mut notes)?);
            }
            if added.len() == earlier {
                break;
            }
        }
        names::add(draft, destination, &mut notes)?;
        guards::add(draft, destination, &before, &mut notes)?;
        reservations::add(draft, destination, added, &mut notes)?;
    }
    if request.update {
        update::correct(draft, &destinations, &mut notes)?;
    }
    for (destination, added) in destinations.iter().zip(&added) {
        sets::raise_version(draft, destination, &before, &mut notes)?;
        facts::record_extension(draft, destination, added)?;
        let entries: usize = added.iter().map(|table| table.entries.len()).sum();
        if entries > 0 {
            let name = clip(&destination.specification.name);
            draft
                .remarks
                .push(format!("added {} of {name}", count(entries, "definition")));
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

    let linking = Linking::new(draft.registry(), specifications);
    linking
        .documents
        .iter()
        .for_each(|linked| note_the_rest(&linking, linked, &mut notes));
    draft.is_incomplete = notes.is_incomplete;
    draft.caveats.extend(notes.lines(&draft.sources));
    Ok(())
}

/// Puts each before those that mention it, since they may quote its rows or take its kinds.
fn sources_first(specifications: &[Specification]) -> Vec<&Specification> {
    let (mut ordered, mut seen) = (Vec::new(), HashSet::default());
    let mut open: Vec<_> = specifications
        .iter()
        .rev()
        .map(|own| (own, false))
        .collect();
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

fn refuse_nameless(specification: &Specification) -> Result<()> {
    let has = |sort| specification.groups.iter().any(|group| group.sort == sort);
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
    linked
        .unread
        .iter()
        .for_each(|unread| notes.left_out(unread.span, &unread.value));
    linked
        .unnumbered
        .iter()
        .chain(&specification.front.requirements.unread)
        .for_each(|unread| notes.passed_over(unread.span, &unread.value));
    for table in &linked.other_tables {
        let name = clip(&kind_name(title_of(table)));
        let advice = if name.is_empty() {
            String::new()
        } else {
            format!("; `--kind {name}` adds it")
        };
        notes.passed_over(
            table.span,
            format!("this table is no kind, as no operand takes it{advice}"),
        );
    }
    let defined: HashSet<&str> = specification
        .definitions()
        .map(|own| own.name.as_str())
        .collect();
    for (name, _) in specification
        .announced
        .iter()
        .filter(|(name, _)| linked.suffixes.is_own(name))
    {
        let bare = linking
            .core
            .split_prefix(name)
            .map_or(name.as_str(), |(_, bare)| bare);
        let is_in_set = |name| {
            linked
                .set
                .is_some_and(|set| set.merged.entries().any(|entry| entry.is_called(name)))
        };
        let is_known = |name| {
            defined.contains(name) || !linking.core.named(name).is_empty() || is_in_set(name)
        };
        if !is_known(name) && !is_known(bare) {
            notes.passed_over(
                name.span,
                format!("{} is announced, but no table gives its number", clip(name)),
            );
        }
    }
    if defined.is_empty() && linked.unread.is_empty() {
        notes.passed_over(
            specification.name.span,
            "all of it, as no table of entries was found",
        );
    }
}
