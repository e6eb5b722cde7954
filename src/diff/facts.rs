//! Changes to what holds for a whole grammar, or for the whole registry.

use std::collections::BTreeSet;

use serde_json::Value;

use super::change::Topic;
use super::{Change, Side};

use crate::base::source::{Name, Span};
use crate::base::text::{clip, join};
use crate::diagnostic::catalogue::*;
use crate::diagnostic::{EntryPath, Rule, Scope};
use crate::model::grammar::Grammar;
use crate::model::manifest::{Set, VERSION_MARK};
use crate::model::registry::{Edition, Registry, Unit, history};

/// The changes to the facts of one grammar, or of the manifest.
struct Changes {
    owner: EntryPath,
    found: Vec<Change<'static>>,
}

impl Changes {
    fn compare(
        &mut self,
        topic: Topic,
        rule: &'static Rule,
        noun: &str,
        span: Span,
        [old, new]: [String; 2],
    ) {
        if old == new {
            return;
        }
        let (before, after) = (clip(&old), clip(&new));
        let message = format!(
            "the {noun} of {} changed from {before} to {after}",
            self.owner
        );
        let mut finding = rule
            .at(span, message)
            .entry(self.owner.clone())
            .names(Some(&old), Some(&new));
        finding.detail.values = Some([old, new]);
        self.found.push(topic.change(finding));
    }

    /// Compares JSON key by key, so that a key that is added to the manifest is compared too.
    fn compare_keys(
        &mut self,
        key: &str,
        span: Span,
        [old, new]: [&Value; 2],
        rule_of: fn(&str, [&Value; 2]) -> &'static Rule,
    ) {
        if !(old.is_object() || new.is_object()) {
            let spell = |value: &Value| {
                if value.is_null() {
                    "nothing".to_owned()
                } else {
                    value.to_string()
                }
            };
            self.compare(
                Topic::Manifest,
                rule_of(key, [old, new]),
                &format!("`{key}`"),
                span,
                [old, new].map(spell),
            );
            return;
        }
        let keys: BTreeSet<&String> = [old, new]
            .into_iter()
            .filter_map(Value::as_object)
            .flat_map(|object| object.keys())
            .collect();
        for inner in keys {
            let path = if key.is_empty() {
                inner.clone()
            } else {
                format!("{key}.{inner}")
            };
            self.compare_keys(&path, span, [&old[inner], &new[inner]], rule_of);
        }
    }
}

pub fn of_file(old: &Unit, new: &Unit) -> Vec<Change<'static>> {
    let mut changes = Changes {
        owner: new.scope.whole(),
        found: Vec::new(),
    };
    let grammars = [&old.merged, &new.merged];
    let is_lowered = version_numbers(&new.merged) < version_numbers(&old.merged);
    let (topic, rule) = match is_lowered {
        true => (Topic::Other, &VERSION_LOWERED),
        false => (Topic::HigherVersion, &VERSION_CHANGED),
    };
    changes.compare(
        topic,
        rule,
        "version",
        version_span(&new.merged),
        grammars.map(spell_version),
    );
    if let (Some(before), Some(after)) = (old.set(), new.set()) {
        changes.identity([before, after], grammars);
    }
    changes.top_level_keys(grammars, new.is_core());
    changes.found
}

impl Changes {
    /// The names by which files, code and modules find a set.
    fn identity(&mut self, sets: [&Set; 2], [old, new]: [&Grammar; 2]) {
        let [before, after] = sets;
        let span = after.span.unwrap_or(new.head());
        let header = |set: &Set| format!("{} (prefix {})", set.header, set.prefix);
        self.compare(
            Topic::Other,
            &SET_ADDED,
            "file name",
            new.head(),
            sets.map(|set| set.name.clone()),
        );
        self.compare(
            Topic::Manifest,
            &HEADER_CHANGED,
            "header",
            span,
            sets.map(header),
        );

        if before.import != after.import {
            let patterns = sets.map(|set| set.import.clone());
            self.compare(
                Topic::Manifest,
                &IMPORT_CHANGED,
                "import string",
                span,
                patterns,
            );
        } else if let Some(lost) = lost_version((before, old), (after, new)) {
            let successor = match new.import_version() {
                current if current == lost => "none".to_owned(),
                current => after.import_string(current),
            };
            let strings = [after.import_string(lost), successor];
            self.compare(
                Topic::Manifest,
                &IMPORT_CHANGED,
                "import string",
                version_span(new),
                strings,
            );
        }
    }

    fn top_level_keys(&mut self, grammars: [&Grammar; 2], is_core: bool) {
        let head = grammars[1].head();
        let magic = |grammar: &Grammar| match grammar.magic_number {
            Some(magic) => format!("{:#010x}", magic.value),
            None => "none".to_owned(),
        };
        let rule = if is_core {
            &IDENTITY_CHANGED
        } else {
            &FACT_CHANGED
        };
        let span = grammars[1].magic_number.map_or(head, |magic| magic.span);
        self.compare(
            Topic::Other,
            rule,
            "magic number",
            span,
            grammars.map(magic),
        );
        let [before, after] =
            grammars.map(|grammar| BTreeSet::from_iter(grammar.classes.iter().map(Name::as_str)));
        // The oldest dialect has no classes.
        if !is_core || !(before.is_empty() || after.is_empty()) {
            let only =
                [&before - &after, &after - &before].map(|tags| format!("[{}]", join(tags, ", ")));
            let topic = match before.is_subset(&after) {
                true => Topic::NewClasses,
                false => Topic::Other,
            };
            self.compare(topic, &FACT_CHANGED, "classes", head, only);
        }
    }
}

