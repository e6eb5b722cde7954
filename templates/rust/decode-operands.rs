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
    /// A mask of known bits. [`Kind::enumerants_in`] names them.
    Mask(u32),
    /// An instruction of an extended set.
    SetInstruction(Set, &'static Entry),
    /// The instruction of core that a specialisation constant applies.
    CoreInstruction(&'static Entry),
}

/// The iterator of [`Instruction::operands`]. It ends with its first error, since an unknown
/// enumerant may have parameters.
#[derive(Clone, Debug)]
pub struct Operands<'a> {
    rest: Words<'a>,
    due: &'static [tables::Operand],
    /// What is due after that, last first.
    later: Vec<&'static [tables::Operand]>,
    context: Meaning,
    is_switch: bool,
    /// What words after the last operand are. After an error, nothing.
    left_over: Option<Fault>,
}

impl<'a> Iterator for Operands<'a> {
    type Item = Result<Operand<'a>, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let offset = self.rest.offset;
        let operand = match self.next_due() {
            Some(info) => self.read(info.kind).map(|value| Operand { info, offset, value }),
            None if self.rest.is_empty() => return None,
            None => Err(self.left_over?),
        };
        Some(operand.map_err(|fault| {
            (self.due, self.left_over) = (&[], None);
            self.later.clear();
            Error { offset, fault }
        }))
    }
}

impl<'a> Operands<'a> {
    /// The words that have not been read: after an unknown enumerant, those that follow it.
    pub const fn rest(&self) -> Words<'a> {
        self.rest
    }

    #[inline]
    fn next_due(&mut self) -> Option<&'static tables::Operand> {
        loop {
            let [operand, others @ ..] = self.due else {
                self.due = self.later.pop()?;
                continue;
            };
            let is_absent = self.rest.is_empty() && operand.quantifier != Quantifier::One;
            if is_absent || operand.quantifier != Quantifier::Variadic {
                self.due = others;
            }
            if is_absent {
                continue;
            }
            if operand.kind.parts.is_empty() {
                return Some(operand);
            }
            self.put_first(operand.kind.parts);
        }
    }

    #[inline]
    fn put_first(&mut self, operands: &'static [tables::Operand]) {
        if operands.is_empty() {
            return;
        }
        if !self.due.is_empty() {
            self.later.push(self.due);
        }
        self.due = operands;
    }

    #[inline]
    fn read(&mut self, kind: &'static Kind) -> Result<Value<'a>, Fault> {
        Ok(match kind.encoding {
            Encoding::ResultType => Value::ResultType(self.word(kind)?),
            Encoding::ResultId => Value::ResultId(self.word(kind)?),
            Encoding::Id => Value::Id(self.word(kind)?),
            Encoding::Integer if self.is_switch => self.number(kind)?,
            Encoding::Integer | Encoding::Composite => Value::Integer(self.word(kind)?),
            Encoding::Float => Value::Float(f32::from_bits(self.word(kind)?)),
            Encoding::String => Value::String(self.rest.take_text().ok_or(Fault::MissingOperand(kind.id))?),
            Encoding::Number => self.number(kind)?,
            Encoding::Value => self.enumerant(kind)?,
            Encoding::Mask => self.mask(kind)?,
            Encoding::SetInstruction => self.set_instruction(kind)?,
            Encoding::CoreInstruction => self.core_instruction(kind)?,
        })
    }

    #[inline]
    fn word(&mut self, kind: &Kind) -> Result<u32, Fault> {
        self.rest.take(1).and_then(|word| word.get(0)).ok_or(Fault::MissingOperand(kind.id))
    }

    #[inline]
    fn number(&mut self, kind: &Kind) -> Result<Value<'a>, Fault> {
        let Meaning::Number(of_type, encoding) = self.context else { return Err(Fault::UnknownWidth) };
        let words = self.rest.take(of_type.width.div_ceil(32).max(1) as usize);
        Ok(Value::Number(Number { of_type, encoding, words: words.ok_or(Fault::MissingOperand(kind.id))? }))
    }

    #[inline]
    fn enumerant(&mut self, kind: &Kind) -> Result<Value<'a>, Fault> {
        let value = self.word(kind)?;
        let entry = kind.enumerants.get(value).ok_or(Fault::UnknownEnumerant(kind.id, value))?;
        self.put_first(entry.operands);
        Ok(Value::Enumerant(entry))
    }

    #[inline]
    fn mask(&mut self, kind: &Kind) -> Result<Value<'a>, Fault> {
        let mask = self.word(kind)?;
        let (mut left, mut unknown) = (mask, 0);
        // Highest bit first, so that the parameters of the lowest end up in front.
        while left != 0 {
            let bit = 1 << left.ilog2();
            left ^= bit;
            match kind.enumerants.get(bit) {
                Some(entry) => self.put_first(entry.operands),
                None => unknown |= bit,
            }
        }
        if unknown == 0 { Ok(Value::Mask(mask)) } else { Err(Fault::UnknownBits(kind.id, unknown)) }
    }

    #[inline]
    fn set_instruction(&mut self, kind: &Kind) -> Result<Value<'a>, Fault> {
        let opcode = self.word(kind)?;
        let (known, is_later, is_non_semantic) = match self.context {
            Meaning::Set { known, is_later, is_non_semantic } => (known, is_later, is_non_semantic),
            _ => (None, false, false),
        };
        let found = known.and_then(|set| Some((set, set.grammar().instructions.get(opcode)?)));
        if let (Some(set), None, false) = (known, found, is_non_semantic) {
            return Err(Fault::UnknownSetOpcode(set, opcode));
        }
        // Core's grammar goes on with any ids. Only a non-semantic set promises that what the
        // tables do not know of it is that.
        if !is_non_semantic {
            self.due = &[];
        }
        if found.is_none() || is_later {
            self.left_over = Some(Fault::UnknownOperands);
        }
        let Some((set, entry)) = found else { return Ok(Value::Integer(opcode)) };
        self.put_first(entry.operands);
        Ok(Value::SetInstruction(set, entry))
    }

    #[inline]
    fn core_instruction(&mut self, kind: &Kind) -> Result<Value<'a>, Fault> {
        let opcode = self.word(kind)?;
        let entry = tables::CORE.instructions.get(opcode).ok_or(Fault::UnknownOpcode(opcode))?;
        let is_result = |operand: &&tables::Operand| matches!(operand.kind.encoding, Encoding::ResultType | Encoding::ResultId);
        self.put_first(&entry.operands[entry.operands.iter().take_while(is_result).count()..]);
        Ok(Value::CoreInstruction(entry))
    }
}
