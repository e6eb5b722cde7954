//! Every output with its text, made in memory before anything is written.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Targets;
use super::render::Renderer;
use super::target::{Each, Output, Target};
use crate::base::parallel;
use crate::base::source::FileId;
use crate::base::text::{clip, join, with_lf};
use crate::check::Checked;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::INVALID_MANIFEST;
use crate::disk::ledger::is_output_path;
use crate::generate::view::{self, UnitId};
use crate::model::manifest::is_kept;
use crate::model::manifest::words::{CrateName, CrateVersion};
use crate::model::naming::rust;
use crate::model::registry::Registry;
use crate::model::registry::overlay_text::grammar_text;
use crate::model::reservations::write::with_overlays;

/// The options of a run, with the manifest's defaults filled in.
pub struct Request {
    pub out: PathBuf,
    pub targets: Vec<String>,
    /// Whether the user named the targets, so that all others are left alone.
    pub is_partial: bool,
    /// Output files and folders that the project keeps by hand.
    pub kept: Vec<String>,
    /// If `out` is an adopted tree: the paths of the `on_request` outputs that it wants.
    pub requested: Option<Vec<String>>,
    pub crate_name: Option<CrateName>,
    pub crate_version: Option<CrateVersion>,
}

pub struct Plan {
    pub files: Vec<PlannedFile>,
    /// The outputs that this run does not write. They have no text.
    pub others: Vec<PlannedFile>,
    pub request: Request,
}

/// One output of a target.json, made for one grammar.
pub struct PlannedFile {
    pub path: String,
    pub target: String,
    pub text: String,
    /// The file of the registry that this is a copy of.
    pub source: Option<FileId>,
    pub output: Output,
    template: Option<String>,
    unit_id: UnitId,
}

impl Plan {
    /// The error is about a template or a target.json.
    pub(super) fn new(
        registry: &Checked,
        targets: &Targets,
        request: Request,
    ) -> Result<Self, Finding> {
        let is_asked_for = |file: &PlannedFile| match &request.requested {
            Some(paths) if file.output.on_request => paths.contains(&file.path),
            _ => true,
        };
        let all = outputs(registry, targets)?.into_iter();
        let (asked_for, unasked): (Vec<_>, Vec<_>) = all.partition(is_asked_for);
        let shared = shared_context(registry, &request, &asked_for);
        let (mut files, mut others): (Vec<_>, Vec<_>) = asked_for.into_iter().partition(|file| {
            request.targets.contains(&file.target) && !is_kept(&request.kept, &file.path)
        });
        others.extend(unasked);

        let mut by_template: BTreeMap<&str, Vec<UnitId>> = BTreeMap::new();
        for file in &files {
            if let Some(template) = &file.template {
                by_template.entry(template).or_default().push(file.unit_id);
            }
        }
        let units_that_read = |variable: &str| {
            let jobs = by_template.iter();
            let readers = jobs.filter(|(template, _)| targets.may_read(template, variable));
            readers
                .flat_map(|(_, unit_ids)| unit_ids)
                .copied()
                .collect()
        };
        let unit_ids = by_template.values().flatten().copied().collect();
        let (renderer, contexts) = parallel::join(
            || Renderer::new(targets.sources, targets.files),
            || view::contexts(registry, unit_ids, units_that_read, shared),
        );
        let renderer = renderer?;
        let texts = parallel::map(&files, |file| match &file.template {
            Some(name) => renderer.render(name, &contexts[&file.unit_id], file.output.span),
            None => Ok(copy(registry, file)),
        });
        for (file, text) in files.iter_mut().zip(texts) {
            file.text = text?;
        }
        Ok(Self {
            files,
            others,
            request,
        })
    }

