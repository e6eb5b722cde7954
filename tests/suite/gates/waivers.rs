//! A waiver accepts one change.

use fastrand::Rng;
use serde_json::{Value, json};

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
    for seed in rounds(8) {
        let mut random = Rng::with_seed(seed);
        let path = *random.choice(&["OpSpareEXT", "Shape.SpareEXT"]).unwrap();
        // Every other round makes the same sort of break twice.
        let first = BREAKS[seed as usize / 2 % BREAKS.len()];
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
    project.replace(MANIFEST, "\"first\"}", "\"reworded\"}");
    project.replace(MANIFEST, "\"Shape.Cube\"", "\"Cube\"");
    project
        .run("diff git:main")
        .exits(1)
        .prints("this waiver is spent");
}

#[test]
fn a_waiver_that_comes_before_its_change_is_noted() {
    let project = branched();
    project.replace(
        MANIFEST,
        "\"waivers\": [",
        r#""waivers": [{"rule": "entry-removed", "entry": "OpNop", "reason": "soon"},"#,
    );
    project
        .run("review main")
        .exits(0)
        .prints("matches nothing in this change");
}
