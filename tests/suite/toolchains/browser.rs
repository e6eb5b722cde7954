//! The reference page in headless browsers. The steps are in browser/.

use std::path::PathBuf;

use crate::support::*;

/// Runs a file of steps on the page of a registry with an overlay and hostile text.
fn run_steps(file: &str, browser: &str) {
    let tools =
        std::env::var_os("SPVREG_TOOLS").expect("SPVREG_TOOLS names no folder; see .ci/install");
    let project = Project::whole();
    crate::overlays::add_full_overlay(&project);
    crate::hostile_text::poison(&project);
    project.copy_in(&repository("tests/shaders"), "shaders");
    project
        .run("generate --overlay private --target html")
        .exits(0);

    let mut node = project.command("node");
    node.env("NODE_PATH", PathBuf::from(tools).join("node/node_modules"))
        .env("SPVREG", SPVREG)
        .env("SPVREG_BROWSER", browser)
        .arg("--test-reporter=spec")
        .arg(repository("tests/suite/toolchains/browser").join(file));
    let run = Run::of(&mut node);
    assert_eq!(run.code, Some(0), "{}{}", run.out, run.err);
}

#[test]
#[ignore = "needs chromium, node and playwright-core"]
fn the_page_does_a_readers_jobs() {
    run_steps("page.test.cjs", "chromium");
}

#[test]
#[ignore = "needs chromium, node and playwright-core"]
fn the_page_answers_debugging_questions_as_show_does() {
    run_steps("answers.test.cjs", "chromium");
}

#[test]
#[ignore = "needs chromium, node and puppeteer-core"]
fn history_and_typing_work_in_chromium() {
    run_steps("history.test.cjs", "chromium");
}

#[test]
#[ignore = "needs firefox-esr, node and puppeteer-core"]
fn history_and_typing_work_in_firefox() {
    run_steps("history.test.cjs", "firefox-esr");
}
