//! The feature `encode`, on real modules and on every instruction.

use std::process::Command;

use super::modules::{self, printed_by, rust_program, spirv_tool, validates, words_of};
use crate::support::*;

#[test]
#[ignore = "needs glslang and spirv-tools"]
fn every_module_is_written_back_as_it_was() {
    let project = Project::empty();
    let paths = modules::all(&project).into_iter().map(|module| module.path);
    let program = rust_program("tests/crates/modules", "write_back");
    Run::of(Command::new(program).args(paths)).exits(0);
}

#[test]
#[ignore = "needs glslang and spirv-tools"]
fn a_renumbered_module_still_validates() {
    let source = std::fs::read_to_string(repository("examples/renumber/src/main.rs")).unwrap();
    assert!(source.lines().count() < 50);
    let (project, renumber) = (
        Project::empty(),
        rust_program("examples/renumber", "renumber"),
    );
    let (output, mut changed) = (project.path("renumbered.spv"), 0);
    for module in modules::all(&project)
        .iter()
        .filter(|module| module.is_valid)
    {
        printed_by(Command::new(&renumber).arg(&module.path).arg(&output));
        assert!(validates(&output), "{:?}", module.path);
        changed += usize::from(words_of(&std::fs::read(&output).unwrap()) != module.words);
    }
    assert!(changed > 1000, "{changed}");
}

#[test]
#[ignore = "needs spirv-tools"]
fn the_compute_shader_validates_and_imports_the_version_that_it_needs() {
    let (project, program) = (
        Project::empty(),
        rust_program("examples/compute-shader", "compute-shader"),
    );
    let output = project.path("shader.spv");
    for (flags, version) in [(&[][..], 100), (&["--vector-id"], 101)] {
        printed_by(Command::new(&program).args(flags).arg(&output));
        Run::of(
            spirv_tool("spirv-val")
                .args(["--target-env", "vulkan1.3"])
                .arg(&output),
        )
        .exits(0);
        Run::of(spirv_tool("spirv-dis").arg(&output))
            .prints(&format!("\"NonSemantic.Shader.DebugInfo.{version}\""))
            .prints("DebugFunctionDefinition");
    }
}

#[test]
#[ignore = "builds a call of every function"]
fn every_function_writes_what_the_decoder_reads() {
    let project = Project::whole();
    crate::overlays::add_full_overlay(&project);
    project.copy_in(&repository("tests/crates/calls"), "calls");
    project
        .run("generate --overlay private --templates calls/templates --target rust --target calls --out calls")
        .exits(0);
    let count = |folder: &str, words: &[&str]| -> usize {
        let texts = project
            .files(folder)
            .into_values()
            .map(|bytes| String::from_utf8(bytes).unwrap());
        texts
            .map(|text| {
                words
                    .iter()
                    .map(|word| text.matches(word).count())
                    .sum::<usize>()
            })
            .sum()
    };
    let functions = count(
        "calls/rust/src/encode",
        &["pub fn op_", "(self, module: &mut Module"],
    );
    assert_eq!(count("calls/tests", &["    check(\""]), functions);
    println!("{functions} functions");
    Run::of(&mut cargo(&project.path("calls"), "test"))
        .exits(0)
        .prints("of_core ... ok");
}

#[test]
#[ignore = "builds the crate"]
fn a_missing_or_mistyped_operand_does_not_compile() {
    let project = Project::empty();
    let tables = repository("generated/rust");
    let dependency = format!(
        "spvreg-tables = {{ path = {tables:?}, default-features = false, features = ['encode'] }}"
    );
    project.write(
        "Cargo.toml",
        format!("[package]\nname = 'mistakes'\nedition = '2024'\n[dependencies]\n{dependency}\n"),
    );
    let mistakes = [
        "m.op_i_add(id, None, id)",
        "m.op_i_add(id, None, id, 1)",
        "m.op_type_int(None, id, 0)",
        "m.op_capability(StorageClass::Input)",
        "m.op_decorate(id, Decoration::Location)",
        "m.op_decorate(id, spvreg_tables::Decoration::Location)",
        "m.op_decorate(id, Decoration::BuiltIn(0))",
        "m.op_store(id, id, Some(MemoryAccess::ALIGNED))",
        "m.op_store(id, id, Some(MemoryAccess::VOLATILE | ImageOperands::LOD(id)))",
        "m.op_constant(id, None, 1.0)",
        "m.op_phi(id, None, &[id])",
        "sets::glsl_std_450::import(m).pow(m, id, None, id)",
    ];
    let head = "use spvreg_tables::encode::{kinds::*, *}; pub fn write(m: &mut Module, id: Id) { m.op_decorate(id, Decoration::Location(0));";
    project.write(
        "src/lib.rs",
        format!("{head}\n{};\n}}", mistakes.join(";\n")),
    );
    let errors = Run::of(&mut cargo(
        &project.path(""),
        "check --message-format short",
    ))
    .exits(101)
    .err;
    let is_blamed = |line| errors.contains(&format!("src/lib.rs:{line}:"));
    assert!(
        !is_blamed(1) && (2..2 + mistakes.len()).all(is_blamed),
        "{errors}"
    );
}
