//! The forms in which specifications define things, each read by `add` and then by `check --specs`.

use std::collections::BTreeMap;

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::{small_registry, summary};
use crate::authoring::entries;
use crate::support::*;

const FILE: &str = "SPV_ACME_gears.adoc";
const CAPABILITY: &str =
    "|===\n2+| Capability | Implicitly Declares\n| 4040 | *GearsACME* | *Shader*\n|===\n\n";
const RESULTS: &str = "<id> Result Type | Result <id>";

/// The extension has a capability, and then `body`.
struct Case(Project);

impl Case {
    fn new(body: &str) -> Self {
        let case = Self(small_registry());
        case.write(body);
        case
    }

    fn write(&self, body: &str) {
        self.0.write(FILE, format!("{CAPABILITY}{body}\n"));
    }

    fn add(&self) -> Run {
        self.0.run(&format!("add {FILE}"))
    }

    /// Those that `add` has written, but for the capability.
    fn added(&self) -> BTreeMap<String, Value> {
        let mut added = entries(&self.0.json(CORE));
        added.retain(|path, _| path.ends_with("ACME") && path != "Capability.GearsACME");
        added
    }

    fn findings(&self) -> Vec<String> {
        summary(&self.0, &format!("check --specs {FILE}"))
    }

    fn coverage(&self, path: &str) -> Value {
        let report = self
            .0
            .run(&format!("check --specs {FILE} --format json"))
            .json();
        let entries = items(&report["coverage"]["specifications"][0]["entries"]);
        entries
            .iter()
            .find(|entry| entry["entry"] == path)
            .unwrap()
            .clone()
    }
}

fn kinds(entry: &Value) -> Vec<&str> {
    let operands = items(&entry[keys(entry)[2]]).iter();
    operands.map(|operand| text(&operand["kind"])).collect()
}

#[test]
fn the_words_of_an_instruction_are_found_wherever_they_stand() {
    let words = format!("5 | 4041 | {RESULTS} | <id> Scope Execution | <Literal> Teeth");
    let title = "*OpMeshACME* +\nMeshes two gears.";
    let nested = words.replace('|', "!");
    let forms = [
        format!("|===\n5+| {title} | *GearsACME*\n| {words}\n|==="),
        format!("|===\n6+| {title}\n| {words}\n|==="),
        format!(
            "[cols=a]\n|===\n| {title}\n\n!===\n! 1 ! 2\n! 3 ! 4\n!===\n\n!===\n! {nested}\n!===\n|==="
        ),
        format!("=== OpMeshACME\n\n|===\n| {words}\n|==="),
        format!("=== OpMeshACME\n\n----\n{words}\n----"),
        format!("OpMeshACME = 4041\n\n== Words\n\n|===\n| {words}\n|==="),
        format!("|===\n| {title}\n|===\n\n|===\n| {words}\n|==="),
    ];
    let case = Case::new("");
    let core = case.0.read(CORE);
    for (index, form) in forms.iter().enumerate() {
        case.0.write(CORE, &core);
        case.write(form);
        let run = case.add().exits(0);
        let entry = &case.added()["OpMeshACME"];
        assert_eq!(
            (&entry["opcode"], kinds(entry), &entry["capabilities"]),
            (
                &json!(4041),
                vec!["IdResultType", "IdResult", "IdScope", "LiteralInteger"],
                &json!(["GearsACME"])
            ),
            "{form}"
        );
        // Only the first form states the capability.
        assert_eq!(
            run.err.contains("needs the capability GearsACME"),
            index > 0
        );
    }
    assert_eq!(case.findings(), [""; 0]);
    let coverage =
        json!({ "entry": "OpMeshACME", "number": true, "operands": true, "capabilities": false });
    assert_eq!(case.coverage("OpMeshACME"), coverage);
    for (old, new) in [
        ("Scope Execution", "Memory Semantics Semantics"),
        ("<Literal>", "<ID>"),
    ] {
        case.write(&forms[0].replace(old, new));
        assert_eq!(case.findings(), ["spec-operands OpMeshACME"]);
    }
}

#[test]
fn a_cell_that_names_no_capability_is_no_disagreement() {
    for cell in ["", "As the overview says", "SPV_ACME_gears"] {
        let case = Case::new(&format!(
            "|===\n2+| BuiltIn | Enabling Capabilities\n| 4041 | *ToothACME* | {cell}\n|==="
        ));
        case.add()
            .exits(0)
            .says("needs the capability GearsACME, as no table names one");
        assert_eq!(case.findings(), [""; 0]);
        assert_eq!(case.coverage("BuiltIn.ToothACME")["capabilities"], false);
    }
}

