//! `--fix`, `import` and `lock` lose nothing.

use std::collections::BTreeSet;

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::mutation::{mutations, pointers};
use super::*;
use crate::planted_mistakes::rounds;

/// Each name with its kind and number, and the entry that it is a name of, less any suffix.
fn names(core: &Value) -> BTreeSet<(String, String, u64, String)> {
    let mut names = BTreeSet::new();
    for table in tables(core) {
        for entry in items(core.pointer(&table).unwrap()) {
            let stem = name(entry).trim_end_matches("EXT");
            let all = items(&entry["aliases"])
                .iter()
                .map(text)
                .chain([name(entry)]);
            names.extend(all.map(|name| {
                (
                    table.clone(),
                    name.to_owned(),
                    number(entry),
                    stem.to_owned(),
                )
            }));
        }
    }
    names
}

#[test]
fn a_fix_never_changes_a_name_or_its_value() {
    let project = fixture();
    let (clean, mut fixed) = (project.json(CORE), 0);
    for seed in rounds(120) {
        let (mut random, mut core) = (fastrand::Rng::with_seed(seed), clean.clone());
        for _ in 0..random.usize(1..4) {
            let table = random.choice(tables(&core)).unwrap();
            let entries = list(core.pointer_mut(&table).unwrap());
            let (from, to) = (random.usize(..entries.len()), random.usize(..entries.len()));
            let mut copy = entries[from].clone();
            let [name_key, number_key, _] = keys(&copy);
            match random.u8(..5) {
                0 => entries.swap(from, to),
                1 => entries[to][number_key] = copy[number_key].clone(),
                2 => entries.insert(to, copy),
                sort => {
                    unset(&mut copy, "aliases");
                    copy[name_key] =
                        format!("{}{}", name(&copy), if sort == 3 { "EXT" } else { "Other" })
                            .into();
                    entries.insert(from + 1, copy);
                }
            }
        }
        project.write_json(CORE, &core);
        fixed += usize::from(project.run("check --fix").err.contains("fixed"));
        assert_eq!(names(&project.json(CORE)), names(&core), "seed {seed}");
    }
    assert!(fixed > 30);
}

#[test]
fn a_repeat_under_an_unlike_name_is_folded_only_on_request() {
    let project = Project::new();
    project.edit(CORE, |core| entry(core, "OpFAdd")["opcode"] = 128.into());
    let before = project.read(CORE);
    project
        .run("check --fix")
        .exits(1)
        .prints("old-style-alias")
        .says("--unsafe-fixes");
    assert!(project.read(CORE) == before);
    project
        .run("diff builtin")
        .exits(1)
        .prints("old-style-alias");
    project.run("import registry --out copy").exits(1);
    project.run("check --fix --unsafe-fixes").exits(0);
    assert_eq!(
        entry(&mut project.json(CORE), "OpIAdd")["aliases"],
        json!(["OpFAdd"])
    );
}

/// Every value of a grammar but its prose, with the names of the records that it stands in.
fn facts(grammar: &Value) -> BTreeSet<String> {
    let leaves = pointers(grammar, "")
        .into_iter()
        .filter(|(_, value)| !value.is_array() && !value.is_object());
    let fact = |(pointer, value): (String, &Value)| {
        let owners = pointer.match_indices('/').filter_map(|(end, _)| {
            let record = grammar.pointer(&pointer[..end])?;
            ["opname", "enumerant"]
                .iter()
                .find_map(|key| record[key].as_str())
        });
        let key = pointer
            .rsplit('/')
            .find(|part| part.parse::<usize>().is_err())
            .unwrap();
        format!("{} {key} {value}", owners.collect::<Vec<_>>().join(" "))
    };
    let is_prose = |fact: &String| {
        [" doc ", " copyright ", " heading "]
            .iter()
            .any(|key| fact.contains(key))
    };
    leaves.map(fact).filter(|fact| !is_prose(fact)).collect()
}

fn imported() -> Project {
    let project = Project::empty();
    project.copy_in(&khronos_tree().path(""), "tree");
    project.run("import tree").exits(0);
    project
}

#[test]
fn an_import_without_force_never_drops_a_fact() {
    let project = imported();
    let clean = project.read(CORE);
    let (mut changes, mut refused) = (mutations(CORE, &clean), 0);
    fastrand::Rng::with_seed(2).shuffle(&mut changes);
    for (what, text) in changes.into_iter().take(rounds(300).count()) {
        project.write(CORE, &text);
        let local = facts(&project.json(CORE));
        if project.run("import tree").code == Some(0) {
            let after = facts(&project.json(CORE));
            // A lower version of the grammar is behind, and no edit.
            let is_behind =
                |fact: &&String| fact.contains("_version ") || fact.contains(" revision ");
            let lost: Vec<_> = local
                .difference(&after)
                .filter(|fact| !is_behind(fact))
                .collect();
            assert!(lost.is_empty(), "{what} lost {lost:?}");
        } else {
            assert!(project.read(CORE) == text);
            refused += 1;
        }
    }
    assert!(refused > 100);
}

