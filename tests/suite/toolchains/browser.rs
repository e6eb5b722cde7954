//! The reference page in headless Chromium. The steps are in browser/page.test.cjs.

use std::path::PathBuf;

use crate::support::*;

#[test]
#[ignore = "needs chromium, node and playwright-core"]
fn the_page_does_a_readers_jobs() {
    let tools =
        std::env::var_os("SPVREG_TOOLS").expect("SPVREG_TOOLS names no folder; see .ci/install");
    let project = Project::new();
    crate::overlays::add_full_overlay(&project);
    crate::hostile_text::poison(&project);
    project
        .run("generate --overlay private --target html")
        .exits(0);
    for (file, question) in [
        ("gaps.json", "gaps --kind opcode"),
        ("show.json", "show SPV_KHR_cooperative_matrix"),
    ] {
        let answer = project.run(&format!("{question} --overlay private --format json"));
        project.write(file, answer.exits(0).out);
    }

    let mut node = project.command("node");
    node.env("NODE_PATH", PathBuf::from(tools).join("node/node_modules"))
        .arg("--test-reporter=spec")
        .arg(repository("tests/suite/toolchains/browser/page.test.cjs"));
    let run = Run::of(&mut node);
    assert_eq!(run.code, Some(0), "{}{}", run.out, run.err);
}
