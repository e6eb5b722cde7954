//! The entries in lines of a disassembly. templates/html/assembly.js does the same.

use std::cmp::Ordering;

use serde_json::json;

use super::found::{Decoded, Found};
use crate::base::text::{clip, join};
use crate::model::grammar::{Quantifier, is_extension_name};
use crate::model::manifest::{Literal, VERSION_MARK};
use crate::model::registry::{List, Unit};
use crate::query::enabling::Listed;
use crate::query::guide::Guide;

/// `text` has no comments. What stands before the first instruction, such as `%5 =`, is ignored.
pub fn decode<'a>(guide: &Guide<'a>, text: &str) -> Decoded<'a> {
    let instructions = guide.registry.current().core().instructions();
    let mut statements: Vec<(Listed, Vec<&str>)> = Vec::new();
    for token in tokens(text).filter(|token| !token.starts_with(is_separator)) {
        if let Some(instruction) = Listed::named(instructions, token) {
            statements.push((instruction, Vec::new()));
        } else if let Some((_, operands)) = statements.last_mut() {
            operands.push(token);
        }
    }
    let parses = statements
        .iter()
        .map(|(head, operands)| statement(guide, *head, operands, false));
    let decoded = parses.fold(Decoded::default(), Decoded::and);
    if decoded.unknown.is_empty() {
        return decoded;
    }
    let text = format!("Not known in this place: {}.", decoded.unknown.join(", "));
    let reading = json!({ "type": "unknown", "words": decoded.unknown });
    decoded.and(Decoded::reading(reading, text, false))
}

/// A set's import string matches with any version number, unless another set has that exact string.
pub fn sets_imported_as<'a>(units: &[&'a Unit], text: &str) -> Vec<&'a Unit> {
    let sets = || units.iter().filter_map(|&unit| Some((unit, unit.set()?)));
    let exact = sets().filter(|(_, set)| set.import == text);
    let mut found = Vec::from_iter(exact.map(|(unit, _)| unit));
    if found.is_empty() {
        let stem = text.trim_end_matches(|c: char| c.is_ascii_digit());
        let rolling = sets().filter(|(_, set)| set.import.strip_suffix(VERSION_MARK) == Some(stem));
        found.extend(rolling.map(|(unit, _)| unit));
    }
    found
}

/// The text without its `;` and `//` comments. If it is all comments, as `; CHECK: OpKill` is,
/// their content is taken for the text.
pub fn without_comments(text: &str) -> String {
    let code = |text| String::from_iter(tokens(text).filter(|token| !is_comment(token)));
    let lines = text.lines().map(|line| line.trim_start());
    let uncommented = join(lines.map(|line| line.trim_start_matches([';', '/'])), "\n");
    let code = Some(code(text))
        .filter(|code| !code.trim().is_empty())
        .unwrap_or_else(|| code(&uncommented));
    code.trim().to_owned()
}

fn is_comment(text: &str) -> bool {
    text.starts_with(';') || text.starts_with("//")
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ','
}

/// Splits all of the text into strings with their quotes, comments, words and single characters.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let end = if first == '"' {
            let mut is_escaped = false;
            let close = rest[1..].find(|c| {
                let closes = c == '"' && !is_escaped;
                is_escaped = c == '\\' && !is_escaped;
                closes
            });
            close.map(|at| at + 2)
        } else if is_comment(rest) {
            rest.find('\n')
        } else {
            let end = rest.find(|c| is_separator(c) || ";/|\"".contains(c));
            end.map(|at| at.max(first.len_utf8()))
        };
        let (token, after) = rest.split_at(end.unwrap_or(rest.len()));
        rest = after;
        Some(token)
    })
}

/// Ids and numbers are ignored, so a line may leave them out. Each name is looked up in the first
/// remaining operand whose kind has it. `is_inner` is for an instruction that is itself an operand.
fn statement<'a>(
    guide: &Guide<'a>,
    head: Listed<'a>,
    tokens: &[&str],
    is_inner: bool,
) -> Decoded<'a> {
    let mut decoded = Decoded::default().with([Found::Entry(head)]);
    let mut pending = operand_kinds(guide, head);
    for (index, &token) in tokens.iter().enumerate() {
        let (rest, mut choices) = (&tokens[index + 1..], pending.iter().enumerate());
        let choice = choices.find_map(|(at, &(list, _))| Some((at, Listed::named(list, token)?)));
        if let Some((at, enumerant)) = choice {
            decoded.found.push(Found::Entry(enumerant));
            let repeats = pending[at].1 || rest.first() == Some(&"|");
            let parameters = operand_kinds(guide, enumerant);
            pending.splice(..at + usize::from(!repeats), parameters);
        } else if let Some(named) = named_by_string(guide, head, token) {
            decoded
                .unknown
                .extend(named.is_empty().then(|| clip(token)));
            decoded.found.extend(named);
        } else if token.starts_with(|c: char| c.is_ascii_alphabetic()) {
            if !is_inner && let Some(inner) = inner_statement(guide, head, token, rest) {
                return decoded.and(inner);
            }
            decoded.unknown.push(clip(token));
        }
    }
    decoded
}

/// The kind of each operand, and whether the operand repeats.
fn operand_kinds<'a>(guide: &Guide<'a>, listed: Listed<'a>) -> Vec<(List<'a>, bool)> {
    let edition = guide.registry.current();
    Vec::from_iter(listed.entry.operands.iter().filter_map(|operand| {
        let list = edition.kind_list(listed.list.unit, &operand.kind)?;
        Some((list, operand.quantifier == Quantifier::Variadic))
    }))
}

/// The sets or the extension that a string operand names. `None` for free text and other tokens.
fn named_by_string<'a>(guide: &Guide<'a>, head: Listed, token: &str) -> Option<Vec<Found<'a>>> {
    let text = token.strip_prefix('"')?.trim_matches('"');
    if guide.importer().is_some_and(|it| head.entry.is_called(it)) {
        let units = Vec::from_iter(&guide.registry.current().units);
        return Some(Vec::from_iter(
            sets_imported_as(&units, text).into_iter().map(Found::Set),
        ));
    }
    let offered = guide.extensions().filter(|&name| name == text);
    is_extension_name(text).then(|| offered.map(Found::Extension).collect())
}

/// An instruction that is an operand of `head`, as in `OpExtInst`. The line does not say which set
/// an id stands for, so this takes every set that leaves the fewest tokens unknown.
fn inner_statement<'a>(
    guide: &Guide<'a>,
    head: Listed,
    name: &str,
    tokens: &[&str],
) -> Option<Decoded<'a>> {
    let (core, sets) = guide.registry.current().units.split_at(1);
    let literals = &guide.registry.manifest.core.literals;
    let mut operands = head.entry.operands.iter();
    let (units, name) =
        operands.find_map(|operand| match literals.get(operand.kind.as_str())? {
            Literal::CoreInstruction => Some((core, format!("Op{name}"))),
            Literal::SetInstruction => Some((sets, name.to_owned())),
            _ => None,
        })?;
    let heads = units
        .iter()
        .filter_map(|unit| Listed::named(unit.instructions(), &name));
    let parses = heads.map(|inner| statement(guide, inner, tokens, true));
    parses.reduce(
        |best, parse| match parse.unknown.len().cmp(&best.unknown.len()) {
            Ordering::Less => parse,
            Ordering::Equal => best.with(parse.found),
            Ordering::Greater => best,
        },
    )
}
