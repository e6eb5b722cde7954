//! Parses numbers, and the lines that hex dump tools print. templates/html/dump.js does the same.

const WORD_DIGITS: usize = 8;

pub struct Dump {
    /// There is at least one.
    pub words: Vec<u32>,
    /// The line starts with an offset, so a tool cut it, perhaps in the middle of an instruction.
    pub has_offset: bool,
}

/// A literal without the type suffix of C or Rust: `0x3b` for `0x3bu` and for `0x3b_u32`.
fn without_suffix(text: &str) -> &str {
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return text;
    }
    let text = text.strip_suffix("u32").unwrap_or(text);
    text.trim_end_matches(['u', 'U', 'l', 'L', '_'])
}

fn hex_digits(text: &str) -> Option<String> {
    let text = without_suffix(text).to_lowercase();
    let digits = text.strip_prefix("0x").map(|it| it.replace('_', ""));
    let digits = digits.unwrap_or(text);
    (!digits.is_empty() && digits.bytes().all(|it| it.is_ascii_hexdigit())).then_some(digits)
}

/// The text's value in decimal, and then in hex. A dump leaves out the `0x`, and pads a word to
/// eight digits and half a word to four. So `0015` is both 15 and 21, but `4450` is decimal.
pub fn numbers(text: &str) -> Vec<u32> {
    let text = without_suffix(text);
    let decimal = text.parse().ok();
    let is_hex = |digits: &String| match digits.len() {
        length if length < text.len() || length == WORD_DIGITS => true,
        4 => text.starts_with('0') || (decimal.is_none() && text.contains(char::is_numeric)),
        _ => false,
    };
    let hex = hex_digits(text).filter(is_hex);
    let hex = hex.and_then(|digits| u32::from_str_radix(&digits, 16).ok());
    let mut numbers = Vec::from_iter(decimal.into_iter().chain(hex));
    numbers.dedup();
    numbers
}

/// Reads a line of `xxd`, `hexdump`, `od`, a debugger or a C array. `is_valid` says whether a word
/// can start an instruction or be in a header.
pub fn parse(text: &str, is_valid: impl Fn(u32) -> bool) -> Option<Dump> {
    let tokens = text.split(|c: char| c.is_whitespace() || ",{}[]".contains(c));
    let tokens = Vec::from_iter(tokens.filter(|token| !token.is_empty()));
    // The words of an array need not be padded, as in `0x4003b, 7`.
    let first = tokens.first()?;
    let is_literal = first.starts_with("0x") && text.contains(&format!("{first},"));
    let is_array = is_literal && hex_digits(first)?.len() > 4;
    let least = if is_array { WORD_DIGITS } else { 0 };
    let padded = |token: &&str| Some(format!("{:0>least$}", hex_digits(token)?));
    let offset = Some(offset_length(&tokens)?).filter(|_| !is_array);
    let data = &tokens[offset.unwrap_or(0)..];
    let has_offset = data.len() < tokens.len();
    let width = padded(data.first()?)?.len();
    let groups = data.iter().map_while(padded);
    let groups = Vec::from_iter(groups.take_while(|digits| digits.len() == width));
    let digits = groups.concat();
    let words_by = |reorder: fn(u32) -> u32| {
        let words = digits.as_bytes().chunks_exact(WORD_DIGITS);
        let words = words.filter_map(|it| u32::from_str_radix(str::from_utf8(it).ok()?, 16).ok());
        Vec::from_iter(words.map(reorder))
    };
    let words = match width {
        WORD_DIGITS => words_by(|word| word),
        2 | 16.. => words_by(u32::swap_bytes),
        // For 0x0004003b, xxd prints `3b00 0400` and hexdump `003b 0004`. The wrong order seldom
        // gives a valid word, and makes large numbers of ids.
        4 => [u32::swap_bytes, |word: u32| word.rotate_left(16)]
            .map(words_by)
            .into_iter()
            .min_by_key(|words| {
                let sum: u64 = words.iter().copied().map(u64::from).sum();
                (!words.iter().any(|&word| is_valid(word)), sum)
            })?,
        _ => return None,
    };
    // Text after the words is the dump's ASCII column. After a single word, it may name a kind.
    let is_whole = groups.len() == data.len() || has_offset || words.len() > 1;
    (is_whole && !words.is_empty()).then_some(Dump { words, has_offset })
}

/// How many of the tokens are the line's offset, as in `00000010:` or gdb's `0x4010 <code+16>:`.
/// An offset with no colon is wider or narrower than the data, or too small to have a word count.
fn offset_length(tokens: &[&str]) -> Option<usize> {
    let first = hex_digits(tokens.first()?.trim_end_matches(':'))?;
    if let Some(colon) = tokens.iter().take(2).position(|it| it.ends_with(':')) {
        return Some(colon + 1);
    }
    let is_small = first.len() == WORD_DIGITS && first.starts_with("0000");
    let second = tokens.get(1).and_then(|token| hex_digits(token));
    let is_offset = second.is_some_and(|it| is_small || it.len() != first.len());
    Some(usize::from(is_offset))
}
