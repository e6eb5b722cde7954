//! Outputs made from hostile free text and unusual kinds load in the real toolchains.

use crate::support::*;

#[test]
#[ignore = "needs gcc, clang, python3, lua5.4, mono-mcs, ldc and a JDK"]
fn every_binding_still_loads() {
    let project = Project::small();
    crate::overlays::add_full_overlay(&project);
    crate::hostile_text::poison(&project);
    project.run("generate --overlay private").exits(0);
    let script = super::program("load_bindings");
    project
        .shell(&format!("{script} generated/include/spirv/unified1"))
        .exits(0);
}
