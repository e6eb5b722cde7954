//! A grammar file's text with the overlays spliced in. All else stays byte for byte.

use std::borrow::Cow;

use foldhash::HashSet;

use super::{List, Unit};
use crate::base::edit::{self, Edit};
use crate::base::source::{Name, Sources};
use crate::json::layout::Layout;
use crate::json::{self, Node};
use crate::model::grammar::{Entry, write};

/// `lists_aliases`: if not, the file's readers expect each alias as a repeated entry.
pub fn grammar_text<'a>(sources: &'a Sources, unit: &Unit, lists_aliases: bool) -> Cow<'a, str> {
    let (merged, source) = (&unit.merged, &sources[unit.merged.span.file]);
    if unit.files.len() == 1 {
        return Cow::from(&source.text);
    }
    let tree = &json::parse(source).expect("a checked grammar parses");
    let mut splicer = Splicer {
        sources,
        layout: Layout::of(sources, tree).expect("a checked grammar has keys"),
        lists_aliases,
        edits: Vec::new(),
    };
    splicer.table(tree.get("instructions"), unit.instructions(), 2);
    let mut new_kinds = Vec::new();
    for kind in &merged.kinds {
        let (mut written, list) = (
            tree.items_of("operand_kinds").iter(),
            List::of_kind(unit, kind),
        );
        if let Some(node) = written.find(|node| node.span == kind.span) {
            splicer.table(node.get("enumerants"), list, 4);
        } else {
            let records = list.table.iter().flat_map(|it| splicer.records(it, list));
            new_kinds.push(write::kind(kind, records));
        }
    }
    splicer.append(tree, "operand_kinds", new_kinds);

    let mut seen = HashSet::default();
    let classes = merged.classes.iter();
    let new_classes = classes.filter(|tag| seen.insert(&tag.value) && tag.span.file != source.id);
    let new_classes = new_classes.map(|tag| write::class(tag)).collect();
    splicer.append(tree, "instruction_printing_class", new_classes);
    for (key, number) in merged.version_keys() {
        if let Some(number) = number.filter(|number| number.span.file != source.id) {
            splicer.edits.push(match tree.get(key) {
                Some(old) => Edit::new(old.span, number.to_string()),
                None => splicer.layout.append_member(tree, key, &number.to_string()),
            });
        }
    }
    edit::apply(&source.text, splicer.edits).into()
}

struct Splicer<'a> {
    sources: &'a Sources,
    layout: Layout<'a>,
    lists_aliases: bool,
    edits: Vec<Edit>,
}

impl Splicer<'_> {
    /// Adds to the `written` list the entries and aliases that only the `merged` one has.
    fn table(&mut self, written: Option<&Node>, merged: List, depth: usize) {
        let Some(written) = written else { return };
        let (file, mut pending) = (written.span.file, Vec::new());
        for entry in merged.table.iter() {
            if entry.span.file != file {
                pending.extend(self.records(entry, merged));
                continue;
            }
            for node in pending.drain(..) {
                let text = format!("{},\n{}", write::print(&node, depth), "  ".repeat(depth));
                self.edits.push(Edit::new(entry.span.at_start(), text));
            }
            let extra = entry.aliases.iter().filter(|alias| alias.span.file != file);
            let extra = Vec::from_iter(extra.map(Name::as_str));
            if !self.lists_aliases {
                pending.extend(extra.iter().map(|alias| repeat(entry, merged, alias)));
            } else if !extra.is_empty() {
                let edit = json::edit::extend_list(self.sources, entry.span, "aliases", &extra);
                self.edits.extend(edit);
            }
        }
        self.push(written, pending, depth);
    }

    fn records<'e>(&self, entry: &'e Entry, list: List) -> Vec<Node<'e>> {
        match self.lists_aliases {
            true => vec![write::entry(entry, list.of)],
            false => entry.names().map(|it| repeat(entry, list, it)).collect(),
        }
    }

    /// Adds to a list of the top-level object, or adds the list.
    fn append(&mut self, tree: &Node, key: &str, nodes: Vec<Node>) {
        if let Some(list) = tree.get(key) {
            self.push(list, nodes, 2);
        } else if !nodes.is_empty() {
            let text = write::print(&Node::array(nodes), 1);
            self.edits.push(self.layout.append_member(tree, key, &text));
        }
    }

    fn push(&mut self, list: &Node, nodes: Vec<Node>, depth: usize) {
        if let Some(last) = list.items().last() {
            for node in nodes {
                let text = format!(",\n{}{}", "  ".repeat(depth), write::print(&node, depth));
                self.edits.push(Edit::new(last.span.at_end(), text));
            }
        } else if !nodes.is_empty() {
            let text = write::print(&Node::array(nodes), depth - 1);
            self.edits.push(Edit::new(list.span, text));
        }
    }
}

/// The entry under one of its names, as the old dialect writes an alias.
fn repeat<'e>(entry: &'e Entry, list: List, name: &'e str) -> Node<'e> {
    let mut node = write::entry(entry, list.of);
    node.remove("aliases");
    node.with(list.of.name_key(), Node::string(name))
}
