//! A scratch project with a copy of the real registry, and ways to edit it and run commands in it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

pub const SPVREG: &str = env!("CARGO_BIN_EXE_spvreg");
pub const CORE: &str = "registry/unified1/spirv.core.grammar.json";
pub const ROLLING: &str = "registry/unified1/extinst.nonsemantic.shader.debuginfo.grammar.json";

pub const MANIFEST: &str = "registry/registry.json";
pub const FACTS: &str = "registry/facts.json";
pub const XML: &str = "registry/spir-v.xml";

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The release that `registry/` is imported from.
pub fn builtin_release() -> String {
    let manifest: Value = serde_json::from_slice(&fs::read(repository(MANIFEST)).unwrap()).unwrap();
    text(&manifest["release"]).to_owned()
}

pub struct Project(tempfile::TempDir);

impl Project {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the real registry, less most of the entries that no test names.
    pub fn new() -> Self {
        let project = Self::empty();
        for (name, bytes) in crate::thinned::REGISTRY.iter() {
            project.write(&format!("registry/{name}"), bytes);
        }
        project
    }

    /// With every entry of the real registry.
    pub fn whole() -> Self {
        let project = Self::empty();
        project.copy_in(&repository("registry"), "registry");
        project
    }

    /// With one set in place of all, for tests that compile or compare every output.
    pub fn small() -> Self {
        let project = Self::new();
        for name in project
            .files("registry")
            .keys()
            .filter(|name| name.starts_with("1.") || name.contains("extinst"))
        {
            if name != "unified1/extinst.opencl.debuginfo.100.grammar.json" {
                project.remove(&format!("registry/{name}"));
            }
        }
        project
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn copy_in(&self, from: &Path, to: &str) {
        for (name, bytes) in files(from) {
            self.write(&format!("{to}/{name}"), bytes);
        }
    }

    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        files(&self.path(folder))
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    pub fn remove(&self, path: &str) {
        fs::remove_file(self.path(path)).unwrap();
    }

    /// Replaces the first occurrence.
    pub fn replace(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} lacks {old}");
        self.write(path, text.replacen(old, new, 1));
    }

    pub fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.read(path)).unwrap()
    }

    pub fn write_json(&self, path: &str, value: &Value) {
        self.write(path, serde_json::to_string_pretty(value).unwrap());
    }

    /// Saves the file in another layout and key order, as a script would.
    pub fn edit(&self, path: &str, change: impl FnOnce(&mut Value)) {
        let mut value = self.json(path);
        change(&mut value);
        self.write_json(path, &value);
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env("NO_COLOR", "1");
        command
    }

    /// The arguments are split at spaces.
    pub fn run(&self, arguments: &str) -> Run {
        Run::of(self.command(SPVREG).args(arguments.split_whitespace()))
    }

    /// The same in this process, for a loop. See `sample::call`.
    pub fn call(&self, arguments: &str) -> Run {
        let output = crate::sample::call(self.0.path(), arguments);
        Run {
            code: Some(output.code.into()),
            out: output.out,
            err: output.err,
        }
    }

    /// Runs a bash script, with `spvreg` on its path.
    pub fn shell(&self, script: &str) -> Run {
        let paths = std::env::var_os("PATH").unwrap();
        let paths = std::iter::once(Path::new(SPVREG).parent().unwrap().to_owned())
            .chain(std::env::split_paths(&paths));
        Run::of(
            self.command("bash")
                .args(["-euo", "pipefail", "-c", script])
                .env("PATH", std::env::join_paths(paths).unwrap()),
        )
    }

    pub fn findings(&self, arguments: &str) -> Vec<Value> {
        self.run(&format!("{arguments} --format json")).json()["findings"]
            .as_array()
            .unwrap()
            .clone()
    }

    pub fn rules(&self, arguments: &str) -> Vec<String> {
        self.findings(arguments)
            .iter()
            .map(|finding| text(&finding["rule"]).to_owned())
            .collect()
    }

    /// The sides differ at most in that only the new one lists aliases.
    #[track_caller]
    pub fn assert_same_meaning(&self, sides: &str) {
        let mut changes = self.findings(&format!("diff {sides}"));
        changes.retain(|change| change["rule"] != "key-added" || change["new_name"] != "aliases");
        assert_eq!(changes, [Value::Null; 0], "{sides}");
    }

    /// Gives Acme the opcodes 4032..4095, which no edit of the real registry is likely to take.
    pub fn reserve_for_acme(&self) {
        let blocks = r#""opcode" start="4032" end="4095" vendor="Acme"/><ids type="opcode" start="0" end="4031""#;
        self.replace(XML, r#""opcode" start="0" end="4095""#, blocks);
    }

    /// For a tree that goes without our manifest: removes the sets that need what it says.
    pub fn remove_sets_of_manifest(&self, folder: &str) {
        let manifest: Value =
            serde_json::from_slice(&fs::read(repository(MANIFEST)).unwrap()).unwrap();
        for set in manifest["sets"]
            .as_object()
            .into_iter()
            .flat_map(|sets| sets.keys())
        {
            self.remove(&format!("{folder}/extinst.{set}.grammar.json"));
        }
    }

    pub fn commit_all(&self) {
        self.shell(
            "git init -q . && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test",
        )
        .exits(0);
    }
}

