//! The lines that rule a tag out.

use std::collections::BTreeMap;

use super::catalogue::{Catalogue, Tag};
use crate::base::source::Sources;
use crate::base::text::clip;
use crate::diagnostic::catalogue::NAME_LOST;
use crate::diagnostic::{Finding, Severity};
use crate::pin::places::SAME_AGAIN;
use crate::pin::search::{Certainty, Use};

pub struct Explainer<'e> {
    pub catalogue: &'e Catalogue,
    pub tags: &'e [Tag],
    pub sources: &'e Sources,
}

impl Explainer<'_> {
    /// A finding for each name that the tag lacks, with all its places.
    pub fn lacked(&self, tag: usize, uses: &[Use], severity: Severity) -> Vec<Finding> {
        let mut findings: BTreeMap<_, Finding> = BTreeMap::new();
        for place in uses.chunk_by(|a, b| a.span == b.span) {
            let mut lacked = Vec::from_iter(place.iter().filter(|it| !self.tags[tag].has(it.name)));
            // A macro's argument may stand for several names, and one of them is enough.
            if place[0].certainty == Certainty::Possible {
                lacked.truncate(usize::from(lacked.len() == place.len()));
            }
            for found in lacked {
                findings
                    .entry(found.name.ok_or(&found.spelling))
                    .and_modify(|it| it.detail.related.push((found.span, SAME_AGAIN.into())))
                    .or_insert_with(|| self.finding(tag, found, severity));
            }
        }
        let mut findings = Vec::from_iter(findings.into_values());
        findings.sort_by_key(|finding| finding.span);
        findings
    }

    fn finding(&self, tag: usize, found: &Use, severity: Severity) -> Finding {
        let mut name = clip(&found.spelling.join("::"));
        if found.certainty == Certainty::Possible {
            name += ", which this line may use";
        }
        let has = |tag: &Tag| tag.has(found.name);
        let first = self.tags.iter().position(has);
        let last = self.tags.iter().rposition(has);
        let tag_name = |index: usize| &self.tags[index].names[0];
        let in_working_tree = self.catalogue.names_in_working_tree;
        let message = match first {
            Some(_) => format!("{} lacks {name}", tag_name(tag)),
            None => format!("no tag has {name}"),
        };
        let help = match (first, last, found.name) {
            (Some(first), ..) if first > tag => format!("it came with {}", tag_name(first)),
            (_, Some(last), _) if last < tag => {
                format!("the last tag with it is {}", tag_name(last))
            }
            (Some(_), ..) => "both earlier and later tags have it".to_owned(),
            (.., Some(name)) if name < in_working_tree => {
                "the checkout's working tree has it".to_owned()
            }
            _ => "it may be newer than the checkout, or a vendor's own".to_owned(),
        };
        let finding = NAME_LOST.at(found.span, message).help(help);
        let finding = finding.names(Some(self.sources.text(found.span)), None);
        finding.severity(severity)
    }
}
