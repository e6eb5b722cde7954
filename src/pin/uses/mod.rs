//! `diff --uses`: the lines of a project that the changes touch.

mod causes;
mod constants;
mod effects;
mod grammar_readers;
mod operands;
mod report;

pub use report::{Grouping, Impact, Touch, one_for_each_place, with_places_in_message};

use super::feature_tests::{Package, tests_around};
use super::inventory::Inventory;
use super::search::{Certainty, Copies, Coverage, Generated, Query, search};
use crate::base::error::Result;
use crate::base::source::Sources;
use crate::diagnostic::{Finding, Level};
use crate::diff::Change;
use crate::diff::gate::Intentions;
use crate::disk::project::Listing;
use crate::model::registry::Registry;
use crate::query::symbols;
use causes::{Causes, Move};
use constants::Arrivals;

/// The touches, with what stops compiling first. Changes below the level `least` are left out,
/// unless they break the build. Adds to `sources` the files that the findings point into.
pub fn survey(
    sides @ [old, new]: [&Registry; 2],
    changes: &[Change],
    listing: Listing,
    (least, grouping): (Level, Grouping),
    sources: &mut Sources,
) -> Result<(Vec<Touch>, Coverage)> {
    let (intentions, manifests) = (Intentions::new(old, new), sources.clone());
    let is_waived = |change: &Finding| !intentions.accepting(change, &manifests).is_empty();
    let step = Move {
        old,
        new,
        changes,
        is_waived: &is_waived,
    };
    let causes = Causes::new(&step);
    let [before, after] = sides.map(symbols::usable);
    let inventories = [Inventory::of(&before), Inventory::of(&after)];
    let effects = |symbol| effects::effects(symbol, &causes, &inventories);
    let effects = Vec::from_iter(before.iter().map(effects));
    let arrivals = Arrivals::new(old, &inventories[0], &after);
    let mut copies = Copies::of(old);
    copies.extend(Copies::of(new));
    let query = Query {
        names: &Vec::from_iter(before.iter().map(Generated::of)),
        is_sought: &|name| !effects[name].is_empty(),
        finds_unregistered: false,
        is_sought_constant: &|constant| arrivals.concern(constant),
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

    let mut touches = report::touches(&before, &effects, &found.uses, grouping, sources);
    touches.retain(|touch| touch.level() <= least);
    touches.extend(arrivals.touches(&found.constants, &found.included));
    touches.extend(grammar_readers::touches(&step, &found.build_names, sources));
    touches.sort_by_key(|touch| (touch.impact, touch.finding.rule.level, touch.finding.span));
    Ok((touches, found.coverage))
}
