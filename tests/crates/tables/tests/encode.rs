//! The writer, against words that are worked out here.

use spvreg_tables::encode::kinds::{Decoration, ImageOperands, LinkageType, MemoryAccess};
use spvreg_tables::encode::sets::{
    glsl_std_450, nonsemantic_clspvreflection as clspv, nonsemantic_shader_debuginfo as debug_info,
};
use spvreg_tables::encode::{Fault, Id, Module, Number, Operation};
use spvreg_tables::{MAGIC_NUMBER, Op, decode};

const A: Id = Id(1);
const B: Id = Id(2);

fn written<T>(write: impl FnOnce(&mut Module) -> T) -> Result<Vec<u32>, Fault> {
    let mut module = Module::new((1, 6));
    module.reserve(Id(9));
    write(&mut module);
    module.finish().map_err(|error| error.fault)
}

/// The words after the first of the only instruction.
fn operands<T>(write: impl FnOnce(&mut Module) -> T) -> Vec<u32> {
    let words = written(write).unwrap();
    assert_eq!(words[5] as usize >> 16, words.len() - 5);
    words[6..].to_vec()
}

fn instructions(words: &[u32]) -> impl Iterator<Item = decode::Instruction<'_>> {
    decode::Module::new(words)
        .unwrap()
        .instructions()
        .map(Result::unwrap)
}

fn imports<T>(write: impl FnOnce(&mut Module) -> T) -> Vec<String> {
    let words = written(write).unwrap();
    let imports = instructions(&words).filter(|instruction| instruction.op() == Op::ExtInstImport);
    let name = |import: decode::Instruction| match import.operands().last() {
        Some(Ok(decode::Operand {
            value: decode::Value::String(name),
            ..
        })) => name.to_string(),
        other => panic!("{other:?}"),
    };
    imports.map(name).collect()
}

#[test]
fn a_module_has_its_header_its_bound_and_its_sections_in_order() {
    let mut module = Module::new((1, 3));
    (module.generator, module.generator_version) = (8, 11);
    module.section(2);
    assert_eq!(module.op_label(None), Id(1));
    module.section(1);
    assert_eq!(module.op_type_void(Some(Id(7))), Id(7));
    module.section(2);
    module.op_return();
    assert_eq!(module.id(), Id(8));
    let header = [MAGIC_NUMBER, 0x0001_0300, 0x0008_000b, 9, 0];
    let body = [0x0002_0013, 7, 0x0002_00f8, 1, 0x0001_00fd];
    assert_eq!(module.finish().unwrap(), [header, body].concat());
}

#[test]
fn the_parameters_of_a_mask_follow_its_bits_however_it_is_joined() {
    let bits = [
        ImageOperands::CONST_OFFSET(Id(5)),
        ImageOperands::NONTEMPORAL,
        ImageOperands::GRAD(Id(3), Id(4)),
    ];
    for [a, b, c] in [[0, 1, 2], [2, 1, 0], [1, 0, 2]] {
        let mask = bits[a].clone() | bits[b].clone() | bits[c].clone() | bits[a].clone();
        let sample = operands(|m| m.op_image_sample_explicit_lod(A, None, A, B, mask));
        assert_eq!(sample, [1, 10, 1, 2, 0x400c, 3, 4, 5]);
    }
}

#[test]
fn literals_take_the_words_of_their_type() {
    assert_eq!(operands(|m| m.op_name(A, "abcd")), [1, 0x6463_6261, 0]);
    assert_eq!(operands(|m| m.op_name(A, "é")), [1, 0xa9c3]);
    let linkage = Decoration::LinkageAttributes("a", LinkageType::Import);
    assert_eq!(operands(|m| m.op_decorate(A, linkage)), [1, 41, 0x61, 1]);
    for (number, words) in [
        (Number::I32(-3), &[!2][..]),
        (Number::I64(-3), &[!2, !0]),
        (Number::U64(1 << 32), &[0, 1]),
        (Number::F32(1.0), &[0x3f80_0000]),
        (Number::F64(2.5), &[0, 0x4004_0000]),
        (Number::Words(&[1, 2, 3]), &[1, 2, 3]),
    ] {
        assert_eq!(operands(|m| m.op_constant(A, None, number))[2..], *words);
    }
    assert_eq!(
        operands(|m| m.op_switch(A, B, &[(Number::U64(7), Id(3))])),
        [1, 2, 7, 0, 3]
    );
    let extract = Operation::of(|m| m.op_composite_extract(A, None, B, &[4]));
    assert_eq!(
        operands(|m| m.op_spec_constant_op(A, None, extract)),
        [1, 10, 81, 2, 4]
    );
}

