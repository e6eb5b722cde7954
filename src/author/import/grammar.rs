//! Rewrites one grammar file. It works on the JSON tree, so that keys we do not know survive.

use foldhash::HashMap;

use crate::base::source::{Sources, Span};
use crate::json::{self, Member, Node, Value};
use crate::model::grammar::{Entry, Kind, Table, TableOf, Version, keys, write};
use crate::model::registry::Unit;

/// With `keeps_dialect`, the file is only put in order.
pub fn text(sources: &Sources, unit: &Unit, keeps_dialect: bool, keep_prose: bool) -> String {
    let written = &unit.files[0];
    let mut tree = json::parse_part(sources, written.span).unwrap_or(Node::object());
    sort_keys(&mut tree, &keys::FILE);
    for class in tree.items_of_mut("instruction_printing_class") {
        sort_keys(class, &keys::CLASS);
    }

    let meaning = if keeps_dialect { written } else { &unit.merged };
    let mut instructions = written.instructions.iter();
    let rewriter = Rewriter {
        keeps_dialect,
        states_versions: instructions.any(|it| it.first_version() == Some(Version::FIRST)),
    };
    if let Some(list) = tree.get_mut("instructions") {
        rewriter.table(list, TableOf::Instructions, &meaning.instructions);
    }
    for node in tree.items_of_mut("operand_kinds") {
        sort_keys(node, &keys::KIND);
        if !keep_prose {
            node.remove("doc");
        }
        let kind = meaning.kinds.iter().find(|kind| kind.span == node.span);
        if let Some((kind, list)) = kind.zip(node.get_mut("enumerants")) {
            rewriter.table(list, TableOf::Kind(kind), &kind.enumerants);
        }
    }
    // The literal kinds that were assumed are now defined.
    for kind in &unit.merged.kinds {
        if written.kind(&kind.name).is_none() {
            tree.push_to("operand_kinds", write::kind_head(kind));
        }
    }
    write::print(&tree, 0) + "\n"
}

struct Rewriter {
    keeps_dialect: bool,
    /// The file is in a dialect that writes out a version of 1.0.
    states_versions: bool,
}

impl Rewriter {
    fn table<'a>(&self, list: &mut Node<'a>, of: TableOf<&Kind>, table: &'a Table) {
        let Value::Array(items) = &mut list.value else {
            return;
        };
        let mut nodes: HashMap<Span, Node> =
            items.drain(..).map(|node| (node.span, node)).collect();
        let mut entries = Vec::from_iter(table.iter());
        entries.sort_by_key(|entry| entry.number.value);
        for entry in entries {
            items.extend(
                nodes
                    .remove(&entry.span)
                    .map(|it| self.entry(it, entry, of)),
            );
        }
        if self.keeps_dialect {
            // Records that could not be read, such as a draft with no number, stay at the end.
            let mut unread: Vec<Node> = nodes.into_values().collect();
            unread.sort_by_key(|node| node.span);
            items.extend(unread);
        }
    }

    fn entry<'a>(&self, mut node: Node<'a>, entry: &'a Entry, of: TableOf<&Kind>) -> Node<'a> {
        if !self.keeps_dialect {
            // Each key is written anew, as a repeat may have changed it, unless it is known
            // to stay as it was written.
            let current = write::entry(entry, of);
            for &(key, _) in of.keys() {
                let stays = match key {
                    "opname" | "enumerant" | "class" | "provisional" => continue,
                    "operands" | "parameters" => continue,
                    "value" => of.is_mask(),
                    "version" => self.states_versions && node.get(key).is_none(),
                    _ => false,
                };
                let says_something = |it: &Node| it.as_str().is_some() || !it.items().is_empty();
                match current.get(key) {
                    Some(value) if !stays => node.set(key, value.clone()),
                    // A repeat that needs no capability lifts the need from the merged entry.
                    None if node.get(key).is_some_and(says_something) => node.remove(key),
                    _ => {}
                }
            }
        }
        let operands = node.items_of_mut(of.operands_key());
        for (node, operand) in operands.iter_mut().zip(&entry.operands) {
            if !self.keeps_dialect
                && let Some(name) = operand.name.as_deref()
            {
                node.set("name", Node::string(name));
            }
            sort_keys(node, &keys::OPERAND);
        }
        sort_keys(&mut node, of.keys());
        // `class` is last in the key table, but reads best beside the name.
        node.members_mut()
            .sort_by_key(|member| (member.key != of.name_key(), member.key != "class"));
        node
    }
}

/// Puts an object's keys in the table's order, with unknown ones last.
fn sort_keys(node: &mut Node, keys: &[keys::Key]) {
    let place = |member: &Member| keys.iter().take_while(|it| it.0 != member.key).count();
    node.members_mut().sort_by_key(place);
}
