//! The commands in the docs and in `--help` run, and what the docs show is current.

use std::fs;

use crate::support::*;

fn pages() -> Vec<(String, String)> {
    let docs = files(&repository("docs"))
        .into_keys()
        .filter(|name| name.ends_with(".md"))
        .map(|name| format!("docs/{name}"));
    let names = docs.chain(["README.md".into(), "CONTRIBUTING.md".into()]);
    names
        .map(|name| (name.clone(), fs::read_to_string(repository(&name)).unwrap()))
        .collect()
}

/// A checkout, with a Khronos tree and an overlay beside it under the names that the docs use.
fn checkout() -> Project {
    let project = Project::whole();
    project.copy_in(&repository("generated"), "generated");
    project.copy_in(&repository("examples/templates"), "examples/templates");
    project.copy_in(&repository("generated/include"), "SPIRV-Headers/include");
    project.copy_in(
        &repository("examples/pin-by-build-script/private"),
        "private",
    );
    project.write("docs/number-map.svg", "");
    project.write("src/main.cpp", "spv::Op first = spv::OpNop;\n");
    project.commit_all();
    project
        .shell("git update-ref refs/remotes/origin/main HEAD && git tag v1")
        .exits(0);
    project
}

#[test]
#[ignore = "slow"]
fn the_spvreg_commands_of_each_page_run_in_turn() {
    let mut count = 0;
    for (name, page) in pages() {
        let blocks = page
            .split("```")
            .skip(1)
            .step_by(2)
            .filter(|block| block.starts_with("sh\n") || block.starts_with("yaml\n"));
        let lines = blocks.flat_map(str::lines).map(|line| {
            line.trim_start()
                .trim_start_matches("- ")
                .trim_start_matches("run: ")
                .replace("cargo spvreg", "spvreg")
        });
        let commands: Vec<String> = lines.filter(|line| line.starts_with("spvreg ")).collect();
        count += commands.len();
        if !commands.is_empty() {
            checkout()
                .shell(&format!(
                    "set -x; echo {name}; RELEASE=1.4.999.0 BASE=main GITHUB_BASE_REF=main GITHUB_STEP_SUMMARY=summary\n{}",
                    commands.join("\n")
                ))
                .exits(0);
        }
    }
    assert!(count > 20);
}

#[test]
#[ignore = "slow"]
fn the_examples_in_help_run() {
    for command in [
        "",
        "check",
        "generate",
        "review",
        "gaps",
        "diff",
        "needs",
        "show",
        "explain",
        "import",
        "lock",
        "adopt",
        "completions",
    ] {
        let project = checkout();
        let help = project.run(&format!("{command} --help")).exits(0).out;
        let examples: Vec<&str> = help
            .split_once("Examples:\n")
            .unwrap()
            .1
            .lines()
            .filter_map(|line| line.strip_prefix("  spvreg "))
            .collect();
        assert!(!examples.is_empty());
        for example in examples {
            project.run(example.split("  ").next().unwrap()).exits(0);
        }
    }
}

#[test]
fn the_readme_shows_a_real_message() {
    let project = Project::whole();
    project.replace(CORE, "\"opcode\" : 2,", "\"opcode\" : 1,");
    // Each release moves the lines, and with them the width of the margin.
    let words = |text: &str| {
        let text = text.replace(|c: char| c.is_ascii_digit(), "");
        Vec::from_iter(text.split_whitespace()).join(" ")
    };
    let message = project.run("generate").exits(1).out;
    let readme = fs::read_to_string(repository("README.md")).unwrap();
    assert!(words(&readme).contains(&words(&message)), "{message}");
}

#[test]
fn links_lead_to_files() {
    for (name, page) in pages() {
        let targets = page
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|target| !target.contains("://"));
        for target in targets {
            assert!(
                repository(&name).parent().unwrap().join(target).exists(),
                "{name} links to {target}"
            );
        }
    }
}
