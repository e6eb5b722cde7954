//! What the tests and the fuzzers need to see of the inside. It is no part of the public interface.

pub mod asciidoc;
pub mod fuzz;
pub mod names;
pub mod rule_examples;
mod sample;
