//! `check --specs` and `gaps --specs`, on an invented extension and on Khronos' own.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::support::*;

pub const SPEC: &str = "specs/SPV_ACME_widgets.asciidoc";
pub const WIDGETS: &str = "private/widgets.json";
const CHECK: &str = "check --specs specs --overlay private";

/// The registry, and the specification of an extension that it lacks.
pub fn with_specification() -> Project {
    let project = Project::new();
    project.copy_in(&repository("tests/specifications"), "specs");
    project
}

/// With the extension in an overlay.
pub fn with_extension() -> Project {
    let project = with_specification();
    project.write(WIDGETS, project.read("specs/widgets.json"));
    project.write("private/spir-v.xml", project.read("specs/spir-v.xml"));
    project
}

fn spec_findings(project: &Project, arguments: &str) -> Vec<Value> {
    let mut findings = project.findings(arguments);
    findings.retain(|finding| text(&finding["rule"]).starts_with("spec-"));
    findings
}

/// Each finding as its rule and its entry.
pub fn summary(project: &Project, arguments: &str) -> Vec<String> {
    let line = |finding: &Value| format!("{} {}", text(&finding["rule"]), text(&finding["entry"]));
    spec_findings(project, arguments).iter().map(line).collect()
}

#[test]
fn a_grammar_that_agrees_with_its_specification_has_no_finding() {
    let run = with_extension().run(CHECK).exits(0);
    assert!(!run.out.contains("spec-"), "{}", run.out);
    run.says(
        "read 4 instruction tables and 8 enumerant rows in 1 specification; 0 could not be read",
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

#[test]
fn an_absent_extension_is_one_note_that_never_fails() {
    let project = with_specification();
    project.run("check --specs specs --deny warnings").exits(0);
    let findings = project.findings(&format!("check --specs {SPEC}"));
    assert_eq!(findings.len(), 1);
    assert_eq!(
        (text(&findings[0]["rule"]), text(&findings[0]["severity"])),
        ("spec-absent", "note")
    );
}

#[test]
fn two_specifications_may_not_take_one_number_and_gaps_does_not_offer_it() {
    let project = with_extension();
    let next_free = |flags: &str| {
        let gaps = project.run(&format!(
            "gaps --overlay private --vendor acme --kind enumerant --format json {flags}"
        ));
        gaps.json()["spaces"][0]["next_free"].clone()
    };
    for (name, kind) in [("Gears", "Capability"), ("Levers", "Execution Model")] {
        let table =
            format!("|===\n2+| {kind} | Enabling Capabilities\n| 60038 | *{name}ACME* |\n|===\n");
        project.write(&format!("specs/more/SPV_ACME_{name}.asciidoc"), table);
    }
    assert!(
        summary(&project, CHECK)
            .contains(&"spec-number-taken ExecutionModel.LeversACME".to_owned())
    );
    assert_eq!(
        (next_free(""), next_free("--specs specs")),
        (json!(60038), json!(60039))
    );
}

#[test]
fn the_manifest_names_the_specifications_and_waives_their_findings() {
    let project = with_extension();
    project.edit(MANIFEST, |manifest| manifest["specs"] = json!("../specs"));
    project.replace(SPEC, "| 60036 |", "| 60046 |");
    assert_eq!(
        summary(&project, "check --overlay private"),
        ["spec-number BuiltIn.WidgetIndexACME"]
    );
    let waiver = json!({ "rule": "spec-number", "entry": "BuiltIn.WidgetIndexACME", "reason": "a misprint" });
    project.edit(MANIFEST, |manifest| {
        list(&mut manifest["waivers"]).push(waiver)
    });
    let is_stale = || {
        project
            .run("check --overlay private")
            .exits(0)
            .out
            .contains("`spec-number` for")
    };
    assert!(summary(&project, "check --overlay private").is_empty() && !is_stale());
    project.replace(SPEC, "| 60046 |", "| 60036 |");
    assert!(is_stale());
    project.edit(MANIFEST, |manifest| drop(unset(manifest, "specs")));
    assert!(!is_stale());
}

#[test]
fn an_include_stays_inside_the_folder() {
    let project = with_extension();
    let sound = project.read(SPEC);
    project.write("outside.txt", "| 60050 | *OutsideACME* |\n");
    let mut targets = vec![
        "../outside.txt".to_owned(),
        project.path("outside.txt").display().to_string(),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(project.path("outside.txt"), project.path("specs/link.txt"))
            .unwrap();
        targets.push("link.txt".to_owned());
    }
    for target in targets {
        project.write(
            SPEC,
            sound.replace("// A row", &format!("include::{target}[]\n//")),
        );
        let run = project
            .run(CHECK)
            .exits(0)
            .prints("is no file inside the folder");
        assert!(!run.out.contains("OutsideACME"));
    }
    project.write(SPEC, sound + "include::SPV_ACME_widgets.asciidoc[]\n");
    project.run(CHECK).exits(0).prints("includes itself");
}

#[test]
fn a_file_gives_the_same_findings_however_it_is_saved() {
    let project = with_extension();
    project.replace(SPEC, "| 60036 |", "| 60046 |");
    let (plain, expected) = (project.read(SPEC), summary(&project, CHECK));
    for saved in [
        format!("\u{feff}{plain}"),
        plain.replace('\n', "\r\n"),
        plain.replace(" | ", "\t|\t").replace('\n', " \n"),
    ] {
        project.write(SPEC, saved);
        assert_eq!(summary(&project, CHECK), expected);
    }
    project.write(
        SPEC,
        plain
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .chain([0xff])
            .collect::<Vec<_>>(),
    );
    project.run(CHECK).exits(1).prints("not UTF-8");
    project
        .run("gaps --specs specs")
        .exits(1)
        .prints("not UTF-8");
}

#[test]
fn input_that_is_no_specification_or_expands_without_end_is_refused() {
    let project = with_specification();
    project
        .run("check --specs nowhere")
        .exits(2)
        .says("there is no such file");
    project
        .run("check --specs registry")
        .exits(2)
        .says("holds no .asciidoc file");
    project
        .run("check --specs specs/widgets.json")
        .exits(2)
        .says("holds no specification");
    project.write(
        SPEC,
        ":a: 0123456789\n".to_owned() + &":a: {a}{a}{a}{a}\n".repeat(40),
    );
    project
        .run("check --specs specs --deny warnings")
        .exits(1)
        .prints("passes the limit");
}

#[test]
fn the_map_tells_each_run_of_a_block_apart() {
    let project = with_extension();
    project.replace(SPEC, "| 3+ | 60034", "| 3+ | 60040");
    let map = project
        .run("gaps --specs specs --overlay private --vendor acme --kind opcode --format svg")
        .exits(0)
        .out;
    let map = roxmltree::Document::parse(&map).unwrap();
    let texts = |tag: &str| -> Vec<&str> {
        map.descendants()
            .filter(|node| node.has_tag_name(tag))
            .filter_map(|node| node.text())
            .collect()
    };
    assert_eq!(
        texts("title")[1..],
        [
            "used: 60032..60035",
            "hole: 60036..60039",
            "used: 60040",
            "still open: 60041..60095"
        ]
    );
    assert!(texts("text").ends_with(&["5", "60041..60095", "holes: 60036..60039"]));
}
