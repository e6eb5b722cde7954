//! The order in which the rules run, so that one mistake gives one error.
//!
//! A rule that would only repeat another's error stands in a later phase than that one.

use super::{
    Checker, availability, collisions, duplicates, habits, kept, manifest, names, numbers,
    operands, order, overlays, references, reservations, rolling, shape, unused,
};
use crate::base::parallel;
use crate::diagnostic::{Finding, catalogue};
use crate::model::registry::{Edition, ReadFaults, Registry, Unit};

#[derive(Clone, Copy)]
enum Family {
    OfRegistry(fn(&mut Checker)),
    OfUnit(fn(&mut Checker, &Edition, &Unit)),
}

use Family::{OfRegistry, OfUnit};

/// Each of these judges the text by itself.
const OWN_FAULTS: &[Family] = &[
    OfRegistry(reservations::check),
    OfUnit(names::check),
    OfUnit(shape::check),
    OfUnit(duplicates::check),
    OfUnit(references::check),
    OfUnit(availability::check),
    OfUnit(overlays::check),
];
/// A faulty block leaves numbers outside, and an unknown kind may be a misspelt result.
const USES: &[Family] = &[
    OfUnit(numbers::check),
    OfUnit(operands::check),
    OfRegistry(operands::check_parameters),
];
/// An entry with a wrong number has no right place.
const PLACES: &[Family] = &[OfUnit(order::check)];
/// A faulty entry differs from its other versions, from a header and from the habits too.
const COMPARISONS: &[Family] = &[
    OfRegistry(rolling::check),
    OfRegistry(kept::check),
    OfUnit(habits::check),
];
/// An error may keep a waived rule from running, or hide what a name stands for.
const LEFTOVERS: &[Family] = &[
    OfRegistry(spare_spec_waivers),
    OfRegistry(manifest::check),
    OfRegistry(unused::check),
];

pub fn run(registry: &Registry, faults: &ReadFaults, is_lenient: bool) -> Vec<Finding> {
    let mut checker = Checker::new(registry, faults, is_lenient);
    checker.report_all(faults.findings.iter().cloned());
    checker.end_phase();
    // The search takes as long as the rules before it, and does not need them.
    let (found, ()) = parallel::join(
        || collisions::find(registry),
        || run_phases(&mut checker, &[OWN_FAULTS, USES, PLACES]),
    );
    collisions::report(&mut checker, found);
    checker.end_phase();
    run_phases(&mut checker, &[COMPARISONS, LEFTOVERS]);
    checker.into_findings()
}

fn run_phases(checker: &mut Checker, phases: &[&[Family]]) {
    for phase in phases {
        for family in *phase {
            match family {
                OfRegistry(check) => check(checker),
                OfUnit(check) => {
                    for (edition, unit) in checker.registry.units() {
                        check(checker, edition, unit);
                    }
                }
            }
        }
        checker.end_phase();
    }
}

/// Only the comparison with the specifications can tell whether these are stale.
fn spare_spec_waivers(checker: &mut Checker) {
    for waiver in &checker.registry.manifest.waivers {
        if catalogue::named(&waiver.rule).is_some_and(catalogue::is_about_specifications) {
            checker.used_waivers.insert(waiver.span);
        }
    }
}
