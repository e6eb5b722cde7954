//! What a rule says of itself.

use super::{Level, Severity};

#[derive(Debug, PartialEq)]
pub struct Rule {
    /// Part of the public contract: waivers and scripts use it.
    pub name: &'static str,
    pub severity: Severity,
    /// False if no sound output could be made of a registry that breaks the rule.
    pub is_waivable: bool,
    /// Who is hurt, if the rule is about a difference between two registries.
    pub level: Option<Level>,
    /// The rule only gives the editor a hint about a change. It never fails a run, and release
    /// notes leave it out.
    pub is_advice: bool,
    pub explanation: &'static str,
    pub example_site: ExampleSite,
    /// For a change, `good` is the text before and `bad` the text after.
    pub bad: &'static str,
    pub good: &'static str,
}

/// Where a rule's examples go in a small registry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExampleSite {
    Instructions,
    Kinds,
    /// A whole file of the registry, by its path; an empty example means no such file.
    File(&'static str),
    NonSemanticInstructions,
    Reservations,
    RollingSet,
    OverlayInstructions,
    OverlayKinds,
    Template,
    /// A command, run in a checkout whose outputs are committed.
    Shell,
}

#[cfg(feature = "cli")]
impl Rule {
    pub fn is_convention(&self) -> bool {
        self.level.is_some() && self.severity == Severity::Warning
    }
}
