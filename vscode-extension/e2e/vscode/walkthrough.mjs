// A newcomer's first file in each language.

import assert from "node:assert/strict";

import { changed, screenshot } from "../rig.mjs";
import { editor, picture, subject } from "./session.mjs";

const OWN = "// The author's own.\n";
const STEPS = [
  ["Draw a prop", "Create a Prop", "mushroom-2.ips"],
  ["Make a body move", "Create a Move", "hello.motion"],
  ["Write a film", "Create a Film", "faro.mesa"],
];

subject("walkthrough", { "mushroom.ips": OWN }, (step) => {
  step("it is among the editor's walkthroughs", async () => {
    await editor.begin("Welcome: Open Walkthrough");
    await editor.choose("Get Started with retablo");
    await editor.page.locator(".getting-started-step", { hasText: "Draw a prop" }).waitFor();
  });

  for (const [title, button, name] of STEPS) {
    step(`“${title}” creates a file with no mistakes, and shows it`, async () => {
      const tab = editor.page.locator(".tab:not(.active)", { hasText: /Walkthrough|Welcome/ });
      if (await tab.count()) await tab.click();
      const entry = editor.page.locator(".getting-started-step", { hasText: title });
      if (!(await entry.getByText(button).isVisible())) await entry.getByText(title).click();
      await editor.page.waitForFunction(
        () => globalThis.document.querySelector(".getting-started-media img")?.naturalWidth,
      );
      await screenshot(editor.page, `walkthrough ${title}`);
      await entry.getByText(button).click();

      const created = new RegExp(`^Preview ${name.replace(".", "(-\\d)?\\.")}`);
      await editor.page.locator(".tab", { hasText: created }).waitFor();
      await editor.pane.locator(".pane.waiting").waitFor({ state: "detached" });
      await changed(picture(), null);
      assert.ok(await editor.pane.locator(".notice").isHidden());
      assert.equal(editor.read("mushroom.ips"), OWN);
      await screenshot(editor.page, `first ${name}`);
    });
  }
});
