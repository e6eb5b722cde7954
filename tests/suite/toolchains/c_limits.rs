//! The tables of grammars that are huge or contrived, and what a small use of them costs.

use serde_json::{Value, json};

use super::{STRICT, program};
use crate::downstream_crates::bare_registry;
use crate::support::*;

/// Two names with the same 64-bit FNV-1a hash.
const TWINS: [&str; 2] = ["TWhUMpSpJ_ZC", "TqNmvUqS3xvF"];

fn values(kind: &str, enumerants: impl IntoIterator<Item = Value>) -> Value {
    json!({ "category": "ValueEnum", "kind": kind, "enumerants": Vec::from_iter(enumerants) })
}

fn enumerant(name: &str, value: u32) -> Value {
    json!({ "enumerant": name, "value": value, "version": "1.0" })
}

/// Compiles the statements with the tables, and runs them.
fn run_c(project: &Project, statements: &str) {
    let head = "#define SPVREG_TABLES_IMPLEMENTATION\n#include \"spirv/unified1/spirv_tables.h\"\n#include <assert.h>";
    project.write(
        "main.c",
        format!("{head}\nint main(void) {{ {statements} return 0; }}\n"),
    );
    project
        .shell(&format!(
            "gcc -std=c99 {STRICT} -Igenerated/include main.c; ./a.out"
        ))
        .exits(0);
}

#[test]
#[ignore = "needs gcc"]
fn every_entry_is_found_in_a_huge_table_and_under_a_shared_hash() {
    let project = bare_registry();
    let huge = (0..5000).map(|index| {
        let mut entry = enumerant(
            &format!("V{index}"),
            if index < 4990 { 3 * index } else { index << 18 },
        );
        entry["capabilities"] = json!([TWINS[0]]);
        entry["extensions"] = json!(["SPV_ACME_many"]);
        entry["parameters"] = json!([{ "kind": TWINS[1] }]);
        entry
    });
    let twins = values(
        "Capability",
        TWINS
            .iter()
            .zip(1..)
            .map(|(name, value)| enumerant(name, value)),
    );
    let kinds = json!([
        values("Huge", huge),
        twins,
        values(TWINS[0], []),
        values(TWINS[1], [])
    ]);
    project.edit(CORE, |core| core["operand_kinds"] = kinds);
    project.run("generate --target c --out generated").exits(0);
    let sources = ["dump_tables.c", "tables_data.c"].map(program).join(" ");
    project
        .shell(&format!(
            "gcc -std=c99 {STRICT} -Igenerated/include {sources}; ./a.out"
        ))
        .exits(0)
        .prints("V4999");
}

/// A search that visits a capability twice would not end in a lifetime.
#[test]
#[ignore = "needs gcc"]
fn implications_are_followed_once() {
    let project = bare_registry();
    let ladder = (0..200u32).map(|index| {
        let mut entry = enumerant(&format!("C{index}"), index);
        entry["capabilities"] = (index.saturating_sub(2)..index)
            .map(|lower| format!("C{lower}"))
            .collect();
        entry
    });
    project.edit(CORE, |core| {
        core["operand_kinds"] = json!([values("Capability", ladder)])
    });
    project
        .run("generate --target c --target rust --out generated --crate-name ladder")
        .exits(0);
    run_c(
        &project,
        "assert(SpvregImplies(199, 0) && !SpvregImplies(198, 199));",
    );
    let test =
        "use ladder::Capability::*; const _: () = assert!(C199.implies(C0) && !C198.implies(C199));
        #[test] fn all() { assert_eq!(C199.implied().count(), 199); }";
    project.write("generated/rust/tests/ladder.rs", test);
    Run::of(&mut cargo(
        &project.path("generated/rust"),
        "test --test ladder",
    ))
    .exits(0);
}

#[test]
#[ignore = "needs gcc"]
fn there_may_be_more_predicates_than_bits() {
    let project = crate::downstream_crates::slim_registry();
    let predicates = (10..50).map(|index| {
        (
            format!("is_{index}"),
            json!([if index % 2 == 0 { "OpNop" } else { "OpIAdd" }]),
        )
    });
    project.write_json(
        MANIFEST,
        &json!({ "core": { "predicates": Value::from_iter(predicates) } }),
    );
    project.run("generate --target c").exits(0);
    run_c(
        &project,
        "assert(SpvregOpIs10(0) && SpvregOpIs37(128) && SpvregOpIs49(128) && !SpvregOpIs49(0) && SpvregOpIsType(21));",
    );
}

#[test]
#[ignore = "needs gcc"]
fn nesting_that_is_too_deep_for_the_decoder_is_a_fault() {
    let project = bare_registry();
    let mut nest = enumerant("Nest", 0);
    nest["parameters"] = json!([{ "kind": "Tree" }, { "kind": "Tree" }]);
    project.edit(CORE, |core| {
        core["instructions"] = json!([{ "opname": "OpTree", "opcode": 1, "version": "1.0", "operands": [{ "kind": "Tree" }] }]);
        core["operand_kinds"] = json!([values("Tree", [nest])]);
    });
    project.run("generate --target c --out generated").exits(0);
    run_c(
        &project,
        "unsigned words[105] = { 0x07230203, 0, 0, 0, 0, 100 << 16 | 1 };
         SpvregDecoder decoder; SpvregDecodedInstruction tree; SpvregDecodedOperand operand;
         assert(!SpvregOpenModule(&decoder, words, 105, NULL, 0) && SpvregNextInstruction(&decoder, &tree));
         while (SpvregNextOperand(&tree, &operand)) {}
         assert(tree.error.fault == SpvregFaultTooDeep);",
    );
}

#[test]
#[ignore = "needs gcc and clang"]
fn each_use_of_the_tables_stays_within_its_size() {
    let sizes = Run::of(&mut std::process::Command::new(repository(
        "benches/tables/sizes",
    )))
    .exits(0)
    .out;
    // The last two limits are what the decoders added before their tables were packed.
    for (part, most_bytes, most_relocations) in [
        ("a predicate in C, with", 8_000, 0),
        ("the predicates and a name in Rust", 64_000, 100),
        ("the compact C decoder, ", 64_000, 100),
        ("the compact C decoder and every name", 160_000, 100),
        ("walk alone", 64_000, 100),
        ("walk and every name", 160_000, 100),
        ("the C decoder with entries", 1_101_000, 18_227),
        ("decode with entries", 942_000, 13_823),
    ] {
        let lines = Vec::from_iter(sizes.lines().filter(|line| line.contains(part)));
        let is_within = |line: &&str| {
            let figure = |index| {
                line.split_whitespace()
                    .nth(index)
                    .unwrap()
                    .parse::<u32>()
                    .unwrap()
            };
            (1..=most_bytes).contains(&figure(0)) && figure(2) <= most_relocations
        };
        assert!(
            !lines.is_empty() && lines.iter().all(is_within),
            "{part}:\n{sizes}"
        );
    }
}
