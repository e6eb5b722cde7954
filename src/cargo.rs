//! spvreg in a build script.

use std::path::{Path, PathBuf};
use std::{env, fmt};

use crate::base::error::{Result, bail};
use crate::base::paths::Slashed;
use crate::base::source::Sources;
use crate::base::text::{is_plain, join, printable};
use crate::check;
use crate::diagnostic::{Finding, report};
use crate::diff::lock;
use crate::disk::{self, Location, Transaction};
use crate::generate::{self, Options, Survey};
use crate::model::input::Origin;
use crate::model::registry::Registry;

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
            instructions.say("error", error);
        }
        instructions
    }

    fn generate(&self, cargo: &mut CargoInstructions) -> Result<()> {
        let Some(out_dir) = env::var_os("OUT_DIR").map(PathBuf::from) else {
            bail!("OUT_DIR is not set; call spvreg::Build from a build script");
        };
        let out = out_dir.join("spvreg");
        let location = Location::named(&self.registry)?;
        let mut sources = Sources::default();
        let mut verdict = check::load(&location, &self.overlays, &mut sources)?;
        if self.is_lenient {
            verdict = verdict.lenient();
        }
        let options = Options {
            out: out.clone(),
            targets: vec!["rust".into()],
            ..Options::default()
        };
        let (plan, findings) = generate::plan(&verdict, &options, &mut sources)?;
        let defaults = &verdict.registry().input.defaults;
        // Folders are watched too, since a new file in one may be an input.
        let root = (location.origin != Origin::Builtin).then_some(&location.root);
        let watched = root
            .into_iter()
            .chain(&defaults.overlays)
            .chain(&defaults.templates)
            .chain(&self.overlays);
        for path in watched.chain(sources.paths()) {
            cargo.say("rerun-if-changed", path.display());
        }
        cargo.report(&sources, &[verdict.findings(), &findings].concat());
        if verdict.has_errors() && location.origin == Origin::Khronos && !self.is_lenient {
            let hint = "`Build::lenient` lets through the errors that still allow sound tables";
            cargo.say("warning", hint);
        }
        let Some(plan) = plan else { return Ok(()) };
        if let Some(lock) = self.find_lock(&location, &out_dir, cargo)? {
            self.guard(&lock, verdict.registry(), &mut sources, cargo)?;
        }
        let tables = out.join("rust/src/embedded.rs");
        cargo.say("rustc-env", format!("SPVREG_TABLES={}", tables.display()));
        let transaction = Transaction::begin(&out, false)?;
        Survey::new(&plan, &sources)?.apply(transaction)
    }

    /// The lock file that `spvreg lock --check` would find from the crate's folder, or else one
    /// beside the registry. Cargo is told to run the script again if any of them comes or goes.
    fn find_lock(
        &self,
        location: &Location,
        out_dir: &Path,
        cargo: &mut CargoInstructions,
    ) -> Result<Option<PathBuf>> {
        let (project, name) = (location.project_folder(), lock::FILE_NAME);
        let nearest = disk::find_upward(name, &project).unwrap_or(name.into());
        let places = [
            name.into(),
            nearest,
            project.join(name),
            self.registry.with_file_name(name),
        ];
        // Cargo builds anew every time if a watched file is missing, but skips a dangling link.
        // Windows lets few users make links.
        if cfg!(unix) {
            let links = out_dir.join("spvreg-locks");
            #[cfg(unix)]
            disk::link_to_each(&links, &places)?;
            cargo.say("rerun-if-changed", links.display());
        }
        Ok(places.into_iter().find(|path| disk::exists(path)))
    }

    /// Fails if the registry differs from the lock file.
    fn guard(
        &self,
        path: &Path,
        registry: &Registry,
        sources: &mut Sources,
        cargo: &mut CargoInstructions,
    ) -> Result<()> {
        cargo.say("rerun-if-changed", path.display());
        let file = disk::read_source(path, sources)?;
        let comparison = match lock::compare(&sources[file], registry) {
            Ok(comparison) => comparison,
            Err(finding) => {
                cargo.report(sources, &[finding]);
                bail!("cannot compare the registry with {}", path.slashed());
            }
        };
        cargo.report(sources, &comparison.changes);
        let (command, path) = (self.lock_command(path), path.slashed());
        if !comparison.matches {
            bail!(
                "the registry differs from {path}; to accept that, run {command} in this crate's folder"
            );
        } else if !comparison.not_compared.is_empty() {
            let parts = comparison.not_compared.join(", ");
            cargo.say(
                "warning",
                format!("{path} is too old to guard {parts}; {command} adds them"),
            );
        }
        Ok(())
    }

    fn lock_command(&self, lock: &Path) -> String {
        let overlays = self.overlays.iter().map(|it| ("overlay", it.as_path()));
        let options = [("file", lock), ("registry", &self.registry)]
            .into_iter()
            .chain(overlays);
        let options = options.map(|(option, path)| match path.slashed() {
            path if is_plain(&path, "._-/") => format!("--{option} {path}"),
            path => format!("--{option} \"{path}\""),
        });
        let lenient = if self.is_lenient { " --lenient" } else { "" };
        format!("`spvreg lock {}{lenient}`", join(options, " "))
    }
}

impl CargoInstructions {
    fn say(&mut self, key: &'static str, value: impl ToString) {
        self.0.push((key, value.to_string()));
    }

    fn report(&mut self, sources: &Sources, findings: &[Finding]) {
        self.0
            .extend(report::known_faults(findings).map(|line| ("warning", line)));
        for finding in
            report::within_limit(findings.iter().filter(|finding| !finding.detail.is_known))
        {
            let (place, rule) = (report::place(sources, finding.span), finding.rule.name);
            let mut text = format!("{place}: {} [{rule}]", finding.message);
            text.extend(finding.detail.help.iter().map(|help| format!("; {help}")));
            let key = if finding.is_error() {
                "error"
            } else {
                "warning"
            };
            self.say(key, text);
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
