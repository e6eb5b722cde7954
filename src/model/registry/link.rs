//! Reads every file of an input and joins the results.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::merge::{PrimaryNames, merge};
use super::{Edition, Registry, Unit, overlay};
use crate::base::parallel;
use crate::base::source::Sources;
use crate::diagnostic::catalogue::OVERLAY_PUBLISHED;
use crate::diagnostic::{Finding, Scope};
use crate::model::grammar::{self, Damage, Grammar, Kind, Role};
use crate::model::input::{CURRENT, GrammarFile, Input};
use crate::model::manifest::Manifest;
use crate::model::reservations::{self, Block, Reservations};

/// The faults met in reading a registry, and what they leave unknown.
#[derive(Default)]
pub struct Losses {
    pub findings: Vec<Finding>,
    /// Some waivers and facts are not known.
    pub has_lost_manifest: bool,
    /// A missing block proves nothing.
    pub has_lost_blocks: bool,
    pub grammars: HashMap<Scope, Damage>,
}

/// Returns whatever could be read.
pub fn link(sources: &Sources, input: &Input) -> (Registry, Losses) {
    let mut losses = Losses::default();
    let manifest = manifests(sources, input, &mut losses);
    let reservations = reservations(sources, input, &mut losses);

    // Sorts the current edition first, and core before the sets.
    let mut groups: BTreeMap<_, Vec<&GrammarFile>> = BTreeMap::new();
    for file in input.layers().flat_map(|layer| &layer.grammars) {
        groups
            .entry((file.edition != CURRENT, &file.edition, &file.set))
            .or_default()
            .push(file);
    }
    let groups: Vec<_> = groups.into_values().collect();
    let units = parallel::map(&groups, |files| read_unit(sources, &manifest, files));

    let last_own = input.base.grammars.iter().map(|own| own.file).max();
    let mut editions: Vec<Edition> = Vec::new();
    for (files, (mut unit, damage, findings)) in groups.iter().zip(units) {
        unit.is_private = Some(files[0].file) > last_own;
        losses.findings.extend(findings);
        losses.grammars.insert(unit.scope.clone(), damage);
        match editions.last_mut() {
            Some(edition) if edition.name == files[0].edition => edition.units.push(unit),
            _ => editions.push(Edition {
                name: files[0].edition.clone(),
                units: vec![unit],
            }),
        }
    }
    for edition in &mut editions {
        let primary = PrimaryNames::of(edition.capabilities());
        for unit in &mut edition.units {
            primary.apply(&mut unit.merged);
        }
    }
    let registry = Registry {
        sources: sources.clone(),
        input: input.clone(),
        manifest,
        editions,
        reservations,
    };
    (registry, losses)
}

fn read_unit(
    sources: &Sources,
    manifest: &Manifest,
    files: &[&GrammarFile],
) -> (Unit, Damage, Vec<Finding>) {
    let GrammarFile { edition, set, file } = files[0];
    let scope = Unit::scope_of(edition, set.as_deref());
    let mut damage = Damage::default();
    let (own, mut findings) = grammar::read(
        &sources[*file],
        Role {
            scope: &scope,
            extends: None,
        },
        &mut damage,
    );
    let mut unit = Unit {
        set: set.as_ref().map(|name| manifest.set(name)),
        files: vec![own],
        scope,
        ..Unit::default()
    };
    for file in &files[1..] {
        let known = kinds_by_name(&unit.files);
        let role = Role {
            scope: &unit.scope,
            extends: Some(&known),
        };
        let (mut fragment, found) = grammar::read(&sources[file.file], role, &mut damage);
        findings.extend(found);
        if !damage.is_unreadable {
            findings.extend(overlay::reconcile(
                &unit,
                &known,
                &mut fragment,
                &mut damage,
            ));
        }
        unit.files.push(fragment);
    }
    unit.merged = merge(&unit.files, unit.scope.is_current_core());
    (unit, damage, findings)
}

/// Of several kinds with one name, the first.
fn kinds_by_name(files: &[Grammar]) -> HashMap<&str, &Kind> {
    let kinds = files.iter().flat_map(|file| &file.kinds).rev();
    kinds.map(|kind| (kind.name.as_str(), kind)).collect()
}

/// The built-in facts, with each layer's manifest laid over them.
fn manifests(sources: &Sources, input: &Input, losses: &mut Losses) -> Manifest {
    let mut read = |file| {
        Manifest::read(&sources[file]).unwrap_or_else(|finding| {
            losses.has_lost_manifest = true;
            losses.findings.push(finding);
            Manifest::default()
        })
    };
    let mut manifest = read(input.facts.file);
    if !input.facts.is_own {
        // The user cannot edit these, so no finding points at them.
        for facts in manifest.sets.values_mut() {
            facts.span = None;
        }
    }
    for file in input.layers().filter_map(|layer| layer.manifest) {
        manifest.lay_over(read(file));
    }
    manifest
}

fn reservations(sources: &Sources, input: &Input, losses: &mut Losses) -> Reservations {
    // Without upstream's blocks, an overlay's are only a part of each space.
    losses.has_lost_blocks = input.base.reservations.is_none();
    let mut merged = Reservations::default();
    for (index, layer) in input.layers().enumerate() {
        let Some(file) = layer.reservations else {
            continue;
        };
        let is_overlay = index > 0;
        let (blocks, findings) = reservations::read(&sources[file]);
        losses.has_lost_blocks |= !findings.is_empty();
        losses.findings.extend(findings);
        let mut new_blocks = Vec::new();
        // An overlay may hold a copy of the free remainder; it reserves nothing.
        for block in blocks
            .into_iter()
            .filter(|block| !(is_overlay && block.is_free()))
        {
            match published(&merged, &block) {
                Some(finding) => losses.findings.push(finding),
                None => new_blocks.push(block),
            }
        }
        merged.add(new_blocks, is_overlay);
    }
    merged
}

fn published(upstream: &Reservations, block: &Block) -> Option<Finding> {
    let theirs = upstream.space(&block.space)?.block_at(block.start)?;
    if !theirs.contains(block.end)
        || !theirs
            .vendor
            .as_ref()?
            .eq_ignore_ascii_case(block.vendor.as_ref()?)
    {
        return None;
    }
    let message = format!("{} is already reserved upstream", block.describe());
    let finding = OVERLAY_PUBLISHED
        .at(block.span, message)
        .entry(block.path());
    Some(
        finding
            .related(theirs.span, "reserved here")
            .help("delete yours"),
    )
}
