//! What an adopted tree is excused, and what it is not.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::{FOLDER, adopted, checkout};
use crate::support::*;

const TREE_CORE: &str = "include/spirv/unified1/spirv.core.grammar.json";

/// As some of Khronos' releases had it.
fn list_an_alias(core: &mut Value) {
    let entry = entry(core, "ExecutionMode.DerivativeGroupQuadsKHR");
    list(&mut entry["capabilities"]).push("ComputeDerivativeGroupQuadsNV".into());
}

#[test]
fn a_fault_that_it_did_not_have_is_an_error() {
    let project = adopted();
    project.edit(TREE_CORE, list_an_alias);
    project
        .run("check")
        .exits(1)
        .prints("error[capability-alias]");
}

#[test]
fn a_fault_that_it_had_is_known_until_it_is_mended() {
    let project = checkout();
    project.edit(TREE_CORE, list_an_alias);
    let faulty = project.read(TREE_CORE);
    project
        .shell("spvreg adopt && spvreg generate && spvreg check --deny warnings")
        .exits(0);
    project.commit_all();

    project
        .run("check --fix")
        .exits(0)
        .says("fixed registry.json");
    assert!(
        project.read(TREE_CORE) != faulty
            && !project.read("registry.json").contains("capability-alias")
    );
    project.run("review HEAD").exits(0);
    project.write(TREE_CORE, faulty);
    project.run("check").exits(1);
}

#[test]
fn with_no_record_the_gates_still_see_a_fault_come_back() {
    let project = adopted();
    project.edit("registry.json", |manifest| {
        drop(unset(manifest, "faults_at_adoption"))
    });
    project.commit_all();
    project.run("check --deny warnings").exits(0);
    let sound = project.read(TREE_CORE);
    project.edit(TREE_CORE, list_an_alias);
    for gate in ["review HEAD", "diff git:HEAD --strict"] {
        project.run(gate).exits(1).prints("error[capability-alias]");
    }

    project.write(TREE_CORE, sound);
    project.run("adopt").exits(0).says("now records");
    project.edit(TREE_CORE, list_an_alias);
    project.run("check").exits(1);
}

#[test]
fn a_hand_kept_file_that_is_deleted_is_missed() {
    let project = adopted();
    project.commit_all();
    project.remove("include/spirv/1.2/GLSL.std.450.h");
    assert_eq!(project.rules("diff git:HEAD"), ["header-changed"]);
    project.remove(&format!("{FOLDER}/GLSL.std.450.h"));
    project
        .run("check --deny warnings")
        .exits(1)
        .prints("error[kept-header]");
}

#[test]
fn a_file_that_nobody_owns_is_reported() {
    for (name, key, item) in [
        ("org/khronos/spv/Spv.java", "targets", "java"),
        (
            "spirv_extensions.h",
            "also",
            "include/spirv/unified1/spirv_extensions.h",
        ),
    ] {
        let (project, path) = (adopted(), format!("{FOLDER}/{name}"));
        assert!(!project.path(&path).exists());
        project.commit_all();
        project.write(&path, "from upstream");
        let advice = format!("add \"{item}\" to `generate.{key}`");
        project.run("generate --check").exits(1).says(&advice);
        project.run("review HEAD").exits(1).prints(&advice);
        project.edit("registry.json", |manifest| {
            list(&mut manifest["generate"][key]).push(json!(item))
        });
        project
            .run("generate --force")
            .exits(0)
            .says("1 file written");
        project.run("review HEAD").exits(0);
    }
}

#[test]
fn its_headers_define_the_release_though_it_has_none() {
    let project = adopted();
    for header in ["spirv.h", "spirv.hpp"] {
        assert!(
            project
                .read(&format!("{FOLDER}/{header}"))
                .contains("#define SPVREG_RELEASE \"\"\n")
        );
    }
}
