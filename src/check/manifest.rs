//! Facts that the manifest lacks, and waivers that no longer match anything.

use super::Checker;

use crate::base::text::clip;
use crate::diagnostic::Severity;
use crate::diagnostic::catalogue::{GUESSED_IMPORT, IRREGULAR_HEADER, STALE_WAIVER};
use crate::json::{self, Node};
use crate::model::manifest::Style;

pub fn check(checker: &mut Checker) {
    if checker.earlier.has_errors() {
        return;
    }
    unstated_sets(checker);
    let registry = checker.registry;
    for waiver in &registry.manifest.waivers {
        if !waiver.is_for_a_change() && !checker.used_waivers.contains(&waiver.span) {
            checker.report(waiver.stale(""));
        }
    }
    for fault in registry.manifest.faults_at_adoption.iter().flatten() {
        if !checker.used_waivers.contains(&fault.span) {
            let message = format!(
                "the known fault `{}` of {} is mended",
                fault.rule,
                clip(&fault.entry)
            );
            let finding = STALE_WAIVER
                .at(fault.span, message)
                .help("`spvreg check --fix` deletes this line")
                .fix(json::edit::remove_from_list(
                    &registry.sources,
                    "faults_at_adoption",
                    fault.span,
                ));
            // To mend a fault must fail nothing.
            checker.report(finding.severity(Severity::Note));
        }
    }
}

fn unstated_sets(checker: &mut Checker) {
    for (set, unit) in checker.registry.current().sets() {
        let name = clip(&set.name);
        if set.is_import_guessed {
            let guess = clip(&set.import_string(unit.merged.import_version()));
            let message =
                format!("the import string of the set {name} is not stated; {guess} is a guess");
            let mut facts = vec![("import", set.import.as_str())];
            facts.extend(set.facts_from_header());
            if set.tree_header.is_none() && !set.is_header_stated {
                facts.push(("header", &set.header));
            }
            let facts = facts.into_iter().map(|(key, it)| (key, Node::string(it)));
            let help = format!(
                "check this against its specification, and put it under `sets` in the manifest: {} : {}",
                json::quote(&name),
                json::print_line(&Node::from_members(facts))
            );
            let finding = GUESSED_IMPORT.at(unit.merged.head(), message);
            checker.report(finding.entry(unit.scope.whole()).help(help));
        }
        if let Some(header) = &set.tree_header
            && header.prefix.is_none()
            && set.style == Style::Standard
        {
            let message = format!(
                "{} is not in the standard style, so the header generated for {name} would have other names",
                header.name
            );
            let finding = IRREGULAR_HEADER
                .at(header.span, message)
                .entry(unit.scope.whole());
            checker.report(
                finding.help("state the set's `style`, `prefix` and `names` in the manifest"),
            );
        }
    }
}
