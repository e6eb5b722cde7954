//! Typed readers, which return what they could read plus findings, and the linked registry.

pub mod grammar;
pub mod header;
pub mod input;
pub mod manifest;
pub mod naming;
pub mod notice;
pub mod registry;
pub mod release;
pub mod reservations;
