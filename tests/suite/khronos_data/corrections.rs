//! What `add` and `add --update` make of a release.

use std::collections::{BTreeMap, BTreeSet};

use pretty_assertions::assert_eq;
use serde_json::Value;

use super::{fixed_release_and_specifications, specification_files, specifications};
use crate::authoring::entries;
use crate::support::*;

pub const CORE: &str = "include/spirv/unified1/spirv.core.grammar.json";

/// For each field of each entry, but for labels and classes: the kind, the number, the field and its value.
pub fn meanings(grammar: &Value) -> BTreeSet<(String, u64, &'static str, String)> {
    let mut meanings = BTreeSet::new();
    for (path, entry) in entries(grammar) {
        let operands = items(&entry[keys(&entry)[2]]).iter();
        let shapes = operands.map(|own| {
            format!(
                "{}{}",
                text(&own["kind"]),
                own["quantifier"].as_str().unwrap_or("")
            )
        });
        let fields = [
            "aliases",
            "capabilities",
            "extensions",
            "provisional",
            "version",
        ]
        .map(|key| (key, entry[key].to_string()));
        let others = [
            ("name", name(&entry).to_owned()),
            ("operands", Vec::from_iter(shapes).join(" ")),
        ];
        let kind = path.strip_suffix(name(&entry)).unwrap();
        meanings.extend(
            fields
                .into_iter()
                .chain(others)
                .map(|(field, value)| (kind.to_owned(), number(&entry), field, value)),
        );
    }
    meanings
}

/// Besides those that the release lacks as a whole.
const GAPS: [&str; 4] = [
    // The names with ALTERA of 12 values and of 23 instructions.
    "SPV_ALTERA_arbitrary_precision_fixed_point",
    "SPV_ALTERA_arbitrary_precision_floating_point",
    // Promotions that came after it.
    "SPV_EXT_split_barrier",
    "SPV_KHR_opacity_micromap",
];

#[test]
#[ignore = "needs Khronos' data"]
fn add_writes_only_what_a_release_lacks() {
    let tree = fixed_release_and_specifications();
    let grammars = tree.files("include/spirv/unified1");
    let (core, mut written) = (tree.read(CORE), Vec::new());
    let report = tree.run("check --specs specs --format json").json();
    let is_absent = |name: &str| {
        let mut findings = items(&report["findings"]).iter();
        findings.any(|finding| finding["rule"] == "spec-absent" && finding["entry"] == name)
    };
    for (name, file) in specification_files(&tree) {
        let is_released = core.contains(&format!("\"{name}\""))
            || grammars.contains_key(&format!("extinst.{}.grammar.json", name.to_lowercase()));
        let run = tree.run(&format!("add {file} --dry-run"));
        assert_ne!(run.code, Some(2), "{}", run.err);
        assert!(!(is_released && is_absent(&name)), "{name}");
        if !run.out.is_empty() && !is_absent(&name) {
            written.push(name);
        }
    }
    assert_eq!(written, GAPS);
}

/// What Khronos changed in the next release, as far as these specifications state it.
const CORRECTIONS: [(&str, u64, &str, &str); 15] = [
    ("", 5304, "operands", "IdRef IdRef IdRef IdRef IdRef?"),
    ("", 5946, "operands", "IdRef IdRef IdRef IdRef"),
    ("", 5947, "operands", "IdRef IdRef IdRef IdRef"),
    ("", 6096, "operands", "IdRef*"),
    ("", 6142, "name", "OpControlBarrierArriveEXT"),
    ("", 6142, "capabilities", r#"["SplitBarrierEXT"]"#),
    ("", 6143, "name", "OpControlBarrierWaitEXT"),
    ("", 6143, "aliases", r#"["OpControlBarrierWaitINTEL"]"#),
    ("RayFlags.", 1024, "name", "ForceOpacityMicromap2StateKHR"),
    (
        "RayFlags.",
        1024,
        "capabilities",
        r#"["RayTracingOpacityMicromapKHR"]"#,
    ),
    ("Capability.", 5016, "capabilities", r#"["Int64"]"#),
    ("Capability.", 5381, "name", "RayTracingOpacityMicromapKHR"),
    (
        "Capability.",
        5381,
        "extensions",
        r#"["SPV_KHR_opacity_micromap","SPV_EXT_opacity_micromap"]"#,
    ),
    ("Capability.", 6141, "name", "SplitBarrierEXT"),
    (
        "Capability.",
        6141,
        "extensions",
        r#"["SPV_EXT_split_barrier","SPV_INTEL_split_barrier"]"#,
    ),
];

#[test]
#[ignore = "needs Khronos' data"]
fn update_makes_the_corrections_of_the_next_release() {
    let tree = fixed_release_and_specifications();
    let before = meanings(&tree.json(CORE));
    let update = format!(
        "add --update {}",
        Vec::from_iter(specification_files(&tree).into_values()).join(" ")
    );
    // Some slips in the specifications are left out.
    tree.run(&update).exits(1).says("wrote");
    let made = &meanings(&tree.json(CORE)) - &before;
    for (kind, number, field, value) in CORRECTIONS {
        assert!(
            made.contains(&(kind.to_owned(), number, field, value.to_owned())),
            "{kind}{number} {field}"
        );
    }
    assert_eq!(tree.run(&format!("{update} --dry-run")).out, "");
}

/// Each change was read against its specification (model-labelled).
#[test]
#[ignore = "needs Khronos' data"]
fn update_changes_only_these_in_the_built_in_release() {
    let project = specifications();
    project.copy_in(&repository("registry"), "registry");
    let files = Vec::from_iter(specification_files(&project).into_values());
    let state = || {
        let grammars = project.files("registry/unified1").into_iter();
        let of_file = |(file, bytes): (String, Vec<u8>)| {
            let grammar = serde_json::from_slice(&bytes).unwrap();
            let set = file.strip_prefix("extinst.").unwrap_or_default();
            let set = set.replace(".grammar.json", "/");
            let fields = meanings(&grammar).into_iter();
            fields.map(move |(kind, number, field, value)| {
                ((format!("{set}{kind}"), number, field), value)
            })
        };
        BTreeMap::from_iter(grammars.flat_map(of_file))
    };
    let before = state();
    project
        .run(&format!("add --update {}", files.join(" ")))
        .exits(1);
    let (after, mut changes) = (state(), String::new());
    for (key @ (kind, number, field), new) in &after {
        let name = &after[&(kind.clone(), *number, "name")];
        match before.get(key) {
            Some(old) if old != new => {
                changes += &format!("{kind}{name}: {field}: {old} -> {new}\n")
            }
            None if *field == "name" => changes += &format!("{kind}{name}: new\n"),
            _ => {}
        }
    }
    expect_test::expect_file!["updates.txt"].assert_eq(&changes);
}
