//! The trace of `decode`.

#[path = "../trace.rs"]
mod trace;

use spvreg_tables::decode::{self as decoder, Instruction, Operand, Value};

fn main() -> std::io::Result<()> {
    trace::print()
}

fn instruction_name(instruction: &Instruction) -> &'static str {
    instruction.info().name
}

fn entry_name(operand: &Operand) -> &'static str {
    match operand.value {
        Value::Enumerant(entry)
        | Value::SetInstruction(_, entry)
        | Value::CoreInstruction(entry) => entry.name,
        other => panic!("{other:?} is no entry"),
    }
}

fn describe(Operand { info, offset, .. }: &Operand) -> String {
    format!(
        "{}@{offset}({})",
        info.kind.name,
        info.name.map_or(0, str::len)
    )
}
