//! Reads a grammar file of any dialect. It returns what it could read, plus findings.

use super::keys;
use super::read_entry::{Form, TableRole};
use super::record::Reader;
use super::{Category, Grammar, Kind, Table};
use crate::base::source::Source;
use crate::base::text::{advise_choice, clip, is_identifier};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{MISSING_KEY, UNKNOWN_KEY, WRONG_CATEGORY};
use crate::json::{self, Node};

/// What a file is for, which decides the keys that it needs.
#[derive(Clone, Copy)]
pub struct Role<'a> {
    /// What goes before an entry's name in a waiver, as in `1.0/glsl.std.450/`.
    pub scope: &'a str,
    pub is_core: bool,
    /// Part of an overlay, so nothing at the top level is required.
    pub is_fragment: bool,
}

pub fn read(source: &Source, role: Role) -> (Grammar, Vec<Finding>) {
    match json::parse(source) {
        Ok(tree) => read_tree(&tree, role),
        Err(finding) => (
            Grammar {
                span: source.span(0..0),
                unreadable: true,
                ..Grammar::default()
            },
            vec![finding],
        ),
    }
}

pub fn read_tree(tree: &Node, role: Role) -> (Grammar, Vec<Finding>) {
    let mut reader = Reader::default();
    let mut grammar = reader.file(tree, role).unwrap_or_else(|| Grammar {
        unreadable: true,
        ..Grammar::default()
    });
    reader.attribute(0, "the grammar", || format!("{}grammar", role.scope));
    grammar.span = tree.span;
    grammar.stray_keys = reader.stray_keys;
    (grammar, reader.findings)
}

impl Reader {
    fn file(&mut self, tree: &Node, role: Role) -> Option<Grammar> {
        let required: &[&str] = match role {
            Role {
                is_fragment: true, ..
            } => &[],
            Role { is_core: true, .. } => &[
                "magic_number",
                "major_version",
                "minor_version",
                "revision",
                "instructions",
                "operand_kinds",
            ],
            _ => &["instructions"],
        };
        let [
            copyright,
            magic,
            major,
            minor,
            version,
            revision,
            classes,
            instructions,
            kinds,
            _,
        ] = self.record(tree, &keys::FILE, required)?;
        let lost = |field: Option<&Node>, key: &str| {
            field.is_none() && (tree.get(key).is_some() || required.contains(&key))
        };
        let mut grammar = Grammar {
            copyright: self
                .strings(copyright, "copyright")
                .into_iter()
                .map(|line| line.value)
                .collect(),
            magic_number: magic
                .and_then(|node| self.number(node, "magic_number", Form::Hex, u32::MAX)),
            major_version: major
                .and_then(|node| self.number(node, "major_version", Form::Integer, 255)),
            minor_version: minor
                .and_then(|node| self.number(node, "minor_version", Form::Integer, 255)),
            version: version
                .and_then(|node| self.number(node, "version", Form::Integer, Form::LARGEST_VALUE)),
            revision: revision
                .and_then(|node| self.number(node, "revision", Form::Integer, Form::LARGEST_VALUE)),
            instructions: self.table(
                instructions,
                TableRole {
                    role,
                    kind: None,
                    form: Form::Integer,
                },
            ),
            lost_kinds: if lost(kinds, "operand_kinds") {
                usize::from(u16::MAX)
            } else {
                0
            },
            lost_classes: lost(classes, "instruction_printing_class"),
            ..Grammar::default()
        };
        for class in classes.map_or(&[][..], Node::items) {
            match self
                .record(class, &keys::CLASS, &["tag"])
                .and_then(|[tag, ..]| tag?.as_name())
            {
                Some(tag) => grammar.classes.push(tag),
                None => grammar.lost_classes = true,
            }
        }
        for node in kinds.map_or(&[][..], Node::items) {
            let mark = self.findings.len();
            let kind = self.kind(node, role);
            let name = kind.as_ref().map_or("an operand kind", |kind| &kind.name);
            self.attribute(mark, name, || format!("{}{name}", role.scope));
            grammar.lost_kinds +=
                usize::from(!kind.as_ref().is_some_and(|kind| is_identifier(&kind.name)));
            grammar.kinds.extend(kind);
        }
        Some(grammar)
    }

