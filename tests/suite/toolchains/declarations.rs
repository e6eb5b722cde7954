//! spirv-val judges what `show` says that a module must declare.
//!
//! Each entry stands in a module with dummy operands. The validator looks at capabilities,
//! extensions and versions before it looks at types, so the test asks only whether it complains of
//! those. That means something only if it does complain once a line is left out, so those
//! complaints are counted too.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde_json::Value;

use crate::support::*;

/// An entry, and a line of assembly that uses it.
struct Use<'a> {
    kind: Option<&'a str>,
    entry: &'a Value,
    /// The instruction of the line.
    host: &'a Value,
    line: String,
}

struct Core(Value);

impl Core {
    fn kinds(&self) -> &[Value] {
        items(&self.0["operand_kinds"])
    }

    fn dummy(&self, name: &str) -> String {
        let kind = self
            .kinds()
            .iter()
            .find(|kind| kind["kind"] == name)
            .unwrap();
        match (name, text(&kind["category"])) {
            ("IdResultType", _) => "%int".into(),
            ("IdResult", _) => String::new(),
            ("LiteralString", _) => "\"GLSL.std.450\"".into(),
            (_, "Id") => "%one".into(),
            (_, "Literal") => "32".into(),
            (_, "Composite") => "%one %one".into(),
            _ => {
                // Every module here has `Kernel`.
                let entries = items(&kind["enumerants"]);
                let with = |names: &[&str]| {
                    entries
                        .iter()
                        .find(|entry| strings(&entry["capabilities"]) == names)
                };
                self.written(with(&[]).or(with(&["Kernel"])).unwrap_or(&entries[0]), None)
            }
        }
    }

    /// The entry's name and its required operands, with `chosen` as the operand of its kind.
    fn written(&self, entry: &Value, mut chosen: Option<(&str, &str)>) -> String {
        let mut words = vec![name(entry).to_owned()];
        for operand in items(&entry[keys(entry)[2]]) {
            let kind = text(&operand["kind"]);
            if let Some((_, own)) = chosen.take_if(|(wanted, _)| *wanted == kind) {
                words.push(own.to_owned());
            } else if operand["quantifier"].is_null() || chosen.is_some() {
                words.push(self.dummy(kind));
            }
        }
        let result = if takes(entry, "IdResult") {
            "%r = "
        } else {
            ""
        };
        format!("{result}{}", words.join(" "))
    }

    /// The first instruction that can hold this value of the kind, and its line.
    fn hosted(&self, kind: &str, value: &str) -> Option<(&Value, String)> {
        if let Some(host) = items(&self.0["instructions"])
            .iter()
            .find(|entry| takes(entry, kind))
        {
            return Some((host, self.written(host, Some((kind, value)))));
        }
        self.kinds().iter().find_map(|outer| {
            let entry = items(&outer["enumerants"])
                .iter()
                .find(|entry| takes(entry, kind))?;
            self.hosted(
                text(&outer["kind"]),
                &self.written(entry, Some((kind, value))),
            )
        })
    }

    /// Of every instruction, and of every enumerant that is not only passed by id.
    fn uses(&self) -> Vec<Use<'_>> {
        let instructions = items(&self.0["instructions"]).iter().map(|entry| Use {
            kind: None,
            entry,
            host: entry,
            line: self.written(entry, None),
        });
        let enumerants = self.kinds().iter().flat_map(|kind| {
            items(&kind["enumerants"]).iter().filter_map(|entry| {
                let kind = text(&kind["kind"]);
                let (host, line) = self.hosted(kind, &self.written(entry, None))?;
                Some(Use {
                    kind: Some(kind),
                    entry,
                    host,
                    line,
                })
            })
        });
        instructions.chain(enumerants).collect()
    }
}

fn takes(entry: &Value, kind: &str) -> bool {
    let mut operands = items(&entry[keys(entry)[2]]).iter();
    operands.any(|operand| operand["kind"] == kind)
}

fn strings(list: &Value) -> Vec<&str> {
    items(list).iter().map(text).collect()
}

