//! The cell that describes an operand, such as `Optional Scope <id> Memory`.

use crate::base::source::Span;
use crate::model::grammar::Quantifier;
use crate::specs::asciidoc::Cell;

#[derive(Clone, Debug)]
pub struct Operand {
    pub span: Span,
    /// The cell's words, on one line.
    pub text: String,
    pub encoding: Encoding,
    /// The word count or the prose shows that a `Literal` or `Unstated` one is a one-word integer
    /// or an enumerant.
    pub is_integer: bool,
    pub quantifier: Quantifier,
    /// The words that may name its kind, as `Scope` does in `Scope <id> Memory`.
    pub kind: String,
    /// Empty if the cell gives none apart from `kind`.
    pub name: String,
    /// For a list of pairs, such as `<id> Value, <id> Name, <id> Value, ...`: whether each is an id.
    pub pair: Option<[bool; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding {
    ResultType,
    Result,
    Id,
    /// A literal of no stated type, which may be an enumerant.
    Literal,
    Number,
    Float,
    String,
    /// Neither `<id>` nor `Literal`, as is usual for an enumerant.
    Unstated,
}

impl Operand {
    pub(super) fn unnamed(cell: &Cell, text: &str, encoding: Encoding) -> Self {
        Self {
            span: cell.span,
            text: text.to_owned(),
            encoding,
            is_integer: false,
            quantifier: Quantifier::One,
            kind: String::new(),
            name: String::new(),
            pair: None,
        }
    }

    /// Its name, which some tables put before the `<id>`.
    pub fn label(&self) -> &str {
        if self.name.is_empty() {
            &self.kind
        } else {
            &self.name
        }
    }
}

const ELLIPSIS: &str = "...";
pub const ID: &str = "<id>";

/// Usually one operand. An empty cell has none, and several may share a cell.
pub fn operands(cell: &Cell) -> Vec<Operand> {
    let text = with_usual_marks(cell.plain());
    if ["", "-", "none", "n/a"].contains(&text.to_lowercase().as_str()) {
        return Vec::new();
    }
    let states_encoding = |line: &str| line.starts_with(ID) || line.starts_with("Literal");
    let mut parts: Vec<String> = Vec::new();
    for line in text.lines() {
        match parts.last_mut() {
            Some(part)
                if text.contains(ELLIPSIS) || !(states_encoding(line) && states_encoding(part)) =>
            {
                *part += "\n";
                *part += line;
            }
            _ => parts.push(line.to_owned()),
        }
    }
    let parts = parts.iter().flat_map(|part| kinds_and_names(part));
    parts.map(|part| operand(&part, cell.span)).collect()
}

/// An operand has a line for its kind and one for its name, so a longer text holds several. After
/// `Literal`, a third line is no part of the name either.
fn kinds_and_names(text: &str) -> Vec<String> {
    let lines = Vec::from_iter(text.lines());
    let has_several = lines.len() > if text.starts_with("Literal") { 2 } else { 3 };
    if has_several && !text.contains(ELLIPSIS) && quantifier(text).0 == Quantifier::One {
        lines.chunks(2).map(|pair| pair.join("\n")).collect()
    } else {
        vec![text.to_owned()]
    }
}

/// Spells `<ID>` as `<id>`, and `<Literal Number>` without its brackets.
fn with_usual_marks(text: &str) -> String {
    let usual = |piece: &str| match piece
        .strip_suffix('>')
        .and_then(|rest| rest.rsplit_once('<'))
    {
        Some((before, inner)) if inner.eq_ignore_ascii_case("id") => format!("{before}{ID}"),
        Some((before, inner)) => match strip_word(inner, "literal") {
            Some(rest) => format!("{before}Literal{rest}"),
            None => piece.to_owned(),
        },
        None => piece.to_owned(),
    };
    text.split_inclusive('>').map(usual).collect()
}

fn operand(text: &str, span: Span) -> Operand {
    let (quantifier, rest) = quantifier(text);
    let (encoding, kind, name) = if let Some((before, _)) = rest.split_once(ID) {
        (
            Encoding::Id,
            tidy(before),
            tidy(&rest[before.len()..].replace(ID, "")),
        )
    } else if let Some(after) = strip_word(&rest, "literal") {
        literal(after)
    } else {
        let (first_line, others) = rest.split_once('\n').unwrap_or((&rest, ""));
        (Encoding::Unstated, tidy(first_line), tidy(others))
    };
    let encoding = match format!("{kind} {name}").trim().to_lowercase().as_str() {
        "result type" => Encoding::ResultType,
        "result" | "result id" => Encoding::Result,
        _ => encoding,
    };
    Operand {
        span,
        text: text.replace('\n', " "),
        encoding,
        // Whatever a list of literals means, it can be read word by word.
        is_integer: encoding == Encoding::Literal && quantifier == Quantifier::Variadic,
        quantifier,
        kind,
        name,
        pair: pair(&rest),
    }
}

fn pair(text: &str) -> Option<[bool; 2]> {
    let (list, _) = text.split_once(ELLIPSIS)?;
    // `Value 1` and `Value 2` are the same part of two pairs.
    let is_padding = |c: char| c.is_whitespace() || c.is_ascii_digit();
    let items: Vec<&str> = list
        .split(',')
        .map(|item| item.trim_matches(is_padding))
        .collect();
    match items[..] {
        [first, second, third, ..] if first == third && first != second => {
            Some([first, second].map(|item| item.contains(ID)))
        }
        _ => None,
    }
}

/// How often the operand stands, and the text without the words that say so.
fn quantifier(text: &str) -> (Quantifier, String) {
    // `Memory Operands ... optional literals` describes the parameters of a mask, and no repetition.
    let text = match text.split_once(ELLIPSIS) {
        Some((operand, tail)) if strip_word(tail, "optional").is_some() => operand,
        _ => text,
    };
    let unbracketed = text.replace("(Optional)", "").replace("(optional)", "");
    let rest = strip_word(&unbracketed, "optional").unwrap_or(&unbracketed);
    let quantifier = if rest.contains(ELLIPSIS) || rest.matches(ID).count() > 1 {
        Quantifier::Variadic
    } else if rest.len() < text.len() {
        Quantifier::Optional
    } else {
        Quantifier::One
    };
    (quantifier, rest.to_owned())
}

/// Reads what follows the word `Literal`.
fn literal(rest: &str) -> (Encoding, String, String) {
    let types = [
        ("string", Encoding::String),
        ("number", Encoding::Number),
        ("integer", Encoding::Number),
        ("float", Encoding::Float),
    ];
    // A list repeats the type before its ellipsis, and has its name after that.
    let after_list = rest
        .split_once(ELLIPSIS)
        .filter(|(list, _)| list.contains("Literal"))
        .map(|(_, name)| name);
    let typed = |(word, encoding)| Some((encoding, strip_word(rest, word)?));
    let (encoding, name) = match types.into_iter().find_map(typed) {
        // In `Literal Number of Registers`, the second word belongs to the name too.
        Some((encoding, name)) if strip_word(name, "of").is_some() => (encoding, rest),
        typed => typed.unwrap_or((Encoding::Literal, rest)),
    };
    (encoding, String::new(), tidy(after_list.unwrap_or(name)))
}

/// What follows `word`, if the text starts with it in any case.
fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = text.trim_start().split_at_checked(word.len())?;
    if first.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphanumeric) {
        Some(rest)
    } else {
        None
    }
}

fn tidy(words: &str) -> String {
    let words = words.replace(['<', '>'], "").replace('\n', " ");
    words.trim_matches([' ', ',', '.', ':']).to_owned()
}
