//! `add --update` and `add --provisional`.

use pretty_assertions::assert_eq;
use serde_json::json;

use super::{ADD, entries};
use crate::specs::{SPEC, WIDGETS, with_extension, with_specification};
use crate::support::*;

#[test]
fn add_shows_the_differences_and_update_corrects_them() {
    let project = with_extension();
    let (sound, add) = (project.json(WIDGETS), format!("{ADD} --into private"));
    project.edit(WIDGETS, |widgets| {
        list(&mut entry(widgets, "OpWidgetLoadACME")["operands"]).remove(2);
        list(&mut entry(widgets, "OpWidgetJoinACME")["operands"]).swap(0, 1);
        entry(widgets, "OpTypeWidgetACME")["operands"][1]["kind"] = json!("Dim");
        entry(widgets, "WidgetOperands.SmoothACME")["parameters"] = json!([{ "kind": "IdRef" }]);
        unset(entry(widgets, "Decoration.WidgetSizeACME"), "parameters");
        entry(widgets, "Capability.WidgetsACME")["capabilities"] = json!(["Kernel"]);
    });
    let faulty = project.read(WIDGETS);
    let run = project
        .run(&add)
        .exits(0)
        .says("6 differences")
        .says("--update")
        .says("spec-operands");
    assert!(!run.err.contains("nothing to change"));
    assert_eq!(project.read(WIDGETS), faulty);

    let run = project.run(&format!("{add} --update")).exits(0);
    let run =
        run.says("changed the capabilities of Capability.WidgetsACME from [Kernel] to [Shader]");
    assert_eq!(run.err.matches("changed the operands").count(), 5);
    assert_eq!(entries(&project.json(WIDGETS)), entries(&sound));
    project
        .run(&format!("{add} --update"))
        .exits(0)
        .says("nothing to change");
}

#[test]
fn update_never_renumbers_and_an_overlay_corrects_nothing_of_the_registry() {
    let project = with_specification();
    project.run(ADD).exits(0);
    let (before, sound) = (project.files("registry"), project.read(SPEC));
    project.replace(SPEC, "| 60036 |", "| 60046 |");
    project
        .run(&format!("{ADD} --update"))
        .exits(1)
        .says("nothing is renumbered");
    project.write(
        SPEC,
        sound.replace("widgets. | *Shader*", "widgets. | *Kernel*"),
    );
    project
        .run(&format!("{ADD} --update --into private"))
        .exits(1)
        .says("an overlay cannot correct");
    assert_same_files(&before, &project.files("registry"));
}

#[test]
fn update_follows_a_vendors_new_name_and_demotes_none() {
    let project = with_specification();
    project.run(ADD).exits(0);
    project.edit(CORE, |core| {
        entry(core, "BuiltIn.WidgetIndexACME")["extensions"] = json!(["SPV_ACME_widgets"])
    });
    project
        .run("rename OpWidgetJoinACME OpWidgetJoinKHR")
        .exits(0);
    for file in [SPEC, "specs/common/capability_row.txt"] {
        project.write(file, project.read(file).replace("ACME", "NV"));
    }
    project.edit(MANIFEST, |manifest| {
        manifest["extensions"]["SPV_ACME_widgets"]["renamed_to"] = json!("SPV_NV_widgets")
    });
    project.run(&format!("{ADD} --update")).exits(0);
    let entries = entries(&project.json(CORE));
    let capability = &entries["Capability.WidgetsNV"];
    assert_eq!(
        (&capability["aliases"], &capability["extensions"]),
        (
            &json!(["WidgetsACME"]),
            &json!(["SPV_NV_widgets", "SPV_ACME_widgets"])
        )
    );
    assert_eq!(
        entries["OpWidgetJoinKHR"]["aliases"],
        json!(["OpWidgetJoinACME", "OpWidgetJoinNV"])
    );
    let built_in = &entries["BuiltIn.WidgetIndexNV"];
    assert_eq!(
        (&built_in["capabilities"], built_in.get("extensions")),
        (&json!(["WidgetsNV"]), None)
    );
}

