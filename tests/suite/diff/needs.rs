//! `spvreg needs`.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::support::*;

const GRAMMAR: &str = "headers/include/spirv/unified1/spirv.core.grammar.json";
const GIT: &str = "git -C headers -c user.name=test -c user.email=test@example.com";

fn commit(project: &Project, tags: &str) {
    let script = format!(
        "{GIT} add -A; {GIT} commit -q --allow-empty -m next; for tag in {tags}; do {GIT} tag -m tag $tag; done"
    );
    project.shell(&script).exits(0);
}

/// Core with these instructions. One with a suffix comes from an extension named after it.
fn write_core(project: &Project, stems: &str) {
    let (mut instructions, mut capabilities) = (Vec::new(), Vec::new());
    for stem in stems.split(' ') {
        let (name, number) = (format!("Op{stem}"), stem.as_bytes()[0]);
        let mut record = json!({ "opname": name, "opcode": number, "version": "1.0" });
        if let Some(topic) = stem.strip_suffix("EXT") {
            let extensions =
                ["EXT", "ACME"].map(|tag| format!("SPV_{tag}_{}", topic.to_lowercase()));
            capabilities
                .push(json!({ "enumerant": stem, "value": number, "extensions": extensions }));
            record["capabilities"] = json!([stem]);
            record["version"] = "None".into();
        }
        instructions.push(record);
    }
    let core = json!({
        "magic_number": "0x07230203", "major_version": 1, "minor_version": 0, "revision": 1,
        "instructions": instructions,
        "operand_kinds": [{ "category": "ValueEnum", "kind": "Capability", "enumerants": capabilities }],
    });
    project.write_json(GRAMMAR, &core);
}

/// The tags' names sort against their age.
fn checkout() -> Project {
    let project = Project::empty();
    project.shell("git init -q headers").exits(0);
    for (tags, stems) in [
        ("z", "Add Blink Old"),
        ("y1 y2", "Add Blink FmaEXT Old"),
        ("x", "Add FmaEXT Mix Old"),
        ("w", "Add Blink FmaEXT Mix Old"),
        ("v", "Add Blink FmaEXT Mix New"),
    ] {
        write_core(&project, stems);
        commit(&project, tags);
    }
    write_core(&project, "Add Blink FmaEXT Mix New Untagged");
    project
}

fn needs(project: &Project, source: &str, options: &str) -> Run {
    project.write("a.cpp", source.replace(' ', ";\n").replace('~', " "));
    project.run(&format!("needs a.cpp --registry headers {options}"))
}

/// The severity, line and message of each finding.
fn findings(answer: &Value) -> Vec<String> {
    let brief = |it: &Value| {
        format!(
            "{} {} {}",
            text(&it["severity"]),
            it["line"],
            text(&it["message"])
        )
    };
    items(&answer["findings"]).iter().map(brief).collect()
}

#[test]
fn it_names_the_oldest_and_newest_tags_and_the_lines_that_rule_out_others() {
    let project = checkout();
    let source = "spv::OpAdd spv::OpFmaEXT SpvOpOld OpBlink";
    let run = needs(&project, source, "").exits(0);
    let answer = "oldest tag: y1 (also y2)\nnewest tag: w\nbut not: x\n\
        find_package(SPIRV-Headers REQUIRED COMPONENTS SPV_EXT_fma)\n";
    assert!(run.out.ends_with(answer), "{}", run.out);
    run.prints("a.cpp:2:1")
        .prints("it came with y1")
        .says("against 6 tags");

    let answer = needs(&project, source, "--format json").exits(0).json();
    assert_eq!(
        findings(&answer),
        [
            "note 2 z lacks spv::OpFmaEXT",
            "note 4 x lacks OpBlink",
            "note 3 v lacks SpvOpOld"
        ]
    );
    assert_eq!(
        json!([
            answer["oldest"],
            answer["newest"],
            answer["extensions"],
            answer["tags"][1]
        ]),
        json!(["y1", "w", ["SPV_EXT_fma"], { "names": ["y1", "y2"], "fits": true, "unread": null }])
    );
    needs(&project, source, "--format github")
        .prints("a.cpp,line=2,")
        .prints("::notice title=needs::oldest tag: y1 (also y2)%0Anewest");
    needs(&project, source, "--format markdown")
        .prints("- oldest tag: y1 (also y2)\n")
        .prints("- z lacks spv::OpFmaEXT; it came with y1 (a.cpp:2)\n");

    let first = needs(&project, "SpvOpAdd", "").exits(0).out;
    assert_eq!(
        first,
        "oldest tag: z\nfind_package(SPIRV-Headers REQUIRED)\n"
    );
    needs(&project, "SpvOpMix", "").prints("y1 passes that line too");
}

