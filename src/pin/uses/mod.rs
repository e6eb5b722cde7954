//! `diff --uses`: the lines of a project that the changes touch.

mod causes;
mod constants;
mod effects;
mod grammar_readers;
mod operands;
mod report;

pub use report::{Grouping, Impact, LineFinding};

use super::feature_tests::{Package, tests_around};
use super::search::{Certainty, Copies, Coverage, Generated, Query, search};
use super::symbol_index::SymbolIndex;
use crate::base::error::Result;
use crate::base::source::Sources;
use crate::diagnostic::{Finding, Level};
use crate::diff::Change;
use crate::diff::gate::Intentions;
use crate::disk::project::Listing;
use crate::model::registry::Registry;
use crate::query::symbols;
use causes::{Causes, Transition};
use constants::NewNames;

/// Returns the findings, with what stops compiling first. Changes below the level `least` are left
/// out, unless they break the build. Adds to `sources` the files that the findings point into.
pub fn survey(
    sides @ [old, new]: [&Registry; 2],
    changes: &[Change],
    listing: Listing,
    (least, grouping): (Level, Grouping),
    sources: &mut Sources,
) -> Result<(Vec<LineFinding>, Coverage)> {
    let (intentions, manifests) = (Intentions::new(old, new), sources.clone());
    let is_waived = |change: &Finding| !intentions.accepting(change, &manifests).is_empty();
    let transition = Transition {
        old,
        new,
        changes,
        is_waived: &is_waived,
    };
    let causes = Causes::new(&transition);
    let [before, after] = sides.map(symbols::usable);
    let symbol_indexes = [SymbolIndex::of(&before), SymbolIndex::of(&after)];
    let effects = |symbol| effects::effects(symbol, &causes, &symbol_indexes);
    let effects = Vec::from_iter(before.iter().map(effects));
    let new_names = NewNames::new(old, &symbol_indexes[0], &after);
    let mut copies = Copies::of(old);
    copies.extend(Copies::of(new));
    let query = Query {
        names: &Vec::from_iter(before.iter().map(Generated::of)),
        is_sought: &|name| !effects[name].is_empty(),
        finds_unregistered: false,
        is_sought_constant: &|constant| new_names.overlap(constant),
        crate_name: old.manifest.generate.crate_name.as_deref(),
        copies: &copies,
    };
    let mut found = search(&query, listing, sources)?;
    let package = Package::of(new);
    for it in &mut found.uses {
        // An `#if` may keep the line from the compiler.
        let tests = tests_around(it, &found.feature_tests);
        if !tests.iter().all(|test| package.compiles(test)) {
            it.certainty = Certainty::Possible;
        }
    }

    let mut lines = report::findings(&before, &effects, &found.uses, grouping, sources);
    lines.retain(|line| line.level() <= least);
    lines.extend(new_names.findings(&found.constants, &found.included));
    lines.extend(grammar_readers::findings(
        &transition,
        &found.build_names,
        sources,
    ));
    lines.sort_by_key(|line| (line.impact, line.finding.rule.level, line.finding.span));
    Ok((lines, found.coverage))
}
