//! Names of kinds, classes and capabilities that are not defined, or that lead in a circle.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::{Checker, cycles};
use crate::base::edit::Edit;
use crate::base::limits;
use crate::base::source::{Name, Sources, Span};
use crate::base::text::{clip, join, nearest};
use crate::diagnostic::catalogue::{
    CAPABILITY_ALIAS, CAPABILITY_CYCLE, COMPOSITE_CYCLE, EXTENSION_AS_CAPABILITY,
    UNKNOWN_CAPABILITY, UNKNOWN_CLASS, UNKNOWN_KIND,
};
use crate::diagnostic::{Finding, Outputs, Rule};
use crate::json;
use crate::model::grammar::{CAPABILITY, Entry, Table, TableOf, is_literal_name};
use crate::model::registry::{Edition, List, Unit};

/// A name that is missed more often than this was most likely changed where it is defined.
const SEPARATE_USES: usize = 3;

pub fn check(checker: &mut Checker, edition: &Edition, unit: &Unit) {
    let core = edition.core();
    if checker.unread(core).whole_file {
        return;
    }
    let scopes = if unit.is_core() {
        vec![core]
    } else {
        vec![core, unit]
    };
    check_kinds(checker, &scopes, unit);
    if !core.merged.classes.is_empty() {
        check_classes(checker, &scopes, unit);
    }
    // Most sets name no capability, and then the index of capabilities need not be built.
    if unit
        .written_entries()
        .any(|it| !it.1.capabilities.is_empty())
    {
        check_capabilities(checker, edition, unit);
    }
    let kinds = unit.merged.kinds.iter();
    let composites = kinds.map(|kind| (&kind.name, &kind.bases)).collect();
    for (name, finding) in cycles_among(composites, &COMPOSITE_CYCLE, "contains") {
        checker.report(finding.entry(unit.scope.kind(name)));
    }
    // As written, since merging would join two capabilities that share a number by mistake.
    let written = written_capabilities(unit).flat_map(Table::iter);
    let implications = written.map(|it| (&it.name, &it.capabilities)).collect();
    for (name, finding) in cycles_among(implications, &CAPABILITY_CYCLE, "implies") {
        checker.report(finding.entry(unit.scope.entry(TableOf::Kind(CAPABILITY), name)));
    }
}

/// The table of capabilities in each of core's files. A set has none.
fn written_capabilities(unit: &Unit) -> impl Iterator<Item = &Table> {
    let files = unit.files.iter().filter(|_| unit.is_core());
    files.filter_map(|file| Some(&file.kind(CAPABILITY)?.enumerants))
}

/// `scopes` are the units whose definitions `unit` may use.
fn check_kinds(checker: &mut Checker, scopes: &[&Unit], unit: &Unit) {
    let mut kinds = Defined::new(&UNKNOWN_KIND, "kind");
    for scope in scopes {
        // As written, since the merged grammar has the literal kinds that were assumed.
        let written = scope.files.iter().flat_map(|file| &file.kinds);
        let nameless = checker.unread(scope).nameless_kinds;
        kinds.define(written.map(|kind| &kind.name), nameless);
    }
    for list in unit.lists() {
        if let Some(kind) = list.kind() {
            for base in &kind.bases {
                kinds.expect(base, unit.instructions(), &kind.name);
            }
        }
        for entry in list.table.iter() {
            for operand in &entry.operands {
                kinds.expect(&operand.kind, list, &entry.name);
            }
        }
    }
    kinds.report(checker);
}

fn check_classes(checker: &mut Checker, scopes: &[&Unit], unit: &Unit) {
    let mut classes = Defined::new(&UNKNOWN_CLASS, "class");
    for scope in scopes {
        let nameless = checker.unread(scope).nameless_classes;
        classes.define(&scope.merged.classes, nameless);
    }
    for (list, entry) in unit.written_entries() {
        if let Some(class) = &entry.class {
            classes.expect(class, list, &entry.name);
        }
    }
    classes.report(checker);
}

fn check_capabilities(checker: &mut Checker, edition: &Edition, unit: &Unit) {
    let (core, unread) = (edition.core(), checker.unread(edition.core()));
    let mut capabilities = Defined::new(&UNKNOWN_CAPABILITY, "capability");
    if let Some(kind) = core.kind(CAPABILITY) {
        let unread = unread.table(TableOf::Kind(kind));
        let names = kind.enumerants.names().chain(&unread.unnumbered);
        capabilities.define(names, unread.nameless);
    } else if unread.nameless_kinds > 0 {
        return;
    }
    let aliases = listed_aliases(core);
    for (list, entry) in unit.written_entries() {
        for name in &entry.capabilities {
            if let Some(primary) = aliases.get(name.as_str()) {
                let finding = listed_by_alias(&checker.registry.sources, entry, name, primary);
                checker.report(finding.about(list, &entry.name));
            } else if name.starts_with("SPV_") && !capabilities.known.contains_key(name.as_str()) {
                let what = format!("lists the extension {} as a capability", clip(name));
                let finding = EXTENSION_AS_CAPABILITY.at(name.span, what);
                let help = "move it to `extensions`";
                checker.report(finding.about(list, &entry.name).help(help));
            } else {
                capabilities.expect(name, list, &entry.name);
            }
        }
    }
    capabilities.report(checker);
}

