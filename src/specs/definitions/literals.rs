//! What the description of an entry says about an operand whose cell has only `Literal`.

use super::cells::{sentences, words};
use super::operand::{Encoding, Operand};
use crate::specs::asciidoc::Cell;

/// These end the phrase that names a thing: `the length of the string` is no string.
const PREPOSITIONS: [&str; 8] = ["of", "for", "in", "to", "with", "that", "which", "whose"];

/// Gives each literal the type that the description states. `has_fixed_count` says that the word
/// count leaves one word for each operand.
pub fn infer_types(operands: &mut [Operand], description: Option<&Cell>, has_fixed_count: bool) {
    let is_id = |it: &Operand| {
        matches!(
            it.encoding,
            Encoding::ResultType | Encoding::Result | Encoding::Id
        )
    };
    // Where there is only one, any mention of a literal is about that one.
    let is_only_literal = operands.iter().filter(|it| !is_id(it)).count() == 1;
    let is_inferred =
        |it: &Operand| !is_id(it) && !matches!(it.encoding, Encoding::String | Encoding::Float);
    if !operands.iter().any(is_inferred) {
        return;
    }
    let sentences = description.map(sentences).unwrap_or_default();
    for operand in operands.iter_mut().filter(|it| is_inferred(it)) {
        let mut phrases = complements(&sentences, operand.label());
        if operand.encoding == Encoding::Unstated {
            infer_enumerant(operand, &sentences, has_fixed_count);
            continue;
        } else if is_only_literal && phrases.iter().all(|it| type_in(it).is_none()) {
            phrases.extend(sentences.iter().flat_map(|it| around_literal(it)));
        }
        let mut types = Vec::from_iter(phrases.iter().filter_map(|it| type_in(it)));
        types.dedup();
        match (operand.encoding, &types[..]) {
            (_, [Encoding::Float]) => operand.encoding = Encoding::Float,
            (Encoding::Literal, [Encoding::String]) => operand.encoding = Encoding::String,
            (_, [Encoding::Number]) => operand.is_integer = true,
            (_, []) => operand.is_integer |= has_fixed_count,
            _ => operand.is_integer = has_fixed_count,
        }
    }
}

/// For a cell such as `RoundingMode Q`, which may name a kind that no grammar has. Only some words
/// show that it is no id: `an integer` is said of ids too.
fn infer_enumerant(operand: &mut Operand, sentences: &[String], has_fixed_count: bool) {
    let text = format!("{} {}", operand.kind, operand.name);
    let Some((kind, name)) = text.trim().rsplit_once(' ').filter(|_| has_fixed_count) else {
        return;
    };
    let is_enumerant = |it: &String| it.contains("chosen from") || it.contains("literal");
    if complements(sentences, name).iter().any(is_enumerant) {
        (operand.kind, operand.name) = (kind.to_owned(), name.to_owned());
        operand.is_integer = true;
    }
}

/// The words after `is`, `are` or `be` in each sentence whose subject is the operand, as in
/// `Name is the name. It must be a string.`
fn complements(sentences: &[String], label: &str) -> Vec<String> {
    let (mut found, mut is_subject) = (Vec::new(), false);
    let label = Vec::from_iter(words(label));
    // `I` and `i` may be two operands, but `Bank` is also `the bank`.
    let is_same = |(a, b): (&&str, &&str)| a == b || (a.len() > 2 && a.eq_ignore_ascii_case(b));
    for sentence in sentences.iter().filter(|_| !label.is_empty()) {
        let all = Vec::from_iter(words(sentence));
        let verb = all.iter().position(|it| ["is", "are", "be"].contains(it));
        let (subject, rest) = all.split_at(verb.unwrap_or(0));
        let mut windows = subject.windows(label.len());
        let place = windows.position(|window| window.iter().zip(&label).all(is_same));
        is_subject = (is_subject && subject.first() == Some(&"It"))
            || place.is_some_and(|at| !subject[..at].iter().any(|it| PREPOSITIONS.contains(it)));
        if is_subject
            && matches!(rest, [.., "is" | "be" | "to", last] if last.parse::<u32>().is_ok())
        {
            // `If it is absent, the offset is assumed to be 0.`
            found.push("a number".to_owned());
        } else if is_subject {
            let phrase = rest.iter().take_while(|it| !PREPOSITIONS.contains(it));
            found.push(Vec::from_iter(phrase.copied()).join(" "));
        }
    }
    found
}

/// Each `literal` with the words next to it, as in `a 32-bit integer literal operand`.
pub fn around_literal(sentence: &str) -> Vec<String> {
    let all = Vec::from_iter(words(sentence));
    let places = (0..all.len()).filter(|&at| all[at].eq_ignore_ascii_case("literal"));
    let phrase = |at: usize| all[at.saturating_sub(4)..all.len().min(at + 2)].join(" ");
    places.map(phrase).collect()
}

/// `Unstated` stands for a number that is wider than a word.
pub fn type_in(phrase: &str) -> Option<Encoding> {
    let phrase = phrase.to_lowercase();
    let has = |wanted: &[&str]| words(&phrase).any(|word| wanted.contains(&word));
    if phrase.contains("64 bit") {
        Some(Encoding::Unstated)
    } else if has(&["integer", "integers", "index", "count", "boolean"]) {
        Some(Encoding::Number)
    } else if has(&["float", "floats", "floating"]) {
        Some(Encoding::Float)
    } else if has(&["string", "strings"]) {
        Some(Encoding::String)
    } else {
        has(&["number", "numbers"]).then_some(Encoding::Number)
    }
}
