//! What `show` finds by name, and the data of the reference page.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::support::*;

#[test]
fn show_finds_names_aliases_kinds_and_numbers() {
    let project = Project::whole();
    let found = &project
        .run("show OpDecorateStringGOOGLE --format json")
        .exits(0)
        .json()["matches"][0];
    assert_eq!(
        [
            &found["name"],
            &found["reservation"]["vendor"],
            &found["operands"][1]["kind"]
        ],
        ["OpDecorateString", "Google", "Decoration"]
    );
    assert!(
        project
            .read(text(&found["file"]))
            .lines()
            .nth(found["line"].as_u64().unwrap() as usize - 1)
            .unwrap()
            .contains("\"OpDecorateString\"")
    );
    project
        .run("show 5345")
        .exits(0)
        .prints("instruction, opcode 5345")
        .prints("Capability.VulkanMemoryModel: enumerant");
    project
        .run("show Dim")
        .exits(0)
        .prints("ValueEnum kind")
        .prints("Cube = 3");
    assert_eq!(
        items(&project.run("show Scope.Workgroup --format json").json()["matches"]).len(),
        1
    );
    project
        .run("show 0xd --set GLSL.std.450")
        .exits(0)
        .prints("Sin: instruction, opcode 13, in glsl.std.450");
    project
        .run("show OpIAd")
        .exits(1)
        .says("did you mean OpIAdd");
    project
        .run("show 4050")
        .exits(1)
        .says("Khronos's opcode block");
    project.run("show Sin --set glsl").exits(2);
}

#[test]
fn show_lists_all_that_an_extension_adds() {
    let project = Project::small();
    crate::overlays::add_full_overlay(&project);
    let mut named = instruction("OpNamedACME", 64001);
    named["extensions"] = json!(["SPV_ACME_warp"]);
    // This one only builds on the extension, so neither it nor what it enables is listed.
    let implying = json!({ "enumerant": "LaterACME", "value": 64001, "capabilities": ["WarpACME"], "extensions": ["SPV_ACME_later"], "version": "None" });
    let mut later = instruction("OpLaterACME", 64002);
    later["capabilities"] = json!(["LaterACME"]);
    let kinds = json!([{ "kind": "Capability", "enumerants": [implying] }]);
    project.write_json(
        "private/more.json",
        &json!({ "instructions": [named, later], "operand_kinds": kinds }),
    );
    project.edit("private/extinst.acme.grammar.json", |set| {
        set["instructions"][0]["capabilities"] = json!(["WarpACME"]);
    });
    let show = |arguments: &str| project.run(&format!("show --overlay private {arguments}"));

    let found = &show("SPV_ACME_warp --format json").exits(0).json()["matches"][0];
    let in_set = json!({ "set": "acme", "kind": null, "entries": [{ "name": "loop", "number": 0, "through": ["WarpACME"] }] });
    let groups = json!([
        { "set": null, "kind": "Capability", "entries": [{ "name": "WarpACME", "number": 64000, "through": [] }] },
        { "set": null, "kind": null, "entries": [
            { "name": "OpWarpACME", "number": 64000, "through": ["WarpACME"] },
            { "name": "OpNamedACME", "number": 64001, "through": [] }] },
        in_set
    ]);
    assert_eq!(
        [&found["type"], &found["groups"], &found["kinds"]],
        [&json!("extension"), &groups, &json!(["WarpFlags"])]
    );
    let narrowed = show("SPV_ACME_warp --set acme --format json").json();
    assert_eq!(narrowed["matches"][0]["groups"], json!([in_set]));

    show("SPV_ACME_warp")
        .exits(0)
        .prints("instructions\n    OpWarpACME = 64000, through WarpACME\n    OpNamedACME = 64001")
        .prints("instructions of acme");
    show("SPV_ACME_later --set acme").exits(1);
    show("spv_acme_wrap")
        .exits(1)
        .says("did you mean SPV_ACME_warp");
}

#[test]
fn the_page_mentions_private_entries_only_if_it_has_any() {
    let project = Project::small();
    let is_mentioned = || {
        project
            .run("generate --overlay private --target html")
            .exits(0);
        project
            .read("generated/html/index.html")
            .contains(">with private entries<")
    };
    let published = entry(&mut project.json(CORE), "OpIAdd").clone();
    project.write_json("private/a.json", &json!({ "instructions": [published] }));
    assert!(!is_mentioned());
    let alias = json!({ "opname": "OpIAdd", "aliases": ["OpPlusACME"] });
    project.write_json("private/a.json", &json!({ "instructions": [alias] }));
    assert!(is_mentioned());
}

#[test]
fn a_kind_lists_what_takes_it_however_it_is_passed() {
    let project = Project::small();
    let kind =
        |name: &str| project.run(&format!("show {name} --format json")).json()["matches"][0].take();
    let takes = |name: &str, path: &str| items(&kind(name)["operand_of"]).contains(&json!(path));
    assert_eq!(
        [&kind("Scope")["id_kind"], &kind("IdScope")["value_kind"]],
        ["IdScope", "Scope"]
    );
    assert!(takes("Scope", "OpControlBarrier") && takes("Scope", "Decoration.UniformId"));
    // In a composite, and as an id that is labelled with the kind's name.
    assert!(takes("LiteralInteger", "OpSwitch") && takes("RayFlags", "OpTraceRayKHR"));
    assert!(takes("Dim", "OpTypeImage") && !takes("Dim", "OpTypeTensorLayoutNV"));
}

#[test]
fn a_version_lists_what_it_added_and_removed() {
    let project = Project::small();
    let version = project.run("show SPIR-V 1.4 --format json").exits(0).json()["matches"][0].take();
    let names = |groups: &serde_json::Value| {
        let entries = items(groups)
            .iter()
            .flat_map(|group| items(&group["entries"]));
        Vec::from_iter(entries.map(|entry| text(&entry["name"]).to_owned()))
    };
    assert_eq!(
        names(&version["removed"]),
        ["OpAtomicCompareExchangeWeak", "BufferBlock"]
    );
    let added = names(&version["added"]);
    assert!(added.contains(&"OpCopyLogical".into()) && !added.contains(&"OpSDot".into()));
    project
        .run("show 1.6")
        .exits(0)
        .prints("removed: instructions\n    OpLessOrGreater = 161");
    for query in ["1.99", "-1"] {
        project
            .run(&format!("show {query}"))
            .exits(1)
            .says("nothing matches");
    }
}

#[test]
fn the_mark_that_excludes_an_instruction_is_no_class() {
    let project = Project::small();
    project.edit(CORE, |core| {
        entry(core, "OpNop")["class"] = json!("@exclude")
    });
    assert!(!project.run("show OpNop").exits(0).out.contains("class"));
    let answer = project.run("show OpNop --format json").json();
    assert_eq!(answer["matches"][0]["class"], "@exclude");
}
