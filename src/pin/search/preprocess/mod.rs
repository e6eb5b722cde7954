//! Turns a C or C++ file into the code that its builds may compile, with marks for what varies.
//!
//! Only a call that could make a sought name is expanded. A call that cannot be expanded stays as
//! it is, like that of a macro whose definition was not read.

pub mod definitions;
pub mod directives;
mod expand;
pub mod macros;

use smol_str::format_smolstr;

use super::code::{Code, OwnedToken, mark};
use super::vocabulary::Vocabulary;
use crate::base::lexer::{Token, TokenType, at, path_end};
use definitions::{Define, Definitions, Macro};
use directives::{Directive, Step};
use macros::Macros;

/// How many tokens the expansions of one call may handle, and those of a file for each of its own.
const FUEL_PER_CALL: usize = 1 << 20;
const FUEL_PER_TOKEN: usize = 256;

/// The macros that may hold in one file.
#[derive(Clone, Copy)]
pub struct Preprocessor<'p> {
    pub macros: &'p Macros<'p>,
    pub vocabulary: &'p Vocabulary<'p>,
    /// The file's own definitions, and whether it is a header.
    pub definitions: (&'p Definitions, bool),
}

struct Pass<'p, 't> {
    context: Preprocessor<'p>,
    code: Code<'t>,
    fuel: usize,
}

impl<'p> Preprocessor<'p> {
    pub fn run<'t>(self, code: Code<'t>, tokens: &[Token<'t>]) -> Code<'t> {
        let mut pass = Pass {
            context: self,
            code,
            fuel: 2 * FUEL_PER_CALL + FUEL_PER_TOKEN * tokens.len(),
        };
        pass.read(tokens);
        pass.code
    }

    fn is_name_part(self, token: &Token) -> bool {
        token.is_word()
            && (self.vocabulary.is_name_part(token.text) || self.macros.has_name_part(token.text))
    }

    /// The definitions worth following. Attributes and the like, which differ by compiler and
    /// cannot be a part of a name, would only multiply the alternatives.
    fn in_force(self, name: &str, offset: usize) -> Vec<&'p Macro> {
        let in_force = self.macros.in_force(name, self.definitions, offset);
        let may_be_a_part = |it: &&Macro| it.parameters.is_some() || it.body.len() == 1;
        if in_force.len() == 1
            || in_force.iter().any(may_be_a_part)
            || self.macros.has_name_part(name)
        {
            in_force
        } else {
            Vec::new()
        }
    }
}

