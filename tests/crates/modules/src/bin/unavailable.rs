//! Prints each entry that `is_available` refuses in the modules that are named, and then how many it
//! was asked about. A module below the least version of one of its extensions counts as of that.

use spvreg_tables::decode::{self, Module, Value};
use spvreg_tables::{Capability, Op, tables};

fn main() {
    let mut asked = 0;
    for path in std::env::args().skip(1) {
        let words = decode::words(&std::fs::read(&path).unwrap()).unwrap();
        let module = Module::new(&words).unwrap();
        let (mut entries, mut capabilities, mut extensions) = (Vec::new(), Vec::new(), Vec::new());
        for instruction in module.instructions().map(Result::unwrap) {
            entries.push(instruction.info());
            for operand in instruction.operands().map(Result::unwrap) {
                match (instruction.op(), operand.value) {
                    (Op::Extension, Value::String(name)) => extensions.push(name.to_string()),
                    (Op::Capability, Value::Enumerant(entry)) => {
                        capabilities.extend(Capability::from_u32(entry.number))
                    }
                    _ => {}
                }
                match operand.value {
                    Value::Enumerant(entry)
                    | Value::SetInstruction(_, entry)
                    | Value::CoreInstruction(entry) => entries.push(entry),
                    Value::Mask(mask) => entries.extend(operand.info.kind.enumerants_in(mask)),
                    _ => {}
                }
            }
        }
        let extensions = Vec::from_iter(extensions.iter().map(String::as_str));
        let least = extensions
            .iter()
            .filter_map(|name| tables::extension(name)?.version);
        let raised = least.fold(module.version, Ord::max);
        asked += entries.len();
        for entry in entries {
            let is_available = |version| entry.is_available(version, &capabilities, &extensions);
            if !is_available(module.version) && !is_available(raised) {
                println!("{path}: {}", entry.name);
            }
        }
    }
    println!("asked about {asked}");
}
