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
use crate::model::registry::{self, Losses, Registry};

/// A registry as far as it could be read, and all that is wrong with it.
pub struct Verdict {
    /// Shared, so that nobody can change it once it is judged.
    registry: Arc<Registry>,
    losses: Losses,
    findings: Vec<Finding>,
}

/// A registry with no errors. Templates see nothing else.
pub struct Checked<'a> {
    registry: &'a Registry,
    /// For each edition.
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
    let (registry, losses) = registry::link(sources, input);
    let findings = phases::run(&registry, &losses, false);
    Verdict {
        registry: registry.into(),
        losses,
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
            findings: phases::run(&self.registry, &self.losses, true),
            ..self
        }
    }

    /// `None` if there is an error.
    pub fn checked(&self) -> Option<Checked<'_>> {
        if self.has_errors() {
            return None;
        }
        let cores = self
            .registry
            .editions
            .iter()
            .map(|edition| &edition.core().merged);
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

    /// The faults for which something in the files is not in the registry, even waived ones.
    pub fn omissions(&self) -> &[Finding] {
        &self.losses.omissions
    }

    /// The errors for which something in the files is not in the registry.
    pub fn unread(&self) -> Vec<Finding> {
        let lost: foldhash::HashSet<_> = self
            .omissions()
            .iter()
            .map(|finding| finding.span)
            .collect();
        let errors = self.findings.iter().filter(|finding| finding.is_error());
        errors
            .filter(|error| lost.contains(&error.span))
            .cloned()
            .collect()
    }

    /// The errors that keep this side or the old one from being compared in full.
    pub fn uncomparable_with(&self, old: &Self) -> Vec<Finding> {
        // Two entries with one number would read as one. On the old side, that is being mended.
        let clashes = self
            .findings
            .iter()
            .filter(|finding| finding.is_error() && finding.joins_two_entries());
        [old.unread(), self.unread(), clashes.cloned().collect()].concat()
    }

    /// The errors for which a whole file is not in the registry.
    pub fn unread_files(&self) -> Vec<Finding> {
        let is_at_top = |span: crate::base::source::Span| {
            self.registry.sources[span.file].text[..span.start as usize]
                .trim_start()
                .is_empty()
        };
        let mut errors = self.unread();
        errors.retain(|error| {
            crate::diagnostic::catalogue::loses_file(error.rule) || is_at_top(error.span)
        });
        errors
    }
}