#[test]
fn an_import_lists_each_local_edit_that_it_would_undo() {
    let edits = [
        (CORE, "\"Prose\"", "\"Our words\"", "the words at"),
        (
            XML,
            "<registry>",
            "<registry><!-- Ours. -->",
            "the words at",
        ),
        (
            XML,
            "vendor=\"NVIDIA\" tool",
            "vendor=\"Acme\" tool",
            "Acme's generator id 1",
        ),
        (
            XML,
            "end=\"127\" vendor=\"NVIDIA\"",
            "end=\"127\" vendor=\"Acme\"",
            "Acme's opcode block",
        ),
        (
            XML,
            "end=\"15\" vendor=\"Khronos\"/>\n  <ids type=\"AccessBit\" start=\"16\"",
            "end=\"16\" vendor=\"Khronos\"/><ids type=\"AccessBit\" start=\"17\"",
            "from 16 on",
        ),
        (
            CORE,
            "\"SPV_KHR_cube\"",
            "\"SPV_KHR_cube\", \"SPV_EXT_cube\"",
            "SPV_EXT_cube",
        ),
        (
            CORE,
            "\"opcode\" : 0,",
            "\"opcode\" : 0, \"operands\" : [ { \"kind\" : \"IdRef\" } ],",
            "OpNop changes its operands",
        ),
        (
            CORE,
            "\"opcode\" : 0,",
            "\"opcode\" : 0, \"remark\" : 1,",
            "the key at",
        ),
        (
            CORE,
            "\"instructions\" : [",
            "\"instructions\" : [ { \"opname\" : \"OpDraft\", \"opcode\" : \"TBD\" },",
            "OpDraft",
        ),
    ];
    for (path, old, new, words) in edits {
        let project = imported();
        project.replace(path, old, new);
        let before = project.files("registry");
        project
            .run("import tree")
            .exits(1)
            .prints("would lose")
            .prints(words)
            .says("--force");
        assert_same_files(&project.files("registry"), &before);
        project.run("import tree --force").exits(0);
    }
}

#[test]
fn upstream_s_own_changes_need_no_force_while_nothing_is_edited() {
    let project = imported();
    project.replace(
        "tree/include/spirv/unified1/spirv.core.grammar.json",
        "\"Form\"",
        "\"Outline\"",
    );
    project.run("import tree").exits(0);
    assert!(project.read(CORE).contains("Outline"));
}

#[test]
fn a_folded_repeat_is_as_available_as_either_was() {
    let project = imported();
    let repeat = json!({ "opname": "OpNopKHR", "class": "Misc", "opcode": 0, "capabilities": ["Shader"], "version": "1.2" });
    project.edit(CORE, |core| insert(&mut core["instructions"], repeat));
    project.run("import registry").exits(0);
    let expected = json!({ "opname": "OpNop", "class": "Misc", "opcode": 0, "aliases": ["OpNopKHR"], "version": "1.0" });
    assert_eq!(project.json(CORE)["instructions"][0], expected);
}

#[test]
fn a_waiver_neither_hides_nor_joins_two_entries_with_one_number() {
    let project = imported();
    let twin = json!({ "opname": "OpTwin", "class": "Misc", "opcode": 0, "operands": [{ "kind": "IdRef" }], "version": "1.0" });
    project.edit(CORE, |core| insert(&mut core["instructions"], twin.clone()));
    project.edit(
        MANIFEST,
        |manifest| {
            manifest["waivers"] =
                json!([{ "rule": "duplicate-opcode", "entry": "OpTwin", "reason": "test" }])
        },
    );
    project
        .run("generate")
        .exits(1)
        .prints("error[duplicate-opcode]")
        .prints("no waiver lifts this")
        .says("1 error");
    project.run("import registry").exits(0);
    assert_eq!(project.json(CORE)["instructions"][1], twin);
}

#[test]
fn only_a_lock_file_is_replaced_by_one() {
    let project = pinned();
    project.write("notes.txt", "mine");
    project
        .run("lock --file notes.txt")
        .exits(2)
        .says("is not a lock file");
    assert_eq!(project.read("notes.txt"), "mine");
    project.replace("spvreg.lock", "\"digest\"", "<<<<<<< ours\n\"digest\"");
    project.run("lock").exits(0).says("wrote");
}
