//! A waiver accepts one change.

use fastrand::Rng;
use serde_json::{Value, json};

use super::review::{change, errors};
use super::*;
use crate::planted_mistakes::rounds;

/// Each is a break however often it is made, given the count of the changes so far.
const BREAKS: [fn(&mut Value, u64); 4] = [
    |entry, _| {
        let key = keys(entry)[2];
        list(&mut entry[key]).insert(0, json!({ "kind": "IdRef" }))
    },
    |entry, count| entry["lastVersion"] = format!("1.{}", 5 - count).into(),
    |entry, _| drop(list(&mut entry["aliases"]).pop()),
    |entry, _| {
        let key = keys(entry)[1];
        entry[key] = (number(entry) + 1).into()
    },
];

#[test]
fn a_second_change_to_an_entry_fails_once_the_first_is_merged() {
    for seed in rounds(4) {
        let mut random = Rng::with_seed(seed);
        let path = *random.choice(&["OpSpareEXT", "Shape.SpareEXT"]).unwrap();
        // Every other round makes the same sort of break twice.
        let first = BREAKS[seed as usize % BREAKS.len()];
        let second = if seed % 2 == 0 {
            first
        } else {
            *random.choice(&BREAKS).unwrap()
        };

        let project = branched();
        project.edit(CORE, |core| {
            let aliases = ["OpSpareNV", "OpSpareVALVE"];
            insert(&mut core["instructions"], json!({ "opname": "OpSpareEXT", "opcode": 20, "aliases": aliases, "class": "Misc", "version": "1.0" }));
            insert(&mut kind(core, "Shape")["enumerants"], json!({ "enumerant": "SpareEXT", "value": 20, "aliases": aliases, "version": "1.0" }));
        });
        project.run("generate").exits(0);
        merge(&project);
        project.shell("git tag start").exits(0);
        for (count, plant, reason) in [(0, first, "first"), (1, second, "second")] {
            project.edit(CORE, |core| plant(entry(core, path), count));
            project.run("generate").exits(0);
            project.run("review main").exits(1);
            project.run("diff git:main --strict").exits(1);
            project
                .run(&format!("review main --accept {reason}"))
                .exits(0);
            project
                .run("diff git:main --strict")
                .exits(0)
                .says("1 waived");
            merge(&project);
            project.run("review main").exits(0);
        }
        let notes = project.run("diff git:start --format markdown").exits(0);
        notes.prints("intended: first").prints("second)");
    }
}

#[test]
fn a_spent_waiver_is_not_renewed_by_other_words() {
    let project = branched();
    let renumber = |value: u32| {
        project.edit(CORE, |core| {
            entry(core, "Shape.Cube")["value"] = value.into()
        })
    };
    renumber(3);
    project.run("review main --accept first");
    merge(&project);
    renumber(1);
    project.replace(&acceptance(&project), "\"first\"", "\"reworded\"");
    project
        .run("diff git:main")
        .exits(1)
        .prints("this waiver is spent");
}

#[test]
fn a_waiver_that_comes_before_its_change_must_be_accepted() {
    let project = branched();
    project.replace(
        MANIFEST,
        "\"waivers\": [",
        r#""waivers": [{"rule": "entry-removed", "entry": "OpNop", "reason": "soon"},"#,
    );
    project
        .run("review main")
        .exits(1)
        .prints("the waiver `entry-removed` on OpNop is new");
}

#[test]
fn an_acceptance_excuses_its_own_change_and_no_other() {
    let project = branched();
    let operands = |kinds: &[&str]| {
        let operands = Vec::from_iter(kinds.iter().map(|kind| json!({ "kind": kind })));
        change(&project, |core| {
            entry(core, "OpNop")["operands"] = operands.into()
        });
    };
    operands(&["IdRef"]);
    project.run("review main --accept meant").exits(0);

    operands(&["LiteralInteger", "IdRef"]);
    project
        .run("review main")
        .exits(1)
        .prints("does not have the fingerprint of this change");
    project.run("diff git:main").exits(1);
    operands(&["IdRef"]);
    change(&project, |core| {
        entry(core, "OpNop")["operands"][0]["name"] = "Other".into()
    });
    assert_eq!(errors(&project, ""), ["operands-changed"]);

    operands(&["IdRef"]);
    let frozen = "registry/1.0/spirv.core.grammar.json";
    project.edit(frozen, |core| {
        entry(core, "OpNop")["operands"] = json!([{ "kind": "IdRef" }])
    });
    project.edit(frozen, |core| {
        core["operand_kinds"] = json!([{ "category": "Id", "kind": "IdRef" }])
    });
    project.run("generate").exits(0);
    assert_eq!(errors(&project, ""), ["operands-changed", "kind-added"]);
}

