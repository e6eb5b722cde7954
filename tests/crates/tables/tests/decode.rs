//! The decoder, on modules that are written word by word.

use spvreg_tables::decode::{self, Error, Fault, Module, Value};
use spvreg_tables::imports::Set;
use spvreg_tables::tables::OperandKind;
use spvreg_tables::{FPEncoding, MAGIC_NUMBER, Op};

/// A module whose header understates its ids.
fn module(instructions: &[(Op, &[u32])]) -> Vec<u32> {
    let mut words = vec![MAGIC_NUMBER, 0x0001_0500, 0x0008_000b, 4, 0];
    for (op, operands) in instructions {
        words.push(((operands.len() as u32 + 1) << 16) | *op as u32);
        words.extend(*operands);
    }
    words
}

fn import(id: u32, name: &str) -> Vec<u32> {
    let mut bytes = name.as_bytes().to_vec();
    bytes.resize(name.len() / 4 * 4 + 4, 0);
    [vec![id], decode::words(&bytes).unwrap()].concat()
}

fn text(value: Value) -> String {
    match value {
        Value::ResultType(id) | Value::ResultId(id) | Value::Id(id) => format!("%{id}"),
        Value::Integer(integer) => integer.to_string(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => format!("{text:?}"),
        Value::Enumerant(entry)
        | Value::SetInstruction(_, entry)
        | Value::CoreInstruction(entry) => entry.name.to_owned(),
        other => format!("{other:?}"),
    }
}

/// Each instruction's operands, which must be the same in the other byte order.
fn decoded(words: &[u32]) -> Vec<Result<String, Error>> {
    let walk = |words: &[u32]| -> Vec<Result<String, Error>> {
        let line = |instruction: decode::Instruction| {
            let operands = instruction
                .operands()
                .map(|operand| Ok(text(operand?.value)));
            Ok(operands.collect::<Result<Vec<_>, Error>>()?.join(" "))
        };
        Module::new(words)
            .unwrap()
            .instructions()
            .map(|instruction| line(instruction?))
            .collect()
    };
    let swapped: Vec<u32> = words.iter().map(|word| word.swap_bytes()).collect();
    assert_eq!(walk(words), walk(&swapped));
    walk(words)
}

fn last(instructions: &[(Op, &[u32])]) -> Result<String, Fault> {
    decoded(&module(instructions))
        .pop()
        .unwrap()
        .map_err(|error| error.fault)
}

#[test]
fn the_header_is_read_or_refused() {
    let words = module(&[]);
    let header = Module::new(&words).unwrap();
    assert_eq!(
        (
            header.version,
            header.generator,
            header.generator_version,
            header.bound
        ),
        ((1, 5), 8, 11, 4)
    );
    assert_eq!(Module::new(&words[..4]).unwrap_err().fault, Fault::CutShort);
    assert_eq!(
        Module::new(&words[1..]).unwrap_err().fault,
        Fault::NoMagicNumber
    );
    assert_eq!(
        decode::words(&[0; 7]),
        Err(Error {
            offset: 1,
            fault: Fault::CutShort
        })
    );
}

#[test]
fn quantifiers_parameters_and_composites_follow_the_grammar() {
    assert_eq!(last(&[(Op::Load, &[1, 2, 3])]).unwrap(), "%1 %2 %3");
    let copy = last(&[(Op::CopyMemory, &[1, 2, 0xa, 16, 3, 0x2, 4])]);
    assert_eq!(copy.unwrap(), "%1 %2 Mask(10) 16 %3 Mask(2) 4");
    assert_eq!(
        last(&[(Op::Decorate, &[1, 11, 0])]).unwrap(),
        "%1 BuiltIn Position"
    );
    assert_eq!(
        last(&[(Op::GroupMemberDecorate, &[1, 2, 3, 4, 5])]).unwrap(),
        "%1 %2 3 %4 5"
    );
    assert_eq!(
        last(&[(Op::Name, &import(1, "main"))]).unwrap(),
        "%1 \"main\""
    );
    assert_eq!(
        last(&[(
            Op::SpecConstantOp,
            &[1, 2, Op::CompositeExtract as u32, 3, 0, 1]
        )])
        .unwrap(),
        "%1 %2 OpCompositeExtract %3 0 1"
    );
}

#[test]
fn a_literal_is_as_wide_as_its_type() {
    let constant = |declaration: (Op, &[u32]), bits: &[u32]| {
        last(&[declaration, (Op::Constant, &[&[1, 2], bits].concat())]).unwrap()
    };
    assert_eq!(
        constant((Op::TypeInt, &[1, 8, 1]), &[0xffff_fffd]),
        "%1 %2 -3"
    );
    assert_eq!(
        constant((Op::TypeInt, &[1, 64, 0]), &[0, 1]),
        "%1 %2 4294967296"
    );
    assert_eq!(
        constant((Op::TypeInt, &[1, 96, 0]), &[1, 2, 3]),
        "%1 %2 0x000000030000000200000001"
    );
    assert_eq!(constant((Op::TypeFloat, &[1, 16]), &[0xbe00]), "%1 %2 -1.5");
    assert_eq!(
        constant((Op::TypeFloat, &[1, 64]), &[0, 0x4004_0000]),
        "%1 %2 2.5"
    );
    // The selector's id is far above the bound.
    let switch = last(&[
        (Op::TypeInt, &[1, 64, 1]),
        (Op::Undef, &[1, u32::MAX]),
        (Op::Switch, &[u32::MAX, 2, u32::MAX, u32::MAX, 3, 0, 1, 4]),
    ]);
    assert_eq!(switch.unwrap(), "%4294967295 %2 -1 %3 4294967296 %4");
    assert_eq!(
        last(&[(Op::Switch, &[1, 2, 0, 3])]),
        Err(Fault::UnknownWidth)
    );
}

#[test]
fn a_float_is_read_in_its_encoding() {
    use FPEncoding::*;
    let infinity = f64::INFINITY;
    for (width, encoding, bits, text, value) in [
        (16, Some(BFloat16KHR), 0x3f80, "1", 1.0),
        (8, Some(Float8E4M3EXT), 0x38, "1", 1.0),
        (8, Some(Float8E4M3EXT), 0x7e, "0x1.cp+8", 448.0),
        (8, Some(Float8E4M3EXT), 0xff, "-0x1.ep+8", f64::NAN),
        (8, Some(Float8E5M2EXT), 0x7c, "0x1p+16", infinity),
        (4, Some(Float4E2M1EXT), 0xd, "-3", -3.0),
        (8, Some(Float8UnsignedE8M0EXT), 0x80, "2", 2.0),
        (8, Some(Float8UnsignedE8M0EXT), 0xff, "!255", f64::NAN),
        (8, Some(MXInt8EXT), 0xa0, "-1.5", -1.5),
        (16, None, 0xfc00, "-0x1p+16", -infinity),
        (32, None, 0x7f80_0001, "0x1.000002p+128", f64::NAN),
    ] {
        let encoding = encoding.map(u32::from);
        let declaration = [vec![1, width], Vec::from_iter(encoding)].concat();
        let words = module(&[(Op::TypeFloat, &declaration), (Op::Constant, &[1, 2, bits])]);
        let constant = Module::new(&words)
            .unwrap()
            .instructions()
            .last()
            .unwrap()
            .unwrap();
        let Value::Number(number) = constant.operands().last().unwrap().unwrap().value else {
            panic!()
        };
        assert_eq!(
            (number.to_string().as_str(), number.encoding()),
            (text, encoding)
        );
        assert_eq!(number.float().unwrap().to_string(), value.to_string());
    }
    // Not of the encoding's width.
    let odd = last(&[
        (Op::TypeFloat, &[1, 32, 0]),
        (Op::Constant, &[1, 2, 0x3f80]),
    ]);
    assert_eq!(odd.unwrap(), "%1 %2 0x00003f80");
}

#[test]
fn an_extended_instruction_has_the_operands_of_its_set() {
    let call = |set: &str, rest: &[u32]| {
        last(&[
            (Op::ExtInstImport, &import(1, set)),
            (Op::ExtInst, &[&[2, 3, 1], rest].concat()),
        ])
    };
    assert_eq!(
        call("OpenCL.std", &[171, 4, 5, 2]).unwrap(),
        "%2 %3 %1 vloadn %4 %5 2"
    );
    assert_eq!(
        call("NonSemantic.ClspvReflection.5", &[1, 4, 5]).unwrap(),
        "%2 %3 %1 Kernel %4 %5"
    );
    assert_eq!(
        call("NonSemantic.Unheard.Of", &[7, 4]).unwrap(),
        "%2 %3 %1 7 %4"
    );
    assert_eq!(call("GLSL.std.450", &[13, 4, 5]), Err(Fault::ExtraWords));
    assert_eq!(
        call("GLSL.std.450", &[9999]),
        Err(Fault::UnknownSetOpcode(Set::GlslStd450, 9999))
    );
    assert_eq!(
        call("NonSemantic.Shader.DebugInfo.199", &[0, 4]).unwrap(),
        "%2 %3 %1 DebugInfoNone %4"
    );
    // What is not known of a set is ids only if the set is non-semantic.
    for version in [100, 102, 200] {
        let name = format!("NonSemantic.Shader.DebugInfo.{version}");
        assert_eq!(call(&name, &[150, 4]).unwrap(), "%2 %3 %1 150 %4");
        assert!(call(&name, &[0, 4]).unwrap().ends_with(" %4"));
    }
    assert_eq!(call("Acme.Unheard", &[7]).unwrap(), "%2 %3 %1 7");
    assert_eq!(
        call("Acme.Unheard", &[7, 65536]),
        Err(Fault::UnknownOperands)
    );
    assert_eq!(
        last(&[(Op::ExtInst, &[2, 3, 1, 7, 4])]),
        Err(Fault::UnknownOperands)
    );
}

#[test]
fn what_is_unknown_is_reported_with_its_offset_and_the_walk_goes_on() {
    let mut words = module(&[
        (Op::Nop, &[7]),
        (Op::Decorate, &[1, 0x7000_0000, 5]),
        (Op::Load, &[1, 2, 3, 0x4000_0001]),
        (Op::Name, &[1, 0x4141_4141]),
        (Op::Branch, &[1]),
    ]);
    words[5] |= 0xffff;
    let fails = |offset, fault| Err(Error { offset, fault });
    assert_eq!(
        decoded(&words),
        [
            fails(5, Fault::UnknownOpcode(0xffff)),
            fails(
                9,
                Fault::UnknownEnumerant(OperandKind::Decoration, 0x7000_0000)
            ),
            fails(
                15,
                Fault::UnknownBits(OperandKind::MemoryAccess, 0x4000_0000)
            ),
            fails(18, Fault::MissingOperand(OperandKind::LiteralString)),
            Ok("%1".to_owned()),
        ]
    );
    let decorate = Module::new(&words)
        .unwrap()
        .instructions()
        .nth(1)
        .unwrap()
        .unwrap();
    let mut operands = decorate.operands();
    assert_eq!(operands.by_ref().count(), 2);
    assert!(operands.rest().iter().eq([5]));
}

#[test]
fn a_wrong_word_count_ends_the_walk() {
    for (first, fault) in [(0, Fault::ZeroWordCount), (3 << 16, Fault::CutShort)] {
        let words = [module(&[]), vec![first, 1 << 16]].concat();
        assert_eq!(decoded(&words), [Err(Error { offset: 5, fault })]);
    }
}
