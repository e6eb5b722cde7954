// Who has reserved which numbers, and which of those are in use.

const entriesBySpace = groupBy(entryTopics, ({ entry, table }) =>
  table.space === null || entry.slot === null ? [] : [table.space],
);
const spacesByName = new Map(reference.spaces.map((space) => [space.name, space]));

/** @param {Space} space */
function spaceHeading(space) {
  return space.bits ? `Blocks of ${space.name} bits` : `Blocks of ${space.name}s`;
}

/**
 * @param {Block} block
 * @param {number | null} slot
 */
function blockContains(block, slot) {
  return slot !== null && block.start <= slot && slot <= block.end;
}

/**
 * @param {Space} space
 * @param {Block} block
 */
function entriesIn(space, block) {
  return (entriesBySpace.get(space.name) ?? []).filter(({ entry }) =>
    blockContains(block, entry.slot),
  );
}

/**
 * @param {Space} space
 * @param {Block} block
 */
function usageOf(space, block) {
  const slots = new Set(entriesIn(space, block).map(({ entry }) => Number(entry.slot)));
  /** @type {Run[]} */
  const used = [];
  /** @type {Run[]} */
  const free = [];
  let next = block.start;
  for (const slot of [...slots].sort((a, b) => a - b)) {
    if (slot > next) free.push([next, slot - 1]);
    if (slot > next || used.length === 0) used.push([slot, slot]);
    used[used.length - 1][1] = slot;
    next = slot + 1;
  }
  if (next <= block.end) free.push([next, block.end]);
  return { used, free };
}

/** @param {Run} run */
function runText([start, end]) {
  return start === end ? String(start) : `${start}..${end}`;
}

/** @param {Block | GeneratorId} reservation */
function ownerOf(reservation) {
  if (reservation.owner === null)
    return "free" in reservation && reservation.free ? "not reserved" : "padding";
  return link({ ...known(vendorTopics, vendorKey(reservation)), private: reservation.private });
}

/** @param {EntryTopic} topic */
function reservationOf({ entry, table }) {
  const space = spacesByName.get(table.space ?? "");
  const block = space?.blocks.find((candidate) => blockContains(candidate, entry.slot));
  if (!space || !block) return null;
  return [
    ownerOf(block),
    element("span.faint", ` (${space.bits ? "bits " : ""}${runText([block.start, block.end])})`),
  ];
}

/**
 * The used numbers as a picture. The text beside it says the same.
 * @param {Block} block
 * @param {Run[]} used
 */
function bar(block, used) {
  /** @param {number} count */
  const share = (count) => `${(100 * count) / (block.end - block.start + 1)}%`;
  const marks = used.map(([start, end]) => {
    const mark = element("i");
    mark.style.left = share(start - block.start);
    mark.style.width = share(end - start + 1);
    return mark;
  });
  const made = element(block.owner === null ? "span.bar" : "span.bar reserved", marks);
  made.setAttribute("aria-hidden", "true");
  return made;
}

/**
 * @param {Space} space
 * @param {Block} block
 */
function blockRow(space, block) {
  const { used, free } = usageOf(space, block);
  /**
   * @param {string} word
   * @param {Run[]} runs
   */
  const line = (word, runs) => {
    const size = runs.reduce((sum, [start, end]) => sum + end - start + 1, 0);
    return element(
      "div",
      element("b", `${size} ${word}`),
      size > 0 ? ": " + runs.map(runText).join(", ") : null,
    );
  };
  const made = element(
    "div.block",
    element("code", runText([block.start, block.end])),
    element("span", ownerOf(block)),
    bar(block, used),
    element("div.runs", line("used", used), line("free", free)),
  );
  made.setAttribute("role", "listitem");
  return made;
}

/** @param {(block: Block) => boolean} isWanted */
function blockSections(isWanted) {
  return reference.spaces.map((space) =>
    section(spaceHeading(space), space.blocks.filter(isWanted), (blocks) =>
      rows(blocks, (block) => blockRow(space, block), 3),
    ),
  );
}

/** @param {(generator: GeneratorId) => boolean} isWanted */
function generatorSection(isWanted) {
  return section("Generator ids", reference.generators.filter(isWanted), (generators) =>
    dataTable(
      ["Id", "Vendor", "Tool"],
      generators.map((generator) => [String(generator.id), ownerOf(generator), generator.tool]),
    ),
  );
}

/** @returns {Content} */
function reservationsView() {
  if (reference.spaces.length + reference.generators.length === 0)
    return element("p", "This registry reserves no numbers.");
  return [
    element(
      "p.faint",
      "All value kinds of core share the enumerant blocks, so a number is used if any kind has it.",
    ),
    blockSections(() => true),
    generatorSection(() => true),
  ];
}

/**
 * @param {string} key
 * @returns {(reservation: Block | GeneratorId) => boolean}
 */
function isReservedBy(key) {
  return (reservation) => reservation.owner !== null && vendorKey(reservation) === key;
}

/**
 * @param {string} key
 * @returns {Content}
 */
function vendorView(key) {
  const isOwn = isReservedBy(key);
  const reserved = new Set(
    reference.spaces.flatMap((space) =>
      space.blocks.filter(isOwn).flatMap((block) => entriesIn(space, block)),
    ),
  );
  const members = entryTopics.filter((topic) => reserved.has(topic));
  return [
    blockSections(isOwn),
    generatorSection(isOwn),
    section("Entries in these blocks", members, groupedRows),
  ];
}

/**
 * @param {Space} space
 * @param {number} slot
 * @param {boolean} isOwnedOnly
 * @returns {[string, Content][]}
 */
function ownerFact(space, slot, isOwnedOnly) {
  const block = space.blocks.find((candidate) => blockContains(candidate, slot));
  if (!block || (isOwnedOnly && block.free)) return [];
  const isUsed = entriesIn(space, block).some(({ entry }) => entry.slot === slot);
  const state = element(
    "span.faint",
    ` (${runText([block.start, block.end])}), `,
    isUsed ? "in use" : "unused",
  );
  return [[`${space.name} ${space.bits ? "bit " : ""}${slot}`, [ownerOf(block), state]]];
}

/**
 * Who has reserved the number, if the words are one number and perhaps the name of its space.
 * @param {string[]} words folded
 * @param {boolean} isDecoded the number has a meaning, beside which "not reserved" would mislead
 */
function ownersView(words, isDecoded) {
  const numbers = words.map(numberIn).filter((number) => !Number.isNaN(number));
  if (numbers.length !== 1) return null;
  const [number] = numbers;
  const others = words.filter((word) => Number.isNaN(numberIn(word)));
  /** @param {string} label */
  const isMeant = (label) => others.every((word) => folded(label).includes(word));

  const owners = reference.spaces.flatMap((space) => {
    const kinds = new Set((entriesBySpace.get(space.name) ?? []).map(({ table }) => table.kind));
    if (!isMeant([space.name, space.bits ? "bit" : "", ...kinds].join(" "))) return [];
    // For a mask, a number is the value of a bit, unless it is called a bit.
    const slot = space.bits && !others.includes("bit") ? Math.log2(number) : number;
    return Number.isInteger(slot) ? ownerFact(space, slot, isDecoded) : [];
  });
  const generator = reference.generators.find(({ id }) => id === number);
  if (generator && isMeant("generator id")) {
    owners.push([
      `generator id ${number}`,
      [ownerOf(generator), generator.tool === null ? null : ", " + generator.tool],
    ]);
  }
  return owners.length > 0
    ? element("section.panel", element("h2", "Reserved by"), facts(owners))
    : null;
}
