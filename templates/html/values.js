// A value of a kind, and a mask by number or by names. src/query/show/values.rs does the same.

/** @param {string} text */
function compacted(text) {
  return folded(text).replaceAll(" ", "");
}

const enumKinds = kindTopics
  .filter(({ table }) => table.category.endsWith("Enum"))
  .map((topic) => ({ topic, name: compacted(topic.name) }));

/**
 * Tries the text as it is, and then rewritten to the form that `decodeTerms` reads.
 * @param {string} text
 */
function decodeValues(text) {
  const words = text.split(/[\s,+|]+/).filter((word) => word !== "" && !word.startsWith("%"));
  // `0xa ImageOperands`
  const forms = [text, text.replace(/^(\S+)\s([^]*)/, "$2 $1")];
  // A number among names may be a parameter and no bit, as in `Aligned 4`.
  if (words.length > 0 && words.every((word) => numbersIn(word).length === 0)) {
    // `Lod ConstOffset`, and `ImageOperands Lod ConstOffset`
    forms.push(words.join("|"), `${words[0]} ${words.slice(1).join("|")}`);
  }
  return (
    [...new Set(forms)].map(decodeTerms).find((decoded) => !isEmptyAnswer(decoded)) ?? merged()
  );
}

/**
 * As in `ImageOperands.0xa`, `Lod|ConstOffset` and `StorageClass 7`.
 * @param {string} text
 */
function decodeTerms(text) {
  const pieces = text.split("|");
  const whole = compacted(text);
  // A value without any `|` is read only if the text names its kind.
  const kinds = enumKinds.filter(({ name }) => pieces.length > 1 || whole.includes(name));
  const parts = kinds.map(({ topic, name }) => {
    const isMask = topic.table.category === "BitEnum";
    if (!isMask && pieces.length > 1) return merged();
    /** @type {Term[]} */
    const terms = [];
    for (const piece of pieces) {
      const term = termOf(topic.table, name, piece);
      if (!term) return merged();
      terms.push(term);
    }
    const [{ value, isNumber, namesKind }] = terms;
    if (terms.length === 1 && !(isNumber && isMask)) {
      const entries = topic.table.entries.filter((entry) => namesKind && entry.number === value);
      return { readings: [], found: entriesAt(entries.map((entry) => entry.path)) };
    }
    if (!terms.some((term) => term.namesKind || !term.isNumber)) return merged();
    return maskReading(
      topic,
      terms.reduce((mask, term) => (mask | term.value) >>> 0, 0),
    );
  });
  return merged(...parts);
}

/**
 * What follows the kind's name, as it is written in a grammar, in C, in C++ or in Rust.
 * @param {string} kind compacted
 * @param {string} text compacted
 */
function afterKind(kind, text) {
  const at = text.indexOf(kind);
  const isNamed = at >= 0 && ["", "spv", "spirv", "id"].includes(text.slice(0, at));
  return isNamed ? text.slice(at + kind.length) : null;
}

/**
 * @param {Table} table
 * @param {string} kind its name, compacted
 * @param {string} piece
 * @returns {Term | null}
 */
function termOf(table, kind, piece) {
  const text = piece.trim().replace(/\)+$/, "");
  const last = text.split(/[ .:=(]/).at(-1) ?? "";
  const value = numbersIn(last).at(-1);
  if (value !== undefined) {
    const start = compacted(text.slice(0, -last.length));
    const namesKind = ["", "mask"].some((rest) => rest === afterKind(kind, start));
    if (namesKind || start === "") return { value, isNumber: true, namesKind };
  }
  const after = afterKind(kind, compacted(text));
  const rest = after ?? compacted(text);
  for (const name of new Set([rest, rest.replace(/^mask/, ""), rest.replace(/mask$/, "")])) {
    const entry = table.entries.find(({ names }) =>
      names.some((own) => compacted(own.name) === name),
    );
    if (entry) return { value: entry.number, isNumber: false, namesKind: after !== null };
  }
  return null;
}

/**
 * The enumerants that make up the value, lowest first, and the bits that are left over. One that
 * has several bits wins over its parts.
 * @param {Table} table
 * @param {number} value
 */
function bitsOf(table, value) {
  const paths = [];
  let left = value;
  for (const { number, path } of [...table.entries].reverse()) {
    if ((number & left) >>> 0 === number && (number !== 0 || value === 0)) {
      left -= number;
      paths.unshift(path);
    }
  }
  return { bits: entriesAt(paths), left };
}

/**
 * @param {KindTopic} kind
 * @param {number} value
 */
function maskReading(kind, value) {
  /** @param {number} number */
  const spelt = (number) => "0x" + number.toString(16).padStart(4, "0");
  const { bits, left } = bitsOf(kind.table, value);
  const names = bits.map((bit) => bit.name).join("|");
  const unknown = left === 0 ? "" : ` and the unknown ${spelt(left)}, which may have operands too`;
  const none = left === 0 ? "has no bit" : "has only unknown bits";
  const text = `${kind.prefix}${kind.name} ${spelt(value)} ${names ? `is ${names}${unknown}` : none}.`;
  const operands = bits.flatMap((bit) => bit.entry.operands.map((operand) => ({ bit, operand })));
  const cells = operands.map(({ bit, operand }, index) => [
    String(index + 1),
    [operandKind(operand), operand.name === null ? null : " " + operand.name],
    element("code", link(bit)),
  ]);
  return reading(
    text,
    bits,
    cells.length > 0 ? dataTable(["#", "Followed by", "For"], cells) : null,
  );
}
