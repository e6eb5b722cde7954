//! `diff --uses` on changes that take no name away, and `--deny compile`. moves.txt has the cases.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::hidden_uses::{cases, hold_against_the_compilers, reported};
use super::uses::{rename, set_file};
use crate::downstream_crates::slim_registry;
use crate::support::*;

const CASES: &str = include_str!("moves.txt");

/// A small registry under `old/`, and under `registry/` the same with a change of each sort.
fn with_a_move() -> Project {
    let project = slim_registry();
    let set = json!({ "instructions": [{ "opname": "Sin", "opcode": 1, "operands": [{ "kind": "IdRef" }] }] });
    for name in ["acme", "doomed"] {
        project.write_json(&set_file(name), &set);
    }
    project.edit(CORE, |core| {
        let values = json!([{ "enumerant": "Linear", "value": 0, "version": "1.0" }]);
        list(&mut core["operand_kinds"])
            .push(json!({ "category": "ValueEnum", "kind": "Tiling", "enumerants": values }));
    });
    project.copy_in(&project.path("registry"), "old");
    let optional = json!({ "kind": "IdRef", "quantifier": "?" });
    project.remove(&set_file("doomed"));
    project.edit(&set_file("acme"), |set| {
        list(&mut entry(set, "Sin")["operands"]).push(optional.clone())
    });
    project.edit(CORE, |core| {
        list(&mut entry(core, "OpNop")["operands"]).push(optional);
        list(&mut entry(core, "OpUndef")["operands"]).remove(0);
        entry(core, "OpIAdd")["operands"][3]["kind"] = "IdScope".into();
        entry(core, "MemoryAccess.Aligned")["parameters"][0]["kind"] = "IdRef".into();
        rename(core, "OpName", "OpTitle");
        rename(core, "Capability.Matrix", "Matrices");
        entry(core, "Capability.Matrices")["aliases"] = json!(["Matrix"]);
        list(&mut core["operand_kinds"]).retain(|kind| kind["kind"] != "Tiling");
        let capability = json!({ "enumerant": "Float16", "value": 9, "version": "1.0" });
        insert(&mut kind(core, "Capability")["enumerants"], capability);
        for (name, opcode) in [("OpFmaKHR", 4427), ("OpAbortKHR", 5121)] {
            insert(&mut core["instructions"], instruction(name, opcode));
        }
    });
    project
}

fn messages(findings: &[Value]) -> Vec<String> {
    let brief = |it: &Value| format!("{}: {}", text(&it["severity"]), text(&it["message"]));
    findings.iter().map(brief).collect()
}

#[test]
fn deny_compile_fails_on_the_lines_that_will_not_compile_and_warns_of_the_others() {
    let project = with_a_move();
    for case in cases(CASES) {
        case.write(&project);
        let marks = case.marks(&["error", "warning", "compiles"]).into_iter();
        let marks =
            marks.map(|(file, line, word)| (file, line, word.replace("compiles", "warning")));
        assert_eq!(
            reported(&project, "--deny compile"),
            marks.collect(),
            "{}",
            case.title
        );
    }
    project
        .run("diff old --deny compile")
        .exits(2)
        .says("name its source with --uses");
}

#[test]
#[ignore = "needs g++ and the crates of the generated crate"]
fn the_compilers_reject_those_lines_and_accept_the_others() {
    hold_against_the_compilers(&with_a_move(), CASES);
}

#[test]
fn other_operands_fail_by_default_and_a_new_argument_fails_although_it_is_an_addition() {
    let project = with_a_move();
    project.write("a.c", "int x = SpvOpIAdd;");
    project.run("diff old --uses a.c").exits(1);
    let run = project.run("diff old --uses a.c --deny compile");
    run.exits(0).says("only a build can show that all is well");

    project.write("a.rs", "fn f(m: &mut spirv::encode::Module) { m.op_nop() }");
    project
        .run("diff old --uses a.rs")
        .exits(1)
        .prints("op_nop takes other arguments: OpNop gains operand 1 (IdRef?) [addition]");
    project.run("diff old --uses a.rs --deny binary").exits(0);
    project
        .run("diff old")
        .prints("its function in `encode` must pass more arguments");
}

#[test]
fn an_own_constant_is_reported_with_both_numbers() {
    let project = with_a_move();
    let source = "namespace spv { const Op OpAbortKHR = Op(6000); }\nconst spv::Op kSpin = spv::Op(4427);\n\
        enum { OpTwirl = 4427 };\nenum class Op { OpFmaKHR = 4427, OpAbortKHR = 5121 };";
    project.write("a.cpp", source);
    assert_eq!(
        messages(&project.findings("diff old --uses a.cpp")),
        [
            "error: the project defines OpAbortKHR as 6000, and the new headers bring OpAbortKHR (opcode 5121)",
            "error: the project defines kSpin as 4427, and the new headers give that number to OpFmaKHR (opcode 4427)",
            "warning: the project defines OpTwirl as 4427, and the new headers give that number to OpFmaKHR (opcode 4427)",
            "warning: the project defines OpFmaKHR as 4427, and the new headers bring OpFmaKHR (opcode 4427)",
        ]
    );
    // Once they are published, they are no news.
    project
        .run("diff registry --uses a.cpp")
        .exits(0)
        .says("no change touches");
}

#[test]
fn a_lost_label_and_the_names_of_our_own_headers_are_found() {
    let project = with_a_move();
    let label = "@spirv_headers//:spirv_ext_inst_doomed_grammar_unified1";
    project.write("code/BUILD", format!("srcs = [\"{label}\", \"//:own\"]"));
    project.write(
        "code/a.c",
        "SPVREG_IMPORT_Doomed; SpvregSet_Doomed; SpvregKind_Tiling; SpvregSet_Acme;",
    );
    let findings = project.findings("diff old --uses code --deny compile");
    let errors = findings.iter().filter(|it| it["severity"] == "error");
    assert_eq!(
        Vec::from_iter(errors.map(|it| text(&it["old_name"]))),
        [
            "SPVREG_IMPORT_Doomed",
            "SpvregSet_Doomed",
            "SpvregKind_Tiling",
            "spirv_ext_inst_doomed_grammar_unified1"
        ]
    );
}

#[test]
fn what_is_included_from_outside_the_paths_or_by_a_macro_is_named() {
    let project = with_a_move();
    for name in ["x.h", "rows.txt"] {
        project.write(name, "int x = SpvOpName;");
    }
    project.write("code/deep/x.h", "");
    let includes = [
        "\"../x.h\"",
        "LIST",
        "\"deep/x.h\"",
        "<stdio.h>",
        "\"spirv/unified1/spirv.h\"",
    ];
    project.write(
        "code/a.c",
        includes.map(|it| format!("#include {it}\n")).concat(),
    );
    project.write(
        "code/b.rs",
        "include!(\"../y.rs\");\ninclude!(env!(\"SPVREG_TABLES\"));",
    );
    project.run("diff old --uses code").exits(0).says(
        "from outside the paths or by a macro: ../x.h (in code/a.c), ../y.rs (in code/b.rs), LIST (in code/a.c)\n",
    );
    project.run("diff old --uses code --uses x.h").exits(1);
}
