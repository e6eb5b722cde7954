"use strict";

const MOST_SHOWN = 100;

const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const count = /** @type {HTMLElement} */ (document.getElementById("count"));
const results = /** @type {HTMLElement} */ (document.getElementById("results"));
const all = /** @type {HTMLElement} */ (document.getElementById("all"));

const index = Array.from(all.querySelectorAll("article"), (article) => ({
  article,
  names: [article.id, ...(article.dataset.names ?? "").split(" ")].map((name) => name.toLowerCase()),
  number: Number(article.dataset.number),
}));

/**
 * Lower is better; `Infinity` is no match.
 * @param {(typeof index)[number]} entry
 * @param {string} query in lower case
 * @returns {number}
 */
function rank(entry, query) {
  if (entry.number === Number(query) || entry.names.includes(query)) return 0;
  if (/^(\d+|0x[\da-f]+)$/.test(query)) return Infinity;
  if (entry.names.some((name) => name.startsWith(query) || name.startsWith("op" + query))) return 1;
  return entry.names.some((name) => name.includes(query)) ? 2 : Infinity;
}

/** Shows copies of the best matches, so that a keystroke never lays out the whole page. */
function update() {
  const query = search.value.trim().toLowerCase();
  const ranked = query ? index.map((entry) => ({ entry, rank: rank(entry, query) })) : [];
  const matches = ranked.filter((match) => match.rank < Infinity).sort((a, b) => a.rank - b.rank);
  const copies = matches.slice(0, MOST_SHOWN).map(({ entry }) => {
    const copy = /** @type {HTMLElement} */ (entry.article.cloneNode(true));
    copy.removeAttribute("id");
    return copy;
  });
  results.replaceChildren(...copies);
  results.hidden = !query;
  all.hidden = Boolean(query);
  const shown = matches.length > MOST_SHOWN ? `first ${MOST_SHOWN} of ` : "";
  count.textContent = query ? `${shown}${matches.length} found` : "";
}

search.addEventListener("input", () => {
  update();
  window.scrollTo(0, 0);
});

// A link leads into the whole page, which a search hides.
document.addEventListener("click", (event) => {
  if (search.value && event.target instanceof Element && event.target.closest("a")) {
    search.value = "";
    update();
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && document.activeElement !== search) {
    event.preventDefault();
    search.focus();
  }
});

search.value = new URLSearchParams(location.search).get("q") ?? search.value;
update();
