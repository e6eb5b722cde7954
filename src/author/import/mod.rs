//! `spvreg import`: any Khronos tree as the files of our registry.

mod grammar;
mod manifest;
mod reservations;

use crate::analysis::diff;
use crate::base::source::FileId;
use crate::base::text::with_lf;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{
    ALIAS_DROPPED, CAPABILITY_ALIAS, DUPLICATE_ENTRY, DUPLICATE_OPCODE, DUPLICATE_VALUE,
    ENTRY_REMOVED, ENTRY_RENAMED, ENTRY_RENUMBERED, KIND_REMOVED, KIND_RENAMED, MISSING_KEY,
    OLD_STYLE_ALIAS, ORDER, SET_REMOVED,
};
use crate::model::manifest::words::Word;
use crate::model::registry::Registry;
use crate::model::reservations::{Block, FILE_NAME as XML_FILE};

pub struct Options {
    pub release: Option<Word>,
    pub keep_prose: bool,
    /// The manifest of the registry that is imported over.
    pub manifest: Option<FileId>,
}

/// Paths within the registry, and their text. Each core grammar comes before the files that need it.
pub fn files(source: &Registry, findings: &[Finding], options: &Options) -> Vec<(String, String)> {
    let grammars = source.units().map(|(edition, unit)| {
        (
            format!("{}/{}", edition.name, unit.file_name()),
            grammar::text(&source.sources, edition, unit, options.keep_prose),
        )
    });
    let mut files: Vec<_> = grammars.collect();
    if let Some(xml) = source
        .input
        .base
        .reservations
        .map(|file| &source.sources[file])
    {
        let stripped = if options.keep_prose {
            None
        } else {
            reservations::without_prose(xml)
        };
        files.push((
            XML_FILE.to_owned(),
            with_lf(stripped.as_deref().unwrap_or(&xml.text)).into_owned(),
        ));
    }
    files.push((
        crate::model::manifest::FILE_NAME.to_owned(),
        manifest::text(source, findings, options),
    ));
    files
}

/// Whether the fault is gone once the file is rewritten.
pub fn mends(source: &Registry, finding: &Finding) -> bool {
    let is_current = source
        .current()
        .units
        .iter()
        .any(|unit| unit.merged.span.file == finding.span.file);
    finding.rule == &ORDER
        || (is_current
            && [&DUPLICATE_ENTRY, &OLD_STYLE_ALIAS, &CAPABILITY_ALIAS].contains(&finding.rule))
}

/// Whether rewriting the file would drop or garble the faulty entry.
pub fn is_blocked_by(finding: &Finding) -> bool {
    !finding.rule.is_waivable
        || [&DUPLICATE_OPCODE, &DUPLICATE_VALUE, &MISSING_KEY].contains(&finding.rule)
}

/// What `existing` has and `source` lacks, one line each.
pub fn losses(existing: &Registry, source: &Registry) -> Vec<String> {
    let losing = [
        &ENTRY_REMOVED,
        &ENTRY_RENUMBERED,
        &ENTRY_RENAMED,
        &ALIAS_DROPPED,
        &KIND_REMOVED,
        &KIND_RENAMED,
        &SET_REMOVED,
    ];
    let changes = diff::findings(&diff::compare(&existing.editions, source))
        .into_iter()
        .filter(|change| losing.contains(&change.rule));
    let is_lost = |block: &&Block| {
        let mut kept = source
            .reservations
            .spaces
            .get(&block.space)
            .into_iter()
            .flatten();
        block.owner().is_some()
            && !kept.any(|kept| kept.owner().is_some() && kept.contains(block.start))
    };
    let blocks = existing
        .reservations
        .spaces
        .values()
        .flatten()
        .filter(is_lost);
    changes
        .map(|change| change.message)
        .chain(blocks.map(|block| format!("{} is removed", block.describe())))
        .collect()
}
