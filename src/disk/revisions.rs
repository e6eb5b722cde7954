//! The registry at a revision of its repository, and at each tag.

use std::path::Path;
use std::rc::Rc;

use foldhash::HashMap;

use super::git::Revision;
use super::locate::Location;
use super::repository::Repository;
use super::store::Store;
use crate::base::error::{Error, Result, bail};
use crate::base::paths::Slashed;
use crate::base::source::Source;
use crate::base::text::with_lf;
use crate::model::input::Origin;

/// A commit with its tags, or a tag on anything else.
pub struct Tagged {
    /// Sorted. There is at least one.
    pub names: Vec<String>,
    /// Of the current edition.
    pub location: Result<Location>,
}

impl Location {
    pub fn at_revision(&self, revision: &str) -> Result<Self> {
        let revision = Revision::open(revision, self.git_folder(revision)?)?;
        Ok(Self {
            store: Store::Git(revision.into()),
            ..self.clone()
        })
    }

    /// The folder in whose repository the revision is looked for.
    pub(super) fn git_folder(&self, revision: &str) -> Result<&Path> {
        if self.origin == Origin::Builtin {
            bail!("`git:{revision}` needs a registry in a git work tree; name one with --registry");
        }
        Ok(&self.manifest_folder)
    }

    /// For a git revision: which commit of which repository it is.
    pub fn describe_revision(&self) -> Option<String> {
        match &self.store {
            Store::Git(revision) => Some(revision.describe()),
            _ => None,
        }
    }

    /// For a revision: whether it has another text for the file, or none. Of a file outside its
    /// repository it knows no other.
    pub fn differs_from(&self, source: &Source) -> bool {
        let Some(path) = source.path.as_ref().filter(|path| self.knows(path)) else {
            return false;
        };
        let old = self.store.bytes(path).unwrap_or_default();
        with_lf(&String::from_utf8_lossy(&old)) != with_lf(&source.saved_form())
    }

    /// The names of the C headers beside the current edition's grammars.
    pub fn headers(&self) -> Result<Vec<String>> {
        let mut names = self.store.list(&self.current)?;
        names.retain(|name| name.ends_with(".h"));
        Ok(names)
    }

    /// Oldest first: a commit comes after its ancestors, and otherwise by date. Names are no guide,
    /// as Khronos' `1.5.4` came before `sdk-1.2.198.0`.
    pub fn tags(&self) -> Result<Vec<Tagged>> {
        if self.origin == Origin::Builtin {
            bail!("the built-in registry has no tags; name a git checkout with --registry");
        }
        let folder = self.manifest_folder.join(".");
        let repository = Repository::holding(&folder).map_err(|cause| {
            Error::new(format!("{} is no git checkout: {cause}", folder.slashed()))
        })?;
        let ask = |arguments: &[&str]| {
            let answer = repository.git(arguments)?;
            Ok(String::from_utf8_lossy(&answer).into_owned())
        };
        let top = repository.top.slashed();
        if ask(&["rev-parse", "--is-shallow-repository"])?.starts_with("true") {
            bail!(
                "{top} is a shallow clone, so its tags are missing or out of order; \
                 run `git fetch --unshallow --tags`, or give actions/checkout `fetch-depth: 0`"
            );
        } else if ask(&["for-each-ref", "--format=%(refname)", "refs/tags"])?.is_empty() {
            bail!("{top} has no tags; run `git fetch --tags`");
        }

        // An annotated tag has a second line, for what it points to.
        let lines = ask(&["show-ref", "--tags", "--dereference"])?;
        let lines = lines.lines().filter_map(|it| it.split_once(" refs/tags/"));
        let targets =
            HashMap::from_iter(lines.map(|(id, name)| (name.trim_end_matches("^{}"), id)));
        let mut names_by_id: HashMap<&str, Vec<String>> = HashMap::default();
        for (name, id) in targets {
            names_by_id.entry(id).or_default().push(name.to_owned());
        }
        names_by_id.values_mut().for_each(|names| names.sort());

        let history = ask(&["rev-list", "--date-order", "--reverse", "--tags"])?;
        let (repository, mut tags) = (Rc::new(repository), Vec::new());
        for id in history.lines() {
            if let Some(names) = names_by_id.remove(id) {
                let revision = Revision::of_commit(&names[0], id, repository.clone());
                let location = revision.map(|revision| self.current_edition_in(revision));
                tags.push(Tagged { names, location });
            }
        }
        let mut others = Vec::from_iter(names_by_id.into_values());
        others.sort();
        tags.extend(others.into_iter().map(|names| Tagged {
            names,
            location: Err(Error::new("it is not on a commit")),
        }));
        Ok(tags)
    }

    fn current_edition_in(&self, revision: Revision) -> Self {
        Self {
            store: Store::Git(revision.into()),
            // Beside the editions, a Khronos tree has nothing that gives a name.
            root: match self.origin {
                Origin::Khronos => self.current.clone(),
                _ => self.root.clone(),
            },
            ..self.clone()
        }
    }

    /// The text of one of the `headers`.
    pub fn header(&self, name: &str) -> Result<String> {
        let bytes = self.store.bytes(&self.current.join(name))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}
