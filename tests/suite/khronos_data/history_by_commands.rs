//! Khronos' own commits, made again by `add` and `reserve` alone.

use std::collections::BTreeSet;

use pretty_assertions::assert_eq;

use super::corrections::{CORE, meanings};
use super::{history, specification_files, specifications};
use crate::support::*;

const XML: &str = "include/spirv/spir-v.xml";

/// Each patch, and the script that makes it. `SPV_…` stands for the file of that specification.
const SCRIPTS: [(u32, &str); 14] = [
    (2, "spvreg add SPV_QCOM_cooperative_matrix_conversion"),
    (9, "spvreg add SPV_INTEL_variable_length_array"),
    (
        12,
        "spvreg rename OpRayQueryGetClusterIdNV OpRayQueryGetIntersectionClusterIdNV",
    ),
    (
        13,
        r#"spvreg reserve --vendor "$vendor" --tool "$tool" --contact "$contact""#,
    ),
    (14, "spvreg add SPV_KHR_fma"),
    (15, "spvreg add SPV_EXT_shader_64bit_indexing"),
    (RENAMING, "spvreg add --update specs/*/ALTERA/*.asciidoc"),
    (
        21,
        r#"spvreg reserve --vendor INTEL --count 128 --contact "$contact""#,
    ),
    (
        23,
        "spvreg add --update SPV_EXT_long_vector && spvreg rename OpTypeCooperativeVectorNV OpTypeVectorIdEXT",
    ),
    (24, "spvreg add SPV_EXT_descriptor_heap"),
    (26, "spvreg add SPV_NV_push_constant_bank"),
    (27, r#"spvreg reserve --vendor Valve --contact "$contact""#),
    (
        29,
        r#"spvreg reserve --vendor Broadcom --kind enumerant --contact "$contact"
           spvreg reserve --vendor Broadcom --kind FPFastMathMode --count 2 --contact "$contact""#,
    ),
    (30, "spvreg add --provisional SPV_KHR_poison_freeze"),
];

/// Its specifications state more than Khronos changed.
const RENAMING: u32 = 16;

/// The value of an attribute in the first reservation that the patch adds.
fn attribute<'a>(patch: &'a str, key: &str) -> &'a str {
    let line = patch
        .lines()
        .find(|line| line.starts_with('+') && line.contains("vendor=\""));
    let rest = line.and_then(|line| line.split_once(&format!(" {key}=\"")));
    rest.map_or("", |(_, rest)| rest.split('"').next().unwrap())
}

/// The elements in their order, with their contacts.
fn reservations(project: &Project) -> Vec<String> {
    let text = project.read(XML);
    let document = roxmltree::Document::parse(&text).unwrap();
    let elements = document.descendants().filter(|node| node.is_element());
    elements
        .map(|node| format!("{:?}", Vec::from_iter(node.attributes())))
        .collect()
}

#[test]
#[ignore = "needs Khronos' data"]
fn the_commands_make_khronos_commits() {
    let (history, ours, theirs) = (history(), specifications(), Project::empty());
    let files = specification_files(&ours);
    theirs.copy_in(&history.path("history/base"), ".");
    for number in 1..=30 {
        let script = SCRIPTS.iter().find(|(own, _)| *own == number);
        if script.is_some() {
            ours.copy_in(&theirs.path("include"), "include");
        }
        let name = format!("history/{number:02}.patch");
        Run::of(theirs.command("git").arg("apply").arg(history.path(&name))).exits(0);
        let Some((_, script)) = script else { continue };

        let (before, patch) = (meanings(&ours.json(CORE)), history.read(&name));
        let words = script
            .split(' ')
            .map(|word| files.get(word).map_or(word, String::as_str));
        let [vendor, tool, comment] =
            ["vendor", "tool", "comment"].map(|key| attribute(&patch, key));
        let contact = comment.trim_start_matches("Contact ");
        let variables = format!("vendor='{vendor}' tool='{tool}' contact='{contact}'");
        ours.shell(&format!("{variables}\n{}", Vec::from_iter(words).join(" ")))
            .exits(0);
        assert_eq!(reservations(&ours), reservations(&theirs), "patch {number}");

        let (made, wanted) = (meanings(&ours.json(CORE)), meanings(&theirs.json(CORE)));
        if number != RENAMING {
            assert_eq!(&made ^ &wanted, BTreeSet::new(), "patch {number}");
            continue;
        }
        // Of one extension, the archives have no specification.
        let mut unmade = &(&wanted - &before) - &made;
        let names = ["LoopFuse", "FuseLoops", "loop_fuse"];
        unmade.retain(|(.., value)| !names.iter().any(|name| value.contains(name)));
        assert_eq!(unmade, BTreeSet::new());
        assert!((&wanted - &before).len() > 300);
    }
}
