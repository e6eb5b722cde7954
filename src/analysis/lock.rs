//! `spvreg.lock`: a registry's meaning, one entry a line, and its digest.

use foldhash::HashMap;

use crate::analysis::digest::digest;
use crate::base::source::Source;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::INVALID_MANIFEST;
use crate::json::{self, Node};
use crate::model::grammar::{self, Damage, Kind, Role, Table, write};
use crate::model::manifest::{Set, check_format};
use crate::model::registry::merge::merge;
use crate::model::registry::{Edition, Unit};

pub fn text(editions: &[Edition]) -> String {
    let mut lock = Node::object();
    lock.set("format", Node::number(1));
    lock.set("digest", Node::string(digest(editions)));
    let records = editions
        .iter()
        .flat_map(|edition| edition.units.iter().map(move |unit| record(edition, unit)));
    lock.set("grammars", Node::array(records));
    json::print(&lock, 0, &["instructions", "enumerants"]) + "\n"
}

fn record<'a>(edition: &'a Edition, unit: &'a Unit) -> Node<'a> {
    let mut node = Node::object();
    node.set("edition", Node::string(&edition.name));
    if let Some(set) = &unit.set {
        for (key, value) in [
            ("set", &set.name),
            ("import", &set.import),
            ("header", &set.header),
            ("prefix", &set.prefix),
        ] {
            node.set(key, Node::string(value));
        }
    }
    let merged = &unit.merged;
    let mut grammar = Node::object();
    let numbers = [
        ("major_version", merged.major_version),
        ("minor_version", merged.minor_version),
        ("version", merged.version),
        ("revision", merged.revision),
    ];
    for (key, number) in numbers {
        if let Some(number) = number {
            grammar.set(key, Node::number(number.value));
        }
    }
    grammar.set("instructions", rows(&merged.instructions, None));
    let mut kinds: Vec<&Kind> = merged.kinds.iter().collect();
    kinds.sort_by_key(|kind| &kind.name.value);
    let kind = |kind: &'a Kind| {
        let mut node = write::kind_head(kind);
        if kind.is_enum() {
            node.set("enumerants", rows(&kind.enumerants, Some(kind)));
        }
        node
    };
    grammar.set("operand_kinds", Node::array(kinds.into_iter().map(kind)));
    node.set("grammar", grammar);
    node
}

fn rows<'a>(table: &'a Table, kind: Option<&Kind>) -> Node<'a> {
    Node::array(table.entries.iter().map(|entry| {
        let mut node = write::entry(entry, kind);
        for key in ["aliases", "capabilities", "extensions"] {
            if let Some(list) = node.get_mut(key) {
                list.items_mut().sort_by(|a, b| a.as_str().cmp(&b.as_str()));
            }
        }
        node
    }))
}

/// The stored digest, and the editions as far as `diff` needs them.
pub fn read(source: &Source) -> Result<(String, Vec<Edition>), Finding> {
    let tree = json::parse(source)?;
    check_format(&tree, "lock file")?;
    let damaged = |node: &Node, what: &str| {
        INVALID_MANIFEST
            .at(node.head(), format!("the lock file {what}"))
            .help("restore it, or write it anew with `spvreg lock`")
    };
    let field = |node: &Node, key: &str| {
        node.get(key)
            .and_then(Node::as_str)
            .map(str::to_owned)
            .ok_or_else(|| damaged(node, &format!("lacks `{key}` here")))
    };
    let mut editions: Vec<Edition> = Vec::new();
    for node in tree
        .get("grammars")
        .ok_or_else(|| damaged(&tree, "lacks `grammars`"))?
        .items()
    {
        let name = field(node, "edition")?;
        let read_set = || {
            let set = Set {
                name: field(node, "set")?,
                import: field(node, "import")?,
                ..Set::default()
            };
            Ok::<_, Finding>(Set {
                header: field(node, "header")?,
                prefix: field(node, "prefix")?,
                ..set
            })
        };
        let set = node.get("set").map(|_| read_set()).transpose()?;
        let scope = Unit::scope_of(&name, set.as_ref().map(|set| set.name.as_str()));
        let role = Role {
            scope: &scope,
            extends: Some(&HashMap::default()),
        };
        let (grammar, findings) = grammar::read_tree(
            node.get("grammar")
                .ok_or_else(|| damaged(node, "lacks `grammar` here"))?,
            role,
            &mut Damage::default(),
        );
        if let Some(finding) = findings
            .into_iter()
            .find(|finding| !finding.rule.is_waivable)
        {
            return Err(finding);
        }
        let unit = Unit {
            merged: merge(&[grammar], false),
            set,
            scope,
            ..Unit::default()
        };
        match editions.last_mut().filter(|edition| edition.name == name) {
            Some(edition) if unit.set.is_some() => edition.units.push(unit),
            None if unit.set.is_none() => editions.push(Edition {
                name,
                units: vec![unit],
            }),
            _ => {
                return Err(damaged(
                    node,
                    "does not start each edition with one core grammar",
                ));
            }
        }
    }
    Ok((field(&tree, "digest")?, editions))
}
