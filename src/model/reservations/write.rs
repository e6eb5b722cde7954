//! Writes spir-v.xml: with an overlay's blocks added, or without its prose.

use std::collections::BTreeMap;

use roxmltree::Node;

use super::{Block, GENERATORS, Reservations, read};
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
    let root_end = read::parse(base).ok().and_then(|document| {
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

fn element(block: &Block) -> String {
    let Block {
        space, start, end, ..
    } = block;
    let attribute = |key: &str, value: &Option<String>| {
        value.as_ref().map_or(String::new(), |value| {
            format!(" {key}=\"{}\"", markup(value))
        })
    };
    let (vendor, tool) = (
        attribute("vendor", &block.vendor),
        attribute("tool", &block.tool),
    );
    match space.as_str() {
        GENERATORS if block.is_free() => format!("<unused start=\"{start}\" end=\"{end}\"/>"),
        GENERATORS => format!("<id value=\"{start}\"{vendor}{tool}/>"),
        _ => format!("<ids type=\"{space}\" start=\"{start}\" end=\"{end}\"{vendor}/>"),
    }
}

/// The elements and the copyright notice, without commentary and contact details.
pub fn without_prose(source: &Source) -> Option<String> {
    let document = read::parse(source).ok()?;
    let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    for node in document.root().children() {
        print(node, 0, &mut out);
    }
    Some(out)
}

fn print(node: Node, depth: usize, out: &mut String) {
    let indent = "    ".repeat(depth);
    if let Some(notice) = node
        .text()
        .filter(|text| node.is_comment() && (text.contains("Copyright") || text.contains("SPDX-")))
    {
        *out += &format!("{indent}<!--{notice}-->\n");
    }
    if !node.is_element() {
        return;
    }
    if depth == 1
        && node
            .prev_sibling_element()
            .is_none_or(|previous| previous.attribute("type") != node.attribute("type"))
    {
        out.push('\n');
    }
    let tag = node.tag_name().name();
    *out += &format!("{indent}<{tag}");
    for attribute in node
        .attributes()
        .filter(|attribute| attribute.name() != "comment")
    {
        *out += &format!(" {}=\"{}\"", attribute.name(), markup(attribute.value()));
    }
    if depth > 0 && node.first_element_child().is_none() {
        return *out += "/>\n";
    }
    *out += ">\n";
    node.children()
        .for_each(|child| print(child, depth + 1, out));
    *out += &format!("{indent}</{tag}>\n");
}
