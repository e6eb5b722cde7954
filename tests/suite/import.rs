//! `spvreg import`. The real releases are imported in `toolchains::releases`.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::support::*;

fn old_tree() -> Project {
    let project = Project::empty();
    let core = json!({
        "copyright": ["Copyright A"], "magic_number": "0x07230203", "major_version": 1, "minor_version": 5, "revision": 3,
        "instructions": [
            { "opname": "OpB", "opcode": 2, "capabilities": ["RayNV"], "extensions": ["SPV_NV_ray"], "version": "None" },
            { "opname": "OpA", "opcode": 1, "operands": [{ "kind": "IdRef", "name": "'x'" }] },
            { "opname": "OpBKHR", "opcode": 2, "capabilities": ["RayKHR"], "extensions": ["SPV_KHR_ray"], "version": "1.4" }],
        "operand_kinds": [
            { "category": "Id", "kind": "IdRef", "doc": "Prose" },
            { "category": "ValueEnum", "kind": "Capability", "enumerants": [{ "enumerant": "RayNV", "value": 1 }, { "enumerant": "RayKHR", "value": 1 }] }]
    });
    project.write_json("tree/include/spirv/unified1/spirv.core.grammar.json", &core);
    project.write_json("tree/include/spirv/1.5/spirv.core.grammar.json", &core);
    let kinds = json!([{ "category": "ValueEnum", "kind": "K", "enumerants": [{ "enumerant": "X", "value": "7" }] }]);
    project.write_json(
        "tree/include/spirv/unified1/extinst.new.grammar.json",
        &json!({ "instructions": [], "operand_kinds": kinds }),
    );
    let blocks = r#"<registry><!-- Copyright A --><!-- Prose --><ids type="opcode" start="0" end="63" vendor="A" comment="a@example.com"/></registry>"#;
    project.write("tree/include/spirv/spir-v.xml", blocks);
    project
}

#[test]
fn an_old_dialect_becomes_the_current_one() {
    let project = old_tree();
    project.run("import tree --release 0.1").exits(0);
    assert_eq!(project.rules("check"), ["guessed-import"]);
    let instructions = json!([
        { "opname": "OpA", "opcode": 1, "operands": [{ "kind": "IdRef", "name": "x" }], "version": "1.0" },
        { "opname": "OpB", "opcode": 2, "aliases": ["OpBKHR"], "capabilities": ["RayNV"], "extensions": ["SPV_NV_ray", "SPV_KHR_ray"], "version": "1.4" }]);
    assert_eq!(project.json(CORE)["instructions"], instructions);
    assert_eq!(
        project.json("registry/unified1/extinst.new.grammar.json")["operand_kinds"][0]["enumerants"]
            [0]["value"],
        7
    );
    let frozen = project.json("registry/1.5/spirv.core.grammar.json");
    assert_eq!(
        items(&frozen["instructions"])
            .iter()
            .map(name)
            .collect::<Vec<_>>(),
        ["OpA", "OpB", "OpBKHR"]
    );
    assert_eq!(frozen["instructions"][0]["operands"][0]["name"], "'x'");
    assert_eq!(project.json(MANIFEST)["release"], "0.1");
    assert!(project.read(CORE).contains("Prose") && project.read(XML).contains("a@example.com"));
}

#[test]
fn no_prose_keeps_the_notices() {
    let project = old_tree();
    project.run("import tree --no-prose").exits(0);
    for text in [project.read(CORE), project.read(XML)] {
        assert!(
            text.contains("Copyright A")
                && !text.contains("Prose")
                && !text.contains("example.com"),
            "{text}"
        );
    }
}

#[test]
fn our_registry_is_in_the_canonical_layout() {
    let project = Project::new();
    project
        .run("import registry --no-prose")
        .exits(0)
        .says("0 files written");
}

