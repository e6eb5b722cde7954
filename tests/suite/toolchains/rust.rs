//! The generated crate with real modules and real dependents.

use super::release;
use crate::support::*;

/// Runs a program of tests/crates/stand-in, with `spirv` patched to our output for `registry`.
fn stand_in(registry: &std::path::Path, program: &str, prepare: impl FnOnce(&Project)) -> Run {
    let project = Project::empty();
    project.copy_in(&repository("tests/crates/stand-in"), ".");
    project
        .run(&format!(
            "generate --registry {} --out ours --target rust --crate-name spirv --crate-version 0.4.0",
            registry.display()
        ))
        .exits(0);
    prepare(&project);
    Run::of(&mut cargo(
        &project.path(""),
        "tree --all-features --invert spirv",
    ))
    .exits(0)
    .prints("ours/rust");
    Run::of(&mut cargo(
        &project.path(""),
        &format!("run --bin {program} --features {program}"),
    ))
}

#[test]
#[ignore = "builds naga"]
fn naga_translates_a_shader_with_our_crate_as_spirv() {
    stand_in(&repository("registry"), "naga", |_| {})
        .exits(0)
        .prints("@fragment")
        .prints("sin(");
}

/// What the published crate declares, as assertions about ours.
fn assertions_from_the_published_crate() -> String {
    let metadata = Run::of(&mut cargo(
        &repository("benches/tables"),
        "metadata --format-version 1",
    ))
    .exits(0)
    .json();
    let package = items(&metadata["packages"])
        .iter()
        .find(|package| package["name"] == "spirv")
        .unwrap();
    let source = std::fs::read_to_string(
        text(&package["manifest_path"]).replace("Cargo.toml", "autogen_spirv.rs"),
    )
    .unwrap();
    let (mut checks, mut scope, mut predicate) = (Vec::new(), "", "");
    for line in source
        .lines()
        .flat_map(|line| line.split_inclusive([';', '{']))
    {
        let words: Vec<&str> = line
            .split(|c: char| c.is_whitespace() || ",;:(".contains(c))
            .filter(|word| !word.is_empty())
            .collect();
        match words[..] {
            [.., "pub", "struct", name, "u32", "{"]
            | ["pub", "enum", name, "{"]
            | ["impl", name, "{"]
            | ["impl", .., "FromStr", "for", name, "{"] => scope = name,
            ["const", flag, "=", value] => {
                checks.push(format!("spirv::{scope}::{flag}.bits() == {value}"))
            }
            [variant, "=", value] if value.ends_with("u32") => checks.push(format!(
                "spirv::{scope}::from_u32({value}) == Some(spirv::{scope}::{variant})"
            )),
            ["pub", "const", alias, "Self", "=", "Self", variant] => checks.push(format!(
                "spirv::{scope}::{alias} == spirv::{scope}::{variant}"
            )),
            ["pub", "const", name, _, "=", value] => {
                checks.push(format!("spirv::{name} == {value}"))
            }
            [name, "=>", "Self", variant] if name.starts_with('"') => {
                checks.push(format!("{name}.parse() == Ok(spirv::{scope}::{variant})"))
            }
            ["pub", "fn", name, "self)", ..] => predicate = name,
            ["|", "Self", variant] => checks.push(format!("spirv::Op::{variant}.{predicate}()")),
            _ => {}
        }
    }
    println!("{} assertions", checks.len());
    assert!(checks.len() > 3500, "{}", checks.len());
    format!(
        "[{}]",
        checks
            .iter()
            .map(|check| format!("({check}, {check:?}),\n"))
            .collect::<String>()
    )
}

#[test]
#[ignore = "builds rspirv and needs the packaged releases"]
fn rspirv_builds_on_our_output_which_has_the_whole_api_of_spirv() {
    let prepare =
        |project: &Project| project.write("published.rs", assertions_from_the_published_crate());
    stand_in(&release("1.4.341.0"), "rspirv", prepare)
        .exits(0)
        .prints("OpMemoryModel Logical GLSL450");
}
