//! `spvreg needs`: the tags that have every name that a project uses.

mod catalogue;
mod extensions;
mod findings;

use std::collections::BTreeSet;

pub use catalogue::Tag;

use super::search::{Certainty, Coverage, Query, Use, search};
use crate::base::error::{Result, bail};
use crate::base::source::Sources;
use crate::diagnostic::{Finding, Severity};
use crate::disk::Location;
use crate::disk::project::{FileType, Listing};
use crate::query::symbols::Symbol;
use catalogue::{Catalogue, Content, Files};
use findings::Explainer;

pub struct Needs {
    /// Oldest first. Each index below is of these.
    pub tags: Vec<Tag>,
    /// The tags that have every name.
    pub fitting: Vec<usize>,
    /// The oldest of them, or else the oldest that lacks the fewest names.
    pub best: usize,
    /// The tag before the best one, of those that can be read.
    pub before: Option<usize>,
    /// Those used, which every fitting tag offers.
    pub extensions: BTreeSet<String>,
    pub findings: Vec<Finding>,
    pub names_used: usize,
    /// How many uses do not count, as they stand under an `#if` that asks the headers.
    pub optional_uses: usize,
    pub coverage: Coverage,
}

/// Adds to `sources` the files that the findings point into.
pub fn needs(checkout: &Location, listing: Listing, sources: &mut Sources) -> Result<Needs> {
    let has_rust = listing
        .files
        .iter()
        .any(|it| it.file_type == FileType::Rust);
    let mut catalogue = Catalogue::of(checkout, has_rust)?;
    let copies = std::mem::take(&mut catalogue.copies);
    let tags = catalogue.tags.iter().enumerate();
    let readable = tags.filter_map(|(index, tag)| Some((index, tag.content.as_ref().ok()?)));
    let readable: Vec<(usize, &Content)> = readable.collect();
    if let (None, Some(Tag { names, content })) = (readable.first(), catalogue.tags.last()) {
        let reason = content.as_ref().err().map_or("", String::as_str);
        bail!("no tag can be read; of the last, {}: {reason}", names[0]);
    }
    let query = Query {
        names: &catalogue.names,
        is_sought: &|_| true,
        finds_unheard_of: true,
        crate_name: catalogue.crate_name.as_deref(),
        copies,
    };
    let found = search(&query, listing, sources)?;
    let uses = found.uses.iter().filter(|it| {
        !found.feature_tests.iter().any(|test| {
            test.file == it.span.file && test.range().contains(&(it.span.start as usize))
        })
    });
    let (resolved, possible): (Vec<&Use>, Vec<&Use>) =
        uses.partition(|it| it.certainty == Certainty::Resolved);

    let used = BTreeSet::from_iter(resolved.iter().map(|it| it.name));
    let lacking = Vec::from_iter(readable.iter().map(|(_, content)| {
        let is_lacked = |name: &&Option<usize>| !name.is_some_and(|name| content.has(name));
        used.iter().filter(is_lacked).count()
    }));
    // These are positions among the readable tags.
    let fitting = Vec::from_iter((0..readable.len()).filter(|&tag| lacking[tag] == 0));
    let best = (0..readable.len()).min_by_key(|&tag| lacking[tag]);
    let best = best.unwrap_or_default();
    let before = best.checked_sub(1);

    let explainer = Explainer {
        catalogue: &catalogue,
        sources,
    };
    let mut findings = explainer.lacked(readable[best].0, &resolved, Severity::Error);
    findings.extend(explainer.lacked(readable[best].0, &possible, Severity::Warning));
    if !fitting.is_empty() {
        // The tag before the oldest, and each that ends a run of fitting ones.
        let nexts = fitting.iter().map(|tag| tag + 1);
        let ends = nexts.filter(|&next| lacking.get(next) > Some(&0));
        for tag in before.into_iter().chain(ends) {
            findings.extend(explainer.lacked(readable[tag].0, &resolved, Severity::Note));
        }
    }

    let registry = Files::read(&readable[best].1.location)?.link()?;
    let is_used = |symbol: &Symbol| {
        catalogue
            .index_of(symbol)
            .is_some_and(|it| used.contains(&Some(it)))
    };
    let mut extensions = extensions::used(&registry, is_used);
    extensions.retain(|name| {
        fitting
            .iter()
            .all(|&tag| readable[tag].1.offered.contains(name))
    });
    Ok(Needs {
        fitting: fitting.iter().map(|&tag| readable[tag].0).collect(),
        best: readable[best].0,
        before: before.map(|tag| readable[tag].0),
        extensions,
        findings,
        names_used: used.len(),
        optional_uses: found.uses.len() - resolved.len() - possible.len(),
        coverage: found.coverage,
        tags: catalogue.tags,
    })
}
