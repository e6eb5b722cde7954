//! Which findings are new since an earlier state of the registry.

use foldhash::HashMap;

use crate::base::source::Sources;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::is_about_specifications;
use crate::model::registry::Registry;

/// The findings of the earlier state. Lines move and entries are promoted, so a finding is known
/// by its rule, its entry and what it objects to, with each alias read as the primary name.
pub struct OldFindings<'a> {
    counts: HashMap<String, usize>,
    names: PrimaryNames<'a>,
}

/// For each alias of a registry, the primary name of its entry.
pub struct PrimaryNames<'a>(HashMap<&'a str, &'a str>);

impl<'a> PrimaryNames<'a> {
    pub fn of(registry: &'a Registry) -> Self {
        let mut names = HashMap::default();
        for (_, entry) in registry.current().entries() {
            for alias in &entry.aliases {
                names.insert(alias.as_str(), entry.name.as_str());
            }
        }
        Self(names)
    }

    /// The text with each alias replaced, so that it reads the same before and after a promotion.
    pub fn respell(&self, text: &str) -> String {
        let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
        let parts = text.split_inclusive(is_gap).flat_map(|part| {
            let (word, gap) = part.split_at(part.trim_end_matches(is_gap).len());
            [self.0.get(word).copied().unwrap_or(word), gap]
        });
        parts.collect()
    }
}

impl<'a> OldFindings<'a> {
    /// The `findings` point into `sources`, and `now` is the later state.
    pub fn new(findings: &[Finding], sources: &Sources, now: &'a Registry) -> Self {
        let mut old = Self {
            counts: HashMap::default(),
            names: PrimaryNames::of(now),
        };
        for part in findings.iter().flat_map(Finding::parts) {
            *old.counts.entry(old.identity(part, sources)).or_default() += 1;
        }
        old
    }

    /// Each old finding accounts for only one later one.
    pub fn is_new(&mut self, finding: &Finding, sources: &Sources) -> bool {
        let mut is_new = false;
        for part in finding.parts() {
            match self.counts.get_mut(&self.identity(part, sources)) {
                Some(count @ 1..) => *count -= 1,
                _ => is_new = true,
            }
        }
        is_new
    }

    fn identity(&self, finding: &Finding, sources: &Sources) -> String {
        // A disagreement with a specification has two sides, and only its message has both.
        let text = match &finding.detail.entry {
            Some(entry) if !is_about_specifications(finding.rule) => {
                format!("{entry} {}", sources.text(finding.span))
            }
            _ => finding.message.clone(),
        };
        self.names.respell(&text) + finding.rule.name
    }
}

impl Finding {
    /// A known fault that the old side did not have is the change's own mistake, and is not excused.
    pub fn brought_back(&self) -> Self {
        let mut finding = self.clone();
        finding.detail.is_known = false;
        finding.help("one of Khronos' releases had this fault, but the old side does not; mend it")
    }
}
