//! Rewrites one grammar file. It works on the JSON tree, so that keys we do not know survive.

use foldhash::HashMap;

use crate::base::source::{Sources, Span};
use crate::json::{self, Node, Value};
use crate::model::grammar::keys::{self, NAME, NUMBER, OPERANDS};
use crate::model::grammar::{Entry, Kind, Table, TableOf, Version, write};
use crate::model::registry::Unit;

/// With `keeps_dialect`, the file is only put in order.
pub fn text(sources: &Sources, unit: &Unit, keeps_dialect: bool, keep_prose: bool) -> String {
    let written = &unit.files[0];
    let mut tree = json::parse_part(sources, written.span).unwrap_or(Node::object());
    sort_keys(&mut tree, &keys::FILE);
    for class in list_mut(&mut tree, "instruction_printing_class") {
        sort_keys(class, &keys::CLASS);
    }

    let meaning = if keeps_dialect { written } else { &unit.merged };
    let states_versions = written
        .instructions
        .entries
        .iter()
        .any(|entry| entry.first_version() == Some(Version::FIRST));
    let rewriter = Rewriter {
        keeps_dialect,
        states_versions,
    };
    if let Some(list) = tree.get_mut("instructions") {
        rewriter.table(list, TableOf::Instructions, &meaning.instructions);
    }
    let kinds: HashMap<Span, &Kind> = meaning.kinds.iter().map(|kind| (kind.span, kind)).collect();
    for node in list_mut(&mut tree, "operand_kinds") {
        sort_keys(node, &keys::KIND);
        if !keep_prose {
            node.remove("doc");
        }
        if let Some((kind, list)) = kinds.get(&node.span).zip(node.get_mut("enumerants")) {
            rewriter.table(list, TableOf::Kind(kind), &kind.enumerants);
        }
    }
    // The literal kinds that were assumed are now defined.

    for kind in unit
        .merged
        .kinds
        .iter()
        .filter(|kind| written.kind(&kind.name).is_none())
    {
        if tree.get("operand_kinds").is_none() {
            tree.set("operand_kinds", Node::array([]));
        }
        if let Some(Value::Array(kinds)) = tree.get_mut("operand_kinds").map(|list| &mut list.value)
        {
            kinds.push(write::kind_head(kind));
        }
    }
    write::print(&tree, 0) + "\n"
}

fn list_mut<'n, 'a>(node: &'n mut Node<'a>, key: &str) -> &'n mut [Node<'a>] {
    node.get_mut(key).map_or(&mut [], Node::items_mut)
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
        let mut entries: Vec<&Entry> = table.entries.iter().collect();
        entries.sort_by_key(|entry| entry.number.value);
        items.extend(
            entries
                .into_iter()
                .filter_map(|entry| Some(self.entry(nodes.remove(&entry.span)?, entry, of))),
        );
        if self.keeps_dialect {
            // Records that could not be read, such as a draft with no number, stay at the end.
            let mut unread: Vec<Node> = nodes.into_values().collect();
            unread.sort_by_key(|node| node.span);
            items.extend(unread);
        }
    }

    fn entry<'a>(&self, mut node: Node<'a>, entry: &'a Entry, of: TableOf<&Kind>) -> Node<'a> {
        let keys = of.keys();
        if !self.keeps_dialect {
            let current = write::entry(entry, of);
            let Entry {
                // A repeat may have changed these, which are written anew below.
                number: _,
                aliases: _,
                capabilities: _,
                extensions: _,
                version: _,
                last_version: _,
                // These stay as they are written.
                name: _,
                class: _,
                operands: _,
                provisional: _,
                span: _,
                overlay_aliases: _,
            } = entry;
            for key in [
                keys[NUMBER].0,
                "aliases",
                "capabilities",
                "extensions",
                "version",
                "lastVersion",
            ] {
                let stays = match key {
                    "value" => of.is_mask(),
                    "version" => self.states_versions && node.get(key).is_none(),
                    _ => false,
                };
                match current.get(key) {
                    Some(value) if !stays => node.set(key, value.clone()),
                    // A repeat may have lifted a gate.
                    None if node.get(key).is_some_and(|written| {
                        written.as_str().is_some() || !written.items().is_empty()
                    }) =>
                    {
                        node.remove(key)
                    }
                    _ => {}
                }
            }
        }
        for (node, operand) in list_mut(&mut node, keys[OPERANDS].0)
            .iter_mut()
            .zip(&entry.operands)
        {
            if !self.keeps_dialect
                && let Some(name) = operand.name.as_deref()
            {
                node.set("name", Node::string(name));
            }
            sort_keys(node, &keys::OPERAND);
        }
        sort_keys(&mut node, keys);
        // `class` is last in the key table, but reads best beside the name.
        node.members_mut()
            .sort_by_key(|member| (member.key != keys[NAME].0, member.key != "class"));
        node
    }
}

/// Puts an object's keys in the table's order, with unknown ones last.
fn sort_keys(node: &mut Node, keys: &[keys::Key]) {
    node.members_mut().sort_by_key(|member| {
        keys.iter()
            .position(|(key, _)| *key == member.key)
            .unwrap_or(keys.len())
    });
}
