//! How the bits of a floating-point encoding are read.

use serde::{Deserialize, Serialize};

/// From the highest bit down: a sign, an exponent and a fraction.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct FloatEncoding {
    pub form: FloatForm,
    pub exponent_bits: Bits<1, 10>,
    pub fraction_bits: Bits<0, 52>,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FloatForm {
    /// The highest exponent is for infinities and NaNs.
    Ieee,
    /// No infinity. With every bit of the exponent and the fraction set, it is a NaN.
    OneNan,
    /// No infinity and no NaN.
    Finite,
    /// As `OneNan`, with no sign, no zero and no subnormal number.
    Scale,
    /// Two's complement, with the exponent's bits before the point.
    FixedPoint,
}

/// A count within the limits under which a `double` holds every value.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "u32")]
pub struct Bits<const LEAST: u32, const MOST: u32>(pub u32);

impl<const LEAST: u32, const MOST: u32> TryFrom<u32> for Bits<LEAST, MOST> {
    type Error = String;

    fn try_from(count: u32) -> Result<Self, String> {
        if (LEAST..=MOST).contains(&count) {
            Ok(Self(count))
        } else {
            Err(format!("{count} bits are not from {LEAST} to {MOST}"))
        }
    }
}
