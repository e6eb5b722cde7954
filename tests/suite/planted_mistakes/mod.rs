//! Plants each kind of mistake at seeded random places in the real registry.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::*;

mod mistakes;
mod through_overlays;

use mistakes::{MISTAKES, Mistake, REPEATED_KEY, Site, rename_key};

struct Registry {
    files: Vec<(String, Value)>,
    waived: String,
}

/// A file's index, a table's index in it, and an entry's index in that.
type Place = (usize, usize, usize);

impl Registry {
    fn read(project: &Project) -> Self {
        let paths = project
            .files("registry/unified1")
            .into_keys()
            .map(|name| format!("registry/unified1/{name}"));
        Self {
            files: paths
                .map(|path| (path.clone(), project.json(&path)))
                .collect(),
            waived: project.json(MANIFEST)["waivers"].to_string(),
        }
    }

    fn places(&self, fits: fn(&Site) -> bool) -> Vec<Place> {
        let mut places = Vec::new();
        for (file_index, (file, grammar)) in self.files.iter().enumerate() {
            for (table, pointer) in tables(grammar).iter().enumerate() {
                let entries = items(grammar.pointer(pointer).unwrap());
                let kind = pointer
                    .strip_suffix("/enumerants")
                    .and_then(|kind| grammar.pointer(kind));
                let is_waived = |index: usize| {
                    self.waived
                        .contains(&format!("{}\"", name(&entries[index])))
                };
                let fitting = (0..entries.len()).filter(|&index| {
                    !is_waived(index)
                        && fits(&Site {
                            file,
                            kind,
                            entries,
                            index,
                        })
                });
                places.extend(fitting.map(|index| (file_index, table, index)));
            }
        }
        places
    }

    /// Plants the mistakes, checks the findings, and restores the files.
    fn try_out(&self, project: &Project, planted: &[(&Mistake, Place)]) {
        let mut expected = Vec::new();
        let touched: BTreeSet<usize> = planted.iter().map(|(_, place)| place.0).collect();
        for &file in &touched {
            let (path, mut grammar) = self.files[file].clone();
            let pointers = tables(&grammar);
            let here = || planted.iter().filter(|(_, place)| place.0 == file);
            here().for_each(|(mistake, (_, table, index))| {
                mistake.2(
                    list(grammar.pointer_mut(&pointers[*table]).unwrap()),
                    *index,
                )
            });
            let text = serde_json::to_string_pretty(&grammar)
                .unwrap()
                .replace(REPEATED_KEY, "version");
            let ranges = entry_ranges(&text);
            let line = |offset: usize| text[..offset].matches('\n').count() as u64 + 1;
            for (mistake, (_, table, index)) in here() {
                let entry = &ranges[*table][*index];
                expected.push((mistake.0, path.clone(), line(entry.start)..=line(entry.end)));
            }
            project.write(&path, text);
        }
        let findings = project
            .call("check --registry @registry --format json")
            .json()["findings"]
            .take();
        let findings = items(&findings);
        assert_eq!(
            findings.len(),
            expected.len(),
            "planted {expected:?}, found {findings:#?}"
        );
        for (rule, file, lines) in &expected {
            let points_here = |place: &Value| {
                place["file"] == **file && lines.contains(&place["line"].as_u64().unwrap())
            };
            let is_it = |finding: &Value| {
                let places = || std::iter::once(finding).chain(items(&finding["related"]));
                finding["rule"] == *rule
                    && finding["severity"] == "error"
                    && finding["file"] == **file
                    && places().any(points_here)
            };
            assert!(
                findings.iter().any(is_it),
                "planted {rule} in {file} at {lines:?}, found {findings:#?}"
            );
        }
        touched
            .iter()
            .for_each(|&file| project.write_json(&self.files[file].0, &self.files[file].1));
    }
}

/// `SPVREG_ROUNDS=50 cargo test planted` searches longer.
pub fn rounds(default: u64) -> std::ops::Range<u64> {
    0..std::env::var("SPVREG_ROUNDS").map_or(default, |rounds| rounds.parse().unwrap())
}

#[test]
fn each_mistake_is_one_error_in_its_place() {
    plant_each(Project::new());
}

#[test]
#[ignore = "slow"]
fn each_mistake_is_one_error_in_its_place_in_the_whole_registry() {
    plant_each(Project::whole());
}

