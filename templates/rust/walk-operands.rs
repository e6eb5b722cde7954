/// One decoded operand.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Operand<'a> {
    /// Its kind.
    pub kind: OperandKind,
    /// Where it starts, in words from the start of the module.
    pub offset: usize,
    /// What it holds.
    pub value: Value<'a>,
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
    /// A member of the operand's kind, which is a value enum.
    Enumerant(u32),
    /// A mask of known bits.
    Mask(u32),
    /// A known opcode of an extended set.
    SetInstruction(Set, u32),
    /// The opcode of core that a specialisation constant applies.
    CoreInstruction(u32),
}

/// The iterator of [`Instruction::operands`]. It ends with its first error, since an unknown
/// enumerant may have parameters.
#[derive(Clone, Debug)]
pub struct Operands<'a>(Cursor<'a, ()>);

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

/// What travels beside a packed list of operands. For `decode`, it is the same list in `tables`.
pub(super) trait Descriptions: Copy {
    type Operand<'a>;

    /// Adds the first description to an operand. If that names an enumerant or an instruction,
    /// `position` is its place in its table.
    fn describe(self, operand: Operand<'_>, position: usize) -> Self::Operand<'_>;
    fn of_entry(table: Table, position: usize) -> Self;
    fn of_parts(composite: OperandKind) -> Self;
    fn without_first(self) -> Self;
}

impl Descriptions for () {
    type Operand<'a> = Operand<'a>;

    #[inline]
    fn describe(self, operand: Operand<'_>, _: usize) -> Operand<'_> {
        operand
    }
    #[inline]
    fn of_entry(_: Table, _: usize) {}
    #[inline]
    fn of_parts(_: OperandKind) {}
    #[inline]
    fn without_first(self) {}
}

/// A place among an instruction's operands.
#[derive(Clone, Debug)]
pub(super) struct Cursor<'a, D> {
    pub(super) rest: Words<'a>,
    due: (List, D),
    /// What is due after that, last first.
    later: Vec<(List, D)>,
    context: Meaning,
    is_switch: bool,
    /// What words after the last operand are. After an error, nothing.
    left_over: Option<Fault>,
}

impl<'a, D: Descriptions> Cursor<'a, D> {
    #[inline]
    pub(super) fn next(&mut self) -> Option<Result<D::Operand<'a>, Error>> {
        let offset = self.rest.offset;
        // Most operands are ids, and most instructions end with their list. A branch finds those
        // sooner than the jump in `read` does.
        match (self.due, self.rest.get(0)) {
            ((&[Some(item @ Item { encoding: Some(encoding), .. }), ref others @ ..], descriptions), Some(id)) if encoding as u8 <= Encoding::Id as u8 => {
                if item.quantifier != Quantifier::Variadic {
                    self.due = (others, descriptions.without_first());
                }
                self.rest.take(1);
                let operand = |value| Operand { kind: item.kind, offset, value };
                return Some(Ok(match encoding {
                    Encoding::ResultType => descriptions.describe(operand(Value::ResultType(id)), 0),
                    Encoding::ResultId => descriptions.describe(operand(Value::ResultId(id)), 0),
                    _ => descriptions.describe(operand(Value::Id(id)), 0),
                }));
            }
            (([None, ..], _), None) if self.later.is_empty() => return None,
            _ => {}
        }
        let operand = match self.next_due() {
            Some((item, descriptions)) => self.read(item, descriptions),
            None if self.rest.is_empty() => return None,
            None => Err(self.left_over?),
        };
        Some(operand.map_err(|fault| {
            (self.due.0, self.left_over) = (&[], None);
            self.later.clear();
            Error { offset, fault }
        }))
    }

    #[inline]
    fn next_due(&mut self) -> Option<(Item, D)> {
        loop {
            let (&[Some(item), ref others @ ..], descriptions) = self.due else {
                self.due = self.later.pop()?;
                continue;
            };
            if item.quantifier != Quantifier::One && self.rest.is_empty() {
                self.due = (others, descriptions.without_first());
                continue;
            }
            if item.quantifier != Quantifier::Variadic {
                self.due = (others, descriptions.without_first());
            }
            if item.encoding != Some(Encoding::Composite) {
                return Some((item, descriptions));
            }
            self.put_first(packed::parts(item.kind), D::of_parts(item.kind));
        }
    }

    #[inline]
    fn put_first(&mut self, operands: List, descriptions: D) {
        let [Some(_), ..] = operands else { return };
        if let [Some(_), ..] = self.due.0 {
            // `push` would hand out a pointer into `self`, which then could not stay in registers.
            let mut later = core::mem::take(&mut self.later);
            later.push(self.due);
            self.later = later;
        }
        self.due = (operands, descriptions);
    }

    /// Makes the operands of the entry with this number due, and returns the entry's position.
    #[inline(always)]
    fn put_entry_first(&mut self, table: Table, number: u32) -> Option<usize> {
        let Found { row, position, .. } = packed::find(table.index(), number)?;
        // Most enumerants have no parameters, and need no call.
        if let operands @ [Some(_), ..] = row.operands() {
            self.put_first(operands, D::of_entry(table, position));
        }
        Some(position)
    }

