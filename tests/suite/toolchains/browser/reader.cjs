// Drives the reference page in Chromium, from file://. browser.rs makes the working folder, with a
// registry that has an overlay and hostile text, and its page.

const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { PATIENCE, launch } = require("./browsers.cjs");

/** @typedef {import("playwright-core").Page} Page */

const PAGE = pathToFileURL("generated/html/index.html").href;
const WIDE = { width: 1400, height: 900 };
const PHONE = { width: 360, height: 740 };

/** @type {import("playwright-core").Browser} */
let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

/**
 * A test that starts at the address, and fails on any script error, dialog or request.
 * @param {string} name
 * @param {string} address
 * @param {(page: Page) => Promise<void>} steps
 * @param {import("playwright-core").BrowserContextOptions} options
 */
function visit(name, address, steps, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: WIDE, ...options });
    context.setDefaultTimeout(PATIENCE);
    const page = await context.newPage();
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("request", (request) => request.url().startsWith(PAGE) || faults.push(request.url()));
    await page.goto(PAGE + address);
    await steps(page);
    await context.close();
    assert.deepEqual(faults, []);
  });
}

/** @type {(page: Page) => Promise<unknown>} */
const wholeLists = (page) => page.waitForFunction(() => !document.querySelector(".part:empty"));

/**
 * As if pasted into the address bar.
 * @param {Page} page
 * @param {string} address
 */
async function open(page, address) {
  await page.goto(PAGE + address);
  await wholeLists(page);
}

/**
 * The text that a reader finds in the first such element. A bare `innerText` leaves out each part
 * of a list that is out of sight, or that no frame has drawn yet.
 * @param {Page} page
 * @param {string} selector
 */
async function shownText(page, selector) {
  await wholeLists(page);
  return page
    .locator(selector)
    .first()
    .evaluate((element) => {
      const style = document.head.appendChild(document.createElement("style"));
      style.textContent = ".part { content-visibility: visible }";
      // eslint-disable-next-line no-restricted-properties
      const text = /** @type {HTMLElement} */ (element).innerText;
      style.remove();
      return text;
    });
}

/** @type {(page: Page) => Promise<string>} */
const title = (page) => shownText(page, "h1 .title");

/** @type {(page: Page) => string} */
const address = (page) => page.url().slice(PAGE.length);

/** @type {(page: Page, label: string) => Promise<string | null>} */
const fact = (page, label) => page.locator(`dt:text-is("${label}") + dd`).textContent();

/** @type {(page: Page, heading: string) => Promise<string[]>} */
const linksUnder = async (page, heading) => {
  await wholeLists(page);
  return page
    .locator(`section:has(> h2:text-matches("^${heading}"))`)
    .locator("dd a, .row a")
    .allTextContents();
};

/**
 * @param {Page} page
 * @param {string} query
 */
async function find(page, query) {
  await page.fill("#search", query);
  await wholeLists(page);
  return page.locator("#results .row a").allTextContents();
}

/**
 * Pastes through the browser's clipboard, with the keys that a reader would press.
 * @param {Page} page
 * @param {string} text
 */
async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("Control+V");
  await wholeLists(page);
  return page.locator("#results .row a").allTextContents();
}

/**
 * What a command says of the page's registry.
 * @param {string[]} words
 */
function answerOf(...words) {
  const all = [...words, "--overlay", "private", "--format", "json"];
  const { stdout } = spawnSync(String(process.env.SPVREG), all, {
    encoding: "utf8",
    maxBuffer: 1e9,
  });
  return JSON.parse(stdout);
}

module.exports = {
  PHONE,
  address,
  answerOf,
  fact,
  find,
  linksUnder,
  open,
  paste,
  shownText,
  title,
  visit,
  wholeLists,
};
