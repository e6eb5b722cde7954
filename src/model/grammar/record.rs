//! Reads JSON objects by a table of keys, and reports what does not fit.

use foldhash::HashMap;

use super::dialect::OldDialect;
use super::keys::Key;
use super::{Damage, Kind};
use crate::base::source::{Name, Span};
use crate::base::text::{clip, join, nearest};
use crate::diagnostic::catalogue::{DUPLICATE_KEY, MISSING_KEY, UNKNOWN_KEY, WRONG_TYPE};
use crate::diagnostic::{EntryPath, Finding, Harm, Scope};
use crate::json::{self, Member, Node, Value};

const MOST_KEYS: usize = 10;

/// The well-typed values of an object, in the order of its key table.
pub type Fields<'n, 'a> = [Option<&'n Node<'a>>; MOST_KEYS];

/// What a file is for, which decides the keys that it needs.
#[derive(Clone, Copy)]
pub struct Role<'a> {
    pub scope: &'a Scope,
    /// For a part of an overlay, in which no top-level key is required: the kinds that it can add to.
    pub extends: Option<&'a HashMap<&'a str, &'a Kind>>,
}

/// Messages start with a verb; `attribute` later puts the record's name in front.
pub struct Reader<'r> {
    pub role: Role<'r>,
    pub damage: &'r mut Damage,
    pub findings: Vec<Finding>,
    pub stray_keys: Vec<Name>,
    pub old: OldDialect,
    /// In a kind with no `category`, a value in the wrong form has always been read, so it only warns.
    pub is_lax_about_form: bool,
}

impl Reader<'_> {
    pub fn report(&mut self, finding: Finding) {
        self.findings.push(finding);
    }

    /// Names the record in the findings made since `mark` that name none yet.
    pub fn attribute(&mut self, mark: usize, shown: &str, entry: impl Fn() -> EntryPath) {
        for finding in &mut self.findings[mark..] {
            if finding.detail.entry.is_none() {
                finding.message = format!("{} {}", clip(shown), finding.message);
                finding.detail.entry = Some(entry());
            }
        }
    }

    pub fn wrong_type(&mut self, node: &Node, place: &str, wanted: &str) {
        let found = match &node.value {
            Value::Null => "null".to_owned(),
            Value::Bool(value) => value.to_string(),
            Value::Number(digits) => format!("the number {}", clip(digits)),
            Value::String(text) => format!("the string \"{}\"", clip(text)),
            Value::Array(_) => "a list".to_owned(),
            Value::Object(_) => "an object".to_owned(),
        };
        self.report(
            WRONG_TYPE
                .at(node.head(), format!("has {found} {place}"))
                .help(format!("write {wanted}")),
        );
    }

    /// A misspelt key is reported and then read as the intended one, so that it costs one error.
    pub fn record<'n, 'a>(
        &mut self,
        node: &'n Node<'a>,
        keys: &[Key],
        required: &[&str],
    ) -> Option<Fields<'n, 'a>> {
        let Value::Object(members) = &node.value else {
            self.wrong_type(node, "in place of an object", "an object in { }");
            return None;
        };
        let mut present: [Option<&Member>; MOST_KEYS] = [None; MOST_KEYS];
        let mut fields: Fields = [None; MOST_KEYS];
        let mut strays = Vec::new();
        for member in members {
            let Some(slot) = keys.iter().position(|(key, _)| *key == member.key) else {
                strays.push(member);
                continue;
            };
            let (key, wanted) = keys[slot];
            if let Some(first) = present[slot] {
                let agrees = json::print_line(&first.value) == json::print_line(&member.value);
                self.report(duplicate_key(first, member).harm(if agrees {
                    Harm::None
                } else {
                    Harm::Fatal
                }));
            } else if wanted.fits(&member.value) {
                fields[slot] = Some(&member.value);
            } else {
                self.wrong_type(&member.value, &format!("for `{key}`"), wanted.description());
            }
            present[slot].get_or_insert(member);
        }
        for member in strays {
            if let Some(slot) = self.stray(member, keys, required, &present) {
                present[slot] = Some(member);
                if keys[slot].1.fits(&member.value) {
                    fields[slot] = Some(&member.value);
                }
            }
        }
        let absent = keys
            .iter()
            .zip(present)
            .filter(|((key, _), member)| member.is_none() && required.contains(key));
        let absent: Vec<_> = absent.map(|((key, _), _)| format!("`{key}`")).collect();
        if !absent.is_empty() {
            let span = match fields[0] {
                Some(name) if name.as_str().is_some() => name.span,
                _ => node.head(),
            };

            self.report(missing_keys(span, &absent, required));
        }
        Some(fields)
    }

    /// Reports an unknown key, and returns the empty slot that it was meant for.
    fn stray(
        &mut self,
        member: &Member,
        keys: &[Key],
        required: &[&str],
        present: &[Option<&Member>],
    ) -> Option<usize> {
        let names = || keys.iter().map(|(key, _)| *key);
        let fills_a_hole = |&slot: &usize| {
            let (key, wanted) = keys[slot];
            present[slot].is_none() && required.contains(&key) && wanted.fits(&member.value)
        };
        let meant = match nearest(&member.key, names()) {
            Some(meant) => names().position(|key| key == meant),
            None => (0..keys.len()).find(fills_a_hole),
        };
        let help = match meant {
            Some(slot) => format!("did you mean `{}`?", keys[slot].0),
            None => format!("the keys here are {}", join(names(), ", ")),
        };
        let message = format!("has the unknown key `{}`", clip(&member.key));
        self.report(UNKNOWN_KEY.at(member.key_span, message).help(help));
        self.stray_keys
            .push(member.key_span.name(member.key.as_ref()));
        meant.filter(|&slot| present[slot].is_none())
    }

    pub fn strings(&mut self, list: Option<&Node>, key: &str) -> Vec<Name> {
        let items = list.map_or(&[][..], Node::items);
        let mut names = Vec::with_capacity(items.len());
        for item in items {
            match item.as_name() {
                Some(name) => names.push(name),
                None => self.wrong_type(item, &format!("in `{key}`"), "a string"),
            }
        }
        names
    }
}

fn missing_keys(span: Span, absent: &[String], required: &[&str]) -> Finding {
    // No output can be made without a kind's category, or without core's version.
    let is_vital = required.contains(&"category") || required.contains(&"magic_number");
    let absent = absent.join(" and ");
    let finding = MISSING_KEY
        .at(span, format!("lacks {absent}"))
        .help(format!("add {absent}"));
    finding.harm(if is_vital {
        Harm::Fatal
    } else {
        Harm::Omission
    })
}

pub fn duplicate_key(first: &Member, again: &Member) -> Finding {
    DUPLICATE_KEY
        .at(
            again.key_span,
            format!("has the key `{}` twice", clip(&again.key)),
        )
        .related(first.key_span, "first given here")
        .help("keep one; other readers silently drop the first")
}
