// Finding names and changing them, across files.

import assert from "node:assert/strict";

import { becomes, eventually, screenshot } from "../rig.mjs";
import { editor, picture, show, status, subject } from "./session.mjs";

const FILES = {
  "street.ips": `import beacon from "beacon.ips"
asset Street {
  size 16x8
  kerb(y: i32) {
    rect(0, y, 16, 1, #888)
  }
  draw {
    kerb(6)
    kerb(7)
    beacon.draw(0, at = {2, 2}, glass = #0f0)
  }
}
`,
  "beacon.ips":
    "asset Beacon {\n  size 2x2\n  input color glass = #ff0\n  input color cap = #000\n  draw {\n    rect(0, 0, 2, 2, glass)\n    pixel(0, 0, cap)\n  }\n}\n",
  "slips.motion": "bend left elbwo 80\nnod haed down 20\n",
};

const problem = (text) => editor.page.locator(".markers-panel .monaco-list-row", { hasText: text });

subject("navigation", FILES, (step) => {
  step("a closed file's problems are listed, unless that is turned off", async () => {
    await editor.command("View: Toggle Problems");
    await problem("haed").waitFor();
    await screenshot(editor.page, "closed-file");
    editor.configure({ "retablo.diagnostics.closedFiles": false });
    await problem("haed").waitFor({ state: "detached" });
    editor.configure({});
    await problem("haed").waitFor();
  });

  step("fix all mends them", async () => {
    await editor.open("slips.motion");
    await editor.squiggles.waitFor();
    await editor.command("Fix All");
    await editor.line(/left\selbow/).waitFor();
    await editor.line(/nod\shead/).waitFor();
    await problem("haed").waitFor({ state: "detached" });
    await editor.command("View: Toggle Panel Visibility");
  });

  step("the outline lists a prop's helpers", async () => {
    await editor.open("street.ips");
    await editor.begin("Go to Symbol in Editor");
    await editor.page.locator(".quick-input-list .monaco-list-row", { hasText: "kerb" }).waitFor();
    await screenshot(editor.page, "symbols");
    await editor.press("Escape");
  });

  step("references are found, and a definition in another file", async () => {
    await editor.goTo(8, 6);
    await editor.press("Shift+F12");
    await editor.page.locator(".peekview-title", { hasText: "References (3)" }).waitFor();
    await screenshot(editor.page, "references");
    await editor.press("Escape");
    await editor.goTo(10, 34);
    await editor.press("F12");
    await editor.page.locator(".monaco-editor.focused[data-uri$='beacon.ips']").waitFor();
    await status("Ln 3, Col 15");
  });

  step("a rename that would collide is refused, with the reason", async () => {
    await editor.rename("cap");
    await editor.toast(/cap/).waitFor();
    await screenshot(editor.page, "rename-refused");
    assert.equal(await editor.page.locator(".tab.dirty", { hasText: ".ips" }).count(), 0);
    await editor.command("Notifications: Clear All Notifications");
  });

  step("a rename reaches the file that passes the input", async () => {
    await editor.goTo(3, 16);
    await editor.rename("lens");
    await eventually("both files", () =>
      ["street.ips", "beacon.ips"].every((name) => /lens =/.test(editor.read(name))),
    );
    await show("street.ips");
    await becomes(picture(), 3, 3, "00ff00ff");
  });

  step("moving a part mends its import", async () => {
    await editor.renameFile("beacon.ips", "furniture/beacon.ips");
    await editor.page.getByRole("dialog").getByRole("button", { name: "OK" }).click();
    await editor.line("furniture/beacon.ips").waitFor();
    await editor.page.locator(".tab .monaco-icon-label[aria-label*='furniture']").waitFor();
    await editor.goToEndOf(9);
    await editor.page.keyboard.insertText(" pixel(0, 0, #00f)");
    await becomes(picture(), 0, 0, "0000ffff");
    await screenshot(editor.page, "moved");
  });
});
