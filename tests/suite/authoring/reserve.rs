//! `reserve`.

use pretty_assertions::assert_eq;

use crate::support::*;

#[test]
fn reserve_shrinks_the_free_block_and_keeps_the_comments_round_it() {
    let project = Project::empty();
    project.copy_in(&repository("tests/reservations"), "xml");
    project.write(XML, project.read("xml/before.xml"));
    project.write(CORE, project.read("xml/core.json"));
    project.write(MANIFEST, "{}");
    project
        .run("reserve --vendor nv")
        .exits(0)
        .says("reserved NVIDIA's opcode block 4096..4159");
    project
        .run("reserve --vendor A&B --kind opcode --count 65")
        .exits(0)
        .says("4160..4287");
    project
        .run("reserve --vendor khronos --kind MemoryAccess --count 2")
        .exits(0);
    project
        .run("reserve --vendor Acme --tool acmec")
        .exits(0)
        .says("generator id 1");
    assert_eq!(project.read(XML), project.read("xml/after.xml"));
    project
        .run("reserve --vendor Acme --kind Opcode")
        .exits(2)
        .says("did you mean `opcode`");
    project
        .run("reserve --vendor Acme --kind opcode --tool acmec")
        .exits(2)
        .says("only a generator id");
}

#[test]
fn what_reserve_takes_follows_the_conventions() {
    let project = Project::new();
    project.commit_all();
    project.run("reserve --vendor Acme --kind opcode --kind enumerant --kind generator --kind ImageOperands").exits(0);
    project.run("check --deny warnings").exits(0);
    project.run("diff git:HEAD --strict").exits(0);
}

#[test]
fn a_contact_is_written_as_text_and_its_lack_is_a_note() {
    let project = Project::small();
    project.commit_all();
    let run = project
        .shell(r#"spvreg reserve --vendor KHR --contact 'A "B" <a@example.com> & co'"#)
        .exits(0);
    assert!(
        !run.says("reserved Khronos's opcode block")
            .err
            .contains("contact-missing")
    );
    let comment =
        r#"vendor="Khronos" comment="Contact A &quot;B&quot; &lt;a@example.com&gt; &amp; co"/>"#;
    assert_eq!(project.read(XML).matches(comment).count(), 2);
    project
        .shell("spvreg reserve --vendor Acme --contact $'a\\nb'")
        .exits(2)
        .says("one line");

    project
        .run("reserve --vendor Acme --tool acmec")
        .exits(0)
        .says("note[contact-missing]");
    let mut findings = project.findings("diff git:HEAD --strict --deny addition");
    findings.retain(|finding| finding["rule"] == "contact-missing");
    assert_eq!(
        Vec::from_iter(findings.iter().map(|finding| text(&finding["severity"]))),
        ["note"]
    );
}
