//! Renames random entries, plants a use of each in every spelling, and finds each on its line.
//! The spellings are worked out here, apart from the code that generates them.

use std::collections::{BTreeMap, BTreeSet};

use pretty_assertions::assert_eq;
use serde_json::Value;

use super::uses::{Advice, advice, rename, set_file, unchanged};
use crate::support::*;

/// A file's extension, and a name as that language spells it.
type Spelling = (&'static str, String);

/// A set with its prefix in C and its opcode enum in Rust.
const SETS: [(&str, &str, &str); 3] = [
    ("glsl.std.450", "GLSLstd450", "GlslStd450Op"),
    ("debuginfo", "DebugInfo", "DebuginfoOp"),
    ("spv-amd-gcn-shader", "AMD_gcn_shader", "SpvAmdGcnShaderOp"),
];

#[derive(Clone, Copy)]
enum Holder<'a> {
    Instructions,
    Values(&'a str),
    Bits(&'a str),
    Set(&'a str, &'a str),
}

impl Holder<'_> {
    fn spellings(self, name: &str) -> Vec<Spelling> {
        let flat = |flat: String| {
            vec![
                ("c", format!("Spv{flat}")),
                ("cpp", format!("spv::{flat}")),
                ("hpp", flat),
            ]
        };
        let scoped = |extension, path: String| {
            let root = if extension == "rs" { "spirv" } else { "spv" };
            vec![(extension, format!("{root}::{path}")), (extension, path)]
        };
        match self {
            Self::Instructions => [
                flat(name.to_owned()),
                scoped("cc", format!("Op::{name}")),
                scoped("rs", format!("Op::{}", &name[2..])),
                vec![("inc", format!("ROW({}, 1)", &name[2..]))],
            ]
            .concat(),
            Self::Values(kind) => [
                flat(format!("{kind}{name}")),
                scoped("cc", format!("{kind}::{name}")),
                scoped("rs", format!("{kind}::{name}")),
            ]
            .concat(),
            Self::Bits(kind) => [
                flat(format!("{kind}{name}Mask")),
                flat(format!("{kind}{name}Shift")),
                scoped("cc", format!("{kind}Mask::{name}")),
                scoped("cc", format!("{kind}Shift::{name}")),
                scoped("rs", format!("{kind}::{}", shouted(name))),
            ]
            .concat(),
            Self::Set(prefix, opcodes) => [
                vec![("c", format!("{prefix}{name}"))],
                scoped("rs", format!("{opcodes}::{name}")),
            ]
            .concat(),
        }
    }
}

fn shouted(name: &str) -> String {
    let parted = name.chars().flat_map(|c| {
        if c.is_uppercase() {
            vec!['_', c]
        } else {
            vec![c]
        }
    });
    parted.skip(1).collect::<String>().to_uppercase()
}

/// Whether all spellings follow from the name with no exception to know of.
fn is_regular(holder: Holder, entry: &Value) -> bool {
    let is_plain = |pair: &[u8]| pair[0].is_ascii_lowercase() || pair[1].is_ascii_lowercase();
    let own = name(entry);
    match holder {
        Holder::Values("Dim") => false,
        Holder::Bits(_) => {
            number(entry).is_power_of_two()
                && own.bytes().all(|byte| byte.is_ascii_alphabetic())
                && own.as_bytes().windows(2).all(is_plain)
                && own.ends_with(char::is_lowercase)
        }
        _ => own.starts_with(char::is_uppercase),
    }
}

struct Plan {
    random: fastrand::Rng,
    /// By extension: each line, with what to write instead if it breaks.
    lines: BTreeMap<&'static str, Vec<(String, Option<String>)>>,
}

impl Plan {
    /// Uses some of the entries, and renames half of those.
    fn plant(&mut self, grammar: &mut Value, holder: Holder, entries: &Value, count: usize) {
        let regular = items(entries)
            .iter()
            .filter(|entry| is_regular(holder, entry));
        for entry in self.random.choose_multiple(regular, count) {
            let (old, is_renamed) = (name(entry), self.random.bool());
            let new = format!("{old}Anew");
            if is_renamed {
                let path = match holder {
                    Holder::Values(kind) | Holder::Bits(kind) => format!("{kind}.{old}"),
                    Holder::Instructions | Holder::Set(..) => old.to_owned(),
                };
                rename(grammar, &path, &new);
            }
            for ((extension, old), (_, new)) in holder
                .spellings(old)
                .into_iter()
                .zip(holder.spellings(&new))
            {
                let lines = self.lines.entry(extension).or_default();
                let new = new.trim_start_matches("ROW(").trim_end_matches(", 1)");
                lines.push((
                    format!("{old};"),
                    if is_renamed {
                        Some(new.to_owned())
                    } else {
                        None
                    },
                ));
                let decoys = [
                    format!("// {old}"),
                    format!("/* {old} */"),
                    format!("\"{old}\";"),
                    format!("{};", name(entry).trim_start_matches("Op")),
                ];
                lines.push((self.random.choice(decoys).unwrap(), None));
            }
        }
    }

    fn write(mut self, project: &Project) -> BTreeSet<Advice> {
        let mut expected = BTreeSet::new();
        for (extension, mut lines) in self.lines {
            let file = format!("code/uses.{extension}");
            self.random.shuffle(&mut lines);
            project.write(
                &file,
                lines
                    .iter()
                    .map(|(line, _)| format!("{line}\n"))
                    .collect::<String>(),
            );
            let broken = (1..)
                .zip(lines)
                .filter_map(|(number, (_, new))| Some((file.clone(), number, new?)));
            expected.extend(broken);
        }
        expected
    }
}

#[test]
fn each_planted_use_is_found_on_its_line() {
    for seed in 0..8 {
        let project = unchanged();
        let mut plan = Plan {
            random: fastrand::Rng::with_seed(seed),
            lines: BTreeMap::new(),
        };
        project.edit(CORE, |core| {
            let before = core.clone();
            plan.plant(core, Holder::Instructions, &before["instructions"], 40);
            for kind in items(&before["operand_kinds"]) {
                let holder = match text(&kind["category"]) {
                    "BitEnum" => Holder::Bits(text(&kind["kind"])),
                    _ => Holder::Values(text(&kind["kind"])),
                };
                plan.plant(core, holder, &kind["enumerants"], 2);
            }
        });
        for (set, prefix, opcodes) in SETS {
            project.edit(&set_file(set), |grammar| {
                let instructions = grammar["instructions"].clone();
                plan.plant(grammar, Holder::Set(prefix, opcodes), &instructions, 4);
            });
        }
        let expected = plan.write(&project);
        // It defines `ROW`, to paste `Op` before a name.
        project.write("code/rows.h", include_str!("rows.h"));
        assert!(expected.len() > 300);
        assert_eq!(
            advice(&project, "diff old --uses code"),
            expected,
            "seed {seed}"
        );
    }
}
