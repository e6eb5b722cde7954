//! The imported registry's manifest: the existing one, with what the release makes necessary.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::mends;
use crate::base::source::{FileId, Span};
use crate::check::Verdict;
use crate::diagnostic::catalogue::{ALIAS_RANK, STALE_WAIVER};
use crate::json::{self, Node, Value};
use crate::model::input::Origin;
use crate::model::manifest::words::Word;
use crate::model::manifest::{UNNAMED_RELEASE, Waiver, WaiverIndex};
use crate::model::registry::{Registry, Unit, history};

const OLD_RANK: &str = "published with the older name first";

#[derive(Default)]
pub struct Options {
    pub release: Option<Word>,
    pub keep_prose: bool,
    /// The manifest of the registry that is imported over.
    pub manifest: Option<FileId>,
    /// The source is that registry itself, which is only tidied.
    pub is_in_place: bool,
}

/// `imported` is the fingerprint of the other files.
pub fn text(verdict: &Verdict, imported: String, options: &Options) -> String {
    let source = verdict.registry();
    let parse = |file| json::parse(&source.sources[file]).unwrap_or(Node::object());
    let mut tree = options
        .manifest
        .or(source.input.base.manifest)
        .map(parse)
        .unwrap_or(Node::object());
    if options.manifest.is_none() && source.input.origin == Origin::Khronos {
        // Its paths are those of the tree that it was written for.
        tree.remove("generate");
        tree.remove("specs");
        tree.remove("faults_at_adoption");
    }
    tree.set("format", Node::number(1));
    let stated = source
        .input
        .base
        .manifest
        .and_then(|file| Some(parse(file).get("release")?.as_str()?.to_owned()));
    let made_up = format!(
        "{UNNAMED_RELEASE}{}",
        source.current().core().merged.full_version()
    );
    tree.set(
        "release",
        Node::string(
            options
                .release
                .as_deref()
                .map(str::to_owned)
                .or(stated)
                .unwrap_or(made_up),
        ),
    );
    // Another project's edits are as local as this one's.
    if source.input.origin != Origin::Own {
        tree.set("imported", Node::string(imported));
    } else if !options.is_in_place {
        tree.remove("imported");
    }
    waive_known_faults(&mut tree, verdict);
    waive_old_ranks(&mut tree, source);
    record_arrivals(&mut tree, source, &parse(source.input.facts.file));
    let order = [
        "$schema",
        "format",
        "release",
        "imported",
        "specs",
        "generate",
        "core",
        "sets",
        "extensions",
        "vendors",
        "conventions",
        "hand_kept_sets",
        "waivers",
        "known_faults",
        "faults_at_adoption",
    ];
    tree.members_mut()
        .sort_by_key(|member| order.iter().position(|key| *key == member.key));
    print(&tree)
}

fn print(tree: &Node) -> String {
    json::print(tree, 0, &["waivers", "known_faults"]) + "\n"
}

/// The text of the registry's manifest, and a line for each waiver that it no longer has. One
/// that says anything but what an import writes is the editor's own, and stays.
pub fn without_own_stale_waivers(verdict: &Verdict) -> (String, Vec<String>) {
    let Registry {
        sources,
        input,
        manifest,
        ..
    } = verdict.registry();
    let findings = verdict.findings().iter();
    let stale = findings.filter(|finding| finding.rule == &STALE_WAIVER);
    let stale: HashSet<Span> = stale.map(|finding| finding.span).collect();
    let is_own = |waiver: &Waiver| {
        waiver.reason == OLD_RANK
            || manifest
                .known_faults
                .iter()
                .any(|fault| fault.says_the_same_as(waiver))
    };
    let waivers = manifest.waivers.iter();
    let dropped: Vec<&Waiver> = waivers
        .filter(|waiver| stale.contains(&waiver.span) && is_own(waiver))
        .collect();

    let file = input.base.manifest.map(|file| json::parse(&sources[file]));
    let mut tree = file.and_then(Result::ok).unwrap_or(Node::object());
    if let Some(Value::Array(items)) = tree.get_mut("waivers").map(|list| &mut list.value) {
        let place = |item: &Node| item.get("entry").map(|entry| entry.span);
        items.retain(|item| {
            !dropped
                .iter()
                .any(|waiver| place(item) == Some(waiver.span))
        });
    }
    let words = |waiver: &&Waiver| format!("`{}` for {}", waiver.rule, waiver.entry);
    (print(&tree), dropped.iter().map(words).collect())
}

fn waive_known_faults<'a>(tree: &mut Node<'a>, verdict: &'a Verdict) {
    let source = verdict.registry();
    let known = WaiverIndex::new(&source.manifest.known_faults);
    let remaining = verdict
        .findings()
        .iter()
        .filter(|finding| finding.rule.is_waivable && !mends(source, finding));
    let met =
        remaining.filter_map(|finding| known.covering(finding, &source.sources).first().copied());
    let met: BTreeMap<Span, &Waiver> = met.map(|fault| (fault.span, fault)).collect();
    for fault in met.values() {
        push(child(tree, "waivers", Node::array([])), fault.to_json());
    }
}

/// The old dialect puts the older name first, which makes it the primary one.
fn waive_old_ranks(tree: &mut Node, source: &Registry) {
    let core = source.current().core();
    if core.files[0].lists_aliases() {
        return;
    }
    for list in source.current().units.iter().flat_map(Unit::merged_lists) {
        for entry in list.table.entries.iter() {
            if source
                .manifest
                .vendors
                .known_suffixes()
                .outranking(entry)
                .is_some()
            {
                let mut waiver = Node::object();
                waiver.set("rule", Node::string(ALIAS_RANK.name));
                waiver.set("entry", Node::string(list.path(&entry.name).to_string()));
                waiver.set("reason", Node::string(OLD_RANK));
                push(child(tree, "waivers", Node::array([])), waiver);
            }
        }
    }
}

fn record_arrivals<'a>(tree: &mut Node<'a>, source: &Registry, built_in: &Node<'a>) {
    for (set, unit) in source.current().sets() {
        for arrival in history::arrivals(source.current(), unit)
            .iter()
            .filter(|arrival| !arrival.is_recorded)
        {
            // A manifest's `rolling` replaces the built-in one whole.
            let inherited = built_in
                .get("sets")
                .and_then(|sets| sets.get(&set.name)?.get("rolling"))
                .cloned();
            let facts = child(
                child(tree, "sets", Node::object()),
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
        // An import over its own result must add nothing.
        let meaning =
            |node: &Node| serde_json::from_str::<serde_json::Value>(&json::print_line(node)).ok();
        if !items.iter().any(|other| meaning(other) == meaning(&item)) {
            items.push(item);
        }
    }
}
