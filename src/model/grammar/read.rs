//! Reads a grammar file of any dialect. It returns what it could read, plus findings.

use super::dialect::OldDialect;
use super::read_entry::Form;
use super::record::{GrammarReader, Record, Role};
use super::{Category, Grammar, Kind, Unread, WHOLE_LIST, keys};
use crate::base::limits;
use crate::base::source::{Name, Source};
use crate::base::text::{advise_choice, clip, did_you_mean, is_identifier};
use crate::diagnostic::catalogue::{INPUT_LIMIT, MISSING_KEY, UNKNOWN_KEY, WRONG_CATEGORY};
use crate::diagnostic::{Finding, GrammarOf, Outputs};
use crate::json::{self, Node};
use crate::model::grammar::TableOf;

pub fn read(source: &Source, role: Role, unread: &mut Unread) -> (Grammar, Vec<Finding>) {
    match json::parse(source) {
        Ok(tree) => read_tree(&tree, role, unread),
        Err(finding) => {
            unread.whole_file = true;
            let empty = Grammar {
                span: source.span(0..0),
                ..Grammar::default()
            };
            (empty, vec![finding])
        }
    }
}

pub fn read_tree(tree: &Node, role: Role, unread: &mut Unread) -> (Grammar, Vec<Finding>) {
    let mut reader = GrammarReader {
        role,
        unread,
        findings: Vec::new(),
        stray_keys: Vec::new(),
        is_lax_about_form: false,
        old: OldDialect::of(tree),
    };
    let grammar = reader.file(tree);
    reader.unread.whole_file |= grammar.is_none();
    reader.attribute(0, "the grammar", || role.scope.grammar());

    let grammar = Grammar {
        span: tree.span,
        stray_keys: reader.stray_keys,
        ..grammar.unwrap_or_default()
    };
    (grammar, reader.findings)
}

