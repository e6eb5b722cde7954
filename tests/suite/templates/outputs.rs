//! What the built-in templates make of the facts, and how their text takes an addition.

use serde_json::{Value, json};

use crate::support::*;

const HEADER: &str = "generated/include/spirv/unified1/spirv.h";

/// An instruction, a capability, a decoration and a kind, with all that can make an entry appear in a list. The
/// names of two such extensions sort side by side.
fn add_extension(
    project: &Project,
    letter: &str,
    [opcode, value, decoration]: [u32; 3],
    kind_before: &str,
) {
    let [op, capability, new_kind] =
        ["OpTypeZz", "Zz", "ZzMode"].map(|stem| format!("{stem}{letter}"));
    project.edit(CORE, |core| {
        let mut added = instruction(&op, opcode);
        added["class"] = "Type-Declaration".into();
        added["aliases"] = json!([format!("{op}EXT")]);
        added["capabilities"] = json!([capability]);
        added["operands"] = json!([{ "kind": "IdResult" }, { "kind": new_kind }]);
        insert(&mut core["instructions"], added);
        let added = json!({
            "enumerant": capability, "value": value, "aliases": [format!("{capability}EXT")], "version": "None",
            "capabilities": ["Shader"], "extensions": [format!("SPV_ZZ_{letter}")]
        });
        insert(&mut kind(core, "Capability")["enumerants"], added);
        let added = json!({ "enumerant": capability, "value": decoration, "parameters": [{ "kind": new_kind }], "version": "None" });
        insert(&mut kind(core, "Decoration")["enumerants"], added);
        let kinds = list(&mut core["operand_kinds"]);
        let place = kinds.iter().position(|kind| kind["kind"] == kind_before).unwrap();
        let enumerants = json!([{ "enumerant": format!("Zz{letter}"), "value": 0, "version": "None" }]);
        kinds.insert(place + 1, json!({ "category": "ValueEnum", "kind": new_kind, "enumerants": enumerants }));
    });
    project.run("generate").exits(0);
}

const GIT: &str = "git -c user.name=test -c user.email=test@example.com";

#[test]
fn unrelated_additions_only_insert_lines_and_merge() {
    let project = Project::small();
    project.edit(CORE, |_| {});
    project.edit(MANIFEST, |manifest| {
        manifest["generate"]["digest"] = false.into()
    });
    project.run("generate").exits(0);
    project.commit_all();
    project.shell("git tag start").exits(0);
    // These are holes among the specification's own numbers, which no extension will take.
    for (letter, numbers, kind_before) in [("A", [9, 16, 12], "Dim"), ("B", [13, 26, 48], "Scope")]
    {
        project
            .shell(&format!("git checkout -q -b {letter} start"))
            .exits(0);
        add_extension(&project, letter, numbers, kind_before);
        let changes = project
            .shell("git diff --numstat --minimal -- generated")
            .exits(0)
            .out;
        for file in [
            "spirv_tables.h",
            "packed.rs",
            "tables/base.rs",
            "tables/mod.rs",
            "encode/base.rs",
        ] {
            assert!(changes.contains(file), "{file}");
        }
        let removes = |line: &&str| line.split('\t').nth(1) != Some("0");
        assert_eq!(Vec::from_iter(changes.lines().filter(removes)), [""; 0]);
        project
            .shell(&format!("{GIT} commit -qam {letter}"))
            .exits(0);
    }
    project
        .shell(&format!("{GIT} merge -q A -m merge"))
        .exits(0);
    project.run("generate --check").exits(0);
}

#[test]
fn the_digest_stands_alone_and_can_be_turned_off() {
    let project = Project::small();
    let holders = || -> Vec<String> {
        project.run("generate").exits(0);
        let files = project.files("generated").into_iter();
        let holders = files.filter(|(_, bytes)| String::from_utf8_lossy(bytes).contains("sha256:"));
        holders.map(|(name, _)| name).collect()
    };
    assert_eq!(holders(), ["rust/src/digest.rs"]);
    project.edit(MANIFEST, |manifest| {
        manifest["generate"]["digest"] = false.into()
    });
    assert!(holders().is_empty());
}

fn enums(project: &Project) -> Vec<String> {
    project.run("generate --target json").exits(0);
    let binding = project.json("generated/include/spirv/unified1/spirv.json");
    let enums = items(&binding["spv"]["enum"]).iter();
    enums.map(|item| text(&item["Name"]).to_owned()).collect()
}

