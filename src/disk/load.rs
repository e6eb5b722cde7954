//! Reads the files of a registry, its overlays and the templates into memory.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use super::builtin::Builtin;
use super::store::Store;
use super::{Location, real_path};
use crate::base::error::{Result, bail};
use crate::base::paths::Slashed;
use crate::base::source::{FileId, Sources};
use crate::diagnostic::catalogue::{MISNAMED_FILE, UNUSED_INPUT};
use crate::diagnostic::{GrammarOf, Rule, Scope};
use crate::model::grammar::{Version, is_extension_name};
use crate::model::input::{
    CORE_FILE, CURRENT, Facts, GrammarFile, Input, Kept, Layer, Origin, SetHeaders,
    set_in_file_name,
};
use crate::model::manifest::words::Header;
use crate::model::manifest::{self, Defaults, Manifest};
use crate::model::naming::OWN_HEADERS;
use crate::model::reservations;

/// An overlay is searched as deep as `include/spirv/unified1/`.
const OVERLAY_DEPTH: usize = 3;

/// The files of all targets, by `target/name`.
pub type TemplateFiles = BTreeMap<String, FileId>;

/// `overlays` come after those that the manifest names.
pub fn load(location: &Location, overlays: &[PathBuf], sources: &mut Sources) -> Result<Input> {
    let mut loader = Loader::new(&location.store, sources);
    loader.base(location)?;
    let (facts, base) = (loader.facts(location)?, loader.layer);
    // A broken manifest is reported when the registry is linked.
    let own = base.manifest.filter(|_| location.origin != Origin::Builtin);
    let manifest = own.and_then(|file| Manifest::read(&sources[file]).ok());
    let manifest = manifest.unwrap_or_default();
    let (stated, specs) = (manifest.generate, manifest.specs);
    let is_here = |out: &PathBuf| out.components().all(|part| part == Component::CurDir);
    let is_adopted = location.origin == Origin::Khronos && stated.out.as_ref().is_some_and(is_here);
    let resolve = |path: PathBuf| location.manifest_folder.join(path);
    let defaults = Defaults {
        specs: specs.map(resolve),
        out: stated.out.map(resolve).or(location.default_out()),
        templates: stated.templates.map(resolve),
        overlays: stated.overlays.into_iter().map(resolve).collect(),
        ..stated
    };
    let (mut layers, mut seen) = (Vec::new(), foldhash::HashSet::default());
    let from_manifest = defaults.overlays.iter().map(|it| (&location.store, it));
    let with_store = |folder| Some((location.store_of_overlay(Path::new(folder))?, folder));
    for (store, folder) in from_manifest.chain(overlays.iter().filter_map(with_store)) {
        if seen.insert(real_path(folder)) {
            layers.push(Loader::new(store, sources).overlay(folder)?);
        }
    }
    let mut kept = Kept::default();
    // A revision knows nothing of a folder outside its repository.
    if let Some(out) = &defaults.out
        && !defaults.keep.is_empty()
        && location.knows(out)
    {
        kept = super::kept::load_kept(location, out, &defaults.keep, sources)?;
    }
    Ok(Input {
        kept,
        set_headers: load_set_headers(location, facts, sources)?,
        origin: location.origin,
        is_adopted,
        facts,
        base,
        overlays: layers,
        defaults,
    })
}

/// Reads a file of the built-in registry.
pub fn read_builtin(name: &str, sources: &mut Sources) -> Result<FileId> {
    Store::Builtin(Builtin::Registry).read(Path::new(name), sources)
}

/// Reads no header while the facts know every set.
pub fn load_set_headers(
    location: &Location,
    facts: Facts,
    sources: &mut Sources,
) -> Result<SetHeaders> {
    let (store, mut found) = (&location.store, SetHeaders::default());
    let names = store.list(&location.current)?;
    let is_header = |name: &&String| name.parse::<Header>().is_ok();
    let mut headers = Vec::from_iter(names.iter().filter(is_header));
    headers.retain(|name| !OWN_HEADERS.contains(&name.as_str()));
    if headers.is_empty() {
        return Ok(found);
    }
    let facts = Manifest::read(&sources[facts.file]).unwrap_or_default();
    for set in names.iter().filter_map(|name| set_in_file_name(name)) {
        match facts.set(set) {
            known if known.is_header_stated => headers.retain(|name| **name != known.header),
            _ => found.sets.push(set.to_owned()),
        }
    }
    for name in headers.into_iter().filter(|_| !found.sets.is_empty()) {
        let path = location.current.join(name);
        // It gets no path, because `generate` may replace it.
        let file = sources.add(store.name_of(&path), None, store.bytes(&path)?);
        found.files.push((name.clone(), file));
    }
    Ok(found)
}

