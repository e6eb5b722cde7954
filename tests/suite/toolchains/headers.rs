//! Our C and C++ headers against Khronos', by compiling.

use pretty_assertions::assert_eq;

use super::{follows_the_grammar, headers, side_by_side};
use crate::support::*;

/// An assertion for each constant, enumerator and enum type that a preprocessed header declares.
fn assertions(header: &str) -> Vec<String> {
    let (mut found, mut namespace, mut scope, mut next) =
        (Vec::new(), String::new(), String::new(), None);
    for line in header.lines() {
        let words: Vec<&str> = line
            .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
            .filter(|word| !word.is_empty())
            .collect();
        match words[..] {
            ["namespace", name, "{"] => namespace = format!("{name}::"),
            ["enum", "class", name, ..] => scope = format!("{name}::"),
            ["enum", name, "{"] | ["typedef", "enum", name, "{"] => {
                found.push(format!("sizeof(enum {namespace}{name}) == 4"))
            }
            ["typedef", "unsigned", "int", name] | ["}", name] => {
                found.push(format!("sizeof({namespace}{name}) == 4"))
            }
            ["}"] => scope.clear(),
            ["static", .., name, "=", value] if !follows_the_grammar(name) => {
                found.push(format!("{namespace}{name} + 0u == {value}u"))
            }
            [name, "=", value] if !follows_the_grammar(name) => {
                found.push(format!("(unsigned){namespace}{scope}{name} == {value}u"));
                next = value.parse::<u32>().ok().map(|value| value + 1);
            }
            [name] if name.chars().all(char::is_alphanumeric) => {
                found.push(format!("{name} == {}", next.unwrap()))
            }
            _ => {}
        }
    }
    found
}

#[test]
#[ignore = "needs gcc, clang and the packaged releases"]
fn every_khronos_name_has_its_value_in_ours() {
    let project = side_by_side();
    let mut count = 0;
    for header in headers(&project, "theirs/include") {
        // The frozen OpenCL.std.h is C++ only in Khronos' tree.
        let is_c = header.ends_with(".h")
            && (header.contains("unified1") || !header.ends_with("OpenCL.std.h"));
        for (language, compilers) in [("c++", ["g++", "clang++"]), ("c", ["gcc", "clang"])]
            .into_iter()
            .take(1 + usize::from(is_c))
        {
            let theirs = project
                .shell(&format!("gcc -x {language} -E -P theirs/include/{header}"))
                .exits(0)
                .out;
            let mut checks = assertions(&theirs);
            let macros = project.read(&format!("theirs/include/{header}"));
            let defined = macros
                .lines()
                .filter_map(|line| line.strip_prefix("#define "))
                .filter(|line| !line.starts_with("SPV_REVISION"));
            let (valued, guards): (Vec<&str>, Vec<&str>) =
                defined.partition(|line| line.contains(' '));
            checks.extend(valued.iter().map(|line| line.replace(' ', " == ")));
            assert!(
                checks.len() + 2 >= theirs.lines().filter(|line| line.contains(" = ")).count(),
                "{header} is not fully read"
            );
            count += checks.len();
            // In C a `static const` is no constant expression, so those are compared when it runs.
            let (at_run, at_build): (Vec<_>, Vec<_>) =
                checks.iter().partition(|check| check.contains("+ 0u"));
            let mut source = format!("#include \"{header}\"\n#include <assert.h>\n");
            source.extend(
                guards
                    .iter()
                    .map(|guard| format!("#ifndef {guard}\n#error no guard\n#endif\n")),
            );
            source.extend(
                at_build
                    .iter()
                    .map(|check| format!("static_assert({check}, \"\");\n")),
            );
            source += &format!(
                "int main(void) {{ {} return 0; }}\n",
                at_run
                    .iter()
                    .map(|check| format!("assert({check});"))
                    .collect::<String>()
            );
            project.write("check.txt", source);
            for compiler in compilers {
                project
                    .shell(&format!(
                        "{compiler} -x {language} -Wall -Wextra -Werror -Iours/include check.txt -o check && ./check"
                    ))
                    .exits(0);
            }
        }
    }
    println!("{count} assertions");
    assert!(count > 20_000, "{count}");
}

#[test]
#[ignore = "needs gcc and the packaged releases"]
fn the_utility_functions_answer_as_khronos_do() {
    let project = side_by_side();
    project
        .run("generate --registry theirs --out ours")
        .exits(0);
    for (header, prefix) in [
        ("spirv.h", "Spv"),
        ("spirv.hpp", "spv::"),
        ("spirv.hpp11", "spv::"),
    ] {
        let theirs = project.read(&format!("theirs/include/spirv/unified1/{header}"));
        let kinds = theirs
            .lines()
            .filter_map(|line| {
                line.strip_prefix("inline const char* ")?
                    .split_once("ToString")
            })
            .map(|(kind, _)| kind.trim_start_matches("Spv"));
        let calls: String = kinds
            .map(|kind| format!("puts({prefix}{kind}ToString(({prefix}{kind})n));\n"))
            .collect();
        let source = format!(
            "#define SPV_ENABLE_UTILITY_CODE\n#include \"spirv/unified1/{header}\"\n#include <stdio.h>\n\
             static void print(unsigned n) {{ bool id = true, type = true; {prefix}HasResultAndType(({prefix}Op)n, &id, &type); printf(\"%u %d %d\\n\", n, id, type);\n{calls} }}\n\
             int main() {{ for (unsigned n = 0; n < 7200; ++n) print(n); for (unsigned n = 0; n < 5; ++n) print(1000491000 + n); print(0x7fffffff); }}"
        );
        project.write("print.cpp", source);
        let print = |tree: &str| {
            project
                .shell(&format!(
                    "g++ -I{tree}/include print.cpp -o print && ./print | grep -v Unknown"
                ))
                .exits(0)
                .out
        };
        let ours = print("ours");
        assert!(ours.contains("128 1 1\n") && ours.contains("OpIAdd"));
        assert_eq!(ours, print("theirs"));
    }
}

/// The header does what glslang writes by hand.
#[test]
#[ignore = "needs gcc and clang"]
fn a_producer_stays_at_100_until_it_needs_101() {
    let project = Project::whole();
    project.edit(FACTS, |facts| {
        facts["sets"]["nonsemantic.shader.debuginfo"]["rolling"]["mapped"] =
            serde_json::json!({ "300": 101 })
    });
    project.run("generate --target c").exits(0);
    project.write("producer.c", include_str!("programs/producer.c"));
    for compiler in [
        "gcc -std=c89",
        "clang -std=c17",
        "g++ -x c++ -std=c++98",
        "clang++ -x c++ -std=c++20",
    ] {
        project
            .shell(&format!(
                "{compiler} -Wall -Wextra -Wpedantic -Werror -Igenerated/include producer.c -o producer && ./producer"
            ))
            .exits(0);
    }
}
