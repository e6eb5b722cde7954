//! The crate as a producer or a parser uses it.

use spvreg_tables::imports::{Import, Set, Support};
use spvreg_tables::tables::OperandKind;
use spvreg_tables::{BuiltIn, FPRoundingMode, GroupOperation};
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
    assert!(!Decoration::UniformId.is_available((1, 3), &[C::Shader], &[]));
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

#[test]
fn an_extension_counts_from_its_least_version_on() {
    let trace = |version| {
        Op::TraceRayKHR.is_available(
            version,
            &[Capability::RayTracingKHR],
            &["SPV_KHR_ray_tracing"],
        )
    };
    assert!(trace((1, 4)) && !trace((1, 3)) && !trace((1, 0)));
    const RAYS: &tables::Extension = tables::extension("SPV_KHR_ray_tracing").unwrap();
    assert_eq!(RAYS.version, Some((1, 4)));
    // No grammar names the first, and the version of the second is not known.
    assert!(
        tables::extension("SPV_KHR_non_semantic_info").is_some()
            && tables::extension("SPV_KHR_").is_none()
    );
    assert_eq!(
        tables::extension("SPV_AMD_gcn_shader").unwrap().version,
        None
    );
}

#[test]
fn the_extensions_are_those_of_the_c_header() {
    let header = include_str!("../../../../generated/include/spirv/unified1/spirv_extensions.h");
    let defined = header
        .lines()
        .filter_map(|line| line.strip_prefix("#define SPVREG_LEAST_VERSION_"));
    let listed = tables::EXTENSIONS.iter().map(|extension| {
        assert!(std::ptr::eq(
            tables::extension(extension.name).unwrap(),
            extension
        ));
        let (major, minor) = extension.version.unwrap_or_default();
        format!("{} 0x00{major:02x}{minor:02x}00", extension.name)
    });
    assert_eq!(Vec::from_iter(listed), Vec::from_iter(defined));
}

#[test]
fn what_the_validator_exempts_is_available() {
    let shader = &[Capability::Shader];
    for built_in in [
        BuiltIn::PointSize,
        BuiltIn::ClipDistance,
        BuiltIn::CullDistance,
    ] {
        assert!(built_in.is_available((1, 0), &[], &[]));
    }
    const SIZE: &tables::Entry = BuiltIn::PointSize.info();
    assert!(SIZE.is_available((1, 0), &[], &[]));
    assert!(
        !BuiltIn::Position.is_available((1, 0), &[], &[])
            && FPRoundingMode::RTE.is_available((1, 0), shader, &[])
    );
    for (extensions, is_exempt) in [(&["SPV_AMD_shader_ballot"][..], true), (&[], false)] {
        assert_eq!(
            Op::GroupIAddNonUniformAMD.is_available((1, 0), shader, extensions),
            is_exempt
        );
        assert_eq!(
            GroupOperation::Reduce.is_available((1, 0), shader, extensions),
            is_exempt
        );
        assert!(!GroupOperation::ClusteredReduce.is_available((1, 3), shader, extensions));
    }
    let difference = |capabilities| Op::PtrDiff.is_available((1, 3), capabilities, &[]);
    assert!(difference(&[Capability::Addresses]) && !difference(shader));
    // A capability brings along those that it implies, without their own extensions.
    let reorder = |extensions| {
        Op::TraceRayKHR.is_available((1, 4), &[Capability::ShaderInvocationReorderNV], extensions)
    };
    assert!(reorder(&["SPV_NV_shader_invocation_reorder"]) && !reorder(&[]));
}

#[test]
fn a_member_s_name_is_that_of_its_entry() {
    const SINE: &str = GlslStd450Op::Sin.name();
    assert_eq!((SINE, spvreg_tables::Dim::Dim1D.name()), ("Sin", "1D"));
    for entry in tables::CORE.instructions.entries() {
        assert_eq!(Op::from_u32(entry.number).unwrap().name(), entry.name);
    }
}
