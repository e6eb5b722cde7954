//! Which of a project's files `--uses` reads, and what it says of the others.

use pretty_assertions::assert_eq;

use super::hidden_uses::with_two_renames;
use super::uses::advice;
use crate::support::*;

const USE: &str = "int x = SpvOpCopyLogical;\n";

fn files_with_a_finding(project: &Project) -> Vec<String> {
    let advice = advice(project, "diff old --uses code").into_iter();
    advice.map(|(file, ..)| file).collect()
}

#[test]
#[cfg(unix)]
fn links_are_followed_once() {
    let project = with_two_renames();
    project.write("code/z/own.c", USE);
    project.write("shared/deep/linked.c", USE);
    let links = "cd code; ln -s ../shared first; ln -s ../shared second; ln -s z a; ln -s . round; ln -s gone dangling.c
        ln -s ../code ../shared/back";
    project.shell(links).exits(0);
    assert_eq!(
        files_with_a_finding(&project),
        ["code/first/deep/linked.c", "code/z/own.c"]
    );
    project
        .run("diff old --uses code --passed-over")
        .says("passed over code/dangling.c: leading to no file")
        .says("read 2 source files");
}

#[test]
fn what_git_tracks_is_read_though_it_is_ignored_and_the_rest_is_counted() {
    let project = with_two_renames();
    project.write("code/build/tracked.c", USE);
    project.write("code/plain.c", "");
    project.commit_all();
    project.write(".gitignore", "build/\n");
    project.write("code/build/made.c", USE);
    project.write("code/build/deep/made.o", "\0");
    project.write("code/logo.png", "\0");
    project
        .run("generate --registry old --target cpp --out code/vendor")
        .exits(0);
    assert_eq!(files_with_a_finding(&project), ["code/build/tracked.c"]);

    let summary = "read 2 source files, and passed over 5 files (2 not C, C++ or Rust, 2 ignored by git, 1 generated from the registry";
    let run = project.run("diff old --uses code").says(summary);
    assert_eq!(run.err.matches("code/").count(), 0);
    project
        .run("diff old --uses code --passed-over")
        .says("passed over code/build/deep/made.o: ignored by git")
        .says("passed over code/logo.png: not C, C++ or Rust")
        .says("unified1/spirv.hpp: generated from the registry");
}

#[test]
fn a_comment_ends_at_a_lone_carriage_return() {
    let project = with_two_renames();
    project.write("code/old-mac.c", "// first\rint x = SpvOpCopyLogical;\r");
    assert_eq!(files_with_a_finding(&project), ["code/old-mac.c"]);
}

#[test]
fn a_break_in_a_frozen_edition_is_not_passed_in_silence() {
    let project = with_two_renames();
    for side in ["old", "registry"] {
        project.copy_in(
            &project.path(&format!("{side}/unified1")),
            &format!("{side}/1.0"),
        );
    }
    project.write("code/a.c", "");
    project
        .run("diff old --uses code")
        .says("the frozen grammars break too, and their names were not looked for");
}
