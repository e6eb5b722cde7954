//! The changes that touch a project whose build reads the grammars' JSON.

use foldhash::{HashMap, HashSet};

use super::report::{Impact, Touch};
use crate::base::source::{Sources, Span};
use crate::diagnostic::catalogue::SET_REMOVED;
use crate::diagnostic::{GrammarOf, Level};
use crate::diff::Change;
use crate::model::input::grammar_file_name;
use crate::model::registry::Registry;

/// `readers` are the places that name a grammar file. A build may make up such a name from parts,
/// so one place is enough for all changes to count.
pub fn touches(
    [old, new]: [&Registry; 2],
    changes: &[Change],
    readers: &[Span],
    sources: &Sources,
) -> Vec<Touch> {
    let mut by_name: HashMap<&str, Vec<Span>> = HashMap::default();
    for &span in readers {
        by_name.entry(sources.text(span)).or_default().push(span);
    }
    let mut touches = Vec::new();
    let kept = HashSet::from_iter(new.current().units.iter().map(|unit| unit.file_name()));
    for unit in &old.current().units {
        let name = unit.file_name();
        if let Some([first, others @ ..]) = by_name.get(name.as_str()).map(Vec::as_slice)
            && !kept.contains(&name)
        {
            let mut finding = SET_REMOVED
                .at(*first, format!("{name} is not on the new side"))
                .entry(unit.scope.whole())
                .names(Some(&name), None);
            for &span in others {
                finding = finding.related(span, "and here");
            }
            touches.push(Touch::new(finding, Impact::StopsCompiling));
        }
    }

    let Some(first) = readers.first() else {
        return touches;
    };
    let in_the_json = changes
        .iter()
        .filter(|change| change.rule().level == Some(Level::Schema) && !change.is_about_manifest());
    for mut finding in in_the_json.map(Change::finding) {
        let scope = finding.detail.entry.as_ref().map(|entry| &entry.scope);
        let name = grammar_file_name(scope.map_or(&GrammarOf::Core, |scope| &scope.of));
        finding.span = *by_name.get(name.as_str()).map_or(first, |spans| &spans[0]);
        finding.message = format!("the build reads the grammars, and {}", finding.message);
        finding.detail.related.clear();
        finding.detail.help = None;
        // These are names in the grammar, and nothing to write at the place.
        touches.push(Touch::new(
            finding.names(None, None),
            Impact::ChangesTheJson,
        ));
    }
    touches
}
