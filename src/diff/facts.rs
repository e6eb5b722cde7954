//! Changes to what holds for a whole grammar, or for the whole registry.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::change::Topic;
use super::{Change, Side};
use crate::base::source::{Name, Span};
use crate::base::text::{clip, join};
use crate::diagnostic::catalogue::*;
use crate::diagnostic::{EntryPath, Rule};
use crate::model::grammar::Grammar;
use crate::model::manifest::{Set, VERSION_MARK};
use crate::model::registry::{Edition, Registry, Unit, history};

/// Where the facts that are being compared belong, and where their findings point.
struct Facts {
    owner: EntryPath,
    topic: Topic,
    span: Span,
}

impl Facts {
    fn of(unit: &Unit, topic: Topic, span: Span) -> Self {
        let owner = unit.scope.whole();
        Self { owner, topic, span }
    }

    fn compare<'a>(
        &self,
        rule: &'static Rule,
        noun: &str,
        values: [String; 2],
    ) -> Option<Change<'a>> {
        let ([old, new], owner) = (&values, &self.owner);
        if old == new {
            return None;
        }
        let (before, after) = (clip(old), clip(new));
        let message = format!("the {noun} of {owner} changed from {before} to {after}");
        let finding = rule.at(self.span, message).entry(owner.clone());
        let finding = finding.names(Some(old), Some(new));
        Some(self.topic.change(finding.values(values)))
    }

    /// Compares JSON key by key, so that a key that is added to the manifest is compared too.
    fn compare_keys<'a>(&self, path: &[&str], values: [&Value; 2]) -> Vec<Change<'a>> {
        if !values.iter().any(|value| value.is_object()) {
            let spell = |value: &Value| match value {
                Value::Null => "nothing".to_owned(),
                value => value.to_string(),
            };
            let (rule, noun) = (rule_of(path, values), format!("`{}`", path.join(".")));
            return Vec::from_iter(self.compare(rule, &noun, values.map(spell)));
        }
        let objects = values.into_iter().filter_map(Value::as_object);
        let keys = BTreeSet::from_iter(objects.flat_map(|object| object.keys()));
        let within = |key: &String| {
            self.compare_keys(&[path, &[key]].concat(), values.map(|value| &value[key]))
        };
        keys.into_iter().flat_map(within).collect()
    }
}

pub fn of_unit<'a>(editions: [&Edition; 2], units @ [old, new]: [&Unit; 2]) -> Vec<Change<'a>> {
    let mut changes = Vec::from_iter(version(units));
    if let (Some(before), Some(after)) = (old.set(), new.set()) {
        changes.extend(identity(units, [before, after]).into_iter().flatten());
    }
    changes.extend(magic_number(units));
    changes.extend(classes(units));
    if !new.is_core() {
        let mut facts = [0, 1].map(|side| set_facts(editions[side], units[side]));
        // `identity` has compared these.
        for key in ["import", "header", "prefix"] {
            facts.iter_mut().for_each(|it| it[key] = Value::Null);
        }
        let manifest = Facts::of(new, Topic::Manifest, new.facts_span());
        changes.extend(manifest.compare_keys(&[], facts.each_ref()));
    }
    changes
}

fn version<'a>(units @ [old, new]: [&Unit; 2]) -> Option<Change<'a>> {
    let numbers = |unit: &Unit| unit.merged.version_keys().map(|(_, it)| Some(it?.value));
    let (topic, rule) = match numbers(new) < numbers(old) {
        true => (Topic::Other, &VERSION_LOWERED),
        false => (Topic::HigherVersion, &VERSION_CHANGED),
    };
    let spell = |unit: &Unit| {
        let [version @ .., revision] = numbers(unit);
        match (join(version.iter().flatten(), ".").as_str(), revision) {
            ("", None) => "none".to_owned(),
            ("", Some(revision)) => format!("revision {revision}"),
            (version, None) => version.to_owned(),
            (version, Some(revision)) => format!("{version} revision {revision}"),
        }
    };
    Facts::of(new, topic, version_span(new)).compare(rule, "version", units.map(spell))
}

fn version_span(unit: &Unit) -> Span {
    let stated = unit.merged.revision.or(unit.merged.version);
    stated.map_or(unit.merged.head(), |number| number.span)
}

