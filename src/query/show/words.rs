//! What a word of a module can be. templates/html/words.js reads words in the same way.

use serde_json::json;

use super::dump;
use super::found::{Decoded, Found};
use crate::base::text::count;
use crate::query::enabling::Listed;
use crate::query::guide::Guide;

/// Any number may be a word. If it is written as a dump writes words, and is not the number of an
/// entry, it is also tried with its bytes reversed, as a generator's word, and as a damaged
/// instruction.
pub fn decode<'a>(guide: &Guide<'a>, text: &str, is_entry_number: bool) -> Decoded<'a> {
    let is_valid = |word| valid_readings(guide, word).is_some();
    let Some(dump) = dump::parse(text, is_valid).filter(|_| !is_entry_number) else {
        let word = dump::numbers(text).pop();
        return word
            .and_then(|it| valid_readings(guide, it))
            .unwrap_or_default();
    };
    let (mut words, has_offset) = (dump.words, dump.has_offset);
    let is_reversed = |word: u32| {
        let swapped = word.swap_bytes();
        // Nearly any word count fits a string, so an instruction must also come out shorter.
        let is_likely = swapped < word || header_word(guide, swapped).is_some();
        is_likely && !is_valid(word) && is_valid(swapped)
    };
    if has_offset {
        let start = words.iter().position(|&it| is_valid(it) || is_reversed(it));
        words.drain(..start.unwrap_or(0));
    }
    let mut readings = Vec::new();
    if is_reversed(words[0]) {
        words.iter_mut().for_each(|word| *word = word.swap_bytes());
        let text = format!("With its bytes reversed, the word is {:#010x}.", words[0]);
        let reading = json!({ "type": "swapped", "word": words[0] });
        readings.push(Decoded::reading(reading, text, false));
    }
    let first = words[0];
    if header_word(guide, first).is_some() {
        readings.extend(valid_readings(guide, first));
    } else {
        readings.extend(instruction_word(guide, first));
        readings.extend(generator_word(guide, first).filter(|_| words.len() == 1 && !has_offset));
    }
    if guide.magic_number() == Some(first) {
        readings.extend(words.get(1).and_then(|&word| header_word(guide, word)));
        readings.extend(words.get(2).and_then(|&word| generator_word(guide, word)));
    }
    readings
        .into_iter()
        .reduce(Decoded::and)
        .unwrap_or_default()
}

/// The readings as a header's word, and as the first word of an instruction that can be so long.
fn valid_readings<'a>(guide: &Guide<'a>, word: u32) -> Option<Decoded<'a>> {
    let instruction = instruction_word(guide, word).filter(Decoded::is_answered);
    let readings = [header_word(guide, word), instruction];
    readings.into_iter().flatten().reduce(Decoded::and)
}

/// The magic number, or a version.
fn header_word<'a>(guide: &Guide<'a>, word: u32) -> Option<Decoded<'a>> {
    if guide.magic_number() == Some(word) {
        let text = format!("{word:#010x} is the magic number, the first word of a module.");
        return Some(Decoded::reading(json!({ "type": "magic" }), text, true));
    }
    let mut versions = guide.versions.iter().map(|it| it.version).enumerate();
    let (index, version) = versions.find(|(_, version)| version.word() == word)?;
    let text = format!("As a header's version word, {word:#010x} is SPIR-V {version}.");
    let reading = json!({ "type": "version", "version": version });
    Some(Decoded::reading(reading, text, true).with([Found::Version(index)]))
}

fn generator_word<'a>(guide: &Guide<'a>, word: u32) -> Option<Decoded<'a>> {
    let (id, version) = (word >> 16, word & 0xffff);
    let mut generators = guide.registry.reservations.generators();
    let block = generators.find(|block| id > 0 && block.start == id)?;
    let (vendor, tool) = (block.vendor.as_ref()?, block.tool.as_ref());
    let name = tool.map_or(vendor.to_owned(), |tool| format!("{vendor} {tool}"));
    let text = format!(
        "As a header's generator word, {word:#010x} is {name} (id {id}), version {version}."
    );
    let reading = json!({
        "type": "generator", "id": id, "vendor": vendor, "tool": tool, "tool_version": version,
    });
    Some(Decoded::reading(reading, text, true))
}

fn instruction_word<'a>(guide: &Guide<'a>, word: u32) -> Option<Decoded<'a>> {
    let (word_count, opcode) = (Some(word >> 16).filter(|&it| it > 0)?, word & 0xffff);
    let listed = Listed::numbered(guide.registry.current().core().instructions(), opcode);
    let allowed = listed.and_then(|listed| guide.word_count(listed));
    let fits = allowed.is_some_and(|allowed| allowed.allows(word_count));
    let name = listed.map(|listed| listed.entry.name.as_str());
    let length = count(word_count as usize, "word");
    let what = match name.zip(allowed) {
        Some((name, _)) if fits => format!("is {name} (opcode {opcode}), {length}"),
        Some((name, allowed)) => {
            format!("would be {name} (opcode {opcode}), {length}, but that has {allowed}")
        }
        None => format!("would be opcode {opcode}, {length}, but no instruction has that opcode"),
    };
    let text = format!("As an instruction's first word, {word:#010x} {what}.");
    let reading = json!({
        "type": "instruction", "opcode": opcode, "word_count": word_count, "name": name, "fits": fits,
    });
    Some(Decoded::reading(reading, text, fits).with(listed.filter(|_| fits).map(Found::Entry)))
}
