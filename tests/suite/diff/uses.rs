//! `diff --uses`. In the files of project/, an arrow marks each line that `with_renames` breaks.

use std::collections::BTreeSet;

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::hidden_uses::with_two_renames;
use crate::support::*;

/// A file, a line, and what to write there.
pub type Advice = (String, u64, String);

pub fn set_file(set: &str) -> String {
    format!("registry/unified1/extinst.{set}.grammar.json")
}

/// Renames `OpName` or `Kind.Name`, also where other entries need it as a capability.
pub fn rename(grammar: &mut Value, path: &str, new: &str) {
    let record = entry(grammar, path);
    let key = keys(record)[0];
    record[key] = new.into();
    let Some(old) = path.strip_prefix("Capability.") else {
        return;
    };
    for table in tables(grammar) {
        let entries = list(grammar.pointer_mut(&table).unwrap()).iter_mut();
        let needs = entries.filter_map(|entry| entry.get_mut("capabilities"));
        for name in needs.flat_map(list).filter(|name| *name == old) {
            *name = new.into();
        }
    }
}

/// The registry as it is under `old/`, an edited one under `registry/`, and source under `code/`.
pub fn with_renames() -> Project {
    let project = unchanged();
    project.copy_in(&repository("tests/suite/diff/project"), "code");
    project.edit(CORE, |core| {
        rename(core, "OpIAdd", "OpIntegerAdd");
        rename(core, "Capability.Geometry", "Geometric");
        rename(core, "ImageOperands.ConstOffset", "FixedOffset");
        rename(core, "Dim.2D", "Flat");
    });
    project.edit(&set_file("glsl.std.450"), |set| rename(set, "Sin", "Sine"));
    project.edit(&set_file("opencl.std.100"), |set| {
        rename(set, "round", "nearest")
    });
    project
}

pub fn unchanged() -> Project {
    let project = Project::whole();
    project.copy_in(&repository("registry"), "old");
    project
}

pub fn advice(project: &Project, arguments: &str) -> BTreeSet<Advice> {
    let mut advice = BTreeSet::new();
    for finding in project.findings(arguments) {
        let new_name = finding["new_name"].as_str().unwrap_or_default();
        for place in std::iter::once(&finding).chain(items(&finding["related"])) {
            let (file, line) = (text(&place["file"]), place["line"].as_u64().unwrap());
            advice.insert((file.to_owned(), line, new_name.to_owned()));
        }
    }
    advice
}

fn marked(project: &Project) -> BTreeSet<Advice> {
    let mut marks = BTreeSet::new();
    for (name, bytes) in project.files("code") {
        for (line, words) in (1..).zip(String::from_utf8_lossy(&bytes).lines()) {
            if let Some((_, mark)) = words.split_once("/ -> ").or(words.split_once("* -> ")) {
                let new_name = mark.split(' ').next().unwrap();
                marks.insert((format!("code/{name}"), line, new_name.to_owned()));
            }
        }
    }
    marks
}

/// The rule, the old name and the new name of each finding about a file of these words.
fn about(project: &Project, words: &str, options: &str) -> Vec<[String; 3]> {
    project.write("words.cpp", words.replace(' ', ";\n"));
    let findings = project.findings(&format!("diff old --uses words.cpp {options}"));
    let fields = |finding: &Value| {
        ["rule", "old_name", "new_name"].map(|key| finding[key].as_str().unwrap_or("-").to_owned())
    };
    findings.iter().map(fields).collect()
}

#[test]
fn the_marked_lines_are_reported_and_no_others() {
    let project = with_renames();
    assert!(marked(&project).len() > 30);
    assert_eq!(advice(&project, "diff old --uses code"), marked(&project));
}

#[test]
fn files_as_people_save_them_give_the_same_lines() {
    let project = with_renames();
    let expected = marked(&project);
    for (name, bytes) in project.files("code") {
        let text = String::from_utf8(bytes).unwrap().replace('\n', "\r\n");
        let saved = [
            b"\xef\xbb\xbf/* \xe9 */",
            text.replace("    ", "\t").as_bytes(),
        ]
        .concat();
        project.write(&format!("code/{name}"), saved);
    }
    assert_eq!(advice(&project, "diff old --uses code"), expected);

    let utf16: Vec<u8> = "SpvOpIAdd"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    project.write("code/wide.c", utf16);
    project
        .run("diff old --uses code")
        .exits(2)
        .says("code/wide.c holds a NUL byte");
}

