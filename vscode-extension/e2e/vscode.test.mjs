// An author's day in VS Code, with the extension as it is shipped.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Editor } from "./editor.mjs";
import { becomes, changed, clickPixel, eventually, pixels, screenshot, settled, story } from "./rig.mjs";
import { SALUTE } from "./salute.mjs";
import { YARD } from "./yard.mjs";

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

let editor;
let canvas;

before(async () => {
  editor = await Editor.start({
    ...YARD,
    "salute.motion": SALUTE,
    "puerto.mesa": "REPARTO gente.reparto\n\n* apertura\nEVA: —Hola.\n\n== FIN ===\n> silencio 2\n",
    "gente.reparto": "LEO: verde\n",
    ...Object.fromEntries(STORIES.map(({ name, text }) => [name, text])),
  });
  canvas = editor.pane.locator(".pane:not(.waiting) .picture");
});

after(() => editor?.stop());

const step = story(() => editor.page);

async function show(name) {
  await editor.open(name);
  await editor.page.locator(".tab", { hasText: `Preview ${name.split("/").at(-1)}` }).waitFor();
  await editor.pane.locator(".pane.waiting").waitFor({ state: "detached" });
}

step("the preview button opens the pane beside the editor", async () => {
  await editor.open("pond.ips");
  await editor.command("View: Close Primary Side Bar");
  await editor.page.locator(".editor-actions").getByRole("button", { name: "Open Preview to the Side" }).click();
  await settled(canvas);
  assert.equal(await editor.page.locator(".editor-group-container").count(), 2);
});

