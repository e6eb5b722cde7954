/// The instructions of a grammar, or the enumerants of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Table {
    /// The instructions of core.
    Core,
    /// The instructions of a set.
    Set(Set),
    /// The enumerants of a kind.
    Kind(OperandKind),
}

impl Table {
    #[inline]
    pub(super) const fn index(self) -> usize {
        match self {
            Self::Core => 0,
            Self::Set(set) => 1 + set as usize,
            Self::Kind(kind) => 1 + Set::ALL.len() + kind as usize,
        }
    }
}

/// How an operand of some kind lies in a module's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// The id of the result's type.
    ResultType,
    /// The id of the result.
    ResultId,
    /// Any other id.
    Id,
    /// One word; in a switch, as wide as the selector's type.
    Integer,
    /// One word.
    Float,
    /// UTF-8 up to a zero, lowest byte of each word first.
    String,
    /// As wide as the result type.
    Number,
    /// An opcode of the set that the id before it names, and then that instruction's operands.
    SetInstruction,
    /// An opcode of core, and then that instruction's operands after its result.
    CoreInstruction,
    /// One enumerant, and then its parameters.
    Value,
    /// A word of bits, and then the parameters of each, lowest bit first.
    Mask,
    /// One of each of the kind's bases.
    Composite,
}

/// How often an operand occurs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantifier {
    /// Exactly once.
    One,
    /// At most once: `?`.
    Optional,
    /// Any number of times: `*`.
    Variadic,
}

/// What a decoder must know of an instruction beyond its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    None,
    /// After the result come a width and a signedness.
    IntegerType,
    /// After the result come a width and perhaps an encoding.
    FloatType,
    /// After the result comes an import string.
    Import,
    /// Its integers are as wide as the type of its first operand.
    Switch,
}

pub(super) struct TableSource {
    pub(super) name: &'static str,
    encoding: Encoding,
    parts: &'static [Written],
    pub(super) entries: &'static [EntrySource],
}

/// The number, the name and aliases, the role, the context word, and the operands.
pub(super) struct EntrySource(u32, pub(super) &'static [&'static str], Role, u8, &'static [Written]);

/// An operand as `SOURCE` has it.
enum Written {
    One(OperandKind),
    Optional(OperandKind),
    Variadic(OperandKind),
    /// The grammar is wrong about which words are ids, from this operand on.
    Misplaced(&'static Written),
}

/// An operand in a list. `None` ends the list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub(super) kind: OperandKind,
    /// `None` if it is misplaced.
    pub(super) encoding: Option<Encoding>,
    pub(super) quantifier: Quantifier,
}

/// An instruction or an enumerant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub(super) number: u32,
    list: Position,
    pub(super) role: Role,
    /// Which word holds the id whose meaning decides how the operands are encoded, or 0.
    pub(super) context_word: u8,
}

/// Where a table's rows are, and the list of a composite's parts.
#[derive(Clone, Copy)]
struct Range {
    first: Position,
    count: Position,
    parts: Position,
}

struct Counts {
    rows: usize,
    names: usize,
    /// Before equal lists are shared.
    items: usize,
}

const COUNTS: Counts = {
    let (mut counts, mut tables) = (Counts { rows: 0, names: 0, items: 0 }, SOURCE);
    while let [table, later @ ..] = tables {
        let mut entries = table.entries;
        while let [EntrySource(_, names, _, _, operands), rest @ ..] = entries {
            counts.names += names.len();
            counts.items += operands.len() + 1;
            entries = rest;
        }
        counts.rows += table.entries.len();
        counts.items += table.parts.len() + 1;
        tables = later;
    }
    counts
};

pub(super) const ROW_COUNT: usize = COUNTS.rows;

/// An index of a row or an item: 16 bits wide, unless the grammar is too large for that.
type Position = <IsSmall<{ COUNTS.items < u16::MAX as usize }> as Width>::Position;

struct IsSmall<const IS_SMALL: bool>;

trait Width {
    type Position;
}

impl Width for IsSmall<true> {
    type Position = u16;
}

impl Width for IsSmall<false> {
    type Position = u32;
}
