//! Finds where a project's C, C++ and Rust use generated names.
//!
//! `files` collects the macros. Each file is then preprocessed and scanned into an `outline`, and
//! `resolve` judges the paths in it, with what all files declare in view.

mod code;
mod copies;
mod files;
mod outline;
mod preprocess;
mod read;
mod resolve;
mod scan;
mod vocabulary;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashSet;
use smol_str::SmolStr;

pub use copies::Copies;
pub use outline::{Constant, Role};
pub use preprocess::directives::FeatureTest;
pub use resolve::{Certainty, Use};
pub use vocabulary::{Generated, Path};

use crate::base::error::Result;
use crate::base::lexer::Syntax;
use crate::base::parallel;
use crate::base::source::{Sources, Span};
use crate::disk::project::{Listing, PassedOver, Reason};
use crate::model::naming::OWN_HEADERS;
use files::Source;
use preprocess::macros::Macros;
use read::{Read, Scan, SecondPass};
use resolve::{File, Project};
use vocabulary::Vocabulary;

pub struct Query<'q> {
    /// Every name that the registries generate. The names that are not sought still help to tell
    /// whether a macro is given SPIR-V names.
    pub names: &'q [Generated],
    pub is_sought: &'q dyn Fn(usize) -> bool,
    /// Also finds what is spelt like a member of one of core's enums, and is none of `names`.
    pub finds_unregistered: bool,
    /// Which of the project's own constants to return.
    pub is_sought_constant: &'q (dyn Fn(&Constant) -> bool + Sync),
    /// The name that the manifest gives the Rust crate.
    pub crate_name: Option<&'q str>,
    pub copies: &'q Copies,
}

#[derive(Default)]
pub struct Search {
    /// The uses, by file and then by position.
    pub uses: Vec<Use>,
    pub feature_tests: Vec<FeatureTest>,
    pub constants: Vec<Constant>,
    /// Where code or a build file names a grammar file or a Bazel label.
    pub build_names: Vec<Span>,
    /// The names of all files that C and C++ include, without their folders.
    pub included: HashSet<SmolStr>,
    pub coverage: Coverage,
}

#[derive(Default)]
pub struct Coverage {
    pub files_read: usize,
    /// Sorted by the file's name.
    pub passed_over: Vec<PassedOver>,
    /// Each include that is outside the paths or named by a macro, and one file that has it.
    pub unread_includes: BTreeMap<String, String>,
}

/// Adds to `sources` the files that the results point into.
pub fn search(query: &Query, listing: Listing, sources: &mut Sources) -> Result<Search> {
    let [c, rust] = [Syntax::C, Syntax::Rust].map(|syntax| {
        let mut vocabulary = Vocabulary::new(query.names, syntax, query.is_sought);
        vocabulary.crate_name = query.crate_name.map(|name| name.replace('-', "_"));
        if query.finds_unregistered {
            vocabulary.learn_patterns();
        }
        vocabulary
    });
    let files = files::sources(&listing.files, query.copies, sources)?;
    let definitions = files.iter().map(|it| (&it.definitions, it.is_header));
    let second_pass = SecondPass {
        vocabularies: [&c, &rust],
        macros: &Macros::new(&Vec::from_iter(definitions), &c),
        copies: query.copies,
        is_sought_constant: query.is_sought_constant,
        crate_roots: read::crate_roots(&files),
    };
    let reads = parallel::map(&files, |source| second_pass.read(source));
    let reads: Vec<Read> = reads.into_iter().collect::<Result<_>>()?;

    let mut search = Search::default();
    for vocabulary in [&c, &rust] {
        search.uses.extend(uses(vocabulary, &files, &reads));
    }
    keep_most_certain(&mut search.uses);
    search.coverage.passed_over = listing.passed_over;
    for (mut source, (outline, text)) in files.into_iter().zip(reads) {
        sources.replace_text(source.id, text.or(source.text.take()).unwrap_or_default());
        source
            .unread_includes
            .retain(|path| !is_generated(path, &c));
        search.add(source, outline);
    }
    let passed_over = &mut search.coverage.passed_over;
    passed_over.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(search)
}

