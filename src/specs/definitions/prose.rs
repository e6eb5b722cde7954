//! The few things that are read from a description.

use super::cells::{paragraphs, sentences, words};
use super::definition::{Field, Operands};
use super::literals::{around_literal, type_in};
use super::operand::{Encoding, ID, Operand};
use crate::model::grammar::Quantifier;
use crate::specs::asciidoc::Cell;

/// `X` for a description with `Alias for X`, `Same as X` or `Another name for X`.
pub fn synonym(description: &Cell) -> Option<String> {
    let words: Vec<&str> = words(description.plain()).collect();
    let phrases = [
        "alias for",
        "alias of",
        "same as",
        "name for",
        "synonym for",
    ];
    let mut triples = words.windows(3);
    let found = triples.find(|triple| {
        matches!(triple[1], "for" | "of" | "as")
            && phrases.contains(&&*triple[..2].join(" ").to_lowercase())
    })?;
    Some(found[2].to_owned())
}

fn has_any(text: &str, cues: &[&str]) -> bool {
    let text = text.to_lowercase();
    cues.iter().any(|cue| text.contains(cue))
}

/// The extra operands of an enumerant whose table has no column for them. A value then has none.
/// A mask's bit has those that its description announces, as in `a subsequent literal operand`.
pub fn described_operands(description: &Cell, is_bit: bool) -> Field<Operands> {
    let sentences = sentences(description);
    let announcing = sentences.iter().filter(|it| announces_operands(it));
    let list = Vec::from_iter(announcing.flat_map(|it| announced(it, description)));
    let cues = [
        "operand",
        "literal",
        "<id",
        "parameter",
        "follow",
        "same as",
        "alias",
    ];
    let is_sure = match is_bit {
        true => !list.is_empty() || !has_any(&description.markup, &cues),
        false => list.is_empty(),
    };
    if !is_sure {
        return Field::Silent;
    }
    Field::Stated(description.span.holds(Operands {
        list,
        are_described: true,
    }))
}

fn announces_operands(sentence: &str) -> bool {
    let cues = [
        "subsequent",
        "following operand",
        "additional operand",
        "operand follow",
        "takes ",
    ];
    has_any(sentence, &["operand"]) && has_any(sentence, &cues)
}

pub fn hints_at_operands(description: &Cell) -> bool {
    let cues = ["literal operand", "<id> operand", "extra operand"];
    let is_hint = |it: &String| announces_operands(it) || has_any(it, &cues);
    sentences(description).iter().any(is_hint)
}

fn announced(sentence: &str, cell: &Cell) -> Vec<Operand> {
    let mut operand = Operand::unnamed(cell, sentence, Encoding::Unstated);
    if let Some((before, _)) = sentence.split_once(ID) {
        operand.encoding = Encoding::Id;
        // `a Scope <id>` names a kind, and `a subsequent <id>` does not.
        let last = words(before)
            .last()
            .filter(|it| it.starts_with(char::is_uppercase));
        operand.kind = last.unwrap_or_default().to_owned();
    } else if let Some(encoding) = around_literal(sentence).iter().find_map(|it| type_in(it)) {
        operand.encoding = encoding;
    }
    let counts = ["two", "three", "four"].into_iter().zip(2..);
    let mut counts = counts.filter(|(word, _)| {
        sentence.contains("operands") && words(sentence).any(|own| own == *word)
    });
    vec![operand; counts.next().map_or(1, |(_, count)| count)]
}

/// A grammar makes optional what older versions of a set lack. The paragraph of such an operand
/// starts with its name, and says that it `is missing before` some version.
pub fn make_later_operands_optional(operands: &mut [Operand], description: &Cell) {
    if !description.markup.contains("missing") {
        return;
    }
    let subject = |paragraph: String| {
        let labels = operands.iter().map(Operand::label).enumerate();
        let starts = labels.filter(|(_, label)| paragraph.starts_with(&format!("{label} ")));
        Some(starts.max_by_key(|(_, label)| label.len())?.0)
    };
    let paragraphs = paragraphs(description).into_iter();
    let later = paragraphs.filter(|paragraph| paragraph.contains("is missing before"));
    let later: Vec<usize> = later.filter_map(subject).collect();
    let places = (0..operands.len()).rev();
    for place in places.take_while(|place| later.contains(place)) {
        operands[place].quantifier = operands[place].quantifier.max(Quantifier::Optional);
    }
}
