//! The titles by which a specification names the sections that it modifies.

use crate::specs::asciidoc::plain;

fn is_section_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit()) && word.contains('.')
}

/// `Ray Flags` for `3.RF, Ray Flags`.
pub fn without_numbering(title: &str) -> &str {
    match title.split_once(' ') {
        Some((number, rest)) if is_section_number(number) => rest,
        _ => title,
    }
}

/// The title of a numbered line in bold, which stands for a heading where AsciiDoc allows none.
pub fn bold_heading(line: &str) -> Option<String> {
    let is_bold =
        line.ends_with('*') && line.matches('*').count() == 2 && line.starts_with(['*', '[']);
    let title = is_bold.then(|| plain(line))?;
    (without_numbering(&title).len() < title.len()).then_some(title)
}

/// `Storage Class` for `Modify Section 3.7, "Storage Class", adding a row`.
pub fn section_named_in(line: &str) -> Option<String> {
    // Most lines have no number, and need not be taken apart.
    if !line.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let text = plain(line).replace(" <id>", "");
    let words: Vec<&str> = text.split(' ').collect();
    let introduces_number = |at: usize| {
        words[at].to_lowercase().ends_with("section") || words[..=at].ends_with(&["table", "in"])
    };
    let number =
        (1..words.len()).find(|&at| is_section_number(words[at]) && introduces_number(at - 1))?;
    let mut title = Vec::new();
    for word in words[number + 1..]
        .iter()
        .skip_while(|word| **word == "the")
    {
        let bare = word.trim_matches(|c: char| !c.is_alphanumeric());
        // A second word may lack its capital, as in `Execution model`.
        let is_in_title = bare.starts_with(char::is_uppercase)
            || ["and", "of"].contains(&bare)
            || title.len() == 1;
        if !is_in_title || ["add", "adding", "to", "table", "list"].contains(&bare) {
            break;
        }
        title.push(bare);
        if word.ends_with([',', '"', ')', ':', '.']) {
            break;
        }
    }
    (!title.is_empty()).then(|| title.join(" "))
}
