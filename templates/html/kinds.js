// The view of an operand kind.

/**
 * @param {KindTopic} topic
 * @returns {Content}
 */
function kindView({ table, grammar }) {
  const members = entriesAt(table.entries.map((entry) => entry.path));
  /** @param {string | null} path */
  const kind = (path) => (path === null ? null : linkIfKnown(kindsByPath, path));
  const unusedNote = "No operand in the grammar has this kind. Its values may be passed by id.";
  return [
    facts([
      ["Category", table.category],
      ["Set", grammar.set ? link(known(setTopics, grammar)) : null],
      ["Made of", commas(table.bases.map(kind))],
      ["Passed as", kind(table.id_kind)],
      ["Id of a", kind(table.value_kind)],
      specificationFact(table.links),
    ]),
    section("Enumerants", members, () => rows(members, (member) => entryRow(member))),
    inCode(table.spellings),
    section("Operand of", entriesAt(table.users), (users) => rows(users, topicRow)),
    members.length > 0 && table.users.length === 0 ? element("p.faint", unusedNote) : null,
  ];
}