/// The capability names that stand in an `aliases` list, each with its primary name.
fn listed_aliases(core: &Unit) -> HashMap<&str, &str> {
    let mut primaries = HashMap::default();
    for (name, aliases) in written_capabilities(core).flat_map(Table::alias_lists) {
        primaries.extend(aliases.iter().map(|alias| (alias.as_str(), name.as_str())));
    }
    // An alias that is also an entry's name is reported where it is defined.
    for entry in written_capabilities(core).flat_map(Table::iter) {
        primaries.remove(entry.name.as_str());
    }
    primaries
}

fn listed_by_alias(sources: &Sources, entry: &Entry, alias: &Name, primary: &str) -> Finding {
    let fix = match entry.lists_capability(primary) {
        true => json::edit::remove_item(sources, alias.span),
        false => Edit::new(alias.span, json::quote(primary)),
    };
    let (listed, primary) = (clip(alias), clip(primary));
    let what = format!("lists the capability {listed}, which is an alias of {primary}");
    let help = format!("write `{primary}`; `spvreg check --fix` does that");
    CAPABILITY_ALIAS.at(alias.span, what).help(help).fix([fix])
}

/// Each node is a name and the names that it refers to. Returns a finding for each cycle, with the
/// name of the node to blame.
fn cycles_among<'a>(
    nodes: Vec<(&'a Name, &Vec<Name>)>,
    rule: &'static Rule,
    verb: &str,
) -> Vec<(&'a Name, Finding)> {
    let indexes = HashMap::from_iter(nodes.iter().map(|(name, _)| name.as_str()).zip(0..));
    let resolve = |targets: &[Name]| {
        let known = |target: &Name| Some((*indexes.get(target.as_str())?, target.span));
        targets.iter().filter_map(known).unzip()
    };
    let (edges, spans): (Vec<Vec<usize>>, Vec<Vec<Span>>) =
        nodes.iter().map(|(_, targets)| resolve(targets)).unzip();
    let describe = |mut cycle: Vec<(usize, usize)>| {
        // Sound references mostly point backward, so the longest step forward is the suspect.
        let reach = |&(node, edge): &(usize, usize)| edges[node][edge] as i64 - node as i64;
        let suspect = (0..cycle.len()).max_by_key(|&step| reach(&cycle[step]));
        cycle.rotate_left(suspect.unwrap_or(0));
        cycle.truncate(10);
        let name = |node: usize| clip(nodes[node].0);
        let path = join(
            cycle.iter().map(|&(node, edge)| name(edges[node][edge])),
            " -> ",
        );
        let (start, edge) = cycle[0];
        let message = format!("{0} {verb} itself: {0} -> {path}", name(start));
        let mut finding = rule.at(spans[start][edge], message);
        for &(node, edge) in &cycle[1..] {
            let step = format!("{} {verb} {}", name(node), name(edges[node][edge]));
            finding = finding.related(spans[node][edge], step);
        }
        let help = "remove one of these references";
        (nodes[start].0, finding.help(help))
    };
    cycles::find(&edges).into_iter().map(describe).collect()
}

/// The kinds, classes or capabilities that are defined, and the uses of any others.
struct Defined<'a> {
    rule: &'static Rule,
    noun: &'static str,
    known: HashMap<&'a str, Span>,
    /// How many definitions have an unreadable name. As many unknown names may be theirs.
    nameless: usize,
    /// For each unknown name: where it stands, and in which entry.
    missed: BTreeMap<&'a str, Vec<(Span, List<'a>, &'a str)>>,
}

impl<'a> Defined<'a> {
    fn new(rule: &'static Rule, noun: &'static str) -> Self {
        Self {
            rule,
            noun,
            known: HashMap::default(),
            nameless: 0,
            missed: BTreeMap::new(),
        }
    }

    fn define(&mut self, names: impl IntoIterator<Item = &'a Name>, nameless: usize) {
        let places = names.into_iter().map(|name| (name.as_str(), name.span));
        self.known.extend(places);
        self.nameless = self.nameless.saturating_add(nameless);
    }

    fn expect(&mut self, name: &'a Name, list: List<'a>, user: &'a str) {
        if !self.known.contains_key(name.as_str()) {
            let uses = self.missed.entry(name).or_default();
            uses.push((name.span, list, user));
        }
    }

    fn report(self, checker: &mut Checker) {
        let (noun, mut missed) = (self.noun, Vec::from_iter(self.missed));
        missed.sort_by_key(|(_, uses)| std::cmp::Reverse(uses.len()));
        for (rank, (name, uses)) in missed.into_iter().skip(self.nameless).enumerate() {
            let candidates = self.known.keys().filter(|_| rank < limits::SUGGESTIONS);
            let is_widespread = uses.len() > SEPARATE_USES;
            let (reported, others) = uses.split_at(if is_widespread { 1 } else { uses.len() });
            let mut what = format!("names the unknown {noun} `{}`", clip(name));
            if is_widespread {
                what += &format!(", as do {} more places", others.len());
            }
            let mut finding = self.rule.at(uses[0].0, what);
            for (span, ..) in others.iter().take(SEPARATE_USES) {
                finding = finding.related(*span, "also named here");
            }
            finding = match nearest(name, candidates.copied()) {
                Some(near) if is_widespread => {
                    let help = format!("did you mean `{near}`, or is its definition misspelt?");
                    finding.help(help).related(self.known[near], "defined here")
                }
                Some(near) => finding.help(format!("did you mean `{near}`?")),
                None => finding.help(format!("define the {noun}, or correct the name")),
            };
            // `link` has assumed a definition for such a kind.
            if self.rule == &UNKNOWN_KIND && is_literal_name(name) {
                finding.outputs = Outputs::Sound;
            }
            for &(span, list, user) in reported {
                finding.span = span;
                checker.report(finding.clone().about(list, user));
            }
        }
    }
}
