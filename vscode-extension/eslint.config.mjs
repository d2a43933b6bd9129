// Run from the repository's root, so that it covers the pane's files too.

import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["**/dist/"] },
  js.configs.recommended,
  {
    files: ["vscode-extension/src/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  {
    files: ["**/*.d.ts"],
    extends: [typescript.configs.recommended],
    languageOptions: { parserOptions: { tsconfigRootDir: import.meta.dirname } },
  },
  { files: ["**/pane/**/*.js"], languageOptions: { globals: { ...globals.browser, acquireVsCodeApi: "readonly" } } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
);
