// Times keys and clicks on the reference page, from the input event to the next paint, as the
// browser's Event Timing reports them. It rounds to 8 ms, and reports nothing below 16 ms.

const { pathToFileURL } = require("node:url");
const { launch } = require("../tests/suite/toolchains/browser/browsers.cjs");

/** @typedef {import("playwright-core").Page} Page */

const ROUNDS = 5;
const LEAST_REPORTED = 16;

/** @type {(text: string) => (page: Page) => Promise<void>} */
const typing = (text) => (page) => page.keyboard.type("/" + text, { delay: 120 });

/** @type {(selector: string) => (page: Page) => Promise<void>} */
const clicking = (selector) => (page) => page.locator(selector).first().click();

/** @type {[name: string, start: string, act: (page: Page) => Promise<void>][]} */
const ACTIONS = [
  ["type `e`, which most entries have", "", typing("e")],
  ["type `image read`", "#set:core", typing("image read")],
  ["type `5345`", "", typing("5345")],
  ["type `0x0004003b`", "", typing("0x0004003b")],
  ["type `ImageOperands 0xa`", "", typing("ImageOperands 0xa")],
  ["type `Lod|ConstOffset`", "", typing("Lod|ConstOffset")],
  ["type `1.0`, the largest version", "", typing("1.0")],
  ["type `%5 = OpLoad %4 Aligned`", "", typing("%5 = OpLoad %4 Aligned")],
  [
    "delete a search's last letter",
    "#set:core",
    (page) => typing("e")(page).then(() => page.keyboard.press("Backspace")),
  ],
  ["follow a result", "?q=e", clicking("main a[href^='#Op']")],
  ["Escape from a search", "?q=e", (page) => page.keyboard.press("Escape")],
  ["arrow to a result", "?q=e", (page) => page.locator("#search").press("ArrowDown")],
  ["open all instructions", "", clicking("a[href='#set:core']")],
  ["open Capability.Shader", "?q=shader", clicking("main a[href='#Capability.Shader']")],
  ["open BuiltIn.Layer", "?q=layer", clicking("main a[href='#BuiltIn.Layer']")],
  ["open Scope", "?q=scope", clicking("main a[href='#Scope']")],
  ["open the users of IdRef", "#OpIAdd", clicking("main a[href='#IdRef']")],
  ["open the reserved numbers", "", clicking("a[href='#list:reservations']")],
  ["open a large vendor", "?q=khronos", clicking("main a[href='#vendor:Khronos']")],
];

/**
 * The slowest event of the action, on a page just loaded.
 * @param {Page} page
 * @param {string} url
 * @param {(page: Page) => Promise<void>} act
 */
async function slowestEvent(page, url, act) {
  await page.goto("about:blank");
  await page.goto(url);
  await page.waitForTimeout(700);
  const durations = await page.evaluateHandle((durationThreshold) => {
    const seen = [durationThreshold];
    const observer = new PerformanceObserver((list) =>
      seen.push(...list.getEntries().map((event) => event.duration)),
    );
    observer.observe(/** @type {PerformanceObserverInit} */ ({ type: "event", durationThreshold }));
    return seen;
  }, LEAST_REPORTED);
  await act(page);
  await page.waitForTimeout(500);
  return Math.max(...(await durations.jsonValue()));
}

/** @param {number[]} times */
function columns(times) {
  times.sort((a, b) => a - b);
  const figures = [times[times.length >> 1], times[times.length - 1]];
  return figures.map((time) => time.toFixed(0).padStart(8)).join("");
}

/**
 * The pages take turns, so that a change in the machine's load falls on all of them.
 * @param {string} name
 * @param {string[]} urls
 * @param {(url: string) => Promise<number>} measure
 */
async function report(name, urls, measure) {
  const times = urls.map(() => /** @type {number[]} */ ([]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, url] of urls.entries()) times[index].push(await measure(url));
  }
  console.log(name.padEnd(36) + times.map(columns).join(""));
}

async function main() {
  const urls = process.argv.slice(2).map((path) => pathToFileURL(path).href);
  const browser = await launch();
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  console.log(`ms, of ${ROUNDS} rounds`.padEnd(36) + "  median   worst".repeat(urls.length));
  await report("load", urls, async (url) => {
    await page.goto("about:blank");
    await page.goto(url + "#OpImageRead");
    return page.evaluate(() => performance.getEntriesByType("navigation")[0].duration);
  });
  for (const [name, start, act] of ACTIONS)
    await report(name, urls, (url) => slowestEvent(page, url + start, act));
  await browser.close();
}

main();
