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
        entry(core, "Shape.TorusNV")["value"] = 3.into()
    });
    project
        .run("diff before --strict")
        .exits(1)
        .prints("error[foreign-block]")
        .prints("NVIDIA's next free number is 66")
        .says("1 error");
}
