//! Builds, encodes and decodes a module, then checks all that the published `spirv` declares.

use rspirv::binary::{Assemble, Disassemble};

fn main() {
    let mut builder = rspirv::dr::Builder::new();
    builder.memory_model(spirv::AddressingModel::Logical, spirv::MemoryModel::GLSL450);
    println!(
        "{}",
        rspirv::dr::load_words(builder.module().assemble())
            .unwrap()
            .disassemble()
    );
    for (holds, assertion) in include!("../../published.rs") {
        assert!(holds, "{assertion}");
    }
}