#[test]
fn edits_to_the_manifest_stay_and_losses_need_force() {
    let project = old_tree();
    project.run("import tree").exits(0);
    project.edit(MANIFEST, |manifest| {
        manifest["sets"]["new"] = json!({ "header": "Mine.h" })
    });
    project.edit(CORE, |core| {
        insert(
            &mut core["instructions"],
            json!({ "opname": "OpLocal", "opcode": 3, "version": "1.0" }),
        )
    });
    project.write(
        "registry/unified1/extinst.local.grammar.json",
        r#"{ "instructions": [] }"#,
    );
    let before = project.files("registry");
    project
        .run("import tree")
        .exits(1)
        .prints("would lose: OpLocal")
        .prints("would lose: the set local")
        .says("--force");
    assert_same_files(&project.files("registry"), &before);
    project.run("import tree --force").exits(0);
    assert_eq!(project.json(MANIFEST)["sets"]["new"]["header"], "Mine.h");
    project
        .run("diff tree --format json")
        .exits(1)
        .prints("header-changed");
    assert!(
        !project
            .path("registry/unified1/extinst.local.grammar.json")
            .exists()
    );
}

#[test]
fn a_faulty_source_writes_nothing() {
    let project = old_tree();
    let core = "tree/include/spirv/unified1/spirv.core.grammar.json";
    project.edit(core, |core| {
        core["instructions"][1]["remark"] = "kept".into()
    });
    project
        .run("import tree")
        .exits(1)
        .prints("unknown-key")
        .says("--force");
    assert!(!project.path("registry").exists());
    project.run("import tree --force").exits(0);
    assert!(project.read(CORE).contains("\"remark\" : \"kept\""));
    project.edit(core, |core| core["instructions"][1]["opcode"] = 2.into());
    project
        .run("import tree --force")
        .exits(1)
        .prints("duplicate-opcode");
    project.run("import tree --out tree/include/spirv").exits(2);
}

#[test]
fn only_its_own_waivers_go_when_their_fault_is_mended() {
    let project = old_tree();
    let core = "tree/include/spirv/unified1/spirv.core.grammar.json";
    let name_operands = |name: &str| {
        project.edit(core, |core| {
            core["instructions"][1]["opname"] = "OpAbortKHR".into();
            core["instructions"][1]["operands"][0]["name"] = name.into();
        })
    };
    let waived = || {
        let manifest = project.json(MANIFEST);
        let waivers = items(&manifest["waivers"]).iter();
        Vec::from_iter(
            waivers.map(|waiver| format!("{} {}", text(&waiver["rule"]), text(&waiver["entry"]))),
        )
    };
    name_operands("Message'");
    project.run("import tree").exits(0);
    assert_eq!(
        waived(),
        ["stray-quote OpAbortKHR", "alias-rank Capability.RayNV"]
    );
    project.edit(MANIFEST, |manifest| {
        let own = json!({ "rule": "stray-quote", "entry": "OpAbortKHR", "reason": "mine" });
        list(&mut manifest["waivers"]).push(own);
    });

    name_operands("'Message'");

    project
        .run("import tree --force")
        .exits(0)
        .says("dropped the waiver of `stray-quote` for OpAbortKHR");
    assert_eq!(
        waived(),
        ["alias-rank Capability.RayNV", "stray-quote OpAbortKHR"]
    );
    assert_eq!(project.json(MANIFEST)["waivers"][1]["reason"], "mine");
}

#[test]
fn it_says_what_the_facts_lack() {
    let project = old_tree();
    project.run("import tree").exits(0);
    let folder = "tree/include/spirv/unified1";
    project.write(&format!("{folder}/NewOps.h"), "");
    project.replace(
        &format!("{folder}/spirv.core.grammar.json"),
        "\"SPV_NV_ray\"",
        "\"SPV_NV_ray\", \"SPV_ZETA_ray\"",
    );
    project
        .run("import tree")
        .exits(0)
        .says("guessed: the set new has the import string New and the header New.h")
        .says("unknown: whose header NewOps.h is")
        .says("unknown: whose suffix ZETA is")
        .says("unknown: the least version and the address of SPV_ZETA_ray;");

    project.edit(MANIFEST, |manifest| {
        manifest["sets"]["new"] = json!({ "import": "New.Ops", "header": "NewOps.h" });
        manifest["vendors"]["suffixes"]["ZETA"] = "Zeta".into();
    });
    assert_eq!(project.run("import tree").exits(0).err.lines().count(), 1);
}