pub fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if name == "target" || name == "Cargo.lock" {
            continue;
        } else if entry.path().is_dir() {
            found.extend(
                files(&entry.path())
                    .into_iter()
                    .map(|(path, bytes)| (format!("{name}/{path}"), bytes)),
            );
        } else {
            found.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    found
}

/// Names the files that differ, rather than printing them.
#[track_caller]
pub fn assert_same_files(a: &BTreeMap<String, Vec<u8>>, b: &BTreeMap<String, Vec<u8>>) {
    let differing: Vec<_> = a
        .keys()
        .chain(b.keys())
        .filter(|name| a.get(*name) != b.get(*name))
        .collect();
    assert!(differing.is_empty(), "these differ: {differing:?}");
}

pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command
            .output()
            .unwrap_or_else(|error| panic!("cannot run {:?}: {error}", command.get_program()));
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code(),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }

    fn tail(&self) -> String {
        let tail = |text: &str| {
            text.lines()
                .rev()
                .take(40)
                .collect::<Vec<_>>()
                .into_iter()
                .rev()
                .collect::<Vec<_>>()
                .join("\n")
        };
        format!(
            "\n--- stdout\n{}\n--- stderr\n{}",
            tail(&self.out),
            tail(&self.err)
        )
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.tail());
        self
    }

    /// Expects the words on stderr.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            has_words(&self.err, words),
            "no `{words}` on stderr:{}",
            self.tail()
        );
        self
    }

    /// Expects the words on stdout.
    #[track_caller]
    pub fn prints(self, words: &str) -> Self {
        assert!(
            has_words(&self.out, words),
            "no `{words}` on stdout:{}",
            self.tail()
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}{}", self.tail()))
    }
}

/// Whether the words stand in the text, and not as a part of longer ones.
fn has_words(text: &str, words: &str) -> bool {
    let joins = |before: &str, after: &str| {
        before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)
    };
    text.match_indices(words)
        .any(|(at, _)| !joins(&text[..at], words) && !joins(words, &text[at + words.len()..]))
}

#[test]
fn words_match_whole() {
    assert!(has_words("141 errors, then 1 error;", "1 error"));
    assert!(!has_words("141 errors", "1 error") && !has_words("1 errors", "1 error"));
}

pub fn text(value: &Value) -> &str {
    value
        .as_str()
        .unwrap_or_else(|| panic!("{value} is no string"))
}

pub fn list(value: &mut Value) -> &mut Vec<Value> {
    if value.is_null() {
        *value = json!([]);
    }
    value.as_array_mut().unwrap()
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn unset(object: &mut Value, key: &str) -> Value {
    object
        .as_object_mut()
        .unwrap()
        .remove(key)
        .unwrap_or_default()
}

/// The keys of an entry's name, number and operands.
pub fn keys(entry: &Value) -> [&'static str; 3] {
    if entry.get("opname").is_some() {
        ["opname", "opcode", "operands"]
    } else {
        ["enumerant", "value", "parameters"]
    }
}

pub fn name(entry: &Value) -> &str {
    text(&entry[keys(entry)[0]])
}

pub fn number(entry: &Value) -> u64 {
    let number = &entry[keys(entry)[1]];
    number
        .as_u64()
        .unwrap_or_else(|| u64::from_str_radix(&text(number)[2..], 16).unwrap())
}

pub fn kind<'a>(grammar: &'a mut Value, name: &str) -> &'a mut Value {
    list(&mut grammar["operand_kinds"])
        .iter_mut()
        .find(|kind| kind["kind"] == name)
        .unwrap()
}

