//! An entry's provisional mark, and the status of its specification.

use super::findings::{Findings, about_entry};
use crate::diagnostic::catalogue::SPEC_PROVISIONAL;
use crate::specs::definitions::Status;
use crate::specs::link::Pair;

/// A specification that defines the entry and contradicts its mark, unless another one confirms it.
/// A draft does neither.
pub fn contradicting<'a>(pairs: &[Pair<'a>]) -> Option<Pair<'a>> {
    let with_status = |status| {
        let mut own = pairs.iter().filter(|pair| !pair.statement.is_restated);
        own.find(|pair| pair.statement.specification.front.has_status(status))
    };
    let (finished, provisional) = (
        with_status(Status::Finished),
        with_status(Status::Provisional),
    );
    match pairs.first()?.entry.provisional {
        true => finished.filter(|_| provisional.is_none()).copied(),
        false => provisional.filter(|_| finished.is_none()).copied(),
    }
}

pub fn compare(pairs: &[Pair], findings: &mut Findings) {
    if let Some(pair) = contradicting(pairs)
        && let Some(status) = pair.statement.specification.front.status
    {
        let message = match (pair.entry.provisional, pair.statement.source()) {
            (true, source) => format!("is marked provisional, but {source} is finished"),
            (false, source) => format!("is not marked provisional, but {source} is provisional"),
        };
        let finding = about_entry(pair, &SPEC_PROVISIONAL, pair.entry.name.span, &message);
        let finding = finding.related(status.span, "its status");
        findings.add_caused(finding, pair.statement.specification, "");
    }
}
