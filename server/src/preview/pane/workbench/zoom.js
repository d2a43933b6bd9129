// A crisp zoom.

import { button, element, icon } from "../dom.js";
import { fittingZoom, setZoom } from "../picture.js";

/** @import { Surface } from "../pane.js" */

const ZOOMS = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];

export class Zoom {
  #surface;
  #laid;
  #level = button("Fit to the pane (0)", "", () => this.#set(null));
  size = element("span");
  keys = { "+": () => this.#step(1), "=": () => this.#step(1), "-": () => this.#step(-1), 0: () => this.#set(null) };
  root = element(
    "div",
    { className: "group" },
    button("Zoom out (−)", icon("minus"), this.keys["-"]),
    this.#level,
    button("Zoom in (+)", icon("plus"), this.keys["+"]),
  );

  /**
   * @param {Surface} surface
   * @param {() => void} laid is told when the picture has taken its size
   */
  constructor(surface, laid) {
    this.#surface = surface;
    this.#laid = laid;
    const zoomByWheel = (/** @type {WheelEvent} */ event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.#step(-Math.sign(event.deltaY));
    };
    surface.stage.addEventListener("wheel", zoomByWheel, { passive: false });
  }

  lay() {
    const { board, canvas, choices } = this.#surface;
    if (canvas.width === 0) return;
    const zoom = this.#current();
    setZoom(canvas, zoom);
    // Each square of the checkerboard covers a whole number of the prop's pixels.
    board.style.setProperty("--square", `${(zoom * Math.ceil((8 * devicePixelRatio) / zoom)) / devicePixelRatio}px`);
    this.size.textContent = `${canvas.width} × ${canvas.height}`;
    this.#level.textContent = `${Number(zoom.toFixed(2))}×`;
    this.#level.className = choices.zoom === null ? "level quiet" : "level";
    this.#laid();
  }

  #current() {
    return this.#surface.choices.zoom ?? fittingZoom(this.#surface.canvas, this.#surface.stage);
  }

  /** @param {number} direction */
  #step(direction) {
    const now = this.#current();
    const next = direction > 0 ? ZOOMS.find((zoom) => zoom > now) : ZOOMS.findLast((zoom) => zoom < now);
    if (next) this.#set(next);
  }

  /**
   * What was in the middle of the pane stays there.
   * @param {number | null} zoom
   */
  #set(zoom) {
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
}
