//! Writes a compute shader, with debug information, that doubles each number of a buffer.
//!
//! It imports `NonSemantic.Shader.DebugInfo.100`. With `--vector-id` it describes a vector by an
//! instruction of version 101, and so imports that.

use std::error::Error;

use spvreg_tables::encode::kinds::{
    AddressingModel, BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel,
    FunctionControl, MemoryAccess, MemoryModel, SourceLanguage, StorageClass,
};
use spvreg_tables::encode::sets::nonsemantic_shader_debuginfo as debug_info;
use spvreg_tables::encode::{Id, Module, Number};

const SOURCE: &str = "void main() { numbers[gl_GlobalInvocationID.x] *= 2; }";

// The parts of a module, in the order that SPIR-V gives them.
const PREAMBLE: u32 = 0;
const STRINGS: u32 = 1;
const DECORATIONS: u32 = 2;
const DECLARATIONS: u32 = 3;
const CODE: u32 = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let (output, has_vector_id) = match &arguments[..] {
        [output] => (output, false),
        [flag, output] if flag == "--vector-id" => (output, true),
        _ => return Err("usage: compute-shader [--vector-id] OUTPUT".into()),
    };
    let words = shader(has_vector_id).finish()?;
    let bytes = words.into_iter().flat_map(u32::to_le_bytes);
    Ok(std::fs::write(output, Vec::from_iter(bytes))?)
}

fn shader(has_vector_id: bool) -> Module {
    let mut module = Module::new((1, 6));
    let m = &mut module;
    let [main, invocation, buffer] = [m.id(), m.id(), m.id()];

    m.section(PREAMBLE);
    m.op_capability(Capability::Shader);
    let debug = debug_info::import(m);
    m.op_memory_model(AddressingModel::Logical, MemoryModel::GLSL450);
    m.op_entry_point(
        ExecutionModel::GLCompute,
        main,
        "main",
        &[invocation, buffer],
    );
    m.op_execution_mode(main, ExecutionMode::LocalSize(64, 1, 1));

    m.section(DECLARATIONS);
    let void = m.op_type_void(None);
    let signature = m.op_type_function(None, void, &[]);
    let uint = m.op_type_int(None, 32, 0);
    let uvec3 = m.op_type_vector(None, uint, 3);
    let numbers = m.op_type_runtime_array(None, uint);
    let block = m.op_type_struct(None, &[numbers]);
    let to_uvec3 = m.op_type_pointer(None, StorageClass::Input, uvec3);
    let to_block = m.op_type_pointer(None, StorageClass::StorageBuffer, block);
    let to_uint = m.op_type_pointer(None, StorageClass::StorageBuffer, uint);
    m.op_variable(to_uvec3, Some(invocation), StorageClass::Input, None);
    m.op_variable(to_block, Some(buffer), StorageClass::StorageBuffer, None);

    m.section(DECORATIONS);
    m.op_decorate(invocation, Decoration::BuiltIn(BuiltIn::GlobalInvocationId));
    m.op_decorate(numbers, Decoration::ArrayStride(4));
    m.op_decorate(block, Decoration::Block);
    m.op_member_decorate(block, 0, Decoration::Offset(0));
    m.op_decorate(buffer, Decoration::DescriptorSet(0));
    m.op_decorate(buffer, Decoration::Binding(0));

    m.section(STRINGS);
    let [file, text, uint_name, main_name] =
        ["double.comp", SOURCE, "uint", "main"].map(|text| m.op_string(None, text));

    // A non-semantic set takes every number as the id of a constant.
    m.section(DECLARATIONS);
    let mut constant = |number: u32| -> Id { m.op_constant(uint, None, Number::U32(number)) };
    let [zero, one, two, three, dwarf, bits] = [0, 1, 2, 3, 4, 32].map(&mut constant);
    let glsl = constant(SourceLanguage::GLSL.into());
    let unsigned = constant(debug_info::kinds::DebugBaseTypeAttributeEncoding::Unsigned.into());
    let source = debug.debug_source(m, void, None, file, Some(text));
    let unit = debug.debug_compilation_unit(m, void, None, one, dwarf, source, glsl);
    let scalar = debug.debug_type_basic(m, void, None, uint_name, bits, unsigned, zero, None);
    if has_vector_id {
        debug.debug_type_vector_id_ext(m, void, None, scalar, three);
    } else {
        debug.debug_type_vector(m, void, None, scalar, three);
    }
    let of_type = debug.debug_type_function(m, void, None, zero, void, &[]);
    let function = debug.debug_function(
        m, void, None, main_name, of_type, source, one, zero, unit, main_name, zero, one, None,
    );

    m.section(CODE);
    m.op_function(void, Some(main), FunctionControl::NONE, signature);
    m.op_label(None);
    debug.debug_scope(m, void, None, function, None);
    debug.debug_function_definition(m, void, None, function, main);
    debug.debug_line(m, void, None, source, one, one, zero, zero);
    let position = m.op_load(uvec3, None, invocation, None);
    let index = m.op_composite_extract(uint, None, position, &[0]);
    let pointer = m.op_access_chain(to_uint, None, buffer, &[zero, index]);
    let number = m.op_load(uint, None, pointer, Some(MemoryAccess::ALIGNED(4)));
    let doubled = m.op_i_mul(uint, None, number, two);
    m.op_store(pointer, doubled, None);
    m.op_return();
    m.op_function_end();
    module
}
