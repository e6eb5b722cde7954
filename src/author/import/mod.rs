//! `spvreg import`: any Khronos tree as the files of our registry.

mod faults;
mod fingerprint;
mod grammar;
mod losses;
mod manifest;
mod reservations;

pub use faults::{is_blocked_by, mends};
pub use losses::losses;
pub use manifest::Options;

use crate::base::source::FileId;
use crate::base::text::with_lf;
use crate::check::Verdict;
use crate::model::reservations::FILE_NAME as XML_FILE;
use fingerprint::fingerprint;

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
