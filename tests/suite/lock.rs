//! `spvreg lock`.

use serde_json::json;

use crate::support::*;

#[test]
fn the_lock_has_an_entry_a_line_and_the_tables_digest() {
    let project = Project::whole();
    project.run("lock").exits(0);
    let lock = project.read("spvreg.lock");
    assert!(lock.contains("\n          { \"opname\" : \"OpNop\", \"class\" : \"Miscellaneous\", \"opcode\" : 0, \"version\" : \"1.0\" },\n"));
    let constant = std::fs::read_to_string(repository("generated/rust/src/digest.rs")).unwrap();
    assert!(constant.contains(&project.json("spvreg.lock")["digest"].to_string()));

    project.edit(CORE, |core| {
        list(&mut core["operand_kinds"]).reverse();
        list(&mut entry(core, "OpDecorateString")["extensions"]).reverse();
        core["operand_kinds"][0]["doc"] = "words".into();
    });
    project.run("lock").exits(0).says("up to date");
    project.write(
        "spvreg.lock",
        format!("\u{feff}{}", lock.replace('\n', "\r\n")),
    );
    project.run("lock --check").exits(0);
}

#[test]
fn check_says_what_moved_and_at_which_level() {
    let project = Project::new();
    project.run("lock --file pins/spirv.lock").exits(0);
    project.edit(CORE, |core| {
        entry(core, "OpIAdd")["opname"] = "OpAdd".into();
        entry(core, "Dim.TileImageDataEXT")["value"] = 4174.into();
        entry(core, "OpNop")["aliases"] = json!(["OpIdle"]);
    });
    let run = project
        .run("lock --check --file pins/spirv.lock")
        .exits(1)
        .prints("OpIAdd is renamed to OpAdd, and no alias keeps the old name [source]");
    run.prints("Dim.TileImageDataEXT is renumbered from 4173 to 4174 [binary]")
        .prints("OpNop gains the alias OpIdle [addition]")
        .says("4 errors");
}

#[test]
fn a_missing_damaged_or_later_lock_is_explained() {
    let project = Project::small();
    project.run("lock --check").exits(2).says("spvreg.lock");
    for (text, words) in [
        ("{ \"format\": 3 }", "reads formats 1 to 2"),
        ("{ \"format\": 1 }", "lacks `grammars`"),
        ("{\n<<<<<<< a\n", "spvreg.lock:2"),
    ] {
        project.write("spvreg.lock", text);
        project.run("lock --check").exits(1).prints(words);
    }
    project
        .run(&format!("lock --file {CORE}"))
        .exits(2)
        .says("is an input");
}

/// Stored files must open, and digests must hold, in every later release. Never regenerate these.
#[test]
fn format_1_still_opens() {
    let project = Project::empty();
    project.copy_in(&repository("tests/stored/format-1"), ".");
    project.run("check --deny warnings").exits(0);
    project.run("lock --check").exits(0);
    project.run("generate").exits(0).says("1 removed");
}
