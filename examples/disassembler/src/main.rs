//! Prints a SPIR-V module as `spirv-dis --raw-id` does. The crate decodes; this only prints.

use std::error::Error;
use std::io::{BufWriter, Write};
use std::process::ExitCode;

use spvreg_tables::decode::{self, Float, Instruction, Module, Operand, Text, Value};

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let path = std::env::args()
        .nth(1)
        .ok_or("usage: disassembler MODULE")?;
    let words = decode::words(&std::fs::read(path)?)?;
    let mut out = BufWriter::new(std::io::stdout().lock());
    let mut code = ExitCode::SUCCESS;
    for instruction in Module::new(&words)?.instructions() {
        match instruction.and_then(line) {
            Ok(line) => out.write_all(&line)?,
            Err(error) => {
                eprintln!("{error}");
                code = ExitCode::FAILURE;
            }
        }
    }
    out.flush()?;
    Ok(code)
}

/// As bytes, since a module's strings need not be sound UTF-8.
fn line(instruction: Instruction) -> Result<Vec<u8>, decode::Error> {
    let result = instruction.result_id().map(|id| format!("%{id} = "));
    let mut line = Vec::from(result.unwrap_or_default() + instruction.info().name);
    for operand in instruction.operands() {
        let operand = operand?;
        if !matches!(operand.value, Value::ResultId(_)) {
            line.push(b' ');
            line.extend(text(operand));
        }
    }
    line.push(b'\n');
    Ok(line)
}

fn text(operand: Operand) -> Vec<u8> {
    let kind = operand.info.kind;
    Vec::from(match operand.value {
        Value::ResultType(id) | Value::ResultId(id) | Value::Id(id) => format!("%{id}"),
        Value::Integer(integer) => integer.to_string(),
        Value::Float(float) => Float::from(float).to_string(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => return quoted(text),
        Value::Mask(0) => kind
            .enumerants
            .get(0)
            .map_or("0", |zero| zero.name)
            .to_owned(),
        Value::Mask(mask) => {
            let names: Vec<_> = kind.enumerants_in(mask).map(|bit| bit.name).collect();
            names.join("|")
        }
        Value::Enumerant(entry) | Value::SetInstruction(_, entry) => entry.name.to_owned(),
        Value::CoreInstruction(entry) => entry.name.trim_start_matches("Op").to_owned(),
    })
}

fn quoted(text: Text) -> Vec<u8> {
    let mut quoted = vec![b'"'];
    for byte in text.bytes() {
        if matches!(byte, b'"' | b'\\') {
            quoted.push(b'\\');
        }
        quoted.push(byte);
    }
    quoted.push(b'"');
    quoted
}
