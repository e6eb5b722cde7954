//! Inputs that are easy to pass over, and edits that are easy to leave half made.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::*;

#[test]
fn the_first_aliases_key_is_a_change_of_the_schema() {
    let project = khronos_tree();
    let core = "include/spirv/unified1/spirv.core.grammar.json";
    project.copy_in(&project.path("include"), "old/include");
    project.edit(&format!("old/{core}"), |core| {
        let mut repeat = entry(core, "OpLoad").clone();
        repeat["opname"] = unset(&mut repeat, "aliases")[0].take();
        unset(entry(core, "OpLoad"), "aliases");
        insert(&mut core["instructions"], repeat);
    });
    assert_eq!(project.rules("diff old"), ["key-added"]);
    project
        .run("diff old --deny schema")
        .exits(1)
        .prints("the key `aliases` is new");
}

#[test]
fn an_operand_named_result_is_suspect_beside_a_real_result_too() {
    let project = fixture();
    project.edit(CORE, |core| {
        list(&mut entry(core, "OpLoad")["operands"])
            .insert(2, json!({ "kind": "IdRef", "name": "Result" }))
    });
    assert_eq!(project.rules("check"), ["result-as-operand"]);
}

#[test]
fn a_file_that_nothing_reads_is_a_finding() {
    for path in [
        "unified1/SPV_NV_ring.json",
        "unified1/spir-v.xml",
        "1.0/registry.json",
        "SPV_NV_ring.json",
    ] {
        let project = fixture();
        project.write("registry/unified1/spirv.json", "{}");
        project.write(&format!("registry/{path}"), "{}");
        assert_eq!(project.rules("check"), ["unused-input"], "{path}");
    }
}

fn render(project: &Project, template: &str) -> String {
    let target = json!({ "packed": true, "outputs": [{ "template": "t.tera", "path": "t" }] });
    project.write_json("templates/t/target.json", &target);
    project.write("templates/t/t.tera", template);
    project.run("generate --target t").exits(0);
    project.read("out/t")
}

#[test]
fn a_target_that_says_packed_still_opens() {
    let template = "{% for m in edition.enums[0].members %}{{ m.name }} {% if m.first %}first {% endif %}{% endfor %}";
    assert_eq!(
        render(&fixture(), template),
        "1D first Cube first RingACME first "
    );
}

#[test]
fn review_sees_all_that_generate_warns_of() {
    let project = branched();
    project.write("templates/c/spriv.h.tera", "");
    project
        .run("generate --check")
        .exits(0)
        .prints("warning[unused-input]");
    project
        .run("review main")
        .exits(1)
        .prints("error[unused-input]")
        .prints("c/spriv.h.tera");
}

#[test]
fn a_lock_file_is_compared_on_the_keys_that_it_has() {
    let project = pinned();
    project.edit("spvreg.lock", |lock| {
        drop(unset(&mut lock["manifest"]["core"], "needs_no_version"))
    });
    project
        .run("lock --check")
        .exits(0)
        .says("not compared")
        .says("`core.needs_no_version`");
    // A fact that had no value is not among the keys either, but it was locked.
    project.edit("spvreg.lock", |lock| {
        drop(unset(&mut lock["manifest"]["core"], "specification"))
    });
    project
        .run("lock --check")
        .exits(1)
        .prints("`specification`");
}

#[test]
fn capabilities_that_imply_other_things_are_folded_only_on_request_and_never_into_a_cycle() {
    let with_twins = |implied: [&str; 2]| {
        let project = fixture();
        project.edit(CORE, |core| {
            for (name, implied) in ["FooKHR", "FooEXT"].into_iter().zip(implied) {
                let twin = json!({ "enumerant": name, "value": 9, "capabilities": [implied], "version": "1.0" });
                insert(&mut kind(core, "Capability")["enumerants"], twin);
            }
            let bar = json!({ "enumerant": "Bar", "value": 10, "capabilities": ["FooKHR"], "version": "1.0" });
            insert(&mut kind(core, "Capability")["enumerants"], bar);
        });
        project
    };
    let is_folded = |project: &Project, flags: &str| {
        project.run(&format!("check --fix {flags}"));
        entry(&mut project.json(CORE), "Capability.FooKHR")["aliases"] != Value::Null
    };
    assert!(is_folded(&with_twins(["Shader", "Shader"]), ""));
    let project = with_twins(["Shader", "WarpNV"]);
    assert!(!is_folded(&project, "") && is_folded(&project, "--unsafe-fixes"));
    for implied in ["FooKHR", "Bar"] {
        assert!(!is_folded(
            &with_twins(["Shader", implied]),
            "--unsafe-fixes"
        ));
    }
}

#[test]
fn a_second_rename_finishes_one_that_was_cut_short() {
    let (project, command) = (fixture(), "rename Capability.Shader Shading");
    let before = project.read(FRAGMENT);
    project.run(command).exits(0);
    let finished = project.files("");
    project.write(FRAGMENT, before);
    project.run(command).exits(0).says("wrote");
    assert_same_files(&project.files(""), &finished);
    project.run(command).exits(0).says("nothing to change");
}

#[test]
fn a_lock_file_of_a_later_format_is_not_replaced() {
    let project = pinned();
    for later in [
        project
            .read("spvreg.lock")
            .replace("\"format\" : 2", "\"format\" : 3"),
        "{\"format\":12}".into(),
    ] {
        project.write("spvreg.lock", &later);
        project.run("lock").exits(2).says("use a newer spvreg");
        assert_eq!(project.read("spvreg.lock"), later);
    }
}
