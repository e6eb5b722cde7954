//! Pairs what a specification defines with the entries of the registry.

use foldhash::HashMap;
use heck::ToUpperCamelCase;

use super::index::title_key;
use super::{Definition, Group, Index, Indexes, Specification, Subject, Titles, inline, stem};
use crate::model::grammar::{CAPABILITY, Entry, Kind};
use crate::model::registry::List;

/// A definition, and its place in the registry.
#[derive(Clone)]
pub struct Statement<'a> {
    pub specification: &'a Specification,
    pub group: &'a Group,
    pub definition: &'a Definition,
    /// The definition's name, without the name of its kind before it.
    pub name: &'a str,
    pub home: Home<'a>,
    /// The entry of this name, or else the one that has this number under an older or a misspelt name.
    pub entry: Option<&'a Entry>,
}

/// The table that a definition belongs in.
#[derive(Clone)]
pub enum Home<'a> {
    Known(List<'a>),
    /// A kind that the registry lacks, by the name that the table's titles suggest.
    NewKind(String),
    /// A set that the registry lacks.
    NewSet,
    /// A token of which nothing tells the kind.
    Unknown,
}

impl<'a> Statement<'a> {
    pub fn number(&self) -> u32 {
        self.definition.number.value
    }

    pub fn list(&self) -> Option<List<'a>> {
        match self.home {
            Home::Known(list) => Some(list),
            _ => None,
        }
    }

    pub fn kind(&self) -> Option<&'a Kind> {
        self.list()?.kind
    }

    pub fn is_capability(&self) -> bool {
        self.kind()
            .is_some_and(|kind| kind.name.as_str() == CAPABILITY)
    }

    /// The same for all definitions that belong in one table.
    pub fn table_key(&self) -> String {
        match &self.home {
            Home::Known(list) => list.path("").to_string(),
            Home::NewKind(kind) => format!("{kind}."),
            Home::NewSet => format!("{}/{}.", self.specification.name, self.group.titles.header),
            Home::Unknown => "?".to_owned(),
        }
    }
}

/// The statements of the tables that define entries, then those of the tokens.
pub fn link<'a>(specification: &'a Specification, indexes: &Indexes<'a>) -> Vec<Statement<'a>> {
    let set = indexes.set_of(specification);
    let linker = Linker {
        specification,
        core: &indexes.core,
        set,
    };
    let (tokens, tables): (Vec<_>, Vec<_>) = specification
        .groups
        .iter()
        .partition(|group| group.subject == Subject::Tokens);
    let mut statements = Vec::new();
    for group in tables {
        let home = linker.home(group);
        statements.extend(
            group
                .definitions
                .iter()
                .map(|definition| linker.statement(group, definition, home.clone())),
        );
    }
    let mut defined: HashMap<&str, Vec<(u32, Home)>> = HashMap::default();
    for statement in &statements {
        for name in [statement.name, statement.definition.name.as_str()] {
            defined
                .entry(name)
                .or_default()
                .push((statement.number(), statement.home.clone()));
        }
    }
    for group in tokens {
        for token in &group.definitions {
            let namesakes = defined
                .get(token.name.as_str())
                .map_or(&[][..], Vec::as_slice);
            let namesake = namesakes
                .iter()
                .take(8)
                .find(|(number, _)| *number == token.number.value);
            let home = match namesake.or(namesakes.first()) {
                Some((_, home)) => home.clone(),
                None => linker.token_home(token, &group.titles),
            };
            statements.push(linker.statement(group, token, home));
        }
    }
    statements
}

struct Linker<'a, 's> {
    specification: &'a Specification,
    core: &'s Index<'a>,
    set: Option<&'s Index<'a>>,
}

impl<'a, 's> Linker<'a, 's> {
    fn index_of(&self, list: List) -> &'s Index<'a> {
        self.set
            .filter(|set| std::ptr::eq(set.unit, list.unit))
            .unwrap_or(self.core)
    }

