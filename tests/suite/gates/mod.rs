//! The gates pass nothing wrongly, and no command loses or ignores what it is given.
//!
//! These tests run on `tests/fixture`: a small project that uses every feature of the manifest.

mod advice;
mod awkward_names;
mod bases;
mod breaks;
mod careless;
mod conventions;
mod every_edit;
mod every_value;
mod ignored;
mod khronos;
mod losses;
mod mutation;
mod review;
mod revisions;
mod stale;
mod unseen;
mod waivers;

use crate::support::*;

const HEADER: &str = "out/include/spirv/unified1/spirv.h";
const FRAGMENT: &str = "private/feature.json";
const COMMIT: &str = "git -c user.name=test -c user.email=test@example.com commit -qm test";

fn fixture() -> Project {
    let project = Project::empty();
    project.copy_in(&repository("tests/fixture"), ".");
    project
}

/// Generated and committed, on a branch off `main`.
fn branched() -> Project {
    let project = fixture();
    project.run("generate").exits(0);
    project.commit_all();
    project
        .shell("git branch -M main && git checkout -qb change")
        .exits(0);
    project
}

/// Commits all, as a merge into `main` would.
fn merge(project: &Project) {
    project
        .shell(&format!("git add -A && {COMMIT} && git branch -f main"))
        .exits(0);
}

/// With a copy of itself in `before/`, and a lock file.
fn pinned() -> Project {
    let project = fixture();
    project.copy_in(&repository("tests/fixture"), "before");
    project.run("lock").exits(0);
    project
}

/// The fixture's grammars as a Khronos tree has them, with no manifest.
fn khronos_tree() -> Project {
    let project = Project::empty();
    project.copy_in(&repository("tests/fixture/registry"), "include/spirv");
    project.remove("include/spirv/registry.json");
    project
}

/// The path of the newest file that `--accept` has written in the fixture.
fn acceptance(project: &Project) -> String {
    let name = project.files("registry/registry.d").into_keys().next_back();
    format!("registry/registry.d/{}", name.unwrap())
}
