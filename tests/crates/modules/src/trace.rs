//! Prints all that a decoder finds, as programs/trace.c does. In the file that is named, each
//! module follows its number of words.

use std::io::{BufWriter, Result, Write};

use spvreg_tables::walk::Table;

use super::decoder::{self, Error, Fault, Format, Instruction, Module, Number, Operand, Value};
use super::{describe, entry_name, instruction_name};

pub fn print() -> Result<()> {
    let words = decoder::words(&std::fs::read(std::env::args().nth(1).unwrap())?).unwrap();
    let mut out = BufWriter::new(std::io::stdout().lock());
    let mut rest = &words[..];
    while let [count, tail @ ..] = rest {
        let words;
        (words, rest) = tail.split_at(*count as usize);
        let module = match Module::new(words) {
            Ok(module) => module,
            Err(error) => {
                writeln!(out, "module {}", fault(error.fault).0)?;
                continue;
            }
        };
        let Module {
            version: (major, minor),
            generator,
            generator_version,
            bound,
            schema,
            ..
        } = module;
        writeln!(
            out,
            "module {major}.{minor} {generator} {generator_version} {bound} {schema}"
        )?;
        for instruction in module.instructions() {
            writeln!(out, "{}", instruction.map_or_else(failure, line))?;
        }
    }
    out.flush()
}

fn line(instruction: Instruction) -> String {
    let [result_type, result] =
        [instruction.result_type(), instruction.result_id()].map(Option::unwrap_or_default);
    let mut line = format!(
        "{} {} {result_type} {result}",
        instruction.words().offset(),
        instruction_name(&instruction)
    );
    let mut operands = instruction.operands();
    for operand in &mut operands {
        line += &operand.map_or_else(failure, text);
    }
    line + &format!(" rest {}", operands.rest().len())
}

fn text(operand: Operand) -> String {
    let value = match operand.value {
        Value::ResultType(id) | Value::ResultId(id) | Value::Id(id) => format!("%{id}"),
        Value::Integer(word) | Value::Mask(word) => word.to_string(),
        Value::Float(float) => format!("f{}", float.to_bits()),
        Value::String(text) => text.bytes().map(|byte| format!("{byte:02x}")).collect(),
        Value::Number(number) => of_number(number),
        Value::Enumerant(_) | Value::CoreInstruction(_) => entry_name(&operand).to_owned(),
        Value::SetInstruction(set, _) => format!("{}/{}", set as usize, entry_name(&operand)),
    };
    format!(" {}={value}", describe(&operand))
}

fn of_number(number: Number) -> String {
    let sort = match number.of_type.format {
        Format::Unsigned => 'u',
        Format::Signed => 's',
        Format::Float => 'f',
        Format::EncodedFloat => 'e',
    };
    let value = match (number.integer(), number.float()) {
        (Some(integer), _) => (integer as u64).to_string(),
        (_, Some(float)) => {
            let value = float.is_finite().then(|| float.to_bits().to_string());
            let special = Some(number.to_string()).filter(|text| text.contains(['x', '!']));
            value.into_iter().chain(special).collect()
        }
        _ => number.words.iter().map(|word| format!("{word},")).collect(),
    };
    format!(
        "{sort}{}:{}:{value}",
        number.of_type.width,
        number.encoding().unwrap_or(0)
    )
}

fn failure(error: Error) -> String {
    let (code, name, number) = fault(error.fault);
    format!(" fault {code}@{} {name} {number}", error.offset)
}

/// As in C: its value, the name of its kind or the number of its set, and its number.
fn fault(fault: Fault) -> (u32, String, u32) {
    let (none, name) = (String::new(), |kind| Table::Kind(kind).name().to_owned());
    match fault {
        Fault::NoMagicNumber => (1, none, 0),
        Fault::CutShort => (2, none, 0),
        Fault::ZeroWordCount => (3, none, 0),
        Fault::UnknownOpcode(opcode) => (4, none, opcode),
        Fault::UnknownSetOpcode(set, opcode) => (5, (set as usize).to_string(), opcode),
        Fault::UnknownEnumerant(kind, value) => (6, name(kind), value),
        Fault::UnknownBits(kind, bits) => (7, name(kind), bits),
        Fault::UnknownWidth => (8, none, 0),
        Fault::MissingOperand(kind) => (9, name(kind), 0),
        Fault::ExtraWords => (10, none, 0),
        Fault::UnknownOperands => (11, none, 0),
        other => panic!("C has no {other:?}"),
    }
}
