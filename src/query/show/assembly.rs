//! The entries in lines of a disassembly. templates/html/assembly.js does the same.

use super::found::{Decoded, Found, Meaning};
use crate::base::text::{clip, join};
use crate::model::grammar::{Quantifier, is_extension_name};
use crate::model::manifest::{Literal, VERSION_MARK};
use crate::model::registry::{List, Unit};
use crate::query::enabling::Listed;
use crate::query::guide::Guide;

/// What was made of some tokens.
#[derive(Default)]
struct Parse<'a, 't> {
    found: Vec<Found<'a>>,
    unknown: Vec<&'t str>,
}

/// `text` has no comments. What stands before the first instruction, such as `%5 =`, is ignored.
pub fn decode<'a>(guide: &Guide<'a>, text: &str) -> Decoded<'a> {
    let instructions = guide.registry.current().core().instructions();
    let mut statements: Vec<(Listed, Vec<&str>)> = Vec::new();
    for token in tokens(text).filter(|token| !token.starts_with(is_separator)) {
        if let Some(instruction) = called(instructions, token) {
            statements.push((instruction, Vec::new()));
        } else if let Some((_, operands)) = statements.last_mut() {
            operands.push(token);
        }
    }
    let mut decoded = Decoded::default();
    let mut words = Vec::new();
    for (instruction, operands) in statements {
        let parse = statement(guide, instruction, &operands, false);
        decoded.found.extend(parse.found);
        words.extend(parse.unknown.into_iter().map(clip));
    }
    if !words.is_empty() {
        let text = format!("Not known in this place: {}.", words.join(", "));
        decoded.read(Meaning::Unknown { words }, text);
    }
    decoded
}

/// A set answers to its import string with any version, unless another has that very string.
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

fn called<'a>(list: List<'a>, name: &str) -> Option<Listed<'a>> {
    list.named(name).map(|entry| Listed { list, entry })
}

/// Ids and numbers are passed over, so a line may leave them out. Each name is looked for in the
/// first operand still to come whose kind has it.
fn statement<'a, 't>(
    guide: &Guide<'a>,
    head: Listed<'a>,
    tokens: &[&'t str],
    is_inner: bool,
) -> Parse<'a, 't> {
    let mut parse = Parse::default();
    parse.found.push(Found::Entry(head));
    let mut pending = operand_kinds(guide, head);
    for (index, &token) in tokens.iter().enumerate() {
        let mut choices = pending.iter().enumerate();
        let choice = choices.find_map(|(at, &(list, _))| Some((at, called(list, token)?)));
        if let Some((at, enumerant)) = choice {
            parse.found.push(Found::Entry(enumerant));
            let repeats = pending[at].1 || tokens.get(index + 1) == Some(&"|");
            pending.splice(
                ..at + usize::from(!repeats),
                operand_kinds(guide, enumerant),
            );
        } else if token.starts_with('"') {
            string(guide, head, token, &mut parse);
        } else if token.starts_with(|c: char| c.is_ascii_alphabetic()) {
            if !is_inner
                && let Some(inner) = inner_statement(guide, head, token, &tokens[index + 1..])
            {
                parse.found.extend(inner.found);
                parse.unknown.extend(inner.unknown);
                break;
            }
            parse.unknown.push(token);
        }
    }
    parse
}

/// Each with whether the operand repeats.
fn operand_kinds<'a>(guide: &Guide<'a>, listed: Listed<'a>) -> Vec<(List<'a>, bool)> {
    let operands = listed.entry.operands.iter();
    Vec::from_iter(operands.filter_map(|operand| {
        let list = guide
            .registry
            .current()
            .kind_list(listed.list.unit, &operand.kind)?;
        Some((list, operand.quantifier == Quantifier::Variadic))
    }))
}

fn string<'a, 't>(guide: &Guide<'a>, head: Listed, token: &'t str, parse: &mut Parse<'a, 't>) {
    let text = token.trim_matches('"');
    let found = if guide
        .importer()
        .is_some_and(|name| head.entry.is_called(name))
    {
        let units = Vec::from_iter(&guide.registry.current().units);
        Vec::from_iter(sets_imported_as(&units, text).into_iter().map(Found::Set))
    } else if is_extension_name(text) {
        let offered = guide.extensions().find(|&name| name == text);
        Vec::from_iter(offered.map(Found::Extension))
    } else {
        return;
    };
    if found.is_empty() {
        parse.unknown.push(token);
    }
    parse.found.extend(found);
}

/// An instruction that is an operand of `head`. The line does not tell which set an id stands
/// for, so every set counts that knows the most of it.
fn inner_statement<'a, 't>(
    guide: &Guide<'a>,
    head: Listed,
    name: &str,
    tokens: &[&'t str],
) -> Option<Parse<'a, 't>> {
    let (core, sets) = guide.registry.current().units.split_first()?;
    let literals = &guide.registry.manifest.core.literals;
    let takes = |literal| {
        let mut operands = head.entry.operands.iter();
        operands.any(|operand| literals.get(operand.kind.as_str()) == Some(&literal))
    };
    let mut heads = Vec::new();
    if takes(Literal::CoreInstruction) {
        heads.extend(called(core.instructions(), &format!("Op{name}")));
    } else if takes(Literal::SetInstruction) {
        heads.extend(
            sets.iter()
                .filter_map(|set| called(set.instructions(), name)),
        );
    }
    let parses = heads
        .into_iter()
        .map(|inner| statement(guide, inner, tokens, true));
    parses.reduce(|mut best, parse| {
        if parse.unknown.len() < best.unknown.len() {
            return parse;
        } else if parse.unknown.len() == best.unknown.len() {
            best.found.extend(parse.found);
        }
        best
    })
}
