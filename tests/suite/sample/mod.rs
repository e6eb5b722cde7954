//! A very small registry on the disk, and the command run on it in this process. The rules' examples
//! and the fuzzers use it.

pub mod properties;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

use serde_json::Value;

pub const CORE: &str = "unified1/spirv.core.grammar.json";
pub const ROLLING: &str = "unified1/extinst.roll.grammar.json";
pub const OVERLAY: &str = "overlay/spirv.core.grammar.json";
pub const XML: &str = "spir-v.xml";
pub const MANIFEST: &str = "registry.json";

const FACTS: &str = r#"{
    "vendors" : { "shared_suffixes" : [ "KHR", "EXT" ], "suffixes" : { "NV" : "NVIDIA" } },
    "sets" : { "example" : { "import" : "Example" }, "roll" : { "import" : "Roll.{version}" },
      "nonsemantic.x" : { "import" : "NonSemantic.X" } },
    "extensions" : { "SPV_EXT_warp" : { "version" : "1.3" } },
    "conventions" : { "continuations" : [ "Continued" ], "classes" : { "OpType" : [ "Type-Declaration" ] } } }"#;

/// Files by their path in the registry. Those under `overlay/` make an overlay.
#[derive(Clone)]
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

impl Default for Sample {
    fn default() -> Self {
        Self::new()
    }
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
            .with("facts.json", FACTS)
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

    pub fn without_overlay(mut self) -> Self {
        self.0.retain(|path, _| !path.starts_with("overlay/"));
        self
    }

    /// Gives core the capability of an extension.
    pub fn with_extensions(self) -> Self {
        let grammar = r#"{ "operand_kinds" : [ { "kind" : "Capability", "enumerants" : [
              { "enumerant" : "ExampleEXT", "value" : 2, "extensions" : [ "SPV_EXT_example" ], "version" : "None" } ] } ],
            "instructions" : [ { "opname" : "OpCopyEXT", "opcode" : 20, "operands" : [ { "kind" : "IdRef", "name" : "Source" } ] } ] }"#;
        self.with("overlay/extensions.grammar.json", grammar)
    }

    /// Writes the files into `folder`, and returns the flags that name them.
    pub fn save(&self, scratch: &Scratch, folder: &str) -> String {
        for (path, bytes) in &self.0 {
            scratch.write(&format!("{folder}/{path}"), bytes);
        }
        match self.0.keys().any(|path| path.starts_with("overlay/")) {
            true => format!("--registry @{folder} --overlay @{folder}/overlay"),
            false => format!("--registry @{folder}"),
        }
    }
}

pub struct Scratch(tempfile::TempDir);

pub struct Output {
    pub code: u8,
    pub out: String,
    pub err: String,
}

impl Default for Scratch {
    fn default() -> Self {
        Self::new()
    }
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.path().join(path)).unwrap_or_default()
    }

    pub fn call(&self, arguments: &str) -> Output {
        call(self.path(), arguments)
    }
}

/// Runs the command with no new process, and so in another working directory. The arguments are
/// split at spaces, and `@path` stands for a path in `folder`. The output has such paths without `@`.
pub fn call(folder: &Path, arguments: &str) -> Output {
    let arguments = arguments
        .split_whitespace()
        .map(|word| match word.strip_prefix('@') {
            Some(path) => folder.join(path).into(),
            None => word.into(),
        });
    let (mut out, mut err) = (Vec::new(), Vec::new());
    let arguments = std::iter::once("spvreg".into()).chain(arguments).collect();
    let status = spvreg::cli::run(arguments, &mut out, &mut err);
    let lead = format!("{}/", folder.display()).replace('\\', "/");
    let text = |bytes: Vec<u8>| {
        let text = String::from_utf8(bytes).unwrap();
        anstream::adapter::strip_str(&text)
            .to_string()
            .replace(&lead, "")
    };
    Output {
        code: (0..=2)
            .find(|&code| status == ExitCode::from(code))
            .unwrap(),
        out: text(out),
        err: text(err),
    }
}

impl Output {
    #[track_caller]
    pub fn findings(&self) -> Vec<Value> {
        let report = serde_json::from_str::<Value>(&self.out);
        let report = report.unwrap_or_else(|_| panic!("{}{}", self.out, self.err));
        report["findings"].as_array().unwrap().clone()
    }
}