/// The lines, each in its section of a module that declares as little as it can.
fn module(lines: &[&str]) -> String {
    const SECTIONS: [&[&str]; 8] = [
        &["OpCapability"],
        &["OpExtension"],
        &["OpExtInstImport"],
        &["OpMemoryModel"],
        &["OpEntryPoint", "OpExecutionMode"],
        &["OpSource", "OpString", "OpName", "OpModuleProcessed"],
        &["OpDecorat", "OpMemberDecorat"],
        &["OpType", "OpConstant", "OpSpecConstant"],
    ];
    let has = |word: &str| lines.iter().any(|line| line.contains(word));
    let (capability, model) = if has("OpCapability Kernel") {
        ("OpCapability Shader", "OpMemoryModel Logical GLSL450")
    } else {
        ("OpCapability Kernel", "OpMemoryModel Logical OpenCL")
    };
    let mut all = vec![
        capability,
        "OpCapability Linkage",
        "%int = OpTypeInt 32 0",
        "%one = OpConstant %int 1",
        "%type = OpTypeFunction %int",
    ];
    all.extend(Some(model).filter(|_| !has("OpMemoryModel")));
    all.push("%main = OpFunction %int None %type\n%start = OpLabel");
    all.extend(lines);
    all.push("OpReturnValue %one\nOpFunctionEnd\n");
    all.sort_by_key(|line| {
        let opname = line.split(' ').find(|word| word.starts_with("Op")).unwrap();
        let is_in = |section: &&[&str]| section.iter().any(|start| opname.starts_with(start));
        SECTIONS.iter().position(is_in).unwrap_or(SECTIONS.len())
    });
    all.join("\n")
}

#[derive(Debug, PartialEq)]
enum Verdict {
    Valid,
    /// For want of a capability, an extension or a version.
    Refused(String),
    /// For the dummy operands, or for a name that is newer than the tools.
    OtherFault,
}

/// The run of spirv-val, or `None` if the text does not assemble.
fn validate(project: &Project, version: &str, module: &str) -> Option<Run> {
    let tools =
        std::env::var_os("SPVREG_TOOLS").expect("SPVREG_TOOLS names no folder; see .ci/install");
    let run = |tool: &str, arguments: &[&str]| {
        let tool = PathBuf::from(&tools).join("spirv-tools/bin").join(tool);
        let mut command = project.command(tool.to_str().unwrap());
        Run::of(
            command
                .args(["--target-env", &format!("spv{version}")])
                .args(arguments),
        )
    };
    project.write("m.spvasm", module);
    (run("spirv-as", &["m.spvasm", "-o", "m.spv"]).code == Some(0))
        .then(|| run("spirv-val", &["m.spv"]))
}

fn judge(project: &Project, version: &str, lines: &[&str]) -> Verdict {
    let Some(validated) = validate(project, version, &module(lines)) else {
        return Verdict::OtherFault;
    };
    let complaint = validated.err.lines().find(|line| line.starts_with("error"));
    let is_want = |line: &&str| {
        let wants = [
            "requires one of",
            "requires SPIR-V",
            "requires SPV_",
            "reserved for",
            "without SPV_",
        ];
        wants.iter().any(|words| line.contains(words))
    };
    match complaint.filter(is_want) {
        Some(line) => Verdict::Refused(line.to_owned()),
        None if validated.code == Some(0) => Verdict::Valid,
        None => Verdict::OtherFault,
    }
}

/// What `show` finds in these lines, by kind and name.
fn shown(project: &Project, lines: &[&str]) -> BTreeMap<(Option<String>, String), Value> {
    let mut command = project.command(SPVREG);
    let answer = Run::of(command.args(["show", "--format", "json"]).args(lines))
        .exits(0)
        .json();
    let matches = items(&answer["matches"]).iter().map(|found| {
        let kind = found["kind"].as_str().map(str::to_owned);
        (
            (kind, text(&found["name"]).to_owned()),
            found["declare"].clone(),
        )
    });
    matches.collect()
}

fn step(version: &str, by: i32) -> String {
    format!("1.{}", version[2..].parse::<i32>().unwrap() + by)
}

#[derive(Default)]
struct Tally {
    ways: usize,
    /// Ways whose module has no fault at all.
    valid: usize,
    refused: Vec<String>,
    /// Lines and versions that a way asks for, and those without which the validator complains.
    demands: usize,
    confirmed: usize,
}

impl Tally {
    /// `used` are the lines that need the way.
    fn try_way(&mut self, project: &Project, way: &Value, version: &str, used: &[&str]) {
        let mut own = strings(&way["lines"]);
        own.retain(|line| !used.contains(line));
        let whole = [used, &own].concat();
        self.ways += 1;
        match judge(project, version, &whole) {
            Verdict::Valid => self.valid += 1,
            Verdict::Refused(why) => self.refused.push(format!("{version} {whole:?}: {why}")),
            Verdict::OtherFault => {}
        }
        // The validator does not ask for what another extension or an implied capability needs,
        // and it knows the least version of few extensions.
        own.retain(|line| !line.contains("; for"));
        let without =
            |left_out| Vec::from_iter(whole.iter().copied().filter(|&line| line != left_out));
        let mut lessened =
            Vec::from_iter(own.iter().map(|&line| (version.to_owned(), without(line))));
        if items(&way["extensions"]).is_empty() && way["version"] != "1.0" {
            lessened.push((step(text(&way["version"]), -1), whole.clone()));
        }
        lessened.extend(
            way["last_version"]
                .as_str()
                .map(|last| (step(last, 1), whole.clone())),
        );
        for (version, lines) in lessened {
            self.demands += 1;
            self.confirmed += usize::from(matches!(
                judge(project, &version, &lines),
                Verdict::Refused(_)
            ));
        }
    }