impl Search {
    /// Adds one file's constants, includes and coverage. Its uses have been added already.
    fn add(&mut self, source: Source, outline: Scan) {
        let (file, coverage) = (source.file, &mut self.coverage);
        let outline = match outline {
            Ok(outline) => outline,
            Err(reason) => return coverage.passed_over.push(file.passed_over(reason)),
        };
        // A file in another language counts as read only if something was found in it.
        let a_use = self
            .uses
            .binary_search_by_key(&source.id, |it| it.span.file);
        match source.syntax.is_some() || a_use.is_ok() {
            true => coverage.files_read += 1,
            false => coverage
                .passed_over
                .push(file.passed_over(Reason::OtherLanguage)),
        }
        for path in source.unread_includes {
            coverage.unread_includes.insert(path, file.name());
        }
        let included = outline.includes.into_iter().map(|it| it.name);
        self.included.extend(included);
        self.constants.extend(outline.constants);
        self.feature_tests.extend(outline.feature_tests);
        self.build_names.extend(outline.build_names);
    }
}

/// Whether an included path is one of the headers, or the Rust tables of a build script.
fn is_generated(path: &str, vocabulary: &Vocabulary) -> bool {
    let name = files::base_name(path);
    let is_of_core = name.starts_with("spirv.h") || OWN_HEADERS.contains(&name);
    is_of_core
        || vocabulary.word_info(name).is_generated
        || matches!(name, "spirv_lists.inc" | "SPVREG_TABLES")
}

/// The uses in the files that are written in the vocabulary's language.
fn uses(vocabulary: &Vocabulary, sources: &[Source], reads: &[Read]) -> Vec<Use> {
    let files = sources
        .iter()
        .zip(reads)
        .filter_map(|(source, (outline, _))| {
            let outline = outline.as_ref().ok()?;
            (source.syntax.unwrap_or(Syntax::C) == vocabulary.syntax)
                .then_some(File { source, outline })
        });
    let files = Vec::from_iter(files);
    let code = files.iter().filter(|file| file.source.syntax.is_some());
    let project = Project::new(vocabulary, code.copied());
    let each = files.iter().zip(resolve::uses(&project, &files));
    let all = each.flat_map(|(&file, uses)| uses.into_iter().map(move |it| (it, file)));
    Vec::from_iter(all.filter_map(|(it, file)| adjust_certainty(it, vocabulary, file)))
}

/// Lowers the certainty of a use in a copy of the headers or in another language, or drops the use.
fn adjust_certainty(mut found: Use, vocabulary: &Vocabulary, file: File) -> Option<Use> {
    let name = found.name.map(|index| &vocabulary.names[index]);
    // A copy's entries resolve to its own declarations, but not all of its types and functions do.
    if file.outline.resembles_core && name.is_none_or(|name| name.stem.is_none()) {
        found.certainty = Certainty::Possible;
    }
    // In another language, `OpLoad` alone is more likely assembly than C++.
    if file.source.syntax.is_none() {
        let is_spelt_as_code = found.spelling.len() > 1 || vocabulary.is_only_c(&found.spelling[0]);
        if found.certainty != Certainty::Resolved || !is_spelt_as_code {
            return None;
        }
        found.certainty = Certainty::Possible;
    }
    Some(found)
}

/// Sorts the uses. Where a use is resolved, the possible uses of the same text are dropped.
fn keep_most_certain(found: &mut Vec<Use>) {
    let place = |it: &Use| (it.span.file, it.span.end);
    found.sort_by_key(|it| (place(it), Reverse(it.certainty), it.name, it.span));
    found.dedup_by(|later, kept| {
        place(later) == place(kept) && (later.name == kept.name || later.certainty < kept.certainty)
    });
}
