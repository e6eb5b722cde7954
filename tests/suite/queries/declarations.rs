//! What `show` says that a module must declare, and where it says that the text is.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::support::*;

fn first_match(project: &Project, query: &str) -> Value {
    project
        .run(&format!("show {query} --format json"))
        .exits(0)
        .json()["matches"][0]
        .take()
}

/// Each way on one line.
fn ways(project: &Project, query: &str) -> Vec<String> {
    let found = first_match(project, query);
    let way = |way: &Value| {
        let lines = Vec::from_iter(items(&way["lines"]).iter().map(text));
        format!("{}: {}", text(&way["versions"]), lines.join(", ")).replace('"', "")
    };
    items(&found["declare"]["ways"]).iter().map(way).collect()
}

fn links(project: &Project, query: &str) -> Vec<String> {
    let found = first_match(project, query);
    Vec::from_iter(
        items(&found["specifications"])
            .iter()
            .map(|link| text(&link["url"]).to_owned()),
    )
}

/// A registry with one entry for each shape of the grammar's gates.
fn gated() -> Project {
    let project = Project::small();
    let capabilities = [
        ("OldACME", "1.0", json!([]), json!(["SPV_ACME_a"])),
        ("CoreACME", "1.5", json!([]), json!(["SPV_ACME_a"])),
        ("AACME", "None", json!([]), json!(["SPV_ACME_a"])),
        ("BACME", "None", json!([]), json!(["SPV_ACME_b"])),
        (
            "VagueACME",
            "None",
            json!(["GroupNonUniform"]),
            json!(["SPV_ACME_vague"]),
        ),
        ("OnTopACME", "None", json!(["BACME"]), json!(["SPV_ACME_a"])),
        (
            "EitherACME",
            "None",
            json!(["AACME", "BACME"]),
            json!(["SPV_ACME_a", "SPV_ACME_b"]),
        ),
    ];
    let instructions = [
        ("OpOldACME", "1.0", json!(["OldACME"]), json!([])),
        (
            "OpPairedACME",
            "None",
            json!(["AACME", "BACME"]),
            json!(["SPV_ACME_b", "SPV_ACME_a"]),
        ),
        ("OpBroughtACME", "1.5", json!(["CoreACME"]), json!([])),
        ("OpLaterACME", "1.6", json!(["CoreACME"]), json!([])),
        (
            "OpNamedACME",
            "1.6",
            json!(["Shader"]),
            json!(["SPV_ACME_b"]),
        ),
        ("OpNeverACME", "None", json!(["Shader"]), json!([])),
    ];
    project.edit(CORE, |core| {
        for (value, (name, version, implied, extensions)) in (4032..).zip(capabilities) {
            let entry = json!({ "enumerant": name, "value": value, "version": version, "capabilities": implied, "extensions": extensions });
            insert(&mut kind(core, "Capability")["enumerants"], entry);
        }
        for (opcode, (name, version, capabilities, extensions)) in (4032..).zip(instructions) {
            let entry = json!({ "opname": name, "class": "Reserved", "opcode": opcode, "version": version, "capabilities": capabilities, "extensions": extensions });
            insert(&mut core["instructions"], entry);
        }
    });
    project.edit(MANIFEST, |manifest| {
        manifest["extensions"] = json!({
            "SPV_ACME_a": { "version": "1.0", "specification": "https://example.com/a" },
            "SPV_ACME_b": { "version": "1.4", "specification": "https://example.com/b" },
            "SPV_ACME_quiet": { "adds_no_token": true },
            "SPV_ACME_unnamed": { "version": "1.2", "shown_by": "OpUndef" }
        });
        manifest["core"]["specification"] = json!("https://example.com/core");
    });
    project
}

