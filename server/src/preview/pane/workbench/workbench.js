// A prop's pane: puts the tools together, and tells them what has changed.

import { element, icon } from "../dom.js";
import { Dock } from "./dock.js";
import { Exports } from "./exports.js";
import { Fuel } from "./fuel.js";
import { Inputs } from "./inputs.js";
import { Light } from "./light.js";
import { Outputs } from "./outputs.js";
import { Probe } from "./probe.js";
import { SeedPicker } from "./seed-picker.js";
import { Sheet } from "./sheet.js";
import { Steps } from "./steps.js";
import { Switch } from "../switch.js";
import { Trail } from "./trail.js";
import { Zoom } from "./zoom.js";

/** @import { Update } from "../feed.js" */
/** @import { Surface } from "../pane.js" */
/** @import { Controls, Cursor, Options, Still } from "../questions.js" */

/**
 * What the tools share. Where the newest text has nothing to say, it keeps what the last one said.
 * @typedef {object} Bench
 * @property {Surface} surface
 * @property {string} name
 * @property {Controls | null} controls
 * @property {Still | null} still
 * @property {"drawn" | "trapped" | "broken"} state what came of the newest text and choices
 * @property {(options: Partial<Options>) => void} choose
 */

export class Workbench {
  #bench;
  #zoom;
  #sheet;
  #light;
  #probe;
  #steps;
  #dock;
  #trail;
  #lightSwitch;
  /** Hear of every update. */
  #controls;
  /** Hear only of another run, or of its loss. */
  #inspectors;
  /** @type {Record<string, (() => void) | undefined>} */
  keys;

  /** @param {Surface} surface */
  constructor(surface) {
    /** @type {Bench} */
    const bench = {
      surface,
      name: "",
      controls: null,
      still: null,
      state: "broken",
      choose: (options) => {
        Object.assign(surface.choices, options);
        for (const control of this.#controls) control.showChoices();
        surface.remember();
        surface.refresh();
      },
    };
    this.#bench = bench;
    /** @type {Trail} */
    const trail = (this.#trail = new Trail(surface, {
      glance: (place) => light.glance(place),
      hold: (place) => light.hold(place),
    }));
    const light = (this.#light = new Light(bench, trail));
    const steps = (this.#steps = new Steps(bench, trail, () => this.#probe.clear()));
    const probe = (this.#probe = new Probe(bench, trail, (stroke, place) => {
      steps.finish(stroke);
      light.hold(place);
    }));
    const [seeds, inputs, fuel] = [new SeedPicker(bench), new Inputs(bench), new Fuel(bench, light)];
    const sheet = (this.#sheet = new Sheet(bench));
    const exports = new Exports(bench, sheet);
    const outputs = new Outputs(bench);
    const zoom = (this.#zoom = new Zoom(surface, () => outputs.lay()));
    this.#dock = new Dock(surface, [sheet, inputs, steps, fuel, exports]);
    this.#controls = [seeds, sheet, inputs, fuel, exports];
    this.#inspectors = [outputs, light, probe, steps];

    const outputSwitch = new Switch(surface, "outputs", true, (on) => outputs.setOn(on));
    outputSwitch.dress("Show the origin and the outputs (O)", icon("target"));
    const lightSwitch = (this.#lightSwitch = new Switch(surface, "light", true, (on) => light.setOn(on)));
    lightSwitch.dress("Light up a statement's pixels (L)", icon("bulb"));
    const overlays = element("div", { className: "group" }, outputSwitch.root, lightSwitch.root);
    const measures = element("span", { className: "quiet spread" }, probe.pointer, zoom.size);
    const bar = element("div", { className: "bar" }, seeds.root, measures, overlays, zoom.root);
    this.root = element("div", { className: "workbench" }, trail.root, bar, this.#dock.root);
    surface.board.append(steps.canvas, light.veil, light.outline, outputs.root, probe.root);

    this.keys = {
      ...seeds.keys,
      ...zoom.keys,
      ...sheet.keys,
      ...steps.keys,
      ...probe.keys,
      ...this.#dock.keys,
      o: () => outputSwitch.flip(),
      l: () => lightSwitch.flip(),
      Escape: () => {
        steps.finish(null);
        probe.clear();
        light.hold(null);
      },
    };
  }

  moment() {
    return { at: null, playing: false };
  }

  /** A still has a size of its own, so resizing the pane asks for no new picture. */
  room() {
    return { width: 1, height: 1 };
  }

  lay() {
    this.#zoom.lay();
  }

  /** @param {Update} update */
  update({ name, stale, trapped, controls, outline }) {
    const bench = this.#bench;
    const before = bench.state;
    bench.state = trapped ? "trapped" : stale ? "broken" : "drawn";
    bench.name = name ?? bench.name;
    bench.controls = controls ?? bench.controls;
    if (outline?.kind === "still") bench.still = outline;

    const hasSource = bench.controls?.hasSource ?? false;
    this.#trail.root.hidden = this.#lightSwitch.root.hidden = !hasSource;
    bench.surface.board.classList.toggle("inspectable", hasSource);
    this.#dock.offer(hasSource);
    // One trap cannot be told from the next, so each counts as news.
    const isNews = outline !== null || trapped || bench.state !== before;
    for (const control of this.#controls) {
      control.showChoices();
      if ("update" in control) control.update(isNews);
    }
    if (isNews) for (const inspector of this.#inspectors) inspector.update();
  }

  /** A new server numbers its editions afresh. */
  restart() {
    this.#sheet.restart();
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    this.#dock.setVisible(visible);
    this.#light.setVisible(visible);
    // The keys step with the tool closed too, and its marks must not outstay the pane.
    if (!visible) this.#steps.finish(null);
  }

  /** @param {Cursor} cursor */
  followCursor(cursor) {
    this.#probe.clear();
    this.#light.follow(cursor);
  }
}
