// "dev test lint" installs these packages outside the repository, and names their folder in NODE_PATH.
// Only require looks there.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const js = require("@eslint/js");
const globals = require("globals");

export default [
  js.configs.recommended,
  {
    files: ["*.js"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: { "complexity": ["error", 15], "curly": "error", "eqeqeq": "error", "prefer-const": "error" },
  },
];
