//! Moving a project to other headers: which of its lines break, and which names can come back.

mod inventory;
mod lost;
pub mod restore;
pub mod uses;
