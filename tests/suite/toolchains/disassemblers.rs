//! The two example disassemblers against spirv-dis, on real modules in both byte orders.

use pretty_assertions::assert_eq;

use crate::support::*;

/// A number such as `-0x1.8p+0`, as spirv-dis prints a 16-bit float.
fn hex_float(token: &str) -> Option<f64> {
    let (sign, rest) = token.split_once("0x")?;
    let (digits, exponent) = rest.split_once('p')?;
    let fraction = digits
        .split_once('.')
        .map_or(0, |(_, fraction)| fraction.len() as i32);
    let whole = i64::from_str_radix(&format!("{sign}{}", digits.replace('.', "")), 16).ok()?;
    Some(whole as f64 * 2f64.powi(exponent.parse::<i32>().ok()? - 4 * fraction))
}

/// The tokens of each line. Floats are compared by value: as 32 bits if they have at most the nine
/// digits that those need.
fn tokens(disassembly: &str) -> Vec<Vec<String>> {
    let normal = |token: &str| {
        let digits = token
            .trim_start_matches(['-', '0', '.'])
            .replace('.', "")
            .len();
        match hex_float(token).or(token.parse().ok()) {
            Some(number) if token.contains(['.', 'p']) && digits > 9 => number.to_string(),
            Some(number) if token.contains(['.', 'p']) => (number as f32).to_string(),
            _ => token.to_owned(),
        }
    };
    let line = |line: &str| line.split_whitespace().map(normal).collect();
    disassembly.lines().map(line).collect()
}

fn assert_agrees(disassemble: impl Fn(&std::path::Path) -> Run) {
    let project = Project::empty();
    let compile = repository("tests/shaders/compile");
    project.shell(&format!("{} .", compile.display())).exits(0);
    let mut all = String::new();
    for (module, mut bytes) in project.files("") {
        let spirv_dis = format!("spirv-dis --raw-id --no-indent --no-header {module}");
        let theirs = project.shell(&spirv_dis).exits(0).out;
        let ours = disassemble(&project.path(&module)).exits(0).out;
        // Debian's spirv-dis does not know that set, and prints the number.
        let comparable = ours.replace(" DebugPrintf ", " 1 ");
        assert_eq!(tokens(&comparable), tokens(&theirs), "{module}");
        bytes.chunks_mut(4).for_each(<[u8]>::reverse);
        project.write(&module, bytes);
        assert_eq!(disassemble(&project.path(&module)).exits(0).out, ours);
        all += &ours;
    }
    for covered in [
        "DebugTypeBasic",
        "DebugPrintf",
        "4294967296 %",
        "Lod|ConstOffset",
        "CompositeExtract %",
        "OpSpecConstantOp",
        "OpPhi",
        "FMix",
        "ClspvReflection.5",
        "PrintfInfo",
        "BitPiece 8 24",
    ] {
        assert!(all.contains(covered), "no module has {covered}");
    }
}

#[test]
#[ignore = "needs glslang and spirv-tools"]
fn the_rust_one_agrees_with_spirv_dis() {
    let example = repository("examples/disassembler");
    assert_agrees(|module| Run::of(cargo(&example, "run --quiet --").arg(module)));
}

#[test]
#[ignore = "needs gcc, glslang and spirv-tools"]
fn the_c_one_agrees_with_spirv_dis() {
    let project = Project::empty();
    let mut gcc = project.command("gcc");
    gcc.args([
        "-std=c99",
        "-Wall",
        "-Wextra",
        "-Wpedantic",
        "-Werror",
        "-I",
    ])
    .arg(repository("generated/include"))
    .arg(repository("examples/c-disassembler/disassembler.c"));
    Run::of(&mut gcc).exits(0);
    assert_agrees(|module| Run::of(std::process::Command::new(project.path("a.out")).arg(module)));
}
