// Starts the browsers on the path, for the tests and the benchmark of the reference page.

const { execFileSync } = require("node:child_process");

/** How many milliseconds a condition may take on a loaded machine. No test waits for it to pass. */
const PATIENCE = 120_000;
const CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic"];

/** @param {string} program */
function pathOf(program) {
  return execFileSync("which", [program], { encoding: "utf8" }).trim();
}

function launch() {
  const { chromium } = require("playwright-core");
  return chromium.launch({ executablePath: pathOf("chromium"), args: CHROMIUM_FLAGS });
}

/**
 * Playwright cannot drive a stock Firefox. Puppeteer can, over WebDriver BiDi.
 * @param {string} program
 */
function launchWithPuppeteer(program) {
  const isFirefox = program.startsWith("firefox");
  return require("puppeteer-core").launch({
    browser: isFirefox ? "firefox" : "chrome",
    executablePath: pathOf(program),
    // Chromium has no sandbox for root, as which CI runs. Playwright passes the same flag.
    args: isFirefox ? [] : [...CHROMIUM_FLAGS, "--no-sandbox"],
    timeout: PATIENCE,
  });
}

module.exports = { PATIENCE, launch, launchWithPuppeteer };