impl<'t> Pass<'_, 't> {
    fn read(&mut self, tokens: &[Token<'t>]) {
        // The parentheses before this index are known to hold no part of a sought name.
        let mut plain_until = 0;
        let mut index = 0;
        while let Some(&token) = tokens.get(index) {
            index += match token.sort {
                TokenType::Directive => self.directive(&Directive::at(tokens, index)),
                TokenType::Word => self.path(tokens, index, &mut plain_until),
                _ => {
                    self.code.push(token);
                    1
                }
            };
        }
    }

    /// Reads the path at `start`, and returns how many tokens that took.
    fn path(&mut self, tokens: &[Token<'t>], start: usize, plain_until: &mut usize) -> usize {
        let context = self.context;
        let end = path_end(tokens, start);
        let path = &tokens[start..end];
        let is_worth_expanding = path.iter().any(|word| context.macros.contains(word.text))
            && self.fuel > 0
            && (path.iter().any(|word| context.is_name_part(word))
                || (end >= *plain_until && self.has_name_part(tokens, end, plain_until)));
        if is_worth_expanding && let Some(length) = self.expand(&tokens[start..]) {
            return length;
        }
        let next = at(tokens, end);
        if next.is_word() && self.code.is_spliced(tokens[end - 1], next) {
            self.code.extend(&path[..path.len() - 1]);
            let mut word = OwnedToken::of(tokens[end - 1], self.code.file);
            word.text = format_smolstr!("{}{}", word.text, next.text);
            self.code.push_made(word);
            return path.len() + 1;
        }
        self.code.extend(path);
        path.len()
    }

    /// Whether a part of a sought name stands in the parentheses at `start`, or in those that
    /// follow at once.
    fn has_name_part(&mut self, tokens: &[Token], start: usize, plain_until: &mut usize) -> bool {
        let (mut depth, mut end) = (0_usize, start);
        while let Some(token) = tokens.get(end) {
            match token.text {
                "(" => depth += 1,
                _ if depth == 0 => break,
                ")" => depth -= 1,
                _ if self.context.is_name_part(token) => {
                    self.fuel = self.fuel.saturating_sub(end - start);
                    return true;
                }
                _ => {}
            }
            end += 1;
        }
        *plain_until = end;
        false
    }

    /// Returns how many tokens are replaced, or `None` if the call is to be read as well.
    fn expand(&mut self, call: &[Token<'t>]) -> Option<usize> {
        let context = self.context;
        let in_force = |name: &str| context.in_force(name, call[0].start);
        let allowance = self.fuel.min(FUEL_PER_CALL);
        let mut fuel = allowance;
        let expansion = expand::expand(call, self.code.file, &in_force, &mut fuel);
        self.fuel -= allowance - fuel;

        let varies = expansion.alternatives.len() > 1 || expansion.length.is_none();
        let count = expansion.alternatives.len();
        for (index, pieces) in expansion.alternatives.into_iter().enumerate() {
            if varies {
                self.code
                    .mark(if index == 0 { mark::IF } else { mark::ELSE });
            }
            for piece in pieces {
                self.code.push_made(piece);
            }
            if varies && index + 1 == count {
                self.code.mark(mark::END);
            }
        }
        if !expansion.ignored.is_empty() {
            self.aside(|pass| {
                for piece in expansion.ignored {
                    pass.code.push_made(piece);
                }
            });
        }
        for piece in expansion.in_doubt {
            self.aside(|pass| {
                pass.code.mark(mark::UNKNOWN);
                pass.code.mark("(");
                pass.code.push_made(piece);
                pass.code.mark(")");
            });
        }
        expansion.length
    }

    /// Adds code that has no effect on what follows it.
    fn aside(&mut self, add: impl FnOnce(&mut Self)) {
        self.code.mark(mark::IF);
        self.code.mark("{");
        add(self);
        self.code.mark(mark::ELSE);
        self.code.mark(mark::END);
    }

    /// Returns how many tokens the line has.
    fn directive(&mut self, line: &Directive<'_, 't>) -> usize {
        match line.step() {
            Some(Step::Open) => self.code.mark(mark::IF),
            Some(Step::Turn) => self.code.mark(mark::ELSE),
            Some(Step::Close) => self.code.mark(mark::END),
            None if line.is_include() => self.code.include(line.operands),
            None if line.keyword == "define" => {
                if let Some(define) = Define::read(line.operands) {
                    self.define(&define);
                }
            }
            None => {}
        }
        line.extent.len()
    }

    /// A macro may be called from a file that is not read, so its body is read as code with unknown
    /// arguments.
    fn define(&mut self, define: &Define<'_, 't>) {
        if define.parameters.is_none() {
            self.code.mark(mark::DEFINE);
            self.code.push(define.name);
        }
        let mut body: Vec<Token> = Vec::new();
        for (index, &token) in define.body.iter().enumerate() {
            let is_paste = |index: usize| at(define.body, index).sort == TokenType::Paste;
            if is_paste(index) || is_paste(index.wrapping_sub(1)) {
                continue;
            }
            let is_unknown =
                token.is_word() && (is_paste(index + 1) || define.position_of(token).is_some());
            let text = if is_unknown {
                mark::UNKNOWN
            } else {
                token.text
            };
            body.push(Token { text, ..token });
        }
        if body.iter().any(|token| token.is_word()) {
            self.aside(|pass| pass.read(&body));
        }
    }
}
