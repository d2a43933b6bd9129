// What is laid over the text: hints, swatches, signatures and pictures.

import assert from "node:assert/strict";

import { eventually, screenshot } from "../rig.mjs";
import { editor, show, subject } from "./session.mjs";

const FILES = {
  "garden.ips": `import lantern from "ips/parts/lantern.ips"
asset Garden {
  size 32x24
  palette greens = [#2f6f3f, #4f8a45, #7fb069]
  draw {
    tall = 1000 to 9999 with gaussian(4000, 900)
    rect(0, 20, 32, tall, greens[1])
    lantern.draw(0, at = {16, 0})
    pixel(1, 1, #c03030)
  }
}
`,
  "stretch.motion": "raise both arms out 150 over 0.75 s\nwait 0.5\n",
  "marea.mesa":
    "MESA v2 «Marea»\n\n== LA ORILLA ===== tambor ultramar\n\n* apertura · seco\ndi: Sube la marea.\npon: cartulina «MAREA» · bermellón\n\n== FIN ===\n> silencio 2\n",
};

const HINTS = [
  ["garden.ips", { types: /:\si32/, parameterNames: /\bx\s?[:=]/, rolls: /→\s\d{4}/ }],
  ["stretch.motion", { lineEnds: /ends\s1\.25\ss/ }],
  ["marea.mesa", { beatTimes: /\d:\d\d[.,]\d\s·/ }],
];

const PICTURES = [
  ["a part", "garden.ips", 8, 7],
  ["a palette", "garden.ips", 4, 13],
  ["a distribution", "garden.ips", 6, 35],
  ["a beat", "marea.mesa", 5, 5],
];

subject("reading", FILES, (step) => {
  for (const [name, kinds] of HINTS) {
    step(`${name} has hints, each kind with its own switch`, async () => {
      await editor.open(name);
      for (const hint of Object.values(kinds)) await editor.line(hint).waitFor();
      await screenshot(editor.page, `${name}-hints`);
      for (const kind of Object.keys(kinds)) {
        editor.configure({ [`retablo.inlayHints.${kind}`]: false });
        for (const [other, hint] of Object.entries(kinds)) {
          await editor.line(hint).waitFor({ state: other === kind ? "detached" : "visible" });
        }
      }
      editor.configure({});
    });
  }

  step("an ink has a swatch", async () => {
    await editor.line("cartulina").locator(".colorpicker-color-decoration").waitFor();
  });

  for (const [what, name, line, column] of PICTURES) {
    step(`the hover of ${what} has a picture`, async () => {
      if (!(await editor.page.locator(`.monaco-editor[data-uri$='${name}']`).count())) await editor.open(name);
      await editor.goTo(line, column);
      const picture = editor.page.locator(".monaco-hover:visible img");
      await editor.summon(picture, () => editor.press("Control+K", "Control+I"));
      assert.ok(await picture.evaluate((image) => image.naturalWidth > 16));
      await screenshot(editor.page, `hover of ${what}`);
      await editor.press("Escape");
    });
  }

  step("the rolls are those of the seed on show", async () => {
    await show("garden.ips");
    const roll = () => editor.line(/→\s\d{4}/).innerText();
    const first = await roll();
    await editor.pane.getByRole("spinbutton", { name: "Seed" }).fill("3");
    await eventually("another roll", async () => (await roll()) !== first);
  });

  step("a colour's picker rewrites its literal", async () => {
    const shades = editor.page.locator(".colorpicker-body .saturation-wrap");
    await editor.summon(shades, () => editor.line("pixel").locator(".colorpicker-color-decoration").click());
    await shades.click({ position: { x: 30, y: 30 } });
    await editor.line(/#(?!c03030)[\da-f]{6}\)/).waitFor();
    await screenshot(editor.page, "picker");
    await editor.press("Escape");
  });

  step("signature help follows the arguments", async () => {
    await editor.goToEndOf(9);
    await editor.press("Enter");
    await editor.type("oval(1, ");
    const signature = editor.page.locator(".parameter-hints-widget.visible", { hasText: "oval(" });
    await signature.locator(".parameter.active", { hasText: /y/ }).waitFor();
    await screenshot(editor.page, "signature");
    await editor.press("Escape");
    await editor.command("File: Revert File");
  });
});
