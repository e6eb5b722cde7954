//! An edit keeps the layout and the dialect of its file.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::{ADD, entries};
use crate::specs::{SPEC, with_specification};
use crate::support::*;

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
            // Old releases lack this kind.
            format!("{ADD} --kind FPEncoding"),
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
    project.write(
        CORE,
        std::fs::read(repository("registry/1.2/spirv.core.grammar.json")).unwrap(),
    );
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
