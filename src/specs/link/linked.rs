//! One specification's definitions, merged into a statement for each entry.

use foldhash::{HashMap, HashSet};

use super::index::Index;
use super::pairing::Pairing;
use super::statement::{Statement, TableKey, TableRef};
use super::tables::TableFinder;
use crate::base::source::{Name, Span};
use crate::base::text::{clip, count, nearest};
use crate::model::manifest::Manifest;
use crate::model::manifest::Suffixes;
use crate::model::registry::{Registry, Unit};
use crate::specs::asciidoc::Unread;
use crate::specs::definitions::{Definition, Group, Sort, Specification};

/// Many kinds may use one number. A token is compared with at most this many definitions that have it.
const MOST_USES: usize = 16;

pub struct Linked<'a> {
    pub specification: &'a Specification,
    pub suffixes: Suffixes<'a>,
    /// The set that it defines, if the registry has that.
    pub set: Option<&'a Unit>,
    pub statements: Vec<Statement<'a>>,
    /// What could not be read, and may hold entries. A definition without a number is among these.
    pub unread: Vec<Unread>,
    /// Those places of `unread` that are only a placeholder for a number.
    pub placeholders: HashSet<Span>,
    /// The tables of names and values that are no operand kind.
    pub other_tables: Vec<&'a Group>,
}

pub fn link<'a>(
    specification: &'a Specification,
    registry: &'a Registry,
    core: &Index<'a>,
    set: Option<&Index<'a>>,
) -> Linked<'a> {
    let manifest = &registry.manifest;
    let suffixes = Suffixes {
        vendors: &manifest.vendors,
        own: specification.suffix(),
    };
    let finder = TableFinder::new(specification, core, set, suffixes);
    let mut linker = Linker {
        linked: Linked {
            specification,
            suffixes,
            set: set.map(|set| set.unit),
            statements: Vec::new(),
            unread: specification.unread.clone(),
            placeholders: HashSet::default(),
            other_tables: Vec::new(),
        },
        core,
        set,
        places: HashMap::default(),
        by_name: HashMap::default(),
        by_number: HashMap::default(),
    };
    let groups = specification.groups.iter();
    let (tokens, tables): (Vec<_>, Vec<_>) = groups.partition(|group| group.sort == Sort::Tokens);
    for group in tables {
        match finder.of_table(group) {
            Some(table) => linker.table(group, table),
            None => linker.linked.other_tables.push(group),
        }
    }
    for group in tokens {
        group
            .definitions
            .iter()
            .for_each(|token| linker.token(group, token, &finder));
    }
    let mut linked = linker.pair(manifest);
    if specification.groups.is_empty() && linked.unread.is_empty() {
        linked
            .unread
            .extend(missed_definitions(specification, registry));
    }
    linked
}

/// For a text in which no table was found: why it seems to define something all the same. Some
/// extensions really add no token.
fn missed_definitions(specification: &Specification, registry: &Registry) -> Option<Unread> {
    let names = registry.current().entries().flat_map(|it| it.1.names());
    let known = HashSet::from_iter(names.map(Name::as_str));
    let unknown = specification.own_names().filter(|it| !known.contains(it));
    let sign = match (unknown.min(), specification.front.imports.first()) {
        (Some(name), _) => format!("names {}, which the grammar lacks", clip(name)),
        (None, Some(import)) if !specification.is_extension() => format!("imports {import}"),
        _ => return None,
    };
    let reason = format!("no table of entries was found, though the text {sign}");
    Some(specification.name.span.holds(reason))
}

struct Linker<'a, 'i> {
    linked: Linked<'a>,
    core: &'i Index<'a>,
    set: Option<&'i Index<'a>>,
    /// These three hold places in `linked.statements`.
    places: HashMap<(TableKey, &'a str), usize>,
    by_name: HashMap<&'a str, Vec<usize>>,
    by_number: HashMap<u32, Vec<usize>>,
}

impl<'a, 'i> Linker<'a, 'i> {
    fn index_of(&self, unit: &Unit) -> &'i Index<'a> {
        self.set
            .filter(|set| std::ptr::eq(set.unit, unit))
            .unwrap_or(self.core)
    }

    /// A table that mostly fails is not what it seemed, and none of its rows is believed.
    fn table(&mut self, group: &'a Group, table: TableRef<'a>) {
        let rows = group.definitions.len() + group.nameless.len();
        let bad_numbers = group
            .definitions
            .iter()
            .filter_map(|row| row.number.unread());
        let failures: Vec<&Unread> = group.nameless.iter().chain(bad_numbers).collect();
        if let [first, _, ..] = failures[..]
            && failures.len() * 2 > rows
        {
            let reason = format!(
                "{} of this table's {} cannot be read: {first}",
                failures.len(),
                count(rows, "row")
            );
            return self.linked.unread.push(first.span.holds(reason));
        }
        self.linked.unread.extend(group.nameless.iter().cloned());
        for definition in &group.definitions {
            let fields = definition
                .operands
                .unread()
                .into_iter()
                .chain(definition.capabilities.unread());
            self.linked.unread.extend(fields.cloned());
            self.define(group, definition, table.clone());
        }
    }

