#![no_main]

use spvreg_tables::MAGIC_NUMBER;
use spvreg_tables::decode::{self, Instruction, Module, Value};
use spvreg_tables::encode::{self, Id};
use spvreg_tables::walk::{self, Table};

// The input is a module's body. Every word is accounted for, in both byte orders alike, and
// `walk` finds what `decode` does.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(body) = decode::words(bytes) else {
        return;
    };
    if Module::new(&body).is_ok() {
        decoded(&body);
    }
    let words = [&[MAGIC_NUMBER, 0x10600, 0, 64, 0], &body[..]].concat();
    let swapped: Vec<u32> = words.iter().map(|word| word.swap_bytes()).collect();
    assert_eq!(decoded(&words), decoded(&swapped));
    assert_eq!(decoded(&words), walked(&words));
});

/// The offset and the printed form of all that is decoded.
fn decoded(words: &[u32]) -> Vec<(usize, String)> {
    let mut seen = Vec::new();
    for instruction in Module::new(words).unwrap().instructions() {
        let instruction = match instruction {
            Ok(instruction) => instruction,
            Err(error) => {
                seen.push((error.offset, error.to_string()));
                continue;
            }
        };
        assert_eq!(instruction.op() as u32, instruction.info().number);
        seen.push((instruction.words().offset(), String::new()));
        let (mut operands, mut has_failed) = (instruction.operands(), false);
        for operand in operands.by_ref() {
            assert!(!has_failed);
            has_failed = operand.is_err();
            seen.push(match operand {
                Ok(operand) => (operand.offset, printed(operand.value)),
                Err(error) => (error.offset, error.to_string()),
            });
        }
        assert!(has_failed || operands.rest().is_empty());
        write_back(&instruction, has_failed);
    }
    assert!(seen.is_sorted_by_key(|(offset, _)| *offset));
    assert!(seen.iter().all(|(offset, _)| *offset <= words.len()));
    seen
}

/// The same from `walk`.
fn walked(words: &[u32]) -> Vec<(usize, String)> {
    let failed = |error: walk::Error| (error.offset, error.to_string());
    let name = |table: Table, number| table.name_of(number).unwrap().to_owned();
    let printed = |operand: walk::Operand| match operand.value {
        walk::Value::Number(number) => number.to_string(),
        walk::Value::Enumerant(value) => name(Table::Kind(operand.kind), value),
        walk::Value::SetInstruction(set, opcode) => name(Table::Set(set), opcode),
        walk::Value::CoreInstruction(opcode) => name(Table::Core, opcode),
        other => format!("{other:?}"),
    };
    let mut seen = Vec::new();
    for instruction in walk::Module::new(words).unwrap().instructions() {
        seen.push(instruction.map_or_else(failed, |it| (it.words().offset(), String::new())));
        let operands = instruction.iter().flat_map(walk::Instruction::operands);
        seen.extend(operands.map(|it| it.map_or_else(failed, |it| (it.offset, printed(it)))));
    }
    seen
}

/// Mapping is refused just where decoding fails, and otherwise changes only ids.
fn write_back(instruction: &Instruction, has_failed: bool) {
    let mut module = encode::Module::new((1, 6));
    let mut ids = Vec::new();
    let mapped = module.copy_mapped(instruction, |id| {
        ids.push(id.0);
        Id(0)
    });
    assert_eq!(mapped.is_err(), has_failed);
    let words = module.finish().unwrap();
    let changed = instruction
        .words()
        .iter()
        .zip(&words[5..])
        .filter(|(old, new)| old != *new);
    ids.retain(|id| *id != 0);
    assert!(changed.map(|(old, _)| old).eq(ids));
}

fn printed(value: Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::Enumerant(entry)
        | Value::SetInstruction(_, entry)
        | Value::CoreInstruction(entry) => entry.name.to_owned(),
        other => format!("{other:?}"),
    }
}
