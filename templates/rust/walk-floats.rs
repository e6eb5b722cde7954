#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    /// The highest exponent is for infinities and NaNs.
    Ieee,
    /// No infinity. With every bit of the exponent and the fraction set, it is a NaN.
    OneNan,
    Finite,
    /// As `OneNan`, with no sign, no zero and no subnormal number.
    Scale,
    /// Two's complement, with the exponent's bits before the point.
    FixedPoint,
}

/// From the highest bit down: a sign, an exponent and a fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Layout {
    form: Form,
    exponent_bits: u32,
    fraction_bits: u32,
}

const HALF: Layout = Layout { form: Form::Ieee, exponent_bits: 5, fraction_bits: 10 };
const SINGLE: Layout = Layout { form: Form::Ieee, exponent_bits: 8, fraction_bits: 23 };
const DOUBLE: Layout = Layout { form: Form::Ieee, exponent_bits: 11, fraction_bits: 52 };

impl Layout {
    fn width(self) -> u32 {
        u32::from(self.form != Form::Scale) + self.exponent_bits + self.fraction_bits
    }

    fn bias(self) -> u64 {
        ones(self.exponent_bits - 1)
    }
}

const fn ones(count: u32) -> u64 {
    (1 << count) - 1
}

/// A floating-point literal, which displays as `spirv-as` reads it: in decimal, or in hexadecimal
/// if it has the highest exponent, as the infinity `0x1p+128` and the NaN `-0x1.8p+128` do.
#[derive(Clone, Copy, Debug)]
pub struct Float {
    bits: u64,
    layout: Layout,
}

impl From<f32> for Float {
    fn from(float: f32) -> Self {
        Self { bits: float.to_bits().into(), layout: SINGLE }
    }
}

impl Float {
    /// Whether it is negative, its exponent and its fraction.
    fn fields(self) -> (bool, u64, u64) {
        let Layout { exponent_bits, fraction_bits, .. } = self.layout;
        let high = self.bits >> fraction_bits;
        (high > ones(exponent_bits), high & ones(exponent_bits), self.bits & ones(fraction_bits))
    }

    fn value(self) -> f64 {
        let Layout { form, exponent_bits, fraction_bits } = self.layout;
        if self.layout == DOUBLE {
            return f64::from_bits(self.bits);
        }
        let (is_negative, exponent, fraction) = self.fields();
        let scaled = |significand: u64, exponent: u64| {
            let power_of_two = f64::from_bits((1023 + exponent - self.layout.bias() - u64::from(fraction_bits)) << 52);
            significand as f64 * power_of_two
        };
        let is_highest = exponent == ones(exponent_bits);
        let magnitude = match form {
            Form::FixedPoint if is_negative => scaled((1 << self.layout.width()) - self.bits, self.layout.bias()),
            Form::FixedPoint => scaled(self.bits, self.layout.bias()),
            Form::Ieee if is_highest && fraction == 0 => f64::INFINITY,
            Form::Ieee if is_highest => f64::NAN,
            Form::OneNan | Form::Scale if is_highest && fraction == ones(fraction_bits) => f64::NAN,
            _ if exponent == 0 && form != Form::Scale => scaled(fraction, 1),
            _ => scaled((1 << fraction_bits) | fraction, exponent),
        };
        if is_negative { -magnitude } else { magnitude }
    }
}

impl fmt::Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Layout { form, exponent_bits, .. }, value) = (self.layout, self.value());
        let (is_negative, exponent, fraction) = self.fields();
        match form {
            // `spirv-as` has no literal for these two, and takes them as raw words.
            Form::Scale if value.is_nan() => return write!(f, "!{}", self.bits),
            Form::FixedPoint if is_negative && exponent == 0 && fraction == 0 => return write!(f, "!{}", self.bits),
            Form::Ieee | Form::OneNan | Form::Finite if exponent == ones(exponent_bits) => {}
            _ if [HALF, SINGLE].contains(&self.layout) => return write!(f, "{}", value as f32),
            // With every digit, as it takes some encodings only if they are exact.
            _ => return write!(f, "{value}"),
        }
        write!(f, "{}0x1", if is_negative { "-" } else { "" })?;
        if fraction != 0 {
            let fraction = fraction << (u64::BITS - self.layout.fraction_bits);
            let zeros = fraction.trailing_zeros() / 4;
            write!(f, ".{:0digits$x}", fraction >> (4 * zeros), digits = 16 - zeros as usize)?;
        }
        write!(f, "p+{}", self.layout.bias() + 1)
    }
}
