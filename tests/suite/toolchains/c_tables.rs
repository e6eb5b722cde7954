//! spirv_tables.h and spirv_lists.inc, compiled, against grammars that are read here as plain JSON.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{STRICT, program, side_by_side};
use crate::support::*;

/// Links a program with the data, which is compiled by `data_compiler`, and runs it.
fn run(project: &Project, compiler: &str, data_compiler: &str, name: &str) -> Run {
    let (source, data) = (program(name), program("tables_data.c"));
    let script = format!(
        "export CPATH=generated/include
         {data_compiler} {STRICT} -c {data} -o data.o
         {compiler} {STRICT} -c {source} -o main.o
         g++ main.o data.o -o main; ./main"
    );
    project.shell(&script).exits(0)
}

/// A list as dump_tables.c prints it.
fn filled(items: impl IntoIterator<Item = Value>) -> Vec<Value> {
    items.into_iter().chain([Value::Null]).collect()
}

fn version_word(version: Option<&str>) -> u32 {
    match version.and_then(|version| version.split_once('.')) {
        Some((major, minor)) => {
            major.parse::<u32>().unwrap() << 16 | minor.parse::<u32>().unwrap() << 8
        }
        None => 0,
    }
}

/// One list of a grammar, and its name in spirv_lists.inc.
struct List<'a> {
    grammar: &'a str,
    kind: &'a str,
    id: String,
}

fn expect_entry(list: &List, entry: &Value, lines: &mut Vec<Value>) {
    let (name, number, id) = (name(entry), number(entry), &list.id);
    let operands = items(&entry[keys(entry)[2]]).iter();
    let operands =
        operands.flat_map(|operand| ["kind", "quantifier", "name"].map(|key| operand[key].clone()));
    let [aliases, extensions, capabilities] =
        ["aliases", "extensions", "capabilities"].map(|key| items(&entry[key]));
    let default_version = if list.grammar == "core" {
        "1.0"
    } else {
        "None"
    };
    lines.push(json!([
        "entry",
        list.grammar,
        list.kind,
        name,
        number,
        entry["class"],
        filled(aliases.to_vec()),
        filled(extensions.to_vec()),
        filled(capabilities.to_vec()),
        filled(operands),
        version_word(entry["version"].as_str().or(Some(default_version))),
        version_word(entry["lastVersion"].as_str()),
        u8::from(entry["provisional"] == true)
    ]));
    lines.push(json!(["listed", id, name, number]));
    lines.extend(
        aliases
            .iter()
            .map(|alias| json!(["alias", id, alias, name, number])),
    );
    for extension in extensions {
        lines.push(json!(["provides", extension, id, name]));
        let once = json!(["extension", extension]);
        if !lines.contains(&once) {
            lines.push(once);
        }
    }
    match id.as_str() {
        "Op" => lines.push(json!(["op", name["Op".len()..], number])),
        "Capability" => lines.extend(
            capabilities
                .iter()
                .map(|implied| json!(["implies", name, implied])),
        ),
        _ => {}
    }
}

/// What dump_tables.c must print for the grammars in `folder`.
fn expected(project: &Project, folder: &str) -> Vec<Value> {
    let fragment = project.read("generated/sets.mk");
    let mut lines = Vec::new();
    for file in project
        .files(folder)
        .keys()
        .filter(|file| file.ends_with(".grammar.json"))
    {
        let written = project.json(&format!("{folder}/{file}"));
        let set = file
            .strip_prefix("extinst.")
            .map(|rest| rest.trim_end_matches(".grammar.json"));
        let grammar = set.unwrap_or("core");
        let prefix_line = format!("SPIRV_SET_{grammar}_PREFIX := ");
        let prefix = fragment
            .lines()
            .find_map(|line| line.strip_prefix(&prefix_line));
        let id = prefix.map_or("Op".to_owned(), |prefix| format!("{prefix}Instructions"));
        let mut lists = vec![(
            List {
                grammar,
                kind: "",
                id,
            },
            &written["instructions"],
        )];
        for written in items(&written["operand_kinds"]) {
            let kind = text(&written["kind"]);
            lines.push(json!([
                "kind",
                grammar,
                kind,
                filled(items(&written["bases"]).to_vec())
            ]));
            let id = format!("{}{kind}", prefix.unwrap_or_default());
            lists.push((List { grammar, kind, id }, &written["enumerants"]));
        }
        for (list, entries) in lists {
            for entry in items(entries) {
                expect_entry(&list, entry, &mut lines);
            }
        }
    }
    lines
}

fn generators(xml: &str) -> Vec<Value> {
    let document = roxmltree::Document::parse(xml).unwrap();
    let ids = document
        .descendants()
        .filter(|node| node.has_tag_name("id"));
    let line = |id: roxmltree::Node| {
        let number: u32 = id.attribute("value").unwrap().parse().unwrap();
        json!([
            "generator",
            id.attribute("vendor"),
            id.attribute("tool"),
            number
        ])
    };
    ids.map(line).collect()
}

