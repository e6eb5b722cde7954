//! `diff --uses`: the lines of a project's C, C++ and Rust that the changes touch.
//!
//! `targets` lists the generated names concerned. Each file is scanned once into an `outline`, and
//! `resolve` then judges the paths in it, with what all files declare in view.

mod copies;
mod macros;
mod outline;
mod report;
mod resolve;
mod scan;
mod scan_c;
mod scan_rust;
mod targets;
mod vocabulary;

pub use report::{Touch, one_for_each_place, with_places_in_message};

use crate::base::error::Result;
use crate::base::lexer::{self, Syntax};
use crate::base::parallel;
use crate::base::source::Sources;
use crate::diff::Change;
use crate::disk::project::SourceFile;
use crate::model::registry::Registry;
use crate::query::symbols;
use copies::Copies;
use outline::Outline;
use resolve::Resolver;
use targets::Targets;
use vocabulary::Vocabulary;

pub struct Survey {
    /// Worst first.
    pub touches: Vec<Touch>,
    /// How many of the files are copies of generated ones.
    pub copies: usize,
}

struct Scanned<'f> {
    file: &'f SourceFile,
    outline: Outline,
    /// Empty if nothing in it can be a use.
    text: String,
}

/// Adds to `sources` the files that the findings point into.
pub fn survey(
    [old, new]: [&Registry; 2],
    changes: &[Change],
    files: &[SourceFile],
    sources: &mut Sources,
) -> Result<Survey> {
    let symbols = symbols::of(old);
    let targets = Targets::new(old, new, changes, &symbols);
    let vocabulary = Vocabulary::new(&targets, &symbols);
    let copies = Copies::of([old, new]);

    let scanned = parallel::map(files, |file| scan(file, &vocabulary, &copies));
    let scanned: Vec<Option<Scanned>> = scanned.into_iter().collect::<Result<_>>()?;
    let scanned: Vec<Scanned> = scanned.into_iter().flatten().collect();
    let crate_name = old.manifest.generate.crate_name.as_deref();
    let outlines = scanned.iter().map(|scanned| &scanned.outline);
    let resolver = Resolver::new(&targets, &vocabulary, crate_name, outlines);
    let uses = parallel::map(&scanned, |scanned| {
        resolver.uses(&scanned.outline, &scanned.text)
    });

    let copies = files.len() - scanned.len();
    let mut placed = Vec::new();
    for (Scanned { file, text, .. }, uses) in scanned.into_iter().zip(uses) {
        if !uses.is_empty() {
            let id = sources.add(file.name(), Some(file.path.clone()), text.into_bytes());
            placed.extend(uses.into_iter().map(|found| (id, found)));
        }
    }
    Ok(Survey {
        touches: report::touches(&targets.causes, placed, sources),
        copies,
    })
}

/// `None` for a copy of a generated file.
fn scan<'f>(
    file: &'f SourceFile,
    vocabulary: &Vocabulary,
    copies: &Copies,
) -> Result<Option<Scanned<'f>>> {
    let text = file.read()?;
    let syntax = if file.is_rust() {
        Syntax::Rust
    } else {
        Syntax::C
    };
    let tokens = lexer::tokens(&text, syntax);
    if copies.include(&text, &tokens) {
        return Ok(None);
    }
    let mut outline = scan::outline(&text, &tokens, syntax, vocabulary);
    if !file.is_header() {
        outline.exports.opened.clear();
    }
    let text = if outline.has_candidates() {
        text
    } else {
        String::new()
    };
    Ok(Some(Scanned {
        file,
        outline,
        text,
    }))
}
