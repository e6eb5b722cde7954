//! Writes what the decoder has read.

#![allow(dead_code)]

extern crate alloc;

use alloc::vec::Vec;

use super::decode::{self, Instruction, Value};
use super::encode::{Id, Module};

impl Module {
    /// An empty module with the header of a decoded one. New ids start at that one's bound.
    pub fn like(original: &decode::Module) -> Self {
        let mut module = Self::new(original.version);
        (module.generator, module.generator_version) = (original.generator, original.generator_version);
        (module.schema, module.bound) = (original.schema, original.bound.max(1).into());
        module
    }

    /// Writes a decoded instruction as it is, even if its operands cannot be decoded.
    pub fn copy(&mut self, instruction: &Instruction) {
        if let Some(result) = instruction.result_id() {
            self.reserve(Id(result));
        }
        self.write_back(instruction, &Vec::from_iter(instruction.words().iter()));
    }

    /// Writes a decoded instruction with each id, its result's too, replaced by what `map` gives.
    ///
    /// If the decoder cannot tell what one of its words is, that word may be an id. Then nothing
    /// is mapped or written, and the decoder's error is returned.
    pub fn copy_mapped(&mut self, instruction: &Instruction, mut map: impl FnMut(Id) -> Id) -> Result<(), decode::Error> {
        let mut ids = Vec::new();
        for operand in instruction.operands() {
            let operand = operand?;
            if let Value::ResultType(_) | Value::ResultId(_) | Value::Id(_) = operand.value {
                ids.push(operand.offset - instruction.words().offset());
            }
        }
        let mut words = Vec::from_iter(instruction.words().iter());
        for index in ids {
            words[index] = map(Id(words[index])).0;
            self.reserve(Id(words[index]));
        }
        self.write_back(instruction, &words);
        Ok(())
    }

    fn write_back(&mut self, instruction: &Instruction, words: &[u32]) {
        self.raw(words[0] as u16, &words[1..]);
        // The set's id may now be that of an import whose version is still open.
        if !self.imports.is_empty() {
            if let Some((index, version)) = set_and_version(instruction) {
                self.require(Id(words[index]), |set| version.min(set.latest_version()));
            }
        }
    }
}

/// Which word holds the id of the instruction's set, and the version that it needs if not the first.
fn set_and_version(instruction: &Instruction) -> Option<(usize, u32)> {
    let (mut index, mut version) = (None, None);
    for operand in instruction.operands().flatten() {
        let since = match operand.value {
            Value::SetInstruction(_, entry) => {
                index = Some(operand.offset - instruction.words().offset() - 1);
                entry.since
            }
            Value::Enumerant(entry) => entry.since,
            Value::Mask(mask) => operand.info.kind.enumerants_in(mask).filter_map(|bit| bit.since).max(),
            _ => None,
        };
        version = version.max(since).max(operand.info.since);
    }
    index.zip(version)
}
