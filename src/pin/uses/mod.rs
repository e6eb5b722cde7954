//! `diff --uses`: the lines of a project that the changes touch.

mod causes;
mod effects;
mod grammar_readers;
mod operands;
mod report;

pub use report::{Grouping, Impact, Touch, one_for_each_place, with_places_in_message};

use super::inventory::Inventory;
use super::search::{Copies, Coverage, Generated, Query, search};
use super::symbols;
use crate::base::error::Result;
use crate::base::source::Sources;
use crate::diff::Change;
use crate::disk::project::Listing;
use crate::model::registry::Registry;
use causes::Causes;

pub struct Survey {
    /// What stops compiling comes first.
    pub touches: Vec<Touch>,
    pub coverage: Coverage,
}

/// Adds to `sources` the files that the findings point into.
pub fn survey(
    sides @ [old, new]: [&Registry; 2],
    changes: &[Change],
    listing: Listing,
    grouping: Grouping,
    sources: &mut Sources,
) -> Result<Survey> {
    let causes = Causes::new(old, new, changes);
    let symbols = [old, new].map(symbols::of);
    let inventories = symbols.each_ref().map(|symbols| Inventory::of(symbols));
    let names = Vec::from_iter(symbols[0].iter().map(Generated::of));
    let effects = symbols[0]
        .iter()
        .map(|it| effects::effects(it, &causes, &inventories));
    let effects = Vec::from_iter(effects);
    let mut copies = Copies::of(old);
    copies.extend(Copies::of(new));
    let query = Query {
        names: &names,
        is_sought: &|name| !effects[name].is_empty(),
        finds_unheard_of: false,
        crate_name: old.manifest.generate.crate_name.as_deref(),
        copies: &copies,
    };
    let found = search(&query, listing, sources)?;
    let mut touches = report::touches(&names, &effects, &found.uses, grouping, sources);
    touches.extend(grammar_readers::touches(
        sides,
        changes,
        &found.grammar_files,
        sources,
    ));
    touches.sort_by_key(|touch| (touch.impact, touch.finding.rule.level, touch.finding.span));
    Ok(Survey {
        touches,
        coverage: found.coverage,
    })
}
