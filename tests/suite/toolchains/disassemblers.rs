//! The two example disassemblers against spirv-dis and spirv-as.

use std::path::Path;
use std::process::Command;

use super::modules::{self, bytes_of, printed_by, rust_program, spirv_tool, words_of};
use crate::support::*;

/// Fails unless spirv-as turns the text into the same instructions.
#[track_caller]
fn assert_assembles_to(project: &Project, text: &[u8], words: &[u32], name: &Path) {
    project.write("ours.spvasm", text);
    let version = format!("spv1.{}", words[1] >> 8 & 0xff);
    let mut assembler = spirv_tool("spirv-as");
    assembler.args([
        "--preserve-numeric-ids",
        "--target-env",
        &version,
        "-o",
        "-",
    ]);
    let again = words_of(&printed_by(assembler.arg(project.path("ours.spvasm"))));
    let differs = (5..words.len().max(again.len())).find(|&at| again.get(at) != words.get(at));
    assert_eq!(
        differs,
        None,
        "{name:?}: {:x?}",
        differs.map(|at| (words.get(at), again.get(at)))
    );
}

/// Every constant of each encoding of at most 16 bits, and the edges of the wider ones.
fn floats() -> Vec<u32> {
    let mut core = serde_json::from_slice(&std::fs::read(repository(CORE)).unwrap()).unwrap();
    let facts: serde_json::Value =
        serde_json::from_slice(&std::fs::read(repository(FACTS)).unwrap()).unwrap();
    let mut types = vec![vec![16], vec![32], vec![64]];
    for (path, layout) in facts["core"]["float_encodings"].as_object().unwrap() {
        let bits = |key: &str| layout[key].as_u64().unwrap() as u32;
        let width =
            u32::from(layout["form"] != "scale") + bits("exponent_bits") + bits("fraction_bits");
        types.push(vec![width, number(entry(&mut core, path)) as u32]);
    }
    let (mut words, mut id) = (vec![0x0723_0203, 0x0001_0600, 0, 1 << 20, 0], 0);
    let mut push = |opcode: u32, before: &[u32], after: &[u32]| {
        id += 1;
        let operands = [before, &[id], after].concat();
        words.push((operands.len() as u32 + 1) << 16 | opcode);
        words.extend(operands);
        id
    };
    for declaration in types {
        let (of_type, width) = (push(22, &[], &declaration), declaration[0]);
        let edges = (0..1u64 << 13).flat_map(|high| {
            [0, 1, u64::MAX >> (77 - width)].map(|low| high << (width - 13) | low)
        });
        let values: Vec<u64> = if width <= 16 {
            (0..1 << width).collect()
        } else {
            edges.collect()
        };
        for bits in values {
            push(
                43,
                &[of_type],
                &[bits as u32, (bits >> 32) as u32][..width.div_ceil(32) as usize],
            );
        }
    }
    words
}

fn assert_agrees(disassembler: &Path) {
    let project = Project::empty();
    let disassemble = |words: &[u32]| {
        project.write("module.spv", bytes_of(words));
        printed_by(Command::new(disassembler).arg(project.path("module.spv")))
    };
    let (mut all, mut same) = (String::new(), 0);
    for (index, module) in modules::all(&project).iter().enumerate() {
        let ours = disassemble(&module.words);
        if ours == module.text {
            same += 1;
        } else {
            assert_assembles_to(&project, &ours, &module.words, &module.path);
        }
        if index % 10 == 0 || module.path.starts_with(project.path("")) {
            let swapped = Vec::from_iter(module.words.iter().map(|word| word.swap_bytes()));
            assert!(disassemble(&swapped) == ours, "{:?}", module.path);
        }
        all += &String::from_utf8_lossy(&ours);
    }
    println!("{same} are printed as spirv-dis does, and the others assemble to the same words");
    for covered in [
        "DebugTypeBasic",
        "DebugPrintf",
        "4294967296 %",
        "Lod|ConstOffset",
        "CompositeExtract %",
        "OpSpecConstantOp",
        "OpPhi",
        "FMix",
        "ClspvReflection.5",
        "PrintfInfo",
        "BitPiece 8 24",
        "DebugInfo.102",
    ] {
        assert!(all.contains(covered), "no module has {covered}");
    }
    let floats = floats();
    assert_assembles_to(
        &project,
        &disassemble(&floats),
        &floats,
        Path::new("floats"),
    );
}

#[test]
#[ignore = "needs glslang and spirv-tools"]
fn the_rust_one_agrees_with_spirv_dis() {
    assert_agrees(&rust_program("examples/disassembler", "disassembler"));
}

#[test]
#[ignore = "needs gcc, glslang and spirv-tools"]
fn the_c_one_agrees_with_spirv_dis() {
    let project = Project::empty();
    let (include, source) = (
        repository("generated/include"),
        repository("examples/c-disassembler/disassembler.c"),
    );
    project
        .shell(&format!(
            "gcc -std=c99 -Wall -Wextra -Wpedantic -Werror -I{include:?} {source:?}"
        ))
        .exits(0);
    assert_agrees(&project.path("a.out"));
}
