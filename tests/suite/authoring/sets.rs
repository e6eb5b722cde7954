//! `add` of an extended instruction set.

use pretty_assertions::assert_eq;
use serde_json::json;

use super::entries;
use crate::support::*;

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
        .says("NonSemantic.Acme is a guess");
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
        include_str!("../../sets/NonSemantic.Acme.asciidoc"),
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
    let rules = project.rules("check --specs NonSemantic.Acme.asciidoc");
    assert_eq!(rules, ["guessed-import"]);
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

const ROLL: &str = "registry/unified1/extinst.nonsemantic.roll.grammar.json";

/// The specification of a rolling set, with a first instruction that has `operands` and then `more`.
fn rolling_text(revision: u32, operands: &str, more: &str) -> String {
    format!(
        "== Notice\n\nCopyright (c) 2026 Acme Ltd.\n\n== Version\n\n|===\n| Revision | {revision}\n|===\n\n\
        Use *OpExtInstImport*\n\"NonSemantic.Roll.'<ver>'\".\n\n|===\n2+|[[Note]]*Note* +\nA note.\n| 1 | {operands}\n|===\n\n{more}"
    )
}

const MARK: &str = "|===\n|[[Mark]]*Mark* +\nA mark.\n| 2\n|===\n";

fn with_rolling_set() -> Project {
    let project = Project::small();
    project.write("s.adoc", rolling_text(1, "<id> Text", ""));
    project
        .run("add s.adoc")
        .exits(0)
        .says("recorded `import` of nonsemantic.roll as NonSemantic.Roll.{version}");
    project.edit(FACTS, |facts| {
        facts["sets"]["nonsemantic.roll"]["rolling"] = json!({ "first": 1 })
    });
    project
}

#[test]
fn a_new_set_has_the_copyright_holder_and_the_import_string_of_its_specification() {
    let project = with_rolling_set();
    project.run("generate --target c --out out").exits(0);
    let header = project.read("out/include/spirv/unified1/NonSemanticRoll.h");
    assert!(header.contains("2026 Acme Ltd.") && !header.contains("Khronos Group"));
    project.write("NonSemantic.Plain.adoc", MARK);
    project
        .run("add NonSemantic.Plain.adoc")
        .exits(0)
        .says("guessed: the set's header has core's copyright");
}

#[test]
fn a_rolling_set_that_grows_gets_a_new_version_and_a_record() {
    let project = with_rolling_set();
    project.commit_all();
    let operands = "<id> Text | Optional <id> Colour";
    project.write("s.adoc", rolling_text(1, operands, ""));
    project
        .run("add s.adoc --update")
        .exits(0)
        .says("is at version 2, as 1 cannot grow");
    project.write("s.adoc", rolling_text(5, operands, MARK));
    project.run("add s.adoc").exits(0).says("from 2 to 5");
    project
        .run("add s.adoc --update")
        .exits(0)
        .says("nothing to change");
    assert_eq!(project.json(ROLL)["revision"], 5);
    let facts = project.json("registry/registry.d/nonsemantic.roll.json");
    let record = &facts["sets"]["nonsemantic.roll"]["rolling"];
    assert_eq!(record["added"], json!({ "2": ["Note#2"], "5": ["Mark"] }));
    project.run("diff git:HEAD --strict").exits(0);
}

#[test]
fn a_frozen_copy_does_not_change() {
    let project = with_rolling_set();
    project.write(&ROLL.replace("roll", "roll.1"), project.read(ROLL));
    project.remove(ROLL);
    project.write("s.adoc", rolling_text(2, "<id> Text", MARK));
    let before = project.files("");
    project
        .run("add s.adoc")
        .exits(2)
        .says("is the frozen copy of version 1");
    assert_same_files(&before, &project.files(""));
}

const TRACE: &str =
    r#"{ "revision" : 1, "instructions" : [ { "opname" : "Mark", "opcode" : 2 } ] }"#;

/// A Khronos tree with a set that the facts lack, and a header for it.
fn tree_with_header(name: &str, header: &str) -> Project {
    let (project, source) = (Project::empty(), Project::small());
    let folder = "include/spirv/unified1";
    project.write(
        &format!("{folder}/spirv.core.grammar.json"),
        source.read(CORE),
    );
    project.write("include/spirv/spir-v.xml", source.read(XML));
    project.write(
        &format!("{folder}/extinst.nonsemantic.acmetrace.grammar.json"),
        TRACE,
    );
    project.write(&format!("{folder}/{name}"), header);
    project
}

