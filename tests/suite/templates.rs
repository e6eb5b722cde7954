//! Users' own templates.

mod outputs;

use crate::support::*;

fn with_target(outputs: &str, template: &str) -> Project {
    let project = Project::small();
    project.write(
        "mine/x/target.json",
        format!("{{ \"outputs\": [\n{outputs} ] }}"),
    );
    project.write("mine/x/x.tera", template);
    project
}

const OUTPUT: &str = r#"{ "template": "x.tera", "path": "x.txt" }"#;

#[test]
fn the_worked_example_adds_a_language() {
    let project = Project::small();
    project.copy_in(&repository("examples/templates"), "mine");
    project.run("generate --templates mine").exits(0);
    let zig = project.read("generated/include/spirv/unified1/spirv.zig");
    assert!(
        zig.contains("pub const Dim = struct {\n    pub const @\"1D\": u32 = 0;\n"),
        "{zig}"
    );
    assert!(
        project
            .read("generated/CMakeLists.txt")
            .contains("spirv.zig")
    );
    project.run("generate --force").exits(0).says("1 removed");
}

#[test]
fn one_file_overrides_a_built_in_one_however_it_is_saved() {
    let project = Project::small();
    project.write(
        "mine/lua/spirv.lua.tera",
        "\u{feff}-- {{ edition.major }}\r\nreturn\r\n",
    );
    project
        .run("generate --templates mine --target lua")
        .exits(0);
    assert_eq!(
        project.read("generated/include/spirv/unified1/spirv.lua"),
        "-- 1\nreturn\n"
    );
}

#[test]
fn an_error_names_the_template_and_line() {
    for fault in [
        "{{ edition.revison }}",
        "{% if %}",
        "{{ 1 | nothing }}",
        "{% include \"x/none.tera\" %}",
    ] {
        let project = with_target(OUTPUT, &format!("one\ntwo\n{fault}\n"));
        project
            .run("generate --templates mine")
            .exits(1)
            .prints("error[template-error]")
            .prints("mine/x/x.tera:3:");
        assert!(!project.path("generated").exists());
    }
    with_target(&OUTPUT.replace("x.tera", "y.tera"), "")
        .run("generate --templates mine")
        .exits(1)
        .prints("mine/x/target.json:2:");
}

#[test]
fn an_output_cannot_leave_its_folder_or_take_another_s_place() {
    for path in [
        "../x",
        "/x",
        "a/../../x",
        "a\\\\x",
        "C:/x",
        "",
        ".git/config",
        ".spvreg-outputs",
        "build.GN",
        "BUILD.gn/x",
        "{header}",
    ] {
        let project = with_target(&OUTPUT.replace("x.txt", path), "");
        project
            .run("generate --templates mine")
            .exits(1)
            .prints("mine/x/target.json:2:");
        assert!(!project.path("generated").exists());
    }
}

#[test]
fn an_input_is_never_written_over() {
    let project = with_target(&OUTPUT.replace("x.txt", XML), "gone");
    project
        .run("generate --templates mine --target x --out . --force")
        .exits(2)
        .says("would replace an input");
}

#[test]
fn the_docs_name_every_field_of_the_view() {
    let dump = "{% for object in [edition, edition.constants[0], edition.enums[0], edition.enums[0].members[0], set, set.imports[0], grammar, \
        grammar.instructions, grammar.instructions.entries[1], grammar.instructions.entries[1].operands[0], \
        grammar.instructions.entries[1].spellings[0], grammar.instructions.entries[1].arguments[0], files[0], generators[0], package, \
        capabilities[0]] %}{{ object | keys | join(sep=\" \") }} {% endfor %}";
    let project = with_target(
        r#"{ "template": "x.tera", "path": "x.txt", "each": "set" }"#,
        dump,
    );
    project.run("generate --templates mine --target x").exits(0);
    let (fields, page) = (
        project.read("generated/x.txt"),
        std::fs::read_to_string(repository("docs/templates.md")).unwrap(),
    );
    let missing: Vec<_> = fields
        .split_whitespace()
        .filter(|field| !page.contains(&format!("`{field}`")))
        .collect();
    assert!(missing.is_empty() && fields.len() > 500, "{missing:?}");
}

#[test]
fn a_template_with_rows_is_shown_the_loop_to_write() {
    let template = "one\n{% filter rows(of=enum.members, sep=\",\") %}${flat}{% endfilter %}";
    with_target(OUTPUT, template)
        .run("generate --templates mine")
        .exits(1)
        .prints("mine/x/x.tera:2:")
        .prints("write `{% for row in enum.members %}…{% endfor %}`, with `{{ row.name }}` for `${name}`");
}

#[test]
fn a_variable_is_there_wherever_a_template_reads_it() {
    let project = with_target(OUTPUT, "");
    for (variable, field) in [
        ("release", ""),
        ("grammar", ".name"),
        ("grammars", "[0].name"),
        ("reference", ".has_private"),
    ] {
        let shadowed = format!("{{% if edition.frozen %}}{{% set {variable} = 1 %}}{{% endif %}}");
        project.write(
            "mine/x/part.tera",
            format!("{shadowed}{{% if {variable} %}}{{{{ {variable}{field} }}}}{{% endif %}}"),
        );
        project.write("mine/x/x.tera", "{% include 'x/part.tera' %}");
        project.run("generate --templates mine --target x").exits(0);
        let expected = match variable {
            "release" => builtin_release(),
            "reference" => "false".to_owned(),
            _ => "core".to_owned(),
        };
        assert_eq!(project.read("generated/x.txt"), expected);
    }
}

#[test]
fn markup_is_escaped() {
    let project = with_target(&OUTPUT.replace("x.tera", "x.html"), "");
    project.write(
        "mine/x/x.html",
        r#"{% for a in ["<&"] %}<b>{{ a }}</b>{% endfor %}"#,
    );
    project.run("generate --templates mine --target x").exits(0);
    assert_eq!(project.read("generated/x.txt"), "<b>&lt;&amp;</b>");
}

#[test]
fn a_replaced_part_of_a_built_in_target_can_loop_over_entries() {
    let project = Project::small();
    let members = "{% for member in enum.members %}<{{ member.flat }}>{% endfor %}";
    project.write("mine/common/scoped-members.tera", members);
    project
        .run("generate --templates mine --target lua")
        .exits(0);
    assert!(
        project
            .read("generated/include/spirv/unified1/spirv.lua")
            .contains("<Dim1D><Dim2D>")
    );

    let entries = "{{ kind.modulus }}{% for entry in kind.entries %}<{{ entry.rust }}>{% endfor %}";
    project.write("other/rust/table.tera", entries);
    project
        .run("generate --templates other --target rust")
        .exits(0);
    assert!(
        project
            .read("generated/rust/src/tables/base.rs")
            .contains("<Nop><Undef>")
    );
}
