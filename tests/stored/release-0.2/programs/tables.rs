//! A user's program on the crate, with the feature `decode`. Its matches and patterns are exhaustive
//! wherever the released types let them be.

use spvreg_tables::decode::{self, Error, Fault, Format, Module, NumberType, Value};
use spvreg_tables::imports::{Import, Set, Support};
use spvreg_tables::tables::{self, Category, Encoding, OperandKind, Quantifier};
use spvreg_tables::*;

fn look_ups() {
    const ADD: &tables::Entry = Op::IAdd.info();
    const IMPLIED: bool = Capability::Geometry.implies(Capability::Matrix);
    assert_eq!(
        (ADD.name, ADD.number, ADD.class, IMPLIED),
        ("OpIAdd", 128, Some("Arithmetic"), true)
    );
    assert_eq!(
        (ADD.version, ADD.last_version, ADD.since, ADD.provisional),
        (Some((1, 0)), None, None, false)
    );
    let dot = tables::CORE.instructions.named("OpSDotKHR").unwrap();
    assert!(
        dot.aliases.contains(&"OpSDotKHR") && dot.capabilities.contains(&Capability::DotProduct)
    );
    let shape = dot.operands.iter().map(|operand| {
        let mark = match operand.quantifier {
            Quantifier::One => "",
            Quantifier::Optional => "?",
            Quantifier::Variadic => "*",
        };
        let sort = match operand.kind.category {
            Category::BitEnum | Category::ValueEnum => "enum",
            Category::Id => "id",
            Category::Literal | Category::Composite => "other",
        };
        format!("{sort}{mark}")
    });
    assert_eq!(Vec::from_iter(shape), ["id", "id", "id", "id", "enum?"]);
    assert_eq!(
        tables::set("GLSL.std.450")
            .unwrap()
            .instructions
            .get(13)
            .unwrap()
            .name,
        "Sin"
    );
    assert_eq!(
        tables::CORE.kind("LiteralString").unwrap().encoding,
        Encoding::String
    );
    assert_eq!(OperandKind::PairIdRefIdRef.info().bases.len(), 2);
    assert_eq!(tables::generator(8).unwrap().vendor, "Khronos");
    assert_eq!(MemoryAccess::from_u32(0xa).parameters().count(), 2);
    assert!(
        Capability::Geometry
            .implied()
            .eq([Capability::Matrix, Capability::Shader])
    );
    assert_eq!(
        (Op::from_u32(128), Op::try_from(9), "IAdd".parse()),
        (Some(Op::IAdd), Err(UnknownNumber(9)), Ok(Op::IAdd))
    );
    assert!(Op::TypeInt.is_type() && Op::Kill.is_block_terminator() && !Op::Store.has_result());
    assert!(Op::EmitMeshTasksEXT.is_available(
        (1, 4),
        &[Capability::MeshShadingEXT],
        &["SPV_EXT_mesh_shader"]
    ));
    assert!(
        !Op::CopyLogical.is_available((1, 3), &[], &[])
            && !Op::Transpose.is_available((1, 6), &[Capability::Kernel], &[])
    );

    let Import {
        set,
        version,
        support,
    } = Import::parse("NonSemantic.Shader.DebugInfo.100").unwrap();
    let is_known = match support {
        Support::Known => true,
        Support::Later | Support::Outside => false,
    };
    assert_eq!(
        (set, version, is_known),
        (Set::NonsemanticShaderDebuginfo, 100, true)
    );
    assert_eq!(
        set.import_string(set.least_version(2, 5)),
        Some("NonSemantic.Shader.DebugInfo.101")
    );
}

fn text(value: Value) -> String {
    match value {
        Value::ResultType(id) | Value::ResultId(id) | Value::Id(id) => format!("%{id}"),
        Value::Integer(word) | Value::Mask(word) => word.to_string(),
        Value::Float(float) => float.to_string(),
        Value::String(text) => text.to_string(),
        Value::Number(number) => {
            let NumberType { format, width } = number.of_type;
            let value = match format {
                Format::Unsigned | Format::Signed => number.integer().unwrap().to_string(),
                Format::Float => number.float().unwrap().to_string(),
                Format::EncodedFloat => format!("{:#x}", number.bits().unwrap()),
            };
            format!("{value}:{width}")
        }
        Value::Enumerant(entry)
        | Value::SetInstruction(_, entry)
        | Value::CoreInstruction(entry) => entry.name.to_owned(),
    }
}

fn decoding() {
    let [glsl, std, n450] = [b"GLSL", b".std", b".450"].map(|bytes| u32::from_le_bytes(*bytes));
    let instructions: &[(u32, &[u32], &str)] = &[
        (11, &[1, glsl, std, n450, 0], "%1 GLSL.std.450"),
        (21, &[2, 64, 1], "%2 64 1"),
        (22, &[3, 16], "%3 16"),
        (22, &[4, 16, 0], "%4 16 BFloat16KHR"),
        (43, &[2, 5, !1, !0], "%2 %5 -2:64"),
        (43, &[3, 6, 0xbe00], "%3 %6 -1.5:16"),
        (43, &[4, 7, 0x3f80], "%4 %7 0x3f80:16"),
        (52, &[2, 8, 128, 5, 5], "%2 %8 OpIAdd %5 %5"),
        (12, &[3, 9, 1, 13, 6], "%3 %9 %1 Sin %6"),
        (62, &[1, 2, 0xa, 16, 3], "%1 %2 10 16 %3"),
        (251, &[5, 1, 0, 1, 2], "%5 %1 4294967296:64 %2"),
        (9, &[], "word 59: unknown opcode 9"),
        (
            249,
            &[1, 2],
            "word 62: the instruction goes on after its last operand",
        ),
    ];
    let mut words = vec![MAGIC_NUMBER, 0x0001_0300, 0x0008_0001, 10, 0];
    for (opcode, operands, _) in instructions {
        words.push(((operands.len() as u32 + 1) << 16) | opcode);
        words.extend(*operands);
    }
    let words = decode::words(&Vec::from_iter(
        words.iter().flat_map(|word| word.to_be_bytes()),
    ))
    .unwrap();
    let module = Module::new(&words).unwrap();
    assert_eq!(
        (module.version, module.generator, module.bound),
        ((1, 3), 8, 10)
    );
    let lines = module.instructions().map(|instruction| {
        let operands: Result<Vec<_>, Error> = instruction?
            .operands()
            .map(|operand| Ok(text(operand?.value)))
            .collect();
        Ok(operands?.join(" "))
    });
    let lines = lines.map(|line| line.unwrap_or_else(|error: Error| error.to_string()));
    assert_eq!(
        Vec::from_iter(lines),
        Vec::from_iter(instructions.iter().map(|row| row.2))
    );
    let Error { offset, fault } = Module::new(&words[1..]).unwrap_err();
    assert!(offset == 0 && matches!(fault, Fault::NoMagicNumber));
}

#[test]
fn a_program_for_the_released_crate() {
    look_ups();
    decoding();
}
