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
        let is_inside_word = index > 0
            && text[index - 1].is_alphanumeric()
            && text
                .get(index + 1)
                .is_some_and(|next| next.is_alphanumeric());
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '_' if is_inside_word => escaped.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '|' | '~' | '$' | '@' => {
                escaped.extend(['\\', c])
            }
            _ => escaped.push(c),
        }
    }
    escaped
}
