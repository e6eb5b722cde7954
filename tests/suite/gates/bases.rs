//! What `review` compares with, and that it says so.

use pretty_assertions::assert_eq;

use super::review::{change, errors, ring};
use super::*;

const GIT: &str =
    "git -c user.name=test -c user.email=test@example.com -c protocol.file.allow=always";

fn renumber(project: &Project, grammar: &str) {
    project.edit(grammar, |core| entry(core, "OpNop")["opcode"] = 1.into());
}

#[test]
fn every_format_names_the_base_commit_and_tells_no_difference_from_a_pass() {
    let project = branched();
    let commit = project.shell("git rev-parse main").out;
    for format in ["human", "github", "markdown", "json"] {
        let run = project
            .run(&format!("review main --format {format}"))
            .exits(0);
        let report = if format == "human" {
            &run.err
        } else {
            &run.out
        };
        assert!(report.contains(&commit[..12]), "{report}");
        assert!(
            report.contains("nothing to review") || report.contains("no-difference"),
            "{report}"
        );
        assert!(!report.contains("change passes"), "{report}");
        run.says("that is HEAD itself");
    }
    project.write(CORE, project.read(CORE) + "\n");
    project.run("generate").exits(0);
    project
        .run("review main")
        .exits(0)
        .says("the change passes");
}

#[test]
fn an_ambiguous_name_is_refused() {
    let project = branched();
    project.shell("git tag main").exits(0);
    for command in ["review main", "review main~0", "diff git:main"] {
        project
            .run(command)
            .exits(2)
            .says("write refs/heads/main or refs/tags/main");
    }
    project.run("review refs/heads/main").exits(0);
}

#[test]
fn a_submodule_is_compared_with_the_commit_that_the_parent_s_branch_pins() {
    let (inner, project) = (branched(), Project::empty());
    inner.shell("git checkout -q main").exits(0);
    let address = inner.path("");
    project
        .shell(&format!(
            "git init -q -b main . && {GIT} submodule -q add '{}' vendor && {COMMIT}",
            address.display()
        ))
        .exits(0);
    renumber(&project, &format!("vendor/{CORE}"));
    project.shell(&format!("cd vendor && spvreg generate && {COMMIT} -a && cd .. && git checkout -qb change && {COMMIT} -a")).exits(0);
    assert_eq!(errors(&project, "--registry vendor"), ["entry-renumbered"]);
}

#[test]
fn a_registry_that_moves_is_compared_with_its_old_place() {
    let project = branched();
    project
        .shell("mkdir spirv && git mv registry out private specs templates spirv")
        .exits(0);
    assert_eq!(errors(&project, "--registry spirv"), [""; 0]);
    renumber(&project, &format!("spirv/{CORE}"));
    project.run("generate --registry spirv").exits(0);
    assert_eq!(errors(&project, "--registry spirv"), ["entry-renumbered"]);

    project.shell("git checkout -q main -- registry").exits(0);
    assert_eq!(errors(&project, "--registry spirv"), ["input-edited"]);
    assert_eq!(
        errors(&project, "--registry spirv --accept copied"),
        [""; 0]
    );
}

#[test]
fn a_branch_that_first_brings_the_registry_is_checked() {
    let project = fixture();
    project
        .shell(&format!(
            "git init -q -b main . && {COMMIT} --allow-empty && spvreg generate"
        ))
        .exits(0);
    project
        .run("review main")
        .exits(0)
        .says("as the base does not have this registry");
    change(&project, |core| {
        insert(&mut core["instructions"], ring());
        entry(core, "OpRingNV")["class"] = "Msic".into()
    });
    assert_eq!(errors(&project, ""), ["unknown-class"]);
}

#[test]
fn the_advice_for_a_shallow_clone_works() {
    let (origin, project) = (branched(), Project::empty());
    origin.shell(&format!("{COMMIT} --allow-empty")).exits(0);
    project
        .shell(&format!(
            "{GIT} clone -q --depth 1 'file://{}' .",
            origin.path("").display()
        ))
        .exits(0);
    let advice = project.run("review origin/main").exits(2).err;
    let command = advice
        .split('`')
        .find(|it| it.starts_with("git fetch"))
        .unwrap();
    project.shell(command).exits(0);
    project.run("review origin/main").exits(0);
}

#[test]
fn it_does_not_pass_if_git_cannot_say_what_it_ignores() {
    let project = branched();
    project.run("review main").exits(0);
    project.shell("git config core.excludesFile .git").exits(0);
    project.run("review main").exits(2).says("exclude file");
}