    fn statement(
        &self,
        group: &'a Group,
        definition: &'a Definition,
        home: Home<'a>,
    ) -> Statement<'a> {
        let (specification, name) = (self.specification, definition.name.as_str());
        let mut statement = Statement {
            specification,
            group,
            definition,
            name,
            home,
            entry: None,
        };
        let Some(list) = statement.list() else {
            return statement;
        };
        let index = self.index_of(list);
        let unprefixed = index
            .split_prefix(name)
            .filter(|(own, _)| std::ptr::eq(own.table, list.table));
        if let (None, Some((_, bare))) = (index.entry(list, name), unprefixed) {
            statement.name = bare;
        }
        let renamed = || {
            list.table
                .numbered(statement.number())
                .filter(|entry| self.is_renamed(entry, statement.name))
        };
        statement.entry = index.entry(list, statement.name).or_else(renamed);
        statement
    }

    /// Whether an entry that has the right number and another name is still the one that is meant.
    fn is_renamed(&self, entry: &Entry, name: &str) -> bool {
        let is_alike = entry.names().any(|own| {
            own.eq_ignore_ascii_case(name) || stem(own).eq_ignore_ascii_case(stem(name))
        });
        let is_own = |extension: &str| {
            stem_of_extension(extension) == stem_of_extension(&self.specification.name)
        };
        let enablers = entry
            .capabilities
            .iter()
            .filter_map(|name| self.core.capability(name));
        let mut extensions = enablers.chain([entry]).flat_map(|entry| &entry.extensions);
        let is_in_set = self.set.is_some() && !self.specification.is_extension();
        is_alike
            || ((is_in_set || extensions.any(|extension| is_own(extension)))
                && !self.defines_any_name_of(entry))
    }

    fn defines_any_name_of(&self, entry: &Entry) -> bool {
        entry
            .names()
            .any(|name| self.specification.names.contains(name.as_str()))
    }

    fn home(&self, group: &Group) -> Home<'a> {
        let is_extension = self.specification.is_extension();
        match (group.subject, self.set) {
            (Subject::Instructions, _) => Home::Known(self.core.unit.instructions()),
            (Subject::SetInstructions, Some(set)) => Home::Known(set.unit.instructions()),
            (Subject::Enumerants, _) if is_extension => kind_of_table(group, self.core),
            (Subject::Enumerants, Some(set)) => kind_of_table(group, set),
            _ => Home::NewSet,
        }
    }

    fn token_home(&self, token: &Definition, titles: &Titles) -> Home<'a> {
        let indexes = || self.set.into_iter().chain([self.core]);
        let namesakes = || indexes().flat_map(|index| index.named(&token.name));
        let namesake = namesakes().find(|(_, entry)| entry.number.value == token.number.value);
        if let Some((list, _)) = namesake.or_else(|| namesakes().next()) {
            return Home::Known(*list);
        }
        if inline::is_opname(&token.name) {
            return Home::Known(self.core.unit.instructions());
        }
        let prefixed = self.core.split_prefix(&token.name).map(|(list, _)| list);
        let titled = || {
            self.core
                .enum_titled(titles.section.trim_start_matches("New "))
        };
        let renamed = || {
            let holds_it = |list: &List| {
                list.table
                    .numbered(token.number.value)
                    .is_some_and(|entry| stem(&entry.name) == stem(&token.name))
            };
            indexes()
                .flat_map(|index| index.unit.merged_lists())
                .find(holds_it)
        };
        prefixed
            .or_else(titled)
            .or_else(renamed)
            .map_or(Home::Unknown, Home::Known)
    }
}

/// `shader_clock` for `SPV_KHR_shader_clock`.
fn stem_of_extension(extension: &str) -> &str {
    extension.splitn(3, '_').last().unwrap_or(extension)
}

/// Titles are often copied from another table and left, so rows that the registry has count for more.
fn kind_of_table<'a>(group: &Group, index: &Index<'a>) -> Home<'a> {
    let Titles {
        header,
        lead,
        section,
    } = &group.titles;
    let (by_lead, by_header) = (index.enum_titled(lead), index.enum_titled(header));
    if let (Some(list), Some(other)) = (by_lead, by_header)
        && std::ptr::eq(list.table, other.table)
    {
        return Home::Known(list);
    }
    let title = best_title(&group.titles);
    let titled = if by_header.is_some() || header.is_empty() {
        by_lead.or(by_header)
    } else {
        None
    };
    let titled = titled.or_else(|| index.enum_titled(title));
    let with_rows =
        |is_evidence: fn(&Definition, &Entry) -> bool| most_rows(group, index, titled, is_evidence);
    let found = with_rows(|row, entry| row.number.value == entry.number.value)
        .or(titled)
        .or_else(|| with_rows(|row, _| stem(&row.name).len() < row.name.len()))
        .or_else(|| index.own_enum_about(title))
        .or_else(|| {
            index
                .own_enum_about(section)
                .filter(|list| is_unclaimed(list, group))
        });
    match found {
        Some(list) => Home::Known(list),
        None if title.is_empty() && section.is_empty() => Home::Unknown,
        None => {
            let name = kind_name(title);
            index
                .enum_named(&name)
                .map_or(Home::NewKind(name), Home::Known)
        }
    }
}

/// Whether no entry of the list has the number of one of the rows.
fn is_unclaimed(list: &List, group: &Group) -> bool {
    let mut rows = group.definitions.iter();
    rows.all(|row| list.table.numbered(row.number.value).is_none())
}

/// The header, unless it is missing, is only `Value`, or is short for the section's title.
fn best_title(titles: &Titles) -> &str {
    let (header, section) = (title_key(&titles.header), title_key(&titles.section));
    let is_vague =
        ["", "value", "bit", "mask"].contains(&header.as_str()) || header.ends_with("name");
    if is_vague
        || (section.ends_with(&header)
            && section != header
            && titles.section.split(' ').count() <= 4)
    {
        &titles.section
    } else {
        &titles.header
    }
}

fn kind_name(title: &str) -> String {
    let title = title.replace("<id>", "");
    let words = title.split(|c: char| !c.is_ascii_alphanumeric());
    // An acronym stays as it is written.
    words
        .map(|word| {
            if word.contains(char::is_uppercase) {
                word.to_owned()
            } else {
                word.to_upper_camel_case()
            }
        })
        .collect()
}

/// The enum that has more than half of the rows; of equals, the `preferred` one.
fn most_rows<'a>(
    group: &Group,
    index: &Index<'a>,
    preferred: Option<List>,
    is_evidence: fn(&Definition, &Entry) -> bool,
) -> Option<List<'a>> {
    let mut votes: HashMap<&str, (List, usize)> = HashMap::default();
    for row in &group.definitions {
        for (list, _) in index
            .named(&row.name)
            .iter()
            .filter(|(_, entry)| is_evidence(row, entry))
        {
            if let Some(kind) = list.kind {
                votes.entry(kind.name.as_str()).or_insert((*list, 0)).1 += 1;
            }
        }
    }
    let is_preferred =
        |list: &List| preferred.is_some_and(|other| std::ptr::eq(other.table, list.table));
    let (_, (list, count)) = votes
        .into_iter()
        .max_by_key(|&(name, (list, count))| (count, is_preferred(&list), name))?;
    if count * 2 > group.definitions.len() {
        Some(list)
    } else {
        None
    }
}
