//! Reads every format.

use foldhash::{HashMap, HashSet};
use serde::de::DeserializeOwned;

use crate::base::source::Source;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::INVALID_MANIFEST;
use crate::diff::{Side, Surroundings};
use crate::json::{self, Node};
use crate::model::grammar::{self, Damage, Grammar, Role};
use crate::model::manifest::{Manifest, Set, check_format};
use crate::model::registry::merge::merge;
use crate::model::registry::{Edition, Unit};
use crate::model::reservations::{Block, Reservations};

pub struct Lock {
    pub digest: String,
    pub editions: Vec<Edition>,
    /// `None` in format 1.
    rest: Option<(Manifest, Reservations)>,
    pub knows_later_facts: bool,
}

impl<'a> From<&'a Lock> for Side<'a> {
    fn from(lock: &'a Lock) -> Self {
        let surroundings = lock
            .rest
            .as_ref()
            .map(|(manifest, reservations)| Surroundings {
                manifest,
                reservations,
                is_project: true,
                kept: &[],
                knows_later_facts: lock.knows_later_facts,
            });
        Self {
            editions: &lock.editions,
            surroundings,
        }
    }
}

/// Whether the text is a lock file, though perhaps a damaged one, as after a merge.
pub fn is_lock(text: &str) -> bool {
    text.trim_start_matches('\u{feff}')
        .trim_start()
        .starts_with(['{', '<'])
        && ["\"format\"", "\"digest\"", "\"sha256:", "\"grammars\""]
            .iter()
            .all(|mark| text.contains(mark))
}

/// The format of a lock file that a later release wrote, though it may be damaged.
pub fn later_format(text: &str) -> Option<u32> {
    let stated = text.split("\"format\"").skip(1).filter_map(|rest| {
        let rest = rest.trim_start().strip_prefix(':')?.trim_start();
        rest.split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    });
    stated.max().filter(|&format| format > super::FORMAT)
}

pub fn read(source: &Source) -> Result<Lock, Finding> {
    let tree = json::parse(source)?;
    let format = check_format(&tree, "lock file", super::FORMAT)?;
    let records = member(&tree, "grammars")?.items();
    let mut rest = None;
    if format > 1 {
        let mut manifest: Manifest = typed(source, member(&tree, "manifest")?)?;
        for record in records.iter().filter(|record| record.get("set").is_some()) {
            manifest.sets.insert(
                text(record, "set")?,
                typed(source, member(record, "facts")?)?,
            );
        }
        rest = Some((
            manifest,
            reservations(source, member(&tree, "reservations")?)?,
        ));
    }
    let mut editions: Vec<Edition> = Vec::new();
    for record in records {
        let name = text(record, "edition")?;
        let unit = unit(record, &name, rest.as_ref().map(|(manifest, _)| manifest))?;
        match (
            editions.last_mut().filter(|edition| edition.name == name),
            &unit.set,
        ) {
            (Some(edition), Some(_)) => edition.units.push(unit),
            (None, None) => editions.push(Edition {
                name,
                units: vec![unit],
            }),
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
    Ok(Lock {
        digest: text(&tree, "digest")?,
        editions,
        rest,
        knows_later_facts: tree
            .get("manifest")
            .is_some_and(|facts| facts.get("extensions").is_some()),
    })
}

fn unit(record: &Node, edition: &str, manifest: Option<&Manifest>) -> Result<Unit, Finding> {
    let set = match (record.get("set"), manifest) {
        (None, _) => None,
        (Some(_), Some(manifest)) => Some(manifest.set(&text(record, "set")?)),
        (Some(_), None) => Some(Set {
            name: text(record, "set")?,
            import: text(record, "import")?,
            header: text(record, "header")?,
            prefix: text(record, "prefix")?,
            ..Set::default()
        }),
    };
    let scope = Unit::scope_of(edition, set.as_ref().map(|set| set.name.as_str()));
    let role = Role {
        scope: &scope,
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
    Ok(Unit {
        merged,
        set,
        scope,
        ..Unit::default()
    })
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
