//! The tokens that a scan reads: a file's own, those that macros make, and marks.

use smol_str::SmolStr;

use super::place::Place;
use crate::base::lexer::{Token, TokenType};

/// Tokens that no source has.
pub mod mark {
    /// These three stand around alternatives, of which one build compiles one.
    pub const IF: &str = "#if";
    pub const ELSE: &str = "#else";
    pub const END: &str = "#endif";
    /// The name of a macro with no parameters follows.
    pub const DEFINE: &str = "#define";
    /// The name of a file follows, without its folder.
    pub const INCLUDE: &str = "#include";
    /// A word or a type that could be anything, such as a macro's parameter.
    pub const UNKNOWN: &str = "$";
}

pub struct Code<'t> {
    pub file: usize,
    text: &'t str,
    /// A made token starts as far beyond the text as its index in `made` says.
    tokens: Vec<Token<'t>>,
    made: Vec<(SmolStr, Place)>,
}

impl<'t> Code<'t> {
    pub fn new(file: usize, text: &'t str, capacity: usize) -> Self {
        Self {
            file,
            text,
            tokens: Vec::with_capacity(capacity),
            made: Vec::new(),
        }
    }

    pub fn push(&mut self, token: Token<'t>) {
        self.tokens.push(token);
    }

    pub fn extend(&mut self, tokens: &[Token<'t>]) {
        self.tokens.extend_from_slice(tokens);
    }

    pub fn mark(&mut self, text: &'static str) {
        self.push(Token {
            text,
            ..Token::NONE
        });
    }

    pub fn push_made(&mut self, text: SmolStr, sort: TokenType, place: Place) {
        self.push(Token {
            sort,
            text: "",
            start: self.text.len() + self.made.len(),
        });
        self.made.push((text, place));
    }

    /// `operands` follow an `#include`.
    pub fn include(&mut self, operands: &[Token]) {
        if let (Some(first), Some(last)) = (operands.first(), operands.last()) {
            let path = self.text[first.start..last.end()].trim_end_matches(['"', '>']);
            let name = path.rfind(['/', '\\', '"', '<']).map_or(0, |mark| mark + 1);
            self.mark(mark::INCLUDE);
            self.push(Token {
                sort: TokenType::Quoted,
                text: &path[name..],
                start: first.start + name,
            });
        }
    }

    /// Whether only a backslash and a line's end part the two words, which makes them one.
    pub fn is_spliced(&self, word: Token, next: Token) -> bool {
        matches!(
            self.text.get(word.end()..next.start),
            Some("\\\n" | "\\\r\n")
        )
    }

    pub fn place(&self, token: Token) -> Place {
        let made = token.start.checked_sub(self.text.len());
        match made.and_then(|index| self.made.get(index)) {
            Some((_, place)) => *place,
            None => Place::new(self.file, token.start..token.end().min(self.text.len())),
        }
    }

    /// Hands the finished tokens to `read`.
    pub fn read<R>(mut self, read: impl FnOnce(&[Token], &Self) -> R) -> R {
        let mut tokens: Vec<Token> = std::mem::take(&mut self.tokens);
        for token in &mut tokens {
            let made = token.start.checked_sub(self.text.len());
            if let Some((text, _)) = made.and_then(|index| self.made.get(index)) {
                token.text = text;
            }
        }
        read(&tokens, &self)
    }
}
