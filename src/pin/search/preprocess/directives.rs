//! Preprocessor lines, and the code that their conditions switch off for good.

use std::ops::Range;

use crate::base::lexer::{Token, TokenType, at};
use crate::base::limits;
use crate::base::source::{FileId, Span};

#[derive(Clone)]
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
    /// The directive whose `#` is at `index`.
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

/// What stands between one line of a conditional and the next.
pub struct Branch<'s, 't> {
    /// The `#if`, `#elif` or `#else` that starts it.
    pub line: Directive<'s, 't>,
    /// The index of the branch before it in the same conditional.
    pub previous: Option<usize>,
    /// The line that ends it, unless the file lacks its `#endif`.
    pub end: Option<Directive<'s, 't>>,
}

impl Branch<'_, '_> {
    pub fn text(&self) -> Range<usize> {
        self.line.offset..self.end.as_ref().map_or(usize::MAX, |end| end.offset)
    }
}

/// All branches of the file's conditionals, in the order of their starts.
pub fn branches<'s, 't>(tokens: &'s [Token<'t>]) -> Vec<Branch<'s, 't>> {
    let (mut all, mut open) = (Vec::<Branch>::new(), Vec::<usize>::new());
    for line in directives(tokens) {
        let Some(step) = line.step() else { continue };
        let previous = open.pop_if(|_| step != Step::Open);
        if let Some(previous) = previous {
            all[previous].end = Some(line.clone());
        }
        if step != Step::Close {
            open.push(all.len());
            let end = None;
            all.push(Branch {
                line,
                previous,
                end,
            });
        }
    }
    all
}

/// The tokens that no build compiles, as under `#if 0`, which is a way to write a comment.
pub fn dead_code(tokens: &[Token]) -> Vec<Range<usize>> {
    // For each branch: whether it, or an earlier one of its conditional, is always taken.
    let (mut dead, mut settled) = (Vec::new(), Vec::<bool>::new());
    for branch in branches(tokens) {
        let truth = branch.line.truth();
        let is_settled = branch.previous.is_some_and(|previous| settled[previous]);
        settled.push(is_settled || truth == Some(true));
        if let Some(end) = branch.end.filter(|_| is_settled || truth == Some(false)) {
            dead.push(branch.line.extent.end..end.extent.start);
        }
    }
    dead
}

/// `parts` are in the order of their starts. One may lie within another.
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

/// A branch of an `#if` that tests the headers, as `#if SPV_VERSION >= 0x10600` does.
pub struct FeatureTest {
    pub span: Span,
    /// The tokens of the condition, without parentheses and `defined`.
    pub condition: Vec<String>,
    /// True for the first branch, and false for the `#else`.
    pub is_met: bool,
}

pub fn feature_tests(tokens: &[Token], file: FileId) -> Vec<FeatureTest> {
    let asks = |token: &Token| {
        token.text.starts_with("SPVREG_") || matches!(token.text, "SPV_VERSION" | "SPV_REVISION")
    };
    let (branches, mut tests) = (branches(tokens), Vec::new());
    for branch in &branches {
        let chain = std::iter::successors(Some(branch), |it| Some(&branches[it.previous?]));
        for Branch { line, .. } in chain.take(limits::NESTING) {
            let negation = line.keyword.ends_with("ndef").then_some("!");
            let words = negation
                .into_iter()
                .chain(line.operands.iter().map(|it| it.text));
            let words = words.filter(|word| !matches!(*word, "(" | ")" | "defined"));
            tests.extend(line.operands.iter().any(asks).then(|| FeatureTest {
                span: Span::new(file, branch.text()),
                condition: words.map(str::to_owned).collect(),
                is_met: line.offset == branch.line.offset,
            }));
        }
    }
    tests
}
