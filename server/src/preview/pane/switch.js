// A button that stays pressed, and is remembered.

import { element } from "./dom.js";

/** @import { Surface } from "./pane.js" */

export class Switch {
  root = element("button", { type: "button", onclick: () => this.flip() });
  /** Unlike `tell`, it is told only of flips. */
  onFlip = () => {};
  #surface;
  #name;
  #tell;

  /**
   * @param {Surface} surface
   * @param {string} name
   * @param {boolean} atFirst
   * @param {(on: boolean) => void} [tell] is told now, and at each flip
   */
  constructor(surface, name, atFirst, tell = () => {}) {
    this.#surface = surface;
    this.#name = name;
    this.#tell = tell;
    this.on = surface.choices.switches?.[name] ?? atFirst;
    this.root.ariaPressed = String(this.on);
    tell(this.on);
  }

  /**
   * @param {string} label
   * @param {Node} face
   */
  dress(label, face) {
    this.root.title = this.root.ariaLabel = label;
    this.root.replaceChildren(face);
  }

  flip() {
    if (this.root.hidden) return;
    const { choices, remember } = this.#surface;
    this.on = !this.on;
    this.root.ariaPressed = String(this.on);
    choices.switches = { ...choices.switches, [this.#name]: this.on };
    remember();
    this.#tell(this.on);
    this.onFlip();
  }
}
