//! Real modules, and the SPIRV-Tools that judge them.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::*;

pub struct Module {
    pub path: PathBuf,
    pub words: Vec<u32>,
    /// By spirv-dis.
    pub text: Vec<u8>,
    pub is_valid: bool,
}

pub fn spirv_tool(name: &str) -> Command {
    let tools =
        std::env::var_os("SPVREG_TOOLS").expect("SPVREG_TOOLS names no folder; see .ci/install");
    Command::new(Path::new(&tools).join("spirv-tools/bin").join(name))
}

pub fn words_of(bytes: &[u8]) -> Vec<u32> {
    let words = bytes.as_chunks().0.iter();
    words.copied().map(u32::from_le_bytes).collect()
}

pub fn bytes_of(words: &[u32]) -> Vec<u8> {
    words.iter().copied().flat_map(u32::to_le_bytes).collect()
}

/// What the command prints, which need not be UTF-8.
#[track_caller]
pub fn printed_by(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {errors}");
    output.stdout
}

pub fn validates(module: &Path) -> bool {
    Run::of(spirv_tool("spirv-val").arg(module)).code == Some(0)
}

/// Those of tests/shaders, which are made in the project's folder.
pub fn own(project: &Project) -> Vec<Module> {
    let compile = repository("tests/shaders/compile");
    project
        .shell(&format!("mkdir own; {compile:?} own"))
        .exits(0);
    let module = |(name, bytes): (String, Vec<u8>)| {
        let path = project.path(&format!("own/{name}"));
        let options = ["--raw-id", "--no-indent", "--no-header"];
        Module {
            words: words_of(&bytes),
            text: printed_by(spirv_tool("spirv-dis").args(options).arg(&path)),
            is_valid: validates(&path),
            path,
        }
    };
    project.files("own").into_iter().map(module).collect()
}

/// Our own, and those from glslang's and SPIRV-Cross' shaders. No two are the same.
pub fn all(project: &Project) -> Vec<Module> {
    let script = Run::of(&mut Command::new(repository("tests/shaders/corpus"))).exits(0);
    let folder = Path::new(script.out.trim());
    let (files, mut modules) = (files(folder), own(project));
    for (name, bytes) in &files {
        if let Some(stem) = name.strip_suffix(".spv") {
            modules.push(Module {
                path: folder.join(name),
                words: words_of(bytes),
                text: files[&format!("{stem}.txt")].clone(),
                is_valid: files.contains_key(&format!("{stem}.valid")),
            });
        }
    }
    modules.sort_by(|a, b| a.words.cmp(&b.words));
    modules.dedup_by(|a, b| a.words == b.words);
    let valid = modules.iter().filter(|module| module.is_valid).count();
    println!("{} modules, of which {valid} validate", modules.len());
    assert!(valid >= 1500);
    modules
}

/// Builds a crate of the repository, and gives the path of one of its programs.
pub fn rust_program(folder: &str, name: &str) -> PathBuf {
    let build = Run::of(&mut cargo(
        &repository(folder),
        "build --message-format json",
    ))
    .exits(0);
    let messages = build
        .out
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let mut built = messages.filter(|message| message["target"]["name"] == name);
    text(&built.next_back().unwrap()["executable"]).into()
}