    fn kind(&mut self, node: &Node, role: Role) -> Option<Kind> {
        let mark = self.findings.len();
        let required: &[&str] = if role.is_fragment {
            &["kind"]
        } else {
            &["category", "kind"]
        };
        let [category_node, name, _doc, bases, enumerants, ..] =
            self.record(node, &keys::KIND, required)?;
        let name = name?.as_name()?;
        let is_sound = self.findings.len() == mark;
        let category = category_node.and_then(|node| self.category(node, enumerants, bases));
        let (key, content) = match category {
            Some(Category::BitEnum | Category::ValueEnum) => ("enumerants", Some(enumerants)),
            Some(Category::Composite) => {
                ("bases", Some(bases.filter(|list| !list.items().is_empty())))
            }
            _ => ("", None),
        };
        if is_sound && matches!(content, Some(None)) {
            self.report(
                MISSING_KEY
                    .at(name.span, format!("lacks `{key}`"))
                    .help(format!("list its {key}")),
            );
        }
        if let (Some(list), Some(Category::BitEnum | Category::ValueEnum)) = (bases, category) {
            self.report(
                UNKNOWN_KEY
                    .at(list.head(), "has `bases`, which only a Composite takes")
                    .help("delete the key"),
            );
        }
        let form = match category {
            Some(Category::BitEnum) => Form::Hex,
            Some(_) if role.is_core => Form::Integer,
            Some(_) => Form::Decimal,
            None => Form::Any,
        };
        let mut table = self.table(
            enumerants,
            TableRole {
                role,
                kind: Some(&name),
                form,
            },
        );
        if key == "enumerants" && enumerants.is_none() {
            table = Table {
                lost_names: usize::from(u16::MAX),
                ..table
            };
        }
        let has_faulty_category = category.is_none() && node.get("category").is_some();
        Some(Kind {
            span: node.span,
            category,
            has_faulty_category,
            enumerants: table,
            bases: self.strings(bases, "bases"),
            name,
        })
    }

    /// A category that contradicts the whole kind is one mistake, not one for each enumerant.
    fn category(
        &mut self,
        node: &Node,
        enumerants: Option<&Node>,
        bases: Option<&Node>,
    ) -> Option<Category> {
        let word = node.as_str()?;
        let Some(category) = Category::ALL
            .into_iter()
            .find(|category| category.name() == word)
        else {
            let finding = WRONG_CATEGORY.at(
                node.span,
                format!("has the unknown category `{}`", clip(word)),
            );
            self.report(finding.help(advise_choice(word, Category::ALL.map(Category::name))));
            return None;
        };
        let entries = enumerants.map_or(&[][..], Node::items);
        let is_hex = |entry: &&Node| {
            entry
                .get("value")
                .and_then(Node::as_str)
                .is_some_and(|value| value.starts_with("0x"))
        };
        let hex_count = entries.iter().filter(is_hex).count();
        let (clue, fitting) = match category {
            Category::ValueEnum if hex_count > 1 && hex_count == entries.len() => {
                ("hex values", "BitEnum")
            }
            Category::BitEnum if entries.len() > 1 && hex_count == 0 => {
                ("decimal values", "ValueEnum")
            }
            Category::Id | Category::Literal | Category::Composite if enumerants.is_some() => {
                ("enumerants", "ValueEnum or BitEnum")
            }
            Category::Id | Category::Literal if bases.is_some() => ("bases", "Composite"),
            _ => return Some(category),
        };
        let finding = WRONG_CATEGORY.at(
            node.span,
            format!("has the category {word}, but has {clue}"),
        );
        self.report(finding.help(format!("a kind with {clue} is a {fitting}")));
        None
    }
}
