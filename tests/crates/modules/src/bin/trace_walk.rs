//! The trace of `walk`, which has no names of operands.

#[path = "../trace.rs"]
mod trace;

use spvreg_tables::walk::{self as decoder, Instruction, Operand, Table, Value};

fn main() -> std::io::Result<()> {
    trace::print()
}

fn instruction_name(instruction: &Instruction) -> &'static str {
    Table::Core.name_of(instruction.opcode()).unwrap()
}

fn entry_name(operand: &Operand) -> &'static str {
    let name = match operand.value {
        Value::Enumerant(value) => Table::Kind(operand.kind).name_of(value),
        Value::SetInstruction(set, opcode) => Table::Set(set).name_of(opcode),
        Value::CoreInstruction(opcode) => Table::Core.name_of(opcode),
        other => panic!("{other:?} is no entry"),
    };
    name.unwrap()
}

fn describe(Operand { kind, offset, .. }: &Operand) -> String {
    format!("{}@{offset}", Table::Kind(*kind).name())
}
