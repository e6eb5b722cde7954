//! Changes that hurt somebody, each at its level.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::*;

const NOTES: &str = "registry/unified1/extinst.notes.grammar.json";

/// Both gates report exactly these rules, with these words.
#[track_caller]
fn expect(rules: &[&str], words: &str, change: impl FnOnce(&Project)) {
    let project = pinned();
    change(&project);
    assert_eq!(project.rules("diff before"), rules);
    project.run("diff before").prints(words);
    let lock = project.run("lock --check").exits(1).prints(words);
    for rule in rules {
        assert!(lock.out.contains(&format!("[{rule}]")), "{}", lock.out);
    }
}

fn fact(pointer: &'static str, value: Value) -> impl FnOnce(&Project) {
    move |project| {
        project.edit(MANIFEST, |manifest| {
            *manifest.pointer_mut(pointer).unwrap() = value
        })
    }
}

#[test]
fn a_fact_that_takes_generated_names_away() {
    let in_both_editions = ["name-lost", "name-lost", "fact-changed", "fact-changed"];
    expect(
        &in_both_editions,
        "MathLib::FClamp",
        fact("/sets/math/namespace", "Other".into()),
    );
    expect(
        &in_both_editions,
        "Mathstd_FClamp",
        fact("/sets/math/names/fclamp", "Clamp".into()),
    );
    expect(
        &in_both_editions,
        "math_unified1",
        fact("/sets/math/label", "m_{edition}".into()),
    );
    let in_one = ["name-lost", "fact-changed"];
    expect(
        &in_one,
        "NotesCount",
        fact("/sets/notes/style", "standard".into()),
    );
    expect(
        &in_one,
        "Access::NOT_NAN",
        fact("/core/rust_names/Access.NotNaN", "NO_NAN".into()),
    );
    expect(
        &["identity-changed"],
        "crate_name",
        fact("/generate/crate_name", "other".into()),
    );
}

#[test]
fn a_version_that_takes_an_import_string_away_or_goes_down() {
    expect(
        &["import-changed", "version-changed"],
        "from Notes.4 to Notes.5",
        |project| project.edit(NOTES, |set| set["revision"] = 5.into()),
    );
    expect(
        &["import-changed", "fact-changed"],
        "Roll.1",
        fact("/sets/roll/rolling/outside/0", 1.into()),
    );
    expect(&["version-lowered"], "[source]", |project| {
        project.edit(CORE, |core| core["revision"] = 2.into())
    });
}

#[test]
fn a_reservation_that_changes_hands() {
    let xml = |old: &'static str, new: &'static str| {
        move |project: &Project| project.replace(XML, old, new)
    };
    expect(
        &["generator-changed"],
        "[text]",
        xml("vendor=\"NVIDIA\" tool", "vendor=\"Acme\" tool"),
    );
    expect(
        &["block-changed"],
        "loses 64 to Acme's",
        xml(
            "end=\"127\" vendor=\"NVIDIA\"",
            "end=\"127\" vendor=\"Acme\"",
        ),
    );
    expect(
        &["block-changed"],
        "from 8 on",
        xml(
            "end=\"15\" vendor=\"Khronos\"/>",
            "end=\"7\" vendor=\"Khronos\"/><ids type=\"AccessBit\" start=\"8\" end=\"15\"/>",
        ),
    );
    expect(
        &["reservation-added"],
        "[addition]",
        xml(
            "<unused start=\"2\"",
            "<id value=\"2\" vendor=\"Acme\" comment=\"Contact Acme\"/><unused start=\"3\"",
        ),
    );

    let project = pinned();
    project.replace(
        XML,
        "end=\"127\" vendor=\"NVIDIA\"",
        "end=\"127\" vendor=\"Acme\"",
    );
    project.run("diff before").exits(1);
    let waiver = json!({ "rule": "block-changed", "entry": "opcode.64", "reason": "sold" });
    project.edit(MANIFEST, |manifest| {
        list(&mut manifest["waivers"]).push(waiver)
    });
    project.run("diff before").exits(0).says("1 waived");
}

