//! Compiles the look-up in C, and the call of SPIRV-Tools. The data is in a file of its own, as in a real program.

fn main() {
    let include = "../../generated/include";
    let tools = std::env::var("SPVREG_TOOLS").expect("source .ci/install first") + "/spirv-tools";
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed={include}");
    cc::Build::new()
        .includes([include, &format!("{tools}/include")])
        .files(["src/look_up.c", "src/spirv_tools.c", "src/data.c"])
        .compile("tables");
    println!("cargo::rustc-link-search={tools}/lib");
    println!("cargo::rustc-link-lib=SPIRV-Tools-shared");
    println!("cargo::rustc-link-arg=-Wl,-rpath,{tools}/lib");
}
