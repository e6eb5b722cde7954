//! The few things that are read from a description.

use super::cells::words;
use super::definition::{Field, Operands};
use super::operand::{Encoding, ID, Operand};
use crate::model::grammar::Quantifier;
use crate::specs::asciidoc::{Cell, plain};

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

/// The extra operands of an enumerant whose table has no column for them. A value then has none.
/// A mask's bit has those that its description announces, as in `a subsequent literal operand`.
pub fn described_operands(description: &Cell, is_bit: bool) -> Field<Operands> {
    let has = |text: &str, words: &[&str]| words.iter().any(|word| text.contains(word));
    let announces = |sentence: &&str| {
        let sentence = sentence.to_lowercase();
        let cues = [
            "subsequent",
            "following operand",
            "additional operand",
            "operand follow",
            "takes ",
        ];
        sentence.contains("operand") && has(&sentence, &cues)
    };
    let text = description.plain().replace('\n', " ");
    let sentences = text.split(". ").filter(announces);
    let list: Vec<Operand> = sentences
        .flat_map(|sentence| announced(sentence, description))
        .collect();
    let may_speak_of_some = || {
        let cues = [
            "operand",
            "literal",
            "<id",
            "parameter",
            "follow",
            "same as",
            "alias",
        ];
        has(&description.markup.to_lowercase(), &cues)
    };
    let is_sure = match is_bit {
        true => !list.is_empty() || !may_speak_of_some(),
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

fn announced(sentence: &str, cell: &Cell) -> Vec<Operand> {
    let operand = match sentence.split_once(ID) {
        Some((before, _)) => Operand {
            kind: words(before).last().unwrap_or_default().to_owned(),
            ..Operand::unnamed(cell, sentence, Encoding::Id)
        },
        None => Operand::unnamed(cell, sentence, Encoding::Literal),
    };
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
    let lines = description
        .markup
        .lines()
        .map(|line| line.trim_matches([' ', '+']));
    let lines: Vec<&str> = lines.collect();
    let paragraphs = lines
        .split(|line| line.is_empty())
        .map(|lines| plain(&lines.join(" ")));
    let subject = |paragraph: String| {
        let labels = operands.iter().map(Operand::label).enumerate();
        let starts = labels.filter(|(_, label)| paragraph.starts_with(&format!("{label} ")));
        Some(starts.max_by_key(|(_, label)| label.len())?.0)
    };
    let later = paragraphs.filter(|paragraph| paragraph.contains("is missing before"));
    let later: Vec<usize> = later.filter_map(subject).collect();
    for place in (0..operands.len())
        .rev()
        .take_while(|place| later.contains(place))
    {
        operands[place].quantifier = operands[place].quantifier.max(Quantifier::Optional);
    }
}
