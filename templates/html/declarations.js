// Shows what a module must declare, and the links to specifications. src/query works both out.

/**
 * @param {number[]} indexes
 * @returns {[string, Content]}
 */
function specificationFact(indexes) {
  const anchors = indexes.map((index) => {
    const { title, url } = reference.links[index];
    const made = anchor(url, title);
    made.className = "outside";
    made.setAttribute("rel", "noreferrer");
    return made;
  });
  return ["Specification", commas(anchors)];
}

/**
 * @param {number} index
 * @param {Entry} [entry] the entry to declare, unless it is a set or an extension
 */
function declarationView(index, entry) {
  const { ways, remark } = reference.declarations[index];
  /** @param {Way} way */
  const isImplied = (way) =>
    entriesByPath.get(`Capability.${way.capability}`)?.entry.relations?.implied_by.length;
  const mayImply = !entry?.relations && ways.some(isImplied);
  const notes = [
    ways.length > 1 ? `Any one of these ${ways.length} ways will do.` : null,
    mayImply ? "A capability also counts as declared if a declared one implies it." : null,
    remark,
  ].filter(Boolean);
  return element(
    "section.declaration",
    element("h2", "To declare"),
    notes.length > 0 ? element("p.faint", notes.join(" ")) : null,
    element("div.ways", ways.map(wayView)),
  );
}

/**
 * A line of assembly, with a link on the capability or the extension that it declares.
 * @param {string} line
 */
function declarationLine(line) {
  const [opname, operand, ...comment] = line.split(" ");
  const topic =
    entriesByPath.get(`Capability.${operand}`) ?? extensionsByName.get(operand.slice(1, -1));
  if (!topic) return element("span.line", line);
  const [name, badge] = link(topic, operand);
  const reason = comment.length > 0 ? [" ", element("span.unit faint", comment.join(" "))] : null;
  return element("span.line", opname, " ", name, reason, badge);
}

/** @param {Way} way */
function wayView(way) {
  const lines = way.lines.map(declarationLine);
  const body = lines.length > 0 ? element("pre", lines) : element("div", "Nothing");
  return element("div.way", element("p", way.versions), body);
}
