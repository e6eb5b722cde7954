//! Uses as findings, each with every place that it is about.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::causes::Cause;
use super::effects::Effect;
use crate::base::source::{Sources, Span};
use crate::base::text::{clip, join};
use crate::diagnostic::Finding;
use crate::pin::search::{Certainty, Generated, Use};

const ALIKE: &str = "and here";

/// What a change does to a line, in the order of the report.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Impact {
    StopsCompiling,
    /// The line may use a name that is gone.
    MayStopCompiling,
    /// The name still compiles, and what it stands for has changed.
    ChangesMeaning,
    MayChangeMeaning,
    /// The line names a grammar file.
    ChangesTheJson,
}

pub struct Touch {
    pub finding: Finding,
    pub impact: Impact,
}

impl Touch {
    pub(super) fn new(finding: Finding, impact: Impact) -> Self {
        Self { finding, impact }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Grouping {
    ByChange,
    /// Lines that must be rewritten share a finding only if they get the same edit.
    ByEdit,
}

/// One change at one place.
struct Instance<'a> {
    cause: &'a Cause<'a>,
    found: &'a Use,
    written: &'a str,
    name: String,
    successor: Option<String>,
}

pub(super) fn touches(
    names: &[Generated],
    effects: &[Vec<Effect>],
    uses: &[Use],
    grouping: Grouping,
    sources: &Sources,
) -> Vec<Touch> {
    let (mut groups, mut seen) = (BTreeMap::<_, Touch>::new(), HashSet::default());
    for found in uses {
        let Some(name) = found.name else { continue };
        for effect in &effects[name] {
            let instance = Instance {
                cause: effect.cause,
                found,
                written: sources.text(found.span),
                name: found.spelling.join("::"),
                successor: respelt(found, &names[name], effect),
            };
            let Finding { rule, span, .. } = effect.cause.finding;
            let (change, impact) = ((rule.name, span), instance.impact());
            if !seen.insert((change, found.span)) {
                continue;
            }
            let is_edit = instance.cause.takes_the_name || instance.successor.is_some();
            let edit = (grouping == Grouping::ByEdit && is_edit)
                .then(|| (instance.name.clone(), instance.written));
            groups
                .entry((change, impact, edit))
                .and_modify(|touch| instance.add_to(&mut touch.finding))
                .or_insert_with(|| Touch::new(instance.finding(), impact));
        }
    }
    groups.into_values().collect()
}

/// The successor, qualified as the source qualifies the old name.
fn respelt(found: &Use, old: &Generated, effect: &Effect) -> Option<String> {
    let mut path = Vec::from_iter(found.spelling.iter().map(|word| word.as_str()));
    let new = effect.successor?;
    let pairs = old.path.iter().rev().zip(new.iter().rev());
    for (word, (old, new)) in path.iter_mut().rev().zip(pairs) {
        if word == old {
            *word = new;
        }
    }
    Some(path.join("::"))
}

impl Instance<'_> {
    fn impact(&self) -> Impact {
        match (self.cause.takes_the_name, self.found.certainty) {
            (true, Certainty::Resolved) => Impact::StopsCompiling,
            (true, Certainty::Possible) => Impact::MayStopCompiling,
            (false, Certainty::Resolved) => Impact::ChangesMeaning,
            (false, Certainty::Possible) => Impact::MayChangeMeaning,
        }
    }

    /// What to write in the place, which may be a part of the name only, as a macro's argument is.
    fn replacement(&self) -> Option<&str> {
        let (before, after) = self.name.rsplit_once(self.written)?;
        let successor = self.successor.as_ref()?;
        let replacement = successor.strip_prefix(before)?.strip_suffix(after);
        replacement.filter(|_| self.found.certainty == Certainty::Resolved)
    }

    fn finding(&self) -> Finding {
        let (name, description) = (clip(&self.name), &self.cause.finding.message);
        let message = match self.impact() {
            Impact::StopsCompiling => format!("{name} is gone: {description}"),
            Impact::MayStopCompiling => {
                format!("this line may use {name}, which is gone: {description}")
            }
            Impact::ChangesMeaning => format!("{name} still compiles, but {description}"),
            _ => format!("this line may use {name}, and {description}"),
        };
        let help = match (&self.successor, self.replacement()) {
            _ if self.found.certainty == Certainty::Possible => {
                "it rests on a macro, an alias or a declaration that could not be followed; \
                 compile it to be sure"
                    .to_owned()
            }
            (Some(successor), Some(replacement)) if successor != replacement => {
                format!("write `{replacement}` instead, for `{successor}`")
            }
            (Some(successor), _) => format!("write `{successor}` instead"),
            (None, _) if self.cause.takes_the_name => {
                "no name on the new side is known to mean the same".to_owned()
            }
            (None, _) => {
                "check that this code, and the modules that it made, still hold".to_owned()
            }
        };
        let finding = self
            .cause
            .finding
            .rule
            .at(self.found.span, message)
            .help(help);
        let mut finding = finding.names(Some(self.written), self.replacement());
        finding.detail.entry = self.cause.finding.detail.entry.clone();
        finding
    }

    fn add_to(&self, finding: &mut Finding) {
        let label = match self.replacement() {
            Some(new) if Some(new) != finding.detail.new_name.as_deref() => {
                format!("here write `{new}`")
            }
            _ => ALIKE.to_owned(),
        };
        finding.detail.related.push((self.found.span, label));
    }
}

/// For a format that marks only a finding's own place.
pub fn one_for_each_place(findings: Vec<Finding>) -> Vec<Finding> {
    let mut all = Vec::new();
    for mut finding in findings {
        let related = std::mem::take(&mut finding.detail.related);
        let spans = std::iter::once(finding.span).chain(related.into_iter().map(|(span, _)| span));
        all.extend(spans.map(|span| Finding {
            span,
            ..finding.clone()
        }));
    }
    all
}

/// For a format that has only messages.
pub fn with_places_in_message(mut finding: Finding, sources: &Sources) -> Finding {
    let place = |span: Span, label: &str| {
        let source = &sources[span.file];
        let place = format!("{}:{}", source.name, source.line_at(span.start as usize).0);
        match label {
            ALIKE => place,
            _ => format!("{place}: {label}"),
        }
    };
    let related = finding.detail.related.iter();
    let places = related.map(|(span, label)| place(*span, label));
    let places = join([place(finding.span, ALIKE)].into_iter().chain(places), ", ");
    let help = finding.detail.help.as_ref().map(|help| format!("; {help}"));
    finding.message += &format!("{} ({places})", help.unwrap_or_default()).replace('`', "");
    finding
}