/// A file in `folder` replaces the built-in one of the same target and name.
pub fn load_templates(folder: Option<&Path>, sources: &mut Sources) -> Result<TemplateFiles> {
    let mut files = TemplateFiles::new();
    let built_in = Store::Builtin(Builtin::Templates);
    read_templates(&built_in, Path::new(""), &mut files, sources)?;
    if let Some(folder) = folder
        && read_templates(&Store::Disk, folder, &mut files, sources)? == 0
    {
        let folder = folder.slashed();
        bail!("{folder} holds no templates; it needs one folder for each target");
    }
    Ok(files)
}

/// Returns how many of the files are in a target's folder.
fn read_templates(
    store: &Store,
    root: &Path,
    files: &mut TemplateFiles,
    sources: &mut Sources,
) -> Result<usize> {
    let mut count = 0;
    for target in store.list(root)? {
        let folder = root.join(&target);
        // It belongs to no target. It is read only to be reported as unused.
        if target.ends_with(".tera") || target == "target.json" {
            files.insert(target, store.read(&folder, sources)?);
            continue;
        }
        for name in store.list(&folder)? {
            let path = folder.join(&name);
            if !store.is_folder(&path)? {
                files.insert(format!("{target}/{name}"), store.read(&path, sources)?);
                count += 1;
            }
        }
    }
    Ok(count)
}

/// Why a file or folder is not read: the rule, the end of the message, and the help.
type Reason = (&'static Rule, &'static str, &'static str);

static MISNAMED: Reason = (
    &MISNAMED_FILE,
    "is not read, since it is not named as a grammar",
    "rename it to extinst.<set>.grammar.json, or to spir-v.xml",
);
static MISPLACED: Reason = (
    &UNUSED_INPUT,
    "is not read, since no input is looked for there",
    "move it beside the other files of its sort",
);
static EMPTY_OVERLAY: Reason = (
    &UNUSED_INPUT,
    "is an overlay with no grammar, registry.json or spir-v.xml",
    "if it is a submodule, fetch it: without it, `generate` drops its entries",
);

/// Reads one layer: the registry itself, or an overlay.
struct Loader<'a> {
    store: &'a Store,
    sources: &'a mut Sources,
    layer: Layer,
}

impl<'a> Loader<'a> {
    fn new(store: &'a Store, sources: &'a mut Sources) -> Self {
        Self {
            store,
            sources,
            layer: Layer::default(),
        }
    }
    /// A registry's own file of facts replaces the built-in one, so that none is a hidden input.
    fn facts(&mut self, location: &Location) -> Result<Facts> {
        let own = match location.origin {
            Origin::Khronos => None,
            _ => self.optional(&location.root, manifest::FACTS_FILE_NAME)?,
        };
        let file = match own {
            Some(file) => file,
            None => read_builtin(manifest::FACTS_FILE_NAME, self.sources)?,
        };
        let is_own = own.is_some();
        Ok(Facts { file, is_own })
    }

    fn base(&mut self, location: &Location) -> Result<()> {
        let (root, is_flat) = (&location.root, location.root == location.current);
        self.layer.manifest = self.optional(&location.manifest_folder, manifest::FILE_NAME)?;
        let parts = location.manifest_folder.join(manifest::PARTS_FOLDER);
        for name in self.store.list(&parts)? {
            if name.ends_with(".json") {
                self.manifest_part(&parts.join(name))?;
            }
        }
        self.layer.reservations = self.optional(root, reservations::FILE_NAME)?;
        self.edition(&location.current, CURRENT, is_flat)?;
        for name in self.store.list(root)? {
            if matches!(Version::parse(&name), Some(Version::Release(..))) {
                self.edition(&root.join(&name), &name, false)?;
            } else if !is_flat && (is_grammar_name(&name) || is_fragment_name(&name)) {
                self.pass_over(&root.join(&name), MISPLACED);
            }
        }
        Ok(())
    }

    /// `is_root`: the folder is the registry's root too, and so may hold the other inputs.
    fn edition(&mut self, folder: &Path, edition: &str, is_root: bool) -> Result<()> {
        let names = self.store.list(folder)?;
        let needs_core = edition == CURRENT || names.iter().any(|name| is_grammar_name(name));
        if needs_core && !names.iter().any(|name| name == CORE_FILE) {
            let core = self.store.name_of(&folder.join(CORE_FILE));
            bail!("there is no {core}");
        }
        for name in &names {
            let path = folder.join(name);
            if is_grammar_name(name) {
                self.grammar(&path, edition)?;
            } else if looks_like_grammar(name) {
                self.pass_over(&path, MISNAMED);
            } else if !is_root && is_stray(name) {
                self.pass_over(&path, MISPLACED);
            }
        }
        Ok(())
    }

