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
    sparse: BTreeMap<u32, Meaning>,
}

impl Ids {
    #[inline]
    fn get(&self, id: Option<u32>) -> Meaning {
        let meaning = id.and_then(|id| self.dense.get(id as usize).or_else(|| self.sparse.get(&id)));
        meaning.copied().unwrap_or(Meaning::Unknown)
    }

    #[inline]
    fn set(&mut self, id: u32, meaning: Meaning) {
        match self.dense.get_mut(id as usize) {
            Some(slot) => *slot = meaning,
            None => {
                self.sparse.insert(id, meaning);
            }
        }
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
        let words = match self.rest.take(count as usize) {
            Some(words) if count > 0 => words,
            _ => {
                self.rest.raw = &[];
                let fault = if count == 0 { Fault::ZeroWordCount } else { Fault::CutShort };
                return Some(Err(Error { offset, fault }));
            }
        };
        let Some(info) = tables::CORE.instructions.get(opcode) else {
            return Some(Err(Error { offset, fault: Fault::UnknownOpcode(opcode) }));
        };
        let context = match info.context_word {
            0 => Meaning::Unknown,
            index => self.ids.get(words.get(index.into())),
        };
        let instruction = Instruction { info, words, context };
        self.remember(&instruction);
        Some(Ok(instruction))
    }
}

impl Instructions<'_> {
    #[inline]
    fn remember(&mut self, instruction: &Instruction) {
        let mut words = instruction.words;
        let meaning = match (instruction.info.role, words.get(2)) {
            (Role::IntegerType, Some(width)) => {
                let format = if words.get(3) == Some(0) { Format::Unsigned } else { Format::Signed };
                Meaning::Number(NumberType { format, width }, 0)
            }
            (Role::FloatType, Some(width)) => {
                let format = if words.len() > 3 { Format::EncodedFloat } else { Format::Float };
                Meaning::Number(NumberType { format, width }, words.get(3).unwrap_or(0))
            }
            (Role::Import, _) => {
                let Some(name) = words.take(2).and_then(|_| words.take_text()) else { return };
                let name = name.to_string_lossy();
                let import = Import::parse(&name).filter(|import| import.support != Support::Outside);
                Meaning::Set {
                    known: import.map(|import| import.set),
                    is_later: import.is_some_and(|import| import.support == Support::Later),
                    is_non_semantic: name.starts_with("NonSemantic."),
                }
            }
            _ => match self.ids.get(instruction.result_type()) {
                number @ Meaning::Number(..) => number,
                _ => return,
            },
        };
        if let Some(id) = instruction.result_id() {
            self.ids.set(id, meaning);
        }
    }
}

/// An instruction with a known opcode.
#[derive(Clone, Copy, Debug)]
pub struct Instruction<'a> {
    info: &'static Entry,
    words: Words<'a>,
    context: Meaning,
}

impl<'a> Instruction<'a> {
    /// Its opcode.
    #[inline]
    pub fn op(&self) -> Op {
        self.info.number.try_into().expect("every instruction of the table is an `Op`")
    }

    /// What the grammar says about it.
    pub const fn info(&self) -> &'static Entry {
        self.info
    }

    /// All of its words, and through them its offset.
    pub const fn words(&self) -> Words<'a> {
        self.words
    }

    /// The id of its result's type.
    #[inline]
    pub fn result_type(&self) -> Option<u32> {
        match self.info.operands {
            [first, ..] if first.kind.encoding == Encoding::ResultType => self.words.get(1),
            _ => None,
        }
    }

    /// The id of its result.
    #[inline]
    pub fn result_id(&self) -> Option<u32> {
        let mut leading = self.info.operands.iter().take(2);
        self.words.get(1 + leading.position(|operand| operand.kind.encoding == Encoding::ResultId)?)
    }

    /// Each operand in the order of its words, from the result type on. Parameters follow their
    /// enumerant, a composite gives its parts, and a nested opcode is followed by its operands.
    #[inline]
    pub fn operands(&self) -> Operands<'a> {
        let mut rest = self.words;
        rest.take(1);
        Operands {
            rest,
            due: self.info.operands,
            later: Vec::new(),
            context: self.context,
            is_switch: self.info.role == Role::Switch,
            left_over: Some(Fault::ExtraWords),
        }
    }
}
