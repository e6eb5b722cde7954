//! Tests on Khronos' tags, commits and specifications. CONTRIBUTING.md says how to provide them.

mod branches;
mod corrections;
mod declarations;
mod earlier_releases;
mod edits;
mod history;
mod history_by_commands;
mod planted;
mod round_trip;
mod specs;
mod tags;

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::support::*;

/// Earlier tags have grammars that no command promises to read.
const FIRST_TAG: &str = "1.3.7";

/// The clones or archives that a variable lists.
fn places(variable: &str) -> Vec<PathBuf> {
    let list = std::env::var_os(variable)
        .unwrap_or_else(|| panic!("{variable} is not set; see CONTRIBUTING.md"));
    let places = std::env::split_paths(&list);
    places.map(|place| repository("").join(place)).collect()
}

/// Unpacks each archive. `export` is a script that lays out the clone in `$clone` as an archive is.
fn fetch(variable: &str, export: &str) -> Project {
    let project = Project::empty();
    for place in places(variable) {
        let script = if place.is_dir() {
            export
        } else {
            r#"tar -xf "$clone""#
        };
        let mut bash = project.command("bash");
        bash.args(["-euo", "pipefail", "-c", script]);
        Run::of(bash.env("clone", place)).exits(0);
    }
    project
}

/// Has `releases/TAG/include/spirv` for each tag of SPIRV-Headers, with the grammars and spir-v.xml.
pub fn tags() -> Project {
    let export = format!(
        r#"for tag in $(git -C "$clone" tag --contains {FIRST_TAG}); do
            git -C "$clone" archive --prefix "releases/$tag/" "$tag" '*.grammar.json' '*/spir-v.xml' | tar -x
        done"#
    );
    fetch("SPVREG_KHRONOS_HEADERS", &export)
}

/// Has the folders of SPIRV-Registry under `specs/`.
pub fn specifications() -> Project {
    let export = r#"mkdir specs && cp -r "$clone"/{extensions,extended,nonsemantic} specs"#;
    fetch("SPVREG_KHRONOS_SPECS", export)
}

/// The grammars of the tag that exact lists are held to, with the specifications under `specs/`.
pub fn fixed_release_and_specifications() -> Project {
    let project = specifications();
    project.copy_in(&tags().path("releases/vulkan-sdk-1.4.350.0"), ".");
    project
}

/// The paths of the specifications, by the name of each extension or set.
pub fn specification_files(project: &Project) -> BTreeMap<String, String> {
    let named = |path: String| {
        let name = path.rsplit('/').next()?.strip_suffix(".asciidoc")?;
        Some((name.to_owned(), format!("specs/{path}")))
    };
    project
        .files("specs")
        .into_keys()
        .filter_map(named)
        .collect()
}

/// Has a tree in `history/base`, and consecutive commits to it from `history/01.patch` on.
pub fn history() -> Project {
    fetch(
        "SPVREG_KHRONOS_HISTORY",
        "echo 'this must be the archive' >&2; false",
    )
}
