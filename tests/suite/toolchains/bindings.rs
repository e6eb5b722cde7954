//! Each binding, ours and Khronos', loaded in its own toolchain.

use std::collections::BTreeSet;

use super::{follows_the_grammar, side_by_side};
use crate::support::*;

/// Runs `script` on both trees. It prints a `name value` line for each name in the folder `$D`.
#[track_caller]
fn agrees(editions: &[&str], helper: (&str, &str), script: &str) {
    let project = side_by_side();
    project.write(helper.0, helper.1);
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
    let dump = "import json, sys\nspv = json.load(open(sys.argv[1]))['spv']\n\
        for key in spv['meta'].keys() - {'Comment'}: print(key, spv['meta'][key])\n\
        for enum in spv['enum']:\n  for name, value in enum['Values'].items(): print(enum['Name'] + '.' + name, enum['Type'], value)";
    agrees(&ALL, ("dump.py", dump), "python3 dump.py $D/spirv.json");
}

#[test]
#[ignore = "needs python3 and the packaged releases"]
fn python() {
    let dump = "from spirv import spv\nfor key, item in spv.items():\n  \
        for name, value in (item.items() if isinstance(item, dict) else [('', item)]): print(key + name, value)";
    agrees(&ALL, ("dump.py", dump), "PYTHONPATH=$D python3 -B dump.py");
}

#[test]
#[ignore = "needs lua5.4 and the packaged releases"]
fn lua() {
    let dump = "dofile(arg[1])\nfor key, item in pairs(spv) do\n\
        for name, value in pairs(type(item) == 'table' and item or {[''] = item}) do print(key .. name .. ' ' .. value) end end";
    agrees(&ALL, ("dump.lua", dump), "lua5.4 dump.lua $D/spirv.lua");
}

#[test]
#[ignore = "needs mono-mcs and the packaged releases"]
fn csharp() {
    let dump = "class Dump { static void Main() { var top = typeof(Spv.Specification); Print(top); foreach (var type in top.GetNestedTypes()) Print(type); }\n\
        static void Print(System.Type type) { foreach (var field in type.GetFields()) if (field.IsLiteral)\n\
        System.Console.WriteLine(type + \".\" + field.Name + \" \" + field.GetRawConstantValue().GetType() + field.GetRawConstantValue()); } }";
    agrees(
        &ALL,
        ("dump.cs", dump),
        "mcs -out:dump.exe dump.cs $D/spirv.cs; mono dump.exe",
    );
}

#[test]
#[ignore = "needs ldc and the packaged releases"]
fn d() {
    let dump = "import core.stdc.stdio; static import spv;\nvoid main() { static foreach (name; __traits(allMembers, spv)) {\n\
        static if (is(__traits(getMember, spv, name) == enum)) { static foreach (member; __traits(allMembers, __traits(getMember, spv, name)))\n\
        printf(\"%s.%s %u\\n\", name.ptr, member.ptr, cast(uint) __traits(getMember, __traits(getMember, spv, name), member)); }\n\
        else static if (name != \"object\") printf(\"%s %u\\n\", name.ptr, __traits(getMember, spv, name)); } }";
    agrees(
        &ALL[..1],
        ("dump.d", dump),
        "ldc2 -of=dump dump.d $D/spv.d; ./dump",
    );
}

/// There is no Beef toolchain to run, so each line of code is compared, with the enum that it is in.
#[test]
#[ignore = "needs the packaged releases"]
fn beef_as_text() {
    let dump = "/ enum / { scope = $NF } !/^ *(\\/\\/|$)/ && !/Revision/ { $1 = $1; print (/=/ && !/const/ ? scope : \"-\"), $0 }";
    agrees(&ALL[..1], ("dump.awk", dump), "awk -f dump.awk $D/spirv.bf");
}

#[test]
#[ignore = "needs a JDK"]
fn java_compiles_and_runs() {
    let project = Project::empty();
    project.copy_in(&repository("generated/include/spirv/unified1/org"), "org");
    let uses = "Spv.MagicNumber + \" \" + Spv.Op.OpIAdd.value + \" \" + Spv.Dim.Dim2D.value + \" \" + Spv.LoopControlMask.MaskNone.value + \" \" + Spv.Scope.Max.value";
    project.write("Main.java", format!("import org.khronos.spv.Spv;\nclass Main {{ public static void main(String[] a) {{ System.out.println({uses}); }} }}"));
    project
        .shell("javac -Xlint:all -Werror Main.java && java Main")
        .exits(0)
        .prints("119734787 128 1 0 2147483647");
}
