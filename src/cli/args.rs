//! The flags that several commands share. The doc comments here are `--help` text.

use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::{Console, Format, Outcome};
use crate::base::error::{Result, bail};
use crate::base::paths::Slashed;
use crate::base::source::Sources;
use crate::check::{self, Verdict};
use crate::disk::{self, Location};
use crate::model::input::Origin;
use crate::model::manifest;
use crate::model::manifest::Manifest;
use crate::model::registry::Registry;

#[derive(Args)]
pub struct Input {
    /// A registry, a Khronos tree or `builtin` [default: the nearest registry/ or include/spirv/]
    #[arg(long, value_name = "DIR")]
    pub registry: Option<PathBuf>,
    /// Private grammar fragments to lay over the registry (repeatable)
    #[arg(long = "overlay", value_name = "DIR")]
    pub overlays: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Leniency {
    /// Make a warning of each error that still allows sound outputs
    #[arg(long)]
    lenient: bool,
}

impl Leniency {
    pub fn apply(&self, verdict: Verdict) -> Verdict {
        if self.lenient {
            verdict.lenient()
        } else {
            verdict
        }
    }

    /// What to add to a refusal. Nobody can mend a tree that Khronos has published.
    pub fn advice(&self, origin: Origin) -> &'static str {
        if origin == Origin::Khronos && !self.lenient {
            "; --lenient lets through each error that still allows sound outputs"
        } else {
            ""
        }
    }
}

pub fn formats(names: &'static [&'static str]) -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(names).try_map(|name| Format::from_str(&name, false))
}

impl Input {
    /// For commands that a CI job relies on, which must never pass on the wrong input.
    pub fn locate(&self, console: &mut Console) -> Result<Location> {
        match self.find(console)? {
            Some(location) => Ok(location),
            None => bail!(
                "there is no registry/ or include/spirv/ here or above; name one with --registry DIR, or use --registry builtin"
            ),
        }
    }

    pub fn locate_or_builtin(&self, console: &mut Console) -> Result<Location> {
        Ok(self.find(console)?.unwrap_or_else(|| {
            console.say(format_args!(
                "no registry found here or above; using the built-in one ({})",
                builtin_release()
            ));
            Location::builtin()
        }))
    }

    /// Loads and checks the registry at `location`, with the overlays that the flags name.
    pub fn load(&self, location: &Location, sources: &mut Sources) -> Result<Verdict> {
        check::load(location, &self.overlays, sources)
    }

    /// For a command that only looks, and so puts up with any error that leaves the files readable.
    pub fn load_for_query(&self, format: Format, console: &mut Console) -> Outcome<Arc<Registry>> {
        let mut sources = Sources::default();
        let verdict = self.load(&self.locate_or_builtin(console)?, &mut sources)?;
        console.refuse_unread(&sources, &verdict.unread_files(), format)?;
        if verdict.has_errors() {
            console.say("note: the registry has errors; `spvreg check` shows them");
        }
        Ok(verdict.shared_registry())
    }

    fn find(&self, console: &mut Console) -> Result<Option<Location>> {
        if let Some(folder) = &self.registry {
            return Location::named(folder).map(Some);
        }
        let found = Location::discover()?;
        if let Some(location) = &found
            && let Some(tree) = location.hidden_tree()?
        {
            console.say(format_args!(
                "warning: {} is read, and {} beside it is not; name one with --registry",
                location.root.slashed(),
                tree.slashed()
            ));
        }
        Ok(found)
    }
}

pub fn builtin_release() -> String {
    let mut sources = Sources::default();
    let file = disk::read_builtin(manifest::FILE_NAME, &mut sources).ok();
    let release = file.and_then(|file| Manifest::read(&sources[file]).ok()?.release);
    release.as_deref().unwrap_or("unknown").to_owned()
}
