//! Every name that any tag has, and which tags have it.

use foldhash::{HashMap, HashSet};

use crate::base::error::{Result, bail};
use crate::base::parallel;
use crate::base::source::Sources;
use crate::diagnostic::{Harm, report};
use crate::disk::{self, Location, Tagged};
use crate::model::input::{CURRENT, Input, Origin};
use crate::model::naming::Language;
use crate::model::registry::{self, Registry};
use crate::pin::search::{Copies, Generated, Path};
use crate::pin::symbols;
use crate::query::symbols::Symbol;

/// How many tags are in memory at once.
const BATCH: usize = 8;

pub struct Tag {
    /// All on its commit.
    pub names: Vec<String>,
    /// Or why it cannot be read.
    pub content: std::result::Result<Content, String>,
}

pub struct Content {
    pub location: Location,
    /// By the index of a name. It may be shorter than the catalogue.
    has: Vec<bool>,
    pub offered: HashSet<String>,
}

impl Content {
    pub fn has(&self, name: usize) -> bool {
        self.has.get(name) == Some(&true)
    }
}

#[derive(Default)]
pub struct Catalogue {
    /// Oldest first.
    pub tags: Vec<Tag>,
    /// Those of the working tree come first.
    pub names: Vec<Generated>,
    pub names_in_working_tree: usize,
    pub crate_name: Option<String>,
    pub copies: Copies,
    /// If not, a third of the names can be left out.
    has_rust: bool,
    indexes: HashMap<(Language, Path), usize>,
}

impl Catalogue {
    pub fn of(checkout: &Location, has_rust: bool) -> Result<Self> {
        let tags = checkout.tags()?;
        let mut catalogue = Self {
            has_rust,
            ..Self::default()
        };
        // It tells a name that awaits its tag from a name that nobody has.
        let registry = Files::read(checkout)?.link();
        if let Ok(registry) = registry {
            catalogue.add(names(&registry, &Shipped::default(), has_rust));
            catalogue.names_in_working_tree = catalogue.names.len();
            catalogue.crate_name = registry
                .manifest
                .generate
                .crate_name
                .as_deref()
                .map(Into::into);
        }
        let mut tags = tags.into_iter().peekable();
        while tags.peek().is_some() {
            catalogue.add_tags(tags.by_ref().take(BATCH).collect());
        }
        Ok(catalogue)
    }

    fn add_tags(&mut self, tags: Vec<Tagged>) {
        let files = Vec::from_iter(tags.iter().map(|tag| match &tag.location {
            Ok(location) => Files::read(location).map_err(|error| error.to_string()),
            Err(error) => Err(error.to_string()),
        }));
        let has_rust = self.has_rust;
        let read = parallel::map(&files, |files| {
            let files = files.as_ref().map_err(String::clone)?;
            let registry = files.link().map_err(|error| error.to_string())?;
            let offered = registry.offered_extensions().into_keys().map(str::to_owned);
            Ok((
                names(&registry, &files.shipped, has_rust),
                offered.collect(),
                Copies::of(&registry),
            ))
        });
        for (Tagged { names, location }, read) in tags.into_iter().zip(read) {
            let content = read.and_then(|(generated, offered, copies)| {
                self.copies.extend(copies);
                Ok(Content {
                    location: location.map_err(|error| error.to_string())?,
                    has: self.add(generated),
                    offered,
                })
            });
            self.tags.push(Tag { names, content });
        }
    }

    /// Returns which of the catalogue's names are among these.
    fn add(&mut self, names: Vec<Generated>) -> Vec<bool> {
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

/// One revision's, in memory.
pub struct Files {
    sources: Sources,
    input: Input,
    shipped: Shipped,
}

impl Files {
    pub fn read(location: &Location) -> Result<Self> {
        let mut sources = Sources::default();
        let mut input = disk::load(location, &[], &mut sources)?;
        input.base.grammars.retain(|file| file.edition == CURRENT);
        input.base.reservations = None;
        Ok(Self {
            sources,
            input,
            shipped: Shipped::read(location)?,
        })
    }

    /// The rules are not run: a tag cannot be mended, and its names are there whatever they find.
    pub fn link(&self) -> Result<Registry> {
        let (registry, losses) = registry::link(&self.sources, &self.input);
        if let Some(fault) = losses.omissions.iter().find(|it| it.harm == Harm::Fatal) {
            bail!(
                "{}: {}",
                report::place(&self.sources, fault.span),
                fault.message
            );
        }
        Ok(registry)
    }
}

/// The headers that a Khronos tree has beside its grammars. Some came years after their grammar,
/// and so did the functions in spirv.h.
#[derive(Default)]
struct Shipped {
    /// Empty if they are not known, and so taken to be all that spvreg generates.
    headers: Vec<String>,
    core: String,
}

impl Shipped {
    const CORE: &str = "spirv.h";

    fn read(location: &Location) -> Result<Self> {
        let headers = location.headers()?;
        if location.origin != Origin::Khronos || !headers.iter().any(|it| it == Self::CORE) {
            return Ok(Self::default());
        }
        let core = location.header(Self::CORE)?;
        Ok(Self { headers, core })
    }

    fn has(&self, symbol: &Symbol) -> bool {
        let word = symbol.path.last().map_or("", String::as_str);
        match symbol.owner.unit().and_then(|unit| unit.set()) {
            _ if self.headers.is_empty() || symbol.language == Language::Rust => true,
            Some(set) => self.headers.contains(&set.header),
            None if word.ends_with("ToString") || word.ends_with("HasResultAndType") => {
                self.core.contains(word)
            }
            None => true,
        }
    }
}

fn names(registry: &Registry, shipped: &Shipped, has_rust: bool) -> Vec<Generated> {
    let mut symbols = symbols::of(registry);
    symbols.retain(|it| (has_rust || it.language != Language::Rust) && shipped.has(it));
    symbols.iter().map(Generated::of).collect()
}
