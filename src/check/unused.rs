//! Files, keys and names that were given and have no effect.

use foldhash::HashSet;

use super::Checker;
use crate::base::source::{FileId, Name, Span};
use crate::base::text::{clip, nearest};
use crate::diagnostic::catalogue::{MISNAMED_FILE, UNUSED_INPUT};
use crate::diagnostic::{Finding, Scope};
use crate::json::{self, Node};
use crate::model::grammar::{Entry, Version};
use crate::model::input::{Layer, PassedOver, Reason};
use crate::model::manifest::PARTS_FOLDER;
use crate::model::manifest::{Style, selects};
use crate::model::registry::{List, Registry, Unit};

pub fn check(checker: &mut Checker) {
    let registry = checker.registry;
    let input = &registry.input;
    let files = input.layers().flat_map(|layer| &layer.passed_over);
    checker.report_all(files.map(|file| passed_over(registry, *file)));
    for overlay in &input.overlays {
        checker.report_all(overlay_files(registry, overlay));
    }
    for file in input.layers().flat_map(Layer::manifests) {
        if Some(file) != input.base.manifest {
            checker.report_all(misplaced_keys(registry, file));
        }
    }
    if checker.earlier.has_errors() {
        return;
    }
    for (_, unit) in registry.units() {
        checker.report_all(fragment_keys(unit));
    }
    for file in input.layers().flat_map(|layer| layer.manifests()) {
        checker.report_all(manifest_names(registry, file));
    }
}

fn passed_over(registry: &Registry, PassedOver { file, reason }: PassedOver) -> Finding {
    let source = &registry.sources[file];
    let name = source
        .name
        .trim_end_matches(['/', '\\'])
        .rsplit(['/', '\\'])
        .next()
        .unwrap_or_default();
    let (rule, what, help) = match reason {
        Reason::Misnamed => (
            &MISNAMED_FILE,
            "is not read, since it is not named as a grammar",
            "rename it to extinst.<set>.grammar.json, or to spir-v.xml",
        ),
        Reason::Misplaced => (
            &UNUSED_INPUT,
            "is not read, since no input is looked for there",
            "move it beside the other files of its sort",
        ),
        Reason::EmptyOverlay => (
            &UNUSED_INPUT,
            "is an overlay with no grammar, registry.json or spir-v.xml",
            "if it is a submodule, fetch it: without it, `generate` drops its entries",
        ),
    };
    rule.at(source.char_at(0), format!("{name} {what}"))
        .entry(Scope::default().other(name))
        .help(help)
}

fn unused(span: Span, name: &str, message: String) -> Finding {
    UNUSED_INPUT
        .at(span, message)
        .entry(Scope::default().other(name))
}

fn overlay_files(registry: &Registry, overlay: &Layer) -> Vec<Finding> {
    let mut findings = Vec::new();
    if let (Some(file), None) = (overlay.reservations, registry.input.base.reservations) {
        let message =
            "the overlay's spir-v.xml is in no output, since the registry has none".to_owned();
        findings.push(
            unused(registry.sources[file].char_at(0), "spir-v.xml", message)
                .help("give the registry one"),
        );
    }
    findings
}

/// The keys that count only in the registry's own registry.json.
fn misplaced_keys(registry: &Registry, file: FileId) -> Vec<Finding> {
    let tree = json::parse(&registry.sources[file]).unwrap_or(Node::object());
    let is_misplaced = |key: &str| ["generate", "specs", "faults_at_adoption"].contains(&key);
    let members = tree.members().iter().filter(|it| is_misplaced(&it.key));
    let findings = members.map(|member| {
        let message = format!(
            "`{}` has no effect in an overlay's manifest, or in {PARTS_FOLDER}",
            member.key
        );
        unused(member.key_span, &member.key, message).help("move it to the registry's manifest")
    });
    findings.collect()
}

