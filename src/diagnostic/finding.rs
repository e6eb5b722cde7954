//! What a rule has to say about one place in the input.

use crate::base::edit::Edit;
use crate::base::limits;
use crate::base::source::{NotText, Span, Unreadable};
use crate::diagnostic::catalogue::{ENCODING, INPUT_LIMIT, MALFORMED_VERSION};
use crate::diagnostic::{EntryPath, Harm, Rule, Severity};

/// Edits that together mend a fault.
#[derive(Clone, Debug, Default)]
pub struct Fix {
    pub edits: Vec<Edit>,
    /// It rests on a guess about what was meant.
    #[cfg(feature = "cli")]
    pub is_unsafe: bool,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub harm: Harm,
    pub span: Span,
    pub message: String,
    /// Boxed, so that a `Result` with a finding stays small.
    pub detail: Box<Detail>,
}

#[derive(Clone, Debug, Default)]
pub struct Detail {
    /// What a waiver names.
    pub entry: Option<EntryPath>,
    /// If one cause touches several entries: a finding for each, for which this one stands.
    #[cfg(feature = "cli")]
    pub parts: Vec<Finding>,
    pub help: Option<String>,
    pub related: Vec<(Span, String)>,
    pub fix: Fix,
    /// It is a known fault of a Khronos release, which the user cannot mend.
    pub is_known: bool,
    /// A waiver names it, though none can lift it.
    pub is_waived_in_vain: bool,
    /// For a change between two registries: the name before and after.
    pub old_name: Option<String>,
    pub new_name: Option<String>,
    /// The values before and after, if the message does not have them in full. See `fingerprint`.
    pub values: Option<[String; 2]>,
}

impl Rule {
    pub fn at(&'static self, span: Span, message: impl Into<String>) -> Finding {
        Finding {
            rule: self,
            severity: self.severity,
            harm: if self.is_waivable {
                Harm::None
            } else {
                Harm::Fatal
            },
            span,
            message: message.into(),
            detail: Box::default(),
        }
    }
}

impl Finding {
    pub fn entry(mut self, entry: EntryPath) -> Self {
        self.detail.entry = Some(entry);
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.detail.help = Some(help.into());
        self
    }

    pub fn related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.detail.related.push((span, message.into()));
        self
    }

    pub fn fix(mut self, edits: impl IntoIterator<Item = Edit>) -> Self {
        self.detail.fix.edits.extend(edits);
        self
    }

    pub fn names(mut self, old: Option<&str>, new: Option<&str>) -> Self {
        self.detail.old_name = old.map(str::to_owned);
        self.detail.new_name = new.map(str::to_owned);
        self
    }

    pub fn harm(self, harm: Harm) -> Self {
        Self { harm, ..self }
    }

    /// Of a finding made in reading a grammar: whether something in the file was not taken in.
    pub fn loses_input(&self) -> bool {
        self.harm != Harm::None || self.rule == &MALFORMED_VERSION
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

pub fn has_errors(findings: &[Finding]) -> bool {
    findings.iter().any(Finding::is_error)
}

impl From<NotText> for Finding {
    fn from(fault: NotText) -> Self {
        match fault.value {
            Unreadable::TooLarge => {
                let limit = limits::FILE_BYTES >> 20;
                INPUT_LIMIT.at(
                    fault.span,
                    format!("the file is larger than the limit of {limit} MiB"),
                )
            }
            Unreadable::NotUtf8 { byte } => ENCODING
                .at(
                    fault.span,
                    format!("the file is not UTF-8 text: it holds the byte {byte:#04x} here"),
                )
                .help("save it as UTF-8; UTF-16 and legacy code pages are not read"),
        }
    }
}

#[cfg(feature = "cli")]
impl Finding {
    /// The findings that it stands for, or else itself.
    pub fn parts(&self) -> &[Self] {
        match &self.detail.parts[..] {
            [] => std::slice::from_ref(self),
            parts => parts,
        }
    }

    /// Tells it from every other finding of its rule, wherever its lines move to.
    pub fn fingerprint(&self) -> String {
        // Waivers outlive the wording of a message, so only its names and numbers count.
        let words = self
            .message
            .split(|c: char| !c.is_alphanumeric() && !"_?*".contains(c));
        let is_name = |word: &&str| word.contains(|c: char| c.is_uppercase() || c.is_numeric());
        let values = match &self.detail.values {
            Some(values) => values.iter().map(String::as_str).collect(),
            None => Vec::from_iter(words.filter(is_name)),
        };
        let entry = self.detail.entry.as_ref().map(ToString::to_string);
        let Detail {
            old_name, new_name, ..
        } = &*self.detail;
        let names =
            [old_name, new_name].map(|name| name.as_ref().filter(|_| self.detail.values.is_none()));
        crate::base::text::short_hash(
            &serde_json::json!([self.rule.name, entry, values, names]).to_string(),
        )
    }

    /// All that it is about.
    pub fn entries(&self) -> impl Iterator<Item = &EntryPath> {
        self.parts().iter().flat_map(|part| &part.detail.entry)
    }

    /// Whether it is about two entries with one number, of which nobody can tell that they are one.
    pub fn joins_two_entries(&self) -> bool {
        use super::catalogue::{
            DUPLICATE_NAME, DUPLICATE_OPCODE, DUPLICATE_VALUE, OLD_STYLE_ALIAS,
        };
        [&DUPLICATE_OPCODE, &DUPLICATE_VALUE, &DUPLICATE_NAME].contains(&self.rule)
            || (self.rule == &OLD_STYLE_ALIAS && self.detail.fix.is_unsafe)
    }
}
