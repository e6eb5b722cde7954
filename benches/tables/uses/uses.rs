//! One use of the crate, which a `cfg` chooses. The input is unknown to the compiler.

use std::hint::black_box;

fn main() {
    let word = black_box(128);
    #[cfg(predicates)]
    if let Some(op) = spvreg_tables::Op::from_u32(word) {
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
        let mut module = spvreg_tables::encode::Module::new((1, 6));
        module.op_capability(spvreg_tables::Capability::Shader);
        let uint = module.op_type_int(None, word, 0);
        module.op_name(uint, "uint");
        black_box(module.finish());
    }
    let input = [word];
    let words = black_box(&input[..]);
    #[cfg(decoder)]
    if let Ok(module) = spvreg_tables::decode::Module::new(words) {
        for instruction in module.instructions().flatten() {
            instruction.operands().for_each(|it| _ = black_box(it));
        }
    }
    #[cfg(any(walk, names))]
    if let Ok(module) = spvreg_tables::walk::Module::new(words) {
        for instruction in module.instructions().flatten() {
            black_box(instruction.op());
            for operand in instruction.operands() {
                #[cfg(names)]
                match operand {
                    Ok(operand) => {
                        let table = black_box(spvreg_tables::walk::Table::Kind(operand.kind));
                        black_box((table.name(), table.name_of(word)));
                        black_box(table.number_of(black_box("Shader")));
                    }
                    Err(error) => _ = black_box(error.to_string()),
                }
                _ = black_box(operand);
            }
        }
    }
    #[cfg(rspirv)]
    black_box(rspirv::dr::load_words(words).is_ok());
}
