//! What the specification of an extension, or of a set, says about names, numbers and operands.
//! It knows nothing of the registry.

mod cells;
mod definition;
mod document;
mod enumerants;
mod front;
mod instructions;
mod literals;
mod operand;
mod prose;
mod requirements;
mod sections;
mod specification;
mod tokens;

pub use cells::is_opname;
pub use definition::{Definition, Field, Group, Operands, Sort, Titles};
pub use document::{foreign_format, read};
pub use front::Status;
pub use operand::{Encoding, Operand};
pub use specification::Specification;
