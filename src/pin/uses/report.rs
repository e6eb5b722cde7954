//! Turns the uses of changed names into findings, each with every place that it is about.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::causes::CauseKind;
use super::effects::Effect;
use crate::base::source::Sources;
use crate::base::text::clip;
use crate::diagnostic::{Finding, Level};
use crate::model::naming::Language;
use crate::model::naming::encode::is_function;
use crate::pin::places::SAME_AGAIN;
use crate::pin::search::{Certainty, Role, Use};
use crate::query::symbols::Symbol;

const NO_PATTERN: &str =
    "is now an associated constant, which a pattern on a reference cannot name";
const NO_IMPORT: &str = "is now an associated constant, which `use` does not import";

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

/// A finding on lines of the project, and what its change does to those lines.
pub struct LineFinding {
    pub finding: Finding,
    pub impact: Impact,
    /// A waiver says that the change is meant, and the line still compiles.
    pub is_waived: bool,
}

impl LineFinding {
    pub(super) fn new(finding: Finding, impact: Impact) -> Self {
        Self {
            finding,
            impact,
            is_waived: false,
        }
    }

    pub(super) fn waived_if(self, is_waived: bool) -> Self {
        Self { is_waived, ..self }
    }

    /// The change's level, but at least `source` if it breaks this project's build.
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

/// `symbols` and `effects` are indexed by a use's `name`.
pub(super) fn findings(
    symbols: &[Symbol],
    effects: &[Vec<Effect>],
    uses: &[Use],
    grouping: Grouping,
    sources: &Sources,
) -> Vec<LineFinding> {
    let (mut groups, mut seen) = (BTreeMap::<_, LineFinding>::new(), HashSet::default());
    for found in uses {
        let Some(name) = found.name else { continue };
        for effect in &effects[name] {
            let change = (effect.cause.finding.rule.name, effect.cause.finding.span);
            if !seen.insert((change, found.span)) {
                continue;
            }
            let line = finding_at(found, &symbols[name], effect, sources.text(found.span));
            let new_name = line.finding.detail.new_name.clone();
            let is_edit = effect.cause.kind == CauseKind::Loss || effect.successor.is_some();
            let edit = (grouping == Grouping::ByEdit && is_edit)
                .then(|| (&found.spelling, sources.text(found.span)));
            let key = (change, line.impact, edit);
            let first = &mut groups.entry(key).or_insert(line).finding;
            let label = match new_name.filter(|new| Some(new) != first.detail.new_name.as_ref()) {
                Some(new) => format!("here write `{new}`"),
                None => SAME_AGAIN.to_owned(),
            };
            if first.span != found.span {
                first.detail.related.push((found.span, label));
            }
        }
    }
    groups.into_values().collect()
}

/// What one change does at one place, where the source has the text `written`.
fn finding_at(found: &Use, symbol: &Symbol, effect: &Effect, written: &str) -> LineFinding {
    let (cause, is_resolved) = (effect.cause, found.certainty == Certainty::Resolved);
    let is_rust = symbol.language == Language::Rust;
    let is_variant = is_rust
        && !is_function(&symbol.path)
        && symbol.owner.kind().is_none_or(|kind| !kind.is_mask());
    // How the line breaks, and whether it is certain to.
    let (fault, is_certain) = match (cause.kind, found.role) {
        (CauseKind::Loss, _) => (Some("is gone"), true),
        (CauseKind::Arguments, role)
            if role != Role::Import && is_rust && symbol.path[0] == "encode" =>
        {
            (Some("takes other arguments"), true)
        }
        (CauseKind::Demotion, Role::Pattern) if is_variant => (Some(NO_PATTERN), false),
        (CauseKind::Demotion, role)
            if is_variant && (role == Role::Import || found.spelling.len() == 1) =>
        {
            (Some(NO_IMPORT), true)
        }
        _ => (None, false),
    };
    let impact = match (fault, is_resolved) {
        (Some(_), true) if is_certain => Impact::StopsCompiling,
        (Some(_), _) => Impact::MayStopCompiling,
        (None, true) => Impact::ChangesMeaning,
        (None, false) => Impact::MayChangeMeaning,
    };
    let whole = found.spelling.join("::");
    let (name, change) = (clip(&whole), &cause.finding.message);
    let message = match (fault, is_resolved) {
        (Some(how), true) => format!("{name} {how}: {change}"),
        (Some(how), false) => format!("this line may use {name}, which {how}: {change}"),
        (None, true) => format!("{name} still compiles, but {change}"),
        (None, false) => format!("this line may use {name}, and {change}"),
    };

    let successor = effect.successor.filter(|_| is_resolved);
    let successor = successor.map(|new| respelt(found, &symbol.path, new));
    // The text to replace may be a part of the name only, as a macro's argument is.
    let replacement = successor.as_ref().and_then(|successor| {
        let (before, after) = whole.rsplit_once(written)?;
        successor.strip_prefix(before)?.strip_suffix(after)
    });
    let help = match (&successor, replacement) {
        _ if !is_resolved => "it rests on a macro, a type or a condition that could not be followed; compile it to be sure".to_owned(),
        (Some(successor), Some(part)) if successor != part => format!("write `{part}` instead, for `{successor}`"),
        (Some(successor), _) => format!("write `{successor}` instead"),
        (None, _) if cause.kind == CauseKind::Loss => "no name on the new side is known to mean the same".to_owned(),
        (None, _) if fault.is_some() => "pass an argument for each operand, and `None` for an optional one that you leave out".to_owned(),
        (None, _) => "check that this code, and the modules that it made, still hold".to_owned(),
    };
    let finding = cause.finding.rule.at(found.span, message).help(help);
    let mut finding = finding.names(Some(written), replacement);
    finding.detail.entry = cause.finding.detail.entry.clone();
    LineFinding::new(finding, impact).waived_if(cause.is_waived && fault.is_none())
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
