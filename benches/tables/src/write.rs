//! The same module, written with `encode` and with rspirv's builder and assembler.

use std::hint::black_box;

use rspirv::binary::Assemble;
use rspirv::dr::{Builder, Operand};
use spvreg_tables::encode::kinds::{Decoration, FunctionControl, MemoryAccess, StorageClass};
use spvreg_tables::encode::sets::glsl_std_450;
use spvreg_tables::encode::{Module, Number};

/// Each function has a variable with a name and some decorations, and some blocks of code.
#[derive(Clone, Copy)]
pub struct Shape {
    decorations: u32,
    blocks: u32,
}

/// Nine instructions in ten are code.
pub const CODE: Shape = Shape {
    decorations: 1,
    blocks: 10,
};
/// Every other instruction is a decoration, and the section changes at every fourth.
pub const DECORATIONS: Shape = Shape {
    decorations: 7,
    blocks: 0,
};

const FUNCTIONS: u32 = 20;

pub fn ours(shape: Shape) -> Vec<u32> {
    let [imports, names, decorations, declarations, code] = [0, 1, 2, 3, 4];
    let mut module = Module::new((1, 6));
    let m = &mut module;
    m.section(imports);
    let glsl = glsl_std_450::import(m);
    m.section(declarations);
    let float = m.op_type_float(None, 32, None);
    let pointer = m.op_type_pointer(None, StorageClass::Private, float);
    let signature = m.op_type_function(None, float, &[]);
    for index in 0..black_box(FUNCTIONS) {
        m.section(declarations);
        let constant = m.op_constant(float, None, Number::U32(index));
        let variable = m.op_variable(pointer, None, StorageClass::Private, None);
        m.section(names);
        m.op_name(variable, black_box("accumulator"));
        m.section(decorations);
        for _ in 0..black_box(shape.decorations) {
            m.op_decorate(variable, Decoration::Location(index));
        }
        m.section(code);
        m.op_function(float, None, FunctionControl::NONE, signature);
        m.op_label(None);
        for _ in 0..black_box(shape.blocks) {
            let element = m.op_access_chain(pointer, None, variable, &[constant]);
            let loaded = m.op_load(float, None, element, None);
            let product = m.op_f_mul(float, None, loaded, constant);
            let sine = glsl.sin(m, float, None, product);
            let vector = m.op_composite_construct(float, None, &[loaded, product, sine]);
            let part = m.op_composite_extract(float, None, vector, &[1]);
            m.op_store(element, part, Some(MemoryAccess::ALIGNED(4)));
            let next = m.id();
            m.op_branch(next);
            m.op_label(Some(next));
        }
        m.op_return_value(constant);
        m.op_function_end();
    }
    module.finish().unwrap()
}

pub fn theirs(shape: Shape) -> Result<Vec<u32>, rspirv::dr::Error> {
    let mut b = Builder::new();
    let glsl = b.ext_inst_import("GLSL.std.450");
    let float = b.type_float(32, None);
    let pointer = b.type_pointer(None, spirv::StorageClass::Private, float);
    let signature = b.type_function(float, []);
    for index in 0..black_box(FUNCTIONS) {
        let constant = b.constant_bit32(float, index);
        let variable = b.variable(pointer, None, spirv::StorageClass::Private, None);
        b.name(variable, black_box("accumulator"));
        for _ in 0..black_box(shape.decorations) {
            b.decorate(
                variable,
                spirv::Decoration::Location,
                [Operand::LiteralBit32(index)],
            );
        }
        b.begin_function(float, None, spirv::FunctionControl::NONE, signature)?;
        b.begin_block(None)?;
        for _ in 0..black_box(shape.blocks) {
            let element = b.access_chain(pointer, None, variable, [constant])?;
            let loaded = b.load(float, None, element, None, [])?;
            let product = b.f_mul(float, None, loaded, constant)?;
            let sin = spirv::GlslStd450Op::Sin as u32;
            let sine = b.ext_inst(float, None, glsl, sin, [Operand::IdRef(product)])?;
            let vector = b.composite_construct(float, None, [loaded, product, sine])?;
            let part = b.composite_extract(float, None, vector, [1])?;
            b.store(
                element,
                part,
                Some(spirv::MemoryAccess::ALIGNED),
                [Operand::LiteralBit32(4)],
            )?;
            let next = b.id();
            b.branch(next)?;
            b.begin_block(Some(next))?;
        }
        b.ret_value(constant)?;
        b.end_function()?;
    }
    Ok(b.module().assemble())
}
