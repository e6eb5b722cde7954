//! What all the commands share.

use pretty_assertions::assert_eq;
use serde_json::json;

use super::ADD;
use crate::specs::{SPEC, with_specification};
use crate::support::*;

#[test]
fn an_edit_that_would_add_an_error_writes_nothing() {
    let project = with_specification();
    let (registry, sound) = (project.files("registry"), project.read(SPEC));
    project.replace(SPEC, "widgets. | *Shader*", "widgets. | *GadgetsACME*");
    project
        .run(ADD)
        .exits(1)
        .says("unknown-capability")
        .says("nothing is changed");
    project.run(&format!("{ADD} --into private")).exits(1);
    project.write(SPEC, sound.replace("| 3+ | 60034", "| 3+ | 128"));
    project
        .run(ADD)
        .exits(2)
        .says("the registry gives it to OpIAdd");
    project
        .run("rename OpIAdd OpFAdd")
        .exits(2)
        .says("is taken");
    project.run("rename OpIAdd IAdd").exits(1);
    project
        .run("reserve --vendor Acme --kind opcode --kind LoopControl --count 40")
        .exits(2)
        .says("no room");
    project
        .run("reserve --vendor Acme --registry builtin")
        .exits(2)
        .says("built-in");
    assert_same_files(&registry, &project.files("registry"));
    assert!(!project.path("private").exists());
}

#[test]
fn an_old_error_does_not_stop_an_edit_and_what_cannot_be_read_is_listed() {
    let project = with_specification();
    project.edit(CORE, |core| {
        entry(core, "Capability.Kernel")["capabilities"] = json!(["Nothing"])
    });
    project.replace(SPEC, "| 60036 |", "| TBD |");
    project
        .run(ADD)
        .exits(0)
        .says("left out: the value of `WidgetIndexACME` is `TBD`");
    assert_eq!(project.rules("check"), ["unknown-capability"]);
}

#[test]
fn a_dry_run_prints_the_patch_that_a_real_one_applies() {
    for command in [
        ADD,
        &format!("{ADD} --into private"),
        "rename Capability.Int64 Int64Bits",
        "reserve --vendor Acme",
    ] {
        let (dry, real) = (with_specification(), with_specification());
        let before = dry.files("");
        let patch = dry.run(&format!("{command} --dry-run")).exits(0).out;
        assert_same_files(&before, &dry.files(""));
        dry.write("patch", patch);
        dry.shell("git apply patch && rm patch").exits(0);
        real.run(command).exits(0);
        assert_same_files(&dry.files(""), &real.files(""));
    }
}

#[test]
#[ignore = "slow"]
fn the_examples_in_help_and_in_the_docs_run() {
    let helps = ["add", "rename", "reserve"]
        .map(|command| Project::empty().run(&format!("{command} --help")).out);
    let pages = ["CONTRIBUTING.md", "docs/editing.md"]
        .map(|page| std::fs::read_to_string(repository(page)).unwrap());
    for text in helps.iter().chain(&pages) {
        let project = Project::new();
        project.copy_in(&repository("tests/specifications"), ".");
        // The invented extension's blocks, which are far from the lowest free ones, are old.
        let core = project.read(CORE);
        project.run("add SPV_ACME_widgets.asciidoc").exits(0);
        project.write(CORE, core);
        project.commit_all();
        let commands = text.lines().filter_map(|line| {
            line.strip_prefix("  spvreg ")
                .or(line.strip_prefix("$ spvreg "))
        });
        let commands: Vec<&str> = commands.collect();
        assert!(!commands.is_empty());
        for command in commands {
            project.run(command).exits(0);
        }
    }
}
