//! `check --fix`: applies the edits that findings carry, until none is left.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::edit::{self, Edit};
use crate::base::source::{FileId, Sources, Span};
use crate::check::{self, Verdict};
use crate::diagnostic::Finding;

/// A round mends all that does not overlap, so real files need two or three.
const MOST_ROUNDS: usize = 32;

pub struct Fixed {
    /// The text that each changed file had before.
    pub originals: BTreeMap<FileId, String>,
    /// The verdict on the mended text.
    pub verdict: Verdict,
}

/// Changes the text in `sources` only. A fix that rests on a guess is applied only if `is_unsafe`.
pub fn fix(sources: &mut Sources, mut verdict: Verdict, is_unsafe: bool) -> Fixed {
    let mut originals = BTreeMap::new();
    for _ in 0..MOST_ROUNDS {
        let edits = disjoint_edits(verdict.findings(), is_unsafe);
        if edits.is_empty() {
            break;
        }
        for (file, edits) in edits {
            originals.entry(file).or_insert(sources[file].saved_form());
            sources.replace_text(file, edit::apply(&sources[file].text, edits));
        }
        verdict = check::check(sources, &verdict.registry().input);
    }
    Fixed { originals, verdict }
}

/// Takes each fix whole, or leaves it for the next round if it conflicts with one already taken.
fn disjoint_edits(findings: &[Finding], is_unsafe: bool) -> BTreeMap<FileId, Vec<Edit>> {
    let mut taken: BTreeSet<Span> = BTreeSet::new();
    let mut edits: BTreeMap<FileId, Vec<Edit>> = BTreeMap::new();
    for fix in findings.iter().map(|finding| &finding.detail.fix) {
        // The taken spans do not overlap, so only the two nearest can conflict with another.
        let is_free = |&Edit { span, .. }: &Edit| {
            let (before, after) = (taken.range(..span).next_back(), taken.range(span..).next());
            !before
                .into_iter()
                .chain(after)
                .any(|it| conflict(span, *it))
        };
        if (is_unsafe || !fix.is_unsafe) && fix.edits.iter().all(is_free) {
            for edit in &fix.edits {
                taken.insert(edit.span);
                edits.entry(edit.span.file).or_default().push(edit.clone());
            }
        }
    }
    edits
}

/// Two removals may meet end to end, but two insertions at one place could add a key twice.
fn conflict(one: Span, other: Span) -> bool {
    let (start, end) = (one.start.max(other.start), one.end.min(other.end));
    let has_insertion = one.range().is_empty() || other.range().is_empty();
    one.file == other.file && (start < end || (start == end && has_insertion))
}
