//! spvreg in a build script.

use std::path::PathBuf;
use std::{env, fmt};

use crate::base::error::{Result, bail};
use crate::base::source::Sources;
use crate::base::text::printable;
use crate::check;
use crate::diagnostic::{Finding, report};
use crate::disk::{self, Location, Transaction};
use crate::generate::{Plan, Request, Survey, Targets};
use crate::model::input::Origin;

/// Checks a registry and writes its Rust tables into `OUT_DIR`.
///
/// In `build.rs`:
///
/// ```no_run
/// print!("{}", spvreg::Build::new("vendor/spirv").overlay("private").run());
/// ```
///
/// In the crate, which must depend on `bitflags` 2:
///
/// ```text
/// pub mod spirv {
///     include!(env!("SPVREG_TABLES"));
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Build {
    registry: PathBuf,
    overlays: Vec<PathBuf>,
    is_lenient: bool,
}

/// Instructions for cargo: what to watch, and each finding as a warning or an error.
///
/// Print it. An error among the instructions fails the build.
#[derive(Debug)]
#[must_use = "cargo sees these instructions only if the build script prints them"]
pub struct CargoInstructions(Vec<(&'static str, String)>);

impl Build {
    /// `registry` is what `--registry` takes: a registry, a Khronos tree or `builtin`.
    pub fn new(registry: impl Into<PathBuf>) -> Self {
        Self {
            registry: registry.into(),
            overlays: Vec::new(),
            is_lenient: false,
        }
    }

    /// Lays a folder of private grammar fragments over the registry.
    pub fn overlay(mut self, folder: impl Into<PathBuf>) -> Self {
        self.overlays.push(folder.into());
        self
    }

    /// Makes a warning of each error that still allows sound tables, as `--lenient` does.
    pub fn lenient(self) -> Self {
        Self {
            is_lenient: true,
            ..self
        }
    }

    /// Writes the tables, unless the registry has errors.
    pub fn run(self) -> CargoInstructions {
        let mut instructions = CargoInstructions(Vec::new());
        if let Err(error) = self.generate(&mut instructions) {
            instructions.0.push(("error", error.to_string()));
        }
        instructions
    }

    fn generate(&self, cargo: &mut CargoInstructions) -> Result<()> {
        let Some(out) = env::var_os("OUT_DIR").map(|folder| PathBuf::from(folder).join("spvreg"))
        else {
            bail!("OUT_DIR is not set; call spvreg::Build from a build script");
        };
        let location = Location::named(&self.registry)?;
        let mut sources = Sources::default();
        let mut verdict = check::load(&location, &self.overlays, &mut sources)?;
        if self.is_lenient {
            verdict = verdict.lenient();
        }
        let folders = location.folders();
        let watched = folders
            .iter()
            .chain(&verdict.registry().input.defaults.overlays)
            .chain(&self.overlays)
            .chain(sources.paths());
        cargo
            .0
            .extend(watched.map(|path| ("rerun-if-changed", path.display().to_string())));

        let templates = disk::load_templates(None, &mut sources)?;
        cargo.report(&sources, verdict.findings());
        let is_khronos = location.origin == Origin::Khronos && !self.is_lenient;
        let Some(registry) = verdict.into_checked() else {
            if is_khronos {
                cargo.0.push((
                    "warning",
                    "`Build::lenient` lets through the errors that still allow sound tables".into(),
                ));
            }
            return Ok(());
        };
        let request = Request {
            targets: vec!["rust"],
            ..Request::default()
        };
        let written = Targets::read(&sources, &templates).and_then(|targets| {
            let plan = Plan::new(&registry, &targets, &request)?;
            Ok(Transaction::begin(&out, false)
                .and_then(|transaction| Survey::new(&plan, &out, &sources)?.apply(transaction)))
        });
        cargo.0.push((
            "rustc-env",
            format!(
                "SPVREG_TABLES={}",
                out.join("rust/src/embedded.rs").display()
            ),
        ));
        written.unwrap_or_else(|finding| {
            cargo.report(&sources, &[finding]);
            Ok(())
        })
    }
}

impl CargoInstructions {
    fn report(&mut self, sources: &Sources, findings: &[Finding]) {
        self.0
            .extend(report::known_faults(findings).map(|line| ("warning", line)));
        for finding in
            report::within_limit(findings.iter().filter(|finding| !finding.detail.is_known))
        {
            let help = finding
                .detail
                .help
                .as_ref()
                .map_or(String::new(), |help| format!("; {help}"));
            let text = format!(
                "{}: {} [{}]{help}",
                report::place(sources, finding.span),
                finding.message,
                finding.rule.name
            );
            self.0.push((
                if finding.is_error() {
                    "error"
                } else {
                    "warning"
                },
                text,
            ));
        }
    }
}

impl fmt::Display for CargoInstructions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|(key, value)| writeln!(f, "cargo::{key}={}", printable(value)))
    }
}
