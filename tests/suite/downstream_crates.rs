//! Crates that use the generated tables. These need only cargo and git.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::*;

/// This is the one build of the whole crate. The other tests need only a little of it.
#[test]
#[ignore = "starts cargo"]
fn the_generated_crate_passes_its_tests_and_agrees_with_the_grammar() {
    Run::of(&mut cargo(&repository("tests/crates/tables"), "test"))
        .exits(0)
        .prints("every_entry_agrees_with_the_json ... ok")
        .prints("every_entry_is_found_by_number_name_and_alias ... ok")
        .prints("a_program_for_the_released_crate ... ok");
}

#[test]
#[ignore = "starts cargo"]
fn the_generated_crate_packages() {
    let whole = Project::empty();
    whole.copy_in(&repository("generated/rust"), ".");
    let listed = Run::of(&mut cargo(&whole.path(""), "package --list"))
        .exits(0)
        .out;
    for file in whole.files("").keys() {
        assert!(
            listed.replace('\\', "/").lines().any(|line| line == file),
            "{file}"
        );
    }
    let project = slim_registry();
    project
        .run("generate --target rust --crate-name slim")
        .exits(0);
    for command in [
        "package",
        "check --no-default-features",
        "check --no-default-features --features encode",
        "check --no-default-features --features walk",
    ] {
        Run::of(&mut cargo(&project.path("generated/rust"), command)).exits(0);
    }
}

/// The real registry with one set, and only a few of core's entries and the kinds that they take.
pub fn slim_registry() -> Project {
    const INSTRUCTIONS: &str = "OpNop OpUndef OpName OpExtInstImport OpExtInst OpTypeInt OpTypeFloat OpConstant OpSpecConstantOp OpFunction OpLoad OpIAdd OpSwitch OpSDot";
    const ENUMS: &str = "Capability FPEncoding FunctionControl MemoryAccess PackedVectorFormat SourceLanguage StorageClass";
    let is_among = |names: &str, name: &str| names.split(' ').any(|other| other == name);
    let project = Project::small();
    project.edit(CORE, |core| {
        list(&mut core["instructions"]).retain(|entry| is_among(INSTRUCTIONS, name(entry)));
        unset(entry(core, "OpSDot"), "capabilities");
        let kinds = list(&mut core["operand_kinds"]);
        kinds.retain(|kind| {
            kind.get("enumerants").is_none() || is_among(ENUMS, text(&kind["kind"]))
        });
        for enumerants in kinds
            .iter_mut()
            .filter_map(|kind| kind.get_mut("enumerants"))
        {
            list(enumerants).retain(|entry| number(entry) < 3 && entry["version"] == "1.0");
        }
    });
    project.edit(
        "registry/unified1/extinst.opencl.debuginfo.100.grammar.json",
        |set| {
            list(&mut set["instructions"]).truncate(4);
            list(&mut set["operand_kinds"]).retain(|kind| {
                is_among(
                    "DebugBaseTypeAttributeEncoding DebugInfoFlags DebugOperation",
                    text(&kind["kind"]),
                )
            });
        },
    );
    project.write(MANIFEST, "{}");
    project
}

/// A core with no instruction and no kind.
pub fn bare_registry() -> Project {
    let project = Project::empty();
    let core = json!({
        "magic_number": "0x07230203", "major_version": 1, "minor_version": 0, "revision": 300,
        "instructions": [], "operand_kinds": []
    });
    project.write_json(CORE, &core);
    project
}

