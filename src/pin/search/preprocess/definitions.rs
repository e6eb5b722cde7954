//! One file's `#define` lines, and which of them may be in force at a place in it.

use std::ops::Range;

use foldhash::HashMap;
use smol_str::SmolStr;

use super::directives::{branches, directives};
use crate::base::lexer::{Token, at};
use crate::base::source::FileId;
use crate::pin::search::code::OwnedToken;

/// How many `#define` and `#undef` lines of one name are looked through at a time.
const MOST_LINES: usize = 256;

/// What follows `#define`.
pub struct Define<'s, 't> {
    pub name: Token<'t>,
    /// Each parameter's position. `None` if the macro takes no parentheses.
    pub parameters: Option<HashMap<&'t str, usize>>,
    is_variadic: bool,
    pub body: &'s [Token<'t>],
}

impl<'s, 't> Define<'s, 't> {
    pub fn read(operands: &'s [Token<'t>]) -> Option<Self> {
        let (&name, mut body) = operands.split_first()?;
        let (mut parameters, mut is_variadic) = (None, false);
        if at(body, 0).text == "(" && at(body, 0).start == name.end() {
            let close = body.iter().position(|token| token.text == ")")?;
            let list = body[1..close].split(|token| token.text == ",");
            let names = list.filter_map(|parameter| match parameter.first()?.text {
                "..." => Some("__VA_ARGS__"),
                name => Some(name),
            });
            parameters = Some(names.zip(0..).collect());
            is_variadic = body[close - 1].text == "...";
            body = &body[close + 1..];
        }
        Some(Self {
            name,
            parameters,
            is_variadic,
            body,
        })
    }

    pub fn position_of(&self, token: Token) -> Option<usize> {
        self.parameters.as_ref()?.get(token.text).copied()
    }
}

pub struct Macro {
    /// `None` if it takes no parentheses.
    pub parameters: Option<usize>,
    pub is_variadic: bool,
    /// It stands under `#ifndef` of its own name, so whoever includes the file may bring another.
    pub is_default: bool,
    /// Each token, with its position if it is a parameter.
    pub body: Vec<(OwnedToken, Option<usize>)>,
}

impl Macro {
    pub fn is_like(&self, other: &Self) -> bool {
        let pairs = || self.body.iter().zip(&other.body);
        (self.parameters, self.is_default, self.body.len())
            == (other.parameters, other.is_default, other.body.len())
            && pairs().all(|(own, other)| own.0.text == other.0.text && own.1 == other.1)
    }
}

/// A `#define`, or without a definition an `#undef`.
struct MacroLine {
    offset: usize,
    /// The text of the innermost branch of a conditional around it, or else of the file.
    branch: Range<usize>,
    definition: Option<Macro>,
    /// The offset of a later `#define` or `#undef` that overrides this one in every build.
    end: Option<usize>,
}

/// Which of other files' definitions may be in force beside the file's own.
#[derive(Clone, Copy, PartialEq)]
pub enum Visibility {
    None,
    /// The definitions that are still in force at the end of a header.
    Included,
    /// Also the definitions that are in force where another file includes this one.
    Any,
}

#[derive(Default)]
pub struct Definitions {
    events: HashMap<SmolStr, Vec<MacroLine>>,
    /// Where its `#include` lines are.
    includes: Vec<usize>,
    /// `#pragma pop_macro` can bring any definition back.
    restores_macros: bool,
}

impl Definitions {
    pub fn read(tokens: &[Token], file: FileId) -> Self {
        let mut all = Self::default();
        let (mut later, mut open) = (branches(tokens).into_iter().peekable(), Vec::new());
        for line in directives(tokens) {
            open.extend(later.next_if(|branch| branch.line.offset == line.offset));
            while open.pop_if(|it| it.text().end <= line.offset).is_some() {}
            if line.is_include() {
                all.includes.push(line.offset);
            } else if matches!(line.keyword, "define" | "undef") {
                let tested = open.last().and_then(|it| it.line.undefined_macro());
                let define = Define::read(line.operands).filter(|_| line.keyword == "define");
                let definition = define.map(|define| Macro {
                    parameters: define.parameters.as_ref().map(HashMap::len),
                    is_variadic: define.is_variadic,
                    is_default: tested == Some(define.name.text),
                    body: (define.body.iter())
                        .map(|&token| (OwnedToken::of(token, file), define.position_of(token)))
                        .collect(),
                });
                let events = all.events.entry(line.subject().into()).or_default();
                events.push(MacroLine {
                    offset: line.offset,
                    branch: open.last().map_or(0..usize::MAX, |it| it.text()),
                    definition,
                    end: None,
                });
            }
            all.restores_macros |= line.subject() == "pop_macro";
        }
        let mut events = std::mem::take(&mut all.events);
        for events in events.values_mut() {
            for index in 0..events.len() {
                let mut later = events[index + 1..].iter().take(MOST_LINES);
                let end = later.find(|later| all.is_compiled_with(later, events[index].offset));
                events[index].end = end.map(|end| end.offset);
            }
        }
        all.events = events;
        all
    }

    /// Whether some macro stands for a word, which a finding might then point at.
    pub fn have_words(&self) -> bool {
        let mut macros = self.events.values().flatten();
        macros.any(|event| event.definition.iter().any(|it| !it.body.is_empty()))
    }

    /// Whether each build that compiles the text at `other` also compiles this line.
    fn is_compiled_with(&self, event: &MacroLine, other: usize) -> bool {
        !self.restores_macros && event.branch.contains(&other)
    }

    fn includes_within(&self, text: Range<usize>) -> bool {
        let next = self.includes.partition_point(|&offset| offset < text.start);
        self.includes.get(next).is_some_and(|at| *at < text.end)
    }

    /// The definitions of `name` that may hold at this offset.
    pub fn in_force(&self, name: &str, offset: usize) -> (Vec<&Macro>, Visibility) {
        let events = self.events.get(name).map_or(&[][..], Vec::as_slice);
        let events = &events[..events.partition_point(|event| event.offset < offset)];
        let mut in_force = Vec::new();
        for event in events.iter().rev().take(MOST_LINES) {
            if event.end.is_none_or(|end| end > offset) {
                in_force.extend(&event.definition);
            }
            if self.is_compiled_with(event, offset) {
                return match self.includes_within(event.offset..offset) {
                    true => (in_force, Visibility::Included),
                    false => (in_force, Visibility::None),
                };
            }
        }
        (in_force, Visibility::Any)
    }

    /// Each definition with its name, and the least `Visibility` by which another file sees it.
    pub fn all(&self, is_header: bool) -> impl Iterator<Item = (&str, &Macro, Visibility)> {
        self.events.iter().flat_map(move |(name, events)| {
            events.iter().filter_map(move |event| {
                let end = event.end;
                let reach = if is_header && end.is_none() {
                    Visibility::Included
                } else if self.includes_within(event.offset..end.unwrap_or(usize::MAX)) {
                    Visibility::Any
                } else {
                    Visibility::None
                };
                Some((name.as_str(), event.definition.as_ref()?, reach))
            })
        })
    }
}
