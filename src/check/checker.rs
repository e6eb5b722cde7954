//! Runs the rules in an order that gives one error for one mistake, and applies the waivers.

use foldhash::HashSet;

use super::{
    availability, collisions, duplicates, manifest, names, numbers, operands, order, overlays,
    references, reservations, rolling, shape, syntax,
};
use crate::base::parallel;
use crate::base::source::{Sources, Span};
use crate::diagnostic::{Finding, Severity};
use crate::model::input::{Input, Origin};
use crate::model::registry::{self, Registry};

pub fn check<'a>(sources: &'a Sources, input: &'a Input) -> (Registry<'a>, Vec<Finding>) {
    let (registry, unreadable) = registry::link(sources, input);
    let mut checker = Checker::new(&registry);
    unreadable
        .into_iter()
        .for_each(|finding| checker.report(finding));
    let (collisions, ()) =
        parallel::join(|| collisions::find(&registry), || checker.check_entries());
    for collision in collisions {
        // A name that is wrong by itself collides only because of that.
        if !collision
            .detail
            .related
            .iter()
            .any(|(other, _)| checker.blames(*other))
        {
            checker.report(collision);
        }
    }
    registry
        .editions
        .iter()
        .for_each(|edition| rolling::check(&mut checker, edition));
    manifest::check(&mut checker);
    let mut findings = checker.findings;
    findings.sort_by_key(|finding| finding.span);
    (registry, findings)
}

pub struct Checker<'r> {
    pub registry: &'r Registry<'r>,
    pub findings: Vec<Finding>,
    /// Each key or value gets one error: the first.
    blamed: HashSet<Span>,
    pub waivers_used: Vec<bool>,
    /// Some block is unreadable or in no real space, so a missing block proves nothing.
    pub has_lost_blocks: bool,
}

impl<'r> Checker<'r> {
    fn new(registry: &'r Registry) -> Self {
        let waivers_used = vec![false; registry.manifest.waivers.len()];
        Self {
            registry,
            findings: Vec::new(),
            blamed: HashSet::default(),
            has_lost_blocks: registry.reservations.damaged,
            waivers_used,
        }
    }

    fn check_entries(&mut self) {
        syntax::check(self);
        reservations::check(self);
        for (edition, unit) in self.registry.units() {
            // A wrong number is often out of order too, so order is judged after the numbers.
            let families = [
                names::check,
                shape::check,
                duplicates::check,
                numbers::check,
                order::check,
                references::check,
                operands::check,
                availability::check,
            ];
            for family in families {
                family(self, edition, unit);
            }
            overlays::check(self, unit);
        }
    }

    pub fn report(&mut self, mut finding: Finding) {
        let Registry {
            manifest,
            sources,
            input,
            ..
        } = self.registry;
        let mut is_waived = false;
        for (waiver, used) in manifest.waivers.iter().zip(&mut self.waivers_used) {
            if waiver.covers(&finding, sources) {
                (is_waived, *used) = (true, true);
            }
        }
        match manifest
            .known_faults
            .iter()
            .find(|fault| fault.covers(&finding, sources))
        {
            // The unreadable manifest most likely waives it.
            Some(_) if manifest.is_damaged => is_waived = true,
            Some(fault) if input.origin == Origin::Khronos => {
                finding = finding.help(format!(
                    "a known fault in Khronos' releases: {}",
                    fault.reason
                ));
                finding.severity = Severity::Warning;
                finding.detail.fix.clear();
            }
            _ => {}
        }
        if !is_waived && (!finding.is_error() || self.blamed.insert(finding.span)) {
            self.findings.push(finding);
        }
    }

    pub fn blames(&self, span: Span) -> bool {
        self.blamed.contains(&span)
    }
}
