//! Uses as findings, each with every place that it is about.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::causes::Sort;
use super::effects::Effect;
use crate::base::source::{Sources, Span};
use crate::base::text::{clip, join};
use crate::diagnostic::{Finding, Level};
use crate::model::naming::Language;
use crate::model::naming::encode::is_function;
use crate::pin::search::{Certainty, Role, Use};
use crate::query::symbols::Symbol;

pub const ALIKE: &str = "and here";

/// What a change does to a line, in the order of the report.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Impact {
    StopsCompiling,
    MayStopCompiling,
    /// The line names a grammar file, which has a new kind.
    MayStopGenerators,
    /// The line still compiles, and what it stands for has changed.
    ChangesMeaning,
    MayChangeMeaning,
    /// The line names a grammar file, which has changed in another way.
    ChangesTheJson,
}

pub struct Touch {
    pub finding: Finding,
    pub impact: Impact,
    /// A waiver says that the change is meant, and the line still compiles.
    pub is_waived: bool,
}

impl Touch {
    pub(super) fn new(finding: Finding, impact: Impact) -> Self {
        Self {
            finding,
            impact,
            is_waived: false,
        }
    }

    /// That of the change, but at least `source` for one that breaks this project's build.
    pub fn level(&self) -> Level {
        let level = self.finding.rule.level.unwrap_or(Level::Addition);
        match self.impact <= Impact::MayStopGenerators {
            true => level.min(Level::Source),
            false => level,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Grouping {
    ByChange,
    /// Lines that must be rewritten share a finding only if they get the same edit.
    ByEdit,
}

/// `symbols` and `effects` go by the index of a name.
pub(super) fn touches(
    symbols: &[Symbol],
    effects: &[Vec<Effect>],
    uses: &[Use],
    grouping: Grouping,
    sources: &Sources,
) -> Vec<Touch> {
    let (mut groups, mut seen) = (BTreeMap::<_, Touch>::new(), HashSet::default());
    for found in uses {
        let Some(name) = found.name else { continue };
        for effect in &effects[name] {
            let change = (effect.cause.finding.rule.name, effect.cause.finding.span);
            if !seen.insert((change, found.span)) {
                continue;
            }
            let touch = touch(found, &symbols[name], effect, sources.text(found.span));
            let new_name = touch.finding.detail.new_name.clone();
            let is_edit = effect.cause.sort == Sort::Loss || effect.successor.is_some();
            let edit = (grouping == Grouping::ByEdit && is_edit)
                .then(|| (&found.spelling, sources.text(found.span)));
            let first = &mut groups
                .entry((change, touch.impact, edit))
                .or_insert(touch)
                .finding;
            let label = match new_name.filter(|new| Some(new) != first.detail.new_name.as_ref()) {
                Some(new) => format!("here write `{new}`"),
                None => ALIKE.to_owned(),
            };
            if first.span != found.span {
                first.detail.related.push((found.span, label));
            }
        }
    }
    groups.into_values().collect()
}

/// What one change does at one place, where the source has the text `written`.
fn touch(found: &Use, symbol: &Symbol, effect: &Effect, written: &str) -> Touch {
    let (cause, is_resolved) = (effect.cause, found.certainty == Certainty::Resolved);
    let is_rust = symbol.language == Language::Rust;
    let is_variant = is_rust
        && !is_function(&symbol.path)
        && symbol.owner.kind().is_none_or(|kind| !kind.is_mask());
    // How the line breaks, and whether it must.
    let fault = match (cause.sort, found.role) {
        (Sort::Loss, _) => Some(("is gone", true)),
        (Sort::Arguments, role)
            if role != Role::Import && is_rust && symbol.path[0] == "encode" =>
        {
            Some(("takes other arguments", true))
        }
        (Sort::Demotion, Role::Pattern) if is_variant => Some((
            "is now an associated constant, which a pattern on a reference cannot name",
            false,
        )),
        (Sort::Demotion, role)
            if is_variant && (role == Role::Import || found.spelling.len() == 1) =>
        {
            Some((
                "is now an associated constant, which `use` does not import",
                true,
            ))
        }
        _ => None,
    };
    let whole = found.spelling.join("::");
    let (name, change) = (clip(&whole), &cause.finding.message);
    let (impact, message) = match (fault, is_resolved) {
        (Some((how, true)), true) => (Impact::StopsCompiling, format!("{name} {how}: {change}")),
        (Some((how, false)), true) => (Impact::MayStopCompiling, format!("{name} {how}: {change}")),
        (Some((how, _)), false) => (
            Impact::MayStopCompiling,
            format!("this line may use {name}, which {how}: {change}"),
        ),
        (None, true) => (
            Impact::ChangesMeaning,
            format!("{name} still compiles, but {change}"),
        ),
        (None, false) => (
            Impact::MayChangeMeaning,
            format!("this line may use {name}, and {change}"),
        ),
    };

    let successor = effect
        .successor
        .filter(|_| is_resolved)
        .map(|new| respelt(found, &symbol.path, new));
    // The text to replace may be a part of the name only, as a macro's argument is.
    let replacement = successor.as_ref().and_then(|successor| {
        let (before, after) = whole.rsplit_once(written)?;
        successor.strip_prefix(before)?.strip_suffix(after)
    });
    let help = match (&successor, replacement) {
        _ if !is_resolved => "it rests on a macro, a type or a condition that could not be followed; compile it to be sure".to_owned(),
        (Some(successor), Some(part)) if successor != part => format!("write `{part}` instead, for `{successor}`"),
        (Some(successor), _) => format!("write `{successor}` instead"),
        (None, _) if cause.sort == Sort::Loss => "no name on the new side is known to mean the same".to_owned(),
        (None, _) if fault.is_some() => "pass an argument for each operand, and `None` for an optional one that you leave out".to_owned(),
        (None, _) => "check that this code, and the modules that it made, still hold".to_owned(),
    };
    let finding = cause.finding.rule.at(found.span, message).help(help);
    let mut finding = finding.names(Some(written), replacement);
    finding.detail.entry = cause.finding.detail.entry.clone();
    let is_waived = cause.is_waived && fault.is_none();
    Touch {
        finding,
        impact,
        is_waived,
    }
}

/// The new path, qualified as the source qualifies the old one.
fn respelt(found: &Use, old: &[String], new: &[String]) -> String {
    let mut path = Vec::from_iter(found.spelling.iter().map(|word| word.as_str()));
    let pairs = old.iter().rev().zip(new.iter().rev());
    for (word, (old, new)) in path.iter_mut().rev().zip(pairs) {
        if word == old {
            *word = new;
        }
    }
    path.join("::")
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
