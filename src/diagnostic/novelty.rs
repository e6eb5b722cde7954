//! Which findings of one registry another one lacks.

use foldhash::HashMap;

use super::Finding;
use crate::base::source::Sources;

/// Those of `after` that are not among `before`. Lines move, so a finding is known by its rule, its
/// entry and the text that it points at.
pub fn new_findings<'f>(
    before: &[Finding],
    after: &'f [Finding],
    sources: &Sources,
) -> Vec<&'f Finding> {
    let identity = |finding: &Finding| {
        let entry = finding.detail.entry.as_ref();
        let about = entry.map_or(finding.message.clone(), ToString::to_string);
        (finding.rule.name, about, sources.text(finding.span))
    };
    let mut counts: HashMap<_, usize> = HashMap::default();
    for finding in before {
        *counts.entry(identity(finding)).or_default() += 1;
    }
    let is_new = |finding: &&Finding| match counts.get_mut(&identity(finding)) {
        Some(count @ 1..) => {
            *count -= 1;
            false
        }
        _ => true,
    };
    after.iter().filter(is_new).collect()
}

impl Finding {
    /// Of a known fault that a change brings: it is the change's own, and no longer excused.
    pub fn brought_back(&self) -> Self {
        let mut finding = self.clone();
        finding.detail.is_known = false;
        finding.help("one of Khronos' releases had this fault, but the old side does not; mend it")
    }
}
