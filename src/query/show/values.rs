//! A value of a kind, and a mask by number or by names. templates/html/values.js does the same.

use serde_json::json;

use super::dump::numbers;
use super::found::{Decoded, Found};
use super::rows::row;
use crate::model::grammar::Kind;
use crate::model::registry::{List, Unit};
use crate::query::enabling::Listed;

/// One operand of `|`, as a value of one kind.
struct Term {
    value: u32,
    is_number: bool,
    names_kind: bool,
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
                let listed = Listed::numbered(list, only.value).filter(|_| only.names_kind);
                decoded.found.extend(listed.map(Found::Entry));
            }
            // Bare numbers could be of any kind.
            Some(terms)
                if kind.is_mask() && terms.iter().any(|it| it.names_kind || !it.is_number) =>
            {
                let value = terms.iter().fold(0, |value, term| value | term.value);
                decoded = decoded.and(mask(list, kind, value));
            }
            _ => {}
        }
    }
    decoded
}

/// The text in lowercase, without punctuation and spaces.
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
        let mut entries = kind.enumerants.iter();
        entries.find(|entry| entry.names().any(|own| folded(own) == name))
    })?;
    Some(Term {
        value: entry.number.value,
        is_number: false,
        names_kind: after.is_some(),
    })
}

/// Splits the value into enumerants. One that has several bits is taken before its parts.
fn mask<'a>(list: List<'a>, kind: &'a Kind, value: u32) -> Decoded<'a> {
    let (mut bits, mut unknown_bits) = (Vec::new(), value);
    for listed in Listed::all(list).rev() {
        let own = listed.entry.number.value;
        if own & unknown_bits == own && (own != 0 || value == 0) {
            unknown_bits &= !own;
            bits.insert(0, listed);
        }
    }
    let names = Vec::from_iter(bits.iter().map(|bit| bit.entry.name.as_str()));
    let (mut operands, mut operand_lines) = (Vec::new(), Vec::new());
    for Listed { entry: bit, .. } in &bits {
        for operand in &bit.operands {
            operand_lines.push(format!("{}, for {}", operand.with_name(), bit.name));
            let mut operand = json!(operand);
            operand["bit"] = json!(bit.name);
            operands.push(operand);
        }
    }
    let (known, unknown) = (names.join("|"), list.of.spell(unknown_bits));
    let what = match (&names[..], unknown_bits) {
        ([], 0) => "has no bit".to_owned(),
        ([], _) => "has only unknown bits".to_owned(),
        (_, 0) => format!("is {known}"),
        _ => format!("is {known} and the unknown {unknown}, which may have operands too"),
    };
    let (scope, spelt) = (&list.unit.scope, list.of.spell(value));
    let reading = json!({
        "type": "mask", "set": scope.set(), "kind": kind.name, "value": value,
        "bits": names, "unknown_bits": unknown_bits, "operands": operands,
    });
    let text = format!("{scope}{} {spelt} {what}.", kind.name);
    let mut decoded = Decoded::reading(reading, text, true);
    decoded.readings_text += &row("followed by", operand_lines);
    decoded
        .unknown
        .extend((unknown_bits > 0).then_some(unknown));
    decoded.with(bits.into_iter().map(Found::Entry))
}
