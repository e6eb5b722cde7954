//! Files, keys and names that were given and have no effect.

use std::iter::zip;

use foldhash::HashSet;

use super::Checker;
use crate::base::limits;
use crate::base::source::{FileId, Name, Source, Span};
use crate::base::text::{clip, did_you_mean};
use crate::diagnostic::catalogue::UNUSED_INPUT;
use crate::diagnostic::{Finding, Scope};
use crate::json::{self, Node};
use crate::model::grammar::{Entry, Grammar, Kind, Version};
use crate::model::input::Layer;
use crate::model::manifest::{PARTS_FOLDER, Style, selects};
use crate::model::registry::{Registry, Unit};

pub fn check(checker: &mut Checker) {
    let registry = checker.registry;
    let input = &registry.input;
    checker.report_all(input.layers().flat_map(|layer| layer.passed_over.clone()));
    let overlay_blocks = input.overlays.iter().filter_map(|it| it.reservations);
    for file in overlay_blocks.filter(|_| input.base.reservations.is_none()) {
        let message = "the overlay's spir-v.xml is in no output, since the registry has none";
        let name = registry.sources[file].head().name("spir-v.xml");
        checker.report(unused(&name, message).help("give the registry one"));
    }
    let manifests = || input.layers().flat_map(Layer::manifests);
    for file in manifests().filter(|file| Some(*file) != input.base.manifest) {
        checker.report_all(misplaced_keys(&registry.sources[file]));
    }
    if checker.earlier.has_errors() {
        return;
    }
    for (_, unit) in registry.units() {
        checker.report_all(fragment_keys(unit));
    }
    for file in manifests() {
        checker.report_all(manifest_names(registry, file));
    }
}

fn unused(name: &Name, message: impl Into<String>) -> Finding {
    let finding = UNUSED_INPUT.at(name.span, message);
    finding.entry(Scope::default().other(name))
}

/// The keys that count only in the registry's own registry.json.
fn misplaced_keys(manifest: &Source) -> Vec<Finding> {
    let mut keys = names_in(Some(&json::parse_or_empty(manifest)));
    keys.retain(|key| ["generate", "specs", "faults_at_adoption"].contains(&key.as_str()));
    let report = |key: &Name| {
        let message =
            format!("`{key}` has no effect in an overlay's manifest, or in {PARTS_FOLDER}");
        unused(key, message).help("move it to the registry's manifest")
    };
    keys.iter().map(report).collect()
}

/// The keys in which an overlay's fragment contradicts upstream, and is overruled.
fn fragment_keys(unit: &Unit) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut report = |span: Span, key: &str| {
        let message = format!("an overlay cannot change `{key}`, so this has no effect");
        let finding = UNUSED_INPUT.at(span, message);
        findings.push(finding.entry(unit.scope.other(key)).help("delete it"));
    };
    let fixed = |it: &Grammar| [it.magic_number, it.major_version, it.minor_version];
    for fragment in &unit.files[1..] {
        let keys = ["magic_number", "major_version", "minor_version"];
        for (key, (stated, used)) in zip(keys, zip(fixed(fragment), fixed(&unit.merged))) {
            if let Some(stated) = stated
                && used.is_none_or(|used| used.value != stated.value)
            {
                report(stated.span, key);
            }
        }
        for kind in fragment.kinds.iter().filter(|kind| !kind.bases.is_empty()) {
            let used = unit.kind(&kind.name).into_iter().flat_map(|it| &it.bases);
            if used
                .map(Name::as_str)
                .ne(kind.bases.iter().map(Name::as_str))
            {
                report(kind.bases[0].span, "bases");
            }
        }
    }
    findings
}

/// The keys of an object, or the strings of a list.
fn names_in(node: Option<&Node>) -> Vec<Name> {
    let keys = node.into_iter().flat_map(Node::members);
    let strings = node.into_iter().flat_map(Node::items);
    let keys = keys.map(|member| member.key_span.name(&*member.key));
    keys.chain(strings.filter_map(Node::as_name)).collect()
}

/// Looks for the names that a manifest gives, and that stand for nothing.
#[derive(Default)]
struct Names<'a> {
    /// A manifest may repeat the built-in facts, which name what only other releases have.
    built_in: HashSet<&'a str>,
    findings: Vec<Finding>,
}

fn manifest_names(registry: &Registry, file: FileId) -> Vec<Finding> {
    let [tree, facts] =
        [file, registry.input.facts.file].map(|file| json::parse_or_empty(&registry.sources[file]));
    let mut names = Names::default();
    for node in facts.descendants() {
        let keys = node.members().iter().map(|member| &*member.key);
        names.built_in.extend(keys.chain(node.as_str()));
    }
    let units = || registry.units().map(|(_, unit)| unit);
    let sets = units().filter_map(|unit| unit.scope.set()).collect();
    names.expect(names_in(tree.get("sets")), "set", &sets);
    for set in tree.members_of("sets") {
        let editions = units().filter(|unit| unit.scope.set() == Some(&set.key));
        names.of_set(&set.value, editions.collect());
    }
    names.expect(names_in(tree.get("hand_kept_sets")), "set", &sets);
    for extension in tree.members_of("extensions") {
        let path = extension.value.get("shown_by").and_then(Node::as_name);
        let unknown = path.filter(|path| registry.current().entry_at(path).is_none());
        names.expect(unknown, "entry", &Known::default());
        for requirement in extension.value.items_of("requires") {
            names.of_requirement(requirement, registry);
        }
    }
    if let Some(core) = tree.get("core") {
        names.of_core(core, registry);
    }
    names.findings
}

