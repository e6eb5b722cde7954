//! What an import makes of the faults in its source.

use crate::diagnostic::catalogue::{
    CAPABILITY_ALIAS, DUPLICATE_ENTRY, OLD_QUOTES, OLD_STYLE_ALIAS, OLD_VALUE, ORDER, UNKNOWN_KIND,
};
use crate::diagnostic::{Finding, Outputs};
use crate::model::registry::Registry;

/// Whether the fault is gone once the file is rewritten.
pub fn mends(source: &Registry, finding: &Finding) -> bool {
    let mut current = source.current().units.iter();
    let is_current = current.any(|unit| unit.is_own(finding.span));
    let is_dialect = [
        &DUPLICATE_ENTRY,
        &OLD_STYLE_ALIAS,
        &CAPABILITY_ALIAS,
        &OLD_QUOTES,
        &OLD_VALUE,
    ]
    .contains(&finding.rule);
    finding.rule == &ORDER
        || (finding.rule == &UNKNOWN_KIND && finding.detail.is_known)
        || (is_current && is_dialect && !finding.joins_two_entries())
}

/// Whether not even `--force` imports a source with this error.
pub fn is_blocked_by(finding: &Finding) -> bool {
    !finding.rule.is_waivable || finding.outputs != Outputs::Sound
}