/// `OpName` or `Kind.Name`.
pub fn entry<'a>(grammar: &'a mut Value, path: &str) -> &'a mut Value {
    let (entries, wanted) = match path.split_once('.') {
        Some((kind_name, name)) => (&mut kind(grammar, kind_name)["enumerants"], name),
        None => (&mut grammar["instructions"], path),
    };
    list(entries)
        .iter_mut()
        .find(|entry| name(entry) == wanted)
        .unwrap()
}

/// Adds an entry in numerical order, after any with the same number.
pub fn insert(entries: &mut Value, entry: Value) {
    let entries = list(entries);
    entries.insert(
        entries.partition_point(|other| number(other) <= number(&entry)),
        entry,
    );
}

/// A sound core instruction.
pub fn instruction(name: &str, opcode: u32) -> Value {
    json!({ "opname": name, "class": "Reserved", "opcode": opcode, "capabilities": ["Shader"], "version": "None" })
}

/// The JSON pointers of a grammar's lists of entries.
pub fn tables(grammar: &Value) -> Vec<String> {
    let kinds = items(&grammar["operand_kinds"])
        .iter()
        .enumerate()
        .filter(|(_, kind)| kind.get("enumerants").is_some());
    std::iter::once("/instructions".to_owned())
        .chain(kinds.map(|(index, _)| format!("/operand_kinds/{index}/enumerants")))
        .collect()
}

/// Where the entries stand in the text of a grammar, list by list.
pub fn entry_ranges(grammar: &str) -> Vec<Vec<std::ops::Range<usize>>> {
    type Object<'a> = BTreeMap<String, &'a serde_json::value::RawValue>;
    let elements = |list: Option<&&'_ serde_json::value::RawValue>| -> Vec<std::ops::Range<usize>> {
        let elements: Vec<&serde_json::value::RawValue> =
            list.map_or(Vec::new(), |list| serde_json::from_str(list.get()).unwrap());
        let start = |element: &str| element.as_ptr() as usize - grammar.as_ptr() as usize;
        elements
            .iter()
            .map(|element| start(element.get())..start(element.get()) + element.get().len())
            .collect()
    };
    let top: Object = serde_json::from_str(grammar).unwrap();
    let kinds = elements(top.get("operand_kinds"))
        .into_iter()
        .map(|kind| serde_json::from_str::<Object>(&grammar[kind]).unwrap());
    let enumerants = kinds
        .filter(|kind| kind.contains_key("enumerants"))
        .map(|kind| elements(kind.get("enumerants")));
    std::iter::once(elements(top.get("instructions")))
        .chain(enumerants)
        .collect()
}

/// Shuffles every list of entries, and leaves all other text where it is.
pub fn shuffled(grammar: &str, seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut moves = Vec::new();
    for slots in entry_ranges(grammar) {
        let mut entries = slots.clone();
        random.shuffle(&mut entries);
        moves.extend(slots.into_iter().zip(entries));
    }
    moves.sort_by_key(|(slot, _)| slot.start);
    let (mut out, mut done) = (String::new(), 0);
    for (slot, entry) in moves {
        out.extend([&grammar[done..slot.start], &grammar[entry]]);
        done = slot.end;
    }
    out + &grammar[done..]
}

/// A cargo command that shares one build folder among all tests.
pub fn cargo(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command
        .current_dir(folder)
        .args(arguments.split_whitespace())
        // Nobody debugs these builds, and each is made once.
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .env("CARGO_INCREMENTAL", "0")
        .env(
            "CARGO_TARGET_DIR",
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("crates"),
        );
    command
}
