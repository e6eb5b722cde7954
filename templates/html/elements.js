// Builds elements. Registry text only ever becomes a text node, so none of it is read as markup.

/** A word of more characters may not fit a column on a phone. */
const LONG_WORD = /\S{25}/;

/**
 * Text with a long word, which may wrap after its punctuation. A name that is long even by itself
 * may also wrap between its own words, but only if it does not fit on a line of its own.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
function wrappable(text) {
  /** @param {(Node | string)[]} pieces */
  const withBreaks = (pieces) => pieces.flatMap((piece) => [element("wbr"), piece]).slice(1);
  /** @param {string} name */
  const wrappableName = (name) => {
    const span = element("span.unit");
    span.append(...withBreaks(name.split(/(?<=\w_)|(?<=[a-z\d])(?=[A-Z][A-Za-z])/)));
    return span;
  };
  return text.split(/(\s+)/).flatMap((word) => {
    if (!LONG_WORD.test(word)) return word;
    const names = word.split(/(?<=\w(?:[|./]|::))(?=[a-z])/i);
    return withBreaks(names.map((name) => (LONG_WORD.test(name) ? wrappableName(name) : name)));
  });
}

/**
 * @param {Element} parent
 * @param {Content} content
 */
function append(parent, content) {
  if (Array.isArray(content)) {
    for (const part of content) append(parent, part);
  } else if (typeof content === "string" && LONG_WORD.test(content)) {
    for (const piece of wrappable(content)) parent.append(piece);
  } else if (content !== null) {
    parent.append(content);
  }
}

/**
 * @param {string} selector a tag, then perhaps a dot and a class
 * @param {Content[]} content
 */
function element(selector, ...content) {
  const [tag, className] = selector.split(".");
  const made = document.createElement(tag);
  if (className) made.className = className;
  append(made, content);
  return made;
}

/**
 * @param {string} href
 * @param {Content[]} content
 */
function anchor(href, ...content) {
  const made = element("a", content);
  made.setAttribute("href", href);
  return made;
}

/**
 * A link to the topic, with a badge if the topic is private.
 * @param {Topic} topic
 * @param {Content} label
 */
function link(topic, label = topic.name) {
  const href = "#" + encodeURI(topic.address).replaceAll("#", "%23");
  return [anchor(href, label), privateBadge(topic.private)];
}

/** @param {string} query */
function searchAddress(query) {
  return "?" + new URLSearchParams({ q: query });
}

/** @param {Topic} topic */
function fullName(topic) {
  return [topic.prefix ? [element("span.faint", topic.prefix), element("wbr")] : null, topic.name];
}

/** @param {boolean} isPrivate */
function privateBadge(isPrivate) {
  return isPrivate ? [" ", element("span.badge private", "private")] : null;
}

/** @param {Topic} topic */
function provisionalBadge(topic) {
  return topic.entry?.provisional ? [" ", element("span.badge", "provisional")] : null;
}

/**
 * @param {Content[]} items
 * @returns {Content[]}
 */
function commas(items) {
  return items.map((item, index) => (index > 0 ? [", ", item] : item));
}

/** @param {Topic[]} topics */
function links(topics) {
  return commas(topics.map((topic) => link(topic)));
}

/**
 * @param {number} number
 * @param {string} noun
 */
function counted(number, noun) {
  return `${number} ${number === 1 ? noun : noun.replace(/y$/, "ie") + "s"}`;
}

/**
 * A list of labelled facts, without those whose value is empty.
 * @param {[label: string, value: Content][]} rows
 */
function facts(rows) {
  const stated = rows.filter(([, value]) =>
    Array.isArray(value) ? value.length > 0 : value !== null,
  );
  return element(
    "dl",
    stated.map(([label, value]) => [element("dt", label), element("dd", value)]),
  );
}

/**
 * @param {string[]} headings
 * @param {Content[][]} rows
 */
function dataTable(headings, rows) {
  const head = element(
    "thead",
    element(
      "tr",
      headings.map((heading) => element("th", heading)),
    ),
  );
  const body = rows.map((cells) =>
    element(
      "tr",
      cells.map((cell) => element("td", cell)),
    ),
  );
  return element("table", head, element("tbody", body));
}

/**
 * A section whose heading counts the items. Without items, there is no section.
 * @template T
 * @param {Content} heading
 * @param {T[]} items
 * @param {(items: T[]) => Content} show
 */
function section(heading, items, show) {
  if (items.length === 0) return null;
  return element(
    "section",
    element("h2", heading, " ", element("small", String(items.length))),
    show(items),
  );
}
