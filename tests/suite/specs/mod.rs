//! `check --specs` and `gaps --specs`, on invented extensions.

mod files;
mod findings;
mod forms;
mod planted;
mod requirements;

use serde_json::Value;

use crate::support::*;

pub const SPEC: &str = "specs/SPV_ACME_widgets.asciidoc";
pub const WIDGETS: &str = "private/widgets.json";
const CHECK: &str = "check --specs specs --overlay private";

/// With one set, and no finding.
pub fn small_registry() -> Project {
    let project = Project::small();
    project.edit(MANIFEST, |manifest| {
        list(&mut manifest["waivers"]).retain(|waiver| {
            let set = text(&waiver["entry"]).split_once('/').map(|(set, _)| set);
            set.is_none_or(|set| {
                project
                    .path(&format!("registry/unified1/extinst.{set}.grammar.json"))
                    .exists()
            })
        });
    });
    project
}

/// The registry, and the specification of an extension that it lacks.
pub fn with_specification() -> Project {
    let project = small_registry();
    project.copy_in(&repository("tests/specifications"), "specs");
    project
}

/// With the extension in an overlay.
pub fn with_extension() -> Project {
    let project = with_specification();
    project.write(WIDGETS, project.read("specs/widgets.json"));
    project.write("private/spir-v.xml", project.read("specs/spir-v.xml"));
    project
}

fn spec_findings(project: &Project, arguments: &str) -> Vec<Value> {
    let mut findings = project.findings(arguments);
    findings.retain(|finding| text(&finding["rule"]).starts_with("spec-"));
    findings
}

/// All that a finding is about.
pub fn entries_of(finding: &Value) -> Vec<String> {
    let entries = finding["entries"]
        .as_array()
        .map_or(std::slice::from_ref(&finding["entry"]), Vec::as_slice);
    entries
        .iter()
        .filter_map(Value::as_str)
        .map(str::to_owned)
        .collect()
}

/// Each finding as its rule and its entry.
pub fn summary(project: &Project, arguments: &str) -> Vec<String> {
    let line = |finding: &Value| format!("{} {}", text(&finding["rule"]), text(&finding["entry"]));
    spec_findings(project, arguments).iter().map(line).collect()
}
