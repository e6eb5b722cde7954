//! Preprocessor lines, and the code that their conditions switch off for good.

use std::ops::Range;

use crate::base::lexer::{Token, TokenType, at};

pub struct Directive<'s, 't> {
    /// Its tokens, from the `#` to the line's end.
    pub extent: Range<usize>,
    /// Where it starts in the text.
    pub offset: usize,
    pub keyword: &'t str,
    pub operands: &'s [Token<'t>],
}

/// A line's part in a conditional.
#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Open,
    Turn,
    Close,
}

impl<'s, 't> Directive<'s, 't> {
    /// The one whose `#` is at `index`.
    pub fn at(tokens: &'s [Token<'t>], index: usize) -> Self {
        let rest = &tokens[index + 1..];
        let is_on_line = |token: &&Token| token.sort != TokenType::DirectiveEnd;
        let line = &rest[..rest.iter().take_while(is_on_line).count()];
        Self {
            extent: index..tokens.len().min(index + line.len() + 2),
            offset: tokens[index].start,
            keyword: at(line, 0).text,
            operands: line.get(1..).unwrap_or_default(),
        }
    }

    pub fn subject(&self) -> &'t str {
        at(self.operands, 0).text
    }

    /// The macro whose absence is the whole condition.
    pub fn undefined_macro(&self) -> Option<&'t str> {
        let mut words = self.operands.iter().map(|token| token.text);
        let words = [(); 6].map(|()| words.next().unwrap_or_default());
        match (self.keyword, words) {
            ("ifndef", [name, ..]) => Some(name),
            ("if", ["!", "defined", "(", name, ")", ""] | ["!", "defined", name, "", ..]) => {
                Some(name)
            }
            _ => None,
        }
    }

    pub fn is_include(&self) -> bool {
        matches!(self.keyword, "include" | "include_next" | "import")
    }

    pub fn step(&self) -> Option<Step> {
        match self.keyword {
            "if" | "ifdef" | "ifndef" => Some(Step::Open),
            "else" | "elif" | "elifdef" | "elifndef" => Some(Step::Turn),
            "endif" => Some(Step::Close),
            _ => None,
        }
    }

    /// The condition's value, if it is the same in every build.
    fn truth(&self) -> Option<bool> {
        if !matches!(self.keyword, "if" | "elif") {
            return None;
        }
        let words = self.operands.iter().map(|token| token.text);
        let words = Vec::from_iter(words.filter(|word| !matches!(*word, "(" | ")")));
        let only_adds_conditions = || {
            let mut tokens = self.operands.iter();
            tokens.all(|token| token.is_word() || matches!(token.text, "&" | "!" | "(" | ")"))
        };
        match words[..] {
            ["0" | "false"] | ["!", "1"] => Some(false),
            ["0" | "false", "&", "&", ..] if only_adds_conditions() => Some(false),
            ["1"] | ["!", "0"] => Some(true),
            _ => None,
        }
    }
}

pub fn directives<'s, 't>(tokens: &'s [Token<'t>]) -> impl Iterator<Item = Directive<'s, 't>> {
    let starts = (0..tokens.len()).filter(|&index| tokens[index].sort == TokenType::Directive);
    starts.map(|index| Directive::at(tokens, index))
}

/// The tokens that no build compiles, as under `#if 0`, which is a way to write a comment.
pub fn dead_code(tokens: &[Token]) -> Vec<Range<usize>> {
    let mut dead = Vec::new();
    // For each open conditional: whether an earlier branch is always taken.
    let mut settled: Vec<bool> = Vec::new();
    // Where the present dead branch starts, and how deep it is.
    let mut dying: Option<(usize, usize)> = None;
    for line in directives(tokens) {
        let Some(step) = line.step() else { continue };
        if step == Step::Open {
            settled.push(false);
        } else if let Some((start, _)) = dying.take_if(|(_, depth)| *depth == settled.len()) {
            dead.push(start..line.extent.start);
        }
        let depth = settled.len();
        if step == Step::Close {
            settled.pop();
        } else if let (None, Some(is_settled)) = (dying, settled.last_mut()) {
            let truth = line.truth();
            if *is_settled || truth == Some(false) {
                dying = Some((line.extent.end, depth));
            }
            *is_settled |= truth == Some(true);
        }
    }
    dead
}

/// `parts` are in order, and apart.
pub fn remove(tokens: &mut Vec<Token>, parts: &[Range<usize>]) {
    let (mut parts, mut index) = (parts.iter().peekable(), 0);
    if parts.peek().is_some() {
        tokens.retain(|_| {
            while parts.next_if(|part| part.end <= index).is_some() {}
            index += 1;
            parts.peek().is_none_or(|part| part.start >= index)
        });
    }
}

/// The text of the outermost conditionals that ask the headers what they have, in order.
pub fn feature_tests(tokens: &[Token]) -> Vec<Range<usize>> {
    let asks = |token: &Token| {
        token.text.starts_with("SPVREG_") || matches!(token.text, "SPV_VERSION" | "SPV_REVISION")
    };
    let (mut tests, mut depth) = (Vec::new(), 0_usize);
    // Where the present one starts, and how deep it is.
    let mut open: Option<(usize, usize)> = None;
    for line in directives(tokens) {
        let Some(step) = line.step() else { continue };
        depth += usize::from(step == Step::Open);
        if step == Step::Close {
            let closed = open.take_if(|(_, own)| *own == depth);
            tests.extend(closed.map(|(start, _)| start..line.offset));
            depth = depth.saturating_sub(1);
        } else if open.is_none() && line.operands.iter().any(asks) {
            open = Some((line.offset, depth));
        }
    }
    tests
}
