//! Compares the tables with the registry, which is read here without any of spvreg's code.

use serde_json::{Value, json};
use spvreg_tables::tables::{self, Entry, Grammar, Quantifier, Table};

const REGISTRY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../registry");

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn as_facts(entry: &Entry) -> Value {
    let version =
        |version: Option<(u8, u8)>| version.map(|(major, minor)| format!("{major}.{minor}"));
    let operands = entry.operands.iter().map(|operand| {
        let quantifier = match operand.quantifier {
            Quantifier::One => None,
            Quantifier::Optional => Some("?"),
            Quantifier::Variadic => Some("*"),
        };
        json!([operand.kind.name, quantifier, operand.name])
    });
    let capabilities: Vec<_> = entry
        .capabilities
        .iter()
        .map(|capability| capability.info().name)
        .collect();
    let operands: Vec<_> = operands.collect();
    json!([
        entry.name,
        entry.number,
        entry.class,
        operands,
        entry.aliases,
        capabilities,
        entry.extensions,
        version(entry.version),
        version(entry.last_version),
        entry.provisional
    ])
}

fn json_facts(entry: &Value, [name, number, operands]: [&str; 3], is_core: bool) -> Value {
    let number = entry[number]
        .as_u64()
        .unwrap_or_else(|| u64::from_str_radix(&entry[number].as_str().unwrap()[2..], 16).unwrap());
    let operands: Vec<_> = items(&entry[operands])
        .iter()
        .map(|operand| json!([operand["kind"], operand["quantifier"], operand["name"]]))
        .collect();
    let version = entry["version"]
        .as_str()
        .or(is_core.then_some("1.0"))
        .filter(|version| *version != "None");
    let [aliases, capabilities, extensions] =
        ["aliases", "capabilities", "extensions"].map(|key| items(&entry[key]));
    json!([
        entry[name],
        number,
        entry["class"],
        operands,
        aliases,
        capabilities,
        extensions,
        version,
        entry["lastVersion"],
        entry["provisional"] == true
    ])
}

fn compare(table: &Table, list: &Value, keys: [&str; 3], is_core: bool) {
    assert_eq!(table.entries().len(), items(list).len());
    for (entry, written) in table.entries().iter().zip(items(list)) {
        assert_eq!(as_facts(entry), json_facts(written, keys, is_core));
    }
    let found = (0..20_000)
        .filter_map(|number| table.get(number))
        .map(|entry| entry.number);
    assert!(
        found.eq(table
            .entries()
            .iter()
            .map(|entry| entry.number)
            .filter(|&number| number < 20_000))
    );
}

#[test]
fn every_entry_agrees_with_the_json() {
    let files: Vec<_> = std::fs::read_dir(format!("{REGISTRY}/unified1"))
        .unwrap()
        .map(Result::unwrap)
        .collect();
    assert_eq!(files.len(), tables::SETS.len() + 1);
    for file in files {
        let is_core = file.file_name() == "spirv.core.grammar.json";
        let is_this =
            |set: &&&Grammar| file.file_name() == *format!("extinst.{}.grammar.json", set.name);
        let grammar = if is_core {
            &tables::CORE
        } else {
            tables::SETS.iter().find(is_this).unwrap()
        };
        let written: Value = serde_json::from_slice(&std::fs::read(file.path()).unwrap()).unwrap();
        compare(
            &grammar.instructions,
            &written["instructions"],
            ["opname", "opcode", "operands"],
            is_core,
        );
        assert_eq!(grammar.kinds.len(), items(&written["operand_kinds"]).len());
        for written in items(&written["operand_kinds"]) {
            let kind = grammar.kind(written["kind"].as_str().unwrap()).unwrap();
            assert_eq!(format!("{:?}", kind.category), written["category"]);
            assert!(
                kind.bases
                    .iter()
                    .map(|base| base.name)
                    .eq(items(&written["bases"]))
            );
            compare(
                &kind.enumerants,
                &written["enumerants"],
                ["enumerant", "value", "parameters"],
                is_core,
            );
        }
    }
}

#[test]
fn every_generator_agrees_with_the_xml() {
    let xml = std::fs::read_to_string(format!("{REGISTRY}/spir-v.xml")).unwrap();
    assert_eq!(xml.matches("<id ").count(), tables::GENERATORS.len());
    for generator in tables::GENERATORS {
        let tool = generator
            .tool
            .map_or(String::new(), |tool| format!(" tool=\"{tool}\""));
        assert!(xml.contains(&format!(
            "<id value=\"{}\" vendor=\"{}\"{tool}/>",
            generator.id, generator.vendor
        )));
        assert!(std::ptr::eq(
            tables::generator(generator.id).unwrap(),
            generator
        ));
    }
    assert!(tables::generator(u16::MAX).is_none());
}
