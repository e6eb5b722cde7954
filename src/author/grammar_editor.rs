//! Edits of one grammar file, in its own layout and dialect.

use std::collections::BTreeMap;

use crate::base::edit;
use crate::base::edit::Edit;
use crate::base::error::{Error, Result};
use crate::base::source::{FileId, Sources, Span};
use crate::json::layout::Layout;
use crate::json::{self, Node};
use crate::model::grammar::{Entry, Grammar, Kind, OldDialect, TableOf, keys, write};
use crate::model::registry::Registry;

const INSTRUCTIONS: &str = "instructions";
const KINDS: &str = "operand_kinds";
const ENUMERANTS: &str = "enumerants";

/// How many existing entries are looked at to lay out a new one.
const MODELS: usize = 48;

/// A part of an entry that can be written anew.
#[derive(Clone, Copy)]
pub enum Field {
    Operands,
    Capabilities,
    Extensions,
    Provisional,
}

/// Keeps one editor for each file, since a new editor parses its file again.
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
            let editor = GrammarEditor::of(self.registry, file)?;
            self.editors.insert(file, editor);
        }
        Ok(&self.editors[&file])
    }
}

pub struct GrammarEditor<'a> {
    sources: &'a Sources,
    /// The file's own grammar, without the overlays.
    grammar: &'a Grammar,
    tree: Node<'a>,
    /// Core's own file. It shows the layout where this file is too short to.
    core: Node<'a>,

    layout: Layout<'a>,
    dialect: OldDialect,
    /// An alias is a repeated entry, as in Khronos' older releases.
    pub repeats_entries: bool,
}

