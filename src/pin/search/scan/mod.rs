//! Reads a file's code into an outline.

mod c;
mod rust;
mod scanner;

use super::code::Code;
use super::outline::{GLOBAL, Outline, Slot};
use super::preprocess::Preprocessor;
use super::vocabulary::Vocabulary;
use crate::base::lexer::{Syntax, Token};
use scanner::Scanner;

pub fn c(file: usize, text: &str, tokens: &[Token], preprocessor: Preprocessor) -> Outline {
    let code = preprocessor.run(Code::new(file, text, tokens.len()), tokens);
    code.read(|tokens, code| {
        let scanner = start(tokens, code, Syntax::C, preprocessor.vocabulary, GLOBAL);
        finish(scanner, |scanner, index| {
            scanner.c_token(index, preprocessor.macros)
        })
    })
}

/// `modules` are the names of the file's module and of the one above it.
pub fn rust(
    file: usize,
    text: &str,
    tokens: &[Token],
    vocabulary: &Vocabulary,
    modules: [&str; 2],
) -> Outline {
    let code = rust::simplify(Code::new(file, text, tokens.len()), tokens);
    code.read(|tokens, code| {
        let mut scanner = start(tokens, code, Syntax::Rust, vocabulary, modules[0]);
        scanner.name_modules(0, modules);
        finish(scanner, Scanner::rust_token)
    })
}

fn start<'t>(
    tokens: &'t [Token],
    code: &'t Code,
    syntax: Syntax,
    vocabulary: &'t Vocabulary,
    holder: &str,
) -> Scanner<'t> {
    Scanner {
        tokens,
        code,
        syntax,
        vocabulary,
        outline: Outline {
            blocks: vec![(None, holder.into())],
            branch_ends: vec![usize::MAX],
            ..Outline::default()
        },
        position: 0,
        nest: Default::default(),
        nests: Vec::new(),
        conditionals: Vec::new(),
        heading: Default::default(),
        tallies: Default::default(),
        rules_end: 0,
    }
}

/// `step` reads from a token, and returns where to go on.
fn finish<'t>(
    mut scanner: Scanner<'t>,
    step: impl Fn(&mut Scanner<'t>, usize) -> usize,
) -> Outline {
    while scanner.position < scanner.tokens.len() {
        let position = scanner.position;
        scanner.position = step(&mut scanner, position);
    }
    let mut outline = scanner.outline;
    let tallies = scanner.tallies.into_iter().map(|(slot, tally)| match slot {
        Slot::Argument(name, position) => (Slot::Argument(name.into(), position), tally),
        Slot::Member(name) => (Slot::Member(name.into()), tally),
    });
    outline.exports.tallies = tallies.collect();
    // Only a mention is looked up in the blocks, or what is opened around an included file.
    if outline.mentions.is_empty() && outline.opened.is_empty() {
        outline.blocks = Vec::new();
        outline.bindings = Default::default();
    }
    outline
}
