//! Gives a module's ids the numbers from 1 on, in the order in which they first appear.

use std::collections::HashMap;
use std::error::Error;

use spvreg_tables::decode;
use spvreg_tables::encode::{Id, Module};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, input, output] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: renumber MODULE OUTPUT".into());
    };
    let words = decode::words(&std::fs::read(input)?)?;
    let original = decode::Module::new(&words)?;

    let mut module = Module::new(original.version);
    module.generator = original.generator;
    module.generator_version = original.generator_version;
    let mut new_ids = HashMap::new();
    for instruction in original.instructions() {
        module.copy_mapped(&instruction?, |id| {
            let next = Id(new_ids.len() as u32 + 1);
            *new_ids.entry(id).or_insert(next)
        })?;
    }
    let bytes = module.finish()?.into_iter().flat_map(u32::to_le_bytes);
    Ok(std::fs::write(output, Vec::from_iter(bytes))?)
}
