//! `show` against what Khronos' specifications require.

use super::{specification_files, specifications};
use crate::support::*;

/// The extensions in a sentence that starts with the stock words. This reading is not `add`'s.
fn required(specification: &str) -> Vec<Vec<String>> {
    let text = Vec::from_iter(specification.split_whitespace()).join(" ");
    let starts = ["This extension requires ", "This extension depends on "];
    let sentences = starts.iter().flat_map(|start| text.split(start).skip(1));
    let names = sentences.map(|rest| {
        let words = rest.split(". ").next().unwrap();
        let words = words.split(|c: char| !c.is_alphanumeric() && c != '_');
        Vec::from_iter(
            words
                .filter(|word| word.starts_with("SPV_"))
                .map(str::to_owned),
        )
    });
    names.filter(|names| !names.is_empty()).collect()
}

#[test]
#[ignore = "needs Khronos' data"]
fn no_answer_lacks_an_extension_that_a_specification_requires() {
    let project = specifications();
    project.copy_in(&repository("registry"), "registry");
    let findings = project.findings("check --specs specs");
    let findings = findings
        .iter()
        .filter(|it| it["rule"] == "spec-requirement");
    assert_eq!(
        Vec::from_iter(findings.map(|it| text(&it["message"]))),
        [""; 0]
    );

    let mut core = project.json(CORE);
    let capabilities = items(&kind(&mut core, "Capability")["enumerants"]);
    let mut checked = 0;
    for (extension, file) in specification_files(&project) {
        let is_own = |it: &&serde_json::Value| it["extensions"] == serde_json::json!([extension]);
        for choices in required(&project.read(&file)) {
            for capability in capabilities.iter().filter(is_own).map(name) {
                let answer = project.run(&format!("show Capability.{capability}")).out;
                let is_named = choices.iter().any(|name| answer.contains(name));
                assert!(is_named, "{capability} lacks {choices:?}:\n{answer}");
                checked += 1;
            }
        }
    }
    assert!(checked >= 25, "only {checked}");
}
