//! Finds the table of the registry that a specification's table, or a token, belongs in.

use foldhash::{HashMap, HashSet};

use super::index::Index;
use super::operands::title_keys_of;
use super::statement::TableRef;
use super::titles::{endings, kind_name, title_key};
use crate::model::grammar::Entry;
use crate::model::manifest::Suffixes;
use crate::model::registry::List;
use crate::specs::definitions::{Definition, Group, Sort, Specification, Titles, is_opname};

pub struct TableFinder<'a, 'i> {
    specification: &'a Specification,
    core: &'i Index<'a>,
    set: Option<&'i Index<'a>>,
    suffixes: Suffixes<'a>,
    /// The keys of the titles that the specification's operands may name.
    operand_titles: HashSet<String>,
    /// How many rows of its tables have each name.
    rows: HashMap<&'a str, usize>,
    /// The heading under which each name is announced.
    announced: HashMap<&'a str, &'a str>,
}

impl<'a, 'i> TableFinder<'a, 'i> {
    pub fn new(
        specification: &'a Specification,
        core: &'i Index<'a>,
        set: Option<&'i Index<'a>>,
        suffixes: Suffixes<'a>,
    ) -> Self {
        let operands = specification
            .definitions()
            .filter_map(|definition| definition.operands.stated());
        let announced = specification.announced.iter();
        let mut rows = HashMap::default();
        let tables = specification
            .groups
            .iter()
            .filter(|group| group.sort == Sort::Enumerants);
        for row in tables.flat_map(|group| &group.definitions) {
            *rows.entry(row.name.as_str()).or_default() += 1;
        }
        Self {
            specification,
            core,
            set,
            suffixes,
            rows,
            operand_titles: operands
                .flat_map(|operands| &operands.value.list)
                .flat_map(title_keys_of)
                .collect(),
            announced: announced
                .map(|(name, heading)| (name.as_str(), heading.as_str()))
                .collect(),
        }
    }

    /// `None` for rows that are no kind, since the grammar has no such kind and no operand takes it.
    pub fn of_table(&self, group: &Group) -> Option<TableRef<'a>> {
        match (group.sort, self.set) {
            (Sort::Instructions, _) => Some(TableRef::Known(self.core.unit.instructions())),
            (Sort::SetInstructions, Some(set)) => Some(TableRef::Known(set.unit.instructions())),
            (Sort::SetInstructions, None) => Some(TableRef::NewSet),
            (Sort::Enumerants | Sort::Tokens, _) => {
                let in_set = self.set.and_then(|set| self.kind_in(set, group));
                let may_extend_core = self.specification.is_extension()
                    || self.specification.front.imports.is_empty();
                let in_core = || self.kind_in(self.core, group).filter(|_| may_extend_core);
                in_set
                    .or_else(in_core)
                    .map(TableRef::Known)
                    .or_else(|| self.new_kind(group))
            }
        }
    }

    /// Titles are often copied from another table and left, so rows that the registry has count for more.
    fn kind_in(&self, index: &Index<'a>, group: &Group) -> Option<List<'a>> {
        let Titles {
            header,
            lead,
            section,
        } = &group.titles;
        let (by_lead, by_header) = (index.enum_titled(lead), index.enum_titled(header));
        if by_lead.is_some() && by_lead == by_header {
            return by_lead;
        }
        let title = title_of(group);
        let titled = by_lead.filter(|_| by_header.is_some() || header.is_empty());
        let titled = titled.or(by_header).or_else(|| index.enum_titled(title));
        // A row that another table has too may be in the grammar for that one's sake.
        let counts =
            |row: &Definition| titled.is_some() || self.rows.get(row.name.as_str()) == Some(&1);
        let has_number = |row: &Definition, entry: &Entry| {
            counts(row)
                && row
                    .number
                    .stated()
                    .is_some_and(|number| number.value == entry.number.value)
        };
        // A name with a suffix is seldom in two kinds.
        let has_suffix = |row: &Definition, _: &Entry| {
            counts(row)
                && row.number.stated().is_some()
                && !self.suffixes.split(&row.name).1.is_empty()
        };
        most_rows(group, index, titled, has_number)
            .or(titled)
            .or_else(|| most_rows(group, index, titled, has_suffix))
            .or_else(|| enum_of_set(index, title, group))
            .or_else(|| enum_of_set(index, section, group))
    }

    fn new_kind(&self, group: &Group) -> Option<TableRef<'a>> {
        let name = kind_name(title_of(group));
        let is_taken = endings(&name).any(|key| self.operand_titles.contains(&key));
        is_taken.then_some(TableRef::NewKind(name))
    }

    /// For a token that no table of the specification defines.
    pub fn of_token(&self, name: &str, number: u32, titles: &Titles) -> TableRef<'a> {
        let indexes = || self.set.into_iter().chain([self.core]);
        let namesakes = || indexes().flat_map(|index| index.named(name));
        let namesake = namesakes().find(|(_, entry)| entry.number.value == number);
        let namesake = namesake
            .or_else(|| namesakes().next())
            .map(|(list, _)| *list);
        let titled = |heading: &str| self.core.enum_titled(heading.trim_start_matches("New "));
        let holds_it = |list: &List| {
            let owner = list.table.numbered(number);
            owner.is_some_and(|entry| self.suffixes.are_alike(&entry.name, name))
        };
        namesake
            .or_else(|| is_opname(name).then(|| self.core.unit.instructions()))
            .or_else(|| self.core.split_prefix(name).map(|(list, _)| list))
            .or_else(|| titled(&titles.section))
            .or_else(|| titled(self.announced.get(name)?))
            .or_else(|| {
                indexes()
                    .flat_map(|index| index.unit.merged_lists())
                    .find(holds_it)
            })
            .map_or(TableRef::Unknown, TableRef::Known)
    }
}

