macro_rules! as_is {
    ($item:item) => { $item };
}

/// Finds the member of an enum by its number.
macro_rules! member {
    ($name:ident, $number:ident, $($arms:tt)*) => { match $number { $($arms)* } };
}

/// An enum whose aliases are constants. `repr` is left to the caller, as an empty enum has none.
macro_rules! value_enum {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident { $(#[$doc:meta] $variant:ident = $value:literal $(| $alias:ident)*,)* }
    ) => {
        with_serde! {
            as_is,
            $(#[$attribute])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub enum $name { $(#[$doc] $variant = $value,)* }
        }

        impl $name {
            $($(
                #[doc = concat!("An alias of [`Self::", stringify!($variant), "`].")]
                pub const $alias: Self = Self::$variant;
            )*)*

            /// The member with this number, if the grammar has one.
            #[inline]
            pub const fn from_u32(number: u32) -> Option<Self> {
                Self::_from_u32(number)
            }

            /// Under a name that no member can hide.
            #[inline]
            const fn _from_u32(number: u32) -> Option<Self> {
                member!($name, number, $($value => Some(Self::$variant),)* _ => None)
            }
        }

        impl ::core::convert::From<$name> for u32 {
            #[inline]
            fn from(member: $name) -> u32 {
                member as u32
            }
        }

        impl ::core::convert::TryFrom<u32> for $name {
            type Error = super::UnknownNumber;

            #[inline]
            fn try_from(number: u32) -> Result<Self, super::UnknownNumber> {
                Self::_from_u32(number).ok_or(super::UnknownNumber(number))
            }
        }

        impl ::core::str::FromStr for $name {
            type Err = ();

            /// Parses the Rust name of a member or an alias.
            fn from_str(name: &str) -> Result<Self, ()> {
                static NAMES: &[(&str, $name)] = &[
                    $((stringify!($variant), $name::$variant),)*
                    $($((stringify!($alias), $name::$variant),)*)*
                ];
                NAMES.iter().find(|(known, _)| *known == name).map(|(_, member)| *member).ok_or(())
            }
        }
    };
}

/// A set of bits, which keeps those that the grammar does not name.
macro_rules! mask {
    (#[$attribute:meta] pub struct $name:ident { $(#[doc = $doc:literal] const $flag:ident = $value:literal;)* }) => {
        with_serde! {
            ::bitflags::bitflags,
            #[$attribute]
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub struct $name: u32 { $(#[doc = $doc] const $flag = $value;)* }
        }

        impl $name {
            /// The mask with exactly these bits, known or not.
            #[inline]
            pub const fn from_u32(bits: u32) -> Self {
                Self::from_bits_retain(bits)
            }
        }
    };
}
