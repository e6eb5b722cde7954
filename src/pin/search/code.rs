//! The tokens that a scan reads: a file's own, those that macros make, and marks.

use smol_str::SmolStr;

use crate::base::lexer::{Token, TokenType};
use crate::base::source::{FileId, Span};

/// Marker tokens, which the preprocessor inserts for the scanner.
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

/// A token that can outlive its file's text.
#[derive(Clone)]
pub struct OwnedToken {
    pub text: SmolStr,
    pub sort: TokenType,
    pub span: Span,
    /// How many nested macro expansions produced it.
    pub depth: usize,
}

impl OwnedToken {
    pub fn of(token: Token, file: FileId) -> Self {
        Self {
            text: match token.sort {
                TokenType::Quoted => SmolStr::default(),
                _ => token.text.into(),
            },
            sort: token.sort,
            span: Span::new(file, token.start..token.end()),
            depth: 0,
        }
    }
}

pub struct Code<'t> {
    pub file: FileId,
    text: &'t str,
    /// A token that a macro made has no place in the text. Its `start` is the text's length plus
    /// its index in `made`.
    tokens: Vec<Token<'t>>,
    made: Vec<OwnedToken>,
}

impl<'t> Code<'t> {
    pub fn new(file: FileId, text: &'t str, capacity: usize) -> Self {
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

    pub fn push_made(&mut self, piece: OwnedToken) {
        self.push(Token {
            sort: piece.sort,
            text: "",
            start: self.text.len() + self.made.len(),
        });
        self.made.push(piece);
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

    /// The token that a macro made, if this one stands for such a token.
    fn made(&self, token: Token) -> Option<&OwnedToken> {
        self.made.get(token.start.checked_sub(self.text.len())?)
    }

    pub fn span(&self, token: Token) -> Span {
        match self.made(token) {
            Some(piece) => piece.span,
            None => Span::new(self.file, token.start..token.end().min(self.text.len())),
        }
    }

    /// Hands the finished tokens to `read`.
    pub fn read<R>(mut self, read: impl FnOnce(&[Token], &Self) -> R) -> R {
        let mut tokens: Vec<Token> = std::mem::take(&mut self.tokens);
        for token in &mut tokens {
            if let Some(piece) = self.made(*token) {
                token.text = &piece.text;
            }
        }
        read(&tokens, &self)
    }
}
