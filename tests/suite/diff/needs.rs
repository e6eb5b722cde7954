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
        .prints("no tag has every name; x lacks the fewest")
        .prints("no later commit of the checkout has every name either");
    needs(&project, "SpvOpOld SpvOpNew", "")
        .exits(1)
        .prints("z lacks SpvOpNew");
}

#[test]
fn a_name_that_no_tag_has_counts_only_if_it_is_qualified() {
    let project = checkout();
    let source = "using~namespace~spv OpMadeUp template<class~OpTy>~OpTy~f(OpTy~a) CapabilityVec other::Op::OpMine";
    let answer = needs(&project, source, "--format json").exits(0).json();
    assert_eq!(findings(&answer), [""; 0]);
    needs(&project, "using~namespace~spv Op::OpMadeUp", "").exits(1);
    let needs = |source: &str| {
        project.write("lib.rs", source);
        project.run("needs lib.rs --registry headers")
    };
    needs("use parser::Op; const A: Op = Op::MadeUp;").exits(0);
    needs("use spirv::Op; const A: Op = Op::MadeUp;").exits(1);
}

#[test]
fn if_no_tag_will_do_it_names_the_first_commit_that_does() {
    let project = checkout();
    let mut ids = Vec::new();
    for stems in [
        "Add New",
        "Add Draft New",
        "Add Draft New Untagged",
        "Add New Untagged",
    ] {
        write_core(&project, stems);
        commit(&project, "");
        ids.push(
            project
                .shell("git -C headers rev-parse HEAD")
                .out
                .trim()
                .to_owned(),
        );
    }
    // The checkout is at an old pin, and neither it nor any tag has these names.
    project
        .shell("git -C headers branch -M main; git -C headers checkout -q w")
        .exits(0);
    let run = needs(&project, "SpvOpNew SpvOpDraft", "").exits(1);
    run.prints(&format!("first commit that has every name: {}", ids[1]));
    let answer = needs(&project, "SpvOpDraft SpvOpUntagged", "--format json").json();
    assert_eq!(answer["commit"], ids[2]);
}

#[test]
fn the_line_has_the_version_and_only_the_components_that_rule_out_the_tag_before() {
    let project = Project::empty();
    project.shell("git init -q headers").exits(0);
    for (tag, stems) in [
        ("vulkan-sdk-1.4.341.0", "Add BlinkEXT"),
        ("vulkan-sdk-1.4.350.0", "Add BlinkEXT FmaEXT"),
        ("vulkan-sdk-1.4.350.1", "Add BlinkEXT FmaEXT Mix"),
        ("v2026.08.0", "Add BlinkEXT FmaEXT Mix New"),
        ("vulkan-sdk-1.4.370.0", "Add BlinkEXT FmaEXT Mix New Old"),
        ("v2026.11.0", "Add BlinkEXT FmaEXT Mix New Old Untagged"),
    ] {
        write_core(&project, stems);
        commit(&project, tag);
    }
    for (name, request) in [
        ("SpvOpAdd", "1.4.341 REQUIRED"),
        ("SpvOpFmaEXT", "1.4.350 REQUIRED COMPONENTS SPV_EXT_fma"),
        ("SpvOpMix", "1.4.350.1 REQUIRED"),
        ("SpvOpNew", "1.4.357.20260800 REQUIRED"),
        ("SpvOpUntagged", "1.4.370.20261100 REQUIRED"),
    ] {
        let out = needs(&project, &format!("SpvOpBlinkEXT {name}"), "")
            .exits(0)
            .out;
        assert!(
            out.ends_with(&format!("find_package(SPIRV-Headers {request})\n")),
            "{out}"
        );
    }
}

