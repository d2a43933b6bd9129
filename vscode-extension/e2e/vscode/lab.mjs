// The lab beside the text of a move.

import { setTimeout as sleep } from "node:timers/promises";

import { eventually, screenshot, settled } from "../rig.mjs";
import { SALUTE } from "../salute.mjs";
import { editor, picture, show, status, subject } from "./session.mjs";

const caption = (text) => editor.pane.locator(".pane:not(.waiting) .caption", { hasText: text }).waitFor();
const marks = () =>
  editor.page.locator("[data-uri$='salute.motion'] .view-overlays [class*=TextEditorDecorationType]").count();
const marked = (count) => eventually(`${count} marked lines`, async () => (await marks()) === count);

subject("lab", { "salute.motion": SALUTE }, (step) => {
  step("the cursor shows a line's pose, and every lane's line is marked", async () => {
    await show("salute.motion");
    await editor.pane.getByRole("button", { name: "Pause" }).click();
    await editor.goToEndOf(2);
    await caption("raise side arm");
    await editor.pane.locator(".time", { hasText: /^0\.5 s/ }).waitFor();
    await marked(3);
  });

  step("the cursor on the head of a block shows the block's end", async () => {
    await editor.goToEndOf(6);
    await editor.pane.locator(".time", { hasText: /^2\.0 s/ }).waitFor();
    await editor.goToEndOf(2);
    await editor.pane.locator(".time", { hasText: /^0\.5 s/ }).waitFor();
  });

  step("a define plays alone, and a cue goes to its line", async () => {
    await editor.pane.getByRole("button", { name: "salute alone" }).click();
    await editor.pane.locator(".time", { hasText: "/ 1.0 s" }).waitFor();
    const chart = editor.pane.locator(".chart");
    await chart.click({ position: { x: (await chart.boundingBox()).width * 0.75, y: 30 } });
    await editor.page.locator("[data-uri$='salute.motion'] .active-line-number", { hasText: "3" }).waitFor();
    await caption("wait 0.5");
    await settled(picture());
    await screenshot(editor.page, "lab");
    await editor.press("Escape");
    await editor.pane.locator(".casting .rows").waitFor({ state: "hidden" });
  });

  step("a double click on a cue gives the focus to its line", async () => {
    await editor.pane.locator(".time", { hasNotText: "/ 1.0 s" }).waitFor();
    await editor.pane.locator(".chart").dblclick({ position: { x: 12, y: 8 } });
    await editor.page.locator(".monaco-editor.focused[data-uri$='salute.motion']").waitFor();
    await status("Ln 4, Col 1");
  });

  step("a line's hover has its pose, and a call opens the library", async () => {
    await editor.goToEndOf(7);
    await editor.summon(editor.page.locator(".monaco-hover img"), async () => {
      await editor.press("Control+K", "Control+I");
    });
    await screenshot(editor.page, "lab-hover");
    await editor.goToEndOf(5);
    await editor.press("Home", "F12");
    await editor.page.locator(".view-line", { hasText: /define\swave/ }).waitFor();
    await screenshot(editor.page, "lab-library");
  });

  step("a pane that is out of sight does nothing for the file that it turns to", async () => {
    await show("ips/parts/lantern.ips");
    await editor.page.locator(".tab", { hasText: "Preview lantern.ips" }).click();
    await editor.page.locator(".editor-group-container.active .tab", { hasText: "Preview" }).waitFor();
    await editor.openHere("salute.motion");
    await editor.page.locator(".tab:not(.active)", { hasText: "Preview salute.motion" }).waitFor();
    await sleep(1500);
    await marked(0);
    await editor.page.locator(".editor-group-container.active .tab.active").click({ button: "middle" });
    await editor.page.locator(".tab.active", { hasText: "Preview salute.motion" }).waitFor();
    await show("salute.motion");
    await eventually("marked lines", marks);
  });
});
