//! Edits of one grammar file, in its own layout and dialect.

use std::collections::BTreeMap;

use crate::base::edit::Edit;
use crate::base::error::{Error, Result};
use crate::base::source::{FileId, Sources, Span};
use crate::json::layout::Layout;
use crate::json::{self, Node};
use crate::model::grammar::keys::{self, NUMBER, OPERANDS};
use crate::model::grammar::{Entry, Grammar, Kind, OldDialect, TableOf, write};
use crate::model::registry::Registry;

const INSTRUCTIONS: &str = "instructions";
const KINDS: &str = "operand_kinds";
const ENUMERANTS: &str = "enumerants";

/// How many records decide what a new one looks like.
const MODELS: usize = 48;

/// A part of an entry that can be written anew.
#[derive(Clone, Copy)]
pub enum Field {
    Operands,
    Capabilities,
    Extensions,
    Provisional,
}

/// An editor for each file that is asked for, as each parses its file.
pub struct Editors<'a> {
    registry: &'a Registry,
    editors: BTreeMap<FileId, GrammarEditor<'a>>,
}

impl<'a> Editors<'a> {
    pub fn of(registry: &'a Registry) -> Self {
        Self {
            registry,
            editors: BTreeMap::new(),
        }
    }

    pub fn editor(&mut self, file: FileId) -> Result<&GrammarEditor<'a>> {
        if !self.editors.contains_key(&file) {
            self.editors
                .insert(file, GrammarEditor::of(self.registry, file)?);
        }
        Ok(&self.editors[&file])
    }
}

pub struct GrammarEditor<'a> {
    sources: &'a Sources,
    /// As written.
    grammar: &'a Grammar,
    tree: Node<'a>,
    /// Core's own file, which shows the habits that this one is too short to show.
    core: Node<'a>,
    /// An instruction and an enumerant that have operands. Few enumerants do, so one may be far away.
    with_operands: [Option<Node<'a>>; 2],
    layout: Layout<'a>,
    dialect: OldDialect,
    /// An alias is a repeated entry, as in Khronos' older releases.
    pub repeats_entries: bool,
}

impl<'a> GrammarEditor<'a> {
    pub fn of(registry: &'a Registry, file: FileId) -> Result<Self> {
        let sources = &registry.sources;
        let unreadable = || {
            Error::new(format!(
                "cannot edit {}, as it is no grammar",
                sources[file].name
            ))
        };
        let mut grammars = registry.current().units.iter().flat_map(|unit| &unit.files);
        let grammar = grammars
            .find(|grammar| grammar.span.file == file)
            .ok_or_else(unreadable)?;
        let core_grammar = &registry.current().core().files[0];
        let parse = |file: FileId| json::parse(&sources[file]).map_err(|_| unreadable());
        let (tree, core) = (parse(file)?, parse(core_grammar.span.file)?);
        let layout = Layout::of(sources, &tree)
            .or_else(|| Layout::of(sources, &core))
            .ok_or_else(unreadable)?;
        let mut neighbours = core_grammar
            .tables()
            .flat_map(|(_, table)| table.entries.windows(2));
        let has_repeats = neighbours.any(|pair| pair[0].number.value == pair[1].number.value);
        let is_in_base = registry
            .input
            .base
            .grammars
            .iter()
            .any(|own| own.file == file);
        let repeats_entries = is_in_base && has_repeats && !core_grammar.lists_aliases();
        let with_operands = [TableOf::Instructions, TableOf::Kind(())].map(|of| {
            let key = of.keys()[OPERANDS].0;
            let mut records = tables(&tree).chain(tables(&core)).flatten();
            records.find(|record| record.get(key).is_some()).cloned()
        });
        Ok(Self {
            with_operands,
            sources,
            grammar,
            dialect: OldDialect::of(&tree),
            tree,
            core,
            layout,
            repeats_entries,
        })
    }

    pub fn has_kind(&self, name: &str) -> bool {
        self.grammar.kind(name).is_some()
    }

