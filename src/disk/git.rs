//! Reads the files of a git revision, as a checkout of it would have them.
//!
//! Links are followed and submodules entered. A path that leaves the repository is refused: what it
//! led to at that revision is not known.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use foldhash::HashMap;

use super::files::canonical;
use super::repository::Repository;
use crate::base::error::{Error, Result, bail};
use crate::base::paths::Slashed;

/// More links than this in one path make a loop.
const MOST_LINKS: usize = 40;

pub struct Revision {
    pub name: String,
    /// The object that the name stands for.
    pub(super) id: String,
    pub(super) repository: Rc<Repository>,
    /// The working directory, from which paths start.
    here: PathBuf,
    /// The folders listed so far, by the id of their tree.
    listings: RefCell<HashMap<String, Rc<Listing>>>,
}

type Listing = BTreeMap<String, Object>;

#[derive(Clone)]
struct Object {
    repository: Rc<Repository>,
    object_type: ObjectType,
    id: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ObjectType {
    File,
    Link,
    Folder,
    Submodule,
}

impl Revision {
    /// In the repository that holds `folder`.
    pub fn open(name: &str, folder: &Path) -> Result<Self> {
        Self::resolve(name, folder, |repository| {
            let resolve = |sort: &str| {
                let name = format!("{name}^{{{sort}}}");
                repository.git(&["rev-parse", "--verify", "--end-of-options", &name])
            };
            resolve("commit").or_else(|_| resolve("tree"))
        })
    }

    /// The commit at which HEAD branched off from `name`. If `folder` is in a submodule below the
    /// working directory, that is a commit of the parent, which pins one of the submodule.
    pub fn merge_base(name: &str, folder: &Path) -> Result<Self> {
        let here = Path::new(".");
        let is_in_submodule = Repository::holding(folder).is_ok_and(|inner| {
            let is_parent =
                |outer: Repository| inner.top != outer.top && inner.top.starts_with(&outer.top);
            inner.is_submodule() && Repository::holding(here).is_ok_and(is_parent)
        });
        let folder = if is_in_submodule { here } else { folder };
        Self::resolve(name, folder, |repository| {
            repository.git(&["merge-base", "--end-of-options", name, "HEAD"])
        })
    }

    fn resolve(
        name: &str,
        folder: &Path,
        find_id: impl Fn(&Repository) -> Result<String>,
    ) -> Result<Self> {
        let place = folder.join(".").slashed();
        let refuse = |why| {
            Error::new(format!(
                "cannot read the revision `{name}` in {place}: {why}"
            ))
        };
        let repository = Repository::holding(folder).map_err(refuse)?;
        let id = if name.is_empty() || name.starts_with('-') {
            Err(Error::new(format!("`{name}` is not a git revision")))
        } else {
            repository.refuse_if_ambiguous(name).map_err(refuse)?;
            find_id(&repository)
        };
        match id {
            Ok(id) => Self::of_commit(name, &id, repository.into()),
            // A shallow clone lacks most revisions, and git does not say so.
            Err(cause) if repository.is_shallow().unwrap_or(false) => {
                Err(refuse(Error::new(format!(
                    "{cause}; this is a shallow clone, so run `git fetch --unshallow origin \"+refs/heads/*:refs/remotes/origin/*\"`, or give actions/checkout `fetch-depth: 0`"
                ))))
            }
            Err(cause) => Err(refuse(cause)),
        }
    }

    /// Revisions that share a repository share its running git too.
    pub(super) fn of_commit(name: &str, id: &str, repository: Rc<Repository>) -> Result<Self> {
        Ok(Self {
            name: name.to_owned(),
            id: id.to_owned(),
            repository,
            here: canonical(Path::new("."))?,
            listings: RefCell::default(),
        })
    }

    /// Which commit of which repository this is.
    pub fn describe(&self) -> String {
        let noun = match self.repository.is_submodule() {
            true => "submodule",
            false => "repository",
        };
        let (id, top) = (&self.id[..12], self.repository.top.slashed());
        format!("git:{} is {id} in the {noun} {top}", self.name)
    }

    pub fn entries(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        match self.find(folder)? {
            Some((_, object)) => Ok(self.list(&object)?.keys().map(PathBuf::from).collect()),
            None => Ok(Vec::new()),
        }
    }

    pub fn is(&self, wanted: ObjectType, path: &Path) -> Result<bool> {
        Ok(self.find(path)?.map(|(_, object)| object.object_type) == Some(wanted))
    }

