//! Finds where a project's C, C++ and Rust use generated names.
//!
//! `files` collects the macros. Each file is then preprocessed and scanned into an `outline`, and
//! `resolve` judges the paths in it, with what all files declare in view.

mod code;
mod copies;
mod files;
mod outline;
mod place;
mod preprocess;
mod read;
mod resolve;
mod scan;
mod vocabulary;

use std::cmp::Reverse;

use foldhash::HashMap;

pub use copies::Copies;
pub use resolve::Certainty;
pub use vocabulary::{Generated, Path};

use crate::base::error::Result;
use crate::base::lexer::Syntax;
use crate::base::parallel;
use crate::base::source::{Sources, Span};
use crate::disk::project::{Listing, PassedOver, Reason};
use files::Source;
use place::Place;
use preprocess::macros::Macros;
use read::{Read, SecondLook};
use resolve::{File, Found, Judge, Project};
use vocabulary::Vocabulary;

pub struct Query<'q> {
    /// All that the registries generate. Those not sought tell what else a macro is given.
    pub names: &'q [Generated],
    pub is_sought: &'q dyn Fn(usize) -> bool,
    /// Also finds what is spelt like a member of one of core's enums, and is none of `names`.
    pub finds_unheard_of: bool,
    /// The name that the manifest gives the Rust crate.
    pub crate_name: Option<&'q str>,
    pub copies: Copies,
}

pub struct Use {
    /// An index of the query's names. `None` for one that is unheard of.
    pub name: Option<usize>,
    pub certainty: Certainty,
    pub span: Span,
    /// As the source spells it or a macro makes it.
    pub spelling: Path,
    /// It stands under an `#if` that asks the headers what they have.
    pub is_under_feature_test: bool,
}

pub struct Search {
    /// In the order of the files and their text.
    pub uses: Vec<Use>,
    /// Where code or a build file names a grammar file.
    pub grammar_files: Vec<Span>,
    pub coverage: Coverage,
}

pub struct Coverage {
    pub files_read: usize,
    /// By name.
    pub passed_over: Vec<PassedOver>,
}

/// Adds to `sources` the files that the results point into.
pub fn search(query: &Query, listing: Listing, sources: &mut Sources) -> Result<Search> {
    let [c, rust] = [Syntax::C, Syntax::Rust].map(|syntax| {
        let mut vocabulary = Vocabulary::new(query.names, syntax, query.is_sought);
        if query.finds_unheard_of {
            vocabulary.learn_patterns(syntax);
        }
        vocabulary
    });
    let files = files::sources(&listing.files, &query.copies)?;
    let definitions = files.iter().map(|it| (&it.definitions, it.is_header));
    let second_look = SecondLook {
        vocabularies: [&c, &rust],
        macros: &Macros::new(&Vec::from_iter(definitions), &c),
        copies: &query.copies,
        crate_roots: read::crate_roots(&files),
    };
    let numbered = Vec::from_iter(files.iter().enumerate());
    let reads = parallel::map(&numbered, |(index, source)| {
        second_look.read(*index, source)
    });
    let mut reads: Vec<Read> = reads.into_iter().collect::<Result<_>>()?;

    let crate_name = query.crate_name.map(|name| name.replace('-', "_"));
    let mut found = Vec::new();
    for (syntax, vocabulary) in [(Syntax::C, &c), (Syntax::Rust, &rust)] {
        let scanned = numbered.iter().zip(&reads);
        let scanned = Vec::from_iter(scanned.filter_map(|(&(index, source), read)| {
            (source.syntax.unwrap_or(Syntax::C) == syntax).then_some(File {
                index,
                name: source.file.base_name(),
                is_header: source.is_header,
                outline: read.outline.as_ref().ok()?,
            })
        }));
        let is_source = |file: &File| files[file.index].syntax.is_some();
        let judge = Judge {
            vocabulary,
            project: &Project::new(scanned.iter().copied().filter(is_source)),
            crate_name: crate_name.as_deref(),
        };
        let each = resolve::uses(syntax, judge, &scanned);
        for (file, uses) in scanned.iter().zip(each) {
            let weigh = |it| weigh(it, vocabulary, is_source(file), &reads[file.index]);
            found.extend(uses.into_iter().filter_map(weigh));
        }
    }
    keep_the_surest(&mut found);

    let coverage = coverage(&files, &reads, &found, listing.passed_over);

    let is_under_feature_test = Vec::from_iter(found.iter().map(|Found { place, .. }| {
        let (tests, start) = (&reads[place.file].feature_tests, place.range().start);
        let next = tests.get(tests.partition_point(|test| test.end <= start));
        next.is_some_and(|test| test.contains(&start))
    }));
    let grammar_files = reads
        .iter_mut()
        .map(|it| std::mem::take(&mut it.grammar_files));
    let grammar_files = Vec::from_iter(grammar_files.flatten());
    let mut ids = HashMap::default();
    let mut span = |place: Place| {
        let id = ids.entry(place.file).or_insert_with(|| {
            let source = &files[place.file];
            let text = reads[place.file]
                .text
                .take()
                .or_else(|| source.text.clone());
            let (name, path) = (source.file.name(), source.file.path.clone());
            sources.add(name, Some(path), text.unwrap_or_default().into_bytes())
        });
        Span::new(*id, place.range())
    };
    let uses = found.into_iter().zip(is_under_feature_test);
    let uses = uses.map(|(found, is_under_feature_test)| Use {
        name: found.name,
        certainty: found.certainty,
        span: span(found.place),
        spelling: found.spelling,
        is_under_feature_test,
    });
    Ok(Search {
        uses: uses.collect(),
        grammar_files: grammar_files.into_iter().map(span).collect(),
        coverage,
    })
}

