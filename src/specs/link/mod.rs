//! Pairs what the specifications define with the tables and entries of the registry.

mod homes;
mod index;
mod linked;
mod linking;
mod operands;
mod pairing;
mod sets;
mod statement;
mod titles;

pub use homes::title_of;
pub use linked::Linked;
pub use linking::{Linking, Pair};
pub use operands::title_keys_of;
pub use pairing::family;
pub use sets::set_of;
pub use statement::{Home, Statement};
pub use titles::{endings, is_title_of, kind_name, title_key};
