//! The one way to load and check a registry, and the proof that it passed.

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;

use super::phases;
use crate::base::error::Result;
use crate::base::source::Sources;
use crate::diagnostic::{Finding, has_errors};
use crate::disk::{self, Location};
use crate::model::grammar::Grammar;
use crate::model::input::Input;
use crate::model::registry::{self, ReadFaults, Registry};

/// A registry as far as it could be read, and all that is wrong with it.
pub struct Verdict {
    /// Behind an `Arc`, so that nobody can change it once it is judged.
    registry: Arc<Registry>,
    faults: ReadFaults,
    findings: Vec<Finding>,
}

/// A registry with no errors. Templates see nothing else.
pub struct Checked<'a> {
    registry: &'a Registry,
    /// One for each edition, in the order of `editions`.
    core_versions: Vec<CoreVersion>,
}

/// The numbers that a core grammar must state.
#[derive(Clone, Copy)]
pub struct CoreVersion {
    pub magic_number: u32,
    pub major: u32,
    pub minor: u32,
    pub revision: u32,
}

/// `overlays` come after those that the manifest names. The files are added to `sources`.
pub fn load(location: &Location, overlays: &[PathBuf], sources: &mut Sources) -> Result<Verdict> {
    let input = disk::load(location, overlays, sources)?;
    Ok(check(sources, &input))
}

/// For files that are in memory already, as they are after an edit.
pub fn check(sources: &Sources, input: &Input) -> Verdict {
    let (registry, faults) = registry::link(sources, input);
    let findings = phases::run(&registry, &faults, false);
    Verdict {
        registry: registry.into(),
        faults,
        findings,
    }
}

impl Verdict {
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    pub fn has_errors(&self) -> bool {
        has_errors(&self.findings)
    }

    /// Makes a warning of each error that still allows sound outputs. The rules run again, since
    /// such an error may have kept a worse one from being reported.
    pub fn lenient(self) -> Self {
        Self {
            findings: phases::run(&self.registry, &self.faults, true),
            ..self
        }
    }

    /// `None` if there is an error.
    pub fn checked(&self) -> Option<Checked<'_>> {
        if self.has_errors() {
            return None;
        }
        let editions = self.registry.editions.iter();
        let cores = editions.map(|edition| &edition.core().merged);
        Some(Checked {
            core_versions: cores.map(CoreVersion::of).collect::<Option<_>>()?,
            registry: &self.registry,
        })
    }
}

impl Checked<'_> {
    /// `edition` is an index into `editions`.
    pub fn core_version(&self, edition: usize) -> CoreVersion {
        self.core_versions[edition]
    }
}

impl Deref for Checked<'_> {
    type Target = Registry;
    fn deref(&self) -> &Registry {
        self.registry
    }
}

impl CoreVersion {
    fn of(core: &Grammar) -> Option<Self> {
        Some(Self {
            magic_number: core.magic_number?.value,
            major: core.major_version?.value,
            minor: core.minor_version?.value,
            revision: core.revision?.value,
        })
    }
}

#[cfg(feature = "cli")]
impl Verdict {
    pub fn shared_registry(&self) -> Arc<Registry> {
        self.registry.clone()
    }

    /// The faults, even waived ones, that mean that a part of a file is missing from the registry.
    pub fn omissions(&self) -> &[Finding] {
        &self.faults.omissions
    }

    /// The errors that mean that a part of a file is missing from the registry.
    pub fn unread(&self) -> Vec<Finding> {
        let omitted = foldhash::HashSet::from_iter(self.omissions().iter().map(|it| it.span));
        self.errors_that(|error| omitted.contains(&error.span))
    }

    fn errors_that(&self, is_wanted: impl Fn(&Finding) -> bool) -> Vec<Finding> {
        let errors = self.findings.iter().filter(|finding| finding.is_error());
        errors.filter(|error| is_wanted(error)).cloned().collect()
    }

    /// The errors that keep this side or the old one from being compared in full.
    pub fn uncomparable_with(&self, old: &Self) -> Vec<Finding> {
        // Two entries with one number would be compared as one. On the old side that may pass, as
        // the change may be the one that mends it.
        let clashes = self.errors_that(Finding::joins_two_entries);
        [old.unread(), self.unread(), clashes].concat()
    }

    /// The errors that mean that a whole file is missing from the registry.
    pub fn unread_files(&self) -> Vec<Finding> {
        let mut errors = self.unread();
        errors.retain(|Finding { rule, span, .. }| {
            let before = &self.registry.sources[span.file].text[..span.start as usize];
            crate::diagnostic::catalogue::loses_file(rule) || before.trim_start().is_empty()
        });
        errors
    }
}