fn version_span(grammar: &Grammar) -> Span {
    grammar
        .revision
        .or(grammar.version)
        .map_or(grammar.head(), |number| number.span)
}

/// A version whose import string was known, and no longer is.
fn lost_version(old: (&Set, &Grammar), new: (&Set, &Grammar)) -> Option<u32> {
    let range = |(set, grammar): (&Set, &Grammar)| {
        let current = grammar.import_version();
        set.rolling
            .as_ref()
            .map_or(current, |rolling| rolling.first.min(current))..=current
    };
    let is_known = |side: (&Set, &Grammar), version: &u32| match &side.0.rolling {
        Some(rolling) if rolling.mapped.contains_key(version) => true,
        Some(rolling) if rolling.outside.contains(version) => false,
        _ => range(side).contains(version),
    };
    if !new.0.import.ends_with(VERSION_MARK) {
        return None;
    }
    // What is lost lies at an edge of one of the ranges, or is named by one of the records.
    let (before, after) = (range(old), range(new));
    let edges = [
        *before.end(),
        *before.start(),
        after.start().saturating_sub(1),
        after.end().saturating_add(1),
    ];
    let records = old.0.rolling.iter().chain(&new.0.rolling);
    let named =
        records.flat_map(|rolling| rolling.outside.iter().chain(rolling.mapped.keys()).copied());
    edges
        .into_iter()
        .chain(named)
        .find(|version| is_known(old, version) && !is_known(new, version))
}

/// All facts of a set, as a manifest states them. A rolling set's record is made complete.
pub fn set_facts(edition: &Edition, unit: &Unit) -> Value {
    let mut set = unit.set().cloned();
    if let Some(rolling) = set.as_mut().and_then(|set| set.rolling.as_mut()) {
        rolling.added = history::record(&history::arrivals(edition, unit));
    }
    serde_json::to_value(set).unwrap_or_default()
}

/// The facts that no other change reports.
pub fn of_set(old: (&Edition, &Unit), new: (&Edition, &Unit)) -> Vec<Change<'static>> {
    let Some(set) = new.1.set() else {
        return Vec::new();
    };
    let mut changes = Changes {
        owner: new.1.scope.whole(),
        found: Vec::new(),
    };
    let [old_facts, new_facts] = [old, new].map(|(edition, unit)| {
        let mut facts = set_facts(edition, unit);
        for key in ["import", "header", "prefix"] {
            facts[key] = Value::Null;
        }
        facts
    });
    let span = set.span.unwrap_or(new.1.merged.head());
    changes.compare_keys("", span, [&old_facts, &new_facts], |_, _| &FACT_CHANGED);
    changes.found
}

pub fn of_manifest(old: Side, registry: &Registry) -> Vec<Change<'static>> {
    let new = Side::from(registry);
    let core = &registry.current().core().merged;
    let span = registry
        .input
        .base
        .manifest
        .map_or(core.head(), |file| registry.sources[file].span(0..0));
    let mut changes = Changes {
        owner: Scope::default().whole(),
        found: Vec::new(),
    };
    let manifests = [old.manifest, new.manifest];
    let [before, after] = manifests.map(|manifest| serde_json::json!(manifest.core));
    changes.compare_keys("", span, [&before, &after], |_, _| &FACT_CHANGED);

    changes.owner = Scope::default().other("registry.json");
    let releases = manifests.map(|manifest| manifest.named_release());
    // The outputs state the release, so a project's loss of it is a change too.
    if (old.is_project && new.is_project) || releases.iter().all(Option::is_some) {
        let names = releases.map(|release| release.unwrap_or("none").to_owned());
        changes.compare(Topic::Manifest, &VERSION_CHANGED, "release", span, names);
    }
    if old.is_project && new.is_project {
        let [before, after] =
            manifests.map(|manifest| serde_json::to_value(&manifest.generate).unwrap_or_default());
        changes.compare_keys("generate", span, [&before, &after], rule_of_default);
    }
    changes.found
}

/// The defaults of `generate` decide which files there are, where, and what the crate is called.
fn rule_of_default(key: &str, [old, new]: [&Value; 2]) -> &'static Rule {
    let items = |list: &Value| list.as_array().cloned().unwrap_or_default();
    let (before, after) = (items(old), items(new));
    let keeps_names = match key.trim_start_matches("generate.") {
        "crate_version" | "overlays" | "keep" => true,
        "also" => before.iter().all(|path| after.contains(path)),
        "templates" => old.is_null(),
        // An empty list stands for all.
        "targets" => {
            after.is_empty()
                || (!before.is_empty() && before.iter().all(|target| after.contains(target)))
        }
        _ => *new == Value::Bool(true),
    };
    if keeps_names {
        &FACT_CHANGED
    } else {
        &IDENTITY_CHANGED
    }
}

fn version_numbers(grammar: &Grammar) -> [Option<u32>; 4] {
    [
        grammar.major_version,
        grammar.minor_version,
        grammar.version,
        grammar.revision,
    ]
    .map(|number| Some(number?.value))
}

fn spell_version(grammar: &Grammar) -> String {
    let numbers = [
        grammar.major_version,
        grammar.minor_version,
        grammar.version,
    ];
    match (
        join(numbers.into_iter().flatten(), ".").as_str(),
        grammar.revision,
    ) {
        ("", None) => "none".to_owned(),
        ("", Some(revision)) => format!("revision {revision}"),
        (version, None) => version.to_owned(),
        (version, Some(revision)) => format!("{version} revision {revision}"),
    }
}
