// Parses numbers, and the lines that hex dump tools print. src/query/show/dump.rs does the same.

const WORD_DIGITS = 8;

/**
 * A literal without the type suffix of C or Rust: `0x3b` for `0x3bu` and for `0x3b_u32`.
 * @param {string} text
 */
function withoutSuffix(text) {
  return /^\d/.test(text) ? text.replace(/u32$/, "").replace(/[ul_]+$/i, "") : text;
}

/**
 * Empty unless the text is a hex number, with or without `0x`.
 * @param {string} text
 */
function hexDigits(text) {
  const bare = withoutSuffix(text);
  const digits = /^0x/i.test(bare) ? bare.slice(2).replaceAll("_", "") : bare;
  return /^[\da-f]+$/i.test(digits) ? digits : "";
}

/**
 * The literal's value in decimal, and then in hex. A dump leaves out the `0x`, and pads a word to
 * eight digits and half a word to four. So `0015` is both 15 and 21, but `4450` is decimal.
 * @param {string} literal
 */
function numbersIn(literal) {
  const text = withoutSuffix(literal);
  const decimal = /^\+?\d+$/.test(text) ? [Number(text)] : [];
  const digits = hexDigits(text);
  const isHalf = text.startsWith("0") || (decimal.length === 0 && /\d/.test(text));
  const isHex =
    digits.length < text.length || digits.length === WORD_DIGITS || (digits.length === 4 && isHalf);
  const hex = digits !== "" && isHex ? [parseInt(digits, 16)] : [];
  return [...new Set([...decimal, ...hex])].filter((number) => number < 2 ** 32);
}

/** @param {number} word */
function swapBytes(word) {
  const bytes = new DataView(new ArrayBuffer(4));
  bytes.setUint32(0, word);
  return bytes.getUint32(0, true);
}

/** @param {number} word */
function swapHalves(word) {
  return ((word << 16) | (word >>> 16)) >>> 0;
}

/**
 * Reads a line of `xxd`, `hexdump`, `od`, a debugger or a C array.
 * @param {string} text
 * @param {(word: number) => boolean} isValid whether a word can start an instruction or be in a header
 * @returns {Dump | null}
 */
function parseDump(text, isValid) {
  const tokens = text.split(/[\s,{}[\]]+/).filter(Boolean);
  if (!hexDigits(tokens[0]?.replace(/:+$/, "") ?? "")) return null;
  // The words of an array need not be padded, as in `0x4003b, 7`.
  const isLiteral = tokens[0].startsWith("0x") && text.includes(tokens[0] + ",");
  const isArray = isLiteral && hexDigits(tokens[0]).length > 4;
  const data = isArray
    ? tokens.map(hexDigits).map((digits) => digits && digits.padStart(WORD_DIGITS, "0"))
    : tokens.slice(offsetLength(tokens)).map(hexDigits);
  const hasOffset = data.length < tokens.length;
  const width = data[0]?.length ?? 0;
  const end = data.findIndex((digits) => digits.length !== width);
  const groups = end < 0 ? data : data.slice(0, end);
  const written = (groups.join("").match(/.{8}/g) ?? []).map((digits) => parseInt(digits, 16));
  const words = inValueOrder(written, width, isValid);
  // Text after the words is the dump's ASCII column. After a single word, it may name a kind.
  const isWhole = groups.length === data.length || hasOffset || words.length > 1;
  return isWhole && words.length > 0 ? { words, hasOffset } : null;
}

/**
 * Puts the bytes of each word in order, given how many digits the dump prints in one group.
 * @param {number[]} written
 * @param {number} width
 * @param {(word: number) => boolean} isValid
 */
function inValueOrder(written, width, isValid) {
  if (width === WORD_DIGITS) return written;
  if (width === 2 || width >= 16) return written.map(swapBytes);
  if (width !== 4) return [];
  // For 0x0004003b, xxd prints `3b00 0400` and hexdump `003b 0004`. The wrong order seldom gives a
  // valid word, and makes large numbers of ids.
  const [xxd, hexdump] = [written.map(swapBytes), written.map(swapHalves)];
  if (xxd.some(isValid) !== hexdump.some(isValid)) return xxd.some(isValid) ? xxd : hexdump;
  /** @param {number[]} words */
  const sum = (words) => words.reduce((total, word) => total + word, 0);
  return sum(xxd) <= sum(hexdump) ? xxd : hexdump;
}

/**
 * How many of the tokens are the line's offset, as in `00000010:` or gdb's `0x4010 <code+16>:`. An
 * offset with no colon is wider or narrower than the data, or too small to have a word count.
 * @param {string[]} tokens
 */
function offsetLength(tokens) {
  const colon = tokens.slice(0, 2).findIndex((token) => token.endsWith(":"));
  if (colon >= 0) return colon + 1;
  const [first, second] = tokens.slice(0, 2).map(hexDigits);
  const isSmall = first.length === WORD_DIGITS && first.startsWith("0000");
  return second && (isSmall || second.length !== first.length) ? 1 : 0;
}
