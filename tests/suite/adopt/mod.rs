//! `spvreg adopt`. `toolchains::releases` adopts a real release.

mod owner;

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::support::*;

const FOLDER: &str = "include/spirv/unified1";

/// A checkout with the C and C++ headers, a licence, and build files that lack one set's header.
fn checkout() -> Project {
    let project = Project::empty();
    project.copy_in(&repository("generated/include"), "include");
    for path in project.files("").into_keys() {
        let is_ours = path.contains("/spirv_");
        if is_ours
            || ![".h", ".hpp", ".grammar.json", ".xml"]
                .iter()
                .any(|end| path.ends_with(end))
        {
            project.remove(&path);
        } else if path.ends_with(".h") || path.ends_with(".hpp") {
            project.write(&path, format!("/* Theirs. */\n{}", project.read(&path)));
        }
    }
    project.remove_sets_of_manifest(FOLDER);
    for name in ["BUILD.gn", "BUILD.bazel"] {
        let text = std::fs::read_to_string(repository("generated").join(name)).unwrap();
        let is_theirs = |line: &&str| {
            line.split('"')
                .all(|it| !it.starts_with("include/") || project.path(it).exists())
        };
        project.write(
            name,
            String::from_iter(text.split_inclusive('\n').filter(is_theirs)),
        );
    }
    project.replace(
        "BUILD.gn",
        &format!("\"{FOLDER}/DebugInfo.h\""),
        &format!("# \"{FOLDER}/DebugInfo.h\""),
    );
    project.write("LICENSE", "Theirs.");
    project
}

fn adopted() -> Project {
    let project = checkout();
    project.run("adopt").exits(0).prints("spvreg review");
    project.run("generate").exits(0);
    project
}

#[test]
fn it_takes_over_the_generated_files_and_no_others() {
    let (before, project) = (checkout().files(""), adopted());
    project.run("check --deny warnings").exits(0);
    project
        .shell("cd include && spvreg generate --check")
        .exits(0);
    let after = project.files("");
    let added: Vec<_> = after
        .keys()
        .filter(|path| !before.contains_key(*path))
        .collect();
    assert_eq!(added, [".spvreg-outputs", "registry.json"]);
    for (path, bytes) in before {
        let is_hand_kept = ["/GLSL.std", "/OpenCL.std", "/NonSemanticShaderDebugInfo"]
            .iter()
            .any(|name| path.contains(name));
        let is_taken = path.starts_with(FOLDER) && !path.ends_with(".json") && !is_hand_kept;
        assert_eq!(after[&path] != bytes, is_taken, "{path}");
    }
    project.run("adopt").exits(0).says("already");
    assert_same_files(&project.files(""), &after);
}

#[test]
fn a_new_set_gets_its_header_and_the_build_files_are_told() {
    let project = adopted();
    project.write_json(
        &format!("{FOLDER}/extinst.acme.grammar.json"),
        &json!({ "instructions": [] }),
    );
    let run = project.run("generate").exits(0).says("1 file written");
    run.prints(&format!("BUILD.gn does not list {FOLDER}/Acme.h"))
        .prints("BUILD.bazel does not list");
    project
        .run("check --deny warnings")
        .exits(1)
        .prints("guessed-import")
        .says("3 errors");
}

#[test]
fn a_hand_kept_header_is_held_to_its_grammar() {
    let header = format!("{FOLDER}/GLSL.std.450.h");
    for (old, new, words) in [
        (
            "GLSLstd450Version = 100",
            "GLSLstd450Version = 99",
            "is 99 in the header",
        ),
        (
            "GLSLstd450Sin = 13",
            "GLSLstd450Sin = 14",
            "does not give GLSLstd450Sin the plain value 13",
        ),
        (
            "GLSLstd450Sin = 13,",
            "/* GLSLstd450Sin = 13, */",
            "lacks GLSLstd450Sin",
        ),
        (
            "GLSLstd450Count",
            "GLSLstd450More, GLSLstd450Count",
            "has GLSLstd450More, which its grammar lacks",
        ),
    ] {
        let project = adopted();
        project.replace(&header, old, new);
        project
            .run("check --deny warnings")
            .exits(1)
            .prints(words)
            .says("1 error");
    }
}

#[test]
fn the_manifest_hands_a_file_over() {
    let project = adopted();
    project.edit("registry.json", |manifest| {
        list(&mut manifest["generate"]["keep"])
            .retain(|path| !text(path).ends_with("GLSL.std.450.h"));
        list(&mut manifest["generate"]["keep"]).push("LICENCE".into());
        list(&mut manifest["generate"]["targets"]).push("gn".into());
    });
    project
        .run("generate")
        .exits(2)
        .says("--force")
        .prints("did you mean `LICENSE`?");
    project
        .run("generate --force")
        .exits(0)
        .says("3 files written");
    project.run("generate --check").exits(0);
}

#[test]
fn a_manifest_that_is_there_keeps_its_bytes() {
    let project = checkout();
    let own = "\u{feff}{\r\n\t\"release\": \"fork\",\r\n\t\"waivers\": []\r\n}\r\n";
    project.write("registry.json", own);
    project.run("adopt --dry-run").exits(0).prints("\"keep\"");
    assert!(project.read("registry.json") == own && !project.path(".spvreg-outputs").exists());
    project.run("adopt").exits(0);
    let text = project.read("registry.json");
    let mut rest = text.chars();
    assert!(
        own.chars().all(|c| rest.any(|other| other == c))
            && !text.replace("\r\n", "").contains('\n')
    );
    project.run("check --deny warnings").exits(0);
    Project::new()
        .run("adopt")
        .exits(2)
        .says("not in a Khronos checkout");
}