#[test]
fn what_cannot_be_written_fails_the_module() {
    let members = |count| written(|m| m.op_type_struct(None, &vec![A; count]));
    assert_eq!(members(65533).unwrap()[5], 0xffff_001e);
    assert_eq!(members(65534), Err(Fault::TooLong));
    assert_eq!(written(|m| m.op_name(A, "a\0b")), Err(Fault::ZeroInString));
    let linkage = Decoration::LinkageAttributes("\0", LinkageType::Import);
    assert_eq!(
        written(|m| m.op_decorate(A, linkage)),
        Err(Fault::ZeroInString)
    );
    let second = Some(MemoryAccess::VOLATILE);
    assert_eq!(
        written(|m| m.op_copy_memory(A, B, None, second)),
        Err(Fault::AfterAbsent)
    );
    let twice = Some(MemoryAccess::ALIGNED(4) | MemoryAccess::ALIGNED(8));
    assert_eq!(
        written(|m| m.op_store(A, B, twice)),
        Err(Fault::RepeatedBit)
    );
    assert_eq!(
        written(|m| m.op_constant(A, None, Number::Words(&[]))),
        Err(Fault::EmptyNumber)
    );
    for operation in [
        Operation::of(|_| ()),
        Operation::of(|m| (m.op_nop(), m.op_nop())),
    ] {
        assert_eq!(
            written(|m| m.op_spec_constant_op(A, None, operation)),
            Err(Fault::NotOneInstruction)
        );
    }
    assert_eq!(
        written(|m| m.op_label(Some(Id(u32::MAX)))),
        Err(Fault::OutOfIds)
    );

    let mut module = Module::new((1, 0));
    module.op_source_continued(&"x".repeat(1 << 18));
    module.op_name(A, "\0");
    let message = module.finish().unwrap_err().to_string();
    assert_eq!(
        message,
        "opcode 2: the instruction has more than 65535 words"
    );
}

#[test]
fn a_rolling_set_is_imported_at_the_least_version_that_will_do() {
    let version = |write: fn(&mut Module, debug_info::Instructions) -> Id| {
        let imports = imports(|m| {
            let set = debug_info::import(m);
            write(m, set);
            debug_info::import(m).debug_info_none(m, A, None)
        });
        imports
            .concat()
            .replace("NonSemantic.Shader.DebugInfo.", "")
    };
    assert_eq!(
        version(|m, set| set.debug_type_basic(m, A, None, B, B, B, B, None)),
        "100"
    );
    assert_eq!(
        version(|m, set| set.debug_type_basic(m, A, None, B, B, B, B, Some(B))),
        "101"
    );
    assert_eq!(
        version(|m, set| set.debug_type_vector_id_ext(m, A, None, B, B)),
        "101"
    );
    assert_eq!(
        version(|m, set| m.op_ext_inst(A, None, set.into(), 2, &[B; 4])),
        "100"
    );
    assert_eq!(
        version(|m, set| m.op_ext_inst_with_forward_refs_khr(A, None, set.into(), 2, &[B; 5])),
        "101"
    );

    let names = imports(|m| {
        let (reflection, _, _) = (
            clspv::import(m),
            glsl_std_450::import(m),
            debug_info::import(m),
        );
        reflection.kernel(m, A, None, B, B, Some(B), None, None)
    });
    assert_eq!(
        names,
        [
            "NonSemantic.ClspvReflection.5",
            "GLSL.std.450",
            "NonSemantic.Shader.DebugInfo.100"
        ]
    );
}

#[test]
fn an_import_keeps_its_place() {
    let words = written(|m| {
        m.section(1);
        m.op_nop();
        let set = glsl_std_450::import(m);
        m.op_no_line();
        m.section(0);
        set.sin(m, A, None, B)
    });
    let ops = Vec::from_iter(instructions(&words.unwrap()).map(|instruction| instruction.op()));
    assert_eq!(ops, [Op::ExtInst, Op::Nop, Op::ExtInstImport, Op::NoLine]);
}