/// A file in another language counts as read only if something was found in it.
fn coverage(
    files: &[Source],
    reads: &[Read],
    found: &[Found],
    mut passed_over: Vec<PassedOver>,
) -> Coverage {
    let mut files_read = 0;
    for (index, (source, read)) in files.iter().zip(reads).enumerate() {
        let has_use = || {
            found
                .binary_search_by_key(&index, |it| it.place.file)
                .is_ok()
        };
        match read.outline {
            Ok(_) if source.syntax.is_some() || has_use() => files_read += 1,
            Ok(_) => passed_over.push(source.file.passed_over(Reason::OtherLanguage)),
            Err(reason) => passed_over.push(source.file.passed_over(reason)),
        }
    }
    passed_over.sort_by(|a, b| a.name.cmp(&b.name));
    Coverage {
        files_read,
        passed_over,
    }
}

/// What a use counts for, in a file that is not plain source.
fn weigh(mut found: Found, vocabulary: &Vocabulary, is_source: bool, read: &Read) -> Option<Found> {
    let name = found.name.map(|index| &vocabulary.names[index]);
    // A copy's entries resolve to its own declarations, but not all of its types and functions do.
    if read.resembles_core && name.is_none_or(|name| name.stem.is_none()) {
        found.certainty = Certainty::Possible;
    }
    // In another language, `OpLoad` alone is more likely assembly than C++.
    if !is_source {
        let is_spelt_as_code = found.spelling.len() > 1 || vocabulary.is_only_c(&found.spelling[0]);
        if found.certainty != Certainty::Resolved || !is_spelt_as_code {
            return None;
        }
        found.certainty = Certainty::Possible;
    }
    Some(found)
}

/// Sorts them. A place that is resolved is no longer in doubt.
fn keep_the_surest(found: &mut Vec<Found>) {
    let spot = |it: &Found| (it.place.file, it.place.range().end);
    found.sort_by_key(|it| (spot(it), Reverse(it.certainty), it.name, it.place));
    found.dedup_by(|later, kept| {
        spot(later) == spot(kept) && (later.name == kept.name || later.certainty < kept.certainty)
    });
}
