// The fixtures, as a newcomer first sees them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { changed, eventually, screenshot, settled } from "../rig.mjs";
import { editor, picture, show, subject } from "./session.mjs";

subject("showcase", {}, (step) => {
  for (const name of ["ips/sky-island.ips", "motion/beach-toll.motion", "mesa/siete-minutos.mesa"]) {
    step(`${name} is coloured and drawn`, async () => {
      await show(name);
      await changed(picture(), null);
      const tokens = editor.page.locator(".view-line span[class^=mtk]");
      const colours = () => tokens.evaluateAll((spans) => new Set(spans.map((span) => span.classList[0])).size);
      await eventually("syntax colours", async () => (await colours()) >= 5);
      await screenshot(editor.page, name.split("/")[1]);
    });
  }

  step("a slip in a film is offered its fix while the film still plays", async () => {
    const lines = readFileSync(join(editor.project, "mesa/siete-minutos.mesa"), "utf8").split("\n");
    await editor.goToEndOf(lines.indexOf("* contrapunto · contenido") + 1);
    await editor.press("Backspace", "Backspace");
    await editor.type("od");
    await editor.press("Escape");
    await editor.pane.locator(".pane:not(.stale) .notice", { hasText: "conteniod" }).waitFor();
    await editor.page.mouse.move(400, 400);
    await editor.page.mouse.wheel(0, 400);
    await settled(picture());
    assert.match((await editor.quickFixes())[0], /contenido/);
    await screenshot(editor.page, "showcase");
    await editor.press("Enter");
  });
});