    /// Appends kinds, each with an empty list of enumerants.
    pub fn insert_kinds(&self, mut heads: Vec<Node>) -> Edit {
        heads
            .iter_mut()
            .for_each(|head| head.set(ENUMERANTS, Node::array([])));
        let kinds = [&self.tree, &self.core]
            .into_iter()
            .flat_map(|tree| tree.items_of(KINDS));
        let models: Vec<&Node> = kinds
            .filter(|kind| kind.get(ENUMERANTS).is_some())
            .take(MODELS)
            .collect();
        match self.tree.get(KINDS) {
            Some(list) => {
                // Khronos keeps the enums together, before the ids and literals.
                let last_enum = list
                    .items()
                    .iter()
                    .rposition(|kind| kind.get(ENUMERANTS).is_some());
                self.layout.insert_items(
                    list,
                    last_enum.map_or(list.items().len(), |last| last + 1),
                    &heads,
                    &models,
                )
            }
            None => self.layout.insert_list(&self.tree, KINDS, &heads, &models),
        }
    }

    /// Inserts entries in numerical order. The file must have their kind.
    pub fn insert_entries(&self, of: TableOf<&Kind>, entries: &[Entry]) -> Vec<Edit> {
        let own_kind = of.kind().and_then(|kind| self.grammar.kind(&kind.name));
        let written = &own_kind
            .map_or(&self.grammar.instructions, |kind| &kind.enumerants)
            .entries;
        let mut sorted: Vec<&Entry> = entries.iter().collect();
        sorted.sort_by_key(|entry| entry.number.value);
        let mut by_place: BTreeMap<Option<Span>, Vec<Node>> = BTreeMap::new();
        let mut followers = written.iter().peekable();
        for entry in sorted {
            while followers
                .next_if(|other| other.number.value <= entry.number.value)
                .is_some()
            {}
            let follower = followers.peek();
            by_place
                .entry(follower.map(|other| other.span))
                .or_default()
                .push(record(entry, of, self.dialect));
        }
        by_place
            .into_iter()
            .map(|(follower, records)| self.insert_records(of, follower, records))
            .collect()
    }

    /// Inserts records before the one at `follower`, or else at the end of their table.
    pub fn insert_records(
        &self,
        of: TableOf<&Kind>,
        follower: Option<Span>,
        records: Vec<Node>,
    ) -> Edit {
        let is_meant = |node: &&Node| node.get("kind").and_then(Node::as_str) == of.name().kind();
        let (owner, key) = match self.tree.items_of(KINDS).iter().find(is_meant) {
            Some(node) if !of.is_instructions() => (node, ENUMERANTS),
            _ => (&self.tree, INSTRUCTIONS),
        };
        let siblings = owner.items_of(key);
        let index = follower.map_or(siblings.len(), |span| {
            siblings.partition_point(|node| node.span < span)
        });
        let models = self.models(siblings, index, of.map(drop));
        match owner.get(key) {
            Some(list) => self.layout.insert_items(list, index, &records, &models),
            None => self.layout.insert_list(owner, key, &records, &models),
        }
    }

    pub fn set_top_level(&self, key: &str, value: &Node) -> Vec<Edit> {
        let earlier = keys_before(&keys::FILE, key);
        Vec::from_iter(self.layout.set_member(
            &self.tree,
            &earlier,
            key,
            Some(value),
            &[&self.core],
        ))
    }

    /// Writes a field as `entry` has it, in the record at its span and in that record's repeats.
    pub fn rewrite(&self, of: TableOf<&Kind>, entry: &Entry, field: Field) -> Vec<Edit> {
        let keys = of.keys();
        let key = match field {
            Field::Operands => keys[OPERANDS].0,
            Field::Capabilities => "capabilities",
            Field::Extensions => "extensions",
            Field::Provisional => "provisional",
        };
        let Some((siblings, index)) = self.place_of(entry) else {
            return Vec::new();
        };
        let new = record(entry, of, self.dialect);
        let (earlier, models) = (
            keys_before(keys, key),
            self.models(siblings, index, of.map(drop)),
        );
        let number = |record: &Node| record.get(keys[NUMBER].0).map(json::print_line);
        let records = siblings[index..]
            .iter()
            .take_while(|record| number(record) == number(&siblings[index]));
        records
            .flat_map(|record| {
                self.layout
                    .set_member(record, &earlier, key, new.get(key), &models)
            })
            .collect()
    }

