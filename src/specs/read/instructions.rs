//! An instruction's table: its name and prose, its capabilities, then a cell for each word.

use super::operand::operands;
use super::table::Cell;
use super::{Definition, Encoding, Operand, Subject, inline, unread};
use crate::base::source::{Name, Spanned};
use crate::model::grammar::Quantifier;

/// More words than any table lists.
const MOST_WORDS: u32 = 255;

type Outcome = Result<(Subject, Definition), Spanned<String>>;

/// One outcome for each instruction in the table; none if it is another sort of table.
pub fn read(cells: &[Cell]) -> Vec<Outcome> {
    let Some(first) = cells.first().filter(|first| is_title(first, &cells[1..])) else {
        return Vec::new();
    };
    let starts_another =
        |cell: &Cell| cell.starts_line && cell.columns == first.columns && opname(cell).is_some();
    cells
        .chunk_by(|_, next| !starts_another(next))
        .map(instruction)
        .collect()
}

fn opname(cell: &Cell) -> Option<Name> {
    let text = cell.plain();
    let word = text
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .next()?;
    if inline::is_opname(word) && inline::is_name(word) {
        Some(cell.span.name(word))
    } else {
        None
    }
}

fn is_title(cell: &Cell, rest: &[Cell]) -> bool {
    let has_prose = cell.plain().contains(char::is_whitespace);
    let next = rest.first();
    let shows_ids = || rest.iter().any(|cell| cell.plain().contains("<id>"));
    if next.is_some_and(is_capability_cell) && next.is_some_and(|next| next.plain().contains(':')) {
        true
    } else if opname(cell).is_some() {
        has_prose || cell.columns > 1 || shows_ids()
    } else {
        cell.name().is_some()
            && has_prose
            && (next.and_then(Cell::number).is_some() || cell.markup.contains("[["))
    }
}

fn is_capability_cell(cell: &Cell) -> bool {
    let text = cell.plain().to_lowercase();
    ["capabilit", "enabling capabilit", "required capabilit"]
        .iter()
        .any(|label| text.starts_with(label))
}

fn instruction(cells: &[Cell]) -> Outcome {
    let title = &cells[0];
    let name = opname(title).or_else(|| title.name());
    let name = name.ok_or_else(|| {
        unread(
            title.span,
            "this instruction's table does not start with its name",
        )
    })?;
    // Capabilities, and remarks such as `Missing before version 1.4`, stand before the words.
    let is_remark = |cell: &&Cell| {
        let text = cell.plain().to_lowercase();
        is_capability_cell(cell)
            || text.is_empty()
            || ["missing", "reserved", "see"]
                .iter()
                .any(|w| text.starts_with(w))
    };
    let (remarks, words) = cells[1..].split_at(cells[1..].iter().take_while(is_remark).count());
    let (subject, mut definition) = if inline::is_opname(&name) {
        core_words(name, words)?
    } else {
        set_words(name, words)?
    };
    if let Some(operands) = &mut definition.operands {
        make_later_operands_optional(operands, &title.markup);
    }
    definition.capabilities = Some(match remarks.iter().find(|cell| is_capability_cell(cell)) {
        Some(cell) => capabilities(cell),
        None => title.span.holds(Vec::new()),
    });
    Ok((subject, definition))
}

/// A grammar makes optional what older versions lack. An operand's paragraph says so, and starts
/// with its name.
fn make_later_operands_optional(operands: &mut [Operand], prose: &str) {
    let lines: Vec<&str> = prose
        .lines()
        .map(|line| line.trim_matches([' ', '+']))
        .collect();
    let paragraphs = lines
        .split(|line| line.is_empty())
        .map(|lines| lines.join(" "));
    let subject = |paragraph: String| {
        let paragraph = inline::plain(&paragraph);
        let labels = operands.iter().map(Operand::label);
        let starts = labels.filter(|label| paragraph.starts_with(&format!("{label} ")));
        starts.max_by_key(|label| label.len()).map(str::to_owned)
    };
    let later: Vec<String> = paragraphs
        .filter(|paragraph| paragraph.contains("is missing before"))
        .filter_map(subject)
        .collect();
    for operand in operands.iter_mut().rev() {
        if !later.iter().any(|label| label == operand.label()) {
            break;
        }
        operand.quantifier = operand.quantifier.max(Quantifier::Optional);
    }
}

fn capabilities(cell: &Cell) -> Spanned<Vec<String>> {
    let mut names = cell.capabilities();
    names
        .value
        .retain(|word| !["Enabling", "Required"].contains(&word.as_str()));
    names
}

/// Word count, opcode, operands.
fn core_words(name: Name, words: &[Cell]) -> Outcome {
    let [count, opcode, rest @ ..] = words else {
        return Err(unread(
            name.span,
            format!("the table of `{name}` has no word count and opcode"),
        ));
    };
    let number = opcode.number().ok_or_else(|| not_a_number(&name, opcode))?;
    let word_count = count.number();
    if let Some(count) = word_count.filter(|count| count.value > MOST_WORDS) {
        return Err(unread(
            count.span,
            format!("the table of `{name}` has {count} where its word count belongs"),
        ));
    }
    let operands = Some(rest.iter().flat_map(operands).collect());
    Ok((
        Subject::Instructions,
        Definition {
            word_count,
            operands,
            ..Definition::new(name, number)
        },
    ))
}

/// The number and the operands, which some tables put after the words of the `OpExtInst` that carries them.
fn set_words(name: Name, words: &[Cell]) -> Outcome {
    let is_set = |cell: &Cell| {
        cell.plain()
            .to_lowercase()
            .split_whitespace()
            .any(|word| word == "set")
    };
    let words = match words {
        [_count, _opcode, _type, _result, set, rest @ ..]
            if is_set(set) && words[1].number().is_some() =>
        {
            rest
        }
        _ => words,
    };
    let Some((first, rest)) = words.split_first() else {
        return Err(unread(
            name.span,
            format!("the table of `{name}` has no number"),
        ));
    };
    let number = first.number().ok_or_else(|| not_a_number(&name, first))?;
    // A second number means a word count and an opcode, under a name that lacks its `Op`.
    if rest.first().and_then(Cell::number).is_some() {
        return core_words(name, words);
    }
    let operands = Some(rest.iter().flat_map(operands).collect());
    Ok((
        Subject::SetInstructions,
        Definition {
            operands,
            ..Definition::new(name, number)
        },
    ))
}

fn not_a_number(name: &Name, cell: &Cell) -> Spanned<String> {
    let text = crate::base::text::clip(cell.plain().lines().next().unwrap_or_default());
    unread(
        cell.span,
        format!("the opcode of `{name}` is `{text}`, which is no number"),
    )
}

/// Older specifications give the words as a line of a listing, under a heading that is the name.
pub fn read_listing(name: Name, words: &[Cell]) -> Outcome {
    let (_, mut definition) = core_words(name, words)?;
    // Such a line is too loosely written to hold its word count against it.
    definition.word_count = None;
    if inline::is_opname(&definition.name) {
        return Ok((Subject::Instructions, definition));
    }
    let is_own =
        |operand: &Operand| !matches!(operand.encoding, Encoding::ResultType | Encoding::Result);
    definition
        .operands
        .iter_mut()
        .for_each(|operands| operands.retain(is_own));
    Ok((Subject::SetInstructions, definition))
}
