//! An instruction's words: the row that holds a count, an opcode and operands, wherever it stands.

use super::cells::{self, is_name, is_opname};
use super::definition::{Definition, Field, Operands, Sort};
use super::operand::{Encoding, ID, Operand, operands};
use super::{literals, prose};
use crate::base::source::Name;
use crate::base::text::clip;
use crate::model::grammar::Quantifier;
use crate::specs::asciidoc::{Cell, Table, Unread, WIDEST};

/// More words than any table lists.
const MOST_WORDS: u32 = 255;

pub type Instruction = Result<(Sort, Definition), Unread>;

/// Each instruction in a table that starts with the title of one; none for another sort of table.
/// `imports_set` says whether the document defines a set.
pub fn read_table(table: &Table, imports_set: bool) -> Vec<Instruction> {
    let [first, rest @ ..] = &table.cells[..] else {
        return Vec::new();
    };
    if !is_title(first, rest) {
        return Vec::new();
    }
    let starts_another =
        |cell: &Cell| cell.starts_line && cell.columns == first.columns && has_opname(cell);
    let parts = table.cells.chunk_by(|_, next| !starts_another(next));
    parts
        .map(|cells| titled(&cells[0], &cells[1..], imports_set))
        .collect()
}

/// Whether the cells are the words of an instruction and nothing else, so that its name stands before them.
pub fn are_words(cells: &[Cell], name: Option<&Name>) -> bool {
    let [count, opcode, operands @ ..] = cells else {
        return false;
    };
    is_word_count(count)
        && cells::number(opcode).is_some()
        && operands.iter().all(|cell| cells::number(cell).is_none())
        && (shows_ids(operands) || name.is_some_and(|name| is_opname(name)))
}

fn has_opname(cell: &Cell) -> bool {
    cells::first_word(cell).is_some_and(is_opname)
}

fn shows_ids(cells: &[Cell]) -> bool {
    cells.iter().any(|cell| cell.plain().contains(ID))
}

fn is_title(cell: &Cell, rest: &[Cell]) -> bool {
    let has_prose = cell.plain().contains(char::is_whitespace);
    let next = rest.first();
    if next.is_some_and(|next| has_capability_label(next) && next.plain().contains(':')) {
        true
    } else if has_opname(cell) {
        has_prose || cell.columns > 1 || shows_ids(rest) || !cell.nested.is_empty()
    } else {
        // A set's instruction has no `Op` to tell it from the header of some other table.
        let has_number = next.and_then(cells::number).is_some();
        cells::name(cell).is_some() && has_prose && (has_number || cell.markup.contains("[["))
    }
}

fn has_capability_label(cell: &Cell) -> bool {
    let mut words = cells::words(cell.plain()).take(2);
    words.any(|word| ["capability", "capabilities"].contains(&&*word.to_lowercase()))
}

/// `4`, `4+`, `4 + variable` or `variable`.
fn is_word_count(cell: &Cell) -> bool {
    let text = cell.plain();
    let is_part = |word: &str| word.parse::<u32>().is_ok() || word.eq_ignore_ascii_case("variable");
    cells::words(text).next().is_some_and(is_part) && cells::words(text).count() <= 4
}

/// `rest` has the capabilities and other remarks, then the words, which may be in a nested table.
fn titled(title: &Cell, rest: &[Cell], imports_set: bool) -> Instruction {
    let word = cells::first_word(title).unwrap_or_default();
    if !is_name(word) {
        let reason = format!(
            "this instruction's table starts with `{}`, which is no name",
            clip(word)
        );
        return Err(title.span.holds(reason));
    }
    let name = title.span.name(word);
    let (remarks, words) = rest.split_at(rest.iter().position(is_word_count).unwrap_or(rest.len()));
    let nested = || {
        let tables = std::iter::once(title)
            .chain(rest)
            .flat_map(|cell| &cell.nested);
        let rows = tables
            .filter_map(|table| Some(&table.cells[table.cells.iter().position(is_word_count)?..]));
        rows.into_iter().find(|cells| are_words(cells, Some(&name)))
    };
    let (sort, mut definition) = match Some(words)
        .filter(|words| !words.is_empty())
        .or_else(nested)
    {
        Some(words) => read_words(name, words, Some(title), imports_set)?,
        None if is_opname(&name) && !shows_ids(rest) => {
            (Sort::Instructions, Definition::new(name, Field::Silent))
        }
        None => {
            return Err(title
                .span
                .holds(format!("the table of `{name}` has no row of words")));
        }
    };
    definition.synonym = prose::synonym(title);
    definition.capabilities = capabilities(&definition.name, remarks, !words.is_empty());
    Ok((sort, definition))
}