#[test]
fn enums_follow_the_stated_order_and_a_new_kind_needs_no_entry() {
    let project = Project::small();
    let new_kind = |name: &str| json!({ "category": "ValueEnum", "kind": name, "enumerants": [] });
    project.edit(CORE, |core| {
        let kinds = list(&mut core["operand_kinds"]);
        let dim = kinds.iter().position(|kind| kind["kind"] == "Dim").unwrap();
        kinds.insert(dim + 1, new_kind("AfterDim"));
        kinds.push(new_kind("AtTheEnd"));
    });
    let order = enums(&project).join(" ");
    assert!(
        order.starts_with("SourceLanguage ExecutionModel "),
        "{order}"
    );
    assert!(
        order.contains(" Dim AfterDim ") && order.ends_with(" AtTheEnd Op"),
        "{order}"
    );

    project.edit(MANIFEST, |manifest| {
        manifest["core"]["enum_order"] = json!(["Scope", "Dim"])
    });
    let order = enums(&project);
    let place = |name: &str| order.iter().position(|other| other == name);
    assert!(place("Scope") < place("Dim"));
}

#[test]
fn a_notice_gains_only_the_spdx_lines_that_it_implies() {
    let project = Project::small();
    let tags = |copyright: Value| -> Vec<String> {
        project.edit(CORE, |core| core["copyright"] = copyright.clone());
        project.run("generate --target c").exits(0);
        let header = project.read(HEADER);
        assert!(
            items(&copyright)
                .iter()
                .all(|line| header.contains(text(line)))
        );
        let tags = header
            .lines()
            .filter_map(|line| line.strip_prefix("** SPDX-"));
        tags.map(str::to_owned).collect()
    };
    let both = ["FileCopyrightText: 2020 Acme", "License-Identifier: MIT"];
    assert_eq!(tags(json!(["Copyright: 2020 Acme", "License: MIT"])), both);
    assert_eq!(tags(json!(both.map(|tag| format!("SPDX-{tag}")))), both);
    assert_eq!(
        tags(json!(["Copyright (c) 2020 Acme", "License: ask us"])),
        both[..1]
    );
    let old = json!([
        "associated documentation files",
        "(the \"Materials\"), to deal in"
    ]);
    assert_eq!(tags(old), ["License-Identifier: MIT-Khronos-old"]);
}

#[test]
fn a_header_s_revision_is_raised_by_a_fact_but_never_lowered() {
    let project = Project::new();
    for (grammar, header) in [(2, 3), (4, 4)] {
        project.edit(
            "registry/unified1/extinst.glsl.std.450.grammar.json",
            |set| set["revision"] = grammar.into(),
        );
        project.run("generate --target c").exits(0);
        let text = project.read("generated/include/spirv/unified1/GLSL.std.450.h");
        assert!(text.contains(&format!("GLSLstd450Revision = {header};")));
    }
}

#[test]
fn the_release_is_named_only_where_it_is_known() {
    let project = Project::small();
    project.edit(MANIFEST, |manifest| manifest["release"] = "sdk_9.8.".into());
    project.run("generate").exits(0);
    for (file, words) in [
        ("rust/Cargo.toml", "+sdk-9.8\"\n"),
        (
            "rust/src/enums.rs",
            "RELEASE: Option<&str> = Some(\"sdk_9.8.\");",
        ),
        (
            "include/spirv/unified1/spirv.h",
            "\n#define SPVREG_RELEASE \"sdk_9.8.\"\n",
        ),
    ] {
        assert!(
            project.read(&format!("generated/{file}")).contains(words),
            "{file}"
        );
    }
    project.run("generate --crate-version 0.4.0").exits(0);
    assert!(
        project
            .read("generated/rust/Cargo.toml")
            .contains("\nversion = \"0.4.0\"\n")
    );

    project.edit(MANIFEST, |manifest| {
        manifest["release"] = "grammar-1.6.4".into()
    });
    project.run("generate").exits(0);
    assert!(project.read(HEADER).contains("SPVREG_RELEASE \"\"\n"));
    assert!(!project.read("generated/rust/Cargo.toml").contains('+'));
}

#[test]
fn predicates_hold_for_a_later_instruction_and_a_manifest_adds_its_own() {
    let project = Project::small();
    let fragment = json!({ "instructions": [instruction("OpTypeLaterACME", 4032), instruction("OpTypesetACME", 4033)] });
    project.write_json("private/spirv.core.grammar.json", &fragment);
    project.edit(MANIFEST, |manifest| {
        manifest["core"]["predicates"] = json!({ "is_in_both": ["OpTypesetACME"] });
        manifest["core"]["rust_predicates"] = json!({ "is_debug": ["OpTypesetACME"] });
    });
    project.run("generate --overlay private").exits(0);
    let rust = project.read("generated/rust/src/enums.rs");
    assert!(rust.contains("Op::TypeLaterACME => Self { is_type: true, .."));
    assert!(rust.contains("Op::TypesetACME => Self { is_debug: true, is_in_both: true, .."));
    assert!(rust.contains("Op::Name => Self { .."));
    let c = project.read("generated/include/spirv/unified1/spirv_tables.h");
    let entry = c
        .lines()
        .find(|line| line.ends_with("}, /* OpTypesetACME */"))
        .unwrap();
    assert!(
        entry.contains(", SpvregPredicate_IsInBoth | 0,") && c.contains("int SpvregOpIsInBoth(")
    );
}
