//! `add` of an extension.

use std::collections::BTreeMap;

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::{ADD, entries};
use crate::specs::{SPEC, with_extension, with_specification};
use crate::support::*;

fn expected_widgets(project: &Project) -> BTreeMap<String, Value> {
    entries(&project.json("specs/widgets.json"))
}

#[test]
fn add_inserts_an_extension_once_and_lists_its_guesses() {
    let project = with_specification();
    project.commit_all();
    project
        .run(ADD)
        .exits(0)
        .says("guessed: OpWidgetLoadACME is in the class Memory")
        .says("guessed: this table is a new kind WidgetOperands, a BitEnum")
        .says("guessed: ACME's opcode block 60032..60095");
    let mut added = entries(&project.json(CORE));
    added.retain(|path, _| path.ends_with("ACME"));
    assert_eq!(added, expected_widgets(&project));
    project
        .run("check --deny warnings --specs specs")
        .exits(0)
        .says("no findings");
    // The invented extension's block is far from the lowest free one.
    assert!(
        project
            .rules("diff git:HEAD --strict")
            .iter()
            .all(|rule| rule.ends_with("-added")
                || ["block-place", "contact-missing"].contains(&rule.as_str()))
    );
    let written = project.files("registry");
    project.run(ADD).exits(0).says("nothing to change");
    assert_same_files(&written, &project.files("registry"));
}

#[test]
fn add_into_an_overlay_leaves_the_registry_alone_and_follows_the_draft() {
    let project = with_specification();
    let (registry, complete) = (project.files("registry"), project.read(SPEC));
    let enumerants = complete
        .lines()
        .take_while(|line| *line != "=== Instructions");
    let enumerants: Vec<&str> = enumerants
        .filter(|line| !line.contains("OpTypeWidget") && !line.contains("OpWidget"))
        .collect();
    project.write(SPEC, enumerants.join("\n"));
    project.run(&format!("{ADD} --into drafts/new")).exits(0);
    project.write(SPEC, complete);
    project
        .run(&format!("{ADD} --into drafts/new"))
        .exits(0)
        .says("added 6 definitions");
    assert_eq!(
        entries(&project.json("drafts/new/SPV_ACME_widgets.json")),
        expected_widgets(&project)
    );
    project
        .run(&format!("{ADD} --into ./drafts/new/"))
        .exits(0)
        .says("nothing to change");
    project
        .run("generate --overlay drafts/new --out out --target c")
        .exits(0);
    assert!(
        project
            .read("out/include/spirv/unified1/spirv.h")
            .contains("SpvOpWidgetLoadACME = 60033,")
    );
    assert_same_files(&registry, &project.files("registry"));
    project
        .run(&format!("{ADD} --registry builtin --into other/acme.json"))
        .exits(0);
    assert_eq!(
        entries(&project.json("other/acme.json")),
        expected_widgets(&project)
    );
}

#[test]
fn add_promotes_a_name_and_lets_a_new_capability_enable_an_old_entry() {
    let project = with_specification();
    project.run(ADD).exits(0);
    let promoted = project
        .read(SPEC)
        .replace("SPV_ACME", "SPV_KHR")
        .replace("OpWidgetJoinACME", "OpWidgetJoinKHR");
    let promoted = promoted
        .replace("// A row", "| 60039 | *JoinKHR* |\n//")
        .replace(
            "Joins widgets.\n|Capability:",
            "Joins widgets.\n|Capability: *JoinKHR*",
        );
    project.write("specs/SPV_KHR_widgets.asciidoc", promoted);
    project.run("add specs/SPV_KHR_widgets.asciidoc").exits(0);
    let entries = entries(&project.json(CORE));
    assert_eq!(
        entries["OpWidgetJoinKHR"]["aliases"],
        json!(["OpWidgetJoinACME"])
    );
    assert_eq!(
        entries["OpWidgetJoinKHR"]["capabilities"],
        json!(["WidgetsACME", "JoinKHR"])
    );
    assert_eq!(
        entries["Capability.WidgetsACME"]["extensions"],
        json!(["SPV_ACME_widgets", "SPV_KHR_widgets"])
    );
}

