//! Compiles the C side. The data is in a file of its own, as in a real program.

fn main() {
    let include = "../../generated/include";
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed={include}");
    cc::Build::new()
        .include(include)
        .files(["src/look_up.c", "src/data.c"])
        .compile("tables");
}
