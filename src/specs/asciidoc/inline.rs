//! AsciiDoc's inline markup.

/// No name, number, operand or list of capabilities is longer; the rest of a cell is prose.
pub const SIGNIFICANT_CHARS: usize = 1000;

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
    // A reference without a label is shown as its target.
    let target = word[start..]
        .strip_prefix("xref:")
        .filter(|_| parts.0.is_empty());
    let target = target.unwrap_or_default().to_owned();
    text.truncate(text.len() - word.len() + start);
    *text += &target;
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
