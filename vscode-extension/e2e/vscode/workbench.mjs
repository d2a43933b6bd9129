// The workbench beside the text of a prop.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";

import { becomes, clickPixel, screenshot } from "../rig.mjs";
import { YARD } from "../yard.mjs";
import { editor, picture, show, status, subject } from "./session.mjs";

const trail = (text) => editor.pane.locator(".trail", { hasText: text }).waitFor();

subject("workbench", YARD, (step) => {
  step("the cursor lights a statement's pixels", async () => {
    await show("yard.ips");
    await editor.goToEndOf(12);
    await trail(/152 pixels, 8 painted over/);
  });

  step("a pixel of a part selects its statement, and the pane stays on the whole", async () => {
    await clickPixel(picture(), 12, 12);
    await editor.page.locator(".monaco-editor[data-uri$='lamp.ips'] .selected-text").first().waitFor();
    await editor.pane.getByRole("button", { name: "lamp.ips:4" }).click();
    await editor.page.locator(".monaco-editor.focused[data-uri$='lamp.ips']").waitFor();
    await status("Ln 4, Col 5 (22 selected)");
    await editor.press("End", "ArrowLeft", "Backspace");
    await editor.type("f");
    await becomes(picture(), 12, 12, "ffffffff");
    await trail(/4 pixels.*lamp\.ips:4/);
    await becomes(picture(), 3, 3, "0000ffff");
  });

  step("the picture follows an undo in the part, and a click still finds its text after a restart", async () => {
    await editor.press("Control+Z", "Control+Z");
    await becomes(picture(), 12, 12, "ffff00ff");
    await editor.press("Control+Y", "Control+Y");
    await becomes(picture(), 12, 12, "ffffffff");
    await editor.restartServer();
    await editor.pane.locator(".notice").waitFor({ state: "hidden" });
    await becomes(picture(), 12, 12, "ffffffff");
    await clickPixel(picture(), 3, 3);
    await trail(/#0000ff.*line 9.*line 13/);
    await editor.page.locator(".monaco-editor[data-uri$='yard.ips'] .selected-text").first().waitFor();
  });

  step("stepping marks each statement and leaves the focus in the pane", async () => {
    await clickPixel(picture(), 8, 10);
    await trail(/#663300.*line 12/);
    await editor.press(".");
    await trail(/Stroke 2 of.*line 9.*line 13/);
    await editor.page
      .locator(".monaco-editor[data-uri$='yard.ips'] [class*=TextEditorDecorationType]")
      .first()
      .waitFor();
    await screenshot(editor.page, "yard.ips-step");
    await editor.press("Escape");
    await picture().waitFor();
  });

  step("a trap's action shows its seed", async () => {
    await editor.page.locator(".squiggly-warning").first().waitFor();
    await editor.goToEndOf(15);
    const fixes = await editor.quickFixes();
    const [title, seed] = fixes.join().match(/Show seed (\d+)/);
    await editor.press(...Array(fixes.findIndex((fix) => fix.includes(title))).fill("ArrowDown"), "Enter");
    await editor.pane.locator(".stale .notice", { hasText: "Line 15" }).waitFor();
    assert.equal(await editor.pane.getByRole("spinbutton", { name: "Seed" }).inputValue(), seed);
  });

  step("the program is saved through a dialog, and opens with no source", async () => {
    await editor.pane.getByRole("button", { name: "Export" }).click();
    await editor.acceptExport(() => editor.pane.getByRole("button", { name: "Program" }).click());
    await editor.pane.getByText("Exported yard.iprop").waitFor();
    assert.ok(existsSync(join(editor.project, "yard.iprop")));

    await editor.command("View: Show Explorer");
    await editor.fileMenu("yard.iprop", "Open Preview to the Side");
    await editor.page.locator(".tab", { hasText: "Preview yard.iprop" }).waitFor();
    await editor.pane.locator(".pane:not(.waiting) .trail[hidden]").waitFor({ state: "attached" });
    await becomes(picture(), 12, 12, "ffffffff");
    await screenshot(editor.page, "yard.iprop");
    await editor.command("View: Close Primary Side Bar");
  });

  step("a pane that opens on a broken prop gives its size, also after a restart", async () => {
    const size = () =>
      Promise.all(["Width", "Height"].map((name) => editor.pane.getByRole("spinbutton", { name }).inputValue()));
    await show("lamp.ips");
    await becomes(picture(), 0, 0, "ffffffff");
    await editor.goToEndOf(4);
    await editor.type(" ?");
    await editor.pane.locator(".stale .notice").waitFor();
    await show("yard.ips");
    await show("lamp.ips");
    assert.deepEqual(await size(), ["2", "2"]);
    await editor.restartServer();
    await editor.pane.locator(".stale .notice", { hasText: "Line 4" }).waitFor();
    assert.deepEqual(await size(), ["2", "2"]);
  });
});
