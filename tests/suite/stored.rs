//! What users stored with an earlier release works unchanged. Never regenerate `tests/stored/`.

use crate::support::*;

fn stored(name: &str) -> Project {
    let project = Project::empty();
    project.copy_in(&repository("tests/stored").join(name), ".");
    project
}

/// Release 0.1 made `out/` and the lock file from the registry, overlay and templates beside them.
#[test]
fn a_whole_project_of_release_0_1() {
    let project = stored("release-0.1");
    project.run("check --deny warnings").exits(0);
    project.run("lock --check").exits(0);
    project.run("generate --check --target dump").exits(0);
    // The enums have since taken Khronos' order.
    let zig = || {
        let text = project.read("out/include/spirv/unified1/spirv.zig");
        let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
        lines.sort();
        lines
    };
    let before = zig();
    project.run("generate").exits(0).says("0 removed");
    assert_eq!(zig(), before);
}

#[test]
fn the_build_script_of_release_0_1() {
    let project = stored("release-0.1");
    let spvreg = repository("").display().to_string();
    project.replace(
        "build-script/Cargo.toml",
        "\"../..\"",
        &format!("{spvreg:?}"),
    );
    Run::of(&mut cargo(&project.path("build-script"), "run --quiet"))
        .exits(0)
        .prints("OpOursACME is opcode 128");
}

/// `import` used to write every built-in fact into the manifest.
#[test]
fn a_manifest_that_repeats_the_built_in_facts() {
    let project = stored("release-0.1");
    project.write(MANIFEST, project.read("imported-manifest.json"));
    let rules = project.rules("check");
    assert!(rules.iter().all(|rule| rule == "stale-waiver"), "{rules:?}");
    project.run("generate --target c --target rust").exits(0);
}
