//! `rename`.

use pretty_assertions::assert_eq;
use serde_json::json;

use super::entries;
use crate::specs::with_extension;
use crate::support::*;

#[test]
fn rename_keeps_the_alias_and_lists_and_waivers_follow() {
    let project = with_extension();
    project.edit(crate::specs::WIDGETS, |widgets| {
        entry(widgets, "OpWidgetJoinACME")["operands"][0]["name"] = json!("First'")
    });
    let waiver =
        json!({ "rule": "stray-quote", "entry": "OpWidgetJoinACME", "reason": "as published" });
    let facts = json!({ "rust_predicates": { "is_join": ["OpWidgetJoinACME"] } });
    project.write_json(
        "private/registry.json",
        &json!({ "core": facts, "waivers": [waiver] }),
    );
    for names in [
        "OpWidgetJoinACME OpWidgetJoinKHR",
        "WidgetsACME WidgetsKHR",
        "Capability.Int64 Int64Bits",
    ] {
        project
            .run(&format!("rename {names} --overlay private"))
            .exits(0);
    }
    let entries = entries(&project.json(crate::specs::WIDGETS));
    assert_eq!(
        entries["Capability.WidgetsKHR"]["aliases"],
        json!(["WidgetsACME"])
    );
    assert_eq!(
        entries["Capability.WideWidgetsACME"]["capabilities"],
        json!(["WidgetsKHR", "Int64Bits"])
    );
    assert_eq!(
        project
            .read("private/registry.json")
            .matches("OpWidgetJoinKHR")
            .count(),
        2
    );
    project
        .run("check --overlay private --deny warnings")
        .exits(0);
    let before = project.files("");
    project
        .run("rename WidgetsKHR WidgetsKHR --overlay private")
        .exits(0)
        .says("nothing to change");
    project
        .run("rename Capability.Int64Bits Int64 --overlay private")
        .exits(0);
    project
        .run("rename Capability.Int64 Int64Bits --overlay private")
        .exits(0);
    assert_same_files(&before, &project.files(""));
}

#[test]
fn rename_keeps_a_waiver_that_a_frozen_edition_still_needs() {
    let project = Project::new();
    for edition in ["unified1", "1.2"] {
        let path = format!("registry/{edition}/extinst.glsl.std.450.grammar.json");
        project.edit(&path, |set| {
            entry(set, "Round")["operands"][0]["name"] = json!("x'")
        });
    }
    let waiver =
        json!({ "rule": "stray-quote", "entry": "glsl.std.450/Round", "reason": "as published" });
    project.edit(MANIFEST, |manifest| {
        list(&mut manifest["waivers"]).push(waiver)
    });
    project
        .run("rename glsl.std.450/Round RoundNearest")
        .exits(0);
    project.run("check --deny warnings").exits(0);
}

#[test]
fn rename_says_what_is_wrong_with_a_name() {
    let project = Project::new();
    project
        .run("rename Kernel Core")
        .exits(2)
        .says("ExecutionModel.Kernel");
    project
        .run("rename OpIAddd OpSum")
        .exits(2)
        .says("did you mean `OpIAdd`");
    project
        .run("rename OpSDotKHR OpDot2")
        .exits(2)
        .says("is an alias");
    project
        .run("rename StorageClass Storage")
        .exits(2)
        .says("is a kind");
    project
        .run("rename Scope.Device Dim.Device")
        .exits(2)
        .says("cannot be moved");
    project
        .run("rename OpIAdd Op\"Sum")
        .exits(2)
        .says("is no name");
}
