/// Words, and what their operands have told of themselves.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Writer {
    words: Vec<u32>,
    /// Where an optional operand was left out, so that no word may follow.
    end: usize,
    /// The least version of a rolling set that has them all, or 0.
    since: u32,
    fault: Option<Fault>,
}

impl Writer {
    const fn new() -> Self {
        Self { words: Vec::new(), end: usize::MAX, since: 0, fault: None }
    }

    #[inline]
    fn fault(&self) -> Option<Fault> {
        self.fault.or((self.words.len() > self.end).then_some(Fault::AfterAbsent))
    }

    #[inline]
    fn put_since(&mut self, version: u32, operand: &impl Operand) {
        let before = self.words.len();
        operand.write(self);
        if self.words.len() > before {
            self.since = self.since.max(version);
        }
    }
}

trait Operand {
    fn write(&self, writer: &mut Writer);
}

impl Operand for Writer {
    #[inline]
    fn write(&self, writer: &mut Writer) {
        writer.end = writer.end.min(self.end.saturating_add(writer.words.len()));
        writer.since = writer.since.max(self.since);
        writer.fault = writer.fault.or(self.fault);
        writer.words.extend_from_slice(&self.words);
    }
}

impl Operand for u32 {
    #[inline]
    fn write(&self, writer: &mut Writer) {
        writer.words.push(*self);
    }
}

impl Operand for Id {
    #[inline]
    fn write(&self, writer: &mut Writer) {
        self.0.write(writer);
    }
}

impl Operand for f32 {
    #[inline]
    fn write(&self, writer: &mut Writer) {
        self.to_bits().write(writer);
    }
}

impl Operand for &str {
    #[inline]
    fn write(&self, writer: &mut Writer) {
        if self.as_bytes().contains(&0) {
            writer.fault = Some(Fault::ZeroInString);
        }
        let chunks = self.as_bytes().chunks_exact(4);
        let last = chunks.remainder().iter().rev().fold(0, |word, byte| (word << 8) | u32::from(*byte));
        writer.words.extend(chunks.map(|bytes| u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])));
        last.write(writer);
    }
}

impl<T: Operand> Operand for Option<T> {
    #[inline]
    fn write(&self, writer: &mut Writer) {
        match self {
            Some(operand) => operand.write(writer),
            None => writer.end = writer.end.min(writer.words.len()),
        }
    }
}

impl<T: Operand> Operand for &[T] {
    #[inline]
    fn write(&self, writer: &mut Writer) {
        self.iter().for_each(|operand| operand.write(writer));
    }
}

/// A composite is a tuple of two to eight parts.
macro_rules! tuples {
    ($last:ident) => {};
    ($first:ident $($other:ident)+) => {
        impl<$first: Operand, $($other: Operand),+> Operand for ($first, $($other),+) {
            #[inline]
            fn write(&self, writer: &mut Writer) {
                let ($first, $($other),+) = self;
                $first.write(writer);
                $($other.write(writer);)+
            }
        }
        tuples!($($other)+);
    };
}

tuples!(A B C D E F G H);

/// A literal that is as wide as some type: a constant's value, or a case of a switch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Number<'a> {
    /// An unsigned integer of up to 32 bits, or the bits of a float that is narrower than `f32`.
    U32(u32),
    /// A signed integer of up to 32 bits.
    I32(i32),
    /// An unsigned integer of 64 bits.
    U64(u64),
    /// A signed integer of 64 bits.
    I64(i64),
    /// A float of 32 bits.
    F32(f32),
    /// A float of 64 bits.
    F64(f64),
    /// The bits of any other, lowest word first.
    Words(&'a [u32]),
}

impl Operand for Number<'_> {
    #[inline]
    fn write(&self, writer: &mut Writer) {
        match *self {
            Self::U32(bits) => bits.write(writer),
            Self::I32(integer) => (integer as u32).write(writer),
            Self::U64(bits) => (bits as u32, (bits >> 32) as u32).write(writer),
            Self::I64(integer) => Self::U64(integer as u64).write(writer),
            Self::F32(float) => float.write(writer),
            Self::F64(float) => Self::U64(float.to_bits()).write(writer),
            Self::Words([]) => writer.fault = Some(Fault::EmptyNumber),
            Self::Words(words) => words.write(writer),
        }
    }
}

/// The instruction of core that a specialisation constant applies, with its operands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation(Writer);

impl Operation {
    /// The one instruction that `write` gives a scratch module, without its result and its type.
    pub fn of<T>(write: impl FnOnce(&mut Module) -> T) -> Self {
        let mut scratch = Module::new((1, 0));
        write(&mut scratch);
        let is_alone = scratch.other_sections.is_empty() && scratch.imports.is_empty();
        let mut writer = scratch.writer;
        writer.fault = scratch.error.map(|error| error.fault);
        match writer.words[..] {
            [first, ..] if is_alone && first as usize >> 16 == writer.words.len() => {
                writer.words[0] &= 0xffff;
                writer.words.drain(1..scratch.result_end.max(1));
            }
            _ => writer.fault = writer.fault.or(Some(Fault::NotOneInstruction)),
        }
        Self(writer)
    }
}

impl Operand for Operation {
    #[inline]
    fn write(&self, writer: &mut Writer) {
        self.0.write(writer);
    }
}
