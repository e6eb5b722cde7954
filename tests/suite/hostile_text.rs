//! Registry text stays text. `toolchains::hostile` has the real compilers confirm it.

use serde_json::{Value, json};

use crate::support::*;

pub const PAYLOADS: [&str; 16] = [
    "*/ BOOM /*",
    "+/ BOOM /+",
    "\"); BOOM(\"",
    "'BOOM'x",
    "x\\",
    "x??/",
    "\\u000a BOOM",
    "x\nBOOM\r\nBOOM\u{2028}BOOM",
    "{{ BOOM }}",
    "${BOOM} $(BOOM) @BOOM@",
    "</title></script><script>BOOM()</script>",
    "\n::error::BOOM",
    "../BOOM",
    "]] BOOM --[[",
    "\u{1b}[31mBOOM\u{202e}",
    "# coding: BOOM",
];

/// Puts every payload into each field that holds free text.
pub fn poison(project: &Project) {
    let all = PAYLOADS.join(" ");
    for path in [
        CORE,
        "registry/unified1/extinst.opencl.debuginfo.100.grammar.json",
    ] {
        project.edit(path, |grammar| {
            grammar["copyright"] = json!(PAYLOADS);
            grammar["operand_kinds"][0]["doc"] = json!(all);
            grammar["instructions"][1]["operands"][0]["name"] = json!(all);
            list(&mut grammar["instruction_printing_class"])
                .push(json!({ "tag": all, "heading": all }));
            grammar["instructions"][1]["class"] = json!(all);
        });
    }
    let attribute: String = all
        .chars()
        .filter(|&c| c != '\u{1b}')
        .map(|c| format!("&#{};", c as u32))
        .collect();
    project.replace(
        XML,
        "vendor=\"LunarG\"",
        &format!("vendor=\"{attribute}\" tool=\"{attribute}\""),
    );
    project.replace(
        XML,
        "vendor=\"Mesa\"",
        "vendor=\"&lt;script>&quot;&amp;&#10;BOOM\"",
    );
}

#[test]
fn in_a_name_it_is_a_finding_that_stays_on_its_line() {
    let fields = [
        "/instructions/1/opname",
        "/instructions/1/aliases/0",
        "/instructions/1/extensions/0",
        "/instructions/1/capabilities/0",
        "/instructions/1/version",
        "/operand_kinds/0/kind",
        "/operand_kinds/0/enumerants/1/enumerant",
    ];
    let project = Project::small();
    let set = |payload: &str, field: &str| {
        let entry = json!({ "opname": "B", "opcode": 2, "aliases": ["C"], "extensions": ["SPV_A_b"], "capabilities": ["Shader"], "version": "1.0" });
        let enumerants =
            json!([{ "enumerant": "X", "value": 0 }, { "enumerant": "Y", "value": 1 }]);
        let mut grammar = json!({ "instructions": [{ "opname": "A", "opcode": 1 }, entry], "operand_kinds": [{ "category": "ValueEnum", "kind": "K", "enumerants": enumerants }] });
        *grammar.pointer_mut(field).unwrap() = payload.into();
        grammar
    };
    for (index, (payload, field)) in PAYLOADS
        .iter()
        .flat_map(|payload| fields.map(|field| (payload, field)))
        .enumerate()
    {
        project.write_json(
            &format!("registry/unified1/extinst.s{index}.grammar.json"),
            &set(payload, field),
        );
    }
    project.write(
        "registry/unified1/extinst.a,b:c$(x).grammar.json",
        r#"{ "instructions": [] }"#,
    );
    let annotations = project.run("check --format github").exits(1).out;
    let errors: Vec<&str> = annotations
        .lines()
        .filter(|line| !line.starts_with("::warning"))
        .collect();
    assert_eq!(errors.len(), PAYLOADS.len() * fields.len() + 1);
    assert!(
        errors
            .iter()
            .all(|line| line.starts_with("::error file=registry/"))
            && annotations.contains("a%2Cb%3Ac")
    );
    let human = project.run("generate").exits(1).out;
    assert!(
        !human.contains('\u{1b}')
            && !human
                .lines()
                .any(|line| line.trim_start().starts_with("::error"))
    );
}

#[test]
fn in_the_manifest_it_is_a_finding() {
    let project = Project::small();
    let clean = project.json(MANIFEST);
    let fields = [
        "import",
        "header",
        "guard",
        "prefix",
        "style",
        "namespace",
        "label",
    ]
    .map(|key| ["sets", "debuginfo", key].to_vec());
    let others = [
        vec!["release"],
        vec!["generate", "crate_name"],
        vec!["generate", "crate_version"],
        vec!["core", "rust_names", "A.B"],
        vec!["sets", "debuginfo", "names", "A"],
    ];
    for (index, field) in fields.into_iter().chain(others).enumerate() {
        for payload in PAYLOADS.iter().skip(index % 4).step_by(4) {
            let mut manifest = clean.clone();
            *field
                .iter()
                .fold(&mut manifest, |node: &mut Value, key| &mut node[*key]) = (*payload).into();
            project.write_json(MANIFEST, &manifest);
            project
                .run("generate")
                .exits(1)
                .prints("error[invalid-manifest]");
        }
    }
    project.run("generate --crate-name a\"b").exits(2);
}

#[test]
fn in_free_text_it_is_escaped() {
    let project = Project::small();
    poison(&project);
    project
        .run("generate --target html --target cmake --target gn --target bazel --target android --target json")
        .exits(0);
    for (name, bytes) in project.files("generated") {
        let text = String::from_utf8(bytes).unwrap();
        match name.as_str() {
            "html/index.html" => {
                assert!(text.matches("<script").count() == 1 && text.contains("&lt;script&gt;BOOM"))
            }
            "include/spirv/unified1/spirv.json" => {
                assert!(
                    serde_json::from_str::<Value>(&text).unwrap()["spv"]["meta"]["Comment"][0]
                        .is_array()
                )
            }
            _ => assert!(name == "LICENSE" || !text.contains("BOOM"), "{name}"),
        }
    }
    let svg = project.run("gaps --format svg").exits(0).out;
    assert!(
        roxmltree::Document::parse(&svg)
            .unwrap()
            .descendants()
            .any(|node| node.text() == Some("<script>\"& BOOM"))
    );
    let notes = project.run("diff builtin --format markdown").out;
    assert!(
        notes.contains("BOOM")
            && !notes.contains('<')
            && notes
                .lines()
                .all(|line| line.is_empty() || line.starts_with(['#', '-']))
    );
    for command in ["show OpUndef", "show 0x00010009", "gaps"] {
        assert!(
            !project
                .run(command)
                .exits(0)
                .out
                .lines()
                .any(|line| line.starts_with(['B', ':']) && line.contains("BOOM"))
        );
    }
}
