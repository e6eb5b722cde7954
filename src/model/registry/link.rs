//! Reads every file of an input and joins the results.

use std::collections::BTreeMap;

use super::merge::{PrimaryNames, merge};
use super::{Edition, Registry, Unit, overlay};
use crate::base::parallel;
use crate::base::source::Sources;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::OVERLAY_PUBLISHED;
use crate::model::grammar::{self, Role};
use crate::model::input::{CURRENT, GrammarFile, Input};
use crate::model::manifest::Manifest;
use crate::model::reservations::{self, Reservations};

/// Returns whatever could be read, and the faults met in reading it.
pub fn link<'a>(sources: &'a Sources, input: &'a Input) -> (Registry<'a>, Vec<Finding>) {
    let mut findings = Vec::new();
    let manifest = manifests(sources, input, &mut findings);
    let reservations = reservations(sources, input, &mut findings);

    // Sorts the current edition first, and core before the sets.
    let mut groups: BTreeMap<_, Vec<&GrammarFile>> = BTreeMap::new();
    for file in std::iter::once(&input.base)
        .chain(&input.overlays)
        .flat_map(|layer| &layer.grammars)
    {
        groups
            .entry((file.edition != CURRENT, &file.edition, &file.set))
            .or_default()
            .push(file);
    }
    let groups: Vec<_> = groups.into_values().collect();
    let last_own = input.base.grammars.iter().map(|own| own.file).max();
    let units = parallel::map(&groups, |files| {
        let (mut unit, findings) = read_unit(sources, &manifest, files);
        unit.is_private = Some(files[0].file) > last_own;
        (unit, findings)
    });

    let mut editions: Vec<Edition> = Vec::new();
    for (files, (unit, found)) in groups.iter().zip(units) {
        findings.extend(found);
        match editions
            .last_mut()
            .filter(|edition| edition.name == files[0].edition)
        {
            Some(edition) => edition.units.push(unit),
            None => editions.push(Edition {
                name: files[0].edition.clone(),
                units: vec![unit],
            }),
        }
    }
    for edition in &mut editions {
        let primary = PrimaryNames::of(edition.capabilities());
        edition
            .units
            .iter_mut()
            .for_each(|unit| primary.apply(&mut unit.merged));
    }
    (
        Registry {
            sources,
            input,
            manifest,
            editions,
            reservations,
        },
        findings,
    )
}

fn read_unit(
    sources: &Sources,
    manifest: &Manifest,
    files: &[&GrammarFile],
) -> (Unit, Vec<Finding>) {
    let GrammarFile { edition, set, .. } = files[0];
    let mut unit = Unit {
        set: set.as_ref().map(|name| manifest.set(name)),
        scope: Unit::scope_of(edition, set.as_deref()),
        ..Unit::default()
    };
    let mut findings = Vec::new();
    for file in files {
        let role = Role {
            scope: &unit.scope,
            is_core: set.is_none(),
            is_fragment: !unit.files.is_empty(),
        };
        let (mut grammar, found) = grammar::read(&sources[file.file], role);
        findings.extend(found);
        if role.is_fragment {
            findings.extend(overlay::reconcile(&unit, &mut grammar));
        }
        unit.files.push(grammar);
    }
    unit.merged = merge(&unit.files, set.is_none() && edition == CURRENT);
    (unit, findings)
}

fn manifests(sources: &Sources, input: &Input, findings: &mut Vec<Finding>) -> Manifest {
    let builtin = Manifest::read(&sources[input.builtin_manifest]);
    let layers = std::iter::once(&input.base).chain(&input.overlays);
    let stated: Vec<_> = layers
        .filter_map(|layer| layer.manifest)
        .map(|file| Manifest::read(&sources[file]))
        .collect();
    let mut manifest = builtin.unwrap_or_else(|finding| {
        // In spvreg's own checkout the two are one file, and the one on disk is the one to mend.
        findings.extend(stated.iter().all(Result::is_ok).then_some(finding));
        Manifest::default()
    });
    manifest.release = None;
    manifest.waivers.clear();
    manifest
        .sets
        .values_mut()
        .for_each(|facts| facts.span = None);
    for upper in stated {
        match upper {
            Ok(upper) => manifest.lay_over(upper),
            Err(finding) => {
                manifest.is_damaged = true;
                findings.push(finding);
            }
        }
    }
    manifest
}

fn reservations(sources: &Sources, input: &Input, findings: &mut Vec<Finding>) -> Reservations {
    // Without upstream's blocks, an overlay's are only a part of each space.
    let mut merged = Reservations {
        damaged: input.base.reservations.is_none(),
        ..Reservations::default()
    };
    for (index, layer) in std::iter::once(&input.base)
        .chain(&input.overlays)
        .enumerate()
    {
        let Some(file) = layer.reservations else {
            continue;
        };
        let (mut blocks, found) = reservations::read(&sources[file]);
        merged.damaged |= !found.is_empty();
        findings.extend(found);
        // An overlay may hold a copy of the free remainder; it reserves nothing.
        blocks.retain(|block| index == 0 || !block.is_free());
        blocks.retain(|block| {
            let same_vendor = |other: &&reservations::Block| {
                other
                    .vendor
                    .as_ref()
                    .zip(block.vendor.as_ref())
                    .is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
            };
            let mut upstream = merged
                .spaces
                .get(&block.space)
                .into_iter()
                .flatten()
                .filter(same_vendor);
            let published =
                upstream.find(|other| other.contains(block.start) && other.contains(block.end));
            findings.extend(published.map(|published| {
                OVERLAY_PUBLISHED
                    .at(
                        block.span,
                        format!("{} is already reserved upstream", block.describe()),
                    )
                    .entry(format!("{}.{}", block.space, block.start))
                    .related(published.span, "reserved here")
                    .help("delete yours")
            }));
            published.is_none()
        });
        merged.add(blocks, index > 0);
    }
    merged
}
