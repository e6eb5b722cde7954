//! Each binding, ours and Khronos', loaded in its own toolchain.

use std::collections::BTreeSet;

use super::{follows_the_grammar, program, side_by_side};
use crate::support::*;

/// Runs `script` on both trees. It prints a `name value` line for each name in the folder `$D`.
#[track_caller]
fn agrees(editions: &[&str], script: &str) {
    let project = side_by_side();
    for edition in editions {
        let names = |tree: &str| -> BTreeSet<String> {
            let listing = project
                .shell(&format!("D={tree}/include/spirv/{edition}; {script}"))
                .exits(0)
                .out;
            listing
                .lines()
                .filter(|line| !follows_the_grammar(line.split(' ').next().unwrap()))
                .map(str::to_owned)
                .collect()
        };
        let (theirs, ours) = (names("theirs"), names("ours"));
        let missing: Vec<_> = theirs.difference(&ours).collect();
        assert!(
            theirs.len() > 700 && missing.is_empty(),
            "{edition}: {} names, of which ours lacks {missing:?}",
            theirs.len()
        );
    }
}

const ALL: [&str; 4] = ["unified1", "1.0", "1.1", "1.2"];

#[test]
#[ignore = "needs python3 and the packaged releases"]
fn json() {
    agrees(
        &ALL,
        &format!("python3 {} $D/spirv.json", program("dump_json.py")),
    );
}

#[test]
#[ignore = "needs python3 and the packaged releases"]
fn python() {
    agrees(
        &ALL,
        &format!("python3 {} $D/spirv.py", program("dump_python.py")),
    );
}

#[test]
#[ignore = "needs lua5.4 and the packaged releases"]
fn lua() {
    agrees(
        &ALL,
        &format!("lua5.4 {} $D/spirv.lua", program("dump.lua")),
    );
}

#[test]
#[ignore = "needs mono-mcs and the packaged releases"]
fn csharp() {
    let dump = program("dump.cs");
    agrees(
        &ALL,
        &format!("mcs -warnaserror -out:dump.exe {dump} $D/spirv.cs; mono dump.exe"),
    );
}

#[test]
#[ignore = "needs ldc and the packaged releases"]
fn d() {
    let dump = program("dump.d");
    agrees(
        &ALL[..1],
        &format!("ldc2 -w -of=dump {dump} $D/spv.d; ./dump"),
    );
}

#[test]
#[ignore = "needs a JDK and the packaged releases"]
fn java() {
    let dump = program("Dump.java");
    agrees(
        &ALL[..1],
        &format!("javac -Xlint:all -Werror -d $D -sourcepath $D {dump}; java -cp $D Dump"),
    );
}

/// There is no Beef toolchain to run, so its text is compared.
#[test]
#[ignore = "needs the packaged releases"]
fn beef_as_text() {
    agrees(
        &ALL[..1],
        &format!("awk -f {} $D/spirv.bf", program("dump_beef.awk")),
    );
}

/// Past the limit of an enum, `Op` is a class that is used in the same way.
#[test]
#[ignore = "needs a JDK"]
fn java_compiles_and_runs_at_any_size() {
    for (count, is_enum) in [(3400, true), (9000, false)] {
        let project = Project::small();
        let core = project.json(CORE);
        let names = items(&core["instructions"])
            .iter()
            .map(|entry| 1 + items(&entry["aliases"]).len());
        let opcodes = 50_000..50_000 + count - names.sum::<usize>() as u32;
        let added = opcodes.map(|opcode| instruction(&format!("OpN{opcode}"), opcode));
        let fragment = serde_json::json!({ "instructions": Vec::from_iter(added) });
        project.write_json("private/spirv.core.grammar.json", &fragment);
        let block =
            r#"<registry><ids type="opcode" start="49984" end="60031" vendor="V"/></registry>"#;
        project.write("private/spir-v.xml", block);
        project
            .run("generate --overlay private --target java")
            .exits(0);
        let folder = "generated/include/spirv/unified1";
        let binding = project.read(&format!("{folder}/org/khronos/spv/Spv.java"));
        assert_eq!(binding.contains("public enum Op {"), is_enum);
        let main = program("Main.java");
        project
            .shell(&format!(
                "javac -Xlint:all -Werror -d . -sourcepath {folder} {main}; java Main"
            ))
            .exits(0)
            .prints("119734787 OpIAdd 128\n1 0 2147483647");
    }
}
