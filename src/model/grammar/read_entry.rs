//! Reads instructions and enumerants.

use std::borrow::Cow;

use smol_str::SmolStr;

use super::keys::{self, NAME, NUMBER, OPERANDS};
use super::record::Reader;
use super::{Entry, ExtraAliases, Lost, Operand, Quantifier, Table, Version};
use crate::base::source::Spanned;
use crate::base::text::{clip, is_plain};
use crate::diagnostic::catalogue::{
    MALFORMED_VERSION, OLD_QUOTES, OLD_VALUE, OPERAND_NAME, STRAY_QUOTE, UNKNOWN_QUANTIFIER,
    VALUE_RANGE,
};
use crate::diagnostic::{Harm, Severity};
use crate::json::{Node, Value};
use crate::model::grammar::TableOf;

/// How a number may be written.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Integer,
    /// An integer, or the decimal string of older sets.
    Decimal,
    Hex,
    /// The kind's category is unknown.
    Any,
}

impl Form {
    /// The headers end each enum with `Max = 0x7fffffff`.
    pub const LARGEST_VALUE: u32 = 0x7fff_fffe;

    fn largest(self) -> u32 {
        match self {
            Self::Hex | Self::Any => u32::MAX,
            Self::Integer | Self::Decimal => Self::LARGEST_VALUE,
        }
    }
}

