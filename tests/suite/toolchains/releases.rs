//! Every command on Khronos' packaged releases, unmodified.

use std::collections::{BTreeMap, BTreeSet};

use pretty_assertions::assert_eq;
use serde_json::Value;

use super::{CURRENT, current_release, release};
use crate::support::*;

const RELEASES: [&str; 5] = ["1.3.239", "1.4.335.0", "1.4.341.0", "1.4.350.0", CURRENT];

fn with_releases() -> Project {
    let project = Project::empty();
    RELEASES.iter().for_each(|name| {
        project.copy_in(
            &release(name).join("include/spirv"),
            &format!("{name}/include/spirv"),
        )
    });
    project
}

#[test]
#[ignore = "needs the packaged releases"]
fn each_release_checks_generates_and_imports() {
    let project = with_releases();
    for name in RELEASES {
        project.run(&format!("check --registry {name}")).exits(0);
        project
            .run(&format!("generate --registry {name} --out out-{name}"))
            .exits(0);
        let ours = project.files(&format!("out-{name}/include"));
        for (path, bytes) in project.files(&format!("{name}/include")) {
            assert!(ours.contains_key(&path), "{name} has {path}");
            if path.ends_with(".grammar.json") || path.ends_with(".xml") {
                assert!(
                    ours[&path]
                        == String::from_utf8(bytes)
                            .unwrap()
                            .replace("\r\n", "\n")
                            .into_bytes(),
                    "{name}: {path} is no copy"
                );
            }
        }
        project
            .run(&format!("import {name} --out imported-{name}"))
            .exits(0);
        project
            .run(&format!("check --deny warnings --registry imported-{name}"))
            .exits(0);
        project.assert_same_meaning(&format!("{name} imported-{name}"));
    }
}

#[test]
#[ignore = "needs the packaged releases"]
fn our_registry_has_every_name_of_each_release_up_to_its_own() {
    let project = with_releases();
    let numbers = |name: &str| Vec::from_iter(name.split('.').map(|part| part.parse::<u32>().ok()));
    let (ours, current) = (builtin_release(), current_release());
    let mut earlier = vec!["1.4.335.0", "1.4.341.0", "1.4.350.0"];
    earlier.extend((numbers(&current) <= numbers(&ours)).then_some(CURRENT));
    for name in earlier {
        let mut losses = project.findings(&format!("diff {name} builtin"));
        losses.retain(|change| {
            change["level"] == "source" || text(&change["rule"]).ends_with("-removed")
        });
        assert_eq!(losses, [Value::Null; 0], "{name}");
    }
    if current == ours {
        project
            .run(&format!("import {CURRENT} --release {current} --no-prose"))
            .exits(0);
        project.run("diff registry builtin").exits(0);
    }
}

#[test]
#[ignore = "needs the packaged releases"]
fn each_release_imports_over_the_one_before_with_nothing_left_to_mend() {
    let project = with_releases();
    for name in &RELEASES[1..] {
        project.run(&format!("import {name} --no-prose")).exits(0);
        project.run("check --deny warnings").exits(0);
    }
    project
        .run("import 1.4.341.0")
        .exits(1)
        .prints("would lose: OpAbortKHR");
}

#[test]
#[ignore = "needs the packaged releases"]
fn khronos_grammars_get_their_bytes_back_after_a_shuffle() {
    let project = with_releases();
    let original = project.files(CURRENT);
    for name in original
        .keys()
        .filter(|name| name.contains("unified1") && name.ends_with(".grammar.json"))
        .map(|name| format!("{CURRENT}/{name}"))
    {
        project.write(&name, shuffled(&project.read(&name), 7));
    }
    project
        .run(&format!("check --fix --registry {CURRENT}"))
        .exits(0);
    assert_same_files(&project.files(CURRENT), &original);
}

/// For each kind and number in core: its names, primary first, and its operands.
type Entries = BTreeMap<(String, u64), (Vec<String>, String)>;

fn entries(project: &Project, release: &str) -> Entries {
    let core = project.json(&format!(
        "{release}/include/spirv/unified1/spirv.core.grammar.json"
    ));
    let mut found: BTreeMap<_, (Vec<String>, String)> = BTreeMap::new();
    for table in tables(&core) {
        let kind = core
            .pointer(&table.replace("enumerants", "kind"))
            .and_then(Value::as_str)
            .map_or(String::new(), |kind| format!("{kind}."));
        for entry in items(core.pointer(&table).unwrap()) {
            let (names, operands) = found.entry((kind.clone(), number(entry))).or_default();
            names.extend(
                std::iter::once(name(entry))
                    .chain(items(&entry["aliases"]).iter().map(text))
                    .map(str::to_owned),
            );
            *operands = items(&entry[keys(entry)[2]])
                .iter()
                .map(|operand| format!("{}{} ", operand["kind"], operand["quantifier"]))
                .collect();
        }
    }
    found
}

fn plain_changes(old: &Entries, new: &Entries) -> BTreeSet<(&'static str, String)> {
    assert!(old.keys().all(|key| new.contains_key(key)));
    let mut changes = BTreeSet::new();
    for ((kind, number), (names, operands)) in new {
        let Some((old_names, old_operands)) = old.get(&(kind.clone(), *number)) else {
            if old.keys().any(|(known, _)| known == kind) {
                changes.insert(("entry-added", format!("{kind}{}", names[0])));
            }
            continue;
        };
        let path = format!("{kind}{}", old_names[0]);
        if !names.contains(&old_names[0]) {
            changes.insert(("entry-renamed", path.clone()));
        } else if names[0] != old_names[0] {
            changes.insert(("primary-name-changed", path.clone()));
        }
        if operands != old_operands {
            changes.insert(("operands", path));
        }
    }
    changes
}

