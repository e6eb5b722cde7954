//! `add`, `rename` and `reserve`: what they write, and that they leave all else alone.

use std::collections::BTreeMap;

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::specs::{SPEC, with_extension, with_specification};
use crate::support::*;

const ADD: &str = "add specs/SPV_ACME_widgets.asciidoc";

/// Each entry of a grammar, by its path.
pub fn entries(grammar: &Value) -> BTreeMap<String, Value> {
    let kinds = items(&grammar["operand_kinds"])
        .iter()
        .map(|kind| (format!("{}.", text(&kind["kind"])), &kind["enumerants"]));
    let tables = std::iter::once((String::new(), &grammar["instructions"])).chain(kinds);
    tables
        .flat_map(|(prefix, table)| {
            items(table)
                .iter()
                .map(move |entry| (format!("{prefix}{}", name(entry)), entry.clone()))
        })
        .collect()
}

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
            .all(|rule| rule.ends_with("-added") || rule == "block-place")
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
        .says("added 4 definitions");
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
        .exits(0)
        .says("left out: ForgottenACME is announced");
    assert_eq!(run.err.matches("is announced").count(), 1);
}

#[test]
fn a_new_kind_whose_title_says_id_is_added_once_and_filled() {
    let project = Project::small();
    let table =
        "|===\n2+| Gadget Scope <id> | Enabling Capabilities\n| 0 | *NearACME* | *Shader*\n|===\n";
    project.write("SPV_ACME_gadgets.asciidoc", table);
    project.run("add SPV_ACME_gadgets.asciidoc").exits(0);
    assert!(entries(&project.json(CORE)).contains_key("GadgetScope.NearACME"));
    project
        .run("add SPV_ACME_gadgets.asciidoc")
        .exits(0)
        .says("nothing to change");
}

#[test]
fn add_starts_the_grammar_of_a_new_set() {
    let project = Project::new();
    project.write(
        "NonSemantic.Acme.asciidoc",
        "|===\n3+|[[Note]]*Note* +\nA note.\n| 1 | '<id>' 'Text' | Optional '<id>', ...\n|===\n",
    );
    project
        .run("add NonSemantic.Acme.asciidoc")
        .exits(0)
        .says("imported as NonSemantic.Acme");
    let operands =
        json!([{ "kind": "IdRef", "name": "Text" }, { "kind": "IdRef", "quantifier": "*" }]);
    assert_eq!(
        project.json("registry/unified1/extinst.nonsemantic.acme.grammar.json"),
        json!({ "revision": 1, "instructions": [{ "opname": "Note", "opcode": 1, "operands": operands }] })
    );
}

#[test]
fn add_reads_a_sets_pairs_later_operands_and_counted_parameters() {
    let project = Project::new();
    let grammar = "registry/unified1/extinst.nonsemantic.acme.grammar.json";
    let step = json!({ "category": "ValueEnum", "kind": "AcmeStep", "enumerants": [] });
    project.write_json(
        grammar,
        &json!({ "revision": 1, "instructions": [], "operand_kinds": [step] }),
    );
    project.write(
        "NonSemantic.Acme.asciidoc",
        include_str!("../sets/NonSemantic.Acme.asciidoc"),
    );
    project.run("add NonSemantic.Acme.asciidoc").exits(0);
    let entries = entries(&project.json(grammar));
    let id = json!({ "kind": "IdRef" });
    assert_eq!(entries["AcmeStep.Slice"]["parameters"], json!([id, id]));
    assert!(entries["AcmeStep.Swap"].get("parameters").is_none());
    assert_eq!(
        entries["Table"]["operands"],
        json!([{ "kind": "PairIdRefIdRef", "quantifier": "*" }])
    );
    assert_eq!(
        entries["Note"]["operands"],
        json!([{ "kind": "IdRef", "name": "Text" }, { "kind": "IdRef", "name": "Text Colour", "quantifier": "?" }])
    );
    project
        .run("check --deny warnings --specs NonSemantic.Acme.asciidoc")
        .exits(0);
}

#[test]
fn add_follows_the_quotes_that_check_expects_of_a_mixed_file() {
    let project = Project::new();
    let grammar = "registry/unified1/extinst.acme.grammar.json";
    let plain = json!({ "kind": "IdRef", "name": "Plain" });
    let quoted = json!({ "kind": "IdRef", "name": "'Quoted'" });
    let old = json!({ "opname": "Old", "opcode": 0, "operands": [quoted] });
    let enumerants = json!([{ "enumerant": "Both", "value": 0, "parameters": [plain, plain] }]);
    let kind = json!({ "category": "ValueEnum", "kind": "Mode", "enumerants": enumerants });
    project.write_json(
        grammar,
        &json!({ "revision": 1, "instructions": [old], "operand_kinds": [kind] }),
    );
    project.write(
        "Acme.asciidoc",
        "|===\n2+|[[Note]]*Note* +\nA note.\n| 1 | '<id>' 'Text'\n|===\n",
    );
    project.run("add Acme.asciidoc").exits(0);
    assert_eq!(
        entries(&project.json(grammar))["Note"]["operands"][0]["name"],
        "Text"
    );
}

