//! Reads every file of an input and joins the results.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::merge::merge;
use super::{Edition, Registry, Unit, overlay};
use crate::base::source::{Name, Sources, Span};
use crate::base::text::clip;
use crate::base::{limits, parallel};
use crate::diagnostic::catalogue::{INPUT_LIMIT, OVERLAY_PUBLISHED};
use crate::diagnostic::{Finding, Harm, Scope};
use crate::model::grammar::{self, Category, Damage, Grammar, Kind, Role};
use crate::model::input::{CURRENT, GrammarFile, Input};
use crate::model::manifest::Manifest;
use crate::model::reservations::{self, Block, Reservations};

/// The faults met in reading a registry, and what they leave unknown.
#[derive(Default)]
pub struct Losses {
    pub findings: Vec<Finding>,
    /// Those of the findings for which something that was written is not in the registry.
    pub omissions: Vec<Finding>,
    /// Some waivers and facts are not known.
    pub has_lost_manifest: bool,
    /// A missing block proves nothing.
    pub has_lost_blocks: bool,
    pub grammars: HashMap<Scope, Damage>,
}

impl Losses {
    /// Reports a fault that keeps something out of the registry.
    fn omit(&mut self, finding: Finding) {
        self.omissions.push(finding.clone());
        self.findings.push(finding);
    }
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
            .entry((file.edition != CURRENT, &file.edition, &file.of))
            .or_default()
            .push(file);
    }
    let groups: Vec<_> = groups.into_values().collect();
    let units = parallel::map(&groups, |files| read_unit(sources, &manifest, files));

    let last_own = input.base.grammars.iter().map(|own| own.file).max();
    let mut editions: Vec<(&String, Vec<Unit>)> = Vec::new();
    for (files, (mut unit, damage, findings)) in groups.iter().zip(units) {
        unit.is_private = Some(files[0].file) > last_own;
        losses.omissions.extend(
            findings
                .iter()
                .filter(|finding| finding.loses_input())
                .cloned(),
        );
        losses.findings.extend(findings);
        losses.grammars.insert(unit.scope.clone(), damage);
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
        losses.omit(finding);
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
    let GrammarFile { edition, of, file } = files[0];
    let scope = Unit::scope_of(edition, of.clone());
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

/// A kind that is named as a literal needs no more definition than that. Using it undefined is an
/// error all the same, but one that leaves the outputs sound.
fn assume_literal_kinds(units: &mut [Unit]) {
    for index in 0..units.len() {
        let unit = &units[index];
        let operands = unit
            .merged
            .entries()
            .flat_map(|entry| &entry.operands)
            .map(|operand| &operand.kind);
        let bases = unit.merged.kinds.iter().flat_map(|kind| &kind.bases);
        let mut literals: Vec<&Name> = operands
            .chain(bases)
            .filter(|name| grammar::is_literal_name(name))
            .collect();
        let defined = units[0].merged.kinds.iter().chain(&unit.merged.kinds);
        let mut known: HashSet<&str> = defined.map(|kind| kind.name.as_str()).collect();
        literals.retain(|name| known.insert(name));
        let assume = |name: &Name| Kind {
            span: name.span,
            name: name.clone(),
            category: Category::Literal,
            enumerants: Default::default(),
            bases: Vec::new(),
        };
        let assumed: Vec<Kind> = literals.into_iter().map(assume).collect();
        units[index].merged.kinds.extend(assumed);
    }
}

fn too_many_implied(edition: &Edition) -> Option<Finding> {
    let (capabilities, limit) = (&edition.capabilities, limits::IMPLIED_CAPABILITIES);
    let mut all = capabilities.all().iter();
    let name = &all
        .find(|it| capabilities.implied_by(it).len() > limit)?
        .name;
    let message = format!(
        "{} implies more than the limit of {limit} capabilities",
        clip(name)
    );
    Some(INPUT_LIMIT.at(name.span, message))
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
            losses.omit(finding);
            Manifest::default()
        })
    };
    let mut manifest = read(input.facts.file);
    if !input.facts.is_own {
        // The user cannot edit these, so no finding points at them.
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
        let kept: HashSet<Span> = blocks.iter().map(|block| block.span).collect();
        for finding in findings {
            if !kept.contains(&finding.span) {
                losses.has_lost_blocks = true;
                losses.omissions.push(finding.clone());
            }
            // The headers do not depend on this file.
            losses.findings.push(finding.harm(Harm::None));
        }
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
    if !theirs.contains(block.end) || !theirs.belongs_to(block.owner()?) {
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
