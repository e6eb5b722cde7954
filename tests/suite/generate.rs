//! `spvreg generate` and `generate --check`.

use serde_json::json;

use crate::support::*;

const HEADER: &str = "generated/include/spirv/unified1/spirv.h";
pub const NEW_SET: &str = "registry/unified1/extinst.acme.ray-tools.grammar.json";

pub fn add_set(project: &Project) {
    let modes = json!({ "category": "ValueEnum", "kind": "Mode", "enumerants": [{ "enumerant": "Fast", "value": 0 }] });
    project.write_json(
        NEW_SET,
        &json!({ "revision": 1, "instructions": [{ "opname": "Trace", "opcode": 1 }], "operand_kinds": [modes] }),
    );
}

#[test]
fn the_committed_outputs_are_fresh() {
    Run::of(
        Project::empty()
            .command(SPVREG)
            .current_dir(repository(""))
            .args(["generate", "--check"]),
    )
    .exits(0);
}

#[test]
fn the_bytes_are_the_same_from_any_folder_and_from_the_binary() {
    let (project, bare) = (Project::whole(), Project::empty());
    project
        .shell("cd registry/unified1 && spvreg generate")
        .exits(0);
    bare.run("generate").exits(0);
    assert_same_files(
        &project.files("generated"),
        &files(&repository("generated")),
    );
    assert_same_files(&bare.files("generated"), &files(&repository("generated")));
}

#[test]
fn an_error_writes_nothing() {
    let project = Project::new();
    project.replace(CORE, "\"Shader\"", "\"Shadr\"");
    project
        .run("generate")
        .exits(1)
        .prints("did you mean `Shader`?")
        .says("nothing is written");
    assert!(!project.path("generated").exists());
}

#[test]
fn a_new_set_reaches_every_output_and_leaves_with_its_grammar() {
    let project = Project::whole();
    add_set(&project);
    project.run("generate").exits(0);
    assert!(
        project
            .read("generated/include/spirv/unified1/AcmeRayTools.h")
            .contains("    AcmeRayToolsTrace = 1,\n")
    );
    assert!(
        project
            .read("generated/rust/src/sets/acme_ray_tools.rs")
            .contains("pub enum AcmeRayToolsOp")
    );
    for file in [
        "BUILD.bazel",
        "BUILD.gn",
        "CMakeLists.txt",
        "sets.bzl",
        "sets.gni",
        "sets.cmake",
        "sets.mk",
    ] {
        assert!(
            project
                .read(&format!("generated/{file}"))
                .contains("include/spirv/unified1/AcmeRayTools.h"),
            "{file}"
        );
    }
    project.remove(NEW_SET);
    project
        .run("generate --check")
        .exits(1)
        .prints("left over: generated/include/spirv/unified1/AcmeRayTools.h");
    project.run("generate").exits(0).says("4 removed");
    assert_same_files(
        &project.files("generated"),
        &files(&repository("generated")),
    );
}

#[test]
fn an_unused_kind_appears_in_every_language() {
    let project = Project::small();
    let enumerants = json!([{ "enumerant": "Cobalt", "value": "0x2", "version": "None" }]);
    project.edit(CORE, |core| {
        list(&mut core["operand_kinds"])
            .push(json!({ "category": "BitEnum", "kind": "Tint", "enumerants": enumerants }))
    });
    project.run("generate").exits(0);
    let bindings = "spirv.h spirv.hpp spirv.hpp11 spirv.json spirv.py spirv.lua spirv.cs spirv.bf spv.d org/khronos/spv/Spv.java ../../../rust/src/enums.rs";
    for file in bindings.split(' ') {
        let text = project.read(&format!("generated/include/spirv/unified1/{file}"));
        assert!(text.contains("Tint") && text.contains("Cobalt"), "{file}");
    }
}

