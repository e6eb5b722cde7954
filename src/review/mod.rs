//! Judges a change rather than a tree. Every check runs, and only what the change brings is kept.
//! A difference from the base passes only if it is of a listed sort, or has been accepted.

mod edit;
mod files;
mod findings;
mod grammars;
mod listed;
mod manifests;
pub mod markdown;
mod outputs;
mod report;
mod side;
mod specifications;
mod waivers;

use std::collections::BTreeSet;
use std::path::Path;

use foldhash::HashSet;

use listed::Listed;
pub use report::Review;
pub use side::Side;

use crate::base::error::Result;
use crate::base::source::Sources;
use crate::base::text::with_lf;
use crate::check::PrimaryNames;
use crate::diagnostic::catalogue::KEPT_BUILD_FILE;
use crate::diagnostic::{Finding, Level, Scope, Severity};
use crate::diff::gate::{self, Intentions, Judged};
use crate::diff::{self, Change};
use crate::disk::Base;
use crate::generate::Plan;
use crate::model::registry::Registry;

/// `old` is `None` if the base does not have this registry.
pub fn review(
    base: &Base,
    old: Option<Side>,
    new: Side,
    specs: Option<&Path>,
    sources: &mut Sources,
) -> Result<Review> {
    let mut review = Review::new(base);

    // Khronos' own build files lack headers, so a maintainer may decide that one more does no harm.
    let (mut edits, faults): (Vec<_>, _) =
        findings::brought(old.map(|old| old.verdict), new.verdict, sources)
            .into_iter()
            .partition(|finding| finding.rule == &KEPT_BUILD_FILE);
    review.findings = faults;
    if new.registry().input.base.reservations.is_none() {
        review.leaves_out("the numbers with their reservations, as there is no spir-v.xml");
    }
    let plan = outputs::compare(&mut review, base, new.verdict, sources)?;

    let specs = specs.or(new.registry().input.defaults.specs.as_deref());
    match old {
        Some(old) if new.verdict.uncomparable_with(old.verdict).is_empty() => {
            let found = compare(&mut review, [old, new], plan.as_ref(), specs, sources)?;
            edits.extend(found);
        }
        Some(old) => {
            // Nobody can say that nothing breaks, so a fault of the base fails the change too.
            review.findings.extend(old.verdict.unread());
            review.leaves_out("the entries or any specification, as a side cannot be read in full");
            return Ok(review);
        }
        None => {
            review.has_differences = true;
            review.leaves_out(
                "the entries or any specification, as the base does not have this registry",
            );
            edits.extend(base.has_other_registries.then(|| unpaired(new.registry())));
        }
    }
    review.changes = judge(edits, old.map(Side::registry), new.registry(), sources);
    Ok(review)
}

/// Every difference between the sides, as an error unless it passes by itself.
fn compare(
    review: &mut Review,
    sides: [Side; 2],
    plan: Option<&Plan>,
    specs: Option<&Path>,
    sources: &mut Sources,
) -> Result<Vec<Finding>> {
    let registries = sides.map(Side::registry);
    let changes = diff::compare(registries[0], registries[1]);
    let entries = Vec::from_iter(changes.iter().flat_map(Change::entries));
    let touched = BTreeSet::from_iter(entries.iter().map(|(list, it)| list.path(&it.name)));
    let sets = entries.iter().filter_map(|(list, _)| list.unit.set());
    let grown = sets.map(|set| set.header.as_str()).collect();
    review.origins = diff::origins(&changes, registries);
    review.has_differences = texts(registries[0]).ne(texts(registries[1]));

    let mut edits = graded(&changes, registries);
    // A mistake in an entry has its error already, and must not be accepted as an edit.
    let findings = sides[1].verdict.findings();
    let errors = findings.iter().filter(|it| it.is_error());
    let faulty = BTreeSet::from_iter(errors.flat_map(Finding::entries));
    edits.retain(|edit| !edit.entries().any(|entry| faulty.contains(entry)));
    edits.extend(gate::breaches(&changes, registries[1], true));
    edits.extend(grammars::edits(registries, &touched));
    edits.extend(manifests::edits(
        registries,
        &PrimaryNames::of(registries[1]),
    ));
    edits.extend(files::edits(review, sides, plan, &grown, sources)?);
    match specs {
        Some(path) => edits.extend(specifications::compare(
            review, sides, &touched, path, sources,
        )?),
        None => review.leaves_out("any specification, as none was named with --specs"),
    }
    Ok(edits)
}

/// The text of each file of the registry, in the order in which they are read.
fn texts(registry: &Registry) -> impl Iterator<Item = std::borrow::Cow<'_, str>> {
    let files = registry.input.layers().flat_map(|layer| layer.files());
    let files = files.chain([registry.input.facts.file]);
    files.map(|file| with_lf(&registry.sources[file].text))
}

/// The findings of `diff`, worst first. Each that is not listed is an error.
fn graded(changes: &[Change], sides: [&Registry; 2]) -> Vec<Finding> {
    let listed = Listed::new(sides);
    let grade = |change: &Change| {
        let mut finding = change.finding();
        diff::grade(std::slice::from_mut(&mut finding), Some(Level::Source));
        let entry = finding.detail.entry.as_ref();
        let is_frozen = entry.is_some_and(|it| it.scope.frozen_edition.is_some());
        if !finding.is_error() && !finding.rule.is_advice && !listed.passes(change, is_frozen) {
            finding.severity = Severity::Error;
            finding = finding.help("this edits what is released, so it must be undone or accepted");
        }
        finding
    };
    let mut findings = Vec::from_iter(changes.iter().map(grade));
    findings.sort_by_key(|finding| (finding.rule.level, finding.span));
    findings
}

/// The base has other registries, and this one may be an edited copy of any.
fn unpaired(registry: &Registry) -> Finding {
    let (span, entry) = (registry.manifest_head(), Scope::default().whole());
    let digest = diff::digest::digest(&registry.editions);
    let what = "this registry, which cannot be paired with one of the base,";
    edit::edit(span, entry, what, [None, Some(digest)])
}

/// Looks for the waiver that accepts each edit. A new waiver that accepts none is an edit itself.
fn judge(
    edits: Vec<Finding>,
    old: Option<&Registry>,
    new: &Registry,
    sources: &Sources,
) -> Vec<Judged> {
    let intentions = Intentions {
        old: old.map_or(&[], |old| &old.manifest.waivers),
        new: &new.manifest.waivers,
    };
    let accepting = |edit: &Finding| intentions.accepting_exactly(edit, sources);
    let (names, mut used) = (PrimaryNames::of(new), HashSet::default());
    let mut edits_to_waivers = |judged: &[Finding]| {
        used.extend(judged.iter().filter_map(accepting).map(|it| it.span));
        old.map_or(Vec::new(), |old| waivers::edits([old, new], &used, &names))
    };
    // A waiver may accept the addition of another waiver, so that takes a second round.
    let first_round = edits_to_waivers(&edits);
    let waiver_edits = edits_to_waivers(&first_round);
    let judge = |edit| {
        let waiver = accepting(&edit);
        intentions.judge(edit, waiver.as_slice(), sources)
    };
    edits.into_iter().chain(waiver_edits).map(judge).collect()
}