#[test]
fn a_set_that_the_facts_lack_has_the_names_of_the_trees_header() {
    let header = "// A notice.\n#ifndef TRACE_H\n#define TRACE_H\nenum TraceInstructions { TraceMark = 2 };\n#endif\n";
    for (name, import) in [
        ("NonSemanticAcmeTrace.h", "NonSemantic.AcmeTrace"),
        ("Tracing.h", "NonSemantic.Acmetrace"),
    ] {
        let project = tree_with_header(name, header);
        let assert_names = |out: &str| {
            project
                .run(&format!("generate --target c --out {out}"))
                .exits(0);
            let ours = project.read(&format!("{out}/include/spirv/unified1/{name}"));
            assert!(ours.contains("#ifndef TRACE_H") && ours.contains(" TraceMark = 2,"));
        };
        assert_names("out");
        project
            .run("check --deny warnings")
            .exits(1)
            .prints(&format!("{import} is a guess"));
        let facts = json!({ "import": "NonSemantic.AcmeTrace.{version}" });
        project.write_json(
            "registry.json",
            &json!({ "sets": { "nonsemantic.acmetrace": facts } }),
        );
        project.run("check --deny warnings").exits(0);
        assert_names("stated");
        project.run("import . --out registry").exits(0);
        assert!(project.read(MANIFEST).contains(name));
        assert_names("imported");
    }
}

#[test]
fn a_header_in_another_style_is_a_finding() {
    let project = tree_with_header(
        "trace.h",
        "enum Trace { TraceBad, TraceMark = 2, TraceCount };",
    );
    assert!(
        project
            .rules("check")
            .contains(&"irregular-header".to_owned())
    );
}

#[test]
fn a_new_sets_header_has_the_capitals_of_its_import_string() {
    let project = Project::small();
    project.write(
        "s.adoc",
        format!("Use OpExtInstImport \"NonSemantic.AcmeTrace\".\n\n{MARK}"),
    );
    let run = project.run("add s.adoc").exits(0);
    assert!(!run.err.contains("guessed-import"));
    project.run("generate --target c --out out").exits(0);
    let header = project.read("out/include/spirv/unified1/NonSemanticAcmeTrace.h");
    assert!(header.contains("NonSemanticAcmeTraceMark = 2"));
}

#[test]
fn an_extension_is_held_against_the_set_that_it_adds_to() {
    let project = Project::small();
    let grammar = "registry/unified1/extinst.acme.notes.grammar.json";
    project.write(grammar, TRACE);
    let write = |set: &str, operands: &str| {
        let heading = format!("== Modifications to the {set} Extended Instruction Set");
        let words = format!("7 | 12 | <id> Result Type | Result <id> | <id> Set | 3 | {operands}");
        let table = format!("|===\n8+| *PlaceACME* +\nNames a place.\n| {words}\n|===");
        project.write("SPV_ACME_places.adoc", format!("{heading}\n\n{table}\n"));
    };
    let before = project.files("registry");
    write("Acme.Unknown", "<id> Owner | Literal Row");
    project
        .run("add SPV_ACME_places.adoc")
        .exits(1)
        .says("names no set");
    assert_same_files(&before, &project.files("registry"));

    write("Acme.Notes", "<id> Owner | Literal Row");
    project.run("add SPV_ACME_places.adoc").exits(0);
    assert!(entries(&project.json(grammar)).contains_key("PlaceACME"));
    write("Acme.Notes", "Literal Number Row | <id> Owner");
    assert_eq!(
        crate::specs::summary(&project, "check --specs SPV_ACME_places.adoc"),
        ["spec-operands acme.notes/PlaceACME"]
    );
}

#[test]
fn a_version_outside_a_rolling_set_is_refused() {
    let project = Project::new();
    let before = project.files("registry");
    for front in [
        "Use OpExtInstImport \"NonSemantic.Shader.DebugInfo.200\".",
        "Use OpExtInstImport \"NonSemantic.Shader.DebugInfo.<ver>\".\n\n== Version\n\n|===\n| Revision | 200\n|===",
    ] {
        project.write("s.adoc", format!("{front}\n\n{}", MARK.replace('2', "150")));
        project
            .run("add s.adoc")
            .exits(2)
            .says("the facts put outside");
    }
    assert_same_files(&before, &project.files("registry"));
}
