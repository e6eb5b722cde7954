//! The names that entries get in the output languages. The view prints them; `namespaces`
//! lists them for the rule on collisions and for `diff`.

pub mod c;
mod c_symbols;
pub mod encode;
mod outputs;
pub mod rust;
mod rust_symbols;
mod symbols;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
mod usable;
mod words;

use std::borrow::Cow;

pub use c_symbols::OWN_HEADERS;
pub use c_symbols::namespaces as c_namespaces;
pub use outputs::{labels, namespaces, of_edition};
pub use symbols::{Class, Language, Namespace, Owner, Symbol};
#[cfg(feature = "cli")]
pub use usable::{EXTENSION_MACROS, HAS_EXTENSION, usable};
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
