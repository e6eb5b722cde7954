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

/// A literal of any width. It displays in decimal if a Rust type holds it, and else as its bits in
/// hexadecimal.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Number<'a> {
    /// Its type.
    pub of_type: NumberType,
    /// Its bits, lowest word first.
    pub words: Words<'a>,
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

    /// The value of an IEEE 754 number of 16, 32 or 64 bits.
    pub fn float(&self) -> Option<f64> {
        match (self.of_type.format, self.of_type.width, self.bits()?) {
            (Format::Float, 16, bits) => Some(half(bits as u32).into()),
            (Format::Float, 32, bits) => Some(f32::from_bits(bits as u32).into()),
            (Format::Float, 64, bits) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }
}

fn half(bits: u32) -> f32 {
    let (sign, magnitude) = ((bits & 0x8000) << 16, (bits & 0x7fff) << 13);
    if bits & 0x7c00 == 0x7c00 {
        return f32::from_bits(sign | 0x7f80_0000 | magnitude);
    }
    // The exponents' biases differ by 112.
    f32::from_bits(sign | magnitude) * f32::from_bits((127 + 112) << 23)
}

impl fmt::Display for Number<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.integer(), self.float()) {
            (Some(integer), _) => write!(f, "{integer}"),
            (_, Some(float)) if self.of_type.width <= 32 => write!(f, "{}", float as f32),
            (_, Some(float)) => write!(f, "{float}"),
            _ => {
                f.write_str("0x")?;
                self.words.iter().rev().try_for_each(|word| write!(f, "{word:08x}"))
            }
        }
    }
}
