//! The names that entries get in the output languages. The view prints them; a rule checks them.

pub mod c;
pub mod rust;
mod words;

use std::borrow::Cow;

pub use words::{is_keyword, is_platform_macro};

/// An enumerant's name inside its enum: `1D` is no identifier, so it becomes `Dim1D`.
pub fn scoped<'a>(kind: &str, name: &'a str) -> Cow<'a, str> {
    if starts_with_digit(name) {
        [kind, name].concat().into()
    } else {
        name.into()
    }
}

fn starts_with_digit(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_digit())
}
