//! The decoders against each other, and `is_available` against the validator.

use std::collections::BTreeSet;
use std::process::Command;

use fastrand::Rng;

use super::modules::{self, bytes_of, printed_by, rust_program};
use super::{STRICT, program};
use crate::planted_mistakes::rounds;
use crate::support::*;

/// Most damage keeps the word counts, so that the decoders get past it.
fn damage(words: &mut Vec<u32>, random: &mut Rng) {
    let mut starts = vec![5];
    while let Some(&next) = starts.last().filter(|&&next| next < words.len()) {
        starts.push(next + (words[next] as usize >> 16).max(1));
    }
    starts.pop();
    for _ in 0..1 + starts.len() / 8 {
        let [start, other] = [(); 2].map(|()| *random.choice(&starts).unwrap());
        let at = (start + 1 + random.usize(..(words[start] as usize >> 16).max(2) - 1))
            .min(words.len() - 1);
        match random.u8(..7) {
            0 => words[start] = words[start] & !0xffff | words[other] & 0xffff,
            1 => {
                words[start] =
                    words[start] & !0xffff | random.choice([11, 12, 21, 22, 43, 52, 251]).unwrap()
            }
            2 => words[start] = words[start] & !0xffff | random.u32(..7000),
            3 => words[at] = random.u32(..70),
            4 => words[at] ^= 1 << random.u32(..32),
            5 => words[at] = random.u32(..),
            _ => words[at] = *random.choice(&*words).unwrap(),
        }
    }
    let at = random.usize(..words.len());
    match random.u8(..12) {
        0 => words.truncate(at),
        1 => words.truncate(at % 6),
        2 => words[at] = 0,
        3 | 4 => words[3] = random.u32(..) >> random.u32(24..32),
        5 | 6 => words.iter_mut().for_each(|word| *word = word.swap_bytes()),
        _ => {}
    }
}

/// A trace without the lengths of the operands' names, which the compact decoders lack.
fn without_names(trace: &str) -> String {
    let pieces = trace.split(['(', ')']);
    pieces.step_by(2).collect()
}

#[track_caller]
fn assert_same(one: &str, other: &str, seed: u64) {
    let difference = one.lines().zip(other.lines()).find(|(a, b)| a != b);
    assert_eq!((difference, one.len()), (None, other.len()), "seed {seed}");
}

#[test]
#[ignore = "needs clang, glslang and spirv-tools"]
fn all_decoders_make_the_same_of_sound_and_damaged_modules() {
    let project = Project::empty();
    let (include, sources) = (
        repository("generated/include"),
        ["trace.c", "tables_data.c"].map(program).join(" "),
    );
    let compiler = "clang -std=c99 -fsanitize=address,undefined -fno-sanitize-recover=all";
    for options in ["-o full", "-o compact -DSPVREG_TABLES_COMPACT"] {
        project
            .shell(&format!(
                "{compiler} {STRICT} -I{include:?} {sources} {options}"
            ))
            .exits(0);
    }
    let programs = [
        project.path("full"),
        project.path("compact"),
        rust_program("tests/crates/modules", "trace"),
        rust_program("tests/crates/modules", "trace_walk"),
    ];
    let modules = modules::all(&project);
    for seed in rounds(1) {
        let (mut random, mut stream) = (Rng::with_seed(seed), Vec::new());
        for module in &modules {
            stream.push(module.words.len() as u32);
            stream.extend(&module.words);
            let copies = match module.words.len() {
                4000.. => 0,
                _ if module.path.starts_with(project.path("")) => 50,
                _ => 2,
            };
            for mut words in vec![module.words.clone(); copies] {
                damage(&mut words, &mut random);
                stream.push(words.len() as u32);
                stream.extend(words);
            }
        }
        project.write("stream", bytes_of(&stream));
        let trace = |program| {
            String::from_utf8(printed_by(
                Command::new(program).arg(project.path("stream")),
            ))
            .unwrap()
        };
        let [c, compact, rust, walk] = programs.each_ref().map(trace);
        assert_same(&c, &rust, seed);
        assert_same(&without_names(&c), &compact, seed);
        assert_same(&compact, &walk, seed);
        let faults = c
            .split(" fault ")
            .skip(1)
            .map(|rest| rest.split_once('@').unwrap().0.parse().unwrap());
        assert_eq!(BTreeSet::from_iter(faults), BTreeSet::from_iter(2..=11));
        println!(
            "{} modules and {} lines",
            c.matches("module ").count(),
            c.lines().count()
        );
    }
}

#[test]
#[ignore = "needs glslang and spirv-tools"]
fn nothing_in_a_module_that_validates_is_unavailable() {
    let project = Project::empty();
    let modules = modules::all(&project);
    let unavailable = |are_valid: bool| {
        let paths = modules
            .iter()
            .filter(|module| module.is_valid == are_valid)
            .map(|module| &module.path);
        let program = rust_program("tests/crates/modules", "unavailable");
        Run::of(Command::new(program).args(paths)).exits(0).out
    };
    let (of_valid, of_others) = (unavailable(true), unavailable(false));
    assert!(of_valid.starts_with("asked about"), "{of_valid}");
    println!("{of_valid}");
    assert!(of_others.contains(".spv: "), "{of_others}");
    let exempt = modules
        .iter()
        .filter(|module| module.path.to_string_lossy().contains("/own/exempt-"));
    assert_eq!(
        Vec::from_iter(exempt.map(|module| module.is_valid)),
        [true; 3]
    );
}
