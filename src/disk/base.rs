//! The commits that `review` and `adopt` compare with, and where they have the registry.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::git::Revision;
use super::ledger::{self, Ledger};
use super::locate::{Location, parent};
use super::repository::Repository;
use super::store::Store;
use crate::base::error::Result;
use crate::base::paths::Slashed;
use crate::model::input::{CORE_FILE, CURRENT};
use crate::model::manifest;

pub struct Base {
    /// As the user gave it.
    pub name: String,
    /// The merge base of that name and HEAD.
    pub commit: String,
    /// `None` if the commit does not have the registry, here or anywhere that it has moved from.
    pub registry: Option<Location>,
    /// The commit lacks this registry, but has at least one other.
    pub has_other_registries: bool,
    repository: Rc<Repository>,
}

impl Base {
    /// The commit at which HEAD branched off from `name`.
    pub fn find(name: &str, registry: &Location) -> Result<Self> {
        let revision = Rc::new(Revision::merge_base(name, registry.git_folder(name)?)?);
        let store = Store::Git(revision.clone());
        let mut base = Self {
            name: name.to_owned(),
            commit: revision.id.clone(),
            registry: None,
            has_other_registries: false,
            repository: revision.repository.clone(),
        };
        let (mut root, mut current) = (registry.root.clone(), registry.current.clone());
        if store.knows(&current) && !store.has(&current, CORE_FILE) {
            // The registry has moved if just one of the commit's is gone from the disk.
            let mut roots = base.roots(&store)?;
            let has_any = !roots.is_empty();
            roots.retain(|root| !root.join(CURRENT).join(CORE_FILE).exists());
            let [gone] = roots.as_slice() else {
                base.has_other_registries = has_any;
                return Ok(base);
            };
            (root, current) = (gone.clone(), gone.join(CURRENT));
        }
        let location = base
            .registry
            .insert(Location::in_store(store, root, current));
        location.has_own_overlays = true;
        Ok(base)
    }

    /// The commit's registries, without the copies that `generate` makes.
    fn roots(&self, store: &Store) -> Result<Vec<PathBuf>> {
        let list = ["ls-tree", "-r", "-z", "--name-only", &self.commit];
        let (names, end) = (
            self.repository.git(&list)?,
            format!("{CURRENT}/{CORE_FILE}"),
        );
        let roots = names.split('\0').filter_map(|name| name.strip_suffix(&end));
        let is_a_copy = |root: &PathBuf| {
            let list = store.bytes(&parent(&parent(root)).join(ledger::FILE_NAME));
            Ledger::lists_grammars(&list.unwrap_or_default())
        };
        let roots = roots.map(|root| self.repository.top.join(root));
        Ok(roots.filter(|root| !is_a_copy(root)).collect())
    }

    /// Whether the working tree is on this very commit, as in a job that runs after a push.
    pub fn is_head(&self) -> bool {
        let head = self.repository.git(&["rev-parse", "HEAD"]);
        head.is_ok_and(|head| head == self.commit)
    }

    /// The number of commits up to this one.
    pub fn depth(&self) -> Result<String> {
        self.repository.git(&["rev-list", "--count", &self.commit])
    }

    /// Those of the files that git ignores and does not track, so that no commit will have them.
    pub fn ignored(&self, files: &[PathBuf]) -> Result<Vec<String>> {
        let real = files.iter().filter_map(|path| path.canonicalize().ok());
        let within =
            real.filter_map(|it| Some(it.strip_prefix(&self.repository.top).ok()?.slashed()));
        let command = "--literal-pathspecs ls-files --others --ignored --exclude-standard --";
        let mut ignored = Vec::new();
        // In batches, as a command line has a greatest length.
        for paths in Vec::from_iter(within).chunks(100) {
            let arguments = command.split(' ').chain(paths.iter().map(String::as_str));
            let answer = self.repository.git(&Vec::from_iter(arguments));
            ignored.extend(answer?.lines().map(str::to_owned));
        }
        Ok(ignored)
    }
}

impl Location {
    /// For a fork that has adopted spvreg: the tree at upstream's newest commit. That is the newest
    /// one without a manifest, among those that are merged or being merged.
    pub fn upstream(&self) -> Option<Self> {
        let repository = Rc::new(Repository::holding(&self.manifest_folder).ok()?);
        let command = "rev-list --date-order --ignore-missing MERGE_HEAD HEAD --";
        let commits = repository.git(&Vec::from_iter(command.split(' '))).ok()?;
        commits.lines().find_map(|commit| {
            let revision = Revision::of_commit("upstream", commit, repository.clone());
            let old = self.at(revision.ok()?);
            let is_adopted = old.store.has(&self.manifest_folder, manifest::FILE_NAME);
            (!is_adopted && old.store.has(&self.current, CORE_FILE)).then_some(old)
        })
    }

    /// With neither a BOM nor carriage returns. `None` if there is no such file.
    pub fn text(&self, path: &Path) -> Result<Option<String>> {
        let is_file = self.store.is_file(path)?;
        is_file.then(|| self.store.text(path)).transpose()
    }

    /// The files of the targets in a folder of templates, each as `target/name`.
    pub fn template_names(&self, folder: &Path) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for target in self.store.list(folder)? {
            let files = self.store.list(&folder.join(&target))?;
            names.extend(files.iter().map(|name| format!("{target}/{name}")));
        }
        Ok(names)
    }
}
