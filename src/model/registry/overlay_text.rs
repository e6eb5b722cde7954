//! A grammar file's text with the overlays spliced in. All else stays byte for byte.

use std::borrow::Cow;

use foldhash::HashMap;

use super::Unit;
use crate::base::edit::{self, Edit};
use crate::base::source::{FileId, Name, Sources, Span};
use crate::base::text::join;
use crate::json::layout::Layout;
use crate::json::{self, Node};
use crate::model::grammar::{Entry, Kind, Table, TableOf, write};

pub fn grammar_text<'a>(sources: &'a Sources, unit: &Unit, lists_aliases: bool) -> Cow<'a, str> {
    let base = &unit.files[0];
    let source = &sources[base.span.file];
    if unit.files.len() == 1 {
        return Cow::from(&source.text);
    }
    let tree = json::parse(source).expect("a checked grammar parses");
    let layout = Layout::of(sources, &tree).expect("a checked grammar has keys");
    let mut splicer = Splicer {
        sources,
        layout: &layout,
        file: source.id,
        lists_aliases,
        edits: Vec::new(),
    };
    splicer.table(
        tree.get("instructions"),
        TableOf::Instructions,
        &unit.merged.instructions,
        2,
    );
    let written: HashMap<Span, &Node> = tree
        .items_of("operand_kinds")
        .iter()
        .map(|node| (node.span, node))
        .collect();
    let mut new_kinds = Vec::new();
    for kind in &unit.merged.kinds {
        match written.get(&kind.span) {
            Some(node) => splicer.table(
                node.get("enumerants"),
                TableOf::Kind(kind),
                &kind.enumerants,
                4,
            ),
            None => new_kinds.push(splicer.kind(kind)),
        }
    }
    splicer.append(&tree, "operand_kinds", new_kinds);
    let new_classes = unit
        .merged
        .classes
        .iter()
        .enumerate()
        .filter(|(index, tag)| {
            tag.span.file != source.id
                && !unit.merged.classes[..*index]
                    .iter()
                    .any(|known| known.value == tag.value)
        });
    let class = |(_, tag): (usize, &Name)| {
        let mut class = Node::object();
        class.set("tag", Node::string(tag.to_string()));
        class
    };
    splicer.append(
        &tree,
        "instruction_printing_class",
        new_classes.map(class).collect(),
    );
    for (key, number) in [
        ("version", unit.merged.version),
        ("revision", unit.merged.revision),
    ] {
        if let Some(number) = number.filter(|number| number.span.file != source.id) {
            splicer.edits.push(match tree.get(key) {
                Some(old) => Edit::new(old.span, number.to_string()),
                None => layout.append_member(&tree, key, &number.to_string()),
            });
        }
    }
    edit::apply(&source.text, splicer.edits).into()
}

struct Splicer<'a> {
    sources: &'a Sources,
    layout: &'a Layout<'a>,
    file: FileId,
    /// If not, the readers of this file expect an alias as a repeated entry.
    lists_aliases: bool,
    edits: Vec<Edit>,
}

impl Splicer<'_> {
    fn table(&mut self, list: Option<&Node>, of: TableOf<&Kind>, merged: &Table, depth: usize) {
        let Some(list) = list else { return };
        let mut pending = Vec::new();
        for entry in merged.entries.iter() {
            if entry.span.file != self.file {
                pending.extend(self.records(entry, of));
                continue;
            }
            let inserted = pending
                .drain(..)
                .map(|node| format!("{},\n{}", write::print(&node, depth), "  ".repeat(depth)));
            self.edits
                .push(Edit::new(entry.span.at_start(), join(inserted, "")));
            let extra: Vec<&str> = entry
                .aliases
                .iter()
                .filter(|alias| alias.span.file != self.file)
                .map(|alias| alias.as_str())
                .collect();
            if !self.lists_aliases {
                pending.extend(extra.iter().map(|alias| repeat(entry, of, alias)));
            } else if !extra.is_empty() {
                self.edits.extend(json::edit::extend_list(
                    self.sources,
                    entry.span,
                    "aliases",
                    &extra,
                ));
            }
        }
        self.push(list, pending, depth);
    }

    fn records<'e>(&self, entry: &'e Entry, of: TableOf<&Kind>) -> Vec<Node<'e>> {
        if self.lists_aliases {
            vec![write::entry(entry, of)]
        } else {
            entry.names().map(|name| repeat(entry, of, name)).collect()
        }
    }

    fn kind<'k>(&self, kind: &'k Kind) -> Node<'k> {
        let mut node = write::kind_head(kind);
        if kind.is_enum() {
            node.set(
                "enumerants",
                Node::array(
                    kind.enumerants
                        .entries
                        .iter()
                        .flat_map(|entry| self.records(entry, TableOf::Kind(kind))),
                ),
            );
        }
        node
    }

    /// Adds to a list of the top-level object, or adds the list.
    fn append(&mut self, tree: &Node, key: &str, nodes: Vec<Node>) {
        match tree.get(key) {
            Some(list) => self.push(list, nodes, 2),
            None if nodes.is_empty() => {}
            None => self.edits.push(self.layout.append_member(
                tree,
                key,
                &write::print(&Node::array(nodes), 1),
            )),
        }
    }

    fn push(&mut self, list: &Node, nodes: Vec<Node>, depth: usize) {
        let edit = match list.items().last() {
            _ if nodes.is_empty() => return,
            Some(last) => {
                let items = nodes
                    .iter()
                    .map(|node| format!(",\n{}{}", "  ".repeat(depth), write::print(node, depth)));
                Edit::new(last.span.at_end(), join(items, ""))
            }
            None => Edit::new(list.span, write::print(&Node::array(nodes), depth - 1)),
        };
        self.edits.push(edit);
    }
}

fn repeat<'e>(entry: &'e Entry, of: TableOf<&Kind>, name: &'e str) -> Node<'e> {
    let mut node = write::entry(entry, of);
    node.remove("aliases");
    node.members_mut()[0].value = Node::string(name);
    node
}