for (const { name, line, typed, meant, saved } of STORIES) {
  step(`${name}: a typo, its fix, a new picture, and a save that formats`, async () => {
    await show(name);
    if (name.endsWith(".motion")) await editor.pane.getByRole("button", { name: "Pause" }).click();
    await editor.goToEndOf(line);
    const first = await settled(canvas);

    await editor.press("Enter");
    await editor.type(typed);
    await editor.press("Escape");
    await editor.squiggles.waitFor();
    await editor.pane.locator(".notice", { hasText: `Line ${line + 1}` }).waitFor();
    assert.ok(await settled(canvas), "the pane is not blank while the text is broken");
    assert.match((await editor.quickFixes())[0], new RegExp(meant));
    await screenshot(editor.page, `${name}-typo`);

    await editor.press("Enter");
    await editor.squiggles.waitFor({ state: "detached" });
    await editor.pane.locator(".notice").waitFor({ state: "hidden" });
    await changed(canvas, first);
    const onDisk = () => readFileSync(join(editor.project, name), "utf8");
    assert.ok(!onDisk().includes(meant + "(6") && !onDisk().includes(saved), "the picture came from unsaved text");

    await editor.press("Control+S");
    await eventually("the formatted file", () => onDisk().includes(saved));
    await settled(canvas);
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
  const second = await settled(canvas);
  await beats.filter({ hasText: /apertura|Alguien/ }).click();
  await changed(canvas, second);
  await editor.page.locator(".statusbar-item", { hasText: "Ln 5," }).waitFor();
});

step("the pane follows a jump to a line", async () => {
  await editor.goToEndOf(9);
  await editor.pane.locator(".beats button[aria-current]", { hasText: "prueba" }).waitFor();
});

step("a move plays round and round, and stops for the scrubber", async () => {
  await show("hello.motion");
  await editor.pane.getByRole("button", { name: "Play" }).click();
  await changed(canvas, await changed(canvas, await pixels(canvas)));
  const time = editor.pane.locator(".time");
  await time.filter({ hasText: /^0\.9/ }).waitFor();
  await time.filter({ hasText: /^0\.[0-8]/ }).waitFor();
  await editor.pane.getByRole("slider").fill("0.3");
  await editor.pane.getByRole("button", { name: "Play" }).waitFor();
  await settled(canvas);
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
  const first = await settled(canvas);
  await editor.pane.getByRole("spinbutton", { name: "Seed" }).fill("7");
  const seventh = await changed(canvas, first);
  await show("faro.mesa");
  await show("pond.ips");
  await editor.command("retablo: Restart Server");
  await eventually("the same picture", async () => (await settled(canvas)) === seventh);
  await editor.goToEndOf(5);
  await editor.type(" pixel(0, 0, #fff)");
  await changed(canvas, seventh);
});

step("a trap is shown on its line, over the last good picture", async () => {
  const good = await settled(canvas);
  await editor.type(" pixel(1 / index(1), 0, #fff)");
  await editor.pane.locator(".stale .notice", { hasText: /Line 5.*zero/ }).waitFor();
  await editor.page.locator(".squiggly-warning").first().waitFor();
  assert.ok(good && (await settled(canvas)));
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

const status = (text) => editor.page.locator(".statusbar-item", { hasText: text }).waitFor();
const trail = (text) => editor.pane.locator(".trail", { hasText: text }).waitFor();

const caption = (text) => editor.pane.locator(".pane:not(.waiting) .caption", { hasText: text }).waitFor();
const marks = () =>
  editor.page.locator("[data-uri$='salute.motion'] .view-overlays [class*=TextEditorDecorationType]").count();
const marked = (count) => eventually(`${count} marked lines`, async () => (await marks()) === count);

step("lab: the cursor shows a line's pose, and every lane's line is marked", async () => {
  await show("salute.motion");
  await editor.pane.getByRole("button", { name: "Pause" }).click();
  await editor.goToEndOf(2);
  await caption("raise side arm");
  await editor.pane.locator(".time", { hasText: /^0\.5 s/ }).waitFor();
  await marked(3);
});

step("lab: the cursor on the head of a block shows the block's end", async () => {
  await editor.goToEndOf(6);
  await editor.pane.locator(".time", { hasText: /^2\.0 s/ }).waitFor();
  await editor.goToEndOf(2);
  await editor.pane.locator(".time", { hasText: /^0\.5 s/ }).waitFor();
});

step("lab: a define plays alone, and a cue goes to its line", async () => {
  await editor.pane.getByRole("button", { name: "salute alone" }).click();
  await editor.pane.locator(".time", { hasText: "/ 1.0 s" }).waitFor();
  const chart = editor.pane.locator(".chart");
  await chart.click({ position: { x: (await chart.boundingBox()).width * 0.75, y: 30 } });
  await editor.page.locator("[data-uri$='salute.motion'] .active-line-number", { hasText: "3" }).waitFor();
  await caption("wait 0.5");
  await settled(canvas);
  await screenshot(editor.page, "lab");
  await editor.press("Escape");
  await editor.pane.locator(".casting .rows").waitFor({ state: "hidden" });
});

step("lab: a double click on a cue gives the focus to its line", async () => {
  await editor.pane.locator(".time", { hasNotText: "/ 1.0 s" }).waitFor();
  await editor.pane.locator(".chart").dblclick({ position: { x: 12, y: 8 } });
  await editor.page.locator(".monaco-editor.focused[data-uri$='salute.motion']").waitFor();
  await status("Ln 4, Col 1");
});

step("lab: a line's hover has its pose, and a call opens the library", async () => {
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

step("workbench: the cursor lights a statement's pixels", async () => {
  await show("yard.ips");
  await editor.goToEndOf(12);
  await trail(/152 pixels, 8 painted over/);
});

step("workbench: a pixel of a part selects its statement, and the pane stays on the whole", async () => {
  await clickPixel(canvas, 12, 12);
  await editor.page.locator(".monaco-editor[data-uri$='lamp.ips'] .selected-text").first().waitFor();
  await editor.pane.getByRole("button", { name: "lamp.ips:4" }).click();
  await editor.page.locator(".monaco-editor.focused[data-uri$='lamp.ips']").waitFor();
  await status("Ln 4, Col 5 (22 selected)");
  await editor.press("End", "ArrowLeft", "Backspace");
  await editor.type("f");
  await becomes(canvas, 12, 12, "ffffffff");
  await trail(/4 pixels.*lamp\.ips:4/);
  await becomes(canvas, 3, 3, "0000ffff");
});

step("workbench: stepping marks each statement and leaves the focus in the pane", async () => {
  await clickPixel(canvas, 8, 10);
  await trail(/#663300.*line 12/);
  await editor.press(".");
  await trail(/Stroke 2 of.*line 9.*line 13/);
  await editor.page.locator(".monaco-editor[data-uri$='yard.ips'] [class*=TextEditorDecorationType]").first().waitFor();
  await screenshot(editor.page, "yard.ips-step");
  await editor.press("Escape");
  await canvas.waitFor();
});

step("workbench: a trap's action shows its seed", async () => {
  await editor.page.locator(".squiggly-warning").first().waitFor();
  await editor.goToEndOf(15);
  const fixes = await editor.quickFixes();
  const [title, seed] = fixes.join().match(/Show seed (\d+)/);
  await editor.press(...Array(fixes.findIndex((fix) => fix.includes(title))).fill("ArrowDown"), "Enter");
  await editor.pane.locator(".stale .notice", { hasText: "Line 15" }).waitFor();
  assert.equal(await editor.pane.getByRole("spinbutton", { name: "Seed" }).inputValue(), seed);
});

step("workbench: the program is saved through a dialog, and opens with no source", async () => {
  await editor.pane.getByRole("button", { name: "Export" }).click();
  const dialog = editor.page.locator(".quick-input-widget").getByRole("button", { name: /^(OK|Export)$/ });
  await editor.summon(dialog, () => editor.pane.getByRole("button", { name: "Program" }).click());
  await dialog.click();
  await editor.pane.getByText("Exported yard.iprop").waitFor();
  assert.ok(existsSync(join(editor.project, "yard.iprop")));

  await editor.command("View: Show Explorer");
  const item = editor.page.getByRole("menuitem", { name: "Open Preview to the Side" });
  await editor.summon(item, () => editor.page.getByRole("treeitem", { name: "yard.iprop" }).click({ button: "right" }));
  await item.click();
  await editor.page.locator(".tab", { hasText: "Preview yard.iprop" }).waitFor();
  await editor.pane.locator(".pane:not(.waiting) .trail[hidden]").waitFor({ state: "attached" });
  await becomes(canvas, 12, 12, "ffffffff");
  await screenshot(editor.page, "yard.iprop");
  await editor.command("View: Close Primary Side Bar");
});

step("a pane that is out of sight does nothing for the file that it turns to", async () => {
  await editor.page.locator(".tab", { hasText: "Preview yard.iprop" }).click();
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

for (const name of ["ips/sky-island.ips", "motion/beach-toll.motion", "mesa/siete-minutos.mesa"]) {
  step(`${name} is coloured and drawn`, async () => {
    await show(name);
    await changed(canvas, null);
    const tokens = editor.page.locator(".view-line span[class^=mtk]");
    const colours = () => tokens.evaluateAll((spans) => new Set(spans.map((span) => span.classList[0])).size);
    await eventually("syntax colours", async () => (await colours()) >= 5);
    await screenshot(editor.page, name.split("/")[1]);
  });
}

step("a slip in a film is offered its fix while the film still plays", async () => {
  const lines = readFileSync(join(editor.project, "mesa/siete-minutos.mesa"), "utf8").split("\n");
  await editor.goToEndOf(lines.indexOf("* contrapunto · contenido") + 1);
  await editor.press("Backspace", "Backspace");
  await editor.type("od");
  await editor.press("Escape");
  await editor.pane.locator(".pane:not(.stale) .notice", { hasText: "conteniod" }).waitFor();
  await editor.page.mouse.move(400, 400);
  await editor.page.mouse.wheel(0, 400);
  await settled(canvas);
  assert.match((await editor.quickFixes())[0], /contenido/);
  await screenshot(editor.page, "showcase");
  await editor.press("Enter");
});

step("a pliego reads the unsaved text of the cast that it imports", async () => {
  const notice = editor.pane.locator(".pane:not(.waiting) .notice", { hasText: "EVA" });
  await show("puerto.mesa");
  await notice.waitFor();
  await editor.open("gente.reparto");
  await editor.goToEndOf(2);
  await editor.page.keyboard.insertText("EVA: rosa");
  await notice.waitFor({ state: "hidden" });
  assert.ok(!readFileSync(join(editor.project, "gente.reparto"), "utf8").includes("EVA"));
});

step("a server that cannot start says what to do", async () => {
  editor.configure({ "retablo.server.path": join(editor.home, "nowhere", "retablo") });
  const toast = editor.page.locator(".notification-toast", { hasText: "it was not found" }).first();
  await toast.waitFor();
  assert.match(await toast.innerText(), /Correct the setting retablo\.server\.path/);
  await editor.pane.locator(".notice", { hasText: "not running" }).waitFor();
  await screenshot(editor.page, "no-server");
});
