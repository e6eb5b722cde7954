// Lists of any length. They are made in parts, so that no key or click waits for rows out of sight.

// The first parts are small, as they are filled at once. The others are large, so that there are few.
const LINES_IN_PART = 15;
const LINES_IN_LATER_PART = 60;

/**
 * The parts of the current view that are still empty, and what makes their rows.
 * @type {Map<HTMLElement, () => Content>}
 */
const emptyParts = new Map();

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Content} makeRow
 * @param {number} lines about how many lines of text a row takes
 */
function rows(items, makeRow, lines = 1) {
  const list = element("div.rows");
  list.setAttribute("role", "list");
  for (let start = 0; start < items.length;) {
    const partLines = start * lines < LINES_IN_LATER_PART ? LINES_IN_PART : LINES_IN_LATER_PART;
    const members = items.slice(start, start + Math.ceil(partLines / lines));
    start += members.length;
    const part = element("div.part");
    part.style.setProperty("--lines", String(members.length * lines));
    emptyParts.set(part, () => members.map(makeRow));
    list.append(part);
  }
  return list;
}

/** @param {HTMLElement} part */
function fill(part) {
  append(part, known(emptyParts, part)());
  emptyParts.delete(part);
}

/** @returns {boolean} whether a part was still empty */
function fillNextPart() {
  const [part] = emptyParts.keys();
  if (part) fill(part);
  return part !== undefined;
}

let fillTimer = 0;

/** Fills the parts in sight now, and the others between the reader's keys, for Tab and Find to reach. */
function fillParts() {
  const inSight = [...emptyParts.keys()].filter((part) => {
    const { top, bottom } = part.getBoundingClientRect();
    return bottom >= 0 && top <= innerHeight;
  });
  inSight.forEach(fill);
  clearTimeout(fillTimer);
  const fillMore = () => {
    [...emptyParts.keys()].slice(0, 2).forEach(fill);
    if (emptyParts.size > 0) fillTimer = setTimeout(fillMore);
  };
  fillTimer = setTimeout(fillMore, 150);
}

/**
 * @param {Topic} topic
 * @param {Content} label
 * @param {string} number
 * @param {string} note
 * @param {string} detail left out on a narrow screen
 */
function row(topic, label, number, note, detail) {
  const last = topic.entry && hasEnded(topic.entry) ? `until ${topic.entry.last_version}` : "";
  const made = element(
    "div.row",
    element("span.name", link(topic, label), provisionalBadge(topic)),
    element("span.number", number),
    element("span.note", [last, note].filter(Boolean).join("; ")),
    element("span.detail", detail),
  );
  made.setAttribute("role", "listitem");
  return made;
}

/** @param {string} path */
function lastName(path) {
  return path.replace(/^.*[./]/, "");
}

/**
 * What it takes to use the entry, in a few words.
 * @param {Entry} entry
 */
function requirementSummary(entry) {
  const { state, ways } = reference.declarations[entry.declaration];
  if (state === "reserved") return "reserved";
  const isLater = isReleased(entry) && entry.version !== "1.0";
  const version = isLater ? [`SPIR-V ${entry.version}`] : [];
  const capabilities = entry.relations ? [] : entry.capabilities.map(lastName);
  // The grammar may name an extension that the entry can always do without.
  const extensions = entry.extensions.filter((name) =>
    ways.some((way) => way.extensions.includes(name)),
  );
  const isEarlier = ways.some((way) => way.version !== entry.version && way.extensions.length > 0);
  const sources =
    capabilities.length === 0 ? extensions : isLater && isEarlier ? ["an extension"] : [];
  return [[...version, ...sources].join(" or "), capabilities.join(" or ")]
    .filter(Boolean)
    .join("; ");
}

/** @param {Entry} entry */
function isReleased({ version }) {
  return version !== null && version !== "None";
}

/** @param {Entry} entry */
function hasEnded({ last_version: last }) {
  return last !== null && last !== "None";
}

/** @param {Entry} entry */
function signature(entry) {
  if (entry.relations && entry.capabilities.length > 0)
    return "implies " + entry.capabilities.map(lastName).join(", ");
  return entry.operands
    .map((operand) => (operand.name ?? lastName(operand.kind)) + operand.quantifier)
    .join(", ");
}

/**
 * A row under a heading that gives its set and kind.
 * @param {EntryTopic} topic
 * @param {string} note
 */
function entryRow(topic, note = requirementSummary(topic.entry)) {
  return row(topic, topic.name, topic.entry.literal, note, signature(topic.entry));
}

/**
 * A row among topics of any sort.
 * @param {Topic} topic
 */
function topicRow(topic) {
  const { entry } = topic;
  if (!entry) return row(topic, fullName(topic), "", topic.noun, "");
  const aliases = entry.names.slice(1).map((alias) => alias.name);
  const notes = [aliases.length > 0 ? "also " + aliases.join(", ") : "", requirementSummary(entry)];
  return row(
    topic,
    fullName(topic),
    entry.literal,
    notes.filter(Boolean).join("; "),
    signature(entry),
  );
}

/**
 * Entries under a heading for each set and kind: capabilities, then instructions, then the rest.
 * @param {EntryTopic[]} members
 * @param {(topic: EntryTopic) => string} note
 */
function groupedRows(members, note = (topic) => requirementSummary(topic.entry)) {
  const groups = [...groupBy(members, (topic) => [topic.table]).values()];
  groups.sort(
    (a, b) => Number(b[0].entry.relations !== null) - Number(a[0].entry.relations !== null),
  );
  return groups.map((group) => {
    const { grammar, table } = group[0];
    const heading = [
      table.kind ? link(known(kindsByPath, grammar.scope + table.kind)) : "Instructions",
      grammar.set ? [" of ", link(known(setTopics, grammar))] : null,
    ];
    const title = element("h3", heading, " ", element("small", String(group.length)));
    return element(
      "section",
      title,
      rows(group, (topic) => entryRow(topic, note(topic))),
    );
  });
}
