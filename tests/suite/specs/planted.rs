//! One mistake in the grammar or in the specification gives one finding.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::{CHECK, SPEC, WIDGETS, summary, with_extension};
use crate::support::*;

#[test]
fn a_grammar_that_agrees_with_its_specification_has_no_finding() {
    let run = with_extension().run(CHECK).exits(0);
    assert!(!run.out.contains("spec-"), "{}", run.out);
    run.says(
        "the grammar has 12 entries of 1 specification; compared the number of 12, the operands of 12 and the capabilities of 12; 0 places could not be read",
    );
}

/// Each mistake returns the rule that must find it, or `None` if the entry has no room for it.
type Mistake = fn(&mut Value) -> Option<&'static str>;

fn last_operand(entry: &mut Value) -> Option<&mut Value> {
    entry.get_mut(keys(entry)[2])?.as_array_mut()?.last_mut()
}

const MISTAKES: [Mistake; 10] = [
    |entry| {
        let key = keys(entry)[1];
        entry[key] = if entry[key].is_string() {
            json!("0x0100")
        } else {
            json!(60090)
        };
        Some("spec-number")
    },
    |entry| {
        let key = keys(entry)[0];
        if entry.get("extensions").is_some() {
            return None;
        }
        entry[key] = json!(name(entry).replace("ACME", "sACME"));
        Some("spec-name")
    },
    |entry| {
        entry.get_mut("extensions")?[0] = json!("SPV_ACME_gadgets");
        Some("spec-extension")
    },
    |entry| {
        list(entry.get_mut("operands")?).remove(0);
        Some("spec-operands")
    },
    |entry| {
        last_operand(entry)?;
        let key = keys(entry)[2];
        list(&mut entry[key]).pop();
        Some("spec-operands")
    },
    |entry| {
        let last = last_operand(entry).filter(|last| last.get("quantifier").is_some())?;
        unset(last, "quantifier");
        Some("spec-operands")
    },
    |entry| {
        let last = last_operand(entry)?;
        last["kind"] = json!(if last["kind"] == "IdRef" {
            "LiteralInteger"
        } else {
            "IdRef"
        });
        Some("spec-operands")
    },
    |entry| {
        let operands = list(entry.get_mut("operands")?);
        let first = operands
            .iter()
            .position(|operand| operand["name"] == "First")?;
        operands.swap(first, first + 1);
        Some("spec-operands")
    },
    |entry| {
        list(&mut entry["capabilities"]).remove(0);
        Some("spec-capabilities")
    },
    |entry| {
        list(&mut entry["capabilities"]).push(json!("Kernel"));
        Some("spec-capabilities")
    },
];

#[test]
fn each_mistake_planted_in_the_grammar_is_found_with_both_lines() {
    let project = with_extension();
    let sound = project.json(WIDGETS);
    let mut places: Vec<String> = Vec::new();
    for table in tables(&sound) {
        places.extend(
            (0..items(sound.pointer(&table).unwrap()).len())
                .map(|index| format!("{table}/{index}")),
        );
    }
    let mut random = fastrand::Rng::with_seed(12);
    for (index, mistake) in MISTAKES.iter().enumerate() {
        random.shuffle(&mut places);
        let mut found = 0;
        for place in &places {
            let mut grammar = sound.clone();
            let entry = grammar.pointer_mut(place).unwrap();
            let Some(rule) = mistake(entry) else { continue };
            let name = name(entry).to_owned();
            project.write_json(WIDGETS, &grammar);
            let findings = project.findings(CHECK);
            // An entry that is faulty by itself is not compared.
            if findings
                .iter()
                .any(|finding| finding["severity"] == "error")
            {
                continue;
            }
            let finding = findings.iter().find(|finding| finding["rule"] == rule);
            let finding =
                finding.unwrap_or_else(|| panic!("mistake {index} in {name}: {findings:?}"));
            assert!(text(&finding["entry"]).ends_with(&name), "{finding}");
            assert_eq!(
                (&finding["severity"], &finding["file"]),
                (&json!("warning"), &json!(WIDGETS))
            );
            assert!(
                text(&finding["related"][0]["file"]).starts_with("specs"),
                "{finding}"
            );
            found += 1;
            if found == 3 {
                break;
            }
        }
        assert!(found > 0, "mistake {index} was never planted");
    }
}

