//! Writes spir-v.xml with an overlay's blocks added.

use std::collections::BTreeMap;

use super::{Block, GENERATORS, Reservations, parse, read};
use crate::base::edit::{self, Edit};
use crate::base::source::{Source, Span};
use crate::base::text::{join, markup};

/// The text of `base`, with the overlays' blocks in place of the free room that they took.
pub fn with_overlays(base: &Source, merged: &Reservations) -> String {
    let (original, _) = read(base);
    let mut by_space: BTreeMap<&str, Vec<&Block>> = BTreeMap::new();
    for block in original.iter().filter(|block| block.is_free()) {
        by_space.entry(&block.space).or_default().push(block);
    }
    let root_end = parse(base).ok().and_then(|document| {
        let root = document.root_element().range();
        Some(root.start + base.text[root].rfind("</")?)
    });
    let mut carved: BTreeMap<Span, Vec<&Block>> = BTreeMap::new();
    let mut edits = Vec::new();
    for block in merged.spaces.values().flatten() {
        let room = by_space
            .get(block.space.as_str())
            .into_iter()
            .flatten()
            .find(|free| free.contains(block.start));
        match (room, root_end) {
            (Some(room), _) => carved.entry(room.span).or_default().push(block),
            (None, Some(end)) if block.span.file != base.id => {
                let text = match block.space.as_str() {
                    GENERATORS => format!("<ids type=\"{GENERATORS}\">{}</ids>", element(block)),
                    _ => element(block),
                };
                edits.push(Edit::new(base.span(end..end), format!("    {text}\n")));
            }
            _ => {}
        }
    }
    for (span, blocks) in carved
        .into_iter()
        .filter(|(span, blocks)| blocks.iter().any(|block| block.span != *span))
    {
        let indent = " ".repeat(base.position(span.start as usize).1.min(9) - 1);
        edits.push(Edit::new(
            span,
            join(blocks.into_iter().map(element), &format!("\n{indent}")),
        ));
    }
    edit::apply(&base.text, edits)
}

pub fn element(block: &Block) -> String {
    commented_element(block, None)
}

pub fn commented_element(block: &Block, comment: Option<&str>) -> String {
    let Block {
        space, start, end, ..
    } = block;
    let attribute = |key: &str, value: Option<&str>| {
        value.map_or(String::new(), |value| {
            format!(" {key}=\"{}\"", markup(value))
        })
    };
    let (vendor, tool) = (
        attribute("vendor", block.vendor.as_deref()),
        attribute("tool", block.tool.as_deref()),
    );
    let comment = attribute("comment", comment);
    match space.as_str() {
        GENERATORS if block.is_free() => format!("<unused start=\"{start}\" end=\"{end}\"/>"),
        GENERATORS => format!("<id value=\"{start}\"{vendor}{tool}{comment}/>"),
        _ => format!("<ids type=\"{space}\" start=\"{start}\" end=\"{end}\"{vendor}{comment}/>"),
    }
}
