//! The manifest's facts about core, for the entries that its grammar has.

use serde::Serialize;

use super::encoding;
use super::object::{list, object};
use crate::model::grammar::{Category, Entry, Grammar, RESULT_ID, RESULT_TYPE};
use crate::model::manifest::{CoreFacts, Literal, Role};
use crate::model::registry::Edition;

/// The name of the entry's kind, if it is an enumerant, and its number.
fn find<'a>(edition: &'a Edition, path: &str) -> Option<(Option<&'a str>, u32)> {
    let (table, entry) = edition.entry_at(path).filter(|(it, _)| it.unit.is_core())?;
    Some((table.kind_name(), entry.number.value))
}

pub fn float_encodings(facts: &CoreFacts, edition: &Edition) -> impl Serialize {
    list(facts.float_encodings.iter().filter_map(|(path, encoding)| {
        Some(object! {
            name: path.as_str(),
            number: find(edition, path)?.1,
            form: format!("{:?}", encoding.form),
            exponent_bits: encoding.exponent_bits.0,
            fraction_bits: encoding.fraction_bits.0,
        })
    }))
}

pub fn needs_no_capability(facts: &CoreFacts, edition: &Edition) -> impl Serialize {
    list(facts.needs_no_capability.iter().filter_map(|(path, extensions)| {
        let (kind, number) = find(edition, path)?;
        let extensions = list(extensions.iter().map(AsRef::<str>::as_ref));
        Some(object! { name: path.as_str(), kind: kind, number: number, extensions: extensions })
    }))
}

pub fn needs_no_version(facts: &CoreFacts, edition: &Edition) -> impl Serialize {
    list(facts.needs_no_version.iter().filter_map(|path| {
        let (kind, number) = find(edition, path)?;
        Some(object! { name: path.as_str(), kind: kind, number: number })
    }))
}

/// Of the first instruction that imports a set.
pub fn import_opcode(facts: &CoreFacts, core: &Grammar) -> Option<u32> {
    let imports = |entry: &&Entry| encoding::role(facts, entry) == Some(Role::Import);
    Some(core.instructions.iter().find(imports)?.number.value)
}

/// Of the first instruction that takes a type, a result, a set and an opcode of that set.
pub fn set_opcode(facts: &CoreFacts, core: &Grammar) -> Option<u32> {
    let is_id = |kind| core.kind(kind).map(|it| it.category) == Some(Category::Id);
    let mut instructions = core.instructions.iter();
    let carrier = instructions.find(|entry| match &entry.operands[..] {
        [result_type, result, set, opcode, ..] => {
            facts.literals.get(opcode.kind.as_str()) == Some(&Literal::SetInstruction)
                && [result_type.kind.as_str(), &result.kind] == [RESULT_TYPE, RESULT_ID]
                && is_id(set.kind.as_str())
        }
        _ => false,
    });
    Some(carrier?.number.value)
}
