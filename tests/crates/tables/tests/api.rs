//! The crate as a producer or a parser uses it.

use spvreg_tables::imports::{Import, Set, Support};
use spvreg_tables::tables::OperandKind;
use spvreg_tables::{
    Capability, ImageOperands, MemoryAccess, NonsemanticShaderDebuginfoOp as Debug, Op, tables,
};
use spvreg_tables::{CooperativeMatrixUse, Decoration, GlslStd450Op, UnknownNumber};

/// The crate does what glslang writes by hand.
#[test]
fn a_producer_stays_at_100_until_it_needs_101() {
    let import = |emitted: &[(Debug, usize)]| {
        let set = Set::NonsemanticShaderDebuginfo;
        let version = emitted
            .iter()
            .map(|&(op, operands)| set.least_version(op.into(), operands))
            .max();
        set.import_string(version.unwrap()).unwrap()
    };
    assert_eq!(
        import(&[(Debug::DebugTypeBasic, 4)]),
        "NonSemantic.Shader.DebugInfo.100"
    );
    assert_eq!(
        import(&[(Debug::DebugTypeBasic, 5), (Debug::DebugTypeBasic, 4)]),
        "NonSemantic.Shader.DebugInfo.101"
    );
    assert_eq!(
        import(&[(Debug::DebugTypeVectorIdEXT, 2)]),
        "NonSemantic.Shader.DebugInfo.101"
    );
    assert_eq!(
        (
            Debug::DebugTypeBasic.info().since,
            Debug::DebugTypeBasic.info().operands[4].since
        ),
        (None, Some(101))
    );
}

#[test]
fn import_strings_are_told_apart() {
    let parse = |version: &str| {
        Import::parse(&format!("NonSemantic.Shader.DebugInfo.{version}"))
            .map(|import| (import.set, import.version, import.support))
    };
    for (version, support) in [
        (100, Support::Known),
        (101, Support::Known),
        (199, Support::Later),
        (200, Support::Outside),
    ] {
        assert_eq!(
            parse(&version.to_string()),
            Some((Set::NonsemanticShaderDebuginfo, version, support))
        );
    }
    for version in ["", "99", "0100", "+100", "100 ", "4294967396"] {
        assert_eq!(parse(version), None);
    }
    assert_eq!(
        Import::parse("NonSemantic.VkspReflection.1")
            .unwrap()
            .support,
        Support::Outside
    );
    assert!(
        tables::set("NonSemantic.Shader.DebugInfo.200").is_none()
            && tables::set("GLSL.std.45").is_none()
    );
    assert!(
        Set::ALL
            .iter()
            .all(|set| tables::set(set.import_string(set.latest_version()).unwrap()).is_some())
    );
}

#[test]
fn look_ups_work_in_const() {
    const OPCODE: u32 = tables::CORE.instructions.named("OpSDotKHR").unwrap().number;
    const SINE: &str = tables::set("GLSL.std.450")
        .unwrap()
        .instructions
        .get(13)
        .unwrap()
        .name;
    const { assert!(Capability::Geometry.implies(Capability::Matrix)) };
    assert_eq!(
        (Op::from_u32(OPCODE), SINE, Op::from_u32(9)),
        (Some(Op::SDot), "Sin", None)
    );
}

#[test]
fn masks_keep_unknown_bits_and_give_parameters_in_bit_order() {
    let access = MemoryAccess::from_u32(0x4000_000a);
    assert_eq!(access.bits(), 0x4000_000a);
    assert!(
        access
            .parameters()
            .map(|parameter| parameter.kind.name)
            .eq(["LiteralInteger", "IdScope"])
    );
    assert_eq!(
        (ImageOperands::GRAD | ImageOperands::BIAS)
            .parameters()
            .count(),
        3
    );
}

#[test]
fn capabilities_imply_others_transitively() {
    assert!(Capability::GeometryStreams.implied().eq([
        Capability::Matrix,
        Capability::Shader,
        Capability::Geometry
    ]));
}

#[test]
fn clspv_reflection_rolls_as_its_specification_says() {
    let set = Set::NonsemanticClspvreflection;
    let least = |opcode, operands| set.least_version(opcode, operands);
    let last_opcodes = [24, 25, 33, 35, 40, 41, 42];
    for (version, last) in (1..).zip(last_opcodes) {
        assert_eq!(least(last, 7), version);
        assert!(version == 7 || least(last + 1, 0) == version + 1);
        let name = format!("NonSemantic.ClspvReflection.{version}");
        assert_eq!(set.import_string(version), Some(name.as_str()));
        assert_eq!(Import::parse(&name).unwrap().support, Support::Known);
    }
    assert_eq!([least(1, 2), least(1, 3), least(2, 5)], [1, 5, 1]);
    assert_eq!(Import::parse("NonSemantic.ClspvReflection.0"), None);
}

