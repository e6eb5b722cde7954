/// An instruction whose word count is still to be written.
#[must_use]
struct Open<'m> {
    module: &'m mut Module,
    start: usize,
    result: Id,
    /// Where the opcode of a set stands, after that set's id.
    set_opcode: Option<usize>,
}

impl Module {
    #[inline]
    fn begin(&mut self, opcode: u16) -> Open<'_> {
        let start = self.writer.words.len();
        self.writer.words.push(opcode.into());
        Open { module: self, start, result: Id(0), set_opcode: None }
    }

    #[inline]
    fn begin_known(&mut self, opcode: Option<u16>) -> Open<'_> {
        if opcode.is_none() {
            self.error.get_or_insert(Error { opcode: None, fault: Fault::NoSetsInCore });
        }
        self.begin(opcode.unwrap_or(0))
    }

    #[inline]
    fn begin_in_set(&mut self, result_type: Id, result: Option<Id>, set: Id, opcode: u32) -> Open<'_> {
        self.begin_known(SET_OPCODE).id(result_type).result(result).id(set).set_opcode(opcode)
    }
}

impl Open<'_> {
    /// As `put`, for the commonest operand: the compiler checks a call quicker with no generics.
    #[inline]
    fn id(self, id: Id) -> Self {
        self.module.writer.words.push(id.0);
        self
    }

    #[inline]
    fn result(mut self, id: Option<Id>) -> Self {
        self.result = id.unwrap_or_else(|| self.module.id());
        self.module.reserve(self.result);
        self.module.writer.words.push(self.result.0);
        self.module.result_end = self.module.writer.words.len();
        self
    }

    #[inline]
    fn set_opcode(mut self, opcode: u32) -> Self {
        self.set_opcode = Some(self.module.writer.words.len());
        self.put(&opcode)
    }

    #[inline]
    fn put(self, operand: &impl Operand) -> Self {
        operand.write(&mut self.module.writer);
        self
    }

    /// For an operand that came with this version of a rolling set.
    #[inline]
    fn put_since(self, version: u32, operand: &impl Operand) -> Self {
        self.module.writer.put_since(version, operand);
        self
    }

    #[inline]
    fn end(self) {
        // Here the operands of a set are bare ids, so their number tells the version.
        if let Some(position) = self.set_opcode {
            let words = &self.module.writer.words[position - 1..];
            let (set, opcode, count) = (Id(words[0]), words[1], words.len() - 2);
            self.module.require(set, |set| set.least_version(opcode, count));
        }
        self.module.close(self.start);
    }

    #[inline]
    fn end_with_result(self) -> Id {
        let result = self.result;
        self.end();
        result
    }

    /// `since` is the version of a rolling set that added the instruction, or 0.
    #[inline]
    fn end_in_set(self, set: Id, since: u32) -> Id {
        let since = since.max(mem::take(&mut self.module.writer.since));
        if since != 0 {
            self.module.require(set, |_| since);
        }
        self.module.close(self.start);
        self.result
    }
}

impl Module {
    #[inline]
    fn close(&mut self, start: usize) {
        let writer = &mut self.writer;
        let count = writer.words.len() - start;
        if count > u16::MAX.into() || writer.fault().is_some() {
            return self.refuse(start);
        }
        writer.words[start] |= (count as u32) << 16;
        writer.end = usize::MAX;
    }

    #[cold]
    fn refuse(&mut self, start: usize) {
        let fault = self.writer.fault().unwrap_or(Fault::TooLong);
        let mut words = mem::replace(&mut self.writer, Writer::new()).words;
        self.error.get_or_insert(Error { opcode: Some(words[start] as u16), fault });
        words.truncate(start);
        self.writer.words = words;
    }
}
