//! The Rust arguments of the function that writes an entry.

use serde::Serialize;

use super::encoding;
use super::unit::UnitView;
use crate::model::grammar::{Category, Entry, Operand, Quantifier, RESULT_ID};
use crate::model::manifest::{Literal, Role};
use crate::model::naming::encode;
use crate::model::registry::List;

/// The longest tuple that templates/rust/encode-operands.rs can write.
const MOST_PARTS: usize = 8;

#[derive(Serialize)]
pub struct Argument {
    name: String,
    rust_type: String,
    /// The type in the function's second form, which takes a plain kind with its parameters.
    full_type: String,
    writer: Option<&'static str>,
    since: Option<u32>,
}

/// What ends the name of each form of the function.
pub fn forms(arguments: &[Argument]) -> &'static [&'static str] {
    match arguments.iter().all(|it| it.rust_type == it.full_type) {
        true => &[""],
        false => &["", encode::WITH_PARAMETERS],
    }
}

pub fn arguments(all: &UnitView, table: List, entry: &Entry) -> Vec<Argument> {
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
    let is_switch = core_facts.and_then(|facts| encoding::role(facts, entry)) == Some(Role::Switch);
    let result = core_facts.and_then(|_| result_index(entry));
    let names = encode::arguments(earlier, entry.operands.iter());
    let argument = |(index, name): (usize, String)| {
        let operand: &Operand = &entry.operands[index];
        let is_result = Some(index) == result;
        let [rust_type, full_type] = [false, true].map(|is_full| {
            let one = type_of(all, &operand.kind, is_switch, is_full);
            match operand.quantifier {
                Quantifier::One if !is_result => one,
                Quantifier::One | Quantifier::Optional => format!("Option<{one}>"),
                Quantifier::Variadic => format!("&[{one}]"),
            }
        });
        let literal = core_facts.and_then(|facts| facts.literals.get(operand.kind.as_str()));
        let writer = match rust_type.as_str() {
            _ if is_result => Some("result"),
            "Id" if kind.is_none() => Some("id"),
            "u32" if literal == Some(&Literal::SetInstruction) => Some("set_opcode"),
            _ => None,
        };
        let since = all.since.get(&(entry.span, Some(index + 1))).copied();
        Argument {
            name,
            rust_type,
            full_type,
            writer,
            since,
        }
    };
    names.into_iter().enumerate().map(argument).collect()
}

pub fn result_index(instruction: &Entry) -> Option<usize> {
    let mut operands = instruction.operands.iter();
    operands.position(|operand| operand.shape() == (RESULT_ID, Quantifier::One))
}

/// Whether this is a union of bits, of which one takes parameters. No constant can stand for it.
pub fn hides_parameters(table: List, entry: &Entry) -> bool {
    let bits = entry.number.value;
    let is_part =
        |other: &Entry| other.number.value.is_power_of_two() && other.number.value & bits != 0;
    let mut others = table.table.iter();
    table.of.is_mask()
        && bits.count_ones() > 1
        && others.any(|other| is_part(other) && !other.operands.is_empty())
}

/// A composite is a flat tuple of its parts, or bare words if that would be too long.
fn type_of(all: &UnitView, kind: &str, is_switch: bool, is_full: bool) -> String {
    let (mut pending, mut parts) = (vec![(all.unit, kind)], Vec::new());
    while let Some((unit, name)) = pending.pop() {
        let table = all.edition.kind_list(unit, name);
        let table = table.expect("a checked registry defines its kinds");
        let kind = table.kind().expect("it is the table of a kind");
        pending.extend(kind.bases.iter().rev().map(|it| (table.unit, it.as_str())));
        if kind.is_enum() {
            let is_borrowed = table.unit.is_core() && !all.unit.is_core();
            let module = if is_borrowed { "core_kinds" } else { "kinds" };
            let has_twin = is_full && encode::has_twin(all.facts(), table);
            let twins = if has_twin { "::with_parameters" } else { "" };
            parts.push(format!("{module}{twins}::{name}"));
        } else if kind.bases.is_empty() {
            parts.push(String::from(match encoding::literal(all.facts(), kind) {
                None if kind.category == Category::Id => "Id",
                Some(Literal::Integer) if is_switch => "Number",
                Some(Literal::Integer | Literal::SetInstruction) | None => "u32",
                Some(Literal::Float) => "f32",
                Some(Literal::String) => "&str",
                Some(Literal::Number) => "Number",
                Some(Literal::CoreInstruction) => "Operation",
            }));
        }
        if parts.len() > MOST_PARTS {
            return "&[u32]".into();
        }
    }
    match parts.len() {
        1 => parts.remove(0),
        _ => format!("({})", parts.join(", ")),
    }
}
