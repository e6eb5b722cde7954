//! Splits a table into cells.

use super::attributes::Attributes;
use super::blocks::{Cell, Table, Text, WIDEST};
use super::lines::Line;
use crate::base::source::Span;

const NESTED_SEPARATOR: char = '!';

/// The table of the lines between two delimiters. `cols` is the value of that attribute.
pub fn table(
    span: Span,
    lines: &[Line],
    separator: char,
    cols: Option<&str>,
    attributes: &mut Attributes,
) -> Table {
    let mut cells = Vec::new();
    for source in split(lines, separator) {
        let cell = source.cell(separator != NESTED_SEPARATOR, attributes);
        let bytes: usize = source.parts.iter().map(|part| part.text.len()).sum();
        let copies = source.specifier.copies;
        if attributes.spend((copies - 1) * (bytes + size_of::<Cell>()), cell.span) {
            cells.extend(std::iter::repeat_n(cell, copies));
        }
    }
    let first_line = cells.chunk_by(|_, next| !next.starts_line).next();
    let width = first_line.into_iter().flatten().map(|cell| cell.columns);
    Table {
        span,
        width: cols.map_or(width.sum(), column_count),
        cells,
    }
}

/// The cells of a line of a listing that is written like a row, as in `4 | 5000 | <id> X`.
pub fn cells_of_line(line: &Text) -> Vec<Cell> {
    let cell = |text: &str| Cell {
        markup: text.trim().to_owned(),
        span: line.span,
        columns: 1,
        rows: 1,
        ..Cell::default()
    };
    line.value.split('|').map(cell).collect()
}

/// 5 for `5`, and for `1,1,3*2`.
fn column_count(cols: &str) -> usize {
    let count = |digits: &str| {
        digits
            .trim()
            .parse()
            .ok()
            .map(|count: usize| count.min(WIDEST))
    };
    let repeats = |column: &str| count(column.split_once('*')?.0);
    let columns = cols.split([',', ';']);
    count(cols).unwrap_or_else(|| columns.map(|column| repeats(column).unwrap_or(1)).sum())
}

/// A cell as it is written.
struct CellSource<'a> {
    specifier: Specifier,
    separator: Span,
    starts_line: bool,
    /// One for each line.
    parts: Vec<Line<'a>>,
}

fn split<'a>(lines: &[Line<'a>], separator: char) -> Vec<CellSource<'a>> {
    let mut cells: Vec<CellSource> = Vec::new();
    let append = |cells: &mut Vec<CellSource<'a>>, part: Line<'a>| match cells.last_mut() {
        Some(open) => open.parts.push(part),
        None if part.text.trim().is_empty() => {}
        // Asciidoctor makes up for a missing first separator.
        None => cells.push(CellSource {
            specifier: Specifier::PLAIN,
            separator: part.span,
            starts_line: true,
            parts: vec![part],
        }),
    };
    for &line in lines.iter().filter(|line| !line.is_comment()) {
        let mut done = 0;
        let separators = line.text.match_indices(separator);
        for (at, mark) in separators.filter(|&(at, _)| !line.text[..at].ends_with('\\')) {
            let before = &line.text[done..at];
            let word = before.rsplit([' ', '\t']).next().unwrap_or_default();
            // Text that touches the separator before it is that cell's content, and never a specifier.
            let specifier = Specifier::parse(word).filter(|_| done == 0 || word != before);
            let end = at - specifier.map_or(0, |_| word.len());
            let starts_line = done == 0 && line.text[..end].trim_start().is_empty();
            if !starts_line {
                append(&mut cells, line.part(done..end));
            }
            done = at + mark.len();
            cells.push(CellSource {
                specifier: specifier.unwrap_or(Specifier::PLAIN),
                separator: line.part(at..done).span,
                starts_line,
                parts: Vec::new(),
            });
        }
        append(&mut cells, line.part(done..line.text.len()));
    }
    cells
}

impl CellSource<'_> {
    fn cell(&self, may_nest: bool, attributes: &mut Attributes) -> Cell {
        let mut cell = Cell {
            span: self.separator,
            columns: self.specifier.columns,
            rows: self.specifier.rows,
            starts_line: self.starts_line,
            ..Cell::default()
        };
        let mut rest = &self.parts[..];
        while let [part, after @ ..] = rest {
            rest = after;
            let text = part.text.trim();
            let is_table = may_nest && text.starts_with("!===");
            if is_table || text.starts_with("////") {
                // Without its end, a delimiter is only text. It then ends the search for more.
                let Some(end) = rest.iter().position(|line| line.text == text) else {
                    cell.append(rest, attributes);
                    break;
                };
                if is_table {
                    let nested = table(part.span, &rest[..end], NESTED_SEPARATOR, None, attributes);
                    cell.nested.push(nested);
                }
                rest = &rest[end + 1..];
            } else {
                cell.append(&[*part], attributes);
            }
        }
        cell
    }
}

impl Cell {
    fn append(&mut self, parts: &[Line], attributes: &mut Attributes) {
        for part in parts {
            let text = part.text.trim();
            if !self.markup.is_empty() {
                self.markup.push('\n');
            } else if !text.is_empty() {
                let start = part.text.len() - part.text.trim_start().len();
                self.span = part.part(start..start + text.len()).span;
            }
            self.markup += &attributes.substitute(text, part.span);
        }
    }
}

/// What stands before a separator, as in `2.3+^.^a|`.
#[derive(Clone, Copy)]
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
        let is_style = |c: char| c.is_ascii_lowercase();
        let word = word.strip_suffix(is_style).unwrap_or(word);
        let (factor, alignment) = word.split_at(word.find(['+', '*']).map_or(0, |sign| sign + 1));
        let (horizontal, vertical) = alignment.split_once('.').unwrap_or((alignment, ""));
        let is_alignment = |mark: &str| matches!(mark, "" | "<" | "^" | ">");
        if !is_alignment(horizontal) || !is_alignment(vertical) || alignment == "." {
            return None;
        }
        let Some(counts) = factor.strip_suffix(['+', '*']) else {
            return Some(Self::PLAIN);
        };
        let count = |digits: &str| match digits {
            "" if counts.len() > 1 => Some(1),
            _ => digits
                .parse()
                .ok()
                .map(|count: usize| count.clamp(1, WIDEST)),
        };
        let (columns, rows) = counts.split_once('.').unwrap_or((counts, "1"));
        let (columns, rows) = (count(columns)?, count(rows)?);
        Some(if factor.ends_with('*') {
            Self {
                copies: columns,
                ..Self::PLAIN
            }
        } else {
            Self {
                columns,
                rows,
                copies: 1,
            }
        })
    }
}
