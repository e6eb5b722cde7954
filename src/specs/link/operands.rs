//! The kinds that the cells of operands name.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::index::Index;
use super::titles::title_key;
use crate::model::grammar::{Category, Kind, Quantifier};
use crate::specs::definitions::{Encoding, Operand};

/// No kind's title has more words.
const MOST_WORDS: usize = 12;

pub struct OperandKinds<'a> {
    /// For each label in core, in lower case: how often it goes with each kind.
    by_label: HashMap<String, BTreeMap<&'a str, usize>>,
}

/// The ways to split a cell's words into those of a kind and those of a name, the likeliest first.
fn splits(operand: &Operand) -> Vec<(String, String)> {
    let words = operand.kind.split(' ').chain(operand.name.split(' '));
    let words: Vec<&str> = words
        .filter(|word| !word.is_empty())
        .take(MOST_WORDS)
        .collect();
    let prefixes = (1..=words.len()).rev().map(|end| words.split_at(end));
    let suffixes = (1..words.len()).map(|start| (&words[start..], &words[..start]));
    let splits = prefixes.chain(suffixes);
    splits
        .map(|(kind, name)| (kind.join(" "), name.join(" ")))
        .collect()
}

/// The keys of the titles by which the cell may name a table of enumerants. An `<id>` names none.
pub fn title_keys_of(operand: &Operand) -> Vec<String> {
    match operand.encoding {
        Encoding::Unstated => splits(operand)
            .iter()
            .map(|(kind, _)| title_key(kind))
            .collect(),
        Encoding::Literal => vec![title_key(&operand.name)],
        _ => Vec::new(),
    }
}

fn id_kind<'a>(core: &Index<'a>, words: &str) -> Option<&'a Kind> {
    let kind = core.kind_titled(&format!("Id {words}"));
    kind.filter(|kind| kind.category == Category::Id)
}

impl<'a> OperandKinds<'a> {
    pub fn of(core: &Index<'a>) -> Self {
        let mut by_label: HashMap<String, BTreeMap<&str, usize>> = HashMap::default();
        for operand in core.unit.merged.entries().flat_map(|entry| &entry.operands) {
            if let Some(label) = &operand.name {
                let kinds = by_label.entry(label.to_lowercase()).or_default();
                *kinds.entry(&operand.kind).or_default() += 1;
            }
        }
        Self { by_label }
    }

    /// The kinds that core gives to operands with this label, the commonest first.
    pub fn usual_for(&self, label: &str) -> Vec<&'a str> {
        let mut kinds = Vec::from_iter(
            self.by_label
                .get(&label.to_lowercase())
                .into_iter()
                .flatten(),
        );
        kinds.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        kinds.into_iter().map(|(kind, _)| *kind).collect()
    }

    /// The kind that the cell names, if any, and the words that are left for its name.
    pub fn named_by(&self, core: &Index<'a>, operand: &Operand) -> Option<(&'a Kind, String)> {
        match operand.encoding {
            Encoding::Id => {
                let before = id_kind(core, &operand.kind).map(|kind| (kind, operand.name.clone()));
                // After the `<id>`, as in `<id> Scope Execution`, only a label of that kind shows it.
                before.or_else(|| {
                    splits(operand).into_iter().find_map(|(kind, name)| {
                        let is_usual =
                            |kind: &&Kind| self.usual_for(&name).contains(&kind.name.as_str());
                        Some((id_kind(core, &kind).filter(is_usual)?, name))
                    })
                })
            }
            Encoding::Literal if id_kind(core, &operand.name).is_none() => {
                Some((core.enum_titled(&operand.name)?.kind()?, String::new()))
            }
            Encoding::Unstated => splits(operand).into_iter().find_map(|(kind, name)| {
                Some((
                    id_kind(core, &kind).or_else(|| core.kind_titled(&kind))?,
                    name,
                ))
            }),
            _ => None,
        }
    }

    /// Without the cells that only stand for the parameters of the enumerant before them.
    pub fn own_operands<'o>(&self, core: &Index<'a>, cells: &'o [Operand]) -> Vec<&'o Operand> {
        let takes_parameters = |operand: &Operand| {
            let kind = self.named_by(core, operand);
            kind.is_some_and(|(kind, _)| {
                kind.enumerants
                    .entries
                    .iter()
                    .any(|entry| !entry.operands.is_empty())
            })
        };
        let stands_for_parameters = |&index: &usize| {
            let cell = &cells[index];
            let is_open = cell.quantifier == Quantifier::Variadic || cell.name.starts_with("See ");
            index > 0 && is_open && takes_parameters(&cells[index - 1])
        };
        let own = (0..cells.len()).filter(|index| !stands_for_parameters(index));
        own.map(|index| &cells[index]).collect()
    }
}
