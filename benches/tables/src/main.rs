//! Times look-ups and decoding on the modules named as arguments, and writing, each beside its peer.

mod write;

use std::hint::black_box;
use std::time::Instant;

use rspirv::binary::{Consumer, ParseAction};
use rspirv::dr;
use spvreg_tables::decode::{self, Module, Value};
use spvreg_tables::tables::CORE;

const ROUNDS: usize = 40;
/// A job is repeated until it has handled this many instructions.
const LEAST_INSTRUCTIONS: usize = 100_000;

unsafe extern "C" {
    fn look_up_in_c(opcodes: *const u32, count: usize) -> usize;
    fn decode_in_c(words: *const u32, count: usize) -> usize;
    fn parse_with_spirv_tools(words: *const u32, count: usize) -> usize;
}

fn main() {
    let read = |path| decode::words(&std::fs::read(path).unwrap()).unwrap();
    let mut modules = Vec::from_iter(std::env::args().skip(1).map(read));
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
    println!("nanoseconds for each, the best of {ROUNDS} alternating rounds");

    let in_rust = || look_up(&opcodes, |opcode| CORE.instructions.get(opcode));
    compare("look-up by opcode", count, in_rust, "rspirv", || {
        look_up(&opcodes, |opcode| {
            rspirv::grammar::INSTRUCTION_TABLE.lookup_opcode(opcode)
        })
    });
    // SAFETY: the pointer and the length are those of one slice.
    let in_c = || unsafe { look_up_in_c(opcodes.as_ptr(), opcodes.len()) };
    compare("the same in C", count, in_c, "Rust", in_rust);
    let from_u32 = || look_up(&opcodes, spvreg_tables::Op::from_u32);
    compare("Op::from_u32", count, from_u32, "spirv", || {
        look_up(&opcodes, spirv::Op::from_u32)
    });
    let decode_all = || modules.iter().map(|words| decode(words)).sum();
    compare("decoding", count, decode_all, "rspirv", || {
        modules.iter().map(|words| parse(words)).sum()
    });
    let with_each = |job: unsafe extern "C" fn(*const u32, usize) -> usize| {
        // SAFETY: as above.
        modules
            .iter()
            .map(|words| unsafe { job(words.as_ptr(), words.len()) })
            .sum()
    };
    compare(
        "decoding in C",
        count,
        || with_each(decode_in_c),
        "spvBinaryParse",
        || with_each(parse_with_spirv_tools),
    );

    let written = write::ours();
    assert!(written[3..] == write::theirs().unwrap()[3..]);
    let count = Module::new(&written).unwrap().instructions().count();
    let done = |words: Vec<u32>| count * black_box(words).len() / written.len();
    compare(
        "writing",
        count,
        || done(write::ours()),
        "rspirv",
        || done(write::theirs().unwrap()),
    );
}

/// Returns how many of the opcodes are known.
fn look_up<T>(opcodes: &[u32], find: impl Fn(u32) -> Option<T>) -> usize {
    let found = black_box(opcodes)
        .iter()
        .map(|&opcode| black_box(find(opcode)));
    found.flatten().count()
}

/// Decodes every operand, and every byte of a string. Returns the number of instructions.
fn decode(words: &[u32]) -> usize {
    let mut count = 0;
    for instruction in Module::new(black_box(words)).unwrap().instructions() {
        let instruction = instruction.unwrap();
        black_box(instruction.op());
        for operand in instruction.operands() {
            black_box(content(operand.unwrap().value));
        }
        count += 1;
    }
    count
}

fn content(value: Value) -> u64 {
    match value {
        Value::ResultType(word) | Value::ResultId(word) | Value::Id(word) => word.into(),
        Value::Integer(word) | Value::Mask(word) => word.into(),
        Value::Float(float) => float.to_bits().into(),
        Value::String(text) => text.bytes().map(u64::from).sum(),
        Value::Number(number) => number.bits().unwrap_or_default(),
        Value::Enumerant(entry)
        | Value::SetInstruction(_, entry)
        | Value::CoreInstruction(entry) => entry.number.into(),
    }
}

/// The same with rspirv's parser, and a consumer that keeps nothing.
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

/// Each job must handle all `count` instructions.
fn compare(
    job: &str,
    count: usize,
    ours: impl Fn() -> usize,
    peer: &str,
    theirs: impl Fn() -> usize,
) {
    let (mut our_best, mut their_best) = (f64::MAX, f64::MAX);
    for _ in 0..ROUNDS {
        our_best = our_best.min(time(count, &ours));
        their_best = their_best.min(time(count, &theirs));
    }
    let ratio = their_best / our_best;
    println!("{job:<18} {our_best:7.2}   {peer:<14} {their_best:7.2}   {ratio:.1} times as fast");
}

fn time(count: usize, job: &impl Fn() -> usize) -> f64 {
    let (passes, start) = (LEAST_INSTRUCTIONS.div_ceil(count), Instant::now());
    for _ in 0..passes {
        assert_eq!(job(), count);
    }
    start.elapsed().as_nanos() as f64 / (passes * count) as f64
}
