/// Something that cannot be decoded, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Error {
    /// In words from the start of the module.
    pub offset: usize,
    /// What is wrong there.
    pub fault: Fault,
}

/// Why something cannot be decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u32)]
pub enum Fault {
    /// The first word is not the magic number, in either byte order.
    NoMagicNumber,
    /// The module ends inside a word, its header or an instruction.
    CutShort,
    /// An instruction claims to have no words.
    ZeroWordCount,
    /// Core has no such instruction.
    UnknownOpcode(u32),
    /// The set has no such instruction, and is not non-semantic.
    UnknownSetOpcode(Set, u32),
    /// The kind has no such value.
    UnknownEnumerant(OperandKind, u32),
    /// The kind has none of these bits.
    UnknownBits(OperandKind, u32),
    /// No earlier instruction gives the numeric type that a literal has.
    UnknownWidth,
    /// The instruction ends before this operand does.
    MissingOperand(OperandKind),
    /// The instruction goes on after its last operand.
    ExtraWords,
    /// The words left may be ids or literals: their set, or this version of it, is not known, or
    /// the grammar is known to be wrong about them. [`Operands::rest`] has them.
    UnknownOperands,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "word {}: ", self.offset)?;
        match self.fault {
            Fault::NoMagicNumber => write!(f, "this is no SPIR-V module"),
            Fault::CutShort => write!(f, "the module is cut short"),
            Fault::ZeroWordCount => write!(f, "the word count is zero"),
            Fault::UnknownOpcode(opcode) => write!(f, "unknown opcode {opcode}"),
            Fault::UnknownSetOpcode(set, opcode) => write!(f, "unknown opcode {opcode} of {}", Table::Set(set).name()),
            Fault::UnknownEnumerant(kind, value) => write!(f, "unknown {kind:?} {value}"),
            Fault::UnknownBits(kind, bits) => write!(f, "unknown {kind:?} bits {bits:#x}"),
            Fault::UnknownWidth => write!(f, "the literal's type is no known number type"),
            Fault::MissingOperand(kind) => write!(f, "the instruction ends before its {kind:?} does"),
            Fault::ExtraWords => write!(f, "the instruction goes on after its last operand"),
            Fault::UnknownOperands => write!(f, "the words that are left may be ids or literals"),
        }
    }
}

impl core::error::Error for Error {}