impl GrammarReader<'_> {
    fn file(&mut self, tree: &Node) -> Option<Grammar> {
        let required: &[&str] = match (self.role.extends, self.role.scope.set()) {
            (Some(_), _) => &[],
            (None, Some(_)) => &["instructions"],
            (None, None) => &[
                "magic_number",
                "major_version",
                "minor_version",
                "revision",
                "instructions",
                "operand_kinds",
            ],
        };
        let file = &self.record(tree, &keys::FILE, required)?;
        let is_unread =
            |key| file.get(key).is_none() && (tree.get(key).is_some() || required.contains(&key));
        if is_unread("operand_kinds") {
            self.unread.nameless_kinds = WHOLE_LIST;
        }
        if is_unread("instruction_printing_class") {
            self.unread.nameless_classes = WHOLE_LIST;
        }
        let copyright = self.strings(file, "copyright");
        let mut number = |key, form, largest| self.number(file.get(key)?, key, form, largest);
        let instructions = file.items("instructions");
        Some(Grammar {
            copyright: copyright.iter().map(Name::to_string).collect(),
            magic_number: number("magic_number", Form::Hex, u32::MAX),
            major_version: number("major_version", Form::Integer, 255),
            minor_version: number("minor_version", Form::Integer, 255),
            version: number("version", Form::Integer, Form::LARGEST_VALUE),
            revision: number("revision", Form::Integer, Form::LARGEST_VALUE),
            instructions: self.table(instructions, TableOf::Instructions, Form::Integer),
            classes: self.classes(file.items("instruction_printing_class")),
            kinds: self.kinds(file.items("operand_kinds"))?,
            ..Grammar::default()
        })
    }

    fn classes(&mut self, nodes: &[Node]) -> Vec<Name> {
        let tag = |node| self.record(node, &keys::CLASS, &["tag"])?.name("tag");
        let tags = Vec::from_iter(nodes.iter().filter_map(tag));
        if tags.len() < nodes.len() {
            self.unread.nameless_classes = WHOLE_LIST;
        }
        tags
    }

    /// `None` if there are too many.
    fn kinds(&mut self, nodes: &[Node]) -> Option<Vec<Kind>> {
        let (mut kinds, scope, limit) = (Vec::new(), self.role.scope, limits::KINDS_PER_FILE);
        if let Some(node) = nodes.get(limit) {
            let message = format!("has more than the limit of {limit} operand kinds");
            self.report(INPUT_LIMIT.at(node.head(), message));
            return None;
        }
        for node in nodes {
            let mark = self.findings.len();
            let kind = self.kind(node);
            let name = kind.as_ref().map_or("an operand kind", |kind| &kind.name);
            self.attribute(mark, name, || scope.kind(name));
            if !is_identifier(name) {
                self.unread.nameless_kinds = self.unread.nameless_kinds.saturating_add(1);
            }
            kinds.extend(kind);
        }
        Some(kinds)
    }

    fn kind(&mut self, node: &Node) -> Option<Kind> {
        let mark = self.findings.len();
        let required: &[&str] = match self.role.extends {
            Some(_) => &["kind"],
            None => &["category", "kind"],
        };
        let record = &self.record(node, &keys::KIND, required)?;
        let name = record.name("kind")?;
        let is_sound = self.findings.len() == mark;
        let stated = self.category(record);
        let is_enum = matches!(stated, Some(Category::BitEnum | Category::ValueEnum));
        let mut lacks = |key: &str| {
            if is_sound {
                let finding = MISSING_KEY.at(name.span, format!("lacks `{key}`"));
                self.report(
                    finding
                        .help(format!("list its {key}"))
                        .leaves(Outputs::Incomplete),
                );
            }
        };
        if is_enum && record.get("enumerants").is_none() {
            lacks("enumerants");
            self.unread.table_mut(TableOf::Kind(&name)).nameless = WHOLE_LIST;
        } else if stated == Some(Category::Composite) && record.items("bases").is_empty() {
            lacks("bases");
        }
        if is_enum && let Some(list) = record.get("bases") {
            let finding = UNKNOWN_KEY.at(list.head(), "has `bases`, which only a Composite takes");
            self.report(finding.help("delete the key"));
        }
        let category = stated.or_else(|| self.inherited_category(node, &name));
        let form = match category {
            Some(Category::BitEnum) => Form::Hex,
            Some(_) if self.role.scope.of == GrammarOf::Core => Form::Integer,
            Some(_) => Form::Decimal,
            None => Form::Any,
        };
        self.is_lax_about_form = stated.is_none();
        Some(Kind {
            span: node.span,
            category: category.unwrap_or_else(|| likely_category(record)),
            enumerants: self.table(record.items("enumerants"), TableOf::Kind(&name), form),
            bases: self.strings(record, "bases"),
            name,
        })
    }

    /// An overlay need not repeat the category of a kind that it adds to.
    fn inherited_category(&mut self, node: &Node, name: &Name) -> Option<Category> {
        let known = self.role.extends?;
        if let Some(kind) = known.get(name.as_str()) {
            return Some(kind.category);
        }
        if node.get("category").is_none() && !self.unread.whole_file {
            let help = did_you_mean(name, known.keys().copied());
            let help = help.unwrap_or("a new kind needs a `category`".into());
            let message = "lacks `category`, and upstream has no such kind";
            let finding = MISSING_KEY.at(name.span, message);
            self.report(finding.help(help).leaves(Outputs::Wrong));
        }
        None
    }

    /// A category that contradicts the whole kind is one mistake, not one for each enumerant.
    fn category(&mut self, kind: &Record) -> Option<Category> {
        let word = kind.name("category")?;
        let mut fault = |message: String, help: String| {
            self.report(WRONG_CATEGORY.at(word.span, message).help(help));
            None
        };
        let Some(category) = Category::ALL.into_iter().find(|it| it.name() == &*word) else {
            let help = advise_choice(&word, Category::ALL.map(Category::name));
            return fault(format!("has the unknown category `{}`", clip(&word)), help);
        };
        let entries = kind.items("enumerants");
        let hex_count = entries.iter().filter(|entry| is_hex(entry)).count();
        let has = |key| kind.get(key).is_some();
        let (clue, fitting) = match category {
            Category::ValueEnum if hex_count > 1 && hex_count == entries.len() => {
                ("hex values", "BitEnum")
            }
            Category::BitEnum if entries.len() > 1 && hex_count == 0 => {
                ("decimal values", "ValueEnum")
            }
            Category::Id | Category::Literal | Category::Composite if has("enumerants") => {
                ("enumerants", "ValueEnum or BitEnum")
            }
            Category::Id | Category::Literal if has("bases") => ("bases", "Composite"),
            _ => return Some(category),
        };
        let help = format!("a kind with {clue} is a {fitting}");
        fault(format!("has the category {word}, but has {clue}"), help)
    }
}

fn is_hex(enumerant: &Node) -> bool {
    let value = enumerant.get("value").and_then(Node::as_str);
    value.is_some_and(|value| value.starts_with("0x"))
}

/// Stands in for a faulty category, so that the kind's other mistakes are found in the same run.
fn likely_category(kind: &Record) -> Category {
    match kind.get("enumerants") {
        Some(list) if list.items().iter().any(is_hex) => Category::BitEnum,
        Some(_) => Category::ValueEnum,
        None if kind.get("bases").is_some() => Category::Composite,
        None => Category::Id,
    }
}