#[test]
#[ignore = "starts cargo"]
fn the_index_of_sparse_values_grows_in_proportion() {
    // The size of the crate's own test, which finds every entry.
    let program_size = |values: BTreeSet<u32>| {
        let project = bare_registry();
        let enumerant = |(index, value)| json!({ "enumerant": format!("V{index}"), "value": value, "version": "1.0" });
        let enumerants = Vec::from_iter(values.into_iter().enumerate().map(enumerant));
        project.edit(CORE, |core| {
            core["operand_kinds"] =
                json!([{ "category": "ValueEnum", "kind": "Many", "enumerants": enumerants }]);
        });
        project
            .run("generate --target rust --out generated --crate-name many")
            .exits(0);
        let run = Run::of(&mut cargo(
            &project.path("generated/rust"),
            "test --test look_ups",
        ))
        .exits(0);
        let program = run
            .err
            .rsplit_once('(')
            .unwrap()
            .1
            .trim()
            .trim_end_matches(')');
        std::fs::metadata(program).unwrap().len()
    };
    let mut random = fastrand::Rng::with_seed(1);
    let sparse = program_size((0..1000).map(|_| random.u32(..0x7fff_ffff)).collect());
    let dense = program_size((0..1000).collect());
    assert!(sparse < dense + 100_000, "{sparse} and {dense} bytes");
}

#[test]
#[ignore = "starts cargo"]
fn cargo_runs_in_the_crate_inside_a_workspace_that_may_depend_on_it() {
    let project = bare_registry();
    project.write(
        "Cargo.toml",
        "[package]\nname = 'user'\nedition = '2021'\n[workspace]\n",
    );
    project.write("src/lib.rs", "");
    project
        .run("generate --target rust --out vendor/spirv")
        .exits(0);
    let check = |folder: &str| Run::of(&mut cargo(&project.path(folder), "check")).exits(0);
    check("vendor/spirv/rust");
    let manifest = project.read("Cargo.toml")
        + "[dependencies]\nspvreg-tables = { path = 'vendor/spirv/rust' }\n";
    project.write("Cargo.toml", &manifest);
    check("");
    check("vendor/spirv/rust");
    project
        .run("generate --target rust --out . --force")
        .exits(0);
    assert_eq!(project.read("Cargo.toml"), manifest);
}

#[test]
#[ignore = "starts cargo"]
fn unusual_registries_compile_without_a_warning() {
    let project = slim_registry();
    crate::overlays::add_full_overlay(&project);
    crate::hostile_text::poison(&project);
    project.copy_in(&repository("tests/crates/awkward"), "awkward");
    project.write(
        "generated/rust/tests/awkward.rs",
        include_str!("../crates/awkward.rs"),
    );
    project
        .run("generate --overlay private --overlay awkward --target rust --crate-name unusual")
        .exits(0);
    let bare = bare_registry();
    bare.write(
        "registry/unified1/extinst.lonely.grammar.json",
        r#"{ "instructions": [{ "opname": "a", "opcode": 1 }] }"#,
    );
    bare.run("generate --target rust --out generated --crate-name bare")
        .exits(0);
    for project in [project, bare] {
        let run = Run::of(&mut cargo(
            &project.path("generated/rust"),
            "test --test * --features decode,encode",
        ))
        .exits(0);
        assert!(!run.err.contains("warning"), "{}", run.err);
    }
}

#[test]
#[ignore = "starts cargo"]
fn a_crate_pins_the_tables_by_git_revision() {
    let (upstream, user) = (slim_registry(), Project::empty());
    upstream.run("generate --target rust").exits(0);
    upstream.commit_all();
    let revision = upstream.shell("git rev-parse HEAD").exits(0).out;
    upstream.write("generated/rust/src/lib.rs", "a later revision");
    upstream.commit_all();
    user.copy_in(&repository("examples/pin-by-git"), ".");
    user.replace(
        "Cargo.toml",
        "https://example.com/spvreg.git",
        &format!("file://{}", upstream.path("").display()),
    );
    user.replace("Cargo.toml", "REVISION", revision.trim());
    Run::of(&mut cargo(&user.path(""), "run"))
        .exits(0)
        .prints("OpIAdd is opcode 128");
}

/// The example, with a registry of its own. Tests share a build folder, so each needs its own name.
fn with_build_script(name: &str) -> Project {
    let user = slim_registry();
    user.copy_in(&repository("examples/pin-by-build-script"), ".");
    user.replace("Cargo.toml", "\"../..\"", &format!("{:?}", repository("")));
    user.replace(
        "Cargo.toml",
        "name = \"pin-by-build-script\"",
        &format!("name = {name:?}"),
    );
    user.replace("build.rs", "../../registry", "registry");
    user
}

