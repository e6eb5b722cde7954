//! The rolling rule, between the versions in a tree and between revisions.

use serde_json::{Value, json};

use crate::support::*;

fn add_instruction(grammar: &mut Value) {
    let opcode = number(items(&grammar["instructions"]).last().unwrap()) + 1;
    list(&mut grammar["instructions"]).push(json!({ "opname": "DebugNew", "opcode": opcode }));
}

fn next_version(project: &Project) -> u64 {
    project.json(ROLLING)["version"].as_u64().unwrap() + 1
}

#[test]
fn a_later_version_holds_all_of_an_earlier_one_in_any_tree() {
    let breaks: [fn(&mut Value); 6] = [
        |set| drop(list(&mut set["instructions"]).remove(3)),
        |set| entry(set, "DebugTypeMatrix")["opname"] = "DebugMatrix".into(),
        |set| entry(set, "DebugImportedEntity.ImportedDeclaration")["value"] = 7.into(),
        |set| {
            drop(unset(
                &mut entry(set, "DebugTypeBasic")["operands"][4],
                "quantifier",
            ))
        },
        |set| entry(set, "DebugTypeBasic")["operands"][3]["quantifier"] = "?".into(),
        |set| drop(list(&mut entry(set, "DebugTypePointer")["operands"]).pop()),
    ];
    for plant in breaks {
        let project = Project::new();
        project.edit(ROLLING, plant);
        assert_eq!(project.rules("check"), ["rolling-break"]);
        project.remove(MANIFEST);
        project
            .run("check")
            .exits(1)
            .prints("error[rolling-break]")
            .says("1 error");
    }
}

#[test]
fn an_addition_needs_a_new_version() {
    let project = Project::whole();
    let next = next_version(&project);
    project.edit(ROLLING, add_instruction);
    assert_eq!(project.rules("check"), ["rolling-record"]);
    project
        .run("diff builtin")
        .exits(1)
        .prints("error[rolling-addition]");
    project.edit(ROLLING, |set| set["version"] = 100.into());
    assert_eq!(project.rules("check"), ["rolling-version"]);
    project.edit(ROLLING, |set| set["version"] = next.into());
    project.run("diff builtin").exits(0);
}

#[test]
fn import_records_what_a_new_version_added() {
    let project = Project::new();
    let next = next_version(&project);
    let operands =
        items(&entry(&mut project.json(ROLLING), "DebugTypeVectorIdEXT")["operands"]).len() + 1;
    project.edit(ROLLING, |set| {
        add_instruction(set);
        list(&mut entry(set, "DebugTypeVectorIdEXT")["operands"])
            .push(json!({ "kind": "IdRef", "quantifier": "?" }));
        set["version"] = next.into();
    });
    project.run("import registry").exits(0);
    project.run("check --deny warnings").exits(0);
    let record =
        &project.json(MANIFEST)["sets"]["nonsemantic.shader.debuginfo"]["rolling"]["added"];
    assert_eq!(
        record[next.to_string()],
        json!([format!("DebugTypeVectorIdEXT#{operands}"), "DebugNew"])
    );
    project.run("generate --target c").exits(0);
    let header = project.read("generated/include/spirv/unified1/spirv_imports.h");
    assert!(
        header
            .find(&format!(
                "opcode == 109 && operandCount >= {operands}) return {next};"
            ))
            .unwrap()
            < header.find("opcode == 109) return 101;").unwrap()
    );
}

#[test]
fn the_record_guards_what_no_snapshot_holds() {
    let project = Project::new();
    project.edit(ROLLING, |set| {
        list(&mut set["instructions"])
            .retain(|entry| name(entry) != "DebugTypeCooperativeMatrixKHR")
    });
    project
        .run("check")
        .exits(1)
        .prints("added DebugTypeCooperativeMatrixKHR, but the grammar no longer has it");
}

#[test]
fn with_the_first_version_on_record_an_addition_is_seen_without_a_snapshot() {
    let project = Project::new();
    let path = "registry/unified1/extinst.nonsemantic.clspvreflection.grammar.json";
    let next = project.json(path)["revision"].as_u64().unwrap() + 1;
    project.edit(path, |set| {
        add_instruction(set);
        let operands = list(&mut entry(set, "LiteralSampler")["operands"]);
        operands.push(json!({ "kind": "IdRef", "quantifier": "?" }));
        set["revision"] = next.into();
    });
    assert_eq!(project.rules("check"), ["rolling-record"; 2]);
    project.run("generate --target c").exits(0);
    let header = project.read("generated/include/spirv/unified1/spirv_imports.h");
    for name in ["DebugNew", "LiteralSampler"] {
        assert!(header.contains(&format!("return {next}; /* {name} */")));
    }
}
