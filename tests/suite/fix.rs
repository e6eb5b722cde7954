//! `spvreg check --fix`.

use serde_json::json;

use crate::support::*;

#[test]
fn shuffled_grammars_get_their_bytes_back() {
    type Save = fn(String) -> String;
    let saves: [Save; 3] = [
        |text| text,
        |text| text.replace('\n', "\r\n"),
        |text| text.replace("\n", ""),
    ];
    for (seed, save) in saves.into_iter().enumerate() {
        let project = Project::new();
        let mut original = project.files("registry");
        // The frozen core grammars repeat numbers, whose order is not to be told.
        for (name, bytes) in original
            .iter_mut()
            .filter(|(name, _)| name.contains("extinst") || name.starts_with("unified1"))
        {
            let text = save(String::from_utf8(bytes.clone()).unwrap());
            project.write(
                &format!("registry/{name}"),
                format!("\u{feff}{}", shuffled(&text, seed as u64)),
            );
            *bytes = format!("\u{feff}{text}").into();
        }
        project.run("check").exits(1);
        project.run("check --fix").exits(0).says("fixed");
        assert_same_files(&project.files("registry"), &original);
        assert!(!project.run("check --fix").exits(0).err.contains("fixed"));
    }
}

#[test]
fn only_the_text_concerned_changes() {
    let project = Project::new();
    let clean = project.read(CORE);
    let ranges = entry_ranges(&clean);
    let (first, last) = (
        &clean[ranges[0][0].clone()],
        &clean[ranges[0].last().unwrap().clone()],
    );
    project.replace(CORE, last, &format!("{last},\n    {last}"));
    project.replace(CORE, first, &format!("{last},\n    {first}"));
    project.replace(
        CORE,
        "\"capabilities\" : [ \"DotProduct\" ]",
        "\"capabilities\" : [ \"DotProductKHR\" ]",
    );
    project.replace(
        CORE,
        "\"capabilities\" : [ \"DotProduct\" ]",
        "\"capabilities\" : [ \"DotProduct\", \"DotProductKHR\" ]",
    );
    project.run("check").exits(1).says("4 errors");
    project.run("check --fix").exits(0);
    assert!(project.read(CORE) == clean);
}

#[test]
fn old_style_aliases_are_folded_with_their_lists() {
    let project = Project::new();
    let clean = project.read(CORE);
    let nop = &clean[entry_ranges(&clean)[0][0].clone()];
    let repeat = |name: &str| {
        nop.replace(
            "OpNop\"",
            &format!("{name}\", \"extensions\" : [ \"SPV_EXT_{name}\" ]"),
        )
    };
    project.replace(
        CORE,
        nop,
        &format!(
            "{nop},\n    {},\n    {}",
            repeat("OpNopKHR"),
            repeat("OpNopACME")
        ),
    );
    project.run("check --fix").exits(0);
    let added = "\"1.0\",\n      \"aliases\" : [ \"OpNopKHR\", \"OpNopACME\" ],\n      \"extensions\" : [ \"SPV_EXT_OpNopKHR\", \"SPV_EXT_OpNopACME\" ]";
    assert!(project.read(CORE) == clean.replacen(nop, &nop.replace("\"1.0\"", added), 1));
}

#[test]
fn what_has_no_one_answer_is_left() {
    let project = Project::new();
    project.edit(CORE, |core| {
        entry(core, "OpFAdd")["opcode"] = 1.into();
        entry(core, "Dim.Rect")["value"] = 0.into();
        insert(
            &mut kind(core, "Scope")["enumerants"],
            json!({ "enumerant": "Gated", "value": 0, "capabilities": ["Shader"], "version": "1.0" }),
        );
    });
    // No entry of this file has aliases, so a repeat is as likely a wrong number.
    project.replace(
        "registry/unified1/extinst.glsl.std.450.grammar.json",
        "\"opcode\" : 2,",
        "\"opcode\" : 1,",
    );
    let before = project.files("registry");
    project.run("check --fix").exits(1).says("4 errors");
    assert_same_files(&project.files("registry"), &before);
}