#[test]
fn check_shows_what_is_stale_and_writes_nothing() {
    let project = Project::small();
    project.run("generate").exits(0);
    project.replace(HEADER, "SpvOpNop = 0", "SpvOpNop = 9");
    project.remove("generated/BUILD.gn");
    project.write("generated/NOTES.txt", "mine");
    let before = project.files("generated");
    let run = project
        .run("generate --check --target c --target gn")
        .exits(1)
        .prints("-    SpvOpNop = 9,\n  +    SpvOpNop = 0,")
        .prints("missing: generated/BUILD.gn");
    run.says("2 files out of date; run `spvreg generate --target c --target gn`");
    assert_same_files(&project.files("generated"), &before);

    let modified = || {
        project
            .path("generated/BUILD.bazel")
            .metadata()
            .unwrap()
            .modified()
            .unwrap()
    };
    let first = modified();
    project.run("generate").exits(0).says("2 files written");
    project.run("generate --check").exits(0);
    assert_eq!(
        (modified(), project.read("generated/NOTES.txt").as_str()),
        (first, "mine")
    );
}

#[test]
fn a_target_limits_what_is_written_but_not_what_is_listed() {
    let project = Project::new();
    project
        .run("generate --target bazel --target html")
        .exits(0);
    assert!(!project.path("generated/include").exists());
    assert!(
        project.read("generated/BUILD.bazel").as_bytes()
            == files(&repository("generated"))["BUILD.bazel"]
    );
    project.run("generate").exits(0).says("0 removed");
    project
        .run("generate --target gn")
        .exits(0)
        .says("0 removed");
    project
        .run("generate --target bazl")
        .exits(2)
        .says("did you mean `bazel`?");
}

#[test]
fn another_s_file_is_replaced_only_with_force() {
    let project = Project::small();
    project.write("generated/CMakeLists.txt", "mine");
    project
        .run("generate")
        .exits(2)
        .says("generated/CMakeLists.txt")
        .says("--force");
    assert_eq!(project.files("generated").len(), 1);
    project
        .run("generate --check")
        .exits(1)
        .says("run `spvreg generate --force`");
    project.run("generate --force").exits(0);
    project.run("generate --check").exits(0);
}

#[test]
fn a_ledger_cannot_reach_outside_the_output_folder() {
    let project = Project::small();
    project.write("generated/.spvreg-outputs", "c ../registry/spir-v.xml\n");
    project
        .run("generate --force")
        .exits(2)
        .says(".spvreg-outputs:1");
    assert!(project.path(XML).exists());
}

#[test]
fn a_lost_name_is_warned_of_in_each_header() {
    let project = Project::small();
    project.run("generate").exits(0);
    project.edit(CORE, |core| {
        entry(core, "SamplerFilterMode.Linear")["enumerant"] = "Smooth".into()
    });
    let run = project
        .run("generate")
        .exits(0)
        .says("spirv.h no longer has 1 name: SpvSamplerFilterModeLinear");
    run.says("spirv.hpp no longer has 1 name: SamplerFilterModeLinear")
        .says("spirv.hpp11 no longer has 1 name: SamplerFilterMode::Linear");
}

#[test]
fn the_manifest_gives_the_defaults() {
    let project = Project::small();
    project.write_json(
        "private/ours.json",
        &json!({ "instructions": [instruction("OpOursACME", 4032)] }),
    );
    let defaults = json!({ "out": "../out", "targets": ["rust"], "overlays": ["../private"], "crate_name": "ours", "crate_version": "2.0.0" });
    project.edit(MANIFEST, |manifest| manifest["generate"] = defaults);
    project.shell("cd private && spvreg generate").exits(0);
    assert!(
        project
            .read("out/rust/Cargo.toml")
            .contains("name = \"ours\"\nversion = \"2.0.0\"")
    );
    assert!(
        project
            .read("out/rust/src/enums.rs")
            .contains("OursACME = 4032")
            && !project.path("out/include").exists()
    );
    project.run("generate --check --overlay private").exits(0);
}

#[test]
fn in_place_the_inputs_are_left_alone() {
    let project = Project::empty();
    project.copy_in(&repository("generated/include"), "include");
    let core = "include/spirv/unified1/spirv.core.grammar.json";
    project.write(core, project.read(core).replace('\n', "\r\n"));
    let saved = project.read(core);
    project.run("generate --out . --force").exits(0);
    project.run("generate --out . --check").exits(0);
    assert!(project.read(core) == saved);
}
