//! Bare names and numbers: a table of token assignments, or a line such as `NameEXT = 5000`.

use super::lines::Line;
use super::table::Cell;
use super::{Definition, inline};

pub fn read_table(cells: &[Cell], section: &str) -> Vec<Definition> {
    let header = cells
        .first()
        .map(|cell| cell.plain().to_lowercase())
        .unwrap_or_default();
    let lists_tokens =
        section.to_lowercase().contains("token") || header.starts_with("instruction");
    let token = |name: &Cell, number: &Cell| {
        let (number, word) = (number.number()?, name.plain());
        let is_token = inline::is_name(word) && (lists_tokens || looks_like_token(word));
        if is_token {
            Some(Definition::new(name.span.name(word), number))
        } else {
            None
        }
    };
    let rows = cells.windows(2).filter(|pair| pair[0].starts_line);
    rows.filter_map(|pair| token(&pair[0], &pair[1]).or_else(|| token(&pair[1], &pair[0])))
        .collect()
}

pub fn read_line(line: &Line) -> Option<Definition> {
    let (name, number) = line.text.split_once('=')?;
    let (word, number) = (name.trim(), inline::number(number)?);
    if !inline::is_name(word) || !looks_like_token(word) {
        return None;
    }
    Some(Definition::new(
        line.span.name(word),
        line.span.holds(number),
    ))
}

/// An instruction's name, or a name in camel case with a vendor's suffix.
fn looks_like_token(word: &str) -> bool {
    let has_suffix = word.len() - word.trim_end_matches(char::is_uppercase).len() >= 2;
    inline::is_opname(word)
        || (has_suffix && word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase))
}
