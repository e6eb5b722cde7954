//! `gaps`, `show`, `explain`, `completions` and `--version`.

mod declarations;
mod decoding;
mod show;

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::support::*;

#[test]
fn gaps_account_for_every_opcode() {
    let project = Project::new();
    let used: Vec<u64> = items(&project.json(CORE)["instructions"])
        .iter()
        .map(number)
        .collect();
    let space = &project
        .run("gaps --kind opcode --format json")
        .exits(0)
        .json()["spaces"][0];
    let mut taken = Vec::new();
    for block in items(&space["blocks"]) {
        let range =
            |run: &serde_json::Value| run["start"].as_u64().unwrap()..=run["end"].as_u64().unwrap();
        let is_open = |opcode: u64| {
            block["next_free"]
                .as_u64()
                .is_some_and(|next| opcode >= next)
        };
        let before = taken.len();
        taken.extend(range(block).filter(|&opcode| {
            !is_open(opcode)
                && !items(&block["holes"])
                    .iter()
                    .any(|hole| range(hole).contains(&opcode))
        }));
        assert_eq!(
            [&block["used"], &block["free"]],
            [
                taken.len() - before,
                range(block).count() - (taken.len() - before)
            ]
        );
    }
    assert_eq!(taken, used);
    let free = items(&space["blocks"]).last().unwrap()["start"]
        .as_u64()
        .unwrap();
    assert_eq!(
        space["next_free_block"],
        json!({ "start": free, "end": free + 63 })
    );
}

#[test]
fn gaps_answer_a_vendor() {
    let project = Project::whole();
    project.reserve_for_acme();
    project.edit(CORE, |core| {
        insert(&mut core["instructions"], instruction("OpFirstACME", 4036))
    });
    project
        .run("gaps --vendor ACME --kind opcode")
        .exits(0)
        .prints("holes 4032..4035")
        .prints("next free number: 4037");
    project.edit(CORE, |core| {
        insert(&mut core["instructions"], instruction("OpLastACME", 4095))
    });
    project
        .run("gaps --vendor ACME --kind opcode")
        .exits(0)
        .prints("next free number: 4032");
    project
        .run("gaps --vendor arm --kind MemoryAccess")
        .exits(0)
        .prints("19..22");
    project
        .run("gaps --kind opencl.std.100")
        .exits(0)
        .prints("holes 111..140");
    project
        .run("gaps")
        .exits(0)
        .prints("opencl.std.100")
        .prints("generator id");
    assert_eq!(
        project.run("gaps --vendor NV").exits(0).out,
        project.run("gaps --vendor nvidia").out
    );
    project
        .run("gaps --vendor QCOM")
        .exits(0)
        .prints("Qualcomm");
    project
        .run("gaps --vendor Intle")
        .exits(2)
        .says("did you mean `Intel`?");
    project
        .run("gaps --kind Decorations")
        .exits(2)
        .says("did you mean `Decoration`?");
}

#[test]
fn explain_completions_and_version() {
    let project = Project::new();
    project.run("explain").exits(0).prints("duplicate-opcode");
    project
        .run("explain order")
        .exits(0)
        .prints("Bad, in")
        .prints("Good:");
    project
        .run("explain ordr")
        .exits(2)
        .says("did you mean `order`?");
    project
        .run("completions zsh")
        .exits(0)
        .prints("--crate-name");
    project
        .run("--version")
        .exits(0)
        .prints(text(&project.json(MANIFEST)["release"]));
}
