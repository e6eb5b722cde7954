// What a word of a module can be. src/query/show/words.rs reads words in the same way.

const coreInstructions = new Map(
  entryTopics.filter(({ entry }) => entry.words).map((topic) => [topic.entry.number, topic]),
);

/**
 * @param {Decoded[]} parts
 * @returns {Decoded}
 */
function merged(...parts) {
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
function isEmptyAnswer({ readings, found }) {
  return readings.length + found.length === 0;
}

/** @param {number} word */
function hexWord(word) {
  return "0x" + word.toString(16).padStart(WORD_DIGITS, "0");
}

/**
 * Any number may be a word. If it is written as a dump writes words, and is not the number of an
 * entry, it is also tried with its bytes reversed, as a generator's word, and as a damaged
 * instruction.
 * @param {string} text
 * @param {boolean} isEntryNumber
 * @returns {Decoded}
 */
function decodeWords(text, isEntryNumber) {
  const dump = isEntryNumber ? null : parseDump(text, isValidWord);
  if (!dump) return merged(...numbersIn(text).slice(-1).map(validReadings));
  const start = dump.words.findIndex((word) => isValidWord(word) || isReversed(word));
  let words = dump.hasOffset && start > 0 ? dump.words.slice(start) : dump.words;
  const parts = [];
  if (isReversed(words[0])) {
    words = words.map(swapBytes);
    parts.push(reading(`With its bytes reversed, the word is ${hexWord(words[0])}.`));
  }
  const [first] = words;
  if (isEmptyAnswer(headerWord(first))) {
    parts.push(instructionWord(first));
    if (words.length === 1 && !dump.hasOffset) parts.push(generatorWord(first));
  } else {
    parts.push(validReadings(first));
  }
  if (first === reference.magic_number)
    parts.push(...words.slice(1, 2).map(headerWord), ...words.slice(2, 3).map(generatorWord));
  return merged(...parts);
}

/** @param {number} word */
function isValidWord(word) {
  return !isEmptyAnswer(validReadings(word));
}

/** @param {number} word */
function isReversed(word) {
  const swapped = swapBytes(word);
  // Nearly any word count fits a string, so an instruction must also come out shorter.
  const isLikely = swapped < word || !isEmptyAnswer(headerWord(swapped));
  return isLikely && !isValidWord(word) && isValidWord(swapped);
}

/**
 * The readings as a header's word, and as the first word of an instruction that can be so long.
 * @param {number} word
 */
function validReadings(word) {
  const instruction = instructionWord(word);
  return merged(headerWord(word), instruction.found.length > 0 ? instruction : merged());
}

/**
 * The magic number, or a version.
 * @param {number} word
 */
function headerWord(word) {
  if (word === reference.magic_number)
    return reading(`${hexWord(word)} is the magic number, the first word of a module.`);
  const topic = versionTopics.find(({ version }) => version.word === word);
  if (!topic) return merged();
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
  if (!generator) return merged();
  const name = generator.tool === null ? generator.owner : `${generator.owner} ${generator.tool}`;
  return reading(
    `As a header's generator word, ${hexWord(word)} is ${name} (id ${id}), version ${version}.`,
  );
}

/** @param {number} word */
function instructionWord(word) {
  const [count, opcode] = halves(word);
  if (count === 0) return merged();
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
