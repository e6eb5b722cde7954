//! Careless pull requests to an adopted tree. Each fails until it is accepted, or always.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::review::errors;
use super::*;

const GRAMMAR: &str = "include/spirv/unified1/spirv.core.grammar.json";
const KEPT_HEADER: &str = "include/spirv/unified1/GLSL.std.450.h";
const KEPT_SET: &str = "include/spirv/unified1/extinst.glsl.std.450.grammar.json";
const BUILD_GN: &str = "sources = [\n  \"include/spirv/unified1/spirv.h\",\n]\n";

/// A small Khronos checkout that has adopted spvreg, on a branch off `main`.
pub fn adopted() -> Project {
    let project = Project::empty();
    project.copy_in(&repository("tests/stored/release-0.3/adopted"), ".");
    project.remove("spvreg.lock");
    project.write("BUILD.gn", BUILD_GN);
    project.edit(GRAMMAR, |core| {
        let kinds = list(&mut core["operand_kinds"]);
        kinds.push(json!({ "category": "Id", "kind": "IdShape" }));
        let kernel = json!({ "enumerant": "Kernel", "value": 6, "version": "1.0" });
        insert(&mut kind(core, "Capability")["enumerants"], kernel);
        let operands = json!([{ "kind": "IdRef", "name": "Pointer" }, { "kind": "IdRef", "name": "Object" }]);
        insert(&mut core["instructions"], json!({ "opname": "OpStore", "opcode": 5, "class": "Misc", "version": "1.0", "operands": operands }));
        list(&mut core["instruction_printing_class"]).push(json!({ "tag": "Type-Declaration" }));
    });
    project.run("generate").exits(0);
    project.commit_all();
    project
        .shell("git branch -M main && git checkout -qb change")
        .exits(0);
    project
}

/// A change, the rules of its errors, and those that `--accept` leaves.
type Row<'a> = (&'a dyn Fn(&Project), &'a [&'a str], &'a [&'a str]);

fn check(rows: &[Row]) {
    let project = adopted();
    for (index, (edit, before, after)) in rows.iter().enumerate() {
        edit(&project);
        project.run("generate");
        assert_eq!(errors(&project, ""), *before, "row {index}");
        if !before.is_empty() {
            project.run("review main --accept meant");
            assert_eq!(errors(&project, ""), *after, "row {index}");
        }
        project
            .shell("git reset -q --hard && git clean -qfdx")
            .exits(0);
    }
}

fn set(path: &'static str, key: &'static str, value: Value) -> impl Fn(&Project) {
    move |project| {
        project.edit(GRAMMAR, |core| match &value {
            Value::Null => drop(unset(entry(core, path), key)),
            value => entry(core, path)[key] = value.clone(),
        })
    }
}

#[test]
fn a_released_entry_is_edited() {
    let swap = |it: &Project| {
        it.edit(GRAMMAR, |core| {
            list(&mut entry(core, "OpStore")["operands"]).reverse()
        })
    };
    let rename = |it: &Project| {
        set("OpStore", "aliases", json!(["OpStore"]))(it);
        set("OpStore", "opname", json!("OpStor"))(it);
    };
    let optional = json!([{ "kind": "IdRef", "quantifier": "?" }]);
    let generator =
        |it: &Project| it.replace("include/spirv/spir-v.xml", "tool=\"", "tool=\"Other ");
    let widened: &[&str] = &["availability-widened"];
    check(&[
        (&set("OpLoad", "capabilities", Value::Null), widened, &[]),
        (
            &set(
                "Capability.Shader",
                "capabilities",
                json!(["Matrix", "Kernel"]),
            ),
            widened,
            &[],
        ),
        (&set("Shape.Cube", "version", json!("1.0")), widened, &[]),
        (&set("OpTypeTile", "lastVersion", Value::Null), widened, &[]),
        (&swap, &["detail-changed"], &[]),
        (
            &set("OpNop", "operands", optional),
            &["operands-extended"],
            &[],
        ),
        (
            &set("OpNop", "provisional", json!(true)),
            &["detail-changed"],
            &[],
        ),
        (&rename, &["primary-name-changed"], &[]),
        (&generator, &["generator-changed"], &[]),
    ]);
}

