//! The changes that touch a project whose build names the grammars' JSON files or Bazel labels.

use std::collections::BTreeMap;

use super::causes::Transition;
use super::report::{Impact, LineFinding};
use crate::base::source::{Sources, Span};
use crate::base::text::{count, some_of};
use crate::diagnostic::catalogue::{KIND_ADDED, NAME_LOST, SET_REMOVED};
use crate::diagnostic::{GrammarOf, Level, Rule};
use crate::diff::Change;
use crate::model::input::grammar_file_name;
use crate::model::naming;
use crate::model::registry::{Registry, Unit};
use crate::pin::places::SAME_AGAIN;

/// `names` are the places that name a grammar file or a label. A build may make up a file's name
/// from parts, so one such place is enough for the changes to all grammars to count.
pub fn findings(transition: &Transition, names: &[Span], sources: &Sources) -> Vec<LineFinding> {
    let mut places: BTreeMap<&str, Vec<Span>> = BTreeMap::new();
    for &span in names {
        places.entry(sources.text(span)).or_default().push(span);
    }
    let [old, new] = [transition.old, transition.new].map(build_names);
    let mut lines = Vec::new();
    for (name, (rule, unit)) in old.iter().filter(|(name, _)| !new.contains_key(*name)) {
        if let Some([first, others @ ..]) = places.get(name.as_str()).map(Vec::as_slice) {
            let finding = rule.at(*first, format!("{name} is not on the new side"));
            let mut finding = finding.names(Some(name), None);
            finding.detail.entry = unit.map(|unit| unit.scope.whole());
            finding.detail.related =
                Vec::from_iter(others.iter().map(|&it| (it, SAME_AGAIN.into())));
            lines.push(LineFinding::new(finding, Impact::StopsCompiling));
        }
    }

    let is_grammar = |name: &str| {
        name.ends_with(".json") || (name.contains("grammar") && old.contains_key(name))
    };
    let Some(&first) = names.iter().find(|&&it| is_grammar(sources.text(it))) else {
        return lines;
    };
    let is_in_json =
        |it: &&Change| it.rule().level == Some(Level::Schema) && !it.is_about_manifest();
    let mut others = Vec::new();
    let changes = transition.changes.iter().filter(is_in_json);
    for change in changes.map(Change::finding) {
        let is_waived = (transition.is_waived)(&change);
        if change.rule != &KIND_ADDED && !is_waived {
            others.push(change);
            continue;
        }
        let scope = change.detail.entry.as_ref().map(|entry| &entry.scope);
        let file = grammar_file_name(scope.map_or(&GrammarOf::Core, |scope| &scope.of));
        let span = places.get(file.as_str()).map_or(first, |spans| spans[0]);
        let message = format!("the build reads the grammars, and {}", change.message);
        let help = "a generator that knows each kind by name must learn this one";
        let mut finding = change.rule.at(span, message).help(help);
        finding.detail.entry = change.detail.entry;
        lines.push(LineFinding::new(finding, Impact::MayStopGenerators).waived_if(is_waived));
    }
    if let Some(rule) = others.first().map(|it| it.rule) {
        let number = count(others.len(), "change");
        let some = some_of(others.iter().map(|it| &it.message), 1);
        let message =
            format!("the build reads the grammars, and their schema has {number}: {some}");
        let help = "`diff` without --uses lists them";
        let finding = rule.at(first, message).help(help);
        lines.push(LineFinding::new(finding, Impact::ChangesTheJson));
    }
    lines
}

/// The grammar files and the labels, each with the rule for its loss and the grammar that it is for.
fn build_names(registry: &Registry) -> BTreeMap<String, (&'static Rule, Option<&Unit>)> {
    let mut names = BTreeMap::new();
    for unit in &registry.current().units {
        names.insert(unit.file_name(), (&SET_REMOVED, Some(unit)));
    }
    for label in naming::labels(&registry.editions).symbols {
        names.insert(label.name.into_owned(), (&NAME_LOST, label.owner.unit()));
    }
    names
}
