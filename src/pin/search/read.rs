//! The second look at a file, with all macros known.

use std::ops::Range;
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
use crate::base::lexer::{Syntax, Token, TokenType};
use crate::base::source::{FileId, Span};
use crate::disk::project::{FileType, Reason};

const GRAMMAR_ENDING: &str = ".grammar.json";
/// What comes before the name of a label of the headers' Bazel package.
const LABEL_START: &str = "//:";

pub struct Read {
    /// Or why the file is passed over.
    pub outline: std::result::Result<Outline, Reason>,
    /// Kept if something points into it, and its `Source` does not have it.
    pub text: Option<String>,
}

pub struct SecondLook<'r> {
    /// Of C and of Rust.
    pub vocabularies: [&'r Vocabulary<'r>; 2],
    pub macros: &'r Macros<'r>,
    pub copies: &'r Copies,
    pub is_sought_constant: &'r (dyn Fn(&Constant) -> bool + Sync),
    pub crate_roots: HashSet<&'r Path>,
}

impl<'r> SecondLook<'r> {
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
        Ok(Read { outline, text })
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
        Some(Outline {
            build_names: build_names(source.id, text, lines_of_code(text)),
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
        outline.build_names = build_names(source.id, text, strings(&tokens));
        Some(outline)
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

/// The names of grammar files and of Bazel labels within these parts of the text.
fn build_names(file: FileId, text: &str, parts: impl Iterator<Item = Range<usize>>) -> Vec<Span> {
    let (mut spans, has_any) = (
        Vec::new(),
        text.contains(GRAMMAR_ENDING) || text.contains(LABEL_START),
    );
    for part in parts.take_while(|_| has_any) {
        let mut start = part.start;
        for word in text.as_bytes()[part]
            .split(|byte| !byte.is_ascii_alphanumeric() && !b"._-+".contains(byte))
        {
            if word.ends_with(GRAMMAR_ENDING.as_bytes())
                || text.as_bytes()[..start].ends_with(LABEL_START.as_bytes())
            {
                spans.push(Span::new(file, start..start + word.len()));
            }
            start += word.len() + 1;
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
