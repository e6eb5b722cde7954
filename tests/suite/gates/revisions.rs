//! `diff git:REF` reads what a checkout of that revision would hold, or refuses.

use super::*;

const FROZEN: &str = "registry/1.0/spirv.core.grammar.json";

fn committed(prepare: &str) -> Project {
    let project = fixture();
    project.shell(prepare).exits(0);
    project.commit_all();
    project.run("diff git:HEAD").exits(0).says("no changes");
    project
}

fn sub_repository(folder: &str) -> String {
    format!("cd {folder} && git init -q . && git add -A && {COMMIT}")
}

#[test]
fn an_overlay_is_read_however_it_is_stored() {
    let absolute = "sed -i \"s|../private|$PWD/private|\" registry/registry.json";
    for prepare in [
        &sub_repository("private"),
        "mv private real && ln -s real private",
        absolute,
    ] {
        let project = committed(prepare);
        project.replace(FRAGMENT, "128", "129");
        project
            .run("diff git:HEAD")
            .exits(1)
            .prints("error[entry-renumbered]");
    }
}

#[test]
fn an_overlay_with_no_old_state_is_refused() {
    let outside = Project::empty();
    let cases = [
        (
            format!(
                "mv private {0}/ && ln -s {0}/private private",
                outside.path("").display()
            ),
            "outside the repository",
        ),
        (
            "echo private > .gitignore".to_owned(),
            "no overlay folder git:HEAD",
        ),
    ];
    for (prepare, words) in cases {
        let project = fixture();
        project.shell(&prepare).exits(0);
        project.commit_all();
        project.run("diff git:HEAD").exits(2).says(words);
    }
    let project = committed(&sub_repository("private"));
    project
        .shell("rm -rf private/.git; spvreg diff git:HEAD")
        .exits(2)
        .says("lacks its commit");
}

#[test]
fn links_are_followed_and_filters_applied() {
    let filter = "git init -q . && git config filter.flip.clean 'tr a-z n-za-m' && git config filter.flip.smudge 'tr a-z n-za-m' \
        && echo '*.json filter=flip' > .gitattributes";
    let link_to_file = format!("mv {FROZEN} real.json && ln -s ../../real.json {FROZEN}");
    for prepare in [
        "mv registry/1.0 old && ln -s ../old registry/1.0",
        &link_to_file,
        filter,
    ] {
        let project = committed(prepare);
        project.replace(FROZEN, "OpNop", "OpIdle");
        project
            .run("diff git:HEAD")
            .exits(1)
            .prints("OpNop is renamed to OpIdle");
    }
    let project = committed(
        "mv registry v1 && ln -s v1 registry && cp -r v1 v2 && sed -i s/Cube/Box/ v2/unified1/*.json",
    );
    project
        .shell("ln -sfn v2 registry; spvreg diff git:HEAD")
        .exits(1)
        .prints("Shape.Cube is renamed");
}

#[test]
fn it_works_from_any_folder_and_in_any_hook() {
    let project = committed("true");
    project.replace(CORE, "Cube", "Box");
    for script in [
        "cd registry/unified1 && spvreg diff git:HEAD --registry .",
        "GIT_DIR=.git GIT_WORK_TREE=. GIT_INDEX_FILE=.git/index spvreg diff git:HEAD",
        "mv .git elsewhere && GIT_DIR=elsewhere GIT_WORK_TREE=. spvreg diff git:HEAD",
    ] {
        project
            .shell(script)
            .exits(1)
            .prints("Shape.Cube is renamed");
    }
}

#[test]
fn a_submodule_s_revision_is_named_and_the_recipe_finds_the_parent_s() {
    let project = Project::empty();
    project.copy_in(&repository("tests/fixture"), "vendor");
    project.shell(&sub_repository("vendor")).exits(0);
    project.commit_all();
    project.replace(&format!("vendor/{CORE}"), "Cube", "Box");
    let moved = project
        .shell(&format!(
            "cd vendor && git add -A && {COMMIT} && git rev-parse --short=12 HEAD"
        ))
        .out;
    project
        .run("diff git:HEAD --registry vendor")
        .exits(0)
        .says(&format!("git:HEAD is {} in the submodule", moved.trim()));
    project
        .shell("spvreg diff \"git:$(git rev-parse HEAD:vendor)\" --registry vendor")
        .exits(1)
        .prints("Shape.Cube is renamed");
}

#[test]
fn a_shallow_clone_gets_a_hint_to_fetch() {
    let project = fixture();
    project.commit_all();
    project
        .shell(&format!(
            "{COMMIT} --allow-empty && git clone -q --depth 1 \"file://$PWD\" shallow"
        ))
        .exits(0);
    // The second is what the recipe passes when `git merge-base` has failed.
    for command in ["diff git:HEAD~1", "diff git:", "review origin/other"] {
        project
            .shell(&format!("cd shallow && spvreg {command}"))
            .exits(2)
            .says("git fetch --unshallow");
    }
    assert!(
        !project
            .run("diff git:HEAD~2")
            .exits(2)
            .err
            .contains("fetch")
    );
}
