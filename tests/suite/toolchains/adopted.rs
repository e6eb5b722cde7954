//! What changes when a Khronos tree is regenerated in place.

use super::{CURRENT, release};
use crate::support::*;

const HAND_KEPT: [&str; 4] = [
    "GLSL.std.450.h",
    "OpenCL.std.h",
    "NonSemanticShaderDebugInfo.h",
    "NonSemanticShaderDebugInfo100.h",
];

#[test]
#[ignore = "needs the packaged releases"]
fn the_diff_is_small_and_no_spdx_line_is_lost() {
    let project = Project::empty();
    project.copy_in(&release(CURRENT).join("include"), "include");
    let before = project.files("include");
    project.commit_all();
    project.run("generate --out . --force").exits(0);

    let spdx_lines = |text: &str| text.matches("SPDX-").count();
    for (name, bytes) in before {
        let text = project.read(&format!("include/{name}"));
        assert!(
            spdx_lines(&text) >= spdx_lines(&String::from_utf8(bytes).unwrap()),
            "{name}"
        );
        let is_copy = name.ends_with(".grammar.json") || name.ends_with(".xml");
        assert!(
            is_copy
                || text.contains("SPDX-License-Identifier: MIT")
                || (name.ends_with(".json") && text.contains("License: MIT")),
            "{name}"
        );
    }

    let excluded = HAND_KEPT.map(|name| format!("':!*/{name}'")).join(" ");
    let diff = project.shell(&format!("git diff --output-indicator-old=@ --output-indicator-new=@ -- include/spirv/unified1 {excluded}"));
    let diff = diff.exits(0).out;
    let changed = diff
        .lines()
        .filter(|line| !line.starts_with("@@ -"))
        .filter_map(|line| line.strip_prefix('@'));
    let count = changed
        .filter(|line| !line.trim_start().starts_with("case "))
        .count();
    assert!((100..=2500).contains(&count), "{count} lines");
}

#[test]
#[ignore = "needs the packaged releases and reuse"]
fn reuse_lint_passes_after_the_adoption() {
    let project = Project::empty();
    project.copy_in(&release(CURRENT).join("include"), "include");
    project.write("LICENSES/MIT.txt", "The text.");
    let covered = "[\"include/**/*.json\", \"include/spirv/1.*/*\", \"include/spirv/unified1/sp*\", \"**DebugInfo*.h\", \"**.java\"]";
    project.write(
        "REUSE.toml",
        format!("version = 1\n[[annotations]]\npath = {covered}\nprecedence = \"aggregate\"\nSPDX-FileCopyrightText = \"A\"\nSPDX-License-Identifier = \"MIT\"\n"),
    );
    project.commit_all();
    let lint = r#""$SPVREG_TOOLS/reuse/bin/reuse" lint --lines"#;
    project.shell(lint).exits(0);
    project
        .run("adopt")
        .says("SPV_REVISION changes from 1 to")
        .says("SpvImageOperandsMaskLast")
        .says("the copyright changes from");
    project
        .shell(&format!(
            "spvreg generate && spvreg review HEAD --accept adopted && {lint}"
        ))
        .exits(0);
}
