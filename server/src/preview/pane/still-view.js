// The controls of a prop: its seed, and a crisp zoom.

import { button, element, icon } from "./dom.js";
import { fittingZoom, setZoom } from "./picture.js";

/** @import { Surface } from "./pane.js" */

const SEEDS = 2 ** 32;
const RANDOM_SEEDS = 100_000;
const ZOOMS = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];

export class StillView {
  #surface;
  #seed = element("input", { type: "number", min: "0", max: String(SEEDS - 1), step: "1", className: "seed" });
  #size = element("span", { className: "quiet spread" });
  #zoom = button("Fit to the pane (0)", "", () => this.#setZoom(null));
  /** @type {Record<string, (() => void) | undefined>} */
  keys = {
    ArrowLeft: () => this.#stepSeed(-1),
    ArrowRight: () => this.#stepSeed(1),
    r: () => this.#rollSeed(),
    "+": () => this.#stepZoom(1),
    "=": () => this.#stepZoom(1),
    "-": () => this.#stepZoom(-1),
    0: () => this.#setZoom(null),
  };
  root = element(
    "div",
    { className: "bar" },
    element(
      "div",
      { className: "group" },
      element("label", {}, "Seed", this.#seed),
      button("Previous seed (←)", icon("previous"), () => this.#stepSeed(-1)),
      button("Next seed (→)", icon("next"), () => this.#stepSeed(1)),
      button("Random seed (R)", icon("dice"), () => this.#rollSeed()),
    ),
    this.#size,
    element(
      "div",
      { className: "group" },
      button("Zoom out (−)", icon("minus"), () => this.#stepZoom(-1)),
      this.#zoom,
      button("Zoom in (+)", icon("plus"), () => this.#stepZoom(1)),
    ),
  );

  /** @param {Surface} surface */
  constructor(surface) {
    this.#surface = surface;
    this.#seed.value = String(surface.choices.seed ?? 0);
    this.#seed.oninput = () => {
      if (this.#seed.value !== "" && this.#seed.validity.valid) this.#setSeed(this.#seed.valueAsNumber);
    };
    const zoomByWheel = (/** @type {WheelEvent} */ event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.#stepZoom(-Math.sign(event.deltaY));
    };
    surface.stage.addEventListener("wheel", zoomByWheel, { passive: false });
  }

  moment() {
    return { at: null, playing: false };
  }

  /** A still has a size of its own, so resizing the pane asks for no new picture. */
  room() {
    return { width: 1, height: 1 };
  }

  lay() {
    const { canvas, choices } = this.#surface;
    if (canvas.width === 0) return;
    const zoom = this.#currentZoom();
    setZoom(canvas, zoom);
    // Each square of the checkerboard covers a whole number of the prop's pixels.
    canvas.style.setProperty("--square", `${(zoom * Math.ceil((8 * devicePixelRatio) / zoom)) / devicePixelRatio}px`);
    this.#size.textContent = `${canvas.width} × ${canvas.height}`;
    this.#zoom.textContent = `${Number(zoom.toFixed(2))}×${choices.zoom === null ? " fit" : ""}`;
  }

  #currentZoom() {
    return this.#surface.choices.zoom ?? fittingZoom(this.#surface.canvas, this.#surface.stage);
  }

  /** @param {number} direction */
  #stepZoom(direction) {
    const now = this.#currentZoom();
    const next = direction > 0 ? ZOOMS.find((zoom) => zoom > now) : ZOOMS.findLast((zoom) => zoom < now);
    if (next) this.#setZoom(next);
  }

  /**
   * What was in the middle of the pane stays there.
   * @param {number | null} zoom
   */
  #setZoom(zoom) {
    const { stage, choices } = this.#surface;
    const across = (stage.scrollLeft + stage.clientWidth / 2) / stage.scrollWidth;
    const down = (stage.scrollTop + stage.clientHeight / 2) / stage.scrollHeight;
    choices.zoom = zoom;
    this.lay();
    stage.scrollTo(
      across * stage.scrollWidth - stage.clientWidth / 2,
      down * stage.scrollHeight - stage.clientHeight / 2,
    );
    this.#surface.remember();
  }

  #rollSeed() {
    this.#stepSeed(Math.floor(Math.random() * RANDOM_SEEDS) - (this.#surface.choices.seed ?? 0));
  }

  /** @param {number} step */
  #stepSeed(step) {
    const seed = Math.min(Math.max((this.#surface.choices.seed ?? 0) + step, 0), SEEDS - 1);
    this.#seed.value = String(seed);
    this.#setSeed(seed);
  }

  /** @param {number} seed */
  #setSeed(seed) {
    this.#surface.choices.seed = seed;
    this.#surface.remember();
    this.#surface.refresh();
  }
}
