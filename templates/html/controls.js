// Keys, clicks and pasting.

function rowLinks() {
  return /** @type {HTMLElement[]} */ ([...main.querySelectorAll(".row a")]);
}

/**
 * The link of a row. A key can come before the row has been made, so this makes it if need be.
 * @param {number} index
 * @returns {HTMLElement | undefined}
 */
function rowLink(index) {
  while (rowLinks().length <= index && fillNextPart());
  return rowLinks()[index];
}

/**
 * Moves the focus through the rows, from the search box on. Elsewhere the arrows scroll.
 * @param {1 | -1} step
 * @returns {boolean} whether it moved
 */
function moveFocus(step) {
  const index = rowLinks().findIndex((link) => link === document.activeElement);
  if (index < 0 && !(isSearching() && document.activeElement === searchBox)) return false;
  const next = index + step === -1 && isSearching() ? searchBox : rowLink(index + step);
  next?.focus();
  return next !== undefined;
}

/**
 * @param {string} key
 * @returns {boolean} whether the page used the key
 */
function handleKey(key) {
  const isTyping = document.activeElement === searchBox;
  if (key === "/" && !isTyping) {
    rememberPlace();
    searchBox.focus({ preventScroll: true });
    searchBox.select();
  } else if (key === "Escape") {
    leaveSearch();
  } else if (key === "Enter" && isTyping && isSearching()) {
    /** @type {HTMLElement | null} */ (rowLink(0) ?? main.querySelector(".panel a"))?.click();
  } else if (key === "Enter" && isTyping) {
    followSearchBox();
  } else if (key === "ArrowDown" || key === "ArrowUp") {
    return moveFocus(key === "ArrowDown" ? 1 : -1);
  } else {
    return false;
  }
  return true;
}

/**
 * Among results, a key that edits text goes to the end of the box, wherever the focus is.
 * @param {string} key
 */
function resumeTyping(key) {
  const edits = [...key].length === 1 || ["Backspace", "Dead", "Process"].includes(key);
  const isBusy = document.activeElement?.matches("input, summary");
  if (!edits || isBusy || !isSearching()) return;
  searchBox.focus({ preventScroll: true });
  searchBox.setSelectionRange(searchBox.value.length, searchBox.value.length);
}

document.addEventListener("keydown", (event) => {
  // Many keyboards need AltGr for `|`, and Windows reports that as Ctrl and Alt.
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if ((isShortcut && !event.getModifierState("AltGraph")) || event.isComposing) return;
  if (handleKey(event.key)) {
    event.preventDefault();
  } else {
    resumeTyping(event.key);
  }
});

/**
 * A paste is a new query, unless it is one word and the reader has made room for it in the present
 * query: by typing a separator at the end, as in `ImageOperands.`, or by choosing a place inside.
 * @param {string} pasted
 */
function extendsQuery(pasted) {
  if (document.activeElement !== searchBox || /\s/.test(pasted)) return false;
  const { value, selectionStart: start, selectionEnd: end } = searchBox;
  if (start === value.length) return /[\s|.:=(]$/.test(value);
  return start !== 0 || end !== value.length;
}

document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain").trim();
  if (!text || extendsQuery(text)) return;
  event.preventDefault();
  // The box holds one line, in which a comment would swallow all the lines after it.
  searchBox.value = (text.includes("\n") ? withoutComments(text) : text).replace(/\s+/g, " ");
  searchBox.focus({ preventScroll: true });
  followSearchBox();
});

document.addEventListener("click", (event) => {
  const href =
    event.target instanceof Element ? event.target.closest("a")?.getAttribute("href") : null;
  // With a modifier, the browser opens a tab or a window.
  if (!href || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (/^[#?]/.test(href)) {
    event.preventDefault();
    go(urlOf(href), {});
  } else {
    rememberPlace();
  }
});

searchBox.addEventListener("input", followSearchBox);
addEventListener("scroll", rememberPlaceSoon);
addEventListener("popstate", showHistoryEntry);
history.scrollRestoration = "manual";
showHistoryEntry();
// The browser compiles code as it first runs it. A dummy search spares the first key that wait.
setTimeout(() => findAll("e").found.slice(0, LINES_IN_PART).map(topicRow), 100);
