//! Private overlays.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::support::*;

const FRAGMENT: &str = "private/spirv.core.grammar.json";

#[test]
fn a_private_opcode_from_its_birth_to_its_publication() {
    let project = Project::small();
    let header = || project.read("generated/include/spirv/unified1/spirv.h");
    project.write_json(
        FRAGMENT,
        &json!({ "instructions": [instruction("OpLongConstantACME", 4032)] }),
    );
    project.run("generate --overlay private").exits(0);
    assert!(header().contains("SpvOpLongConstantACME = 4032,"));

    project.edit(CORE, |core| {
        insert(
            &mut core["instructions"],
            instruction("OpLongCompositeACME", 4032),
        )
    });
    let finding = project.findings("check --overlay private").remove(0);
    assert_eq!(
        [
            &finding["rule"],
            &finding["file"],
            &finding["related"][0]["file"]
        ],
        ["overlay-renamed", FRAGMENT, CORE]
    );
    let help = text(&finding["help"]);
    let advised: Value =
        serde_json::from_str(&help[help.find('{').unwrap()..=help.find('}').unwrap()]).unwrap();
    project.write_json(FRAGMENT, &json!({ "instructions": [advised] }));
    assert!(
        !project
            .run("generate --overlay private")
            .exits(0)
            .err
            .contains("warning")
    );
    assert!(header().contains("SpvOpLongCompositeACME = 4032,\n    SpvOpLongConstantACME = 4032,"));

    project.edit(CORE, |core| {
        entry(core, "OpLongCompositeACME")["aliases"] = json!(["OpLongConstantACME"])
    });
    project
        .run("check --overlay private")
        .exits(0)
        .prints("warning[overlay-published]")
        .prints("delete yours");
}

#[test]
fn an_identical_entry_and_a_clash_are_told_apart() {
    let project = Project::small();
    let mut ours = entry(&mut project.json(CORE), "OpIAdd").clone();
    project.write_json(FRAGMENT, &json!({ "instructions": [ours] }));
    project
        .run("generate --overlay private")
        .exits(0)
        .prints("identical")
        .prints("delete yours");
    ours = instruction("OpOursACME", 128);
    project.write_json(FRAGMENT, &json!({ "instructions": [ours] }));
    project
        .run("check --overlay private")
        .exits(1)
        .prints("error[overlay-clash]: OpOursACME clashes with upstream's OpIAdd");
}

pub fn add_full_overlay(project: &Project) {
    let capability = json!({ "enumerant": "WarpACME", "value": 64000, "extensions": ["SPV_ACME_warp"], "version": "None" });
    let bits = json!([{ "enumerant": "Top", "value": "0x80000000", "parameters": [{ "kind": "WarpFlags" }], "version": "None" }]);
    let mut warp = instruction("OpWarpACME", 64000);
    warp["capabilities"] = json!(["WarpACME"]);
    warp["operands"] = json!([{ "kind": "WarpFlags" }]);
    let fragment = json!({
        "instructions": [{ "opname": "OpNop", "aliases": ["OpIdle"] }, { "opname": "OpSDot", "aliases": ["OpDotACME"] }, instruction("OpEarlyACME", 9), warp],
        "operand_kinds": [
            { "kind": "Capability", "enumerants": [capability] },
            { "kind": "FunctionControl", "enumerants": [{ "enumerant": "WarpACME", "value": "0x40000000", "version": "None" }] },
            { "category": "BitEnum", "kind": "WarpFlags", "enumerants": bits },
            { "category": "BitEnum", "kind": "NoFlags", "enumerants": [] },
            { "category": "ValueEnum", "kind": "NoValues", "enumerants": [] }]
    });
    project.write_json(FRAGMENT, &fragment);
    project.write_json(
        "private/extinst.acme.grammar.json",
        &json!({ "instructions": [{ "opname": "loop", "opcode": 0, "operands": [{ "kind": "WarpFlags" }] }] }),
    );
    project.write_json(
        "private/registry.json",
        &json!({ "format": 1, "sets": { "acme": { "import": "ACME.Tools" } } }),
    );
    let blocks = r#"<registry><ids type="opcode" start="64000" end="64063" vendor="Acme"/><ids type="enumerant" start="64000" end="64063" vendor="Acme"/>
        <ids type="FunctionControl" start="30" end="30" vendor="Acme"/><ids type="vendor"><id value="900" vendor="Acme" tool="cc"/></ids></registry>"#;
    project.write("private/spir-v.xml", blocks);
}