#[test]
fn what_cannot_be_read_is_not_written_and_fails_the_run() {
    let row = |rows: &str| format!("|===\n2+| BuiltIn | Enabling Capabilities\n{rows}\n|===");
    let case = Case::new("");
    for (body, words) in [
        ("OpMeshACME = 4041".to_owned(), "gives its operands"),
        (
            row("| 4041 | *ToothACME* | {unset}"),
            "an attribute that is not set",
        ),
        (
            format!("|===\n4+| *OpMéshACME* +\nMeshes.\n| 3 | 4041 | {RESULTS}\n|==="),
            "which is no name",
        ),
        (
            row("| 4041 | *ToothACME* | *CogsACME*"),
            "no capability that is known",
        ),
        (
            row("| 4041 | *ToothACME* |\n| 4041 | *GapACME* |"),
            "shares its number",
        ),
        (
            row("| 4041 | *ToothACME* |\n| low | *GapACME* |\n| high | *RimACME* |"),
            "2 of this table's 3 rows",
        ),
        (
            ",===\n4041,ToothACME\n,===".to_owned(),
            "this table is not read",
        ),
        (
            "ifeval::[{teeth} > 3]\nToothACME = 4041\nendif::[]".to_owned(),
            "this condition",
        ),
        (
            "| 4041 | *ToothACME* |\n|---|---|".to_owned(),
            "in Markdown",
        ),
        (
            "+---+---+\n| 4041 | *ToothACME* |\n+---+---+".to_owned(),
            "in Markdown or",
        ),
        (
            "|===\n| OpMeshACME | 4,041\n|===".to_owned(),
            "which is no number",
        ),
        ("++++\n<table></table>\n++++".to_owned(), "in HTML"),
        (
            row("| 4041 | *ToothACME* |").replace("|===", " |==="),
            "is indented",
        ),
    ] {
        case.write(&body);
        case.add().exits(1).says(words);
        assert_eq!(case.added(), BTreeMap::new(), "{body}");
    }
    assert!(case.0.read(CORE).contains("GearsACME"));
}

#[test]
fn a_table_is_a_kind_only_if_an_operand_takes_it() {
    let tables = "== Handy Values\n\n|===\n| | Ratios | Enabling Capabilities\n| 0 | LOW_ACME | GearsACME\n| (1<<2) | HIGH_ACME | GearsACME\n|===\n\n\
        |===\n| | Oils | Enabling Capabilities\n| 0 | THIN_ACME | GearsACME\n|===\n\n\
        |===\n3+| Grid | Enabling Capabilities\n| | coarse | fine |\n| 1 | 2x2 | 4x4 | GearsACME\n| 1 | (none) | 8x8 | GearsACME\n|===\n\n";
    let shift = |operand: &str| {
        format!("{tables}|===\n3+| *OpShiftACME* +\nShifts.\n| 2 | 4041 | {operand}\n|===")
    };
    let case = Case::new(&shift("<id> Ratio"));
    case.add().exits(0).says("this table is no kind");
    assert_eq!(Vec::from_iter(case.added().keys()), ["OpShiftACME"]);
    assert_eq!(case.findings(), [""; 0]);

    let case = Case::new(&shift("Ratio"));
    case.add().exits(0).says("a new kind Ratios");
    let added = case.added();
    assert_eq!(
        Vec::from_iter(added.keys()),
        ["OpShiftACME", "Ratios.HIGH_ACME", "Ratios.LOW_ACME"]
    );
    assert_eq!(kinds(&added["OpShiftACME"]), ["Ratios"]);
}

#[test]
fn a_dropped_suffix_is_no_promotion() {
    let table = |name: &str| format!("|===\n2+| *{name}* +\nStops.\n| 1 | 4041\n|===");
    let case = Case::new(&table("OpStopACME"));
    case.add().exits(0);
    let core = case.0.read(CORE);
    case.write(&table("OpStop"));
    case.0
        .run(&format!("add --update {FILE}"))
        .exits(0)
        .says("leaves the suffix off OpStopACME");
    assert_eq!(case.0.read(CORE), core);
    assert_eq!(
        case.0.findings(&format!("check --specs {FILE}"))[0]["file"],
        FILE
    );
    Case::new(&table("OpStop"))
        .add()
        .exits(0)
        .says("lacks the suffix ACME");
}

