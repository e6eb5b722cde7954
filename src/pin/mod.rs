//! Moving a project to other headers: which of its lines break, which names can come back, and
//! which tags will do.

mod feature_tests;
mod inventory;
mod lost;
pub mod needs;
pub mod restore;
pub mod search;
pub mod uses;