#[test]
fn a_spent_waiver_that_a_merge_doubles_stays_spent() {
    let project = branched();
    let renumber = |value: u32| {
        change(&project, |core| {
            entry(core, "OpNop")["opcode"] = value.into()
        })
    };
    let mut first = None;
    for value in [1, 0] {
        renumber(value);
        project.run("review main --accept meant").exits(0);
        first.get_or_insert(acceptance(&project));
        merge(&project);
    }
    project.edit(&first.unwrap(), |file| {
        let copy = file["waivers"][0].clone();
        list(&mut file["waivers"]).push(copy)
    });
    renumber(1);
    assert_eq!(errors(&project, ""), ["entry-renumbered"]);
    project.run("review main --accept meant").exits(0);
}

#[test]
fn a_waiver_with_no_fingerprint_accepts_nothing_in_a_review_and_still_gives_its_reason() {
    let project = branched();
    project.edit(MANIFEST, |manifest| {
        let waiver = json!({ "rule": "entry-renumbered", "entry": "OpNop", "reason": "stored" });
        list(&mut manifest["waivers"]).push(waiver)
    });
    change(&project, |core| entry(core, "OpNop")["opcode"] = 1.into());
    assert_eq!(errors(&project, ""), ["entry-renumbered", "waiver-added"]);
    project
        .run("diff git:main --format markdown")
        .exits(0)
        .prints("(intended: stored)");
}

#[test]
fn a_waiver_of_a_disagreement_ends_when_that_changes() {
    let project = branched();
    let (specification, table) = (
        "specs/SPV_KHR_cube.asciidoc",
        "\n== Shape\n\n|====\n2+| Shape | Enabling Capabilities\n| 2 | *Cube* | *Matrix*\n|====\n",
    );
    project.write(specification, project.read(specification) + table);
    assert_eq!(errors(&project, "--accept meant"), ["spec-capabilities"]);
    project.edit(MANIFEST, |manifest| {
        let waiver =
            json!({ "rule": "spec-capabilities", "entry": "Shape.Cube", "reason": "a typo" });
        list(&mut manifest["waivers"]).push(waiver)
    });
    let second_mistake = || {
        change(&project, |core| {
            entry(core, "Shape.Cube")["capabilities"] = json!(["Shader", "WarpNV"])
        });
        assert!(errors(&project, "").contains(&"spec-capabilities".into()));
    };

    // As an earlier release merged it, with no record of the disagreement.
    project
        .shell(&format!(
            "git add -A && {COMMIT} && git tag start main && git branch -f main"
        ))
        .exits(0);
    second_mistake();

    project
        .shell("git checkout -q . && git branch -f main start")
        .exits(0);
    project.run("review main --accept meant").exits(0);
    merge(&project);
    assert!(
        !project
            .rules("check --specs specs")
            .contains(&"spec-capabilities".into())
    );
    second_mistake();
    project
        .run("check --specs specs")
        .prints("this waiver was accepted for another disagreement");
}

#[test]
fn two_branches_that_accept_do_not_conflict() {
    let project = branched();
    for (branch, opcode, name) in [("one", 1, "OpNop"), ("two", 65, "OpWarpNV")] {
        project
            .shell(&format!("git checkout -qb {branch} main"))
            .exits(0);
        project.replace(
            CORE,
            &format!("\"{name}\", \"opcode\": {}", opcode - 1),
            &format!("\"{name}\", \"opcode\": {opcode}"),
        );
        project
            .run("review main --accept meant")
            .says("wrote 1 waiver");
        project.shell(&format!("git add -A && {COMMIT}")).exits(0);
    }
    project.shell("git -c user.name=test -c user.email=test@example.com merge -q --no-edit one && spvreg generate").exits(0);
    project
        .run("review main")
        .exits(0)
        .says("2 accepted as intended");
}