#[test]
fn add_lists_a_name_that_is_announced_and_never_defined() {
    let project = with_specification();
    let announcement = "\n== New Decorations\n\n----\nWidgetLabelACME\nForgottenACME\n----\n";
    project.write(SPEC, project.read(SPEC) + announcement);
    let run = project
        .run(ADD)
        .exits(1)
        .says("left out: ForgottenACME is announced");
    assert_eq!(run.err.matches("is announced").count(), 1);
}

#[test]
fn a_kind_that_no_operand_takes_is_added_on_request_and_once() {
    let project = Project::small();
    let table =
        "|===\n2+| Gadget Scope <id> | Enabling Capabilities\n| 0 | *NearACME* | *Shader*\n|===\n";
    project.write("SPV_ACME_gadgets.asciidoc", table);
    project
        .run("add SPV_ACME_gadgets.asciidoc")
        .exits(0)
        .says("`--kind GadgetScope` adds it");
    project
        .run("add SPV_ACME_gadgets.asciidoc --kind Scopes")
        .exits(2)
        .says("not the title of a table");
    assert!(!project.read(CORE).contains("GadgetScope"));
    project
        .run("add SPV_ACME_gadgets.asciidoc --kind GadgetScope")
        .exits(0);
    assert!(entries(&project.json(CORE)).contains_key("GadgetScope.NearACME"));
    project
        .run("add SPV_ACME_gadgets.asciidoc")
        .exits(0)
        .says("nothing to change");
}

#[test]
fn add_into_refuses_what_is_no_overlay() {
    let project = with_specification();
    let before = project.files("");
    for into in [
        "registry",
        "./registry/unified1",
        "registry/unified1/acme.json",
        "registry/1.3/new",
        "specs/../registry/",
        "d/registry.json",
        "d/extinst.acme.grammar.json",
        "d/spir-v.xml",
        SPEC,
    ] {
        project
            .run(&format!("{ADD} --into {into}"))
            .exits(2)
            .says("--into");
    }
    assert_same_files(&before, &project.files(""));
}

#[test]
fn a_public_entry_may_not_need_an_overlay() {
    let project = with_extension();
    let table =
        "|===\n2+| BuiltIn | Enabling Capabilities\n| 4040 | *KnobACME* | *WidgetsACME*\n|===\n";
    project.write("SPV_ACME_knobs.adoc", table);
    let before = project.files("");
    project
        .run("add SPV_ACME_knobs.adoc --overlay private")
        .exits(2)
        .says("with --into");
    assert_same_files(&before, &project.files(""));
    project
        .run("add SPV_ACME_knobs.adoc --into private")
        .exits(0);
}

#[test]
fn the_title_names_an_extension_and_nothing_else_may_have_to() {
    let project = with_specification();
    project.replace(SPEC, "== Name Strings\n\nSPV_ACME_widgets", "");
    project.write(
        "specs/s.adoc",
        project
            .read(SPEC)
            .replace("= SPV_ACME_widgets", "= Widgets"),
    );
    project
        .run("add specs/s.adoc")
        .exits(2)
        .says("is no extension's name");
    project.write("specs/s.adoc", project.read(SPEC));
    project
        .run("add specs/s.adoc")
        .exits(0)
        .says("added 12 definitions of SPV_ACME_widgets");
}

#[test]
fn several_specifications_are_added_in_any_order() {
    let project = with_specification();
    let tables = "|===\n2+| Capability | Implicitly Declares\n| 60040 | *KnobsACME* | *WidgetsACME*\n|===\n\n\
        |===\n2+| Widget Operands | Enabling Capabilities\n| 0x4 | *KnurledACME* | *KnobsACME*\n|===\n";
    project.write(
        "SPV_ACME_knobs.adoc",
        format!("This requires SPV_ACME_widgets.\n\n{tables}"),
    );
    project
        .run(&format!("add SPV_ACME_knobs.adoc {SPEC}"))
        .exits(0);
    assert!(entries(&project.json(CORE)).contains_key("WidgetOperands.KnurledACME"));
    project.run("check --deny warnings").exits(0);
}

