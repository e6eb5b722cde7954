//! `diff --emit-overlay`.

use pretty_assertions::assert_eq;
use serde_json::json;

use super::uses::{rename, unchanged, with_renames};
use crate::support::*;

const FRAGMENT: &str = "compat/spirv.core.grammar.json";

#[test]
fn the_overlay_restores_every_renamed_name() {
    let project = with_renames();
    let run = project
        .run("diff old --emit-overlay compat")
        .exits(1)
        .says("alias, for review: OpIAdd (opcode 128) is called OpIntegerAdd")
        .says("alias, for review: glsl.std.450/Sin (opcode 13) is called Sine")
        .says("compat: 6 names restored, 0 not restorable");
    assert_eq!((run.out.as_str(), run.err.lines().count()), ("", 8));
    assert_eq!(project.findings("diff old --emit-overlay compat").len(), 6);
    project
        .run("check --overlay compat --deny warnings")
        .exits(0);
    project.run("diff old --overlay compat").exits(0);
    // No alias gives a variant back to `use`.
    project
        .run("diff old --overlay compat --uses code")
        .exits(1)
        .prints("code/src/imports.rs:4:21");
    std::fs::remove_dir_all(project.path("code/src")).unwrap();
    let run = project.run("diff old --overlay compat --uses code");
    run.exits(0).says("no change touches a line");
}

#[test]
fn a_number_with_other_operands_gets_no_alias_and_no_suggestion() {
    let project = unchanged();
    project.edit(CORE, |core| {
        rename(core, "OpIAdd", "OpUnrelated");
        entry(core, "OpUnrelated")["operands"] = json!([{ "kind": "IdRef" }]);
        rename(core, "OpNop", "OpGrown");
        entry(core, "OpGrown")["operands"] = json!([{ "kind": "IdRef", "quantifier": "?" }]);
        list(&mut core["instructions"]).retain(|entry| entry["opname"] != "OpISub");
        unset(entry(core, "OpSDot"), "aliases");
    });
    project.write("code.c", "SpvOpIAdd, SpvOpNop, SpvOpISub");
    let run = project
        .run("diff old --emit-overlay compat --uses code.c")
        .exits(1)
        .says("not restorable: OpIAdd (opcode 128) took")
        .says("not restorable: OpNop (opcode 0) took")
        .says("not restorable: OpISub (opcode 130) is not on the new side");
    assert!(
        !run.out.contains("OpUnrelated") && !run.out.contains("OpGrown"),
        "{}",
        run.out
    );
    assert_eq!(
        project.json(FRAGMENT),
        json!({ "instructions": [{ "opname": "OpSDot", "aliases": ["OpSDotKHR"] }] })
    );
}

#[test]
fn what_no_alias_can_restore_is_listed() {
    let project = unchanged();
    project.write(
        CORE,
        project
            .read(CORE)
            .replace("\"FPDenormMode\"", "\"Denormals\""),
    );
    project.edit(CORE, |core| {
        rename(core, "ImageOperands.ConstOffset", "Const_Offset")
    });
    project
        .run("diff old --emit-overlay compat")
        .says("not restorable: the kind FPDenormMode is renamed to Denormals")
        .says("an alias would collide")
        .says("0 names restored, 2 not restorable");
    project.run("check --overlay compat").exits(0);
}

#[test]
fn a_file_with_other_content_is_never_replaced() {
    let project = with_renames();
    let emit = || project.run("diff old --emit-overlay compat --deny none");
    emit().exits(0);
    emit().exits(0);
    project.replace(FRAGMENT, "OpIAdd", "OpReviewed");
    project.remove("compat/extinst.glsl.std.450.grammar.json");
    let before = project.files("compat");
    emit().exits(2).says("is in the way");
    assert_same_files(&project.files("compat"), &before);
}

#[test]
#[ignore = "needs gcc, g++ and the crates of the generated crate"]
fn the_compilers_confirm_the_breaks_and_the_overlay() {
    let project = with_renames();
    project.run("diff old --emit-overlay compat").exits(1);
    let manifest = "[package]\nname = 'code'\nedition = '2021'\n[workspace]\n\
        [dependencies]\nspirv = { path = '../generated/rust' }\n";
    project.write("code/Cargo.toml", manifest);
    for (side, builds) in [
        ("--registry old", true),
        ("", false),
        ("--overlay compat", true),
    ] {
        project
            .run(&format!("generate --crate-name spirv {side}"))
            .exits(0);
        let mut commands = vec![cargo(&project.path("code"), "check --quiet")];
        for (compiler, file) in [
            ("gcc", "plain.c"),
            ("g++", "flat.cpp"),
            ("g++", "scoped.cpp"),
        ] {
            let mut command = project.command(compiler);
            command.args(["-fsyntax-only", "-Igenerated/include"]);
            command.arg(format!("code/{file}"));
            commands.push(command);
        }
        for command in &mut commands {
            let run = Run::of(command);
            assert_eq!(
                run.code == Some(0),
                builds,
                "{side}: {command:?}\n{}",
                run.err
            );
        }
    }
}
