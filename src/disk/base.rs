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
use crate::base::text::with_lf;
use crate::model::input::{CORE_FILE, CURRENT};

pub struct Base {
    /// As the user gave it.
    pub name: String,
    /// The merge base of that name and HEAD.
    pub commit: String,
    /// `None` if the commit does not have the registry, here or anywhere that it has moved from.
    pub registry: Option<Location>,
    /// The commit lacks this registry, and has some other.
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
        let location = if store.has(&registry.current, CORE_FILE) || !store.knows(&registry.current)
        {
            Location::in_store(store, registry.root.clone(), registry.current.clone())
        } else {
            let roots = base.roots(&store)?;
            let mut gone = roots
                .iter()
                .filter(|it| !it.join(CURRENT).join(CORE_FILE).exists());
            let (Some(root), None) = (gone.next(), gone.next()) else {
                base.has_other_registries = !roots.is_empty();
                return Ok(base);
            };
            Location::in_store(store, root.clone(), root.join(CURRENT))
        };
        base.registry = Some(Location {
            has_own_overlays: true,
            ..location
        });
        Ok(base)
    }

    /// The commit's registries, without the copies that `generate` makes.
    fn roots(&self, store: &Store) -> Result<Vec<PathBuf>> {
        let names = self
            .repository
            .git(&["ls-tree", "-r", "-z", "--name-only", &self.commit])?;
        let (names, end) = (
            String::from_utf8_lossy(&names),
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
        head.is_ok_and(|head| head.trim_ascii() == self.commit.as_bytes())
    }

    /// The number of commits up to this one.
    pub fn depth(&self) -> Result<String> {
        let count = self
            .repository
            .git(&["rev-list", "--count", &self.commit])?;
        Ok(String::from_utf8_lossy(count.trim_ascii()).into_owned())
    }

    /// Those of the files that git ignores and does not track, so that no commit will have them.
    pub fn ignored(&self, files: &[PathBuf]) -> Vec<String> {
        let real = files.iter().filter_map(|path| path.canonicalize().ok());
        let within =
            real.filter_map(|it| Some(it.strip_prefix(&self.repository.top).ok()?.slashed()));
        let within = Vec::from_iter(within);
        let ignored = within.chunks(100).flat_map(|paths| {
            let command = [
                "--literal-pathspecs",
                "ls-files",
                "--others",
                "--ignored",
                "--exclude-standard",
                "--",
            ];
            let arguments =
                Vec::from_iter(command.into_iter().chain(paths.iter().map(String::as_str)));
            self.repository.git(&arguments).unwrap_or_default()
        });
        String::from_utf8_lossy(&Vec::from_iter(ignored))
            .lines()
            .map(str::to_owned)
            .collect()
    }
}

impl Location {
    /// In a fork that has adopted spvreg: the newest commit with no manifest that is merged, or is
    /// being merged. `None` outside a repository too.
    pub fn upstream(&self) -> Option<Self> {
        let repository = Rc::new(Repository::holding(&self.manifest_folder).ok()?);
        let commits = repository
            .git(&[
                "rev-list",
                "--date-order",
                "--ignore-missing",
                "MERGE_HEAD",
                "HEAD",
                "--",
            ])
            .ok()?;
        String::from_utf8_lossy(&commits)
            .lines()
            .find_map(|commit| {
                let store = Store::Git(
                    Revision::of_commit("upstream", commit, repository.clone())
                        .ok()?
                        .into(),
                );
                let is_adopted =
                    store.has(&self.manifest_folder, crate::model::manifest::FILE_NAME);
                (!is_adopted && store.has(&self.current, CORE_FILE)).then(|| Self {
                    store,
                    ..self.clone()
                })
            })
    }

    /// With neither a BOM nor carriage returns. `None` if there is no such file.
    pub fn text(&self, path: &Path) -> Result<Option<String>> {
        if !self.store.is_file(path)? {
            return Ok(None);
        }
        let bytes = self.store.bytes(path)?;
        let text = String::from_utf8_lossy(&bytes);
        Ok(Some(
            with_lf(text.trim_start_matches('\u{feff}')).into_owned(),
        ))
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
