// Mistakes, fixes and the live picture, as an author types in each language.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { changed, eventually, pixels, screenshot, settled } from "../rig.mjs";
import { editor, picture, show, subject } from "./session.mjs";

const STORIES = [
  {
    name: "pond.ips",
    text: "asset Pond {\n  size 24x16\n  draw {\n    oval(12, 9, 10, 5, #2f6f8f)\n  }\n}\n",
    line: 4,
    typed: "ovla( 6 to 16,8,3,1,#7fb069)",
    meant: "oval",
    saved: "    oval(6 to 16, 8, 3, 1, #7fb069)\n",
  },
  {
    name: "hello.motion",
    text: "raise left arm out 90 over 0.6 s\n",
    line: 1,
    typed: "bend   left elbwo 80",
    meant: "elbow",
    saved: "\nbend left elbow 80\n",
  },
  {
    name: "faro.mesa",
    text: "MESA v2 «El faro»\n\n== LA NOCHE ==============\n\n* apertura · seco\ndi: Alguien enciende el faro.\n\n== FIN ===\n> silencio 2\n",
    line: 6,
    typed: "pon:   cartulna «EL FARO»",
    meant: "cartulina",
    saved: "\npon: cartulina «EL FARO»\n",
  },
];

subject("typing", Object.fromEntries(STORIES.map(({ name, text }) => [name, text])), (step) => {
  step("the preview button opens the pane beside the editor", async () => {
    await editor.open("pond.ips");
    await editor.page.locator(".editor-actions").getByRole("button", { name: "Open Preview to the Side" }).click();
    await settled(picture());
    assert.equal(await editor.page.locator(".editor-group-container").count(), 2);
  });

  for (const { name, line, typed, meant, saved } of STORIES) {
    step(`${name}: a typo, its fix, a new picture, and a save that formats`, async () => {
      await show(name);
      if (name.endsWith(".motion")) await editor.pane.getByRole("button", { name: "Pause" }).click();
      await editor.goToEndOf(line);
      const first = await settled(picture());

      await editor.press("Enter");
      await editor.type(typed);
      await editor.press("Escape");
      await editor.squiggles.waitFor();
      await editor.pane.locator(".notice", { hasText: `Line ${line + 1}` }).waitFor();
      assert.ok(await settled(picture()), "the pane is not blank while the text is broken");
      assert.match((await editor.quickFixes())[0], new RegExp(meant));
      await screenshot(editor.page, `${name}-typo`);

      await editor.press("Enter");
      await editor.squiggles.waitFor({ state: "detached" });
      await editor.pane.locator(".notice").waitFor({ state: "hidden" });
      await changed(picture(), first);
      const onDisk = () => readFileSync(join(editor.project, name), "utf8");
      assert.ok(!onDisk().includes(meant + "(6") && !onDisk().includes(saved), "the picture came from unsaved text");

      await editor.press("Control+S");
      await eventually("the formatted file", () => onDisk().includes(saved));
      await settled(picture());
      await screenshot(editor.page, `${name}-saved`);
    });
  }

  step("completion in a pliego offers the affects and types the dot", async () => {
    await editor.goToEndOf(7);
    await editor.press("Enter", "Enter");
    await editor.type("* prueba ");
    const rows = editor.page.locator(".suggest-widget.visible .monaco-list-row");
    await eventually("eight affects", async () => (await rows.count()) === 8);
    await screenshot(editor.page, "faro.mesa-completion");
    await editor.type("sol");
    await rows.first().filter({ hasText: "solemne" }).waitFor();
    await editor.press("Tab");
    await editor.page.locator(".view-line", { hasText: /\*\sprueba\s·\ssolemne/ }).waitFor();
  });

  step("a click on a beat shows it and goes to its line", async () => {
    const beats = editor.pane.locator(".beats button");
    await editor.pane.locator(".beats button[aria-current]", { hasText: "prueba" }).waitFor();
    const second = await settled(picture());
    await beats.filter({ hasText: /apertura|Alguien/ }).click();
    await changed(picture(), second);
    await editor.page.locator(".statusbar-item", { hasText: "Ln 5," }).waitFor();
  });

  step("the pane follows a jump to a line", async () => {
    await editor.goToEndOf(9);
    await editor.pane.locator(".beats button[aria-current]", { hasText: "prueba" }).waitFor();
  });

  step("a move plays round and round, and stops for the scrubber", async () => {
    await show("hello.motion");
    await editor.pane.getByRole("button", { name: "Play" }).click();
    await changed(picture(), await changed(picture(), await pixels(picture())));
    const time = editor.pane.locator(".time");
    await time.filter({ hasText: /^0\.9/ }).waitFor();
    await time.filter({ hasText: /^0\.[0-8]/ }).waitFor();
    await editor.pane.getByRole("slider").fill("0.3");
    await editor.pane.getByRole("button", { name: "Play" }).waitFor();
    await settled(picture());
    assert.equal(await time.innerText(), "0.3 s / 0.9 s");
  });

  step("the last picture stays until the next file's is drawn", async () => {
    await editor.pane.locator("body").evaluate((body) => {
      const page = body.ownerDocument.defaultView;
      const look = () => {
        const onShow = body.querySelector(".pane:not(.waiting) .picture");
        if (!onShow?.width) body.dataset.wasBlank = "yes";
      };
      new page.MutationObserver(look).observe(body, { childList: true });
      // However slow the machine, the pane must not lose patience during this test.
      const { setTimeout } = page;
      const HANDOVER_MS = 500;
      page.setTimeout = (task, ms) => (ms === HANDOVER_MS ? (page.setTimeout = setTimeout) : setTimeout(task, ms));
    });
    await show("pond.ips");
    await editor.pane.getByRole("spinbutton", { name: "Seed" }).waitFor();
    assert.equal(await editor.pane.locator("body").getAttribute("data-was-blank"), null);
  });

  step("the seed survives a visit to another file and a restart of the server", async () => {
    await show("pond.ips");
    const first = await settled(picture());
    await editor.pane.getByRole("spinbutton", { name: "Seed" }).fill("7");
    const seventh = await changed(picture(), first);
    await show("faro.mesa");
    await show("pond.ips");
    await editor.command("retablo: Restart Server");
    await eventually("the same picture", async () => (await settled(picture())) === seventh);
    await editor.goToEndOf(5);
    await editor.type(" pixel(0, 0, #fff)");
    await changed(picture(), seventh);
  });

  step("a trap is shown on its line, over the last good picture", async () => {
    const good = await settled(picture());
    await editor.type(" pixel(1 / index(1), 0, #fff)");
    await editor.pane.locator(".stale .notice", { hasText: /Line 5.*zero/ }).waitFor();
    await editor.page.locator(".squiggly-warning").first().waitFor();
    assert.ok(good && (await settled(picture())));
    await screenshot(editor.page, "pond.ips-trap");
  });

  step("hover explains a builtin", async () => {
    await editor.goToEndOf(4);
    await editor.press("Home");
    const hover = editor.page.locator(".monaco-hover", { hasText: "oval(" });
    await editor.summon(hover, () => editor.press("Control+K", "Control+I"));
    await screenshot(editor.page, "pond.ips-hover");
    await editor.press("Escape");
  });
});