#[test]
fn tokens_and_second_names_belong_to_their_rows() {
    let case = Case::new(
        "|===\n2+| Capability | Implicitly Declares\n| 4040 | *CogsACME* +\nAlias of *GearsACME*. | *Shader*\n|===\n\n\
        |===\n| BuiltIn | Enabling Capabilities\n| *ToothACME* | GearsACME\n|===\n\n\
        == Token Numbers\n\n|===\n| BuiltInToothACME | 4041\n| GearsAcme | 4040\n|===",
    );
    case.add().exits(0);
    assert_eq!(
        entries(&case.0.json(CORE))["Capability.GearsACME"]["aliases"],
        json!(["CogsACME"])
    );
    assert_eq!(Vec::from_iter(case.added().keys()), ["BuiltIn.ToothACME"]);
    assert_eq!(case.findings(), ["spec-name Capability.GearsACME"]);
}

#[test]
fn a_quoted_row_defines_nothing() {
    let case = Case::new("");
    case.add().exits(0);
    let core = case.0.read(CORE);
    for quoting in ["SPV_ACME_clocks", "SPV_KHR_clocks"] {
        let file = format!("{quoting}.adoc");
        case.0
            .write(&file, format!("As in SPV_ACME_gears:\n\n{CAPABILITY}"));
        case.0.run(&format!("add --update {file}")).exits(0);
        assert_eq!(summary(&case.0, &format!("check --specs {file}")), [""; 0]);
    }
    assert_eq!(case.0.read(CORE), core);
}

#[test]
fn operands_in_a_description_are_guessed_and_listed_as_not_compared() {
    let bit = |description: &str| {
        format!(
            "|===\n2+| Loop Control | Enabling Capabilities\n| 0x200 | *TurnsACME* +\n{description} | GearsACME\n|==="
        )
    };
    let case = Case::new(&bit("Takes two integer literal operands."));
    case.add().exits(0).says("by its description");
    assert_eq!(
        kinds(&case.added()["LoopControl.TurnsACME"]),
        ["LiteralInteger"; 2]
    );
    assert_eq!(case.coverage("LoopControl.TurnsACME")["operands"], false);
    case.write(&bit("Turns once."));
    assert_eq!(case.findings(), ["spec-operands LoopControl.TurnsACME"]);
    case.0
        .run(&format!("add --update {FILE}"))
        .exits(1)
        .says("has no column for them");
}

#[test]
fn an_earlier_name_of_the_extension_is_no_other_source() {
    let case = Case::new("");
    case.add().exits(0);
    for (other, expected) in [
        (
            "SPV_NV_gears",
            &["spec-capabilities Capability.GearsACME"][..],
        ),
        ("SPV_NV_cogs", &[]),
    ] {
        case.0.edit(CORE, |core| {
            let gears = entry(core, "Capability.GearsACME");
            gears["extensions"] = json!(["SPV_ACME_gears", other]);
            gears["capabilities"] = json!(["Shader", "Int64"]);
        });
        assert_eq!(case.findings(), expected);
    }
    assert_eq!(case.coverage("Capability.GearsACME")["capabilities"], false);
}

#[test]
fn a_table_of_constants_is_not_taken_for_the_kind_whose_rows_it_repeats() {
    let rows = "| 4041 | *ToothACME* | GearsACME\n| 4042 | *GapACME* | GearsACME\n";
    let case = Case::new(&format!(
        "|===\n2+| BuiltIn | Enabling Capabilities\n{rows}|===\n\n\
        |===\n2+| Parts | Enabling Capabilities\n{rows}| 4043 | *RimACME* | GearsACME\n|==="
    ));
    case.add().exits(0);
    case.add().exits(0).says("nothing to change");
    assert_eq!(
        Vec::from_iter(case.added().keys()),
        ["BuiltIn.GapACME", "BuiltIn.ToothACME"]
    );
}

#[test]
fn a_number_that_cannot_be_read_fails_add_and_review() {
    for opcode in ["4041 (provisional)", "4,041", "404l"] {
        let case = Case::new(&format!(
            "|===\n2+| *OpMeshACME* +\nMeshes.\n| 1 | {opcode}\n|==="
        ));
        case.0.commit_all();
        case.add().exits(1).says("which is no number");
        let review = case.0.run(&format!("review HEAD --specs {FILE}")).exits(1);
        review
            .prints("error[spec-unread]")
            .says("could not be read in SPV_ACME_gears");
    }
}