#[test]
#[ignore = "starts cargo"]
fn a_build_script_makes_the_tables_and_shows_findings() {
    let user = with_build_script("findings");
    let run = |arguments: &str| Run::of(&mut cargo(&user.path(""), arguments));
    assert!(
        !run("run")
            .exits(0)
            .prints("OpWarpShuffleACME is opcode 64000")
            .err
            .contains("warning")
    );
    assert!(!run("tree --edges all").exits(0).out.contains("clap"));
    assert!(!run("run").exits(0).err.contains("Compiling"));
    user.write(
        "src/main.rs",
        user.read("src/main.rs") + "pub use spirv::decode::Module;\npub const COPY: fn(&Module) -> spirv::encode::Module = spirv::encode::Module::like;\n",
    );
    user.write(
        "Cargo.toml",
        user.read("Cargo.toml") + "[features]\nspvreg-decode = []\nspvreg-encode = []\n",
    );
    assert!(
        !run("check --features spvreg-decode,spvreg-encode")
            .exits(0)
            .err
            .contains("warning")
    );
    user.write("private/more.json", "{\n\"instructions\": 1 }");
    run("run").exits(101).says(
        "private/more.json:2:17: the grammar has the number 1 for `instructions` [wrong-type]",
    );
}

#[test]
#[ignore = "starts cargo"]
fn a_build_script_uses_the_manifest_s_templates_and_obeys_the_lock_file() {
    let user = with_build_script("locked");
    user.edit(MANIFEST, |it| {
        it["generate"]["templates"] = "../mine".into()
    });
    user.write(
        "mine/rust/digest.rs.tera",
        "pub const DIGEST: &str = \"mine\";",
    );
    user.replace(
        "src/main.rs",
        "fn main() {",
        "fn main() { println!(\"<{}>\", spirv::DIGEST);",
    );
    user.run("lock --overlay private").exits(0);
    let run = || Run::of(&mut cargo(&user.path(""), "run"));
    run().exits(0).prints("<mine>");
    user.replace("mine/rust/digest.rs.tera", "mine", "ours");
    run().exits(0).prints("<ours>");

    user.replace("private/spirv.core.grammar.json", "64000", "64001");
    let advice = "lock --file spvreg.lock --registry registry --overlay private";
    run()
        .exits(101)
        .says("renumbered from 64000 to 64001")
        .says(advice);
    let old_lock = user.read("spvreg.lock");
    user.run(advice).exits(0);
    run().exits(0).prints("OpWarpShuffleACME is opcode 64001");
    // The lock file alone changes.
    user.write("spvreg.lock", &old_lock);
    run().exits(101).says("differs from spvreg.lock");
    user.remove("spvreg.lock");
    run().exits(0);
    assert!(!run().exits(0).err.contains("Compiling"));
    user.write("spvreg.lock", old_lock);
    run().exits(101).says("differs from spvreg.lock");
}

#[test]
#[ignore = "starts cargo"]
fn the_advised_command_mends_a_lock_file_beside_a_lenient_build_s_registry() {
    let user = with_build_script("lenient");
    user.replace(
        "build.rs",
        "registry\")",
        "third party/registry\").lenient()",
    );
    let lock = "mkdir 'third party'; mv registry 'third party'; cd 'third party'; spvreg lock --overlay ../private";
    user.shell(lock).exits(0);
    let run = || Run::of(&mut cargo(&user.path(""), "check"));
    run().exits(0);
    // It is out of order, which only `lenient` lets through.
    user.edit(&format!("third party/{CORE}"), |core| {
        list(&mut core["instructions"]).push(instruction("OpLate", 2))
    });
    let refusal = run().exits(101).says("OpLate (opcode 2) is new").err;
    let (_, advice) = refusal.split_once("to accept that, run `").unwrap();
    user.shell(advice.split('`').next().unwrap()).exits(0);
    run().exits(0);
}
