//! Every output with its text, made in memory before anything is written.

use std::borrow::Cow;
use std::path::PathBuf;

use foldhash::HashSet;

use super::Targets;
use super::render::{Job, Renderer};
use super::target::{Each, Output};
use crate::base::parallel;
use crate::base::source::{FileId, Span};
use crate::base::text::{clip, join, with_lf};
use crate::check::Checked;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::INVALID_MANIFEST;
use crate::disk::ledger::is_output_path;
use crate::generate::view::{self, UnitId};
use crate::model::manifest::is_kept;
use crate::model::manifest::words::{CrateName, CrateVersion};
use crate::model::naming::rust;
use crate::model::registry::{Registry, overlay_text};
use crate::model::reservations;

pub struct Request {
    pub out: PathBuf,
    pub targets: Vec<String>,
    /// Whether the user named the targets, so that all others are left alone.
    pub is_partial: bool,
    /// Output files and folders that the project keeps by hand.
    pub kept: Vec<String>,
    /// For the output folder of an adopted tree: which of the outputs on request it asks for.
    pub requested: Option<Vec<String>>,
    pub crate_name: Option<CrateName>,
    pub crate_version: Option<CrateVersion>,
}

pub struct Plan {
    pub files: Vec<PlannedFile>,
    /// The paths of the outputs that are not requested.
    pub other_paths: HashSet<String>,
    /// For each file that an adopted tree has, and neither asks for nor keeps by hand: its path and
    /// what to do. Nothing keeps such a file true, as after a merge.
    #[cfg(feature = "cli")]
    pub unowned: Vec<(String, String)>,
    pub request: Request,
}

pub struct PlannedFile {
    pub path: String,
    pub target: String,
    pub text: String,
    /// The file of the registry that this is a copy of.
    pub source: Option<FileId>,
    pub(super) yields: bool,
    #[cfg(feature = "cli")]
    pub is_on_request: bool,
}

/// An output whose path is known.
struct Slot<'a> {
    path: String,
    target: &'a str,
    template: Option<String>,
    output: &'a Output,
    unit_id: UnitId,
}

impl Plan {
    /// A finding is about a template or a target.json.
    pub(super) fn new(
        registry: &Checked,
        targets: &Targets,
        request: Request,
    ) -> Result<Self, Finding> {
        let is_asked_for = |slot: &Slot| {
            !slot.output.on_request
                || request
                    .requested
                    .as_ref()
                    .is_none_or(|paths| paths.contains(&slot.path))
        };
        let (slots, unasked): (Vec<Slot>, Vec<Slot>) = slots(registry, targets)?
            .into_iter()
            .partition(is_asked_for);
        let (wanted, others): (Vec<&Slot>, Vec<&Slot>) = slots.iter().partition(|slot| {
            request.targets.iter().any(|it| it == slot.target)
                && !is_kept(&request.kept, &slot.path)
        });
        let package = view::Package {
            name: request.crate_name.as_deref().unwrap_or("spvreg-tables"),
            version: request
                .crate_version
                .as_deref()
                .map_or_else(|| crate_version(registry), str::to_owned),
        };
        let all_files = slots.iter().map(|slot| view::File {
            path: &slot.path,
            target: slot.target,
            of_set: slot.unit_id.unit > 0,
        });
        let mut shared = tera::Context::new();
        shared.insert("package", &package);
        shared.insert("files", &Vec::from_iter(all_files));
        let jobs = Vec::from_iter(wanted.iter().filter_map(|slot| {
            Some(Job {
                template: slot.template.as_ref()?,
                unit_id: slot.unit_id,
                listed_at: slot.output.span,
            })
        }));

        let units_that_read = |variable: &str| {
            let jobs = jobs
                .iter()
                .filter(|job| targets.may_read(job.template, variable));
            jobs.map(|job| job.unit_id).collect()
        };
        let unit_ids = jobs.iter().map(|job| job.unit_id).collect();
        let (renderer, contexts) = parallel::join(
            || Renderer::new(targets.sources, targets.files),
            || view::contexts(registry, unit_ids, units_that_read, shared),
        );
        let mut rendered = renderer?.render(&contexts, &jobs)?.into_iter();
        let files = wanted.into_iter().map(|slot| PlannedFile {
            path: slot.path.clone(),
            target: slot.target.to_owned(),
            source: source_of(registry, slot),
            yields: slot.output.yields,
            #[cfg(feature = "cli")]
            is_on_request: slot.output.on_request,
            text: match slot.template {
                Some(_) => rendered.next().expect("each template was a job"),
                None => copy(registry, slot),
            },
        });
        Ok(Self {
            files: files.collect(),
            #[cfg(feature = "cli")]
            unowned: others
                .iter()
                .copied()
                .chain(&unasked)
                .filter_map(|slot| unowned(slot, &request))
                .collect(),
            other_paths: others
                .into_iter()
                .chain(&unasked)
                .map(|slot| slot.path.clone())
                .collect(),

            request,
        })
    }
}

