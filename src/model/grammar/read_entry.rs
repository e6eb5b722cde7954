//! Reads instructions and enumerants.

use std::borrow::Cow;

use smol_str::SmolStr;

use super::record::{GrammarReader, Record};
use super::{Entry, ExtraAliases, Operand, Quantifier, Table, Version, keys};
use crate::base::source::Spanned;
use crate::base::text::{clip, is_plain};
use crate::diagnostic::catalogue::{
    MALFORMED_VERSION, OLD_QUOTES, OLD_VALUE, OPERAND_NAME, STRAY_QUOTE, UNKNOWN_QUANTIFIER,
    VALUE_RANGE,
};
use crate::diagnostic::{Outputs, Rule, Severity};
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
}

impl GrammarReader<'_> {
    pub(super) fn table(&mut self, nodes: &[Node], of: TableOf<&str>, form: Form) -> Table {
        let (mut table, scope) = (Table::default(), self.role.scope);
        table.entries_mut().reserve_exact(nodes.len());
        for node in nodes {
            let mark = self.findings.len();
            let name = self.entry(node, of, form, &mut table);
            if !name.is_some_and(|name| is_plain(name, "_")) {
                let nameless = &mut self.unread.table_mut(of).nameless;
                *nameless = nameless.saturating_add(1);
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

    /// Adds the entry to `table` and returns its name.
    fn entry<'n>(
        &mut self,
        node: &'n Node,
        of: TableOf<&str>,
        form: Form,
        table: &mut Table,
    ) -> Option<&'n str> {
        let mark = self.findings.len();
        let only_adds_aliases = self.role.extends.is_some()
            && node.members().len() == 2
            && node.get("aliases").is_some()
            && node.get(of.number_key()).is_none();
        let required = [of.name_key(), of.number_key()];
        let required = &required[..if only_adds_aliases { 1 } else { 2 }];
        let record = &self.record(node, of.keys(), required)?;

        let number = self.entry_number(record, of.number_key(), form);
        let operands = self.operands(node, record, of.operands_key());
        let provisional = record.get("provisional").map(|node| &node.value);
        let entry = Entry {
            span: node.span,
            name: record.name(of.name_key())?,
            number: number.unwrap_or_default(),
            aliases: self.strings(record, "aliases"),
            overlay_aliases: Default::default(),
            class: record.name("class"),
            operands,
            capabilities: self.strings(record, "capabilities"),
            extensions: self.strings(record, "extensions"),
            version: self.version(record, "version"),
            // `None` says that no version is the last.
            last_version: self
                .version(record, "lastVersion")
                .filter(|version| version.value != Version::Reserved),
            provisional: matches!(provisional, Some(Value::Bool(true))),
        };
        if let Some(number) = number {
            if self.has_faults_since(mark) {
                self.unread.table_mut(of).partly_read.insert(number.value);
            }
            table.entries_mut().push(entry);
        } else if only_adds_aliases {
            let Entry { name, aliases, .. } = entry;
            table.extra_aliases.push(ExtraAliases { name, aliases });
        } else {
            let unnumbered = &mut self.unread.table_mut(of).unnumbered;
            unnumbered.extend(entry.names().cloned());
        }
        record.get(of.name_key())?.as_str()
    }

    /// A stray quote does not count, as it leaves the rest of the entry as it was meant.
    fn has_faults_since(&self, mark: usize) -> bool {
        let mut findings = self.findings[mark..].iter();
        findings.any(|finding| finding.is_error() && finding.rule != &STRAY_QUOTE)
    }

    fn entry_number(&mut self, entry: &Record, key: &str, form: Form) -> Option<Spanned<u32>> {
        let (mark, node) = (self.findings.len(), entry.get(key)?);
        let largest = match form {
            Form::Hex | Form::Any => u32::MAX,
            Form::Integer | Form::Decimal => Form::LARGEST_VALUE,
        };
        let number = self.number(node, key, form, largest);
        if number.is_some() || !self.is_lax_about_form {
            return number;
        }
        let number = self.number(node, key, Form::Any, largest);
        self.findings.truncate(mark + 1);
        if number.is_some() {
            self.findings[mark].severity = Severity::Warning;
            self.findings[mark].outputs = Outputs::Sound;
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
            let message = format!("has the {key} {}, which does not fit", clip(written));
            let help = format!("use a number from 0 to {largest:#x}");
            self.report(VALUE_RANGE.at(node.span, message).help(help));
        }
        if form == Form::Decimal && node.as_str().is_some() && self.old.decimal_strings < 0 {
            let message = format!("has its {key} in quotes, which this file no longer uses");
            let finding = OLD_VALUE.at(node.span, message);
            self.report(finding.help("write it as a number"));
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

    fn version(&mut self, entry: &Record, key: &str) -> Option<Spanned<Version>> {
        let text = entry.name(key)?;
        let version = Version::parse(&text);
        if version.is_none() {
            let message = format!("has the malformed {key} `{}`", clip(&text));
            let help = "write major.minor, such as \"1.5\", or \"None\" for what no release has";
            self.report(MALFORMED_VERSION.at(text.span, message).help(help));
        }
        version.map(|version| text.span.holds(version))
    }

    /// `node` and `entry` are the same object.
    fn operands(&mut self, node: &Node, entry: &Record, key: &str) -> Vec<Operand> {
        let (mark, items) = (self.findings.len(), entry.items(key));
        let mut operands = Vec::with_capacity(items.len());
        for item in items {
            if matches!(item.value, Value::Object(_)) {
                operands.extend(self.operand(item));
            } else {
                let wanted = "an object, such as { \"kind\" : \"IdRef\" }";
                self.wrong_type(item, &format!("in `{key}`"), wanted);
            }
        }
        let is_no_list = entry.get(key).is_none() && node.get(key).is_some();
        if is_no_list || self.has_faults_since(mark) {
            self.unread.faulty_operands.insert(node.span);
        }
        operands
    }

    fn operand(&mut self, node: &Node) -> Option<Operand> {
        let record = self.record(node, &keys::OPERAND, &["kind"])?;
        let quantifier = match record.name("quantifier") {
            None => Quantifier::One,
            Some(symbol) if symbol.as_str() == "?" => Quantifier::Optional,
            Some(symbol) if symbol.as_str() == "*" => Quantifier::Variadic,
            Some(other) => {
                let message = format!("has the unknown quantifier `{}`", clip(&other));
                let help = "write \"?\" for at most one, \"*\" for any number, or no quantifier for exactly one";
                self.report(UNKNOWN_QUANTIFIER.at(other.span, message).help(help));
                Quantifier::One
            }
        };
        Some(Operand {
            kind: record.name("kind")?,
            quantifier,
            name: record.get("name").and_then(|node| self.operand_name(node)),
        })
    }

    fn operand_name(&mut self, node: &Node) -> Option<SmolStr> {
        let name = node.as_str()?;
        let unquoted = unquote(name);
        let mut fault = |rule: &'static Rule, what: &str, help: &str| {
            let message = format!("has {what} in the operand name `{}`", clip(name));
            self.findings.push(rule.at(node.span, message).help(help));
        };
        let count = |wanted: u8| unquoted.bytes().filter(|&byte| byte == wanted).count();
        if (name.starts_with('\'') || name.ends_with('\'')) && !has_paired_quotes(name) {
            fault(&STRAY_QUOTE, "a stray quote", "delete the quote");
        } else if name.starts_with('\'') && self.old.quoted_operand_names < 0 {
            let name = clip(name);
            let message =
                format!("has the operand name {name} in quotes, which this file no longer uses");
            self.report(OLD_QUOTES.at(node.span, message).help("delete the quotes"));
        } else if unquoted.trim() != unquoted {
            fault(&OPERAND_NAME, "an outer space", "delete it");
        } else if count(b'<') != count(b'>') {
            fault(&OPERAND_NAME, "a stray `<` or `>`", "delete it");
        }
        Some(unquoted.into())
    }
}

fn has_paired_quotes(name: &str) -> bool {
    name.matches('\'').count().is_multiple_of(2)
}

/// Older dialects wrap operand names in single quotes, and break long ones as AsciiDoc does.
pub fn unquote(name: &str) -> Cow<'_, str> {
    let mut name = Cow::from(name);
    if name.starts_with('\'') && has_paired_quotes(&name) {
        name = name.replace('\'', "").into();
    }
    if name.contains('\n') {
        name = name.replace(" +\n", " ").into();
    }
    name
}
