//! Reads every format.

use foldhash::{HashMap, HashSet};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::record;

use crate::base::source::Source;
use crate::diagnostic::Scope;
use crate::diagnostic::catalogue::INVALID_MANIFEST;
use crate::diagnostic::{Finding, GrammarOf};
use crate::diff::{Side, set_facts};
use crate::json::{self, Node};
use crate::model::grammar::{self, Damage, Grammar, Role};
use crate::model::manifest::{CoreFacts, Manifest, check_format};
use crate::model::registry::merge::merge;
use crate::model::registry::{Edition, Registry, Unit};
use crate::model::reservations::{Block, Reservations};

/// What a lock file holds. What an older spvreg did not record is filled in from the registry.
pub struct Lock {
    pub digest: String,
    /// The parts that were filled in, and so cannot differ.
    pub not_compared: Vec<String>,
    editions: Vec<Edition>,
    manifest: Manifest,
    reservations: Reservations,
}

impl<'a> From<&'a Lock> for Side<'a> {
    fn from(lock: &'a Lock) -> Self {
        Self {
            editions: &lock.editions,
            manifest: &lock.manifest,
            reservations: &lock.reservations,
            is_project: true,
            kept: &[],
        }
    }
}

/// `today` is the registry that the lock file is to be compared with.
pub fn read(source: &Source, today: &Registry) -> Result<Lock, Finding> {
    let tree = json::parse(source)?;
    let is_format_1 = check_format(&tree, "lock file", record::FORMAT)? == 1;
    let (mut facts, mut not_compared) = (record::manifest(today), Vec::new());
    let mut reservations = today.reservations.clone();
    let mut is_early = is_format_1;
    if is_format_1 {
        not_compared.push("the manifest, spir-v.xml and most facts of the sets".to_owned());
    } else {
        let stored: Map<String, Value> = typed(source, member(&tree, "manifest")?)?;
        is_early = !stored.contains_key("extensions");
        facts = completed(stored, &facts, is_early, &mut not_compared);
        reservations = self::reservations(source, member(&tree, "reservations")?)?;
    }
    let fault = |error: serde_json::Error| damaged(&tree, &format!("is damaged: {error}"));
    let mut manifest: Manifest = serde_json::from_value(facts).map_err(fault)?;
    let mut editions: Vec<(String, Vec<Unit>)> = Vec::new();
    for record in member(&tree, "grammars")?.items() {
        let name = text(record, "edition")?;
        let set = record.get("set").map(|_| text(record, "set")).transpose()?;
        let scope = Unit::scope_of(&name, set.map_or(GrammarOf::Core, GrammarOf::Set));
        let twin = today.units().find(|(_, unit)| unit.scope == scope);
        if let Some(set) = scope.set() {
            let now = twin.map_or(json!({}), |(edition, unit)| set_facts(edition, unit));
            let facts = facts_of_set(source, record, now, is_format_1, is_early)?;
            manifest.sets.insert(
                set.to_owned(),
                serde_json::from_value(facts).map_err(fault)?,
            );
        }
        let mut grammar = grammar(record, &scope)?;
        if let Some((_, twin)) = twin.filter(|_| is_format_1) {
            complete_grammar(&mut grammar, twin);
        }
        let unit = Unit::new(scope.of.map(|set| manifest.set(set)), scope, grammar);
        match editions.last_mut().filter(|(last, _)| *last == name) {
            Some((_, units)) if !unit.is_core() => units.push(unit),
            None if unit.is_core() => editions.push((name, vec![unit])),
            _ => {
                return Err(damaged(
                    record,
                    "does not start each edition with one core grammar",
                ));
            }
        }
    }
    if editions.is_empty() {
        return Err(damaged(&tree, "holds no grammar"));
    }
    let editions = editions
        .into_iter()
        .map(|(name, units)| Edition::new(name, units));
    Ok(Lock {
        digest: text(&tree, "digest")?,
        not_compared,
        editions: editions.collect(),
        manifest,
        reservations,
    })
}

