//! `include_dir!` does not notice added or removed files, so cargo watches the folders.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if cfg!(not(feature = "checkout")) {
        println!("cargo::rerun-if-changed=registry");
        println!("cargo::rerun-if-changed=templates");
    }
}
