// Shows the view that the address names, and keeps the reader's place in the browser's history.

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const searchBox = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const resultCount = /** @type {HTMLElement} */ (document.getElementById("count"));
const pageTitle = document.title;

/**
 * Set from the moment that a search is deleted until the browser is back where it began. Meanwhile
 * the history must not be written, so the page shows `url` and leaves the rest to `resume`.
 * @type {PendingBack | null}
 */
let pendingBack = null;

function currentUrl() {
  return new URL(pendingBack?.url ?? location.href);
}

/** @returns {Visit} */
function currentVisit() {
  return history.state ?? {};
}

function currentQuery() {
  return currentUrl().searchParams.get("q") ?? "";
}

function currentAddress() {
  const raw = currentUrl().hash.slice(1);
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
    const noun = ["list", "version"].includes(topic.noun)
      ? null
      : [" ", element("small", topic.noun)];
    const heading = [
      element("span.title", fullName(topic)),
      privateBadge(topic.private),
      provisionalBadge(topic),
      noun,
    ];
    return { title: topic.prefix + topic.name, heading, content: topic.view() };
  }
  if (address === "" && !isSearching())
    return { title: "", heading: pageTitle, content: frontView() };
  const query = address || currentQuery().trim();
  const { content, count } = resultsView(query);
  const heading = address ? `Nothing has the address #${address}` : null;
  return { title: `Search: ${query}`, heading, content, count };
}

function draw() {
  emptyParts.clear();
  const { title, heading, content, count } = currentView();
  const article = element("article", heading === null ? null : element("h1", heading), content);
  // Firefox would take the focus from the box to an element that the address names.
  if (addresses.has(currentAddress()) && !pendingBack) article.id = currentAddress();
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
  if (pendingBack) return;
  history.replaceState({ ...currentVisit(), place: currentPlace() }, "");
}

/** Browsers limit how often the history may be written. */
function rememberPlaceSoon() {
  clearTimeout(rememberTimer);
  rememberTimer = setTimeout(rememberPlace, 100);
}

/** @param {Place | undefined} place */
function show(place) {
  searchBox.value = currentQuery();
  const article = draw();
  const focus = restore(place) ?? (isSearching() ? searchBox : article);
  focus.focus({ preventScroll: true });
}

/** After Back, Forward or a reload. */
function showHistoryEntry() {
  clearTimeout(rememberTimer);
  if (!pendingBack) return show(currentVisit().place);
  const { resume } = pendingBack;
  pendingBack = null;
  draw();
  restore(currentVisit().place);
  resume();
}

/**
 * @param {string} url
 * @param {Visit} visit
 */
function go(url, visit) {
  rememberPlace();
  if (pendingBack) {
    pendingBack = { ...pendingBack, url, resume: () => go(url, visit) };
  } else if (url === location.href) {
    history.replaceState(visit, "");
  } else {
    history.pushState(visit, "", url);
  }
  show(visit.place);
}

/** @param {string} href as in a link: an address, or a query */
function urlOf(href) {
  return location.href.replace(/[?#].*/, "") + (href === "#" ? "" : href);
}

/** A search takes one entry of the history, however many keys it took, and none once it is deleted. */
function followSearchBox() {
  const isEmpty = searchBox.value.trim() === "";
  if (isEmpty && !isSearching()) return;
  const origin = pendingBack?.origin ?? currentVisit().origin;
  const url = urlOf(isEmpty ? "#" : searchAddress(searchBox.value));
  if (origin && (isEmpty || pendingBack)) {
    if (!pendingBack) history.back();
    pendingBack = { origin, url: isEmpty ? origin.url : url, resume: followSearchBox };
  } else if (isSearching()) {
    history.replaceState({ origin }, "", url);
  } else {
    rememberPlace();
    history.pushState({ origin: { url: location.href, place: currentPlace() } }, "", url);
  }
  draw();
  restore(isEmpty ? origin?.place : undefined);
}

function leaveSearch() {
  const origin = pendingBack?.origin ?? currentVisit().origin;
  if (isSearching()) {
    go(origin?.url ?? urlOf("#"), { place: origin?.place });
  } else {
    searchBox.value = "";
    main.querySelector("article")?.focus({ preventScroll: true });
  }
}