impl Reader<'_> {
    pub(super) fn table(&mut self, list: Option<&Node>, of: TableOf<&str>, form: Form) -> Table {
        let nodes = list.map_or(&[][..], Node::items);
        let mut table = Table {
            entries: Vec::with_capacity(nodes.len()).into(),
            ..Table::default()
        };
        let scope = self.role.scope;
        for node in nodes {
            let mark = self.findings.len();
            let name = self.entry(node, of, form, &mut table);
            if !name.is_some_and(|name| is_plain(name, "_")) {
                let lost = &mut self.damage.table_mut(of).names;
                *lost = lost.and(Lost::ONE);
            }
            if self.findings.len() > mark {
                let shown = match (of.kind(), name) {
                    (Some(kind), Some(name)) => format!("{kind}.{name}"),
                    (Some(kind), None) => format!("an enumerant of {kind}"),
                    (None, name) => name.unwrap_or("an instruction").to_owned(),
                };
                self.attribute(mark, &shown, || match name {
                    Some(name) => scope.entry(of, name),
                    None => scope.other(&shown),
                });
            }
        }
        table
    }

    /// Adds the record to `table` and returns its name.
    fn entry<'n>(
        &mut self,
        node: &'n Node,
        of: TableOf<&str>,
        form: Form,
        table: &mut Table,
    ) -> Option<&'n str> {
        let mark = self.findings.len();
        let keys = of.keys();
        let only_adds_aliases = self.role.extends.is_some()
            && node.members().len() == 2
            && node.get("aliases").is_some()
            && node.get(keys[NUMBER].0).is_none();
        let required = [keys[NAME].0, keys[NUMBER].0];
        let required = &required[..if only_adds_aliases { 1 } else { 2 }];
        let [
            name_node,
            number,
            aliases,
            operands,
            capabilities,
            extensions,
            provisional,
            version,
            last_version,
            class,
        ] = self.record(node, keys, required)?;

        let number = number.and_then(|node| self.own_number(node, keys[NUMBER].0, form));
        let operands = self.operands_of(node, operands, keys[OPERANDS].0);
        let entry = Entry {
            span: node.span,
            name: name_node?.as_name()?,
            number: number.unwrap_or_default(),
            aliases: self.strings(aliases, "aliases"),
            overlay_aliases: Default::default(),
            class: class.and_then(Node::as_name),
            operands,
            capabilities: self.strings(capabilities, "capabilities"),
            extensions: self.strings(extensions, "extensions"),
            version: version.and_then(|node| self.version(node, "version")),
            // `None` says that no version is the last.
            last_version: last_version
                .and_then(|node| self.version(node, "lastVersion"))
                .filter(|version| version.value != Version::Reserved),
            provisional: provisional.is_some_and(|node| matches!(node.value, Value::Bool(true))),
        };
        if number.is_some() {
            if self.has_faults_since(mark) {
                self.damage
                    .table_mut(of)
                    .partly_read
                    .insert(entry.number.value);
            }
            table.entries_mut().push(entry);
        } else if only_adds_aliases {
            table.extra_aliases.push(ExtraAliases {
                name: entry.name,
                aliases: entry.aliases,
            });
        } else {
            self.damage
                .table_mut(of)
                .unnumbered
                .extend(entry.names().cloned());
        }
        name_node?.as_str()
    }

    /// A stray quote leaves the rest of the record as it was meant.
    fn has_faults_since(&self, mark: usize) -> bool {
        let mut findings = self.findings[mark..].iter();
        findings.any(|finding| finding.is_error() && finding.rule != &STRAY_QUOTE)
    }

    /// `list` is the entry's value for `key`, if that is a list.
    fn operands_of(&mut self, entry: &Node, list: Option<&Node>, key: &str) -> Vec<Operand> {
        let mark = self.findings.len();
        let operands = self.operands(list, key);
        if (list.is_none() && entry.get(key).is_some()) || self.has_faults_since(mark) {
            self.damage.faulty_operands.insert(entry.span);
        }
        operands
    }

    fn own_number(&mut self, node: &Node, key: &str, form: Form) -> Option<Spanned<u32>> {
        let (mark, largest) = (self.findings.len(), form.largest());
        let number = self.number(node, key, form, largest);
        if number.is_some() || !self.is_lax_about_form {
            return number;
        }
        let number = self.number(node, key, Form::Any, largest);
        self.findings.truncate(mark + 1);
        if number.is_some() {
            (self.findings[mark].severity, self.findings[mark].harm) =
                (Severity::Warning, Harm::None);
        }
        number
    }

    pub(super) fn number(
        &mut self,
        node: &Node,
        key: &str,
        form: Form,
        largest: u32,
    ) -> Option<Spanned<u32>> {
        let (written, digits, radix) = match (&node.value, form) {
            (Value::Number(text), Form::Integer | Form::Decimal | Form::Any) => {
                (text, text.as_ref(), 10)
            }
            (Value::String(text), Form::Hex | Form::Any)
                if text.starts_with("0x") || text.starts_with("0X") =>
            {
                (text, &text[2..], 16)
            }
            (Value::String(text), Form::Decimal | Form::Any) => (text, text.as_ref(), 10),
            _ => return self.wrong_number(node, key, form),
        };
        let magnitude = digits.strip_prefix('-').unwrap_or(digits);
        if magnitude.is_empty() || !magnitude.chars().all(|c| c.is_digit(radix)) {
            return self.wrong_number(node, key, form);
        }
        let number = u32::from_str_radix(digits, radix)
            .ok()
            .filter(|&number| number <= largest);
        if number.is_none() {
            let finding = VALUE_RANGE.at(
                node.span,
                format!("has the {key} {}, which does not fit", clip(written)),
            );
            self.report(finding.help(format!("use a number from 0 to {largest:#x}")));
        }
        if form == Form::Decimal
            && node.as_str().is_some()
            && !self.old.decimal_strings.is_allowed()
        {
            let message = format!("has its {key} in quotes, which this file no longer uses");
            self.report(
                OLD_VALUE
                    .at(node.span, message)
                    .help("write it as a number"),
            );
        }
        number.map(|number| node.span.holds(number))
    }

    fn wrong_number<T>(&mut self, node: &Node, key: &str, form: Form) -> Option<T> {
        let wanted = if form == Form::Hex {
            "a hex string, such as \"0x0010\""
        } else {
            "a decimal integer, without quotes"
        };
        self.wrong_type(node, &format!("for `{key}`"), wanted);
        None
    }

    fn version(&mut self, node: &Node, key: &str) -> Option<Spanned<Version>> {
        let text = node.as_str()?;
        let version = Version::parse(text);
        if version.is_none() {
            let finding = MALFORMED_VERSION.at(
                node.span,
                format!("has the malformed {key} `{}`", clip(text)),
            );
            self.report(
                finding.help(
                    "write major.minor, such as \"1.5\", or \"None\" for what no release has",
                ),
            );
        }
        version.map(|version| node.span.holds(version))
    }

    fn operands(&mut self, list: Option<&Node>, key: &str) -> Vec<Operand> {
        let nodes = list.map_or(&[][..], Node::items);
        let mut operands = Vec::with_capacity(nodes.len());
        for node in nodes {
            if matches!(node.value, Value::Object(_)) {
                operands.extend(self.operand(node));
            } else {
                self.wrong_type(
                    node,
                    &format!("in `{key}`"),
                    "an object, such as { \"kind\" : \"IdRef\" }",
                );
            }
        }
        operands
    }

    fn operand(&mut self, node: &Node) -> Option<Operand> {
        let [kind, quantifier, name, ..] = self.record(node, &keys::OPERAND, &["kind"])?;
        let quantifier = match quantifier.and_then(|node| Some((node.as_str()?, node.span))) {
            None => Quantifier::One,
            Some(("?", _)) => Quantifier::Optional,
            Some(("*", _)) => Quantifier::Variadic,
            Some((other, span)) => {
                let finding = UNKNOWN_QUANTIFIER.at(
                    span,
                    format!("has the unknown quantifier `{}`", clip(other)),
                );
                self.report(
                    finding.help("write \"?\" for at most one, \"*\" for any number, or no quantifier for exactly one"),
                );
                Quantifier::One
            }
        };
        Some(Operand {
            kind: kind?.as_name()?,
            quantifier,
            name: name.and_then(|node| self.operand_name(node)),
        })
    }

    fn operand_name(&mut self, node: &Node) -> Option<SmolStr> {
        let name = node.as_str()?;
        let unquoted = unquote(name);
        if (name.starts_with('\'') || name.ends_with('\'')) && !has_paired_quotes(name) {
            let finding = STRAY_QUOTE.at(
                node.span,
                format!("has a stray quote in the operand name `{}`", clip(name)),
            );
            self.report(finding.help("delete the quote"));
        } else if name.starts_with('\'') && !self.old.quoted_operand_names.is_allowed() {
            let message = format!(
                "has the operand name {} in quotes, which this file no longer uses",
                clip(name)
            );
            self.report(OLD_QUOTES.at(node.span, message).help("delete the quotes"));
        } else if let Some(litter) = litter(&unquoted) {
            let message = format!("has {litter} in the operand name `{}`", clip(name));
            self.report(OPERAND_NAME.at(node.span, message).help("delete it"));
        }
        Some(unquoted.into())
    }
}

/// What a copy from a specification may leave in an operand's name.
fn litter(name: &str) -> Option<&'static str> {
    let count = |wanted: u8| name.bytes().filter(|&byte| byte == wanted).count();
    if name.trim() != name {
        Some("an outer space")
    } else if count(b'<') != count(b'>') {
        Some("a stray `<` or `>`")
    } else {
        None
    }
}

fn has_paired_quotes(name: &str) -> bool {
    name.matches('\'').count().is_multiple_of(2)
}

/// Older dialects wrap operand names in single quotes, and break long ones as AsciiDoc does.
pub fn unquote(name: &str) -> Cow<'_, str> {
    let name: Cow<str> = if name.starts_with('\'') && has_paired_quotes(name) {
        name.replace('\'', "").into()
    } else {
        name.into()
    };
    if name.contains('\n') {
        name.replace(" +\n", " ").into()
    } else {
        name
    }
}
