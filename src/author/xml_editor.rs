//! Edits of spir-v.xml, in its own layout.

use roxmltree::Node;

use crate::base::edit::Edit;
use crate::base::source::Source;
use crate::base::text::join;
use crate::json::layout::{indent_at, line_end};
use crate::model::reservations::write::{closing_tag, element};
use crate::model::reservations::{Block, GENERATORS, parse, read};

/// Edits that cut the sorted `blocks` out of the free elements that hold them.
pub fn take(source: &Source, mut blocks: &[Block], comment: Option<&str>) -> Option<Vec<Edit>> {
    let (written, document) = (read(source).0, parse(source).ok()?);
    let mut edits = Vec::new();
    while let Some(first) = blocks.first() {
        let holds = |free: &Block, block: &Block| {
            free.is_free()
                && free.space == block.space
                && free.contains(block.start)
                && free.contains(block.end)
        };
        let free = written.iter().find(|free| holds(free, first))?;
        let node = document
            .descendants()
            .find(|node| node.range() == free.span.range())?;
        let count = blocks.iter().take_while(|block| holds(free, block)).count();
        edits.extend(cut(source, free, node, &blocks[..count], comment)?);
        blocks = &blocks[count..];
    }
    Some(edits)
}

/// `node` is the element of the `free` block. XML comments stay where they are, and the new
/// elements go above any comments that introduce the free block.
fn cut(
    source: &Source,
    free: &Block,
    node: Node,
    blocks: &[Block],
    comment: Option<&str>,
) -> Option<Vec<Edit>> {
    let lead = line_break(source, node.range().start);
    let (mut elements, mut next) = (Vec::new(), free.start);
    for block in blocks {
        if next < block.start {
            elements.push(element(&free.part(next, block.start - 1), None));
        }
        if block.space == GENERATORS {
            let ids = block.start..=block.end;
            elements.extend(ids.map(|id| element(&block.part(id, id), comment)));
        } else {
            elements.push(element(block, comment));
        }
        if block.end == free.end {
            return Some(vec![Edit::new(free.span, elements.join(&lead))]);
        }
        next = block.end + 1;
    }
    let elements = elements.join(&lead);
    let previous = node
        .prev_sibling_element()
        .filter(|previous| previous.attribute("type") == node.attribute("type"));
    let insertion = match previous {
        Some(previous) => {
            let end = end_with_comment(source, previous.range().end);
            Edit::new(source.span(end..end), lead + &elements)
        }
        None => Edit::new(free.span.at_start(), elements + &lead),
    };
    let start = node.attribute_node("start")?;
    let number = match start.value().starts_with("0x") {
        true => format!("0x{next:X}"),
        false => next.to_string(),
    };
    let new_start = Edit::new(source.span(start.range_value()), number);
    Some(vec![insertion, new_start])
}

/// A comment on the same line belongs to the element that ends at `end`.
fn end_with_comment(source: &Source, end: usize) -> usize {
    let line_end = source.line_at(end).1.end;
    let tail = source.text[end..line_end].trim_end();
    let is_comment = tail.trim_start().starts_with("<!--")
        && tail.matches('<').count() == 1
        && tail.ends_with("-->");
    if is_comment { end + tail.len() } else { end }
}

/// An edit that adds blocks at the end of an overlay's file.
pub fn append(source: &Source, blocks: &[Block]) -> Option<Edit> {
    let document = parse(source).ok()?;
    let lead = match document.root_element().last_element_child() {
        Some(last) => line_break(source, last.range().start),
        None => format!("{}    ", line_end(source)),
    };
    let end = source.text[..closing_tag(source)?].trim_end().len();
    let elements = blocks.iter().map(|it| lead.clone() + &element(it, None));
    Some(Edit::new(source.span(end..end), join(elements, "")))
}

/// What starts a line like that of the element at `offset`; nothing if it shares its line.
fn line_break(source: &Source, offset: usize) -> String {
    let indent = indent_at(source, offset);
    if source.line_at(offset).1.start + indent.len() == offset {
        format!("{}{indent}", line_end(source))
    } else {
        String::new()
    }
}
