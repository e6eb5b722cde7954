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
    assert_eq!(project.rules("check"), ["guessed-import"]);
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
#[ignore = "starts cargo"]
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
    let is_expected = |rule: &String| rule == "stale-waiver" || rule == "guessed-import";
    assert!(rules.iter().all(is_expected), "{rules:?}");
    project.run("generate --target c --target rust").exits(0);
}

/// Release 0.2 adopted this tree, printed `recipe.sh`, and wrote the headers and the lock file.
#[test]
fn an_adopted_tree_of_release_0_2() {
    let project = stored("release-0.2/adopted");
    project.commit_all();
    let recipe = "git update-ref refs/remotes/origin/main HEAD; BASE=main; source recipe.sh";
    project.shell(recipe).exits(0);
    project.run("review HEAD").exits(0);
    project.run("lock --check").exits(0).says("not compared");
    let before = project.files("include");
    project.run("generate").exits(0).says("0 files written");
    assert_same_files(&project.files("include"), &before);

    // Its waiver still gives the reason for the change that it came with.
    project.copy_in(&project.path("include"), "earlier/include");
    let core = "earlier/include/spirv/unified1/spirv.core.grammar.json";
    project.replace(core, "OpWarpNV", "OpWaveNV");
    project
        .run("diff earlier --format markdown")
        .exits(0)
        .prints("(intended: never shipped)");
}

/// It has an overlay, a lock file of format 2, and a packed target with its outputs.
#[test]
fn a_project_of_release_0_2() {
    let project = stored("release-0.2/project");
    assert_eq!(project.rules("check"), ["guessed-import"]);
    project
        .run("generate --check")
        .exits(1)
        .prints("write `{% for row in");
    // The upgrade step of CHANGELOG.md.
    project.remove("templates/packed/row.tera");
    project.write(
        "templates/packed/list.tera",
        include_str!("templates/list-with-for.tera"),
    );
    project.run("generate --check").exits(0);
    project.run("lock --check").exits(0);
    project.replace(MANIFEST, "MATH_H", "MATHS_H");
    project.run("lock --check").exits(1);
}

/// Release 0.3 wrote the lock file, and `out/` from the registry, overlay and templates beside it.
#[test]
fn a_project_of_release_0_3() {
    let project = stored("release-0.3/project");
    assert_eq!(project.rules("check"), ["guessed-import"]);
    project.run("generate --check").exits(0);
    project.run("lock --check").exits(0);
    project.replace("private/feature.json", "OpOursACME", "OpMineACME");
    project.run("lock --check").exits(1).prints("entry-renamed");
}

/// Release 0.3 adopted this tree, and then accepted the renaming of OpWaveNV with `--accept`.
#[test]
fn an_adopted_tree_of_release_0_3() {
    let project = stored("release-0.3/adopted");
    project.run("check --deny warnings").exits(0);
    project.run("generate --check").exits(0);
    project.run("lock --check").exits(0);
    project.commit_all();
    project.run("review HEAD").exits(0);
    project.copy_in(&project.path("include"), "earlier/include");
    let core = "earlier/include/spirv/unified1/spirv.core.grammar.json";
    project.replace(core, "OpWarpNV", "OpWaveNV");
    project
        .run("diff earlier --format markdown")
        .exits(0)
        .prints("(intended: never shipped)");
}
