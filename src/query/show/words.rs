//! Numbers, and words from a dump. templates/html/words.js reads them in the same way.

use super::found::{Decoded, Found, Meaning};
use crate::base::text::count;
use crate::query::enabling::Listed;
use crate::query::guide::Guide;

const WORD_DIGITS: usize = 8;

fn hex_digits(text: &str) -> Option<&str> {
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X"));
    let digits = digits.unwrap_or(text);
    let is_hex = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_hex.then_some(digits)
}

/// What the text is in decimal, and then in hex. A dump leaves out the `0x`, and pads a word to
/// eight digits and half a word to four. So `0015` is both 15 and 21, but `4450` is decimal.
pub fn numbers(text: &str) -> Vec<u32> {
    let decimal = text.parse().ok();
    let is_meant = |digits: &&str| match digits.len() {
        length if length < text.len() || length == WORD_DIGITS => true,
        4 => text.starts_with('0') || (decimal.is_none() && text.contains(char::is_numeric)),
        _ => false,
    };
    let hex = hex_digits(text).filter(is_meant);
    let hex = hex.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    let mut numbers = Vec::from_iter(decimal.into_iter().chain(hex));
    numbers.dedup();
    numbers
}

/// The words, if the text is all whole words, or all bytes with the lowest first.
fn dump(text: &str) -> Option<Vec<u32>> {
    let pieces = text.split([' ', '\t', '\r', '\n', ',']);
    let pieces = pieces.filter(|piece| !piece.is_empty()).map(hex_digits);
    let pieces: Vec<&str> = pieces.collect::<Option<_>>()?;
    let all_have = |length| pieces.iter().all(|digits| digits.len() == length);
    let value = |digits: &str| u32::from_str_radix(digits, 16).ok();
    if all_have(WORD_DIGITS) {
        pieces.into_iter().map(value).collect()
    } else if all_have(2) {
        let word = |bytes: &[&str]| Some(value(&bytes.concat())?.swap_bytes());
        pieces.chunks_exact(4).map(word).collect()
    } else {
        None
    }
}

/// Any number may be a word. Only one that is written as a word, and that no entry has, is also
/// tried with its bytes reversed, as a generator's word, and as a damaged instruction.
pub fn decode<'a>(guide: &Guide<'a>, text: &str, is_taken: bool) -> Decoded<'a> {
    let words = dump(text).filter(|words| !words.is_empty() && !is_taken);
    let Some(mut words) = words else {
        let last = numbers(text).pop();
        return last.map_or_else(Decoded::default, |word| sound_readings(guide, word));
    };
    let mut decoded = Decoded::default();
    let swapped = words[0].swap_bytes();
    // Nearly any word count fits a string, so an instruction must also come out shorter.
    let is_likely = swapped < words[0] || !header_word(guide, swapped).is_empty();
    if is_likely
        && sound_readings(guide, words[0]).is_empty()
        && !sound_readings(guide, swapped).is_empty()
    {
        let text = format!("With its bytes reversed, the word is {swapped:#010x}.");
        decoded.read(Meaning::Swapped { word: swapped }, text);
        words.iter_mut().for_each(|word| *word = word.swap_bytes());
    }
    let first = words[0];
    let header = header_word(guide, first);
    if header.is_empty() {
        decoded.append(instruction_word(guide, first));
    } else {
        decoded.append(sound_readings(guide, first));
    }
    match words[..] {
        [_] if header.is_empty() => decoded.append(generator_word(guide, first)),
        [_, version, ref rest @ ..] if is_magic(guide, first) => {
            decoded.append(header_word(guide, version));
            if let Some(&generator) = rest.first() {
                decoded.append(generator_word(guide, generator));
            }
        }
        _ => {}
    }
    decoded
}

fn sound_readings<'a>(guide: &Guide<'a>, word: u32) -> Decoded<'a> {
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