fn plant_each(project: Project) {
    let registry = Registry::read(&project);
    for (seed, mistake) in MISTAKES.iter().enumerate() {
        let (places, mut random) = (registry.places(mistake.1), Rng::with_seed(seed as u64));
        for _ in rounds(3) {
            registry.try_out(&project, &[(mistake, *random.choice(&places).unwrap())]);
        }
    }
}

#[test]
fn several_mistakes_are_all_reported_in_one_run() {
    plant_several(Project::new());
}

#[test]
#[ignore = "slow"]
fn several_mistakes_are_all_reported_in_one_run_in_the_whole_registry() {
    plant_several(Project::whole());
}

fn plant_several(project: Project) {
    let registry = Registry::read(&project);
    let places: Vec<_> = MISTAKES
        .iter()
        .map(|mistake| registry.places(mistake.1))
        .collect();
    let capabilities = registry.places(|site| site.is_capability());
    for seed in rounds(15) {
        let mut random = Rng::with_seed(seed);
        let mut planted: Vec<(&Mistake, Place)> = Vec::new();
        for index in random.choose_multiple(0..MISTAKES.len(), 12) {
            let place = *random.choice(&places[index]).unwrap();
            // Two edits of one list would move each other's entries.
            if !planted
                .iter()
                .any(|(_, other)| (other.0, other.1) == (place.0, place.1))
            {
                planted.push((&MISTAKES[index], place));
            }
        }
        // A capability whose name cannot be read may be the unknown one, which is then spared.
        let loses_a_name = |(mistake, place): &(&Mistake, Place)| {
            ["missing-key", "invalid-name"].contains(&mistake.0) && capabilities.contains(place)
        };
        if planted.iter().any(loses_a_name) {
            planted.retain(|(mistake, _)| mistake.0 != "unknown-capability");
        }
        registry.try_out(&project, &planted);
    }
}

#[test]
fn each_mistake_in_a_kind_is_one_error() {
    type KindMistake = (&'static str, &'static str, fn(&mut Value));
    let mistakes: [KindMistake; 9] = [
        ("wrong-category", "Capability", |kind| {
            kind["category"] = "ValueEnums".into()
        }),
        ("wrong-category", "Capability", |kind| {
            kind["category"] = "BitEnum".into()
        }),
        ("wrong-category", "LoopControl", |kind| {
            kind["category"] = "ValueEnum".into()
        }),
        ("unknown-key", "Capability", |kind| {
            rename_key(kind, "enumerants", "enumerant")
        }),
        ("missing-key", "Capability", |kind| {
            drop(unset(kind, "enumerants"))
        }),
        ("missing-key", "IdRef", |kind| drop(unset(kind, "kind"))),
        ("invalid-name", "Scope", |kind| {
            kind["kind"] = "Sco pe".into()
        }),
        ("unknown-kind", "PairIdRefIdRef", |kind| {
            kind["bases"][1] = "IdReff".into()
        }),
        ("name-collision", "KernelEnqueueFlags", |kind| {
            kind["kind"] = "Word".into()
        }),
    ];
    for (rule, name, plant) in mistakes {
        let project = Project::new();
        project.edit(CORE, |core| plant(kind(core, name)));

        assert_eq!(project.rules("check"), [rule], "in {name}");
    }
}

#[test]
fn each_mistake_at_the_top_of_core_is_one_finding() {
    type FileMistake = (&'static str, fn(&mut Value));
    let mistakes: [FileMistake; 9] = [
        ("future-version", |core| core["minor_version"] = 3.into()),
        ("wrong-type", |core| core["minor_version"] = "6".into()),
        ("wrong-type", |core| core["operand_kinds"] = json!({})),
        ("unknown-key", |core| {
            rename_key(core, "operand_kinds", "operand_kind")
        }),
        ("missing-key", |core| drop(unset(core, "operand_kinds"))),
        ("missing-key", |core| {
            drop(unset(core, "instruction_printing_class"))
        }),
        ("unknown-class", |core| {
            core["instruction_printing_class"][1]["tag"] = "Other".into()
        }),
        ("duplicate-kind", |core| {
            list(&mut core["operand_kinds"]).extend_from_within(..1)
        }),
        ("misspelt-extension", |core| {
            entry(core, "Capability.RayQueryKHR")["extensions"][0] = "SPV_KHR_ray_qeury".into()
        }),
    ];
    for (rule, plant) in mistakes {
        let project = Project::new();
        project.edit(CORE, plant);
        assert_eq!(project.rules("check"), [rule]);
    }
}
