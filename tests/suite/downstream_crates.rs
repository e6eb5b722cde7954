//! Crates that use the generated tables. These need only cargo and git.

use crate::support::*;

#[test]
fn the_generated_crate_passes_its_tests_and_packages() {
    let project = Project::empty();
    project.copy_in(&repository("generated/rust"), ".");
    for command in ["test", "check --no-default-features", "package"] {
        Run::of(&mut cargo(&project.path(""), command)).exits(0);
    }
}

#[test]
fn the_tables_agree_with_the_grammar() {
    Run::of(&mut cargo(&repository("tests/crates/tables"), "test"))
        .exits(0)
        .prints("every_entry_agrees_with_the_json ... ok");
}

#[test]
fn unusual_registries_compile_without_a_warning() {
    let project = Project::small();
    crate::overlays::add_full_overlay(&project);
    crate::hostile_text::poison(&project);
    project
        .run("generate --overlay private --target rust --crate-name unusual")
        .exits(0);
    let bare = Project::empty();
    let core = r#"{ "magic_number": "0x07230203", "major_version": 1, "minor_version": 0, "revision": 300, "instructions": [], "operand_kinds": [] }"#;
    bare.write(CORE, core);
    bare.run("generate --target rust --out generated --crate-name bare")
        .exits(0);
    for project in [project, bare] {
        assert!(
            !Run::of(&mut cargo(&project.path("generated/rust"), "test"))
                .exits(0)
                .err
                .contains("warning")
        );
    }
}

#[test]
fn a_crate_pins_the_tables_by_git_revision() {
    let (upstream, user) = (Project::empty(), Project::empty());
    upstream.copy_in(&repository("generated/rust"), "generated/rust");
    upstream.commit_all();
    let revision = upstream.shell("git rev-parse HEAD").exits(0).out;
    upstream.write("generated/rust/src/lib.rs", "a later revision");
    upstream.commit_all();
    user.copy_in(&repository("examples/pin-by-git"), ".");
    user.replace(
        "Cargo.toml",
        "https://example.com/spvreg.git",
        &format!("file://{}", upstream.path("").display()),
    );
    user.replace("Cargo.toml", "REVISION", revision.trim());
    Run::of(&mut cargo(&user.path(""), "run"))
        .exits(0)
        .prints("OpIAdd is opcode 128");
}

#[test]
fn a_build_script_makes_the_tables_and_shows_findings() {
    let user = Project::new();
    user.copy_in(&repository("examples/pin-by-build-script"), ".");
    user.replace("Cargo.toml", "\"../..\"", &format!("{:?}", repository("")));
    user.replace("build.rs", "../../registry", "registry");
    let run = |arguments: &str| Run::of(&mut cargo(&user.path(""), arguments));
    assert!(
        !run("run")
            .exits(0)
            .prints("OpWarpShuffleACME is opcode 64000")
            .err
            .contains("warning")
    );
    assert!(!run("tree --edges all").exits(0).out.contains("clap"));
    assert!(!run("run").exits(0).err.contains("Compiling"));
    user.write("private/more.json", "{\n\"instructions\": 1 }");
    run("run").exits(101).says(
        "private/more.json:2:17: the grammar has the number 1 for `instructions` [wrong-type]",
    );
}
