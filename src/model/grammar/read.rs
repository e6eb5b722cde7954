//! Reads a grammar file of any dialect. It returns what it could read, plus findings.

use super::dialect::OldDialect;
use super::read_entry::Form;
use super::record::{Reader, Role};
use super::{Category, Damage, Grammar, Kind, Lost, keys};
use crate::base::source::{Name, Source};
use crate::base::text::{advise_choice, clip, is_identifier, nearest};
use crate::diagnostic::catalogue::{MISSING_KEY, UNKNOWN_KEY, WRONG_CATEGORY};
use crate::diagnostic::{Finding, GrammarOf, Harm};
use crate::json::{self, Node};
use crate::model::grammar::TableOf;

pub fn read(source: &Source, role: Role, damage: &mut Damage) -> (Grammar, Vec<Finding>) {
    match json::parse(source) {
        Ok(tree) => read_tree(&tree, role, damage),
        Err(finding) => {
            damage.is_unreadable = true;
            (
                Grammar {
                    span: source.span(0..0),
                    ..Grammar::default()
                },
                vec![finding],
            )
        }
    }
}

pub fn read_tree(tree: &Node, role: Role, damage: &mut Damage) -> (Grammar, Vec<Finding>) {
    let old = OldDialect::of(tree);
    let mut reader = Reader {
        role,
        damage,
        findings: Vec::new(),
        stray_keys: Vec::new(),
        is_lax_about_form: false,
        old,
    };
    let grammar = reader.file(tree);
    reader.damage.is_unreadable |= grammar.is_none();
    reader.attribute(0, "the grammar", || role.scope.grammar());

    let grammar = Grammar {
        span: tree.span,
        stray_keys: reader.stray_keys,
        ..grammar.unwrap_or_default()
    };
    (grammar, reader.findings)
}

impl Reader<'_> {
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
        let is_expected = |key: &str| tree.get(key).is_some() || required.contains(&key);
        if kinds.is_none() && is_expected("operand_kinds") {
            self.damage.kinds = Lost::All;
        }
        if classes.is_none() && is_expected("instruction_printing_class") {
            self.damage.classes = Lost::All;
        }
        let copyright = self.strings(copyright, "copyright");
        let mut number =
            |node: Option<&Node>, key, form, largest| self.number(node?, key, form, largest);
        Some(Grammar {
            copyright: copyright.iter().map(Name::to_string).collect(),
            magic_number: number(magic, "magic_number", Form::Hex, u32::MAX),
            major_version: number(major, "major_version", Form::Integer, 255),
            minor_version: number(minor, "minor_version", Form::Integer, 255),
            version: number(version, "version", Form::Integer, Form::LARGEST_VALUE),
            revision: number(revision, "revision", Form::Integer, Form::LARGEST_VALUE),
            instructions: self.table(instructions, TableOf::Instructions, Form::Integer),
            classes: self.classes(classes),
            kinds: self.kinds(kinds),
            ..Grammar::default()
        })
    }

    fn classes(&mut self, list: Option<&Node>) -> Vec<Name> {
        let mut tags = Vec::new();
        for class in list.map_or(&[][..], Node::items) {
            match self
                .record(class, &keys::CLASS, &["tag"])
                .and_then(|[tag, ..]| tag?.as_name())
            {
                Some(tag) => tags.push(tag),
                None => self.damage.classes = Lost::All,
            }
        }
        tags
    }

    fn kinds(&mut self, list: Option<&Node>) -> Vec<Kind> {
        let (mut kinds, scope) = (Vec::new(), self.role.scope);
        for node in list.map_or(&[][..], Node::items) {
            let mark = self.findings.len();
            let kind = self.kind(node);
            let name = kind.as_ref().map_or("an operand kind", |kind| &kind.name);
            self.attribute(mark, name, || scope.kind(name));
            if !is_identifier(name) {
                self.damage.kinds = self.damage.kinds.and(Lost::ONE);
            }
            kinds.extend(kind);
        }
        kinds
    }

    fn kind(&mut self, node: &Node) -> Option<Kind> {
        let mark = self.findings.len();
        let required: &[&str] = if self.role.extends.is_some() {
            &["kind"]
        } else {
            &["category", "kind"]
        };
        let [category, name, _doc, bases, enumerants, ..] =
            self.record(node, &keys::KIND, required)?;
        let name = name?.as_name()?;
        let is_sound = self.findings.len() == mark;
        let stated = category.and_then(|node| self.category(node, enumerants, bases));
        let is_enum = matches!(stated, Some(Category::BitEnum | Category::ValueEnum));
        let mut lacks = |key: &str| {
            if is_sound {
                self.report(
                    MISSING_KEY
                        .at(name.span, format!("lacks `{key}`"))
                        .help(format!("list its {key}"))
                        .harm(Harm::Omission),
                );
            }
        };
        if is_enum && enumerants.is_none() {
            lacks("enumerants");
            self.damage.table_mut(TableOf::Kind(&name)).names = Lost::All;
        } else if stated == Some(Category::Composite)
            && bases.is_none_or(|list| list.items().is_empty())
        {
            lacks("bases");
        }
        if is_enum && let Some(list) = bases {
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
            category: category.unwrap_or_else(|| likely_category(enumerants, bases)),
            enumerants: self.table(enumerants, TableOf::Kind(&name), form),
            bases: self.strings(bases, "bases"),
            name,
        })
    }

    /// An overlay need not repeat the category of a kind that it adds to.
    fn inherited_category(&mut self, node: &Node, name: &Name) -> Option<Category> {
        let known = self.role.extends?;
        if let Some(kind) = known.get(name.as_str()) {
            return Some(kind.category);
        }
        if node.get("category").is_none() && !self.damage.is_unreadable {
            let help = match nearest(name, known.keys().copied()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "a new kind needs a `category`".to_owned(),
            };
            self.report(
                MISSING_KEY
                    .at(name.span, "lacks `category`, and upstream has no such kind")
                    .help(help)
                    .harm(Harm::Fatal),
            );
        }
        None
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
        let hex_count = entries.iter().filter(|entry| is_hex(entry)).count();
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

fn is_hex(enumerant: &Node) -> bool {
    let value = enumerant.get("value").and_then(Node::as_str);
    value.is_some_and(|value| value.starts_with("0x"))
}

/// Stands in for a faulty category, so that the kind's other mistakes are found in the same run.
fn likely_category(enumerants: Option<&Node>, bases: Option<&Node>) -> Category {
    match enumerants {
        Some(list) if list.items().iter().any(is_hex) => Category::BitEnum,
        Some(_) => Category::ValueEnum,
        None if bases.is_some() => Category::Composite,
        None => Category::Id,
    }
}