type Known<'a> = HashSet<&'a str>;

impl Names<'_> {
    fn expect(&mut self, names: impl IntoIterator<Item = Name>, noun: &str, known: &Known) {
        for name in names {
            if !known.contains(name.as_str()) && !self.built_in.contains(name.as_str()) {
                let wants_help = self.findings.len() < limits::SUGGESTIONS;
                let help = did_you_mean(&name, known.iter().copied().filter(|_| wants_help));
                let help = help.unwrap_or("correct the name, or delete it".into());
                let what = format!("the {noun} `{}`", clip(&name));
                let message =
                    format!("the manifest names {what}, which the registry does not have");
                self.findings.push(unused(&name, message).help(help));
            }
        }
    }

    fn of_requirement(&mut self, requirement: &Node, registry: &Registry) {
        let capabilities = registry.current().capabilities.all().iter();
        let mut known: Known = capabilities
            .flat_map(Entry::names)
            .map(Name::as_str)
            .collect();
        self.expect(names_in(requirement.get("if")), "capability", &known);
        known.extend(registry.offered_extensions().into_keys());
        let mut choices = names_in(requirement.get("one_of"));
        choices.retain(|name| Version::parse(name).is_none());
        self.expect(choices, "extension or capability", &known);
    }

    /// `units` has the set as it is in each edition.
    fn of_set(&mut self, facts: &Node, units: Vec<&Unit>) {
        let Some(set) = units.first().and_then(|unit| unit.set()) else {
            return;
        };
        let entries = units.iter().flat_map(|unit| unit.merged.entries());
        let entries = entries.flat_map(Entry::names).map(Name::as_str).collect();
        self.expect(names_in(facts.get("names")), "entry", &entries);
        if let Some(node) = facts
            .get("namespace")
            .filter(|_| set.style != Style::Namespaced)
        {
            let message = "`namespace` has no effect unless `style` is `namespaced`";
            let finding = unused(&node.span.name("namespace"), message);
            self.findings
                .push(finding.help("state that style, or delete it"));
        }
    }

    fn of_core(&mut self, facts: &Node, registry: &Registry) {
        let core = &registry.current().core().merged;
        let kinds: Known = core.kinds.iter().map(Kind::name).collect();
        let instructions: Known = core.instructions.names().map(Name::as_str).collect();
        let tables = core.tables().filter(|(of, _)| !of.is_instructions());
        let qualified = tables.flat_map(|(of, table)| table.names().map(move |it| of.qualify(it)));
        let qualified = Vec::from_iter(qualified);
        let enumerants: Known = qualified.iter().map(String::as_str).collect();
        let entries = &instructions | &enumerants;
        for (key, noun, known) in [
            ("rust_names", "enumerant", &enumerants),
            ("float_encodings", "enumerant", &enumerants),
            ("needs_no_capability", "entry", &entries),
            ("needs_no_version", "entry", &entries),
            ("rust_prefixed", "kind", &kinds),
            ("enum_order", "kind", &kinds),
            ("literals", "kind", &kinds),
            ("roles", "instruction", &instructions),
        ] {
            self.expect(names_in(facts.get(key)), noun, known);
        }

        // These two may name a part of a set too.
        let edition = registry.current();
        let mut misplaced = names_in(facts.get("misplaced_ids"));
        misplaced.retain(|path| edition.entry_at(path).is_none());
        self.expect(misplaced, "entry", &Known::default());
        let paths = edition
            .lists()
            .filter_map(|list| Some(format!("{}{}", list.unit.scope, list.kind_name()?)));
        let paths = Vec::from_iter(paths);
        let paths = paths.iter().map(String::as_str).collect();
        self.expect(names_in(facts.get("plain_kinds")), "kind", &paths);

        if registry.input.base.reservations.is_some() {
            let spaces = registry.reservations.spaces.keys().map(String::as_str);
            self.expect(
                names_in(facts.get("spaces")),
                "spir-v.xml type",
                &spaces.collect(),
            );
        }
        for space in facts.members_of("spaces") {
            self.expect(space.value.as_name(), "kind", &kinds);
        }

        let mut selectable = &instructions | &kinds;
        let classes = core.instructions.iter().flat_map(|entry| &entry.class);
        selectable.extend(classes.chain(&core.classes).map(Name::as_str));
        let predicates = ["predicates", "rust_predicates"].map(|key| facts.members_of(key));
        for predicate in predicates.into_iter().flatten() {
            let mut selectors = names_in(Some(&predicate.value));
            selectors.retain(|it| !core.instructions.iter().any(|entry| selects(it, entry)));
            self.expect(selectors, "class or instruction", &selectable);
        }
    }
}