#[test]
fn an_optional_parameter_that_something_can_follow() {
    let extend = |project: &Project, path: &str| {
        project.edit(CORE, |core| {
            list(&mut entry(core, path)["parameters"])
                .push(json!({ "kind": "IdRef", "quantifier": "?" }))
        });
    };
    expect(
        &["operands-changed"],
        "follows it in OpTypeTile",
        |project| extend(project, "Shape.Cube"),
    );
    expect(&["operands-changed"], "follows it in Aligned", |project| {
        extend(project, "Access.NotNaN")
    });
    expect(&["operands-extended"], "[addition]", |project| {
        extend(project, "Access.Aligned")
    });
    let project = fixture();
    extend(&project, "Access.NotNaN");
    assert_eq!(project.rules("check"), ["parameter-followed"]);
}

#[test]
fn only_the_registry_s_aliases_change_what_to_string_returns() {
    let project = fixture();
    project.run("generate").exits(0);
    let header = project.read(HEADER);
    assert!(
        header.contains("SpvOpIdle = 0,")
            && header.contains("return \"OpNop\";")
            && !header.contains("\"OpIdle\"")
    );
    let alias = |project: &Project, name: &str| {
        project.edit(CORE, |core| entry(core, "OpNop")["aliases"] = json!([name]))
    };
    expect(
        &["printed-name-changed", "alias-added"],
        "printed as OpEmpty",
        |project| alias(project, "OpEmpty"),
    );
    expect(&["printed-name-changed"], "printed as OpIdle", |project| {
        alias(project, "OpIdle")
    });
    expect(&["alias-added"], "OpEmpty", |project| {
        project.replace(FRAGMENT, "\"OpIdle\"", "\"OpIdle\", \"OpEmpty\"")
    });
}

#[test]
fn a_side_that_is_not_read_in_full_is_refused() {
    let faults: [(&str, &str, &str, &str); 4] = [
        (CORE, "\"opcode\": 0", "\"opcode\": \"0\"", "wrong-type"),
        (CORE, "\"opcode\": 0,", "", "missing-key"),
        (XML, "<registry>", "<", "xml-syntax"),
        (FRAGMENT, "128", "4", "overlay-clash"),
    ];
    for (path, old, new, rule) in faults {
        let project = pinned();
        project.replace(path, old, new);
        for sides in ["before registry", "registry before", "registry registry"] {
            project
                .run(&format!("diff {sides} --deny none"))
                .exits(1)
                .prints(rule)
                .says("cannot be read in full");
        }
    }
}

#[test]
fn a_format_1_lock_is_compared_on_what_it_holds() {
    let project = Project::empty();
    project.copy_in(&repository("tests/stored/format-1"), ".");
    let digest = project.json("spvreg.lock")["digest"].clone();
    project.write(
        XML,
        r#"<registry><ids type="Flag" start="0" end="31" vendor="A"/></registry>"#,
    );
    project.run("lock --check").exits(0);
    let core = project.read(CORE);
    project.edit(CORE, |core| {
        core["instructions"][0]["aliases"] = json!(["OpOther"])
    });
    project.run("lock --check").exits(1).prints("alias-dropped");
    project.write(CORE, core);
    project.run("lock").exits(0);
    let lock = project.json("spvreg.lock");
    assert_eq!((&lock["format"], &lock["digest"]), (&json!(2), &digest));
}

#[test]
fn both_gates_see_the_facts_of_an_extension() {
    for (old, new, rule) in [
        ("\"1.3\"", "\"1.4\"", "availability-narrowed"),
        ("\"1.3\"", "\"1.2\"", "fact-changed"),
        ("warp.html", "other.html", "fact-changed"),
        ("\"adds_no_token\": true,", "", "name-lost"),
        ("\"1.5\"", "\"1.6\"", "fact-changed"),
        ("\"shown_by\": \"OpLoad\",", "", "name-lost"),
        (
            "\"SPV_EXT_prose\"",
            "\"SPV_EXT_more\": {\"adds_no_token\": true}, \"SPV_EXT_prose\"",
            "fact-changed",
        ),
    ] {
        let project = pinned();
        project.replace(MANIFEST, old, new);
        assert_eq!(project.rules("diff before"), [rule], "{new}");
        project.run("lock --check").exits(1).prints(rule);
    }
}
