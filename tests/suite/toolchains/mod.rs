//! Tests that need other toolchains or Khronos' packaged releases. `.ci/install` provides both.

mod additions;
mod adopted;
mod bindings;
mod browser;
mod build_systems;
mod c_limits;
mod c_tables;
mod declarations;
mod decoders;
mod disassemblers;
mod encode;
mod header_faults;
mod headers;
mod hostile;
mod modules;
mod releases;
mod rust;
mod set_names;

use std::path::PathBuf;

use crate::support::*;

/// A link to whichever release Debian's unstable suite has. `registry/` may be older or newer.
const CURRENT: &str = "current";

const STRICT: &str =
    "-Wall -Wextra -Wpedantic -Wswitch-enum -Wconversion -Wshadow -Werror -trigraphs";

/// The prefix of a packaged Khronos release.
fn release(name: &str) -> PathBuf {
    let folder = std::env::var_os("SPVREG_RELEASES")
        .expect("SPVREG_RELEASES names no folder; see .ci/install");
    PathBuf::from(folder).join(name)
}

/// The path of a file in `programs/`, quoted for the shell.
fn program(name: &str) -> String {
    format!(
        "'{}'",
        repository("tests/suite/toolchains/programs")
            .join(name)
            .display()
    )
}

/// The number of the release that `CURRENT` stands for.
fn current_release() -> String {
    let target = std::fs::read_link(release(CURRENT)).unwrap();
    target.file_name().unwrap().to_str().unwrap().to_owned()
}

/// A project with Khronos' current `include/` under `theirs/`, and our output for that release
/// under `ours/`: the committed one, if it is of that release.
fn side_by_side() -> Project {
    let project = Project::empty();
    project.copy_in(&release(CURRENT).join("include"), "theirs/include");
    if builtin_release() == current_release() {
        project.copy_in(&repository("generated"), "ours");
    } else {
        project
            .run("generate --registry theirs --out ours")
            .exits(0);
    }
    project
}

/// The C and C++ headers in an include folder, as `#include` names them.
fn headers(project: &Project, folder: &str) -> Vec<String> {
    project
        .files(folder)
        .into_keys()
        .filter(|name| {
            [".h", ".hpp", ".hpp11", ".inc"]
                .iter()
                .any(|extension| name.ends_with(extension))
        })
        .collect()
}

/// Core's revision follows the grammar here, where Khronos' is set by hand.
fn follows_the_grammar(name: &str) -> bool {
    let core_names = [
        "Revision",
        "SpvRevision",
        "Spv.Specification.Revision",
        "SPV_REVISION",
    ];
    core_names.contains(&name)
}
