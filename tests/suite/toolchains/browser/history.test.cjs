// History and typing on the reference page, in the browser that SPVREG_BROWSER names.

const assert = require("node:assert/strict");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { isDeepStrictEqual } = require("node:util");
const { PATIENCE, launchWithPuppeteer } = require("./browsers.cjs");

/** @typedef {import("puppeteer-core").Page} Page */

const PAGE = pathToFileURL("generated/html/index.html").href;

/** @type {import("puppeteer-core").Browser} */
let browser;
before(async () => {
  browser = await launchWithPuppeteer(String(process.env.SPVREG_BROWSER));
});
after(() => browser.close());

/**
 * A test that starts at the address, and fails on any script error.
 * @param {string} name
 * @param {string} address
 * @param {(page: Page) => Promise<void>} steps
 */
function visit(name, address, steps, viewport = { width: 1400, height: 900 }) {
  test(name, async () => {
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE);
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    await page.setViewport(viewport);
    await page.goto(PAGE + address);
    await steps(page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

/** @param {Page} page */
function look(page) {
  return page.evaluate(() => {
    const box = /** @type {HTMLInputElement} */ (document.getElementById("search"));
    const focused = document.activeElement;
    const isOnLink = focused?.matches("main a") ?? false;
    return {
      address: location.search + location.hash,
      title: document.querySelector("h1 .title")?.textContent ?? null,
      typed: box.value,
      focus: focused === box ? "box" : isOnLink ? focused?.textContent : null,
      top: isOnLink ? Math.round(focused?.getBoundingClientRect().top ?? 0) : null,
      scroll: Math.round(scrollY),
      isWhole: !document.querySelector(".part:empty"),
      isNoted: Math.round(history.state?.place?.scroll ?? 0) === Math.round(scrollY),
    };
  });
}

/** @typedef {Awaited<ReturnType<typeof look>>} Sight */

/**
 * Waits until the page's lists are whole, and it shows all this.
 * @param {Page} page
 * @param {Partial<Sight>} wanted
 */
async function sees(page, wanted) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    const sight = await look(page);
    const expected = { ...sight, isWhole: true, ...wanted };
    if (isDeepStrictEqual(sight, expected)) return sight;
    if (Date.now() > deadline) assert.deepEqual(sight, expected);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

/** @type {(page: Page, steps: number) => Promise<void>} */
const travel = (page, steps) => page.evaluate((by) => history.go(by), steps);

/** @type {(page: Page, ...keys: import("puppeteer-core").KeyInput[]) => Promise<void>} */
const press = async (page, ...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};

/** @type {(page: Page, index: number) => Promise<string | null>} */
const resultName = (page, index) => page.$$eval(".row a", (all, at) => all[at].textContent, index);

visit(
  "a search is one step of the history, and keeps its place",
  "#OpIAdd",
  async (page) => {
    await page.keyboard.type("/image");
    await sees(page, { address: "?q=image" });
    const name = await resultName(page, 90);
    await page.$$eval(".row a", (all) => all[90].focus());
    // Rows take their real height as they come into sight, which moves the link until all have.
    let top = NaN;
    for (let last; top !== last;) {
      last = top;
      await page.evaluate(
        () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
      );
      top = Number((await sees(page, { focus: name, isNoted: true })).top);
    }
    await press(page, "Enter");
    await sees(page, { title: name, scroll: 0 });

    await travel(page, -1);
    await sees(page, { typed: "image", focus: name, top, isNoted: true });
    await page.reload();
    await sees(page, { typed: "image", focus: name, top });
    await travel(page, -1);
    await sees(page, { title: "OpIAdd", typed: "" });
    await travel(page, 2);
    await sees(page, { title: name });
  },
  { width: 500, height: 740 },
);

visit(
  "Escape, an emptied box and a reload all keep the reader's place",
  "#set:core",
  async (page) => {
    await page.evaluate(() => scrollTo(0, 9000));
    await sees(page, { isNoted: true });
    await page.keyboard.type("/");
    const { scroll } = await sees(page, { focus: "box", isNoted: true });
    assert.ok(scroll > 8000);
    for (const key of /** @type {const} */ (["Backspace", "Escape"])) {
      await page.keyboard.type("s");
      await sees(page, { address: "?q=s", scroll: 0 });
      await press(page, key);
      await sees(page, { address: "#set:core", scroll, isNoted: true });
    }
    await page.reload();
    await sees(page, { title: "core", scroll });
  },
);

visit("the keyboard is enough", "", async (page) => {
  await page.keyboard.type("/iadd");
  await press(page, "ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp");
  const second = await resultName(page, 1);
  await press(page, "Enter");
  await sees(page, { title: second });
  await press(page, "Tab");
  assert.ok(await page.$("main a:focus"));
  await travel(page, -1);
  await sees(page, { focus: second });
  await page.keyboard.type("/image read\n");
  await sees(page, { address: "#OpImageRead" });
});

visit("Enter and the arrows reach rows that have not been made yet", "", async (page) => {
  /** @type {(keys: string[]) => Promise<void>} */
  const typeAtOnce = (keys) =>
    // In one task, so that no timer can fill the list. A vendor's blocks push it out of sight.
    page.$eval(
      "input",
      (box, pressed) => {
        box.focus();
        box.value = "Intel";
        box.dispatchEvent(new Event("input"));
        for (const key of pressed)
          document.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      },
      keys,
    );
  await typeAtOnce(["Enter"]);
  await sees(page, { address: "#vendor:Intel" });
  await typeAtOnce(Array(20).fill("ArrowDown"));
  await sees(page, { address: "?q=Intel" });
  await sees(page, { focus: await resultName(page, 19) });
});

visit("typing goes on from a chosen result", "", async (page) => {
  await page.keyboard.type("/ray");
  await press(page, "ArrowDown");
  await sees(page, { focus: await resultName(page, 0) });
  await page.keyboard.type(" queryx");
  await sees(page, { typed: "ray queryx", focus: "box" });
  await press(page, "Backspace", "ArrowDown", "ArrowDown", "Backspace");
  await sees(page, { typed: "ray quer", address: "?q=ray+quer", focus: "box" });
  await press(page, "ArrowDown");
  await page.keyboard.type("y");
  await sees(page, { typed: "ray query" });
});

visit("a search that is deleted leaves no step in the history", "#OpIAdd", async (page) => {
  await page.click("dd a[href^='#class:']");
  await sees(page, { title: "Arithmetic" });
  await page.keyboard.type("/");
  for (let round = 0; round < 3; round++) {
    await page.keyboard.type("a");
    await press(page, "Backspace");
  }
  await sees(page, { address: "#class:Arithmetic", title: "Arithmetic", typed: "", focus: "box" });
  await travel(page, -1);
  await sees(page, { title: "OpIAdd" });
  await travel(page, 1);
  await sees(page, { title: "Arithmetic" });
});

visit(
  "no key is lost while the browser goes back from a deleted search",
  "#OpIAdd",
  async (page) => {
    await page.keyboard.type("/a");
    // In one task, so that the browser cannot have arrived yet.
    await page.$eval("input", (box) => {
      for (const text of ["", "s", "sd"]) {
        box.value = text;
        box.dispatchEvent(new Event("input"));
      }
    });
    await page.keyboard.type("ot");
    await sees(page, { address: "?q=sdot", typed: "sdot" });
    await travel(page, -1);
    await sees(page, { title: "OpIAdd", typed: "" });
  },
);

visit("a result can be opened while the browser goes back", "#OpIAdd", async (page) => {
  await page.keyboard.type("/a");
  const shown = await page.$eval("input", (box) => {
    for (const text of ["", "sdot"]) {
      box.value = text;
      box.dispatchEvent(new Event("input"));
    }
    box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
    return document.querySelector("h1 .title")?.textContent;
  });
  assert.equal(shown, "OpSDot");
  await sees(page, { address: "#OpSDot", title: "OpSDot" });
  await travel(page, -1);
  await sees(page, { title: "OpIAdd" });
});

visit("a search that was opened by its address can be deleted", "?q=a", async (page) => {
  await press(page, "End", "Backspace");
  await sees(page, { address: "", typed: "" });
  await page.keyboard.type("sdot\n");
  await sees(page, { title: "OpSDot" });
});
