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

    // A line that stays in the record does not let the fault come back.
    project.edit(TREE_CORE, |core| {
        let entry = entry(core, "ExecutionMode.DerivativeGroupQuadsKHR");
        list(&mut entry["capabilities"]).pop();
    });
    project.commit_all();
    project.write(TREE_CORE, &faulty);
    project
        .run("review HEAD")
        .exits(1)
        .prints("error[capability-alias]");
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
        project.run("review HEAD --accept wanted").exits(0);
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

#[test]
fn a_fork_records_the_faults_that_upstream_published_and_not_its_own() {
    let git = "git -c user.name=test -c user.email=test@example.com";
    let project = checkout();
    project.commit_all();
    project
        .shell("git branch -m upstream && git checkout -qb fork && spvreg adopt && spvreg generate")
        .exits(0);
    project.commit_all();
    project.edit(TREE_CORE, list_an_alias);
    project
        .run("adopt")
        .exits(1)
        .prints("error[capability-alias]");

    project.shell("git checkout -qf upstream").exits(0);
    project.edit(TREE_CORE, |core| {
        list_an_alias(core);
        // No release has had this one.
        entry(core, "OpUndef")["operands"][1]["name"] = "Result ".into()
    });
    project.commit_all();
    project
        .shell(&format!(
            "git checkout -q fork && {git} merge -q --no-commit upstream"
        ))
        .exits(0);
    project.run("generate --force").exits(1);
    project
        .run("adopt")
        .exits(0)
        .says("records 2 faults that upstream has published");
    project
        .shell("spvreg generate --force && spvreg check --deny warnings")
        .exits(0);
    project
        .run("review HEAD")
        .exits(1)
        .prints("error[waiver-added]");
    project.run("review HEAD --accept upstream").exits(0);
}

#[test]
fn adopt_lists_each_change_of_meaning() {
    let project = checkout();
    let header = format!("{FOLDER}/spirv.h");
    let revision = project.json(TREE_CORE)["revision"].clone();
    project.replace(
        &header,
        &format!("SPV_REVISION {revision}"),
        "SPV_REVISION 1",
    );
    project.replace(&header, "SpvOpNop = 0", "SpvOpIdle = 0");
    project.write(
        &header,
        format!("// Copyright (c) 2001 Acme\n{}", project.read(&header)),
    );
    project
        .run("adopt --dry-run")
        .exits(0)
        .says(&format!(
            "spirv.h: SPV_REVISION changes from 1 to {revision}"
        ))
        .says("spirv.h: it loses 1 name: SpvOpIdle")
        .says("spirv.h: it gains 1 name: SpvOpNop")
        .says("spirv.h: the copyright changes from 2001 Acme and");
}