#[test]
fn each_way_pairs_a_capability_with_its_extension_and_least_version() {
    let project = gated();
    let cases: [(&str, &[&str]); 13] = [
        ("OpOldACME", &["SPIR-V 1.0 or later: OpCapability OldACME"]),
        ("OldACME", &["SPIR-V 1.0 or later: OpCapability OldACME"]),
        (
            "OpPairedACME",
            &[
                "SPIR-V 1.0 or later: OpCapability AACME, OpExtension SPV_ACME_a",
                "SPIR-V 1.4 or later: OpCapability BACME, OpExtension SPV_ACME_b",
            ],
        ),
        (
            "OpBroughtACME",
            &[
                "SPIR-V 1.5 or later: OpCapability CoreACME",
                "SPIR-V 1.0 or later: OpCapability CoreACME, OpExtension SPV_ACME_a",
            ],
        ),
        (
            "OpLaterACME",
            &["SPIR-V 1.6 or later: OpCapability CoreACME"],
        ),
        (
            "OpNamedACME",
            &[
                "SPIR-V 1.6 or later: OpCapability Shader",
                "SPIR-V 1.4 or later: OpCapability Shader, OpExtension SPV_ACME_b",
            ],
        ),
        (
            "VagueACME",
            &[
                "SPIR-V 1.3 or later; the least version of SPV_ACME_vague is unknown: OpCapability VagueACME, OpExtension SPV_ACME_vague",
            ],
        ),
        (
            "OnTopACME",
            &[
                "SPIR-V 1.4 or later: OpCapability OnTopACME, OpExtension SPV_ACME_a, OpExtension SPV_ACME_b ; for the implied BACME",
            ],
        ),
        (
            "EitherACME",
            &[
                "SPIR-V 1.0 or later: OpCapability EitherACME, OpExtension SPV_ACME_a",
                "SPIR-V 1.4 or later: OpCapability EitherACME, OpExtension SPV_ACME_b",
            ],
        ),
        (
            "SPV_ACME_quiet",
            &["The least version of SPV_ACME_quiet is unknown: OpExtension SPV_ACME_quiet"],
        ),
        (
            "OpUndef",
            &["SPIR-V 1.2 or later: OpExtension SPV_ACME_unnamed"],
        ),
        (
            "OpLessOrGreater",
            &["SPIR-V 1.0 to 1.5: OpCapability Kernel"],
        ),
        ("OpCopyLogical", &["SPIR-V 1.4 or later: "]),
    ];
    for (query, expected) in cases {
        assert_eq!(ways(&project, query), expected, "{query}");
    }
    for (query, state) in [("OpNeverACME", "reserved"), ("MatrixAKHR", "unstated")] {
        let declare = first_match(&project, query)["declare"].take();
        assert_eq!(
            [&declare["state"], &declare["ways"]],
            [&json!(state), &json!([])]
        );
    }
    project
        .run("show OpNamedACME")
        .prints("or            ; SPIR-V 1.4 or later\n                OpCapability Shader\n");
}

#[test]
fn a_set_is_imported_and_a_non_semantic_one_needs_its_extension() {
    let project = Project::new();
    let import = "%set = OpExtInstImport NonSemantic.DebugPrintf";
    assert_eq!(
        ways(&project, "DebugPrintf"),
        [
            format!("SPIR-V 1.6 or later: {import}"),
            format!("SPIR-V 1.0 or later: OpExtension SPV_KHR_non_semantic_info, {import}"),
        ]
    );
    assert_eq!(
        ways(&project, "NonSemantic.DebugPrintf"),
        ways(&project, "DebugPrintf")
    );
    assert_eq!(
        ways(&project, "spv-amd-gcn-shader"),
        ways(&project, "TimeAMD")
    );
    assert_eq!(
        ways(&project, "PackDouble2x32"),
        ["SPIR-V 1.0 or later: OpCapability Float64, %set = OpExtInstImport GLSL.std.450"]
    );
}

#[test]
fn capabilities_that_imply_each_other_still_get_an_answer() {
    let project = Project::small();
    project.edit(CORE, |core| {
        entry(core, "Capability.Matrix")["capabilities"] = json!(["Shader", "Missing"])
    });
    assert_eq!(
        ways(&project, "OpTypeMatrix"),
        ["SPIR-V 1.0 or later: OpCapability Matrix"]
    );
}

#[test]
fn links_come_from_the_facts_and_what_is_private_has_none() {
    let project = gated();
    crate::overlays::add_full_overlay(&project);
    let address = json!({ "specification": "https://example.com/private" });
    project.edit("private/registry.json", |manifest| {
        manifest["extensions"]["SPV_ACME_warp"] = address.clone();
        manifest["sets"]["acme"]["specification"] = address["specification"].clone();
    });
    project.edit(CORE, |core| {
        entry(core, "OpNeverACME")["class"] = json!("@exclude")
    });
    let cases: [(&str, &[&str]); 15] = [
        ("OpOldACME", &["core#OpOldACME"]),
        ("OpPairedACME", &["b", "a"]),
        ("OpBroughtACME", &["core#OpBroughtACME", "a"]),
        ("OpNeverACME", &[]),
        ("OldACME", &["core"]),
        ("CoreACME", &["core", "a"]),
        ("VagueACME", &[]),
        ("Scope", &["core"]),
        ("SPV_ACME_b", &["b"]),
        ("OpEarlyACME", &[]),
        ("FunctionControl.WarpACME", &[]),
        ("WarpFlags", &[]),
        ("SPV_ACME_warp", &[]),
        ("ACME.Tools", &[]),
        ("loop", &[]),
    ];
    for (query, expected) in cases {
        let expected = Vec::from_iter(
            expected
                .iter()
                .map(|end| format!("https://example.com/{end}")),
        );
        assert_eq!(
            links(&project, &format!("{query} --overlay private")),
            expected,
            "{query}"
        );
    }
    let set = project.json(FACTS)["sets"]["opencl.debuginfo.100"].take();
    assert_eq!(
        links(&project, "DebugTypeBasic"),
        [text(&set["specification"])]
    );
}

