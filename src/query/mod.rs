//! Questions about a linked registry. They put up with one that has errors.

pub mod enabling;
pub mod gaps;
pub mod show;
pub mod symbols;
