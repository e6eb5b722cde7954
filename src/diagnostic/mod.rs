//! Findings, the rules that they cite, and the ways to print them.

pub mod catalogue;
mod entry_path;
pub mod explain;
mod finding;
mod grades;
mod novelty;
pub mod report;
mod rule;

pub use entry_path::{EntryPath, Scope};
pub use finding::{Finding, Fix, has_errors};
pub use grades::{Harm, Level, Severity};
pub use novelty::new_findings;
pub use rule::ExampleSite;
pub use rule::Rule;
