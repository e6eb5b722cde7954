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

/// Makes an operand of an enum or a mask, which is `plain` or holds a `Choice`.
macro_rules! operand {
    (@write $kind:ty, |$it:ident| $operand:expr) => {
        impl Operand for $kind {
            #[inline]
            fn write(&self, writer: &mut Writer) {
                let $it = self;
                Operand::write(&$operand, writer);
            }
        }
    };
    (plain ValueEnum $kind:ty) => { operand!(@write $kind, |it| (*it as u32)); };
    (plain BitEnum $kind:ty) => { operand!(@write $kind, |it| it.bits()); };
    (choice ValueEnum $kind:ty) => { operand!(@write $kind, |it| it.0); };
    (choice BitEnum $kind:ty) => {
        operand!(@write $kind, |it| it.0);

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
