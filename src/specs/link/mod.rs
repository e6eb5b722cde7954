//! Pairs what the specifications define with the tables and entries of the registry.

mod index;
mod linked;
mod linking;
mod operands;
mod pairing;
mod sets;
mod statement;
mod tables;
mod titles;

pub use linked::Linked;
pub use linking::{Linking, Pair};
pub use operands::title_keys_of;
pub use pairing::family;
pub use sets::{outside_version, set_of, stated_version};
pub use statement::{Statement, TableRef};
pub use tables::title_of;
pub use titles::{endings, is_title_of, kind_name, title_key};
