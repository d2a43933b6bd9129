// A film's pane beside its text.

import assert from "node:assert/strict";

import { changed, eventually, screenshot, settled } from "../rig.mjs";
import { editor, show, subject } from "./session.mjs";

const beat = (word) => `* ilustración\ndi: Aquí va.\npon: cartulina «${word}»\n\n`;
const FILES = {
  "campana.mesa": `MESA v2 «Campana»\nEFECTOS mesa/sonido/efectos\nBANDA mesa/sonido/banda\nMÚSICA vals\nAMBIENTE tictac\n\n${beat("TORRE")}*\nsonido: campana\n> dura 90\n\n== FIN ===\n> silencio 2\n`,
  "costa.mesa": `MESA v2 «Costa»\n\n== COSTA ===\n${beat("FARO")}${beat("ROCA")}== FIN ===\n> silencio 0\n`,
};

const inPane = (selector) => editor.pane.locator(`.pane:not(.waiting) ${selector}`);
const playhead = async () => Number(await inPane(".scrubber").inputValue());

subject("film", FILES, (step) => {
  step("the cursor picks a beat, and a click on a piece goes to its line", async () => {
    await show("costa.mesa");
    const first = await settled(inPane(".picture"));
    await editor.goToEndOf(9);
    await changed(inPane(".picture"), first);
    await inPane(".picture").dblclick();
    await editor.page.locator(".statusbar-item", { hasText: "Ln 10," }).waitFor();
    await screenshot(editor.page, "film in the editor");
  });

  step("a chosen moment holds while an earlier beat grows under the author's hands", async () => {
    await editor.goToEndOf(5);
    await inPane(".status").filter({ hasText: "b01" }).waitFor();
    await inPane(".stage").press("ArrowRight");
    const at = await playhead();
    await editor.tab("costa.mesa").click();
    await editor.page.keyboard.insertText(" Y aquí van muchas palabras más, que tardan en decirse.");
    await eventually("the playhead to move on", async () => (await playhead()) > at + 1);
    assert.match(await inPane(".status").innerText(), /b02/);
  });

  step("the film is exported with its subtitles", async () => {
    await editor.acceptExport(() => editor.begin("retablo: Export Film as MP4"));
    await editor.toast("Exported costa.mp4 and costa.srt").waitFor();
    assert.match(editor.read("costa.srt"), /muchas palabras/);
  });

  step("a line's sound is heard from its light bulb, and a click in its lane goes to a line", async () => {
    await show("campana.mesa");
    await editor.goToEndOf(5);
    await editor.act("«tictac»");
    await inPane(".audition").filter({ hasText: "Stop «tictac»" }).click();
    await inPane(".audition").waitFor({ state: "hidden" });
    await inPane(".bus.effects button").click();
    await editor.page.locator(".active-line-number", { hasText: "12" }).waitFor();
    await screenshot(editor.page, "film with sound in the editor");
  });
});
