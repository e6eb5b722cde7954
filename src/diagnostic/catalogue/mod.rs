//! Every rule, with a bad and a good example. A file holds one family.

use super::rule::{ExampleSite, Rule};
use super::{Level, Severity};

/// Declares a family: a static for each rule, and `FAMILY`, which lists them.
macro_rules! rules {
    ($title:literal; $(
        $id:ident = $name:literal, $sort:expr, $site:expr, $explanation:literal,
        bad $bad:literal, good $good:literal;
    )+) => {
        use super::*;

        $(pub static $id: Rule = Rule {
            name: $name,
            example_site: $site,
            explanation: $explanation,
            bad: $bad,
            good: $good,
            ..$sort
        };)+
        pub(super) static FAMILY: Family = Family { title: $title, rules: &[$(&$id),+] };
    };
}

mod availability;
mod changes;
mod conventions;
mod duplicates;
mod habits;
mod manifest;
mod names;
mod numbers;
mod operands;
mod order;
mod overlays;
mod references;
mod reservations;
mod rolling;
mod shape;
mod specs;
mod syntax;

pub use availability::*;
pub use changes::*;
pub use conventions::*;
pub use duplicates::*;
pub use habits::*;
pub use manifest::*;
pub use names::*;
pub use numbers::*;
pub use operands::*;
pub use order::*;
pub use overlays::*;
pub use references::*;
pub use reservations::*;
pub use rolling::*;
pub use shape::*;
pub use specs::*;
pub use syntax::*;

use ExampleSite::*;
use Level::*;

pub struct Family {
    pub title: &'static str,
    pub rules: &'static [&'static Rule],
}

pub static FAMILIES: &[&Family] = &[
    &syntax::FAMILY,
    &shape::FAMILY,
    &order::FAMILY,
    &duplicates::FAMILY,
    &numbers::FAMILY,
    &references::FAMILY,
    &operands::FAMILY,
    &availability::FAMILY,
    &names::FAMILY,
    &habits::FAMILY,
    &reservations::FAMILY,
    &rolling::FAMILY,
    &overlays::FAMILY,
    &manifest::FAMILY,
    &specs::FAMILY,
    &changes::FAMILY,
    &conventions::FAMILY,
];

pub fn all() -> impl Iterator<Item = &'static Rule> {
    FAMILIES.iter().flat_map(|family| family.rules).copied()
}

pub fn named(name: &str) -> Option<&'static Rule> {
    all().find(|rule| rule.name == name)
}

const SET_FILE: ExampleSite = File("unified1/extinst.example.grammar.json");
const MANIFEST_FILE: ExampleSite = File("registry.json");

const ERROR: Rule = Rule {
    name: "",
    severity: Severity::Error,
    is_waivable: true,
    level: None,
    explanation: "",
    example_site: Instructions,
    bad: "",
    good: "",
};
const FATAL: Rule = Rule {
    is_waivable: false,
    ..ERROR
};
const WARNING: Rule = Rule {
    severity: Severity::Warning,
    ..ERROR
};
const NOTE: Rule = Rule {
    severity: Severity::Note,
    ..ERROR
};

/// Old entries break these, so they hold for new ones only.
const CONVENTION: Rule = Rule {
    level: Some(Addition),
    ..WARNING
};

const fn change(level: Level) -> Rule {
    Rule {
        severity: Severity::Note,
        level: Some(level),
        ..ERROR
    }
}