    fn assert_sound(self) {
        let Self {
            ways,
            valid,
            refused,
            demands,
            confirmed,
        } = self;
        let counts = format!(
            "{ways} ways, {valid} wholly valid; {confirmed} of {demands} demands confirmed"
        );
        println!("{counts}");
        assert_eq!(refused, [""; 0]);
        assert!(confirmed * 10 > demands * 7 && valid * 4 > ways, "{counts}");
    }
}

#[test]
#[ignore = "needs spirv-as and spirv-val"]
fn the_validator_wants_nothing_more_than_each_way_declares() {
    let project = Project::whole();
    let core = Core(project.json(CORE));
    let uses = core.uses();
    let declared = shown(
        &project,
        &Vec::from_iter(uses.iter().map(|used| used.line.as_str())),
    );
    let declaration =
        |kind: Option<&str>, entry| &declared[&(kind.map(str::to_owned), name(entry).to_owned())];

    let mut seen = BTreeSet::new();
    let mut tally = Tally::default();
    for used in &uses {
        let of_host = &declaration(None, used.host)["ways"][0];
        for way in items(&declaration(used.kind, used.entry)["ways"]) {
            if !seen.insert((used.kind, way.to_string())) {
                continue;
            }
            let mut version = text(&way["version"]);
            let mut bare = vec![used.line.as_str()];
            if used.kind.is_some() {
                version = version.max(text(&of_host["version"]));
                bare.extend(strings(&of_host["lines"]));
            }
            tally.try_way(&project, way, version, &bare);
        }
    }
    tally.assert_sound();
}

#[test]
#[ignore = "needs spirv-as and spirv-val"]
fn the_validator_accepts_each_way_to_import_a_set() {
    let project = Project::whole();
    let mut tally = Tally::default();
    for set in project.json(FACTS)["sets"].as_object().unwrap().keys() {
        let answer = project.run(&format!("show {set} --format json")).json();
        for way in items(&answer["matches"][0]["declare"]["ways"]) {
            let import = strings(&way["lines"]).pop().unwrap();
            let used = [import];
            tally.try_way(&project, way, text(&way["version"]), &used);
        }
    }
    tally.assert_sound();
}

/// A module with one of these capabilities must also have an instruction, which no declaration is.
const NEEDS_AN_INSTRUCTION: [(&str, &str); 2] = [
    ("GraphARM", "No OpGraphEntryPointARM instruction was found"),
    (
        "BindlessTextureNV",
        "Missing required OpSamplerImageAddressingModeNV",
    ),
];

#[test]
#[ignore = "needs spirv-as and spirv-val"]
fn a_module_with_just_the_lines_of_a_capability_is_valid_as_a_shader_and_as_a_kernel() {
    let project = Project::whole();
    let mut core = project.json(CORE);
    let capabilities = items(&kind(&mut core, "Capability")["enumerants"]).iter();
    let lines = Vec::from_iter(capabilities.map(|it| format!("OpCapability {}", name(it))));
    let declared = shown(&project, &Vec::from_iter(lines.iter().map(String::as_str)));
    let (mut valid, mut exceptions) = (0, BTreeSet::new());
    for ((_, capability), declaration) in declared.iter().filter(|((kind, _), _)| kind.is_some()) {
        assert!(!items(&declaration["ways"]).is_empty(), "{capability}");
        for way in items(&declaration["ways"]) {
            for (base, mut model) in [("Shader", "GLSL450"), ("Kernel", "OpenCL")] {
                let lines = strings(&way["lines"]);
                if strings(&way["only_without"]).contains(&base)
                    || strings(&way["only_with"]).iter().any(|it| *it != base)
                {
                    continue;
                } else if lines
                    .iter()
                    .any(|line| line.split(' ').nth(1) == Some("VulkanMemoryModel"))
                {
                    model = "Vulkan";
                }
                let module = format!(
                    "OpCapability {base}\nOpCapability Linkage\n{}\nOpMemoryModel Logical {model}\n",
                    lines.join("\n")
                );
                // What does not assemble is newer than the tools.
                let Some(run) = validate(&project, text(&way["version"]), &module) else {
                    continue;
                };
                match NEEDS_AN_INSTRUCTION
                    .iter()
                    .find(|(_, words)| run.err.contains(words))
                {
                    _ if run.code == Some(0) => valid += 1,
                    Some((own, _)) if own == capability => drop(exceptions.insert(own)),
                    _ => panic!("{module}{}", run.err),
                }
            }
        }
    }
    println!("{valid} modules are valid");
    assert!(
        valid > 2 * lines.len() && exceptions.len() == NEEDS_AN_INSTRUCTION.len(),
        "{valid}"
    );
}
