//! Moving a project to other headers: which of its lines break, which names can come back, and
//! which tags will do.

mod feature_tests;
mod lost;
pub mod needs;
pub mod places;
pub mod restore;
pub mod search;
mod symbol_index;
pub mod uses;