/// The header, unless it is missing, is only `Value`, or is short for the section's title.
pub fn title_of(group: &Group) -> &str {
    let titles = &group.titles;
    let (header, section) = (title_key(&titles.header), title_key(&titles.section));
    let is_vague =
        ["", "value", "bit", "mask"].contains(&header.as_str()) || header.ends_with("name");
    let is_short_form =
        section.ends_with(&header) && section != header && titles.section.split(' ').count() <= 4;
    if is_vague || is_short_form {
        &titles.section
    } else {
        &titles.header
    }
}

/// A set puts its own name before those of its kinds, as in `DebugCompositeType` for `Composite Types`.
fn enum_of_set<'a>(index: &Index<'a>, title: &str, group: &Group) -> Option<List<'a>> {
    index.unit.set()?;
    let key = title_key(title);
    let is_called_so = |list: &List| {
        list.kind_name()
            .is_some_and(|name| endings(name).any(|own| own == key))
    };
    let has_room = |list: &List| {
        let mut numbers = group
            .definitions
            .iter()
            .filter_map(|row| row.number.stated());
        numbers.all(|number| list.table.numbered(number.value).is_none())
    };
    let lists: Vec<List> = index
        .unit
        .merged_lists()
        .filter(is_called_so)
        .filter(has_room)
        .collect();
    lists.first().copied().filter(|_| lists.len() == 1)
}

/// The enum that has more than half of the rows; of equals, the `preferred` one.
fn most_rows<'a>(
    group: &Group,
    index: &Index<'a>,
    preferred: Option<List>,
    is_evidence: impl Fn(&Definition, &Entry) -> bool,
) -> Option<List<'a>> {
    let mut votes: HashMap<&str, (List, usize)> = HashMap::default();
    for row in &group.definitions {
        for (list, entry) in index.named(&row.name) {
            if let Some(kind) = list.kind_name().filter(|_| is_evidence(row, entry)) {
                votes.entry(kind).or_insert((*list, 0)).1 += 1;
            }
        }
    }

    let votes = votes.into_iter();
    let (_, (list, count)) =
        votes.max_by_key(|&(name, (list, count))| (count, preferred == Some(list), name))?;
    (count * 2 > group.definitions.len()).then_some(list)
}
