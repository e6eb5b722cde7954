//! Writes spir-v.xml with an overlay's blocks added.

use std::collections::BTreeMap;

use super::{Block, GENERATORS, Reservations, parse, read};
use crate::base::edit::{self, Edit};
use crate::base::source::{Source, Span};
use crate::base::text::{join, markup};

/// The text of `base`, with the overlays' blocks in place of the free room that they took.
pub fn with_overlays(base: &Source, merged: &Reservations) -> String {
    let (original, _) = read(base);
    let free = Vec::from_iter(original.iter().filter(|block| block.is_free()));
    let mut carved: BTreeMap<Span, Vec<&Block>> = BTreeMap::new();
    let mut edits = Vec::new();
    for block in merged.spaces.values().flatten() {
        let holds_it = |free: &&&Block| free.space == block.space && free.contains(block.start);
        if let Some(room) = free.iter().find(holds_it) {
            carved.entry(room.span).or_default().push(block);
        } else if block.span.file != base.id
            && let Some(end) = closing_tag(base)
        {
            let text = match block.space.as_str() {
                GENERATORS => format!("<ids type=\"{GENERATORS}\">{}</ids>", element(block, None)),
                _ => element(block, None),
            };
            edits.push(Edit::new(base.span(end..end), format!("    {text}\n")));
        }
    }
    carved.retain(|span, blocks| blocks.iter().any(|block| block.span != *span));
    for (span, blocks) in carved {
        let indent = " ".repeat(base.position(span.start as usize).1.min(9) - 1);
        let elements = blocks.into_iter().map(|block| element(block, None));
        edits.push(Edit::new(span, join(elements, &format!("\n{indent}"))));
    }
    edit::apply(&base.text, edits)
}

/// The offset of `</registry>`.
pub fn closing_tag(source: &Source) -> Option<usize> {
    let root = parse(source).ok()?.root_element().range();
    Some(root.start + source.text[root].rfind("</")?)
}

pub fn element(block: &Block, comment: Option<&str>) -> String {
    let attribute = |key: &str, value: Option<&str>| match value {
        Some(value) => format!(" {key}=\"{}\"", markup(value)),
        None => String::new(),
    };
    let (space, start, end) = (&block.space, block.start, block.end);
    let vendor = attribute("vendor", block.vendor.as_deref());
    let tool = attribute("tool", block.tool.as_deref());
    let comment = attribute("comment", comment);
    match space.as_str() {
        GENERATORS if block.is_free() => format!("<unused start=\"{start}\" end=\"{end}\"/>"),
        GENERATORS => format!("<id value=\"{start}\"{vendor}{tool}{comment}/>"),
        _ => format!("<ids type=\"{space}\" start=\"{start}\" end=\"{end}\"{vendor}{comment}/>"),
    }
}
