//! The facts about an extended instruction set, as stated and with defaults filled in.

use std::collections::BTreeMap;
use std::fmt;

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

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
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

/// The header that stands beside a set's grammar in the tree.
#[derive(Clone)]
pub struct TreeHeader {
    pub name: String,
    pub span: Span,
    /// From `enum <prefix>Instructions`. A header without that enum is not in the standard style.
    pub prefix: Option<Identifier>,
    pub guard: Option<Identifier>,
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
    /// No manifest states the import string, so it is made from the grammar's and the header's names.
    #[serde(skip)]
    pub is_import_guessed: bool,
    #[serde(skip)]
    pub is_header_stated: bool,
    #[serde(skip)]
    pub tree_header: Option<TreeHeader>,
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

    /// The facts that only the tree's header gives, by their keys in a manifest. Without that header,
    /// a manifest must state them.
    pub fn facts_from_header(&self) -> Vec<(&'static str, &str)> {
        let Some(header) = &self.tree_header else {
            return Vec::new();
        };
        let stem = header_stem(&self.header);
        let facts = [
            ("header", &*self.header, !self.is_header_stated),
            (
                "prefix",
                &self.prefix,
                header.prefix.is_some() && self.prefix != stem,
            ),
            (
                "guard",
                &self.guard,
                header.guard.is_some() && self.guard != usual_guard(&stem),
            ),
        ];
        let needed = facts.into_iter().filter(|(.., is_needed)| *is_needed);
        needed.map(|(key, value, _)| (key, value)).collect()
    }

    /// `stated` has the facts of all sets, by name. They come first, then the tree's header, and
    /// then the defaults.
    pub(super) fn new(
        name: &str,
        stated: &BTreeMap<String, SetFacts>,
        tree_header: Option<&TreeHeader>,
    ) -> Self {
        let snapshot_of = name.rsplit_once('.').and_then(|(parent, version)| {
            stated.get(parent)?.rolling.as_ref()?;
            Some((parent.to_owned(), version.parse().ok()?))
        });
        let (mut import, mut stem) = match &snapshot_of {
            Some((parent, version)) => {
                let parent = Self::new(parent, stated, None);
                (
                    parent.import_string(*version),
                    format!("{}{version}", parent.prefix),
                )
            }
            None => guess_names(name),
        };
        let mut facts = stated.get(name).cloned().unwrap_or_default();
        if let Some(header) = tree_header {
            stem = header
                .name
                .strip_suffix(".h")
                .unwrap_or_default()
                .to_owned();
            if snapshot_of.is_none() {
                import = with_case_of(&import, &stem);
            }
            facts.prefix = facts.prefix.or(header.prefix.clone());
            facts.guard = facts.guard.or(header.guard.clone());
        }
        let or = |stated: Option<&str>, default: String| stated.map_or(default, str::to_owned);
        let header = or(facts.header.as_deref(), format!("{stem}.h"));
        let header_stem = header_stem(&header);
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
            guard: or(facts.guard.as_deref(), usual_guard(&header_stem)),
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
            is_header_stated: facts.header.is_some(),
            tree_header: tree_header.cloned(),
            span: facts.span,
            snapshot_of,
            header,
            prefix,
        }
    }
}

fn underscored(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

fn header_stem(header: &str) -> String {
    underscored(header.strip_suffix(".h").unwrap_or(header))
}

fn usual_guard(stem: &str) -> String {
    format!("SPIRV_UNIFIED1_{stem}_H_")
}

/// The same for names that differ only in case and punctuation.
pub fn spelling_key(name: &str) -> String {
    let kept = name.chars().filter(char::is_ascii_alphanumeric);
    kept.map(|c| c.to_ascii_lowercase()).collect()
}

/// `OpenCL.DebugInfo` for `Opencl.Debuginfo` and the model `OpenCLDebugInfo`. A model with other
/// letters changes nothing.
pub fn with_case_of(name: &str, model: &str) -> String {
    if spelling_key(name) != spelling_key(model) {
        return name.to_owned();
    }
    let mut letters = model.chars().filter(char::is_ascii_alphanumeric);
    let respell = |c: char| match c.is_ascii_alphanumeric() {
        true => letters.next().unwrap_or(c),
        false => c,
    };
    name.chars().map(respell).collect()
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
