//! `spvreg check`: its reports, waivers, and how it finds and reads its input.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::support::*;

#[test]
fn our_own_registry_has_no_warnings() {
    Project::new()
        .run("check --deny warnings")
        .exits(0)
        .says("no findings");
}

/// One pull request has a doubled entry, a misplaced one and a needless gap, and drops a name from a header.
#[test]
fn a_vendor_pull_request_gets_each_report() {
    let project = Project::new();
    project.reserve_for_acme();
    project.run("generate --target c").exits(0);
    project.copy_in(&project.path("registry"), "before");
    project.edit(CORE, |core| {
        let doubled = entry(core, "OpSubgroupAvcSicGetInterRawSadsINTEL").clone();
        insert(&mut core["instructions"], doubled);
        insert(&mut core["instructions"], instruction("OpSecondACME", 4050));
        insert(&mut core["instructions"], instruction("OpFirstACME", 4051));
        entry(core, "OpFirstACME")["opcode"] = 4040.into();
    });
    let run = project.run("check").exits(1).says("2 errors");
    let run = run
        .prints("error[duplicate-entry]: OpSubgroupAvcSicGetInterRawSadsINTEL (opcode 5816) stands twice")
        .prints("it also stands here");
    run.prints("error[order]: OpFirstACME (4040) is out of numerical order: it stands after OpSecondACME (4050)")
        .prints("\"opcode\": 4040");

    project.run("check --fix").exits(0);
    project
        .run("diff before")
        .exits(0)
        .prints("OpFirstACME (opcode 4040) skips 8 free numbers in Acme's opcode block");
    project
        .run("gaps --kind opcode --vendor acme")
        .exits(0)
        .prints("4032..4039 4041..4049");

    project.replace(
        "generated/include/spirv/unified1/spirv.h",
        "typedef enum",
        "typedef enum SpvLostShift_ { SpvLostOpaqueShift = 0 } SpvLostShift;\ntypedef enum",
    );
    project
        .run("generate --target c")
        .exits(0)
        .says("spirv.h no longer has 3 names: SpvLostOpaqueShift, SpvLostShift, SpvLostShift_");
}

#[test]
fn json_and_annotations_point_at_both_places() {
    let project = Project::new();
    project.edit(CORE, |core| {
        insert(&mut core["instructions"], instruction("OpFooEXT", 128))
    });
    let finding = project.findings("check").remove(0);
    assert_eq!(finding["rule"], "duplicate-opcode");
    assert_eq!(finding["severity"], "error");
    assert_eq!(
        finding["message"],
        "OpFooEXT takes opcode 128, which belongs to OpIAdd"
    );
    for place in [&finding, &finding["related"][0]] {
        let source = project.read(text(&place["file"]));
        let line = source
            .lines()
            .nth(place["line"].as_u64().unwrap() as usize - 1)
            .unwrap();
        assert_eq!(
            &line[place["column"].as_u64().unwrap() as usize - 1..],
            "128,"
        );
    }
    let annotation = format!(
        "::error file={CORE},line={},col={},title=duplicate-opcode::OpFooEXT",
        finding["line"], finding["column"]
    );
    project
        .run("check --format github")
        .exits(1)
        .prints(&annotation);
}

#[test]
fn the_old_dialect_tells_an_alias_from_a_clash() {
    let project = Project::new();
    let frozen = "registry/1.2/spirv.core.grammar.json";
    project.edit(frozen, |core| {
        let mut alias = entry(core, "OpIAdd").clone();
        alias["opname"] = "OpUnlikeName".into();
        insert(&mut core["instructions"], alias);
    });
    project.run("check").exits(0);
    project.edit(frozen, |core| {
        entry(core, "OpUnlikeName")["operands"][3]["quantifier"] = "?".into()
    });
    assert_eq!(project.rules("check"), ["duplicate-opcode"]);
}

#[test]
fn files_as_people_save_them_give_the_same_outputs() {
    type Save = fn(&str) -> String;
    let saves: [Save; 5] = [
        |text| format!("\u{feff}{text}"),
        |text| text.replace('\n', "\r\n"),
        |text| text.replace("\n  ", "\n\t"),
        |text| text.trim_end().to_owned(),
        |text| {
            serde_json::from_str::<serde_json::Value>(text)
                .map_or(text.to_owned(), |minified| minified.to_string())
        },
    ];
    let expected = files(&repository("generated"));
    for (index, save) in saves.into_iter().enumerate() {
        let project = Project::whole();
        for name in project
            .files("registry")
            .keys()
            .map(|name| format!("registry/{name}"))
        {
            project.write(&name, save(&project.read(&name)));
        }
        project.run("check --deny warnings").exits(0);
        project.run("generate").exits(0);
        let mut found = project.files("generated");
        // Beyond a BOM and line ends, the copies keep the layout that they are given.
        for (name, bytes) in found.iter_mut().filter(|(name, _)| {
            index > 1 && (name.ends_with(".grammar.json") || name.ends_with(".xml"))
        }) {
            bytes.clone_from(&expected[name]);
        }
        assert_same_files(&found, &expected);
    }
}

