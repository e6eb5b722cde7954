//! The findings so far. Waivers lift them entry by entry, and then those of one cause become one.

use foldhash::{HashMap, HashSet};

use crate::base::source::{FileId, Sources, Span};
use crate::base::text::some_of;
use crate::diagnostic::catalogue::{is_about_specifications, named};
use crate::diagnostic::{EntryPath, Finding, Rule, Scope};
use crate::model::manifest::Waiver;
use crate::specs::definitions::Specification;
use crate::specs::link::{Pair, Statement};

/// A message names at most this many entries, and counts the others.
const MOST_NAMED: usize = 50;

/// A specification, and a key that is the same for all findings which one mistake explains.
type Cause = (FileId, String);

#[derive(Default)]
pub struct Findings(Vec<(Finding, Option<Cause>)>);

impl Findings {
    pub fn add(&mut self, finding: Finding) {
        self.0.push((finding, None));
    }

    pub fn add_caused(
        &mut self,
        finding: Finding,
        specification: &Specification,
        cause: impl Into<String>,
    ) {
        self.0
            .push((finding, Some((specification.file, cause.into()))));
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Takes out what the waivers lift. Returns that, and the waivers of our rules that lift nothing.
    pub fn waive<'w>(
        &mut self,
        waivers: &'w [Waiver],
        sources: &Sources,
    ) -> (Vec<Finding>, Vec<&'w Waiver>) {
        let mut used = HashSet::default();
        let waived = self.0.extract_if(.., |(finding, _)| {
            let covering = finding.waived_by(waivers, sources);
            used.extend(covering.iter().map(|waiver| waiver.span));
            // Once `review` has recorded what the disagreement is, its waivers end when it changes.
            let recorded = Vec::from_iter(covering.iter().flat_map(|it| &it.fingerprint));
            let has_changed = !recorded.is_empty() && !recorded.contains(&&finding.fingerprint());
            if has_changed {
                let why = "this waiver was accepted for another disagreement";
                finding
                    .detail
                    .related
                    .extend(covering.last().map(|it| (it.span, why.to_owned())));
            }
            !covering.is_empty() && !has_changed
        });
        let waived = waived.map(|(finding, _)| finding).collect();
        let is_idle = |waiver: &&Waiver| {
            !used.contains(&waiver.span) && named(&waiver.rule).is_some_and(is_about_specifications)
        };
        (waived, waivers.iter().filter(is_idle).collect())
    }

    /// The first finding of each cause stands for the others, and lists their entries.
    pub fn grouped(mut self) -> Vec<Finding> {
        self.0.sort_by_key(|(finding, _)| finding.span);
        let mut groups: Vec<Vec<Finding>> = Vec::new();
        let mut places = HashMap::default();
        for (finding, cause) in self.0 {
            let key = cause.map(|cause| (finding.rule.name, finding.severity as u8, cause));
            let place = key.map(|key| *places.entry(key).or_insert(groups.len()));
            match place.and_then(|place| groups.get_mut(place)) {
                Some(group) if group[0].detail.entry == finding.detail.entry => {}
                Some(group) => group.push(finding),
                None => groups.push(vec![finding]),
            }
        }
        let as_one = |group: Vec<Finding>| {
            let mut finding = group[0].clone();
            if group.len() > 1 {
                let others = group[1..].iter().flat_map(Finding::entries);
                finding.message += &format!("; likewise {}", some_of(others, MOST_NAMED));
                finding.detail.parts = group;
            }
            finding
        };
        groups.into_iter().map(as_one).collect()
    }
}

/// A finding that goes on from the entry's name with `message`.
pub fn about_entry(pair: Pair, rule: &'static Rule, span: Span, message: &str) -> Finding {
    rule.at(span, message).about(pair.list, &pair.entry.name)
}

/// A finding that goes on from the specification's name with `message`.
pub fn about_statement(
    statement: &Statement,
    rule: &'static Rule,
    span: Span,
    message: &str,
) -> Finding {
    let finding = rule.at(span, format!("{} {message}", statement.source()));
    finding.entry(statement.path())
}

/// How a waiver names a whole specification.
pub fn whole(specification: &Specification) -> EntryPath {
    Scope::default().other(&specification.name)
}
