//! Gives the cell of an operand a kind and a name.

use foldhash::HashMap;

use super::notes::Notes;
use crate::base::source::Name;
use crate::base::text::{clip, is_plain};
use crate::model::grammar::{self, Category, RESULT_ID, RESULT_TYPE};
use crate::specs::compare::operands::STRING_KIND;
use crate::specs::definitions::{Encoding, Operand};
use crate::specs::link::{Linking, Statement, endings, title_keys_of};

const ID_KIND: &str = "IdRef";
const INTEGER_KIND: &str = "LiteralInteger";
const FLOAT_KIND: &str = "LiteralFloat";

/// Longer than this, the words of a cell are a description.
const MOST_WORDS_IN_NAME: usize = 6;

pub struct OperandComposer<'a> {
    linking: &'a Linking<'a>,
    /// The specification's own kinds, by the `endings` of their names. `None` where two have one.
    own_kinds: HashMap<String, Option<&'a str>>,
}

impl<'a> OperandComposer<'a> {
    pub fn new(linking: &'a Linking<'a>, kinds: impl Iterator<Item = &'a str>) -> Self {
        let mut own_kinds = HashMap::default();
        for kind in kinds {
            for key in endings(kind) {
                let owner = own_kinds.entry(key).or_insert(Some(kind));
                *owner = owner.filter(|owner| *owner == kind);
            }
        }
        Self { linking, own_kinds }
    }

    pub fn operand(
        &self,
        cell: &Operand,
        statement: &Statement,
        is_described: bool,
        notes: &mut Notes,
    ) -> grammar::Operand {
        let set = statement.list().and_then(|list| list.unit.set());
        let (kind, name, is_guess) = self.kind_of(
            cell,
            set.is_none(),
            set.is_some_and(|set| set.is_non_semantic()),
        );
        if is_described {
            notes.guess(
                cell.span,
                format!(
                    "{} takes an operand, a {kind}, by its description",
                    statement.shown()
                ),
            );
        } else if is_guess {
            notes.guess(
                cell.span,
                format!(
                    "the operand `{}` of {} is a {kind}",
                    clip(&cell.text),
                    statement.shown()
                ),
            );
        }
        let is_name = !is_described
            && is_plain(&name, " _-")
            && name.split(' ').count() <= MOST_WORDS_IN_NAME
            && !name.starts_with("See ");
        grammar::Operand {
            kind: cell.span.name(kind),
            quantifier: cell.quantifier,
            name: is_name.then(|| name.into()),
        }
    }

    /// An operand's kind and name, and whether the kind is a guess.
    fn kind_of(
        &self,
        cell: &Operand,
        is_in_core: bool,
        takes_only_ids: bool,
    ) -> (&'a str, String, bool) {
        let label = cell.label().to_owned();
        if let Some(kind) = cell.pair.and_then(|are_ids| self.pair_kind(are_ids)) {
            return (kind, String::new(), true);
        }
        let usual = |category: Category| {
            let mut kinds = self
                .linking
                .operand_kinds
                .usual_for(cell.label())
                .into_iter();
            kinds.find(|kind| {
                is_in_core
                    && self
                        .linking
                        .core
                        .kind(kind)
                        .is_some_and(|own| own.category == category)
            })
        };
        match (cell.encoding, self.linking.kind_named_by(cell)) {
            (Encoding::ResultType, _) => (RESULT_TYPE, String::new(), false),
            (Encoding::Result, _) => (RESULT_ID, String::new(), false),
            (encoding, _) if takes_only_ids => (ID_KIND, label, encoding != Encoding::Id),
            (encoding, Some((kind, name))) => {
                (kind.name.as_str(), name, encoding == Encoding::Literal)
            }
            (Encoding::Id, None) => {
                let kind =
                    usual(Category::Id).filter(|kind| ![RESULT_TYPE, RESULT_ID].contains(kind));
                let kind = kind.unwrap_or(ID_KIND);
                (kind, label, kind != ID_KIND)
            }
            (Encoding::String, _) => (STRING_KIND, label, false),
            (Encoding::Float, _) => (FLOAT_KIND, label, false),
            (Encoding::Number, _) => (INTEGER_KIND, label, false),
            (Encoding::Literal | Encoding::Unstated, None) => {
                let own_kind = title_keys_of(cell)
                    .iter()
                    .find_map(|key| *self.own_kinds.get(key)?);
                let is_text = cell.encoding == Encoding::Literal
                    && (label.ends_with("Name") || usual(Category::Literal) == Some(STRING_KIND));
                (
                    own_kind.unwrap_or(if is_text { STRING_KIND } else { INTEGER_KIND }),
                    label,
                    true,
                )
            }
        }
    }

    fn pair_kind(&self, are_ids: [bool; 2]) -> Option<&'a str> {
        let wanted = are_ids.map(|is_id| if is_id { ID_KIND } else { INTEGER_KIND });
        let mut kinds = self.linking.core.unit.merged.kinds.iter();
        let kind = kinds.find(|kind| kind.bases.iter().map(Name::as_str).eq(wanted))?;
        Some(&kind.name)
    }
}
