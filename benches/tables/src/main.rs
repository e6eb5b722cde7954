//! Times opcode look-ups, ours beside rspirv's and spirv's, on the modules named as arguments.

use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 25;
const PASSES: usize = 200;

fn main() {
    let opcodes: Vec<u32> = std::env::args()
        .skip(1)
        .flat_map(|path| opcodes(&std::fs::read(path).unwrap()))
        .collect();
    println!(
        "{} opcodes; nanoseconds for each, the best of {ROUNDS} alternating rounds",
        opcodes.len()
    );
    compare(
        "look-up by opcode",
        "rspirv",
        &opcodes,
        |opcode| spvreg_tables::tables::CORE.instructions.get(opcode),
        |opcode| rspirv::grammar::INSTRUCTION_TABLE.lookup_opcode(opcode),
    );
    compare(
        "Op::from_u32",
        "spirv",
        &opcodes,
        spvreg_tables::Op::from_u32,
        spirv::Op::from_u32,
    );
}

fn opcodes(module: &[u8]) -> Vec<u32> {
    let words: Vec<u32> = module
        .as_chunks()
        .0
        .iter()
        .map(|word| u32::from_le_bytes(*word))
        .collect();
    let starts = std::iter::successors(Some(5), |&start| {
        Some(start + (words[start] >> 16) as usize).filter(|&next| next < words.len())
    });
    starts.map(|start| words[start] & 0xffff).collect()
}

fn compare<A, B>(
    job: &str,
    peer: &str,
    opcodes: &[u32],
    ours: impl Fn(u32) -> Option<A>,
    theirs: impl Fn(u32) -> Option<B>,
) {
    assert!(
        opcodes
            .iter()
            .all(|&opcode| ours(opcode).is_some() && theirs(opcode).is_some())
    );
    let rounds = (0..ROUNDS).map(|_| (time(opcodes, &ours), time(opcodes, &theirs)));
    let (ours, theirs) = rounds.fold((f64::MAX, f64::MAX), |best, round| {
        (best.0.min(round.0), best.1.min(round.1))
    });
    println!(
        "{job:<18} ours {ours:6.2}   {peer:<6} {theirs:6.2}   {:.1} times as fast",
        theirs / ours
    );
}

fn time<T>(opcodes: &[u32], look_up: &impl Fn(u32) -> T) -> f64 {
    let start = Instant::now();
    for _ in 0..PASSES {
        for &opcode in black_box(opcodes) {
            black_box(look_up(opcode));
        }
    }
    start.elapsed().as_nanos() as f64 / (PASSES * opcodes.len()) as f64
}
