/// Core, or an extended instruction set.
#[derive(Debug)]
#[non_exhaustive]
pub struct Grammar {
    /// `core`, or the middle of `extinst.<name>.grammar.json`.
    pub name: &'static str,
    /// The instructions.
    pub instructions: Table,
    /// The kinds that this grammar defines, sorted by name. A set also borrows core's.
    pub kinds: &'static [&'static Kind],
}

/// The instructions of a grammar, or the enumerants of a kind.
#[derive(Debug)]
pub struct Table {
    entries: &'static [Entry],
    /// Of the packed table that has the same entries, and finds them.
    index: usize,
}

/// An instruction or an enumerant.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The name as the grammar spells it.
    pub name: &'static str,
    /// Its other names.
    pub aliases: &'static [&'static str],
    /// The opcode or value.
    pub number: u32,
    /// An instruction's printing class.
    pub class: Option<&'static str>,
    /// An instruction's operands, or an enumerant's parameters.
    pub operands: &'static [Operand],
    /// Any one of these enables the entry. Of a capability: those that it implies directly.
    pub capabilities: &'static [Capability],
    /// Any one of these extensions provides the entry.
    pub extensions: &'static [&'static str],
    /// The first SPIR-V version that has it without an extension, as major and minor.
    pub version: Option<(u8, u8)>,
    /// The last SPIR-V version that has it, if later ones do not.
    pub last_version: Option<(u8, u8)>,
    /// Whether it may still change.
    pub provisional: bool,
    /// In a rolling set: the version that added it, unless that is the first.
    pub since: Option<u32>,
    /// The grammar gives its version as `None`, rather than giving none.
    is_reserved: bool,
    is_capability: bool,
}

/// An operand of an instruction, or a parameter of an enumerant.
#[derive(Debug)]
#[non_exhaustive]
pub struct Operand {
    /// What it is.
    pub kind: &'static Kind,
    /// How often it occurs.
    pub quantifier: Quantifier,
    /// Its name in the specification.
    pub name: Option<&'static str>,
    /// In a rolling set: the version that added it, if it is optional and came after the first.
    pub since: Option<u32>,
}

/// An operand kind.
#[non_exhaustive]
pub struct Kind {
    /// The name as the grammar spells it.
    pub name: &'static str,
    /// The same as a variant, to match on.
    pub id: OperandKind,
    /// Its category in the grammar.
    pub category: Category,
    /// How it lies in a module's words.
    pub encoding: Encoding,
    /// Empty unless it is an enum.
    pub enumerants: Table,
    /// The parts of a composite.
    pub bases: &'static [&'static Kind],
    /// The bases, as operands.
    pub(crate) parts: &'static [Operand],
}

/// The category of an operand kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Category {
    /// A word of bits, and then the parameters of each.
    BitEnum,
    /// A word with one value, and then its parameters.
    ValueEnum,
    /// A word that is an id.
    Id,
    /// A number or a string.
    Literal,
    /// One of each of the kind's bases.
    Composite,
}

/// A tool that makes SPIR-V modules.
#[derive(Debug)]
#[non_exhaustive]
pub struct Generator {
    /// The upper half of a module's generator word.
    pub id: u16,
    /// Who reserved the id.
    pub vendor: &'static str,
    /// The tool's name.
    pub tool: Option<&'static str>,
}

/// An extension of SPIR-V.
#[derive(Debug)]
#[non_exhaustive]
pub struct Extension {
    /// The string for `OpExtension`.
    pub name: &'static str,
    /// The least SPIR-V version of a module that declares it, as major and minor, if that is known.
    pub version: Option<(u8, u8)>,
}

const ENTRY: Entry = Entry {
    name: "", aliases: &[], number: 0, class: None, operands: &[], capabilities: &[], extensions: &[],
    version: None, last_version: None, provisional: false, since: None,
    is_reserved: false, is_capability: false,
};
