//! `spvreg needs`: the tags that have every name that a project uses.

mod catalogue;
mod findings;
mod request;

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::feature_tests::tests_around;
use super::search::{Certainty, Coverage, FeatureTest, Query, Use, search};
use crate::base::error::{Result, bail};
use crate::base::source::Sources;
use crate::diagnostic::{Finding, Severity};
use crate::disk::Location;
use crate::disk::project::{self, FileType, Listing};
use crate::query::symbols::Symbol;
use catalogue::{Catalogue, Files, Tag, Unread};
use findings::Explainer;
use request::Request;

pub struct Needs {
    /// Oldest first.
    pub tags: Vec<Tag>,
    pub unread: Vec<Unread>,
    /// For each tag, how many of the project's names it lacks.
    pub lacking: Vec<usize>,
    /// The index of the oldest tag that lacks the fewest.
    pub best: usize,
    /// The `find_package` line for the best tag, if that lacks nothing.
    pub request: Option<Request>,
    /// If every tag lacks something: the id of the first commit that does not.
    pub commit: Option<String>,
    /// How many commits that cannot be read may come before it.
    pub unread_commits: usize,
    /// The extensions that the project uses, and that every fitting tag offers.
    pub extensions: BTreeSet<String>,
    pub findings: Vec<Finding>,
    pub usage: Usage,
}

/// The project's uses of the catalogue's names.
pub struct Usage {
    resolved: Vec<Use>,
    possible: Vec<Use>,
    /// The names of the resolved uses, as indexes into the catalogue.
    pub names: BTreeSet<Option<usize>>,
    /// How many uses do not count, as an `#if` keeps them from the tags that lack their names.
    pub guarded: usize,
    pub coverage: Coverage,
}

impl Usage {
    fn find(
        catalogue: &Catalogue,
        tags: &[Tag],
        listing: Listing,
        sources: &mut Sources,
    ) -> Result<Self> {
        let query = Query {
            names: &catalogue.names,
            is_sought: &|_| true,
            finds_unregistered: true,
            is_sought_constant: &|_| false,
            crate_name: catalogue.crate_name.as_deref(),
            copies: &catalogue.copies,
        };
        let mut found = search(&query, listing, sources)?;
        let is_left_out = |it: &mut Use| is_guarded(it, &found.feature_tests, tags);
        let guarded = found.uses.extract_if(.., is_left_out).count();
        let is_resolved = |it: &Use| it.certainty == Certainty::Resolved;
        let (resolved, possible): (Vec<_>, _) = found.uses.into_iter().partition(is_resolved);
        Ok(Self {
            names: resolved.iter().map(|it| it.name).collect(),
            resolved,
            possible,
            guarded,
            coverage: found.coverage,
        })
    }

    fn lacked_by(&self, tag: &Tag) -> usize {
        self.names.iter().filter(|&&name| !tag.has(name)).count()
    }
}

/// Whether the tests around the use keep it from every tag that lacks its name. If one such tag
/// would compile it, the use counts like any other.
fn is_guarded(found: &Use, tests: &[FeatureTest], tags: &[Tag]) -> bool {
    let mut tests = tests_around(found, tests);
    // The branch for headers that are too old is often a stub or an `#error`, so its `#else` counts.
    tests.retain(|test| test.is_met || !test.condition.contains(&"<".into()));
    let is_compiled = |tag: &Tag| tests.iter().all(|test| tag.package.compiles(test));
    let fails = |tag: &Tag| !tag.has(found.name) && is_compiled(tag);
    !tests.is_empty() && !tags.iter().any(fails)
}

/// Adds to `sources` the files that the findings point into.
pub fn needs(checkout: &Location, paths: &[PathBuf], sources: &mut Sources) -> Result<Needs> {
    let (listing, revisions) = (project::list(paths)?, checkout.tags()?);
    let mut files = listing.files.iter();
    let has_rust = files.any(|it| it.file_type == FileType::Rust);
    let mut catalogue = Catalogue::new(checkout, has_rust)?;
    let (tags, unread) = catalogue.add(&revisions);
    if let ([], [.., Unread { names, reason, .. }]) = (&tags[..], &unread[..]) {
        bail!("no tag can be read; of the last, {}: {reason}", names[0]);
    } else if tags.is_empty() {
        bail!("no tag has the registry's folder; run `git fetch --tags`");
    }
    let usage = Usage::find(&catalogue, &tags, listing, sources)?;
    let lacking = Vec::from_iter(tags.iter().map(|tag| usage.lacked_by(tag)));
    let best = (0..tags.len()).min_by_key(|&it| lacking[it]).unwrap_or(0);
    let fits = lacking[best] == 0;

    let explainer = Explainer {
        catalogue: &catalogue,
        tags: &tags,
        sources,
    };
    let mut findings = explainer.lacked(best, &usage.resolved, Severity::Error);
    findings.extend(explainer.lacked(best, &usage.possible, Severity::Warning));
    // The tag before the oldest that fits, and each tag that ends a run of fitting ones.
    for tag in (0..tags.len()).filter(|&tag| fits && lacking[tag] > 0) {
        if tag + 1 == best || (tag > best && lacking[tag - 1] == 0) {
            findings.extend(explainer.lacked(tag, &usage.resolved, Severity::Note));
        }
    }

    let is_used = |symbol: &Symbol| {
        let index = catalogue.index_of(symbol);
        index.is_some() && usage.names.contains(&index)
    };
    let mut extensions = request::extensions(&Files::read(&tags[best].location)?.link()?, is_used);
    for tag in (0..tags.len()).filter(|&tag| lacking[tag] == 0) {
        extensions.retain(|name| tags[tag].package.extensions.contains(name));
    }

    let (mut commit, mut unread_commits) = (None, 0);
    if !fits {
        // The commits may bring more names, so the project is searched again.
        let since = &tags[best.saturating_sub(1)].names[0];
        let (commits, unread) = catalogue.add(&checkout.commits_after(since)?);
        let usage = Usage::find(&catalogue, &tags, project::list(paths)?, sources)?;
        let first = commits.iter().position(|it| usage.lacked_by(it) == 0);
        commit = first.map(|first| commits[first].names[0].clone());
        unread_commits =
            unread.partition_point(|it| first.is_none_or(|first| it.position <= first));
    }
    Ok(Needs {
        request: fits.then(|| request::request(&tags[best], &tags[..best], &extensions)),
        tags,
        unread,
        lacking,
        best,
        commit,
        unread_commits,
        extensions,
        findings,
        usage,
    })
}
