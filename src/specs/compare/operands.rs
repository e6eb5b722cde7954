//! The operands of an instruction, and the extra operands of an enumerant.

use super::findings::{Findings, about_entry};
use crate::base::source::Span;
use crate::base::text::{clip, count, join};
use crate::diagnostic::catalogue::{SPEC_OPERAND_NAME, SPEC_OPERANDS};
use crate::model::grammar::{self, Category, Kind, Quantifier, RESULT_ID, RESULT_TYPE};
use crate::model::manifest::spelling_key;
use crate::specs::definitions::{Encoding, Operand};
use crate::specs::link::{Linking, Pair};

/// The kinds that a table means by `Literal String` and `Literal Number`.
pub const STRING_KIND: &str = "LiteralString";
pub const INTEGER_KIND: &str = "LiteralInteger";

/// The operands of an entry, and those that one specification gives it.
pub struct Sides<'a> {
    linking: &'a Linking<'a>,
    pub pair: Pair<'a>,
    pub stated: Vec<&'a Operand>,
    pub are_described: bool,
}

pub struct Difference {
    message: String,
    in_grammar: Span,
    in_specification: Span,
    /// For a difference in one operand, which a copied table repeats: the words of its cell.
    cell: Option<String>,
}

/// Returns whether some specification says enough for any change of the operands to be seen.
pub fn compare(linking: &Linking, pairs: &[Pair], findings: &mut Findings) -> bool {
    let differences = differences(linking, pairs);
    let differs = !differences.is_empty();
    for (Sides { pair, stated, .. }, difference) in differences {
        let message = format!("{} in {}", difference.message, pair.statement.source());
        let listed = join(stated.iter().map(|operand| clip(&operand.text)), " | ");
        let finding = about_entry(pair, &SPEC_OPERANDS, difference.in_grammar, &message)
            .related(difference.in_specification, "in the specification")
            .help(format!(
                "the grammar has {}; the specification has ({listed})",
                pair.entry.signature()
            ));
        match difference.cell {
            Some(cell) => findings.add_caused(finding, pair.statement.specification, cell),
            None => findings.add(finding),
        }
    }
    let all = Vec::from_iter(pairs.iter().filter_map(|&pair| Sides::of(linking, pair)));
    // An earlier specification of a promoted entry may have other names, so any one may confirm them.
    if !differs
        && all.iter().all(|sides| sides.other_name().is_some())
        && let Some(sides) = all.iter().find(|sides| !sides.pair.statement.is_restated)
        && let Some(Difference {
            message,
            in_grammar,
            in_specification,
            ..
        }) = sides.other_name()
    {
        let finding = about_entry(sides.pair, &SPEC_OPERAND_NAME, in_grammar, &message);
        let finding = finding.related(in_specification, "in the specification");
        findings.add_caused(finding, sides.pair.statement.specification, "");
    }
    differs || all.iter().any(Sides::is_complete)
}

/// Those of the specifications of one entry that disagree with it. One that was written before
/// another added optional operands does not.
pub fn differences<'a>(
    linking: &'a Linking<'a>,
    pairs: &[Pair<'a>],
) -> Vec<(Sides<'a>, Difference)> {
    let all = pairs.iter().filter_map(|&pair| Sides::of(linking, pair));
    let all: Vec<_> = all.map(|sides| (sides.difference(), sides)).collect();
    let is_backed = all
        .iter()
        .any(|(difference, sides)| difference.is_none() && !sides.are_described);
    let is_earlier = |sides: &Sides| {
        (is_backed || sides.pair.statement.is_restated) && sides.lacks_only_optional_ones()
    };
    let differing = all.into_iter().filter(|(_, sides)| !is_earlier(sides));
    differing
        .filter_map(|(difference, sides)| Some((sides, difference?)))
        .collect()
}

impl<'a> Sides<'a> {
    fn of(linking: &'a Linking<'a>, pair: Pair<'a>) -> Option<Self> {
        let operands = &pair.statement.operands().stated()?.value;
        Some(Self {
            linking,
            pair,
            stated: linking.core.own_operands(&operands.list),
            are_described: operands.are_described,
        })
    }

