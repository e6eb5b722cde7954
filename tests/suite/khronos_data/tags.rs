//! Every tag of SPIRV-Headers, as it was published.

mod consumers;
mod requests;

use super::tags;

#[test]
#[ignore = "needs Khronos' data"]
fn every_tag_checks_generates_and_imports_with_no_flag() {
    let project = tags();
    let tags: Vec<_> = std::fs::read_dir(project.path("releases"))
        .unwrap()
        .map(|tag| tag.unwrap().file_name().into_string().unwrap())
        .collect();
    assert!(tags.len() >= 41);
    for tag in tags {
        let run = project
            .run(&format!("check --deny warnings --registry releases/{tag}"))
            .exits(0);
        assert_eq!(
            (run.out.as_str(), run.err.lines().count()),
            ("", 1),
            "{tag}"
        );
        project
            .run(&format!("generate --registry releases/{tag} --out out"))
            .exits(0);
        project
            .run(&format!("import releases/{tag} --out imported/{tag}"))
            .exits(0);
        project
            .run(&format!("check --deny warnings --registry imported/{tag}"))
            .exits(0);
        project.assert_same_meaning(&format!("releases/{tag} imported/{tag}"));
    }
}