    /// With the filters of `.gitattributes` applied, since the stored form may be anything.
    pub fn bytes(&self, path: &Path) -> Result<Vec<u8>> {
        match self.find(path)? {
            Some((real, file)) if file.object_type == ObjectType::File => {
                let within = real.strip_prefix(&file.repository.top).unwrap_or(&real);
                file.repository.checked_out(&file.id, &within.slashed())
            }
            _ => Err(self.cannot_read(path, "there is no such file")),
        }
    }

    fn cannot_read(&self, path: &Path, why: impl Display) -> Error {
        let (path, name) = (path.slashed(), &self.name);
        Error::new(format!("cannot read {path} at `{name}`: {why}"))
    }

    /// The object that `path` leads to, and the path without links.
    fn find(&self, path: &Path) -> Result<Option<(PathBuf, Object)>> {
        let refuse = |why: &str| self.cannot_read(&path.join(""), why);
        let mut pending = reversed_parts(&self.here.join(path));
        // `at` is the path that has been walked so far. `objects` has the git object of each of its
        // parts that lies within the repository.
        let (mut at, mut objects) = (PathBuf::new(), Vec::<Object>::new());
        let mut links = 0;
        while let Some(part) = pending.pop() {
            match (part.components().next(), objects.last()) {
                (Some(Component::ParentDir), _) => {
                    at.pop();
                    objects.pop();
                }
                (Some(Component::Normal(name)), Some(folder)) => {
                    let listing = self.list(folder)?;
                    let Some(object) = listing.get(name.to_string_lossy().as_ref()) else {
                        return Ok(None);
                    };
                    if object.object_type == ObjectType::Link {
                        links += 1;
                        let target = object.repository.object(&object.id)?;
                        let target = String::from_utf8_lossy(&target);
                        pending.extend(reversed_parts(Path::new(&*target)));
                    } else {
                        at.push(name);
                        objects.push(enter(object, &at).map_err(|why| refuse(&why.to_string()))?);
                    }
                }
                _ => {
                    objects.clear();
                    at.push(part);
                    at = at.canonicalize().unwrap_or(at);
                    // A link from outside may lead anywhere into the repository.
                    if let Ok(within) = at.strip_prefix(&self.repository.top) {
                        pending.extend(reversed_parts(within));
                        at.clone_from(&self.repository.top);
                        objects.push(Object::root(self.repository.clone(), &self.id));
                    }
                }
            }
            if links > MOST_LINKS {
                return Err(refuse("its links make a loop"));
            }
        }
        match objects.pop() {
            Some(object) => Ok(Some((at, object))),
            None => Err(refuse(&format!(
                "it leads to {}, outside the repository, where git keeps no old state",
                at.slashed()
            ))),
        }
    }

    /// Empty unless the object is a folder.
    fn list(&self, folder: &Object) -> Result<Rc<Listing>> {
        if folder.object_type != ObjectType::Folder {
            return Ok(Rc::default());
        } else if let Some(listing) = self.listings.borrow().get(&folder.id) {
            return Ok(listing.clone());
        }
        let mut listing = Listing::new();
        for (mode, name, id) in folder.repository.tree(&folder.id)? {
            let object_type = match mode.as_str() {
                "40000" => ObjectType::Folder,
                "120000" => ObjectType::Link,
                "160000" => ObjectType::Submodule,
                _ => ObjectType::File,
            };
            let object = Object {
                repository: folder.repository.clone(),
                object_type,
                id,
            };
            listing.insert(name, object);
        }
        let mut listings = self.listings.borrow_mut();
        Ok(listings
            .entry(folder.id.clone())
            .or_insert(listing.into())
            .clone())
    }
}

impl Object {
    fn root(repository: Rc<Repository>, commit: &str) -> Self {
        Self {
            repository,
            object_type: ObjectType::Folder,
            id: commit.to_owned(),
        }
    }
}

/// Makes a folder of a submodule, at the commit that its parent records.
fn enter(object: &Object, at: &Path) -> Result<Object> {
    if object.object_type != ObjectType::Submodule {
        return Ok(object.clone());
    }
    let (id, name) = (&object.id, at.slashed());
    match Repository::holding(at) {
        Ok(inner) if inner.git(&["cat-file", "-e", id]).is_ok() => {
            Ok(Object::root(inner.into(), id))
        }
        _ => bail!("the submodule {name} lacks its commit {id}; fetch it"),
    }
}

fn reversed_parts(path: &Path) -> Vec<PathBuf> {
    let parts = path.components().filter(|part| *part != Component::CurDir);
    parts.rev().map(|part| part.as_os_str().into()).collect()
}
