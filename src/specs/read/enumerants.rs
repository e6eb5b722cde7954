//! A table of enumerants: a row for each, under a header that says what the columns hold.

use super::operand::{counted_operands, operands, operands_in_prose};
use super::table::{Cell, WIDEST};
use super::{Definition, Encoding, unread};
use crate::base::source::{Name, Spanned};
use crate::base::text::clip;

/// The numbers that the document has assigned so far.
pub type Tokens = foldhash::HashMap<String, Spanned<u32>>;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Value,
    Name,
    Operands,
    OperandCount,
    Capabilities,
    Other,
}

pub struct Rows {
    /// The header's words over the names.
    pub title: String,
    pub rows: Vec<Result<Definition, Spanned<String>>>,
}

/// `None` if it is another sort of table. A table without values takes them from the `tokens`.
pub fn read(cells: &[Cell], tokens: &Tokens) -> Option<Rows> {
    let header_length = header_length(cells);
    let (header, body) = cells.split_at(header_length);
    let columns = if header.is_empty() {
        columns_by_content(body)?
    } else {
        columns_by_header(header)?
    };
    let rows: Vec<_> = rows(body, &columns)
        .iter()
        .map(|row| definition(row, &columns, tokens))
        .collect();
    // Without a column that only enumerants have, a table with no readable row is just a table.
    let is_plainly_meant = columns
        .iter()
        .any(|column| matches!(column, Column::Operands | Column::Capabilities));
    if !is_plainly_meant && rows.iter().all(Result::is_err) {
        return None;
    }
    Some(Rows {
        title: header.first().map_or("", Cell::plain).to_owned(),
        rows,
    })
}

/// Whether the first two cells are a value and its name.
fn starts_row(cells: &[Cell]) -> bool {
    matches!(cells, [value, name, ..] if value.number().is_some() && name.name().is_some())
}

/// The header is the first line of cells, and any labels that follow on lines of their own.
fn header_length(cells: &[Cell]) -> usize {
    if cells.is_empty() || cells[0].number().is_some() {
        return 0;
    }
    let is_label = |cell: &Cell| label(cell) != Column::Other && cell.plain().len() < 40;
    let is_body = |cell: &Cell| {
        cell.number().is_some() || (cell.starts_line && !is_label(cell)) || cell.is_blank()
    };
    let first_row = (1..cells.len().min(WIDEST))
        .find(|&index| is_body(&cells[index]))
        .unwrap_or(cells.len());
    let first_value = (1..cells.len().min(8)).find(|&index| starts_row(&cells[index..]));
    // A header may have a line for each cell, and then labels of any wording.
    let is_one_per_line = first_row == 1 || cells[1..first_row].iter().all(|cell| cell.starts_line);
    match first_value {
        Some(index) if is_one_per_line && index < first_row + 2 + usize::from(first_row == 1) => {
            index
        }
        _ => first_row,
    }
}

fn label(cell: &Cell) -> Column {
    let text = cell.plain().to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    if has(&[
        "capabilities",
        " capability",
        "implicitly",
        "depends on",
        "requires",
    ]) || text == "capability"
    {
        Column::Capabilities
    } else if has(&["no. of operands", "number of operands"]) {
        Column::OperandCount
    } else if has(&["extra operand", "parameters"]) || text == "operands" {
        Column::Operands
    } else {
        Column::Other
    }
}

fn columns_by_header(header: &[Cell]) -> Option<Vec<Column>> {
    let (first, rest) = header.split_first()?;
    let is_value_label = |cell: &Cell| {
        ["value", "bit", "mask", "token"].contains(&cell.plain().to_lowercase().as_str())
    };
    let (mut columns, rest) = match rest {
        _ if first.columns > 1 => (
            [vec![Column::Value], vec![Column::Name; first.columns - 1]].concat(),
            rest,
        ),
        [_, rest @ ..] if is_value_label(first) => (vec![Column::Value, Column::Name], rest),
        [next, ..] if label(next) != Column::Other => (vec![Column::Name], rest),
        [_, next, ..] if label(next) != Column::Other => {
            (vec![Column::Value, Column::Name], &rest[1..])
        }
        _ => return None,
    };
    for cell in rest.iter().take(WIDEST) {
        columns.extend(std::iter::repeat_n(label(cell), cell.columns));
    }
    Some(columns)
}

