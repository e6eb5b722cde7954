//! AsciiDoc's inline markup, and the small values that stand in it.

use crate::base::limits;

/// No name, number, operand or list of capabilities is longer; the rest of a cell is prose.
const SIGNIFICANT_CHARS: usize = 1000;

/// The words that a reader would see, a line for each line of the source.
pub fn plain(markup: &str) -> String {
    let markup = markup.trim_start();
    let end = markup
        .char_indices()
        .nth(SIGNIFICANT_CHARS)
        .map_or(markup.len(), |(end, _)| end);
    let text = without_emphasis(&without_links(&markup[..end]));
    let text = text
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&nbsp;", " ")
        .replace('…', "...");
    let lines = text.lines().map(|line| {
        let mut words: Vec<&str> = line.split_whitespace().collect();
        if words.last() == Some(&"+") {
            words.pop();
        }
        words.join(" ")
    });
    lines
        .filter(|line| !line.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}

/// Drops anchors and roles, and keeps only the label of a link.
fn without_links(mut rest: &str) -> String {
    let mut text = String::with_capacity(rest.len());
    while let Some(at) = rest.bytes().position(|byte| byte == b'[' || byte == b'<') {
        text += &rest[..at];
        let (label, after) = link(&rest[at..])
            .or_else(|| macro_label(&mut text, &rest[at..]))
            .unwrap_or(rest[at..].split_at(1));
        text += label;
        rest = after;
    }
    text + rest
}

/// For `link:target[label]`, whose target has been copied to `text` already: takes that back.
fn macro_label<'a>(text: &mut String, rest: &'a str) -> Option<(&'a str, &'a str)> {
    let parts = rest.strip_prefix('[')?.split_once(']')?;
    let word = text.rsplit(char::is_whitespace).next()?;
    let schemes = ["http://", "https://", "link:", "xref:", "pass:", "anchor:"];
    let start = schemes
        .iter()
        .filter_map(|scheme| word.find(scheme))
        .min()?;
    text.truncate(text.len() - word.len() + start);
    Some(parts)
}

/// The visible part of the anchor, role or reference that `text` starts with, and what follows it.
fn link(text: &str) -> Option<(&str, &str)> {
    if let Some(rest) = text.strip_prefix("[[") {
        return Some(("", rest.split_once("]]")?.1));
    }
    if let Some(rest) = text.strip_prefix('[') {
        let (_, after) = rest.split_once(']')?;
        return if after.starts_with('#') {
            Some(("", after))
        } else {
            None
        };
    }
    if let Some(rest) = text.strip_prefix("<<") {
        if !rest.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            return None;
        }
        // The label may itself end in `>`, as `<id>` does.
        let close = rest.find(">>")?;
        let after = rest[close..].trim_start_matches('>');
        let inner = &rest[..rest.len() - after.len() - 2];
        return Some((
            inner.split_once(',').map_or(inner, |(_, label)| label),
            after,
        ));
    }
    None
}

fn without_emphasis(markup: &str) -> String {
    let mut text = String::with_capacity(markup.len());
    for (at, c) in markup.char_indices() {
        let is_inside_word = || {
            markup[..at].ends_with(char::is_alphanumeric)
                && markup[at + 1..].starts_with(char::is_alphanumeric)
        };
        match c {
            '_' if is_inside_word() => text.push(c),
            '_' | '*' | '`' | '\'' | '#' | '\\' => {}
            _ => text.push(c),
        }
    }
    text
}

/// The name that a cell starts with: one that is set in bold or as code, or that has its line to itself.
pub fn leading_name(markup: &str, plain: &str) -> Option<String> {
    let line = plain.lines().next()?;
    let name = &line[..line.find(|c| !is_name_char(c)).unwrap_or(line.len())];
    let is_marked = |mark: char| markup.contains(&format!("{mark}{name}{mark}"));
    if is_name(name) && (name == line || is_marked('*') || is_marked('`')) {
        Some(name.to_owned())
    } else {
        None
    }
}

fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// A name may start with a digit, as `2D` does.
pub fn is_name(word: &str) -> bool {
    word.len() <= limits::NAME_BYTES
        && word.chars().all(is_name_char)
        && word.contains(|c: char| c.is_ascii_alphabetic())
        && !word.starts_with("0x")
}

pub fn is_opname(word: &str) -> bool {
    word.strip_prefix("Op")
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_uppercase()))
}

/// Reads `4096`, `0x10`, `1 << 4` and `1<<0 | 1<<1`.
pub fn number(text: &str) -> Option<u32> {
    let literal = |text: &str| match text.trim().to_ascii_lowercase().strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => text.trim().parse().ok(),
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

/// The names in a cell that lists capabilities, without the remarks that may follow them.
pub fn capabilities(markup: &str) -> Vec<String> {
    const REMARKS: [&str; 5] = ["also", "see", "missing", "reserved", "deprecated"];
    const FILLERS: [&str; 7] = ["or", "and", "none", "capability", "capabilities", "n", "a"];
    let is_among =
        |list: &[&str], word: &str| list.iter().any(|other| other.eq_ignore_ascii_case(word));
    let text = plain(markup);
    let words = text
        .split(|c| !is_name_char(c))
        .take_while(|word| !is_among(&REMARKS, word));
    let mut names: Vec<&str> = words
        .filter(|word| {
            is_name(word) && !is_among(&FILLERS, word) && !word.starts_with(super::EXTENSION_PREFIX)
        })
        .collect();
    let is_prose = names.len() > 1
        && names
            .iter()
            .any(|word| word.starts_with(char::is_lowercase));
    if is_prose {
        names.retain(|name| markup.contains(&format!("*{name}*")));
    }
    names.into_iter().map(str::to_owned).collect()
}
