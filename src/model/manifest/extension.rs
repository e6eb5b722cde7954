//! What is known of an extension, beyond the entries that name it.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

use super::words::{Address, ExtensionName, Identifier, SpirvVersion, Word};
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
    /// No header or table depends on the next two, so a lock file does not hold them.
    #[serde(skip_serializing)]
    pub requires: Option<Vec<Requirement>>,
    /// The extension's new name. Each fact that it lacks is taken from there.
    #[serde(skip_serializing)]
    pub renamed_to: Option<ExtensionName>,
    #[serde(skip)]
    pub span: Option<Span>,
}

/// Something else that a module with an extension must have.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `one_of`")]
pub struct Requirement {
    /// Extensions, capabilities or versions of SPIR-V. Any one of them will do.
    pub one_of: Vec<Word>,
    /// It holds only in a module that declares all of these capabilities.
    #[serde(default, rename = "if")]
    pub conditions: Vec<Identifier>,
}

/// The order of the names means nothing.
impl PartialEq for Requirement {
    fn eq(&self, other: &Self) -> bool {
        BTreeSet::from_iter(&self.one_of) == BTreeSet::from_iter(&other.one_of)
            && BTreeSet::from_iter(&self.conditions) == BTreeSet::from_iter(&other.conditions)
    }
}

impl Display for Requirement {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(&self.one_of.join(" or "))?;
        match self.conditions.is_empty() {
            true => Ok(()),
            false => write!(out, ", with {}", self.conditions.join(" and ")),
        }
    }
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
            requires: upper.requires.or(lower.requires),
            renamed_to: upper.renamed_to.or(lower.renamed_to),
            span: upper.span,
        };
    }
}
