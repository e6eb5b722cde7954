//! `needs` and `--uses` on Debian's glslang, SPIRV-Cross and SPIRV-Tools, against the compiler.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::super::tags;
use crate::diff::uses::{advice, rename};
use crate::support::*;

/// The tag that the three were released with.
const THEIR_TAG: &str = "releases/sdk-1.3.239.0";

struct Consumer {
    /// How its folder's name starts.
    name: &'static str,
    /// The header of core that it uses.
    header: &'static str,
    /// A file that compiles with no build step before it.
    unit: &'static str,
}

const CONSUMERS: [Consumer; 3] = [
    Consumer {
        name: "glslang-",
        header: "spirv.hpp",
        unit: "SPIRV/SpvBuilder.cpp",
    },
    Consumer {
        name: "spirv-cross-",
        header: "spirv.hpp",
        unit: "spirv_msl.cpp",
    },
    Consumer {
        name: "spirv-tools-",
        header: "spirv.hpp11",
        unit: "source/opt/reflect.h",
    },
];

impl Consumer {
    fn folder(&self) -> PathBuf {
        let tools =
            std::env::var_os("SPVREG_TOOLS").expect("SPVREG_TOOLS is not set; see .ci/install");
        let entries = std::fs::read_dir(PathBuf::from(tools).join("sources")).unwrap();
        let mut entries = entries.map(Result::unwrap);
        let entry = entries.find(|it| it.file_name().to_string_lossy().starts_with(self.name));
        entry.unwrap().path()
    }

    /// The guard of the tree's header keeps the project's own copy out.
    fn compile(&self, project: &Project, tree: &str, file: &str) -> Run {
        let (folder, header) = (self.folder().display().to_string(), self.header);
        project.shell(&format!(
            "spvreg generate --registry {tree} --out out --target c --target cpp --target cpp11 --lenient >/dev/null 2>&1
             clang++ -std=c++17 -fsyntax-only -ferror-limit=0 -w -Iout/include -I{folder} -I{folder}/include \
               -include out/include/spirv/unified1/{header} -xc++ {file}"
        ))
    }

    /// Each path in its code, found by the compiler's lexer and a pattern, apart from spvreg.
    fn paths(&self, project: &Project) -> BTreeSet<String> {
        let script = format!(
            r#"find {} -regex '.*\.\(c\|cpp\|h\|hpp\)' -not -name spirv.h -not -name spirv.hpp -print0 |
                 xargs -0 cat | gcc -fpreprocessed -dD -E -P -w -xc++ - 2>/dev/null | tr -d '\n' >code.txt || true
               sed -E 's/R"\([^"]*\)"|"([^"\\]|\\.)*"//g; s/:: +/::/g' code.txt | grep -oE '\w+(::\w+)*' | sort -u"#,
            self.folder().display()
        );
        let paths = project.shell(&script).exits(0).out;
        let paths = paths.lines().map(|path| path.trim_start_matches("spv::"));
        paths.map(str::to_owned).collect()
    }
}

/// Each entry of core as `rename` takes it, with its spellings in spirv.hpp and spirv.hpp11.
fn entries(core: &Value) -> Vec<(String, [String; 2])> {
    let instructions = items(&core["instructions"]).iter().map(name);
    let mut entries =
        Vec::from_iter(instructions.map(|it| (it.into(), [it.into(), format!("Op::{it}")])));
    for kind in items(&core["operand_kinds"]) {
        let (own, mask) = (text(&kind["kind"]), kind["category"] == "BitEnum");
        let mask = if mask { "Mask" } else { "" };
        entries.extend(items(&kind["enumerants"]).iter().map(name).map(|it| {
            let spellings = [format!("{own}{it}{mask}"), format!("{own}{mask}::{it}")];
            (format!("{own}.{it}"), spellings)
        }));
    }
    entries
}

fn core_of(tree: &str) -> String {
    format!("{tree}/include/spirv/unified1/spirv.core.grammar.json")
}

/// The entries that the project spells out, each with that spelling.
fn used_entries(
    project: &Project,
    consumer: &Consumer,
    paths: &BTreeSet<String>,
) -> Vec<(String, String)> {
    let entries = entries(&project.json(&core_of(THEIR_TAG))).into_iter();
    let style = usize::from(consumer.header == "spirv.hpp11");
    let spelt = entries.map(|(entry, spellings)| (entry, spellings[style].clone()));
    let used = Vec::from_iter(spelt.filter(|(_, spelling)| paths.contains(spelling)));
    assert!(used.len() > 400, "{}: {}", consumer.name, used.len());
    used
}

/// A file that names each entry that the project does, of core and of the sets.
fn probes(project: &Project, consumer: &Consumer) -> String {
    let paths = consumer.paths(project);
    let core = used_entries(project, consumer, &paths).into_iter();
    let mut names = Vec::from_iter(core.map(|(_, spelling)| format!("spv::{spelling}")));
    let mut source = String::new();
    let generate = format!("generate --registry {THEIR_TAG} --out theirs --target c");
    project.run(&generate).exits(0);
    for (file, bytes) in project.files("theirs/include/spirv/unified1") {
        // The C++ names of this one are plain words.
        if !file.starts_with("spirv") && file != "OpenCL.std.h" {
            source += &format!("#include <spirv/unified1/{file}>\n");
            let header = String::from_utf8(bytes).unwrap();
            let declared = header
                .lines()
                .filter_map(|line| line.trim().split_once(" = "));
            let used = declared.filter(|(name, _)| paths.contains(*name));
            names.extend(used.map(|(name, _)| name.to_owned()));
        }
    }
    source.extend(
        names
            .iter()
            .map(|name| format!("static_assert(sizeof({name}));\n")),
    );
    source
}

