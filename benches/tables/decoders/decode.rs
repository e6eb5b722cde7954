//! Decodes every operand, and every byte of a string, with `decode` or under `cfg(walk)` with `walk`.

use std::hint::black_box;

#[cfg(not(walk))]
use spvreg_tables::decode::{Module, Value};
#[cfg(walk)]
use spvreg_tables::walk::{Module, Value};

/// Returns the number of instructions.
#[unsafe(no_mangle)]
unsafe extern "C" fn decode(words: *const u32, count: usize) -> usize {
    // SAFETY: the caller passes the parts of one slice.
    let words = unsafe { std::slice::from_raw_parts(words, count) };
    let mut count = 0;
    for instruction in Module::new(words).unwrap().instructions() {
        let instruction = instruction.unwrap();
        black_box(instruction.op());
        for operand in instruction.operands() {
            black_box(content(operand.unwrap().value));
        }
        count += 1;
    }
    count
}

fn content(value: Value) -> u64 {
    match value {
        Value::ResultType(word) | Value::ResultId(word) | Value::Id(word) => word.into(),
        Value::Integer(word) | Value::Mask(word) => word.into(),
        Value::Float(float) => float.to_bits().into(),
        Value::String(text) => text.bytes().map(u64::from).sum(),
        Value::Number(number) => number.bits().unwrap_or_default(),
        Value::Enumerant(entry)
        | Value::SetInstruction(_, entry)
        | Value::CoreInstruction(entry) => {
            #[cfg(not(walk))]
            let entry = entry.number;
            entry.into()
        }
    }
}
