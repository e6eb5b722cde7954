//! Calls every function of `encode` with made-up operands, and expects the decoder to find them.

#[rustfmt::skip]
#[allow(unused_variables)]
mod generated;

use std::ops::BitOr;

use spvreg_tables::decode::{self, Value};
use spvreg_tables::encode::{Id, Module, Number, Operation};

/// Each instruction's first id is a 64-bit integer, and its third a set that takes any ids.
const FIRST_ID: u32 = 100;

#[derive(Debug, PartialEq)]
enum Seen {
    Id(u32),
    Integer(u32),
    Float(f32),
    String(String),
    Number(u64),
    /// With the name of its kind.
    Choice(&'static str, u32),
    Instruction(&'static str),
}

/// Makes up operands, and notes them in the order in which they must be decoded.
#[derive(Default)]
struct Sampler {
    seen: Vec<Seen>,
    /// Chooses the enumerants.
    round: usize,
    /// How many rounds it takes to choose each.
    rounds: usize,
    /// How many more optional or repeated operands are given.
    optionals: usize,
    depth: usize,
}

type Members<'a, K> = &'a [(u32, fn(&mut Sampler) -> K)];

impl Sampler {
    fn next<T: Sample>(&mut self) -> T {
        T::sample(self)
    }

    fn note<T>(&mut self, make: impl FnOnce(u32) -> (Seen, T)) -> T {
        let (seen, value) = make(FIRST_ID + self.seen.len() as u32);
        self.seen.push(seen);
        value
    }

    fn result(&mut self) -> Option<Id> {
        Some(self.next())
    }

    fn in_set(&mut self, set: Id, name: &'static str) -> (Id, Option<Id>) {
        let results = (self.next(), self.result());
        self.seen.extend([Seen::Id(set.0), Seen::Instruction(name)]);
        results
    }

    fn takes_optional(&mut self) -> bool {
        let is_given = self.optionals > 0;
        self.optionals -= usize::from(is_given);
        is_given
    }

    fn value<K>(&mut self, kind: &'static str, members: Members<K>) -> K {
        self.rounds = self.rounds.max(members.len());
        let (number, make) = members[self.round % members.len()];
        self.seen.push(Seen::Choice(kind, number));
        make(self)
    }

    /// Two members, joined with the higher one first.
    fn mask<K: BitOr<Output = K>>(
        &mut self,
        kind: &'static str,
        members: Members<K>,
        empty: K,
    ) -> K {
        self.rounds = self.rounds.max(members.len());
        let picks = [self.round, 2 * self.round + 1].into_iter();
        // A bit may take its own kind as a parameter.
        let picks = picks.filter(|_| self.depth < 3 && !members.is_empty());
        let mut chosen = Vec::from_iter(picks.map(|pick| members[pick % members.len()]));
        chosen.sort_by_key(|(bits, _)| *bits);
        chosen.dedup_by_key(|(bits, _)| *bits);
        self.seen.push(Seen::Choice(
            kind,
            chosen.iter().fold(0, |all, (bits, _)| all | bits),
        ));
        self.depth += 1;
        let values = Vec::from_iter(chosen.iter().map(|(_, make)| make(self)));
        self.depth -= 1;
        values.into_iter().rev().fold(empty, K::bitor)
    }
}

trait Sample {
    fn sample(s: &mut Sampler) -> Self;
}

macro_rules! samples {
    ($($type:ty: |$count:ident| $seen:expr, $value:expr;)*) => {$(
        impl Sample for $type {
            fn sample(s: &mut Sampler) -> Self {
                s.note(|$count| ($seen, $value))
            }
        }
    )*};
}

fn text(count: u32) -> &'static str {
    &"abcdefgh"[..count as usize % 9]
}

samples! {
    Id: |count| Seen::Id(count), Id(count);
    u32: |count| Seen::Integer(count), count;
    f32: |count| Seen::Float(count as f32), count as f32;
    &str: |count| Seen::String(text(count).into()), text(count);
    Number<'_>: |count| Seen::Number(u64::from(count) << 30), Number::U64(u64::from(count) << 30);
}

impl Sample for Operation {
    fn sample(s: &mut Sampler) -> Self {
        s.seen.push(Seen::Instruction("OpIAdd"));
        Self::of(|m| m.op_i_add(Id(1), None, s.next(), s.next()))
    }
}

impl<T: Sample> Sample for Option<T> {
    fn sample(s: &mut Sampler) -> Self {
        s.takes_optional().then(|| s.next())
    }
}

impl<T: Sample + 'static> Sample for &[T] {
    fn sample(s: &mut Sampler) -> Self {
        let count = if s.takes_optional() { 2 } else { 0 };
        Vec::from_iter((0..count).map(|_| s.next())).leak()
    }
}

impl<A: Sample, B: Sample> Sample for (A, B) {
    fn sample(s: &mut Sampler) -> Self {
        (s.next(), s.next())
    }
}

fn seen(operand: decode::Operand) -> Seen {
    match operand.value {
        Value::ResultType(id) | Value::ResultId(id) | Value::Id(id) => Seen::Id(id),
        Value::Integer(integer) => Seen::Integer(integer),
        Value::Float(float) => Seen::Float(float),
        Value::String(text) => Seen::String(text.to_string()),
        Value::Number(number) => Seen::Number(number.bits().unwrap()),
        Value::Enumerant(entry) => Seen::Choice(operand.info.kind.name, entry.number),
        Value::Mask(mask) => Seen::Choice(operand.info.kind.name, mask),
        Value::SetInstruction(_, entry) | Value::CoreInstruction(entry) => {
            Seen::Instruction(entry.name)
        }
    }
}

/// With no, one and all optional operands, and then with each enumerant of their kinds.
/// Where the grammar misplaces ids, the decoder must stop early.
fn check(name: &str, is_misplaced: bool, write: fn(&mut Module, &mut Sampler)) {
    let (mut round, mut rounds) = (0, 0);
    while round < rounds + 3 {
        let mut module = Module::new((1, 6));
        module.op_ext_inst_import(Some(Id(FIRST_ID + 2)), "NonSemantic.Unheard");
        module.op_type_int(Some(Id(FIRST_ID)), 64, 0);
        let optionals = if round < 2 { round } else { usize::MAX };
        let mut sampler = Sampler {
            round,
            optionals,
            ..Sampler::default()
        };
        write(&mut module, &mut sampler);
        let words = module.finish().unwrap();
        let instructions = decode::Module::new(&words).unwrap().instructions();
        let instruction = instructions.last().unwrap().unwrap();
        let mut operands = Vec::from_iter(instruction.operands().map(|it| it.map(seen)));
        if is_misplaced && !sampler.seen.is_empty() {
            assert_eq!(
                operands.pop().unwrap().unwrap_err().fault,
                decode::Fault::UnknownOperands
            );
            sampler.seen.truncate(operands.len());
        }
        assert_eq!(
            (instruction.info().name, operands.into_iter().collect()),
            (name, Ok(sampler.seen))
        );
        (round, rounds) = (round + 1, rounds.max(sampler.rounds));
    }
}
