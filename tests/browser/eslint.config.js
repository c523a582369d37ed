// Paths are from the checkout's root, where `npm run lint` runs eslint.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-len": ["error", { code: 120, ignoreStrings: true, ignoreTemplateLiterals: true }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text goes into the page as text.",
        })),
      ],
    },
  },
  { files: ["web/**/*.js"], languageOptions: { globals: globals.browser }, rules: { "no-console": "error" } },
  {
    files: ["web/site/worker.js", "web/site/offline.js"],
    languageOptions: { sourceType: "script", globals: { ...globals.worker, ...globals.serviceworker } },
  },
  // The tests run in Node, and hand some functions to the browser.
  { files: ["tests/browser/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
