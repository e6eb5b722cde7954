//! What every layer needs, and what knows nothing of SPIR-V.

pub mod edit;
pub mod error;
pub mod lexer;
pub mod limits;
pub mod parallel;
pub mod paths;
pub mod source;
pub mod text;