#[test]
fn additions_and_promotions_pass() {
    let promote = |it: &Project| drop(it.run("rename Capability.WarpNV WarpKHR").exits(0));
    let new_way = |it: &Project| {
        it.edit(GRAMMAR, |core| {
            let capability = json!({ "enumerant": "RingNV", "value": 65, "version": "None", "extensions": ["SPV_NV_ring"] });
            insert(&mut kind(core, "Capability")["enumerants"], capability);
            entry(core, "OpLoad")["capabilities"] = json!(["Shader", "RingNV"]);
            entry(core, "Shape.Cube")["extensions"] = json!(["SPV_KHR_cube", "SPV_NV_ring"]);
        })
    };
    let new_version = |it: &Project| {
        it.edit(GRAMMAR, |core| core["minor_version"] = 7.into());
        set("Capability.WarpNV", "version", json!("1.7"))(it);
    };
    let kept_set_grows = |it: &Project| {
        it.edit(KEPT_SET, |set| {
            set["version"] = 101.into();
            list(&mut set["instructions"]).push(json!({ "opname": "Late", "opcode": 90 }))
        });
        it.replace(KEPT_HEADER, "Version = 100", "Version = 101");
        it.replace(
            KEPT_HEADER,
            "    GLSLstd450Count",
            "    GLSLstd450Late = 90,\n    GLSLstd450Count",
        );
    };
    check(&[
        (&promote, &[], &[]),
        (&set("OpStore", "aliases", json!(["OpStoreKHR"])), &[], &[]),
        (&new_way, &[], &[]),
        (&new_version, &[], &[]),
        (
            &set("Capability.WarpNV", "version", json!("1.6")),
            &["availability-widened"],
            &[],
        ),
        (&kept_set_grows, &[], &[]),
        (
            &|it| it.write("BUILD.gn", format!("# More.\n{BUILD_GN}")),
            &[],
            &[],
        ),
    ]);
}

#[test]
fn the_outputs_lose_something_or_a_check_is_turned_off() {
    let stub = |it: &Project| {
        it.write("mine/cpp11/spirv.hpp11.tera", "// nothing\n");
        it.edit("registry.json", |manifest| {
            manifest["generate"]["templates"] = "mine".into()
        });
    };
    let ignore = |it: &Project| {
        it.shell(
            "echo '*.hpp11' > .gitignore && git rm -q --cached include/spirv/unified1/spirv.hpp11",
        )
        .exits(0);
    };
    let delete = |file, key| move |it: &Project| it.edit(file, |top| drop(unset(top, key)));
    let edited: &[&str] = &["input-edited"];
    check(&[
        (&stub, &["input-edited"; 2], &[]),
        (&delete(GRAMMAR, "copyright"), edited, &[]),
        (&ignore, &["stale-output"], &["stale-output"]),
        (&delete("registry.json", "faults_at_adoption"), edited, &[]),
    ]);
    let project = adopted();
    project.remove("registry.json");
    assert_eq!(errors(&project, ""), edited);
}

#[test]
fn a_kept_file_is_broken() {
    let markers = |path| {
        move |it: &Project| {
            it.write(
                path,
                it.read(path) + "<<<<<<< ours\n=======\n>>>>>>> theirs\n",
            )
        }
    };
    let phantom =
        |it: &Project| it.replace("BUILD.gn", "]", "  \"include/spirv/unified1/Gone.h\",\n]");
    let conflict: &[&str] = &["merge-conflict"];
    check(&[
        (&markers(KEPT_HEADER), conflict, conflict),
        (&markers("BUILD.gn"), conflict, conflict),
        (
            &|it| it.write("BUILD.gn", "sources = [\n]\n"),
            &["input-edited"],
            &[],
        ),
        (&phantom, &["kept-build-file"], &[]),
        (
            &|it| it.replace(KEPT_HEADER, "#endif", ""),
            &["input-edited"],
            &[],
        ),
    ]);
}

