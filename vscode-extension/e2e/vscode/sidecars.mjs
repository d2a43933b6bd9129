// A film's JSON files, which VS Code checks by the extension's schemas.

import { editor, subject } from "./session.mjs";

const FILES = {
  "sol.tiempos.json": '{ "beats": { "b01": { "dur": "larga" } } }',
  "sol.lamina/manifiesto.json": '{ "formato": "lamina", "version": 2 }',
};

subject("sidecars", FILES, (step) => {
  step("a wrong sidecar or manifest is underlined", async () => {
    for (const name of Object.keys(FILES)) {
      await editor.open(name);
      await editor.page.locator(`[data-uri$='${name}'] .squiggly-warning`).first().waitFor();
    }
  });
});
