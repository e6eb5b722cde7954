//! `diff --uses`: the lines of a project that the changes touch.

mod grammar_readers;
mod operands;
mod report;
mod targets;

pub use report::{Grouping, Impact, Touch, one_for_each_place, with_places_in_message};

use super::search::{Copies, Coverage, Query, search};
use crate::base::error::Result;
use crate::base::source::Sources;
use crate::diff::Change;
use crate::disk::project::Listing;
use crate::model::registry::Registry;
use targets::Targets;

pub struct Survey {
    /// What stops compiling comes first.
    pub touches: Vec<Touch>,
    pub coverage: Coverage,
}

/// Adds to `sources` the files that the findings point into.
pub fn survey(
    [old, new]: [&Registry; 2],
    changes: &[Change],
    listing: Listing,
    grouping: Grouping,
    sources: &mut Sources,
) -> Result<Survey> {
    let targets = Targets::new(old, new, changes);
    let mut copies = Copies::of(old);
    copies.extend(Copies::of(new));
    let query = Query {
        names: &targets.names,
        is_sought: &|name| !targets.effects[name].is_empty(),
        finds_unheard_of: false,
        crate_name: old.manifest.generate.crate_name.as_deref(),
        copies,
    };
    let found = search(&query, listing, sources)?;
    let mut touches = report::touches(&targets, &found.uses, grouping, sources);
    let readers = &found.grammar_files;
    touches.extend(grammar_readers::touches(
        [old, new],
        changes,
        readers,
        sources,
    ));
    touches.sort_by_key(|touch| (touch.impact, touch.finding.rule.level, touch.finding.span));
    Ok(Survey {
        touches,
        coverage: found.coverage,
    })
}
