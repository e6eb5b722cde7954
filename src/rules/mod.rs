//! The rule table. Each family's file holds its rules, their examples and the code that applies them.

/// Declares a family: a static for each rule, and `FAMILY`, which lists them.
macro_rules! rules {
    ($title:literal; $($id:ident = $name:literal, $grade:expr, $place:expr, $explanation:literal, bad $bad:literal, good $good:literal;)+) => {
        $(pub static $id: $crate::rules::Rule = {
            #[allow(unused_imports)]
            use $crate::{finding::Level::*, rules::{Grade::*, Place::*}};
            $crate::rules::Rule { name: $name, grade: $grade, place: $place, explanation: $explanation, bad: $bad, good: $good }
        };)+
        pub static FAMILY: $crate::rules::Family = $crate::rules::Family { title: $title, rules: &[$(&$id),+] };
    };
}

pub mod availability;
pub mod changes;
mod checker;
mod collisions;
mod cycles;
pub mod duplicates;
pub mod explain;
pub mod manifest;
mod names;
pub mod numbers;
mod operands;
pub mod order;
pub mod overlays;
pub mod references;
pub mod reservations;
pub mod rolling;
pub mod shape;
pub mod syntax;
#[cfg(all(test, feature = "cli"))]
mod tests;

use checker::Checker;
pub use checker::check;

use crate::finding::{Finding, Level, Severity};
use crate::source::Span;

pub static FAMILIES: [&Family; 14] = [
    &syntax::FAMILY,
    &shape::FAMILY,
    &order::FAMILY,
    &duplicates::FAMILY,
    &numbers::FAMILY,
    &references::FAMILY,
    &operands::FAMILY,
    &availability::FAMILY,
    &names::FAMILY,
    &reservations::FAMILY,
    &rolling::FAMILY,
    &overlays::FAMILY,
    &manifest::FAMILY,
    &changes::FAMILY,
];

pub fn all() -> impl Iterator<Item = &'static Rule> {
    FAMILIES.iter().flat_map(|family| family.rules).copied()
}

pub fn named(name: &str) -> Option<&'static Rule> {
    all().find(|rule| rule.name == name)
}

pub struct Family {
    pub title: &'static str,
    pub rules: &'static [&'static Rule],
}

#[derive(Debug, PartialEq)]
pub struct Rule {
    /// Part of the public contract: waivers and scripts use it.
    pub name: &'static str,
    pub grade: Grade,
    pub place: Place,
    pub explanation: &'static str,
    /// For a change, `good` is the text before and `bad` the text after.
    pub bad: &'static str,
    pub good: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grade {
    /// An error that no waiver lifts, because no sound output could be made.
    Fatal,
    Error,
    Warning,
    /// A difference between two registries.
    Change(Level),
}

/// Where a rule's examples go in a small registry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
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
}

pub const SET_FILE: Place = Place::File("unified1/extinst.example.grammar.json");
pub const MANIFEST_FILE: Place = Place::File(crate::manifest::FILE_NAME);

impl Rule {
    pub fn at(&'static self, span: Span, message: impl Into<String>) -> Finding {
        let severity = match self.grade {
            Grade::Fatal | Grade::Error => Severity::Error,
            Grade::Warning => Severity::Warning,
            Grade::Change(_) => Severity::Note,
        };
        Finding { rule: self, severity, span, message: message.into(), detail: Box::default() }
    }

    pub fn is_waivable(&self) -> bool {
        self.grade != Grade::Fatal
    }

    pub fn level(&self) -> Option<Level> {
        match self.grade {
            Grade::Change(level) => Some(level),
            _ => None,
        }
    }
}
