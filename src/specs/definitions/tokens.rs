//! Bare names and numbers: a table of token assignments, or a line such as `NameEXT = 5000`.

use super::cells::{self, is_name, is_opname, looks_like_token};
use super::definition::{Definition, Field};
use crate::specs::asciidoc::{Cell, Table, Text};

/// Empty if it is another sort of table. One of enumerants has its values first, and no instruction.
pub fn read_table(table: &Table, section: &str) -> Vec<Definition> {
    let header = table.cells.first().map_or("", Cell::plain).to_lowercase();
    let lists_tokens = table.width == 2
        && (section.to_lowercase().contains("token") || header.starts_with("instruction"));
    let token = |name: &Cell, number: &Cell, is_token: fn(&str) -> bool| {
        let word = name.plain();
        let number = match cells::number(number) {
            Some(number) => Field::Stated(number),
            None if table.width == 2
                && is_token(word)
                && number.plain().starts_with(char::is_numeric) =>
            {
                Field::Unreadable(cells::no_number(&format!("the token of `{word}`"), number))
            }
            None => return None,
        };
        (is_name(word) && (lists_tokens || is_token(word)))
            .then(|| Definition::new(name.span.name(word), number))
    };
    let width = table.width.max(2);
    let rows = table
        .cells
        .iter()
        .position(|cell| cell.columns == 1)
        .map_or(&[][..], |start| &table.cells[start..]);
    let rows = rows.chunks_exact(width);
    let tokens = rows.filter_map(|row| {
        token(&row[0], &row[1], looks_like_token).or_else(|| token(&row[1], &row[0], is_opname))
    });
    tokens.collect()
}

pub fn read_line(line: &Text) -> Option<Definition> {
    let (name, number) = line.value.split_once('=')?;
    let (word, number) = (name.trim(), cells::parse_number(number)?);
    (is_name(word) && looks_like_token(word))
        .then(|| Definition::new(line.span.name(word), Field::Stated(line.span.holds(number))))
}
