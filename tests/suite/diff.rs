//! `spvreg diff`: its sides, formats and waivers. `planted_changes` covers the levels.

mod hidden_uses;
mod moves;
mod needs;
mod planted_uses;
mod project_files;
mod restore;
pub mod uses;

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::support::*;

fn with_rename() -> Project {
    let project = Project::whole();
    project.commit_all();
    project.edit(CORE, |core| {
        entry(core, "OpSDot")["opname"] = "OpSignedDot".into()
    });
    project
}

#[test]
fn a_rename_is_one_change_with_both_names_and_the_line_to_add() {
    let project = with_rename();
    let changes = project.findings("diff git:HEAD");
    assert_eq!(changes.len(), 1);
    let fields =
        ["level", "severity", "old_name", "new_name", "file"].map(|key| text(&changes[0][key]));
    assert_eq!(fields, ["source", "error", "OpSDot", "OpSignedDot", CORE]);
    assert!(text(&changes[0]["help"]).ends_with(r#""aliases" : [ "OpSDotKHR", "OpSDot" ],"#));
    project
        .shell("cd registry/1.0 && spvreg diff git:HEAD")
        .exits(1)
        .prints("OpSDot is renamed to OpSignedDot");
    project
        .run("diff git:HEAD --deny binary")
        .exits(0)
        .prints("warning[entry-renamed]");
    project
        .run("diff git:HEAD git:HEAD")
        .exits(0)
        .says("no changes");
}

#[test]
fn a_waived_break_passes_and_stays_in_the_release_notes() {
    let project = with_rename();
    project.edit(MANIFEST, |manifest| {
        list(&mut manifest["waivers"])
            .push(json!({ "rule": "entry-renamed", "entry": "OpSDot", "reason": "agreed" }))
    });
    project.run("check --deny warnings").exits(0);
    project.run("diff builtin").exits(0).says("1 waived");
    let notes = "## SPIR-V registry changes\n\n### Breaking for source code (source)\n\n\
        - OpSDot is renamed to OpSignedDot, and no alias keeps the old name (intended: agreed)\n";
    assert_eq!(
        project.run("diff builtin --format markdown").exits(0).out,
        notes
    );
}

#[test]
fn a_git_reference_is_never_an_option() {
    let project = with_rename();
    for revision in ["--output=written", "-h", "", "nowhere"] {
        project
            .run(&format!("diff git:{revision}"))
            .exits(2)
            .says("revision");
    }
    assert!(!project.path("written").exists() && !project.path("registry/written").exists());
}

#[test]
fn a_renamed_kind_or_capability_does_not_change_its_users() {
    let project = Project::whole();
    for name in project
        .files("registry/unified1")
        .keys()
        .map(|name| format!("registry/unified1/{name}"))
    {
        let text = project
            .read(&name)
            .replace("\"ImageOperands\"", "\"ImageFlags\"")
            .replace("\"Int64\"", "\"Long\"");
        project.write(&name, text);
    }
    assert_eq!(
        project.rules("diff builtin"),
        ["kind-renamed", "entry-renamed"]
    );
}

#[test]
fn swapped_and_reused_numbers_are_binary() {
    let project = Project::whole();
    project.edit(CORE, |core| {
        entry(core, "OpIAdd")["opcode"] = 130.into();
        entry(core, "OpISub")["opcode"] = 128.into();
        list(&mut core["instructions"]).retain(|entry| entry["opname"] != "OpFAdd");
        entry(core, "OpFSub")["opcode"] = 129.into();
    });
    let mut rules = project.rules("diff builtin");
    rules.sort();
    assert_eq!(
        rules,
        [
            "entry-removed",
            "entry-renumbered",
            "entry-renumbered",
            "entry-renumbered"
        ]
    );
}

#[test]
fn a_side_may_have_errors_that_leave_it_readable() {
    let project = Project::whole();
    project.edit(CORE, |core| list(&mut core["instructions"]).swap(0, 1));

    project
        .run("diff builtin")
        .exits(0)
        .says("no changes")
        .says("errors of its own");
    project.write(CORE, "{");
    project.run("diff builtin").exits(1).prints("json-syntax");
}

/// An instruction moves from each capability to each other one.
#[test]
fn an_entry_narrows_unless_its_old_capability_implies_the_new_one() {
    const COUNT: usize = 80;
    let mut random = fastrand::Rng::with_seed(1);
    let (mut capabilities, mut closures) = (Vec::new(), Vec::<Vec<usize>>::new());
    let mut values = Vec::from_iter(0..COUNT);
    random.shuffle(&mut values);
    for (index, value) in values.into_iter().enumerate() {
        let direct: Vec<usize> = (0..index).filter(|_| random.u8(..30) == 0).collect();
        let indirect = direct.iter().flat_map(|&other| closures[other].clone());
        closures.push(indirect.chain([index]).collect());
        let names = Vec::from_iter(direct.iter().map(|other| format!("C{other}")));
        capabilities.push(
            json!({ "enumerant": format!("C{index}"), "value": value, "capabilities": names }),
        );
    }
    let project = crate::downstream_crates::bare_registry();
    let moves = || (0..COUNT * COUNT).map(|opcode| (opcode, [opcode / COUNT, opcode % COUNT]));
    for side in [0, 1] {
        project.copy_in(&project.path("registry"), "old");
        project.edit(CORE, |core| {
            core["operand_kinds"] = json!([{ "category": "ValueEnum", "kind": "Capability", "enumerants": capabilities }]);
            core["instructions"] = Value::from_iter(moves().map(|(opcode, ends)| {
                json!({ "opname": format!("OpN{opcode}"), "opcode": opcode, "capabilities": [format!("C{}", ends[side])] })
            }));
        });
    }
    let mut narrowed = project.findings("diff old");
    narrowed.retain(|change| change["rule"] == "availability-narrowed");
    let expected = moves().filter(|(_, [from, to])| !closures[*from].contains(to));
    let expected = expected.map(|(opcode, _)| format!("OpN{opcode}"));
    assert!(
        narrowed
            .iter()
            .map(|change| text(&change["entry"]))
            .eq(expected)
    );
}
