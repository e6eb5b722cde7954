//! Reads a file's tokens into an outline: what C and Rust have in common.

use foldhash::{HashMap, HashSet};

use super::macros::Macro;
use super::outline::{Meaning, Mention, Outline, Path};
use super::vocabulary::Vocabulary;
use crate::base::lexer::{self, Syntax, Token, TokenType};

/// In segments. No longer path leads to a generated name.
pub const LONGEST_PATH: usize = 16;

/// What a pair of braces belongs to.
#[derive(Clone, Copy, Default)]
pub enum Heading<'t> {
    #[default]
    None,
    Namespace(&'t str),
    Enum {
        name: &'t str,
        /// Its members need the enum's name before them.
        is_scoped: bool,
    },
}

pub struct Scanner<'t, 'v> {
    pub tokens: &'t [Token<'t>],
    pub vocabulary: &'v Vocabulary<'v>,
    pub outline: Outline,
    /// The open blocks, from the file inward.
    pub stack: Vec<(usize, Heading<'t>)>,
    /// For the next `{`.
    pub heading: Heading<'t>,
    /// The macros that hold at this point.
    pub defined: HashMap<&'t str, Macro>,
    /// Those of them that are not among the exports yet.
    pub unexported: Vec<&'t str>,
    /// Those of them that this file has not called.
    pub uncalled: HashSet<&'t str>,
    /// Where the last `macro_rules!` ends. One within it is read as a part of it.
    pub rules_end: usize,
}

pub fn outline(text: &str, tokens: &[Token], syntax: Syntax, vocabulary: &Vocabulary) -> Outline {
    let mut scanner = Scanner {
        tokens,
        vocabulary,
        outline: Outline::new(syntax),
        stack: vec![(0, Heading::None)],
        heading: Heading::None,
        defined: HashMap::default(),
        unexported: Vec::new(),
        uncalled: HashSet::default(),
        rules_end: 0,
    };
    let mut index = 0;
    while let Some(&token) = tokens.get(index) {
        index = match (token.sort, syntax) {
            (TokenType::Word, Syntax::C) => scanner.c_word(index),
            (TokenType::Word, Syntax::Rust) => scanner.rust_word(index),
            (TokenType::Directive, _) => scanner.directive(text, index),
            _ => {
                scanner.punctuation(token);
                index + 1
            }
        };
    }
    scanner.export_macros();
    scanner.outline
}

impl<'t> Scanner<'t, '_> {
    pub fn at(&self, index: usize) -> Token<'t> {
        lexer::at(self.tokens, index)
    }

    pub fn before(&self, index: usize) -> Token<'t> {
        self.at(index.wrapping_sub(1))
    }

    pub fn innermost(&self) -> (usize, Heading<'t>) {
        self.stack[self.stack.len() - 1]
    }

    /// The index that the block of the next `{` will have.
    pub fn next_block(&self) -> usize {
        self.outline.parents.len()
    }

    fn punctuation(&mut self, token: Token) {
        match token.text {
            "{" => {
                let heading = std::mem::take(&mut self.heading);
                let (parent, _) = self.innermost();
                self.stack.push((self.next_block(), heading));
                self.outline.parents.push(Some(parent));
            }
            // Both sides of an `#if` are read, so braces need not match.
            "}" if self.stack.len() > 1 => {
                self.stack.pop();
            }
            ";" | "(" | "=" => self.heading = Heading::None,
            _ => {}
        }
    }

    /// The index after the path that starts with the word at `start`.
    pub fn path_end(&self, start: usize) -> usize {
        let mut end = start + 1;
        while self.at(end).sort == TokenType::PathSeparator && self.at(end + 1).is_word() {
            end += 2;
        }
        end
    }

    pub fn segments(
        &self,
        start: usize,
        end: usize,
    ) -> impl Iterator<Item = &'t Token<'t>> + use<'t> {
        self.tokens[start..end].iter().step_by(2)
    }

    /// The path at `start`, after any leading `::`, and the index after it.
    pub fn path_at(&self, start: usize) -> Option<(Path, usize)> {
        let start = start + usize::from(self.at(start).sort == TokenType::PathSeparator);
        if !self.at(start).is_word() {
            return None;
        }
        let end = self.path_end(start);
        let path = self
            .segments(start, end)
            .take(LONGEST_PATH)
            .map(|word| word.text.to_owned());
        Some((path.collect(), end))
    }

    /// Notes the path in these tokens, if it has a name that is looked for.
    pub fn mention(&mut self, prefix: &[String], start: usize, end: usize) {
        let end = end.min(start + 2 * LONGEST_PATH);
        let is_sought = self
            .segments(start, end)
            .any(|word| self.vocabulary.is_sought(word.text));
        let is_field = end == start + 1 && self.before(start).sort == TokenType::Access;
        if is_sought && !is_field {
            let words = self.segments(start, end).map(|word| word.text.to_owned());
            let places = self.segments(start, end).map(|word| word.start..word.end());
            self.outline.mentions.push(Mention {
                path: prefix.iter().cloned().chain(words).collect(),
                block: self.innermost().0,
                written: places.collect(),
            });
        }
    }

    pub fn bind(&mut self, name: &str, block: usize, meaning: Meaning) {
        let bindings = self.outline.bindings.entry(name.to_owned()).or_default();
        if matches!(meaning, Meaning::OwnValue) {
            bindings.entry(block).or_insert(meaning);
        } else {
            bindings.insert(block, meaning);
        }
    }

    pub fn open(&mut self, path: Path, block: usize) {
        self.outline.opened.entry(block).or_default().insert(path);
    }

    /// Notes a declaration of the file's own, if a generated name is spelt the same.
    pub fn declare(&mut self, name: &str, block: usize, meaning: Meaning) {
        if self.vocabulary.is_known(name) {
            self.bind(name, block, meaning);
            self.outline.exports.declared.push((None, name.to_owned()));
        }
    }

    /// Notes the word at `index` as a member, if it is one of an enum that is being declared.
    pub fn declare_member(&mut self, index: usize) -> bool {
        let (_, Heading::Enum { name, is_scoped }) = self.innermost() else {
            return false;
        };
        let follows_member = matches!(self.before(index).text, "{" | "," | "]" | "\n");
        let ends_name = match self.at(index + 1).text {
            "(" | "{" => self.outline.syntax == Syntax::Rust,
            next => matches!(next, "," | "=" | "}" | "\n"),
        };
        if !follows_member || !ends_name {
            return false;
        }
        let member = self.tokens[index].text;
        if self.vocabulary.is_sought(member) {
            let declared = &mut self.outline.exports.declared;
            declared.push((Some(name.to_owned()), member.to_owned()));
            if !is_scoped {
                self.declare(
                    member,
                    self.stack[self.stack.len() - 2].0,
                    Meaning::OwnValue,
                );
            }
        }
        true
    }

    /// Lets other files call the macros that hold here.
    pub fn export_macros(&mut self) {
        for name in std::mem::take(&mut self.unexported) {
            if let Some(body) = self.defined.get(name) {
                self.outline
                    .exports
                    .macros
                    .push((name.to_owned(), body.clone()));
            }
        }
    }
}
