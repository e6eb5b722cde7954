//! What must hold for any bytes. The targets in `fuzz/` call these, and so does a seeded test.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{CORE, MANIFEST, OVERLAY, Sample, Scratch, XML, core};

pub fn grammar(bytes: &[u8]) {
    exercise(Sample::new().with(CORE, bytes));
    exercise(Sample::new().with_rolling_set(bytes));
    // A file's dialect is that of most of its instructions. So, as in any real tree, the registry has
    // more of them than the overlay, or the merged grammar would be read in another dialect.
    let upstream = (10..30)
        .map(|opcode| format!(r#", {{ "opname" : "OpOld{opcode}", "opcode" : {opcode} }}"#));
    let upstream =
        r#"{ "opname" : "OpUpstream", "opcode" : 7 }"#.to_owned() + &String::from_iter(upstream);
    exercise(
        Sample::new()
            .with(CORE, core(&upstream, ""))
            .with(OVERLAY, bytes),
    );
}

pub fn xml(bytes: &[u8]) {
    exercise(Sample::new().with(XML, bytes));
    exercise(Sample::new().with("overlay/spir-v.xml", bytes));
}

pub fn manifest(bytes: &[u8]) {
    let rolling = r#"{ "version" : 2, "instructions" : [ { "opname" : "A", "opcode" : 1 }, { "opname" : "B", "opcode" : 2 } ] }"#;
    exercise(
        Sample::new()
            .with_rolling_set(rolling)
            .with(MANIFEST, bytes),
    );
}

pub fn specification(bytes: &[u8]) {
    let scratch = Scratch::new();
    let input = Sample::new().with_extensions().save(&scratch, "r");
    scratch.write("specs/SPV_EXT_example.asciidoc", bytes);
    let rows = "| 3 | *IncludedEXT* | {capability}\ninclude::SPV_EXT_example.asciidoc[]";
    scratch.write("specs/rows.asciidoc", rows);
    print(&scratch, &format!("check {input} --specs @specs"));
    scratch.call(&format!("gaps {input} --specs @specs --format svg"));

    // Whatever the text says, a second `add` changes nothing.
    let update = if bytes.len().is_multiple_of(2) {
        "--update"
    } else {
        ""
    };
    let add = format!("add @specs/SPV_EXT_example.asciidoc {input} --into @drafts {update}");
    if scratch.call(&add).err.contains("\nwrote ") {
        assert_eq!(scratch.call(&format!("{add} --dry-run")).out, "");
    }
}

pub fn lock(bytes: &[u8]) {
    let scratch = Scratch::new();
    let input = Sample::new().save(&scratch, "r");
    scratch.write("lock", bytes);
    assert!(
        scratch
            .call(&format!("lock --check --file @lock {input}"))
            .code
            < 2
    );
}

/// A fix keeps the file JSON, loses no name, and leaves nothing for a second one.
pub fn fix(bytes: &[u8]) {
    let scratch = Scratch::new();
    let input = Sample::new().with(CORE, bytes).save(&scratch, "r");
    let names = || {
        let text = String::from_utf8_lossy(&scratch.read(&format!("r/{CORE}"))).into_owned();
        let grammar = serde_json::from_str(text.trim_start_matches('\u{feff}')).ok();
        grammar.as_ref().map(numbered_names)
    };
    let (before, fix) = (names(), format!("check --fix --unsafe-fixes {input}"));
    scratch.call(&fix);
    assert_eq!(names(), before);
    assert!(!scratch.call(&fix).err.contains("fixed r/"));
}

/// Each name and alias of an entry, with its number as it is written.
fn numbered_names(value: &Value) -> BTreeSet<(String, String)> {
    let mut names = BTreeSet::new();
    if let Some(number) = value.get("opcode").or(value.get("value")) {
        let number = number.to_string().to_lowercase().replace(['"', '0'], "");
        let aliases = value["aliases"].as_array().into_iter().flatten();
        let all = aliases.chain([&value["opname"], &value["enumerant"]]);
        names.extend(
            all.filter_map(Value::as_str)
                .map(|name| (name.into(), number.clone())),
        );
    }
    let members = value.as_object().into_iter().flat_map(|it| it.values());
    let parts = members.chain(value.as_array().into_iter().flatten());
    names.extend(parts.flat_map(numbered_names));
    names
}

/// A registry with no errors renders, equals itself, and survives a lock file and an import.
fn exercise(sample: Sample) {
    let scratch = Scratch::new();
    let input = sample.save(&scratch, "r");
    Sample::new().save(&scratch, "plain");
    let is_sound = print(&scratch, &format!("check {input}"));
    scratch.call(&format!("diff @plain {input}"));
    scratch.call(&format!("gaps {input}"));
    // Rendering takes many times as long as the rest, so only some inputs get that far.
    if !is_sound || !sample.size().is_multiple_of(16) {
        return;
    }
    let targets = "--target c --target grammar --target html --target rust";
    let rendering = scratch.call(&format!("generate {input} --out @out {targets}"));
    // A manifest may name a folder of templates that is not there.
    if !rendering.err.contains("holds no templates") {
        assert_eq!(rendering.code, 0, "{}{}", rendering.out, rendering.err);
        survives_a_round_trip(&scratch, sample, &input);
    }
}

/// Through a lock file, through the copies of its grammars, and through an import.
fn survives_a_round_trip(scratch: &Scratch, sample: Sample, input: &str) {
    assert_eq!(
        scratch.call("diff @r @r --format json").findings(),
        [Value::Null; 0]
    );
    let digest = |input: &str| {
        let run = scratch.call(&format!("lock --file @lock {input}"));
        assert_eq!(run.code, 0, "{input}: {}{}", run.out, run.err);
        assert_eq!(
            scratch
                .call(&format!("lock --check --file @lock {input}"))
                .code,
            0
        );
        serde_json::from_slice::<Value>(&scratch.read("lock")).unwrap()["digest"].take()
    };
    let stored = digest(input);
    if !input.contains("--overlay") {
        scratch.write("imported/facts.json", scratch.read("r/facts.json"));
        let import = scratch.call("import @r --out @imported");
        assert_eq!(import.code, 0, "{}{}", import.out, import.err);
        assert_eq!(digest("--registry @imported"), stored);
    }
    let mut copy = sample.without_overlay();
    for path in copy.0.clone().into_keys() {
        if path.ends_with(".grammar.json") || path == XML {
            copy = copy.with(&path, scratch.read(&format!("out/include/spirv/{path}")));
        }
    }
    assert_eq!(digest(&copy.save(scratch, "copy")), stored);
}

/// Prints the findings in every format, and returns whether the command passes.
fn print(scratch: &Scratch, command: &str) -> bool {
    let code = scratch.call(command).code;
    if code < 2 {
        scratch.call(&format!("{command} --format json")).findings();
        let annotations = scratch.call(&format!("{command} --format github")).out;
        assert!(annotations.lines().all(|line| line.starts_with("::")));
    }
    code == 0
}
