// Starts the Chromium on the path, for the tests and the benchmark of the reference page.

const { execFileSync } = require("node:child_process");
const { chromium } = require("playwright-core");

function launch() {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

module.exports = { launch };
