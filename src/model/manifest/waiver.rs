//! A finding that its registry accepts, with the reason.

use foldhash::HashMap;
use serde::Deserialize;

use crate::base::source::{Sources, Span};
use crate::base::text::{clip, nearest};
use crate::diagnostic::catalogue::{self, INVALID_MANIFEST};
use crate::diagnostic::{EntryPath, Finding};
#[cfg(feature = "cli")]
use crate::json::Node;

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

    pub(super) fn validate(&self, must_be_waivable: bool) -> Result<(), Finding> {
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
            Some(rule)
                if must_be_waivable && !rule.is_waivable && !catalogue::was_waivable(rule) =>
            {
                Err(
                    fault(format!("names `{}`, which cannot be waived", rule.name))
                        .help("mend the entry; the outputs would not compile"),
                )
            }
            Some(_) if self.reason.trim().is_empty() => {
                Err(fault("gives no reason".into()).help("say why the finding is accepted"))
            }
            Some(_) => Ok(()),
        }
    }
}

/// Finds the waivers that cover a finding, in time that does not depend on their number.
pub struct WaiverIndex<'a> {
    waivers: &'a [Waiver],
    /// Places in `waivers`, by rule, entry and text.
    places: HashMap<(&'a str, &'a str, Option<&'a str>), Vec<usize>>,
}

impl<'a> WaiverIndex<'a> {
    pub fn new(waivers: &'a [Waiver]) -> Self {
        let mut places: HashMap<_, Vec<usize>> = HashMap::default();
        for (place, waiver) in waivers.iter().enumerate() {
            let key = (
                waiver.rule.as_str(),
                waiver.entry.as_str(),
                waiver.text.as_deref(),
            );
            places.entry(key).or_default().push(place);
        }
        Self { waivers, places }
    }

    pub fn covering(&self, finding: &Finding, sources: &Sources) -> Vec<&'a Waiver> {
        let text = sources.text(finding.span).trim_matches('"');
        let mut found = Vec::new();
        let spellings = finding.detail.entry.iter().flat_map(EntryPath::spellings);
        for (index, entry) in spellings.enumerate() {
            for text in [Some(text), None] {
                let places = self.places.get(&(finding.rule.name, entry.as_str(), text));
                let waivers = places.into_iter().flatten().map(|&it| &self.waivers[it]);
                // A fingerprint is of one edition, so its entry is never short for another.
                found.extend(waivers.filter(|it| index == 0 || it.fingerprint.is_none()));
            }
        }
        found
    }
}

#[cfg(feature = "cli")]
impl Waiver {
    /// `None` for a finding about no entry.
    pub fn of(finding: &Finding, reason: &str) -> Option<Self> {
        Some(Self {
            rule: finding.rule.name.to_owned(),
            entry: finding.detail.entry.as_ref()?.to_string(),
            text: None,
            fingerprint: None,
            reason: reason.to_owned(),
            span: Span::default(),
        })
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
        let mut node = Node::object();
        node.set("rule", Node::string(rule));
        node.set("entry", Node::string(entry));
        for (key, value) in [("text", text), ("fingerprint", fingerprint)] {
            if let Some(value) = value {
                node.set(key, Node::string(value));
            }
        }
        node.set("reason", Node::string(reason));
        node
    }

    pub fn says_the_same_as(&self, other: &Self) -> bool {
        *self
            == Self {
                span: self.span,
                ..other.clone()
            }
    }
}
