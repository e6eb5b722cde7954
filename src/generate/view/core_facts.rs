//! The manifest's facts about core, for the entries that its grammar has.

use serde::Serialize;

use super::encoding;
use super::object::{list, object};
use crate::model::grammar::{Category, Entry, Grammar, RESULT_ID, RESULT_TYPE};
use crate::model::manifest::{CoreFacts, Literal, Role};

/// `path` is `OpName` or `Kind.Name`. Returns the kind's name, if any, and the number.
fn find<'p>(core: &Grammar, path: &'p str) -> Option<(Option<&'p str>, u32)> {
    let (kind, table, name) = match path.split_once('.') {
        Some((kind, name)) => (Some(kind), &core.kind(kind)?.enumerants, name),
        None => (None, &core.instructions, path),
    };
    let entry = table.entries.iter().find(|entry| entry.is_called(name))?;
    Some((kind, entry.number.value))
}

pub fn float_encodings(facts: &CoreFacts, core: &Grammar) -> impl Serialize {
    list(facts.float_encodings.iter().filter_map(|(path, encoding)| {
        Some(object! {
            name: path.as_str(),
            number: find(core, path)?.1,
            form: format!("{:?}", encoding.form),
            exponent_bits: encoding.exponent_bits.0,
            fraction_bits: encoding.fraction_bits.0,
        })
    }))
}

pub fn needs_no_capability(facts: &CoreFacts, core: &Grammar) -> impl Serialize {
    list(facts.needs_no_capability.iter().filter_map(|(path, extensions)| {
        let (kind, number) = find(core, path)?;
        let extensions = list(extensions.iter().map(AsRef::<str>::as_ref));
        Some(object! { name: path.as_str(), kind: kind, number: number, extensions: extensions })
    }))
}

pub fn needs_no_version(facts: &CoreFacts, core: &Grammar) -> impl Serialize {
    list(facts.needs_no_version.iter().filter_map(|path| {
        let (kind, number) = find(core, path)?;
        Some(object! { name: path.as_str(), kind: kind, number: number })
    }))
}

/// Of the first instruction that imports a set.
pub fn import_opcode(facts: &CoreFacts, core: &Grammar) -> Option<u32> {
    first_opcode(core, |entry| {
        encoding::role(facts, entry) == Some(Role::Import)
    })
}

/// Of the first instruction that takes a type, a result, a set and an opcode of that set.
pub fn set_opcode(facts: &CoreFacts, core: &Grammar) -> Option<u32> {
    first_opcode(core, |entry| match &entry.operands[..] {
        [result_type, result, set, opcode, ..] => {
            facts.literals.get(opcode.kind.as_str()) == Some(&Literal::SetInstruction)
                && [result_type.kind.as_str(), &result.kind] == [RESULT_TYPE, RESULT_ID]
                && core
                    .kind(&set.kind)
                    .is_some_and(|kind| kind.category == Category::Id)
        }
        _ => false,
    })
}

fn first_opcode(core: &Grammar, is_wanted: impl Fn(&Entry) -> bool) -> Option<u32> {
    let mut instructions = core.instructions.entries.iter();
    Some(instructions.find(|entry| is_wanted(entry))?.number.value)
}
