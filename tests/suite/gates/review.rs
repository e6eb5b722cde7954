//! `spvreg review`: one verdict, on what the change brings and on nothing else.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::*;

const SPEC: &str = "specs/SPV_KHR_cube.asciidoc";

pub fn errors(project: &Project, arguments: &str) -> Vec<String> {
    let run = project.run(&format!("review main {arguments} --format json"));
    let report = run.json();
    let errors = items(&report["findings"])
        .iter()
        .filter(|it| it["severity"] == "error");
    let errors = Vec::from_iter(errors.map(|it| text(&it["rule"]).to_owned()));
    assert_eq!(report["passes"], errors.is_empty());
    run.exits((!errors.is_empty()).into());
    errors
}

pub fn change(project: &Project, edit: impl FnOnce(&mut Value)) {
    project.edit(CORE, edit);
    project.run("generate");
}

pub fn ring() -> Value {
    json!({ "opname": "OpRingNV", "class": "Misc", "opcode": 65, "capabilities": ["WarpNV"], "version": "None" })
}

#[test]
fn each_gate_fails_it() {
    type Edit = fn(&mut Value);
    let edits: [(&str, Edit); 5] = [
        ("unknown-class", |core| {
            entry(core, "OpNop")["class"] = "Msic".into()
        }),
        ("operand-name", |core| {
            insert(&mut core["instructions"], ring());
            entry(core, "OpRingNV")["operands"] = json!([{ "kind": "IdRef", "name": "Form " }])
        }),
        ("entry-renumbered", |core| {
            entry(core, "OpNop")["opcode"] = 1.into()
        }),
        ("alias-dropped", |core| {
            drop(unset(entry(core, "OpLoad"), "aliases"))
        }),
        ("foreign-block", |core| {
            let mut ring = ring();
            ring["opcode"] = 9.into();
            insert(&mut core["instructions"], ring)
        }),
    ];
    for (rule, edit) in edits {
        let project = branched();
        project.edit(CORE, |core| {
            list(&mut core["instruction_printing_class"]).push(json!({ "tag": "Reserved" }))
        });
        change(&project, edit);
        assert_eq!(errors(&project, ""), [rule]);
    }
}

#[test]
fn stale_outputs_are_one_finding_on_the_first_line_that_differs() {
    let project = branched();
    project.replace(HEADER, "SpvOpNop = 0", "SpvOpNop = 1");
    project.remove("out/BUILD.bazel");
    assert_eq!(errors(&project, ""), ["stale-output"]);
    project
        .run("review main")
        .prints("2 generated files out of date");
    project.run("generate").exits(0);
    project.replace(HEADER, "SpvOpNop = 0", "SpvOpNop = 1");
    project.run("review main").exits(1).prints("SpvOpNop = 1");
}

#[test]
fn what_the_base_has_is_not_the_change_s_fault_but_for_an_error() {
    let project = branched();
    change(&project, |core| {
        entry(core, "OpTypeTile")["operands"][1]["name"] = "Form ".into()
    });
    merge(&project);
    change(&project, |core| insert(&mut core["instructions"], ring()));
    assert_eq!(project.rules("review main"), ["entry-added"]);

    change(&project, |core| {
        entry(core, "OpNop")["class"] = "Msic".into()
    });
    merge(&project);
    project
        .run("review main")
        .exits(1)
        .says("not compared: the outputs, as the registry has errors");
}

#[test]
fn the_base_is_where_the_branch_left_it() {
    let project = branched();
    project.shell("git checkout -q main").exits(0);
    change(&project, |core| insert(&mut core["instructions"], ring()));
    project
        .shell(&format!("{COMMIT} -a && git checkout -q change"))
        .exits(0);
    let run = project
        .run("review main")
        .exits(0)
        .says("there is nothing to review");
    assert_eq!(run.out, "");
    project.run("review nowhere").exits(2).says("nowhere");
}

#[test]
fn a_base_that_cannot_be_read_passes_nothing() {
    let project = branched();
    let sound = project.read(CORE);
    project.write(CORE, "{");
    merge(&project);
    project.write(CORE, sound);
    project
        .run("review main")
        .exits(1)
        .says("a side cannot be read in full");
}

#[test]
fn an_overlay_that_a_flag_names_is_compared_with_its_old_state() {
    let project = branched();
    let overlay = |alias: &str| {
        project.write_json(
            "more/a.json",
            &json!({ "instructions": [{ "opname": "OpWarpNV", "aliases": [alias] }] }),
        );
        project.run("generate --overlay more").exits(0);
    };
    overlay("OpWarpVALVE");
    assert_eq!(project.rules("review main --overlay more"), ["alias-added"]);
    merge(&project);
    overlay("OpWarpQCOM");
    assert_eq!(errors(&project, "--overlay more"), ["alias-dropped"]);
}

