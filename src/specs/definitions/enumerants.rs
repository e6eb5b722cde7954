//! A table of enumerants: a row for each, under a header that says what the columns hold.

use super::cells;
use super::definition::{Definition, Field, Operands};
use super::operand::{Encoding, Operand, operands};
use super::{literals, prose};
use crate::base::source::Name;
use crate::base::text::clip;
use crate::specs::asciidoc::{Cell, Table, Unread, WIDEST};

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
    pub definitions: Vec<Definition>,
    pub nameless: Vec<Unread>,
    /// It has a column that only enumerants have.
    pub is_plainly_meant: bool,
}

/// `None` if it is another sort of table.
pub fn read(table: &Table) -> Option<Rows> {
    let (header, body) = table.cells.split_at(header_length(table));
    let columns = match header {
        [] => columns_by_content(body)?,
        _ => columns_by_header(header, body)?,
    };
    let mut titles = header.iter().take(2).map(Cell::plain);
    let mut read = Rows {
        title: titles
            .find(|title| !title.is_empty())
            .unwrap_or_default()
            .to_owned(),
        definitions: Vec::new(),
        nameless: Vec::new(),
        is_plainly_meant: columns.contains(&Column::Operands)
            || columns.contains(&Column::Capabilities),
    };
    for row in rows(body, &columns) {
        match definition(&row, &columns) {
            Ok(definition) => read.definitions.push(definition),
            Err(unread) => read.nameless.push(unread),
        }
    }
    let has_number = |definition: &Definition| definition.number.stated().is_some();
    let is_meant = read.is_plainly_meant && !body.is_empty();
    (is_meant || read.definitions.iter().any(has_number)).then_some(read)
}

/// Whether the first two cells are a value and its name.
fn starts_row(cells: &[Cell]) -> bool {
    matches!(cells, [value, name, ..] if cells::number(value).is_some() && cells::name(name).is_some())
}

/// The header is the first row, and any labels that a wrong count of columns pushes out of it.
fn header_length(table: &Table) -> usize {
    let mut filled = 0;
    let is_in_header = |cell: &&Cell| {
        let is_in_first_row = filled < table.width;
        filled += cell.columns;
        cells::number(cell).is_none() && (is_in_first_row || label(cell) != Column::Other)
    };
    table
        .cells
        .iter()
        .take(WIDEST)
        .take_while(is_in_header)
        .count()
}

fn label(cell: &Cell) -> Column {
    let text = cell.plain().to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    if cells::words(&text).count() > 4 {
        Column::Other
    } else if ["value", "bit", "mask", "token"].contains(&text.as_str()) {
        Column::Value
    } else if cells::words(&text).any(|word| ["capability", "capabilities"].contains(&word))
        || has(&["implicitly", "depends on", "requires"])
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

/// The names come first, or second after the values. Their header is a title, whatever its words.
fn columns_by_header(header: &[Cell], body: &[Cell]) -> Option<Vec<Column>> {
    let spread = |cell: &Cell| std::iter::repeat_n(label(cell), cell.columns);
    let mut columns: Vec<Column> = header.iter().flat_map(spread).collect();
    let first = &header[0];
    let has_values = first.columns > 1
        || first.is_blank()
        || columns[0] == Column::Value
        || body.first().and_then(cells::number).is_some();
    if has_values {
        columns.get_mut(..first.columns.max(2))?.fill(Column::Name);
        columns[0] = Column::Value;
    } else {
        columns[0] = Column::Name;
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
            cells::capabilities(cell).is_some_and(|names| !names.is_empty() || width == 3);
        let column = if is_operand {
            Column::Operands
        } else if lists_capabilities && !columns.contains(&Column::Capabilities) {
            Column::Capabilities
        } else {
            Column::Other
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
    cells::number(cell).is_none() && cells::name(cell).is_some()
}

fn definition(row: &Row, columns: &[Column]) -> Result<Definition, Unread> {
    let cells_in = |wanted: Column| {
        let cells = row.iter().filter(move |(column, _)| *column == wanted);
        cells.map(|(_, cell)| *cell)
    };
    let first = row[0].1;
    let description = cells_in(Column::Name).next().unwrap_or(first);
    let name = cells::name(description).ok_or_else(|| {
        let word = clip(cells::first_word(description).unwrap_or_default());
        first.span.holds(format!(
            "this row has `{word}` where the name of an enumerant belongs"
        ))
    })?;
    let value = cells_in(Column::Value)
        .next()
        .filter(|cell| !cell.is_blank());
    let number = match value.map(|cell| (cell, cells::number(cell))) {
        Some((_, Some(number))) => Field::Stated(number),
        Some((cell, None)) => {
            Field::Unreadable(cells::no_number(&format!("the value of `{name}`"), cell))
        }
        None => Field::Silent,
    };
    let is_bit_pattern = value.is_some_and(|cell| cell.plain().contains(['x', 'X', '<']));
    let operands = if let Some(cell) = cells_in(Column::OperandCount).next() {
        counted_operands(&name, cell)
    } else if columns.contains(&Column::Operands) {
        let mut list = Vec::from_iter(cells_in(Column::Operands).flat_map(operands));
        literals::infer_types(&mut list, Some(description), false);
        Field::Stated(name.span.holds(Operands {
            list,
            are_described: false,
        }))
    } else {
        prose::described_operands(description, is_bit_pattern)
    };
    Ok(Definition {
        awaits_number: value.is_some_and(cells::is_placeholder),
        is_bit_pattern,
        hints_at_operands: matches!(operands, Field::Silent)
            && prose::hints_at_operands(description),
        operands,
        capabilities: capabilities(&name, cells_in(Column::Capabilities)),
        lists_uses: first.rows > 1,
        synonym: prose::synonym(description),
        ..Definition::new(name, number)
    })
}

/// For a cell that says only how many there are.
fn counted_operands(name: &Name, cell: &Cell) -> Field<Operands> {
    match cells::number(cell).filter(|count| count.value as usize <= WIDEST) {
        Some(count) => Field::Stated(cell.span.holds(Operands {
            list: vec![
                Operand::unnamed(cell, "an operand", Encoding::Unstated);
                count.value as usize
            ],
            are_described: false,
        })),
        None => Field::Unreadable(cells::no_number(
            &format!("the count of the operands of `{name}`"),
            cell,
        )),
    }
}

/// Those of all the row's uses. A cell of other words leaves the whole list open.
fn capabilities<'a>(
    name: &Name,
    cells: impl Iterator<Item = &'a Cell> + Clone,
) -> Field<Vec<String>> {
    if let Some(unread) = cells
        .clone()
        .find_map(|cell| cells::unreadable_list(name, cell))
    {
        return Field::Unreadable(unread);
    }
    let lists: Option<Vec<_>> = cells
        .map(|cell| Some(cell.span.holds(cells::capabilities(cell)?)))
        .collect();
    let Some(lists) = lists.filter(|lists| !lists.is_empty()) else {
        return Field::Silent;
    };
    let first = lists.iter().find(|list| !list.value.is_empty());
    let span = first.map_or(name.span, |list| list.span);
    Field::Stated(span.holds(lists.into_iter().flat_map(|list| list.value).collect()))
}
