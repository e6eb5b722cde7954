//! Each of Khronos' tags as an installed package, asked by CMake and pkg-config for each other.

use std::collections::BTreeSet;

use pretty_assertions::assert_eq;

use super::super::tags;
use crate::support::*;

/// Lays out a package as `cmake --install` does, which other tests run, but with no headers.
const INSTALL: &str = r#"
    spvreg import "releases/$tag" --release "$tag" --out "registries/$tag" >/dev/null 2>&1
    spvreg generate --registry "registries/$tag" --out "trees/$tag" --target cmake >/dev/null 2>&1
    cd "trees/$tag/cmake"
    cp SPIRV-HeadersConfig.cmake.in SPIRV-HeadersConfig.cmake
    touch SPIRV-HeadersTargets.cmake
    cp SPIRV-Headers.pc.in SPIRV-Headers.pc
    sed -n 's/^Version: //p' SPIRV-Headers.pc"#;

/// The date tag and the release after it, which the archive does not have, are the built-in
/// registry's grammars, the first with an instruction less.
fn add_later_tags(project: &Project) {
    for tag in ["v2026.08.0", "vulkan-sdk-1.4.363.0"] {
        let folder = format!("releases/{tag}");
        if !project.path(&folder).exists() {
            project.copy_in(
                &repository("generated/include/spirv/unified1"),
                &format!("{folder}/include/spirv/unified1"),
            );
            project
                .shell(&format!(
                    "find {folder} -type f -not -name '*.json' -delete"
                ))
                .exits(0);
            project.write(
                &format!("{folder}/include/spirv/spir-v.xml"),
                std::fs::read(repository(XML)).unwrap(),
            );
        }
    }
    let core = "releases/v2026.08.0/include/spirv/unified1/spirv.core.grammar.json";
    project.edit(core, |core| drop(list(&mut core["instructions"]).pop()));
}

/// Those of the requests that the tag's package meets.
fn met(project: &Project, tag: &str, requests: &[String]) -> Vec<bool> {
    let user = repository("tests/suite/toolchains/programs/requests");
    let (user, asked) = (user.display(), requests.join(";"));
    let script = format!(
        "rm -rf build; cmake -S {user} -B build -DPREFIX=$PWD/trees/{tag}/cmake '-DREQUESTS={asked}'"
    );
    let out = project.shell(&script).exits(0).out;
    requests
        .iter()
        .map(|it| out.contains(&format!("met <{it}>")))
        .collect()
}

#[test]
#[ignore = "needs Khronos' data, CMake and pkg-config"]
fn no_tag_meets_a_request_for_a_later_one_and_the_line_of_needs_refuses_the_tag_before() {
    let project = tags();
    add_later_tags(&project);
    let script = repository("tests/suite/khronos_data/tags/tagged-repository");
    Run::of(
        project
            .command("bash")
            .arg(script)
            .args(["releases", "headers"]),
    )
    .exits(0);
    let log = project
        .shell("git -C headers log --reverse --format=%s")
        .out;
    let tags = Vec::from_iter(log.lines());
    assert!(tags.len() >= 43 && tags[tags.len() - 1] != "v2026.08.0");

    let install = |tag: &&str| {
        project
            .shell(&format!("tag={tag}; {INSTALL}"))
            .exits(0)
            .out
            .trim()
            .to_owned()
    };
    let versions = Vec::from_iter(tags.iter().map(install));
    for (index, tag) in tags.iter().enumerate() {
        let expected = Vec::from_iter((0..tags.len()).map(|other| other <= index));
        assert_eq!(met(&project, tag, &versions), expected, "{tag}");
        let script = format!(
            "for version in {}; do PKG_CONFIG_LIBDIR=trees/{tag}/cmake pkg-config --atleast-version=$version SPIRV-Headers && echo true || echo false; done",
            versions.join(" ")
        );
        let answers = project.shell(&script).exits(0).out;
        assert_eq!(
            Vec::from_iter(answers.lines().map(|it| it == "true")),
            expected,
            "{tag}"
        );
    }

    // For some tags of each sort, a project that uses the instructions and the sets that they brought.
    let mut sources = vec!["#include <spirv/unified1/NonSemanticShaderDebugInfo.h>".to_owned()];
    let names = |tag: &str| {
        let core = project.json(&format!(
            "releases/{tag}/include/spirv/unified1/spirv.core.grammar.json"
        ));
        BTreeSet::from_iter(
            items(&core["instructions"])
                .iter()
                .map(|it| format!("Spv{};", name(it))),
        )
    };
    for tag in [
        "1.4.2",
        "1.5.4.raytracing",
        "sdk-1.2.198.0",
        "vulkan-sdk-1.4.304.0",
        "v2026.08.0",
        "vulkan-sdk-1.4.363.0",
    ] {
        let before = tags[tags.iter().position(|it| *it == tag).unwrap() - 1];
        sources.push(names(tag).difference(&names(before)).cloned().collect());
    }
    for source in sources {
        assert!(!source.is_empty());
        project.write("a.c", &source);
        let answer = project
            .run("needs a.c --registry headers --format json")
            .exits(0)
            .json();
        let oldest = tags
            .iter()
            .position(|tag| answer["oldest"] == *tag)
            .unwrap();
        let line = text(&answer["find_package"]);
        let request =
            [line["find_package(SPIRV-Headers ".len()..line.len() - 1].replace(" REQUIRED", "")];
        for (tag, is_met) in [(oldest - 1, false), (oldest, true), (tags.len() - 1, true)] {
            assert_eq!(
                met(&project, tags[tag], &request),
                [is_met],
                "{}: {line}",
                tags[tag]
            );
        }
    }
}
