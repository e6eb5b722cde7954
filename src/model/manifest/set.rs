//! The facts about an extended instruction set, as stated and with defaults filled in.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::words::{Address, Header, Identifier, Import, Label};
use crate::base::source::Span;

/// Ends an import string that carries the set's version.
pub const VERSION_MARK: &str = "{version}";

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct SetFacts {
    import: Option<Import>,
    header: Option<Header>,
    guard: Option<Identifier>,
    prefix: Option<Identifier>,
    style: Option<Style>,
    namespace: Option<Identifier>,
    label: Option<Label>,
    names: BTreeMap<String, Identifier>,
    header_revision: Option<u32>,
    rolling: Option<Rolling>,
    specification: Option<Address>,
    #[serde(skip)]
    pub span: Option<Span>,
}

impl SetFacts {
    pub(super) fn lay_over(&mut self, upper: Self) {
        let lower = std::mem::take(self);
        *self = Self {
            import: upper.import.or(lower.import),
            header: upper.header.or(lower.header),
            guard: upper.guard.or(lower.guard),
            prefix: upper.prefix.or(lower.prefix),
            style: upper.style.or(lower.style),
            namespace: upper.namespace.or(lower.namespace),
            label: upper.label.or(lower.label),
            names: lower.names.into_iter().chain(upper.names).collect(),
            header_revision: upper.header_revision.or(lower.header_revision),
            rolling: upper.rolling.or(lower.rolling),
            specification: upper.specification.or(lower.specification),
            span: upper.span,
        };
    }
}

/// The shape of a set's C header.
#[derive(Clone, Copy, Default, Deserialize, Serialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    #[default]
    Standard,
    /// One enum from `Bad` to `Count`.
    Counted,
    /// Capitalised names: in a namespace for C++, with the prefix for C.
    Namespaced,
}

impl Style {
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Counted => "counted",
            Self::Namespaced => "namespaced",
        }
    }
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Rolling {
    pub first: u32,
    /// What each later version added: `Name`, `Kind.Name`, or `Name#N` for an optional Nth operand.
    /// If the first version is listed too, whatever is not listed is new.
    #[serde(default)]
    pub added: BTreeMap<u32, Vec<String>>,
    /// Versions that are no superset of the others.
    #[serde(default)]
    pub outside: Vec<u32>,
    /// Versions to be read as a published one.
    #[serde(default)]
    pub mapped: BTreeMap<u32, u32>,
}

/// It is written with the keys of `SetFacts`, so that a lock file can be read as a manifest.
#[derive(Clone, Default, Serialize)]
pub struct Set {
    /// The middle of `extinst.<name>.grammar.json`.
    #[serde(skip)]
    pub name: String,
    /// May end in `VERSION_MARK`.
    pub import: String,
    pub header: String,
    pub guard: String,
    pub prefix: String,
    pub style: Style,
    pub namespace: String,
    pub label: String,
    pub names: BTreeMap<String, Identifier>,
    /// The least revision that the header states, for a grammar whose own lags.
    pub header_revision: Option<u32>,
    pub rolling: Option<Rolling>,
    pub specification: Option<Address>,
    /// No manifest states the import string, so it comes of the file's name.
    #[serde(skip)]
    pub is_import_guessed: bool,
    /// The rolling set, and its version, of which this one is a frozen copy.
    #[serde(skip)]
    pub snapshot_of: Option<(String, u32)>,
    /// Where a manifest states the facts.
    #[serde(skip)]
    pub span: Option<Span>,
}

impl Set {
    pub fn import_string(&self, version: u32) -> String {
        self.import.replace(VERSION_MARK, &version.to_string())
    }

    pub fn is_non_semantic(&self) -> bool {
        self.import.starts_with("NonSemantic.")
    }

    /// `stated` has the facts of all sets, by name.
    pub(super) fn new(name: &str, stated: &BTreeMap<String, SetFacts>) -> Self {
        let snapshot_of = name.rsplit_once('.').and_then(|(parent, version)| {
            stated.get(parent)?.rolling.as_ref()?;
            Some((parent.to_owned(), version.parse().ok()?))
        });
        let (import, stem) = match &snapshot_of {
            Some((parent, version)) => {
                let parent = Self::new(parent, stated);
                (
                    parent.import_string(*version),
                    format!("{}{version}", parent.prefix),
                )
            }
            None => guess_names(name),
        };
        let facts = stated.get(name).cloned().unwrap_or_default();
        let underscored = |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let or = |stated: Option<&str>, default: String| stated.map_or(default, str::to_owned);
        let header = or(facts.header.as_deref(), format!("{stem}.h"));
        let header_stem = underscored(header.strip_suffix(".h").unwrap_or(&header));
        let lead = if header_stem.starts_with(|c: char| c.is_ascii_alphabetic()) {
            ""
        } else {
            "Set"
        };
        let prefix = or(facts.prefix.as_deref(), format!("{lead}{header_stem}"));
        let version_mark = if facts.rolling.is_some() {
            format!(".{VERSION_MARK}")
        } else {
            String::new()
        };
        Self {
            name: name.to_owned(),
            import: or(facts.import.as_deref(), import + &version_mark),
            guard: or(
                facts.guard.as_deref(),
                format!("SPIRV_UNIFIED1_{header_stem}_H_"),
            ),
            style: facts.style.unwrap_or_default(),
            namespace: or(facts.namespace.as_deref(), prefix.clone()),
            label: or(
                facts.label.as_deref(),
                format!("spirv_ext_inst_{}_grammar_{{edition}}", underscored(name)),
            ),
            names: facts.names,
            header_revision: facts.header_revision,
            rolling: facts.rolling,
            specification: facts.specification,
            is_import_guessed: facts.import.is_none() && snapshot_of.is_none(),
            span: facts.span,
            snapshot_of,
            header,
            prefix,
        }
    }
}

/// An import string and a header stem by the two conventions that sets follow.
fn guess_names(name: &str) -> (String, String) {
    if let Some((vendor, rest)) = name
        .strip_prefix("spv-")
        .and_then(|rest| rest.split_once('-'))
    {
        let stem = format!("{}_{}", vendor.to_uppercase(), rest.replace('-', "_"));
        return (format!("SPV_{stem}"), stem);
    }
    let word = |word: &str| match word {
        "nonsemantic" => "NonSemantic".to_owned(),
        _ => crate::base::text::capitalise(word),
    };
    let parts: Vec<String> = name
        .split('.')
        .map(|part| part.split(['-', '_', '+']).map(word).collect())
        .collect();
    (parts.join("."), parts.concat())
}
