//! The second look at a file, with all macros known.

use std::ops::Range;
use std::path::Path;

use foldhash::HashSet;

use super::code::Code;
use super::copies::{Copies, has_banner};
use super::files::{Source, own_tokens};
use super::outline::Outline;
use super::preprocess::Preprocessor;
use super::preprocess::directives::{FeatureTest, feature_tests};
use super::preprocess::macros::Macros;
use super::scan;
use super::vocabulary::Vocabulary;
use crate::base::error::Result;
use crate::base::lexer::{Syntax, Token, TokenType};
use crate::base::source::{FileId, Span};
use crate::disk::project::{FileType, Reason};

const GRAMMAR_ENDING: &str = ".grammar.json";

pub struct Read {
    /// Or why the file is passed over.
    pub outline: std::result::Result<Outline, Reason>,
    /// Kept if something points into it, and its `Source` does not have it.
    pub text: Option<String>,
    pub resembles_core: bool,
    pub feature_tests: Vec<FeatureTest>,
    pub grammar_files: Vec<Span>,
}

pub struct SecondLook<'r> {
    /// Of C and of Rust.
    pub vocabularies: [&'r Vocabulary<'r>; 2],
    pub macros: &'r Macros<'r>,
    pub copies: &'r Copies,
    pub crate_roots: HashSet<&'r Path>,
}

impl<'r> SecondLook<'r> {
    pub fn read(&self, source: &'r Source) -> Result<Read> {
        let mut read = Read {
            outline: Err(Reason::OtherLanguage),
            text: None,
            resembles_core: false,
            feature_tests: Vec::new(),
            grammar_files: Vec::new(),
        };
        let is_prose = source.syntax.is_none() && source.file.file_type == FileType::Prose;
        let fresh = match source.text {
            None if !is_prose => source.file.read()?,
            _ => None,
        };
        if let Some(text) = source.text.as_ref().or(fresh.as_ref()) {
            self.scan(source, text, &mut read);
        }
        let has_places = |it: &Outline| !it.mentions.is_empty();
        if read.outline.as_ref().is_ok_and(has_places) || !read.grammar_files.is_empty() {
            read.text = fresh;
        }
        Ok(read)
    }

    fn scan(&self, source: &'r Source, text: &str, read: &mut Read) {
        if source.syntax.is_none() {
            if has_banner(text) {
                read.outline = Err(Reason::Generated);
                return;
            }
            read.grammar_files = grammar_files(source.id, text, lines_of_code(text));
            if !self.has_c_spelling(text) {
                return;
            }
        }
        let syntax = source.syntax.unwrap_or(Syntax::C);
        let Some(tokens) = own_tokens(text, syntax, self.copies) else {
            read.outline = Err(Reason::Generated);
            return;
        };
        let code = Code::new(source.id, text, tokens.len());
        let mut outline = match syntax {
            Syntax::C => {
                let preprocessor = Preprocessor {
                    macros: self.macros,
                    vocabulary: self.vocabularies[0],
                    definitions: (&source.definitions, source.is_header),
                };
                scan::c::outline(
                    preprocessor.run(code, &tokens),
                    self.vocabularies[0],
                    self.macros,
                )
            }
            Syntax::Rust => {
                let modules = modules(&source.file.path, &self.crate_roots);
                let code = scan::rust::simplify(code, &tokens);
                scan::rust::outline(code, self.vocabularies[1], modules)
            }
        };
        read.resembles_core = self.copies.resembles_core(&tokens);
        if read.resembles_core {
            outline.exports.declared.clear();
        }
        read.outline = Ok(outline);
        read.feature_tests = feature_tests(&tokens, source.id);
        if source.syntax.is_some() {
            read.grammar_files = grammar_files(source.id, text, strings(&tokens));
        }
    }

    /// Whether a text in another language has a sought name of C, or one behind a `::`.
    fn has_c_spelling(&self, text: &str) -> bool {
        let vocabulary = self.vocabularies[0];
        let bytes = text.as_bytes();
        let mut start = 0;
        let mut words = bytes.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_');
        words.any(|word| {
            let span = start..start + word.len();
            start = span.end + 1;
            match word.first() {
                Some(_) if bytes[..span.start].ends_with(b"::") => {
                    vocabulary.roles(&text[span]).is_sought()
                }
                Some(b'A'..=b'Z') => vocabulary.is_only_c(&text[span]),
                _ => false,
            }
        })
    }
}

fn strings(tokens: &[Token]) -> impl Iterator<Item = Range<usize>> {
    let quoted = tokens.iter().filter(|it| it.sort == TokenType::Quoted);
    quoted.map(|token| token.start..token.end())
}

/// Those of a build file or a script that are no comment.
fn lines_of_code(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    text.split_inclusive('\n').filter_map(move |line| {
        end += line.len();
        let code = line.trim_start();
        (!code.starts_with('#') && !code.starts_with("//")).then_some(end - line.len()..end)
    })
}

/// The names of grammar files within these parts of the text.
fn grammar_files(file: FileId, text: &str, parts: impl Iterator<Item = Range<usize>>) -> Vec<Span> {
    if !text.contains(GRAMMAR_ENDING) {
        return Vec::new();
    }
    let mut spans = Vec::new();
    for part in parts {
        let mut start = part.start;
        for piece in text[part].split_inclusive(GRAMMAR_ENDING) {
            let before =
                piece.trim_end_matches(|c: char| c.is_alphanumeric() || "._-+".contains(c));
            if piece.ends_with(GRAMMAR_ENDING) {
                spans.push(Span::new(file, start + before.len()..start + piece.len()));
            }
            start += piece.len();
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
