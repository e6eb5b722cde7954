//! Prints a SPIR-V module as `spirv-dis --raw-id` does. The crate decodes; this only prints.

use std::error::Error;
use std::process::ExitCode;

use spvreg_tables::decode::{self, Instruction, Module, Operand, Value};

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let path = std::env::args()
        .nth(1)
        .ok_or("usage: disassembler MODULE")?;
    let words = decode::words(&std::fs::read(path)?)?;
    let mut code = ExitCode::SUCCESS;
    for instruction in Module::new(&words)?.instructions() {
        match instruction.and_then(line) {
            Ok(line) => println!("{line}"),
            Err(error) => {
                eprintln!("{error}");
                code = ExitCode::FAILURE;
            }
        }
    }
    Ok(code)
}

fn line(instruction: Instruction) -> Result<String, decode::Error> {
    let mut line = instruction.info().name.to_owned();
    for operand in instruction.operands() {
        let operand = operand?;
        line = match operand.value {
            Value::ResultId(id) => format!("%{id} = {line}"),
            _ => line + " " + &text(operand),
        };
    }
    Ok(line)
}

fn text(operand: Operand) -> String {
    let kind = operand.info.kind;
    match operand.value {
        Value::ResultType(id) | Value::ResultId(id) | Value::Id(id) => format!("%{id}"),
        Value::Integer(integer) => integer.to_string(),
        Value::Float(float) => float.to_string(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => {
            let escaped = text.to_string().replace('\\', "\\\\").replace('"', "\\\"");
            format!("\"{escaped}\"")
        }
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
    }
}
