// The drawing as it was after each statement.

import { button, counted, element, icon, slide } from "../dom.js";
import { Errand } from "../errand.js";
import { decode, paint } from "../picture.js";

/** @import { Trail } from "./trail.js" */
/** @import { Bench } from "./workbench.js" */

export class Steps {
  name = "Steps";
  needsSource = true;
  canvas = element("canvas", { className: "unfinished", hidden: true, role: "img", ariaLabel: "The drawing so far" });
  #bench;
  #trail;
  #started;
  #inSight = false;
  /** @type {number | null} `null` is the finished picture. */
  #stroke = null;
  /** @type {number | null} Where stepping would start: the stroke that was picked. */
  #from = null;
  /** Presses that have not been asked about yet, so that none is lost to a slow answer. */
  #moves = { statements: 0, strokes: 0 };
  /** Counts the viewer's jumps, each of which outdates an answer that is on its way. */
  #jumps = 0;
  #follows = false;
  #errand = new Errand(() => this.#fetch());
  #slider = element("input", { type: "range", min: "0", max: "0", ariaLabel: "Stroke" });
  #count = element("span", { className: "quiet" });
  keys = {
    ",": () => this.#move("statements", -1),
    ".": () => this.#move("statements", 1),
    "<": () => this.#move("strokes", -1),
    ">": () => this.#move("strokes", 1),
    Home: () => this.#jump(0),
    End: () => this.finish(null),
  };
  root = element(
    "section",
    { className: "steps" },
    button("First statement (Home)", icon("first"), this.keys.Home),
    button("Previous statement (,)", icon("previous"), this.keys[","]),
    button("Next statement (.)", icon("next"), this.keys["."]),
    button("Finished picture (End)", icon("last"), this.keys.End),
    this.#slider,
    this.#count,
  );

  /**
   * @param {Bench} bench
   * @param {Trail} trail
   * @param {() => void} started is told of each step that the viewer takes
   */
  constructor(bench, trail, started) {
    this.#bench = bench;
    this.#trail = trail;
    this.#started = started;
    this.#slider.oninput = () => this.#jump(this.#slider.valueAsNumber);
  }

  /** @param {boolean} inSight */
  setInSight(inSight) {
    if (inSight === this.#inSight) return;
    this.#inSight = inSight;
    if (inSight) this.update();
    else this.finish(null);
  }

  update() {
    this.root.inert = !this.#isPossible();
    if (this.root.inert && this.#stroke !== null) this.#bench.surface.editor?.mark([], false);
    if (!this.root.inert && (this.#inSight || this.#stroke !== null)) this.#errand.run();
  }

  /** @param {number | null} from the stroke to go on from, at the next step */
  finish(from) {
    if (this.#stroke !== null) this.#bench.surface.editor?.mark([], false);
    this.#from = from;
    this.#stroke = null;
    this.#moves = { statements: 0, strokes: 0 };
    this.#jumps++;
    this.canvas.hidden = true;
    this.#trail.set("step", null);
    slide(this.#slider, Number(this.#slider.max));
  }

  /** @param {number} stroke */
  #jump(stroke) {
    if (!this.#begin()) return;
    this.#stroke = stroke;
    slide(this.#slider, stroke);
    this.#moves = { statements: 0, strokes: 0 };
    this.#jumps++;
    this.#errand.run();
  }

  /**
   * @param {"statements" | "strokes"} unit
   * @param {number} by
   */
  #move(unit, by) {
    if (!this.#begin()) return;
    this.#stroke ??= this.#from;
    this.#moves[unit] += by;
    this.#errand.run();
  }

  /** A run that traps is stepped up to its trap, where an earlier picture has given the board its size. */
  #isPossible() {
    const { state, controls, surface } = this.#bench;
    return state !== "broken" && Boolean(controls?.hasSource) && surface.canvas.width > 0;
  }

  #begin() {
    if (!this.#isPossible()) return false;
    this.#started();
    return (this.#follows = true);
  }

  async #fetch() {
    const { ask, editor } = this.#bench.surface;
    const [jumps, request] = [this.#jumps, { stroke: this.#stroke, ...this.#moves }];
    this.#moves = { statements: 0, strokes: 0 };
    const step = await ask("step", request).catch((/** @type {Error} */ error) => error);
    if (!step || step instanceof Error) {
      this.finish(null);
      this.#count.textContent = step?.message ?? "Nothing is painted";
      return;
    }
    const bitmap = step.image && (await decode(step.image));
    this.#slider.max = String(step.strokes - 1);
    this.#count.textContent = counted(step.strokes, "stroke");
    if (jumps === this.#jumps) {
      this.#stroke = bitmap ? step.stroke : null;
      slide(this.#slider, step.stroke);
    }
    // While the slider is dragged, a picture that lags is better than none.
    if (!bitmap || this.#stroke === null) return bitmap?.close();
    paint(this.canvas, bitmap);
    this.canvas.hidden = false;
    const position = `Stroke ${(step.stroke + 1).toLocaleString("en")} of ${step.strokes.toLocaleString("en")}`;
    this.#trail.set("step", { facts: [element("span", { className: "stepping" }, position)], chain: step.chain });
    editor?.mark(step.chain, this.#follows);
    this.#follows &&= this.#errand.superseded;
  }
}
