//! Plants each kind of change at seeded random places, and expects `diff` to grade it.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::planted_mistakes::rounds;
use crate::support::*;

/// The changes expected, as rule and level; which entries fit; and the edit of the list.
type Change = (
    &'static [(&'static str, &'static str)],
    fn(&Value) -> bool,
    fn(&mut Vec<Value>, usize),
);

fn operands(entry: &mut Value) -> &mut Vec<Value> {
    let key = keys(entry)[2];
    list(&mut entry[key])
}

fn rename(entry: &mut Value) -> Value {
    let key = keys(entry)[0];
    std::mem::replace(&mut entry[key], "OpPlanted".into())
}

fn renumber(entry: &mut Value) {
    let key = keys(entry)[1];
    entry[key] = if entry[key].is_string() {
        "0x40000000".into()
    } else {
        4000.into()
    };
}

#[rustfmt::skip]
const CHANGES: &[Change] = &[
    (&[("entry-removed", "binary")], |_| true, |l, i| drop(l.remove(i))),
    (&[("entry-renumbered", "binary")], |_| true, |l, i| renumber(&mut l[i])),
    (&[("entry-renamed", "source")], |_| true, |l, i| drop(rename(&mut l[i]))),
    (&[("primary-name-changed", "text")], |_| true, |l, i| { let old = rename(&mut l[i]); list(&mut l[i]["aliases"]).push(old) }),
    (&[("alias-dropped", "source")], |e| e["aliases"].is_array(), |l, i| drop(list(&mut l[i]["aliases"]).pop())),
    (&[("alias-added", "addition")], |_| true, |l, i| { let later = format!("{}Planted", name(&l[i])); list(&mut l[i]["aliases"]).push(later.into()) }),
    (&[("operands-changed", "binary")], |_| true, |l, i| operands(&mut l[i]).push(json!({ "kind": "IdRef" }))),
    (&[("operands-changed", "binary")], |e| e[keys(e)[2]].is_array(), |l, i| drop(operands(&mut l[i]).pop())),
    (&[("operands-changed", "binary")], |e| e[keys(e)[2]][0]["kind"] == "IdRef", |l, i| operands(&mut l[i])[0]["kind"] = "LiteralString".into()),
    (&[("operands-extended", "addition")], |e| e["opname"].is_string(), |l, i| operands(&mut l[i]).push(json!({ "kind": "IdRef", "quantifier": "?" }))),
    (&[("operands-changed", "binary"), ("entry-renamed", "source")], |_| true, |l, i| { rename(&mut l[i]); operands(&mut l[i]).push(json!({ "kind": "IdRef" })) }),
    (&[("availability-narrowed", "binary")], |e| e["version"] == "1.0", |l, i| l[i]["version"] = "1.5".into()),
    (&[("availability-narrowed", "binary")], |e| e["version"] == "1.0", |l, i| l[i]["lastVersion"] = "1.2".into()),
    (&[("availability-narrowed", "binary")], |e| e["capabilities"].is_null(), |l, i| l[i]["capabilities"] = json!(["Kernel"])),
    (&[("availability-narrowed", "binary")], |e| items(&e["extensions"]).len() > 1, |l, i| drop(list(&mut l[i]["extensions"]).pop())),
    (&[("availability-widened", "addition")], |e| e["capabilities"] == json!(["Shader"]), |l, i| l[i]["capabilities"] = json!(["Shader", "Kernel"])),
    (&[("detail-changed", "schema")], |e| e["provisional"].is_null(), |l, i| l[i]["provisional"] = true.into()),
    (&[("entry-added", "addition")], |_| true, |l, i| { let mut new = l[i].clone(); unset(&mut new, "aliases"); rename(&mut new); renumber(&mut new); l.push(new) }),
];

/// A note on a gap, or a convention that the planted entry breaks.
fn is_advice(change: &Value) -> bool {
    change["rule"] == "numbers-skipped"
        || (change["level"] == "addition" && change["severity"] == "warning")
}

