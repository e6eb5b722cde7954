//! The labelled rows of `show`'s text.

use crate::base::text::{join, printable};
use crate::query::declaration::Declaration;

/// A label and its lines. Empty lines are left out, and so is a label that has no others.
pub fn row(label: &str, lines: impl IntoIterator<Item = impl ToString>) -> String {
    let lines = lines.into_iter().map(|line| printable(&line.to_string()));
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    let lines = labels.zip(lines.filter(|line| !line.is_empty()));
    join(
        lines.map(|(label, line)| format!("  {label:<13} {line}\n")),
        "",
    )
}

/// The versions stand in a comment, so that a way can be pasted into a module whole.
pub fn declaration(declaration: &Declaration) -> String {
    let (mut text, mut label) = (String::new(), "declare");
    for way in &declaration.ways {
        let nothing = if way.lines.is_empty() { "nothing " } else { "" };
        let heading = format!("{nothing}; {}", way.versions);
        text += &row(label, [&heading].into_iter().chain(&way.lines));
        label = "or";
    }
    let label = if text.is_empty() { label } else { "note" };
    text + &row(label, [&declaration.remark])
}
