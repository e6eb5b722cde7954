/// A literal string. It displays with any invalid UTF-8 replaced.
#[derive(Clone, Copy)]
pub struct Text<'a>(Words<'a>);

impl<'a> Text<'a> {
    /// Its bytes, without the final zero.
    #[inline]
    pub fn bytes(&self) -> impl Iterator<Item = u8> + 'a {
        let mut words = self.0.iter();
        let last = words.next_back().unwrap_or_default().to_le_bytes();
        words.flat_map(u32::to_le_bytes).chain(last.into_iter().take_while(|byte| *byte != 0))
    }

    fn to_string_lossy(self) -> String {
        String::from_utf8_lossy(&self.bytes().collect::<Vec<u8>>()).into_owned()
    }
}

impl PartialEq<&str> for Text<'_> {
    fn eq(&self, other: &&str) -> bool {
        self.bytes().eq(other.bytes())
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_string_lossy(), f)
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_string_lossy(), f)
    }
}

/// How the bits of a number are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// An unsigned integer.
    Unsigned,
    /// An integer in two's complement.
    Signed,
    /// IEEE 754 floating point.
    Float,
    /// Floating point in an encoding that the type names.
    EncodedFloat,
}

/// An integer or floating-point type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NumberType {
    /// How its bits are read.
    pub format: Format,
    /// How many bits it has.
    pub width: u32,
}

/// A literal of any width. An integer of at most 64 bits displays in decimal, a float of a known
/// encoding as [`Float`] does, and anything else as its bits in hexadecimal.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Number<'a> {
    /// Its type.
    pub of_type: NumberType,
    /// Its bits, lowest word first.
    pub words: Words<'a>,
    encoding: u32,
}

impl Number<'_> {
    /// Its bits, if there are 1 to 64 of them.
    pub fn bits(&self) -> Option<u64> {
        let unused = 64u32.checked_sub(self.of_type.width)?;
        let bits = u64::from(self.words.get(0)?) | (u64::from(self.words.get(1).unwrap_or(0)) << 32);
        Some(bits & u64::MAX.checked_shr(unused)?)
    }

    /// The value of an integer of at most 64 bits.
    pub fn integer(&self) -> Option<i128> {
        let bits = self.bits()?;
        let unused = 64 - self.of_type.width;
        match self.of_type.format {
            Format::Unsigned => Some(bits.into()),
            Format::Signed => Some(((bits << unused) as i64 >> unused).into()),
            Format::Float | Format::EncodedFloat => None,
        }
    }

    /// The enumerant that names the encoding of a [`Format::EncodedFloat`].
    pub fn encoding(&self) -> Option<u32> {
        (self.of_type.format == Format::EncodedFloat).then_some(self.encoding)
    }

    /// The value of an IEEE 754 number of 16, 32 or 64 bits, or of one in a known encoding.
    pub fn float(&self) -> Option<f64> {
        self.to_float().map(Float::value)
    }

    fn to_float(self) -> Option<Float> {
        let layout = match self.of_type.format {
            Format::Float => [HALF, SINGLE, DOUBLE].into_iter().find(|layout| layout.width() == self.of_type.width)?,
            Format::EncodedFloat => FLOAT_ENCODINGS.iter().find(|(encoding, _)| *encoding == self.encoding)?.1,
            Format::Unsigned | Format::Signed => return None,
        };
        (layout.width() == self.of_type.width).then_some(Float { bits: self.bits()?, layout })
    }
}

impl fmt::Display for Number<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.integer(), self.to_float()) {
            (Some(integer), _) => write!(f, "{integer}"),
            (_, Some(float)) => write!(f, "{float}"),
            _ => {
                f.write_str("0x")?;
                self.words.iter().rev().try_for_each(|word| write!(f, "{word:08x}"))
            }
        }
    }
}
