//! The review of a new extension. The rule table's examples cover each convention by itself.

use pretty_assertions::assert_eq;
use serde_json::json;

use super::*;

/// A capability, an instruction, an enumerant and a kind, all as a reviewer would have them.
fn with_extension() -> Project {
    let project = pinned();
    project.edit(CORE, |core| {
        let capability = json!({ "enumerant": "RingNV", "value": 65, "capabilities": ["Shader"], "extensions": ["SPV_NV_ring"], "version": "None" });
        insert(&mut kind(core, "Capability")["enumerants"], capability);
        insert(&mut kind(core, "Shape")["enumerants"], json!({ "enumerant": "TorusNV", "value": 66, "capabilities": ["RingNV"], "version": "None" }));
        let operands = json!([{ "kind": "IdRef", "name": "Source" }, { "kind": "Turn", "quantifier": "?" }]);
        insert(&mut core["instructions"], json!({ "opname": "OpRingNV", "class": "Misc", "opcode": 67, "operands": operands, "capabilities": ["RingNV"], "version": "None" }));
        let turns = json!([{ "enumerant": "LeftNV", "value": 0, "version": "None" }, { "enumerant": "RightNV", "value": 1, "version": "None" }]);
        list(&mut core["operand_kinds"]).push(json!({ "category": "ValueEnum", "kind": "Turn", "enumerants": turns }));
    });
    project
}

#[test]
fn a_sound_extension_gets_no_warning_and_reads_as_a_review() {
    let project = with_extension();
    project.run("check --deny warnings").exits(0);
    assert!(
        project
            .findings("diff before --strict")
            .iter()
            .all(|finding| finding["severity"] == "note")
    );
    let additions = "### Additions\n\n#### SPV_NV_ring\n\n\
        - OpRingNV (opcode 67) is new; it takes (IdRef \"Source\", Turn?); it needs RingNV\n\
        - Shape.TorusNV (value 66) is new; it needs RingNV\n\
        - Capability.RingNV (value 65) is new; it implies Shader; it comes from SPV_NV_ring\n";
    project
        .run("diff before --strict --format markdown")
        .exits(0)
        .prints(additions);
}

#[test]
fn a_breach_is_a_warning_that_strict_fails_on_and_a_waiver_lifts() {
    let project = with_extension();
    project.edit(CORE, |core| {
        entry(core, "OpRingNV")["extensions"] = json!(["SPV_NV_ring"])
    });
    project.run("check --deny warnings").exits(0);
    let findings = project.findings("diff before");
    let breach = findings.last().unwrap();
    assert_eq!(
        [&breach["rule"], &breach["severity"], &breach["level"]],
        ["extension-beside-capability", "warning", "addition"]
    );
    project.run("diff before").exits(0);
    project
        .run("diff before --strict --format markdown")
        .exits(1)
        .prints("### Against the conventions");
    project
        .run("diff registry --strict")
        .exits(0)
        .says("no changes");
    let waiver =
        json!({ "rule": "extension-beside-capability", "entry": "OpRingNV", "reason": "agreed" });
    project.edit(MANIFEST, |manifest| {
        list(&mut manifest["waivers"]).push(waiver)
    });
    project.run("diff before --strict").exits(0);
    project.run("check --deny warnings").exits(0);
}

#[test]
fn a_vendor_is_advised_its_own_next_number() {
    let project = with_extension();
    project.edit(CORE, |core| {
        entry(core, "Shape.TorusNV")["value"] = 9.into()
    });
    project
        .run("diff before --strict")
        .exits(1)
        .prints("error[foreign-block]")
        .prints("NVIDIA's next free number is 66")
        .says("1 error");
}

#[test]
fn a_vendor_that_the_facts_do_not_know_cannot_take_another_s_numbers() {
    let rules = |value: u32, extensions: &[&str], owner: Option<&str>| {
        let project = pinned();
        if let Some(owner) = owner {
            let blocks = format!(
                r#""enumerant" start="128" end="191" vendor="{owner}"/><ids type="enumerant" start="192""#
            );
            project.replace(XML, r#""enumerant" start="128""#, &blocks);
        }
        project.edit(CORE, |core| {
            let added = json!({ "enumerant": "AlphaZED", "value": value, "extensions": extensions, "version": "None" });
            insert(&mut kind(core, "Capability")["enumerants"], added);
            insert(&mut kind(core, "Capability")["enumerants"], json!({ "enumerant": "Far", "value": 5000, "version": "1.0" }));
        });
        let mut findings = project.findings("diff before --strict");
        findings.retain(|finding| finding["severity"] == "error");
        Vec::from_iter(
            findings
                .iter()
                .map(|it| format!("{}: {}", text(&it["rule"]), text(&it["help"]))),
        )
    };
    for (value, extensions) in [
        (65, &["SPV_ZED_alpha"][..]),
        (65, &[]),
        (3, &["SPV_ZED_alpha"]),
    ] {
        let rules = rules(value, extensions, None);
        assert!(
            rules.len() == 1
                && rules[0].starts_with("foreign-block: ZED has reserved nothing; `spvreg reserve"),
            "{rules:?}"
        );
    }
    assert_eq!(
        rules(128, &["SPV_ZED_alpha"], Some("Zero Defects")),
        [""; 0]
    );
}

#[test]
fn what_goes_on_as_its_kind_began_breaks_no_convention() {
    let project = with_extension();
    project.edit(CORE, |core| {
        let bits = json!([{ "enumerant": "None", "value": "0x0000" }, { "enumerant": "View", "value": "0x0001", "capabilities": ["RingNV"], "version": "None" }]);
        list(&mut core["operand_kinds"]).push(json!({ "category": "BitEnum", "kind": "Addressing", "enumerants": bits }));
        list(&mut kind(core, "Shape")["enumerants"]).pop();
    });
    project.copy_in(&project.path("registry"), "before/registry");
    project.edit(CORE, |core| {
        let bit = json!({ "enumerant": "Decode", "value": "0x0002", "capabilities": ["RingNV"], "version": "None" });
        insert(&mut kind(core, "Addressing")["enumerants"], bit);
        let next = json!({ "enumerant": "WeakNV", "value": 3, "capabilities": ["RingNV"], "version": "None" });
        insert(&mut kind(core, "Shape")["enumerants"], next);
        entry(core, "OpNop")["lastVersion"] = "None".into();
    });
    project.run("check --deny warnings").exits(0);
    assert_eq!(project.rules("diff before --strict"), ["entry-added"; 2]);

    project.edit(CORE, |core| {
        entry(core, "Shape.WeakNV")["value"] = 9.into();
        entry(core, "Turn.RightNV")["aliases"] = json!(["RightAMD"]);
        insert(
            &mut kind(core, "Turn")["enumerants"],
            json!({ "enumerant": "Back", "value": 2, "version": "None" }),
        );
    });
    project
        .run("diff before --strict")
        .exits(1)
        .prints("error[foreign-block]")
        .prints("error[missing-suffix]");
}
