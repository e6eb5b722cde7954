//! What is reported, grouped, waived and counted.

use pretty_assertions::assert_eq;
use serde_json::json;

use super::{CHECK, SPEC, WIDGETS, entries_of, summary, with_extension, with_specification};
use crate::support::*;

#[test]
fn an_absent_extension_is_one_note_that_never_fails() {
    let project = with_specification();
    project.run("check --specs specs --deny warnings").exits(0);
    let findings = project.findings(&format!("check --specs {SPEC}"));
    assert_eq!(findings.len(), 1);
    assert_eq!(
        (text(&findings[0]["rule"]), text(&findings[0]["severity"])),
        ("spec-absent", "note")
    );
}

#[test]
fn two_specifications_may_not_take_one_number_and_gaps_does_not_offer_it() {
    let project = with_extension();
    let next_free = |flags: &str| {
        let gaps = project.run(&format!(
            "gaps --overlay private --vendor acme --kind enumerant --format json {flags}"
        ));
        gaps.json()["spaces"][0]["next_free"].clone()
    };
    for (name, kind) in [("Gears", "Capability"), ("Levers", "Execution Model")] {
        let table =
            format!("|===\n2+| {kind} | Enabling Capabilities\n| 60038 | *{name}ACME* |\n|===\n");
        project.write(&format!("specs/more/SPV_ACME_{name}.asciidoc"), table);
    }
    assert!(
        summary(&project, CHECK)
            .contains(&"spec-number-taken ExecutionModel.LeversACME".to_owned())
    );
    assert_eq!(
        (next_free(""), next_free("--specs specs")),
        (json!(60038), json!(60039))
    );
}

#[test]
fn the_manifest_names_the_specifications_and_waives_their_findings() {
    let project = with_extension();
    project.edit(MANIFEST, |manifest| manifest["specs"] = json!("../specs"));
    project.replace(SPEC, "| 60036 |", "| 60046 |");
    assert_eq!(
        summary(&project, "check --overlay private"),
        ["spec-number BuiltIn.WidgetIndexACME"]
    );
    let waiver = json!({ "rule": "spec-number", "entry": "BuiltIn.WidgetIndexACME", "reason": "a misprint" });
    project.edit(MANIFEST, |manifest| {
        list(&mut manifest["waivers"]).push(waiver)
    });
    let is_stale = || {
        project
            .run("check --overlay private")
            .exits(0)
            .out
            .contains("`spec-number` for")
    };
    assert!(summary(&project, "check --overlay private").is_empty() && !is_stale());
    project.replace(SPEC, "| 60046 |", "| 60036 |");
    assert!(is_stale());
    project.edit(MANIFEST, |manifest| drop(unset(manifest, "specs")));
    assert!(!is_stale());
}

#[test]
fn the_map_tells_each_run_of_a_block_apart() {
    let project = with_extension();
    project.replace(SPEC, "| 3+ | 60034", "| 3+ | 60040");
    let map = project
        .run("gaps --specs specs --overlay private --vendor acme --kind opcode --format svg")
        .exits(0)
        .out;
    let map = roxmltree::Document::parse(&map).unwrap();
    let texts = |tag: &str| -> Vec<&str> {
        map.descendants()
            .filter(|node| node.has_tag_name(tag))
            .filter_map(|node| node.text())
            .collect()
    };
    assert_eq!(
        texts("title")[1..],
        [
            "used: 60032..60035",
            "hole: 60036..60039",
            "used: 60040",
            "still open: 60041..60095"
        ]
    );
    assert!(texts("text").ends_with(&["5", "60041..60095", "holes: 60036..60039"]));
}

#[test]
fn one_cause_is_one_finding_and_a_waiver_lifts_one_of_its_entries() {
    let project = with_extension();
    project.write(
        SPEC,
        project
            .read(SPEC)
            .replace("SmoothACME", "SmoothKHR")
            .replace("ScaledACME", "ScaledKHR"),
    );
    let findings = project.findings(CHECK);
    assert_eq!(findings.len(), 1);
    assert_eq!(
        entries_of(&findings[0]),
        ["WidgetOperands.SmoothACME", "WidgetOperands.ScaledACME"]
    );
    assert!(text(&findings[0]["message"]).ends_with("likewise WidgetOperands.ScaledACME"));
    for (waived, left) in [("SmoothACME", "ScaledACME"), ("ScaledACME", "SmoothACME")] {
        let waiver = json!({ "rule": "spec-name", "entry": waived, "reason": "as published" });
        project.write_json("private/registry.json", &json!({ "waivers": [waiver] }));
        let findings = project.findings(CHECK);
        assert_eq!(
            Vec::from_iter(findings.iter().flat_map(entries_of)),
            [format!("WidgetOperands.{left}")]
        );
    }
}

#[test]
fn lists_of_capabilities_with_the_same_effect_are_a_note() {
    let project = with_extension();
    project.replace(SPEC, "widgets. | *Shader*", "widgets. | *Shader*, *Matrix*");
    project.edit(WIDGETS, |widgets| {
        drop(unset(
            entry(widgets, "WidgetOperands.SmoothACME"),
            "capabilities",
        ))
    });
    project.edit(WIDGETS, |widgets| {
        drop(unset(
            entry(widgets, "WidgetOperands.ScaledACME"),
            "capabilities",
        ))
    });
    project.replace(
        SPEC,
        "*SmoothACME* | | *{capability}*",
        "*SmoothACME* | | *Kernel*",
    );
    let findings = project.findings(CHECK);
    let severities = findings
        .iter()
        .map(|finding| (text(&finding["entry"]), text(&finding["severity"])));
    assert_eq!(
        Vec::from_iter(severities),
        [
            ("Capability.WidgetsACME", "note"),
            ("WidgetOperands.SmoothACME", "note"),
            ("WidgetOperands.ScaledACME", "warning")
        ]
    );
}

#[test]
fn an_extension_of_which_nothing_was_compared_is_a_warning() {
    let project = with_extension();
    let sound = project.read(SPEC);
    let (head, tables) = sound.split_at(sound.find("== Token").unwrap());
    for hidden in [
        tables.replace('\n', "\n "),
        format!("ifdef::draft[]\n{tables}endif::[]\n"),
        String::new(),
        "It adds WidgetsACME, and repeats:\n\nOpIAdd = 128\n".to_owned(),
    ] {
        project.write(SPEC, format!("{head}{hidden}"));
        let run = project.run(&format!("{CHECK} --deny warnings")).exits(1);
        run.prints("nothing of it was compared")
            .says("the operands of 0 and the capabilities of 0");
    }
    assert_eq!(summary(&project, CHECK), ["spec-unread SPV_ACME_widgets"]);
}

#[test]
fn the_least_version_in_the_facts_is_held_against_the_text() {
    let project = with_extension();
    let facts = json!({ "extensions": { "SPV_ACME_widgets": { "version": "1.3" } } });
    project.write_json("private/registry.json", &facts);
    let sound = project.read(SPEC);
    for (sentence, expected) in [
        ("1.3.", &[][..]),
        ("1.4 if it is used with Kernel.", &[]),
        ("1.4.", &["spec-version SPV_ACME_widgets"]),
    ] {
        project.write(
            SPEC,
            format!("{sound}\n== Dependencies\n\nThis extension requires\nSPIR-V {sentence}\n"),
        );
        assert_eq!(summary(&project, CHECK), expected);
    }
}