#[test]
fn a_way_has_all_that_its_extensions_require() {
    let project = Project::empty();
    let with_shader = "SPIR-V 1.5 or later, in a module with Shader: OpCapability CooperativeMatrixKHR, \
        OpCapability VulkanMemoryModel ; for SPV_KHR_cooperative_matrix, OpExtension SPV_KHR_cooperative_matrix";
    let matrix = ways(&project, "Capability.CooperativeMatrixKHR");
    assert_eq!(matrix[0], with_shader);
    assert!(matrix[2].contains("without Shader") && !matrix[2].contains("Vulkan"));
    assert!(
        ways(&project, "StorageBuffer8BitAccess")[1]
            .contains("SPV_KHR_storage_buffer_storage_class ; for")
    );
    assert!(ways(&project, "OpAbortKHR")[0].contains("SPV_KHR_constant_data ; for SPV_KHR_abort"));
    let remark = &first_match(&project, "OpNop")["declare"]["remark"];
    assert_eq!(remark, "The specification may ask for more.");
}

#[test]
fn requirements_may_chain_offer_a_choice_and_go_round() {
    let project = gated();
    project.edit(MANIFEST, |manifest| {
        let extensions = &mut manifest["extensions"];
        extensions["SPV_ACME_a"] = json!({ "version": "1.0", "requires": [{ "one_of": ["SPV_ACME_b", "1.4"] }] });
        extensions["SPV_ACME_b"] = json!({ "version": "1.1", "requires": [{ "one_of": ["SPV_ACME_a"] }, { "one_of": ["Int8"] }] });
    });
    assert_eq!(
        ways(&project, "AACME"),
        [
            "SPIR-V 1.4 or later: OpCapability AACME, OpExtension SPV_ACME_a",
            "SPIR-V 1.1 or later: OpCapability AACME, OpCapability Int8 ; for SPV_ACME_b, OpExtension SPV_ACME_a, OpExtension SPV_ACME_b ; for SPV_ACME_a",
        ]
    );
}

#[test]
fn the_most_official_way_comes_first() {
    let project = Project::empty();
    assert!(ways(&project, "OpReportIntersectionKHR")[0].contains("SPV_KHR_ray_tracing"));
    assert!(ways(&project, "OpFPGARegINTEL")[0].contains("SPV_ALTERA_fpga_reg"));
}

#[test]
fn a_vendor_s_entry_is_never_said_to_need_nothing() {
    let project = Project::whole();
    project.edit(CORE, |core| {
        let bit = entry(core, "LoopControl.MultipleWaitQueuesQCOM");
        bit["version"] = "1.0".into();
        bit.as_object_mut()
            .unwrap()
            .retain(|key, _| key != "capabilities" && key != "extensions");
    });
    let declare = &first_match(&project, "LoopControl.MultipleWaitQueuesQCOM")["declare"];
    assert_eq!(
        (&declare["state"], &declare["ways"]),
        (&json!("unstated"), &json!([]))
    );
    assert_eq!(
        ways(&project, "ImageChannelOrder.sRGB"),
        ["SPIR-V 1.0 or later: "]
    );
}

#[test]
fn a_renamed_extension_has_the_version_and_the_link_of_its_new_name() {
    let project = Project::empty();
    assert_eq!(
        ways(&project, "SPV_INTEL_fpga_reg"),
        ["SPIR-V 1.0 or later: OpExtension SPV_INTEL_fpga_reg"]
    );
    assert_eq!(
        links(&project, "SPV_INTEL_fpga_reg"),
        links(&project, "SPV_ALTERA_fpga_reg")
    );
    project
        .run("show SPV_INTEL_fpga_reg")
        .prints("renamed to SPV_ALTERA_fpga_reg");
}