/// What a fragment says of the grammar or of a kind, and upstream says otherwise.
fn fragment_keys(unit: &Unit) -> Vec<Finding> {
    let (merged, mut findings) = (&unit.merged, Vec::new());
    let mut report = |span: Span, key: &str| {
        let finding = UNUSED_INPUT.at(
            span,
            format!("an overlay cannot change `{key}`, so this has no effect"),
        );
        findings.push(finding.entry(unit.scope.other(key)).help("delete it"));
    };
    for fragment in &unit.files[1..] {
        for (key, stated, used) in [
            ("magic_number", fragment.magic_number, merged.magic_number),
            (
                "major_version",
                fragment.major_version,
                merged.major_version,
            ),
            (
                "minor_version",
                fragment.minor_version,
                merged.minor_version,
            ),
        ] {
            if let Some(stated) = stated
                && used.is_none_or(|used| used.value != stated.value)
            {
                report(stated.span, key);
            }
        }

        for kind in fragment.kinds.iter().filter(|kind| !kind.bases.is_empty()) {
            let used = unit
                .kind(&kind.name)
                .into_iter()
                .flat_map(|it| &it.bases)
                .map(Name::as_str);
            if !used.eq(kind.bases.iter().map(Name::as_str)) {
                report(kind.bases[0].span, "bases");
            }
        }
    }
    findings
}

/// Looks for the names that a manifest gives, and that stand for nothing.
struct Names<'a> {
    /// A manifest may repeat the built-in facts, which name what only other releases have.
    built_in: HashSet<&'a str>,
    findings: Vec<Finding>,
}

fn manifest_names(registry: &Registry, file: FileId) -> Vec<Finding> {
    let parse = |file: FileId| json::parse(&registry.sources[file]).unwrap_or(Node::object());
    let (tree, facts) = (parse(file), parse(registry.input.facts.file));
    let mut names = Names {
        built_in: HashSet::default(),
        findings: Vec::new(),
    };
    names.learn(&facts);
    let set_names: HashSet<&str> = registry
        .units()
        .filter_map(|(_, unit)| unit.scope.set())
        .collect();
    for set in tree.members_of("sets") {
        names.expect(set.key_span, &set.key, "set", &set_names);
        let units: Vec<&Unit> = registry
            .units()
            .map(|(_, unit)| unit)
            .filter(|unit| unit.scope.set() == Some(&set.key))
            .collect();
        if !units.is_empty() {
            names.of_set(&set.value, &units);
        }
    }
    names.expect_each(tree.items_of("hand_kept_sets"), "set", &set_names);
    for extension in tree.members_of("extensions") {
        if let Some(path) = extension.value.get("shown_by").and_then(Node::as_name)
            && registry.current().entry_at(&path).is_none()
        {
            names.expect(path.span, &path, "entry", &HashSet::default());
        }
        for requirement in extension.value.items_of("requires") {
            names.of_requirement(requirement, registry);
        }
    }
    if let Some(core) = tree.get("core") {
        names.of_core(core, registry);
    }
    names.findings
}

fn entry_names<'a>(list: List<'a>) -> impl Iterator<Item = &'a str> {
    list.table
        .entries
        .iter()
        .flat_map(Entry::names)
        .map(Name::as_str)
}

impl<'a> Names<'a> {
    fn learn(&mut self, node: &'a Node) {
        self.built_in.extend(node.as_str());
        for member in node.members() {
            self.built_in.insert(&member.key);
            self.learn(&member.value);
        }
        for item in node.items() {
            self.learn(item);
        }
    }

    fn expect(&mut self, span: Span, name: &str, noun: &str, known: &HashSet<&str>) {
        /// Looking for near misses takes time in proportion to the registry.
        const MOST_SUGGESTIONS: usize = 20;
        if known.contains(name) || self.built_in.contains(name) {
            return;
        }
        let near = if self.findings.len() < MOST_SUGGESTIONS {
            nearest(name, known.iter().copied())
        } else {
            None
        };
        let help = near.map_or("correct the name, or delete it".to_owned(), |near| {
            format!("did you mean `{near}`?")
        });
        let message = format!(
            "the manifest names the {noun} `{}`, which the registry does not have",
            clip(name)
        );
        self.findings.push(unused(span, name, message).help(help));
    }

    fn expect_each(&mut self, strings: &[Node], noun: &str, known: &HashSet<&str>) {
        for node in strings {
            self.expect(node.span, node.as_str().unwrap_or_default(), noun, known);
        }
    }