    /// Whether it gives the count, and how each operand is encoded.
    fn is_complete(&self) -> bool {
        let is_known = |cell: &&Operand| match cell.encoding {
            Encoding::Literal if cell.is_integer => true,
            Encoding::Literal | Encoding::Unstated => {
                self.linking.core.kind_named_by(cell).is_some()
            }
            _ => true,
        };
        self.stated.len() == self.pair.entry.operands.len()
            && self
                .stated
                .iter()
                .all(|cell| !self.are_described && is_known(cell))
    }

    /// The operands whose names differ by more than case and punctuation. An enumerant needs no name.
    fn other_name(&self) -> Option<Difference> {
        let positions = self.pair.entry.operands.iter().zip(&self.stated).zip(1..);
        let differing = positions.filter_map(|((own, cell), position)| {
            let stated = self.linking.core.name_given_by(cell)?;
            let name = match &own.name {
                Some(name)
                    if ![&*stated, cell.label(), &cell.text]
                        .map(spelling_key)
                        .contains(&spelling_key(name)) =>
                {
                    format!("`{}`", clip(name))
                }
                None if !self.kind(&own.kind)?.is_enum() => "unnamed".to_owned(),
                _ => return None,
            };
            Some((
                own,
                cell,
                format!("operand {position} is {name} here and `{stated}` there"),
            ))
        });
        let differing = Vec::from_iter(differing.filter(|_| !self.are_described));
        let (own, cell, _) = differing.first()?;
        let (source, names) = (
            self.pair.statement.source(),
            differing.iter().map(|it| &it.2),
        );
        Some(Difference {
            message: format!("has other operand names in {source}: {}", join(names, ", ")),
            in_grammar: own.kind.span,
            in_specification: cell.span,
            cell: None,
        })
    }

