/// An enumerant or some bits of a mask, with their parameters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Choice {
    word: u32,
    /// The version of a rolling set that added it, or 0.
    since: u32,
    /// The parameters of each value or bit that has some, lowest first.
    parameters: Vec<(u32, Writer)>,
}

impl Choice {
    const fn new(word: u32, since: u32) -> Self {
        Self { word, since, parameters: Vec::new() }
    }

    #[inline]
    fn put(self, parameter: &impl Operand) -> Self {
        self.put_since(0, parameter)
    }

    #[inline]
    fn put_since(mut self, version: u32, parameter: &impl Operand) -> Self {
        if self.parameters.is_empty() {
            self.parameters = alloc::vec![(self.word, Writer::new())];
        }
        self.parameters[0].1.put_since(version, parameter);
        self
    }

    fn add(&mut self, other: Self) {
        self.word |= other.word;
        self.since = self.since.max(other.since);
        for (bit, writer) in other.parameters {
            match self.parameters.binary_search_by_key(&bit, |(bit, _)| *bit) {
                Ok(index) if self.parameters[index].1 != writer => self.parameters[index].1.fault = Some(Fault::RepeatedBit),
                Ok(_) => {}
                Err(index) => self.parameters.insert(index, (bit, writer)),
            }
        }
    }
}

impl Operand for Choice {
    #[inline]
    fn write(&self, writer: &mut Writer) {
        self.word.write(writer);
        writer.since = writer.since.max(self.since);
        self.parameters.iter().for_each(|(_, parameters)| parameters.write(writer));
    }
}

impl Writer {
    /// Writes one of the crate's own enums or masks. `additions` has the enumerants that are more
    /// than a word: each number, the version that added it or 0, and whether it needs parameters.
    #[inline]
    fn put_plain(&mut self, word: u32, is_mask: bool, additions: &[(u32, u32, bool)]) {
        self.words.push(word);
        for &(number, since, needs_parameters) in additions {
            if word == number || (is_mask && number != 0 && word & number == number) {
                self.since = self.since.max(since);
                self.fault = self.fault.or(needs_parameters.then_some(Fault::MissingParameters));
            }
        }
    }
}

/// Makes an operand of an enum or a mask, which is `plain` or holds a `Choice`.
macro_rules! operand {
    (@write $kind:ty, |$it:ident, $writer:ident| $write:expr) => {
        impl Operand for $kind {
            #[inline]
            fn write(&self, $writer: &mut Writer) {
                let $it = self;
                $write;
            }
        }
    };
    (plain ValueEnum $kind:ty, $additions:expr) => { operand!(@write $kind, |it, writer| writer.put_plain(*it as u32, false, &$additions)); };
    (plain BitEnum $kind:ty, $additions:expr) => { operand!(@write $kind, |it, writer| writer.put_plain(it.bits(), true, &$additions)); };
    (choice ValueEnum $kind:ty) => {
        operand!(@write $kind, |it, writer| Operand::write(&it.0, writer));

        /// Its word, without any parameters.
        impl ::core::convert::From<$kind> for u32 {
            fn from(choice: $kind) -> u32 {
                choice.0.word
            }
        }
    };
    (choice BitEnum $kind:ty) => {
        operand!(choice ValueEnum $kind);

        impl ::core::ops::BitOrAssign for $kind {
            #[inline]
            fn bitor_assign(&mut self, other: Self) {
                self.0.add(other.0);
            }
        }

        impl ::core::ops::BitOr for $kind {
            type Output = Self;

            #[inline]
            fn bitor(mut self, other: Self) -> Self {
                self |= other;
                self
            }
        }
    };
}
