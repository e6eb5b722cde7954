const globals = require("globals");

module.exports = [
  require("@eslint/js").configs.recommended,
  {
    // The page joins these into one script. TypeScript checks the names that they share.
    files: ["templates/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  {
    // These run in Node, and hand functions to the browser.
    files: ["**/*.cjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerText", "allInnerTexts"].map((property) => ({
          property,
          message: "It leaves out the rows that no frame has drawn. Use `shownText`.",
        })),
      ],
    },
  },
];