#[test]
fn add_records_the_facts_that_the_text_states() {
    let project = Project::small();
    let table = "|===\n2+| Dim | Enabling Capabilities\n| 4040 | *RingACME* | *Shader*\n|===\n";
    project.write(
        "SPV_ACME_rings.adoc",
        format!("== Dependencies\n\nThis extension requires SPIR-V 1.4.\n\n{table}"),
    );
    let (before, expected) = (
        project.files("registry"),
        json!({ "version": "1.4", "shown_by": "Dim.RingACME" }),
    );
    let recorded = |file: &str| project.json(file)["extensions"]["SPV_ACME_rings"].clone();
    project
        .run("add SPV_ACME_rings.adoc --into private")
        .exits(0);
    assert_eq!(recorded("private/registry.d/SPV_ACME_rings.json"), expected);
    assert_same_files(&before, &project.files("registry"));

    project.run("add SPV_ACME_rings.adoc").exits(0);
    let part = "registry/registry.d/SPV_ACME_rings.json";
    assert_eq!(
        [FACTS, MANIFEST, part].map(recorded),
        [Value::Null, Value::Null, expected.clone()]
    );
    // An import of the registry keeps the facts.
    project.run("import registry --out copy").exits(0);
    assert_eq!(recorded("copy/registry.d/SPV_ACME_rings.json"), expected);
    project.replace("SPV_ACME_rings.adoc", "1.4", "1.5");
    project
        .run("add SPV_ACME_rings.adoc")
        .exits(0)
        .says("spec-version");
    project.run("add SPV_ACME_rings.adoc --update").exits(0);
    assert_eq!(recorded(part)["version"], "1.5");

    // Facts that were moved are updated where they now stand.
    project.edit(FACTS, |facts| {
        facts["extensions"]["SPV_ACME_rings"] = expected.clone()
    });
    project.remove(part);
    project.run("add SPV_ACME_rings.adoc --update").exits(0);
    assert_eq!(recorded(FACTS)["version"], "1.5");
    assert!(!project.path(part).exists());

    project.remove(FACTS);
    project.write(CORE, &before["unified1/spirv.core.grammar.json"]);
    project.replace(
        "SPV_ACME_rings.adoc",
        "requires SPIR-V 1.5",
        "is written against SPIR-V 1.5",
    );
    project.run("add SPV_ACME_rings.adoc").exits(0);
    assert_eq!(recorded(part), json!({ "shown_by": "Dim.RingACME" }));
}

#[test]
fn a_class_makes_a_predicate_true_only_by_a_whole_word_of_the_name() {
    let project = Project::whole();
    let cases = [
        ("Changes", "OpSpinACME", "Reserved"),
        ("Changes", "OpLoopTwiceACME", "Reserved"),
        ("Changes", "OpTypefaceACME", "Reserved"),
        ("Control-Flow Instructions", "OpLeapACME", "Reserved"),
        ("Changes", "OpSpecConstantGearACME", "Constant-Creation"),
        ("Changes", "OpImageBlurACME", "Image"),
        (
            "Annotation Instructions",
            "OpGearDecorateACME",
            "Annotation",
        ),
    ];
    let tables = cases
        .iter()
        .zip(4041..)
        .map(|((section, name, _), opcode)| {
            format!("== {section}\n\n|===\n2+| *{name}* +\nProse.\n| 1 | {opcode}\n|===\n\n")
        });
    project.write("SPV_ACME_gears.adoc", String::from_iter(tables));
    project.run("add SPV_ACME_gears.adoc").exits(0);
    let entries = entries(&project.json(CORE));
    for (_, name, class) in cases {
        assert_eq!(entries[name]["class"], class, "{name}");
    }
}

#[test]
fn a_second_run_makes_the_reservation_that_the_first_did_not_write() {
    let (project, add) = (with_specification(), format!("{ADD} --into private"));
    project.run(&add).exits(0);
    let whole = project.files("private");
    project.remove("private/spir-v.xml");
    project.run(&add).exits(0);
    assert_same_files(&whole, &project.files("private"));
    project.remove("private/SPV_ACME_widgets.json");
    project.run(&add).exits(0);
    assert_same_files(&whole, &project.files("private"));
}

#[test]
fn an_entry_with_two_numbers_gets_that_of_its_token_and_fails_the_run() {
    let project = Project::small();
    let table = "|===\n2+| *OpTickACME*\n| 1 | 7001\n|===\n";
    project.write(
        "SPV_ACME_ticks.adoc",
        format!("OpTickACME = 7002\n\n{table}"),
    );
    project
        .run("add SPV_ACME_ticks.adoc")
        .exits(1)
        .says("contradiction: the number of OpTickACME is 7002, though here it is 7001");
    assert_eq!(entries(&project.json(CORE))["OpTickACME"]["opcode"], 7002);
}
