//! Writes the entries that tests/suite/toolchains/additions.rs adds to the registry.

use spvreg_tables::encode::kinds::{self, Decoration, with_parameters};
use spvreg_tables::encode::sets::nonsemantic_shader_debuginfo as debug_info;
use spvreg_tables::encode::{Fault, Id, Module};
use spvreg_tables::{BuiltIn, CooperativeMatrixOperands, FunctionControl};

const A: Id = Id(1);

/// The operands of the only instruction.
fn operands<T>(write: impl FnOnce(&mut Module) -> T) -> Result<Vec<u32>, Fault> {
    let mut module = Module::new((1, 6));
    write(&mut module);
    module
        .finish()
        .map(|words| words[6..].to_vec())
        .map_err(|error| error.fault)
}

#[test]
fn a_plain_kind_s_first_parameters_go_to_the_second_form() {
    use with_parameters::FunctionControl as Control;
    let control = Control::ZZ_HINT(7) | Control::INLINE;
    let function = operands(|m| m.op_function_with_parameters(A, Some(A), control, A));
    assert_eq!(function.unwrap(), [1, 1, 0x2000_0001, 7, 1]);

    let hint = Some(with_parameters::CooperativeMatrixOperands::ZZ_HINT(7));
    let product = operands(|m| {
        m.op_cooperative_matrix_mul_add_khr_with_parameters(A, Some(A), A, A, A, hint)
    });
    assert_eq!(product.unwrap()[5..], [0x2000_0000, 7]);

    let nested = Decoration::BuiltIn_with_parameters(with_parameters::BuiltIn::ZzHint(7));
    assert_eq!(
        operands(|m| m.op_decorate(A, nested)).unwrap(),
        [1, 11, 64000, 7]
    );
}

#[test]
fn the_first_form_refuses_an_enumerant_that_needs_parameters() {
    let control = FunctionControl::ZZ_HINT | FunctionControl::INLINE;
    let hint = Some(CooperativeMatrixOperands::ZZ_HINT);
    for refused in [
        operands(|m| m.op_function(A, None, control, A)),
        operands(|m| m.op_cooperative_matrix_mul_add_khr(A, None, A, A, A, hint)),
        operands(|m| m.op_decorate(A, Decoration::BuiltIn(BuiltIn::ZzHint))),
    ] {
        assert_eq!(refused, Err(Fault::MissingParameters));
    }
    assert!(operands(|m| m.op_function(A, None, FunctionControl::INLINE, A)).is_ok());
}

#[test]
fn a_new_kind_is_written() {
    assert_eq!(
        operands(|m| m.op_zz_spin(kinds::ZzMode::Fast)).unwrap(),
        [3]
    );
}

#[test]
fn an_enumerant_that_is_passed_by_id_can_raise_the_import() {
    let mut module = Module::new((1, 6));
    let set = debug_info::import(&mut module);
    let added = debug_info::kinds::DebugCompositeType::ZzDebugCompositeType;
    assert_eq!(u32::from(added), 900);
    module.require_version(set, added.info().since.unwrap());
    let bytes = module
        .finish()
        .unwrap()
        .into_iter()
        .flat_map(u32::to_le_bytes);
    let import = spvreg_tables::sets::nonsemantic_shader_debuginfo::IMPORT;
    assert!(String::from_utf8_lossy(&Vec::from_iter(bytes)).contains(import));
}