    #[inline]
    fn read(&mut self, Item { kind, encoding, .. }: Item, descriptions: D) -> Result<D::Operand<'a>, Fault> {
        let (offset, missing) = (self.rest.offset, Fault::MissingOperand(kind));
        // Each arm describes its own value. Converting one that all arms share stalls the processor.
        macro_rules! operand {
            ($value:expr, $position:expr) => { descriptions.describe(Operand { kind, offset, value: $value }, $position) };
            ($value:expr) => { operand!($value, 0) };
        }
        let Some(encoding) = encoding else {
            return Err(if self.rest.is_empty() { missing } else { Fault::UnknownOperands });
        };
        let mut word = || self.rest.take_word().ok_or(missing);
        Ok(match encoding {
            Encoding::ResultType => operand!(Value::ResultType(word()?)),
            Encoding::ResultId => operand!(Value::ResultId(word()?)),
            Encoding::Id => operand!(Value::Id(word()?)),
            Encoding::Integer if self.is_switch => operand!(Value::Number(self.number(kind)?)),
            Encoding::Integer | Encoding::Composite => operand!(Value::Integer(word()?)),
            Encoding::Float => operand!(Value::Float(f32::from_bits(word()?))),
            Encoding::String => operand!(Value::String(self.rest.take_text().ok_or(missing)?)),
            Encoding::Number => operand!(Value::Number(self.number(kind)?)),
            Encoding::Value => {
                let value = word()?;
                let position = self.put_entry_first(Table::Kind(kind), value);
                operand!(Value::Enumerant(value), position.ok_or(Fault::UnknownEnumerant(kind, value))?)
            }
            Encoding::Mask => {
                let mask = word()?;
                self.put_bits_first(kind, mask)?;
                operand!(Value::Mask(mask))
            }
            Encoding::SetInstruction => {
                let opcode = word()?;
                match self.set_instruction(opcode)? {
                    Some((set, position)) => operand!(Value::SetInstruction(set, opcode), position),
                    None => operand!(Value::Integer(opcode)),
                }
            }
            Encoding::CoreInstruction => {
                let opcode = word()?;
                operand!(Value::CoreInstruction(opcode), self.core_instruction(opcode)?)
            }
        })
    }

    #[inline]
    fn number(&mut self, kind: OperandKind) -> Result<Number<'a>, Fault> {
        let Meaning::Number(of_type, encoding) = self.context else { return Err(Fault::UnknownWidth) };
        let words = self.rest.take(of_type.width.div_ceil(32).max(1) as usize);
        Ok(Number { of_type, encoding, words: words.ok_or(Fault::MissingOperand(kind))? })
    }

    #[inline]
    fn put_bits_first(&mut self, kind: OperandKind, mask: u32) -> Result<(), Fault> {
        let (mut left, mut unknown) = (mask, 0);
        // Highest bit first, so that the parameters of the lowest end up in front.
        while left != 0 {
            let bit = 1 << left.ilog2();
            left ^= bit;
            if self.put_entry_first(Table::Kind(kind), bit).is_none() {
                unknown |= bit;
            }
        }
        if unknown == 0 { Ok(()) } else { Err(Fault::UnknownBits(kind, unknown)) }
    }

    /// Returns the set and the instruction's position, if the tables have them.
    #[inline]
    fn set_instruction(&mut self, opcode: u32) -> Result<Option<(Set, usize)>, Fault> {
        let (known, is_later, is_non_semantic) = match self.context {
            Meaning::Set { known, is_later, is_non_semantic } => (known, is_later, is_non_semantic),
            _ => (None, false, false),
        };
        // Core's grammar goes on with any ids. Only a non-semantic set promises that what the
        // tables do not know of it is that.
        if !is_non_semantic {
            self.due.0 = &[];
        }
        let position = known.and_then(|set| self.put_entry_first(Table::Set(set), opcode));
        if position.is_none() || is_later {
            self.left_over = Some(Fault::UnknownOperands);
        }
        match (known, position) {
            (Some(set), None) if !is_non_semantic => Err(Fault::UnknownSetOpcode(set, opcode)),
            _ => Ok(known.zip(position)),
        }
    }

    /// Returns the instruction's position.
    #[inline]
    fn core_instruction(&mut self, opcode: u32) -> Result<usize, Fault> {
        let Found { row, position, .. } = packed::find_instruction(opcode).ok_or(Fault::UnknownOpcode(opcode))?;
        let (mut operands, mut descriptions) = (row.operands(), D::of_entry(Table::Core, position));
        while let [Some(Item { encoding: Some(Encoding::ResultType | Encoding::ResultId), .. }), others @ ..] = operands {
            (operands, descriptions) = (others, descriptions.without_first());
        }
        self.put_first(operands, descriptions);
        Ok(position)
    }
}
