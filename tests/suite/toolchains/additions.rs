//! An addition to the registry breaks no program that uses the tables.

use serde_json::{Value, json};

use super::STRICT;
use crate::support::*;

const DEBUG_INFO: &str = "registry/unified1/extinst.nonsemantic.shader.debuginfo.grammar.json";

fn enumerant(name: &str, value: impl Into<Value>) -> Value {
    json!({ "enumerant": name, "value": value.into(), "capabilities": ["Shader"], "version": "None" })
}

fn add_to_core(core: &mut Value) {
    let mut capability = enumerant("ZzSpin", 64000);
    capability["extensions"] = json!(["SPV_ZZ_spin"]);
    insert(&mut kind(core, "Capability")["enumerants"], capability);
    let mode =
        json!({ "category": "ValueEnum", "kind": "ZzMode", "enumerants": [enumerant("Fast", 3)] });
    list(&mut core["operand_kinds"]).push(mode);
    let mut spin = instruction("OpZzSpin", 64000);
    spin["operands"] = json!([{ "kind": "ZzMode" }]);
    insert(&mut core["instructions"], spin);

    entry(core, "OpLoad")["aliases"] = json!(["OpLoadZZ"]);
    let store = entry(core, "OpStore");
    (store["opname"], store["aliases"]) = ("OpStoreZZ".into(), json!(["OpStore"]));

    // Every enum and mask gains an enumerant with no parameter, and one with a parameter.
    for kind in list(&mut core["operand_kinds"]) {
        let [bare, with_parameter]: [Value; 2] =
            match (text(&kind["category"]), text(&kind["kind"])) {
                (_, "Capability" | "ZzMode") => continue,
                ("ValueEnum", _) => [64001.into(), 64000.into()],
                ("BitEnum", _) => ["0x40000000".into(), "0x20000000".into()],
                _ => continue,
            };
        let mut hint = enumerant("ZzHint", with_parameter);
        hint["parameters"] = json!([{ "kind": "LiteralInteger" }]);
        for added in [hint, enumerant("ZzBare", bare)] {
            insert(&mut kind["enumerants"], added);
        }
    }
}

fn add_to_rolling_set(set: &mut Value) {
    set["version"] = (set["version"].as_u64().unwrap() + 1).into();
    insert(
        &mut set["instructions"],
        json!({ "opname": "DebugZz", "opcode": 900 }),
    );
    for kind in list(&mut set["operand_kinds"]) {
        let value = if kind["category"] == "BitEnum" {
            json!("0x40000000")
        } else {
            json!(900)
        };
        let name = format!("Zz{}", text(&kind["kind"]));
        insert(
            &mut kind["enumerants"],
            json!({ "enumerant": name, "value": value }),
        );
    }
}

#[test]
#[ignore = "builds a call of every function"]
fn the_examples_and_every_call_of_encode_outlast_each_kind_of_addition() {
    let project = Project::whole();
    project.copy_in(&repository("tests/crates/calls"), "calls");
    project
        .run("generate --templates calls/templates --target calls --out before")
        .exits(0);
    project.copy_in(&project.path("before/tests"), "calls/tests");
    for (from, to) in [
        ("examples/compute-shader/src/main.rs", "examples/shader.rs"),
        (
            "examples/disassembler/src/main.rs",
            "examples/disassembler.rs",
        ),
        ("examples/pin-by-git/src/main.rs", "examples/pin.rs"),
        ("examples/renumber/src/main.rs", "examples/renumber.rs"),
        ("tests/crates/additions.rs", "tests/additions.rs"),
        ("tests/crates/tables/tests/encode.rs", "tests/encode.rs"),
        (
            "tests/stored/release-0.2/programs/tables.rs",
            "tests/released.rs",
        ),
    ] {
        project.write(
            &format!("calls/{to}"),
            std::fs::read(repository(from)).unwrap(),
        );
    }

    project.edit(CORE, add_to_core);
    project.edit(DEBUG_INFO, add_to_rolling_set);
    let set = json!({ "revision": 1, "instructions": [{ "opname": "Spin", "opcode": 1 }] });
    project.write_json("registry/unified1/extinst.aa.spin.grammar.json", &set);
    project
        .run("generate --lenient --target rust --target c --out calls")
        .exits(0);

    for command in ["check --all-targets", "test --test additions"] {
        Run::of(&mut cargo(&project.path("calls"), command)).exits(0);
    }
    let example = repository("examples/c-disassembler/disassembler.c");
    let warnings = STRICT.replace("-Wswitch-enum", "");
    project
        .shell(&format!(
            "gcc -std=c99 {warnings} -fsyntax-only -Icalls/include {example:?}"
        ))
        .exits(0);
}

#[test]
fn diff_says_that_an_optional_operand_breaks_calls_of_encode() {
    let project = Project::small();
    project.copy_in(&project.path("registry"), "old");
    project.edit(CORE, |core| {
        list(&mut entry(core, "OpIAdd")["operands"])
            .push(json!({ "kind": "IdRef", "quantifier": "?" }))
    });
    project
        .run("diff old registry")
        .prints("its function in `encode` must pass more arguments");
}
