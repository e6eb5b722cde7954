//! Reads a lock file of any format into today's form.

use foldhash::HashMap;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::record;
use crate::base::source::Source;
use crate::diagnostic::catalogue::INVALID_MANIFEST;
use crate::diagnostic::{Finding, GrammarOf, Scope};
use crate::diff::{Side, set_facts};
use crate::json;
use crate::json::Node;
use crate::model::grammar::{self, Grammar, Role, Table, Unread};
use crate::model::manifest::{CoreFacts, Manifest, check_format};
use crate::model::registry::merge::merge;
use crate::model::registry::{Edition, Registry, Unit};
use crate::model::reservations::{Block, Reservations};

const NO_CORE: &str = "does not start each edition with one core grammar";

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
            let facts = serde_json::from_value(facts).map_err(fault)?;
            manifest.sets.insert(set.to_owned(), facts);
        }
        let mut grammar = grammar(record, &scope)?;
        if let Some((_, twin)) = twin.filter(|_| is_format_1) {
            complete_grammar(&mut grammar, twin);
        }
        let unit = Unit::new(scope.of.map(|set| manifest.set(set)), scope, grammar);
        match editions.last_mut().filter(|(last, _)| *last == name) {
            Some((_, units)) if !unit.is_core() => units.push(unit),
            None if unit.is_core() => editions.push((name, vec![unit])),
            _ => return Err(damaged(record, NO_CORE)),
        }
    }
    if editions.is_empty() {
        return Err(damaged(&tree, "holds no grammar"));
    }
    let editions = editions.into_iter();
    let editions = editions.map(|(name, units)| Edition::new(name, units));
    Ok(Lock {
        digest: text(&tree, "digest")?,
        not_compared,
        editions: editions.collect(),
        manifest,
        reservations,
    })
}

/// Adds to the stored manifest today's value of each key that is younger than the file. A lock file
/// has every key whose value is not null, so any other missing key is younger. `is_early`: the file
/// is from before `extensions` and `specification` were recorded.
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
        let defaults = json!(CoreFacts::default());
        for (key, empty) in defaults.as_object().into_iter().flatten() {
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
    mark_overlay_aliases(grammar, record::overlay_aliases(today));
}

fn grammar(record: &Node, scope: &Scope) -> Result<Grammar, Finding> {
    let role = Role {
        scope,
        extends: Some(&HashMap::default()),
    };
    let (grammar, findings) =
        grammar::read_tree(member(record, "grammar")?, role, &mut Unread::default());
    if let Some(finding) = findings.into_iter().find(Finding::loses_input) {
        return Err(finding);
    }
    let mut merged = merge(&[grammar], false);
    let names = record.items_of("overlay_aliases").iter();
    mark_overlay_aliases(&mut merged, names.filter_map(Node::as_str));
    Ok(merged)
}

/// Each of the `names` is `OpName` or `Kind.Name`.
fn mark_overlay_aliases(grammar: &mut Grammar, names: impl IntoIterator<Item = impl AsRef<str>>) {
    for name in names {
        let (table, alias) = match name.as_ref().split_once('.') {
            Some((kind, alias)) => {
                let kind = grammar.kinds.iter_mut().find(|it| it.name() == kind);
                (kind.map(|kind| &mut kind.enumerants), alias)
            }
            None => (Some(&mut grammar.instructions), name.as_ref()),
        };
        for entry in table.into_iter().flat_map(Table::entries_mut) {
            if entry.aliases.iter().any(|own| own.as_str() == alias) {
                entry.overlay_aliases.insert(alias.to_owned());
            }
        }
    }
}

fn reservations(source: &Source, list: &Node) -> Result<Reservations, Finding> {
    let mut blocks = Vec::new();
    for node in list.items() {
        let mut block: Block = typed(source, node)?;
        block.span = node.span;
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
        let cause = json::cause_of(error, " at line ");
        damaged(node, &format!("is damaged here: {cause}"))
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
