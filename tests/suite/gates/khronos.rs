//! Trees that their users cannot mend. `toolchains::releases` runs the real ones.

use pretty_assertions::assert_eq;
use serde_json::json;

use super::*;

const TREE_CORE: &str = "include/spirv/unified1/spirv.core.grammar.json";
const TREE_XML: &str = "include/spirv/spir-v.xml";

#[test]
fn known_faults_take_one_line_and_fail_nothing() {
    let project = Project::new();
    project.remove(MANIFEST);
    project.remove_sets_of_manifest("registry/unified1");
    let quiet = project
        .run("check --deny warnings")
        .exits(0)
        .says("known faults")
        .says("--known-faults");
    assert_eq!((quiet.out.as_str(), quiet.err.lines().count()), ("", 1));
    project
        .run("check --known-faults")
        .exits(0)
        .prints("warning[stray-quote]");
    let findings = project.findings("check --deny warnings");
    assert!(
        !findings.is_empty()
            && findings
                .iter()
                .all(|finding| finding["severity"] == "warning")
    );
    assert_eq!(
        project
            .run("generate --out out --target c")
            .exits(0)
            .says("known faults")
            .out,
        ""
    );

    project.edit(CORE, |core| {
        entry(core, "OpIAdd")["operands"][2]["name"] = "Message'".into()
    });
    project.run("check").exits(1).says("1 error");
}

#[test]
fn lenient_lets_through_what_allows_sound_outputs() {
    for (path, old, new) in [
        (
            TREE_XML,
            "start=\"128\" end=\"65535\"",
            "start=\"64\" end=\"65535\"",
        ),
        (
            TREE_XML,
            "start=\"128\" end=\"65535\"",
            "start=\"128\" end=\"4294967295\"",
        ),
        (
            TREE_XML,
            "start=\"64\" end=\"127\"",
            "start=\"127\" end=\"64\"",
        ),
        (TREE_XML, "vendor=\"NVIDIA\"/>", "vendr=\"NVIDIA\"/>"),
        (
            TREE_CORE,
            "[{\"kind\": \"LiteralInteger\"}]",
            "[{\"kind\": \"LiteralRatio\"}]",
        ),
        (TREE_CORE, "\"opcode\": 0,", "\"opcode\": 9,"),
        (TREE_CORE, "\"opcode\": 0,", "\"opcode\": 0, \"opcode\": 0,"),
    ] {
        let project = Project::empty();
        project.copy_in(&khronos_tree().path(""), "tree");
        project.replace(&format!("tree/{path}"), old, new);
        project
            .run("generate --registry tree --out out")
            .exits(1)
            .says("--lenient");
        project
            .run("generate --registry tree --out out --lenient")
            .exits(0)
            .prints("warning");
        assert!(project.read(HEADER).contains("SpvOpWarpNV = 64,"));
        project.run("import tree --lenient").exits(0);
    }
}

#[test]
fn lenient_lets_nothing_else_through() {
    for (old, new) in [
        ("\"opcode\": 0,", ""),
        ("\"opcode\": 2,", "\"opcode\": 0,"),
        ("[\"Shader\"]", "[\"Shadr\"]"),
        ("\"Cube\"", "\"Max\""),
    ] {
        let project = khronos_tree();
        project.replace(TREE_CORE, old, new);
        project.run("generate --out out --lenient").exits(1);
        project.run("import . --out out --lenient").exits(1);
    }
}

#[test]
fn an_addition_to_a_rolling_set_is_recorded_as_the_help_says() {
    let project = Project::empty();
    project.copy_in(&repository("generated/include"), "include");
    let set = ROLLING.replace("registry", "include/spirv");
    let first = project.json(&set)["version"].as_u64().unwrap() + 1;
    for (version, opcode) in [(first, 900), (first + 1, 901)] {
        project.edit(&set, |set| {
            set["version"] = version.into();
            insert(
                &mut set["instructions"],
                json!({ "opname": format!("New{opcode}"), "opcode": opcode }),
            );
        });
        project
            .run("check --deny warnings")
            .exits(1)
            .prints("rolling-record");
        let findings = project.findings("check");
        let help = text(
            &findings
                .iter()
                .find(|finding| finding["rule"] == "rolling-record")
                .unwrap()["help"],
        );
        match help.find('{') {
            Some(start) => project.write("registry.json", &help[start..]),
            None => project.replace(
                "registry.json",
                "\"added\":{",
                &format!("\"added\":{{\"{version}\":[\"New{opcode}\"],"),
            ),
        }
        project.run("check --deny warnings").exits(0);
    }
    project.run("generate --out out --target c").exits(0);
    assert!(
        project
            .read("out/include/spirv/unified1/spirv_imports.h")
            .contains(&format!("opcode == 900) return {first};"))
    );
}

#[test]
fn a_registry_does_not_hide_the_tree_beside_it_in_silence() {
    let project = khronos_tree();
    project
        .run("import .")
        .exits(2)
        .says("would hide include/spirv");
    project.run("import . --out registry").exits(0);
    project
        .run("check")
        .exits(0)
        .says("include/spirv beside it is not");
}
