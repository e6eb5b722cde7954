//! The changes that touch a project whose build names the grammars' JSON files or Bazel labels.

use std::collections::BTreeMap;

use super::report::{ALIKE, Impact, Touch};
use crate::base::source::{Sources, Span};
use crate::base::text::{count, join};
use crate::diagnostic::catalogue::{KIND_ADDED, NAME_LOST, SET_REMOVED};
use crate::diagnostic::{Finding, GrammarOf, Level};
use crate::diff::Change;
use crate::model::input::grammar_file_name;
use crate::model::naming;
use crate::model::registry::Registry;

/// `names` are the places that name a grammar file or a label. A build may make up a file's name
/// from parts, so one such place is enough for the changes to all grammars to count.
pub fn touches(
    sides: [&Registry; 2],
    changes: &[Change],
    names: &[Span],
    is_waived: impl Fn(&Finding) -> bool,
    sources: &Sources,
) -> Vec<Touch> {
    let mut places: BTreeMap<&str, Vec<Span>> = BTreeMap::new();
    for &span in names {
        places.entry(sources.text(span)).or_default().push(span);
    }
    let [old, new] = sides.map(|registry| {
        let labels = naming::labels(&registry.editions).symbols.into_iter();
        let labels =
            labels.map(|label| (label.name.into_owned(), (&NAME_LOST, label.owner.unit())));
        let files = registry
            .current()
            .units
            .iter()
            .map(|unit| (unit.file_name(), (&SET_REMOVED, Some(unit))));
        BTreeMap::from_iter(files.chain(labels))
    });
    let mut touches = Vec::new();
    for (name, (rule, unit)) in old.iter().filter(|(name, _)| !new.contains_key(*name)) {
        if let Some([first, others @ ..]) = places.get(name.as_str()).map(Vec::as_slice) {
            let mut finding = rule.at(*first, format!("{name} is not on the new side"));
            finding.detail.entry = unit.map(|unit| unit.scope.whole());
            finding
                .detail
                .related
                .extend(others.iter().map(|&span| (span, ALIKE.into())));
            touches.push(Touch::new(
                finding.names(Some(name), None),
                Impact::StopsCompiling,
            ));
        }
    }

    let is_grammar = |name: &str| {
        name.ends_with(".json") || (name.contains("grammar") && old.contains_key(name))
    };
    let Some(&first) = names.iter().find(|&&it| is_grammar(sources.text(it))) else {
        return touches;
    };
    let is_in_json =
        |it: &&Change| it.rule().level == Some(Level::Schema) && !it.is_about_manifest();
    let mut others: Vec<Finding> = Vec::new();
    for change in changes.iter().filter(is_in_json).map(Change::finding) {
        let scope = change.detail.entry.as_ref().map(|entry| &entry.scope);
        let file = grammar_file_name(scope.map_or(&GrammarOf::Core, |scope| &scope.of));
        let span = places.get(file.as_str()).map_or(first, |spans| spans[0]);
        let message = format!("the build reads the grammars, and {}", change.message);
        let mut finding = change.rule.at(span, message);
        finding.detail.entry = change.detail.entry.clone();
        match (change.rule == &KIND_ADDED, is_waived(&change)) {
            (false, false) => others.push(finding),
            (_, is_waived) => {
                let finding =
                    finding.help("a generator that knows each kind by name must learn this one");
                touches.push(Touch {
                    finding,
                    impact: Impact::MayStopGenerators,
                    is_waived,
                });
            }
        }
    }
    if let [first, _, ..] = &others[..] {
        let mut tallies = BTreeMap::<&str, usize>::new();
        others
            .iter()
            .for_each(|it| *tallies.entry(it.rule.name).or_default() += 1);
        let tallies = join(
            tallies
                .iter()
                .map(|(rule, number)| format!("{number} {rule}")),
            ", ",
        );
        let message = format!(
            "the build reads the grammars, and their schema has {} ({tallies})",
            count(others.len(), "change")
        );
        others = vec![
            first
                .rule
                .at(first.span, message)
                .help("`diff` without --uses lists them"),
        ];
    }
    touches.extend(
        others
            .into_iter()
            .map(|it| Touch::new(it, Impact::ChangesTheJson)),
    );
    touches
}
