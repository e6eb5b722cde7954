//! Runs the comparisons.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::coverage::{Compared, Coverage, Members};
use super::findings::{Findings, whole};
use super::{capabilities, extensions, names, numbers, operands, provisional, requirements};
use crate::base::source::{Sources, Span};
use crate::check::Verdict;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::loses_file;
use crate::specs::definitions::Specification;
use crate::specs::link::{Linking, Pair};

#[derive(Default)]
pub struct Report {
    /// Those that no waiver lifts. `Finding::entries` gives the entries that each is about.
    pub findings: Vec<Finding>,
    /// Those that a waiver lifts, one for each entry.
    pub waived: Vec<Finding>,
    pub coverage: Coverage,
}

/// An error for each specification that is no text.
pub fn unreadable(specifications: &[Specification]) -> Vec<Finding> {
    let faults = specifications
        .iter()
        .filter_map(|specification| specification.not_text);
    faults.map(Finding::from).collect()
}

/// Nothing is compared if a file of the registry is unreadable.
pub fn compare(verdict: &Verdict, specifications: &[Specification], sources: &Sources) -> Report {
    let errors = || {
        verdict
            .findings()
            .iter()
            .filter(|finding| finding.is_error())
    };
    if errors().any(|error| loses_file(error.rule)) {
        return Report::default();
    }
    let errors: BTreeSet<Span> = errors().map(|error| error.span).collect();
    let linking = Linking::new(verdict.registry(), specifications);
    let members = Members::of(&linking);
    let (mut findings, mut coverage) = (Findings::default(), Coverage::default());
    let misnumbered = numbers::compare_specifications(&linking, &mut findings);
    for pairs in linking.pairs_by_entry() {
        let Pair { list, entry, .. } = pairs[0];
        // An entry that is faulty by itself has its finding already.
        if errors
            .range(entry.span.at_start()..entry.span.at_end())
            .next()
            .is_none()
        {
            let compared = compare_entry(&linking, pairs, &misnumbered, &mut findings);
            coverage.record(list.path(&entry.name), compared);
        }
    }
    for linked in &linking.documents {
        if extensions::compare(&linking, linked, &members, &mut findings) {
            names::report_missing(&linking, linked, &misnumbered, &mut findings);
            requirements::compare(
                &linking.registry.manifest,
                linked.specification,
                &mut findings,
            );
        }
    }
    coverage.count(&linking, &members);

    let (waived, idle) = findings.waive(&verdict.registry().manifest.waivers, sources);
    // A waiver is stale only if its entry was compared, as any part of the specifications may be given.
    if !idle.is_empty() && errors.is_empty() {
        let paths = linking.statements().map(|statement| statement.path());
        let paths = paths.chain(specifications.iter().map(whole));
        let compared: HashSet<String> = paths.flat_map(|path| path.spellings()).collect();
        let stale = idle
            .into_iter()
            .filter(|waiver| compared.contains(&waiver.entry));
        stale.for_each(|waiver| findings.add(waiver.stale(" in these specifications")));
    }
    unreadable(specifications)
        .into_iter()
        .for_each(|error| findings.add(error));
    Report {
        findings: findings.grouped(),
        waived,
        coverage,
    }
}

fn compare_entry(
    linking: &Linking,
    mut pairs: Vec<Pair>,
    misnumbered: &HashSet<Span>,
    findings: &mut Findings,
) -> Compared {
    let mut number = false;
    for &pair in &pairs {
        number |= numbers::compare(pair, misnumbered, findings);
        names::compare(pair, findings);
        extensions::compare_entry(linking, pair, findings);
    }
    // The finding about the name stands for all else.
    pairs.retain(|pair| !pair.is_doubtful());
    provisional::compare(&pairs, findings);
    Compared {
        number,
        operands: operands::compare(linking, &pairs, findings),
        capabilities: capabilities::compare(linking, &pairs, findings),
    }
}