/// A piece of the specification, what replaces it, and the finding.
const SLIPS: &[(&str, &str, &str)] = &[
    (
        "| 60036 |",
        "| 60046 |",
        "spec-number BuiltIn.WidgetIndexACME",
    ),
    (
        "| 0x2 |",
        "| 0x4 |",
        "spec-number WidgetOperands.ScaledACME",
    ),
    (
        "*OpWidgetJoinACME*",
        "*OpWidgetMergeACME*",
        "spec-name OpWidgetJoinACME",
    ),
    ("| _Result <id>_ |", "|", "spec-operands OpWidgetLoadACME"),
    (
        "_<id>_ +\n_Result Type_ |",
        "",
        "spec-operands OpWidgetLoadACME",
    ),
    ("<id> Second |", "", "spec-operands OpWidgetJoinACME"),
    (
        "Optional +\n_Widget",
        "_Widget",
        "spec-operands OpWidgetLoadACME",
    ),
    (
        "'<id>, <id>, ...'",
        "'<id>'",
        "spec-operands OpWidgetJoinACME",
    ),
    (
        "'<id> Widget'",
        "Literal 'Widget'",
        "spec-operands OpWidgetCountACME",
    ),
    ("_Storage Class_", "_Dim_", "spec-operands OpTypeWidgetACME"),
    (
        "Literal String",
        "Literal Number",
        "spec-operands Decoration.WidgetLabelACME",
    ),
    (
        "*SmoothACME* | |",
        "*SmoothACME* | <id> _Level_ |",
        "spec-operands WidgetOperands.SmoothACME",
    ),
    (
        "| 8 | *WideWidgetsACME*",
        "| 8 | *Kernel*",
        "spec-capabilities FPEncoding.WidgetFloatACME",
    ),
    (
        "widgets. | *Shader*",
        "widgets. |",
        "spec-capabilities Capability.WidgetsACME",
    ),
    (
        "OpWidgetCountACME    | 60035",
        "OpWidgetCountACME | 60045",
        "spec-contradiction OpWidgetCountACME",
    ),
    (
        "| 3+ | 60034",
        "| 3+ | 60033",
        "spec-contradiction OpWidgetJoinACME",
    ),
    ("1+| 4 |", "1+| 5 |", "spec-contradiction OpWidgetCountACME"),
    (
        "| 0x2 |",
        "| 0x8 | *BentACME* | |\n| 0x2 |",
        "spec-missing WidgetOperands.BentACME",
    ),
    (
        "| 60036 |",
        "| 0 | *CornerACME* |\n| 60036 |",
        "spec-number-taken BuiltIn.CornerACME",
    ),
    ("| 60036 |", "| TBD |", "spec-unread SPV_ACME_widgets"),
    (
        "| 3+ | 60034",
        "| 3+ | {unset}",
        "spec-unread SPV_ACME_widgets",
    ),
    (
        "*Initial*\n|====",
        "*Initial*",
        "spec-unread SPV_ACME_widgets",
    ),
    (
        "include::common/capability_row.txt[]",
        "",
        "spec-unlisted Capability.WideWidgetsACME",
    ),
];

#[test]
fn each_mistake_planted_in_the_specification_is_one_finding() {
    let project = with_extension();
    let sound = project.read(SPEC);
    for &(old, new, finding) in SLIPS {
        project.write(SPEC, &sound);
        project.replace(SPEC, old, new);
        if finding.starts_with("spec-unlisted") {
            project.write(SPEC, project.read(SPEC).replace("*WideWidgetsACME*", ""));
            assert!(summary(&project, CHECK).contains(&finding.to_owned()));
        } else {
            assert_eq!(summary(&project, CHECK), [finding], "{old} as {new}");
        }
    }
}
