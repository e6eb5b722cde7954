//! Real extensions, each added and accepted on a branch of its own, and merged in pairs.

use super::{specification_files, specifications, tags};
use crate::support::*;

const GIT: &str = "git -c user.name=test -c user.email=test@example.com";

/// The release below has none of these.
const EXTENSIONS: [&str; 15] = [
    "SPV_EXT_descriptor_heap",
    "SPV_EXT_float8",
    "SPV_EXT_long_vector",
    "SPV_EXT_shader_64bit_indexing",
    "SPV_EXT_shader_invocation_reorder",
    "SPV_INTEL_int4",
    "SPV_INTEL_ternary_bitwise_function",
    "SPV_INTEL_tensor_float32_conversion",
    "SPV_KHR_bfloat16",
    "SPV_KHR_poison_freeze",
    "SPV_KHR_fma",
    "SPV_NV_linear_swept_spheres",
    "SPV_NV_push_constant_bank",
    "SPV_QCOM_cooperative_matrix_conversion",
    "SPV_QCOM_tile_shading",
];
const RELEASE: &str = "releases/vulkan-sdk-1.4.304.1";

/// The release, with a later spir-v.xml that reserves the numbers of all the extensions.
fn release() -> Project {
    let (project, tags) = (specifications(), tags());
    project.copy_in(&tags.path(RELEASE), ".");
    let xml = "include/spirv/spir-v.xml";
    project.write(
        xml,
        tags.read(&format!("releases/vulkan-sdk-1.4.350.0/{xml}")),
    );
    project
}

/// Returns how many pairs conflict, having asserted that in each the core grammar does.
fn merge_all_pairs(project: &Project, core: &str) -> usize {
    project.commit_all();
    project.shell("git tag base").exits(0);
    let files = specification_files(project);
    for (index, extension) in EXTENSIONS.iter().enumerate() {
        project
            .shell(&format!("git checkout -q -b {extension} base"))
            .exits(0);
        project
            .run(&format!("add {}", files[*extension]))
            .says("added ");
        // Each branch renames an operand of another old instruction, so that it has an edit to accept.
        let text = project.read(core);
        let (at, old) = text.match_indices("Operand 1").nth(3 * index).unwrap();
        project.write(
            core,
            [&text[..at], "Left", &text[at + old.len()..]].concat(),
        );
        project.run("generate").exits(0);
        project
            .run("review base --accept meant")
            .says("registry.d/accepted-");
        project
            .shell(&format!("git add -A && {GIT} commit -q -m {extension}"))
            .exits(0);
    }
    let mut conflicts = 0;
    for (index, first) in EXTENSIONS.iter().enumerate() {
        for second in &EXTENSIONS[..index] {
            let merge =
                format!("git merge-tree --write-tree --name-only --no-messages {first} {second}");
            let run = project.shell(&merge);
            let paths = Vec::from_iter(run.out.lines().skip(1));
            assert!(
                paths.is_empty() || paths.contains(&core),
                "{first} and {second}: {paths:?}"
            );
            assert!(
                !paths
                    .iter()
                    .any(|path| path.contains("registry.") || path.contains("facts.")),
                "{paths:?}"
            );
            let has_conflict = !paths.is_empty();
            conflicts += usize::from(has_conflict);
            run.exits(has_conflict.into());
        }
    }
    println!("{conflicts} pairs conflict in the grammar");
    conflicts
}

#[test]
#[ignore = "needs Khronos' data"]
fn branches_of_an_adopted_tree_conflict_only_where_the_grammar_does() {
    let project = release();
    project
        .shell(&format!(
            "git init -q -b main . {} \n spvreg adopt && spvreg generate",
            super::history::KHRONOS_SCRIPTS
        ))
        .exits(0);
    assert!(merge_all_pairs(&project, "include/spirv/unified1/spirv.core.grammar.json") <= 15);
}

#[test]
#[ignore = "needs Khronos' data"]
fn branches_of_an_own_registry_conflict_only_where_the_grammar_does() {
    let project = release();
    project
        .shell("spvreg import . --out registry && rm -r include")
        .exits(0);
    // `add` has to record the facts of each extension.
    project.write(FACTS, std::fs::read(repository(FACTS)).unwrap());
    project.edit(FACTS, |facts| {
        for extension in EXTENSIONS {
            unset(&mut facts["extensions"], extension);
        }
    });
    project.edit(MANIFEST, |manifest| {
        manifest["generate"] = serde_json::json!({ "digest": false })
    });
    project.run("generate").exits(0);
    assert!(merge_all_pairs(&project, CORE) <= 15);
}
