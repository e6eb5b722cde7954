//! Small helpers for words in messages and outputs.

use std::collections::BTreeSet;
use std::fmt::Display;

use crate::base::limits;

/// Whether a character could end a line, steer a terminal or reorder the text around it.
fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text as one line that is safe to print: unprintable characters become escapes.
pub fn printable(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unprintable(c) {
            line.extend(c.escape_default())
        } else {
            line.push(c)
        }
    }
    line
}

/// One line that cannot end or open a comment in any output language.
pub fn comment(text: &str) -> String {
    // A backslash would splice lines in C and start a Unicode escape in Java.
    let mut line = text.replace(is_unprintable, " ").replace('\\', "\u{2216}");
    for (token, parted) in [
        ("*/", "* /"),
        ("/*", "/ *"),
        ("+/", "+ /"),
        ("/+", "/ +"),
        ("??", "? ?"),
        ("??", "? ?"),
    ] {
        if line.contains(token) {
            line = line.replace(token, parted);
        }
    }
    line.trim_end().to_owned()
}

/// Escapes text for XML, SVG and HTML, in content and in attributes.
pub fn markup(text: &str) -> String {
    let text = text.replace(
        |c| is_unprintable(c) || matches!(c, '\u{fffe}' | '\u{ffff}'),
        " ",
    );
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// Shortens input text that is too long for a message.
pub fn clip(text: &str) -> String {
    match text.char_indices().nth(limits::NAME_BYTES) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

pub fn join<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let words: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    words.join(separator)
}

/// The first few items, and how many more there are.
#[cfg(feature = "cli")]
pub fn some_of<T: Display>(items: impl IntoIterator<Item = T>, most: usize) -> String {
    let mut items = items.into_iter();
    let first = join(
        items.by_ref().take(most).map(|it| clip(&it.to_string())),
        ", ",
    );
    match items.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Whether `text` is not empty and holds only ASCII letters, digits and the `extra` characters.
pub fn is_plain(text: &str, extra: &str) -> bool {
    (1..=limits::NAME_BYTES).contains(&text.len())
        && text.bytes().all(|byte| {
            byte.is_ascii_alphanumeric() || extra.bytes().any(|allowed| allowed == byte)
        })
}

pub fn is_identifier(text: &str) -> bool {
    is_plain(text, "_") && text.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// The candidates that `word` could be a misspelling of, nearest first.
pub fn near_misses<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    if word.len() > limits::NAME_BYTES {
        return Vec::new();
    }
    let word = word.to_lowercase();
    let mut near = BTreeSet::new();
    for candidate in candidates {
        let allowed = (word.len().max(candidate.len()) / 3).max(1);
        if word.len().abs_diff(candidate.len()) <= allowed {
            let distance = strsim::osa_distance(&word, &candidate.to_lowercase());
            near.extend((distance <= allowed).then_some((distance, candidate)));
        }
    }
    near.into_iter().map(|(_, candidate)| candidate).collect()
}

/// Whether one name is the other with at most `most` letters added, lost, changed or swapped. A
/// digit is no typo: `Float32` and `Float64` are two names.
pub fn is_typo_of(word: &str, name: &str, most: usize) -> bool {
    let digits = |text: &str| String::from_iter(text.matches(char::is_numeric));
    word.len().abs_diff(name.len()) <= most
        && digits(word) == digits(name)
        && strsim::osa_distance(word, name) <= most
}

pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    near_misses(word, candidates).first().copied()
}

/// The help for a misspelt name, if a candidate is near it.
pub fn did_you_mean<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(word, names).map(|name| format!("did you mean `{name}`?"))
}

/// "did you mean" if a choice is near, or else the list of choices.
pub fn advise_choice<'a>(word: &str, choices: impl IntoIterator<Item = &'a str> + Clone) -> String {
    did_you_mean(word, choices.clone())
        .unwrap_or_else(|| format!("use one of: {}", join(choices.into_iter().take(60), ", ")))
}

pub fn capitalise(word: &str) -> String {
    let mut word = word.to_owned();
    if let Some(first) = word.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    word
}

/// Templates and outputs end their lines in LF, however the file was saved.
pub fn with_lf(text: &str) -> std::borrow::Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").into()
    } else {
        text.into()
    }
}

pub fn rust_string(text: &str) -> String {
    let is_safe = text
        .bytes()
        .all(|byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\');
    if is_safe {
        ["\"", text, "\""].concat()
    } else {
        format!("\"{}\"", text.escape_default())
    }
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The first 64 bits of the text's SHA-256, in hexadecimal.
#[cfg(feature = "cli")]
pub fn short_hash(text: &str) -> String {
    hex(&<sha2::Sha256 as sha2::Digest>::digest(text)[..8])
}
