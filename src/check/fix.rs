//! `check --fix`: applies the edits that findings carry, until none is left.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::edit::{self, Edit};
use crate::base::source::{FileId, Sources, Span};
use crate::check::{self, Verdict};
use crate::diagnostic::Finding;

/// A round mends all that does not overlap, so real files need two or three.
const MOST_ROUNDS: usize = 32;

pub struct Fixed {
    /// The files that changed, each as it was saved.
    pub originals: BTreeMap<FileId, String>,
    /// Of the new text.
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
            originals
                .entry(file)
                .or_insert_with(|| sources[file].saved_form());
            sources.replace_text(file, edit::apply(&sources[file].text, edits));
        }
        verdict = check::check(sources, &verdict.registry().input);
    }
    Fixed { originals, verdict }
}

/// Takes each fix whole, or leaves it for the next round if it touches one already taken.
fn disjoint_edits(findings: &[Finding], is_unsafe: bool) -> BTreeMap<FileId, Vec<Edit>> {
    let mut taken: BTreeSet<Span> = BTreeSet::new();
    let mut edits: BTreeMap<FileId, Vec<Edit>> = BTreeMap::new();
    for finding in findings {
        let touches = |edit: &Edit| {
            let last = taken
                .range(
                    ..=Span {
                        end: u32::MAX,
                        ..edit.span.at_end()
                    },
                )
                .rev();
            last.take_while(|other| other.file == edit.span.file && other.end >= edit.span.start)
                .any(|other| {
                    // Removals may meet end to end; two insertions at one place could add a key twice.
                    other.start.max(edit.span.start) < other.end.min(edit.span.end)
                        || other.start == other.end
                        || edit.span.start == edit.span.end
                })
        };
        let fix = &finding.detail.fix;
        if (is_unsafe || !fix.is_unsafe) && !fix.edits.iter().any(touches) {
            for edit in &fix.edits {
                taken.insert(edit.span);
                edits.entry(edit.span.file).or_default().push(edit.clone());
            }
        }
    }
    edits
}