    fn grammar(&mut self, path: &Path, edition: &str) -> Result<()> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        self.layer.grammars.push(GrammarFile {
            edition: edition.to_owned(),
            of: set_in_file_name(&name).map_or(GrammarOf::Core, |set| GrammarOf::Set(set.into())),
            file: self.store.read(path, self.sources)?,
        });
        Ok(())
    }

    fn manifest_part(&mut self, path: &Path) -> Result<()> {
        let file = self.store.read(path, self.sources)?;
        self.layer.manifest_parts.push(file);
        Ok(())
    }

    fn pass_over(&mut self, path: &Path, (rule, what, help): Reason) {
        let file = self.sources.add(self.store.name_of(path), None, Vec::new());
        let (span, name) = (self.sources[file].head(), self.sources[file].base_name());
        let finding = rule.at(span, format!("{name} {what}")).help(help);
        let entry = Scope::default().other(name);
        self.layer.passed_over.push(finding.entry(entry));
    }

    /// Any JSON file that is not named for a set adds to core, so that a vendor can keep a file for
    /// each feature.
    fn overlay(mut self, root: &Path) -> Result<Layer> {
        if !self.store.is_folder(root)? {
            bail!("there is no overlay folder {}", self.store.name_of(root));
        }
        let tree = root.join("include").join("spirv");
        let read_folders = [root, &root.join(CURRENT), &tree.join(CURRENT), &tree];
        let is_read = |folder: Option<&Path>| folder.is_some_and(|it| read_folders.contains(&it));
        for path in self.files_below(root, OVERLAY_DEPTH)? {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let parts = path
                .parent()
                .filter(|it| it.ends_with(manifest::PARTS_FOLDER));
            let (is_json, is_read_here) = (name.ends_with(".json"), is_read(path.parent()));
            let single = match name.as_ref() {
                manifest::FILE_NAME => Some(&mut self.layer.manifest),
                reservations::FILE_NAME => Some(&mut self.layer.reservations),
                _ => None,
            };
            match single {
                _ if is_json && is_read(parts.and_then(Path::parent)) => {
                    self.manifest_part(&path)?
                }
                Some(slot @ None) if is_read_here => {
                    *slot = Some(self.store.read(&path, self.sources)?)
                }
                Some(_) => self.pass_over(&path, MISPLACED),
                None if is_json && is_read_here => self.grammar(&path, CURRENT)?,
                None if is_json => self.pass_over(&path, MISPLACED),
                None if looks_like_grammar(&name) || looks_like_input(&name) => {
                    self.pass_over(&path, MISNAMED)
                }
                None => {}
            }
        }
        if self.layer.files().next().is_none() && self.layer.passed_over.is_empty() {
            self.pass_over(root, EMPTY_OVERLAY);
        }
        Ok(self.layer)
    }

    /// A folder's own files come before those of its folders.
    fn files_below(&self, folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
        let (mut files, mut deeper) = (Vec::new(), Vec::new());
        for name in self.store.list(folder)? {
            let path = folder.join(name);
            if !self.store.is_folder(&path)? {
                files.push(path);
            } else if depth > 0 {
                deeper.extend(self.files_below(&path, depth - 1)?);
            }
        }
        files.extend(deeper);
        Ok(files)
    }

    fn optional(&mut self, folder: &Path, name: &str) -> Result<Option<FileId>> {
        if !self.store.list(folder)?.iter().any(|entry| entry == name) {
            return Ok(None);
        }
        self.store.read(&folder.join(name), self.sources).map(Some)
    }
}

fn is_grammar_name(name: &str) -> bool {
    name == CORE_FILE || set_in_file_name(name).is_some()
}

/// Whether a file that is no grammar looks like an input that belongs elsewhere. spirv.json does
/// not: it is a generated binding.
fn is_stray(name: &str) -> bool {
    name == reservations::FILE_NAME || (name.ends_with(".json") && name != "spirv.json")
}

/// Whether it has the name that `add` gives an extension's file in an overlay.
fn is_fragment_name(name: &str) -> bool {
    name.strip_suffix(".json").is_some_and(is_extension_name)
}

/// The backups that editors and merge tools leave beside a grammar do not count.
fn looks_like_grammar(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_meant_as_json = is_like_json(&name) || name.ends_with(".grammar");
    is_meant_as_json && (name.contains("grammar") || name.starts_with("extinst"))
}

fn looks_like_input(name: &str) -> bool {
    let name = name.to_lowercase();
    is_like_json(&name) || name.ends_with(".xml")
}

fn is_like_json(name: &str) -> bool {
    let ends = [".json", ".jsonc", ".json5", ".json.txt"];
    ends.iter().any(|end| name.ends_with(end))
}