#[test]
fn only_ids_are_mapped_and_never_among_unknown_words() {
    let original = written(|m| {
        m.op_store(
            A,
            B,
            Some(MemoryAccess::MAKE_POINTER_AVAILABLE(A) | MemoryAccess::ALIGNED(1)),
        );
        let set = m.op_ext_inst_import(None, "Acme.Unheard");
        m.op_ext_inst(A, None, set, 7, &[Id(65536)]);
    });
    let original = original.unwrap();
    let [store, _, call] = Vec::from_iter(instructions(&original))[..] else {
        panic!()
    };
    let mapped = written(|m| m.copy_mapped(&store, |id| Id(id.0 + 20)).unwrap()).unwrap();
    assert_eq!((mapped[3], &mapped[6..]), (23, &[21, 22, 0xa, 1, 21][..]));
    let refused = written(|m| {
        let error = m
            .copy_mapped(&call, |_| panic!("it is mapped"))
            .unwrap_err();
        assert_eq!(error.fault, decode::Fault::UnknownOperands);
    });
    assert_eq!(refused.unwrap().len(), 5);

    let swapped = Vec::from_iter(original.iter().map(|word| word.swap_bytes()));
    let mut copy = Module::like(&decode::Module::new(&swapped).unwrap());
    instructions(&swapped).for_each(|instruction| copy.copy(&instruction));
    assert_eq!(copy.finish().unwrap(), original);
}

#[test]
fn a_copied_instruction_raises_the_import_that_it_is_mapped_to() {
    let original =
        written(|m| debug_info::import(m).debug_type_basic(m, A, None, B, B, B, B, Some(B)))
            .unwrap();
    let basic = instructions(&original).last().unwrap();
    let names = imports(|m| {
        let set = Id::from(debug_info::import(m));
        m.copy_mapped(&basic, |_| set).unwrap();
    });
    assert_eq!(names, ["NonSemantic.Shader.DebugInfo.101"]);
}

#[test]
fn an_instruction_whose_grammar_misplaces_ids_is_not_mapped() {
    let original = written(|m| {
        // Name, Source, Line and Parent, where the grammar has Parent and Line.
        let set = m.op_ext_inst_import(None, "OpenCL.DebugInfo.100");
        m.op_ext_inst(A, None, set, 36, &[B, B, Id(2), Id(5), B, B, B, Id(0)]);
        // One pair of a variable and a distance.
        m.raw(Op::LoopControlINTEL as u16, &[0x40000, 1, 2, 4]);
        m.raw(Op::LoopMerge as u16, &[1, 2, 0x40000, 1, 2, 4]);
    });
    let original = original.unwrap();
    let unread = instructions(&original).skip(1).map(|instruction| {
        let error = Module::new((1, 6))
            .copy_mapped(&instruction, |id| id)
            .unwrap_err();
        assert_eq!(error.fault, decode::Fault::UnknownOperands);
        instruction.words().offset() + instruction.words().len() - error.offset
    });
    assert_eq!(Vec::from_iter(unread), [6, 4, 3]);
}

#[test]
fn an_unknown_instruction_can_be_copied() {
    let words = written(|m| (m.raw(0xfff0, &[1, 2]), m.op_nop())).unwrap();
    let swapped = Vec::from_iter(words.iter().map(|word| word.swap_bytes()));
    let original = decode::Module::new(&swapped).unwrap();
    let mut copy = Module::like(&original);
    for instruction in original.instructions() {
        match instruction {
            Ok(instruction) => copy.copy(&instruction),
            Err(error) => copy.copy_words(original.instruction_at(error.offset).unwrap()),
        }
    }
    assert_eq!(copy.finish().unwrap(), words);
    // The header, a word count of zero, and the end.
    assert!(
        [4, 6, 9]
            .iter()
            .all(|at| original.instruction_at(*at).is_none())
    );
}

#[test]
fn an_import_is_raised_to_a_known_version_on_request() {
    let raise = |version| {
        move |m: &mut Module| {
            let set = debug_info::import(m);
            m.require_version(set, version);
            m.require_version(set, 100);
        }
    };
    assert_eq!(imports(raise(101)), ["NonSemantic.Shader.DebugInfo.101"]);
    assert_eq!(written(raise(9999)), Err(Fault::UnknownVersion));
    assert_eq!(
        written(|m| m.require_version(A, 1)),
        Err(Fault::UnknownVersion)
    );
}
