/// What decoding needs to know about an id.
#[derive(Clone, Copy, Debug)]
#[repr(u32)] // Here and below, a tag of its own is quicker to read than a packed one.
enum Meaning {
    Unknown,
    /// A numeric type or a value of one, and the encoding that the type names, or 0.
    Number(NumberType, u32),
    /// `known` is the set if the tables have this version of it, or an earlier one.
    Set { known: Option<Set>, is_later: bool, is_non_semantic: bool },
}

#[derive(Clone, Debug)]
struct Ids {
    dense: Vec<Meaning>,
    /// The ids past `dense`, as a tree that branches on their bits, so that no module makes a search
    /// long. A `BTreeMap` would add kilobytes of code.
    sparse: Vec<Node>,
}

#[derive(Clone, Debug)]
struct Node {
    id: u32,
    meaning: Meaning,
    /// Indexes. A missing child's is past the end.
    children: [usize; 2],
}

impl Ids {
    #[inline]
    fn get(&self, id: Option<u32>) -> Meaning {
        let Some(id) = id else { return Meaning::Unknown };
        self.dense.get(id as usize).copied().unwrap_or_else(|| self.get_sparse(id))
    }

    #[inline]
    fn set(&mut self, id: u32, meaning: Meaning) {
        match self.dense.get_mut(id as usize) {
            Some(slot) => *slot = meaning,
            None => self.set_sparse(id, meaning),
        }
    }

    #[cold]
    fn get_sparse(&self, id: u32) -> Meaning {
        let (mut index, mut bits) = (0, id as usize);
        while let Some(node) = self.sparse.get(index) {
            if node.id == id {
                return node.meaning;
            }
            (index, bits) = (node.children[bits & 1], bits >> 1);
        }
        Meaning::Unknown
    }

    #[cold]
    fn set_sparse(&mut self, id: u32, meaning: Meaning) {
        let (mut index, mut bits, new) = (0, id as usize, self.sparse.len());
        while let Some(node) = self.sparse.get_mut(index) {
            if node.id == id {
                node.meaning = meaning;
                return;
            }
            let child = &mut node.children[bits & 1];
            *child = new.min(*child);
            (index, bits) = (*child, bits >> 1);
        }
        self.sparse.push(Node { id, meaning, children: [usize::MAX; 2] });
    }
}

/// The iterator of [`Module::instructions`].
#[derive(Clone, Debug)]
pub struct Instructions<'a> {
    rest: Words<'a>,
    ids: Ids,
}

impl<'a> Iterator for Instructions<'a> {
    type Item = Result<Instruction<'a>, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (first, offset) = (self.rest.get(0)?, self.rest.offset);
        let (count, opcode) = (first >> 16, first & 0xffff);
        let Some(words) = self.rest.take_instruction() else {
            self.rest.raw = &[];
            let fault = if count == 0 { Fault::ZeroWordCount } else { Fault::CutShort };
            return Some(Err(Error { offset, fault }));
        };
        let Some(Found { row, position, .. }) = packed::find_instruction(opcode) else {
            return Some(Err(Error { offset, fault: Fault::UnknownOpcode(opcode) }));
        };
        let context = match row.context_word {
            0 => Meaning::Unknown,
            index => self.ids.get(words.get(index.into())),
        };
        let instruction = Instruction { opcode, position, role: row.role, operands: row.operands(), words, context };
        self.remember(&instruction);
        Some(Ok(instruction))
    }
}

impl Instructions<'_> {
    #[inline]
    fn remember(&mut self, instruction: &Instruction) {
        let meaning = match instruction.role {
            Role::None | Role::Switch => match self.ids.get(instruction.result_type()) {
                number @ Meaning::Number(..) => number,
                _ => return,
            },
            role => declared(role, instruction.words),
        };
        if let (Meaning::Number(..) | Meaning::Set { .. }, Some(id)) = (meaning, instruction.result_id()) {
            self.ids.set(id, meaning);
        }
    }
}

/// What a type's declaration or an import makes of its result.
fn declared(role: Role, mut words: Words) -> Meaning {
    match (role, words.get(2)) {
        (Role::IntegerType, Some(width)) => {
            let format = if words.get(3) == Some(0) { Format::Unsigned } else { Format::Signed };
            Meaning::Number(NumberType { format, width }, 0)
        }
        (Role::FloatType, Some(width)) => {
            let format = if words.len() > 3 { Format::EncodedFloat } else { Format::Float };
            Meaning::Number(NumberType { format, width }, words.get(3).unwrap_or(0))
        }
        (Role::Import, _) => {
            let Some(name) = words.take(2).and_then(|_| words.take_text()) else { return Meaning::Unknown };
            let name = name.to_string_lossy();
            let import = Import::parse(&name).filter(|import| import.support != Support::Outside);
            Meaning::Set {
                known: import.map(|import| import.set),
                is_later: import.is_some_and(|import| import.support == Support::Later),
                is_non_semantic: name.starts_with("NonSemantic."),
            }
        }
        _ => Meaning::Unknown,
    }
}

/// An instruction with a known opcode.
#[derive(Clone, Copy, Debug)]
pub struct Instruction<'a> {
    opcode: u32,
    /// Among the instructions of core.
    pub(super) position: usize,
    role: Role,
    operands: List,
    words: Words<'a>,
    context: Meaning,
}

impl<'a> Instruction<'a> {
    /// Its opcode.
    #[inline]
    pub fn op(&self) -> Op {
        super::enums::_OPS[self.position]
    }

    /// Its opcode as a number.
    pub const fn opcode(&self) -> u32 {
        self.opcode
    }

    /// All of its words, and through them its offset.
    pub const fn words(&self) -> Words<'a> {
        self.words
    }

    /// The id of its result's type.
    #[inline]
    pub fn result_type(&self) -> Option<u32> {
        match self.operands {
            [Some(Item { encoding: Some(Encoding::ResultType), .. }), ..] => self.words.get(1),
            _ => None,
        }
    }

    /// The id of its result.
    #[inline]
    pub fn result_id(&self) -> Option<u32> {
        match self.operands {
            [Some(Item { encoding: Some(Encoding::ResultId), .. }), ..] => self.words.get(1),
            [Some(_), Some(Item { encoding: Some(Encoding::ResultId), .. }), ..] => self.words.get(2),
            _ => None,
        }
    }

    /// Each operand in the order of its words, from the result type on. Parameters follow their
    /// enumerant, a composite gives its parts, and a nested opcode is followed by its operands.
    #[inline]
    pub fn operands(&self) -> Operands<'a> {
        Operands(self.cursor(()))
    }

    #[inline]
    pub(super) fn cursor<D>(&self, descriptions: D) -> Cursor<'a, D> {
        let mut rest = self.words;
        rest.take(1);
        Cursor {
            rest,
            due: (self.operands, descriptions),
            later: Vec::new(),
            context: self.context,
            is_switch: self.role == Role::Switch,
            left_over: Some(Fault::ExtraWords),
        }
    }
}