#[test]
fn an_edit_that_would_add_an_error_writes_nothing() {
    let project = with_specification();
    let (registry, sound) = (project.files("registry"), project.read(SPEC));
    project.replace(SPEC, "widgets. | *Shader*", "widgets. | *GadgetsACME*");
    project
        .run(ADD)
        .exits(1)
        .says("unknown-capability")
        .says("nothing is changed");
    project.run(&format!("{ADD} --into private")).exits(1);
    project.write(SPEC, sound.replace("| 3+ | 60034", "| 3+ | 128"));
    project
        .run(ADD)
        .exits(2)
        .says("the registry gives it to OpIAdd");
    project
        .run("rename OpIAdd OpFAdd")
        .exits(2)
        .says("is taken");
    project.run("rename OpIAdd IAdd").exits(1);
    project
        .run("reserve --vendor Acme --kind opcode --kind LoopControl --count 40")
        .exits(2)
        .says("no room");
    project
        .run("reserve --vendor Acme --registry builtin")
        .exits(2)
        .says("built-in");
    assert_same_files(&registry, &project.files("registry"));
    assert!(!project.path("private").exists());
}

#[test]
fn an_old_error_does_not_stop_an_edit_and_what_cannot_be_read_is_listed() {
    let project = with_specification();
    project.edit(CORE, |core| {
        entry(core, "Capability.Kernel")["capabilities"] = json!(["Nothing"])
    });
    project.replace(SPEC, "| 60036 |", "| TBD |");
    project
        .run(ADD)
        .exits(0)
        .says("left out: the value of `WidgetIndexACME` is `TBD`");
    assert_eq!(project.rules("check"), ["unknown-capability"]);
}

#[test]
fn a_dry_run_prints_the_patch_that_a_real_one_applies() {
    for command in [
        ADD,
        &format!("{ADD} --into private"),
        "rename Capability.Int64 Int64Bits",
        "reserve --vendor Acme",
    ] {
        let (dry, real) = (with_specification(), with_specification());
        let before = dry.files("");
        let patch = dry.run(&format!("{command} --dry-run")).exits(0).out;
        assert_same_files(&before, &dry.files(""));
        dry.write("patch", patch);
        dry.shell("git apply patch && rm patch").exits(0);
        real.run(command).exits(0);
        assert_same_files(&dry.files(""), &real.files(""));
    }
}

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

#[test]
fn reserve_shrinks_the_free_block_and_keeps_the_comments_round_it() {
    let project = Project::empty();
    project.copy_in(&repository("tests/reservations"), "xml");
    project.write(XML, project.read("xml/before.xml"));
    project.write(CORE, project.read("xml/core.json"));
    project.write(MANIFEST, "{}");
    project
        .run("reserve --vendor nv")
        .exits(0)
        .says("reserved NVIDIA's opcode block 4096..4159");
    project
        .run("reserve --vendor A&B --kind opcode --count 65")
        .exits(0)
        .says("4160..4287");
    project
        .run("reserve --vendor khronos --kind MemoryAccess --count 2")
        .exits(0);
    project
        .run("reserve --vendor Acme --tool acmec")
        .exits(0)
        .says("generator id 1");
    assert_eq!(project.read(XML), project.read("xml/after.xml"));
    project
        .run("reserve --vendor Acme --kind Opcode")
        .exits(2)
        .says("did you mean `opcode`");
    project
        .run("reserve --vendor Acme --kind opcode --tool acmec")
        .exits(2)
        .says("only a generator id");
}

/// Ways in which people and Khronos have saved the registry.
pub const LAYOUTS: [fn(&str) -> String; 6] = [
    str::to_owned,
    |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
    |text| text.replace("  ", "\t"),
    |text| {
        text.replace("},\n    {", "},{")
            .replace("\", \"name\"", "\",        \"name\"")
    },
    |text| serde_json::from_str::<Value>(text).map_or(text.to_owned(), |json| format!("{json:#}")),
    |text| {
        serde_json::from_str::<Value>(text).map_or(text.replace('\n', ""), |json| json.to_string())
    },
];

