//! The crate as a producer or a parser uses it.

use spvreg_tables::imports::{Import, Set, Support};
use spvreg_tables::{
    Capability, ImageOperands, MemoryAccess, NonsemanticShaderDebuginfoOp as Debug, Op, tables,
};

/// Stories 4 and 5: what glslang now writes by hand.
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
        (102, Support::Later),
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
