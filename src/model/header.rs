//! Reads just enough of a C or C++ header to find the names that it declares.

use std::ops::Range;

use crate::base::lexer::{self, Syntax, Token};

pub struct Declaration<'a> {
    /// The `enum class` that it stands in, or else empty.
    pub scope: &'a str,
    pub name: Token<'a>,
    pub is_enumerator: bool,
    /// Of an enumerator or a constant, if it is a plain number, with the place that states it.
    pub value: Option<(u32, Range<usize>)>,
}

/// Enums, their enumerators and typedefs, integer constants and macros.
pub fn declarations(text: &str) -> Vec<Declaration<'_>> {
    let tokens = lexer::tokens(text, Syntax::C);
    let mut found = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let (before, rest) = (
            lexer::at(&tokens, index.wrapping_sub(1)),
            &tokens[index + 1..],
        );
        match (before.text, token.text) {
            (_, "enum") => read_enum(rest, &mut found),
            ("#", "define") | ("const" | "unsigned", "int") => {
                let value = match rest {
                    [_, sign, literal, ..] if sign.text == "=" => number(*literal),
                    [_, literal, ..] if token.text == "define" => number(*literal),
                    _ => None,
                };
                found.extend(name_in(rest).map(|name| Declaration { value, ..name }));
            }
            _ => {}
        }
    }
    found
}

/// The first of the tokens, if it is a name.
fn name_in<'a>(tokens: &[Token<'a>]) -> Option<Declaration<'a>> {
    Some(Declaration {
        scope: "",
        name: *tokens.first().filter(|token| token.is_word())?,
        is_enumerator: false,
        value: None,
    })
}

/// `tokens` are those after the keyword.
fn read_enum<'a>(tokens: &[Token<'a>], found: &mut Vec<Declaration<'a>>) {
    // Splits before the first of the marks. Any enum ends before the next, even a broken one.
    let split = |tokens: &[Token], mark: &str| {
        let is_end = |token: &Token| token.text == mark || [";", "enum"].contains(&token.text);
        tokens.iter().position(is_end).unwrap_or(tokens.len())
    };
    let (head, rest) = tokens.split_at(split(tokens, "{"));
    let (scope, tag) = match head {
        [class, name, ..] if class.text == "class" => (name.text, &head[1..]),
        _ => ("", head),
    };
    found.extend(name_in(tag));
    let Some((_, rest)) = rest.split_first().filter(|(open, _)| open.text == "{") else {
        return;
    };
    let (body, rest) = rest.split_at(split(rest, "}"));
    let mut next = Some(0);
    for member in body.split(|token| token.text == ",") {
        let Some(name) = name_in(member) else {
            continue;
        };
        let value = match member[1..] {
            [] => next.map(|next| (next, name.name.start..name.name.end())),
            [_, literal] => number(literal),
            [_, _, cast, _, literal] if cast.text == "int" => number(literal),
            _ => None,
        };
        next = value.as_ref().and_then(|(value, _)| value.checked_add(1));
        found.push(Declaration {
            scope,
            is_enumerator: true,
            value,
            ..name
        });
    }
    found.extend(name_in(rest.get(1..).unwrap_or_default()));
}

fn number(literal: Token) -> Option<(u32, Range<usize>)> {
    Some((lexer::number(literal.text)?, literal.start..literal.end()))
}

/// The macro that the header starts by testing and defining.
pub fn guard(text: &str) -> Option<&str> {
    let tokens = lexer::tokens(text, Syntax::C);
    match Vec::from_iter(tokens.iter().take(7).map(|token| token.text))[..] {
        ["#", "ifndef", tested, _, "#", "define", defined] if tested == defined => Some(defined),
        _ => None,
    }
}