/// Runs random edits, and checks that each old byte is still there, in its order, but for a renamed word.
pub fn assert_edits_touch_nothing_else(project: &Project, core: &str, xml: &str, seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let parse =
        |text: &str| entries(&serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap());
    let original = project.read(core);
    let mut paths: Vec<String> = parse(&original).into_keys().collect();
    paths.retain(|path| path.starts_with("Op") || path.starts_with("Capability."));
    paths.retain(|path| path.ends_with(char::is_lowercase));
    let (mut renamed, mut commands) = (
        Vec::new(),
        vec![
            ADD.to_owned(),
            "reserve --vendor Acme --kind opcode --kind generator".to_owned(),
        ],
    );
    for _ in 0..3 {
        let path = paths.swap_remove(random.usize(..paths.len()));
        let new = format!("{}Zz", path.rsplit('.').next().unwrap());
        commands.push(format!("rename {path} {new}"));
        renamed.push(path);
    }
    random.shuffle(&mut commands);
    let old_xml = project.read(xml);
    for command in commands {
        project.run(&command).exits(0);
    }
    let edited = project.read(core);
    assert_eq!(
        without_additions(&edited.replace("Zz\"", "\""), &original),
        original,
        "seed {seed}"
    );
    // Twelve entries and three aliases need no more, and any reformatting would.
    assert!(edited.len() < original.len() + 9000);
    let (mut before, after) = (parse(&original), parse(&edited.replace("Zz\"", "\"")));
    before.retain(|path, entry| after[path] != *entry);
    assert!(
        before.keys().all(|path| renamed.contains(path)),
        "{before:?}"
    );
    assert_eq!(
        after.keys().filter(|path| path.ends_with("ACME")).count(),
        12
    );
    let is_uniform = |text: &str| {
        (
            text.contains('\n'),
            text.matches('\n').count() == text.matches("\r\n").count(),
            text.contains("\n "),
        )
    };
    assert_eq!(
        (is_uniform(&edited), is_uniform(&project.read(xml))),
        (is_uniform(&original), is_uniform(&old_xml))
    );
    let without_numbers = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    assert_eq!(
        without_additions(
            &without_numbers(&project.read(xml)),
            &without_numbers(&old_xml)
        ),
        without_numbers(&old_xml)
    );
}

/// The characters of `original` that `edited` has in the same order.
fn without_additions(edited: &str, original: &str) -> String {
    let mut rest = edited.chars();
    original
        .chars()
        .take_while(|wanted| rest.any(|c| c == *wanted))
        .collect()
}

#[test]
fn each_command_leaves_all_other_bytes_alone_in_any_layout() {
    for (seed, layout) in LAYOUTS.iter().enumerate() {
        let project = Project::small();
        project.copy_in(&repository("tests/specifications"), "specs");
        for path in [CORE, XML] {
            project.write(path, layout(&project.read(path)));
        }
        assert_edits_touch_nothing_else(&project, CORE, XML, seed as u64);
    }
}

#[test]
fn an_old_dialect_gets_quoted_names_and_repeated_entries() {
    let project = with_specification();
    project.write(CORE, project.read("registry/1.2/spirv.core.grammar.json"));
    project.edit(CORE, |core| {
        for instruction in list(&mut core["instructions"])
            .iter_mut()
            .filter(|entry| entry.get("operands").is_some())
        {
            for operand in list(&mut instruction["operands"])
                .iter_mut()
                .filter(|operand| operand.get("name").is_some())
            {
                operand["name"] = json!(format!("'{}'", text(&operand["name"])));
            }
        }
    });
    project.replace(SPEC, "2+^.^| FP Encoding", "2+^.^| Dim");
    project.run(ADD).exits(0);
    project
        .run("rename OpWidgetCountACME OpWidgetCountKHR")
        .exits(0);
    let entries = entries(&project.json(CORE));
    let (new, old) = (&entries["OpWidgetCountKHR"], &entries["OpWidgetCountACME"]);
    assert_eq!(
        (&new["opcode"], &new["operands"][2]["name"]),
        (&old["opcode"], &json!("'Widget'"))
    );
    assert!(new.get("aliases").is_none() && new.get("class").is_none());
}

#[test]
fn the_examples_in_help_and_in_the_docs_run() {
    let helps = ["add", "rename", "reserve"]
        .map(|command| Project::empty().run(&format!("{command} --help")).out);
    let pages = ["CONTRIBUTING.md", "docs/editing.md"]
        .map(|page| std::fs::read_to_string(repository(page)).unwrap());
    for text in helps.iter().chain(&pages) {
        let project = Project::new();
        project.copy_in(&repository("tests/specifications"), ".");
        project.commit_all();
        let commands = text.lines().filter_map(|line| {
            line.strip_prefix("  spvreg ")
                .or(line.strip_prefix("$ spvreg "))
        });
        let commands: Vec<&str> = commands.collect();
        assert!(!commands.is_empty());
        for command in commands {
            project.run(command).exits(0);
        }
    }
}

#[test]
fn what_reserve_takes_follows_the_conventions() {
    let project = Project::new();
    project.commit_all();
    project.run("reserve --vendor Acme --kind opcode --kind enumerant --kind generator --kind ImageOperands").exits(0);
    project.run("check --deny warnings").exits(0);
    project.run("diff git:HEAD --strict").exits(0);
}
