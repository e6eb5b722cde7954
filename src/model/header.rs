//! Reads just enough of a C or C++ header to find its enumerators.

use crate::base::source::{Source, Span, Spanned};

pub struct Enumerator<'a> {
    /// The `enum class` that it stands in, or else empty.
    pub scope: &'a str,
    pub name: Spanned<&'a str>,
    /// `None` if it is not a plain number.
    pub value: Option<u32>,
}

pub fn enumerators(source: &Source) -> Vec<Enumerator<'_>> {
    let mut tokens = tokens(&source.text);
    let mut found = Vec::new();
    while tokens.any(|token| token == "enum") {
        let head: Vec<&str> = tokens
            .by_ref()
            .take_while(|token| !["{", ";"].contains(token))
            .collect();
        let scope = if let ["class", name, ..] = head[..] {
            name
        } else {
            ""
        };
        let body: Vec<&str> = tokens
            .by_ref()
            .take_while(|token| !["}", ";"].contains(token))
            .collect();
        let mut next = Some(0);
        for member in body.split(|token| *token == ",") {
            let Some((name, rest)) = member.split_first() else {
                continue;
            };
            let value = match rest {
                [] => next,
                ["=", literal] | ["=", "(", "int", ")", literal] => number(literal),
                _ => None,
            };
            next = value.and_then(|value| value.checked_add(1));

            found.push(Enumerator {
                scope,
                name: place(source, name).holds(*name),
                value,
            });
        }
    }
    found
}

/// Of a token that was cut from the source's text.
fn place(source: &Source, token: &str) -> Span {
    let start = token.as_ptr().addr() - source.text.as_ptr().addr();
    source.span(start..start + token.len())
}

fn number(literal: &str) -> Option<u32> {
    let literal = literal.trim_end_matches(['u', 'U']);
    match literal.strip_prefix("0x").or(literal.strip_prefix("0X")) {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None if literal.starts_with('0') => u32::from_str_radix(literal, 8).ok(),
        None => literal.parse().ok(),
    }
}

/// Words and single punctuation marks, without comments.
pub fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            match [("//", "\n"), ("/*", "*/")]
                .into_iter()
                .find(|(open, _)| rest.starts_with(open))
            {
                Some((open, close)) => rest = rest[open.len()..].split_once(close)?.1,
                None => break,
            }
        }
        let word = rest
            .find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .unwrap_or(rest.len());
        let token;
        (token, rest) = rest.split_at(word.max(rest.chars().next()?.len_utf8()));
        Some(token)
    })
}

/// The number after the first `name =`, as in an enumerator or a constant.
pub fn constant(source: &Source, name: &str) -> Option<Spanned<u32>> {
    let tokens: Vec<&str> = tokens(&source.text).collect();
    let literal = tokens
        .windows(3)
        .find(|window| window[..2] == [name, "="])?[2];
    Some(place(source, literal).holds(number(literal)?))
}
