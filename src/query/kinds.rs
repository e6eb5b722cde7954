//! Which entries take each operand kind, also by way of an id or a composite.

use foldhash::HashMap;

use super::enabling::Listed;
use crate::base::source::Span;
use crate::model::grammar::{Category, Kind};
use crate::model::registry::{Edition, Unit};

/// The format calls the id of a constant of the kind `K` an `IdK`.
const ID: &str = "Id";

pub struct Kinds<'a> {
    edition: &'a Edition,
    /// The entries that take each kind, by the span of the kind's name.
    users: HashMap<Span, Vec<Listed<'a>>>,
}

impl<'a> Kinds<'a> {
    pub fn of(edition: &'a Edition, entries: &[Listed<'a>]) -> Self {
        let mut kinds = Self {
            edition,
            users: HashMap::default(),
        };
        let mut users = kinds.users_by(entries, |unit, kind, _| kinds.within(unit, kind));
        // Some kinds are passed as a plain id, and only its label tells: `IdRef "Ray Flags"`. Where
        // operands do have the kind, such a label is a coincidence: `IdRef "Dim"`.
        let labelled = kinds.users_by(entries, |unit, kind, label| {
            let label = label.filter(|_| kind.category == Category::Id);
            let named = label.and_then(|label| edition.kind(unit, &label.replace(' ', "")));
            Vec::from_iter(named.filter(|kind| kind.is_enum()))
        });
        for (kind, entries) in labelled {
            users.entry(kind).or_insert(entries);
        }
        kinds.users = users;
        kinds
    }

    /// `Scope`, for `IdScope`.
    pub fn value_kind(&self, unit: &'a Unit, kind: &Kind) -> Option<&'a Kind> {
        let values = self.edition.kind(unit, kind.name.strip_prefix(ID)?)?;
        (kind.category == Category::Id && values.is_enum()).then_some(values)
    }

    /// `IdScope`, for `Scope`.
    pub fn id_kind(&self, unit: &'a Unit, kind: &Kind) -> Option<&'a Kind> {
        let id = self.edition.kind(unit, &format!("{ID}{}", kind.name))?;
        self.value_kind(unit, id).map(|_| id)
    }

    pub fn users(&self, kind: &Kind) -> &[Listed<'a>] {
        self.users.get(&kind.name.span).map_or(&[], Vec::as_slice)
    }

    /// The kind itself, and those that it is made of or stands for.
    fn within(&self, unit: &'a Unit, kind: &'a Kind) -> Vec<&'a Kind> {
        let bases = kind
            .bases
            .iter()
            .filter_map(|base| self.edition.kind(unit, base));
        let parts = bases.chain([kind]);
        parts
            .flat_map(|part| self.value_kind(unit, part).into_iter().chain([part]))
            .collect()
    }

    /// `taken` gives the kinds that an operand with this kind and label counts for.
    fn users_by(
        &self,
        entries: &[Listed<'a>],
        taken: impl Fn(&'a Unit, &'a Kind, Option<&str>) -> Vec<&'a Kind>,
    ) -> HashMap<Span, Vec<Listed<'a>>> {
        let mut users: HashMap<Span, Vec<Listed>> = HashMap::default();
        for &listed in entries {
            let unit = listed.list.unit;
            let kinds = listed.entry.operands.iter().filter_map(|operand| {
                let kind = self.edition.kind(unit, &operand.kind)?;
                Some(taken(unit, kind, operand.name.as_deref()))
            });
            for kind in kinds.flatten() {
                let known = users.entry(kind.name.span).or_default();
                if known.last().map(|last| last.entry.span) != Some(listed.entry.span) {
                    known.push(listed);
                }
            }
        }
        users
    }
}
