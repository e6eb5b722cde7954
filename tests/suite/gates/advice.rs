//! Refusals and advice are right.

use pretty_assertions::assert_eq;
use serde_json::json;

use super::*;

fn add(project: &Project, name: &str, opcode: u32) {
    let mut added = instruction(name, opcode);
    added["class"] = "Misc".into();
    project.edit(CORE, |core| insert(&mut core["instructions"], added));
}

#[test]
fn a_subfolder_finds_the_lock_file_and_annotates_from_the_root() {
    let project = fixture();
    project.commit_all();
    project
        .shell("cd registry/unified1 && spvreg lock && cd ../../private && spvreg lock --check")
        .exits(0);
    assert_eq!(
        project
            .files("")
            .keys()
            .filter(|path| path.ends_with(".lock"))
            .collect::<Vec<_>>(),
        ["spvreg.lock"]
    );

    project.replace(CORE, "[\"Shader\"]", "[\"Shadr\"]");
    let run = project
        .shell("cd templates/extra && spvreg check --format github")
        .exits(1);
    run.prints(&format!("::error file={CORE},line="))
        .prints(&format!("[unknown-capability] at {CORE}:"));
}

#[test]
fn the_hook_runs_for_every_file_that_can_be_an_input() {
    let hooks = std::fs::read_to_string(repository(".pre-commit-hooks.yaml")).unwrap();
    let pattern = hooks
        .split("files: '")
        .nth(1)
        .unwrap()
        .split('\'')
        .next()
        .unwrap();
    let missed = fixture()
        .shell(&format!(
            "find registry private -type f | grep -vE '{pattern}' || true"
        ))
        .exits(0);
    assert_eq!(missed.out, "");
}

#[test]
fn a_gap_is_noted_only_at_the_end_of_the_entry_s_own_block() {
    let skips = |name: &str, opcode: u32| {
        let project = pinned();
        add(&project, name, opcode);
        project
            .rules("diff before")
            .contains(&"numbers-skipped".to_owned())
    };
    assert!(skips("OpFarNV", 70));
    assert!(!skips("OpFarINTEL", 70) && !skips("OpNextNV", 65) && !skips("OpInAHole", 3));
}

#[test]
fn two_new_entries_with_one_number_are_no_aliases() {
    let project = pinned();
    add(&project, "OpFirstNV", 65);
    add(&project, "OpSecondNV", 65);
    assert_eq!(project.rules("diff before"), ["old-style-alias"]);
}

#[test]
fn a_query_puts_up_with_colliding_sets() {
    let project = fixture();
    for set in ["zz.a", "zz-a"] {
        project.write_json(
            &format!("registry/unified1/extinst.{set}.grammar.json"),
            &json!({ "instructions": [] }),
        );
    }
    assert_eq!(project.rules("check"), ["name-collision"]);
    project
        .run("show OpNop")
        .exits(0)
        .says("the registry has errors");
}

#[test]
fn a_quoted_format_and_an_octal_number_are_named() {
    let project = fixture();
    project.replace(XML, "value=\"1\"", "value=\"010\"");
    project.run("check").exits(1).prints("read as octal");
    project.replace(MANIFEST, "\"format\": 1", "\"format\": \"1\"");
    project.run("check").exits(1).prints("without quotes");
    project
        .run("generate --crate-version 1.0.0-01")
        .exits(2)
        .says("is not a version");
}
