//! Questions about a linked registry. They can be answered even if it has errors.

pub mod declaration;
pub mod enabling;
pub mod gaps;
pub mod guide;
pub mod kinds;
pub mod links;
pub mod reference;
mod requirements;
pub mod show;
pub mod symbols;
pub mod versions;
mod ways;
pub mod word_count;
