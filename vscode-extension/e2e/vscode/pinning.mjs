// Previews that stay on their files.

import assert from "node:assert/strict";

import { becomes, eventually, screenshot } from "../rig.mjs";
import { SALUTE } from "../salute.mjs";
import { editor, picture, show, subject } from "./session.mjs";

const FILES = {
  "flag.ips":
    "asset Flag {\n  size 12x8\n  input color cloth = #c33\n  draw {\n    rect(0, 0, 12, 8, cloth)\n    pixel(0 to 11, 4, #fff)\n  }\n}\n",
  "greeting.motion": SALUTE,
};

const seed = (pane) => pane.getByRole("spinbutton", { name: "Seed" });
const pin = (group) => editor.groups.nth(group).getByRole("button", { name: "Pin Preview to Its File" }).click();

async function showsTheFlagAsChosen(pane) {
  await becomes(picture(pane), 0, 0, "336699ff");
  assert.equal(await seed(pane).inputValue(), "7");
}

subject("pinning", FILES, (step) => {
  step("a pinned preview stays, and the next one opens beside it", async () => {
    await show("flag.ips");
    await seed(editor.pane).fill("7");
    await editor.pane.getByRole("textbox", { name: "cloth", exact: true }).fill("#369");
    await pin(1);
    await editor.tab("Pinned flag.ips").waitFor();

    await editor.open("flag.ips");
    await editor.press("Control+K", "v");
    await editor.groups.nth(2).locator(".tab", { hasText: "Preview flag.ips" }).waitFor();
    await becomes(picture(await editor.paneIn(2)), 0, 0, "cc3333ff");
    await showsTheFlagAsChosen(await editor.paneIn(1));
  });

  step("both show an edit, and only the one that is not pinned turns to another file", async () => {
    await editor.goToEndOf(6);
    await editor.page.keyboard.insertText(" pixel(11, 7, #0f0)");
    for (const group of [1, 2]) await becomes(picture(await editor.paneIn(group)), 11, 7, "00ff00ff");
    await editor.press("Control+S");
    await editor.open("greeting.motion");
    await editor.tab("Preview greeting.motion").waitFor();
    await showsTheFlagAsChosen(await editor.paneIn(1));

    const lab = await editor.paneIn(2);
    await lab.getByRole("slider", { name: "Time" }).fill("1.3");
    await editor.command("retablo: Pin a New Preview to the Side");
    await editor.groups.nth(3).locator(".tab", { hasText: "Pinned greeting.motion" }).waitFor();
    await (await editor.paneIn(3)).getByRole("slider", { name: "Time" }).fill("0.4");
    await screenshot(editor.page, "pinned");
  });

  step("a pinned preview follows its file to a new name", async () => {
    await editor.renameFile("flag.ips", "flags/banner.ips");
    await editor.tab("Pinned banner.ips").waitFor();
    await editor.hideSideBar();
    const pane = await editor.paneIn(1);
    await showsTheFlagAsChosen(pane);
    assert.ok(await pane.locator(".pane:not(.waiting) .notice").isHidden());
  });

  step("a reload brings each back with its seed, inputs and playhead", async () => {
    await editor.groups.nth(1).locator(".tab").click();
    await editor.openHere("motion/first-snow.motion");
    await editor.open("greeting.motion");
    await editor.tab("Preview greeting.motion").waitFor();
    await editor.reload();
    await (await editor.paneIn(2)).locator(".time", { hasText: /^1\.3 s/ }).waitFor();
    await (await editor.paneIn(3)).locator(".time", { hasText: /^0\.4 s/ }).waitFor();
  });

  step("one that stayed out of sight finds its file in a folder that has moved since", async () => {
    await editor.renameFile("flags", "pennants");
    await editor.page.getByRole("treeitem", { name: "pennants" }).waitFor();
    await editor.hideSideBar();
    await editor.tab("Pinned banner.ips").click();
    await showsTheFlagAsChosen(await editor.paneIn(1));
    await screenshot(editor.page, "pinned-restored");
  });

  step("unpinning makes it the one that follows", async () => {
    await editor.groups.nth(1).getByRole("button", { name: "Unpin Preview" }).click();
    await editor.tab("Preview banner.ips").waitFor();
    await eventually("one group fewer", async () => (await editor.groups.count()) === 3);
    await editor.open("greeting.motion");
    await editor.groups.nth(1).locator(".tab", { hasText: "Preview greeting.motion" }).waitFor();
  });
});