#[test]
fn provisional_marks_what_is_added_and_update_clears_the_mark() {
    let (project, plain) = (with_specification(), with_specification());
    let marks = || project.read(CORE).matches("\"provisional\"").count();
    let before = marks();
    project.run(&format!("{ADD} --provisional")).exits(0);
    project
        .run(&format!("{ADD} --provisional --update"))
        .exits(0);
    project.run(ADD).exits(0).says("nothing to change");
    let text = project.read(SPEC);
    let set_status = |status: &str| project.write(SPEC, format!("{text}\n== Status\n\n{status}\n"));
    for (status, is_declined) in [
        (
            "Experimental\n\n- Approved by the Working Group: 2026-01-07",
            false,
        ),
        ("Final draft", true),
        ("Ratified by the Board: TBD", true),
        ("", true),
    ] {
        set_status(status);
        let run = project.run(&format!("{ADD} --update")).exits(0);
        assert_eq!(
            run.err.contains("--update --only OpWidgetLoadACME`"),
            is_declined
        );
        assert_eq!(marks(), before + 12, "{status}");
    }
    set_status("- Complete");
    project
        .run(&format!("{ADD} --update"))
        .exits(0)
        .says("OpWidgetLoadACME is no longer provisional");
    plain.run(ADD).exits(0);
    assert_eq!(project.json(CORE), plain.json(CORE));
}

#[test]
fn update_renames_only_to_a_promotion_of_the_same_stem() {
    let project = with_specification();
    project.run(ADD).exits(0);
    let (core, text) = (project.read(CORE), project.read(SPEC));
    for (name, is_renamed) in [
        ("OpWidgetJoinACMEX", false),
        ("OpWidgetsJoinACME", false),
        ("OpWidgetsJoinKHR", false),
        ("OpWidgetJoinNV", false),
        ("OpWidgetJoinKHR", true),
    ] {
        project.write(CORE, &core);
        project.write(SPEC, text.replace("OpWidgetJoinACME", name));
        let run = project.run(&format!("{ADD} --update")).exits(0);
        let command = format!("`spvreg rename OpWidgetJoinACME {name}`");
        let declined = |line: &str| line.contains("declined") && line.contains(&command);
        assert_eq!(run.err.lines().any(declined), !is_renamed, "{name}");
        assert_eq!(entries(&project.json(CORE)).contains_key(name), is_renamed);
    }
    project.write(CORE, &core);
    project.write(SPEC, text.replace("OpWidgetJoinACME", "OpScatterACME"));
    project.run(ADD).exits(1).says("left out: OpScatterACME");
}

#[test]
fn an_older_draft_changes_nothing() {
    let project = with_specification();
    project.run(ADD).exits(0);
    let core = project.read(CORE);
    for file in [SPEC, "specs/common/capability_row.txt"] {
        let draft = project.read(file).replace("ACME", "ACMEX");
        project.write(file, draft.replace(" | <id> Second", ""));
    }
    project.run(&format!("{ADD} --update")).says("declined");
    assert_eq!(project.read(CORE), core);
}

#[test]
fn only_limits_the_update_and_allows_it_to_narrow_an_entry() {
    let project = with_specification();
    project.run(ADD).exits(0);
    let sound = entries(&project.json(CORE));
    project.edit(CORE, |core| {
        entry(core, "OpWidgetCountACME")["operands"][2]["quantifier"] = json!("*");
        entry(core, "Capability.WidgetsACME")["capabilities"] = json!(["Geometry"]);
    });
    let differing = || {
        let entries = entries(&project.json(CORE)).into_iter();
        Vec::from_iter(
            entries
                .filter(|(path, it)| sound[path] != *it)
                .map(|it| it.0),
        )
    };
    let update = format!("{ADD} --update");
    project
        .run(&update)
        .exits(0)
        .says(&format!("`spvreg {update} --only Capability.WidgetsACME`"))
        .says(&format!("`spvreg {update} --only OpWidgetCountACME`"));
    assert_eq!(differing(), ["Capability.WidgetsACME", "OpWidgetCountACME"]);
    project
        .run(&format!("{update} --only OpNop"))
        .exits(2)
        .says("is no entry");
    project
        .run(&format!("{update} --only WidgetsACME"))
        .exits(0);
    assert_eq!(differing(), ["OpWidgetCountACME"]);
}
