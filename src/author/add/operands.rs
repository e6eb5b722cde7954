//! Gives the cell of an operand a kind and a name.

use foldhash::HashMap;

use super::notes::Notes;
use crate::base::source::Name;
use crate::base::text::clip;
use crate::model::grammar::{self, RESULT_ID, RESULT_TYPE};
use crate::specs::asciidoc::Unread;
use crate::specs::compare::operands::{INTEGER_KIND, STRING_KIND};
use crate::specs::definitions::{Encoding, Operand};
use crate::specs::link::{Linking, Statement, endings, title_keys_of};

const ID_KIND: &str = "IdRef";
const FLOAT_KIND: &str = "LiteralFloat";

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

    /// Fails if the specification does not say how the operand is encoded.
    pub fn operand(
        &self,
        cell: &Operand,
        statement: &Statement,
        notes: &mut Notes,
    ) -> Result<grammar::Operand, Unread> {
        let (core, text) = (&self.linking.core, clip(&cell.text));
        let set = statement.list().and_then(|list| list.unit.set());
        let named = core.kind_named_by(cell).map(|(kind, _)| kind.name());
        let stated = cell.pair.and_then(|are_ids| self.pair_kind(are_ids));
        let stated = stated.or(match cell.encoding {
            Encoding::ResultType => Some(RESULT_TYPE),
            Encoding::Result => Some(RESULT_ID),
            _ if set.is_some_and(|set| set.is_non_semantic()) => Some(ID_KIND),
            Encoding::Id => named.or(Some(ID_KIND)),
            Encoding::String => Some(STRING_KIND),
            Encoding::Float => Some(FLOAT_KIND),
            Encoding::Number => Some(INTEGER_KIND),
            Encoding::Literal | Encoding::Unstated => named,
        });
        let keys = title_keys_of(cell);
        let similar = keys.iter().find_map(|key| *self.own_kinds.get(key)?);
        let Some(kind) = stated
            .or(similar)
            .or(cell.is_integer.then_some(INTEGER_KIND))
        else {
            let why = format!(
                "neither a word count nor the prose tells how the operand `{text}` is encoded"
            );
            return Err(cell.span.holds(why));
        };
        if stated.is_none() && (similar.is_some() || cell.encoding == Encoding::Unstated) {
            let what = format!("the operand `{text}` of {} is a {kind}", statement.shown());
            notes.guess(cell.span, what);
        }
        Ok(grammar::Operand {
            kind: cell.span.name(kind),
            quantifier: cell.quantifier,
            name: core.name_given_by(cell).map(Into::into),
        })
    }

    fn pair_kind(&self, are_ids: [bool; 2]) -> Option<&'a str> {
        let wanted = are_ids.map(|is_id| if is_id { ID_KIND } else { INTEGER_KIND });
        let mut kinds = self.linking.core.unit.merged.kinds.iter();
        let kind = kinds.find(|kind| kind.bases.iter().map(Name::as_str).eq(wanted))?;
        Some(&kind.name)
    }
}