    fn kind(&self, name: &str) -> Option<&'a Kind> {
        let edition = self.linking.registry.current();
        edition.kind(self.pair.list.unit, name)
    }

    /// Whether the specification has all of the entry's operands, and then more.
    pub fn only_adds(&self) -> bool {
        self.stated.len() > self.pair.entry.operands.len() && self.by_position().is_none()
    }

    /// The entry's operand that the stated one at this place is: by its name, or else by its place.
    pub fn counterpart(&self, place: usize) -> Option<&'a grammar::Operand> {
        let (listed, cell) = (&self.pair.entry.operands, self.stated[place]);
        let is_called =
            |own: &grammar::Operand, cell: &Operand| own.name.as_deref() == Some(cell.label());
        let in_place = || {
            let own = listed.get(place)?;
            let keeps_places = self.stated.len() == listed.len() || self.only_adds();
            (keeps_places && !self.stated.iter().any(|cell| is_called(own, cell))).then_some(own)
        };
        let own = listed
            .iter()
            .find(|own| is_called(own, cell))
            .or_else(in_place);
        own.filter(|own| self.unmet_kind(own, cell).is_none())
    }

    fn lacks_only_optional_ones(&self) -> bool {
        let later = self.pair.entry.operands.get(self.stated.len()..);
        later.is_some_and(|later| {
            later
                .iter()
                .all(|operand| operand.quantifier != Quantifier::One)
        }) && self.by_position().is_none()
    }

    /// Only the first, since one missing operand shifts all the others.
    fn difference(&self) -> Option<Difference> {
        let (own, stated) = (self.pair.entry.operands.len(), self.stated.len());
        if self.are_described && own.min(stated) > 0 {
            return None;
        }
        let noun = if !self.pair.list.of.is_instructions() {
            "extra operand"
        } else {
            "operand"
        };
        let by_count = || {
            (own != stated)
                .then(|| self.at_names(format!("has {}, but {stated}", count(own, noun))))
        };
        self.results()
            .or_else(by_count)
            .or_else(|| self.by_position())
    }

    fn at_names(&self, message: String) -> Difference {
        Difference {
            message,
            in_grammar: self.pair.entry.name.span,
            in_specification: self.pair.statement.number.span,
            cell: None,
        }
    }

    fn results(&self) -> Option<Difference> {
        let results = [
            (RESULT_ID, Encoding::Result, "result"),
            (RESULT_TYPE, Encoding::ResultType, "result type"),
        ];
        results.into_iter().find_map(|(kind, encoding, noun)| {
            let mut listed = self.pair.entry.operands.iter();
            let own = listed.find(|operand| operand.kind.as_str() == kind);
            match (own, self.stated.iter().find(|it| it.encoding == encoding)) {
                (Some(own), None) => Some(Difference {
                    in_grammar: own.kind.span,
                    ..self.at_names(format!("has a {noun}, but none"))
                }),
                (None, Some(stated)) => Some(Difference {
                    in_specification: stated.span,
                    ..self.at_names(format!("has no {noun}, but has one"))
                }),
                _ => None,
            }
        })
    }

    fn by_position(&self) -> Option<Difference> {
        let mut positions = self.pair.entry.operands.iter().zip(&self.stated).zip(1..);
        positions.find_map(|((own, stated), position)| {
            let contrast = self.contrast(own, stated)?;
            let name = own
                .name
                .as_ref()
                .map_or(String::new(), |name| format!(" (`{}`)", clip(name)));
            Some(Difference {
                message: format!("has operand {position}{name} {contrast}"),
                in_grammar: own.kind.span,
                in_specification: stated.span,
                cell: Some(format!("{} {contrast}", stated.text)),
            })
        })
    }

    /// As in `as IdRef, but it is a literal`.
    fn contrast(&self, own: &grammar::Operand, stated: &Operand) -> Option<String> {
        if let Some(expected) = self.unmet_kind(own, stated) {
            return Some(format!("as {}, but it is {expected}", clip(&own.kind)));
        } else if own.quantifier != stated.quantifier {
            return Some(format!(
                "as {}, but it is {}",
                how_often(own.quantifier),
                how_often(stated.quantifier)
            ));
        }
        // A name that the other side has in another place shows a swap. Other names differ too often.
        let (own_name, stated_name) = (own.name.as_deref()?, stated.label());
        let mut listed = self.pair.entry.operands.iter();
        let is_swapped = own_name != stated_name
            && listed.any(|own| own.name.as_deref() == Some(stated_name))
            && self.stated.iter().any(|stated| stated.label() == own_name);
        is_swapped.then(|| format!("in the place that `{}` has", clip(stated_name)))
    }

    /// What the specification says of an operand's kind, if the grammar's is not that.
    fn unmet_kind(&self, own: &grammar::Operand, stated: &Operand) -> Option<&'a str> {
        let unit = self.pair.list.unit;
        let kind = self.kind(&own.kind)?;
        let bases = kind.bases.iter().filter_map(|base| self.kind(base));
        let parts: Vec<&Kind> = if kind.bases.is_empty() {
            vec![kind]
        } else {
            bases.collect()
        };
        let is_id = |kind: &&Kind| kind.category == Category::Id;
        let name = kind.name.as_str();
        let (is_met, expected) = match (stated.encoding, self.linking.core.kind_named_by(stated)) {
            (Encoding::ResultType, _) => (name == RESULT_TYPE, "the result type"),
            (Encoding::Result, _) => (name == RESULT_ID, "the result"),
            // A set may take an enumerant as the id of a constant, and its tables leave that unsaid.
            (Encoding::Unstated, _) if !unit.is_core() => return None,
            (Encoding::Unstated, None) if !stated.is_integer => return None,
            (Encoding::Id | Encoding::Unstated, Some((named, _))) => {
                (named.name.value == name, named.name.as_str())
            }
            (Encoding::Id, None) => (
                parts.iter().any(is_id) && ![RESULT_TYPE, RESULT_ID].contains(&name),
                "an id",
            ),
            (Encoding::String, _) => (name == STRING_KIND, "a string"),
            (Encoding::Float, _) if name == INTEGER_KIND => (false, "a floating-point number"),
            (Encoding::Literal, None) if !stated.is_integer => {
                (!parts.iter().all(is_id), "a literal")
            }
            _ if name == STRING_KIND => (false, "a number"),
            _ => (!parts.iter().all(is_id), "a literal"),
        };
        (!is_met).then_some(expected)
    }
}

fn how_often(quantifier: Quantifier) -> &'static str {
    match quantifier {
        Quantifier::One => "required",
        Quantifier::Optional => "optional",
        Quantifier::Variadic => "variadic",
    }
}
