//! `generate --check` answers for every file that spvreg wrote.

use super::*;

fn generated() -> Project {
    let project = fixture();
    project.run("generate").exits(0);
    project
}

#[test]
fn a_target_that_was_written_once_stays_fresh_until_its_files_go() {
    let project = generated();
    project.run("generate --target html").exits(0);
    project.edit(MANIFEST, |manifest| {
        manifest["generate"]["targets"] = ["c"].into()
    });
    project.replace(CORE, "Cube", "Box");
    project.run("generate --target c").exits(0);
    project
        .run("generate --check")
        .exits(1)
        .prints("stale: registry/../out/html/index.html")
        .prints("unified1/spirv.hpp");
    project.run("generate").exits(0);
    project.run("generate --check").exits(0);
    assert!(project.read("out/html/index.html").contains("Box"));

    project
        .shell("rm -r out/html && spvreg generate && spvreg generate --check")
        .exits(0);
    assert!(!project.path("out/html").exists());
}

#[test]
fn a_target_whose_templates_are_not_given_is_refused() {
    let project = generated();
    project.edit(MANIFEST, |manifest| {
        unset(&mut manifest["generate"], "templates");
        unset(&mut manifest["generate"], "targets");
    });
    for command in ["generate", "generate --check"] {
        project.run(command).exits(2).says("the target `extra`");
    }
    project.run("generate --target c").exits(0);
    assert!(project.path("out/version.txt").exists());
    project.run("generate --force").exits(0).says("1 removed");
}

#[test]
fn one_copy_that_is_its_own_source_excuses_no_other() {
    let project = generated();
    let frozen = "1.0/spirv.core.grammar.json";
    project
        .shell(&format!(
            "ln -sf $PWD/registry/{frozen} out/include/spirv/{frozen}"
        ))
        .exits(0);
    project.run("generate --check").exits(0);
    project.write("out/include/spirv/1.0/extinst.math.grammar.json", "{}");
    project
        .run("generate --check")
        .exits(1)
        .prints("stale: registry/../out/include/spirv/1.0/extinst.math.grammar.json");
    // This one lacks the overlay, and cannot be given it.
    project
        .shell(&format!("ln -sf $PWD/{CORE} out/include/spirv/unified1/"))
        .exits(0);
    project
        .run("generate --check")
        .exits(2)
        .says("would replace an input");
}

#[test]
fn nothing_outside_the_output_folder_is_removed() {
    let project = generated();
    project.write("mine/notes.txt", "mine");
    project
        .shell("ln -s ../mine out/link && echo 'c link/notes.txt' >> out/.spvreg-outputs")
        .exits(0);
    project
        .run("generate --force")
        .exits(2)
        .says("a link leads its folder out of");
    assert_eq!(project.read("mine/notes.txt"), "mine");
}

#[test]
fn only_our_own_licence_is_replaced() {
    let project = khronos_tree();
    project.write("LICENSE", "theirs");
    project
        .run("generate --out . --force")
        .exits(0)
        .says("LICENSE is your own");
    project.run("generate --out . --check").exits(0);
    assert_eq!(project.read("LICENSE"), "theirs");

    let project = generated();
    project.write("out/LICENSE", "damaged");
    project
        .run("generate --check")
        .exits(1)
        .prints("stale: registry/../out/LICENSE");
}

#[test]
fn a_clone_with_windows_line_ends_is_fresh() {
    let project = branched();
    project
        .shell("git clone -q --config core.autocrlf=true . windows")
        .exits(0);
    let header = format!("windows/{HEADER}");
    assert!(project.read(&header).contains("\r\n"));
    project
        .shell("cd windows && spvreg generate --check && spvreg review HEAD && spvreg generate")
        .exits(0)
        .says("0 files written");
    project.replace(&header, "SpvOpNop = 0", "SpvOpNop = 1");
    let run = project
        .shell("cd windows && spvreg generate --check")
        .exits(1)
        .says("1 file out of date");
    assert!(run.out.lines().count() < 8, "{}", run.out);
}
