//! From a module's words to instructions and typed operands, in either byte order.
//!
//! This is [`walk`], with entries of [`tables`] in place of numbers.
//!
//! [`Module::instructions`] yields each [`Instruction`], and [`Instruction::operands`] its
//! operands. Both yield an [`Error`] in place of what they cannot decode, and neither panics. After
//! an error in one instruction, the walk goes on with the next.

#![allow(dead_code, unreachable_code, unused_variables)]

use super::imports::Set;
use super::tables::{self, Entry, OperandKind};
use super::walk::{self, Cursor, Descriptions, Table};
use super::Op;

#[allow(unused_imports)]
pub use super::walk::{words, Error, Fault, Float, Format, Number, NumberType, Text, Words};

/// A module's header and its words.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Module<'a> {
    /// The SPIR-V version, as major and minor.
    pub version: (u8, u8),
    /// The tool that made it, for [`tables::generator`].
    pub generator: u16,
    /// That tool's own version.
    pub generator_version: u16,
    /// The header's claim that all ids are below this.
    pub bound: u32,
    /// The header's last word.
    pub schema: u32,
    walk: walk::Module<'a>,
}

impl<'a> Module<'a> {
    /// Reads the header. Its magic number tells the byte order.
    pub fn new(words: &'a [u32]) -> Result<Self, Error> {
        let walk @ walk::Module { version, generator, generator_version, bound, schema, .. } = walk::Module::new(words)?;
        Ok(Self { version, generator, generator_version, bound, schema, walk })
    }

    /// Each instruction in turn. Only a word count that is zero or too large ends the walk early.
    pub fn instructions(&self) -> Instructions<'a> {
        Instructions(self.walk.instructions())
    }

    /// See [`walk::Module::instruction_at`].
    pub fn instruction_at(&self, offset: usize) -> Option<Words<'a>> {
        self.walk.instruction_at(offset)
    }
}

/// The iterator of [`Module::instructions`].
#[derive(Clone, Debug)]
pub struct Instructions<'a>(walk::Instructions<'a>);

impl<'a> Iterator for Instructions<'a> {
    type Item = Result<Instruction<'a>, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.map(|walk| Instruction { info: entry(Table::Core, walk.position), walk }))
    }
}

/// An instruction with a known opcode.
#[derive(Clone, Copy, Debug)]
pub struct Instruction<'a> {
    info: &'static Entry,
    walk: walk::Instruction<'a>,
}

impl<'a> Instruction<'a> {
    /// Its opcode.
    #[inline]
    pub fn op(&self) -> Op {
        self.walk.op()
    }

    /// What the grammar says about it.
    pub const fn info(&self) -> &'static Entry {
        self.info
    }

    /// All of its words, and through them its offset.
    pub const fn words(&self) -> Words<'a> {
        self.walk.words()
    }

    /// The id of its result's type.
    #[inline]
    pub fn result_type(&self) -> Option<u32> {
        self.walk.result_type()
    }

    /// The id of its result.
    #[inline]
    pub fn result_id(&self) -> Option<u32> {
        self.walk.result_id()
    }

    /// Each operand in the order of its words, from the result type on. Parameters follow their
    /// enumerant, a composite gives its parts, and a nested opcode is followed by its operands.
    #[inline]
    pub fn operands(&self) -> Operands<'a> {
        Operands(self.walk.cursor(self.info.operands))
    }
}

/// One decoded operand.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Operand<'a> {
    /// What the grammar says about it: its kind, name and quantifier.
    pub info: &'static tables::Operand,
    /// Where it starts, in words from the start of the module.
    pub offset: usize,
    /// What it holds.
    pub value: Value<'a>,
}

impl Operand<'_> {
    /// Its kind.
    pub const fn kind(&self) -> OperandKind {
        self.info.kind.id
    }
}

/// What an operand holds.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum Value<'a> {
    /// The id of the result's type.
    ResultType(u32),
    /// The id of the result.
    ResultId(u32),
    /// Any other id.
    Id(u32),
    /// A literal of one word. This is also a set's opcode for which the tables have no entry. In a
    /// non-semantic set, ids follow it; in any other, [`Fault::UnknownOperands`].
    Integer(u32),
    /// A floating-point literal of one word. [`Float`] displays it.
    Float(f32),
    /// A literal string.
    String(Text<'a>),
    /// A literal that is as wide as some type: a constant's value, or a case of a switch.
    Number(Number<'a>),
    /// A member of a value enum.
    Enumerant(&'static Entry),
    /// A mask of known bits. [`tables::Kind::enumerants_in`] names them.
    Mask(u32),
    /// An instruction of an extended set.
    SetInstruction(Set, &'static Entry),
    /// The instruction of core that a specialisation constant applies.
    CoreInstruction(&'static Entry),
}

/// The iterator of [`Instruction::operands`]. It ends with its first error, since an unknown
/// enumerant may have parameters.
#[derive(Clone, Debug)]
pub struct Operands<'a>(Cursor<'a, &'static [tables::Operand]>);

impl<'a> Operands<'a> {
    /// The words that have not been read: after an unknown enumerant, those that follow it.
    pub const fn rest(&self) -> Words<'a> {
        self.0.rest
    }
}

impl<'a> Iterator for Operands<'a> {
    type Item = Result<Operand<'a>, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

#[inline]
fn entry(table: Table, position: usize) -> &'static Entry {
    let table = match table {
        Table::Core => &tables::CORE.instructions,
        Table::Set(set) => &set.grammar().instructions,
        Table::Kind(kind) => &kind.info().enumerants,
    };
    &table.entries()[position]
}

impl Descriptions for &'static [tables::Operand] {
    type Operand<'a> = Operand<'a>;

    #[inline(always)]
    fn describe(self, walk::Operand { offset, value, .. }: walk::Operand<'_>, position: usize) -> Operand<'_> {
        let value = match value {
            walk::Value::ResultType(id) => Value::ResultType(id),
            walk::Value::ResultId(id) => Value::ResultId(id),
            walk::Value::Id(id) => Value::Id(id),
            walk::Value::Integer(integer) => Value::Integer(integer),
            walk::Value::Float(float) => Value::Float(float),
            walk::Value::String(text) => Value::String(text),
            walk::Value::Number(number) => Value::Number(number),
            walk::Value::Enumerant(_) => Value::Enumerant(&self[0].kind.enumerants.entries()[position]),
            walk::Value::Mask(mask) => Value::Mask(mask),
            walk::Value::SetInstruction(set, _) => Value::SetInstruction(set, entry(Table::Set(set), position)),
            walk::Value::CoreInstruction(_) => Value::CoreInstruction(entry(Table::Core, position)),
        };
        Operand { info: &self[0], offset, value }
    }

    #[inline]
    fn of_entry(table: Table, position: usize) -> Self {
        entry(table, position).operands
    }

    #[inline]
    fn of_parts(composite: OperandKind) -> Self {
        composite.info().parts
    }

    #[inline]
    fn without_first(self) -> Self {
        &self[1..]
    }
}
