//! What a rule has to say about one place in the input.

use crate::base::edit::Edit;
use crate::base::limits;
use crate::base::source::{NotText, Span, Unreadable};
use crate::diagnostic::catalogue::{ENCODING, INPUT_LIMIT, MALFORMED_VERSION};
use crate::diagnostic::{EntryPath, Outputs, Rule, Severity};

/// Edits that together mend a fault.
#[derive(Clone, Debug, Default)]
pub struct Fix {
    pub edits: Vec<Edit>,
    /// The fix rests on a guess about what was meant, so only `--unsafe-fixes` applies it.
    #[cfg(feature = "cli")]
    pub is_unsafe: bool,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub outputs: Outputs,
    pub span: Span,
    pub message: String,
    /// Boxed, so that a `Result` with a finding stays small.
    pub detail: Box<Detail>,
}

#[derive(Clone, Debug, Default)]
pub struct Detail {
    /// What the finding is about. A waiver names the finding by this path.
    pub entry: Option<EntryPath>,
    /// If one cause touches several entries, this finding is shown in place of these, one an entry.
    #[cfg(feature = "cli")]
    pub parts: Vec<Finding>,
    pub help: Option<String>,
    pub related: Vec<(Span, String)>,
    pub fix: Fix,
    /// It is a known fault of a Khronos release, which the user cannot mend.
    pub is_known: bool,
    /// A waiver names this finding, but its rule cannot be waived.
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
            outputs: if self.is_waivable {
                Outputs::Sound
            } else {
                Outputs::Wrong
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

    pub fn values(mut self, values: [String; 2]) -> Self {
        self.detail.values = Some(values);
        self
    }

    pub fn severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    /// Says in what state this fault leaves the outputs, if that differs from what its rule says.
    pub fn leaves(self, outputs: Outputs) -> Self {
        Self { outputs, ..self }
    }

    /// For a finding of the grammar reader: whether the reader had to skip a part of the file.
    pub fn loses_input(&self) -> bool {
        self.outputs != Outputs::Sound || self.rule == &MALFORMED_VERSION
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
                let message = format!("the file is larger than the limit of {limit} MiB");
                INPUT_LIMIT.at(fault.span, message)
            }
            Unreadable::NotUtf8 { byte } => {
                let message =
                    format!("the file is not UTF-8 text: it holds the byte {byte:#04x} here");
                let help = "save it as UTF-8; UTF-16 and legacy code pages are not read";
                ENCODING.at(fault.span, message).help(help)
            }
        }
    }
}

#[cfg(feature = "cli")]
impl Finding {
    /// The findings that this one is shown in place of, or else this one itself.
    pub fn parts(&self) -> &[Self] {
        match &self.detail.parts[..] {
            [] => std::slice::from_ref(self),
            parts => parts,
        }
    }

    /// A hash that differs from that of every other finding of the rule, and that stays the same
    /// when lines move.
    pub fn fingerprint(&self) -> String {
        let detail = &self.detail;
        // Waivers outlive the wording of a message, so only its names and numbers count.
        let is_gap = |c: char| !c.is_alphanumeric() && !"_?*".contains(c);
        let is_name = |word: &&str| word.contains(|c: char| c.is_uppercase() || c.is_numeric());
        let (values, names) = match &detail.values {
            Some([old, new]) => (vec![old.as_str(), new], [&None, &None]),
            None => (
                self.message.split(is_gap).filter(is_name).collect(),
                [&detail.old_name, &detail.new_name],
            ),
        };
        let entry = detail.entry.as_ref().map(ToString::to_string);
        let identity = serde_json::json!([self.rule.name, entry, values, names]);
        crate::base::text::short_hash(&identity.to_string())
    }

    /// Makes an error of a warning, unless it is a known fault.
    pub fn failing(self) -> Self {
        match self.severity {
            Severity::Warning if !self.detail.is_known => self.severity(Severity::Error),
            _ => self,
        }
    }

    /// Every entry that the finding is about.
    pub fn entries(&self) -> impl Iterator<Item = &EntryPath> {
        self.parts().iter().flat_map(|part| &part.detail.entry)
    }

    /// Whether the finding is about two entries that the merged grammar has folded into one,
    /// though they may be different things.
    pub fn joins_two_entries(&self) -> bool {
        use super::catalogue::{
            DUPLICATE_NAME, DUPLICATE_OPCODE, DUPLICATE_VALUE, OLD_STYLE_ALIAS,
        };
        [&DUPLICATE_OPCODE, &DUPLICATE_VALUE, &DUPLICATE_NAME].contains(&self.rule)
            || (self.rule == &OLD_STYLE_ALIAS && self.detail.fix.is_unsafe)
    }
}