/// The licence and the build files of an adopted tree are its owner's without a word.
#[cfg(feature = "cli")]
fn unowned(slot: &Slot, request: &Request) -> Option<(String, String)> {
    let path = &slot.path;
    let is_unowned = request.requested.is_some()
        && !request.is_partial
        && slot.template.is_some()
        && path.starts_with("include/")
        && !is_kept(&request.kept, path)
        && crate::disk::exists(&request.out.join(path));
    let (item, key) = match slot.output.on_request {
        true => (path.as_str(), "also"),
        false => (slot.target, "targets"),
    };
    let message = format!(
        "nobody owns {path}; add \"{item}\" to `generate.{key}` and run `spvreg generate --force`, or name the file in `generate.keep`"
    );
    is_unowned.then(|| (path.clone(), message))
}

/// Core's version, which many releases share, with the release as build metadata.
fn crate_version(registry: &Registry) -> String {
    let version = registry.current().core().merged.full_version();
    let Some(release) = registry.manifest.named_release() else {
        return version;
    };
    let parts = release.split('.').filter(|part| !part.is_empty());
    format!("{version}+{}", join(parts, ".").replace(['_', '+'], "-"))
}

/// The outputs of all targets, so that build files can list those that are not being written.
fn slots<'a>(registry: &Registry, targets: &'a Targets) -> Result<Vec<Slot<'a>>, Finding> {
    let mut slots = Vec::new();
    for (&target, output) in targets
        .by_name
        .iter()
        .flat_map(|(name, target)| target.outputs.iter().map(move |output| (name, output)))
    {
        if output.template.is_none()
            && !matches!(output.each, Each::GrammarFile | Each::ReservationsFile)
        {
            return Err(INVALID_MANIFEST.at(
                output.span,
                format!("the output `{}` has no `template`", clip(&output.path)),
            ));
        }
        for unit_id in unit_ids(registry, output.each) {
            let template = output
                .template
                .as_ref()
                .map(|template| format!("{target}/{}", expand(template, registry, unit_id)));
            slots.push(Slot {
                path: expand(&output.path, registry, unit_id),
                target,
                template,
                output,
                unit_id,
            });
        }
    }
    slots.sort_by(|a, b| a.path.cmp(&b.path));
    check_paths(
        slots
            .iter()
            .map(|slot| (slot.path.as_str(), slot.output.span))
            .collect(),
    )?;
    Ok(slots)
}

fn unit_ids(registry: &Registry, each: Each) -> Vec<UnitId> {
    let is_wanted = |&UnitId { edition, unit }: &UnitId| match each {
        Each::Registry => edition == 0 && unit == 0,
        Each::ReservationsFile => {
            edition == 0 && unit == 0 && registry.input.base.reservations.is_some()
        }
        Each::Edition => unit == 0,
        Each::Set => edition == 0 && unit > 0,
        Each::EditionSet => unit > 0,
        Each::GrammarFile => true,
    };
    UnitId::all(registry).filter(is_wanted).collect()
}

fn expand(pattern: &str, registry: &Registry, unit_id: UnitId) -> String {
    let (edition, unit) = unit_id.within(registry);
    let text = pattern
        .replace("{edition}", &edition.name)
        .replace("{grammar}", &unit.file_name());
    let Some(set) = unit.set() else { return text };
    let text = text
        .replace("{set}", &set.name)
        .replace("{header}", &set.header)
        .replace("{prefix}", &set.prefix);
    text.replace("{module}", &rust::module(&set.name))
        .replace("{style}", set.style.name())
}

fn check_paths(paths: Vec<(&str, Span)>) -> Result<(), Finding> {
    // Some file systems do not tell case apart.
    let mut taken = foldhash::HashMap::default();
    for (path, span) in paths {
        if !is_output_path(path) {
            let finding = INVALID_MANIFEST.at(
                span,
                format!(
                    "the output path `{}` is not a plain path inside the output folder",
                    clip(path)
                ),
            );
            return Err(finding.help("use a relative path of letters, digits and . _ - + /, without `..`, and only the placeholders that `each` gives"));
        }
        let path = path.to_lowercase();
        let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        if let Some(&other) = folders
            .chain([path.as_str()])
            .find_map(|part| taken.get(part))
        {
            return Err(INVALID_MANIFEST
                .at(
                    span,
                    format!("the output `{path}` is in the way of another"),
                )
                .related(other, "the other output"));
        }
        taken.insert(path, span);
    }
    Ok(())
}

fn source_of(registry: &Registry, slot: &Slot) -> Option<FileId> {
    match (&slot.template, slot.output.each) {
        (Some(_), _) => None,
        (None, Each::ReservationsFile) => registry.input.base.reservations,
        (None, _) => Some(slot.unit_id.within(registry).1.merged.span.file),
    }
}

fn copy(registry: &Registry, slot: &Slot) -> String {
    let (edition, unit) = slot.unit_id.within(registry);
    let reservations_file = match slot.output.each {
        Each::ReservationsFile => registry.input.base.reservations,
        _ => None,
    };
    let text = match reservations_file {
        Some(file) if registry.input.overlays.is_empty() => Cow::from(&registry.sources[file].text),
        Some(file) => {
            reservations::write::with_overlays(&registry.sources[file], &registry.reservations)
                .into()
        }
        None => overlay_text::grammar_text(
            &registry.sources,
            unit,
            edition.core().files[0].lists_aliases(),
        ),
    };
    with_lf(&text).into_owned()
}