    /// The headers that an adopted tree has, and that it neither generates nor keeps by hand, each
    /// with a message. Nothing keeps such a file up to date. The licence and the build files are
    /// the owner's without being named.
    #[cfg(feature = "cli")]
    pub fn unowned(&self) -> Vec<(&String, String)> {
        let request = &self.request;
        let is_unowned = |file: &&PlannedFile| {
            request.requested.is_some()
                && !request.is_partial
                && file.template.is_some()
                && file.path.starts_with("include/")
                && !is_kept(&request.kept, &file.path)
                && crate::disk::exists(&request.out.join(&file.path))
        };
        let mut unowned = Vec::new();
        for file @ PlannedFile { path, .. } in self.others.iter().filter(is_unowned) {
            let (item, key) = match file.output.on_request {
                true => (path, "also"),
                false => (&file.target, "targets"),
            };
            let message = format!(
                "nobody owns {path}; add \"{item}\" to `generate.{key}` and run `spvreg generate --force`, or name the file in `generate.keep`"
            );
            unowned.push((path, message));
        }
        unowned
    }
}

/// The variables that are the same for every template.
fn shared_context(registry: &Registry, request: &Request, files: &[PlannedFile]) -> tera::Context {
    let version = request.crate_version.as_deref();
    let package = view::Package {
        name: request.crate_name.as_deref().unwrap_or("spvreg-tables"),
        version: version.map_or_else(|| crate_version(registry), str::to_owned),
    };
    let files = files.iter().map(|file| view::File {
        path: &file.path,
        target: &file.target,
        of_set: file.unit_id.unit > 0,
    });
    let mut shared = tera::Context::new();
    shared.insert("package", &package);
    shared.insert("files", &Vec::from_iter(files));
    shared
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
fn outputs(registry: &Registry, targets: &Targets) -> Result<Vec<PlannedFile>, Finding> {
    let mut files = Vec::new();
    for (&target, Target { outputs, .. }) in &targets.by_name {
        for output in outputs {
            let is_a_copy = matches!(output.each, Each::GrammarFile | Each::ReservationsFile);
            if output.template.is_none() && !is_a_copy {
                let message = format!("the output `{}` has no `template`", clip(&output.path));
                return Err(INVALID_MANIFEST.at(output.span, message));
            }
            for unit_id in unit_ids(registry, output.each) {
                let expand = |pattern: &String| expand(pattern, registry, unit_id);
                let source = match (&output.template, output.each) {
                    (Some(_), _) => None,
                    (None, Each::ReservationsFile) => registry.input.base.reservations,
                    (None, _) => Some(unit_id.within(registry).1.merged.span.file),
                };
                let template = output.template.as_ref().map(expand);
                files.push(PlannedFile {
                    path: expand(&output.path),
                    target: target.to_owned(),
                    text: String::new(),
                    source,
                    output: output.clone(),
                    template: template.map(|name| format!("{target}/{name}")),
                    unit_id,
                });
            }
        }
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
    check_paths(&files)?;
    Ok(files)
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
        .replace("{style}", &set.style.to_string())
}

fn check_paths(files: &[PlannedFile]) -> Result<(), Finding> {
    let mut taken = foldhash::HashMap::default();
    for file in files {
        let fault = |message| INVALID_MANIFEST.at(file.output.span, message);
        if !is_output_path(&file.path) {
            let path = clip(&file.path);
            let message =
                format!("the output path `{path}` is not a plain path inside the output folder");
            return Err(fault(message).help("use a relative path of letters, digits and . _ - + /, without `..`, and only the placeholders that `each` gives"));
        }
        // Some file systems do not tell case apart.
        let path = file.path.to_lowercase();
        let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        if let Some(&other) = folders.chain([&*path]).find_map(|part| taken.get(part)) {
            let finding = fault(format!("the output `{path}` is in the way of another"));
            return Err(finding.related(other, "the other output"));
        }
        taken.insert(path, file.output.span);
    }
    Ok(())
}

/// The text of a file of the registry, with the overlays laid in.
fn copy(registry: &Registry, file: &PlannedFile) -> String {
    let ((edition, unit), sources) = (file.unit_id.within(registry), &registry.sources);
    let text = match file
        .source
        .filter(|_| file.output.each == Each::ReservationsFile)
    {
        Some(xml) if registry.input.overlays.is_empty() => Cow::from(&sources[xml].text),
        Some(xml) => with_overlays(&sources[xml], &registry.reservations).into(),
        None => grammar_text(sources, unit, edition.core().files[0].lists_aliases()),
    };
    with_lf(&text).into_owned()
}
