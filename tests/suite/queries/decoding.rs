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
fn a_dump_is_read_in_the_form_that_its_tool_prints() {
    let one_word = |query| (query, 0, "instruction generator", "OpVariable");
    let line = |query| (query, 0, "instruction", "OpVariable");
    let header = |query| (query, 0, "magic version generator", "1.6");
    assert_shows(
        &Project::small(),
        &[
            one_word("3b00 0400"),
            one_word("003b 0004"),
            one_word("0x0004003bu"),
            one_word("0x0004003BUL,"),
            one_word("0x0004_003b_u32"),
            one_word("0x0004003b, // OpStore"),
            line("262203u"),
            line("0x4003b, 0x7, 8"),
            line("{0x0004003b, 7, 8, 7}"),
            line("{ 0x0004003bu, 0x00000007u }"),
            line("3b00 0400 0700 0000  ;......."),
            // These start in the middle of the instruction before.
            line("00000120: 6d61 696e 0000 0000 3b00 0400 0700 0000  main....;......."),
            line("0000120 0007 0000 003b 0004 0007 0000 0008 0000"),
            line("00000120  07 00 00 00 3b 00 04 00  07 00 00 00 3a 00 00 00  |....;.......:...|"),
            line("000120 00000007 0004003b 00000007"),
            line("00000120 00000007 0004003b"),
            line("0x555555558040 <code+32>:\t0x00000007\t0x0004003b"),
            (
                " 0120 07000000 3b000400  ....;...",
                0,
                "swapped instruction",
                "OpVariable",
            ),
            header(
                "00000000: 0302 2307 0006 0100 0b00 0800 0d00 0000  ..#.............\n00000010:",
            ),
            header("0000000 0203 0723 0600 0001 000b 0008 000d 0000"),
            header("03022307000601000b000800"),
            // Both orders of the halves fit a string, and `hexdump` has this one.
            ("0005 0006", 0, "instruction generator", "OpName"),
            ("00000120: 0700 0000 0800 0000", 1, "", ""),
        ],
    );
}

#[test]
fn a_misspelt_word_gets_suggestions_wherever_it_stands() {
    let project = Project::small();
    for (query, word, name) in [
        ("OpVariabel", "OpVariabel", "OpVariable"),
        (
            "%5 = OpVariabel %pointer Function",
            "OpVariabel",
            "OpVariable",
        ),
        ("OpCapability Shadr", "Shadr", "Shader"),
        ("MakeTexelVisible|ConstOfset", "ConstOfset", "ConstOffset"),
    ] {
        let run = Run::of(project.command(SPVREG).args(["show", query]));
        run.exits(1)
            .says(&format!("nothing is called `{word}`; did you mean {name}"));
    }
    project.run("show ;").exits(1).says("nothing matches");
    // The name exists, in another kind.
    let run = project.run("show OpCapability Uniform").exits(1);
    assert!(!run.err.contains("nothing is called"), "{}", run.err);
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
            both("Lod ConstOffset"),
            both("Lod, ConstOffset"),
            both("Lod|ConstOffset %5 %6 ; Bias"),
            both("ImageOperands Lod ConstOffset"),
            both("0xa ImageOperands"),
            both("0x0000000au (image operands)"),
            ("7 StorageClass", 0, "", "Function"),
            ("Aligned 4", 1, "", ""),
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
            ("%5 = OpLoad %f %4 ; not OpStore here", 0, "", "OpLoad"),
            (
                "; an \"OpStore\nOpNop ; x\nOpReturn // y",
                0,
                "",
                "OpNop OpReturn",
            ),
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