#[test]
fn copies_of_generated_files_and_what_git_ignores_are_passed_over() {
    let project = with_renames();
    let expected = marked(&project);
    project
        .run("generate --registry old --out code/vendor")
        .exits(0);
    // Khronos' headers and the `spirv` crate have no banner of ours.
    for name in [
        "spirv.h",
        "spirv.hpp",
        "spirv.hpp11",
        "GLSL.std.450.h",
        "OpenCL.std.h",
    ] {
        let header = project.read(&format!("code/vendor/include/spirv/unified1/{name}"));
        let header = header.replace("Generated by spvreg", "");
        project.write(
            &format!("code/other-{name}"),
            header.replace("spirv_HPP", "OWN_GUARD"),
        );
    }
    project.write("code/.gitignore", "/build\n");
    project.write("code/build/made.c", "SpvOpIAdd");
    assert_eq!(advice(&project, "diff old --uses code"), expected);
    project.commit_all();
    assert_eq!(
        advice(&project, "diff old --uses code --uses ./code/src"),
        expected
    );
    project.run("diff old --uses code/build/made.c").exits(1);
}

#[test]
fn a_path_with_no_source_is_refused() {
    let project = with_renames();
    project
        .run("diff old --uses nowhere")
        .exits(2)
        .says("nowhere");
    project
        .run("diff old --uses code --uses old")
        .exits(2)
        .says("old holds no C, C++ or Rust file");
}

#[test]
fn deny_and_the_formats_work_as_usual() {
    let project = with_renames();
    project.write("two.c", "SpvOpIAdd\nSpvOpIAdd\n");
    let run = |options: &str| project.run(&format!("diff old --uses two.c {options}"));
    run("")
        .exits(1)
        .prints("error[entry-renamed]: SpvOpIAdd is gone")
        .prints("two.c:2:1")
        .prints("write `SpvOpIntegerAdd` instead")
        .says("1 error in 2 places");
    run("--deny binary")
        .exits(0)
        .prints("warning[entry-renamed]");
    run("--format github")
        .exits(1)
        .prints("file=two.c,line=1")
        .prints("file=two.c,line=2");
    run("--format markdown")
        .exits(1)
        .prints("write SpvOpIntegerAdd instead (two.c:1, two.c:2)");

    project.edit(MANIFEST, |manifest| {
        let waiver = json!({ "rule": "entry-renamed", "entry": "OpIAdd", "reason": "meant" });
        list(&mut manifest["waivers"]).push(waiver);
    });
    run("").exits(1);
    project.write("two.c", "SpvOpISub");
    run("").exits(0).says("no change touches a line");
}

#[test]
fn backwards_it_lists_what_the_older_headers_lack() {
    let project = unchanged();
    project.remove(&set_file("nonsemantic.debugprintf"));
    project.edit(CORE, |core| {
        list(&mut core["instructions"]).retain(|entry| entry["opname"] != "OpUDot");
        list(&mut core["operand_kinds"]).retain(|kind| kind["kind"] != "FPDenormMode");
        let record = entry(core, "OpSDot");
        unset(record, "aliases");
        record["opname"] = "OpSDotKHR".into();
    });
    let words = "OpUDotKHR spv::FPDenormMode FPDenormMode::Preserve NonSemanticDebugPrintfDebugPrintf OpSDot OpSDotKHR";
    assert_eq!(
        about(&project, words, ""),
        [
            ["entry-removed", "OpUDotKHR", "-"],
            ["kind-removed", "spv::FPDenormMode", "-"],
            ["kind-removed", "FPDenormMode::Preserve", "-"],
            ["set-removed", "NonSemanticDebugPrintfDebugPrintf", "-"],
            ["entry-renamed", "OpSDot", "OpSDotKHR"],
        ]
    );
    project.write(
        "includes.c",
        "#include <spirv/unified1/NonSemanticDebugPrintf.h>",
    );
    assert_eq!(project.rules("diff old --uses includes.c"), ["set-removed"]);
    // The project's own header of that name may be the one meant.
    project.write("NonSemanticDebugPrintf.h", "int own;");
    project
        .run("diff old --uses includes.c --uses NonSemanticDebugPrintf.h")
        .exits(0)
        .prints("this line may use NonSemanticDebugPrintf.h");
}

