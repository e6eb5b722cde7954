/// The first thing that could not be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Error {
    /// Of the instruction of core, if the fault lies in one.
    pub opcode: Option<u16>,
    /// What is wrong.
    pub fault: Fault,
}

/// Why something cannot be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// The instruction has more than the 65,535 words that its first word can count.
    TooLong,
    /// An operand follows an optional one that is left out, and would be read in its place.
    AfterAbsent,
    /// A string has a zero byte, which would end it.
    ZeroInString,
    /// A [`Number::Words`] has no words.
    EmptyNumber,
    /// A mask has one bit twice, with different parameters.
    RepeatedBit,
    /// [`Operation::of`] was given no instruction, or more than one.
    NotOneInstruction,
    /// The bound does not fit a word.
    OutOfIds,
    /// A set is used, but core has no instruction to import or to carry it.
    NoSetsInCore,
    /// An enumerant needs parameters. The function whose name ends in `_with_parameters` takes them.
    MissingParameters,
    /// [`Module::require_version`] was given a set that the module has not imported, or a version
    /// that the crate does not know.
    UnknownVersion,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(opcode) = self.opcode {
            write!(f, "opcode {opcode}: ")?;
        }
        f.write_str(match self.fault {
            Fault::TooLong => "the instruction has more than 65535 words",
            Fault::AfterAbsent => "an operand follows an optional one that is left out",
            Fault::ZeroInString => "a string has a zero byte",
            Fault::EmptyNumber => "a number has no words",
            Fault::RepeatedBit => "a mask has one bit twice, with different parameters",
            Fault::NotOneInstruction => "an operation is not exactly one instruction",
            Fault::OutOfIds => "the module has run out of ids",
            Fault::NoSetsInCore => "core has no instruction to import or to carry a set",
            Fault::MissingParameters => "an enumerant lacks its parameters",
            Fault::UnknownVersion => "the module has no such import, or the set no such version",
        })
    }
}

impl core::error::Error for Error {}