    fn of_requirement(&mut self, requirement: &Node, registry: &Registry) {
        let core = registry.current().core().merged_lists();
        let mut known: HashSet<&str> = core
            .filter(|list| list.is_capabilities())
            .flat_map(entry_names)
            .collect();
        self.expect_each(requirement.items_of("if"), "capability", &known);
        let offered = registry.offered_extensions();
        known.extend(offered.keys().copied());
        for name in requirement
            .items_of("one_of")
            .iter()
            .filter_map(Node::as_name)
        {
            if Version::parse(&name).is_none() {
                self.expect(name.span, &name, "extension or capability", &known);
            }
        }
    }

    fn of_set(&mut self, facts: &Node, units: &[&Unit]) {
        let entries = units
            .iter()
            .flat_map(|unit| unit.merged_lists())
            .flat_map(entry_names)
            .collect();
        for member in facts.members_of("names") {
            self.expect(member.key_span, &member.key, "entry", &entries);
        }
        if let Some(namespace) = facts.get("namespace")
            && units[0]
                .set()
                .is_some_and(|set| set.style != Style::Namespaced)
        {
            let message = "`namespace` has no effect unless `style` is `namespaced`".to_owned();
            self.findings.push(
                unused(namespace.span, "namespace", message).help("state that style, or delete it"),
            );
        }
    }

    fn of_core(&mut self, facts: &Node, registry: &Registry) {
        let core = registry.current().core();
        let kinds: HashSet<&str> = core
            .merged
            .kinds
            .iter()
            .map(|kind| kind.name.as_str())
            .collect();
        let enumerants: Vec<String> = core
            .merged_lists()
            .filter(|list| !list.of.is_instructions())
            .flat_map(|list| entry_names(list).map(move |name| list.show(name)))
            .collect();
        let enumerants: HashSet<&str> = enumerants.iter().map(String::as_str).collect();
        for member in facts.members_of("rust_names") {
            self.expect(member.key_span, &member.key, "enumerant", &enumerants);
        }
        for member in facts.members_of("float_encodings") {
            self.expect(member.key_span, &member.key, "enumerant", &enumerants);
        }
        let entries = enumerants.iter().copied();
        let entries = entries.chain(entry_names(core.instructions())).collect();
        for member in facts.members_of("needs_no_capability") {
            self.expect(member.key_span, &member.key, "entry", &entries);
        }
        self.expect_each(facts.items_of("needs_no_version"), "entry", &entries);
        self.expect_each(facts.items_of("rust_prefixed"), "kind", &kinds);
        let spaces = registry
            .reservations
            .spaces
            .keys()
            .map(String::as_str)
            .collect();
        for member in facts.members_of("spaces") {
            if registry.input.base.reservations.is_some() {
                self.expect(member.key_span, &member.key, "spir-v.xml type", &spaces);
            }
            self.expect_each(std::slice::from_ref(&member.value), "kind", &kinds);
        }
        self.expect_each(facts.items_of("enum_order"), "kind", &kinds);
        for member in facts.members_of("literals") {
            self.expect(member.key_span, &member.key, "kind", &kinds);
        }
        self.of_instructions(facts, core, kinds);
    }

    fn of_instructions<'u>(&mut self, facts: &Node, core: &'u Unit, kinds: HashSet<&'u str>) {
        let mut known: HashSet<&str> = entry_names(core.instructions()).collect();
        for member in facts.members_of("roles") {
            self.expect(member.key_span, &member.key, "instruction", &known);
        }
        let instructions = &core.merged.instructions.entries;
        let classes = instructions.iter().filter_map(|entry| entry.class.as_ref());
        known.extend(
            classes
                .chain(&core.merged.classes)
                .map(Name::as_str)
                .chain(kinds),
        );
        for member in facts
            .members_of("predicates")
            .iter()
            .chain(facts.members_of("rust_predicates"))
        {
            for node in member.value.items() {
                let selector = node.as_str().unwrap_or_default();
                if !instructions.iter().any(|entry| selects(selector, entry)) {
                    self.expect(node.span, selector, "class or instruction", &known);
                }
            }
        }
    }
}