#[test]
fn everything_in_an_overlay_reaches_the_outputs() {
    let project = Project::new();
    add_full_overlay(&project);
    project
        .run("check --overlay private --deny warnings")
        .exits(0);
    project.run("generate --overlay private").exits(0);
    let expected = [
        ("include/spirv/unified1/spirv.hpp", "OpIdle = 0"),
        ("sets.bzl", "ACME.Tools"),
        ("rust/src/tables/index.rs", "\"Acme\""),
        ("rust/src/enums.rs", "WARP_ACME"),
    ];
    for (file, words) in expected {
        assert!(
            project.read(&format!("generated/{file}")).contains(words),
            "{file}"
        );
    }
    // The output is a sound Khronos tree with the same meaning, and upstream's text is untouched.
    let checked = project.run("check --registry generated").exits(0);
    assert!(!checked.out.contains("ACME"), "{}", checked.out);
    assert_eq!(
        project.rules("diff generated --overlay private"),
        ["import-changed"]
    );
    assert_eq!(
        project.run("gaps --registry generated").out,
        project.run("gaps --overlay private").out
    );
    let merged = project.read("generated/include/spirv/unified1/spirv.core.grammar.json");
    let mut rest = merged.chars();
    assert!(
        project
            .read(CORE)
            .chars()
            .all(|c| rest.any(|other| other == c))
    );
}

#[test]
fn every_rule_applies_and_points_into_the_overlay() {
    let project = Project::small();
    let mut unknown = instruction("OpOtherACME", 4033);
    unknown["capabilities"] = json!(["Shadr"]);
    project.write_json(
        FRAGMENT,
        &json!({ "instructions": [unknown, instruction("OpFarACME", 50000)] }),
    );
    project.write_json(
        "second/more.json",
        &json!({ "instructions": [instruction("OpSecondACME", 4033)] }),
    );
    let findings = project.findings("check --overlay private --overlay second");
    let found: Vec<_> = findings
        .iter()
        .map(|finding| (text(&finding["rule"]), text(&finding["file"])))
        .collect();
    assert_eq!(
        found,
        [
            ("unknown-capability", FRAGMENT),
            ("unreserved-number", FRAGMENT),
            ("duplicate-opcode", "second/more.json")
        ]
    );

    project.write(
        "private/spir-v.xml",
        r#"<registry><ids type="opcode" start="4096" end="4159" vendor="Acme"/></registry>"#,
    );
    project
        .run("check --overlay private")
        .exits(1)
        .prints("Acme's opcode block 4096..4159 overlaps");
}

#[test]
fn a_fragment_can_raise_the_revision_but_not_lower_it() {
    let project = Project::small();
    project.write_json(FRAGMENT, &json!({ "revision": 0 }));
    project
        .run("diff registry --overlay private")
        .exits(0)
        .says("no changes");
    project.write_json(FRAGMENT, &json!({ "revision": 200 }));
    project
        .run("generate --overlay private --target grammar")
        .exits(0);
    assert_eq!(
        project.json("generated/include/spirv/unified1/spirv.core.grammar.json")["revision"],
        200
    );
}

#[test]
fn names_and_numbers_from_a_private_header_are_published_entries() {
    let project = Project::new();
    let instructions = json!([
        { "opname": "OpIAdd", "opcode": 128 },
        { "opname": "OpSDotKHR", "opcode": 4450 },
        { "opname": "OpOwnDotACME", "opcode": 4451, "aliases": ["OpUDotKHR"] }
    ]);
    let kinds =
        json!([{ "kind": "Decoration", "enumerants": [{ "enumerant": "Location", "value": 30 }] }]);
    project.write_json(
        FRAGMENT,
        &json!({ "instructions": instructions, "operand_kinds": kinds }),
    );
    assert_eq!(
        project.rules("check --overlay private"),
        ["overlay-published"; 4]
    );
    project
        .run("generate --overlay private --target c")
        .exits(0);
    assert!(
        project
            .read("generated/include/spirv/unified1/spirv.h")
            .contains("SpvOpOwnDotACME = 4451,")
    );

    // With another name, the files cannot tell, so the advice offers both cures.
    let renamed = json!({ "opname": "OpPlusACME", "opcode": 128 });
    project.write_json(FRAGMENT, &json!({ "instructions": [renamed] }));
    project
        .run("check --overlay private")
        .exits(1)
        .prints(r#"replace it with { "opname" : "OpIAdd", "aliases" : [ "OpPlusACME" ] }"#);
}