/// The names by which files, code and modules find a set.
fn identity<'a>([old, new]: [&Unit; 2], sets: [&Set; 2]) -> [Option<Change<'a>>; 3] {
    let file = Facts::of(new, Topic::Other, new.merged.head());
    let mut manifest = Facts::of(new, Topic::Manifest, new.facts_span());
    let file_name = file.compare(&SET_ADDED, "file name", sets.map(|set| set.name.clone()));
    let headers = sets.map(|set| format!("{} (prefix {})", set.header, set.prefix));
    let header = manifest.compare(&HEADER_CHANGED, "header", headers);

    let mut imports = sets.map(|set| set.import.clone());
    if imports[0] == imports[1]
        && let Some(lost) = lost_version((sets[0], &old.merged), (sets[1], &new.merged))
    {
        let successor = match new.merged.import_version() {
            current if current == lost => "none".to_owned(),
            current => sets[1].import_string(current),
        };
        imports = [sets[1].import_string(lost), successor];
        manifest.span = version_span(new);
    }
    let import = manifest.compare(&IMPORT_CHANGED, "import string", imports);
    [file_name, header, import]
}

fn magic_number<'a>(units @ [_, new]: [&Unit; 2]) -> Option<Change<'a>> {
    let spell = |unit: &Unit| match unit.merged.magic_number {
        Some(magic) => format!("{:#010x}", magic.value),
        None => "none".to_owned(),
    };
    let rule = match new.is_core() {
        true => &IDENTITY_CHANGED,
        false => &FACT_CHANGED,
    };
    let magic = new.merged.magic_number;
    let span = magic.map_or(new.merged.head(), |magic| magic.span);
    Facts::of(new, Topic::Other, span).compare(rule, "magic number", units.map(spell))
}

fn classes<'a>(units @ [_, new]: [&Unit; 2]) -> Option<Change<'a>> {
    let [before, after] =
        units.map(|unit| BTreeSet::from_iter(unit.merged.classes.iter().map(Name::as_str)));
    // The oldest dialect has no classes.
    if new.is_core() && (before.is_empty() || after.is_empty()) {
        return None;
    }
    let topic = match before.is_subset(&after) {
        true => Topic::NewClasses,
        false => Topic::Other,
    };
    let only = [&before - &after, &after - &before].map(|tags| format!("[{}]", join(tags, ", ")));
    Facts::of(new, topic, new.merged.head()).compare(&FACT_CHANGED, "classes", only)
}

/// A version whose import string was known, and no longer is.
fn lost_version(old: (&Set, &Grammar), new: (&Set, &Grammar)) -> Option<u32> {
    let range = |(set, grammar): (&Set, &Grammar)| {
        let current = grammar.import_version();
        let first = set.rolling.as_ref().map_or(current, |it| it.first);
        first.min(current)..=current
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
    let mut candidates = edges.into_iter().chain(named);
    candidates.find(|version| is_known(old, version) && !is_known(new, version))
}

/// All facts of a set, as a manifest states them. A rolling set's record is made complete.
pub fn set_facts(edition: &Edition, unit: &Unit) -> Value {
    let mut set = unit.set().cloned();
    if let Some(rolling) = set.as_mut().and_then(|set| set.rolling.as_mut()) {
        rolling.added = history::record(&history::arrivals(edition, unit));
    }
    serde_json::to_value(set).unwrap_or_default()
}

pub fn of_manifest<'a>(old: Side, registry: &Registry) -> Vec<Change<'a>> {
    let (new, core) = (Side::from(registry), registry.current().core());
    let mut facts = Facts::of(core, Topic::Manifest, registry.manifest_head().at_start());
    let manifests = [old.manifest, new.manifest];
    let mut changes = facts.compare_keys(&[], manifests.map(|it| json!(it.core)).each_ref());

    facts.owner = core.scope.other("registry.json");
    let are_projects = old.is_project && new.is_project;
    let releases = manifests.map(|manifest| manifest.named_release());
    // The outputs state the release, so a project's loss of it is a change too.
    if are_projects || releases.iter().all(Option::is_some) {
        let names = releases.map(|release| release.unwrap_or("none").to_owned());
        changes.extend(facts.compare(&VERSION_CHANGED, "release", names));
    }
    if are_projects {
        let defaults = manifests.map(|it| serde_json::to_value(&it.generate).unwrap_or_default());
        changes.extend(facts.compare_keys(&["generate"], defaults.each_ref()));
    }
    changes
}

/// The rule for a change to the fact at `path`. The defaults under `generate` decide which files
/// there are, where they are and what the crate is called, so a change to one of them can break a
/// build.
fn rule_of(path: &[&str], [old, new]: [&Value; 2]) -> &'static Rule {
    let ["generate", key] = path else {
        return &FACT_CHANGED;
    };
    let items = |list: &Value| list.as_array().cloned().unwrap_or_default();
    let (before, after) = (items(old), items(new));
    let keeps_names = match *key {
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
