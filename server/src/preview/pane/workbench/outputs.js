// The origin and the outputs, drawn over the picture. Their lines and names keep their size at any zoom.

import { shape } from "../dom.js";
import { Errand } from "../errand.js";

/** @import { Output } from "../questions.js" */
/** @import { Bench } from "./workbench.js" */

/** @typedef {[x: number, y: number, gap: number | null]} Anchor With a gap, a name may go to either side of it. */

const COLORS = ["#4fd8ff", "#ff8ad8", "#9dff6b", "#ffb84d", "#b9a2ff", "#5dffd0"];
const LABEL = { height: 13, letter: 6.3 };

export class Outputs {
  root = shape("svg", { class: "outputs", role: "img", "aria-label": "The origin and the outputs" });
  #bench;
  /** @type {Output[]} */
  #outputs = [];
  #errand = new Errand(async () => {
    const outputs = await this.#bench.surface.ask("outputs", {}).catch(() => null);
    // An old picture keeps its outputs.
    this.#outputs = outputs ?? this.#outputs;
    this.lay();
  });

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
  }

  /** @param {boolean} on */
  setOn(on) {
    this.root.toggleAttribute("hidden", !on);
    this.#errand.setActive(on);
  }

  update() {
    if (this.#bench.state === "drawn") this.#errand.run();
  }

  lay() {
    const { still, surface } = this.#bench;
    if (!still) return;
    const { width, height } = surface.canvas.getBoundingClientRect();
    const [across, down] = [width / still.units[0], height / still.units[1]];
    const labels = new Labels(width, height, Math.max(0, (surface.stage.clientWidth - width) / 2 - 2));
    const groups = this.#outputs.flatMap(({ name, isList, shapes, count }, index) => {
      const figures = shapes.map((numbers) => figure(numbers, across, down));
      if (!figures[0]) return [];
      const many = shapes.length < count ? `${shapes.length} of ${count}` : count;
      const label = labels.place(isList ? `${name} (${many})` : name, figures[0].label);
      return group(figures.map(({ d }) => d).join(""), label, COLORS[index % COLORS.length] ?? "");
    });
    const [x, y] = [still.origin[0] * across, still.origin[1] * down];
    // An origin that was never declared is in the corner, and not worth pointing out.
    if (x !== 0 || y !== 0) {
      groups.push(group(`M${x - 7} ${y}h14M${x} ${y - 7}v14`, labels.place("origin", [x, y + 4, 10]), "#fff"));
    }
    this.root.replaceChildren(...groups);
  }
}

/**
 * @param {number[]} numbers
 * @param {number} across CSS pixels for each of the prop's units
 * @param {number} down
 * @returns {{ d: string, label: Anchor }}
 */
function figure([left = 0, top = 0, first, second], across, down) {
  const [x, y] = [left * across, top * down];
  if (first === undefined) return { d: ellipse(x, y, 3, 3), label: [x, y + 4, 7] };
  if (second === undefined) {
    const [rx, ry] = [Math.abs(first) * across, Math.abs(first) * down];
    return { d: `${ellipse(x, y, rx, ry)}M${x - 2} ${y}h4M${x} ${y - 2}v4`, label: [x, y - 0.7 * ry, 0.7 * rx + 3] };
  }
  return { d: `M${x} ${y}h${first * across}v${second * down}H${x}z`, label: [x, y - 4, null] };
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} rx
 * @param {number} ry
 */
function ellipse(x, y, rx, ry) {
  return `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0`;
}

/**
 * @param {string} d
 * @param {SVGElement} label
 * @param {string} color
 */
function group(d, label, color) {
  return shape("g", { color }, shape("path", { class: "halo", d }), shape("path", { d }), label);
}

/** Keeps names in sight, off each other, and away from the middle of the picture. */
class Labels {
  /** @type {{ x: number, y: number, width: number }[]} */
  #placed = [];

  /**
   * @param {number} width
   * @param {number} height
   * @param {number} margin the room at each side of the picture
   */
  constructor(width, height, margin) {
    this.margin = margin;
    this.width = width;
    this.height = height;
  }

  /**
   * @param {string} text
   * @param {Anchor} anchor
   */
  place(text, [left, top, gap]) {
    const width = text.length * LABEL.letter;
    const within = (/** @type {number} */ x) => Math.max(Math.min(x, this.width + this.margin - width), -this.margin);
    const sides = gap === null ? [left] : [left + gap, left - gap - width];
    if (left < this.width / 2) sides.reverse();
    const x = sides.find((x) => x === within(x)) ?? within(sides[0] ?? left);
    let y = Math.max(Math.min(top, this.height + 8), LABEL.height - 2);
    const step = y > this.height / 2 ? -LABEL.height : LABEL.height;
    const isTaken = () =>
      this.#placed.some((at) => Math.abs(at.y - y) < LABEL.height && at.x < x + width && x < at.x + at.width);
    while (isTaken()) y += step;
    this.#placed.push({ x, y, width });
    return shape("text", { x, y }, text);
  }
}