#[test]
fn unreadable_text_is_explained_where_it_starts() {
    let utf16 = |bom: &str| {
        format!("{bom}{{}}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>()
    };
    let cases: [(Vec<u8>, &str, u64); 9] = [
        (utf16("\u{feff}"), "not UTF-8", 1),
        (utf16(""), "UTF-16", 1),
        (b"{\n\"copyright\" : [ \"\xa9\" ] }".into(), "byte 0xa9", 2),
        (b"{\n  // note\n}".into(), "comment", 2),
        (
            b"{ \"instructions\" : [\n {},\n ] }".into(),
            "trailing comma",
            2,
        ),
        (b"{\n\"a\" : 1\n\"b\" : 2 }".into(), "expected `,`", 3),
        (
            b"{\n\"instructions\" : [\n=======\n]}".into(),
            "merge conflict",
            3,
        ),
        (b"".into(), "empty", 1),
        (b"[]".into(), "in place of an object", 1),
    ];
    let project = Project::new();
    for (bytes, cause, line) in cases {
        project.write(CORE, bytes);
        let findings = project.findings("check");
        assert_eq!(findings.len(), 1, "{findings:?}");
        assert!(
            text(&findings[0]["message"]).contains(cause) && findings[0]["line"] == line,
            "{cause}: {findings:?}"
        );
        project.run("gaps").exits(1).prints(cause);
    }
}

#[test]
fn a_waiver_silences_its_finding_and_then_goes_stale() {
    let project = Project::new();
    let clean = project.read(CORE);
    project.edit(CORE, |core| {
        insert(&mut core["instructions"], instruction("OpFarEXT", 60000))
    });
    project.run("check").exits(1);
    project.edit(MANIFEST, |manifest| {
        list(&mut manifest["waivers"])
            .push(json!({ "rule": "unreserved-number", "entry": "OpFarEXT", "reason": "test" }))
    });
    project.run("check --deny warnings").exits(0);
    project.write(CORE, clean);
    project
        .run("check")
        .exits(0)
        .prints("warning[stale-waiver]");
    project.run("check --deny warnings").exits(1);
}

#[test]
fn a_known_fault_is_a_warning_on_a_khronos_tree_only() {
    let project = Project::new();
    project.edit(MANIFEST, |manifest| manifest["waivers"] = json!([]));
    project.run("check").exits(1).prints("error[stray-quote]");
    project.remove(MANIFEST);
    project
        .run("check --known-faults")
        .exits(0)
        .prints("warning[stray-quote]");
}

#[test]
fn a_registry_s_own_facts_are_the_only_ones() {
    let project = Project::new();
    let header = |name: &str| {
        project
            .path(&format!("generated/include/spirv/unified1/{name}"))
            .exists()
    };
    project.edit(FACTS, |facts| drop(unset(&mut facts["sets"], "debuginfo")));
    project.run("generate --target c").exits(0);
    assert!(header("Debuginfo.h"));

    project.remove(FACTS);
    project.run("generate --target c").exits(0);
    assert!(header("DebugInfo.h"));

    project.edit(MANIFEST, |manifest| {
        manifest["sets"]["debuginfo"]["header"] = "Ours.h".into()
    });
    project.run("generate --target c").exits(0);
    assert!(
        header("Ours.h")
            && project
                .read("generated/include/spirv/unified1/spirv_imports.h")
                .contains("\"DebugInfo\"")
    );
}

#[test]
fn a_faulty_manifest_is_one_error() {
    let cases = [
        (
            "\"format\" : 1",
            "\"format\" : 2, \"later\" : 1",
            "reads format 1",
        ),
        ("\"waivers\"", "\"waiver\"", "unknown field `waiver`"),
        (
            "\"rule\" : \"unknown-key\"",
            "\"rule\" : \"unknown-keys\"",
            "did you mean `unknown-key`",
        ),
        (
            "\"rule\" : \"unknown-key\"",
            "\"rule\" : \"invalid-name\"",
            "cannot be waived",
        ),
        (
            "\"format\" : 1",
            "\"format\" : 1, \"format\" : 1",
            "has the key `format` twice",
        ),
    ];
    for (old, new, words) in cases {
        let project = Project::new();
        project.replace(MANIFEST, old, new);
        project.run("check").exits(1).prints(words).says("1 error");
    }
}

#[test]
fn a_khronos_tree_is_found_from_any_of_its_folders() {
    let project = Project::empty();
    project.copy_in(&repository("generated/include"), "tree/include");
    project.write(
        "tree/registry.json",
        r#"{ "format": 1, "sets": { "debuginfo": { "header": "Laid.h" } } }"#,
    );
    for folder in [
        "tree",
        "tree/include",
        "tree/include/spirv",
        "tree/include/spirv/unified1/",
    ] {
        project
            .run(&format!(
                "generate --registry {folder} --out out --target c"
            ))
            .exits(0);
        assert!(
            project
                .read("out/include/spirv/unified1/Laid.h")
                .contains("LaidDebugInfoNone")
        );
        assert!(
            project
                .path("out/include/spirv/1.0/GLSL.std.450.h")
                .exists()
        );
    }
    project
        .shell("cd tree/include/spirv/1.0 && spvreg check --known-faults")
        .exits(0)
        .prints("../../../include/spirv/unified1/spirv.core.grammar.json");
    project
        .shell("cd tree/include/spirv && spvreg generate --registry unified1 --out ../../../out --target c --check")
        .exits(0);
    project
        .run("generate --registry tree")
        .exits(2)
        .says("--out");
}

#[test]
fn commands_for_ci_refuse_to_guess_their_input() {
    let project = Project::empty();
    project
        .run("generate")
        .exits(0)
        .says("using the built-in one");
    for command in [
        "spvreg check",
        "spvreg generate --check",
        "spvreg diff builtin",
        "spvreg lock",
        "cd generated && spvreg check",
    ] {
        project.shell(command).exits(2).says("no registry/");
    }
    project.run("generate --check --registry builtin").exits(0);
    project
        .run("check --registry nowhere")
        .exits(2)
        .says("nowhere");
    project
        .run("check --registry builtin --overlay nowhere")
        .exits(2)
        .says("nowhere");
    project
        .run("check --registry builtin --format svg")
        .exits(2);
}

#[test]
fn a_renamed_definition_is_one_error_for_all_its_uses() {
    let project = Project::small();
    project.edit(CORE, |core| {
        entry(core, "Capability.Kernel")["enumerant"] = "Kernal".into()
    });
    project
        .run("check")
        .exits(1)
        .says("1 error")
        .prints("did you mean `Kernal`, or is its definition misspelt?");
}

#[test]
fn a_fault_in_the_reservations_is_one_error() {
    let block = r#"<ids type="opcode" start="64" end="127" vendor="NVIDIA"/>"#;
    let cases = [
        (block, String::new(), "reservation-hole"),
        (block, block.replace("127", "227"), "reservation-overlap"),
        (block, block.replace("64", "60"), "reservation-overlap"),
        (block, block.replace("127", "50"), "reservation-range"),
        (block, block.replace("127", "x"), "xml-shape"),
        (block, block.replace("opcode", "opcodes"), "xml-shape"),
        (block, block.replace("/>", ">"), "xml-syntax"),
        (
            "\"AccessBit\" start=\"16\"",
            "\"AccessBits\" start=\"16\"".into(),
            "xml-shape",
        ),
        ("value=\"0\"", "value=\"1\"".into(), "duplicate-generator"),
    ];
    for (old, new, rule) in cases {
        let project = Project::empty();
        project.copy_in(&repository("tests/fixture"), ".");
        project.replace(
            XML,
            "start=\"16\" end=\"31\"/>",
            "start=\"16\" end=\"23\"/><ids type=\"AccessBit\" start=\"24\" end=\"31\"/>",
        );
        project.replace(XML, old, &new);
        assert_eq!(project.rules("check"), [rule], "{new}");
    }
}

#[test]
fn a_minified_file_is_quoted_from_the_finding_on() {
    let project = Project::small();
    project.write(
        CORE,
        project
            .json(CORE)
            .to_string()
            .replacen("\"IdRef\"", "\"IdR\u{e9}f\"", 1),
    );
    let report = project
        .run("check")
        .exits(1)
        .prints("spirv.core.grammar.json:1:")
        .prints("= \"IdR\u{e9}f\"")
        .out;
    assert!(report.len() < 500, "{report}");
}

#[test]
fn a_capability_may_imply_only_so_many_others() {
    let with_chain = |length: u32| {
        let project = Project::empty();
        let link = |value: u32| {
            let implied = Vec::from_iter(value.checked_sub(1).map(|before| format!("C{before}")));
            json!({ "enumerant": format!("C{value}"), "value": value, "capabilities": implied })
        };
        let enumerants = Vec::from_iter((0..=length).map(link));
        let kind =
            json!({ "category": "ValueEnum", "kind": "Capability", "enumerants": enumerants });
        let core = json!({
            "magic_number": "0x07230203", "major_version": 1, "minor_version": 6, "revision": 1,
            "instructions": [], "operand_kinds": [kind],
        });
        project.write_json(CORE, &core);
        project.write("registry/registry.json", "{}");
        project.run("check")
    };
    with_chain(256).exits(0);
    with_chain(257)
        .exits(1)
        .prints("C257 implies more than the limit of 256 capabilities");
}