#[test]
fn the_word_count_and_the_prose_decide_what_a_literal_is() {
    let case = Case::new("");
    let core = case.0.read(CORE);
    for (count, prose, kind) in [
        ("2", "Tags.", Some("LiteralInteger")),
        ("2", "'Text' is a 32-bit float.", Some("LiteralFloat")),
        (
            "2",
            "'Text' is the width of a floating-point type.",
            Some("LiteralInteger"),
        ),
        (
            "2 + variable",
            "'Text' is a literal string.",
            Some("LiteralString"),
        ),
        (
            "2 + variable",
            "'Text' is a tag. It must be a string.",
            Some("LiteralString"),
        ),
        ("2 + variable", "The length of 'Text' is an integer.", None),
        ("2 + variable", "'Text' is a 64-bit integer.", None),
        ("2 + variable", "Tags.", None),
        (
            "2 + variable",
            "Tags with a literal string.",
            Some("LiteralString"),
        ),
    ] {
        case.0.write(CORE, &core);
        case.write(&format!(
            "|===\n3+| *OpTagACME* +\n{prose}\n| {count} | 4041 | Literal Text\n|==="
        ));
        case.add().exits(kind.is_none().into());
        let added = case.added();
        assert_eq!(
            added.get("OpTagACME").map(|it| kinds(it)[0]),
            kind,
            "{prose}"
        );
    }
}

#[test]
fn two_parameters_may_share_a_cell() {
    let row = |prose: &str| {
        let cell = "_Literal +\nSlot +\nFunction Parameter Attribute +\nTag_";
        let header = "2+| Decoration 2+| Extra Operands | Enabling Capabilities";
        format!("|===\n{header}\n| 4041 | *SlotTagACME* +\n{prose} 2+| {cell} | *GearsACME*\n|===")
    };
    let case = Case::new(&row("Tags."));
    case.add()
        .exits(1)
        .says("how the operand `Literal Slot` is encoded");
    case.write(&row("'Slot' is an integer."));
    case.add().exits(0);
    let entry = &case.added()["Decoration.SlotTagACME"];
    assert_eq!(
        kinds(entry),
        ["LiteralInteger", "FunctionParameterAttribute"]
    );
    assert_eq!(case.coverage("Decoration.SlotTagACME")["operands"], true);
    case.write(&row("Tags."));
    assert_eq!(case.coverage("Decoration.SlotTagACME")["operands"], false);
}

#[test]
fn a_list_of_literals_is_no_list_of_strings() {
    let table = |cell: &str| {
        format!("|===\n3+| *OpTagACME* +\nTags.\n| 1 + variable | 4041 | {cell}\n|===")
    };
    let case = Case::new(&table("Literal String Words"));
    case.add().exits(0);
    case.write(&table("Literal Words ..."));
    case.0.run(&format!("add --update {FILE}")).exits(0);
    let expected = json!([{ "kind": "LiteralInteger", "quantifier": "*", "name": "Words" }]);
    assert_eq!(case.added()["OpTagACME"]["operands"], expected);
}

#[test]
fn an_operands_name_and_the_provisional_mark_are_notes_that_fail_a_new_entry() {
    let table = "|===\n3+| *OpCopyACME* +\nCopies. | Capability: *GearsACME*\n| 2 | 4041 | Scope <id> Memory\n|===";
    let case = Case::new(&format!("{table}\n\n== Status\n\nProvisional"));
    case.0.commit_all();
    case.add().exits(0);
    assert_eq!(case.findings(), [""; 0]);
    case.0.edit(CORE, |core| {
        unset(entry(core, "Capability.GearsACME"), "provisional");
        unset(entry(core, "OpCopyACME"), "provisional");
        entry(core, "OpCopyACME")["operands"][0]["name"] = json!("Execution");
    });
    assert_eq!(
        case.findings(),
        [
            "spec-operand-name OpCopyACME",
            "spec-provisional OpCopyACME"
        ]
    );
    case.0
        .run(&format!("check --specs {FILE} --deny warnings"))
        .exits(0);
    let failing = || {
        let findings = super::spec_findings(&case.0, &format!("review HEAD --specs {FILE}"));
        findings
            .iter()
            .filter(|it| it["severity"] == "error")
            .count()
    };
    assert_eq!(failing(), 3);
    case.0.commit_all();
    case.0.edit(CORE, |core| {
        entry(core, "OpCopyACME")["class"] = json!("Memory")
    });
    assert_eq!(failing(), 0);
}
