//! The Rust arguments of the function that writes an entry.

use std::borrow::Cow;

use serde::Serialize;

use super::encoding;
use super::object::{list, object};
use super::unit::UnitView;
use crate::model::grammar::{Category, Entry, Kind, Operand, Quantifier, RESULT_ID};
use crate::model::manifest::{Literal, Role};
use crate::model::naming::encode;
use crate::model::registry::{List, Unit};

/// The longest tuple that templates/rust/encode-operands.rs can write.
const MOST_PARTS: usize = 8;

pub fn arguments(all: &UnitView, table: List, entry: &Entry) -> Vec<impl Serialize> {
    let (of, kind) = (table.of, table.kind());
    // A decoder reads parameters for single bits only.
    if of.is_mask() && !entry.number.value.is_power_of_two() {
        return Vec::new();
    }
    let core_facts = all.own_facts.filter(|_| kind.is_none());
    let earlier: &[&str] = match (kind, core_facts) {
        (None, None) => &["module", "result_type", "result"],
        _ => &[],
    };
    let types = Types {
        all,
        is_switch: core_facts.and_then(|facts| encoding::role(facts, entry)) == Some(Role::Switch),
    };
    let result = core_facts.and_then(|_| result_index(entry));
    let names = encode::arguments(earlier, entry.operands.iter());
    let argument = |(index, name): (usize, String)| {
        let operand: &Operand = &entry.operands[index];
        let one = types.of(all.unit, &operand.kind);
        let is_set_opcode = core_facts.is_some()
            && all.facts().literals.get(operand.kind.as_str()) == Some(&Literal::SetInstruction);
        let (rust_type, writer): (Cow<str>, _) = match operand.quantifier {
            _ if Some(index) == result => ("Option<Id>".into(), Some("result")),
            Quantifier::One if one == "Id" && kind.is_none() => (one, Some("id")),
            Quantifier::One if one == "u32" && is_set_opcode => (one, Some("set_opcode")),
            Quantifier::One => (one, None),
            Quantifier::Optional => (format!("Option<{one}>").into(), None),
            Quantifier::Variadic => (format!("&[{one}]").into(), None),
        };
        object! { name: name, rust_type: rust_type, writer: writer,

            since: all.since.get(&(entry.span, Some(index + 1))).copied(),
        }
    };
    list(names.into_iter().enumerate().map(argument))
}

pub fn result_index(instruction: &Entry) -> Option<usize> {
    let mut operands = instruction.operands.iter();
    operands.position(|operand| operand.shape() == (RESULT_ID, Quantifier::One))
}

/// Whether the kind's own enum or mask says all that there is to write.
pub fn is_plain(all: &UnitView, kind: &Kind) -> bool {
    let is_bare =
        |entry: &Entry| entry.operands.is_empty() && !all.since.contains_key(&(entry.span, None));
    kind.enumerants.entries.iter().all(is_bare)
}

/// Whether this is a union of bits, of which one takes parameters. No constant can stand for it.
pub fn hides_parameters(table: List, entry: &Entry) -> bool {
    let bits = entry.number.value;
    let is_part =
        |other: &Entry| other.number.value.is_power_of_two() && other.number.value & bits != 0;
    let mut others = table.table.entries.iter();
    table.of.is_mask()
        && bits.count_ones() > 1
        && others.any(|other| is_part(other) && !other.operands.is_empty())
}

struct Types<'a> {
    all: &'a UnitView<'a>,
    is_switch: bool,
}

impl<'a> Types<'a> {
    /// A composite is a flat tuple of its parts, or bare words if that would be too long.
    fn of(&self, unit: &'a Unit, name: &'a str) -> Cow<'static, str> {
        let (mut pending, mut parts) = (vec![(unit, name)], Vec::new());
        while let Some((unit, name)) = pending.pop() {
            let list = self
                .all
                .edition
                .kind_list(unit, name)
                .expect("a checked registry defines its kinds");
            let kind = list.kind().expect("it is the list of a kind");
            pending.extend(
                kind.bases
                    .iter()
                    .rev()
                    .map(|base| (list.unit, base.as_str())),
            );
            if kind.bases.is_empty() {
                parts.push(self.of_simple(kind, !list.unit.is_core()));
            }
            if parts.len() > MOST_PARTS {
                return "&[u32]".into();
            }
        }
        match parts.len() {
            1 => parts.remove(0),
            _ => format!("({})", parts.join(", ")).into(),
        }
    }

    fn of_simple(&self, kind: &Kind, is_local: bool) -> Cow<'static, str> {
        if kind.is_enum() {
            let is_borrowed = !is_local && self.all.own_facts.is_none();
            let module = if is_borrowed { "core_kinds" } else { "kinds" };
            return format!("{module}::{}", kind.name).into();
        }
        Cow::Borrowed(match encoding::literal(self.all.facts(), kind) {
            None if kind.category == Category::Id => "Id",
            Some(Literal::Integer) if self.is_switch => "Number",
            Some(Literal::Integer | Literal::SetInstruction) | None => "u32",
            Some(Literal::Float) => "f32",
            Some(Literal::String) => "&str",
            Some(Literal::Number) => "Number",
            Some(Literal::CoreInstruction) => "Operation",
        })
    }
}