#[test]
fn a_name_that_no_tag_has_is_an_error() {
    let project = checkout();
    let source = "spv::OpMix spv::OpUntagged spv::Op::OpMadeUp SpvCapabilityMadeUp spv::Builder \
        namespace~spv{enum{OpOwn};} spv::OpOwn const~char*OpPrinted(int) spv::OpPrinted(1)";
    let run = needs(&project, source, "--format json").exits(1);
    assert_eq!(
        findings(&run.json()),
        [
            "error 2 no tag has spv::OpUntagged",
            "error 3 no tag has spv::Op::OpMadeUp",
            "error 4 no tag has SpvCapabilityMadeUp"
        ]
    );
    assert_eq!(run.json()["oldest"], Value::Null);
    needs(&project, source, "")
        .prints("the checkout's working tree has it")
        .prints("no tag has every name; x lacks the fewest");
    needs(&project, "SpvOpOld SpvOpNew", "")
        .exits(1)
        .prints("z lacks SpvOpNew");
}

#[test]
fn rust_is_read_too() {
    let project = checkout();
    let source =
        "macro_rules! row { ($op:ident, $label:ident) => { spirv::Op::$op } }\nrow!(Mix, Label);";
    project.write("code/lib.rs", source);
    let needs = || project.run("needs code --registry headers");
    needs().exits(0).prints("oldest tag: x");
    project.write("code/more.rs", "const A: spirv::Op = spirv::Op::MadeUp;");
    needs().exits(1).prints("no tag has spirv::Op::MadeUp");
}

#[test]
fn a_doubt_is_a_warning_and_a_tested_use_is_left_out() {
    let project = checkout();
    let source = "ROW(Mix) ROW(Add) #ifdef~SPVREG_HAS_SPV_EXT_fma SpvOpFmaEXT #endif";
    let run = needs(&project, source, "--format json").exits(0);
    assert_eq!(run.json()["oldest"], "z");
    assert_eq!(
        findings(&run.json()),
        ["warning 1 z lacks SpvOpMix, which this line may use"]
    );
    run.says("leaving out 1 use under an #if");
}

#[test]
fn a_function_counts_from_the_tag_whose_header_has_it() {
    let project = checkout();
    let header = "headers/include/spirv/unified1/spirv.h";
    project
        .shell(&format!("{GIT} tag -d z y1 y2 x w v"))
        .exits(0);
    for (tag, text) in [
        ("bare", ""),
        ("printing", "const char* SpvOpToString(SpvOp value)"),
    ] {
        project.write(header, text);
        commit(&project, tag);
    }
    needs(&project, "spv::OpToString(op)", "").prints("oldest tag: printing");
}

#[test]
fn tags_that_cannot_be_read_are_named() {
    let project = checkout();
    project.write(GRAMMAR, "{");
    commit(&project, "broken");
    project.remove(GRAMMAR);
    commit(&project, "empty");
    write_core(&project, "Add");
    project
        .shell(&format!("{GIT} tag tree 'z^{{tree}}'"))
        .exits(0);
    let run = needs(&project, "SpvOpMix", "--format json")
        .exits(0)
        .says("the tag broken cannot be read, and may do too: git:broken:")
        .says("the tag empty cannot be read")
        .says("it is not on a commit");
    let tags = run.json()["tags"].clone();
    assert_eq!(
        Value::from_iter(items(&tags).iter().map(|tag| tag["fits"].clone())),
        json!([false, false, true, true, true, null, null, null])
    );
    needs(&project, "SpvOpMix", "--format markdown").prints("### Not looked at");
    project
        .shell(&format!("{GIT} tag -d z y1 y2 x w v"))
        .exits(0);
    needs(&project, "SpvOpMix", "")
        .exits(2)
        .says("no tag can be read");
}

#[test]
fn a_checkout_without_its_history_is_refused() {
    let project = checkout();
    project.write("a.cpp", "");
    let copies =
        "git clone -q --depth 1 file://$PWD/headers shallow; git clone -q --no-tags headers bare
        mkdir plain; cp -r headers/include plain";
    project.shell(copies).exits(0);
    for (registry, words) in [
        ("shallow", "git fetch --unshallow --tags"),
        ("bare", "has no tags"),
        ("plain", "is no git checkout"),
        ("builtin", "has no tags"),
    ] {
        let run = project.run(&format!("needs a.cpp --registry {registry}"));
        run.exits(2).says(words);
    }
}
