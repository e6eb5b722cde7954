//! A finding that its registry accepts, with the reason.

use serde::Deserialize;

use crate::base::source::{Sources, Span};
use crate::base::text::{clip, nearest};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{self, INVALID_MANIFEST};

#[derive(Clone, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with a rule, an entry and a reason"
)]
pub struct Waiver {
    pub rule: String,
    pub entry: String,
    /// Narrows the waiver to findings that point at this key or value.
    pub text: Option<String>,
    pub reason: String,
    #[serde(skip)]
    pub span: Span,
}

impl Waiver {
    pub fn covers(&self, finding: &Finding, sources: &Sources) -> bool {
        let names_it = |entry: &str| {
            entry
                .strip_suffix(&self.entry)
                .is_some_and(|scope| scope.is_empty() || scope.ends_with(['/', '.']))
        };
        self.rule == finding.rule.name
            && finding.detail.entry.as_deref().is_some_and(names_it)
            && self
                .text
                .as_ref()
                .is_none_or(|text| text == sources.text(finding.span).trim_matches('"'))
    }

    pub(super) fn validate(&self) -> Result<(), Finding> {
        let fault = |what: String| {
            INVALID_MANIFEST.at(
                self.span,
                format!("the waiver for {} {what}", clip(&self.entry)),
            )
        };
        match catalogue::named(&self.rule) {
            None => {
                let help = match nearest(&self.rule, catalogue::all().map(|rule| rule.name)) {
                    Some(rule) => format!("did you mean `{rule}`?"),
                    None => "`spvreg explain` lists the rules".to_owned(),
                };
                Err(fault(format!("names the unknown rule `{}`", clip(&self.rule))).help(help))
            }
            Some(rule) if !rule.is_waivable => Err(fault(format!(
                "names `{}`, which cannot be waived",
                rule.name
            ))
            .help("mend the entry; the outputs would not compile")),
            Some(_) if self.reason.trim().is_empty() => {
                Err(fault("gives no reason".into()).help("say why the finding is accepted"))
            }
            Some(_) => Ok(()),
        }
    }
}