#[test]
#[ignore = "needs the packaged releases"]
fn diff_agrees_with_a_plain_reading_of_the_data() {
    let project = with_releases();
    for pair in RELEASES.windows(2).chain([&["1.3.239", CURRENT][..]]) {
        let expected = plain_changes(&entries(&project, pair[0]), &entries(&project, pair[1]));
        let changes = project.findings(&format!("diff {} {}", pair[0], pair[1]));
        let found = changes
            .iter()
            .filter(|change| !text(&change["entry"]).contains('/'))
            .filter_map(|change| {
                let rule = text(&change["rule"]);
                let is_compared = rule.starts_with("entry-")
                    || rule.starts_with("operands-")
                    || rule == "primary-name-changed"
                    || rule == "alias-dropped";
                let rule = if rule.starts_with("operands-") {
                    "operands"
                } else {
                    rule
                };
                if is_compared {
                    Some((rule, text(&change["entry"]).to_owned()))
                } else {
                    None
                }
            });
        assert_eq!(found.collect::<BTreeSet<_>>(), expected, "{pair:?}");
    }
    let changes = project.findings(&format!("diff 1.3.239 {CURRENT}"));
    let levels = |old: &str, new: &str| -> Vec<&str> {
        changes
            .iter()
            .filter(|change| change["old_name"] == old && change["new_name"] == new)
            .map(|change| text(&change["level"]))
            .collect()
    };
    // Its extension was renamed too, which narrows it.
    assert_eq!(
        levels("LongConstantCompositeINTEL", "LongCompositesINTEL"),
        ["binary", "source"]
    );
    assert_eq!(
        levels("OpFPGARegINTEL", "OpFPGARegALTERA")[..2],
        ["binary", "text"]
    );
    assert_eq!(
        levels("OpArbitraryFloatAddINTEL", "OpArbitraryFloatAddALTERA")[0],
        "text"
    );
}

#[test]
#[ignore = "needs the packaged releases"]
fn a_maintainer_s_tree_regenerates_in_place() {
    let project = Project::empty();
    project.copy_in(&release(CURRENT).join("include"), "include");
    project.write("CMakeLists.txt", "theirs");
    project.edit("include/spirv/unified1/spirv.core.grammar.json", |core| {
        insert(&mut core["instructions"], instruction("OpNewACME", 4032))
    });
    let before = project.files("");
    let command = "generate --out . --target c --target cpp --target cpp11";
    project.run(command).exits(2);
    assert!(
        !project
            .run(&format!("{command} --force"))
            .exits(0)
            .err
            .contains("no longer has")
    );
    let after = project.files("");
    for (name, bytes) in before {
        let is_header = name.ends_with(".h") || name.contains(".hpp");
        assert_eq!(after[&name] != bytes, is_header, "{name}");
    }
    assert!(
        project
            .read("include/spirv/unified1/spirv.hpp11")
            .contains("OpNewACME = 4032")
    );
    project.run(&format!("{command} --check")).exits(0);
}

#[test]
#[ignore = "needs the packaged releases and python3-jsonschema"]
fn an_independent_validator_accepts_real_files_and_rejects_faulty_ones() {
    let project = with_releases();
    project.copy_in(&repository("registry"), "registry");
    project.copy_in(&repository("schemas"), "schemas");
    project.copy_in(&repository("tests/stored"), "stored");
    let validate = |schema: &str, name: &str| {
        project.shell(&format!("/usr/bin/python3 -W ignore -m jsonschema $(find . -name '{name}' -printf '-i %p ') schemas/{schema}.schema.json"))
    };
    validate("grammar", "*.grammar.json").exits(0);
    validate("manifest", "registry.json").exits(0);
    project.write(
        "faulty.json",
        r#"{ "instructions": [{ "opname": "OpA", "opcod": 1 }] }"#,
    );
    validate("grammar", "faulty.json").exits(1).says("opcod");
    validate("manifest", "faulty.json")
        .exits(1)
        .says("instructions");
}

#[test]
#[ignore = "needs the packaged releases"]
fn adopting_a_release_makes_a_small_diff() {
    let project = Project::empty();
    project.copy_in(&release(CURRENT).join("include"), "include");
    project.commit_all();
    project.shell("spvreg adopt && spvreg generate && spvreg check --deny warnings && spvreg generate --check").exits(0);
    let patch = project
        .shell("git diff --unified=0 --diff-algorithm=myers")
        .exits(0)
        .out;
    let changed = patch.lines().filter(|line| {
        line.starts_with(['+', '-']) && !line.starts_with("+++") && !line.starts_with("---")
    });
    let changed = changed
        .filter(|line| !line[1..].trim_start().starts_with("case "))
        .count();
    assert!((1..=2500).contains(&changed), "{changed} lines");
    assert_eq!(
        project.shell("git status --porcelain | grep '^??'").out,
        "?? .spvreg-outputs\n?? registry.json\n"
    );
}
