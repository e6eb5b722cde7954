//! A user's copy of any one released template still works with all of today's others.

use crate::downstream_crates::slim_registry;
use crate::support::*;

use super::{STRICT, program};

/// Runs the script on the outputs of each override of the target in turn.
fn with_each_override(target: &str, script: impl Fn(&Project)) {
    let released = files(&repository("tests/stored/release-0.2/programs/overrides").join(target));
    assert!(!released.is_empty());
    for (name, text) in released {
        println!("{name}");
        let project = slim_registry();
        crate::overlays::add_full_overlay(&project);
        project.write(&format!("mine/{target}/{name}"), text);
        project
            .run(&format!(
                "generate --overlay private --templates mine --target {target}"
            ))
            .exits(0);
        script(&project);
    }
}

#[test]
#[ignore = "needs gcc"]
fn of_the_c_tables() {
    let sources = ["dump_tables.c", "tables_data.c"].map(program).join(" ");
    with_each_override("c", |project| {
        for compiler in ["gcc -std=c99", "g++ -x c++ -std=c++11"] {
            let script = format!("{compiler} {STRICT} -Igenerated/include {sources}; ./a.out");
            project.shell(&script).exits(0).prints("OpWarpACME");
        }
    });
}

#[test]
#[ignore = "builds a crate for each"]
fn of_the_crate() {
    with_each_override("rust", |project| {
        // Those that list the outputs or the features know nothing of `encode`.
        let has_encode = project.path("generated/rust/src/encode").exists()
            && project.read("generated/rust/Cargo.toml").contains("encode");
        let features = if has_encode {
            "decode,encode"
        } else {
            "decode"
        };
        let command = format!("test --test look_ups --features {features}");
        Run::of(&mut cargo(&project.path("generated/rust"), &command)).exits(0);
    });
}
