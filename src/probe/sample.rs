//! A small registry in memory, for the rule examples and the fuzz targets.

use std::collections::BTreeMap;

use crate::base::source::Sources;
use crate::model::input::{
    CURRENT, Facts, GrammarFile, Input, Kept, Layer, Origin, PassedOver, Reason, set_in_file_name,
};
use crate::specs::Files;
use crate::specs::definitions::Specification;

pub const CORE: &str = "unified1/spirv.core.grammar.json";
pub const ROLLING: &str = "unified1/extinst.roll.grammar.json";
pub const OVERLAY: &str = "overlay/spirv.core.grammar.json";
pub const XML: &str = "spir-v.xml";
pub const MANIFEST: &str = "registry.json";

const FACTS: &str = r#"{
    "vendors" : { "shared_suffixes" : [ "KHR", "EXT" ], "suffixes" : { "NV" : "NVIDIA" } },
    "extensions" : { "SPV_EXT_warp" : { "version" : "1.3" } },
    "conventions" : { "continuations" : [ "Continued" ], "classes" : { "OpType" : [ "Type-Declaration" ] } } }"#;

/// Files by path. Those under `overlay/` make an overlay.
pub struct Sample(BTreeMap<String, Vec<u8>>);

pub fn core(instructions: &str, kinds: &str) -> String {
    let comma = if kinds.is_empty() { "" } else { "," };
    format!(
        r#"{{ "magic_number" : "0x07230203", "major_version" : 1, "minor_version" : 6, "revision" : 1,
        "instruction_printing_class" : [ {{ "tag" : "Memory" }}, {{ "tag" : "Type-Declaration" }} ],
        "instructions" : [ {instructions} ],
        "operand_kinds" : [
          {{ "category" : "Id", "kind" : "IdResultType" }}, {{ "category" : "Id", "kind" : "IdResult" }},
          {{ "category" : "Id", "kind" : "IdRef" }}, {{ "category" : "Literal", "kind" : "LiteralInteger" }},
          {{ "category" : "ValueEnum", "kind" : "Capability",
            "enumerants" : [ {{ "enumerant" : "Shader", "value" : 1, "aliases" : [ "ShaderKHR" ] }},
              {{ "enumerant" : "WarpEXT", "value" : 9, "extensions" : [ "SPV_EXT_warp" ], "version" : "None" }} ] }}{comma}
          {kinds} ] }}"#
    )
}

impl Sample {
    pub fn new() -> Self {
        let blocks = r#"<registry><ids type="opcode" start="0" end="4095" vendor="Khronos"/>
            <ids type="opcode" start="4096" end="65535"/></registry>"#;
        Self(BTreeMap::new())
            .with(
                CORE,
                core(r#"{ "opname" : "OpUpstream", "opcode" : 7 }"#, ""),
            )
            .with(
                "unified1/extinst.example.grammar.json",
                r#"{ "instructions" : [] }"#,
            )
            .with(XML, blocks)
            .with(MANIFEST, r#"{ "format" : 1 }"#)
    }

    /// Adds the rolling set `roll`, whose frozen version 1 holds only `A`.
    pub fn with_rolling_set(self, grammar: impl Into<Vec<u8>>) -> Self {
        let facts = r#"{ "sets" : { "roll" : { "rolling" : { "first" : 1, "added" : { "2" : [ "A#1" ] } } } } }"#;
        self.with(MANIFEST, facts)
            .with(
                "unified1/extinst.roll.1.grammar.json",
                r#"{ "version" : 1, "instructions" : [ { "opname" : "A", "opcode" : 1 } ] }"#,
            )
            .with(ROLLING, grammar)
    }

    /// An empty text removes the file.
    pub fn with(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path.to_owned(), bytes.into());
        self.0
            .retain(|path, bytes| !bytes.is_empty() || path == CORE);
        self
    }

    pub fn size(&self) -> usize {
        self.0.values().map(Vec::len).sum()
    }

    pub fn without_overlay(&self) -> Self {
        Self(
            self.0
                .clone()
                .into_iter()
                .filter(|(path, _)| !path.starts_with("overlay/"))
                .collect(),
        )
    }

    /// Each may include any other by its path.
    pub fn specifications(&self, sources: &mut Sources) -> Vec<Specification> {
        let mut files = Files::default();
        for (path, bytes) in self
            .0
            .iter()
            .filter(|(path, _)| path.ends_with(".asciidoc"))
        {
            files
                .documents
                .push(sources.add(path.clone(), None, bytes.clone()));
        }
        for &from in &files.documents {
            for &to in &files.documents {
                files
                    .includes
                    .insert((from, sources[to].name.clone()), Ok(to));
            }
        }
        files.read(sources)
    }

    /// Gives core the capability of an extension.
    pub fn with_extensions(self) -> Self {
        let grammar = r#"{ "operand_kinds" : [ { "kind" : "Capability", "enumerants" : [
              { "enumerant" : "ExampleEXT", "value" : 2, "extensions" : [ "SPV_EXT_example" ], "version" : "None" } ] } ] }"#;
        self.with("overlay/extensions.grammar.json", grammar)
    }

    pub fn load(&self, sources: &mut Sources) -> Input {
        let mut kept = Vec::new();
        let mut layer = |is_overlay: bool| {
            let mut layer = Layer::default();
            for (path, bytes) in self
                .0
                .iter()
                .filter(|(path, _)| path.starts_with("overlay/") == is_overlay)
            {
                let file = sources.add(path.clone(), None, bytes.clone());
                match path.rsplit('/').next().unwrap_or_default() {
                    name if name.ends_with(".asciidoc") => {}
                    name if name.ends_with(".h") || name == "BUILD.gn" => {
                        kept.push((path.clone(), file))
                    }
                    XML => layer.reservations = Some(file),
                    MANIFEST => layer.manifest = Some(file),
                    name if !name.ends_with(".grammar.json") => {
                        layer.passed_over.push(PassedOver {
                            file,
                            reason: Reason::Misnamed,
                        })
                    }
                    name => layer.grammars.push(GrammarFile {
                        edition: CURRENT.into(),
                        set: set_in_file_name(name).map(str::to_owned),
                        file,
                    }),
                }
            }
            layer
        };
        let (base, overlay) = (layer(false), layer(true));
        let facts = Facts {
            file: sources.add("builtin".into(), None, FACTS.into()),
            is_own: false,
        };
        Input {
            is_adopted: false,
            origin: Origin::Own,
            facts,
            kept: Kept {
                files: kept,
                ..Kept::default()
            },
            base,
            overlays: vec![overlay],
            defaults: Default::default(),
        }
    }
}
