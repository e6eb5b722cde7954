//! The kinds that the cells of operands name.

use super::index::Index;
use super::titles::title_key;
use crate::base::text::is_plain;
use crate::model::grammar::{Category, Kind, Quantifier};
use crate::specs::definitions::{Encoding, Operand};

/// No kind's title has more words.
const MOST_WORDS: usize = 12;
const MOST_WORDS_IN_NAME: usize = 6;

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

impl<'a> Index<'a> {
    fn id_kind(&self, words: &str) -> Option<&'a Kind> {
        let kind = self.kind_titled(&format!("Id {words}"));
        kind.filter(|kind| kind.category == Category::Id)
    }

    /// The kind that the cell names, if any, and the words that are left for its name.
    pub fn kind_named_by(&self, operand: &Operand) -> Option<(&'a Kind, String)> {
        match operand.encoding {
            Encoding::Id => {
                let before = self.id_kind(&operand.kind);
                // After the `<id>`, `Scope Execution` is a kind and a name only if core has that pair.
                let is_usual = |(kind, name): &(&Kind, String)| {
                    self.operand_names.contains(&(kind.name(), name.as_str()))
                };
                before.map(|kind| (kind, operand.name.clone())).or_else(|| {
                    let splits = splits(operand).into_iter();
                    let mut kinds =
                        splits.filter_map(|(kind, name)| Some((self.id_kind(&kind)?, name)));
                    kinds.find(is_usual)
                })
            }
            Encoding::Literal if self.id_kind(&operand.name).is_none() => {
                Some((self.enum_titled(&operand.name)?.kind()?, String::new()))
            }
            Encoding::Unstated => splits(operand).into_iter().find_map(|(kind, name)| {
                Some((
                    self.id_kind(&kind).or_else(|| self.kind_titled(&kind))?,
                    name,
                ))
            }),
            _ => None,
        }
    }

    /// The name that a grammar should give the operand. A long text is a description, and no name.
    pub fn name_given_by(&self, operand: &Operand) -> Option<String> {
        let named = self.kind_named_by(operand);
        let name = named.map_or(operand.label().to_owned(), |(_, name)| name);
        let is_name = !matches!(operand.encoding, Encoding::ResultType | Encoding::Result)
            && operand.pair.is_none()
            && is_plain(&name, " _-")
            && name.split(' ').count() <= MOST_WORDS_IN_NAME
            && !name.starts_with("See ");
        is_name.then_some(name)
    }

    /// The operands that a grammar lists: without the cells that only stand for the parameters of
    /// the enumerant before them.
    pub fn own_operands<'o>(&self, cells: &'o [Operand]) -> Vec<&'o Operand> {
        let takes_parameters = |operand: &Operand| {
            let kind = self.kind_named_by(operand);
            let mut enumerants = kind.iter().flat_map(|it| it.0.enumerants.iter());
            enumerants.any(|entry| !entry.operands.is_empty())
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
