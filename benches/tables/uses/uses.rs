//! One use of the crate, which a `cfg` chooses. The input is unknown to the compiler.

use std::hint::black_box;

use spvreg_tables::{Capability, Op, decode, encode};

fn main() {
    let word = black_box(128);
    #[cfg(predicates)]
    if let Some(op) = Op::from_u32(word) {
        black_box([
            op.has_result(),
            op.has_result_type(),
            op.is_annotation(),
            op.is_block_terminator(),
            op.is_branch(),
        ]);
        black_box([
            op.is_constant(),
            op.is_control_flow(),
            op.is_debug(),
            op.is_type(),
        ]);
        black_box(op.name());
    }
    #[cfg(encoder)]
    {
        let mut module = encode::Module::new((1, 6));
        module.op_capability(Capability::Shader);
        let uint = module.op_type_int(None, word, 0);
        module.op_name(uint, "uint");
        black_box(module.finish());
    }
    #[cfg(decoder)]
    if let Ok(module) = decode::Module::new(black_box(&[word])) {
        let instructions = module.instructions().flatten();
        black_box(instructions.flat_map(|it| it.operands()).count());
    }
}
