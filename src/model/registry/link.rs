//! Reads every file of an input and joins the results.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::merge::merge;
use super::{Edition, Registry, Unit, overlay, set_headers};
use crate::base::source::{Sources, Span};
use crate::base::text::clip;
use crate::base::{limits, parallel};
use crate::diagnostic::catalogue::{INPUT_LIMIT, OVERLAY_PUBLISHED};
use crate::diagnostic::{Finding, Outputs, Scope};
use crate::model::grammar::{self, Category, Grammar, Kind, Role, Unread};
use crate::model::input::{CURRENT, GrammarFile, Input};
use crate::model::manifest::Manifest;
use crate::model::reservations::{self, Block, Reservations};

/// The faults met in reading a registry, and what they leave unknown.
#[derive(Default)]
pub struct ReadFaults {
    pub findings: Vec<Finding>,
    /// The findings that mean that a part of a file is missing from the registry.
    pub omissions: Vec<Finding>,
    /// A manifest could not be read, so some waivers and facts are not known.
    pub has_unread_manifest: bool,
    /// spir-v.xml is absent or could not be read in full, so a number outside every block may yet
    /// be reserved.
    pub has_unread_blocks: bool,
    pub grammars: HashMap<Scope, Unread>,
}

impl ReadFaults {
    /// Reports a fault that keeps something out of the registry.
    fn omit(&mut self, finding: Finding) {
        self.omissions.push(finding.clone());
        self.findings.push(finding);
    }
}

/// Returns whatever could be read.
pub fn link(sources: &Sources, input: &Input) -> (Registry, ReadFaults) {
    let mut faults = ReadFaults::default();
    let mut manifest = manifests(sources, input, &mut faults);
    let reservations = reservations(sources, input, &mut faults);

    // Sorts the current edition first, and core before the sets.
    let mut groups: BTreeMap<_, Vec<&GrammarFile>> = BTreeMap::new();
    for file in input.layers().flat_map(|layer| &layer.grammars) {
        groups
            .entry((file.edition != CURRENT, &file.edition, &file.of))
            .or_default()
            .push(file);
    }
    let groups: Vec<_> = groups.into_values().collect();
    let mut units = parallel::map(&groups, |files| read_unit(sources, &manifest, files));
    let current = units.iter_mut().map(|(unit, ..)| unit);
    let current = current.filter(|unit| unit.scope.frozen_edition.is_none());
    set_headers::take_names(current, &input.set_headers, sources, &mut manifest);

    let last_own = input.base.grammars.iter().map(|own| own.file).max();
    let mut editions: Vec<(&String, Vec<Unit>)> = Vec::new();
    for (files, (mut unit, unread, findings)) in groups.iter().zip(units) {
        unit.is_private = Some(files[0].file) > last_own;
        let omissions = findings.iter().filter(|finding| finding.loses_input());
        faults.omissions.extend(omissions.cloned());
        faults.findings.extend(findings);
        faults.grammars.insert(unit.scope.clone(), unread);
        match editions.last_mut() {
            Some((name, units)) if **name == files[0].edition => units.push(unit),
            _ => editions.push((&files[0].edition, vec![unit])),
        }
    }
    let editions = Vec::from_iter(editions.into_iter().map(|(name, mut units)| {
        assume_literal_kinds(&mut units);
        Edition::new(name.clone(), units)
    }));
    for finding in editions.iter().filter_map(too_many_implied) {
        faults.omit(finding);
    }
    let registry = Registry {
        sources: sources.clone(),
        input: input.clone(),

        manifest,
        editions,
        reservations,
    };
    (registry, faults)
}

fn read_unit(
    sources: &Sources,
    manifest: &Manifest,
    files: &[&GrammarFile],
) -> (Unit, Unread, Vec<Finding>) {
    let GrammarFile { edition, of, file } = files[0];
    let scope = Unit::scope_of(edition, of.clone());
    let mut unread = Unread::default();
    let role = Role {
        scope: &scope,
        extends: None,
    };
    let (own, mut findings) = grammar::read(&sources[*file], role, &mut unread);
    let mut unit = Unit {
        of: of.map(|name| manifest.set(name)),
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
        let (mut fragment, found) = grammar::read(&sources[file.file], role, &mut unread);
        findings.extend(found);
        if !unread.whole_file {
            let found = overlay::reconcile(&unit, &known, &mut fragment, &mut unread);
            findings.extend(found);
        }
        unit.files.push(fragment);
    }
    unit.merged = merge(&unit.files, unit.scope.is_current_core());
    (unit, unread, findings)
}

