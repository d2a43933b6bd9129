// A film's pane, in a browser.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";

import { changed, eventually, openPreview, pixels, scratch, screenshot, settled, story } from "./rig.mjs";

const beat = (word, seconds = 4) =>
  `* ilustración\ndi: Aquí va ${word}.\npon: cartulina «${word}»\n> dura ${seconds}\n\n`;
const film = (body) => `MESA v2 «Faro»\n\n${body}== FIN ===\n> silencio 2\n`;
const chapter = (title, beats) => `== ${title} ===\n\n-- de ${title.toLowerCase()} --\n\n${beats.join("")}`;
const coast = (...first) =>
  film(
    chapter("COSTA", [...first, beat("ROCA"), beat("OLA")]) +
      chapter(
        "MAR",
        ["BARCO", "VELA", "PUERTO"].map((word) => beat(word)),
      ),
  );

let folders, preview, page, path;
/** How many pictures the server has sent, of each kind, and how many chunks of sound. */
const drawn = { frames: 0, panels: 0, chunks: 0 };
const complaints = [];
const step = story(() => page);
const picture = () => page.locator(".picture");
const timeIs = (text) => page.locator(".time", { hasText: text }).waitFor();
const statusIs = (text) => page.locator(".status", { hasText: text }).waitFor();

before(async () => {
  folders = scratch();
  writeFileSync((path = join(folders.project, "faro.mesa")), coast(beat("FARO")));
  preview = await openPreview(path, folders.home, { width: 760, height: 720 });
  ({ page } = preview);
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      const { result } = JSON.parse(payload);
      if (result?.frame) drawn.frames++;
      if (typeof result === "string") drawn.chunks++;
      if (Array.isArray(result)) drawn.panels += result.filter(({ image }) => image).length;
    }),
  );
  await page.goto(preview.address);
  await changed(picture(), null);
});

after(async () => {
  await preview?.close();
  folders?.remove();
});

step("the keys go by chapters and beats, and a click on a piece finds its line", async () => {
  const first = await pixels(picture());
  await page.keyboard.press("PageDown");
  await page.keyboard.press("ArrowRight");
  await statusIs("MAR › de mar › b05");
  await changed(picture(), first);
  await eventually("the piece's line", async () => {
    await picture().click();
    return /Line \d+: pon: cartulina «VELA»/.test(await page.locator(".status").innerText());
  });
  await screenshot(page, "film");
});

step("an edit of earlier beats keeps the playhead in its own, and draws nothing", async () => {
  const [shown, { frames }] = [await pixels(picture()), drawn];
  const at = Number(await page.locator(".scrubber").inputValue());
  writeFileSync(path, coast(beat("LUZ", 3), beat("FARO", 6)));
  await statusIs("b06");
  assert.ok(Math.abs(Number(await page.locator(".scrubber").inputValue()) - at - 5) < 1e-6);
  await page.waitForTimeout(400);
  assert.deepEqual([drawn.frames, await pixels(picture())], [frames, shown]);
});

step("the storyboard redraws only the beats that an edit affects", async () => {
  await page.keyboard.press("s");
  const cards = page.locator(".storyboard canvas");
  const last = await changed(cards.nth(6), null);
  await changed(cards.nth(7), null);
  await screenshot(page, "film storyboard");
  const { panels } = drawn;
  writeFileSync(path, coast(beat("LUZ", 3), beat("FARO", 6)).replace("«PUERTO»", "«MUELLE»"));
  await changed(cards.nth(6), last);
  await page.waitForTimeout(400);
  assert.ok(drawn.panels - panels <= 2, `${drawn.panels - panels} panels were drawn`);
  await cards.nth(1).dblclick();
  await statusIs("b02");
  await page.locator(".storyboard").waitFor({ state: "hidden" });
});

step("another take is another picture, and the storyboard is exported", async () => {
  const first = await pixels(picture());
  await page.keyboard.press("t");
  await changed(picture(), first);
  assert.equal(await page.getByRole("spinbutton", { name: "Take" }).inputValue(), "2");
  await page.getByRole("button", { name: "Export" }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.locator(".menu button", { hasText: "Storyboard" }).click(),
  ]);
  assert.match(readFileSync(await download.path(), "utf8"), /<h1>Faro<\/h1>/);
});

step("the sound leads the picture, shows its lanes, and stays muted through an edit", async () => {
  const sounds = "BANDA mesa/sonido/banda\nEFECTOS mesa/sonido/efectos\nMÚSICA vals\nAMBIENTE tictac\n";
  const scored = (...first) =>
    coast(...first, beat("FARO").replace("> dura", "sonido: campana\n> dura")).replace("\n\n", `\n${sounds}\n`);
  const playhead = async () => Number(await page.locator(".scrubber").inputValue());
  await page.evaluate(() => {
    const { AudioContext } = globalThis;
    globalThis.AudioContext = function (options) {
      return (globalThis.device = new AudioContext(options));
    };
  });
  const deviceIs = (state) => page.waitForFunction((state) => globalThis.device?.state === state, state);
  writeFileSync(path, scored());
  await page.locator(".bus.effects button").click();
  await statusIs("campana");
  await page.keyboard.press(" ");
  await deviceIs("running");
  await eventually("the film to play", async () => drawn.chunks > 3 && (await playhead()) > 1);
  // With the device's clock stopped the picture stops, though the wall's goes on.
  await page.evaluate(() => Object.defineProperty(globalThis.device, "currentTime", { value: 0, configurable: true }));
  await settled(picture());
  const held = await playhead();
  await page.waitForTimeout(600);
  assert.ok(Math.abs((await playhead()) - held) < 0.25);
  await page.evaluate(() => delete globalThis.device.currentTime);
  await screenshot(page, "film with sound");

  await page.keyboard.press("m");
  await deviceIs("suspended");
  const { chunks } = drawn;
  writeFileSync(path, scored(beat("LUZ")));
  await page.locator(".beats button", { hasText: "LUZ" }).waitFor();
  const muted = await playhead();
  await eventually("the film to play on", async () => (await playhead()) > muted + 0.5);
  assert.ok(drawn.chunks <= chunks + 1);
  await page.getByRole("button", { name: "Mute", pressed: true }).click();
  await deviceIs("running");
  await page.keyboard.press(" ");
  await deviceIs("suspended");
});

step("a thousand beats make few elements, at any zoom", async () => {
  const beats = (part) => Array.from({ length: 50 }, (_, index) => beat(`PASO ${50 * part + index}`));
  writeFileSync(
    path,
    film(Array.from({ length: 20 }, (_, part) => chapter(`TRAMO ${part + 1}`, beats(part))).join("")),
  );
  await timeIs("/ 66:");
  await page.keyboard.press("End");
  await page.locator(".beats button", { hasText: "PASO 999" }).waitFor();
  assert.ok((await page.locator(".beats button").count()) < 40);
  await page.keyboard.press("0");
  await page.locator(".chapters button", { hasText: /^TRAMO 1$/ }).waitFor();
  assert.ok((await page.locator(".beats button").count()) < 250);
  await page.emulateMedia({ colorScheme: "dark" });
  await screenshot(page, "film of a thousand beats");
  assert.deepEqual(complaints, []);
});
