//! A value of a kind, and a mask by number or by names. templates/html/values.js does the same.

use super::dump::numbers;
use super::found::{BitOperand, Decoded, Found, Meaning};
use crate::model::grammar::{Entry, Kind};
use crate::model::registry::{List, Unit};
use crate::query::enabling::Listed;

/// What stands between two `|`, as a value of one kind.
struct Term {
    value: u32,
    is_number: bool,
    names_kind: bool,
}

impl Term {
    /// A bare number could be of any kind.
    fn points_to_kind(&self) -> bool {
        self.names_kind || !self.is_number
    }
}

/// Tries the text as it is, and then rewritten to the form that `decode_terms` reads.
pub fn decode<'a>(units: &[&'a Unit], text: &str) -> Decoded<'a> {
    let words = text.split(|c: char| c.is_whitespace() || ",+|".contains(c));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty() && !word.starts_with('%')));
    let mut forms = vec![text.to_owned()];
    // `0xa ImageOperands`
    let value_first = text.split_once(char::is_whitespace);
    forms.extend(value_first.map(|(value, kind)| format!("{kind} {value}")));
    // A number among names may be a parameter and no bit, as in `Aligned 4`.
    if let [first, rest @ ..] = &words[..]
        && words.iter().all(|word| numbers(word).is_empty())
    {
        // `Lod ConstOffset`, and `ImageOperands Lod ConstOffset`
        forms.extend([words.join("|"), format!("{first} {}", rest.join("|"))]);
    }
    let mut readings = forms.iter().map(|form| decode_terms(units, form));
    readings.find(|it| !it.is_empty()).unwrap_or_default()
}

/// As in `ImageOperands.0xa`, `Lod|ConstOffset` and `StorageClass 7`.
fn decode_terms<'a>(units: &[&'a Unit], text: &str) -> Decoded<'a> {
    let mut decoded = Decoded::default();
    for list in units.iter().flat_map(|unit| unit.merged_lists()) {
        let Some(kind) = list.kind().filter(|kind| kind.is_enum()) else {
            continue;
        };
        let terms = text.split('|').map(|text| term(kind, text));
        match terms.collect::<Option<Vec<_>>>().as_deref() {
            Some([only]) if !(only.is_number && kind.is_mask()) => {
                let entry = list.table.numbered(only.value).filter(|_| only.names_kind);
                let found = entry.map(|entry| Found::Entry(Listed { list, entry }));
                decoded.found.extend(found);
            }
            Some(terms) if kind.is_mask() && terms.iter().any(Term::points_to_kind) => {
                let value = terms.iter().fold(0, |value, term| value | term.value);
                decoded.append(mask(list, kind, value));
            }
            _ => {}
        }
    }
    decoded
}

/// Without case and punctuation.
fn folded(text: &str) -> String {
    let letters = text.chars().filter(|c| c.is_alphanumeric());
    letters.collect::<String>().to_lowercase()
}

/// What follows the kind's name, as it is written in a grammar, in C, in C++ or in Rust.
fn after_kind<'t>(kind: &Kind, folded_text: &'t str) -> Option<&'t str> {
    let (before, after) = folded_text.split_once(&folded(&kind.name))?;
    ["", "spv", "spirv", "id"]
        .contains(&before)
        .then_some(after)
}

fn term(kind: &Kind, text: &str) -> Option<Term> {
    let text = text.trim().trim_end_matches(')');
    let (start, last) = text
        .rsplit_once([' ', '.', ':', '=', '('])
        .unwrap_or(("", text));
    if let Some(value) = numbers(last).pop() {
        let start = folded(start);
        let names_kind = matches!(after_kind(kind, &start), Some("" | "mask"));
        if names_kind || start.is_empty() {
            return Some(Term {
                value,
                is_number: true,
                names_kind,
            });
        }
    }
    let whole = folded(text);
    let after = after_kind(kind, &whole);
    let rest = after.unwrap_or(&whole);
    let names = [
        Some(rest),
        rest.strip_prefix("mask"),
        rest.strip_suffix("mask"),
    ];
    let entry = names.into_iter().flatten().find_map(|name| {
        let mut entries = kind.enumerants.entries.iter();
        entries.find(|entry| entry.names().any(|own| folded(own) == name))
    })?;
    Some(Term {
        value: entry.number.value,
        is_number: false,
        names_kind: after.is_some(),
    })
}

/// The enumerants that make up the value, lowest first, and the bits that are left over. One that
/// has several bits wins over its parts.
fn bits_of(kind: &Kind, value: u32) -> (Vec<&Entry>, u32) {
    let mut bits = Vec::new();
    let mut left = value;
    for entry in kind.enumerants.entries.iter().rev() {
        let own = entry.number.value;
        if own & left == own && (own != 0 || value == 0) {
            left &= !own;
            bits.push(entry);
        }
    }
    bits.reverse();
    (bits, left)
}

fn mask<'a>(list: List<'a>, kind: &'a Kind, value: u32) -> Decoded<'a> {
    let (bits, unknown_bits) = bits_of(kind, value);
    let names = Vec::from_iter(bits.iter().map(|bit| bit.name.as_str()));
    let operands = bits.iter().flat_map(|bit| {
        bit.operands.iter().map(|operand| BitOperand {
            bit: &bit.name,
            operand,
        })
    });
    let spelt = |number| list.of.spell(number);
    let what = match (names.join("|"), unknown_bits) {
        (known, 0) if known.is_empty() => "has no bit".to_owned(),
        (known, 0) => format!("is {known}"),
        (known, _) if known.is_empty() => "has only unknown bits".to_owned(),
        (known, _) => format!(
            "is {known} and the unknown {}, which may have operands too",
            spelt(unknown_bits)
        ),
    };
    let text = format!("{}{} {} {what}.", list.unit.scope, kind.name, spelt(value));
    let meaning = Meaning::Mask {
        set: list.unit.scope.set(),
        kind: &kind.name,
        value,
        bits: names,
        unknown_bits,
        operands: operands.collect(),
    };
    let mut decoded = Decoded::default();
    decoded.read(meaning, text);
    let found = bits.into_iter().map(|entry| Listed { list, entry });
    decoded.found.extend(found.map(Found::Entry));
    decoded
}
