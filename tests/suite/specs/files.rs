//! Includes, encodings, limits, and the text that AsciiDoc does not show.

use pretty_assertions::assert_eq;

use super::{CHECK, SPEC, summary, with_extension, with_specification};
use crate::support::*;

#[test]
fn an_include_stays_inside_the_folder() {
    let project = with_extension();
    let sound = project.read(SPEC);
    project.write("outside.txt", "| 60050 | *OutsideACME* |\n");
    let mut targets = vec![
        "../outside.txt".to_owned(),
        project.path("outside.txt").display().to_string(),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(project.path("outside.txt"), project.path("specs/link.txt"))
            .unwrap();
        targets.push("link.txt".to_owned());
    }
    for target in targets {
        project.write(
            SPEC,
            sound.replace("// A row", &format!("include::{target}[]\n//")),
        );
        let run = project
            .run(CHECK)
            .exits(0)
            .prints("is no file inside the folder");
        assert!(!run.out.contains("OutsideACME"));
    }
    project.write(SPEC, sound + "include::SPV_ACME_widgets.asciidoc[]\n");
    project.run(CHECK).exits(0).prints("includes itself");
}

#[test]
fn a_file_gives_the_same_findings_however_it_is_saved() {
    let project = with_extension();
    project.replace(SPEC, "| 60036 |", "| 60046 |");
    let (plain, expected) = (project.read(SPEC), summary(&project, CHECK));
    for saved in [
        format!("\u{feff}{plain}"),
        plain.replace('\n', "\r\n"),
        plain.replace(" | ", "\t|\t").replace('\n', " \n"),
    ] {
        project.write(SPEC, saved);
        assert_eq!(summary(&project, CHECK), expected);
    }
    project.write(
        SPEC,
        plain
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .chain([0xff])
            .collect::<Vec<_>>(),
    );
    project.run(CHECK).exits(1).prints("not UTF-8");
    project
        .run("gaps --specs specs")
        .exits(1)
        .prints("not UTF-8");
}

#[test]
fn input_that_is_no_specification_or_expands_without_end_is_refused() {
    let project = with_specification();
    project
        .run("check --specs nowhere")
        .exits(2)
        .says("there is no such file");
    project
        .run("check --specs registry")
        .exits(2)
        .says("holds no .asciidoc file");
    project
        .run("check --specs specs/widgets.json")
        .exits(2)
        .says("holds no specification");
    project.write(
        SPEC,
        ":a: 0123456789\n".to_owned() + &":a: {a}{a}{a}{a}\n".repeat(40),
    );
    project
        .run("check --specs specs --deny warnings")
        .exits(1)
        .prints("passes the limit");
}

#[test]
fn only_the_tables_that_asciidoc_shows_are_read() {
    let project = Project::small();
    project.copy_in(&repository("tests/asciidoc"), "odd");
    project
        .run("add odd/blocks.adoc odd/cells.adoc odd/conditions.adoc")
        .exits(0);
    let names = |text: &str| {
        let words = text.split(|c: char| !c.is_alphanumeric());
        let words = words.filter(|word| word.ends_with("ACME") && *word != "ACME");
        std::collections::BTreeSet::from_iter(words.map(str::to_owned))
    };
    let mut live =
        names(&String::from_utf8(project.files("odd").into_values().flatten().collect()).unwrap());
    live.retain(|name| name.starts_with("Live"));
    assert_eq!(names(&project.read(CORE)), live);
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_matters_only_if_it_is_a_specification() {
    let project = with_extension();
    std::os::unix::fs::symlink("nowhere", project.path("specs/figure.svg")).unwrap();
    project.run(CHECK).exits(0);
    std::os::unix::fs::symlink("nowhere", project.path("specs/lost.adoc")).unwrap();
    project.run(CHECK).exits(2).says("lost.adoc");
}

#[test]
fn a_file_of_which_nothing_is_read_fails_add_and_is_reported() {
    let project = super::small_registry();
    let before = project.files("registry");
    let long = format!("= SPV_ACME_gears\n\n{}", "Prose. ".repeat(1_300_000));
    for (file, text, reason) in [
        ("SPV_ACME_gears.md", "# SPV_ACME_gears\n", "is Markdown"),
        (
            "SPV_ACME_gears.rst",
            "Gears\n=====\n",
            "is reStructuredText",
        ),
        (
            "SPV_ACME_gears.adoc",
            "GearsACME has the value 1.",
            "names GearsACME",
        ),
        ("draft.adoc", &long, "the limit of 8 MiB"),
    ] {
        let path = format!("specs/{file}");
        project.write(&path, text);
        project.run(&format!("add {path}")).exits(1).says(reason);
        let check = project.run("check --specs specs --deny warnings").exits(1);
        check.prints(reason).says("1 place could not be read");
        project.remove(&path);
    }
    project.write("SPV_ACME_rules.adoc", "This only relaxes a rule of OpLoad.");
    project.run("add SPV_ACME_rules.adoc").exits(0);
    assert_same_files(&before, &project.files("registry"));
}
