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
    let case = Case::new(&bit("Takes two literal operands."));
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