#[test]
fn a_renamed_kind_or_prefix_renames_its_members() {
    let project = unchanged();
    project.write(
        CORE,
        project
            .read(CORE)
            .replace("\"FPDenormMode\"", "\"Denormals\""),
    );
    project.edit(MANIFEST, |manifest| {
        manifest["sets"]["glsl.std.450"]["prefix"] = "Glsl".into()
    });
    assert_eq!(
        about(
            &project,
            "SpvFPDenormModeMax spv::FPDenormMode::Preserve GLSLstd450Sin",
            ""
        ),
        [
            ["kind-renamed", "SpvFPDenormModeMax", "SpvDenormalsMax"],
            [
                "kind-renamed",
                "spv::FPDenormMode::Preserve",
                "spv::Denormals::Preserve"
            ],
            ["header-changed", "GLSLstd450Sin", "GlslSin"],
        ]
    );
}

#[test]
fn a_name_that_still_compiles_is_reported_if_its_encoding_changed() {
    let project = unchanged();
    project.edit(CORE, |core| {
        entry(core, "OpNop")["opcode"] = 9.into();
        entry(core, "OpUndef")["operands"] = json!([]);
        entry(core, "OpName")["capabilities"] = json!(["Shader"]);
        entry(core, "OpLine")["aliases"] = json!(["OpLine"]);
        entry(core, "OpLine")["opname"] = "OpRow".into();
    });
    let words = "OpNop OpUndef OpName OpLine";
    let binary = [
        ["entry-renumbered", "OpNop", "-"],
        ["operands-changed", "OpUndef", "-"],
    ];
    assert_eq!(about(&project, words, ""), binary);
    assert_eq!(
        about(&project, words, "--deny text")[2],
        ["primary-name-changed", "OpLine", "OpRow"]
    );
    project
        .run("diff old --uses words.cpp")
        .says("less available: OpName");

    project.edit(MANIFEST, |manifest| {
        let waiver = json!({ "rule": "entry-renumbered", "entry": "OpNop", "reason": "rebuilt" });
        list(&mut manifest["waivers"]).push(waiver);
    });
    assert_eq!(about(&project, words, ""), binary[1..]);
}

#[test]
fn what_stops_compiling_comes_first_and_each_change_once() {
    let project = with_two_renames();
    let operand = |name| json!({ "kind": "IdRef", "name": name });
    for (core, names) in [
        ("old/unified1/spirv.core.grammar.json", "ABC"),
        (CORE, "AC"),
    ] {
        project.edit(core, |core| {
            list(&mut core["operand_kinds"]).push(json!({ "category": "Id", "kind": "IdRef" }));
            entry(core, "OpIAdd")["operands"] = names.chars().map(operand).collect();
        });
    }
    let lines =
        "SpvOpIAdd;\nspv::OpIAdd;\nOpIAdd;\nROW(Geometry);\nSpvOpCopyLogical;\nspv::OpCopyLogical;";
    project.write("a.cpp", lines);
    let run = project.run("diff old --uses a.cpp").exits(1);
    let headlines = run.out.lines().filter(|line| line.contains("]: "));
    assert_eq!(
        Vec::from_iter(headlines),
        [
            "error[entry-renamed]: SpvOpCopyLogical is gone: OpCopyLogical (opcode 400) is called OpCopyAlike [source]",
            "warning[entry-renamed]: this line may use SpvCapabilityGeometry, which is gone: Capability.Geometry (value 2) is called Geometric [source]",
            "error[operands-changed]: SpvOpIAdd still compiles, but OpIAdd loses operand 2 (IdRef \"B\") [binary]",
        ]
    );
    run.prints("here write `spv::OpCopyAlike`")
        .says("2 errors, 1 warning in 6 places");
    // A script rewrites all places of a finding alike, so each spelling of a lost name has its own.
    let findings = project.findings("diff old --uses a.cpp");
    assert_eq!(
        Value::from_iter(findings.iter().map(|it| it["new_name"].clone())),
        json!(["SpvOpCopyAlike", "spv::OpCopyAlike", null, null])
    );
    let notes = project.run("diff old --uses a.cpp --format markdown").out;
    assert!(notes.find("is gone").unwrap() < notes.find("still compiles").unwrap());

    project.write("a.cpp", "ROW(Geometry);");
    project
        .run("diff old --uses a.cpp")
        .exits(0)
        .says("1 warning");
}