#[test]
fn each_change_is_found_at_its_level() {
    plant_each(Project::new());
}

#[test]
#[ignore = "slow"]
fn each_change_is_found_at_its_level_in_the_whole_registry() {
    plant_each(Project::whole());
}

fn plant_each(project: Project) {
    // To remove the entry that shows an extension would be two changes.
    project.edit(FACTS, |facts| {
        for extension in facts["extensions"].as_object_mut().unwrap().values_mut() {
            unset(extension, "shown_by");
        }
    });
    project.copy_in(&project.path("registry"), "before");
    let grammars = [
        CORE,
        "registry/unified1/extinst.opencl.debuginfo.100.grammar.json",
    ]
    .map(|path| (path, project.json(path)));
    for (seed, (expected, fits, plant)) in CHANGES.iter().enumerate() {
        let mut places = Vec::new();
        for (path, grammar) in &grammars {
            // A change to a capability is a change to its users too.
            let is_capability = |table: &String| {
                grammar
                    .pointer(&table.replace("enumerants", "kind"))
                    .unwrap()
                    == "Capability"
            };
            for table in tables(grammar)
                .into_iter()
                .filter(|table| !is_capability(table))
            {
                let fitting = items(grammar.pointer(&table).unwrap())
                    .iter()
                    .enumerate()
                    .filter(|(_, entry)| fits(entry));
                places.extend(fitting.map(|(index, _)| (*path, grammar, table.clone(), index)));
            }
        }
        let mut random = Rng::with_seed(seed as u64);
        for _ in rounds(4) {
            let (path, grammar, table, index) = random.choice(&places).unwrap();
            let mut changed = (*grammar).clone();
            plant(list(changed.pointer_mut(table).unwrap()), *index);
            project.write_json(path, &changed);
            let run = project.call("diff @before @registry --format json");
            let report = run.json();
            let changes = items(&report["findings"])
                .iter()
                .filter(|change| !is_advice(change));
            let found: Vec<_> = changes
                .map(|change| (text(&change["rule"]), text(&change["level"])))
                .collect();
            assert_eq!(found, *expected, "at {path}{table}/{index}");
            run.exits(matches!(expected[0].1, "binary" | "source").into());
            project.write_json(path, grammar);
        }
    }
}

#[test]
fn a_registry_equals_itself_and_its_import_in_any_order_and_dialect() {
    for seed in rounds(1) {
        let project = Project::whole();
        project.edit(CORE, |core| to_old_dialect(core, &mut Rng::with_seed(seed)));
        project.write(ROLLING, shuffled(&project.read(ROLLING), seed));
        project.run("import registry --out imported").exits(0);
        for sides in [
            "registry registry",
            "registry imported",
            "builtin registry",
            "imported builtin",
        ] {
            project.assert_same_meaning(sides);
        }
    }
}

/// Repeats entries for aliases, quotes operand names, and leaves out a version of 1.0.
fn to_old_dialect(core: &mut Value, random: &mut Rng) {
    for table in tables(core) {
        let entries = list(core.pointer_mut(&table).unwrap());
        for mut entry in std::mem::take(entries) {
            for operand in operands(&mut entry).iter_mut().filter(|operand| {
                operand["name"]
                    .as_str()
                    .is_some_and(|name| !name.contains('\''))
            }) {
                operand["name"] = format!("'{}'", text(&operand["name"])).into();
            }
            if entry["version"] == "1.0" {
                unset(&mut entry, "version");
            }
            let aliases = unset(&mut entry, "aliases");
            entries.push(entry.clone());
            for alias in items(&aliases) {
                let key = keys(&entry)[0];
                entry[key] = alias.clone();
                list(&mut entry["extensions"]).retain(|_| random.bool());
                entries.push(entry.clone());
            }
        }
    }
}