#[track_caller]
fn assert_dumps(dump: &str, expected: &[Value]) {
    let parse = |line| serde_json::from_str::<Value>(line).unwrap().to_string();
    let dumped: BTreeSet<String> = dump.lines().map(parse).collect();
    let wanted: BTreeSet<String> = expected.iter().map(Value::to_string).collect();
    let differences: Vec<_> = dumped.symmetric_difference(&wanted).take(10).collect();
    assert!(differences.is_empty(), "{differences:#?}");
    assert_eq!(dump.lines().count(), expected.len(), "a line is repeated");
}

#[test]
#[ignore = "needs gcc and clang"]
fn every_entry_agrees_with_the_json() {
    let project = Project::whole();
    project.copy_in(&repository("generated"), "generated");
    let mut lines = expected(&project, "registry/unified1");
    lines.extend(generators(&project.read(XML)));
    assert!(lines.len() > 5000);
    for (compiler, data_compiler) in [
        ("gcc -std=c99", "clang++ -x c++ -std=c++11"),
        ("clang++ -x c++ -std=c++11", "gcc -std=c99 -O2"),
        ("g++ -x c++ -std=c++20", "clang -std=c99"),
        ("clang -std=c17", "g++ -x c++ -std=c++11"),
    ] {
        assert_dumps(
            &run(&project, compiler, data_compiler, "dump_tables.c").out,
            &lines,
        );
    }
}

#[test]
#[ignore = "needs gcc and clang"]
fn overlays_and_hostile_text_reach_the_tables_unharmed() {
    let project = Project::small();
    crate::overlays::add_full_overlay(&project);
    crate::hostile_text::poison(&project);
    project.run("generate --overlay private").exits(0);
    let mut lines = expected(&project, "generated/include/spirv/unified1");
    lines.extend(generators(
        &project.read("generated/include/spirv/spir-v.xml"),
    ));
    let compiler = "clang -std=c99 -fsanitize=address,undefined -fno-sanitize-recover=all";
    let script = format!(
        "{compiler} {STRICT} -Igenerated/include {} {} -o main; ./main",
        program("dump_tables.c"),
        program("tables_data.c")
    );
    assert_dumps(&project.shell(&script).exits(0).out, &lines);
}

#[test]
#[ignore = "needs gcc and clang"]
fn a_consumer_uses_the_functions_and_macros() {
    let project = Project::empty();
    project.copy_in(&repository("generated"), "generated");
    run(&project, "gcc -std=c99", "gcc -std=c99", "use_tables.c");
    run(
        &project,
        "clang++ -x c++ -std=c++11",
        "clang -std=c99",
        "use_tables.c",
    );
}

#[test]
#[ignore = "needs gcc and clang"]
fn an_empty_grammar_compiles() {
    let project = crate::downstream_crates::bare_registry();
    project.run("generate --target c --out generated").exits(0);
    for compiler in ["gcc -std=c99", "clang++ -x c++ -std=c++11"] {
        let data = program("tables_data.c");
        let compact = "-DSPVREG_TABLES_COMPACT";
        for parts in ["", compact, &format!("{compact} -DSPVREG_TABLES_NO_NAMES")] {
            let script = format!("{compiler} {STRICT} {parts} -Igenerated/include -c {data}");
            project.shell(&script).exits(0);
        }
    }
}

#[test]
#[ignore = "needs gcc and the packaged releases"]
fn the_mask_operators_can_be_left_out() {
    let project = side_by_side();
    let source = program("own_operators.cpp");
    for header in [
        "unified1/spirv.hpp",
        "unified1/spirv.hpp11",
        "1.2/spirv.hpp",
    ] {
        let compile = |tree: &str| {
            project.shell(&format!(
                "g++ -Wall -Werror -c -I{tree}/include '-DHEADER=\"spirv/{header}\"' {source}"
            ))
        };
        compile("ours").exits(0);
        compile("theirs").exits(1);
    }
}

#[test]
#[ignore = "needs gcc and clang"]
fn a_program_for_the_released_header_still_runs() {
    let project = Project::empty();
    project.copy_in(&repository("tests/stored/release-0.2/programs"), ".");
    let include = repository("generated/include");
    for compiler in ["gcc -std=c99", "clang++ -x c++ -std=c++11"] {
        let script = format!("{compiler} {STRICT} -I{include:?} tables.c data.c; ./a.out");
        project.shell(&script).exits(0);
    }
}

#[test]
#[ignore = "needs gcc"]
fn the_decoder_tells_of_too_few_slots_and_works_without_the_sets() {
    let project = Project::empty();
    project.copy_in(&repository("generated/include"), "generated/include");
    let has_sets = ["gcc -std=c99", "g++ -x c++ -DSPVREG_TABLES_NO_SETS"].map(|compiler| {
        run(&project, compiler, compiler, "use_decoder.c");
        let data = std::fs::read(project.path("data.o")).unwrap();
        String::from_utf8_lossy(&data).contains("FaceForward")
    });
    assert_eq!(has_sets, [true, false]);
}

#[test]
#[ignore = "needs gcc and clang"]
fn the_compact_tables_decode_and_name() {
    let project = Project::empty();
    project.copy_in(&repository("generated/include"), "generated/include");
    for compiler in ["gcc -std=c99", "clang++ -x c++ -std=c++11"] {
        let for_data = format!("{compiler} -DSPVREG_TABLES_COMPACT");
        run(&project, compiler, &for_data, "use_compact.c");
    }
}
