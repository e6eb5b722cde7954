//! A document's attributes, and the conditions that test them.

use std::cmp::Ordering;

use foldhash::HashMap;

use crate::base::limits;
use crate::base::source::Span;

/// Those that Asciidoctor sets when it makes HTML.
const BUILT_IN: [(&str, &str); 26] = [
    ("asciidoctor", ""),
    ("backend", "html5"),
    ("backend-html5", ""),
    ("basebackend", "html"),
    ("basebackend-html", ""),
    ("doctype", "article"),
    ("doctype-article", ""),
    ("filetype", "html"),
    ("filetype-html", ""),
    ("amp", "&"),
    ("asterisk", "*"),
    ("backslash", "\\"),
    ("backtick", "`"),
    ("blank", ""),
    ("caret", "^"),
    ("empty", ""),
    ("endsb", "]"),
    ("gt", ">"),
    ("lt", "<"),
    ("nbsp", " "),
    ("plus", "+"),
    ("sp", " "),
    ("startsb", "["),
    ("vbar", "|"),
    ("wj", ""),
    ("zwsp", ""),
];

pub struct Attributes {
    /// By lower-case name.
    values: HashMap<String, String>,
    /// The bytes left for the text, with its includes and attributes, to expand to.
    budget: usize,
    /// Where the budget ran out.
    pub overflow: Option<Span>,
}

/// The name and the value of a line `:name: value`. The name of one that unsets has a `!`.
pub fn entry(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix(':')?.split_once(':')?;
    let is_entry = name.trim_start_matches('!').starts_with(is_word_char)
        && (value.is_empty() || value.starts_with([' ', '\t']));
    is_entry.then(|| (name, value.trim_start()))
}

impl Attributes {
    pub fn new() -> Self {
        let values = BUILT_IN.map(|(name, value)| (name.to_owned(), value.to_owned()));
        Self {
            values: values.into_iter().collect(),
            budget: limits::SPECIFICATION_BYTES,
            overflow: None,
        }
    }

    /// Whether the budget has room for so many bytes more.
    pub fn spend(&mut self, bytes: usize, span: Span) -> bool {
        match self.budget.checked_sub(bytes) {
            Some(left) => self.budget = left,
            None => drop(self.overflow.get_or_insert(span)),
        }
        self.overflow.is_none()
    }

    pub fn assign(&mut self, name: &str, value: &str, span: Span) {
        let key = name.replace(|c| !is_name_char(c), "").to_lowercase();
        if name.starts_with('!') || name.ends_with('!') {
            self.values.remove(&key);
        } else {
            let value = self.substitute(value, span);
            self.values.insert(key, value);
        }
    }

    /// A reference to an attribute that is not set stays as it is.
    pub fn substitute(&mut self, text: &str, span: Span) -> String {
        let mut result = String::with_capacity(text.len());
        let mut done = 0;
        for (open, _) in text.match_indices('{') {
            let after = &text[open + 1..];
            let (name, rest) = after.split_at(after.find(|c| !is_name_char(c)).unwrap_or(0));
            if rest.starts_with('}')
                && !text[..open].ends_with('\\')
                && let Some(value) = self.values.get(&name.to_lowercase()).cloned()
            {
                if !self.spend(value.len(), span) {
                    break;
                }
                result.extend([&text[done..open], &value]);
                done = open + name.len() + 2;
            }
        }
        result + &text[done..]
    }

    /// For `a,b` whether either is set, and for `a+b` whether both are.
    pub fn are_set(&self, names: &str) -> bool {
        let is_set = |name: &str| self.values.contains_key(&name.to_lowercase());
        names.split(',').any(|all| all.split('+').all(is_set))
    }

    /// The comparison of an `ifeval`. `None` unless it is between two numbers or two quoted strings.
    pub fn evaluate(&mut self, expression: &str, span: Span) -> Option<bool> {
        use Ordering::{Equal, Greater, Less};
        let operators: [(&str, &[Ordering]); 6] = [
            ("==", &[Equal]),
            ("!=", &[Less, Greater]),
            ("<=", &[Less, Equal]),
            (">=", &[Greater, Equal]),
            ("<", &[Less]),
            (">", &[Greater]),
        ];
        let (sides, holding) = operators
            .into_iter()
            .find_map(|(operator, holding)| Some((expression.split_once(operator)?, holding)))?;
        let [left, right] = [sides.0, sides.1].map(|side| self.substitute(side.trim(), span));
        let order = match (unquoted(&left), unquoted(&right)) {
            (Some(left), Some(right)) => left.cmp(right),
            _ => f64::partial_cmp(&left.parse().ok()?, &right.parse().ok()?)?,
        };
        Some(holding.contains(&order))
    }
}

/// Asciidoctor drops a reference that is not set, so such a string is empty.
fn unquoted(text: &str) -> Option<&str> {
    let mut quotes = ['"', '\''].into_iter();
    let inner = quotes.find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))?;
    let is_unset = inner.starts_with('{') && inner.ends_with('}');
    Some(if is_unset { "" } else { inner })
}

fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn is_name_char(c: char) -> bool {
    is_word_char(c) || c == '-'
}