/// Defines each kind that is used, is named like a literal, and is not defined. `check` reports
/// such a use all the same, but the outputs are sound.
fn assume_literal_kinds(units: &mut [Unit]) {
    for index in 0..units.len() {
        let (core, own) = (&units[0].merged, &units[index].merged);
        let operands = own.entries().flat_map(|entry| &entry.operands);
        let bases = own.kinds.iter().flat_map(|kind| &kind.bases);
        let used = operands.map(|operand| &operand.kind).chain(bases);
        let mut known = HashSet::from_iter(core.kinds.iter().chain(&own.kinds).map(Kind::name));
        let undefined = used.filter(|name| grammar::is_literal_name(name) && known.insert(name));
        let assumed = Vec::from_iter(undefined.map(|name| Kind {
            span: name.span,
            name: name.clone(),
            category: Category::Literal,
            enumerants: Default::default(),
            bases: Vec::new(),
        }));
        units[index].merged.kinds.extend(assumed);
    }
}

fn too_many_implied(edition: &Edition) -> Option<Finding> {
    let (capabilities, limit) = (&edition.capabilities, limits::IMPLIED_CAPABILITIES);
    let mut all = capabilities.all().iter();
    let entry = all.find(|it| capabilities.implied_by(it).len() > limit)?;
    let what = format!(" implies more than the limit of {limit} capabilities");
    Some(INPUT_LIMIT.at(entry.name.span, clip(&entry.name) + &what))
}

/// If several kinds have one name, the first counts.
fn kinds_by_name(files: &[Grammar]) -> HashMap<&str, &Kind> {
    let kinds = files.iter().flat_map(|file| &file.kinds).rev();
    kinds.map(|kind| (kind.name.as_str(), kind)).collect()
}

/// The built-in facts, with each layer's manifest laid over them.
fn manifests(sources: &Sources, input: &Input, faults: &mut ReadFaults) -> Manifest {
    let mut read = |file| {
        Manifest::read(&sources[file]).unwrap_or_else(|finding| {
            faults.has_unread_manifest = true;
            faults.omit(finding);
            Manifest::default()
        })
    };
    let mut manifest = read(input.facts.file);
    if !input.facts.is_own {
        // The user cannot edit the built-in facts, so no finding may point at them.
        for facts in manifest.sets.values_mut() {
            facts.span = None;
        }
        for facts in manifest.extensions.values_mut() {
            facts.span = None;
        }
    }
    for file in input.layers().flat_map(|layer| layer.manifests()) {
        let mut stated = read(file);
        if Some(file) == input.base.manifest {
            manifest.generate = std::mem::take(&mut stated.generate);
            manifest.imported = stated.imported.take();
            if let Some(faults) = &stated.faults_at_adoption {
                manifest.known_faults.clone_from(faults);
            }
            manifest.faults_at_adoption = stated.faults_at_adoption.take();
        }
        manifest.lay_over(stated);
    }
    manifest
}

fn reservations(sources: &Sources, input: &Input, faults: &mut ReadFaults) -> Reservations {
    // Without upstream's blocks, an overlay's are only a part of each space.
    faults.has_unread_blocks = input.base.reservations.is_none();
    let mut merged = Reservations::default();
    for (index, layer) in input.layers().enumerate() {
        let Some(file) = layer.reservations else {
            continue;
        };
        let is_overlay = index > 0;
        let (blocks, findings) = reservations::read(&sources[file]);
        let kept: HashSet<Span> = blocks.iter().map(|block| block.span).collect();
        for finding in findings {
            if !kept.contains(&finding.span) {
                faults.has_unread_blocks = true;
                faults.omissions.push(finding.clone());
            }
            // No header depends on spir-v.xml, so a fault in it leaves the outputs sound.
            faults.findings.push(finding.leaves(Outputs::Sound));
        }
        let mut new_blocks = Vec::new();
        // An overlay may hold a copy of upstream's free block, which reserves nothing.
        for block in blocks {
            match published(&merged, &block) {
                _ if is_overlay && block.is_free() => {}
                Some(finding) => faults.findings.push(finding),
                None => new_blocks.push(block),
            }
        }
        merged.add(new_blocks, is_overlay);
    }
    merged
}

fn published(upstream: &Reservations, block: &Block) -> Option<Finding> {
    let theirs = upstream.block_at(&block.space, block.start)?;
    if !theirs.contains(block.end) || !theirs.belongs_to(block.owner()?) {
        return None;
    }
    let finding = block.finding(&OVERLAY_PUBLISHED, "is already reserved upstream");
    let finding = finding.related(theirs.span, "reserved here");
    Some(finding.help("delete yours"))
}