    /// The name without that of its kind before it, unless the grammar has it so.
    fn bare_name(&self, name: &'a str, table: &TableRef) -> &'a str {
        let TableRef::Known(list) = table else {
            return name;
        };
        let index = self.index_of(list.unit);
        let split = index.split_prefix(name).filter(|(own, _)| own == list);
        split
            .filter(|_| index.entry(*list, name).is_none())
            .map_or(name, |(_, bare)| bare)
    }

    /// The statements that have the definition's number.
    fn with_number_of(
        &self,
        definition: &Definition,
    ) -> impl Iterator<Item = (usize, &Statement<'a>)> {
        let places = definition
            .number
            .stated()
            .and_then(|number| self.by_number.get(&number.value));
        let places = places.into_iter().flatten().take(MOST_USES);
        places.map(|&place| (place, &self.linked.statements[place]))
    }

    fn define(&mut self, group: &'a Group, definition: &'a Definition, table: TableRef<'a>) {
        let specification = self.linked.specification;
        let (name, key) = (
            self.bare_name(&definition.name, &table),
            table.key(specification),
        );
        if let Some(&place) = self.places.get(&(key.clone(), name)) {
            return self.linked.statements[place].definitions.push(definition);
        }
        let is_other_name = |(_, other): &(usize, &Statement)| {
            other.table_key() == key
                && (definition.synonym.as_deref() == Some(other.name)
                    || other.definitions[0].synonym.as_deref() == Some(name)
                    || self.linked.suffixes.differ_by_suffix(name, other.name))
        };
        let same = self
            .with_number_of(definition)
            .find(is_other_name)
            .map(|(place, _)| place);
        let statements = &mut self.linked.statements;
        let place = same.unwrap_or(statements.len());
        self.places.insert((key, name), place);
        self.by_name.entry(name).or_default().push(place);
        if let Some(statement) = statements.get_mut(place) {
            statement.aliases.push(&definition.name);
            return statement.definitions.push(definition);
        }
        if let Some(number) = definition.number.stated() {
            self.by_number.entry(number.value).or_default().push(place);
        }
        statements.push(Statement {
            specification,
            group,
            definitions: vec![definition],
            name,
            aliases: Vec::new(),
            misspellings: Vec::new(),
            number: Default::default(),
            table,
            entry: None,
            is_restated: false,
        });
    }

    /// A token confirms the definition of its name, or one with its number and nearly its name.
    fn token(&mut self, group: &'a Group, token: &'a Definition, finder: &TableFinder<'a, '_>) {
        let number = token.number.stated().map_or(0, |number| number.value);
        let (name, statements) = (token.name.as_str(), &self.linked.statements);
        let named = |name: &str| {
            self.by_name
                .get(name)
                .into_iter()
                .flatten()
                .take(MOST_USES)
                .copied()
        };
        let prefixed = self
            .core
            .split_prefix(name)
            .into_iter()
            .flat_map(|(list, bare)| {
                named(bare).filter(move |&place| statements[place].list() == Some(list))
            });
        let has_number = |place: &usize| {
            statements[*place]
                .numbers()
                .take(MOST_USES)
                .any(|own| own.value == number)
        };
        let namesakes: Vec<usize> = named(name).chain(prefixed).collect();
        if let Some(&place) = namesakes
            .iter()
            .find(|place| has_number(place))
            .or(namesakes.first())
        {
            return self.linked.statements[place].definitions.push(token);
        }
        let is_misspelt = |(_, other): &(usize, &Statement)| {
            let is_a_name =
                !self.core.named(name).is_empty() && !self.core.named(other.name).is_empty();
            other.group.sort != Sort::Tokens && !is_a_name && nearest(name, [other.name]).is_some()
        };
        let misspelt = self
            .with_number_of(token)
            .find(is_misspelt)
            .map(|(place, _)| place);
        match misspelt {
            Some(place) => self.linked.statements[place].misspellings.push(&token.name),
            None => self.define(group, token, finder.of_token(name, number, &group.titles)),
        }
    }

    /// Gives each statement its entry and its number, and sets aside those that have none.
    fn pair(mut self, manifest: &'a Manifest) -> Linked<'a> {
        let pairing = Pairing {
            manifest,
            core: self.core,
            suffixes: self.linked.suffixes,
            defined: self
                .places
                .keys()
                .map(|(table, name)| (table.0, *name))
                .collect(),
        };
        for mut statement in std::mem::take(&mut self.linked.statements) {
            let list = statement.list();
            statement.entry =
                list.and_then(|list| pairing.entry(&statement, list, self.index_of(list.unit)));
            statement.is_restated = statement
                .entry
                .is_some_and(|entry| pairing.is_restated(&statement, entry));
            let grammars = statement.entry.map(|entry| entry.number.value);
            // The tokens come last.
            let stated = statement
                .numbers()
                .find(|number| Some(number.value) == grammars);
            let unread = statement
                .definitions
                .iter()
                .find_map(|definition| definition.number.unread());
            statement.number = match (stated.or(statement.numbers().last()), unread, grammars) {
                (Some(number), ..) => number,
                (None, None, Some(number)) => statement.span().holds(number),
                (None, unread, _) => {
                    let silent = format!("`{}` has no number", statement.name);
                    let silent = statement.span().holds(silent);
                    let unread = unread.cloned().unwrap_or(silent);
                    if statement.definitions.iter().all(|it| it.awaits_number) {
                        self.linked.placeholders.insert(unread.span);
                    }
                    self.linked.unread.push(unread);
                    continue;
                }
            };
            self.linked.statements.push(statement);
        }
        self.linked
    }
}
