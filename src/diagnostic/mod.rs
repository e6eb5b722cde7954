//! Findings, the rules that they cite, and the ways to print them.

pub mod catalogue;
mod entry_path;
#[cfg(feature = "cli")]
pub mod explain;
mod finding;
mod grades;
pub mod report;
mod rule;

pub use entry_path::{EntryPath, GrammarOf, Scope, TableOf};
pub use finding::{Finding, Fix, has_errors};
pub use grades::{Level, Outputs, Severity};
pub use rule::ExampleSite;
pub use rule::Rule;
