//! Times look-ups, decoding and writing, each beside its peer. The first argument is the folder in
//! which `run` has built the decoders, and the others are modules.

mod write;

use std::hint::black_box;

use cpu_time::ThreadTime;
use libloading::Library;
use rspirv::binary::{Consumer, ParseAction};
use rspirv::dr;
use spvreg_tables::decode::{self, Module};
use spvreg_tables::tables::CORE;

const ROUNDS: usize = 40;
/// A job is repeated until it has handled this many instructions.
const LEAST_INSTRUCTIONS: usize = 100_000;

unsafe extern "C" {
    fn look_up_in_c(opcodes: *const u32, count: usize) -> usize;
    fn parse_with_spirv_tools(words: *const u32, count: usize) -> usize;
}

/// Takes a module's words, and returns its number of instructions.
type Decoder = unsafe extern "C" fn(*const u32, usize) -> usize;

/// A name, and a job that returns how many instructions it has handled.
type Contender<'a> = (&'a str, &'a dyn Fn() -> usize);

fn main() {
    let folder = std::env::args().nth(1).unwrap();
    let read = |path| decode::words(&std::fs::read(path).unwrap()).unwrap();
    let mut modules = Vec::from_iter(std::env::args().skip(2).map(read));
    modules.retain(|words| rspirv::binary::parse_words(words, &mut Counter(0)).is_ok());
    let instructions = modules
        .iter()
        .flat_map(|words| Module::new(words).unwrap().instructions());
    let opcodes: Vec<u32> = instructions
        .map(|instruction| instruction.unwrap().info().number)
        .collect();
    let count = opcodes.len();
    println!(
        "{} modules that rspirv accepts, with {count} instructions",
        modules.len()
    );
    println!("nanoseconds of CPU time for each, the best of {ROUNDS} alternating rounds");

    let in_rust = || look_up(&opcodes, |opcode| CORE.instructions.get(opcode));
    // SAFETY: the pointer and the length are those of one slice.
    let in_c = || unsafe { look_up_in_c(opcodes.as_ptr(), opcodes.len()) };
    let in_rspirv = || {
        look_up(&opcodes, |it| {
            rspirv::grammar::INSTRUCTION_TABLE.lookup_opcode(it)
        })
    };
    compare(
        "look-up by opcode",
        count,
        &[("rspirv", &in_rspirv), ("Rust", &in_rust), ("C", &in_c)],
    );
    compare(
        "Op::from_u32",
        count,
        &[
            ("spirv", &|| look_up(&opcodes, spirv::Op::from_u32)),
            ("ours", &|| look_up(&opcodes, spvreg_tables::Op::from_u32)),
        ],
    );

    let modules = &modules;
    // SAFETY: as above.
    let with = |decoder: Decoder| {
        move || {
            modules
                .iter()
                .map(|words| unsafe { decoder(words.as_ptr(), words.len()) })
                .sum()
        }
    };
    let ours = |name: &str| with(load(&format!("{folder}/{name}.so")));
    compare(
        "decoding in C",
        count,
        &[
            ("spvBinaryParse", &with(parse_with_spirv_tools)),
            ("the last release", &ours("c-released")),
            ("with entries", &ours("c")),
            ("compact", &ours("c-compact")),
        ],
    );
    compare(
        "decoding in Rust",
        count,
        &[
            ("rspirv", &|| modules.iter().map(|words| parse(words)).sum()),
            ("the last release", &ours("rust-released")),
            ("decode", &ours("rust")),
            ("walk", &ours("rust-walk")),
        ],
    );

    for (job, shape) in [
        ("writing code", write::CODE),
        ("writing decorations, in sections", write::DECORATIONS),
    ] {
        let written = write::ours(shape);
        assert!(written[3..] == write::theirs(shape).unwrap()[3..]);
        let count = Module::new(&written).unwrap().instructions().count();
        let done = |words: Vec<u32>| count * black_box(words).len() / written.len();
        compare(
            job,
            count,
            &[
                ("rspirv", &|| done(write::theirs(shape).unwrap())),
                ("encode", &|| done(write::ours(shape))),
            ],
        );
    }
}

/// Each decoder is a library of its own, since all versions have the same names.
fn load(path: &str) -> Decoder {
    // SAFETY: `run` builds it from `decoders/`, where `decode` has this type. It is never unloaded.
    unsafe {
        *Box::leak(Box::new(Library::new(path).unwrap()))
            .get(b"decode")
            .unwrap()
    }
}

/// Returns how many of the opcodes are known.
fn look_up<T>(opcodes: &[u32], find: impl Fn(u32) -> Option<T>) -> usize {
    let found = black_box(opcodes)
        .iter()
        .map(|&opcode| black_box(find(opcode)));
    found.flatten().count()
}

/// With rspirv's parser, and a consumer that keeps nothing.
fn parse(words: &[u32]) -> usize {
    let mut counter = Counter(0);
    rspirv::binary::parse_words(black_box(words), &mut counter).unwrap();
    counter.0
}

struct Counter(usize);

impl Consumer for Counter {
    fn initialize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn finalize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_header(&mut self, _: dr::ModuleHeader) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_instruction(&mut self, instruction: dr::Instruction) -> ParseAction {
        black_box(&instruction);
        self.0 += 1;
        ParseAction::Continue
    }
}

/// The peer comes first. Each job must handle all `count` instructions.
fn compare(job: &str, count: usize, contenders: &[Contender]) {
    let mut best = vec![f64::MAX; contenders.len()];
    for _ in 0..ROUNDS {
        for (best, (_, job)) in best.iter_mut().zip(contenders) {
            *best = best.min(time(count, job));
        }
    }
    println!("{job}");
    for (time, (name, _)) in best.iter().zip(contenders) {
        println!(
            "  {name:<18} {time:7.2}   {:.2} times as fast",
            best[0] / time
        );
    }
}

fn time(count: usize, job: &dyn Fn() -> usize) -> f64 {
    let (passes, start) = (LEAST_INSTRUCTIONS.div_ceil(count), ThreadTime::now());
    for _ in 0..passes {
        assert_eq!(job(), count);
    }
    start.elapsed().as_nanos() as f64 / (passes * count) as f64
}