#[test]
fn a_new_entry_is_pasted_from_its_neighbour() {
    let add = |name: &'static str, capability: &'static str, operands: Value| {
        move |project: &Project| {
            project.edit(GRAMMAR, |core| {
                let own = json!({ "enumerant": "RingNV", "value": 66, "version": "None", "extensions": ["SPV_NV_ring"] });
                insert(&mut kind(core, "Capability")["enumerants"], own);
                let class = if name.starts_with("OpType") { "Type-Declaration" } else { "Misc" };
                let new = json!({ "opname": name, "opcode": 65, "class": class, "capabilities": [capability], "version": "None", "operands": operands });
                insert(&mut core["instructions"], new);
            })
        }
    };
    let kinds = |kinds: &[&str]| Value::from_iter(kinds.iter().map(|kind| json!({ "kind": kind })));
    let parameter = |it: &Project| {
        add("OpRingNV", "RingNV", json!([]))(it);
        set("Capability.RingNV", "parameters", kinds(&["IdRef"]))(it);
    };
    check(&[
        (
            &add("OpTypeRingNV", "RingNV", kinds(&["IdResult", "IdShape"])),
            &[],
            &[],
        ),
        (
            &add("OpRingNV", "WarpNV", json!([])),
            &["borrowed-capability"],
            &[],
        ),
        (
            &add("OpRingNV", "Shader", json!([])),
            &["borrowed-capability"],
            &[],
        ),
        (
            &add("OpTypeRingNV", "RingNV", json!([])),
            &["unusual-result"],
            &[],
        ),
        (
            &add(
                "OpTypeRingNV",
                "RingNV",
                kinds(&["IdResultType", "IdResult"]),
            ),
            &["unusual-result"],
            &[],
        ),
        (
            &add("OpRingNV", "RingNV", kinds(&["Shape"])),
            &["enum-for-id"],
            &[],
        ),
        (&parameter, &["capability-parameter"], &[]),
    ]);
}

#[test]
fn a_new_set_needs_a_licence_and_may_stay_out_of_a_build_file() {
    let add = |notice: Value| {
        move |project: &Project| {
            let grammar =
                json!({ "copyright": notice, "instructions": [{ "opname": "A", "opcode": 1 }] });
            project.write_json("include/spirv/unified1/extinst.acme.grammar.json", &grammar);
            let facts = json!({ "sets": { "acme": { "import": "Acme", "header": "Acme.h" } } });
            project.write_json("registry.d/acme.json", &facts);
        }
    };
    let unlicensed: &[&str] = &["kept-build-file", "missing-license"];
    check(&[
        (&add(json!([])), unlicensed, &[]),
        (&add(json!(["(c) 2026 Acme"])), unlicensed, &[]),
        (
            &add(json!(["Copyright: 2026 Acme", "License: MIT"])),
            &["kept-build-file"],
            &[],
        ),
    ]);
}

#[test]
fn a_finding_shows_both_values_and_says_if_the_entry_is_provisional() {
    let project = branched();
    project.edit(CORE, |core| {
        entry(core, "OpWarpNV")["opname"] = "OpWeftNV".into()
    });
    project.replace(MANIFEST, "\"Resumed\"", "\"Paused\"");
    project.replace("templates/extra/version.tera", "{{", "v{{");
    project
        .run("review main")
        .prints("OpWarpNV is renamed to OpWeftNV, and no alias keeps the old name; the entry is provisional")
        .prints("`conventions.continuations` in registry.json changes from [ \"Resumed\" ] to [ \"Paused\" ]")
        .prints("version.tera changes from `{{");
}

#[test]
fn an_empty_kept_file_is_missed_too() {
    let project = adopted();
    project.write("WORKSPACE", "");
    merge(&project);
    project.remove("WORKSPACE");
    assert_eq!(errors(&project, ""), ["input-edited"]);
}
