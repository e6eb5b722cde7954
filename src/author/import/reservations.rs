//! Rewrites spir-v.xml without its prose.

use roxmltree::Node;

use crate::base::source::Source;
use crate::base::text::markup;
use crate::model::reservations;

/// The elements and the copyright notice, without commentary and contact details.
pub fn without_prose(source: &Source) -> Option<String> {
    let document = reservations::parse(source).ok()?;
    let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    for node in document.root().children() {
        print(node, 0, &mut out);
    }
    Some(out)
}

fn print(node: Node, depth: usize, out: &mut String) {
    let indent = "    ".repeat(depth);
    let is_notice = |text: &&str| text.contains("Copyright") || text.contains("SPDX-");
    if let Some(notice) = node.text().filter(|_| node.is_comment()).filter(is_notice) {
        *out += &format!("{indent}<!--{notice}-->\n");
    }
    if !node.is_element() {
        return;
    }
    let previous = node.prev_sibling_element();
    if depth == 1 && previous.is_none_or(|it| it.attribute("type") != node.attribute("type")) {
        out.push('\n');
    }
    let tag = node.tag_name().name();
    *out += &format!("{indent}<{tag}");
    for attribute in node.attributes().filter(|it| it.name() != "comment") {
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
