//! Every file, key and name that is given is used or reported.

use pretty_assertions::assert_eq;
use serde_json::json;

use super::*;

#[track_caller]
fn is_reported(words: &str, change: impl FnOnce(&Project)) {
    let project = fixture();
    project.run("check --deny warnings").exits(0);
    change(&project);
    project
        .run("check")
        .exits(0)
        .says("1 warning")
        .prints(words);
}

#[test]
fn what_an_overlay_says_in_vain() {
    let repeat = json!({ "opname": "OpNop", "opcode": 0, "aliases": ["OpIdle"], "capabilities": ["Shader"], "extensions": ["SPV_A_b"] });
    is_reported("`capabilities` and `extensions` has no effect", |project| {
        project.edit(FRAGMENT, |overlay| overlay["instructions"][0] = repeat)
    });
    is_reported("`minor_version`", |project| {
        project.edit(FRAGMENT, |overlay| overlay["minor_version"] = 7.into())
    });
    is_reported("`bases`", |project| {
        project.edit(FRAGMENT, |overlay| {
            list(&mut overlay["operand_kinds"]).push(json!({ "kind": "Pair", "bases": ["IdRef"] }))
        })
    });
    is_reported("`generate` has no effect", |project| {
        project.write("private/registry.json", r#"{ "generate": {} }"#)
    });
    is_reported("the registry has none", |project| project.remove(XML));
}

#[test]
fn a_file_or_folder_that_is_not_read() {
    is_reported("private is an overlay with no grammar", |project| {
        drop(project.shell("rm private/*").exits(0))
    });
    for path in [
        "private/1.0/spirv.core.grammar.json",
        "private/more.jsonc",
        "private/blocks.xml",
        "registry/extinst.stray.grammar.json",
    ] {
        is_reported(path, |project| project.write(path, "{}"));
    }
}

#[test]
fn an_overlay_may_be_laid_out_as_a_khronos_tree() {
    let project = pinned();
    project.shell("cd private && mkdir -p include/spirv/unified1 && mv *.json include/spirv/unified1 && mv *.xml include/spirv").exits(0);
    project.run("check --deny warnings").exits(0);
    project.run("lock --check").exits(0);
}

#[test]
fn a_name_in_the_manifest_that_stands_for_nothing() {
    for (old, new, meant) in [
        ("\"notes\":", "\"note\": {}, \"notes\":", "notes"),
        ("\"fclamp\"", "\"fclmap\"", "fclamp"),
        ("[\"OpTypeTile\"]", "[\"Tpyes\"]", "Types"),
        ("Access.NotNaN", "Access.NotNan", "Access.NotNaN"),
        ("[\"Shape\"]", "[\"Shap\"]", "Shape"),
        (": \"Access\"", ": \"Acess\"", "Access"),
    ] {
        is_reported(&format!("did you mean `{meant}`?"), |project| {
            project.replace(MANIFEST, old, new)
        });
    }
    is_reported("`namespace` has no effect", |project| {
        project.replace(MANIFEST, "namespaced", "standard")
    });

    // Manifests that an import once wrote repeat the built-in facts, whatever their registry holds.
    let project = khronos_tree();
    project.write("registry.json", std::fs::read(repository(FACTS)).unwrap());
    assert_eq!(project.rules("check"), ["guessed-import"; 3]);
}

#[test]
fn a_template_that_nothing_uses() {
    for (path, words) in [
        (
            "templates/zig/spirv.zig.tera",
            "its folder has no target.json",
        ),
        ("templates/lua/spirv.lau.tera", "no target.json names it"),
        ("templates/loose.tera", "its folder has no target.json"),
    ] {
        let project = fixture();
        project.write("templates/common/build-banner.tera", "# Ours");
        project.write(path, "");
        let run = project.run("generate").exits(0).prints(words);
        assert_eq!(run.out.matches("warning[unused-input]").count(), 1);
    }
}
