//! Markdown, for comments on a pull request and for release notes.

use crate::base::text::{join, printable};

/// A heading with its items, which are Markdown already. It is empty if there are none.
pub fn section(heading: &str, items: impl IntoIterator<Item = String>) -> String {
    match join(items.into_iter().map(|item| format!("- {item}\n")), "").as_str() {
        "" => String::new(),
        list => format!("\n### {heading}\n\n{list}"),
    }
}

pub fn escape(text: &str) -> String {
    let text: Vec<char> = printable(text).chars().collect();
    let mut escaped = String::new();
    for (index, &c) in text.iter().enumerate() {
        // An underscore inside a word starts no emphasis, and names are full of them.
        let is_in_word = |index: usize| text.get(index).is_some_and(|c| c.is_alphanumeric());
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '_' if index > 0 && is_in_word(index - 1) && is_in_word(index + 1) => escaped.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '|' | '~' | '$' | '@' => {
                escaped.extend(['\\', c])
            }
            _ => escaped.push(c),
        }
    }
    escaped
}
