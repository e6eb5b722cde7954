//! The lines that say what a block is: its delimiter, and those before it.

/// What the lines in brackets before a block say of it.
#[derive(Default)]
pub struct Preamble<'a> {
    pub style: &'a str,
    pub anchor: Option<&'a str>,
    /// Those lines, with attributes replaced.
    lists: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Blocks,
    Verbatim,
    Hidden,
    Cells,
}

impl<'a> Preamble<'a> {
    /// `line` is as written, and `list` has its attributes replaced.
    pub fn add(&mut self, line: &'a str, list: &str) {
        let inner = line.trim_matches(['[', ']']);
        let first = inner.split(',').next().unwrap_or(inner);
        if line.starts_with("[[") {
            self.anchor = Some(first);
            return;
        }
        self.lists += list;
        if !first.contains('=') {
            let shorthand = |text: &'a str| text.split(['#', '.', '%']).next().unwrap_or(text);
            self.anchor = first
                .split_once('#')
                .map(|(_, id)| shorthand(id))
                .or(self.anchor);
            if !shorthand(first).is_empty() {
                self.style = shorthand(first).trim();
            }
        }
    }

    /// The value of `key=value` or of `key="value"`.
    pub fn value(&self, key: &str) -> Option<&str> {
        let mut keys = self.lists.rmatch_indices(key);
        let value =
            keys.find_map(|(at, _)| self.lists[at + key.len()..].trim_start().strip_prefix('='))?;
        let value = value.trim_start();
        match value.chars().next()? {
            quote @ ('"' | '\'') => value[1..].split(quote).next(),
            _ => value.split([',', ']']).next(),
        }
    }

    pub fn content(&self) -> Option<Content> {
        match self.style {
            "comment" => Some(Content::Hidden),
            "source" | "listing" | "literal" | "verse" | "pass" => Some(Content::Verbatim),
            _ => None,
        }
    }
}

/// What the block holds, if the line is a delimiter.
pub fn content(line: &str) -> Option<Content> {
    let (&first, rest) = line.as_bytes().split_first()?;
    let goes_on_with = |mark: u8| rest.len() >= 3 && rest.iter().all(|&byte| byte == mark);
    match first {
        b'-' if line == "--" => Some(Content::Blocks),
        b'`' if line.starts_with("```") && !line.starts_with("````") => Some(Content::Verbatim),
        b'=' | b'*' | b'_' if goes_on_with(first) => Some(Content::Blocks),
        b'-' | b'.' | b'+' if goes_on_with(first) => Some(Content::Verbatim),
        b'/' if goes_on_with(first) => Some(Content::Hidden),
        b'|' | b'!' | b',' | b':' if goes_on_with(b'=') => Some(Content::Cells),
        _ => None,
    }
}

/// Whether the line is an anchor or a list of attributes, and nothing more.
pub fn is_bracketed(line: &str) -> bool {
    match line.strip_prefix("[[") {
        Some(rest) => rest.find("]]").is_some_and(|end| end + 2 == rest.len()),
        None => line.starts_with('[') && line.ends_with(']') && !line.starts_with("[ "),
    }
}

pub fn is_block_title(line: &str) -> bool {
    let title = line.strip_prefix('.');
    title.is_some_and(|title| title.starts_with(|c| !matches!(c, '.' | ' ' | '\t')))
}
