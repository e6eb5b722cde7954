/// The error of `TryFrom<u32>`: no member of the enum has this number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UnknownNumber(pub u32);

impl ::core::fmt::Display for UnknownNumber {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        write!(f, "no member has the number {}", self.0)
    }
}

impl ::core::error::Error for UnknownNumber {}
