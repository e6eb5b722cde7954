//! What a specification requires besides, from `add` to `check --specs` and `show`.

use serde_json::json;

use super::{CHECK, SPEC, summary, with_extension, with_specification};

const FACTS: &str = "private/registry.d/SPV_ACME_widgets.json";
const DISAGREES: [&str; 1] = ["spec-requirement SPV_ACME_widgets"];
const REQUIREMENTS: &str = "
== Dependencies

This extension requires SPIR-V 1.2. It also interacts with SPV_KHR_multiview.

This extension requires *SPV_KHR_shader_ballot* or
*SPV_KHR_subgroup_vote*.

== Validation Rules for Shader Capabilities

* If the *WidgetsACME* capability is declared then the *Int64*
  capability must be declared as well.
";

#[test]
fn add_records_the_requirements_and_check_holds_the_facts_against_them() {
    let project = with_specification();
    project.write(SPEC, project.read(SPEC) + REQUIREMENTS);
    project.run(&format!("add {SPEC} --into private")).exits(0);
    assert_eq!(
        project.json(FACTS)["extensions"]["SPV_ACME_widgets"]["requires"],
        json!([
            { "one_of": ["SPV_KHR_shader_ballot", "SPV_KHR_subgroup_vote"] },
            { "one_of": ["Int64"], "if": ["Shader", "WidgetsACME"] },
        ])
    );
    assert_eq!(summary(&project, CHECK), [""; 0]);
    let answer = project.run("show WidgetsACME --overlay private");
    answer.prints("SPV_KHR_subgroup_vote").prints("Int64");

    // The order of the choices means nothing.
    project.replace(
        SPEC,
        "*SPV_KHR_shader_ballot* or\n*SPV_KHR_subgroup_vote*",
        "SPV_KHR_subgroup_vote or SPV_KHR_shader_ballot",
    );
    assert_eq!(summary(&project, CHECK), [""; 0]);

    project.replace(SPEC, "It also interacts with", "This extension requires");
    assert_eq!(summary(&project, CHECK), DISAGREES);
    project
        .run(&format!("add {SPEC} --into private --update"))
        .exits(0);
    assert_eq!(summary(&project, CHECK), [""; 0]);

    project.replace(SPEC, "This extension requires SPV_KHR_multiview.", "");
    assert_eq!(summary(&project, CHECK), DISAGREES);
}

#[test]
fn a_requirement_that_cannot_be_read_is_reported() {
    let project = with_extension();
    let sentence = "This extension requires SPV_KHR_multiview, unless views are off.";
    project.write(
        SPEC,
        format!("{}\n== Dependencies\n\n{sentence}\n", project.read(SPEC)),
    );
    assert_eq!(summary(&project, CHECK), ["spec-unread SPV_ACME_widgets"]);
    project
        .run(&format!("add {SPEC} --into private"))
        .says("cannot tell what this sentence requires");
}

#[test]
fn the_extension_that_a_set_requires_is_recorded_for_its_import_string() {
    let project = with_specification();
    let set = "Use *OpExtInstImport* \"NonSemantic.Acme\".\n\n|===\n|[[Mark]]*Mark* +\nA mark.\n| 2\n|===\n";
    let sentence = "This instruction set requires SPV_KHR_non_semantic_info and SPV_KHR_multiview.";
    project.write(
        "sets/NonSemantic.Acme.asciidoc",
        format!("{set}\n== Dependencies\n\n{sentence}\n"),
    );
    project
        .run("add sets/NonSemantic.Acme.asciidoc --into private")
        .exits(0);
    let check = "check --specs sets --overlay private";
    assert_eq!(summary(&project, check), [""; 0]);
    let recorded = "private/registry.d/SPV_KHR_multiview.json";
    assert_eq!(
        project.json(recorded)["extensions"],
        json!({ "SPV_KHR_multiview": { "for_imports": ["NonSemantic.Acme"] } })
    );
    project.remove(recorded);
    assert_eq!(
        summary(&project, check),
        ["spec-requirement NonSemantic.Acme"]
    );
}

#[test]
fn a_misspelt_name_in_a_requirement_is_a_warning() {
    let project = with_extension();
    let requires = json!([{ "one_of": ["SPV_KHR_multivew", "Int64", "1.5"], "if": ["Shadr"] }]);
    project.write_json(
        FACTS,
        &json!({ "extensions": { "SPV_ACME_widgets": { "requires": requires } } }),
    );
    assert_eq!(
        project.rules("check --overlay private"),
        ["unused-input"; 2]
    );
}
