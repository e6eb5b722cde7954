// Numbers, and words from a dump. src/query/show/words.rs reads them in the same way.

const WORD_DIGITS = 8;
const coreInstructions = new Map(
  entryTopics.filter(({ entry }) => entry.words).map((topic) => [topic.entry.number, topic]),
);

/**
 * @param {Decoded[]} parts
 * @returns {Decoded}
 */
function together(...parts) {
  return {
    readings: parts.flatMap((part) => part.readings),
    found: parts.flatMap((part) => part.found),
  };
}

/**
 * @param {string} text
 * @param {Topic[]} found
 * @param {Content} detail
 * @returns {Decoded}
 */
function reading(text, found = [], detail = null) {
  return { readings: [{ text, detail }], found };
}

/** @param {Decoded} decoded */
function isBlank({ readings, found }) {
  return readings.length + found.length === 0;
}

/** @param {number} word */
function hexWord(word) {
  return "0x" + word.toString(16).padStart(WORD_DIGITS, "0");
}

/** @param {string} text */
function hexDigits(text) {
  return /^(?:0x)?([\da-f]+)$/i.exec(text)?.[1] ?? "";
}

/**
 * What the text is in decimal, and then in hex. A dump leaves out the `0x`, and pads a word to
 * eight digits and half a word to four. So `0015` is both 15 and 21, but `4450` is decimal.
 * @param {string} text
 */
function numbersIn(text) {
  const decimal = /^\+?\d+$/.test(text) ? [Number(text)] : [];
  const digits = hexDigits(text);
  const isHalf = text.startsWith("0") || (decimal.length === 0 && /\d/.test(text));
  const isHex =
    digits.length < text.length || digits.length === WORD_DIGITS || (digits.length === 4 && isHalf);
  const hex = digits !== "" && isHex ? [parseInt(digits, 16)] : [];
  return [...new Set([...decimal, ...hex])].filter((number) => number < 2 ** 32);
}

/** @param {number} word */
function swapped(word) {
  const bytes = new DataView(new ArrayBuffer(4));
  bytes.setUint32(0, word);
  return bytes.getUint32(0, true);
}

/**
 * The words, if the text is all whole words, or all bytes with the lowest first.
 * @param {string} text
 */
function dumpedWords(text) {
  const pieces = text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(hexDigits);
  /** @param {number} length */
  const allHave = (length) => pieces.every((digits) => digits.length === length);
  if (allHave(WORD_DIGITS)) return pieces.map((digits) => parseInt(digits, 16));
  const words = allHave(2) ? pieces.join("").match(/.{8}/g) : null;
  return (words ?? []).map((digits) => swapped(parseInt(digits, 16)));
}

/**
 * Any number may be a word. Only one that is written as a word, and that no entry has, is also
 * tried with its bytes reversed, as a generator's word, and as a damaged instruction.
 * @param {string} text
 * @param {boolean} isTaken
 * @returns {Decoded}
 */
function decodeWords(text, isTaken) {
  let words = isTaken ? [] : dumpedWords(text);
  if (words.length === 0) return together(...numbersIn(text).slice(-1).map(soundReadings));
  const parts = [];
  const reversed = swapped(words[0]);
  // Nearly any word count fits a string, so an instruction must also come out shorter.
  const isLikely = reversed < words[0] || !isBlank(headerWord(reversed));
  if (isLikely && isBlank(soundReadings(words[0])) && !isBlank(soundReadings(reversed))) {
    words = words.map(swapped);
    parts.push(reading(`With its bytes reversed, the word is ${hexWord(words[0])}.`));
  }
  const [first] = words;
  if (isBlank(headerWord(first))) {
    parts.push(instructionWord(first));
    if (words.length === 1) parts.push(generatorWord(first));
  } else {
    parts.push(soundReadings(first));
  }
  if (first === reference.magic_number)
    parts.push(...words.slice(1, 2).map(headerWord), ...words.slice(2, 3).map(generatorWord));
  return together(...parts);
}

/** @param {number} word */
function soundReadings(word) {
  const instruction = instructionWord(word);
  return together(headerWord(word), instruction.found.length > 0 ? instruction : together());
}

/**
 * The magic number, or a version.
 * @param {number} word
 */
function headerWord(word) {
  if (word === reference.magic_number)
    return reading(`${hexWord(word)} is the magic number, the first word of a module.`);
  const topic = versionTopics.find(({ version }) => version.word === word);
  if (!topic) return together();
  return reading(`As a header's version word, ${hexWord(word)} is ${topic.name}.`, [topic]);
}

/** @param {number} word */
function halves(word) {
  return [word >>> 16, word & 0xffff];
}

/** @param {number} word */
function generatorWord(word) {
  const [id, version] = halves(word);
  const generator = reference.generators.find((candidate) => id > 0 && candidate.id === id);
  if (!generator) return together();
  const name = generator.tool === null ? generator.owner : `${generator.owner} ${generator.tool}`;
  return reading(
    `As a header's generator word, ${hexWord(word)} is ${name} (id ${id}), version ${version}.`,
  );
}

/** @param {number} word */
function instructionWord(word) {
  const [count, opcode] = halves(word);
  if (count === 0) return together();
  const start = `As an instruction's first word, ${hexWord(word)}`;
  const length = counted(count, "word");
  const topic = coreInstructions.get(opcode);
  const more = element("p", anchor(searchAddress(`opcode ${opcode}`), `Look up opcode ${opcode}`));
  if (!topic?.entry.words) {
    const text = `${start} would be opcode ${opcode}, ${length}, but no instruction has that opcode.`;
    return reading(text, [], more);
  }
  const [least, most, allowed] = topic.entry.words;
  const what = `${topic.name} (opcode ${opcode}), ${length}`;
  return least <= count && count <= (most ?? Infinity)
    ? reading(`${start} is ${what}.`, [topic])
    : reading(`${start} would be ${what}, but that has ${allowed}.`, [], more);
}
