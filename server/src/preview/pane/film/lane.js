// One row of the timeline. Only what is near the view has an element.

import { element } from "../dom.js";

/** @typedef {{ start: number, end: number, text: string, title: string, cue: number, isBroken?: boolean }} Block */

/** A narrower block could be neither seen nor hit. */
const LEAST_PIXELS = 4;

export class Lane {
  #pick;
  /** @type {Block[]} */
  #blocks = [];
  /** @type {Map<number, HTMLButtonElement>} */
  #buttons = new Map();
  #marked = -1;

  /**
   * @param {string} className
   * @param {(cue: number, clicks: number) => void} pick
   */
  constructor(className, pick) {
    this.root = element("div", { className: `course ${className}` });
    this.#pick = pick;
  }

  /** @param {Block[]} blocks in order */
  setBlocks(blocks) {
    this.#blocks = blocks;
    this.root.hidden = blocks.length === 0;
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {number} scale pixels a second
   */
  show(from, to, scale) {
    const gone = new Map(this.#buttons);
    let [right, previous] = [-Infinity, /** @type {Element | null} */ (null)];
    for (const [index, block] of this.#blocks.entries()) {
      if (block.end < from || block.start > to) continue;
      // Where blocks are slivers, one stands for its neighbours.
      if (block.end * scale < right + LEAST_PIXELS / 2) continue;
      const left = Math.max(block.start * scale, right);
      right = Math.max(block.end * scale, left + LEAST_PIXELS);
      const button = this.#buttons.get(index) ?? this.#add(index, previous);
      gone.delete(index);
      button.style.left = `${left}px`;
      button.style.width = `${right - left}px`;
      button.classList.toggle("narrow", right - left < 28);
      button.classList.toggle("broken", block.isBroken === true);
      button.title = block.title;
      if (button.textContent !== block.text) button.replaceChildren(element("span", {}, block.text));
      previous = button;
    }
    for (const [index, button] of gone) {
      button.remove();
      this.#buttons.delete(index);
    }
  }

  /** @param {number} index */
  mark(index) {
    if (index === this.#marked) return;
    this.#buttons.get(this.#marked)?.removeAttribute("aria-current");
    this.#buttons.get(index)?.setAttribute("aria-current", "true");
    this.#marked = index;
  }

  /**
   * @param {number} index
   * @param {Element | null} previous
   */
  #add(index, previous) {
    // The arrows go by beats, and a thousand stops for Tab would be a trap.
    const button = element("button", { type: "button", tabIndex: -1 });
    button.onclick = ({ detail }) => this.#pick(this.#blocks[index]?.cue ?? 0, detail);
    if (index === this.#marked) button.ariaCurrent = "true";
    this.#buttons.set(index, button);
    this.root.insertBefore(button, previous ? previous.nextSibling : this.root.firstChild);
    return button;
  }
}
