//! Changes, deletes and adds to each value of each input, one at a time. `review` fails the result,
//! unless the change is on its list.

use std::collections::BTreeSet;

use expect_test::expect_file;

use super::careless::adopted;
use super::mutation::{additions, mutations};
use super::*;

/// The project, and the files of it that are changed.
fn inputs() -> [(Project, &'static str, Vec<String>); 2] {
    let mut of_fixture = Vec::from_iter(files(&repository("tests/fixture")).into_keys());
    of_fixture.retain(|path| !path.starts_with("specs/"));
    let of_adopted = [
        "registry.json",
        "BUILD.gn",
        "include/spirv/unified1/GLSL.std.450.h",
        "include/spirv/1.0/spirv.h",
    ];
    [
        (branched(), "registry", of_fixture),
        (
            adopted(),
            "include/spirv",
            of_adopted.map(str::to_owned).into(),
        ),
    ]
}

/// Of every `step`th change, those that pass once the outputs are generated.
fn passing(step: usize) -> (usize, BTreeSet<String>) {
    let (mut count, mut passing) = (0, BTreeSet::new());
    for (project, registry, paths) in inputs() {
        let changes = paths.iter().flat_map(|path| {
            let text = project.read(path);
            let changes = [mutations(path, &text), additions(path, &text)].concat();
            let changes = changes
                .into_iter()
                .filter(move |(_, changed)| *changed != text);
            changes.map(move |change| (path, change))
        });
        for (path, (what, changed)) in Vec::from_iter(changes).into_iter().step_by(step) {
            let original = project.read(path);
            project.write(path, changed);
            let run = project.call(&format!("review main --registry @{registry} --format json"));
            let is_no_obstacle = |finding: &serde_json::Value| {
                finding["severity"] != "error"
                    || text(&finding["message"]).contains(" out of date: ")
            };
            if run.code != Some(2) && items(&run.json()["findings"]).iter().all(is_no_obstacle) {
                passing.insert(what);
            }
            project.write(path, original);
            count += 1;
        }
    }
    (count, passing)
}

/// Each line of the snapshot must be on the list in docs/review.md.
#[test]
#[ignore = "slow"]
fn only_listed_changes_pass() {
    let (count, passing) = passing(1);
    assert!(count > 1500, "{count}");
    expect_file!["every_edit.txt"].assert_eq(&String::from_iter(
        passing.iter().map(|it| format!("{it}\n")),
    ));
}

#[test]
fn of_a_sample_only_listed_changes_pass() {
    let listed = Vec::from_iter(include_str!("every_edit.txt").lines());
    let (count, passing) = passing(71);
    assert!(count > 20);
    for change in passing {
        assert!(listed.contains(&change.as_str()), "{change}");
    }
}
