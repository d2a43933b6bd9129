// A film and the files that it reads.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { eventually, screenshot } from "../rig.mjs";
import { editor, show, subject } from "./session.mjs";

const FILES = {
  "puerto.mesa": "REPARTO gente.reparto\n\n* apertura\nEVA: —Hola.\n\n== FIN ===\n> silencio 2\n",
  "obra.mesa":
    "MESA v2 «Obra»\n\n#TALLER\nancla washi · por defecto: celo · largo 2\n#FIN\n\n* apertura\ndi: Hola.\npon: cartulina «HOLA»\n\n== FIN ===\n> silencio 2\n",
  "gente.reparto": "LEO: verde\n",
};

subject("pliego", FILES, (step) => {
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

  step("a speaker is renamed from its cast's file", async () => {
    await editor.goTo(2, 2);
    await editor.rename("NORA");
    await eventually("the pliego", () => editor.read("puerto.mesa").includes("NORA: —Hola."));
  });

  step("parte moves a section to a file, and funde brings it back", async () => {
    await editor.open("obra.mesa");
    await editor.goToEndOf(3);
    await editor.act("Move each section");
    await editor.line("obra.taller").waitFor();
    await eventually("the section's file", () => /ancla washi/.test(editor.read("obra.taller")));
    await screenshot(editor.page, "parte");
    await editor.goToEndOf(3);
    await editor.act("Bring the imported sections");
    await editor.line(/ancla\swashi/).waitFor();
    await editor.press("Control+S");
    await eventually("the first text", () => editor.read("obra.mesa") === FILES["obra.mesa"]);
  });

  step("escribe writes the engine's decisions in", async () => {
    await editor.goToEndOf(1);
    await editor.act("Write the engine's decisions in");
    await editor.line("(máquina)").waitFor();
    await screenshot(editor.page, "escribe");
  });
});