/// Those of the cell with the label, or else of the cell before the words that holds only names.
fn capabilities(name: &Name, remarks: &[Cell], has_words: bool) -> Field<Vec<String>> {
    let is_bare_list = |cell: &&Cell| {
        let mut words = cells::words(cell.plain());
        has_words
            && !cell.is_blank()
            && words.all(|word| word.starts_with(char::is_uppercase) || word == "or")
    };
    let labelled = remarks.iter().find(|cell| has_capability_label(cell));
    let cell = labelled.or_else(|| remarks.iter().find(is_bare_list));
    if let Some(unread) = cell.and_then(|cell| cells::unreadable_list(name, cell)) {
        return Field::Unreadable(unread);
    }
    let stated = cell.and_then(|cell| Some(cell.span.holds(cells::capabilities(cell)?)));
    stated.map_or(Field::Silent, Field::Stated)
}

/// Core has a word count, the opcode and the operands. A set may have the same, or leave out the
/// count, or give all the words of the `OpExtInst` that carries its instruction.
pub fn read_words(
    name: Name,
    words: &[Cell],
    description: Option<&Cell>,
    imports_set: bool,
) -> Instruction {
    let is_set =
        |cell: &Cell| cells::words(cell.plain()).any(|word| word.eq_ignore_ascii_case("set"));
    let is_number = |cell: &Cell| cells::number(cell).is_some();
    let is_core = is_opname(&name);
    let (count, opcode, rest, is_in_set) = match words {
        [count, carrier, _, _, set, opcode, rest @ ..]
            if !is_core && is_number(carrier) && is_set(set) =>
        {
            (Some(count), opcode, rest, true)
        }
        // With a count and no set, the name only lacks its `Op`.
        [count, opcode, rest @ ..] if is_core || is_number(opcode) => {
            (Some(count), opcode, rest, !is_core && imports_set)
        }
        [opcode, rest @ ..] if !is_core => (None, opcode, rest, true),
        _ => {
            return Err(name.span.holds(format!(
                "the table of `{name}` has no word count and opcode"
            )));
        }
    };
    let word_count = count.and_then(cells::number);
    if let Some(count) = word_count.filter(|count| count.value > MOST_WORDS) {
        let reason = format!("the table of `{name}` has {count} where its word count belongs");
        return Err(count.span.holds(reason));
    }
    let number = match cells::number(opcode) {
        Some(number) => Field::Stated(number),
        None => Field::Unreadable(cells::no_number(&format!("the opcode of `{name}`"), opcode)),
    };
    let mut list: Vec<_> = rest.iter().flat_map(operands).collect();
    // The count and the opcode share the first word.
    let listed_words = words.len() - rest.len() + list.len() - 1;
    let is_one_word = |operand: &Operand| {
        operand.quantifier == Quantifier::One
            && !matches!(operand.encoding, Encoding::String | Encoding::Unstated)
    };
    let wrong_word_count = word_count.filter(|count| count.value as usize != listed_words);
    let has_fixed_count = word_count.is_some() && wrong_word_count.is_none();
    literals::infer_types(&mut list, description, has_fixed_count);
    let wrong_word_count = wrong_word_count.filter(|_| !is_in_set && list.iter().all(is_one_word));
    if let Some(description) = description {
        prose::make_later_operands_optional(&mut list, description);
    }
    if is_in_set {
        list.retain(|operand| !matches!(operand.encoding, Encoding::ResultType | Encoding::Result));
    }
    let stray = rest.iter().find(|cell| is_number(cell));
    let operands = match stray.or(rest.get(4 * WIDEST)) {
        Some(cell) => {
            let text = clip(cell.plain());
            let reason = format!("the operands of `{name}` hold `{text}`, which is none");
            Field::Unreadable(cell.span.holds(reason))
        }
        None => Field::Stated(opcode.span.holds(Operands {
            list,
            are_described: false,
        })),
    };
    let definition = Definition {
        awaits_number: cells::is_placeholder(opcode),
        wrong_word_count: wrong_word_count.map(|count| (count, listed_words)),
        operands,
        ..Definition::new(name, number)
    };
    match is_in_set {
        true => Ok((Sort::SetInstructions, definition)),
        false => Ok((Sort::Instructions, definition)),
    }
}
