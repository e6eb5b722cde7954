//! Reads JSON objects by a table of keys, and reports what does not fit.

use foldhash::HashMap;

use super::dialect::OldDialect;
use super::keys::Key;
use super::{Kind, Unread};
use crate::base::source::Name;
use crate::base::text::{clip, join, nearest};
use crate::diagnostic::catalogue::{DUPLICATE_KEY, MISSING_KEY, UNKNOWN_KEY, WRONG_TYPE};
use crate::diagnostic::{EntryPath, Finding, Outputs, Scope};
use crate::json::{self, Member, Node, Value};

const MOST_KEYS: usize = 10;

/// A JSON object whose members have been matched with a table of keys.
pub struct Record<'n, 'a> {
    keys: &'static [Key],
    /// In the order of `keys`.
    members: [Option<&'n Member<'a>>; MOST_KEYS],
}

impl<'n, 'a> Record<'n, 'a> {
    /// `None` if the key is absent, or its value has the wrong type.
    pub fn get(&self, key: &str) -> Option<&'n Node<'a>> {
        let slot = self.keys.iter().position(|(own, _)| *own == key)?;
        Some(&self.members[slot]?.value).filter(|value| self.keys[slot].1.fits(value))
    }

    pub fn name(&self, key: &str) -> Option<Name> {
        self.get(key)?.as_name()
    }

    pub fn items(&self, key: &str) -> &'n [Node<'a>] {
        self.get(key).map_or(&[], Node::items)
    }
}

/// What a file is for, which decides the keys that it needs.
#[derive(Clone, Copy)]
pub struct Role<'a> {
    pub scope: &'a Scope,
    /// If the file is a fragment of an overlay: the kinds that it can add to. A fragment needs no
    /// top-level key.
    pub extends: Option<&'a HashMap<&'a str, &'a Kind>>,
}

/// Its messages start with a verb, as in "lacks `opcode`", since an entry's name may not have been
/// read yet. `attribute` later puts the name in front.
pub struct GrammarReader<'r> {
    pub role: Role<'r>,
    pub unread: &'r mut Unread,
    pub findings: Vec<Finding>,
    pub stray_keys: Vec<Name>,
    pub old: OldDialect,
    /// Set within a kind that states no `category`. There, a decimal number in place of a hex
    /// string, or the reverse, is only a warning.
    pub is_lax_about_form: bool,
}

impl GrammarReader<'_> {
    pub fn report(&mut self, finding: Finding) {
        self.findings.push(finding);
    }

    /// Gives a subject to each finding since `mark` that has none yet: `shown` goes in front of its
    /// message, and `entry` becomes its path.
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
        let finding = WRONG_TYPE.at(node.head(), format!("has {found} {place}"));
        self.report(finding.help(format!("write {wanted}")));
    }

    /// A misspelt key is reported and then read as the intended one, so that it costs one error.
    pub fn record<'n, 'a>(
        &mut self,
        node: &'n Node<'a>,
        keys: &'static [Key],
        required: &[&str],
    ) -> Option<Record<'n, 'a>> {
        if !matches!(node.value, Value::Object(_)) {
            self.wrong_type(node, "in place of an object", "an object in { }");
            return None;
        }
        let mut members: [Option<&Member>; MOST_KEYS] = [None; MOST_KEYS];
        let mut strays = Vec::new();
        for member in node.members() {
            let Some(slot) = keys.iter().position(|(key, _)| *key == member.key) else {
                strays.push(member);
                continue;
            };
            let (key, wanted) = keys[slot];
            if let Some(first) = members[slot] {
                let agrees = json::print_line(&first.value) == json::print_line(&member.value);
                let outputs = if agrees {
                    Outputs::Sound
                } else {
                    Outputs::Wrong
                };
                self.report(duplicate_key(first, member).leaves(outputs));
            } else if !wanted.fits(&member.value) {
                self.wrong_type(&member.value, &format!("for `{key}`"), wanted.description());
            }
            members[slot].get_or_insert(member);
        }
        let is_missing = |members: &[Option<&Member>], slot: usize| {
            members[slot].is_none() && required.contains(&keys[slot].0)
        };
        for member in strays {
            let fits = |&slot: &usize| keys[slot].1.fits(&member.value);
            let mut missing = (0..keys.len()).filter(|&slot| is_missing(&members, slot));
            if let Some(slot) = self.stray(member, keys, missing.find(fits)) {
                members[slot].get_or_insert(member);
            }
        }
        let record = Record { keys, members };
        let missing = (0..keys.len()).filter(|&slot| is_missing(&members, slot));
        let missing = join(missing.map(|slot| format!("`{}`", keys[slot].0)), " and ");
        if !missing.is_empty() {
            let span = record.name(keys[0].0).map_or(node.head(), |it| it.span);
            // No output can be made without a kind's category, or without core's version.
            let is_vital = required.contains(&"category") || required.contains(&"magic_number");
            let outputs = if is_vital {
                Outputs::Wrong
            } else {
                Outputs::Incomplete
            };
            let finding = MISSING_KEY.at(span, format!("lacks {missing}"));
            self.report(finding.help(format!("add {missing}")).leaves(outputs));
        }
        Some(record)
    }

    /// Reports an unknown key, and returns the slot that it was meant for: that of a key which is
    /// spelt nearly alike, or else the `missing` one.
    fn stray(&mut self, member: &Member, keys: &[Key], missing: Option<usize>) -> Option<usize> {
        let names = || keys.iter().map(|(key, _)| *key);
        let near = nearest(&member.key, names());
        let meant = names().position(|key| Some(key) == near).or(missing);
        let help = match meant {
            Some(slot) => format!("did you mean `{}`?", keys[slot].0),
            None => format!("the keys here are {}", join(names(), ", ")),
        };
        let message = format!("has the unknown key `{}`", clip(&member.key));
        self.report(UNKNOWN_KEY.at(member.key_span, message).help(help));
        self.stray_keys.push(member.key_span.name(&*member.key));
        meant
    }

    pub fn strings(&mut self, record: &Record, key: &str) -> Vec<Name> {
        let items = record.items(key);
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

pub fn duplicate_key(first: &Member, again: &Member) -> Finding {
    let message = format!("has the key `{}` twice", clip(&again.key));
    DUPLICATE_KEY
        .at(again.key_span, message)
        .related(first.key_span, "first given here")
        .help("keep one; other readers silently drop the first")
}
