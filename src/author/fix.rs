//! `check --fix`: applies the edits that findings carry, until none is left.

use std::collections::BTreeSet;

use super::Draft;
use crate::base::edit::Edit;
use crate::base::error::Result;
use crate::base::source::Span;
use crate::check::Verdict;
use crate::diagnostic::Finding;

/// A round mends all that does not overlap, so real files need two or three.
const MOST_ROUNDS: usize = 32;

/// `verdict` is that on the draft, and the one on the mended draft is returned. A fix that rests on
/// a guess is applied only if `is_unsafe`.
pub fn fix(draft: &mut Draft, mut verdict: Verdict, is_unsafe: bool) -> Result<Verdict> {
    for _ in 0..MOST_ROUNDS {
        let edits = disjoint_edits(verdict.findings(), is_unsafe);
        if edits.is_empty() {
            break;
        }
        draft.apply(edits)?;
        verdict = draft.verdict();
    }
    Ok(verdict)
}

/// Takes each fix whole, or leaves it for the next round if it conflicts with one already taken.
fn disjoint_edits(findings: &[Finding], is_unsafe: bool) -> Vec<Edit> {
    let (mut taken, mut edits) = (BTreeSet::<Span>::new(), Vec::new());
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
            taken.extend(fix.edits.iter().map(|edit| edit.span));
            edits.extend_from_slice(&fix.edits);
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
