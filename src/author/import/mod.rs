//! `spvreg import`: any Khronos tree as the files of our registry.

mod grammar;
mod losses;
mod manifest;
mod reservations;

use sha2::{Digest, Sha256};

pub use losses::losses;

use crate::base::source::FileId;
use crate::base::text::{join, with_lf};
use crate::check::Verdict;
use crate::diagnostic::catalogue::{
    CAPABILITY_ALIAS, DUPLICATE_ENTRY, OLD_QUOTES, OLD_STYLE_ALIAS, OLD_VALUE, ORDER, UNKNOWN_KIND,
};
use crate::diagnostic::{Finding, Harm};
use crate::model::manifest::words::Word;
use crate::model::registry::Registry;
use crate::model::reservations::FILE_NAME as XML_FILE;

#[derive(Default)]
pub struct Options {
    pub release: Option<Word>,
    pub keep_prose: bool,
    /// The manifest of the registry that is imported over.
    pub manifest: Option<FileId>,
    /// The source is that registry itself, which is only tidied.
    pub is_in_place: bool,
}

/// Paths within the registry, and their text. Each core grammar comes before the files that need it.
pub fn files(verdict: &Verdict, options: &Options) -> Vec<(String, String)> {
    let source = &verdict.registry;
    // Bringing such a file into the current dialect would drop a record, or join two.
    let joins = verdict
        .findings()
        .iter()
        .filter(|finding| finding.joins_two_entries());
    let fragile: Vec<FileId> = verdict
        .omissions()
        .iter()
        .chain(joins)
        .map(|finding| finding.span.file)
        .collect();
    let mut files = Vec::new();
    for (edition, unit) in source.units() {
        let keeps_dialect = edition.is_frozen() || fragile.contains(&unit.merged.span.file);
        let text = grammar::text(&source.sources, unit, keeps_dialect, options.keep_prose);
        files.push((format!("{}/{}", edition.name, unit.file_name()), text));
    }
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
    let imported = fingerprint(files.iter().map(|(_, text)| text.as_str()));
    files.push((
        crate::model::manifest::FILE_NAME.to_owned(),
        manifest::text(verdict, imported, options),
    ));
    files
}

/// Of the texts of the grammars in their order, and then of spir-v.xml.
fn fingerprint<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    let mut hasher = Sha256::new();
    for text in texts {
        hasher.update(with_lf(text).as_bytes());
    }
    join(
        hasher
            .finalize()
            .iter()
            .take(16)
            .map(|byte| format!("{byte:02x}")),
        "",
    )
}

/// Whether the fault is gone once the file is rewritten.
pub fn mends(source: &Registry, finding: &Finding) -> bool {
    let is_current = source
        .current()
        .units
        .iter()
        .any(|unit| unit.merged.span.file == finding.span.file);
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
    !finding.rule.is_waivable || finding.harm != Harm::None
}