/// The stored manifest with each of today's keys that is younger than the file. A lock file has
/// every key but those whose value is null. Early ones of format 2 lack the addresses too.
fn completed(
    mut stored: Map<String, Value>,
    today: &Value,
    is_early: bool,
    not_compared: &mut Vec<String>,
) -> Value {
    if is_early {
        stored.insert("extensions".into(), today["extensions"].clone());
        not_compared.push("`extensions`".to_owned());
    }
    if let Some(Value::Object(core)) = stored.get_mut("core") {
        for (key, empty) in json!(CoreFacts::default())
            .as_object()
            .into_iter()
            .flatten()
        {
            if !core.contains_key(key) && (is_early || !empty.is_null()) {
                core.insert(key.clone(), today["core"][key].clone());
                not_compared.push(format!("`core.{key}`"));
            }
        }
    }
    stored.into()
}

fn facts_of_set(
    source: &Source,
    record: &Node,
    mut today: Value,
    is_format_1: bool,
    is_early: bool,
) -> Result<Value, Finding> {
    if is_format_1 {
        for key in ["import", "header", "prefix"] {
            today[key] = text(record, key)?.into();
        }
        return Ok(today);
    }
    let mut facts: Map<String, Value> = typed(source, member(record, "facts")?)?;
    if is_early {
        facts.insert("specification".into(), today["specification"].take());
    }
    Ok(facts.into())
}

/// Format 1 lacks the top-level keys, and does not tell an overlay's aliases from the others.
fn complete_grammar(grammar: &mut Grammar, today: &Unit) {
    grammar.magic_number = today.merged.magic_number;
    grammar.classes.clone_from(&today.merged.classes);
    let aliases = record::overlay_aliases(today);
    mark_overlay_aliases(grammar, &aliases.iter().map(String::as_str).collect());
}

fn grammar(record: &Node, scope: &Scope) -> Result<Grammar, Finding> {
    let role = Role {
        scope,
        extends: Some(&HashMap::default()),
    };
    let (grammar, findings) =
        grammar::read_tree(member(record, "grammar")?, role, &mut Damage::default());
    if let Some(finding) = findings.into_iter().find(Finding::loses_input) {
        return Err(finding);
    }
    let mut merged = merge(&[grammar], false);
    if let Some(names) = record.get("overlay_aliases") {
        mark_overlay_aliases(
            &mut merged,
            &names.items().iter().filter_map(Node::as_str).collect(),
        );
    }
    Ok(merged)
}

fn mark_overlay_aliases(grammar: &mut Grammar, names: &HashSet<&str>) {
    let kinds = grammar
        .kinds
        .iter_mut()
        .map(|kind| (format!("{}.", kind.name), &mut kind.enumerants));
    for (lead, table) in kinds.chain([(String::new(), &mut grammar.instructions)]) {
        for entry in table.entries_mut() {
            let aliases = entry.aliases.iter().map(ToString::to_string);
            entry.overlay_aliases = aliases
                .filter(|alias| names.contains([lead.as_str(), alias].concat().as_str()))
                .collect();
        }
    }
}

fn reservations(source: &Source, list: &Node) -> Result<Reservations, Finding> {
    let mut blocks = Vec::new();
    for node in list.items() {
        let block = Block {
            span: node.span,
            ..typed(source, node)?
        };
        if block.start > block.end {
            return Err(damaged(node, "has a block that ends before it starts"));
        }
        blocks.push(block);
    }
    let mut reservations = Reservations::default();
    reservations.add(blocks, false);
    Ok(reservations)
}

fn typed<T: DeserializeOwned>(source: &Source, node: &Node) -> Result<T, Finding> {
    serde_json::from_str(&source.text[node.span.range()]).map_err(|error| {
        let cause = error.to_string();
        damaged(
            node,
            &format!(
                "is damaged here: {}",
                cause.split(" at line ").next().unwrap_or_default()
            ),
        )
    })
}

fn member<'n, 'a>(node: &'n Node<'a>, key: &str) -> Result<&'n Node<'a>, Finding> {
    node.get(key)
        .ok_or_else(|| damaged(node, &format!("lacks `{key}` here")))
}

fn text(node: &Node, key: &str) -> Result<String, Finding> {
    let text = member(node, key)?.as_str().map(str::to_owned);
    text.ok_or_else(|| damaged(node, &format!("has no string for `{key}` here")))
}

fn damaged(node: &Node, what: &str) -> Finding {
    let finding = INVALID_MANIFEST.at(node.head(), format!("the lock file {what}"));
    finding.help("restore it, or write it anew with `spvreg lock`")
}
