// Where the stage is seen from, and what is laid over it.

import { clamp, element, icon } from "../dom.js";
import { Switch } from "../switch.js";

/** @import { Surface } from "../pane.js" */
/** @import { Angle, Lens } from "../questions.js" */

const FRONT = { around: 0, above: 5, zoom: 1 };
const SIDE = { around: -90, above: 5, zoom: 1 };
const DEGREES_PER_PIXEL = 0.45;
const KEY_DEGREES = 15;

export class Viewpoint {
  /** @type {Angle} Where the work's own camera is in the frame on show, from which an orbit starts. */
  own = FRONT;
  #surface;
  #hurry;
  #onionSkin;
  #balance;
  #presets = [
    this.#preset("Camera", "The work's own camera (C)", null),
    this.#preset("Front", "From the front (F)", FRONT),
    this.#preset("Side", "From the side (S)", SIDE),
  ];

  /**
   * @param {Surface} surface
   * @param {() => void} hurry asks for a quick frame
   */
  constructor(surface, hurry) {
    this.#surface = surface;
    this.#hurry = hurry;
    const overlay = (/** @type {string} */ name) => {
      const toggle = new Switch(surface, name, false);
      toggle.onFlip = surface.refresh;
      return toggle;
    };
    this.#onionSkin = overlay("onionSkin");
    this.#onionSkin.dress("Onion skin (O)", icon("onion"));
    this.#balance = overlay("balance");
    this.#balance.dress("The centre of mass over the support (B)", icon("balance"));
    const views = element("div", { className: "segments", role: "group", ariaLabel: "View" });
    views.append(...this.#presets.map(({ root }) => root));
    this.root = element("div", { className: "group" }, views, this.#onionSkin.root, this.#balance.root);
    this.keys = {
      c: () => this.#choose(null),
      f: () => this.#choose(FRONT),
      s: () => this.#choose(SIDE),
      o: () => this.#onionSkin.flip(),
      b: () => this.#balance.flip(),
      "Shift+ArrowLeft": () => this.#move(KEY_DEGREES, 0, 1),
      "Shift+ArrowRight": () => this.#move(-KEY_DEGREES, 0, 1),
      "Shift+ArrowUp": () => this.#move(0, -KEY_DEGREES, 1),
      "Shift+ArrowDown": () => this.#move(0, KEY_DEGREES, 1),
      "+": () => this.#move(0, 0, 1.25),
      "=": () => this.#move(0, 0, 1.25),
      "-": () => this.#move(0, 0, 0.8),
    };
    this.#show();
  }

  /** @returns {Lens} */
  get lens() {
    return { view: this.#surface.choices.view ?? null, onionSkin: this.#onionSkin.on, balance: this.#balance.on };
  }

  /**
   * The near side of the stage goes with the pointer.
   * @param {number} across
   * @param {number} down
   */
  drag(across, down) {
    this.#move(-across * DEGREES_PER_PIXEL, down * DEGREES_PER_PIXEL, 1);
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    event.preventDefault();
    // A pinch comes as a wheel with Ctrl, in far smaller steps.
    const turned = clamp(event.deltaY * (event.ctrlKey ? 6 : 1), -120, 120);
    this.#move(0, 0, 2 ** (-turned / 500));
  }

  /**
   * @param {number} around
   * @param {number} above
   * @param {number} zoom
   */
  #move(around, above, zoom) {
    const from = this.#surface.choices.view ?? this.own;
    this.#surface.choices.view = {
      around: (from.around + around) % 360,
      above: clamp(from.above + above, 0, 85),
      zoom: clamp(from.zoom * zoom, 0.25, 8),
    };
    this.#show();
    this.#hurry();
  }

  /** @param {Angle | null} view */
  #choose(view) {
    this.#surface.choices.view = view;
    this.#show();
    this.#surface.remember();
    this.#surface.refresh();
  }

  /**
   * @param {string} name
   * @param {string} title
   * @param {Angle | null} view
   */
  #preset(name, title, view) {
    return { view, root: element("button", { type: "button", title, onclick: () => this.#choose(view) }, name) };
  }

  #show() {
    const chosen = this.#surface.choices.view;
    for (const { root, view } of this.#presets) {
      root.ariaPressed = String(view?.around === chosen?.around && view?.above === chosen?.above);
    }
  }
}
