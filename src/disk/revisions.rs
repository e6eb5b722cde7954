//! The registry at a revision of its repository, and at each tag.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use super::git::Revision;
use super::locate::Location;
use super::repository::Repository;
use super::store::Store;
use crate::base::error::{Error, Result, bail};
use crate::base::paths::Slashed;
use crate::base::source::Source;
use crate::base::text::with_lf;
use crate::model::input::Origin;

/// A commit with its tags, an untagged commit with its id, or a tag on anything else.
pub struct Tagged {
    /// Sorted. There is at least one.
    pub names: Vec<String>,
    /// Only the current edition is read from it.
    pub location: Result<Location>,
}

impl Location {
    pub fn at_revision(&self, revision: &str) -> Result<Self> {
        let revision = Revision::open(revision, self.git_folder(revision)?)?;
        Ok(self.at(revision))
    }

    pub(super) fn at(&self, revision: Revision) -> Self {
        Self {
            store: Store::Git(revision.into()),
            ..self.clone()
        }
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

    /// For a revision: whether it lacks the file, or has another text for it. A file outside the
    /// repository counts as the same.
    pub fn differs_from(&self, source: &Source) -> bool {
        let Some(path) = source.path.as_ref().filter(|path| self.knows(path)) else {
            return false;
        };
        self.store.text(path).unwrap_or_default() != with_lf(&source.text)
    }

    /// The names of the C headers beside the current edition's grammars.
    pub fn headers(&self) -> Result<Vec<String>> {
        let mut names = self.store.list(&self.current)?;
        names.retain(|name| name.ends_with(".h"));
        Ok(names)
    }

    /// Oldest first: by the point at which a tag leaves the main line, so that a late patch stands
    /// beside the release that it patches, and then by ancestry and date. Names are no guide, as
    /// Khronos' `1.5.4` came before `sdk-1.2.198.0`. Tags from before the current edition's folder
    /// existed are left out.
    pub fn tags(&self) -> Result<Vec<Tagged>> {
        let repository = self.full_clone()?;
        // An annotated tag has a second line, for what it points to.
        let Ok(refs) = repository.git(&["show-ref", "--tags", "--dereference"]) else {
            let top = repository.top.slashed();
            bail!("{top} has no tags; run `git fetch --tags`");
        };
        let lines = refs.lines().filter_map(|it| it.split_once(" refs/tags/"));
        let targets =
            BTreeMap::from_iter(lines.map(|(id, name)| (name.trim_end_matches("^{}"), id)));
        let mut names_by_id: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for (name, id) in targets {
            names_by_id.entry(id).or_default().push(name.to_owned());
        }

        let history = repository.git(&["rev-list", "--date-order", "--reverse", "--tags"])?;
        let mut commits = Vec::from_iter(history.lines().filter(|id| names_by_id.contains_key(id)));
        let main_line = repository.main_line();
        commits.sort_by_cached_key(|id| {
            let lacked = repository.git(&["rev-list", main_line, "--not", id]);
            Reverse(lacked.unwrap_or_default().lines().count())
        });
        let tag = |id| Some(self.at_commit(names_by_id.remove(id)?, id, &repository));
        let tags = commits.into_iter().filter_map(tag);
        let is_too_early = |tag: &Tagged| match &tag.location {
            Ok(it) => matches!(it.store.is_folder(&it.current), Ok(false)),
            Err(_) => false,
        };
        let mut tags = Vec::from_iter(tags.skip_while(is_too_early));
        tags.extend(names_by_id.into_values().map(|names| Tagged {
            names,
            location: Err(Error::new("it is not on a commit")),
        }));
        Ok(tags)
    }

    /// The commits of HEAD and of the main line that come after the tag and change the registry,
    /// oldest first.
    pub fn commits_after(&self, tag: &str) -> Result<Vec<Tagged>> {
        let (repository, root) = (self.full_clone()?, super::real_path(&self.root));
        let range = ["HEAD", repository.main_line(), &format!("^refs/tags/{tag}")];
        let options = ["rev-list", "--first-parent", "--date-order", "--reverse"];
        let ids = repository.git(&[&options[..], &range, &["--", &root.slashed()]].concat())?;
        let commit = |id: &str| self.at_commit(vec![id.to_owned()], id, &repository);
        Ok(ids.lines().map(commit).collect())
    }

    fn full_clone(&self) -> Result<Rc<Repository>> {
        if self.origin == Origin::Builtin {
            bail!("the built-in registry has no tags; name a git checkout with --registry");
        }
        let folder = self.manifest_folder.join(".");
        let repository = Repository::holding(&folder).map_err(|cause| {
            Error::new(format!("{} is no git checkout: {cause}", folder.slashed()))
        })?;
        if repository.is_shallow()? {
            bail!(
                "{} is a shallow clone, so its tags are missing or out of order; \
                 run `git fetch --unshallow --tags`, or give actions/checkout `fetch-depth: 0`",
                repository.top.slashed()
            );
        }
        Ok(repository.into())
    }

    fn at_commit(&self, names: Vec<String>, id: &str, repository: &Rc<Repository>) -> Tagged {
        let revision = Revision::of_commit(&names[0], id, repository.clone());
        let mut location = revision.map(|revision| self.at(revision));
        // Frozen editions and spir-v.xml give no name, so a Khronos tree is read without them.
        if let (Ok(location), Origin::Khronos) = (&mut location, self.origin) {
            location.root = self.current.clone();
        }
        Tagged { names, location }
    }

    /// The text of one of the `headers`.
    pub fn header(&self, name: &str) -> Result<String> {
        self.store.text(&self.current.join(name))
    }
}
