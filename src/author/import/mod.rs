//! `spvreg import`: any Khronos tree as the files of our registry.

mod faults;
mod fingerprint;
mod grammar;
mod guesses;
mod losses;
mod manifest;
mod reservations;

pub use faults::{is_blocked_by, mends};
pub use guesses::guesses;
pub use losses::losses;
pub use manifest::Options;

use crate::base::source::FileId;
use crate::base::text::with_lf;
use crate::check::{self, Verdict};
use crate::model::input::{GrammarFile, Input, Layer, Origin};
use crate::model::manifest::{FILE_NAME as MANIFEST_FILE, PARTS_FOLDER};
use crate::model::registry::Registry;
use crate::model::reservations::FILE_NAME as XML_FILE;
use fingerprint::fingerprint;

pub struct Imported {
    /// Paths within the registry, and their text. Each core grammar comes before the files that need it.
    pub files: Vec<(String, String)>,
    /// The verdict on the registry that the files make.
    pub verdict: Verdict,
    /// The waivers that an earlier import wrote and that are no longer needed, in words.
    pub dropped_waivers: Vec<String>,
}

pub fn import(verdict: &Verdict, options: &Options) -> Imported {
    let mut files = files(verdict, options);
    let result = check_files(&files, verdict.registry());
    let (text, dropped_waivers) = manifest::without_own_stale_waivers(&result);
    *files.last_mut().expect("there is a manifest") = (MANIFEST_FILE.to_owned(), text);
    // The source's manifest is taken only where there is none yet, and its parts go with it.
    let source = verdict.registry();
    for &part in source
        .input
        .base
        .manifest_parts
        .iter()
        .filter(|_| options.manifest.is_none())
    {
        let part = &source.sources[part];
        let name = part.name.rsplit('/').next().unwrap_or_default();
        files.push((format!("{PARTS_FOLDER}/{name}"), part.text.to_string()));
    }
    Imported {
        files,
        verdict: result,
        dropped_waivers,
    }
}

/// `files` has a grammar for each unit of `source`, perhaps spir-v.xml, and then the manifest.
fn check_files(files: &[(String, String)], source: &Registry) -> Verdict {
    let mut sources = source.sources.clone();
    let add =
        |(name, text): &(String, String)| sources.add(name.clone(), None, text.clone().into());
    let mut ids: Vec<FileId> = files.iter().map(add).collect();
    let manifest = ids.pop();
    let units = source.units().zip(&ids);
    let grammars = units.map(|((edition, unit), &file)| GrammarFile {
        edition: edition.name.clone(),
        of: unit.scope.of.clone(),
        file,
    });
    let grammars: Vec<GrammarFile> = grammars.collect();
    let parts = source
        .input
        .layers()
        .flat_map(|layer| &layer.manifest_parts);
    let base = Layer {
        manifest,
        manifest_parts: parts.copied().collect(),
        reservations: ids.get(grammars.len()).copied(),
        grammars,
        ..Layer::default()
    };
    let input = Input {
        origin: Origin::Own,
        base,
        overlays: Vec::new(),
        kept: Default::default(),
        ..source.input.clone()
    };
    check::check(&sources, &input)
}

fn files(verdict: &Verdict, options: &Options) -> Vec<(String, String)> {
    let source = verdict.registry();
    // Bringing such a file into the current dialect would drop a record, or join two.
    let findings = verdict.findings().iter();
    let joins = findings.filter(|finding| finding.joins_two_entries());
    let fragile = Vec::from_iter(joins.chain(verdict.omissions()).map(|it| it.span.file));
    let mut files = Vec::new();
    for (edition, unit) in source.units() {
        let keeps_dialect = edition.is_frozen() || fragile.contains(&unit.merged.span.file);
        let text = grammar::text(&source.sources, unit, keeps_dialect, options.keep_prose);
        files.push((format!("{}/{}", edition.name, unit.file_name()), text));
    }
    if let Some(file) = source.input.base.reservations {
        let xml = &source.sources[file];
        let stripped = reservations::without_prose(xml).filter(|_| !options.keep_prose);
        let text = with_lf(stripped.as_deref().unwrap_or(&xml.text));
        files.push((XML_FILE.to_owned(), text.into_owned()));
    }
    let imported = fingerprint(files.iter().map(|(_, text)| text.as_str()));
    let manifest = manifest::text(verdict, imported, options);
    files.push((MANIFEST_FILE.to_owned(), manifest));
    files
}
