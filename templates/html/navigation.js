// Shows the view that the address names, and keeps the reader's place in the browser's history.

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const searchBox = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const resultCount = /** @type {HTMLElement} */ (document.getElementById("count"));
const pageTitle = document.title;

/** @returns {Visit} */
function currentVisit() {
  return history.state ?? {};
}

function currentQuery() {
  return new URLSearchParams(location.search).get("q") ?? "";
}

function currentAddress() {
  const raw = location.hash.slice(1);
  try {
    return decodeURIComponent(raw);
  } catch {
    return raw;
  }
}

/** An address after `#` wins over a query. */
function isSearching() {
  return currentAddress() === "" && currentQuery().trim() !== "";
}

/** @returns {View} */
function currentView() {
  const address = currentAddress();
  const topic = addresses.get(address);
  if (topic) {
    const noun = topic.noun === "list" ? null : [" ", element("small", topic.noun)];
    const heading = [element("span.title", fullName(topic)), badges(topic), noun];
    return { title: topic.prefix + topic.name, heading, content: topic.view() };
  }
  if (address === "" && !isSearching())
    return { title: "", heading: pageTitle, content: frontView() };
  const query = address || currentQuery().trim();
  const found = search(query);
  const heading = address ? `Nothing has the address #${address}` : null;
  return {
    title: `Search: ${query}`,
    heading,
    content: resultsView(query, found),
    count: found.length,
  };
}

function draw() {
  emptyParts.clear();
  const { title, heading, content, count } = currentView();
  const article = element("article", heading === null ? null : element("h1", heading), content);
  if (addresses.has(currentAddress())) article.id = currentAddress();
  article.tabIndex = -1;
  main.replaceChildren(article);
  document.title = title ? `${title} \u2013 ${pageTitle}` : pageTitle;
  resultCount.textContent = count === undefined ? "" : `${count} found`;
  return article;
}

function listParts() {
  return /** @type {HTMLElement[]} */ ([...main.querySelectorAll(".part")]);
}

/** @returns {Place} */
function currentPlace() {
  const focused = document.activeElement;
  const href = main.contains(focused) ? focused?.getAttribute("href") : null;
  return {
    scroll: scrollY,
    heights: listParts().map((part) => part.getBoundingClientRect().height),
    link: focused && href ? { href, top: focused.getBoundingClientRect().top } : null,
  };
}

/**
 * Scrolls to the place, and gives the link that had the focus there.
 * @param {Place | undefined} place
 */
function restore(place) {
  listParts().forEach((part, index) => {
    if (place?.heights[index]) part.style.setProperty("--height", `${place.heights[index]}px`);
  });
  scrollTo(0, place?.scroll ?? 0);
  fillParts();
  if (!place?.link) return undefined;
  const { href, top } = place.link;
  /** @param {Element} candidate */
  const distance = (candidate) => Math.abs(candidate.getBoundingClientRect().top - top);
  const candidates = [...main.querySelectorAll("a")].filter(
    (candidate) => candidate.getAttribute("href") === href,
  );
  return candidates.sort((a, b) => distance(a) - distance(b)).at(0);
}

let rememberTimer = 0;

function rememberPlace() {
  clearTimeout(rememberTimer);
  history.replaceState({ ...currentVisit(), place: currentPlace() }, "");
}

/** Browsers limit how often the history may be written. */
function rememberPlaceSoon() {
  clearTimeout(rememberTimer);
  rememberTimer = setTimeout(rememberPlace, 100);
}

/** After a link, Back, Forward or a reload. */
function arrive() {
  clearTimeout(rememberTimer);
  searchBox.value = currentQuery();
  const article = draw();
  const focus = restore(currentVisit().place) ?? (isSearching() ? searchBox : article);
  focus.focus({ preventScroll: true });
}

/**
 * @param {string} url
 * @param {Visit} visit
 */
function go(url, visit) {
  rememberPlace();
  if (url === location.href) {
    history.replaceState(visit, "");
  } else {
    history.pushState(visit, "", url);
  }
  arrive();
}

/** @param {string} href as in a link: an address, or a query */
function urlOf(href) {
  return location.href.replace(/[?#].*/, "") + (href === "#" ? "" : href);
}

/** A search takes one entry of the history, however many keys it took. */
function followSearchBox() {
  if (!isSearching() && !currentVisit().origin) {
    if (searchBox.value.trim() === "") return;
    rememberPlace();
    history.pushState({ origin: { url: location.href, place: currentPlace() } }, "");
  }
  const { origin } = currentVisit();
  if (searchBox.value.trim() === "") {
    history.replaceState({ origin, place: origin?.place }, "", origin?.url ?? urlOf("#"));
  } else {
    history.replaceState({ origin }, "", urlOf(searchAddress(searchBox.value)));
  }
  draw();
  restore(currentVisit().place);
}

function leaveSearch() {
  const { origin } = currentVisit();
  if (isSearching()) {
    go(origin?.url ?? urlOf("#"), { place: origin?.place });
  } else {
    searchBox.value = "";
    main.querySelector("article")?.focus({ preventScroll: true });
  }
}

function rowLinks() {
  return /** @type {HTMLElement[]} */ ([...main.querySelectorAll(".row a")]);
}

/**
 * Moves the focus through the rows, from the search box on. Elsewhere the arrows scroll.
 * @param {1 | -1} step
 * @returns {boolean} whether it moved
 */
function moveFocus(step) {
  const stops = isSearching() ? [searchBox, ...rowLinks()] : rowLinks();
  const index = stops.findIndex((stop) => stop === document.activeElement);
  const next = index < 0 ? undefined : stops[index + step];
  next?.focus();
  return next !== undefined;
}

/**
 * @param {string} key
 * @returns {boolean} whether the key was ours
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
    (rowLinks()[0] ?? main.querySelector("a"))?.click();
  } else if (key === "Enter" && isTyping) {
    followSearchBox();
  } else if (key === "ArrowDown" || key === "ArrowUp") {
    return moveFocus(key === "ArrowDown" ? 1 : -1);
  } else {
    return false;
  }
  return true;
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (handleKey(event.key)) event.preventDefault();
});

document.addEventListener("click", (event) => {
  const href =
    event.target instanceof Element ? event.target.closest("a")?.getAttribute("href") : null;
  // With a modifier, the browser opens a tab or a window.
  if (!href || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(urlOf(href), {});
});

searchBox.addEventListener("input", followSearchBox);
addEventListener("scroll", rememberPlaceSoon);
addEventListener("popstate", arrive);
history.scrollRestoration = "manual";
arrive();
// The browser compiles code as it first runs it, which no key should have to wait for.
setTimeout(() => search("e").slice(0, LINES_IN_PART).map(topicRow), 100);