/// Rows that extend a table of the SPIR-V specification may come without its header.
fn columns_by_content(cells: &[Cell]) -> Option<Vec<Column>> {
    if !starts_row(cells) {
        return None;
    }
    let end = cells.len().min(WIDEST);
    let width = (2..end)
        .find(|&index| cells[index].starts_line && starts_row(&cells[index..]))
        .unwrap_or(end);
    let mut columns = vec![Column::Value, Column::Name];
    for cell in &cells[2..width] {
        let is_operand = operands(cell)
            .iter()
            .any(|operand| operand.encoding != Encoding::Unstated);
        let lists_capabilities =
            !cell.capabilities().value.is_empty() || (width == 3 && cell.is_blank());
        let column = match (
            is_operand,
            lists_capabilities && !columns.contains(&Column::Capabilities),
        ) {
            (true, _) => Column::Operands,
            (false, true) => Column::Capabilities,
            (false, false) => Column::Other,
        };
        columns.extend(std::iter::repeat_n(column, cell.columns));
    }
    Some(columns)
}

/// An enumerant's cells, with those of the further rows that its value spans.
type Row<'a> = Vec<(Column, &'a Cell)>;

/// Lays the cells out as AsciiDoc does, but starts a row at a value even if the last one was short of cells.
fn rows<'a>(cells: &'a [Cell], columns: &[Column]) -> Vec<Row<'a>> {
    let mut rows: Vec<Row> = Vec::new();
    let mut rows_covered = vec![0usize; columns.len()];
    let mut at = 0;
    for (index, cell) in cells.iter().enumerate() {
        while at >= columns.len() || rows_covered[at] > 0 {
            at += 1;
            if at >= columns.len() {
                rows_covered
                    .iter_mut()
                    .for_each(|count| *count = count.saturating_sub(1));
                at = 0;
            }
        }
        if at > 0
            && columns[0] == Column::Value
            && columns[at] != Column::Other
            && starts_row(&cells[index..])
        {
            rows_covered.fill(0);
            at = 0;
        }
        if at == 0 && cell.is_blank() && cells.get(index + 1).is_none_or(|next| !is_name_only(next))
        {
            continue;
        }
        if at == 0 {
            rows.push(Vec::new());
        }
        if let Some(row) = rows.last_mut() {
            row.push((columns[at], cell));
        }
        let end = (at + cell.columns).min(columns.len());
        rows_covered[at..end].fill(cell.rows);
        at = end - 1;
    }
    rows
}

/// After an empty cell: a name, which shows that the empty cell is a missing value and not a spare one.
fn is_name_only(cell: &Cell) -> bool {
    cell.number().is_none() && cell.name().is_some()
}

fn definition(
    row: &Row,
    columns: &[Column],
    tokens: &Tokens,
) -> Result<Definition, Spanned<String>> {
    let cells_in = |wanted: Column| {
        row.iter()
            .filter(move |(column, _)| *column == wanted)
            .map(|(_, cell)| *cell)
    };
    let first = row[0].1;
    let name = cells_in(Column::Name).next().and_then(Cell::name);
    let name = name.ok_or_else(|| unread(first.span, "this row has no enumerant's name"))?;
    let value = cells_in(Column::Value).next();
    let mut definition = Definition::new(name.clone(), number(&name, value, tokens)?);
    definition.is_bit_pattern =
        value.is_some_and(|cell| cell.markup.contains("0x") || cell.markup.contains("<<"));
    definition.lists_uses = first.rows > 1;
    if columns.contains(&Column::Operands) {
        definition.operands = Some(cells_in(Column::Operands).flat_map(operands).collect());
    } else if let Some(cell) = cells_in(Column::OperandCount).next() {
        definition.operands = counted_operands(cell);
        definition.has_operands_from_prose = true;
    } else if definition.is_bit_pattern {
        definition.operands = cells_in(Column::Name).next().and_then(operands_in_prose);
        definition.has_operands_from_prose = true;
    }
    if columns.contains(&Column::Capabilities) {
        let lists: Vec<_> = cells_in(Column::Capabilities)
            .map(Cell::capabilities)
            .collect();
        let span = lists
            .iter()
            .find(|list| !list.value.is_empty())
            .map_or(name.span, |list| list.span);
        definition.capabilities =
            Some(span.holds(lists.into_iter().flat_map(|list| list.value).collect()));
    }
    Ok(definition)
}

fn number(
    name: &Name,
    value: Option<&Cell>,
    tokens: &Tokens,
) -> Result<Spanned<u32>, Spanned<String>> {
    match value {
        Some(cell) => cell.number().ok_or_else(|| {
            let text = clip(cell.plain().lines().next().unwrap_or_default());
            unread(
                cell.span,
                format!("the value of `{name}` is `{text}`, which is no number"),
            )
        }),
        None => tokens
            .get(name.as_str())
            .copied()
            .ok_or_else(|| unread(name.span, format!("`{name}` has no value"))),
    }
}
