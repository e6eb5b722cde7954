//! The lines that rule a tag out.

use std::collections::BTreeMap;

use super::catalogue::Catalogue;
use crate::base::source::Sources;
use crate::base::text::clip;
use crate::diagnostic::catalogue::NAME_LOST;
use crate::diagnostic::{Finding, Severity};
use crate::pin::search::{Certainty, Use};

pub struct Explainer<'e> {
    pub catalogue: &'e Catalogue,
    pub sources: &'e Sources,
}

impl Explainer<'_> {
    fn has(&self, tag: usize, name: Option<usize>) -> bool {
        let content = self.catalogue.tags[tag].content.as_ref();
        content.is_ok_and(|content| name.is_some_and(|name| content.has(name)))
    }

    /// A finding for each name that the tag lacks, with all its places.
    pub fn lacked(&self, tag: usize, uses: &[&Use], severity: Severity) -> Vec<Finding> {
        let mut findings: BTreeMap<_, Finding> = BTreeMap::new();
        for place in uses.chunk_by(|a, b| a.span == b.span) {
            // A stem may stand for several names, and one of them is enough.
            let is_open = place[0].certainty == Certainty::Possible;
            if is_open && place.iter().any(|found| self.has(tag, found.name)) {
                continue;
            }
            let lacked = place.iter().filter(|found| !self.has(tag, found.name));
            for found in lacked.take(if is_open { 1 } else { usize::MAX }) {
                findings
                    .entry(found.name.ok_or(&found.spelling))
                    .and_modify(|it| it.detail.related.push((found.span, "and here".into())))
                    .or_insert_with(|| Finding {
                        severity,
                        ..self.finding(tag, found)
                    });
            }
        }
        let mut findings = Vec::from_iter(findings.into_values());
        findings.sort_by_key(|finding| finding.span);
        findings
    }

    fn finding(&self, tag: usize, found: &Use) -> Finding {
        let tags = &self.catalogue.tags;
        let mut name = clip(&found.spelling.join("::"));
        if found.certainty == Certainty::Possible {
            name += ", which this line may use";
        }
        let mut holders = (0..tags.len()).filter(|&other| self.has(other, found.name));
        let (first, last) = (holders.clone().next(), holders.next_back());
        let tag_name = |index: usize| &tags[index].names[0];
        let is_untagged = found
            .name
            .is_some_and(|it| it < self.catalogue.names_in_working_tree);
        let message = match first {
            Some(_) => format!("{} lacks {name}", tag_name(tag)),
            None => format!("no tag has {name}"),
        };
        let help = match (first, last) {
            (Some(first), _) if first > tag => format!("it came with {}", tag_name(first)),
            (_, Some(last)) if last < tag => format!("the last tag with it is {}", tag_name(last)),
            (Some(_), _) => "both earlier and later tags have it".to_owned(),
            (None, _) if is_untagged => "the checkout's working tree has it".to_owned(),
            (None, _) => "it may be newer than the checkout, or a vendor's own".to_owned(),
        };
        let finding = NAME_LOST.at(found.span, message).help(help);
        finding.names(Some(self.sources.text(found.span)), None)
    }
}
