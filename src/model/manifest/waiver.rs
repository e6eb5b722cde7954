//! A finding that its registry accepts, with the reason.

use std::cmp::Reverse;

use serde::Deserialize;

use crate::base::source::{Sources, Span};
use crate::base::text::{clip, did_you_mean};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{self, INVALID_MANIFEST};
#[cfg(feature = "cli")]
use crate::{
    diagnostic::{EntryPath, Rule},
    json::Node,
};

#[derive(Clone, Deserialize, PartialEq)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with a rule, an entry and a reason"
)]
pub struct Waiver {
    pub rule: String,
    pub entry: String,
    /// Narrows the waiver to findings that point at this key or value.
    pub text: Option<String>,
    /// Narrows the waiver to the finding with this `Finding::fingerprint`.
    pub fingerprint: Option<String>,
    pub reason: String,
    #[serde(skip)]
    pub span: Span,
}

impl Waiver {
    /// Whether it accepts a difference between two registries, rather than a fault in one.
    pub fn is_for_a_change(&self) -> bool {
        catalogue::named(&self.rule)
            .is_some_and(|rule| rule.level.is_some() || catalogue::is_about_an_edit(rule))
    }

    /// The finding for a waiver that lifts nothing. `place` ends its message.
    pub fn stale(&self, place: &str) -> Finding {
        let (rule, entry) = (&self.rule, clip(&self.entry));
        let message = format!("the waiver of `{rule}` for {entry} matches nothing{place}");
        catalogue::STALE_WAIVER
            .at(self.span, message)
            .help("delete it")
    }

    pub(super) fn validate(&self, must_be_waivable: bool) -> Result<(), Finding> {
        let fault = |what: &str, help: &str| {
            let message = format!("the waiver for {} {what}", clip(&self.entry));
            Err(INVALID_MANIFEST.at(self.span, message).help(help))
        };
        let Some(rule) = catalogue::named(&self.rule) else {
            let help = did_you_mean(&self.rule, catalogue::all().map(|rule| rule.name));
            let help = help.unwrap_or("`spvreg explain` lists the rules".into());
            let what = format!("names the unknown rule `{}`", clip(&self.rule));
            return fault(&what, &help);
        };
        if must_be_waivable && !rule.is_waivable && !catalogue::was_waivable(rule) {
            let what = format!("names `{}`, which cannot be waived", rule.name);
            fault(&what, "mend the entry; the outputs would not compile")
        } else if self.reason.trim().is_empty() {
            fault("gives no reason", "say why the finding is accepted")
        } else {
            Ok(())
        }
    }
}

impl Finding {
    /// The waivers that name this finding, the most specific first. Their fingerprints are left
    /// for the caller to compare.
    pub fn waived_by<'w>(&self, waivers: &'w [Waiver], sources: &Sources) -> Vec<&'w Waiver> {
        let Some(entry) = &self.detail.entry else {
            return Vec::new();
        };
        let (path, text) = (entry.to_string(), sources.text(self.span).trim_matches('"'));
        let names_it = |waiver: &&Waiver| {
            // A waiver with a fingerprint must give its entry in full. Otherwise `OpFoo` would also
            // match `1.0/OpFoo`.
            let may_be_short = waiver.fingerprint.is_none() && path.ends_with(&waiver.entry);
            waiver.rule == self.rule.name
                && (waiver.entry == path || (may_be_short && entry.is_spelt(&waiver.entry)))
                && waiver.text.as_ref().is_none_or(|own| own == text)
        };
        let mut found = Vec::from_iter(waivers.iter().filter(names_it));
        found.sort_by_key(|waiver| (Reverse(waiver.entry.len()), waiver.text.is_none()));
        found
    }
}

#[cfg(feature = "cli")]
impl Waiver {
    pub fn new(rule: &Rule, entry: &EntryPath, reason: &str) -> Self {
        Self {
            rule: rule.name.to_owned(),
            entry: entry.to_string(),
            text: None,
            fingerprint: None,
            reason: reason.to_owned(),
            span: Span::default(),
        }
    }

    /// `None` for a finding about no entry.
    pub fn of(finding: &Finding, reason: &str) -> Option<Self> {
        let entry = finding.detail.entry.as_ref()?;
        Some(Self::new(finding.rule, entry, reason))
    }

    /// A waiver of this finding and of no other.
    pub fn accepting(finding: &Finding, reason: &str) -> Option<Self> {
        Some(Self {
            fingerprint: Some(finding.fingerprint()),
            ..Self::of(finding, reason)?
        })
    }

    pub fn to_json(&self) -> Node<'static> {
        let Self {
            rule,
            entry,
            text,
            fingerprint,
            reason,
            span: _,
        } = self.clone();
        Node::object()
            .with("rule", Node::string(rule))
            .with("entry", Node::string(entry))
            .with("text", text.map(Node::string))
            .with("fingerprint", fingerprint.map(Node::string))
            .with("reason", Node::string(reason))
    }

    /// Whether the two differ only in where they stand.
    pub fn says_the_same_as(&self, other: &Self) -> bool {
        let mut other = other.clone();
        other.span = self.span;
        *self == other
    }
}