#[test]
fn of_the_specifications_it_shows_what_is_new_or_touched() {
    let project = branched();
    let table =
        "\n== Shape\n\n|====\n2+| Shape | Enabling Capabilities\n| 2 | *Cube* | *Shader*\n|====\n";
    project.write(SPEC, project.read(SPEC) + table);
    merge(&project);
    let disagreements = || {
        let findings = project.findings("review main").into_iter();
        let findings = findings.filter(|it| text(&it["rule"]).starts_with("spec-"));
        Vec::from_iter(
            findings.map(|it| format!("{} {}", text(&it["severity"]), text(&it["rule"]))),
        )
    };
    change(&project, |core| {
        entry(core, "Shape.Cube")["capabilities"] = json!(["Matrix"])
    });
    assert_eq!(disagreements(), ["error spec-capabilities"]);
    merge(&project);

    change(&project, |core| insert(&mut core["instructions"], ring()));
    assert_eq!(disagreements(), [""; 0]);
    project
        .run("review main")
        .exits(0)
        .says("not compared: with a specification, OpRingNV");
    change(&project, |core| {
        entry(core, "Shape.Cube")["version"] = "1.2".into()
    });
    assert_eq!(disagreements(), ["warning spec-capabilities"]);

    change(&project, |core| {
        entry(core, "Shape.Cube")["capabilities"] = json!(["Shader"])
    });
    merge(&project);
    project.replace(SPEC, "*Shader*", "*WarpNV*");
    assert_eq!(disagreements(), ["error spec-capabilities"]);

    project.edit(MANIFEST, |manifest| drop(unset(manifest, "specs")));
    project
        .run("review main")
        .exits(1)
        .says("not compared: any specification");
}

#[test]
fn each_format_has_the_whole_review() {
    let project = branched();
    change(&project, |core| {
        insert(&mut core["instructions"], ring());
        entry(core, "OpRingNV")["provisional"] = true.into();
        entry(core, "OpNop")["opcode"] = 1.into();
    });
    let markdown = project.run("review main --format markdown").exits(1).out;
    let parts = [
        "**This change fails: 1 thing must change.**",
        "### What must change\n\n- **entry-renumbered**: OpNop is renumbered",
        "(registry/unified1/spirv.core.grammar.json:",
        "#### SPV_NV_warp\n\n- OpRingNV (opcode 65) is new; it needs WarpNV; it is provisional\n",
        "\nNot compared: with a specification, OpNop, OpRingNV.\n",
    ];
    let places = parts.map(|part| {
        markdown
            .find(part)
            .unwrap_or_else(|| panic!("{part} in {markdown}"))
    });
    assert!(places.is_sorted(), "{markdown}");
    let github = project.run("review main --format github").exits(1).out;
    assert!(
        github.contains("\n::error file=registry/unified1/") && github.lines().count() == 2,
        "{github}"
    );

    project.run("review main --accept <b>[x](y)").exits(0);
    project
        .run("review main --format markdown")
        .exits(0)
        .prints("Intended: &lt;b&gt;\\[x\\](y)");
    let report = project.run("review main --format json").json();
    assert_eq!(
        [
            &report["accepted"][0]["rule"],
            &report["accepted"][0]["reason"]
        ],
        ["entry-renumbered", "<b>[x](y)"]
    );
}

#[test]
fn accept_writes_no_waiver_for_an_error_a_warning_or_a_stale_file() {
    let project = branched();
    let mut ring = ring();
    ring["operands"] = json!([{ "kind": "IdRef", "name": "Form " }]);
    project.edit(CORE, |core| insert(&mut core["instructions"], ring));
    assert_eq!(
        errors(&project, "--accept meant"),
        ["operand-name", "stale-output"]
    );
    project.edit(CORE, |core| entry(core, "OpNop")["class"] = "Msic".into());
    project
        .run("review main --accept meant")
        .exits(1)
        .says("no break");
    assert!(!project.path("registry/registry.d").exists());
    project.shell("spvreg review main --accept ' '").exits(2);
}

#[test]
fn accept_writes_one_new_file_and_changes_no_other() {
    let project = branched();
    change(&project, |core| entry(core, "OpNop")["opcode"] = 1.into());
    let before = project.files("registry");
    project
        .run("review main --accept meant")
        .exits(0)
        .says("wrote 1 waiver to registry/registry.d/accepted-");
    let mut after = project.files("registry");
    after.remove(acceptance(&project).trim_start_matches("registry/"));
    assert_same_files(&before, &after);
    project
        .run("review main --accept again")
        .exits(0)
        .says("no break");
}

#[test]
fn a_promotion_has_its_heading_in_the_notes_and_advice_has_none() {
    let project = pinned();
    project.edit(CORE, |core| {
        entry(core, "Capability.WarpNV")["extensions"] = json!(["SPV_KHR_warp", "SPV_NV_warp"]);
        insert(&mut core["instructions"], json!({ "opname": "OpFarNV", "class": "Misc", "opcode": 99, "extensions": ["SPV_NV_far"], "version": "None" }));
    });
    project.run("rename OpWarpNV OpWarpKHR").exits(0);
    let notes = project
        .run("diff before --format markdown")
        .exits(0)
        .prints("#### SPV_KHR_warp\n\n- OpWarpNV is renamed to OpWarpKHR")
        .prints("#### SPV_KHR_warp\n\n- Capability.WarpNV is enabled differently")
        .out;
    assert!(
        notes.contains("OpFarNV") && !notes.contains("conventions") && !notes.contains("skips"),
        "{notes}"
    );
}
