// A film with materias in its pane, on a software adapter.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";

import { eventually, openPreview, pixel, scratch, screenshot, story } from "./rig.mjs";

const film = (line) => `* prueba\npon: cartulina «FARO»\n${line}\n> dura 4\n\n== FIN ===\n> silencio 0\n`;

let folders, preview, page, path;
const step = story(() => page);
/** The red, green and blue of some bare paper. */
const paper = async () => Buffer.from(await pixel(page.locator(".picture"), 60, 120), "hex");

before(async () => {
  folders = scratch();
  writeFileSync((path = join(folders.project, "faro.mesa")), film(""));
  preview = await openPreview(path, folders.home, { width: 480, height: 560 });
  ({ page } = preview);
  await page.goto(preview.address);
  await page.locator(".beats button").first().waitFor();
});

after(async () => {
  await preview?.close();
  folders?.remove();
});

step("a paused frame gets its materia, and the export menu offers it", async () => {
  const offer = page.getByRole("button", { name: "Film with materias" });
  await page.getByRole("button", { name: "Export" }).click();
  assert.equal(await offer.count(), 0);
  await page.keyboard.press("Escape");

  await page.keyboard.press("End");
  // A clean frame shows nothing of this.
  writeFileSync(path, film("> la tinta lo cubre todo ultramar"));
  await eventually("the ink", async () => {
    const [red, , blue] = await paper();
    return blue > 2 * red;
  });
  await page.getByRole("button", { name: "Export" }).click();
  await offer.waitFor();
  await screenshot(page, "film with materias");
});
