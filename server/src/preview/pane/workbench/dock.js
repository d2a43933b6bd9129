// The row of tools, and those of them that are open. A closed tool asks for nothing.

import { element } from "../dom.js";
import { Switch } from "../switch.js";

/** @import { Surface } from "../pane.js" */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {HTMLElement} root
 * @property {HTMLElement} [badge] what is worth knowing while it is closed
 * @property {boolean} [startsOpen]
 * @property {boolean} [needsSource]
 * @property {(inSight: boolean) => void} [setInSight]
 */

export class Dock {
  /** @type {Record<string, () => void>} */
  keys = {};
  /** @type {{ tool: Tool, toggle: Switch }[]} */
  #entries = [];
  #visible = true;

  /**
   * @param {Surface} surface
   * @param {Tool[]} tools
   */
  constructor(surface, tools) {
    this.#entries = tools.map((tool, index) => {
      const toggle = new Switch(surface, tool.name, tool.startsOpen ?? false, (on) => {
        this.#arrange();
        if (on) tool.root.scrollIntoView({ block: "nearest" });
      });
      toggle.root.title = `${tool.name} (${index + 1})`;
      toggle.root.append(tool.name, tool.badge ?? "");
      this.keys[index + 1] = () => toggle.flip();
      tool.root.ariaLabel = tool.name;
      return { tool, toggle };
    });
    this.root = element(
      "div",
      { className: "dock" },
      element("nav", { ariaLabel: "Tools" }, ...this.#entries.map(({ toggle }) => toggle.root)),
      element("div", { className: "tools" }, ...tools.map((tool) => tool.root)),
    );
    this.#arrange();
  }

  /** @param {boolean} hasSource */
  offer(hasSource) {
    for (const { tool, toggle } of this.#entries) toggle.root.hidden = Boolean(tool.needsSource) && !hasSource;
    this.#arrange();
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    this.#visible = visible;
    this.#arrange();
  }

  #arrange() {
    for (const { tool, toggle } of this.#entries) {
      tool.root.hidden = !toggle.on || toggle.root.hidden;
      tool.setInSight?.(this.#visible && !tool.root.hidden);
    }
  }
}
