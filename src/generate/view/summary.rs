//! An entry in a sentence or two of Markdown, made of identifiers and numbers only.

use crate::base::source::Name;
use crate::model::grammar::{Entry, Version};
use crate::model::registry::List;

pub fn summary(list: List, entry: &Entry) -> String {
    let mut words = String::with_capacity(256);
    words.extend(["`", &entry.name, "`."]);
    if !entry.operands.is_empty() {
        let mut lead = " Takes `";
        for operand in &entry.operands {
            words.extend([lead, &operand.kind, operand.quantifier.symbol()]);
            lead = " ";
        }
        words += "`.";
    }
    if list.is_capabilities() {
        push_sentence(&mut words, "Implies", "and", &entry.capabilities);
    } else {
        push_sentence(&mut words, "Needs", "or", &entry.capabilities);
    }
    push_sentence(&mut words, "From", "or", &entry.extensions);
    for (word, version) in [
        ("Since", entry.first_version()),
        ("Until", entry.final_version()),
    ] {
        if let Some(version @ Version::Release(..)) = version {
            words += &format!(" {word} SPIR-V {version}.");
        }
    }
    if entry.provisional {
        words += " Provisional.";
    }
    words
}

fn push_sentence(words: &mut String, verb: &str, conjunction: &str, names: &[Name]) {
    for (index, name) in names.iter().enumerate() {
        let lead = if index == 0 { verb } else { conjunction };
        words.extend([" ", lead, " `", name, "`"]);
    }
    if !names.is_empty() {
        words.push('.');
    }
}
