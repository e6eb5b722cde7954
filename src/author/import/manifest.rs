//! The imported registry's manifest: the existing one, with what the release makes necessary.

use std::collections::BTreeMap;

use super::{Options, mends};
use crate::base::source::Span;
use crate::diagnostic::Finding;
use crate::json::{self, Node, Value};
use crate::model::manifest::{Waiver, WaiverIndex};
use crate::model::registry::{Registry, history};

pub fn text(source: &Registry, findings: &[Finding], options: &Options) -> String {
    let parse = |file| json::parse(&source.sources[file]).unwrap_or(Node::object());
    let builtin = parse(source.input.facts.file);
    let mut tree = options
        .manifest
        .or(source.input.base.manifest)
        .map(parse)
        .unwrap_or(Node::object());
    tree.set("format", Node::number(1));

    let core = &source.current().core().merged;
    let stated = source
        .input
        .base
        .manifest
        .and_then(|file| Some(parse(file).get("release")?.as_str()?.to_owned()));
    let release = options
        .release
        .as_deref()
        .map(str::to_owned)
        .or(stated)
        .unwrap_or(format!("grammar-{}", core.full_version()));
    tree.set("release", Node::string(release));

    let known = WaiverIndex::new(&source.manifest.known_faults);
    let remaining = findings.iter().filter(|finding| !mends(source, finding));
    let met = remaining.flat_map(|finding| known.covering(finding, &source.sources));
    let met: BTreeMap<Span, &Waiver> = met.map(|fault| (fault.span, fault)).collect();
    for fault in met.values() {
        let mut waiver = Node::object();
        for (key, value) in [
            ("rule", Some(&fault.rule)),
            ("entry", Some(&fault.entry)),
            ("text", fault.text.as_ref()),
            ("reason", Some(&fault.reason)),
        ] {
            if let Some(value) = value {
                waiver.set(key, Node::string(value));
            }
        }
        push(child(&mut tree, "waivers", Node::array([])), waiver);
    }

    for (set, unit) in source.current().sets() {
        for arrival in history::arrivals(source.current(), unit)
            .iter()
            .filter(|arrival| !arrival.is_recorded)
        {
            let inherited = builtin
                .get("sets")
                .and_then(|sets| sets.get(&set.name)?.get("rolling"))
                .cloned();
            let facts = child(
                child(&mut tree, "sets", Node::object()),
                &set.name,
                Node::object(),
            );
            let added = child(
                child(facts, "rolling", inherited.unwrap_or(Node::object())),
                "added",
                Node::object(),
            );
            push(
                child(added, &arrival.version.to_string(), Node::array([])),
                Node::string(arrival.key()),
            );
        }
    }
    let order = [
        "$schema",
        "format",
        "release",
        "specs",
        "generate",
        "core",
        "sets",
        "vendors",
        "waivers",
        "known_faults",
    ];
    tree.members_mut()
        .sort_by_key(|member| order.iter().position(|key| *key == member.key));
    json::print(&tree, 0, &["waivers", "known_faults"]) + "\n"
}

fn child<'n, 'a>(node: &'n mut Node<'a>, key: &str, default: Node<'a>) -> &'n mut Node<'a> {
    if !matches!(node.value, Value::Object(_)) {
        *node = Node::object();
    }
    if node.get(key).is_none() {
        node.set(key.to_owned(), default);
    }
    node.get_mut(key).expect("the key was just set")
}

fn push<'a>(list: &mut Node<'a>, item: Node<'a>) {
    if let Value::Array(items) = &mut list.value {
        items.push(item);
    }
}