/// Sources that test the headers, each with the oldest tag that `needs` must name.
const TESTED_USES: [(&str, &str); 6] = [
    (
        "#if SPV_VERSION < 0x10000\n#else\nint x = SpvOpMix;\n#endif",
        "x",
    ),
    ("#if SPV_VERSION >= 0x10000\nint x = SpvOpMix;\n#endif", "x"),
    ("#if SPV_VERSION > 0x10000\nint x = SpvOpMix;\n#endif", "z"),
    (
        "#ifdef SPVREG_HAS_SPV_ACME_other\n#else\nint x = SpvOpMix;\n#endif",
        "x",
    ),
    (
        "#if !defined(SPVREG_HAS_SPV_EXT_fma)\n#else\nint x = SpvOpFmaEXT;\n#endif",
        "z",
    ),
    (
        "#if SPV_REVISION > 1 && A\n#elif 1\nint x = SpvOpMix;\n#endif",
        "x",
    ),
];

#[test]
fn a_use_under_a_test_of_the_headers_counts_if_a_tag_that_lacks_it_would_compile_it() {
    let project = checkout();
    for (source, oldest) in TESTED_USES {
        project.write("a.c", source);
        let answer = project
            .run("needs a.c --registry headers --format json")
            .json();
        assert_eq!(answer["oldest"], oldest, "{source}");
    }
}

#[test]
#[ignore = "needs gcc"]
fn the_compiler_accepts_those_uses_from_the_same_tag_on() {
    let project = checkout();
    let tags = ["z", "y1", "x", "w", "v"];
    for tag in tags {
        let script = format!(
            "{GIT} checkout -qf {tag}; spvreg generate --registry headers --out {tag} --target c --lenient"
        );
        project.shell(&script).exits(0);
    }
    for (source, oldest) in TESTED_USES {
        project.write("a.c", source);
        let compiles = |tag: &&str| {
            let include = format!("-include {tag}/include/spirv/unified1/spirv");
            project
                .shell(&format!(
                    "gcc -fsyntax-only {include}.h {include}_extensions.h a.c"
                ))
                .code
                == Some(0)
        };
        let expected = Vec::from_iter(tags.into_iter().skip_while(|tag| *tag != oldest));
        assert_eq!(
            Vec::from_iter(tags.into_iter().filter(compiles)),
            expected,
            "{source}"
        );
    }
}

#[test]
fn a_late_patch_stands_beside_its_release_and_a_tag_from_before_the_grammar_is_left_out() {
    let project = Project::empty();
    project.shell("git init -q -b main headers").exits(0);
    commit(&project, "empty");
    for (tag, stems) in [("first", "Add"), ("second", "Add Mix")] {
        write_core(&project, stems);
        commit(&project, tag);
    }
    let patch = format!(
        "{GIT} checkout -q first; GIT_COMMITTER_DATE=2099-01-01T00:00 {GIT} commit -q --allow-empty -m patch; {GIT} tag patch"
    );
    project.shell(&patch).exits(0);
    let run = needs(&project, "SpvOpMix", "--format json").exits(0);
    let answer = run.json();
    assert_eq!(
        json!([answer["oldest"], answer["newest"]]),
        json!(["second", null])
    );
    let names = items(&answer["tags"])
        .iter()
        .map(|tag| text(&tag["names"][0]));
    assert_eq!(Vec::from_iter(names), ["first", "patch", "second"]);
    assert!(!run.err.contains("warning"), "{}", run.err);
}

#[test]
fn a_file_that_a_partial_clone_cannot_fetch_costs_only_its_tag() {
    let project = checkout();
    let script = "git -C headers config uploadpack.allowFilter true; mv headers origin
        git clone -q --filter=blob:none file://$PWD/origin headers
        for tag in y1 x w; do git -C headers checkout -q $tag; done; rm -rf origin";
    project
        .shell(&format!("unset GIT_NO_LAZY_FETCH; {script}"))
        .exits(0);
    let run = needs(&project, "SpvOpMix", "").exits(0);
    run.prints("oldest tag: x")
        .says("the tag z cannot be read")
        .says("against 5 tags");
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