    /// Adds names to a list of an entry, such as its `aliases`, or adds that list.
    pub fn extend(&self, entry: &Entry, key: &str, names: &[&str]) -> Option<Edit> {
        self.insert_names(entry, key, names, false)
    }

    pub fn insert_names(
        &self,
        entry: &Entry,
        key: &str,
        names: &[&str],
        come_first: bool,
    ) -> Option<Edit> {
        let (siblings, index) = self.place_of(entry)?;
        let record = &siblings[index];
        let names: Vec<Node> = names.iter().map(|name| Node::string(*name)).collect();
        if let Some(list) = record.get(key) {
            let place = if come_first { 0 } else { list.items().len() };
            return Some(self.layout.insert_items(list, place, &names, &[]));
        }
        let of = record
            .get("enumerant")
            .map_or(TableOf::Instructions, |_| TableOf::Kind(()));
        let earlier = keys_before(of.keys(), key);
        let models = self.models(siblings, index, of);
        self.layout
            .set_member(record, &earlier, key, Some(&Node::array(names)), &models)
    }

    /// In the dialect that repeats entries: a copy of one under another name, before or after it.
    pub fn repeat(&self, entry: &Entry, name: &str, comes_first: bool) -> Option<Edit> {
        let (siblings, index) = self.place_of(entry)?;
        let before = self.sources.text(Span {
            end: entry.name.span.start,
            ..entry.span
        });
        let after = self.sources.text(Span {
            start: entry.name.span.end,
            ..entry.span
        });
        let copy = format!("{before}{}{after}", json::quote(name));
        Some(
            self.layout
                .insert_beside(&siblings[index], &copy, comes_first),
        )
    }

    fn place_of(&self, entry: &Entry) -> Option<(&[Node<'a>], usize)> {
        tables(&self.tree).find_map(|records| {
            let index = records
                .binary_search_by_key(&entry.span, |record| record.span)
                .ok()?;
            Some((records, index))
        })
    }

    /// The records next to `index`, then others of their sort in this file, then core's.
    fn models<'n>(
        &'n self,
        siblings: &'n [Node<'a>],
        index: usize,
        of: TableOf<()>,
    ) -> Vec<&'n Node<'a>> {
        let near = siblings[..index]
            .iter()
            .rev()
            .take(MODELS / 2)
            .chain(&siblings[index..]);
        let name_key = of.keys()[keys::NAME].0;
        let own = tables(&self.tree)
            .flatten()
            .filter(|record| record.get(name_key).is_some());
        let mut models: Vec<&Node> = near.chain(own).take(MODELS).collect();
        if models.is_empty() {
            let core = tables(&self.core)
                .flatten()
                .filter(|record| record.get(name_key).is_some());
            models.extend(core.take(MODELS));
        }
        models.extend(&self.with_operands[usize::from(!of.is_instructions())]);
        models
    }
}

fn keys_before(keys: &[keys::Key], key: &str) -> Vec<&'static str> {
    let keys = keys.iter().map(|(key, _)| *key);
    keys.take_while(|other| *other != key).collect()
}

fn record<'e>(entry: &'e Entry, of: TableOf<&Kind>, old: OldDialect) -> Node<'e> {
    let keys = of.keys();
    let mut record = write::entry(entry, of);
    if old.decimal_strings.prevails() && !of.is_instructions() && !of.is_mask() {
        record.set(keys[NUMBER].0, Node::string(entry.number.to_string()));
    }
    if old.quoted_operand_names.prevails()
        && let Some(operands) = record.get_mut(keys[OPERANDS].0)
    {
        for (operand, node) in entry.operands.iter().zip(operands.items_mut()) {
            if let Some(name) = &operand.name {
                node.set("name", Node::string(format!("'{name}'")));
            }
        }
    }
    record
}

fn tables<'n, 'a>(tree: &'n Node<'a>) -> impl Iterator<Item = &'n [Node<'a>]> {
    std::iter::once(tree.items_of(INSTRUCTIONS)).chain(
        tree.items_of(KINDS)
            .iter()
            .map(|kind| kind.items_of(ENUMERANTS)),
    )
}
