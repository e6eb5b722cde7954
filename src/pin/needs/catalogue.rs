//! Every name that any tag has, and which tags have it.

use foldhash::HashMap;

use crate::base::error::{Error, Result, bail};
use crate::base::parallel;
use crate::base::source::Sources;
use crate::diagnostic::{Outputs, report};
use crate::disk::{self, Location, Tagged};
use crate::model::input::{CURRENT, Input, Origin};
use crate::model::naming::Language;
use crate::model::registry::{self, Registry};
use crate::pin::feature_tests::Package;
use crate::pin::search::{Copies, Generated, Path};
use crate::query::symbols::{self, Symbol};

/// How many tags are in memory at once.
const BATCH: usize = 8;
const CORE_HEADER: &str = "spirv.h";

/// A commit that can be read. If it has no tag, its id serves as its name.
pub struct Tag {
    /// All tags on the commit.
    pub names: Vec<String>,
    pub location: Location,
    /// Indexed like the catalogue's names. Those that joined the catalogue later are missing.
    has: Vec<bool>,
    pub package: Package,
}

/// A tag that cannot be read.
pub struct Unread {
    pub names: Vec<String>,
    pub reason: Error,
    /// How many of the tags that can be read are older.
    pub position: usize,
}

impl Tag {
    pub fn has(&self, name: Option<usize>) -> bool {
        name.is_some_and(|name| self.has.get(name) == Some(&true))
    }
}

#[derive(Default)]
pub struct Catalogue {
    /// The working tree's names come first.
    pub names: Vec<Generated>,
    pub names_in_working_tree: usize,
    pub crate_name: Option<String>,
    pub copies: Copies,
    /// Whether the project has Rust files. If not, a third of the names can be left out.
    has_rust: bool,
    indexes: HashMap<(Language, Path), usize>,
}

impl Catalogue {
    /// It starts with the working tree's names, which tell a name that awaits its tag from a name
    /// that nobody has.
    pub fn new(checkout: &Location, has_rust: bool) -> Result<Self> {
        let mut catalogue = Self {
            has_rust,
            ..Self::default()
        };
        let files = Files::read(checkout)?;
        if let Ok(registry) = files.link() {
            catalogue.add_names(files.names(&registry, has_rust));
            catalogue.names_in_working_tree = catalogue.names.len();
            let crate_name = registry.manifest.generate.crate_name;
            catalogue.crate_name = crate_name.as_deref().map(Into::into);
        }
        Ok(catalogue)
    }

    /// Reads the revisions, and adds their names to the catalogue. Both lists keep the order of the
    /// revisions.
    pub fn add(&mut self, revisions: &[Tagged]) -> (Vec<Tag>, Vec<Unread>) {
        let (mut tags, mut unread) = (Vec::new(), Vec::new());
        for batch in revisions.chunks(BATCH) {
            let read = |it: &Tagged| Files::read(&it.location.clone()?);
            let files = batch.iter().map(read);
            let has_rust = self.has_rust;
            let contents = parallel::map(&Vec::from_iter(files), |files| {
                let files = files.as_ref().map_err(Error::clone)?;
                let registry = files.link()?;
                let names = files.names(&registry, has_rust);
                Ok((names, Package::of(&registry), Copies::of(&registry)))
            });
            for (revision, content) in batch.iter().zip(contents) {
                let (names, position) = (revision.names.clone(), tags.len());
                match (revision.location.clone(), content) {
                    (Ok(location), Ok((generated, package, copies))) => {
                        self.copies.extend(copies);
                        let has = self.add_names(generated);
                        tags.push(Tag {
                            names,
                            location,
                            has,
                            package,
                        });
                    }
                    (Err(reason), _) | (_, Err(reason)) => unread.push(Unread {
                        names,
                        reason,
                        position,
                    }),
                }
            }
        }
        (tags, unread)
    }

    /// Returns which of the catalogue's names are among these.
    fn add_names(&mut self, names: Vec<Generated>) -> Vec<bool> {
        let mut has = vec![false; self.names.len() + names.len()];
        for mut name in names {
            let key = (name.language, std::mem::take(&mut name.path));
            let index = self.indexes.entry(key).or_insert_with_key(|(_, path)| {
                name.path.clone_from(path);
                self.names.push(name);
                self.names.len() - 1
            });
            has[*index] = true;
        }
        has
    }

    pub fn index_of(&self, symbol: &Symbol) -> Option<usize> {
        let key = (symbol.language, Generated::of(symbol).path);
        self.indexes.get(&key).copied()
    }
}

/// The registry's files at one revision, in memory.
pub struct Files {
    sources: Sources,
    input: Input,
    /// The names of the headers that a Khronos tree has beside its grammars, and the text of its
    /// spirv.h. Some headers came years after their grammar, and so did the functions in spirv.h.
    /// `None` if the headers are not known, and so taken to be all that spvreg generates.
    shipped: Option<(Vec<String>, String)>,
}

impl Files {
    pub fn read(location: &Location) -> Result<Self> {
        let mut sources = Sources::default();
        let mut input = disk::load(location, &[], &mut sources)?;
        input.base.grammars.retain(|file| file.edition == CURRENT);
        input.base.reservations = None;
        let (headers, mut shipped) = (location.headers()?, None);
        if location.origin == Origin::Khronos && headers.iter().any(|it| it == CORE_HEADER) {
            shipped = Some((headers, location.header(CORE_HEADER)?));
        }
        Ok(Self {
            sources,
            input,
            shipped,
        })
    }

    /// The rules are not run: a tag cannot be mended, and its names are there whatever they find.
    pub fn link(&self) -> Result<Registry> {
        let (registry, losses) = registry::link(&self.sources, &self.input);
        if let Some(fault) = losses
            .omissions
            .iter()
            .find(|it| it.outputs == Outputs::Wrong)
        {
            let place = report::place(&self.sources, fault.span);
            bail!("{place}: {}", fault.message);
        }
        Ok(registry)
    }

    fn names(&self, registry: &Registry, has_rust: bool) -> Vec<Generated> {
        let mut symbols = symbols::usable(registry);
        symbols.retain(|symbol| {
            let word = symbol.path.last().map_or("", String::as_str);
            let is_function = word.ends_with("ToString") || word.ends_with("HasResultAndType");
            let set = symbol.owner.unit().and_then(|unit| unit.set());
            match (&self.shipped, set) {
                _ if symbol.language == Language::Rust => has_rust,
                (Some((headers, _)), Some(set)) => headers.contains(&set.header),
                (Some((_, core)), None) if is_function => core.contains(word),
                _ => true,
            }
        });
        symbols.iter().map(Generated::of).collect()
    }
}
