//! The imported registry's manifest: the existing one, with what the release makes necessary.

use std::collections::BTreeMap;

use super::mends;
use crate::base::source::FileId;
use crate::check::Verdict;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{ALIAS_RANK, STALE_WAIVER};
use crate::json::{self, Node, Value};
use crate::model::grammar::Entry;
use crate::model::input::Origin;
use crate::model::manifest::words::Word;
use crate::model::manifest::{UNNAMED_RELEASE, Waiver};
use crate::model::registry::{List, Registry, history};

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
    let parse = |file| json::parse_or_empty(&source.sources[file]);
    let own = source.input.base.manifest.map_or(Node::object(), parse);
    let mut tree = options.manifest.map_or(own.clone(), parse);
    if options.manifest.is_none() && source.input.origin == Origin::Khronos {
        // These keys describe the Khronos tree that the manifest was written for, not the new
        // registry.
        tree.remove("generate");
        tree.remove("specs");
        tree.remove("faults_at_adoption");
    }
    tree.set("format", Node::number(1));
    let version = source.current().core().merged.full_version();
    let made_up = format!("{UNNAMED_RELEASE}{version}");
    let stated = own.get("release").and_then(Node::as_str);
    let release = options.release.as_deref().or(stated).unwrap_or(&made_up);
    tree.set("release", Node::string(release));
    // A source with a manifest may hold edits, which a later import must not take for upstream's.
    if source.input.origin != Origin::Own {
        tree.set("imported", Node::string(imported));
    } else if !options.is_in_place {
        tree.remove("imported");
    }
    for waiver in known_faults(verdict).into_iter().chain(old_ranks(source)) {
        push_new(&mut tree, "waivers", waiver);
    }
    // The imported registry has no headers to take these from.
    for (set, _) in source.current().sets() {
        for (key, value) in set.facts_from_header() {
            let sets = tree.get_or_insert("sets", Node::object());
            let facts = sets.get_or_insert(&set.name, Node::object());
            facts.set(key, Node::string(value));
        }
    }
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
    let registry = verdict.registry();
    let (findings, faults) = (verdict.findings(), &registry.manifest.known_faults);
    let mut dropped = Vec::from_iter(&registry.manifest.waivers);
    dropped.retain(|waiver| {
        let is_stale = |it: &Finding| it.rule == &STALE_WAIVER && it.span == waiver.span;
        let is_own =
            waiver.reason == OLD_RANK || faults.iter().any(|it| it.says_the_same_as(waiver));
        is_own && findings.iter().any(is_stale)
    });

    let file = registry.input.base.manifest.expect("the import wrote one");
    let mut tree = json::parse_or_empty(&registry.sources[file]);
    if let Some(Value::Array(items)) = tree.get_mut("waivers").map(|list| &mut list.value) {
        let is_dropped = |entry: &Node| dropped.iter().any(|waiver| waiver.span == entry.span);
        items.retain(|item| !item.get("entry").is_some_and(is_dropped));
    }
    let words = |waiver: &&Waiver| format!("`{}` for {}", waiver.rule, waiver.entry);
    (print(&tree), dropped.iter().map(words).collect())
}

/// A waiver for each known fault that the source has, and that the import does not mend.
fn known_faults(verdict: &Verdict) -> Vec<Node<'static>> {
    let (source, mut met) = (verdict.registry(), BTreeMap::new());
    for finding in verdict.findings() {
        if finding.rule.is_waivable && !mends(source, finding) {
            let faults = finding.waived_by(&source.manifest.known_faults, &source.sources);
            met.extend(faults.first().map(|fault| (fault.span, fault.to_json())));
        }
    }
    met.into_values().collect()
}

/// Waivers for a source in the old dialect. It puts the older name first, which makes that the
/// primary name even if an alias is more official.
fn old_ranks(source: &Registry) -> Vec<Node<'static>> {
    let (edition, suffixes) = (source.current(), source.manifest.vendors.known_suffixes());
    if edition.core().files[0].lists_aliases() {
        return Vec::new();
    }
    let outranked = edition
        .entries()
        .filter(|it| suffixes.outranking(it.1).is_some());
    let waiver = |(list, entry): (List, &Entry)| {
        Waiver::new(&ALIAS_RANK, &list.path(&entry.name), OLD_RANK).to_json()
    };
    outranked.map(waiver).collect()
}

fn record_arrivals<'a>(tree: &mut Node<'a>, source: &Registry, built_in: &Node<'a>) {
    for (set, unit) in source.current().sets() {
        let arrivals = history::arrivals(source.current(), unit);
        for arrival in arrivals.iter().filter(|arrival| !arrival.is_recorded) {
            // A manifest's `rolling` replaces the built-in one whole.
            let inherited = built_in.get_path(&["sets", &set.name, "rolling"]).cloned();
            let added = tree
                .get_or_insert("sets", Node::object())
                .get_or_insert(&set.name, Node::object())
                .get_or_insert("rolling", inherited.unwrap_or(Node::object()))
                .get_or_insert("added", Node::object());
            let version = arrival.version.to_string();
            push_new(added, &version, Node::string(arrival.key()));
        }
    }
}

/// Adds to the list under `key`, unless it has the item: an import over its own result must add
/// nothing.
fn push_new<'a>(object: &mut Node<'a>, key: &str, item: Node<'a>) {
    let meaning = |node: &Node| json::print_line(node).parse::<serde_json::Value>().ok();
    let (new, mut old) = (meaning(&item), object.items_of(key).iter());
    if !old.any(|other| meaning(other) == new) {
        object.push_to(key, item);
    }
}
