//! Moving a project to other headers: which of its lines break, which names can come back, and
//! which tags will do.

mod inventory;
mod lost;
pub mod needs;
pub mod restore;
pub mod search;
mod symbols;
pub mod uses;
