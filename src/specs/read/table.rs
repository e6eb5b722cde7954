//! Splits a table into cells.

use std::cell::OnceCell;

use super::inline;
use super::lines::Line;
use crate::base::source::{Name, Span, Spanned};

/// Far more columns or rows than any cell spans.
pub const WIDEST: usize = 64;

#[derive(Clone)]
pub struct Cell {
    pub markup: String,
    /// The first line of its text, or else its bar.
    pub span: Span,
    pub columns: usize,
    pub rows: usize,
    /// No other cell's text comes before it on its line.
    pub starts_line: bool,
    /// Made when it is first asked for, as most cells are prose that nobody reads.
    plain: OnceCell<String>,
}

impl Cell {
    pub fn plain(&self) -> &str {
        self.plain.get_or_init(|| inline::plain(&self.markup))
    }

    pub fn is_blank(&self) -> bool {
        self.plain().is_empty()
    }

    pub fn name(&self) -> Option<Name> {
        inline::leading_name(&self.markup, self.plain()).map(|name| self.span.name(name))
    }

    pub fn number(&self) -> Option<Spanned<u32>> {
        inline::number(self.plain()).map(|number| self.span.holds(number))
    }

    pub fn capabilities(&self) -> Spanned<Vec<String>> {
        self.span.holds(inline::capabilities(&self.markup))
    }

    fn append(&mut self, line: &Line, part: std::ops::Range<usize>) {
        let text = &line.text[part.clone()];
        if !self.markup.is_empty() {
            self.markup += text;
        } else if !text.trim().is_empty() {
            let start = part.end - text.trim_start().len();
            self.span = line.span_of(start..start + text.trim().len());
            self.markup += text.trim_start();
        }
    }
}

pub fn is_delimiter(line: &str) -> bool {
    line.strip_prefix('|')
        .is_some_and(|rest| rest.len() >= 3 && rest.bytes().all(|byte| byte == b'='))
}

/// The cells of the lines between two delimiters.
pub fn cells(lines: &[Line]) -> Vec<Cell> {
    let mut cells: Vec<Cell> = Vec::new();
    for line in lines {
        let mut done = 0;
        for (bar, _) in line
            .text
            .match_indices('|')
            .filter(|&(bar, _)| !line.text[..bar].ends_with('\\'))
        {
            let before = &line.text[done..bar];
            let word = before.rsplit([' ', '\t']).next().unwrap_or_default();
            // Text that touches the bar before it is that cell's content, and never a specifier.
            let specifier = if done == 0 || word.len() < before.len() {
                Specifier::parse(word)
            } else {
                None
            };
            let end = if specifier.is_some() {
                bar - word.len()
            } else {
                bar
            };
            if let Some(open) = cells.last_mut() {
                open.append(line, done..end);
            }
            let Specifier {
                columns,
                rows,
                copies,
            } = specifier.unwrap_or(Specifier::PLAIN);
            let starts_line = line.text[..end].trim_start().is_empty();
            let cell = Cell {
                markup: String::new(),
                span: line.span_of(bar..bar + 1),
                columns,
                rows,
                starts_line,
                plain: OnceCell::new(),
            };
            cells.extend(std::iter::repeat_n(cell, copies));
            done = bar + 1;
        }
        if let Some(open) = cells.last_mut() {
            open.append(line, done..line.text.len());
            if !open.markup.is_empty() {
                open.markup.push('\n');
            }
        }
    }
    cells
}

/// What stands before a bar, as in `2.3+^.^a|`.
struct Specifier {
    columns: usize,
    rows: usize,
    copies: usize,
}

impl Specifier {
    const PLAIN: Self = Self {
        columns: 1,
        rows: 1,
        copies: 1,
    };

    fn parse(word: &str) -> Option<Self> {
        let word = word
            .strip_suffix(['a', 'd', 'e', 'h', 'l', 'm', 's', 'v'])
            .unwrap_or(word);
        let (factor, alignment) = word.split_at(word.find(['+', '*']).map_or(0, |sign| sign + 1));
        let (horizontal, vertical) = alignment.split_once('.').unwrap_or((alignment, "^"));
        if !matches!(horizontal, "" | "<" | "^" | ">") || !matches!(vertical, "<" | "^" | ">") {
            return None;
        }
        let count = |digits: &str| {
            digits
                .parse::<usize>()
                .ok()
                .map(|count| count.clamp(1, WIDEST))
        };
        if let Some(copies) = factor.strip_suffix('*') {
            // Only empty cells are repeated in practice, and a few copies keep the cost linear.
            return Some(Self {
                copies: count(copies)?.min(8),
                ..Self::PLAIN
            });
        }
        match factor
            .strip_suffix('+')
            .map(|span| span.split_once('.').unwrap_or((span, "1")))
        {
            None => Some(Self::PLAIN),
            Some(("", rows)) => Some(Self {
                rows: count(rows)?,
                ..Self::PLAIN
            }),
            Some((columns, rows)) => Some(Self {
                columns: count(columns)?,
                rows: count(rows)?,
                copies: 1,
            }),
        }
    }
}
