//! Every rule sees an overlay's entries as it sees the registry's.

use fastrand::Rng;
use serde_json::{Value, json};

use super::{MISTAKES, Place, REPEATED_KEY, Registry, rounds};
use crate::support::*;

/// The indexes of the planted list that go into the overlay: those that differ from the original,
/// their neighbours, and the first two, which some mistakes clash with.
fn moved(original: &[Value], planted: &[Value]) -> impl Fn(usize) -> bool + use<> {
    let start = original
        .iter()
        .zip(planted)
        .take_while(|(a, b)| a == b)
        .count();
    let tails = original.iter().rev().zip(planted.iter().rev());
    let end = planted.len() - tails.take_while(|(a, b)| a == b).count();
    move |index| index < 2 || (start.min(end).saturating_sub(1)..=end.max(start)).contains(&index)
}

#[test]
fn each_mistake_is_the_same_finding_with_and_without_a_category() {
    plant_in_an_overlay(Project::new());
}

#[test]
#[ignore = "slow"]
fn each_mistake_is_the_same_finding_with_and_without_a_category_in_the_whole_registry() {
    plant_in_an_overlay(Project::whole());
}

fn plant_in_an_overlay(project: Project) {
    let registry = Registry::read(&project);
    for (seed, (rule, fits, plant)) in MISTAKES.iter().enumerate() {
        let (places, mut random) = (registry.places(*fits), Rng::with_seed(seed as u64));
        let (instructions, enumerants): (Vec<Place>, _) =
            places.iter().partition(|place| place.1 == 0);
        let sorts = rounds(1).flat_map(|_| [&instructions, &enumerants]);
        for &(file, table, index) in sorts.filter_map(|places| random.choice(places)) {
            let (path, original) = &registry.files[file];
            let (mut grammar, pointer) = (original.clone(), &tables(original)[table]);
            let entries = list(grammar.pointer_mut(pointer).unwrap());
            plant(entries, index);
            let is_moved = moved(items(original.pointer(pointer).unwrap()), entries);
            let mut indexes = 0..;
            let private =
                Vec::from_iter(entries.extract_if(.., |_| is_moved(indexes.next().unwrap())));
            project.write_json(path, &grammar);

            let fragments = match pointer.strip_suffix("/enumerants") {
                None => vec![json!({ "instructions": private })],
                Some(kind) => {
                    let kind = original.pointer(kind).unwrap();
                    let bare = json!({ "kind": kind["kind"], "enumerants": private });
                    let mut full = bare.clone();
                    full["category"] = kind["category"].clone();
                    Vec::from([full, bare].map(|kind| json!({ "operand_kinds": [kind] })))
                }
            };
            let fragment_path = path.replace("registry/unified1", "private");
            for fragment in fragments {
                project.write(
                    &fragment_path,
                    fragment.to_string().replace(REPEATED_KEY, "version"),
                );
                let findings = project.call("check --registry @registry --overlay @private --deny warnings --format json").json();
                let findings = items(&findings["findings"]);
                let rules = Vec::from_iter(findings.iter().map(|it| text(&it["rule"])));
                assert_eq!(rules, [*rule], "{fragment}");
                let mut places = items(&findings[0]["related"]).iter().chain(findings);
                assert!(
                    places.any(|place| place["file"] == fragment_path),
                    "{findings:?}"
                );
            }
            project.remove(&fragment_path);
            project.write_json(path, original);
        }
    }
}

#[test]
fn a_value_in_the_wrong_form_is_still_read_where_no_category_says_so() {
    let project = Project::small();
    let bit = json!({ "enumerant": "Fast", "value": 16, "version": "1.0" });
    project.write_json(
        "private/a.json",
        &json!({ "operand_kinds": [{ "kind": "SelectionControl", "enumerants": [bit] }] }),
    );
    project
        .run("generate --overlay private --target c")
        .exits(0)
        .prints("warning[wrong-type]");
    assert!(
        project
            .read("generated/include/spirv/unified1/spirv.h")
            .contains("SpvSelectionControlFastMask = 0x00000010")
    );
}
