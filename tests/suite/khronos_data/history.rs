//! Khronos' own commits, as pull requests to a tree that has adopted spvreg.

use pretty_assertions::assert_eq;

use super::{history, specifications, tags};
use crate::support::*;

const GIT: &str = "git -c user.name=test -c user.email=test@example.com";
const FOLDER: &str = "include/spirv/unified1";

/// Writes the headers and bindings of `unified1`, as Khronos' scripts would. The archive has none.
pub const KHRONOS_SCRIPTS: &str = r#"
    spvreg generate --lenient --out .git/scratch --target c --target cpp --target python
    rm .git/scratch/include/spirv/unified1/spirv_*
    cp .git/scratch/include/spirv/unified1/* include/spirv/unified1"#;

fn base(history: &Project) -> Project {
    let project = Project::empty();
    project.copy_in(&history.path("history/base"), ".");
    project
        .shell(&format!("git init -q -b main . {KHRONOS_SCRIPTS}"))
        .exits(0);
    project.commit_all();
    project
}

fn apply(project: &Project, history: &Project, number: u32, flags: &str) {
    let patch = history.path(&format!("history/{number:02}.patch"));
    project
        .shell(&format!("git apply {flags} '{}'", patch.display()))
        .exits(0);
}

/// The rules of the errors, each once.
fn reds(project: &Project, flags: &str) -> Vec<String> {
    project.run("generate");
    let run = project.run(&format!("review HEAD {flags} --format json"));
    let report = run.json();
    let errors = items(&report["findings"])
        .iter()
        .filter(|it| it["severity"] == "error");
    let mut rules = Vec::from_iter(errors.map(|it| text(&it["rule"]).to_owned()));
    rules.sort();
    rules.dedup();
    run.exits((!rules.is_empty()).into());
    rules
}

#[test]
#[ignore = "needs Khronos' data"]
fn additions_and_promotions_are_green_and_only_a_mistake_stays_red() {
    let (history, specifications) = (history(), specifications());
    let project = base(&history);
    project.shell("spvreg adopt && spvreg generate").exits(0);
    project.commit_all();
    let mut found = Vec::new();
    for number in 1..=30 {
        apply(&project, &history, number, "");
        let before = reds(&project, "");
        if !before.is_empty() {
            found.push(format!(
                "{number}: {} / {}",
                before.join(" "),
                reds(&project, "--accept meant").join(" ")
            ));
        }
        project
            .shell(&format!(
                "git add -A && {GIT} commit -q --allow-empty -m {number}"
            ))
            .exits(0);
    }
    // Before the stroke is what is red, and behind it what `--accept` leaves so.
    let expected = [
        "3: input-edited / ",
        "4: detail-changed / ",
        "6: detail-changed / ",
        "9: detail-changed / ",
        "11: availability-narrowed / ",
        "12: primary-name-changed / ",
        "16: detail-changed / ",
        "20: availability-narrowed / ",
        "22: alias-added alias-rank / alias-rank",
    ];
    assert_eq!(found, expected);

    let specs = format!("--specs {}", specifications.path("").display());
    let mut reverts = Vec::new();
    for (number, flags) in [(6, ""), (7, ""), (8, ""), (20, specs.as_str()), (23, "")] {
        apply(&project, &history, number, "--reverse -C1");
        reverts.push(format!("{number}: {}", reds(&project, flags).join(" ")));
        project
            .shell("git reset -q --hard && git clean -qfd")
            .exits(0);
    }
    let expected = [
        "6: detail-changed operand-name",
        "7: capability-alias",
        "8: order",
        "20: availability-widened spec-capabilities",
        "23: alias-rank primary-name-changed",
    ];
    assert_eq!(reverts, expected);
}

/// The steps are those of docs/adopting.md.
#[test]
#[ignore = "needs Khronos' data"]
fn a_fork_with_an_overlay_merges_each_release() {
    let page = std::fs::read_to_string(repository("docs/adopting.md")).unwrap();
    let steps = page
        .split("```")
        .find(|block| block.contains("git merge"))
        .unwrap();
    let steps = steps
        .trim_start_matches("text")
        .replace("git ", &format!("{GIT} "));
    let (tags, project) = (tags(), Project::empty());
    let mut releases = Vec::from_iter(
        std::fs::read_dir(tags.path("releases"))
            .unwrap()
            .map(|it| it.unwrap().path()),
    );
    releases.retain(|path| {
        path.to_string_lossy().contains("/vulkan-sdk-")
            || path.ends_with("sdk-1.3.261.1")
            || path.ends_with("sdk-1.3.250.1")
    });
    releases.sort();
    let publish = |release: &std::path::Path| {
        project.copy_in(release, ".");
        // Khronos' scripts spell each line differently from ours.
        project
            .shell(&format!(
                "rm -rf .git/scratch {KHRONOS_SCRIPTS} && sed -i 's/$/ /' {FOLDER}/spirv.h"
            ))
            .exits(0);
        project
            .shell(&format!(
                "git add -A && {GIT} commit -q --allow-empty -m release"
            ))
            .exits(0);
    };
    project.shell("git init -q").exits(0);
    publish(&releases[0]);

    project
        .shell("git branch -m upstream/main && git checkout -qb fork && spvreg adopt")
        .exits(0);
    project.copy_in(
        &repository("examples/pin-by-build-script/private"),
        "private",
    );
    project.edit("registry.json", |manifest| {
        manifest["generate"]["overlays"] = serde_json::json!(["private"])
    });
    project.run("generate").exits(0);
    project.commit_all();

    let mut conflicts = 0;
    for release in &releases[1..] {
        project.shell("git checkout -q upstream/main").exits(0);
        publish(release);
        project
            .shell("git checkout -q fork && git branch -f before")
            .exits(0);
        // A person goes on after the merge has reported its conflicts.
        let run = project.shell(&format!("set +e; {steps}")).exits(0);
        conflicts += run.out.matches("CONFLICT").count();
        project.shell("spvreg check --deny warnings && spvreg review before && git merge-base --is-ancestor upstream/main HEAD").exits(0);
        assert_eq!(project.shell("git status --porcelain").out, "");
    }
    let header = project.read(&format!("{FOLDER}/spirv.h"));
    assert!(
        releases.len() > 15
            && conflicts > 0
            && header.contains("SpvOpWarpShuffleACME")
            && header.contains("SpvOpFmaKHR")
    );
    assert!(
        project
            .read(".spvreg-outputs")
            .contains("ArmMotionEngine.100.h")
    );
}
