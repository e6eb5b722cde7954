//! Khronos' own commits, one after the other.

use super::history;
use crate::support::*;

#[test]
#[ignore = "needs Khronos' data"]
fn each_commit_leaves_a_tree_that_generates() {
    let (history, project) = (history(), Project::empty());
    project.copy_in(&history.path("history/base"), ".");
    for number in 1..=30 {
        let patch = history.path(&format!("history/{number:02}.patch"));
        Run::of(project.command("git").arg("apply").arg(patch)).exits(0);
        project
            .run("generate --lenient --target c --out out")
            .exits(0);
    }
}