#[test]
#[ignore = "needs Khronos' data, Debian's sources, gcc and clang"]
fn the_uses_compile_on_the_tag_that_is_needed_and_not_on_the_one_before() {
    let project = tags();
    let script = repository("tests/suite/khronos_data/tags/tagged-repository");
    Run::of(
        project
            .command("bash")
            .arg(script)
            .args(["releases", "headers"]),
    )
    .exits(0);
    for consumer in &CONSUMERS {
        let needs = format!(
            "needs {} --registry headers --format json",
            consumer.folder().display()
        );
        let answer = project.run(&needs).exits(0).json();
        let tags = items(&answer["tags"]);
        assert!(tags.iter().all(|tag| tag["unread"].is_null()));
        let oldest = tags.iter().position(|tag| tag["fits"] == true).unwrap();
        assert_eq!(tags[oldest]["names"][0], answer["oldest"]);
        assert!(
            items(&answer["findings"])
                .iter()
                .all(|it| it["severity"] == "note")
        );

        project.write("probes.cpp", probes(&project, consumer));
        for (tag, code) in [(oldest, 0), (oldest - 1, 1)] {
            let tree = format!("releases/{}", text(&tags[tag]["names"][0]));
            consumer.compile(&project, &tree, "probes.cpp").exits(code);
        }
    }
}

#[test]
#[ignore = "needs Khronos' data, Debian's sources, gcc and clang"]
fn with_twenty_names_renamed_each_rejected_line_is_reported_and_none_is_doubted() {
    let project = tags();
    let mut random = fastrand::Rng::with_seed(1);
    for consumer in &CONSUMERS {
        project.copy_in(&project.path(THEIR_TAG), "new");
        // Half are from the file that is compiled.
        let unit = std::fs::read_to_string(consumer.folder().join(consumer.unit)).unwrap();
        let used = used_entries(&project, consumer, &consumer.paths(&project)).into_iter();
        let halves: (Vec<_>, Vec<_>) = used.partition(|(_, spelling)| unit.contains(spelling));
        let renamed = [halves.0, halves.1]
            .map(|half| random.choose_multiple(half, 10))
            .concat();
        project.edit(&core_of("new"), |core| {
            for (path, _) in &renamed {
                rename(
                    core,
                    path,
                    &format!("{}Anew", path.rsplit('.').next().unwrap()),
                );
            }
        });
        let folder = consumer.folder().display().to_string();
        let uses = format!("diff {THEIR_TAG} new --uses {folder}");
        let reported = advice(&project, &uses).into_iter();
        let reported = Vec::from_iter(reported.map(|(file, line, _)| format!("{file}:{line}:")));
        // No line of theirs is past following, so any warning would be needless.
        let findings = project.findings(&uses);
        assert!(findings.len() >= 20 && findings.iter().all(|it| it["severity"] == "error"));

        let unit = format!("{folder}/{}", consumer.unit);
        consumer.compile(&project, THEIR_TAG, &unit).exits(0);
        let messages = consumer.compile(&project, "new", &unit).exits(1).err;
        // Each error comes with its notes, which give the macros that it came through.
        let lines = Vec::from_iter(messages.lines());
        let errors = lines.chunk_by(|_, next| !next.contains(": error: "));
        let mut errors = Vec::from_iter(errors.map(|lines| lines.join("\n")));
        errors.retain(|it| it.contains("undeclared identifier") || it.contains("no member named"));
        assert!(errors.len() >= 5, "{messages}");
        for error in errors {
            assert!(
                reported.iter().any(|place| error.contains(place)),
                "{error}"
            );
        }
    }
}

#[test]
#[ignore = "needs Khronos' data, Debian's sources and python3"]
fn a_new_kind_is_an_error_for_spirv_tools_whose_tables_then_name_what_it_lacks() {
    let (project, tools) = (tags(), &CONSUMERS[2]);
    let folder = tools.folder().display().to_string();
    project.copy_in(&project.path(THEIR_TAG), "new");
    project.edit(&core_of("new"), |core| {
        let values = json!([{ "enumerant": "Linear", "value": 0 }]);
        list(&mut core["operand_kinds"])
            .push(json!({ "category": "ValueEnum", "kind": "Tiling", "enumerants": values }));
        for name in ["OpIAdd", "OpISub"] {
            entry(core, name)["operands"][2]["name"] = "Left".into();
        }
    });
    let findings = project.findings(&format!("diff {THEIR_TAG} new --uses {folder}"));
    let brief = findings
        .iter()
        .map(|it| [text(&it["severity"]), text(&it["rule"])]);
    assert_eq!(
        Vec::from_iter(brief),
        [["error", "kind-added"], ["warning", "detail-changed"]]
    );

    for (tree, code) in [(THEIR_TAG, 0), ("new", 1)] {
        let grammars = format!("{tree}/include/spirv/unified1");
        let script = format!(
            "python3 -B {folder}/utils/generate_grammar_tables.py --spirv-core-grammar={} --output-language=c++ \
               --extinst-debuginfo-grammar={grammars}/extinst.debuginfo.grammar.json \
               --extinst-cldebuginfo100-grammar={grammars}/extinst.opencl.debuginfo.100.grammar.json \
               --core-insts-output=$PWD/instructions.inc --operand-kinds-output=$PWD/kinds.inc
             (echo '#include <spirv-tools/libspirv.h>'; grep -o 'SPV_OPERAND_TYPE_\\w*' kinds.inc | sed 's/.*/static_assert(sizeof(&));/') >kinds.cpp
             clang++ -std=c++17 -fsyntax-only -I{folder}/include kinds.cpp",
            core_of(tree)
        );
        project.shell(&script).exits(code);
    }
}
