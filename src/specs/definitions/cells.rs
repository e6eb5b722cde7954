//! The small values that stand in a cell: a name, a number, a list of capabilities.

use crate::base::limits;
use crate::base::source::{Name, Spanned};
use crate::base::text::clip;
use crate::specs::asciidoc::{Cell, Unread, plain};

/// Any letter is a part of a word, so that `OpAlphä` is not cut to `OpAlph`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty())
}

/// A name may start with a digit, as `2D` does.
pub fn is_name(word: &str) -> bool {
    word.len() <= limits::NAME_BYTES
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && word.contains(|c: char| c.is_ascii_alphabetic())
        && !word.starts_with("0x")
}

pub fn is_opname(word: &str) -> bool {
    word.strip_prefix("Op")
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_uppercase()))
}

/// An instruction's name, or a name in camel case with a vendor's suffix.
pub fn looks_like_token(word: &str) -> bool {
    let has_suffix = word.len() - word.trim_end_matches(char::is_uppercase).len() >= 2;
    is_opname(word)
        || (has_suffix && word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase))
}

pub fn first_word(cell: &Cell) -> Option<&str> {
    words(cell.plain())
        .next()
        .filter(|word| cell.plain().starts_with(word))
}

/// The name that a cell starts with: one that is set off, has its line to itself, or can be nothing else.
pub fn name(cell: &Cell) -> Option<Name> {
    let word = first_word(cell).filter(|word| is_name(word))?;
    let is_alone = cell.plain().lines().next() == Some(word);
    (is_alone || is_set_off(word, cell) || looks_like_token(word)).then(|| cell.span.name(word))
}

/// In bold, or as code.
fn is_set_off(word: &str, cell: &Cell) -> bool {
    let mut marks = ['*', '`'].into_iter();
    marks.any(|mark| cell.markup.contains(&format!("{mark}{word}{mark}")))
}

pub fn number(cell: &Cell) -> Option<Spanned<u32>> {
    parse_number(cell.plain()).map(|number| cell.span.holds(number))
}

/// Reads `4096`, `0x10`, `(1 << 4)` and `1<<0 | 1<<1`.
pub fn parse_number(text: &str) -> Option<u32> {
    let literal = |text: &str| {
        let text = text.trim_matches([' ', '(', ')']);
        match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
            Some(digits) => u32::from_str_radix(digits, 16).ok(),
            None => text.parse().ok(),
        }
    };
    text.split('|').try_fold(0, |bits, term| {
        let value = match term.split_once("<<") {
            Some((value, shift)) => {
                literal(value)?.checked_mul(1u32.checked_shl(literal(shift)?)?)?
            }
            None => literal(term)?,
        };
        Some(bits | value)
    })
}

/// Whether the cell says that its number has not been assigned yet.
pub fn is_placeholder(cell: &Cell) -> bool {
    ["TBD", "TBA", "TODO"].contains(&cell.plain().to_uppercase().as_str())
}

/// Why the cell that should hold `what` does not.
pub fn no_number(what: &str, cell: &Cell) -> Unread {
    let text = clip(cell.plain().lines().next().unwrap_or_default());
    cell.span
        .holds(format!("{what} is `{text}`, which is no number"))
}

/// Why a cell cannot be taken for a list of capabilities, nor for silence.
pub fn unreadable_list(name: &Name, cell: &Cell) -> Option<Unread> {
    let fault = if cell.is_long() {
        "are too long a text"
    } else {
        cell.plain()
            .contains('{')
            .then_some("hold an attribute that is not set")?
    };
    Some(
        cell.span
            .holds(format!("the capabilities of `{name}` {fault}")),
    )
}

/// The names in a cell that lists capabilities, without the remarks that may follow them. `None` if
/// it holds only other words.
pub fn capabilities(cell: &Cell) -> Option<Vec<String>> {
    const REMARKS: [&str; 5] = ["also", "see", "missing", "reserved", "deprecated"];
    const FILLERS: [&str; 6] = [
        "or",
        "and",
        "capability",
        "capabilities",
        "enabling",
        "required",
    ];
    let is_among =
        |list: &[&str], word: &str| list.iter().any(|own| own.eq_ignore_ascii_case(word));
    let text = cell.plain();
    let all: Vec<&str> = words(text)
        .filter(|word| !is_among(&FILLERS, word))
        .collect();
    if matches!(&*all.concat().to_lowercase(), "" | "none" | "na") {
        return Some(Vec::new());
    }
    let listed = all.into_iter().take_while(|word| !is_among(&REMARKS, word));
    let mut names: Vec<&str> = listed.filter(|word| !word.starts_with("SPV_")).collect();
    let is_prose = names.len() > 1
        && names
            .iter()
            .any(|word| !word.starts_with(char::is_uppercase));
    if is_prose {
        names.retain(|name| is_set_off(name, cell) || looks_like_token(name));
    }
    (!names.is_empty()).then(|| names.into_iter().map(clip).collect())
}

/// The description's paragraphs, each on one line.
pub fn paragraphs(description: &Cell) -> Vec<String> {
    let lines = description.markup.lines();
    let lines = Vec::from_iter(lines.map(|line| line.trim_matches([' ', '+'])));
    let paragraphs = lines.split(|line| line.is_empty());
    paragraphs.map(|lines| plain(&lines.join(" "))).collect()
}

pub fn sentences(description: &Cell) -> Vec<String> {
    let paragraphs = paragraphs(description);
    let sentences = paragraphs.iter().flat_map(|it| it.split(". "));
    sentences.map(str::to_owned).collect()
}
