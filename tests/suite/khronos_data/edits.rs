//! `add`, `rename` and `reserve` on Khronos' own files.

use super::tags;
use crate::authoring::layouts::{LAYOUTS, assert_edits_touch_nothing_else};
use crate::support::*;

#[test]
#[ignore = "needs Khronos' data"]
fn each_command_leaves_all_other_bytes_of_a_khronos_release_alone() {
    let releases = tags();
    let (core, xml) = (
        "include/spirv/unified1/spirv.core.grammar.json",
        "include/spirv/spir-v.xml",
    );
    for (seed, tag) in [
        "vulkan-sdk-1.4.350.0",
        "vulkan-sdk-1.4.304.1",
        "sdk-1.3.239.0",
    ]
    .iter()
    .enumerate()
    {
        for layout in &LAYOUTS[..2] {
            let project = Project::empty();
            project.copy_in(&releases.path(&format!("releases/{tag}")), ".");
            project.copy_in(&repository("tests/specifications"), "specs");
            for path in [core, xml] {
                project.write(path, layout(&project.read(path).replace('\r', "")));
            }
            assert_edits_touch_nothing_else(&project, core, xml, seed as u64);
        }
    }
}
