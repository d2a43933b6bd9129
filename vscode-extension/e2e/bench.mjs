// Frames a second that are painted in VS Code's pane while a scene or a film plays.

import { basename } from "node:path";

import { Editor } from "./editor.mjs";
import { changed } from "./rig.mjs";

const [WARM_MS, COUNTED_MS] = [3000, 15_000];
const scene = process.argv[2] ?? "motion/beach-toll.motion";

const editor = await Editor.start({});
try {
  await editor.open(scene);
  await editor.command("View: Close Primary Side Bar");
  await editor.page.locator(".editor-actions").getByRole("button", { name: "Open Preview to the Side" }).click();
  const canvas = editor.pane.locator(".pane:not(.waiting) .picture");
  await changed(canvas, null);
  if (scene.endsWith(".mesa")) await editor.pane.getByRole("button", { name: "Play" }).click();
  await editor.page.waitForTimeout(WARM_MS);
  const frames = await canvas.evaluate(watch, COUNTED_MS);
  const gaps = frames.slice(1).map(({ ms }, index) => ms - frames[index].ms);
  const ranked = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
  const side = (name) =>
    ranked(
      frames.map((frame) => frame[name]),
      0.5,
    );
  console.log(`${basename(scene)}: ${((1000 * frames.length) / COUNTED_MS).toFixed(1)} frames a second`);
  console.log(`median size ${side("width")}x${side("height")}; 95% of gaps under ${ranked(gaps, 0.95).toFixed(0)} ms`);
} finally {
  await editor.stop();
}

/** Runs in the pane. It notes each refresh of the screen before which a new frame was drawn. */
function watch(canvas, duration) {
  const [page, pen, frames] = [canvas.ownerDocument.defaultView, canvas.getContext("2d"), []];
  const drawImage = pen.drawImage.bind(pen);
  let isNew = false;
  pen.drawImage = (...image) => {
    isNew = true;
    drawImage(...image);
  };
  const ends = page.performance.now() + duration;
  return new Promise((resolve) => {
    const refresh = (ms) => {
      if (ms > ends) return resolve(frames);
      if (isNew) frames.push({ ms, width: canvas.width, height: canvas.height });
      isNew = false;
      page.requestAnimationFrame(refresh);
    };
    page.requestAnimationFrame(refresh);
  });
}
