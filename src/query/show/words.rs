//! What a word of a module can be. templates/html/words.js reads words in the same way.

use super::dump::{self, Dump};
use super::found::{Decoded, Found, Meaning};
use crate::base::text::count;
use crate::query::enabling::Listed;
use crate::query::guide::Guide;

/// Any number may be a word. If it is written as a dump writes words, and is not the number of an
/// entry, it is also tried with its bytes reversed, as a generator's word, and as a damaged
/// instruction.
pub fn decode<'a>(guide: &Guide<'a>, text: &str, is_entry_number: bool) -> Decoded<'a> {
    let is_valid = |word| !valid_readings(guide, word).is_empty();
    let dump = dump::parse(text, is_valid).filter(|_| !is_entry_number);
    let Some(Dump {
        mut words,
        has_offset,
    }) = dump
    else {
        let last = dump::numbers(text).pop();
        return last.map_or_else(Decoded::default, |word| valid_readings(guide, word));
    };
    let is_reversed = |word: u32| {
        let swapped = word.swap_bytes();
        // Nearly any word count fits a string, so an instruction must also come out shorter.
        let is_likely = swapped < word || !header_word(guide, swapped).is_empty();
        is_likely && !is_valid(word) && is_valid(swapped)
    };
    if has_offset {
        let start = words.iter().position(|&it| is_valid(it) || is_reversed(it));
        words.drain(..start.unwrap_or(0));
    }
    let mut decoded = Decoded::default();
    if is_reversed(words[0]) {
        words.iter_mut().for_each(|word| *word = word.swap_bytes());
        let text = format!("With its bytes reversed, the word is {:#010x}.", words[0]);
        decoded.read(Meaning::Swapped { word: words[0] }, text);
    }
    let first = words[0];
    if header_word(guide, first).is_empty() {
        decoded.append(instruction_word(guide, first));
        if words.len() == 1 && !has_offset {
            decoded.append(generator_word(guide, first));
        }
    } else {
        decoded.append(valid_readings(guide, first));
    }
    if is_magic(guide, first) {
        for (read, &word) in [header_word, generator_word].iter().zip(&words[1..]) {
            decoded.append(read(guide, word));
        }
    }
    decoded
}

/// The readings as a header's word, and as the first word of an instruction that can be so long.
fn valid_readings<'a>(guide: &Guide<'a>, word: u32) -> Decoded<'a> {
    let mut decoded = header_word(guide, word);
    let instruction = instruction_word(guide, word);
    if instruction.is_answered() {
        decoded.append(instruction);
    }
    decoded
}

fn is_magic(guide: &Guide, word: u32) -> bool {
    let magic = guide.registry.current().core().merged.magic_number;
    magic.is_some_and(|magic| magic.value == word)
}

/// The magic number, or a version.
fn header_word<'a>(guide: &Guide<'a>, word: u32) -> Decoded<'a> {
    let mut decoded = Decoded::default();
    let mut versions = guide.versions.iter().map(|changes| changes.version);
    if is_magic(guide, word) {
        let text = format!("{word:#010x} is the magic number, the first word of a module.");
        decoded.read(Meaning::Magic, text);
    } else if let Some(index) = versions.position(|version| version.word() == word) {
        let version = guide.versions[index].version.to_string();
        let text = format!("As a header's version word, {word:#010x} is SPIR-V {version}.");
        decoded.read(Meaning::Version { version }, text);
        decoded.found.push(Found::Version(index));
    }
    decoded
}

fn halves(word: u32) -> (u32, u32) {
    (word >> 16, word & 0xffff)
}

fn generator_word<'a>(guide: &Guide<'a>, word: u32) -> Decoded<'a> {
    let mut decoded = Decoded::default();
    let (id, tool_version) = halves(word);
    let mut generators = guide.registry.reservations.generators();
    if let Some(block) = generators.find(|block| id > 0 && block.start == id) {
        let vendor = block.vendor.as_deref().unwrap_or_default();
        let tool = block.tool.as_deref();
        let name = tool.map_or(vendor.to_owned(), |tool| format!("{vendor} {tool}"));
        let text = format!(
            "As a header's generator word, {word:#010x} is {name} (id {id}), version {tool_version}."
        );
        let meaning = Meaning::Generator {
            id,
            vendor,
            tool,
            tool_version,
        };
        decoded.read(meaning, text);
    }
    decoded
}

fn instruction_word<'a>(guide: &Guide<'a>, word: u32) -> Decoded<'a> {
    let mut decoded = Decoded::default();
    let (word_count, opcode) = halves(word);
    if word_count == 0 {
        return decoded;
    }
    let list = guide.registry.current().core().instructions();
    let listed = list
        .table
        .numbered(opcode)
        .map(|entry| Listed { list, entry });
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
    let meaning = Meaning::Instruction {
        opcode,
        word_count,
        name,
        fits,
    };
    decoded.read(
        meaning,
        format!("As an instruction's first word, {word:#010x} {what}."),
    );
    decoded
        .found
        .extend(listed.filter(|_| fits).map(Found::Entry));
    decoded
}