#[test]
fn a_build_that_names_a_grammar_hears_of_the_schema() {
    let project = with_two_renames();
    project.write(
        "old/unified1/extinst.acme.grammar.json",
        r#"{ "instructions": [] }"#,
    );
    project.edit(CORE, |core| {
        list(&mut core["operand_kinds"]).push(json!({ "category": "Id", "kind": "IdTile" }));
        for name in ["OpIAdd", "OpCopyAlike"] {
            entry(core, name)["provisional"] = true.into();
        }
    });
    project.write("code/a.c", "/* Made from spirv.core.grammar.json. */");
    project.write("code/README.md", "See spirv.core.grammar.json.");
    project.write("code/CMakeLists.txt", "# spirv.core.grammar.json\n");
    assert_eq!(project.rules("diff old --uses code"), [""; 0]);
    for (name, text) in [
        ("CMakeLists.txt", "set(G ${DIR}/spirv.core.grammar.json)"),
        ("build.rs", r#"read("spirv.core.grammar.json");"#),
    ] {
        project.write(&format!("code/{name}"), text);
        project
            .run("diff old --uses code")
            .exits(1)
            .prints("error[kind-added]: the build reads the grammars, and the kind IdTile is new")
            .prints("their schema has 3 changes")
            .says("1 error, 1 warning")
            .prints(&format!("code/{name}:1:"));
        project
            .run("diff old --uses code --deny schema")
            .says("2 errors");
        // Only the build can tell whether its generator minds.
        project.run("diff old --uses code --deny compile").exits(0);
        project.remove(&format!("code/{name}"));
    }
    project.write(
        "code/BUILD.gn",
        "inputs = [ \"extinst.acme.grammar.json\" ]",
    );
    project
        .run("diff old --uses code")
        .exits(1)
        .prints("error[set-removed]: extinst.acme.grammar.json is not on the new side");
}

#[test]
fn a_lost_rolling_set_is_answered_with_its_frozen_copy() {
    let project = unchanged();
    project.remove(ROLLING);
    project.write(
        "a.c",
        "#include <NonSemanticShaderDebugInfo.h>\nNonSemanticShaderDebugInfoDebugValue;\n\
         NonSemanticShaderDebugInfoDebugTypeVectorIdEXT;",
    );
    let advice = advice(&project, "diff old --uses a.c").into_iter();
    assert_eq!(
        Vec::from_iter(advice.map(|(_, _, new_name)| new_name)),
        [
            "NonSemanticShaderDebugInfo100.h",
            "NonSemanticShaderDebugInfo100DebugValue",
            ""
        ]
    );
}

#[test]
fn macros_without_end_give_a_warning() {
    let project = with_two_renames();
    let doubling = (0..60).map(|n| format!("#define M{}(x) M{n}(x) M{n}(x)\n", n + 1));
    let source = String::from_iter(doubling) + "#define M0(x) SpvOp##x\nM60(CopyLogical)";
    project.write("a.c", source);
    project
        .run("diff old --uses a.c")
        .prints("this line may use SpvOpCopyLogical")
        .prints("a.c:62:5");
}

#[test]
fn no_text_stops_the_scan() {
    let project = with_renames();
    let mut files = project.files("code");
    for name in ["hidden.cpp", "hidden.rs"] {
        files.insert(name.into(), include_bytes!("hidden_uses.txt").into());
    }
    let mut random = fastrand::Rng::with_seed(1);
    for (index, (name, bytes)) in files.iter().cycle().take(1500).enumerate() {
        let mut damaged = Vec::new();
        for _ in 0..random.usize(1..30) {
            let start = random.usize(..bytes.len());
            damaged.extend(bytes[start..].iter().take(random.usize(..120)));
            damaged.extend(
                random
                    .choice(["", "", "", "", "\u{e9}", "\\", "'", "#"])
                    .unwrap()
                    .bytes(),
            );
        }
        project.write(&format!("damaged/{index}/{name}"), damaged);
    }
    project
        .run("diff old --uses damaged --format json")
        .exits(1)
        .says("read 1500 source files");
}
