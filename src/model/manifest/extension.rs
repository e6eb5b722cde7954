//! What is known of an extension, beyond the entries that name it.

use serde::{Deserialize, Serialize};

use super::words::{Address, SpirvVersion};
use crate::base::source::Span;

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct ExtensionFacts {
    /// The least version of SPIR-V that a module with this extension may have.
    pub version: Option<SpirvVersion>,
    pub specification: Option<Address>,
    /// For one that no grammar names: an entry that it added, as `OpName`, `Kind.Name` or `set/Name`.
    pub shown_by: Option<String>,
    /// No grammar can show it, so every tree offers it.
    pub adds_no_token: Option<bool>,
    /// A module needs it to import a set whose import string starts with one of these.
    pub for_imports: Option<Vec<String>>,
    /// The version of SPIR-V from which on those sets do without it.
    pub core_since: Option<SpirvVersion>,
    #[serde(skip)]
    pub span: Option<Span>,
}

impl ExtensionFacts {
    pub(super) fn lay_over(&mut self, upper: Self) {
        let lower = std::mem::take(self);
        *self = Self {
            version: upper.version.or(lower.version),
            specification: upper.specification.or(lower.specification),
            shown_by: upper.shown_by.or(lower.shown_by),
            adds_no_token: upper.adds_no_token.or(lower.adds_no_token),
            for_imports: upper.for_imports.or(lower.for_imports),
            core_since: upper.core_since.or(lower.core_since),
            span: upper.span,
        };
    }
}
