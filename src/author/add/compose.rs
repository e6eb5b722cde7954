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
use crate::specs::asciidoc::Unread;
use crate::specs::definitions::{Field, Status};
use crate::specs::link::{Linked, Linking, Pair, Statement};

/// Where a table is silent, an entry gets all the extension's capabilities if it has at most this many.
const MOST_GUESSED: usize = 8;

pub struct Composer<'a> {
    linking: &'a Linking<'a>,
    linked: &'a Linked<'a>,
    is_provisional: bool,
    /// The primary names of the capabilities that the specification defines.
    declared: Vec<&'a str>,
    /// The kinds that have no entry but the specification's.
    own_kinds: HashSet<&'a str>,
    pub operands: OperandComposer<'a>,
    classes: Classes<'a>,
}

impl<'a> Composer<'a> {
    pub fn new(linking: &'a Linking<'a>, linked: &'a Linked<'a>, request: &Request) -> Self {
        let own = || linked.statements.iter();
        let capabilities = own().filter(|it| it.is_capability() && !it.is_restated);
        let mut paired: HashMap<&str, usize> = HashMap::default();
        for kind in Pair::all_of(linked).filter_map(|pair| pair.list.kind_name()) {
            *paired.entry(kind).or_default() += 1;
        }
        let own_kind = |list: List<'a>| {
            let kind = list.kind_name()?;
            (paired.get(kind).copied().unwrap_or(0) >= list.table.entries.len()).then_some(kind)
        };
        let own_kinds = HashSet::from_iter(own().filter_map(|it| own_kind(it.list()?)));
        Self {
            linking,
            linked,
            is_provisional: request.provisional
                || linked.specification.front.has_status(Status::Provisional),
            declared: capabilities
                .filter_map(|own| linking.capability(own.name))
                .collect(),
            operands: OperandComposer::new(linking, own_kinds.iter().copied()),
            own_kinds,
            classes: Classes::of(linking.registry),
        }
    }

    /// Fails with the reason if a part of it is not stated. The entry's spans are those of the
    /// specification.
    pub fn entry(
        &self,
        list: List,
        statement: &Statement,
        notes: &mut Notes,
    ) -> Result<Entry, Unread> {
        let (shown, span) = (statement.shown(), statement.span());
        let is_own_kind = list
            .kind_name()
            .is_some_and(|it| self.own_kinds.contains(it));
        let is_shared_table = list.unit.is_core() && !is_own_kind;
        let mut entry = Entry {
            name: span.name(statement.name),
            number: statement.number,
            operands: self.operand_list(list, statement, notes)?,
            capabilities: self.capabilities(statement, is_shared_table, notes)?,
            provisional: self.is_provisional,
            span: Span::default(),
            aliases: Vec::new(),
            overlay_aliases: Default::default(),
            class: None,
            extensions: Vec::new(),
            version: list.unit.is_core().then(|| span.holds(Version::Reserved)),
            last_version: None,
        };
        if let Some(rival) = statement.rival_number() {
            let [taken, refused] = [statement.number, rival].map(|it| statement.spell(it.value));
            let what = format!("the number of {shown} is {taken}, though here it is {refused}");
            notes.contradiction(rival.span, what);
        }
        let suffixes = self.linked.suffixes;
        if let Some(suffix) = suffixes
            .own
            .filter(|_| is_shared_table && !suffixes.is_own(statement.name))
        {
            let what = format!("the name of {shown} is meant, though it lacks the suffix {suffix}");
            notes.guess(span, what);
        }
        // A kind that only this extension has is enabled by the instructions that take it.
        if statement.is_capability() || (entry.capabilities.is_empty() && is_shared_table) {
            entry.extensions.push(statement.specification.name.clone());
        }
        if is_shared_table
            && list.of.is_instructions()
            && let Some((class, reason)) =
                self.classes.choose(&entry, &statement.group.titles.section)
        {
            notes.guess(span, format!("{shown} is in the class {class}, {reason}"));
            entry.class = Some(span.name(class));
        }
        Ok(entry)
    }

    fn operand_list(
        &self,
        list: List,
        statement: &Statement,
        notes: &mut Notes,
    ) -> Result<Vec<grammar::Operand>, Unread> {
        let (shown, span) = (statement.shown(), statement.span());
        let may_have_some = list.of.is_instructions() || statement.definitions[0].hints_at_operands;
        let stated = match statement.operands() {
            Field::Stated(stated) => &stated.value,
            Field::Silent if !may_have_some => {
                if list.table.iter().any(|it| !it.operands.is_empty()) {
                    let what = format!("{shown} has no operands, as no table lists any");
                    notes.guess(span, what);
                }
                return Ok(Vec::new());
            }
            _ => return Err(span.holds("no table that can be read gives its operands".into())),
        };
        if let Some((count, _)) = statement.wrong_word_counts().next() {
            let what = format!("{shown} has the listed operands, though its word count is {count}");
            notes.guess(span, what);
        }
        if stated.are_described && !stated.list.is_empty() {
            notes.guess(span, format!("{shown} takes operands, by its description"));
        }
        let cells = self.linking.core.own_operands(&stated.list).into_iter();
        cells
            .map(|cell| self.operands.operand(cell, statement, notes))
            .collect()
    }

    /// `needs_guard` says that where the table names none, the extension's own are meant.
    fn capabilities(
        &self,
        statement: &Statement,
        needs_guard: bool,
        notes: &mut Notes,
    ) -> Result<Vec<Name>, Unread> {
        if let Some(unread) = statement.capabilities().unread() {
            return Err(unread.span.holds("its capabilities cannot be read".into()));
        }
        let (shown, cell) = (statement.shown(), statement.capabilities().stated());
        let span = cell.map_or(statement.span(), |cell| cell.span);
        let mut names: Vec<&str> = Vec::new();
        for word in statement.capability_words() {
            let name = if let Some(name) = self.linking.capability(word) {
                name
            } else if let Some(name) = self.misspelt_capability(word) {
                let what =
                    format!("{shown} needs the capability {name}, though the table has `{word}`");
                notes.guess(span, what);
                name
            } else if statement.is_capability() {
                // Other entries need this capability, so the whole edit must fail with it.
                word
            } else {
                return Err(span.holds(format!("`{}` is no capability that is known", clip(word))));
            };
            if !names.contains(&name) {
                names.push(name);
            }
        }
        if names.is_empty() && needs_guard {
            if !statement.is_capability() && self.declared.len() <= MOST_GUESSED {
                names.clone_from(&self.declared);
            }
            let what = match names.is_empty() {
                true => "lists no capability".to_owned(),
                false => format!("needs the capability {}", join(&names, " or ")),
            };
            if !names.is_empty() || cell.is_none() {
                notes.guess(span, format!("{shown} {what}, as no table names one"));
            }
        }
        Ok(names.into_iter().map(|name| span.name(name)).collect())
    }

    /// The extension's capability that has a letter or two more or fewer than the word. A changed
    /// letter makes another name.
    fn misspelt_capability(&self, word: &str) -> Option<&'a str> {
        let mut declared = self.declared.iter().take(8 * MOST_GUESSED).copied();
        declared.find(|name| is_typo_of(word, name, word.len().abs_diff(name.len()).min(2)))
    }
}
