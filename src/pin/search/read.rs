//! The second pass over a file, with all macros known.

use std::path::Path;

use foldhash::HashSet;

use super::code::Code;
use super::copies::{Copies, has_banner};
use super::files::{Source, own_tokens};
use super::outline::{Constant, Outline};
use super::preprocess::Preprocessor;
use super::preprocess::directives::feature_tests;
use super::preprocess::macros::Macros;
use super::scan;
use super::vocabulary::Vocabulary;
use crate::base::error::Result;
use crate::base::lexer::{Syntax, TokenType};
use crate::base::source::{FileId, Span};
use crate::disk::project::{FileType, Reason};

const GRAMMAR_ENDING: &str = ".grammar.json";
/// What comes before the name of a label of the headers' Bazel package.
const LABEL_START: &str = "//:";

/// A file's outline, or why the file is passed over.
pub type Scan = std::result::Result<Outline, Reason>;
/// A scan, with the file's text if a result points into it and its `Source` has not kept it.
pub type Read = (Scan, Option<String>);

pub struct SecondPass<'r> {
    /// The vocabularies of C and of Rust.
    pub vocabularies: [&'r Vocabulary<'r>; 2],
    pub macros: &'r Macros<'r>,
    pub copies: &'r Copies,
    pub is_sought_constant: &'r (dyn Fn(&Constant) -> bool + Sync),
    pub crate_roots: HashSet<&'r Path>,
}

impl<'r> SecondPass<'r> {
    pub fn read(&self, source: &'r Source) -> Result<Read> {
        let is_prose = source.syntax.is_none() && source.file.file_type == FileType::Prose;
        let fresh = match source.text {
            None if !is_prose => source.file.read()?,
            _ => None,
        };
        let text = source.text.as_ref().or(fresh.as_ref());
        let outline = text.map_or(Err(Reason::OtherLanguage), |text| {
            self.scan(source, text).ok_or(Reason::Generated)
        });
        let has_spans =
            |it: &Outline| it.mentions.len() + it.constants.len() + it.build_names.len() > 0;
        let text = fresh.filter(|_| outline.as_ref().is_ok_and(has_spans));
        Ok((outline, text))
    }

    /// `None` for a generated file.
    fn scan(&self, source: &'r Source, text: &str) -> Option<Outline> {
        if let Some(syntax) = source.syntax {
            return self.scan_source(source, text, syntax);
        } else if has_banner(text) {
            return None;
        }
        let outline = match self.has_c_spelling(text) {
            true => self.scan_source(source, text, Syntax::C)?,
            false => Outline::default(),
        };
        let lines = text.lines().map(str::trim_start);
        let code = lines.filter(|line| !line.starts_with('#') && !line.starts_with("//"));
        Some(Outline {
            build_names: build_names(source.id, text, code),
            constants: Vec::new(),
            ..outline
        })
    }

    fn scan_source(&self, source: &'r Source, text: &str, syntax: Syntax) -> Option<Outline> {
        let tokens = own_tokens(text, syntax, self.copies)?;
        let [c, rust] = self.vocabularies;
        let code = Code::new(source.id, text, tokens.len());
        let mut outline = match syntax {
            Syntax::C => {
                let preprocessor = Preprocessor {
                    macros: self.macros,
                    vocabulary: c,
                    definitions: (&source.definitions, source.is_header),
                };
                scan::c::outline(preprocessor.run(code, &tokens), c, self.macros)
            }
            Syntax::Rust => {
                let modules = modules(&source.file.path, &self.crate_roots);
                let code = scan::rust::simplify(code, &tokens);
                scan::rust::outline(code, rust, modules)
            }
        };
        outline.resembles_core = self.copies.resembles_core(&tokens);
        if outline.resembles_core {
            outline.exports.declared.clear();
            outline.constants.clear();
        }
        outline.constants.retain(self.is_sought_constant);
        outline.constants.shrink_to_fit();
        outline.feature_tests = feature_tests(&tokens, source.id);
        let strings = tokens.iter().filter(|it| it.sort == TokenType::Quoted);
        outline.build_names = build_names(source.id, text, strings.map(|it| it.text));
        Some(outline)
    }

    /// Whether a text in another language has a sought name of C, or one behind a `::`.
    fn has_c_spelling(&self, text: &str) -> bool {
        let vocabulary = self.vocabularies[0];
        let (bytes, mut end) = (text.as_bytes(), 0);
        let mut words = bytes.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_');
        words.any(|word| {
            let span = end..end + word.len();
            end = span.end + 1;
            match word.first() {
                Some(_) if bytes[..span.start].ends_with(b"::") => {
                    vocabulary.word_info(&text[span]).is_sought()
                }
                Some(b'A'..=b'Z') => vocabulary.is_only_c(&text[span]),
                _ => false,
            }
        })
    }
}

/// The names of grammar files and of Bazel labels within these slices of the text.
fn build_names<'t>(file: FileId, text: &str, parts: impl Iterator<Item = &'t str>) -> Vec<Span> {
    if !text.contains(GRAMMAR_ENDING) && !text.contains(LABEL_START) {
        return Vec::new();
    }
    let is_break = |c: char| !c.is_alphanumeric() && !"._-+".contains(c);
    let mut spans = Vec::new();
    for word in parts.flat_map(|part| part.split(is_break)) {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        if word.ends_with(GRAMMAR_ENDING) || text[..start].ends_with(LABEL_START) {
            spans.push(Span::new(file, start..start + word.len()));
        }
    }
    spans
}

/// The names of a Rust file's module and of the one above it, by Cargo's layout.
fn modules<'p>(path: &'p Path, crate_roots: &HashSet<&Path>) -> [&'p str; 2] {
    let is_folders_own = ["mod.rs", "lib.rs", "main.rs"]
        .iter()
        .any(|it| path.ends_with(it));
    let modules = path.ancestors().skip(usize::from(is_folders_own));
    let modules = modules.take_while(|it| !crate_roots.contains(it) && !it.ends_with("src"));
    let mut names = modules.filter_map(|module| module.file_stem()?.to_str());
    [(); 2].map(|()| names.next().unwrap_or("crate"))
}

/// The folders that hold the first file of a crate.
pub fn crate_roots<'s>(sources: &[Source<'s>]) -> HashSet<&'s Path> {
    let paths = sources.iter().map(|source| source.file.path.as_path());
    let roots = paths.filter(|path| path.ends_with("lib.rs") || path.ends_with("main.rs"));
    roots.filter_map(Path::parent).collect()
}
