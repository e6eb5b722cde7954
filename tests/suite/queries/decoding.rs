//! `show` on words from a dump, masks and lines of a disassembly.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::support::*;

/// The exit code, the types of the readings and the names of the matches.
#[track_caller]
fn assert_shows(project: &Project, cases: &[(&str, i32, &str, &str)]) {
    for &(query, code, readings, names) in cases {
        let run = Run::of(
            project
                .command(SPVREG)
                .args(["show", "--format", "json", query]),
        );
        let answer = run.json();
        let column = |list: &str, key: &str| {
            Vec::from_iter(items(&answer[list]).iter().map(|item| text(&item[key]))).join(" ")
        };
        assert_eq!(
            (
                run.code,
                column("readings", "type"),
                column("matches", "name")
            ),
            (Some(code), readings.to_owned(), names.to_owned()),
            "{query}"
        );
    }
}

fn first_reading(project: &Project, query: &str) -> Value {
    project.run(&format!("show {query} --format json")).json()["readings"][0].take()
}

#[test]
fn a_word_is_read_in_each_way_that_holds() {
    let project = Project::small();
    assert_shows(
        &project,
        &[
            ("0x0004003b", 0, "instruction generator", "OpVariable"),
            ("0004003B", 0, "instruction generator", "OpVariable"),
            ("262203", 0, "instruction", "OpVariable"),
            ("3b 00 04 00", 0, "instruction generator", "OpVariable"),
            ("3b000400", 0, "swapped instruction generator", "OpVariable"),
            (
                "0x0004003b, 0x00000007, 0x00000008",
                0,
                "instruction",
                "OpVariable",
            ),
            ("0x07230203", 0, "magic", ""),
            ("0x00010600", 0, "version", "1.6"),
            (
                "03022307 00030100 0b000800",
                0,
                "swapped magic version generator",
                "1.3",
            ),
            // Too long for OpVariable, and an opcode that nothing has.
            ("0x0400003b", 1, "instruction", ""),
            ("0x0400fff0", 1, "instruction", ""),
            ("131131", 1, "", ""),
            ("0x100000000", 1, "", ""),
        ],
    );
    let reading = first_reading(&project, "0x0004003b");
    assert_eq!([&reading["opcode"], &reading["word_count"]], [59, 4]);
    let reading = first_reading(&project, "0x00080009");
    assert_eq!(
        [&reading["name"], &reading["fits"]],
        [&Value::Null, &json!(false)]
    );
    project
        .run("show 0x0008000b")
        .prints("Glslang Reference Front End (id 8), version 11");
    project
        .run("show 0x0400003b")
        .prints("1024 words, but that has 4 to 5");
}

#[test]
fn a_number_still_finds_the_entries_that_have_it() {
    let project = Project::small();
    project
        .run("show 003b")
        .exits(0)
        .prints("OpVariable: instruction");
    project
        .run("show 0015")
        .prints("OpEntryPoint: instruction")
        .prints("OpTypeInt: instruction");
    let answer = project.run("show 0x00010000 --format json").exits(0).json();
    assert!(
        items(&answer["matches"])
            .iter()
            .all(|found| found["number"] == 0x10000)
    );
    assert_eq!(answer["matches"][0]["name"], "Offsets");
    assert_eq!(
        [
            &answer["readings"][0]["version"],
            &answer["readings"][1]["name"]
        ],
        ["1.0", "OpNop"]
    );
    project.run("show BF16").exits(1).says("did you mean");
    assert_shows(&project, &[("2D", 0, "", "2D")]);
    project
        .run("show 0x0004003b --set opencl.debuginfo.100")
        .exits(1);
}

#[test]
fn a_mask_gives_its_bits_and_their_operands_in_order() {
    let project = Project::small();
    let both = |query| (query, 0, "mask", "Lod ConstOffset");
    assert_shows(
        &project,
        &[
            both("ImageOperands.0xa"),
            both("image operands 10"),
            both("ConstOffset | Lod"),
            both("ImageOperands.Lod|0x8"),
            both("SpvImageOperandsLodMask|spv::ImageOperandsMask::ConstOffset"),
            ("ImageOperands 0", 0, "mask", "None"),
            (
                "IdMemorySemantics 0x108",
                0,
                "mask",
                "AcquireRelease WorkgroupMemory",
            ),
            ("DebugInfoFlags 7", 0, "mask", "FlagIsPublic FlagIsLocal"),
            ("StorageClass.7", 0, "", "Function"),
            ("ImageOperands 0x80000002", 1, "mask", "Lod"),
            ("Lod|Aligned", 1, "", ""),
            ("2|8", 1, "", ""),
            ("ImageOperands -2", 1, "", ""),
        ],
    );
    let mask = first_reading(&project, "MakePointerAvailable|Volatile|Aligned");
    let operands = items(&mask["operands"]).iter();
    assert_eq!(
        Vec::from_iter(operands.map(|operand| [text(&operand["bit"]), text(&operand["kind"])])),
        [
            ["Aligned", "LiteralInteger"],
            ["MakePointerAvailable", "IdScope"]
        ]
    );
    assert_eq!(mask["value"], 11);
}

#[test]
fn a_line_of_assembly_finds_its_entries() {
    let project = Project::small();
    assert_shows(
        &project,
        &[
            ("OpCapability Shader", 0, "", "OpCapability Shader"),
            ("%5 = OpLoad", 0, "", "OpLoad"),
            (
                "  %5 = OpLoad %f %4 Volatile|Aligned 4 ; Nontemporal",
                0,
                "",
                "OpLoad Volatile Aligned",
            ),
            (
                "; CHECK: OpDecorate %x BuiltIn Layer",
                0,
                "",
                "OpDecorate BuiltIn Layer",
            ),
            (
                "OpName %x \"a \\\" OpKill; b\"\r\nOpReturn",
                0,
                "",
                "OpName OpReturn",
            ),
            (
                "OpExtension \"SPV_KHR_multiview\"",
                0,
                "",
                "OpExtension SPV_KHR_multiview",
            ),
            (
                "%1 = OpExtInstImport \"OpenCL.DebugInfo.100\"",
                0,
                "",
                "OpExtInstImport opencl.debuginfo.100",
            ),
            (
                "%2 = OpExtInst %v %1 DebugTypeBasic %n %s Float",
                0,
                "",
                "OpExtInst DebugTypeBasic Float",
            ),
            (
                "%3 = OpSpecConstantOp %int IAdd %a %b",
                0,
                "",
                "OpSpecConstantOp OpIAdd",
            ),
            (
                "OpCooperativeMatrixLoadTensorNV None None",
                0,
                "",
                "OpCooperativeMatrixLoadTensorNV None None",
            ),
            ("OpCapability Shadr", 1, "unknown", "OpCapability"),
            ("OpExtension \"SPV_ACME_none\"", 1, "unknown", "OpExtension"),
        ],
    );
    // Several kinds have each of these names.
    project
        .run("show OpEntryPoint Kernel")
        .prints("ExecutionModel.Kernel");
    let image = project
        .run("show OpTypeImage %f Buffer 0 0 0 1 Unknown")
        .exits(0);
    assert!(
        !image
            .prints("ImageFormat.Unknown")
            .out
            .contains("SourceLanguage")
    );
}
