//! Plants each kind of mistake at seeded random places in the real registry.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::*;

/// An entry that a mistake may be planted in.
struct Site<'a> {
    file: &'a str,
    /// `None` for an instruction.
    kind: Option<&'a Value>,
    entries: &'a [Value],
    index: usize,
}

impl Site<'_> {
    fn has(&self, key: &str) -> bool {
        !items(&self.entries[self.index][key]).is_empty()
    }

    fn is_core(&self) -> bool {
        self.file == CORE
    }

    fn is(&self, category: &str) -> bool {
        self.kind.is_some_and(|kind| kind["category"] == category)
    }

    fn is_capability(&self) -> bool {
        self.kind.is_some_and(|kind| kind["kind"] == "Capability")
    }

    /// Nothing refers to it, so its name or number can go without a second, real fault.
    fn is_leaf(&self) -> bool {
        !self.is_capability() && !self.is("BitEnum")
    }

    fn has_next(&self) -> bool {
        self.index + 1 < self.entries.len()
    }

    fn operand_count(&self) -> usize {
        items(&self.entries[self.index]["operands"]).len()
    }
}

/// The rule, where the mistake fits, and the edit of the list, given the entry's index.
type Mistake = (&'static str, fn(&Site) -> bool, fn(&mut Vec<Value>, usize));

/// Stands for a second `version` key, which a JSON value cannot hold.
const REPEATED_KEY: &str = "version (again)";

fn set(entry: &mut Value, key: usize, value: impl Into<Value>) {
    let key = keys(entry)[key];
    entry[key] = value.into();
}

fn get(entry: &Value, key: usize) -> Value {
    entry[keys(entry)[key]].clone()
}

fn rename_key(entry: &mut Value, old: &str, new: &str) {
    entry[new] = unset(entry, old);
}

fn copy_as(entries: &mut Vec<Value>, index: usize, name: &str) {
    entries.insert(index + 1, entries[index].clone());
    unset(&mut entries[index + 1], "aliases");
    set(&mut entries[index + 1], 0, name);
}

#[rustfmt::skip]
const MISTAKES: &[Mistake] = &[
    ("order", |s| s.has_next(), |l, i| l.swap(i, i + 1)),
    ("order", |s| s.has_next(), |l, i| { let moved = l.pop().unwrap(); l.insert(i, moved) }),
    ("duplicate-entry", |_| true, |l, i| l.insert(i, l[i].clone())),
    ("duplicate-name", |_| true, |l, i| { l.insert(i, l[i].clone()); l[i]["provisional"] = false.into() }),
    ("duplicate-name", |s| s.is_leaf() && s.index > 0, |l, i| { let taken = get(&l[0], 0); set(&mut l[i], 0, taken) }),
    ("duplicate-opcode", |s| s.kind.is_none() && s.index > 2 && s.has_next(), |l, i| l[i]["opcode"] = get(&l[0], 1)),
    ("duplicate-value", |s| s.is("ValueEnum") && s.index > 2 && s.has_next(), |l, i| l[i]["value"] = get(&l[0], 1)),
    ("old-style-alias", |_| true, |l, i| copy_as(l, i, "OpPlanted")),
    ("alias-clash", |s| s.index > 0, |l, i| l[i]["aliases"] = json!([name(&l[0])])),
    ("alias-clash", |_| true, |l, i| l[i]["aliases"] = json!(["OpPlanted", "OpPlanted"])),
    ("unknown-key", |s| s.has("capabilities"), |l, i| rename_key(&mut l[i], "capabilities", "capabilites")),
    ("unknown-key", |s| s.has("extensions"), |l, i| rename_key(&mut l[i], "extensions", "extension")),
    ("unknown-key", |s| s.kind.is_none(), |l, i| rename_key(&mut l[i], "opname", "name")),
    ("unknown-key", |s| s.is_capability(), |l, i| rename_key(&mut l[i], "enumerant", "Enumerant")),
    ("unknown-key", |s| s.has("operands"), |l, i| rename_key(&mut l[i]["operands"][0], "kind", "type")),
    ("unknown-key", |_| true, |l, i| l[i]["remark"] = "x".into()),
    ("missing-key", |s| s.kind.is_some(), |l, i| drop(unset(&mut l[i], "value"))),
    ("missing-key", |s| s.kind.is_none(), |l, i| drop(unset(&mut l[i], "opname"))),
    ("missing-key", |s| s.is_capability(), |l, i| drop(unset(&mut l[i], "enumerant"))),
    ("missing-key", |s| s.is_core() && s.kind.is_none(), |l, i| drop(unset(&mut l[i], "class"))),
    ("missing-key", |s| s.is_core() && !s.is("BitEnum"), |l, i| drop(unset(&mut l[i], "version"))),
    ("duplicate-key", |s| s.is_core() && !s.is("BitEnum"), |l, i| l[i][REPEATED_KEY] = "1.0".into()),
    ("duplicate-item", |s| s.has("extensions"), |l, i| { let again = l[i]["extensions"][0].clone(); list(&mut l[i]["extensions"]).push(again) }),
    ("wrong-type", |s| s.kind.is_none(), |l, i| l[i]["opcode"] = number(&l[i]).to_string().into()),
    ("wrong-type", |s| s.is("BitEnum") && s.entries.len() > 1, |l, i| l[i]["value"] = number(&l[i]).into()),
    ("wrong-type", |s| s.has("capabilities"), |l, i| l[i]["capabilities"] = "Shader".into()),
    ("wrong-type", |s| s.is_core(), |l, i| l[i]["version"] = 1.5.into()),
    ("wrong-type", |s| s.has("operands"), |l, i| l[i]["operands"][0] = "IdRef".into()),
    ("unknown-quantifier", |s| s.has("operands"), |l, i| l[i]["operands"][0]["quantifier"] = "+".into()),
    ("stray-quote", |s| s.has("operands"), |l, i| l[i]["operands"][0]["name"] = "'x".into()),
    ("opcode-range", |s| s.kind.is_none(), |l, i| l[i]["opcode"] = 70000.into()),
    ("value-range", |s| s.is("ValueEnum"), |l, i| l[i]["value"] = (1u64 << 32).into()),
    ("value-range", |s| s.kind.is_none(), |l, i| l[i]["opcode"] = (-1).into()),
    ("mask-bits", |s| s.is("BitEnum") && s.index > 2 && s.entries.iter().all(|e| number(e) >> 30 == 0), |l, i| l[i]["value"] = "0x60000000".into()),
    ("unreserved-number", |s| s.is_core() && !s.is("BitEnum"), |l, i| set(&mut l[i], 1, 50000)),
    ("unreserved-number", |s| s.kind.is_some_and(|kind| kind["kind"] == "FunctionControl"), |l, i| l[i]["value"] = "0x40000000".into()),
    ("unknown-kind", |s| s.has("operands"), |l, i| l[i]["operands"][0]["kind"] = "IdReff".into()),
    ("unknown-kind", |s| s.has("parameters"), |l, i| l[i]["parameters"][0]["kind"] = "Nothing".into()),
    ("unknown-capability", |_| true, |l, i| list(&mut l[i]["capabilities"]).push("Shadr".into())),
    ("unknown-class", |s| s.is_core() && s.kind.is_none(), |l, i| l[i]["class"] = "Memroy".into()),
    ("capability-alias", |s| !s.is_capability(), |l, i| list(&mut l[i]["capabilities"]).push("DotProductKHR".into())),
    ("extension-as-capability", |_| true, |l, i| list(&mut l[i]["capabilities"]).push("SPV_KHR_ray_query".into())),
    ("capability-cycle", |s| s.is_capability() && s.entries[s.index]["capabilities"] == json!(["Shader"]), |l, i| { let implier = get(&l[i], 0); list(&mut l[1]["capabilities"]).push(implier) }),
    ("result-position", |s| s.is_core() && s.entries[s.index]["operands"][0]["kind"] == "IdResultType", |l, i| list(&mut l[i]["operands"]).swap(0, 1)),
    ("required-after-optional", |s| s.operand_count() > 3 && s.entries[s.index]["operands"][3]["quantifier"].is_null(), |l, i| l[i]["operands"][2]["quantifier"] = "?".into()),
    ("variadic-not-last", |s| s.operand_count() > 3, |l, i| l[i]["operands"][2]["quantifier"] = "*".into()),
    ("non-semantic-operand", |s| s.file.contains("nonsemantic") && s.has("operands"), |l, i| l[i]["operands"][0]["kind"] = "LiteralInteger".into()),
    ("malformed-version", |_| true, |l, i| l[i]["version"] = "1.x".into()),
    ("future-version", |_| true, |l, i| l[i]["version"] = "1.9".into()),
    ("version-order", |_| true, |l, i| { l[i]["version"] = "1.4".into(); l[i]["lastVersion"] = "1.2".into() }),
    ("never-enabled", |s| s.kind.is_none() && s.entries[s.index]["version"] == "None", |l, i| { unset(&mut l[i], "capabilities"); unset(&mut l[i], "extensions"); }),
    ("never-enabled", |s| s.is_capability() && s.entries[s.index]["version"] == "None", |l, i| drop(unset(&mut l[i], "extensions"))),
    ("malformed-extension", |_| true, |l, i| list(&mut l[i]["extensions"]).push("KHR_oops".into())),
    ("invalid-name", |_| true, |l, i| { let spaced = format!("{} ", name(&l[i])); set(&mut l[i], 0, spaced) }),
    ("invalid-name", |s| s.is_core() && s.is_leaf(), |l, i| set(&mut l[i], 0, "class")),
    ("name-collision", |s| s.is_core() && s.is("ValueEnum") && s.is_leaf(), |l, i| set(&mut l[i], 0, "Max")),
    ("name-collision", |s| s.is("BitEnum"), |l, i| l[i]["aliases"] = json!([format!("{}_", name(&l[i]))])),
];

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
        let findings = project.findings("check");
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
    let project = Project::new();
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
    let project = Project::new();
    let registry = Registry::read(&project);
    let places: Vec<_> = MISTAKES
        .iter()
        .map(|mistake| registry.places(mistake.1))
        .collect();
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
        let capabilities = registry.places(|site| site.is_capability());
        if planted
            .iter()
            .any(|(_, place)| capabilities.contains(place))
        {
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