impl<'a> GrammarEditor<'a> {
    pub fn of(registry: &'a Registry, file: FileId) -> Result<Self> {
        let (sources, name) = (&registry.sources, &registry.sources[file].name);
        let unreadable = || Error::new(format!("cannot edit {name}, as it is no grammar"));
        let mut grammars = registry.current().units.iter().flat_map(|unit| &unit.files);
        let grammar = grammars.find(|grammar| grammar.span.file == file);
        let core_grammar = &registry.current().core().files[0];
        let parse = |file: FileId| json::parse(&sources[file]).map_err(|_| unreadable());
        let (tree, core) = (parse(file)?, parse(core_grammar.span.file)?);
        let layout = Layout::of(sources, &tree).or_else(|| Layout::of(sources, &core));
        let (grammar, layout) = grammar.zip(layout).ok_or_else(unreadable)?;
        let mut neighbours = core_grammar.tables().flat_map(|it| it.1.entries.windows(2));
        let has_repeats = neighbours.any(|pair| pair[0].number.value == pair[1].number.value);
        let is_in_base = !registry.input.is_in_overlay(file);
        let repeats_entries = is_in_base && has_repeats && !core_grammar.lists_aliases();
        Ok(Self {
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
    pub fn insert_kinds(&self, heads: Vec<Node>) -> Edit {
        let heads = heads.into_iter();
        let kinds = Vec::from_iter(heads.map(|head| head.with(ENUMERANTS, Node::array([]))));
        let is_enum = |kind: &Node| kind.get(ENUMERANTS).is_some();
        let own = self.tree.items_of(KINDS);
        let models = own.iter().chain(self.core.items_of(KINDS));
        let models = Vec::from_iter(models.filter(|kind| is_enum(kind)).take(MODELS));
        // Khronos keeps the enums together, before the ids and literals.
        let index = own.iter().rposition(is_enum).map_or(own.len(), |it| it + 1);
        match self.tree.get(KINDS) {
            Some(list) => self.layout.insert_items(list, index, &kinds, &models),
            None => self.layout.insert_list(&self.tree, KINDS, &kinds, &models),
        }
    }

    /// Inserts entries in numerical order. The file must have their kind.
    pub fn insert_entries(&self, of: TableOf<&Kind>, entries: &[Entry]) -> Vec<Edit> {
        let own_kind = of.kind().and_then(|kind| self.grammar.kind(&kind.name));
        let written = own_kind.map_or(&self.grammar.instructions, |kind| &kind.enumerants);
        let mut sorted: Vec<&Entry> = entries.iter().collect();
        sorted.sort_by_key(|entry| entry.number.value);
        let mut by_follower: BTreeMap<Option<Span>, Vec<Node>> = BTreeMap::new();
        for entry in sorted {
            let follower = written
                .iter()
                .find(|it| it.number.value > entry.number.value);
            let records = by_follower.entry(follower.map(|it| it.span)).or_default();
            records.push(record(entry, of, self.dialect));
        }
        let insert = |(follower, records)| self.insert_records(of, follower, records);
        by_follower.into_iter().map(insert).collect()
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
        let (layout, earlier) = (&self.layout, keys_before(&keys::FILE, key));
        Vec::from_iter(layout.set_member(&self.tree, &earlier, key, Some(value), &[&self.core]))
    }

    /// Sets or removes a key of the record at `index`, in the place that the key table gives it.
    fn set_key(
        &self,
        siblings: &[Node<'a>],
        index: usize,
        key: &str,
        value: Option<&Node>,
    ) -> Option<Edit> {
        let record = &siblings[index];
        let of = match record.get("enumerant") {
            Some(_) => TableOf::Kind(()),
            None => TableOf::Instructions,
        };
        let (earlier, models) = (
            keys_before(of.keys(), key),
            self.models(siblings, index, of),
        );
        self.layout
            .set_member(record, &earlier, key, value, &models)
    }

    /// Writes a field as `entry` has it, in the record at its span and in that record's repeats.
    pub fn rewrite(&self, of: TableOf<&Kind>, entry: &Entry, field: Field) -> Vec<Edit> {
        let key = match field {
            Field::Operands => of.operands_key(),
            Field::Capabilities => "capabilities",
            Field::Extensions => "extensions",
            Field::Provisional => "provisional",
        };
        let Some((siblings, index)) = self.place_of(entry) else {
            return Vec::new();
        };
        let new = record(entry, of, self.dialect);
        let number = |at: usize| Some(json::print_line(siblings.get(at)?.get(of.number_key())?));
        let repeats = (index..siblings.len()).take_while(|&at| number(at) == number(index));
        let edits = repeats.flat_map(|at| self.set_key(siblings, at, key, new.get(key)));
        edits.collect()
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
        let names: Vec<Node> = names.iter().map(|name| Node::string(*name)).collect();
        let Some(list) = siblings[index].get(key) else {
            return self.set_key(siblings, index, key, Some(&Node::array(names)));
        };
        let place = if come_first { 0 } else { list.items().len() };
        Some(self.layout.insert_items(list, place, &names, &[]))
    }

    /// In the dialect that repeats entries: a copy of one under another name, before or after it.
    pub fn repeat(&self, entry: &Entry, name: &str, comes_first: bool) -> Option<Edit> {
        let (siblings, index) = self.place_of(entry)?;
        let renaming = Edit::new(entry.name.span, json::quote(name));
        let copy = edit::apply_within(self.sources, entry.span, vec![renaming]);
        let record = &siblings[index];
        Some(self.layout.insert_beside(record, &copy, comes_first))
    }

    fn place_of(&self, entry: &Entry) -> Option<(&[Node<'a>], usize)> {
        tables(&self.tree).find_map(|records| {
            let index = records.binary_search_by_key(&entry.span, |record| record.span);
            Some((records, index.ok()?))
        })
    }

    /// The records next to `index`, then others of their sort in this file, then core's.
    fn models<'n>(
        &'n self,
        siblings: &'n [Node<'a>],
        index: usize,
        of: TableOf<()>,
    ) -> Vec<&'n Node<'a>> {
        let before = siblings[..index].iter().rev().take(MODELS / 2);
        let records = |tree| tables(tree).flatten();
        let is_alike = |record: &&Node| record.get(of.name_key()).is_some();
        let own = records(&self.tree).filter(is_alike);
        let mut models = Vec::from_iter(before.chain(&siblings[index..]).chain(own).take(MODELS));
        if models.is_empty() {
            models.extend(records(&self.core).filter(is_alike).take(MODELS));
        }
        // Few enumerants have parameters, so the start of every table is searched for one that has.
        let tables = tables(&self.tree).chain(tables(&self.core));
        let mut all = tables.flat_map(|table| table.iter().take(MODELS));
        models.extend(all.find(|record| record.get(of.operands_key()).is_some()));
        models
    }
}

fn keys_before(keys: &[keys::Key], key: &str) -> Vec<&'static str> {
    let keys = keys.iter().map(|(key, _)| *key);
    keys.take_while(|other| *other != key).collect()
}

fn record<'e>(entry: &'e Entry, of: TableOf<&Kind>, old: OldDialect) -> Node<'e> {
    let mut record = write::entry(entry, of);
    if old.decimal_strings > 0 && !of.is_instructions() && !of.is_mask() {
        record.set(of.number_key(), Node::string(entry.number.to_string()));
    }
    for (operand, node) in entry
        .operands
        .iter()
        .zip(record.items_of_mut(of.operands_key()))
    {
        if let Some(name) = operand
            .name
            .as_ref()
            .filter(|_| old.quoted_operand_names > 0)
        {
            node.set("name", Node::string(format!("'{name}'")));
        }
    }
    record
}

fn tables<'n, 'a>(tree: &'n Node<'a>) -> impl Iterator<Item = &'n [Node<'a>]> {
    let kinds = tree.items_of(KINDS).iter();
    let enumerants = kinds.map(|kind| kind.items_of(ENUMERANTS));
    std::iter::once(tree.items_of(INSTRUCTIONS)).chain(enumerants)
}
