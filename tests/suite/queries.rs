//! `gaps`, `show`, `explain`, `completions` and `--version`.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::support::*;

#[test]
fn gaps_account_for_every_opcode() {
    let project = Project::new();
    let used: Vec<u64> = items(&project.json(CORE)["instructions"])
        .iter()
        .map(number)
        .collect();
    let space = &project
        .run("gaps --kind opcode --format json")
        .exits(0)
        .json()["spaces"][0];
    let mut taken = Vec::new();
    for block in items(&space["blocks"]) {
        let range =
            |run: &serde_json::Value| run["start"].as_u64().unwrap()..=run["end"].as_u64().unwrap();
        let is_open = |opcode: u64| {
            block["next_free"]
                .as_u64()
                .is_some_and(|next| opcode >= next)
        };
        let before = taken.len();
        taken.extend(range(block).filter(|&opcode| {
            !is_open(opcode)
                && !items(&block["holes"])
                    .iter()
                    .any(|hole| range(hole).contains(&opcode))
        }));
        assert_eq!(
            [&block["used"], &block["free"]],
            [
                taken.len() - before,
                range(block).count() - (taken.len() - before)
            ]
        );
    }
    assert_eq!(taken, used);
    let free = items(&space["blocks"]).last().unwrap()["start"]
        .as_u64()
        .unwrap();
    assert_eq!(
        space["next_free_block"],
        json!({ "start": free, "end": free + 63 })
    );
}

#[test]
fn gaps_answer_a_vendor() {
    let project = Project::new();
    project.reserve_for_acme();
    project.edit(CORE, |core| {
        insert(&mut core["instructions"], instruction("OpFirstACME", 4036))
    });
    project
        .run("gaps --vendor ACME --kind opcode")
        .exits(0)
        .prints("holes 4032..4035")
        .prints("next free number: 4037");
    project.edit(CORE, |core| {
        insert(&mut core["instructions"], instruction("OpLastACME", 4095))
    });
    project
        .run("gaps --vendor ACME --kind opcode")
        .exits(0)
        .prints("next free number: 4032");
    project
        .run("gaps --vendor arm --kind MemoryAccess")
        .exits(0)
        .prints("19..22");
    project
        .run("gaps --kind opencl.std.100")
        .exits(0)
        .prints("holes 111..140");
    project
        .run("gaps")
        .exits(0)
        .prints("opencl.std.100")
        .prints("generator id");
    assert_eq!(
        project.run("gaps --vendor NV").exits(0).out,
        project.run("gaps --vendor nvidia").out
    );
    project
        .run("gaps --vendor QCOM")
        .exits(0)
        .prints("Qualcomm");
    project
        .run("gaps --vendor Intle")
        .exits(2)
        .says("did you mean `Intel`?");
    project
        .run("gaps --kind Decorations")
        .exits(2)
        .says("did you mean `Decoration`?");
}

#[test]
fn show_finds_names_aliases_kinds_and_numbers() {
    let project = Project::new();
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
fn explain_completions_and_version() {
    let project = Project::new();
    project.run("explain").exits(0).prints("duplicate-opcode");
    project
        .run("explain order")
        .exits(0)
        .prints("Bad, in")
        .prints("Good:");
    project
        .run("explain ordr")
        .exits(2)
        .says("did you mean `order`?");
    project
        .run("completions zsh")
        .exits(0)
        .prints("--crate-name");
    project
        .run("--version")
        .exits(0)
        .prints(text(&project.json(MANIFEST)["release"]));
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
