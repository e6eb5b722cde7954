//! Turns a statement into an entry, by the conventions of the grammar.

use foldhash::{HashMap, HashSet};

use super::classes::Classes;
use super::notes::Notes;
use super::operands::OperandComposer;
use super::request::Request;
use crate::base::source::{Name, Span};
use crate::base::text::{clip, is_typo_of, join};
use crate::model::grammar::{self, Entry, Version};
use crate::model::registry::List;
use crate::specs::compare::word_counts::miscounted_words;
use crate::specs::definitions::Field;
use crate::specs::link::{Linked, Linking, Pair, Statement};

/// Where a table is silent, an entry gets all the extension's capabilities if it has no more than so many.
const MOST_GUESSED: usize = 8;

pub struct Composer<'a> {
    linking: &'a Linking<'a>,
    linked: &'a Linked<'a>,
    is_provisional: bool,
    /// The primary names of the capabilities that the specification defines.
    declared: Vec<&'a str>,
    /// The kinds that have no entry but the specification's.
    own_kinds: HashSet<&'a str>,
    operands: OperandComposer<'a>,
    classes: Classes<'a>,
}

impl<'a> Composer<'a> {
    pub fn new(linking: &'a Linking<'a>, linked: &'a Linked<'a>, request: &Request) -> Self {
        let capabilities = linked
            .statements
            .iter()
            .filter(|own| own.is_capability() && !own.is_restated);
        let mut paired: HashMap<&str, usize> = HashMap::default();
        for kind in Pair::all_of(linked).filter_map(|pair| pair.list.kind_name()) {
            *paired.entry(kind).or_default() += 1;
        }
        let own_kind = |list: List<'a>| {
            let kind = list.kind_name()?;
            (paired.get(kind).copied().unwrap_or(0) >= list.table.entries.len()).then_some(kind)
        };
        let own_kinds: HashSet<&str> = linked
            .statements
            .iter()
            .filter_map(|own| own_kind(own.list()?))
            .collect();
        Self {
            linking,
            linked,
            is_provisional: request.provisional || linked.specification.front.is_provisional,
            declared: capabilities
                .filter_map(|own| linking.capability(own.name))
                .collect(),
            operands: OperandComposer::new(linking, own_kinds.iter().copied()),
            own_kinds,
            classes: Classes::of(linking.registry),
        }
    }

    pub fn operands(&self) -> &OperandComposer<'a> {
        &self.operands
    }

    /// `None` if a part of it cannot be read. The entry's spans are those of the specification.
    pub fn entry(&self, list: List, statement: &Statement, notes: &mut Notes) -> Option<Entry> {
        let (shown, span) = (statement.shown(), statement.span());
        let is_in_core = list.unit.is_core();
        let is_own_kind = list
            .kind_name()
            .is_some_and(|kind| self.own_kinds.contains(kind));
        let mut entry = Entry {
            name: span.name(statement.name),
            number: statement.number,
            capabilities: self.capabilities(statement, is_in_core && !is_own_kind, notes)?,
            operands: self.operand_list(list, statement, notes)?,
            provisional: self.is_provisional,
            span: Span::default(),
            aliases: Vec::new(),
            overlay_aliases: Default::default(),
            class: None,
            extensions: Vec::new(),
            version: None,
            last_version: None,
        };
        if let Some(rival) = statement.rival_number() {
            let [taken, refused] =
                [statement.number, rival].map(|number| statement.spell(number.value));
            notes.guess(
                rival.span,
                format!("the number of {shown} is {taken}, though here it is {refused}"),
            );
        }
        if !is_in_core {
            return Some(entry);
        }
        let suffixes = self.linked.suffixes;
        if let Some(suffix) = suffixes
            .own
            .filter(|_| !is_own_kind && !suffixes.is_own(statement.name))
        {
            notes.guess(
                span,
                format!("the name of {shown} is meant, though it lacks the suffix {suffix}"),
            );
        }
        // A kind that only this extension has is enabled by the instructions that take it.
        if statement.is_capability() || (entry.capabilities.is_empty() && !is_own_kind) {
            entry.extensions.push(statement.specification.name.clone());
        }
        if list.of.is_instructions() {
            entry.class = self.classes.guess(statement, notes);
        }
        entry.version = Some(span.holds(Version::Reserved));
        Some(entry)
    }

    fn operand_list(
        &self,
        list: List,
        statement: &Statement,
        notes: &mut Notes,
    ) -> Option<Vec<grammar::Operand>> {
        let (shown, span) = (statement.shown(), statement.span());
        let stated = match statement.operands() {
            Field::Stated(stated) => &stated.value,
            Field::Silent if !list.of.is_instructions() => {
                if list
                    .table
                    .entries
                    .iter()
                    .any(|entry| !entry.operands.is_empty())
                {
                    notes.guess(
                        span,
                        format!("{shown} has no operands, as no table lists any"),
                    );
                }
                return Some(Vec::new());
            }
            Field::Silent | Field::Unreadable(_) => {
                notes.left_out(
                    span,
                    format!("{shown}, as no table that can be read gives its operands"),
                );
                return None;
            }
        };
        if let Some(words) = statement
            .definitions
            .iter()
            .find_map(|own| miscounted_words(own))
        {
            notes.guess(
                span,
                format!(
                    "{shown} has the operands that are listed, though its word count is not {words}"
                ),
            );
        }
        let cells = self.linking.own_operands(stated).into_iter();
        Some(
            cells
                .map(|cell| {
                    self.operands
                        .operand(cell, statement, stated.are_described, notes)
                })
                .collect(),
        )
    }

    /// `needs_guard` says that where the table names none, the extension's own are meant.
    fn capabilities(
        &self,
        statement: &Statement,
        needs_guard: bool,
        notes: &mut Notes,
    ) -> Option<Vec<Name>> {
        let (shown, span) = (statement.shown(), statement.span());
        if statement.capabilities().unread().is_some() {
            notes.left_out(span, format!("{shown}, as its capabilities cannot be read"));
            return None;
        }
        let cell = statement.capabilities().stated().map(|cell| cell.span);
        let mut names: Vec<&str> = Vec::new();
        for word in statement.capability_words() {
            let name = match self.capability_meant(word) {
                Some(name) => name,
                // Other entries need a capability, so that the whole edit must fail with it.
                None if statement.is_capability() => word,
                None => {
                    notes.left_out(
                        cell?,
                        format!(
                            "{shown}, as `{}` is no capability that is known",
                            clip(word)
                        ),
                    );
                    return None;
                }
            };
            if self.linking.capability(word).is_none() && name != word {
                notes.guess(
                    cell?,
                    format!("{shown} needs the capability {name}, though the table has `{word}`"),
                );
            }
            if !names.contains(&name) {
                names.push(name);
            }
        }
        if names.is_empty() && needs_guard {
            if !statement.is_capability() && self.declared.len() <= MOST_GUESSED {
                names.clone_from(&self.declared);
            }
            if !names.is_empty() {
                notes.guess(
                    span,
                    format!(
                        "{shown} needs the capability {}, as no table names one",
                        join(&names, " or ")
                    ),
                );
            } else if cell.is_none() {
                notes.guess(
                    span,
                    format!("{shown} lists no capability, as no table names one"),
                );
            }
        }
        Some(
            names
                .into_iter()
                .map(|name| cell.unwrap_or(span).name(name))
                .collect(),
        )
    }

    /// A word that is no capability may be a slip for one of those that the specification declares.
    fn capability_meant(&self, word: &str) -> Option<&'a str> {
        let slip = || {
            self.declared
                .iter()
                .take(8 * MOST_GUESSED)
                .copied()
                .find(|name| is_slip(word, name))
        };
        self.linking.capability(word).or_else(slip)
    }
}

/// A letter or two too many or too few. Another letter makes another name.
fn is_slip(word: &str, name: &str) -> bool {
    is_typo_of(word, name, word.len().abs_diff(name.len()).min(2))
}
