//! Turns a definition into an entry, by the conventions of the grammar.

use std::collections::{BTreeMap, BTreeSet};

use super::Notes;
use crate::base::source::Name;
use crate::base::text::{clip, is_plain};
use crate::model::grammar::{self, Entry, RESULT_ID, RESULT_TYPE, Version};
use crate::model::registry::{List, Registry};
use crate::specs::read::{
    Encoding, Group, Index, Indexes, Operand, STRING_KIND, Statement, title_key,
};

const ID_KIND: &str = "IdRef";
const INTEGER_KIND: &str = "LiteralInteger";
const FLOAT_KIND: &str = "LiteralFloat";

/// Longer than this, the words of a cell are a description.
const MOST_WORDS_IN_NAME: usize = 6;

pub struct Composer<'a> {
    registry: &'a Registry,
    core: &'a Index<'a>,
    /// The capabilities that the specification declares.
    declared: Vec<&'a Statement<'a>>,
    /// How often its tables name each capability.
    uses: BTreeMap<&'a str, usize>,
    /// The kinds of which it has the whole table.
    own_kinds: BTreeSet<&'a str>,
}

impl<'a> Composer<'a> {
    pub fn new(
        registry: &'a Registry,
        indexes: &'a Indexes<'a>,
        statements: &'a [Statement<'a>],
    ) -> Self {
        let mut declared: Vec<_> = statements
            .iter()
            .filter(|statement| statement.is_capability())
            .collect();
        declared.sort_by_key(|statement| statement.name);
        declared.dedup_by_key(|statement| statement.name);
        let is_whole_table = |statement: &&Statement| {
            let Group {
                titles,
                definitions,
                ..
            } = statement.group;
            let length = statement.list().map(|list| list.table.entries.len());
            titles.header != "Value" && (length == Some(0) || length == Some(definitions.len()))
        };
        let own_kinds = statements
            .iter()
            .filter(is_whole_table)
            .filter_map(|statement| statement.list()?.kind_name());
        let mut uses = BTreeMap::new();
        let lists = statements
            .iter()
            .flat_map(|statement| &statement.definition.capabilities);
        lists
            .flat_map(|list| &list.value)
            .for_each(|name| *uses.entry(name.as_str()).or_default() += 1);
        Self {
            uses,
            own_kinds: own_kinds.collect(),
            registry,
            core: &indexes.core,
            declared,
        }
    }

    /// The entry's spans are those of the specification.
    pub fn entry(&self, list: List, statement: &Statement<'a>, notes: &mut Notes) -> Entry {
        let Statement {
            definition,
            specification,
            ..
        } = statement;
        let name = if statement.is_capability() {
            self.primary(statement)
        } else {
            statement.name
        };
        if name != statement.name {
            notes.guess(
                definition.name.span,
                format!(
                    "`{}` is {name}, as the other tables have it",
                    statement.name
                ),
            );
        }
        let name = definition.name.span.name(name);
        let mut entry = Entry {
            name,
            number: definition.number,
            ..Entry::default()
        };
        entry.operands = self.operands(list, statement, notes);
        if list.unit.set.is_some() {
            return entry;
        }
        entry.capabilities = self.capabilities(list, statement, notes);
        self.undo_swap(&mut entry, statement, notes);
        // A kind that only this extension has is enabled by the instructions that take it.
        let is_own_kind = list.kind.is_some() && list.table.entries.is_empty();
        if specification.is_extension()
            && (statement.is_capability() || (entry.capabilities.is_empty() && !is_own_kind))
        {
            entry.extensions.push(specification.name.clone());
        }
        if list.kind.is_none() {
            entry.class = self.class(statement, notes);
        }
        entry.provisional = specification.is_provisional;
        entry.version = Some(entry.name.span.holds(Version::Reserved));
        entry
    }

    fn operands(
        &self,
        list: List,
        statement: &Statement,
        notes: &mut Notes,
    ) -> Vec<grammar::Operand> {
        let shown = list.show(statement.name);
        let Some(cells) = &statement.definition.operands else {
            if list.kind.is_none()
                || list
                    .table
                    .entries
                    .iter()
                    .any(|entry| !entry.operands.is_empty())
            {
                notes.guess(
                    statement.definition.name.span,
                    format!("{shown} has no operands, as no table lists any"),
                );
            }
            return Vec::new();
        };
        let operand = |cell: &Operand| {
            let (kind, name, is_guess) = self.kind_of(cell, list);
            if statement.definition.has_operands_from_prose {
                notes.guess(
                    cell.span,
                    format!("{shown} takes a {kind}, by its description"),
                );
            } else if is_guess {
                notes.guess(
                    cell.span,
                    format!("`{}` of {shown} is a {kind}", clip(&cell.text)),
                );
            }
            let is_name = is_plain(&name, " _-")
                && name.split(' ').count() <= MOST_WORDS_IN_NAME
                && !name.starts_with("See ");
            grammar::Operand {
                kind: cell.span.name(kind),
                quantifier: cell.quantifier,
                name: if is_name { Some(name.into()) } else { None },
            }
        };
        self.core
            .own_operands(cells)
            .into_iter()
            .map(operand)
            .collect()
    }

    /// An operand's kind and name, and whether the kind is a guess.
    fn kind_of(&self, cell: &Operand, list: List) -> (&'a str, String, bool) {
        let label = cell.label().to_owned();
        let takes_only_ids = list
            .unit
            .set
            .as_ref()
            .is_some_and(|set| set.is_non_semantic());
        if let Some(kind) = cell.pair.and_then(|are_ids| self.pair_kind(are_ids)) {
            return (kind, String::new(), true);
        }
        match (cell.encoding, self.core.kind_of(cell)) {
            (Encoding::ResultType, _) => (RESULT_TYPE, String::new(), false),
            (Encoding::Result, _) => (RESULT_ID, String::new(), false),
            (encoding, _) if takes_only_ids => (ID_KIND, label, encoding != Encoding::Id),
            (encoding, Some((kind, name))) => {
                (kind.name.as_str(), name, encoding == Encoding::Literal)
            }
            (Encoding::Id, None) => (ID_KIND, label, false),
            (Encoding::String, _) => (STRING_KIND, label, false),
            (Encoding::Float, _) => (FLOAT_KIND, label, false),
            (Encoding::Number, _) => (INTEGER_KIND, label, false),
            (Encoding::Literal, None) if label.ends_with("Name") => (STRING_KIND, label, true),
            (Encoding::Literal | Encoding::Unstated, None) => (
                self.own_kind_called(&label).unwrap_or(INTEGER_KIND),
                label,
                true,
            ),
        }
    }

    fn pair_kind(&self, are_ids: [bool; 2]) -> Option<&'a str> {
        let wanted = are_ids.map(|is_id| if is_id { ID_KIND } else { INTEGER_KIND });
        let mut kinds = self.core.unit.merged.kinds.iter();
        let kind = kinds.find(|kind| kind.bases.iter().map(Name::as_str).eq(wanted))?;
        Some(&kind.name)
    }

    /// The one kind of the specification whose name ends with an operand's, as `MatrixReduce` does with `Reduce`.
    fn own_kind_called(&self, label: &str) -> Option<&'a str> {
        let key = title_key(label);
        let mut kinds = self.own_kinds.iter().filter(|kind| {
            key.len() > 3
                && !label.contains(' ')
                && title_key(kind).trim_end_matches("mode").ends_with(&key)
        });
        match (kinds.next(), kinds.next()) {
            (Some(kind), None) => Some(kind),
            _ => None,
        }
    }

    fn capabilities(&self, list: List, statement: &Statement, notes: &mut Notes) -> Vec<Name> {
        let (shown, span) = (list.show(statement.name), statement.definition.name.span);
        let Some(stated) = &statement.definition.capabilities else {
            let only = match self.declared[..] {
                [only] if !statement.is_capability() && !list.table.entries.is_empty() => {
                    Some(self.primary(only))
                }
                _ => None,
            };
            notes.guess(
                span,
                format!(
                    "{shown} needs {}, as no table says",
                    only.unwrap_or("no capability")
                ),
            );
            return only.map(|name| span.name(name)).into_iter().collect();
        };
        let mut names: Vec<Name> = Vec::new();
        for word in &stated.value {
            let name = self.capability_meant(word).unwrap_or(word);
            if self.core.capability(word).is_none() && !word.ends_with(name) {
                notes.guess(stated.span, format!("`{word}` is the capability {name}"));
            }
            if names.iter().all(|other| other.as_str() != name) {
                names.push(stated.span.name(name));
            }
        }
        names
    }

    /// A row whose name is a capability, and whose capability is none, has the two in each other's cells.
    fn undo_swap(&self, entry: &mut Entry, statement: &Statement, notes: &mut Notes) {
        let is_declared = |name: &str| {
            self.declared
                .iter()
                .any(|capability| capability.name == name)
        };
        if let [capability] = &mut entry.capabilities[..]
            && !statement.is_capability()
            && is_declared(&entry.name)
            && self.capability_meant(capability).is_none()
        {
            std::mem::swap(&mut entry.name, capability);
            notes.guess(
                entry.name.span,
                format!(
                    "{} is the name, and {capability} its capability",
                    entry.name
                ),
            );
        }
    }

    /// A word that is no capability may be a slip for one of those that the specification declares.
    fn capability_meant(&self, word: &str) -> Option<&'a str> {
        if let Some(entry) = self.core.capability(word) {
            return Some(&entry.name);
        }
        let is_called =
            |own: &&&Statement| own.name == word || own.definition.name.as_str() == word;
        let declared = || self.declared.iter();
        let meant = declared()
            .find(is_called)
            .or_else(|| declared().find(|own| is_slip(word, own.name)))?;
        Some(self.primary(meant))
    }

    /// A row's own spelling loses to one that several other tables agree on.
    fn primary(&self, capability: &Statement<'a>) -> &'a str {
        if let Some(entry) = capability.entry {
            return &entry.name;
        }
        let is_known = |word: &str| {
            self.core.capability(word).is_some() || self.declared.iter().any(|own| own.name == word)
        };
        let is_better = |(word, count): &(&&str, &usize)| {
            **count > 1
                && is_slip(word, capability.name)
                && !is_known(word)
                && !self.uses.contains_key(capability.name)
        };
        self.uses
            .iter()
            .find(is_better)
            .map_or(capability.name, |(word, _)| word)
    }

    /// The one that the conventions ask for, or else that of its section, or of the most similar name.
    fn class(&self, statement: &Statement, notes: &mut Notes) -> Option<Name> {
        let core = &self.registry.current().core().merged;
        let by_convention = || {
            let mut rules = self.registry.manifest.conventions.classes.iter();
            let (start, allowed) =
                rules.rfind(|(start, _)| statement.name.starts_with(start.as_str()))?;
            let class = core
                .classes
                .iter()
                .find(|class| allowed.first().is_some_and(|name| *name == class.value))?;
            Some((class, format!("as its name starts with {start}")))
        };
        let by_section = || {
            let section = title_key(&statement.group.titles.section);
            let titled = core
                .classes
                .iter()
                .filter(|class| section.starts_with(&title_key(class)));
            Some((
                titled.max_by_key(|class| class.len())?,
                "by its section".to_owned(),
            ))
        };
        let by_name = || {
            let shared_start = |name: &str| {
                name.bytes()
                    .zip(statement.name.bytes())
                    .take_while(|(own, other)| own == other)
                    .count()
            };
            let classed = core
                .instructions
                .entries
                .iter()
                .filter_map(|entry| Some((entry.class.as_ref()?, &entry.name)));
            // A class that starts with `@` hides its instructions from the SPIR-V specification.
            let (class, name) = classed
                .filter(|(class, _)| !class.starts_with('@'))
                .max_by_key(|(_, name)| shared_start(name))?;
            Some((class, format!("as {name} is")))
        };
        let (class, reason) = by_convention().or_else(by_section).or_else(by_name)?;
        notes.guess(
            statement.definition.name.span,
            format!("{} is in the class {class}, {reason}", statement.name),
        );
        Some(class.clone())
    }
}

/// A letter or two too many or too few. Another letter or digit, as in `Float32`, makes another name.
fn is_slip(word: &str, name: &str) -> bool {
    let surplus = word.len().abs_diff(name.len());
    let digits = |text: &str| {
        text.matches(|c: char| c.is_ascii_digit())
            .collect::<String>()
    };
    surplus <= 2 && strsim::osa_distance(word, name) == surplus && digits(word) == digits(name)
}
