//! Khronos' sets, as if the facts did not know them.

use std::collections::BTreeSet;

use pretty_assertions::assert_eq;

use super::{CURRENT, release};
use crate::support::*;

const FOLDER: &str = "include/spirv/unified1";

/// The guard, and each `Name = value`.
fn names(header: &str) -> BTreeSet<String> {
    let lines = header.lines().map(|line| line.trim().trim_end_matches(','));
    let is_name = |line: &&str| line.starts_with("#ifndef") || line.contains(" = ");
    let name = |line: &str| line.split(" = ").next().unwrap().trim().to_owned();
    lines.filter(is_name).map(name).collect()
}

#[test]
#[ignore = "needs Khronos' releases"]
fn a_forgotten_set_keeps_its_header_or_gets_a_finding() {
    let project = Project::whole();
    let (facts, mut irregular) = (project.json(FACTS), Vec::new());
    let theirs = files(&release(CURRENT).join(FOLDER));
    for (name, bytes) in theirs.iter().filter(|(name, _)| name.ends_with(".h")) {
        project.write(&format!("registry/unified1/{name}"), bytes);
    }
    let sets = facts["sets"].as_object().unwrap();
    for (set, known) in sets {
        project.write_json(FACTS, &facts);
        project.edit(FACTS, |facts| drop(unset(&mut facts["sets"], set)));
        let mut findings = project.findings("check");
        findings.retain(|finding| finding["entry"] == set.as_str());
        let has = |rule: &str| findings.iter().any(|finding| finding["rule"] == rule);
        if has("irregular-header") {
            irregular.push(set.as_str());
            continue;
        }
        project
            .run(&format!("generate --target c --out {set}"))
            .exits(0);
        let header = text(&known["header"]);
        assert_eq!(
            names(&project.read(&format!("{set}/{FOLDER}/{header}"))),
            names(str::from_utf8(&theirs[header]).unwrap())
        );
        let imports = project.read(&format!("{set}/{FOLDER}/spirv_imports.h"));
        let is_right = imports.contains(&known["import"].to_string());
        println!(
            "{set}: right {is_right}, reported {}",
            has("guessed-import")
        );
        assert!(is_right || has("guessed-import"), "{set}");
    }
    assert_eq!(irregular, ["glsl.std.450", "opencl.std.100"]);
    assert!(sets.len() >= 18);
}