#[test]
fn predicates_do_not_rest_on_the_printing_class() {
    for entry in tables::CORE.instructions.entries() {
        let op = Op::try_from(entry.number).unwrap();
        let has = |kind| entry.operands.iter().any(|operand| operand.kind.id == kind);
        assert_eq!(op.is_type(), entry.name.starts_with("OpType"), "{op:?}");
        assert!(op.is_constant() || !entry.name.replace("Spec", "").starts_with("OpConstant"));
        assert_eq!(op.has_result(), has(OperandKind::IdResult));
        assert_eq!(op.has_result_type(), has(OperandKind::IdResultType));
        assert!(!op.is_block_terminator() || !op.has_result());
        assert!(!op.is_branch() || op.is_block_terminator());
    }
    let terminators = [
        Op::Return,
        Op::TerminateRayKHR,
        Op::IgnoreIntersectionKHR,
        Op::EmitMeshTasksEXT,
        Op::AbortKHR,
    ];
    assert!(
        terminators
            .iter()
            .all(|op| op.is_block_terminator() && !op.is_branch())
    );
    let others = [
        Op::TerminateRayNV,
        Op::DemoteToHelperInvocation,
        Op::LoopMerge,
    ];
    assert!(
        !others
            .iter()
            .any(|op| op.is_block_terminator() || op.is_constant())
    );
    assert!(Op::Switch.is_branch() && Op::GraphConstantARM.is_constant());
}

#[test]
fn an_unknown_number_is_an_error_that_holds_it() {
    assert_eq!(Op::try_from(9), Err(UnknownNumber(9)));
    assert_eq!(Debug::try_from(2), Ok(Debug::DebugTypeBasic));
    assert_eq!(
        OperandKind::DebugInfoDebugOperation.info().name,
        "DebugOperation"
    );
    assert!(tables::CORE.kinds.is_sorted_by_key(|kind| kind.name));
}

#[test]
fn availability_follows_versions_capabilities_and_extensions() {
    use Capability as C;
    // Through an implied capability, and only from its version on.
    assert!(Op::Transpose.is_available((1, 0), &[C::Geometry], &[]));
    assert!(!Op::Transpose.is_available((1, 6), &[C::Kernel], &[]));
    assert!(
        Op::CopyLogical.is_available((1, 4), &[], &[])
            && !Op::CopyLogical.is_available((1, 3), &[], &[])
    );
    // Earlier through its own extension, or through that of a capability that came with it.
    assert!(Op::TerminateInvocation.is_available(
        (1, 0),
        &[C::Shader],
        &["SPV_KHR_terminate_invocation"]
    ));
    assert!(!Op::TerminateInvocation.is_available((1, 0), &[], &["SPV_KHR_terminate_invocation"]));
    let demote = |extensions| {
        Op::DemoteToHelperInvocation.is_available(
            (1, 3),
            &[C::DemoteToHelperInvocation],
            extensions,
        )
    };
    assert!(demote(&["SPV_EXT_demote_to_helper_invocation"]) && !demote(&[]));
    assert!(!Op::PtrDiff.is_available(
        (1, 3),
        &[C::VariablePointers],
        &["SPV_KHR_variable_pointers"]
    ));
    // In no version.
    let mesh =
        |extensions| Op::EmitMeshTasksEXT.is_available((1, 6), &[C::MeshShadingEXT], extensions);
    assert!(mesh(&["SPV_EXT_mesh_shader"]) && !mesh(&["SPV_NV_mesh_shader"]));
    assert!(!Op::ImageSparseSampleProjImplicitLod.is_available((1, 6), &[C::SparseResidency], &[]));
    // Removed later.
    let buffer_block = |version| Decoration::BufferBlock.is_available(version, &[C::Shader], &[]);
    assert!(buffer_block((1, 3)) && !buffer_block((1, 4)));
    // A capability does not need those that it implies, and a set has no versions.
    assert!(
        C::Geometry.is_available((1, 0), &[], &[])
            && !C::RayQueryKHR.is_available((1, 6), &[C::Shader], &[])
    );
    let interpolate =
        |capabilities| GlslStd450Op::InterpolateAtSample.is_available((1, 0), capabilities, &[]);
    assert!(interpolate(&[C::InterpolationFunction]) && !interpolate(&[]));
    assert!(CooperativeMatrixUse::MatrixAKHR.is_available((1, 0), &[], &[]));
}
