//! Edits to source text that leave every other byte alone.

use crate::base::source::Span;

#[derive(Clone, Debug)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self {
            span,
            text: text.into(),
        }
    }
}

/// Applies edits that do not overlap. Insertions at one place keep their order.
pub fn apply(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| edit.span);
    let mut result = String::with_capacity(text.len());
    let mut done = 0;
    for edit in edits {
        result.push_str(&text[done..edit.span.start as usize]);
        result.push_str(&edit.text);
        done = edit.span.end as usize;
    }
    result + &text[done..]
}

/// A copy of the text at `part`, with edits that lie within it.
#[cfg(feature = "cli")]
pub fn apply_within(sources: &super::source::Sources, part: Span, edits: Vec<Edit>) -> String {
    let up_to_end = &sources[part.file].text[..part.end as usize];
    apply(up_to_end, edits).split_off(part.start as usize)
}
