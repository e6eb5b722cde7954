//! What the file of a family of rules is written with.

pub use crate::diagnostic::ExampleSite::{self, *};
pub use crate::diagnostic::Level::{self, *};
pub use crate::diagnostic::{Rule, Severity};

/// Declares a family: a static for each rule, and `FAMILY`, which lists them.
macro_rules! rules {
    ($title:literal; $(
        $id:ident = $name:literal, $sort:expr, $site:expr, $explanation:literal,
        bad $bad:literal, good $good:literal;
    )+) => {
        use super::family::*;

        $(pub static $id: Rule = Rule {
            name: $name,
            example_site: $site,
            explanation: $explanation,
            bad: $bad,
            good: $good,
            ..$sort
        };)+
        pub(super) static FAMILY: Family = Family {
            #[cfg(feature = "cli")]
            title: $title,
            rules: &[$(&$id),+],
        };
    };
}

pub struct Family {
    #[cfg(feature = "cli")]
    pub title: &'static str,
    pub rules: &'static [&'static Rule],
}

pub const SET_FILE: ExampleSite = File("unified1/extinst.example.grammar.json");
pub const MANIFEST_FILE: ExampleSite = File("registry.json");

pub const ERROR: Rule = Rule {
    name: "",
    severity: Severity::Error,
    is_waivable: true,
    level: None,
    is_advice: false,
    explanation: "",
    example_site: Instructions,
    bad: "",
    good: "",
};
pub const FATAL: Rule = Rule {
    is_waivable: false,
    ..ERROR
};
pub const WARNING: Rule = Rule {
    severity: Severity::Warning,
    ..ERROR
};
pub const NOTE: Rule = Rule {
    severity: Severity::Note,
    ..ERROR
};

/// Old entries break these, so they hold for new ones only.
pub const CONVENTION: Rule = Rule {
    level: Some(Addition),
    ..WARNING
};

pub const ADVICE: Rule = Rule {
    is_advice: true,
    ..change(Addition)
};

pub const fn change(level: Level) -> Rule {
    Rule {
        severity: Severity::Note,
        level: Some(level),
        ..ERROR
    }
}
